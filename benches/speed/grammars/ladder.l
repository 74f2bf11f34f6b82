%option noyywrap nounput noinput
%{
#include "parser.h"
%}
%%
[ \n]+          ;
"#".*           /* comment */
proc            return PROC;
while           return WHILE;
let             return LET;
or              return OR;
and             return AND;
[a-z_][a-z_0-9]* return NAME;
[0-9]+          return NUMBER;
\"[^"\n]*\"     return TEXT;
[<>]=?|[=!]=    return RELATION;
.               return yytext[0];
