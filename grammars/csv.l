/* The scanner for csv.y. It settles the separator once, from the first rows,
   and then stays in that separator's two start conditions. */

%option noyywrap nounput noinput

%{
#include <strings.h>
#include "csv.tab.h"

void yyerror(const char *message);
void yywarn(const char *message);

/* ',', ';' or '\t'. Unless it is set from outside, the input settles it. */
int separator = 0;

static void settle_separator(const char *sample, int length);
static void begin_records(void);

#define SAMPLE_BYTES 16384
#define UNCLOSED_QUOTE yyerror("the quote that opens this field is not closed"); return QUOTED_TEXT
#define HOW_TO_SET "choose one with --set separator=';' (or ',' or '\\t')"
%}

/* At the start of a line, and within a record. */
%x COMMA_LINE COMMA SEMICOLON_LINE SEMICOLON TAB_LINE TAB

newline         \r\n|\n|\r
first_rows      ([^\r\n]*[\r\n]+){0,40}[^\r\n]*

/* Spaces around the quotes are tolerated, and are part of the field. */
quoted          " "*\"([^"]|\"\")*\"" "*
quoted_in_line  " "*\"([^"\r\n]|\"\")*\"
unclosed        \"([^"]|\"\")*

/* A quote means nothing in a bare field, nor in text after the closing quote. */
comma_bare      [^",\r\n][^,\r\n]*
semicolon_bare  [^";\r\n][^;\r\n]*
tab_bare        [^"\t\r\n][^\t\r\n]*

%%

{first_rows}    {
                  int length = yyleng < SAMPLE_BYTES ? yyleng : SAMPLE_BYTES;
                  int start = yytext[0] == '"';
                  int kept = 0;
                  if (length > start + 4 && strncasecmp(yytext + start, "sep=", 4) == 0) {
                    /* Excel's way to name the separator. */
                    if (!separator)
                      separator = yytext[start + 4];
                    while (kept < length && yytext[kept] != '\r' && yytext[kept] != '\n')
                      kept++;
                  }
                  if (!separator)
                    settle_separator(yytext, length);
                  yyless(kept);
                  begin_records();
                }

<COMMA_LINE,SEMICOLON_LINE>[ \t]*{newline}  ;
<TAB_LINE>" "*{newline}                     ;

 /* Blanks that no separator follows are a last line without a line break. */
<COMMA_LINE>[ \t]+/","                      { BEGIN COMMA; return TEXT; }
<SEMICOLON_LINE>[ \t]+/";"                  { BEGIN SEMICOLON; return TEXT; }
<TAB_LINE>" "+/\t                           { BEGIN TAB; return TEXT; }
<COMMA_LINE,SEMICOLON_LINE>[ \t]+           ;
<TAB_LINE>" "+                              ;

<COMMA_LINE,COMMA>{
  ","                                       { BEGIN COMMA; return SEPARATOR; }
  {quoted}|{quoted_in_line}{comma_bare}     { BEGIN COMMA; return QUOTED_TEXT; }
  {comma_bare}                              { BEGIN COMMA; return TEXT; }
  {unclosed}|{quoted}{comma_bare}           { BEGIN COMMA; UNCLOSED_QUOTE; }
}
<COMMA>{newline}                            { BEGIN COMMA_LINE; return LINE_BREAK; }
<COMMA><<EOF>>                              { BEGIN COMMA_LINE; return LINE_BREAK; }

<SEMICOLON_LINE,SEMICOLON>{
  ";"                                       { BEGIN SEMICOLON; return SEPARATOR; }
  {quoted}|{quoted_in_line}{semicolon_bare} { BEGIN SEMICOLON; return QUOTED_TEXT; }
  {semicolon_bare}                          { BEGIN SEMICOLON; return TEXT; }
  {unclosed}|{quoted}{semicolon_bare}       { BEGIN SEMICOLON; UNCLOSED_QUOTE; }
}
<SEMICOLON>{newline}                        { BEGIN SEMICOLON_LINE; return LINE_BREAK; }
<SEMICOLON><<EOF>>                          { BEGIN SEMICOLON_LINE; return LINE_BREAK; }

<TAB_LINE,TAB>{
  \t                                        { BEGIN TAB; return SEPARATOR; }
  {quoted}|{quoted_in_line}{tab_bare}       { BEGIN TAB; return QUOTED_TEXT; }
  {tab_bare}                                { BEGIN TAB; return TEXT; }
  {unclosed}|{quoted}{tab_bare}             { BEGIN TAB; UNCLOSED_QUOTE; }
}
<TAB>{newline}                              { BEGIN TAB_LINE; return LINE_BREAK; }
<TAB><<EOF>>                                { BEGIN TAB_LINE; return LINE_BREAK; }

%%

#define CANDIDATES 3
static const char candidate[CANDIDATES] = { ',', ';', '\t' };

/* For each candidate, outside quotes: */
static int in_row[CANDIDATES];          /* how many the current row has */
static int in_last_row[CANDIDATES];
static int rows_with[CANDIDATES];
static int run[CANDIDATES], longest_run[CANDIDATES];            /* adjacent rows that have it */
static int even_run[CANDIDATES], longest_even_run[CANDIDATES];  /* ... and equally often */
static int unlike_text[CANDIDATES];     /* seen other than as in "a, b" and "1,5" */
static int rows;

enum { SETTLED, LIKELY, TIE };
static int doubt = SETTLED;

static int is_digit(int c)
{
  return c >= '0' && c <= '9';
}

static void end_row(void)
{
  int k;
  rows++;
  if (in_row[0] + in_row[1] + in_row[2] == 0)
    return;                             /* a row of one field speaks for none */
  for (k = 0; k < CANDIDATES; k++) {
    if (in_row[k] == 0) {
      run[k] = 0;
      even_run[k] = 0;
    } else {
      rows_with[k]++;
      run[k]++;
      even_run[k] = in_row[k] == in_last_row[k] ? even_run[k] + 1 : 1;
    }
    if (run[k] > longest_run[k])
      longest_run[k] = run[k];
    if (even_run[k] > longest_even_run[k])
      longest_even_run[k] = even_run[k];
    in_last_row[k] = in_row[k];
    in_row[k] = 0;
  }
}

static void count_candidates(const char *sample, int length)
{
  int i, quoted = 0, may_open_quote = 1, row_has_text = 0;
  for (i = 0; i < length; i++) {
    int c = sample[i];
    if (quoted) {
      quoted = c != '"';                /* a doubled quote closes and opens again */
    } else if (c == '\r' || c == '\n') {
      if (row_has_text)
        end_row();
      row_has_text = 0;
      may_open_quote = 1;
    } else if (c == ',' || c == ';' || c == '\t') {
      int k = c == ',' ? 0 : c == ';' ? 1 : 2;
      int next = i + 1 < length ? sample[i + 1] : 0;
      int is_decimal = c == ',' && i > 0 && is_digit(sample[i - 1]) && is_digit(next);
      if (c == '\t' || (next != ' ' && !is_decimal))
        unlike_text[k] = 1;
      in_row[k]++;
      row_has_text = 1;
      may_open_quote = 1;
    } else if (c != ' ') {
      quoted = c == '"' && may_open_quote;
      may_open_quote = quoted;
      row_has_text = 1;
    }
  }
  if (row_has_text)
    end_row();
}

/* A table is a block of rows that all have the separator, mostly equally often.
   Counting runs, not totals, keeps titles and decimal commas from winning. */
static int score(int k)
{
  if (!unlike_text[k] && 2 * rows_with[k] <= rows)
    return 0;                           /* punctuation in a single column */
  return longest_run[k] + longest_even_run[k];
}

static void settle_separator(const char *sample, int length)
{
  int k, best = 0, rival = -1;
  count_candidates(sample, length);
  for (k = 1; k < CANDIDATES; k++)
    if (2 * score(k) + unlike_text[k] > 2 * score(best) + unlike_text[best])
      best = k;
  for (k = 0; k < CANDIDATES; k++)
    if (k != best && score(k) > 0 && score(k) == score(best) && (rival < 0 || unlike_text[k]))
      rival = k;
  separator = candidate[best];
  if (rival >= 0)
    doubt = unlike_text[rival] == unlike_text[best] ? TIE : LIKELY;
}

static void begin_records(void)
{
  if (doubt == TIE)
    yyerror("the separator is ambiguous, as more than one fits the first rows; " HOW_TO_SET);
  else if (doubt == LIKELY && separator == ';')
    yywarn("the separator is ambiguous, and the semicolon was taken; " HOW_TO_SET);
  else if (doubt == LIKELY && separator == ',')
    yywarn("the separator is ambiguous, and the comma was taken; " HOW_TO_SET);
  else if (doubt == LIKELY)
    yywarn("the separator is ambiguous, and the tab was taken; " HOW_TO_SET);
  else if (separator != ',' && separator != ';' && separator != '\t')
    yyerror("the separator must be a comma, a semicolon or a tab; " HOW_TO_SET);

  if (separator == ';')
    BEGIN SEMICOLON_LINE;
  else if (separator == '\t')
    BEGIN TAB_LINE;
  else
    BEGIN COMMA_LINE;
}
