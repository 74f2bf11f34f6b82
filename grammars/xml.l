/* The scanner for xml.y. It also checks that each end tag matches its start tag. */

%option noyywrap nounput noinput

%{
#include <stdlib.h>
#include <string.h>
#include "xml.tab.h"

void yyerror(const char *message);

/* The names of the open elements, outermost first. */
static char **open_names;
static int depth, capacity;

static void open_element(const char *name);
static void close_element(void);
static int value_length(const char *text);

#define UNCLOSED_QUOTE yyerror("the quote that opens this value is not closed")
%}

/* INITIAL is the very start, the only place for an XML declaration. */
%x XML_DECLARATION OUTSIDE_ROOT CONTENT
%x START_TAG_NAME START_TAG UNQUOTED_VALUE END_TAG_NAME END_TAG ROOT_END_TAG
%x DOCTYPE SUBSET DECLARATION ATTLIST

space             [ \t\r\n]
forbidden         [\x00-\x08\x0b\x0c\x0e-\x1f]
/* Any byte beyond ASCII counts as a letter, so that ISO-8859-1 is read as well as UTF-8. */
name_start        [A-Za-z_:\x80-\xff]
name_character    [-.0-9A-Za-z_:\x80-\xff]
name              {name_start}{name_character}*

char_reference    "&#"([0-9]+|x[0-9a-fA-F]+)";"
entity_reference  "&"{name}";"
reference         {char_reference}|{entity_reference}

/* Characters, less those that XML forbids and those that the name says. */
not_hyphen        [^-\x00-\x08\x0b\x0c\x0e-\x1f]
not_question      [^?\x00-\x08\x0b\x0c\x0e-\x1f]
not_bracket       [^\]\x00-\x08\x0b\x0c\x0e-\x1f]
not_question_gt   [^?>\x00-\x08\x0b\x0c\x0e-\x1f]
not_bracket_gt    [^\]>\x00-\x08\x0b\x0c\x0e-\x1f]
not_markup        [^<&\]\x00-\x08\x0b\x0c\x0e-\x1f]
not_markup_gt     [^<&\]>\x00-\x08\x0b\x0c\x0e-\x1f]
in_double_quotes  [^<&"\x00-\x08\x0b\x0c\x0e-\x1f]
in_single_quotes  [^<&'\x00-\x08\x0b\x0c\x0e-\x1f]

attribute_value   \"({in_double_quotes}|{reference})*\"|'({in_single_quotes}|{reference})*'
literal           \"[^"]*\"|'[^']*'

/* Where a quote is lost, the next one is far off, and all that follows would be read inside out.
   So a value with a fault is not taken to reach past the end of its tag. */
faulty_value      \"([^"<]*|([^"<>]|" > ")*"<"[^"]*)\"|'([^'<]*|([^'<>]|" > ")*"<"[^']*)'
unclosed          \"([^"<>]|" > ")*|'([^'<>]|" > ")*
short_literal     \"[^"<>]*\"|'[^'<>]*'
/* One that lacks its opening quote, or both. */
unopened          ([^ \t\r\n"'<>]*|[^"'<>=]*)["']
unquoted          ("/"*[^ \t\r\n"'<>/])+|"/"
/* A value and what cannot follow one. Looking past every "/ would slow the scanner down. */
run_on_value      {attribute_value}[^ \t\r\n/>]|(\"{in_double_quotes}*=\"|'{in_single_quotes}*=')"/"[^>]

character_data    ("]"?{not_markup}|"]"+{not_markup_gt})+
cdata_section     "<![CDATA["("]"?{not_bracket}|"]"+{not_bracket_gt})*"]"+"]>"
comment           "<!--"(-?{not_hyphen})*"-->"
instruction_rest  ({space}({not_question}|"?"+{not_question_gt})*"?"*)?"?>"

%%

"<?xml"/{space}             { BEGIN XML_DECLARATION; return T_XML_DECLARATION_OPEN; }
.|\n                        { yyless(0); BEGIN OUTSIDE_ROOT; }

<XML_DECLARATION>{
  version                   return T_VERSION;
  encoding                  return T_ENCODING;
  standalone                return T_STANDALONE;
  "?>"                      { BEGIN OUTSIDE_ROOT; return T_XML_DECLARATION_CLOSE; }
  \"[^"=?<>]*\"|'[^'=?<>]*'  return T_LITERAL;
  ["'][-.0-9A-Za-z_]*       { UNCLOSED_QUOTE; return T_LITERAL; }
}

<OUTSIDE_ROOT,CONTENT,SUBSET>{
  {comment}                 return T_COMMENT;
  "<?"(?i:xml){instruction_rest} {
    yyerror("an XML declaration is in lower case and starts the file, with nothing before it");
    return T_PROCESSING_INSTRUCTION;
  }
  "<?"{name}{instruction_rest}  return T_PROCESSING_INSTRUCTION;
  "<!--"                    { yyerror("this comment is never closed, or holds --"); yyterminate(); }
}

<OUTSIDE_ROOT>{
  "<!DOCTYPE"/{space}       { BEGIN DOCTYPE; return T_DOCTYPE_OPEN; }
  {name_character}+         return T_CHARACTER_DATA;
}

<OUTSIDE_ROOT,CONTENT>{
  "<"                       { BEGIN START_TAG_NAME; return '<'; }
  "</"                      { BEGIN END_TAG_NAME; return T_END_TAG_OPEN; }
}

<CONTENT>{
  {character_data}|"]"+     return T_CHARACTER_DATA;
  {cdata_section}           return T_CDATA_SECTION;
  {char_reference}          return T_CHARACTER_REFERENCE;
  {entity_reference}        return T_ENTITY_REFERENCE;
  "]"+"]>"                  { yyerror("]]> in text must be written ]]&gt;"); return T_CHARACTER_DATA; }
  "&"                       { yyerror("an & that starts no reference must be written &amp;"); return T_CHARACTER_DATA; }
  "<![CDATA["               { yyerror("this CDATA section is never closed"); yyterminate(); }
}

<START_TAG_NAME>{name}      { open_element(yytext); BEGIN START_TAG; return T_NAME; }

<END_TAG_NAME>{name} {
  if (depth > 0 && strcmp(yytext, open_names[depth - 1]) != 0)
    yyerror("this end tag does not match the start tag of the element that is open");
  close_element();
  BEGIN(depth > 0 ? END_TAG : ROOT_END_TAG);
  return T_NAME;
}

<START_TAG_NAME,END_TAG_NAME>.|\n {
  yyerror("a name must directly follow the < of a tag; in text, write &lt;");
  yyless(0);
  BEGIN START_TAG;
}

<START_TAG,END_TAG>">"      { BEGIN CONTENT; return '>'; }
<ROOT_END_TAG>">"           { BEGIN OUTSIDE_ROOT; return '>'; }

<START_TAG>{
  {name}                    return T_NAME;
  "/>"                      { close_element(); BEGIN(depth > 0 ? CONTENT : OUTSIDE_ROOT); return T_EMPTY_TAG_CLOSE; }
  "="/([^ \t\r\n"'<>/]|"/"[^>]) { BEGIN UNQUOTED_VALUE; return '='; }
  "<"                       { yyerror("the tag before this is not closed"); yyless(0); BEGIN CONTENT; return '>'; }
  {unclosed}/"/>"           { UNCLOSED_QUOTE; return T_ATTRIBUTE_VALUE; }
}

<UNQUOTED_VALUE>{unopened}|{unquoted} {
  yyerror("this value must start with a quote");
  BEGIN START_TAG;
  return T_ATTRIBUTE_VALUE;
}

<START_TAG,ATTLIST>{
  {attribute_value}         return T_ATTRIBUTE_VALUE;
  {faulty_value}            { yyerror("this value holds a <, a control character or an & that starts no reference"); return T_ATTRIBUTE_VALUE; }
  {unclosed}/">"            { UNCLOSED_QUOTE; return T_ATTRIBUTE_VALUE; }
  {run_on_value} {
    int length = value_length(yytext);
    yyless(length);
    if (length > 1 && yytext[length - 1] == yytext[0])
      yyerror("white space must follow this value");
    else
      UNCLOSED_QUOTE;
    return T_ATTRIBUTE_VALUE;
  }
}

<DOCTYPE>{
  "["                       { BEGIN SUBSET; return '['; }
  ">"                       { BEGIN OUTSIDE_ROOT; return '>'; }
}

<SUBSET>{
  "<!ELEMENT"/{space}       { BEGIN DECLARATION; return T_ELEMENT_OPEN; }
  "<!ENTITY"/{space}        { BEGIN DECLARATION; return T_ENTITY_OPEN; }
  "<!NOTATION"/{space}      { BEGIN DECLARATION; return T_NOTATION_OPEN; }
  "<!ATTLIST"/{space}       { BEGIN ATTLIST; return T_ATTLIST_OPEN; }
  "%"{name}";"              return T_PARAMETER_ENTITY_REFERENCE;
  "]"                       { BEGIN DOCTYPE; return ']'; }
}

<DECLARATION,ATTLIST>">"    { BEGIN SUBSET; return '>'; }

<DOCTYPE,DECLARATION,ATTLIST>{
  "#PCDATA"                 return T_PCDATA;
  "#REQUIRED"               return T_REQUIRED;
  "#IMPLIED"                return T_IMPLIED;
  "#FIXED"                  return T_FIXED;
  ANY                       return T_ANY;
  CDATA                     return T_CDATA;
  EMPTY                     return T_EMPTY;
  ENTITIES                  return T_ENTITIES;
  ENTITY                    return T_ENTITY;
  ID                        return T_ID;
  IDREF                     return T_IDREF;
  IDREFS                    return T_IDREFS;
  NDATA                     return T_NDATA;
  NMTOKEN                   return T_NMTOKEN;
  NMTOKENS                  return T_NMTOKENS;
  NOTATION                  return T_NOTATION;
  PUBLIC                    return T_PUBLIC;
  SYSTEM                    return T_SYSTEM;
  {name}                    return T_NAME;
  {name_character}+         return T_NAME_TOKEN;
}

<DOCTYPE,DECLARATION>{
  {short_literal}           return T_LITERAL;
  {literal}/[ \t\r\n>\[]    return T_LITERAL;
  {unclosed}                { UNCLOSED_QUOTE; return T_LITERAL; }
}

<XML_DECLARATION,OUTSIDE_ROOT,CONTENT,START_TAG,END_TAG,ROOT_END_TAG,DOCTYPE,SUBSET,DECLARATION,ATTLIST>{
  {space}+                  ;
  {forbidden}               yyerror("XML does not allow this control character");
  .                         return yytext[0];
}

%%

static void open_element(const char *name)
{
  if (depth == capacity) {
    capacity = 2 * capacity + 64;
    open_names = realloc(open_names, capacity * sizeof *open_names);
  }
  open_names[depth++] = strdup(name);
}

static void close_element(void)
{
  if (depth > 0)
    free(open_names[--depth]);
}

/* The text is a value and what wrongly follows it. If that is because its closing quote is lost,
   the value ends before the next attribute, as in k="1 j="2, or else before the end of the tag,
   as in k="1>say "hi. */
static int value_length(const char *text)
{
  int close = strchr(text + 1, text[0]) - text, end = close - 1;
  if (text[end] == '=') {
    while (end > 0 && !strchr(" \t\r\n", text[end]))
      end--;
    if (end > 0)
      return end;
  }
  end = strcspn(text, ">");
  if (end < close)
    return text[end - 1] == '/' ? end - 1 : end;
  return close + 1;
}
