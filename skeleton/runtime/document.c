/* One parse, from its start to its file: what events.h calls. A null document ignores all. */

typedef struct {
  yyyaxx_list path;
  yyyaxx_tree tree;
  yyyaxx_scan outer_scan; /* Of the parse that this one interrupts. */
  int awaits_token;
  int has_failed;
  int has_lost_text;
  int has_token_without_text;
} yyyaxx_document;

#define YYYAXX_OUT_OF_MEMORY "not written: out of memory"

static int yyyaxx_is_recording(const yyyaxx_document *document)
{
  return document && document->path.count && !document->has_failed && !yyyaxx_tree_has_failed(&document->tree);
}

static yyyaxx_document *yyyaxx_begin(const char *path)
{
  yyyaxx_document *document = (yyyaxx_document *) yyyaxx_resize(NULL, sizeof *document);
  if (path) /* Now, since an action may end the program. */
    yyyaxx_empty_file(path);
  if (document) {
    yyyaxx_clear(document, sizeof *document);
    document->tree.lookahead.first = YYYAXX_NONE;
    if (path)
      yyyaxx_append(&document->path, path, yyyaxx_string(path).length + 1);
#if !YYYAXX_IS_PUSH_PARSER
    document->outer_scan = yyyaxx_current_scan;
    yyyaxx_clear(&yyyaxx_current_scan, sizeof yyyaxx_current_scan);
    yyyaxx_current_scan.is_listening = yyyaxx_is_recording(document);
#endif
  }
  if (path && !yyyaxx_is_recording(document))
    yyyaxx_complain(path, YYYAXX_OUT_OF_MEMORY);
  return document;
}

static void yyyaxx_end(yyyaxx_document **place)
{
  yyyaxx_document *document = *place;
  if (!document)
    return;
  *place = NULL;
  /* What a push parser's scanner has heard meanwhile is for another parser. */
  if (!YYYAXX_IS_PUSH_PARSER || yyyaxx_current_scan.phase == YYYAXX_NO_MATCH) {
    yyyaxx_free_scan(&yyyaxx_current_scan);
    yyyaxx_current_scan = document->outer_scan;
  }
  yyyaxx_free_tree(&document->tree);
  yyyaxx_free(document->path.items);
  yyyaxx_free(document);
}

static void yyyaxx_await_token(yyyaxx_document *document)
{
  if (document)
    document->awaits_token = 1;
}

static int yyyaxx_awaits_token(const yyyaxx_document *document)
{
  return document && document->awaits_token;
}

static void yyyaxx_take_pieces(yyyaxx_tree *tree, const yyyaxx_group *group, yyyaxx_index first, yyyaxx_index after)
{
  for (; first < after; first++) {
    const yyyaxx_piece *piece = yyyaxx_piece_at(group, first);
    yyyaxx_add_lexeme(tree, piece->kind, tree->text.count + piece->end);
  }
}

static void yyyaxx_take_token_from(yyyaxx_tree *tree, yyyaxx_scan *scan)
{
  const yyyaxx_match match = yyyaxx_token_match(scan);
  yyyaxx_extent token;
  if (yyyaxx_group_has_failed(&scan->group))
    return;
  token = yyyaxx_group_token(&scan->group, match);
  yyyaxx_take_pieces(tree, &scan->group, 0, token.first);
  yyyaxx_add_lexeme(tree, YYYAXX_TOKEN, tree->text.count + token.end);
  yyyaxx_take_pieces(tree, &scan->group, token.after, scan->group.pieces.count);
}

static void yyyaxx_take_end_from(yyyaxx_tree *tree, yyyaxx_scan *scan)
{
  yyyaxx_next_match(scan);
  if (yyyaxx_group_has_failed(&scan->group))
    return;
  yyyaxx_group_end(&scan->group);
  yyyaxx_take_pieces(tree, &scan->group, 0, scan->group.pieces.count);
}

/* The parser has read a token, or the end, from a scanner with a hook. */
static void yyyaxx_take_scanned(yyyaxx_document *document, int is_end)
{
  yyyaxx_scan *scan = &yyyaxx_current_scan;
  document->awaits_token = 0;
  document->tree.lookahead.first = YYYAXX_NONE;
  if (yyyaxx_is_recording(document)) {
    (is_end ? yyyaxx_take_end_from : yyyaxx_take_token_from)(&document->tree, scan);
    yyyaxx_append(&document->tree.text, (const char *) scan->group.text.items, scan->group.text.count);
    document->has_failed = yyyaxx_group_has_failed(&scan->group);
    document->has_lost_text |= scan->has_lost_text;
  }
  yyyaxx_restart_scan(scan);
}

/* The parser has read a token from a scanner without a hook. `text` is null if not known. */
static void yyyaxx_take_text(yyyaxx_document *document, int symbol, const char *text)
{
  yyyaxx_tree *tree = &document->tree;
  const int character = text ? 0 : yyyaxx_symbol_at(symbol)->character;
  document->awaits_token = 0;
  if (!yyyaxx_is_recording(document))
    return;
  if (tree->text.count && (character || (text && *text))) {
    yyyaxx_append_byte(&tree->text, ' ');
    yyyaxx_add_lexeme(tree, YYYAXX_SPACE, tree->text.count);
  }
  if (text)
    yyyaxx_append_string(&tree->text, text);
  else if (character)
    yyyaxx_append_byte(&tree->text, (unsigned long) character);
  else
    document->has_token_without_text = 1;
  yyyaxx_add_lexeme(tree, YYYAXX_TOKEN, tree->text.count);
}

/* `depth` is that of the parser's stack before the step, here and below. */
static void yyyaxx_on_shift(yyyaxx_document *document, ptrdiff_t depth, int symbol, int state, int has_lookahead)
{
  if (!yyyaxx_is_recording(document))
    return;
  if (symbol == YYYAXX_ERROR_SYMBOL) {
    yyyaxx_shift_error(&document->tree, state, (yyyaxx_index) depth, has_lookahead);
  } else {
    yyyaxx_follow_backup(&document->tree, (yyyaxx_index) depth);
    yyyaxx_shift(&document->tree, symbol, state);
  }
}

static void yyyaxx_on_reduce(yyyaxx_document *document, ptrdiff_t depth, int rule)
{
  if (!yyyaxx_is_recording(document))
    return;
  yyyaxx_follow_backup(&document->tree, (yyyaxx_index) depth);
  yyyaxx_reduce(&document->tree, rule);
}

/* Returns whether there was the memory for it. */
static int yyyaxx_save(const yyyaxx_tree *tree, const char *path)
{
  yyyaxx_names names;
  int has_names;
  void *file;
  yyyaxx_clear(&names, sizeof names);
  has_names = yyyaxx_name_symbols(&names);
  file = has_names ? yyyaxx_open_file(path) : NULL;
  if (file) {
    yyyaxx_write(file, tree, &names);
    yyyaxx_close_file(file, path);
  }
  yyyaxx_free(names.text.items);
  yyyaxx_free(names.by_symbol.items);
  return has_names;
}

/* Saves the document if it can. Returns what is wrong with it, if anything. */
static const char *yyyaxx_conclude(yyyaxx_document *document, ptrdiff_t depth, int rule)
{
  int is_complete = !rule;
  if (rule && yyyaxx_is_recording(document)) {
    yyyaxx_follow_backup(&document->tree, (yyyaxx_index) depth);
    is_complete = yyyaxx_complete(&document->tree, rule);
  }
  if (!yyyaxx_is_recording(document))
    return YYYAXX_OUT_OF_MEMORY;
  if (!is_complete)
    return "not written: YYACCEPT came where the input cannot end";
  if (!yyyaxx_save(&document->tree, (const char *) document->path.items))
    return YYYAXX_OUT_OF_MEMORY;
  if (document->has_lost_text)
    return "lacks the text that the scanner read with input(); define YY_USER_ACTION before including the header";
  if (document->has_token_without_text && !yyyaxx_has_hook)
    return "lacks the text of tokens; define YYYAXX_TEXT or add the scanner's hook";
  return NULL;
}

/* `rule` is the one whose action accepts, or 0. */
static void yyyaxx_on_accept(yyyaxx_document *document, ptrdiff_t depth, int rule)
{
  const char *problem = document && document->path.count ? yyyaxx_conclude(document, depth, rule) : NULL;
  if (problem)
    yyyaxx_complain((const char *) document->path.items, problem);
}
