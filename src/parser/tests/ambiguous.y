/* `a (b);` is a declaration or a call, and a sum can be grouped in any way. */
%glr-parser
%token ID NUM RAW LET TYPEDEF
%%
program: %empty | program statement ;
statement
  : sum ';' %dprec 1
  | ID '(' ID ')' ';' %dprec 2
  | '{' program '}'
  ;
sum: sum '+' sum | call ;
call: atom | call '(' sum ')' ;
atom: ID | NUM ;
