/* The scanner for sql.y. Most words are an IDENTIFIER here; sql.yaxx finds the keywords.

   Dialects disagree on tokens: "a" is a name or a string, and # starts an operator, a
   comment or a name. So the scanner first reads ahead for a form that only one dialect
   has, gives that text back, and then stays in that dialect's start conditions. */

%option noyywrap nounput noinput yymore case-insensitive stack noyy_top_state

%top{
/* Flex cannot enlarge the buffer of a scanner that has variable trailing context. */
#define YY_BUF_SIZE (1 << 22)
}

%{
#include <string.h>
#include <strings.h>
#include "sql.tab.h"

void yyerror(const char *message);

/* "standard", "mysql" or "sqlserver". Unless it is set from outside, the input settles it. */
const char *dialect = 0;

static int settle(const char *found);
static int lost_quote(int token);
static int matched(const char *word);
static int start_statement(void);
static int delimiter_or_operator(void);
static void set_delimiter(void);

/* Reading ahead ends after so many matches, of about a word each. */
#define SURVEY_MATCHES 1000
static int surveyed;
#define IS_UNSETTLED (!dialect && surveyed == SURVEY_MATCHES)
#define PASS_OVER if (dialect || ++surveyed == SURVEY_MATCHES) return settle(0); yymore()

/* The $tag$ that opened the current string. Names have at most 63 bytes. */
#define TAG_SIZE 128
static char dollar_tag[TAG_SIZE];

/* What MySQL's DELIMITER last named. */
#define DELIMITER_SIZE 16
static char delimiter[DELIMITER_SIZE] = ";";

/* What the current statement still lacks, so that its keyword starts no new one. */
static enum {
  NOTHING,
  ROWS,                 /* INSERT INTO t: SELECT or EXEC */
  ASSIGNMENTS,          /* UPDATE t, ALTER DATABASE d: SET */
  MAIN_STATEMENT,       /* WITH c AS (...) */
  ROUTINE_BODY,         /* CREATE PROCEDURE p: here a statement does start after AS */
  RETURNED_QUERY,       /* RETURNS TABLE AS: RETURN SELECT */
  QUERY,                /* MySQL's CREATE TABLE t (...) */
  FIRST_STATEMENT       /* of a batch */
} awaited = FIRST_STATEMENT;

/* Counted, or the parser would take a stray END for an alias. */
static int open_blocks;

/* For a word that the empty token DIALECT follows. */
#define THEN_DIALECT(condition) BEGIN condition; return T_IDENTIFIER
/* For SQL Server's tokens: one that may end a statement, and one that cannot. */
#define GO_ON(token) BEGIN SQLSERVER; return token
#define NEED_MORE(token) BEGIN SQLSERVER_UNFINISHED; return token
%}

/* INITIAL reads ahead. */
%x STANDARD
/* Directly after an operand, where [ and : are punctuation: a[i], a[1:n]. */
%x ATTACHED
%x COMMENT DOLLAR_QUOTE
/* A COPY statement, the same once it has named STDIN, the rest of its line, its data. */
%x COPY_STATEMENT COPY_FROM_STDIN COPY_LINE_END COPY_DATA
/* The second of each pair gives the empty token DIALECT. */
%x MYSQL MYSQL_FORM SQLSERVER SQLSERVER_FORM
/* Between DIALECT and COMMIT. */
%x MYSQL_COMMIT
/* After a token that cannot end a statement; at a statement's first word; at the start
   of a line that may be GO; between a name and its =; between KEY and its columns. */
%x SQLSERVER_UNFINISHED SQLSERVER_KEYWORD SQLSERVER_LINE SQLSERVER_NAMED SQLSERVER_KEY

blank           [ \t\f\v]
newline         \r\n|\n|\r
space           [ \t\f\v\r\n]
_               {space}+
no_break_space  \xc2\xa0
rest_of_line    [^\r\n]*
line_comment    "--"{rest_of_line}
/* Without another inside it. */
simple_comment  "/*"([^*/]|"*"+[^*/]|"/"+[^*/])*"*"+"/"
flat_comment    "/*"([^*]|"*"+[^*/])*"*"+"/"
gap             ({space}|{line_comment}[\r\n]|{flat_comment})+

letter          [a-z_\x80-\xff]
word            {letter}({letter}|[0-9$])*
word_end        [^a-z0-9_$#@\x80-\xff]
variable        {letter}({letter}|[0-9])*
double_quoted   \"([^"]|\"\")*\"
back_quoted     `([^`]|``)+`
quoted_name     (u&)?{double_quoted}|{back_quoted}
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
binary_string   x'[0-9a-f ]*'({continuation}'[0-9a-f ]*')*|b'[01]*'({continuation}'[01]*')*
dollar_tag      "$"{variable}"$"

/* After a lost quote, a string runs on to the next one's opening quote, and so ends
   where that one's text starts. */
first_text      {letter}+|[0-9{$@\\]
runaway         '([^'\r\n]|'')*[\r\n]([^']|'')*'{first_text}
runaway_escaped '([^'\\\r\n]|''|\\.)*[\r\n]([^'\\]|''|\\(.|\n))*'{first_text}
runaway_double  \"([^"\\\r\n]|\"\"|\\.)*[\r\n]([^"\\]|\"\"|\\(.|\n))*\"{first_text}
runaway_name    \"[^"\r\n]*[\r\n][^"]*\"{first_text}
runaway_back    `[^`\r\n]*[\r\n][^`]*`{first_text}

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

/* In END$$ the dollars are a delimiter. */
mysql_word      ([0-9]*{letter})({letter}|[0-9]|"$"({letter}|[0-9]))*
double_escaped  \"([^"\\]|\"\"|\\(.|\n))*\"
mysql_quoted    {escaped}|{double_escaped}
/* mysqldump puts whole routines, with their own comments, into a versioned one. */
versioned_comment  "/*!"([^*/]|"*"+[^*/]|"/"+[^*/]|{simple_comment})*"*"+"/"
script_name     [^ \t\r\n']+"."(sql|dump)
delimiter_line  delimiter{blank}+[$/|~%^&!\\;#@?][^ \t\r\n]*

/* In SELECT a 'Total', MySQL and SQL Server see no literal of the type a. */
quoted_alias    '{letter}[^'\\\r\n]*'
after_alias     {space}*[,;)]|{gap}(from|into|union){space}

/* sqlcmd replaces $(name) anywhere. */
sqlcmd_variable "$("{variable}")"
sqlserver_word  ({letter}|"#"|{sqlcmd_variable})({letter}|[0-9$#@]|{sqlcmd_variable})*
bracketed       "["([^\]\r\n]|"]]")+"]"
sqlserver_name  {sqlserver_word}|{bracketed}|{double_quoted}
sqlserver_variable  "@"({letter}|[0-9$#@])+
common_table    {gap}(xmlnamespaces|{sqlserver_name}{gap}?("("[^()]*")"{gap}?)?as){gap}?"("
lock_hint       nolock|readuncommitted|readpast|updlock|holdlock|rowlock|tablockx?
statement_word  alter|backup|begin|break|bulk|checkpoint|close|commit|continue|create|dbcc|deallocate|declare|delete|deny|drop|exec|execute|fetch|goto|grant|if|insert|kill|merge|open|print|raiserror|reconfigure|restore|return|revert|revoke|rollback|save|select|set|throw|truncate|update|use|waitfor|while

/* For reading ahead. A word is passed over with the dull signs after it, and only if a byte
   follows. Evidence that is no longer than that ends in {rest}, or it would lose the match. */
any             [\0-\xff]
dull            [ \t,()=*0-9]*
rest            {dull}{any}?
comment_or_quoted  {line_comment}|{flat_comment}|{quoted}|e{escaped}|{quoted_name}|{bracketed_name}
before_escape   '([^'\\\r\n]|\\[^'\r\n])*

%%

 /* Reading ahead, until the first evidence. That is a form which the other dialects cannot
    read, or hardly ever hold. Backquotes and brackets are none, as SQLite has both. */

<INITIAL>{
  "/*"m?"!"[0-9]([^*]|"*"+[^*/])*"*"+"/"{rest}  |
  "-- "(mysql" dump"|mariadb" dump"|phpmyadmin){rest_of_line}{rest}  |
  ^{blank}*"#"+[ \t\r\n*]           |
  ^"#"[a-z#-]                       |
  ";"{space}*"#"|{word}?{dull}","{blank}*"#"{blank}  |
  ^{blank}*{delimiter_line}         |
  ^source{blank}+{script_name}       |
  {before_escape}\\'({letter}|[0-9]|'[,);])  |
  {before_escape}[a-z]\\'" "[a-z][a-z0-9 .]*'[,);]  |
  \"[^"\\\r\n]*\\\"{letter}         |
  ({word}{dull})?[ ,(][0-9]+([a-z]{2})?_[a-z]{2}  |
  (auto_increment|zerofill|straight_join|sql_calc_found_rows){rest}  |
  engine{space}*={space}*(innodb|myisam|aria)  |
  default{_}(charset|character{_}set)|collate{_}["']?(utf8(mb[34])?|latin1)_[a-z]  |
  key{_}{back_quoted}{space}*"("|on{_}update{_}current_timestamp  |
  ({quoted}|{quoted_name}|{word})"@"['"`]  |
  definer{space}*={space}*([`']|current_user|{word}"@")  |
  identified{_}(with{_}|by{_}(['"]|password))|create{_}role{_}(if{_}not{_}exists{_})?'  |
  on{_}("*"|{word}|{back_quoted})".*"{_}(to|from){_}  |
  on{_}duplicate{_}key|insert{_}ignore{_}|(insert|replace|update|delete){_}low_priority{_}[a-z`]  |
  prepare{_}{word}{_}from{_}  |
  lock{_}tables{_}|use{_}`|load{_}data{_}(local|infile)  |
  set{_}("@@"|foreign_key_checks|sql_mode|names{_}utf8)  |
  {word}":"{space}*(begin|loop|repeat|while){space}  |
  "@"{variable}{space}*":="|"@@"(global|session)"."|"->"">"?\"\$  |
  group_concat{space}*"("[^;']*separator{_}['"]  |
  convert{space}*"("{word}{space}*","{space}*(signed|unsigned|char|binary){word_end}  return settle("mysql");

  ^{blank}*go[ \t0-9;]*{line_comment}?[\r\n]?  |
  ^":setvar"|^":r "                 |
  (raiserror|try_convert|openjson|openrowset|openquery|openxml|containstable){rest}  |
  (uniqueidentifier|datetime2|nonclustered|nocheck|nolock|waitfor|dbcc|"[dbo]"){rest}  |
  "@@"(rowcount|error|fetch_status|trancount|servername|spid)  |
  (newid|sysdatetime|scope_identity)"()"{rest}|object_id{space}*"("n?'{rest}  |
  convert{space}*"("{space}*(n?varchar|int|datetime){space}*[,(]  |
  (geography|geometry)"::"(st|point)[a-z]*"("  |
  identity{space}*"("{space}*[0-9]+{space}*","{rest}  |
  (nvarchar|varbinary){space}*"("{space}*max  |
  (key|unique|create){_}clustered{space}|on{_}"[primary]"  |
  (from|into|join|table|update|exists){_}("#"+{letter}|{word}"..")  |
  (from|join){_}"@"{variable}{space}  |
  from{_}(sys"."(objects|tables|columns|indexes|databases|schemas)|sysobjects){word_end}  |
  (select|distinct){_}top{_}[0-9]   |
  (select|distinct|delete|update){_}top{space}*"("{space}*([0-9]+|"@"{variable}){space}*")"{space}*[a-z*\[@]  |
  (cross|outer){_}apply{space}|for{_}(xml|json){_}(path|auto|raw|explicit)  |
  output{_}(inserted|deleted)"."    |
  declare{_}"@"|print{_}(n?'|"@")|use{_}"["|goto{_}{word}";"|begin{_}(tran|try){word_end}  |
  set{_}(nocount|ansi_[a-z_]+|quoted_identifier|identity_insert|xact_abort){_}[a-z\[#]  |
  set{_}(dateformat|datefirst|arithabort|language){_}[a-z0-9_@']+{space}*;  |
  exec(ute)?{_}([sx]p_|[\[@#]|{word}".")|exec{_}{word}(";"|{_}(n?'|"@"))|exec{space}*"("(n?'|"@"){rest}  |
  if{_}(not{_})?exists{space}*"("[^;]*")"{gap}(begin|drop|alter|create|insert|update|delete){space}  |
  create{_}(or{_}alter|proc|login|server{_}role|master{_}key|fulltext{_}(catalog|stoplist)){word_end}  |
  (procedure|function){_}({word}|{bracketed}|".")+[ \t\r\n(]+"@"{variable}{space}  |
  returns{_}table{_}(as|with){space}  |
  alter{_}index{_}({word}|{bracketed}){_}on{space}|database{_}scoped{_}c|event{_}session{_}[^;]*on{_}server  |
  table{_}({word}|{bracketed}|".")+{_}switch{_}(to|partition){space}  |
  on{_}(object|schema|database|role|user|login|type){space}*"::"  |
  deny{_}(select|insert|update|delete|execute|view|alter){space}  |
  user{_}({word}|{bracketed}){_}((for|from|without){_}login|with{_}(default_schema|login|name){space}*=)  return settle("sqlserver");

  "-- postgresql database dump"{rest_of_line}{rest}  |
  "::"|"$$"|{dollar_tag}|\\[a-z]    |
  ^{sqlite_directive}               |
  (autoincrement|stdin){rest}       |
  pragma{_}{letter}|create{_}extension  return settle("standard");

  ({word}{dull}|[ \t,()=*0-9]+|[\r\n]+|.|{comment_or_quoted})/{any}  { PASS_OVER; }
  /* Neither goal nor a column named go is evidence. */
  ^{blank}*go[ \t0-9;]*[^ \t\r\n0-9;'"-]{word}?/{any}  { PASS_OVER; }
  ({word}?{dull}","|select){space}*go{word}?/{any}  { PASS_OVER; }
  /* The last match gives the text back, as an <<EOF>> rule cannot. */
  {any}|{comment_or_quoted}         return settle(0);
}


 /* Standard SQL, PostgreSQL and SQLite */

<STANDARD,COPY_STATEMENT,COPY_FROM_STDIN,SQLSERVER,SQLSERVER_UNFINISHED>{
  {line_comment}                    ;
  {simple_comment}                  ;
  "/*"                              yy_push_state(COMMENT);
}
<COMMENT>{
  "/*"                              yy_push_state(COMMENT);
  "*/"                              yy_pop_state();
  [^*/]+|[*/]                       ;
  <<EOF>>                           { yyerror("this comment is never closed"); yyterminate(); }
}

<STANDARD>copy                      { BEGIN COPY_STATEMENT; return T_IDENTIFIER; }
<COPY_STATEMENT>stdin               { BEGIN COPY_FROM_STDIN; return T_IDENTIFIER; }
<COPY_STATEMENT>";"                 { BEGIN STANDARD; return ';'; }
<COPY_FROM_STDIN>";"                { BEGIN COPY_LINE_END; return ';'; }
<COPY_LINE_END>{
  {blank}+                          ;
  {line_comment}                    ;
  {newline}                         BEGIN COPY_DATA;
  .                                 { yyless(0); BEGIN STANDARD; }
}
<COPY_DATA>{
  "\\."{blank}*                     { BEGIN STANDARD; return T_END_OF_COPY; }
  [^\r\n]+                          return T_COPY_ROW;
  [\r\n]+                           ;
}

<STANDARD,COPY_STATEMENT,COPY_FROM_STDIN>{
  {space}+                          ;
  \\(g|gx|gset|gexec|gdesc|crosstabview|watch)({blank}{psql_arguments})?(\\\\?)?  return T_SEND_COMMAND;
  \\copy{blank}[^\r\n]*from{blank}+stdin{rest_of_line}  BEGIN COPY_LINE_END;
  {psql_directive}                  ;
  "\\;"                             return ';';
  ^{sqlite_directive}               ;

  with{_}ordinality/[^a-z0-9_$]     return T_WITH_ORDINALITY;
  {word}|{placeholder}              return T_IDENTIFIER;
  {quoted_name}|{bracketed_name}    return T_DELIMITED_IDENTIFIER;
  {number}                          return T_NUMBER;
  {number}{letter}                  { yyerror("a letter directly follows this number"); return T_NUMBER; }
  "$"[0-9]+|"?"[0-9]+               return T_POSITIONAL_PARAMETER;
  [:@$]{variable}|":"{quoted}|":"\"[^"]+\"|":{?"{word}"}"  return T_NAMED_PARAMETER;
}

<STANDARD>{
  /* A column, though it looks like MySQL's KEY name (columns). */
  (key|index)/{_}(geometry|geography|varchar){space}*"("  return T_PLAIN_NAME;

  /* Evidence that lies beyond what was read ahead. */
  ^go/{blank}*[\r\n]                return IS_UNSETTLED ? settle("sqlserver") : T_IDENTIFIER;
  ^delimiter/{blank}+[$/|;]         return IS_UNSETTLED ? settle("mysql") : T_IDENTIFIER;
  {before_escape}\\'/{letter}       return IS_UNSETTLED ? settle("mysql") : T_STRING;

  {word}/[\[:]                      { BEGIN ATTACHED; return T_IDENTIFIER; }
  array/{_}"["                      { BEGIN ATTACHED; return T_IDENTIFIER; }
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
  "["                               { BEGIN STANDARD; return '['; }
  ":"                               { BEGIN STANDARD; return ':'; }
  "::"                              { BEGIN STANDARD; return T_DOUBLE_COLON; }
  ":="                              { BEGIN STANDARD; return T_NAMED_ARGUMENT_ARROW; }
  .                                 { yyless(0); BEGIN STANDARD; }
}

<STANDARD,COPY_STATEMENT,COPY_FROM_STDIN>{
  {string}                          return T_STRING;
  {binary_string}                   return T_BINARY_STRING;
  "$$"([^$]|"$"[^$])*"$$"           return T_DOLLAR_QUOTED_STRING;
  {dollar_tag}                      { strncpy(dollar_tag, yytext, TAG_SIZE - 1); BEGIN DOLLAR_QUOTE; }
  n?{runaway}|'                     return lost_quote(T_STRING);
  {runaway_name}|{runaway_back}|["`]  return lost_quote(T_DELIMITED_IDENTIFIER);
  "$$"                              { yyerror("this string is never closed"); return T_STRING; }

  "<>"|"!="                         return T_NOT_EQUALS;
  "<="                              return T_LESS_OR_EQUALS;
  ">="                              return T_GREATER_OR_EQUALS;
  "=="                              return T_DOUBLE_EQUALS;
  "||"                              return T_CONCATENATION;
  "::"                              return T_DOUBLE_COLON;
  "=>"|":="                         return T_NAMED_ARGUMENT_ARROW;
  [-+*/%^=<>?]                      return yytext[0];
  "?"/"||"                          return '?';
  {operator}                        return T_OTHER_OPERATOR;
  {piece}*{special}{piece}*"-"/[ \t\r\n']  return T_OTHER_OPERATOR;
  [(),.:;\[\]]                      return yytext[0];
  .                                 return T_YYUNDEF;
}
<DOLLAR_QUOTE>{
  {dollar_tag}                      {
                                      if (strncmp(yytext, dollar_tag, TAG_SIZE - 1) == 0) {
                                        BEGIN STANDARD;
                                        return T_DOLLAR_QUOTED_STRING;
                                      }
                                      yyless(yyleng - 1);   /* its last $ may start the tag */
                                    }
  [^$]+|"$"                         ;
  <<EOF>>                           {
                                      yyerror("this string is never closed");
                                      BEGIN STANDARD;
                                      return T_DOLLAR_QUOTED_STRING;
                                    }
}


 /* MySQL and MariaDB */

<MYSQL>{
  {space}+                          ;
  "--"([^0-9(\r\n]{rest_of_line})?  |
  ^{line_comment}                   |
  {flat_comment}                    |
  {versioned_comment}               ;
  "--"/[0-9(]                       { yyless(1); return '-'; }
  "#"{rest_of_line}                 { if (delimiter[0] == '#') return delimiter_or_operator(); }
  "/*"                              { yyerror("this comment is never closed"); yyterminate(); }

  {delimiter_line}                  set_delimiter();
  ^(source|"\\."){blank}+{script_name}{blank}*";"?  ;
  "\\g"                             return T_SEND_COMMAND;
  [$/|~%^&!\\]+|";"[;$/]+|"@@"|"??"  return delimiter_or_operator();

  /* Forms that the other dialects would take for slips. */
  (grant|revoke)/{gap}[a-z'"`]      { THEN_DIALECT(MYSQL_FORM); }
  (create|alter|drop|rename)/{_}(or{_}replace{_})?(user|role){word_end}  { THEN_DIALECT(MYSQL_FORM); }
  show/{_}[a-z]                     { THEN_DIALECT(MYSQL_FORM); }
  values?/{space}*"("{space}*")"    { THEN_DIALECT(MYSQL_FORM); }
  insert/{_}({word}|{back_quoted}|".")+({space}*"("|{_}(values?|set|select){word_end})  { THEN_DIALECT(MYSQL_FORM); }
  /* Among privileges, the same words start nothing. */
  grant/{_}option{word_end}         return T_IDENTIFIER;
  show/{_}(view|databases{space}*(","|on{space}))  return T_IDENTIFIER;
  create/{_}(user|role){space}*(","|on{space})  return T_IDENTIFIER;
  drop/{_}role{space}*(","|on{space})  return T_IDENTIFIER;

  /* CREATE TABLE t (...) SELECT needs no AS. */
  create/{_}(or{_}replace{_})?(temporary{_})?table  { awaited = QUERY; return T_IDENTIFIER; }
  as/{gap}with                      { awaited = NOTHING; return T_IDENTIFIER; }
  ";"                               { awaited = NOTHING; return ';'; }
  ")"/{space}*select{word_end}      {
                                      if (awaited == QUERY)
                                        BEGIN MYSQL_FORM;
                                      awaited = NOTHING;
                                      return ')';
                                    }

  commit/({space}*;|{_}(work|and))  { yyless(0); BEGIN MYSQL_COMMIT; return T_DIALECT; }

  convert/{space}*"("               return T_MYSQL_CONVERT;
  binary/{_}(['"`@(]|{mysql_word}[ \t.]*([=<>,)a-z]))  return T_BINARY_OPERATOR;
  {word}":"/{gap}?(begin|loop|repeat|while){word_end}  return T_STATEMENT_LABEL;
  {decimal}|0x[0-9a-f]+|0b[01]+     return T_NUMBER;
  "."/[0-9]+[a-df-z_]               return '.';
  {mysql_word}                      return T_IDENTIFIER;
  {back_quoted}                     return T_DELIMITED_IDENTIFIER;
  "@"(({letter}|[0-9.]|"$"{letter})+|{mysql_quoted}|{back_quoted})|"@@"({variable}".")*{variable}  return T_VARIABLE;
  ":"{variable}                     return T_NAMED_PARAMETER;

  {quoted_alias}/{after_alias}      return T_QUOTED_ALIAS;
  (n|_{variable}{blank}*)?{mysql_quoted}({gap}{mysql_quoted})*  return T_STRING;
  (_{variable}{blank}*)?{binary_string}|_{variable}{blank}+0x[0-9a-f]+  return T_BINARY_STRING;
  n?{runaway_escaped}|{runaway_double}|['"]  return lost_quote(T_STRING);
  {runaway_back}|`                  return lost_quote(T_DELIMITED_IDENTIFIER);

  "<>"|"!="                         return T_NOT_EQUALS;
  "<="                              return T_LESS_OR_EQUALS;
  ">="                              return T_GREATER_OR_EQUALS;
  "<=>"                             return T_NULL_SAFE_EQUALS;
  ":="                              return T_ASSIGN;
  "<<"|">>"                         return T_SHIFT_OPERATOR;
  "->"|"->>"                        return T_PATH_ARROW;
  "("/[0-9]+")"{space}*([,)]|asc|desc)  return T_LENGTH_PARENTHESIS;
  [-+*=<>?(),.:]                    return yytext[0];
  .                                 return T_YYUNDEF;
}
<MYSQL_COMMIT>commit                { BEGIN MYSQL; return T_IDENTIFIER; }
<MYSQL_FORM>{any}                   { yyless(0); BEGIN MYSQL; return T_DIALECT; }


 /* SQL Server. Its statements need no semicolons, but each starts with a reserved word, so
    the empty token STATEMENT_START goes before that word. The word starts no statement
    if the token before cannot end one (UNION SELECT), if what follows shows so (DROP
    COLUMN), or if the statement awaits it (INSERT INTO t SELECT). */

<SQLSERVER>{
  {statement_word}                  return start_statement();
  (enable|disable)/{_}trigger{_}({sqlserver_name}|[., ])+{_}on{space}  return start_statement();
  with/{common_table}               return start_statement();
  {word}":"/[^:]                    { yyless(0); BEGIN SQLSERVER_KEYWORD; return T_STATEMENT_START; }

  /* These go on with a statement. Their matches are longer than the bare word's. */
  alter/{_}column{word_end}         return T_IDENTIFIER;
  drop/{_}(column|constraint|member|period|persisted|rowguidcol|sparse|masked|not|filter|block){word_end}  return T_IDENTIFIER;
  drop/{_}(event|target){_}{word}"."  return T_IDENTIFIER;
  drop/{space}*[(\[]                return T_IDENTIFIER;
  drop/{_}((pk|fk|df|ck|uq)_|{word}{space}*[;,]|if{_}exists)  return T_IDENTIFIER;
  if/{_}exists{_}[a-z\[#"]          return T_IDENTIFIER;
  fetch/{_}(next|first){space}*[0-9@(]  return T_IDENTIFIER;
  merge/{_}(join|union|range){word_end}  return T_IDENTIFIER;
  (update|delete)/{_}(cascade|no{_}action|set{_}(null|default)){word_end}  return T_IDENTIFIER;
  set/{_}(null|default){word_end}   return T_IDENTIFIER;
  set/{space}*"("                   return T_IDENTIFIER;
  update/{space}*"("                return T_IDENTIFIER;
  with/{_}(schemabinding|encryption|recompile){_}as{space}*"("{any}  return T_IDENTIFIER;
  set/{gap}{sqlserver_name}{gap}?([.=]|[-+*/%&|^]"=")  { awaited = NOTHING; return T_IDENTIFIER; }

  "("/{space}*{lock_hint}{space}*[,)]  { NEED_MORE(T_HINT_PARENTHESIS); }

  key/{space}*"("                   { BEGIN SQLSERVER_KEY; return T_IDENTIFIER; }
  {quoted_alias}/{after_alias}      return T_QUOTED_ALIAS;
  sp_{word}                         { GO_ON(awaited == FIRST_STATEMENT ? T_SYSTEM_PROCEDURE : T_IDENTIFIER); }

  /* In SELECT total = a + b, the sign names a column. */
  {sqlserver_word}/{space}*"="      { BEGIN SQLSERVER_NAMED; return T_IDENTIFIER; }
  {sqlserver_variable}/{space}*"="  { BEGIN SQLSERVER_NAMED; return T_VARIABLE; }
  n?{quoted}/{space}*"="            { BEGIN SQLSERVER_NAMED; return T_STRING; }
  ({bracketed}|{double_quoted})/{space}*"="  { BEGIN SQLSERVER_NAMED; return T_DELIMITED_IDENTIFIER; }
}
<SQLSERVER_KEY>"("                  { NEED_MORE(T_KEY_PARENTHESIS); }
<SQLSERVER_NAMED,SQLSERVER_KEY>{space}+  ;
<SQLSERVER_NAMED>"="                { NEED_MORE(T_EQUALS); }

<SQLSERVER_UNFINISHED>{
  all                               return T_IDENTIFIER;
  select                            { if (awaited == ROWS) awaited = NOTHING; GO_ON(T_IDENTIFIER); }
  with/{common_table}               { awaited = MAIN_STATEMENT; return T_IDENTIFIER; }
  update/{gap}(({sqlserver_name}|".")+{gap})?set{gap}"@"  { awaited = ASSIGNMENTS; GO_ON(T_IDENTIFIER); }
}

<SQLSERVER_KEYWORD>{
  exec|execute                      { GO_ON(T_EXEC); }
  bulk|if|while                     { NEED_MORE(T_IDENTIFIER); }
  execute/{_}as{space}              { NEED_MORE(T_IDENTIFIER); }
  return                            {
                                      BEGIN(awaited == RETURNED_QUERY ? SQLSERVER_FORM : SQLSERVER);
                                      return T_IDENTIFIER;
                                    }
  with                              { awaited = MAIN_STATEMENT; GO_ON(T_IDENTIFIER); }
  update                            { awaited = ASSIGNMENTS; GO_ON(T_IDENTIFIER); }
  insert/{gap}(into|top){word_end}  { awaited = ROWS; GO_ON(T_IDENTIFIER); }
  insert                            { awaited = ROWS; THEN_DIALECT(SQLSERVER_FORM); }
  (create|alter)/{gap}(or{_}alter{_})?(proc|procedure|function|trigger){word_end}  {
                                      awaited = ROUTINE_BODY;
                                      BEGIN(matched("alter") ? SQLSERVER_FORM : SQLSERVER);
                                      return T_IDENTIFIER;
                                    }
  alter/{gap}database{_}({sqlserver_name}|scoped{_}configuration({_}for{_}secondary)?){gap}set{word_end}  {
                                      awaited = ASSIGNMENTS;
                                      THEN_DIALECT(SQLSERVER_FORM);
                                    }
  delete|merge|grant|deny|revoke    { THEN_DIALECT(SQLSERVER_FORM); }
  begin/{gap}?";"                   { open_blocks++; THEN_DIALECT(SQLSERVER_FORM); }
  begin                             { open_blocks++; GO_ON(T_IDENTIFIER); }
  begin/{gap}(tran|distributed)     { GO_ON(T_IDENTIFIER); }
  (create|alter)/{gap}(user|role|database){word_end}  { THEN_DIALECT(SQLSERVER_FORM); }
  alter/{gap}(table|index){word_end}  { THEN_DIALECT(SQLSERVER_FORM); }
  set/{gap}[a-z]                    { THEN_DIALECT(SQLSERVER_FORM); }
  set/{gap}transaction{any}         { GO_ON(T_IDENTIFIER); }
  update/{_}statistics              { GO_ON(T_IDENTIFIER); }
  {word}                            { GO_ON(T_IDENTIFIER); }
  {word}":"                         { GO_ON(T_GOTO_LABEL); }
}
<SQLSERVER_FORM>{any}               { yyless(0); NEED_MORE(T_DIALECT); }

<SQLSERVER,SQLSERVER_UNFINISHED>{
  ({space}|{no_break_space})+       ;
  {space}*[\r\n]{blank}*/go         BEGIN SQLSERVER_LINE;
  ^(":"(setvar|r|connect|on{blank}+error|out|error|exit)|"!!")[ \t(]{rest_of_line}  ;

  union|except|intersect|for|then|of|after|or|and|not|where|when|with  { NEED_MORE(T_IDENTIFIER); }
  as/{gap}(select|with){word_end}   {
                                      if (awaited == ROUTINE_BODY) {
                                        GO_ON(T_IDENTIFIER);
                                      }
                                      NEED_MORE(T_IDENTIFIER);
                                    }
  returns/{gap}table{word_end}      { awaited = RETURNED_QUERY; GO_ON(T_IDENTIFIER); }
  values                            { if (awaited == ROWS) awaited = NOTHING; GO_ON(T_IDENTIFIER); }
  case                              { open_blocks++; GO_ON(T_IDENTIFIER); }
  row/{gap}end{word_end}            { open_blocks++; GO_ON(T_IDENTIFIER); }
  end                               {
                                      if (open_blocks == 0)
                                        yyerror("this END closes no BEGIN or CASE");
                                      else
                                        open_blocks--;
                                      GO_ON(T_IDENTIFIER);
                                    }
  top/({_}[0-9]|{gap}?"(")          { GO_ON(T_TOP); }
  (try_)?convert/{space}*"("        { GO_ON(T_SQLSERVER_CONVERT); }
  /* Reserved words of the other dialects. */
  limit/({_}[^0-9 \t\r\n]|[,)=.;])  { GO_ON(T_PLAIN_NAME); }
  natural|true|false|notnull|deferrable|current_role  { GO_ON(T_PLAIN_NAME); }
  {sqlserver_word}|"$"{variable}    { GO_ON(T_IDENTIFIER); }
  {bracketed}|{double_quoted}       { GO_ON(T_DELIMITED_IDENTIFIER); }
  {sqlserver_variable}              { GO_ON(T_VARIABLE); }
  "$"?{decimal}|0x[0-9a-f]*         { GO_ON(T_NUMBER); }
  n?{quoted}                        { GO_ON(T_STRING); }
  n?{runaway}|'                     { GO_ON(lost_quote(T_STRING)); }
  {runaway_name}|["\[]              { GO_ON(lost_quote(T_DELIMITED_IDENTIFIER)); }

  "<>"|"!="                         { GO_ON(T_NOT_EQUALS); }
  "<="|"!>"                         { GO_ON(T_LESS_OR_EQUALS); }
  ">="|"!<"                         { GO_ON(T_GREATER_OR_EQUALS); }
  "||"                              { GO_ON(T_CONCATENATION); }
  "::"                              { NEED_MORE(T_SCOPE_QUALIFIER); }
  ".."                              { NEED_MORE(T_DOUBLE_PERIOD); }
  [-+*/%&|^]"="                     { GO_ON(T_COMPOUND_ASSIGN); }
  [&|^]|"<<"|">>"                   { GO_ON(T_BIT_OPERATOR); }
  ","/{gap}?")"                     { GO_ON(T_LAST_COMMA); }
  ","/{gap}?({sqlserver_variable}|{sqlserver_name}|n?{quoted}){space}*"="  { GO_ON(','); }
  [(,.=]                            { NEED_MORE(yytext[0]); }
  [-+*/%~<>?):;]                    { GO_ON(yytext[0]); }
  .                                 { GO_ON(T_YYUNDEF); }
}
<SQLSERVER_LINE>{
  {blank}+                          ;
  go({blank}+[0-9]+)?               { awaited = FIRST_STATEMENT; open_blocks = 0; GO_ON(T_GO); }
  go{blank}*[^ \t\r\n0-9;/-]|go[0-9]+|{any}  { yyless(0); yy_set_bol(1); GO_ON(T_NO_TOKEN); }
}

%%

/* Gives back what was read ahead, and starts on the dialect that is set, or else `found`.
   Returning the empty NO_TOKEN, which the parser does not see, keeps the comments that
   follow from being taken for the start of the first token. */
static int settle(const char *found)
{
  if (!dialect)
    dialect = found;
  yyless(0);
  yy_set_bol(1);
  BEGIN STANDARD;
  if (!dialect)
    return T_NO_TOKEN;
  if (!strcasecmp(dialect, "mysql") || !strcasecmp(dialect, "mariadb"))
    BEGIN MYSQL;
  else if (!strcasecmp(dialect, "sqlserver") || !strcasecmp(dialect, "tsql"))
    BEGIN SQLSERVER_LINE;
  else if (strcasecmp(dialect, "standard") && strcasecmp(dialect, "ansi") && strcasecmp(dialect, "sqlite")
           && strcasecmp(dialect, "postgresql") && strcasecmp(dialect, "postgres"))
    yyerror("this dialect is not known; choose one with --set dialect=standard (or mysql or sqlserver)");
  return T_NO_TOKEN;
}

static int is_one_of(const char *word, const char *const *words)
{
  while (*words && strcasecmp(word, *words))
    words++;
  return *words != 0;
}

/* For a quote that nothing closes, or one that the next string's opening quote seems to
   close. The token ends with its line, less the brackets and semicolon there, so that
   the statement can end and the strings after it are not inside out. */
static int lost_quote(int token)
{
  static const char *const may_touch[] = {
    "as", "language", "from", "where", "and", "or", "then", "else", "end", "when", "order", "union", 0
  };
  int first = yytext[0] == 'n' || yytext[0] == 'N';
  int end = yyleng;
  while (yytext[end - 1] != yytext[first])
    end--;
  if (end > first + 1 && is_one_of(yytext + end, may_touch)) {
    yyless(end);
    return token;
  }
  end = strcspn(yytext, "\r\n");
  while (end > first + 1 && strchr(" \t),;", yytext[end - 1]))
    end--;
  yyless(end);
  yyerror(token == T_STRING ? "this string is never closed, or holds a quote that is not escaped"
                           : "this name is never closed");
  return token;
}

static void set_delimiter(void)
{
  const char *text = yytext + strlen("delimiter");
  strncpy(delimiter, text + strspn(text, " \t\f\v"), DELIMITER_SIZE - 1);
}

/* For a run of the signs that MySQL's delimiters are made of. Takes the first token of it. */
static int delimiter_or_operator(void)
{
  int length = strlen(delimiter), first = yytext[0];
  if (strcmp(delimiter, ";") && !strncmp(yytext, delimiter, length)) {
    awaited = NOTHING;
    yyless(length);
    return T_STATEMENT_DELIMITER;
  }
  if (yytext[1] == first && (first == '|' || first == '&')) {
    yyless(2);
    return first == '|' ? T_OR : T_AND;
  }
  yyless(1);
  return strchr("|&~!/%^;?", first) ? first : T_YYUNDEF;
}

static int matched(const char *word)
{
  return !strcasecmp(yytext, word);
}

/* For a word that starts a statement of SQL Server's, unless the current one awaits it. */
static int start_statement(void)
{
  int goes_on = 0, is_commit = matched("commit");
  if (awaited == ROWS)
    goes_on = matched("select") || matched("exec") || matched("execute");
  else if (awaited == ASSIGNMENTS)
    goes_on = matched("set");
  else if (awaited == MAIN_STATEMENT)
    goes_on = matched("select") || matched("insert") || matched("update") || matched("delete")
              || matched("merge");
  if (awaited != RETURNED_QUERY || !matched("return"))
    awaited = NOTHING;
  yyless(0);
  BEGIN(is_commit ? SQLSERVER_FORM : SQLSERVER_KEYWORD);
  return goes_on ? T_NO_TOKEN : T_STATEMENT_START;
}
