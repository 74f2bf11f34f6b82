/* The parse tree, built on a stack that mirrors the parser's. Lexemes cut the text into
   consecutive pieces, and a token is a run of them, so no byte can be lost. */

typedef struct {
  yyyaxx_index end;
  yyyaxx_kind kind;
} yyyaxx_lexeme;

/* Lexemes. `first` is YYYAXX_NONE where there is no token, not even an empty one. */
typedef struct {
  yyyaxx_index first, after;
} yyyaxx_run;

typedef struct {
  int symbol;
  yyyaxx_run run; /* A non-terminal has only `first`. */
  yyyaxx_index parent, first_child, next_sibling;
} yyyaxx_node;

typedef struct {
  int state;
  yyyaxx_index node; /* YYYAXX_NONE for a symbol without an element. */
} yyyaxx_entry;

typedef struct {
  yyyaxx_list text, lexemes, nodes, stack;
  yyyaxx_run lookahead;
  yyyaxx_index after_shifted; /* The lexeme after the last token on the stack. */
} yyyaxx_tree;

static yyyaxx_node *yyyaxx_node_at(const yyyaxx_tree *tree, yyyaxx_index index)
{
  return YYYAXX_AT(yyyaxx_node, tree->nodes, index);
}

static yyyaxx_entry *yyyaxx_entry_at(const yyyaxx_tree *tree, yyyaxx_index depth)
{
  return YYYAXX_AT(yyyaxx_entry, tree->stack, depth);
}

static int yyyaxx_tree_has_failed(const yyyaxx_tree *tree)
{
  return tree->text.has_failed || tree->lexemes.has_failed || tree->nodes.has_failed || tree->stack.has_failed;
}

static void yyyaxx_free_tree(yyyaxx_tree *tree)
{
  yyyaxx_free(tree->text.items);
  yyyaxx_free(tree->lexemes.items);
  yyyaxx_free(tree->nodes.items);
  yyyaxx_free(tree->stack.items);
}

static void yyyaxx_add_lexeme(yyyaxx_tree *tree, yyyaxx_kind kind, yyyaxx_index end)
{
  yyyaxx_lexeme *lexeme = YYYAXX_PUSH(yyyaxx_lexeme, tree->lexemes);
  if (!lexeme)
    return;
  lexeme->end = end;
  lexeme->kind = kind;
  if (kind == YYYAXX_TOKEN) {
    tree->lookahead.first = tree->lexemes.count - 1;
    tree->lookahead.after = tree->lexemes.count;
  }
}

static int yyyaxx_top_state(const yyyaxx_tree *tree)
{
  return tree->stack.count ? yyyaxx_entry_at(tree, tree->stack.count - 1)->state : 0;
}

/* Returns the symbol's new node, if it gets one. */
static yyyaxx_node *yyyaxx_push_symbol(yyyaxx_tree *tree, int symbol, int state, yyyaxx_run run)
{
  yyyaxx_node *node = yyyaxx_symbol_at(symbol)->identifier ? YYYAXX_PUSH(yyyaxx_node, tree->nodes) : NULL;
  yyyaxx_entry *entry = YYYAXX_PUSH(yyyaxx_entry, tree->stack);
  if (entry) {
    entry->state = state;
    entry->node = node ? tree->nodes.count - 1 : YYYAXX_NONE;
  }
  if (node) {
    node->symbol = symbol;
    node->run = run;
    node->parent = node->first_child = node->next_sibling = YYYAXX_NONE;
  }
  return node;
}

/* Returns the lexemes of what was above `depth`. */
static yyyaxx_run yyyaxx_pop_to(yyyaxx_tree *tree, yyyaxx_index depth)
{
  yyyaxx_run popped;
  popped.first = YYYAXX_NONE;
  popped.after = tree->after_shifted;
  while (tree->stack.count > depth) {
    const yyyaxx_index node = yyyaxx_entry_at(tree, --tree->stack.count)->node;
    if (node != YYYAXX_NONE && yyyaxx_node_at(tree, node)->run.first != YYYAXX_NONE)
      popped.first = yyyaxx_node_at(tree, node)->run.first;
  }
  return popped;
}

/* YYBACKUP pops symbols unannounced. Their text is that of the token that it puts instead. */
static void yyyaxx_follow_backup(yyyaxx_tree *tree, yyyaxx_index depth)
{
  const yyyaxx_run popped = yyyaxx_pop_to(tree, depth);
  if (popped.first != YYYAXX_NONE) {
    tree->lookahead = popped;
    tree->after_shifted = popped.first;
  }
}

static void yyyaxx_push_token(yyyaxx_tree *tree, int symbol, int state, yyyaxx_run run)
{
  if (run.first == YYYAXX_NONE)
    run.first = run.after = tree->after_shifted;
  tree->after_shifted = run.after;
  yyyaxx_push_symbol(tree, symbol, state, run);
}

static void yyyaxx_shift(yyyaxx_tree *tree, int symbol, int state)
{
  yyyaxx_run run = tree->lookahead;
  if (symbol == YYYAXX_END_SYMBOL)
    run.first = YYYAXX_NONE;
  tree->lookahead.first = YYYAXX_NONE;
  yyyaxx_push_token(tree, symbol, state, run);
}

/* `error` takes the text of the popped symbols, and of the lookahead if that was discarded. */
static void yyyaxx_shift_error(yyyaxx_tree *tree, int state, yyyaxx_index depth, int has_lookahead)
{
  yyyaxx_run run = yyyaxx_pop_to(tree, depth);
  if (!has_lookahead && tree->lookahead.first != YYYAXX_NONE) {
    if (run.first == YYYAXX_NONE || run.first == run.after)
      run.first = tree->lookahead.first;
    run.after = tree->lookahead.after;
    tree->lookahead.first = YYYAXX_NONE;
  }
  yyyaxx_push_token(tree, YYYAXX_ERROR_SYMBOL, state, run);
}

/* Makes siblings of the nodes above `depth`, and returns the first. */
static yyyaxx_index yyyaxx_link_children(yyyaxx_tree *tree, yyyaxx_index depth, yyyaxx_index parent)
{
  yyyaxx_index next = YYYAXX_NONE, above = tree->stack.count;
  while (above-- > depth) {
    const yyyaxx_index child = yyyaxx_entry_at(tree, above)->node;
    if (child != YYYAXX_NONE) {
      yyyaxx_node_at(tree, child)->parent = parent;
      yyyaxx_node_at(tree, child)->next_sibling = next;
      next = child;
    }
  }
  return next;
}

static void yyyaxx_reduce(yyyaxx_tree *tree, int rule)
{
  const int symbol = yyyaxx_rule_symbol(rule);
  const yyyaxx_index depth = tree->stack.count - (yyyaxx_index) yyyaxx_rule_length(rule);
  const yyyaxx_index first_child = yyyaxx_link_children(tree, depth, tree->nodes.count);
  const yyyaxx_run run = yyyaxx_pop_to(tree, depth);
  yyyaxx_node *node = yyyaxx_push_symbol(tree, symbol, yyyaxx_state_after(yyyaxx_top_state(tree), symbol), run);
  if (node)
    node->first_child = first_child;
}

/* YYACCEPT may come in the action of any rule. Goes on from that rule as if the input ended
   there, and returns whether the start symbol was reached. */
static int yyyaxx_complete(yyyaxx_tree *tree, int rule)
{
  /* A grammar may loop at the end of the input. */
  size_t steps = ((size_t) tree->stack.count + 1) * (size_t) yyyaxx_state_count();
  int action = -rule;
  while (action && steps-- && !yyyaxx_tree_has_failed(tree)) {
    if (action > 0)
      yyyaxx_shift(tree, YYYAXX_END_SYMBOL, action);
    else if (yyyaxx_is_accepting_rule(-action))
      return 1;
    else
      yyyaxx_reduce(tree, -action);
    action = yyyaxx_action_at_end(yyyaxx_top_state(tree));
  }
  return 0;
}

/* Of a complete tree, whose stack ends with the start symbol and the end of the input. */
static yyyaxx_index yyyaxx_root(const yyyaxx_tree *tree)
{
  return yyyaxx_entry_at(tree, tree->stack.count - 2)->node;
}
