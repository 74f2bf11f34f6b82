%token START
%token <word> ID K_type K_not
%token NUM TYPE NOT_EQUAL LABEL RAW IGNORED
%%
file: START items ;
items: %empty | items item ;
item
  : K_type name ';'
  | TYPE ID ';'
  | LABEL ':'
  | NUM NOT_EQUAL '=' NUM ';'
  | '!' { raw_mode(); } RAW
  | block
  | error ';'
  ;
name: ID ;
block: '{' items '}' ;
