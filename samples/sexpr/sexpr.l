/* The scanner for sexpr.y. The longest match wins, then the first rule:
   12 is a NUMBER and a lone . is itself, but 1+ and ... are SYMBOLs. */

%option noyywrap nounput noinput

%{
#include "sexpr.tab.h"
%}

comment  ;[^\r\n]*

%%

[ \t\r\n]+               ;
{comment}                ;
[().']                   return yytext[0];
[-+]?[0-9]+("."[0-9]+)?  return NUMBER;
\"([^"\\]|\\(.|\n))*\"   return STRING;
[^ \t\r\n();'"]+         return SYMBOL;

  /* The quote of a string that is never closed. */
.                        return yytext[0];
