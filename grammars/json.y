/* JSON, as RFC 8259 defines it, with the two dialects that json.l can be set to.

   Only the scanner knows the dialect. It skips the comments and trailing commas of JSONC,
   returns LINE_BREAK only for JSON Lines, and refuses an empty text in plain JSON. */

%define api.token.prefix {T_}

%token STRING NUMBER TRUE FALSE NULL
%token LINE_BREAK "end of line in JSON Lines" /* empty after a last line that has none */

%%

json_text: %empty | value | lines ;

lines: line | lines line ;

line: value LINE_BREAK ;

value: object | array | STRING | NUMBER | TRUE | FALSE | NULL ;

object: '{' '}' | '{' members '}' ;

members: member | members ',' member ;

member: STRING ':' value ;

array: '[' ']' | '[' values ']' ;

values: value | values ',' value ;
