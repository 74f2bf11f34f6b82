/* JSON, as RFC 8259 defines it. */

%define api.token.prefix {T_}

%token STRING NUMBER TRUE FALSE NULL

%%

json_text: value ;

value: object | array | STRING | NUMBER | TRUE | FALSE | NULL ;

object: '{' '}' | '{' members '}' ;

members: member | members ',' member ;

member: STRING ':' value ;

array: '[' ']' | '[' values ']' ;

values: value | values ',' value ;
