/* The scanner for roman.y: each letter is a token, in either case. */

%option noyywrap nounput noinput case-insensitive

%{
#include "roman.tab.h"
%}

%%

I         return I;
V         return V;
X         return X;
L         return L;
C         return C;
D         return D;
M         return M;
\r\n?|\n  return NEWLINE;

  /* Blanks may stand around a numeral, but not inside one. */
^[ \t]+/[IVXLCDM]  ;
[ \t]+/[IVXLCDM]   return ' ';
[ \t]+             ;

.         return yytext[0];
