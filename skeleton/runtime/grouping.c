/* Decides which of the matches since the last token belong to the next one, by the rules of
   yaxx's interpreter. The sign is a detour, from a skipped match that changes the start
   condition to the match that ends the change. One that ends without a token is one skip, as
   a comment is; one that ends with a token is all that token, as a string is. */

typedef enum {
  YYYAXX_TOKEN,
  YYYAXX_SPACE,
  YYYAXX_SKIP,
  YYYAXX_COMMENT,
  YYYAXX_BOM
} yyyaxx_kind;

/* A match whose action has run. */
typedef struct {
  yyyaxx_index start, end;
  int from, to; /* The start condition before and after. */
} yyyaxx_match;

typedef struct {
  yyyaxx_index end;
  yyyaxx_kind kind;
  /* White space or a whole comment: what a scanner looks past, and no token ends with. */
  int is_filler;
  /* If it is a whole quoted detour: that detour's `first_piece_of_token`. Else YYYAXX_NONE. */
  yyyaxx_index first_quoted;
} yyyaxx_piece;

typedef struct {
  int from;
  yyyaxx_index start, first_piece;
  /* In "a" "b", the first string may have left it to the second to return a token for both. */
  int is_quoted;
  yyyaxx_index first_piece_of_token;
  /* White space starts a mode, and never a string or a comment. */
  int opens_with_space;
} yyyaxx_detour;

typedef struct {
  yyyaxx_list text;
  yyyaxx_list pieces;
  yyyaxx_list detours; /* Outermost first. No two have the same `from`. */
} yyyaxx_group;

/* The pieces from `first` up to `after` and the text up to `end` are the token. */
typedef struct {
  yyyaxx_index first, after, end;
} yyyaxx_extent;

static yyyaxx_piece *yyyaxx_piece_at(const yyyaxx_group *group, yyyaxx_index index)
{
  return YYYAXX_AT(yyyaxx_piece, group->pieces, index);
}

static yyyaxx_detour *yyyaxx_detour_at(const yyyaxx_group *group, yyyaxx_index depth)
{
  return YYYAXX_AT(yyyaxx_detour, group->detours, depth);
}

static int yyyaxx_group_has_failed(const yyyaxx_group *group)
{
  return group->text.has_failed || group->pieces.has_failed || group->detours.has_failed;
}

static yyyaxx_kind yyyaxx_skip_kind(yyyaxx_slice text)
{
  const char *const *opener;
  text = yyyaxx_after(text, yyyaxx_leading_spaces(text));
  for (opener = yyyaxx_comment_openers(); *opener; opener++)
    if (yyyaxx_starts_with(text, *opener))
      return YYYAXX_COMMENT;
  return YYYAXX_SKIP;
}

static void yyyaxx_add_piece(yyyaxx_group *group, yyyaxx_match match)
{
  const yyyaxx_slice text = yyyaxx_part(&group->text, match.start, match.end);
  yyyaxx_piece *piece = YYYAXX_PUSH(yyyaxx_piece, group->pieces);
  yyyaxx_index depth = group->detours.count;
  if (!piece)
    return;
  piece->end = match.end;
  piece->first_quoted = YYYAXX_NONE;
  piece->kind = yyyaxx_skip_kind(text);
  piece->is_filler = match.from == match.to && (piece->kind == YYYAXX_COMMENT || yyyaxx_is_blank(text));
  /* A detour entered without any text, as by yyless(0), opens with its first piece. */
  while (text.length && depth-- && yyyaxx_detour_at(group, depth)->start == match.start)
    yyyaxx_detour_at(group, depth)->opens_with_space |= piece->is_filler;
}

static yyyaxx_index yyyaxx_detour_from(const yyyaxx_group *group, int condition)
{
  yyyaxx_index depth = group->detours.count;
  while (depth--)
    if (yyyaxx_detour_at(group, depth)->from == condition)
      return depth;
  return YYYAXX_NONE;
}

/* The first of the quoted detours that the pieces end with, fillers aside; else the next piece. */
static yyyaxx_index yyyaxx_first_quoted(const yyyaxx_group *group)
{
  yyyaxx_index after = group->pieces.count;
  while (after && yyyaxx_piece_at(group, after - 1)->is_filler)
    after--;
  if (after && yyyaxx_piece_at(group, after - 1)->first_quoted != YYYAXX_NONE)
    return yyyaxx_piece_at(group, after - 1)->first_quoted;
  return group->pieces.count;
}

static void yyyaxx_open_detour(yyyaxx_group *group, yyyaxx_match match)
{
  const yyyaxx_slice text = yyyaxx_part(&group->text, match.start, match.end);
  yyyaxx_detour *detour = YYYAXX_PUSH(yyyaxx_detour, group->detours);
  if (!detour)
    return;
  detour->from = match.from;
  detour->start = match.start;
  detour->first_piece = detour->first_piece_of_token = group->pieces.count;
  detour->is_quoted = text.length && (text.bytes[text.length - 1] == '"' || text.bytes[text.length - 1] == '\'');
  if (detour->is_quoted && group->detours.count == 1)
    detour->first_piece_of_token = yyyaxx_first_quoted(group);
  detour->opens_with_space = text.length && yyyaxx_is_blank(text);
}

/* Makes one skip of a detour and those inside it, up to `end`. */
static void yyyaxx_close_detour(yyyaxx_group *group, yyyaxx_index depth, yyyaxx_index end)
{
  const yyyaxx_detour detour = *yyyaxx_detour_at(group, depth);
  yyyaxx_match whole;
  group->detours.count = depth;
  if (detour.opens_with_space)
    return;
  whole.start = detour.start;
  whole.end = end;
  whole.from = whole.to = detour.from;
  group->pieces.count = detour.first_piece;
  yyyaxx_add_piece(group, whole);
  if (detour.is_quoted && !yyyaxx_group_has_failed(group))
    yyyaxx_piece_at(group, detour.first_piece)->first_quoted = detour.first_piece_of_token;
}

static void yyyaxx_group_skip(yyyaxx_group *group, yyyaxx_match match)
{
  const int changes = match.from != match.to;
  const yyyaxx_index closed = changes ? yyyaxx_detour_from(group, match.to) : YYYAXX_NONE;
  if (changes && closed == YYYAXX_NONE)
    yyyaxx_open_detour(group, match);
  if (changes || match.start < match.end)
    yyyaxx_add_piece(group, match);
  if (closed != YYYAXX_NONE)
    yyyaxx_close_detour(group, closed, match.end);
}

/* A comment that the input ends in is still one comment. */
static void yyyaxx_group_end(yyyaxx_group *group)
{
  yyyaxx_index depth;
  for (depth = 0; depth < group->detours.count; depth++)
    if (yyyaxx_piece_at(group, yyyaxx_detour_at(group, depth)->first_piece)->kind == YYYAXX_COMMENT)
      yyyaxx_close_detour(group, depth, group->text.count);
}

static yyyaxx_index yyyaxx_last_detour_after_gap(const yyyaxx_group *group)
{
  yyyaxx_index depth = group->detours.count;
  while (depth--) {
    const yyyaxx_index first = yyyaxx_detour_at(group, depth)->first_piece;
    if (first && yyyaxx_piece_at(group, first - 1)->is_filler)
      return depth;
  }
  return 0;
}

static yyyaxx_index yyyaxx_detour_ended_by(const yyyaxx_group *group, yyyaxx_match match)
{
  yyyaxx_index depth = yyyaxx_detour_from(group, match.to);
  if (match.from == match.to && match.start < match.end)
    return YYYAXX_NONE;
  if (depth == YYYAXX_NONE)
    depth = yyyaxx_last_detour_after_gap(group);
  while (depth < group->detours.count && yyyaxx_detour_at(group, depth)->opens_with_space)
    depth++;
  return depth < group->detours.count ? depth : YYYAXX_NONE;
}

/* As the line break that ends a comment is. */
static int yyyaxx_is_token_by_itself(const yyyaxx_group *group, yyyaxx_match match)
{
  const yyyaxx_slice text = yyyaxx_part(&group->text, match.start, match.end);
  return text.length && yyyaxx_is_blank(text) && yyyaxx_is_line_break(text.bytes[text.length - 1]);
}

/* As in `EXEC  select`: an opening, white space, and a token that leads on to a third condition. */
static int yyyaxx_is_first_of_mode(const yyyaxx_group *group, yyyaxx_match match, const yyyaxx_detour *detour)
{
  yyyaxx_index index = detour->first_piece + 1;
  if (match.start == match.end || match.to == detour->from || index == group->pieces.count)
    return 0;
  while (index < group->pieces.count && yyyaxx_piece_at(group, index)->is_filler)
    index++;
  return index == group->pieces.count;
}

static yyyaxx_index yyyaxx_first_piece_of_token(yyyaxx_group *group, yyyaxx_match match)
{
  const yyyaxx_index depth = yyyaxx_detour_ended_by(group, match);
  if (depth == YYYAXX_NONE)
    return group->pieces.count;
  if (yyyaxx_is_token_by_itself(group, match))
    yyyaxx_close_detour(group, depth, match.start);
  else if (!yyyaxx_is_first_of_mode(group, match, yyyaxx_detour_at(group, depth)))
    return yyyaxx_detour_at(group, depth)->first_piece_of_token;
  return group->pieces.count;
}

static yyyaxx_extent yyyaxx_group_token(yyyaxx_group *group, yyyaxx_match match)
{
  yyyaxx_extent token;
  yyyaxx_index after;
  token.first = yyyaxx_first_piece_of_token(group, match);
  token.after = after = group->pieces.count;
  token.end = match.end;
  while (after > token.first && yyyaxx_piece_at(group, after - 1)->is_filler)
    after--;
  /* A match that gives all its text back was only a look at what follows the token. */
  if (match.start == match.end && after > token.first) {
    token.after = after;
    token.end = yyyaxx_piece_at(group, after - 1)->end;
  }
  return token;
}
