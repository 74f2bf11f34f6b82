/* The tokens of ladder.l, by the means that real scanners use: a table of keywords, a start
   condition for strings, and counters, some of which decide a token. */
%option noyywrap nounput noinput
%x QUOTED
%{
#include <stdlib.h>
#include <string.h>
#include "parser.h"

struct keyword { const char *spelling; int token; };
static const struct keyword keywords[] = {
  {"and", AND}, {"let", LET}, {"or", OR}, {"proc", PROC}, {"while", WHILE},
};
static int line = 1, offset, open_brackets, previous, saved_length;
static char saved[256];

static int compare(const void *word, const void *entry) {
  return strcmp(word, ((const struct keyword *)entry)->spelling);
}

static int word_token(const char *word) {
  const struct keyword *found = bsearch(word, keywords, 5, sizeof *keywords, compare);
  return found ? found->token : NAME;
}

#define YY_USER_ACTION offset += yyleng;
#define GIVE(token) return previous = (token)
%}
%%
" "+             ;
\n               line++;
"#".*            /* comment */
[a-z_][a-z_0-9]* GIVE(word_token(yytext));
[0-9]+           GIVE(NUMBER);
\"               { saved_length = 0; BEGIN QUOTED; }
<QUOTED>[^"\n]   if (saved_length < 255) saved[saved_length++] = *yytext;
<QUOTED>\"       { BEGIN INITIAL; GIVE(TEXT); }
[<>]=?|[=!]=     GIVE(RELATION);
[(\[]            { open_brackets++; GIVE(*yytext); }
[)\]]            { open_brackets--; GIVE(*yytext); }
";"              { if (open_brackets == 0 && previous != ';') GIVE(';'); }
.                GIVE(*yytext);
