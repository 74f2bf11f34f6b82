/* Each statement is a conflict that only its last token settles. */
%glr-parser
%expect-rr 1
%token NAME NUMBER TEXT PROC WHILE LET OR AND RELATION
%%
statements: %empty | statements statement ;
statement: command numbers '!' | question numbers '?' ;
command: NAME ;
question: NAME ;
numbers: NUMBER | numbers NUMBER ;
