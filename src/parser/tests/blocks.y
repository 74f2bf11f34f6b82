/* A small language that gives each of the parser's hints something to do. */
%token ID TYPE NUM RAW LET TYPEDEF
%left '+'
%left '*'
%%
program: %empty | program statement ;
statement
  : block
  | typedef ';'
  | LET variable '=' sum ';'
  | TYPE '*' variable ';'
  | TYPE variable ';'
  | sum ';'
  | '!' { raw_mode(); } RAW
  | '[' error ']'
  | '[' sum ']'
  ;
block: '{' statements '}' ;
statements: %empty | statements statement | statements '?' error ;
typedef: TYPEDEF name ;
variable: name ;
name: ID | TYPE ;
sum: sum '+' sum | sum '*' sum | call ;
call: atom | call '(' sum ')' ;
atom: ID | NUM | '(' sum ')' ;
