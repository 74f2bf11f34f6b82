/* What the runtime needs from the C library and from Bison's tables. */

typedef struct {
  const char *identifier; /* Empty if C has none for it; null if the symbol has no element. */
  int character;          /* The code of a character literal, else 0. */
} yyyaxx_symbol;

static void *yyyaxx_resize(void *block, size_t size);
static void yyyaxx_free(void *block);

static void yyyaxx_empty_file(const char *path);
/* These two report their own failures. */
static void *yyyaxx_open_file(const char *path);
static void yyyaxx_close_file(void *file, const char *path);
static void yyyaxx_put_bytes(void *file, const char *bytes, size_t length);
static void yyyaxx_complain(const char *path, const char *problem);

/* The strings that start a comment, then null. */
static const char *const *yyyaxx_comment_openers(void);

static int yyyaxx_symbol_count(void);
static int yyyaxx_is_token(int symbol);
static const yyyaxx_symbol *yyyaxx_symbol_at(int symbol);
/* As the grammar writes it; a token's alias if it has one. */
static const char *yyyaxx_spelling(int symbol);

static int yyyaxx_state_count(void);
static int yyyaxx_rule_symbol(int rule);
static int yyyaxx_rule_length(int rule);
static int yyyaxx_state_after(int state, int nonterminal);
/* At the end of the input: a state to shift to, minus a rule to reduce by, or 0 for an error. */
static int yyyaxx_action_at_end(int state);
static int yyyaxx_is_accepting_rule(int rule);

enum { YYYAXX_END_SYMBOL, YYYAXX_ERROR_SYMBOL };
