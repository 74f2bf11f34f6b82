/* IRC messages with IRCv3 tags, one a line:

     @key=value;flag :nick!user@host COMMAND parameter parameter :trailing text

   What a character means depends on the part of the line that it is in, which
   is what the start conditions in irc.l are for.

     yaxx -g irc.y example.txt
     bison -d irc.y && flex irc.l && cc irc.tab.c lex.yy.c && ./a.out < example.txt */

%{
#include <stdio.h>

int yylex(void);
void yyerror(const char *message);
%}

%token KEY_NAME ESCAPED_VALUE NAME WORD NUMERIC MIDDLE TRAILING NEWLINE

%%

messages: line | messages NEWLINE line ;

line: %empty | message { printf("tags: %d\n", $1); } ;

/* The value of a message is its number of tags. */
message
  :                 command            { $$ = 0; }
  |                 command parameters { $$ = 0; }
  |          source command            { $$ = 0; }
  |          source command parameters { $$ = 0; }
  | '@' tags        command            { $$ = $2; }
  | '@' tags        command parameters { $$ = $2; }
  | '@' tags source command            { $$ = $2; }
  | '@' tags source command parameters { $$ = $2; }
  ;

tags: tag { $$ = 1; } | tags ';' tag { $$ = $1 + 1; } ;

tag: key | key '=' | key '=' ESCAPED_VALUE ;

/* + marks a tag that only clients use. */
key: KEY_NAME | vendor '/' KEY_NAME | '+' KEY_NAME | '+' vendor '/' KEY_NAME ;

vendor: KEY_NAME ;

/* The first NAME is a server's or a nickname. */
source: ':' NAME | ':' NAME '!' user | ':' NAME '@' host | ':' NAME '!' user '@' host ;

user: NAME ;

host: NAME ;

command: WORD | NUMERIC ;

parameters: middles | trailing | middles trailing ;

middles: MIDDLE | middles MIDDLE ;

trailing: ':' | ':' TRAILING ;

%%

void yyerror(const char *message)
{
  fprintf(stderr, "%s\n", message);
}

int main(void)
{
  return yyparse();
}
