/* The scanner for irc.y: one start condition for each part of a message. */

%option noyywrap nounput noinput

%{
#include "irc.tab.h"
%}

/* INITIAL is anywhere before the command, outside the tags and the source. */
%x TAGS TAG_VALUE SOURCE PARAMETERS LAST_PARAMETER

%%

"@"                       { BEGIN TAGS; return '@'; }
":"                       { BEGIN SOURCE; return ':'; }
[A-Za-z]+                 { BEGIN PARAMETERS; return WORD; }
[0-9]{3}                  { BEGIN PARAMETERS; return NUMERIC; }
  /* Longer than either, so PING1 is not PING with a parameter. */
[A-Za-z0-9][^ \r\n]*      return MIDDLE;

<TAGS>[-.A-Za-z0-9]+      return KEY_NAME;
<TAGS>"="                 { BEGIN TAG_VALUE; return '='; }
<TAG_VALUE>[^; \r\n]+     return ESCAPED_VALUE;
<TAG_VALUE>";"            { BEGIN TAGS; return ';'; }

<SOURCE>[^!@ \r\n]+       return NAME;

<TAGS,TAG_VALUE,SOURCE>" "+  BEGIN INITIAL;

<INITIAL,PARAMETERS>" "+  ;
<PARAMETERS>[^: \r\n][^ \r\n]*  return MIDDLE;
<PARAMETERS>":"           { BEGIN LAST_PARAMETER; return ':'; }
<LAST_PARAMETER>[^\r\n]+  return TRAILING;

<*>\r\n?|\n               { BEGIN INITIAL; return NEWLINE; }
<*>.                      return yytext[0];
