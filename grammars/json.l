/* The scanner for json.y. */

%option noyywrap nounput noinput

%{
#include "json.tab.h"

void yyerror(const char *message);
%}

integer     0|[1-9][0-9]*
fraction    "."[0-9]+
exponent    [eE][-+]?[0-9]+

unescaped   [^"\\\x00-\x1f]
escape      \\(["\\/bfnrt]|u[0-9a-fA-F]{4})
characters  ({unescaped}|{escape})*

%%

[ \t\r\n]+                         ;
\"{characters}\"                   return T_STRING;
-?{integer}{fraction}?{exponent}?  return T_NUMBER;
true                               return T_TRUE;
false                              return T_FALSE;
null                               return T_NULL;

\"([^"\\\r\n]|\\.)*\"  { yyerror("this string has an invalid escape or a control character"); return T_STRING; }
\"([^"\\\r\n]|\\.)*    { yyerror("this string is not closed on its line"); return T_STRING; }
-?0[0-9]+              { yyerror("a number cannot have a leading zero"); return T_NUMBER; }
"/"[/*].*              yyerror("JSON has no comments");

.                      return yytext[0];
