/* S-expressions, as Lisp and Scheme write them.

   The smallest grammar that nests. Compare --shape full, where a list of n items
   is n levels deep, with --shape flat, where it is one.

     yaxx -g sexpr.y example.txt
     bison -d sexpr.y && flex sexpr.l && cc sexpr.tab.c lex.yy.c && ./a.out < example.txt */

%{
#include <stdio.h>

int yylex(void);
void yyerror(const char *message);
%}

%token SYMBOL NUMBER STRING

%%

/* The value of each symbol is how deep its lists nest. */
program
  : %empty
  | program expression { printf("depth %d\n", $2); }
  ;

expression: atom { $$ = 0; } | list | quotation ;

atom: SYMBOL | NUMBER | STRING ;

list
  : '(' ')'                      { $$ = 1; }
  | '(' items ')'                { $$ = 1 + $2; }
  | '(' items '.' expression ')' { $$ = 1 + ($2 > $4 ? $2 : $4); }
  ;

items
  : expression
  | items expression { $$ = $1 > $2 ? $1 : $2; }
  ;

quotation: '\'' expression { $$ = $2; } ;

%%

void yyerror(const char *message)
{
  fprintf(stderr, "%s\n", message);
}

int main(void)
{
  return yyparse();
}
