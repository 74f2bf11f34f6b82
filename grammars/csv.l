/* The scanner for csv.y. It settles the separator once, from the first rows, and then stays
   in that separator's two start conditions. Patterns cannot hold a character that is only known
   at run time, so any other separator, quote or escape is left to C, which is slower. */

%option noyywrap

%{
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include "csv.tab.h"

void yyerror(const char *message);
void yywarn(const char *message);

/* Each is some text, or one character written as \t, \x1f or \001. */
const char *separator = "";             /* if empty, the input settles it */
const char *quote = "\"";               /* if empty, no field is quoted */
const char *escape = "";

/* That of files with such a name. Unlike one that the user has chosen, it may be doubted. */
const char *usual_separator = "";

static int begin_records(const char *first_rows, int length);
static int other_token(void);

#define UNCLOSED_QUOTE yyerror("the quote that opens this field is not closed")
#define HOW_TO_ESCAPE "if so, give --set escape='\\'"
#define BACKSLASHED yyerror("the quotes in this field seem to be escaped by backslashes; " HOW_TO_ESCAPE)
%}

/* At the start of a line, and within a record. */
%x COMMA_LINE COMMA SEMICOLON_LINE SEMICOLON TAB_LINE TAB PIPE_LINE PIPE OTHER_LINE OTHER

newline         \r\n|\n|\r
first_rows      ([^\r\n]*[\r\n]+){0,40}[^\r\n]*

/* Spaces around the quotes are tolerated, and are part of the field. */
quoted          " "*\"([^"]|\"\")*\"" "*
quoted_in_line  " "*\"([^"\r\n]|\"\")*\"
unclosed        \"([^"]|\"\")*

/* "say \"yes\"", but not "C:\","D:\": no separator stands before its closing quote. */
escaped_text    ([^"\\\r\n]|\\[^\r\n])*
backslashed     " "*\"{escaped_text}\\\"({escaped_text}\\?[^"\\\r\n,;|\t ]" "*)?\"

/* A quote means nothing in a bare field, nor in text after the closing quote. */
comma_bare      [^",\r\n][^,\r\n]*
semicolon_bare  [^";\r\n][^;\r\n]*
tab_bare        [^"\t\r\n][^\t\r\n]*
pipe_bare       [^"|\r\n][^|\r\n]*

%%

{first_rows}                                { int kept = begin_records(yytext, yyleng); yyless(kept); }

<COMMA_LINE,SEMICOLON_LINE,PIPE_LINE>[ \t]*{newline}  ;
<TAB_LINE>" "*{newline}                     ;

 /* Blanks that no separator follows are a last line without a line break. */
<COMMA_LINE>[ \t]+/","                      { BEGIN COMMA; return TEXT; }
<SEMICOLON_LINE>[ \t]+/";"                  { BEGIN SEMICOLON; return TEXT; }
<TAB_LINE>" "+/\t                           { BEGIN TAB; return TEXT; }
<PIPE_LINE>[ \t]+/"|"                       { BEGIN PIPE; return TEXT; }
<COMMA_LINE,SEMICOLON_LINE,PIPE_LINE>[ \t]+ ;
<TAB_LINE>" "+                              ;

<COMMA_LINE,COMMA>{
  ","                                       { BEGIN COMMA; return SEPARATOR; }
  {backslashed}                             { BEGIN COMMA; BACKSLASHED; return QUOTED_TEXT; }
  {quoted}|{quoted_in_line}{comma_bare}     { BEGIN COMMA; return QUOTED_TEXT; }
  {comma_bare}                              { BEGIN COMMA; return TEXT; }
  {unclosed}|{quoted}{comma_bare}           { BEGIN COMMA; UNCLOSED_QUOTE; return QUOTED_TEXT; }
}
<COMMA>{newline}                            { BEGIN COMMA_LINE; return LINE_BREAK; }
<COMMA><<EOF>>                              { BEGIN COMMA_LINE; return LINE_BREAK; }

<SEMICOLON_LINE,SEMICOLON>{
  ";"                                       { BEGIN SEMICOLON; return SEPARATOR; }
  {backslashed}                             { BEGIN SEMICOLON; BACKSLASHED; return QUOTED_TEXT; }
  {quoted}|{quoted_in_line}{semicolon_bare} { BEGIN SEMICOLON; return QUOTED_TEXT; }
  {semicolon_bare}                          { BEGIN SEMICOLON; return TEXT; }
  {unclosed}|{quoted}{semicolon_bare}       { BEGIN SEMICOLON; UNCLOSED_QUOTE; return QUOTED_TEXT; }
}
<SEMICOLON>{newline}                        { BEGIN SEMICOLON_LINE; return LINE_BREAK; }
<SEMICOLON><<EOF>>                          { BEGIN SEMICOLON_LINE; return LINE_BREAK; }

<TAB_LINE,TAB>{
  \t                                        { BEGIN TAB; return SEPARATOR; }
  {backslashed}                             { BEGIN TAB; BACKSLASHED; return QUOTED_TEXT; }
  {quoted}|{quoted_in_line}{tab_bare}       { BEGIN TAB; return QUOTED_TEXT; }
  {tab_bare}                                { BEGIN TAB; return TEXT; }
  {unclosed}|{quoted}{tab_bare}             { BEGIN TAB; UNCLOSED_QUOTE; return QUOTED_TEXT; }
}
<TAB>{newline}                              { BEGIN TAB_LINE; return LINE_BREAK; }
<TAB><<EOF>>                                { BEGIN TAB_LINE; return LINE_BREAK; }

<PIPE_LINE,PIPE>{
  "|"                                       { BEGIN PIPE; return SEPARATOR; }
  {backslashed}                             { BEGIN PIPE; BACKSLASHED; return QUOTED_TEXT; }
  {quoted}|{quoted_in_line}{pipe_bare}      { BEGIN PIPE; return QUOTED_TEXT; }
  {pipe_bare}                               { BEGIN PIPE; return TEXT; }
  {unclosed}|{quoted}{pipe_bare}            { BEGIN PIPE; UNCLOSED_QUOTE; return QUOTED_TEXT; }
}
<PIPE>{newline}                             { BEGIN PIPE_LINE; return LINE_BREAK; }
<PIPE><<EOF>>                               { BEGIN PIPE_LINE; return LINE_BREAK; }

<OTHER_LINE>[ \t]*{newline}|[ \t]+          if (strstr(yytext, separator)) { yyless(0); BEGIN OTHER; }
<OTHER_LINE>[ \t]*[^ \t\r\n]                { yyless(0); BEGIN OTHER; }
<OTHER>[^\r\n]                              { yyless(0); return other_token(); }
<OTHER>{newline}                            { BEGIN OTHER_LINE; return LINE_BREAK; }
<OTHER><<EOF>>                              { BEGIN OTHER_LINE; return LINE_BREAK; }

%%

/* ---- Finding the separator ---- */

#define SAMPLE_BYTES 16384
#define HOW_TO_SET "choose one with --set separator=';' (or ',' or '\\t' or '|')"

enum { BY_COMMA, BY_SEMICOLON, BY_TAB, BY_PIPE, CANDIDATES };
static const char *const candidate[CANDIDATES] = { ",", ";", "\t", "|" };
static const char *const candidate_name[CANDIDATES] = { "comma", "semicolon", "tab", "pipe" };

/* For each candidate, outside quotes: */
static int in_row[CANDIDATES];          /* how many the current row has */
static int in_last_row[CANDIDATES];
static int rows_with[CANDIDATES];
static int run[CANDIDATES], longest_run[CANDIDATES];            /* adjacent rows that have it */
static int even_run[CANDIDATES], longest_even_run[CANDIDATES];  /* ... and equally often */
static int unlike_text[CANDIDATES];     /* seen other than as in "a, b" and "1,5" */
static int rows;

static int is_digit(int c)
{
  return c >= '0' && c <= '9';
}

/* The first byte of a setting, or a value that no byte has. */
static int mark(const char *setting)
{
  return *setting ? *setting : 256;
}

static void end_row(void)
{
  int k;
  rows++;
  if (in_row[BY_COMMA] + in_row[BY_SEMICOLON] + in_row[BY_TAB] + in_row[BY_PIPE] == 0)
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
  int quote_mark = mark(quote), escape_mark = mark(escape);
  for (i = 0; i < length; i++) {
    int c = sample[i];
    if (c == escape_mark) {
      i++;
      row_has_text = 1;
    } else if (quoted) {
      quoted = c != quote_mark;         /* a doubled quote closes and opens again */
    } else if (c == '\r' || c == '\n') {
      if (row_has_text)
        end_row();
      row_has_text = 0;
      may_open_quote = 1;
    } else if (c == ',' || c == ';' || c == '\t' || c == '|') {
      int k = c == ',' ? BY_COMMA : c == ';' ? BY_SEMICOLON : c == '\t' ? BY_TAB : BY_PIPE;
      int next = i + 1 < length ? sample[i + 1] : 0;
      int is_decimal = c == ',' && i > 0 && is_digit(sample[i - 1]) && is_digit(next);
      if (c == '\t' || (next != ' ' && !is_decimal))
        unlike_text[k] = 1;
      in_row[k]++;
      row_has_text = 1;
      may_open_quote = 1;
    } else if (c != ' ') {
      quoted = c == quote_mark && may_open_quote;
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
  if (k == BY_PIPE && (unlike_text[k] ? 2 * rows_with[k] <= rows : rows_with[k] < rows))
    return 0;                           /* pipes are common in titles and in lists of tags */
  return longest_run[k] + longest_even_run[k];
}

static void settle_separator(const char *sample, int length)
{
  char message[200];
  int k, best = 0, rival = -1;
  count_candidates(sample, length);
  for (k = 1; k < CANDIDATES; k++)
    if (score(k) > 0 && 2 * score(k) + unlike_text[k] > 2 * score(best) + unlike_text[best])
      best = k;
  for (k = 0; k < CANDIDATES; k++)
    if (k != best && score(k) > 0 && score(k) == score(best)
        && (rival < 0 || (unlike_text[k] && k != BY_PIPE)))
      rival = k;
  separator = candidate[best];
  if (rival < 0)
    return;
  if (unlike_text[rival] == unlike_text[best] && rival != BY_PIPE) {
    yyerror("the separator is ambiguous, as more than one fits the first rows; " HOW_TO_SET);
    return;
  }
  sprintf(message, "the separator is ambiguous, and the %s was taken; %s", candidate_name[best], HOW_TO_SET);
  yywarn(message);
}

/* A .tsv with no tab at all is one column, or else misnamed. */
static void take_usual_separator(const char *sample, int length)
{
  int k;
  separator = usual_separator;
  if (strstr(sample, separator))
    return;
  count_candidates(sample, length);
  for (k = 0; k < CANDIDATES; k++)
    if (unlike_text[k] && 2 * longest_even_run[k] > rows) {
      yywarn("the first rows lack the separator that the file's name implies, but have another; " HOW_TO_SET);
      return;
    }
}

/* Excel's way to name the separator is a first line such as sep=; . Returns its length. */
static int read_directive(const char *sample)
{
  static char named[5];
  int start = sample[0] == '"', length = 1;
  const char *value = sample + start + 4;
  if (strncasecmp(sample + start, "sep=", 4) != 0 || !*value)
    return 0;
  while (length < 4 && (value[length] & 0xc0) == 0x80) /* the rest of a UTF-8 character */
    length++;
  if (!*separator)
    separator = memcpy(named, value, length);
  return strcspn(sample, "\r\n");
}

/* In a\,b the backslash may be an escape or the end of a path. It seems an escape if the rows
   that have it are too long by just those separators. */
static int seems_escaped(const char *sample, int length)
{
  int i, quoted = 0, plain = 0, escaped = 0, width = 0, rows_without = 0, rows_escaped = 0;
  for (i = 0; i <= length; i++) {
    int c = i < length ? sample[i] : '\n';
    if (c == '"')
      quoted = !quoted;
    else if (quoted)
      continue;
    else if (c == *separator && i > 0 && sample[i - 1] == '\\')
      escaped = 1;
    else if (c == *separator)
      plain++;
    else if ((c == '\r' || c == '\n') && (plain || escaped)) {
      if (plain != width) {             /* what came before was a title */
        width = plain;
        rows_without = rows_escaped = 0;
      }
      rows_escaped += escaped;
      rows_without += !escaped;
      if (rows_escaped && rows_without)
        return 1;
      plain = escaped = 0;
    }
  }
  return 0;
}

/* ---- Starting ---- */

/* Puts the character in place of a setting such as \t, \x1f, \001 or 0x1f. */
static const char *decoded(const char *setting)
{
  char *character, *end = NULL;
  long code = 0;
  if (strcmp(setting, "\\t") == 0 || strcasecmp(setting, "tab") == 0)
    return "\t";
  if (setting[0] == '\\' && setting[1] == 'x')
    code = strtol(setting + 2, &end, 16);
  else if (setting[0] == '\\' && is_digit(setting[1]))
    code = strtol(setting + 1, &end, 8);
  else if (is_digit(setting[0]) && setting[1])
    code = strtol(setting, &end, 0);
  if (code <= 0 || code > 127 || *end)
    return setting;
  character = calloc(2, 1);
  character[0] = (char) code;
  return character;
}

static int start_condition(void)
{
  if (separator[1] || strcmp(quote, "\"") != 0 || *escape)
    return OTHER_LINE;
  switch (*separator) {
  case ',': return COMMA_LINE;
  case ';': return SEMICOLON_LINE;
  case '\t': return TAB_LINE;
  case '|': return PIPE_LINE;
  default: return OTHER_LINE;
  }
}

/* Returns how much of the first rows is a directive, and so no record. */
static int begin_records(const char *first_rows, int length)
{
  int directive;
  length = length < SAMPLE_BYTES ? length : SAMPLE_BYTES;
  separator = decoded(separator);
  quote = decoded(quote);
  escape = decoded(escape);
  if (strcmp(escape, quote) == 0)
    escape = "";                        /* a doubled quote is always read */
  directive = read_directive(first_rows);
  if (!*separator && *usual_separator)
    take_usual_separator(first_rows, length);
  else if (!*separator)
    settle_separator(first_rows, length);
  if (strpbrk(separator, "\r\n") || !strcmp(separator, quote) || !strcmp(separator, escape)) {
    yyerror("the separator cannot be a line break, the quote or the escape character");
    separator = ",";
  }
  BEGIN(start_condition());
  if (YY_START != OTHER_LINE && strchr(first_rows, '\\') && seems_escaped(first_rows, length))
    yywarn("some separators seem to be escaped by backslashes; " HOW_TO_ESCAPE);
  return directive;
}

/* ---- Any other separator, quote or escape: the same rules as the patterns have ---- */

/* The next byte, or 0 at the end. */
static int next(void)
{
  int c = input();
  return c == EOF ? 0 : c;
}

static void put_back(int c)
{
  if (c)
    unput(c);
}

/* Whether c, which has been read, starts the word. If so, the rest of that is read too. */
static int takes(int c, const char *word)
{
  int n = 1;
  if (!c || c != (unsigned char) word[0])
    return 0;
  while (word[n] && (c = next()) == (unsigned char) word[n])
    n++;
  if (!word[n])
    return 1;
  put_back(c);
  while (--n)
    put_back((unsigned char) word[n]);
  return 0;
}

static void pass_escaped(void)
{
  if (next() == '\r') {
    int c = next();
    if (c != '\n')
      put_back(c);
  }
}

/* Reads on from c to the end of the field. Returns whether it held more than spaces. */
static int bare_text(int c)
{
  int has_text = 0, n;
  int separator_start = (unsigned char) *separator, escape_start = (unsigned char) *escape;
  for (; c && c != '\r' && c != '\n'; c = next()) {
    if (c == separator_start && takes(c, separator)) {
      for (n = strlen(separator); n--;)
        put_back((unsigned char) separator[n]);
      return has_text;
    }
    if (c == escape_start && takes(c, escape))
      pass_escaped();
    has_text |= c != ' ';
  }
  put_back(c);
  return has_text;
}

/* After the opening quote. Returns whether the field is properly closed. */
static int quoted_text(void)
{
  int c, is_one_line = 1;
  int quote_start = (unsigned char) *quote, escape_start = (unsigned char) *escape;
  while ((c = next())) {
    if (c == escape_start && takes(c, escape))
      pass_escaped();
    else if (c == quote_start && takes(c, quote) && !takes(c = next(), quote))
      return !bare_text(c) || is_one_line;
    else if (c == '\r' || c == '\n')
      is_one_line = 0;
  }
  return 0;
}

static int other_token(void)
{
  int c = next();
  if (!c) {
    yyerror("a NUL cannot be read with this separator, quote or escape character");
    return TEXT;
  }
  if (takes(c, separator))
    return SEPARATOR;
  while (c == ' ' && *separator != ' ')
    c = next();
  if (!takes(c, quote)) {
    bare_text(c);
    return TEXT;
  }
  if (!quoted_text())
    UNCLOSED_QUOTE;
  return QUOTED_TEXT;
}
