/* Procedures over a ladder of precedence levels: most reductions have one symbol, as in C. */
%{
int yylex(void);
static void yyerror(const char *message) { (void)message; }
%}
%token NAME NUMBER TEXT PROC WHILE LET OR AND RELATION
%%
module: %empty | module procedure ;
procedure: PROC NAME '(' ')' block ;
block: '{' statements '}' ;
statements: %empty | statements statement ;
statement: LET NAME '=' expression ';' | WHILE expression block | expression ';' ;
expression: disjunction ;
disjunction: conjunction | disjunction OR conjunction ;
conjunction: comparison | conjunction AND comparison ;
comparison: union | union RELATION union ;
union: intersection | union '|' intersection ;
intersection: sum | intersection '&' sum ;
sum: product | sum '+' product | sum '-' product ;
product: power | product '*' power ;
power: signed | signed '^' power ;
signed: selection | '!' signed ;
selection: atom | selection '.' NAME | selection '(' arguments ')' ;
arguments: expression | arguments ',' expression ;
atom: NAME | NUMBER | TEXT | '[' expression ']' ;
%%
int main(void) { return yyparse(); }
