/* Hears from the scanner's hook, and keeps its text until the parser takes the next token. */

typedef enum {
  YYYAXX_NO_MATCH,
  YYYAXX_IN_ACTION, /* If a token comes now, it is this match. */
  YYYAXX_WENT_ON
} yyyaxx_phase;

typedef struct {
  int is_listening;
  yyyaxx_group group;
  yyyaxx_phase phase;
  yyyaxx_match match; /* The latest, which ends where the group's text does. */

  /* Of the latest match, if `flex.yycursor` is not null. */
  yyyaxx_flex flex;
  const char *flex_start;
  size_t fresh_length;
  ptrdiff_t reported; /* How far from its start the cursor is known to have come. */

  size_t made_up; /* Bytes that Flex will yet match, but that unput and not the source gave it. */
  int has_lost_text;
} yyyaxx_scan;

/* A hook has no argument that could lead to its parser. */
static YYYAXX_PER_THREAD yyyaxx_scan yyyaxx_current_scan;
static YYYAXX_PER_THREAD int yyyaxx_has_hook;

static void yyyaxx_free_scan(yyyaxx_scan *scan)
{
  yyyaxx_free(scan->group.text.items);
  yyyaxx_free(scan->group.pieces.items);
  yyyaxx_free(scan->group.detours.items);
  yyyaxx_clear(scan, sizeof *scan);
}

/* Null if nobody will ask for the text. A push parser starts only after its first token. */
static yyyaxx_scan *yyyaxx_listener(void)
{
  yyyaxx_scan *scan = &yyyaxx_current_scan;
  const int is_wanted = YYYAXX_IS_PUSH_PARSER || scan->is_listening;
  yyyaxx_has_hook = 1;
  return is_wanted && !yyyaxx_group_has_failed(&scan->group) ? scan : NULL;
}

static int yyyaxx_is_in_flex_action(const yyyaxx_scan *scan)
{
  return scan->phase == YYYAXX_IN_ACTION && scan->flex.yycursor;
}

/* How far Flex has moved its cursor since the last report. */
static ptrdiff_t yyyaxx_unreported(const yyyaxx_scan *scan)
{
  return *scan->flex.yycursor - *scan->flex.yystart - scan->reported;
}

static yyyaxx_slice yyyaxx_match_text(const yyyaxx_scan *scan)
{
  return yyyaxx_part(&scan->group.text, scan->match.start, scan->group.text.count);
}

/* Files the latest match as skipped, and starts an empty one. */
static void yyyaxx_next_match(yyyaxx_scan *scan)
{
  scan->match.end = scan->group.text.count;
  if (scan->phase != YYYAXX_NO_MATCH && !yyyaxx_group_has_failed(&scan->group))
    yyyaxx_group_skip(&scan->group, scan->match);
  scan->match.start = scan->match.end;
  scan->match.from = scan->match.to;
  scan->phase = YYYAXX_NO_MATCH;
}

static void yyyaxx_consume(yyyaxx_scan *scan, const char *bytes, size_t length)
{
  if (length > scan->made_up) {
    yyyaxx_append(&scan->group.text, bytes + scan->made_up, length - scan->made_up);
    scan->made_up = 0;
  } else {
    scan->made_up -= length;
  }
  scan->phase = YYYAXX_IN_ACTION;
}

/* Flex will match `count` more bytes, of which `from_source` ended the latest match. */
static void yyyaxx_give_back(yyyaxx_scan *scan, size_t count, size_t from_source)
{
  const size_t length = yyyaxx_match_text(scan).length;
  const size_t rewound = from_source < length ? from_source : length;
  scan->group.text.count -= (yyyaxx_index) rewound;
  scan->made_up += count - rewound;
}

/* How many of the `count` bytes at Flex's cursor are those that the match ended with. */
static size_t yyyaxx_returned_source(const yyyaxx_scan *scan, size_t count)
{
  const yyyaxx_slice match = yyyaxx_match_text(scan);
  const char *cursor = *scan->flex.yycursor;
  size_t same = 0;
  if (!*cursor) /* yyless ends the text with a NUL, and unput does not. */
    return count;
  while (same < count && same < match.length && cursor[count - 1 - same] == match.bytes[match.length - 1 - same])
    same++;
  return same;
}

/* Whether Flex has turned to another buffer, or to the end of this one. */
static int yyyaxx_has_left_match(const yyyaxx_scan *scan)
{
  const yyyaxx_slice match = yyyaxx_match_text(scan);
  const char *cursor = *scan->flex.yycursor;
  size_t same = 0;
  if (cursor != *scan->flex.yystart)
    return 0;
  if (cursor == scan->flex_start)
    return !*scan->flex.yyheld && match.length && match.bytes[0];
  /* unput moves the text too, if it needs the room. */
  while (same < match.length && cursor[same] && cursor[same] == match.bytes[same])
    same++;
  return same < match.length || !same;
}

/* Takes note of what the action did with yyless, unput, input and BEGIN. */
static void yyyaxx_settle(yyyaxx_scan *scan)
{
  const ptrdiff_t given_back = -yyyaxx_unreported(scan);
  scan->match.to = *scan->flex.yycondition;
  if (yyyaxx_has_left_match(scan)) {
    if (!*scan->flex.yyheld) /* A token that comes now is from an <<EOF>> rule. */
      scan->phase = YYYAXX_WENT_ON;
  } else if (given_back > 0) {
    yyyaxx_give_back(scan, (size_t) given_back, yyyaxx_returned_source(scan, (size_t) given_back));
  } else if (given_back < 0) {
    /* input erases what it reads. Half a comment would change the program; a space does not. */
    scan->has_lost_text = 1;
    if (scan->phase == YYYAXX_WENT_ON) {
      scan->group.text.count = scan->match.start;
      yyyaxx_append(&scan->group.text, " ", 1);
    }
  }
}

/* After REJECT or `continue`, which pass YY_BREAK by, only the next match shows what was used. */
static void yyyaxx_settle_by_next(yyyaxx_scan *scan, const yyyaxx_flex *next)
{
  const yyyaxx_slice match = yyyaxx_match_text(scan);
  const size_t used = (size_t) next->yyfresh - (size_t) scan->flex.yyfresh;
  const size_t rest = scan->fresh_length - used;
  /* A match that seems to happen twice is another one, in a refilled buffer. */
  const int seems_repeated = !used && next->yyrule == scan->flex.yyrule && *next->yycondition == scan->match.from
                             && *next->yycursor == next->yyfresh + rest;
  scan->match.to = *next->yycondition;
  if (used >= scan->fresh_length || seems_repeated)
    return;
  if (rest > match.length || *next->yyfresh == match.bytes[match.length - rest])
    yyyaxx_give_back(scan, rest, rest);
}

static void yyyaxx_hear_flex_match(const yyyaxx_flex *flex)
{
  yyyaxx_scan *scan = yyyaxx_listener();
  if (!scan)
    return;
  if (yyyaxx_is_in_flex_action(scan))
    yyyaxx_settle_by_next(scan, flex);
  if (!flex->yyhas_more || scan->phase == YYYAXX_NO_MATCH) {
    yyyaxx_next_match(scan);
    scan->match.from = scan->match.to = *flex->yycondition;
  }
  scan->flex = *flex;
  scan->flex_start = *flex->yystart;
  scan->fresh_length = (size_t) (*flex->yycursor - flex->yyfresh);
  scan->reported = *flex->yycursor - *flex->yystart;
  yyyaxx_consume(scan, flex->yyfresh, scan->fresh_length);
}

static void yyyaxx_hear_flex_go_on(void)
{
  yyyaxx_scan *scan = yyyaxx_listener();
  if (scan && yyyaxx_is_in_flex_action(scan)) {
    scan->phase = YYYAXX_WENT_ON;
    yyyaxx_settle(scan);
  }
}

static void yyyaxx_hear_text(const char *bytes, size_t length)
{
  yyyaxx_scan *scan = yyyaxx_listener();
  if (!scan)
    return;
  if (!yyyaxx_is_in_flex_action(scan)) {
    yyyaxx_next_match(scan);
    scan->flex.yycursor = NULL;
    yyyaxx_consume(scan, bytes, length);
  } else if (yyyaxx_unreported(scan) >= (ptrdiff_t) length) { /* Not if input reads it again. */
    scan->reported += (ptrdiff_t) length;
    yyyaxx_consume(scan, bytes, length);
  }
}

/* The match that the token just returned ends with; an empty one if there is none. */
static yyyaxx_match yyyaxx_token_match(yyyaxx_scan *scan)
{
  if (yyyaxx_is_in_flex_action(scan))
    yyyaxx_settle(scan);
  if (scan->phase != YYYAXX_IN_ACTION)
    yyyaxx_next_match(scan);
  scan->match.end = scan->group.text.count;
  return scan->match;
}

/* Forgets what the parser has taken. */
static void yyyaxx_restart_scan(yyyaxx_scan *scan)
{
  scan->group.text.count = scan->group.pieces.count = scan->group.detours.count = 0;
  scan->match.start = 0;
  scan->phase = YYYAXX_NO_MATCH;
  scan->has_lost_text = 0;
}
