/* What runtime/host.h declares. This stands after the grammar's own code, so every name
   starts with yy. */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef YYYAXX_TEXT
#if defined __GNUC__ && defined __ELF__
/* Weak, since reentrant and hand-written scanners have none. */
extern char *YYYAXX_YYTEXT __attribute__((__weak__));
static const char *yyyaxx_text_at(char *const *yyplace)
{
  return yyplace ? *yyplace : NULL;
}
#define YYYAXX_TEXT yyyaxx_text_at(&YYYAXX_YYTEXT)
#elif YYPURE
#define YYYAXX_TEXT NULL
#else
extern char *YYYAXX_YYTEXT;
#define YYYAXX_TEXT YYYAXX_YYTEXT
#endif
#endif

/* For an action that leaves the parser by `return` or an exception. */
#ifdef __GNUC__
#define YYYAXX_END_ON_RETURN __attribute__((__cleanup__(yyyaxx_end)))
#else
#define YYYAXX_END_ON_RETURN
#endif

static void *yyyaxx_resize(void *yyblock, size_t yysize)
{
  return realloc(yyblock, yysize);
}

static void yyyaxx_free(void *yyblock)
{
  free(yyblock);
}

/* Not `remove`, which would also take away a device or a link. */
static void yyyaxx_empty_file(const char *yypath)
{
  const int yyerrno = errno;
  FILE *yyfile = fopen(yypath, "r+b");
  if (yyfile && fseek(yyfile, 0, SEEK_END) == 0 && ftell(yyfile) != 0)
    yyfile = freopen(yypath, "wb", yyfile);
  if (yyfile)
    fclose(yyfile);
  errno = yyerrno;
}

static void *yyyaxx_open_file(const char *yypath)
{
  FILE *yyfile = fopen(yypath, "wb");
  if (!yyfile)
    yyyaxx_complain(yypath, strerror(errno));
  return yyfile;
}

static void yyyaxx_close_file(void *yyfile, const char *yypath)
{
  const int yyhas_failed = ferror((FILE *) yyfile);
  if (fclose((FILE *) yyfile) != 0 || yyhas_failed) {
    yyyaxx_complain(yypath, strerror(errno));
    yyyaxx_empty_file(yypath);
  }
}

static void yyyaxx_put_bytes(void *yyfile, const char *yybytes, size_t yylength)
{
  /* A failure shows when the file is closed. */
  (void) !fwrite(yybytes, 1, yylength, (FILE *) yyfile);
}

static void yyyaxx_complain(const char *yypath, const char *yyproblem)
{
  fprintf(stderr, "yaxx: %s: %s\n", yypath, yyproblem);
}

static const char *const *yyyaxx_comment_openers(void)
{
  static const char *const yyopeners[] = {
#ifdef YYYAXX_COMMENTS
    YYYAXX_COMMENTS,
#endif
    NULL
  };
  return yyopeners;
}

static int yyyaxx_symbol_count(void)
{
  return YYNTOKENS + YYNNTS;
}

static int yyyaxx_is_token(int yysymbol)
{
  return yysymbol < YYNTOKENS;
}

static const yyyaxx_symbol *yyyaxx_symbol_at(int yysymbol)
{
  return &yyyaxx_symbols[yysymbol];
}

static const char *yyyaxx_spelling(int yysymbol)
{
  return yyyaxx_spellings[yysymbol];
}

static int yyyaxx_state_count(void)
{
  return YYNSTATES;
}

static int yyyaxx_rule_symbol(int yyrule)
{
  return yyr1[yyrule];
}

static int yyyaxx_rule_length(int yyrule)
{
  return yyr2[yyrule];
}

static int yyyaxx_is_accepting_rule(int yyrule)
{
  return yyyaxx_rule_symbol(yyrule) == YYNTOKENS;
}

/* A cell of Bison's packed table, whose rows start at `yyrow`. */
static int yyyaxx_cell_or(int yyrow, int yycolumn_number, int yydefault_value)
{
  const int yycell = yyrow + yycolumn_number;
  const int yyis_there = yycell >= 0 && yycell <= YYLAST && yycheck[yycell] == yycolumn_number;
  return yyis_there ? yytable[yycell] : yydefault_value;
}

static int yyyaxx_state_after(int yyfrom, int yynonterminal)
{
  const int yyrow = yynonterminal - YYNTOKENS;
  return yyyaxx_cell_or(yypgoto[yyrow], yyfrom, yydefgoto[yyrow]);
}

static int yyyaxx_action_at_end(int yyfrom)
{
  int yyaction = -yydefact[yyfrom];
  if (!yypact_value_is_default(yypact[yyfrom]))
    yyaction = yyyaxx_cell_or(yypact[yyfrom], YYYAXX_END_SYMBOL, yyaction);
  return yytable_value_is_error(yyaction) ? 0 : yyaction;
}
