/* Roman numerals from I to MMMCMXCIX, one a line.

   The grammar does all the work: it admits only the standard spelling, so IIII
   and IC are syntax errors. Each decimal place has the same rules with other letters.

     yaxx -g roman.y example.txt
     bison -d roman.y && flex roman.l && cc roman.tab.c lex.yy.c && ./a.out < example.txt */

%{
#include <stdio.h>

int yylex(void);
void yyerror(const char *message);
%}

%token I V X L C D M NEWLINE

%%

numerals: line | numerals NEWLINE line ;

line: %empty | numeral { printf("%d\n", $1); } ;

/* A numeral starts at its highest place; any of the lower ones may be absent. */
numeral
  : thousands
  | thousands below_thousand { $$ = $1 + $2; }
  | below_thousand
  ;

below_thousand
  : hundreds
  | hundreds below_hundred { $$ = $1 + $2; }
  | below_hundred
  ;

below_hundred
  : tens
  | tens units { $$ = $1 + $2; }
  | units
  ;

thousands: M { $$ = 1000; } | M M { $$ = 2000; } | M M M { $$ = 3000; } ;

hundreds
  : C     { $$ = 100; } | C C     { $$ = 200; } | C C C { $$ = 300; }
  | C D   { $$ = 400; } | D       { $$ = 500; } | D C   { $$ = 600; }
  | D C C { $$ = 700; } | D C C C { $$ = 800; } | C M   { $$ = 900; }
  ;

tens
  : X     { $$ = 10; } | X X     { $$ = 20; } | X X X { $$ = 30; }
  | X L   { $$ = 40; } | L       { $$ = 50; } | L X   { $$ = 60; }
  | L X X { $$ = 70; } | L X X X { $$ = 80; } | X C   { $$ = 90; }
  ;

units
  : I     { $$ = 1; } | I I     { $$ = 2; } | I I I { $$ = 3; }
  | I V   { $$ = 4; } | V       { $$ = 5; } | V I   { $$ = 6; }
  | V I I { $$ = 7; } | V I I I { $$ = 8; } | I X   { $$ = 9; }
  ;

%%

void yyerror(const char *message)
{
  fprintf(stderr, "%s\n", message);
}

int main(void)
{
  return yyparse();
}
