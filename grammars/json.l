/* The scanner for json.y. Each dialect has its start conditions. */

%option noyywrap nounput noinput

%{
#include <strings.h>
#include "json.tab.h"

void yyerror(const char *message);

/* "json"; "jsonc", which has comments and trailing commas; or "jsonl", with a value a line. */
const char *dialect = "json";

static void begin_dialect(void);

#define NO_VALUE yyerror("syntax error: the text holds no value")
%}

%x BEFORE_VALUE STRICT RELAXED LINE_START LINE

space          [ \t\r\n]
newline        \r\n|\n|\r
line_comment   "//"[^\r\n]*
block_comment  "/*"([^*]|"*"+[^*/])*"*"+"/"
gap            ({space}|{line_comment}[\r\n]|{block_comment})*

integer     0|[1-9][0-9]*
fraction    "."[0-9]+
exponent    [eE][-+]?[0-9]+

unescaped   [^"\\\x00-\x1f]
escape      \\(["\\/bfnrt]|u[0-9a-fA-F]{4})
characters  ({unescaped}|{escape})*

%%

.|\n              { yyless(0); begin_dialect(); }
<INITIAL><<EOF>>  { begin_dialect(); if (YY_START == BEFORE_VALUE) NO_VALUE; yyterminate(); }

<BEFORE_VALUE,STRICT,RELAXED,LINE_START>{space}+  ;

<BEFORE_VALUE>.        { yyless(0); BEGIN STRICT; }
<BEFORE_VALUE><<EOF>>  { NO_VALUE; yyterminate(); }

<LINE_START>.          { yyless(0); BEGIN LINE; }
<LINE>[ \t]+           ;
<LINE>{newline}        { BEGIN LINE_START; return T_LINE_BREAK; }
<LINE><<EOF>>          { BEGIN LINE_START; return T_LINE_BREAK; }

<RELAXED>{
  {line_comment}|{block_comment}  ;
  ","/{gap}[\]}]                  ;
  [\[{]/{gap}","                  { yyerror("syntax error: a comma cannot come first"); return yytext[0]; }
  "/*"([^*]|"*"+[^*/])*"*"*       yyerror("this comment is never closed");
}

<STRICT>"/"[/*].*      yyerror("JSON has no comments; to allow them, give --set dialect=jsonc");
<LINE>"/"[/*][^\r\n]*  yyerror("JSON Lines has no comments");

<STRICT,RELAXED,LINE>{
  \"{characters}\"                   return T_STRING;
  -?{integer}{fraction}?{exponent}?  return T_NUMBER;
  true                               return T_TRUE;
  false                              return T_FALSE;
  null                               return T_NULL;

  \"([^"\\\r\n]|\\.)*\"  { yyerror("this string has an invalid escape or a control character"); return T_STRING; }
  \"([^"\\\r\n]|\\.)*    { yyerror("this string is not closed on its line"); return T_STRING; }
  -?0[0-9]+              { yyerror("a number cannot have a leading zero"); return T_NUMBER; }

  .                      return yytext[0];
}

%%

static void begin_dialect(void)
{
  if (strcasecmp(dialect, "jsonc") == 0)
    BEGIN RELAXED;
  else if (strcasecmp(dialect, "jsonl") == 0)
    BEGIN LINE_START;
  else {
    if (strcasecmp(dialect, "json") != 0)
      yyerror("the dialect must be json, jsonc or jsonl");
    BEGIN BEFORE_VALUE;
  }
}
