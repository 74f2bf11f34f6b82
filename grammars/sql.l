/* The scanner for sql.y. Every word is an IDENTIFIER here; sql.yaxx finds the keywords. */

%option noyywrap nounput noinput case-insensitive stack noyy_top_state

%{
#include <string.h>
#include "sql.tab.h"

void yyerror(const char *message);

/* The $tag$ that opened the current string. Names have at most 63 bytes. */
#define TAG_SIZE 128
static char dollar_tag[TAG_SIZE];
%}

/* Directly after an operand, where [ and : are punctuation: a[i], a[1:n]. */
%x ATTACHED
%x COMMENT DOLLAR_QUOTE
/* A COPY statement, the same once it has named STDIN, the rest of its line, its data. */
%s COPY_STATEMENT COPY_FROM_STDIN
%x COPY_LINE_END COPY_DATA

blank           [ \t\f\v]
newline         \r\n|\n|\r
space           [ \t\f\v\r\n]
rest_of_line    [^\r\n]*
line_comment    "--"{rest_of_line}
/* Without another inside it. */
simple_comment  "/*"([^*/]|"*"+[^*/]|"/"+[^*/])*"*"+"/"

letter          [a-z_\x80-\xff]
word            {letter}({letter}|[0-9$])*
variable        {letter}({letter}|[0-9])*
quoted_name     (u&)?\"([^"]|\"\")*\"|`([^`]|``)+`
bracketed_name  "["{letter}[^\[\]\r\n,:;'"()]*"]"
/* What CREATE EXTENSION replaces in a script: @extschema@ */
placeholder     "@"{word}(":"{word})?"@"

digits          [0-9]+(_[0-9]+)*
decimal         ({digits}("."{digits}?)?|"."{digits})(e[-+]?{digits})?
number          {decimal}|0x(_?[0-9a-f])+|0o(_?[0-7])+|0b(_?[01])+

/* Quoted parts with a line break between them are one string. */
continuation    {blank}*{line_comment}?{newline}({space}|{line_comment}{newline})*
quoted          '([^']|'')*'
escaped         '([^'\\]|''|\\(.|\n))*'
string          (n|u&)?{quoted}({continuation}{quoted})*|e{escaped}({continuation}{escaped})*
dollar_tag      "$"{variable}"$"

/* An operator holds no comment opener, and ends in + or - only if it has a character that
   the standard's operators lack: a<-1 is a < -1. A ? is more often a parameter. */
special         [~!@#%^&|]
plain           [<>=]
after_slash     [~!@#%^&|<>=+]
piece           {special}|{plain}|[+*]|"-"({special}|{plain}|[+*])|"/"+{after_slash}
last_piece      {special}|{plain}|"*"|"-"({special}|{plain}|"*")|"/"+({special}|{plain})
special_piece   ("-"|"/"+)?{special}
question        "?"([|&#~@]{piece}*|"-|"|"<@")|[@^]"?"
operator        {piece}*({last_piece}|"/")|{piece}*{special_piece}{piece}*|{question}

/* psql's commands end at the line's end or at a double backslash. */
psql_arguments  ([^\\\r\n]|\\[^\\\r\n])*
psql_directive  \\[a-z!?.]{psql_arguments}(\\\\?)?
/* The usual commands of SQLite's shell. */
sqlite_command  bail|changes|dump|echo|eqp|exit|headers?|import|indexes|load|mode|nullvalue|once|open|output|parameter|print|quit|read|schema|separator|tables|timeout|timer|width
sqlite_directive  "."{sqlite_command}({blank}{rest_of_line}|{newline})

%%

{space}+                            ;
{line_comment}                      ;
{simple_comment}                    ;
"/*"                                yy_push_state(COMMENT);
<COMMENT>{
  "/*"                              yy_push_state(COMMENT);
  "*/"                              yy_pop_state();
  [^*/]+|[*/]                       ;
  <<EOF>>                           { yyerror("this comment is never closed"); yyterminate(); }
}

\\(g|gx|gset|gexec|gdesc|crosstabview|watch)({blank}{psql_arguments})?(\\\\?)?  return T_SEND_COMMAND;
\\copy{blank}[^\r\n]*from{blank}+stdin{rest_of_line}  BEGIN COPY_LINE_END;
{psql_directive}                    ;
"\\;"                               return ';';
^{sqlite_directive}                 ;

<INITIAL>copy                       { BEGIN COPY_STATEMENT; return T_IDENTIFIER; }
<COPY_STATEMENT>stdin               { BEGIN COPY_FROM_STDIN; return T_IDENTIFIER; }
<COPY_STATEMENT>";"                 { BEGIN INITIAL; return ';'; }
<COPY_FROM_STDIN>";"                { BEGIN COPY_LINE_END; return ';'; }
<COPY_LINE_END>{
  {blank}+                          ;
  {line_comment}                    ;
  {newline}                         BEGIN COPY_DATA;
  .                                 { yyless(0); BEGIN INITIAL; }
}
<COPY_DATA>{
  "\\."{blank}*                     { BEGIN INITIAL; return T_END_OF_COPY; }
  [^\r\n]+                          return T_COPY_ROW;
  [\r\n]+                           ;
}

with{space}+ordinality/[^a-z0-9_$]  return T_WITH_ORDINALITY;
{word}|{placeholder}                return T_IDENTIFIER;
{quoted_name}|{bracketed_name}      return T_DELIMITED_IDENTIFIER;
{number}                            return T_NUMBER;
{number}{letter}                    { yyerror("a letter directly follows this number"); return T_NUMBER; }
"$"[0-9]+|"?"[0-9]+                 return T_POSITIONAL_PARAMETER;
[:@$]{variable}|":"{quoted}|":"\"[^"]+\"|":{?"{word}"}"  return T_NAMED_PARAMETER;

<INITIAL>{
  {word}/[\[:]                      { BEGIN ATTACHED; return T_IDENTIFIER; }
  array/{space}+"["                 { BEGIN ATTACHED; return T_IDENTIFIER; }
  {quoted_name}/"["                 { BEGIN ATTACHED; return T_DELIMITED_IDENTIFIER; }
  {quoted}/":"                      { BEGIN ATTACHED; return T_STRING; }
  {digits}/":"                      { BEGIN ATTACHED; return T_NUMBER; }
  "$"[0-9]+/[\[:]                   { BEGIN ATTACHED; return T_POSITIONAL_PARAMETER; }
  ")"/[\[:]                         { BEGIN ATTACHED; return ')'; }
  "]"/[\[:]                         { BEGIN ATTACHED; return ']'; }
}
<ATTACHED>{
  {space}+                          ;
  "["/[\[:]                         return '[';
  "["                               { BEGIN INITIAL; return '['; }
  ":"                               { BEGIN INITIAL; return ':'; }
  "::"                              { BEGIN INITIAL; return T_DOUBLE_COLON; }
  ":="                              { BEGIN INITIAL; return T_NAMED_ARGUMENT_ARROW; }
  .                                 { yyless(0); BEGIN INITIAL; }
}

{string}                            return T_STRING;
x'[0-9a-f ]*'|b'[01]*'              return T_BINARY_STRING;
"$$"([^$]|"$"[^$])*"$$"             return T_DOLLAR_QUOTED_STRING;
{dollar_tag}                        { strncpy(dollar_tag, yytext, TAG_SIZE - 1); BEGIN DOLLAR_QUOTE; }
<DOLLAR_QUOTE>{
  {dollar_tag}                      {
                                      if (strncmp(yytext, dollar_tag, TAG_SIZE - 1) == 0) {
                                        BEGIN INITIAL;
                                        return T_DOLLAR_QUOTED_STRING;
                                      }
                                      yyless(yyleng - 1);   /* its last $ may start the tag */
                                    }
  [^$]+|"$"                         ;
  <<EOF>>                           {
                                      yyerror("this string is never closed");
                                      BEGIN INITIAL;
                                      return T_DOLLAR_QUOTED_STRING;
                                    }
}
'|"$$"                              { yyerror("this string is never closed"); return T_STRING; }
["`]                                { yyerror("this name is never closed"); return T_DELIMITED_IDENTIFIER; }

"<>"|"!="                           return T_NOT_EQUALS;
"<="                                return T_LESS_OR_EQUALS;
">="                                return T_GREATER_OR_EQUALS;
"=="                                return T_DOUBLE_EQUALS;
"||"                                return T_CONCATENATION;
"::"                                return T_DOUBLE_COLON;
"=>"|":="                           return T_NAMED_ARGUMENT_ARROW;
[-+*/%^=<>?]                        return yytext[0];
"?"/"||"                            return '?';
{operator}                          return T_OTHER_OPERATOR;
{piece}*{special}{piece}*"-"/[ \t\r\n']  return T_OTHER_OPERATOR;
[(),.:;\[\]]                        return yytext[0];
.                                   return T_YYUNDEF;

%%
