/* The scanner for java.y (JLS 3). */

%option noyywrap nounput noinput

%{
#include <stdlib.h>
#include <string.h>
#include "java.tab.h"

void yyerror(const char *message);

static int comment_length(const char *line);
static int block_comment_length(const char *text);
static int escaped_word(const char *text);
%}

/* The rest of a file that declares a module. Only there are "to", "with" and their kin keywords. */
%s IN_MODULE
/* Between the first two words of "import module m;". */
%x MODULE_IMPORT

space             [ \t\f\r\n]
line_comment      "//"[^\r\n]*
comment_text      ([^*]|"*"+[^*/])*"*"*
block_comment     "/*"{comment_text}"*/"
gap               ({space}|{line_comment}[\r\n]|{block_comment})+

hex               [0-9a-fA-F]
u                 \\u+
/* The Unicode escape of a letter, a digit, $, _ or anything beyond ASCII. */
escaped_ascii     00(24|3[0-9]|[46][1-9a-fA-F]|[57][0-9aA]|5[fF])
escaped_other     00[89a-fA-F]{hex}|0[1-9a-fA-F]{hex}{2}|[1-9a-fA-F]{hex}{3}
escaped_letter    {u}({escaped_ascii}|{escaped_other})

letter            [A-Za-z_$\x80-\xff]
identifier        {letter}({letter}|[0-9])*
escaped_word      ({letter}|{escaped_letter})({letter}|[0-9]|{escaped_letter})*

digits            [0-9]([0-9_]*[0-9])?
hex_digits        {hex}(({hex}|_)*{hex})?
decimal_numeral   0|[1-9]([0-9_]*[0-9])?
other_numeral     0[xX]{hex_digits}|0[0-7_]*[0-7]|0[bB][01]([01_]*[01])?
exponent          [eE][-+]?{digits}
decimal_float     ({digits}"."{digits}?|"."{digits}){exponent}?|{digits}{exponent}
hex_float         0[xX]({hex_digits}"."?|{hex_digits}?"."{hex_digits})[pP][-+]?{digits}

backslash         \\|{u}005[cC]
sequence          {backslash}([btnfrs"'\\]|[0-3]?[0-7]{1,2}|{u}{hex}{4})
escape            {sequence}|{u}{hex}{4}
quote             \"|{u}0022
/* In a string, the escape of a quote or a backslash means what that character would. */
harmless_escape   {u}({escaped_other}|00[013467]{hex}|002[013-9a-fA-F]|005[0-9abd-fABD-F])
/* For messages: what a string may hold, or a slip in an escape. */
string_piece      [^"\\\r\n]|{sequence}|{harmless_escape}|\\[^u\n]|{u}{hex}{0,3}[^0-9a-fA-Fu"\\\r\n]
character         [^'\\\r\n]|[\xc2-\xef][\x80-\xbf]{1,2}|{escape}
text_character    [^"\\]|{escape}|\\[\r\n]

%%

<INITIAL,IN_MODULE,MODULE_IMPORT>{space}+  ;
{line_comment}{u}000[aAdD][^\r\n]*  yyless(comment_length(yytext));
"/*"{comment_text}{u}002[aAfF]{comment_text}"*/"  yyless(block_comment_length(yytext));
<INITIAL,IN_MODULE,MODULE_IMPORT>{line_comment}   ;
<INITIAL,IN_MODULE,MODULE_IMPORT>{block_comment}  ;

"abstract"      return T_ABSTRACT;
"assert"        return T_ASSERT;
"boolean"       return T_BOOLEAN;
"break"         return T_BREAK;
"byte"          return T_BYTE;
"case"          return T_CASE;
"catch"         return T_CATCH;
"char"          return T_CHAR;
"class"         return T_CLASS;
"const"         return T_CONST;
"continue"      return T_CONTINUE;
"default"       return T_DEFAULT;
"do"            return T_DO;
"double"        return T_DOUBLE;
"else"          return T_ELSE;
"enum"          return T_ENUM;
"extends"       return T_EXTENDS;
"false"         return T_FALSE;
"final"         return T_FINAL;
"finally"       return T_FINALLY;
"float"         return T_FLOAT;
"for"           return T_FOR;
"goto"          return T_GOTO;
"if"            return T_IF;
"implements"    return T_IMPLEMENTS;
"import"        return T_IMPORT;
"instanceof"    return T_INSTANCEOF;
"int"           return T_INT;
"interface"     return T_INTERFACE;
"long"          return T_LONG;
"native"        return T_NATIVE;
"new"           return T_NEW;
"null"          return T_NULL;
"package"       return T_PACKAGE;
"private"       return T_PRIVATE;
"protected"     return T_PROTECTED;
"public"        return T_PUBLIC;
"return"        return T_RETURN;
"short"         return T_SHORT;
"static"        return T_STATIC;
"strictfp"      return T_STRICTFP;
"super"         return T_SUPER;
"switch"        return T_SWITCH;
"synchronized"  return T_SYNCHRONIZED;
"this"          return T_THIS;
"throw"         return T_THROW;
"throws"        return T_THROWS;
"transient"     return T_TRANSIENT;
"true"          return T_TRUE;
"try"           return T_TRY;
"void"          return T_VOID;
"volatile"      return T_VOLATILE;
"while"         return T_WHILE;

  /* Contextual keywords. Those that are common as names are told by what follows them. */
"permits"       return T_PERMITS;
"sealed"        return T_SEALED;
"when"          return T_WHEN;
"yield"         return T_YIELD;
"_"             return T_UNDERSCORE;
"non-sealed"/({gap}{letter}|{gap}?"@")  return T_NON_SEALED;
"record"/{gap}{escaped_word}{gap}?[(<]   return T_RECORD;
"open"/{gap}"module"{gap}                return T_OPEN;
"module"/{gap}{escaped_word}{gap}?[.{]   { BEGIN IN_MODULE; return T_MODULE; }
"import"/{gap}"module"{gap}{letter}      { BEGIN MODULE_IMPORT; return T_IMPORT; }
<MODULE_IMPORT>"module"                  { BEGIN INITIAL; return T_MODULE; }

<IN_MODULE>{
  "exports"     return T_EXPORTS;
  "opens"       return T_OPENS;
  "provides"    return T_PROVIDES;
  "requires"    return T_REQUIRES;
  "to"          return T_TO;
  "transitive"  return T_TRANSITIVE;
  "uses"        return T_USES;
  "with"        return T_WITH;
}

{identifier}    return T_IDENTIFIER;
{escaped_word}  return escaped_word(yytext);

({decimal_numeral}|{other_numeral})[lL]?              return T_INTEGER_LITERAL;
({decimal_float}|{hex_float})[fFdD]?|{digits}[fFdD]   return T_FLOATING_POINT_LITERAL;
'{character}'                                         return T_CHARACTER_LITERAL;
{quote}([^"\\\r\n]|{sequence}|{harmless_escape})*{quote}  return T_STRING_LITERAL;
\"{3}[ \t\f]*[\r\n](\"{0,2}{text_character})*\"{3}    return T_TEXT_BLOCK;

"->"            return T_ARROW;
"::"            return T_DOUBLE_COLON;
"..."           return T_ELLIPSIS;
"++"            return T_INCREMENT;
"--"            return T_DECREMENT;
"&&"            return T_AND;
"||"            return T_OR;
"=="            return T_EQUAL;
"!="            return T_NOT_EQUAL;
"<="            return T_LESS_OR_EQUAL;
">="            return T_GREATER_OR_EQUAL;
"<<"            return T_LEFT_SHIFT;
"+="            return T_ADD_ASSIGN;
"-="            return T_SUBTRACT_ASSIGN;
"*="            return T_MULTIPLY_ASSIGN;
"/="            return T_DIVIDE_ASSIGN;
"%="            return T_REMAINDER_ASSIGN;
"&="            return T_AND_ASSIGN;
"|="            return T_OR_ASSIGN;
"^="            return T_XOR_ASSIGN;
"<<="           return T_LEFT_SHIFT_ASSIGN;
">>="           return T_RIGHT_SHIFT_ASSIGN;
">>>="          return T_UNSIGNED_RIGHT_SHIFT_ASSIGN;
">"/">"         return T_JOINED_GREATER;

  /* The escapes of white space and of one-character operators and separators. */
{u}00(09|0[aAcCdD]|20)  ;
{u}00[2-7]{hex}         return (int) strtol(yytext + yyleng - 2, NULL, 16);

"/*"{comment_text}         yyerror("this comment is never closed");
\"{string_piece}*\"        { yyerror("this string has an invalid escape"); return T_STRING_LITERAL; }
\"{string_piece}*          { yyerror("this string is not closed on its line"); return T_STRING_LITERAL; }

  /* Control-Z, with which MS-DOS ended a file. */
\x1a            ;
.               return yytext[0];

%%

/* The escape of a line break ends a comment, unless its backslash is the second of a pair. */
static int comment_length(const char *line)
{
  int at = 0;
  while (line[at]) {
    if (line[at] == '\\' && line[at + 1] == 'u') {
      const char *code = line + at + 1 + strspn(line + at + 1, "u");
      if (strncmp(code, "000", 3) == 0 && code[3] && strchr("aAdD", code[3]))
        break;
    }
    at += line[at] == '\\' && line[at + 1] == '\\' ? 2 : 1;
  }
  return at;
}

/* Either mark at a comment's end may be an escape. */
static int block_comment_length(const char *text)
{
  int at = 2, before = 0, c = 0;
  while (at < yyleng && !(before == '*' && c == '/')) {
    before = c;
    c = text[at++];
    if (c == '\\' && text[at] == '\\')
      at++;
    else if (c == '\\' && text[at] == 'u') {
      const char *code = text + at + strspn(text + at, "u");
      if (strncmp(code, "002", 3) == 0 && code[3] && strchr("aAfF", code[3])) {
        c = strchr("aA", code[3]) ? '*' : '/';
        at = code + 4 - text;
      }
    }
  }
  return at;
}

static const struct { const char *spelling; int token; } keywords[] = {
  {"abstract", T_ABSTRACT}, {"assert", T_ASSERT}, {"boolean", T_BOOLEAN}, {"break", T_BREAK},
  {"byte", T_BYTE}, {"case", T_CASE}, {"catch", T_CATCH}, {"char", T_CHAR}, {"class", T_CLASS},
  {"const", T_CONST}, {"continue", T_CONTINUE}, {"default", T_DEFAULT}, {"do", T_DO},
  {"double", T_DOUBLE}, {"else", T_ELSE}, {"enum", T_ENUM}, {"extends", T_EXTENDS},
  {"false", T_FALSE}, {"final", T_FINAL}, {"finally", T_FINALLY}, {"float", T_FLOAT},
  {"for", T_FOR}, {"goto", T_GOTO}, {"if", T_IF}, {"implements", T_IMPLEMENTS},
  {"import", T_IMPORT}, {"instanceof", T_INSTANCEOF}, {"int", T_INT},
  {"interface", T_INTERFACE}, {"long", T_LONG}, {"native", T_NATIVE}, {"new", T_NEW},
  {"null", T_NULL}, {"package", T_PACKAGE}, {"private", T_PRIVATE}, {"protected", T_PROTECTED},
  {"public", T_PUBLIC}, {"return", T_RETURN}, {"short", T_SHORT}, {"static", T_STATIC},
  {"strictfp", T_STRICTFP}, {"super", T_SUPER}, {"switch", T_SWITCH},
  {"synchronized", T_SYNCHRONIZED}, {"this", T_THIS}, {"throw", T_THROW}, {"throws", T_THROWS},
  {"transient", T_TRANSIENT}, {"true", T_TRUE}, {"try", T_TRY}, {"void", T_VOID},
  {"volatile", T_VOLATILE}, {"while", T_WHILE},
  {NULL, 0}
};

/* A word with Unicode escapes is a keyword if it spells one, as \u0069f does. */
static int escaped_word(const char *text)
{
  char word[sizeof "synchronized" + 1];
  int length = 0;
  while (*text && length < (int) sizeof word - 1) {
    if (*text == '\\') {
      char code[5];
      text += 1 + strspn(text + 1, "u");
      if (text[0] != '0' || text[1] != '0')
        return T_IDENTIFIER;
      memcpy(code, text, 4);
      code[4] = '\0';
      word[length++] = (char) strtol(code, NULL, 16);
      text += 4;
    } else {
      word[length++] = *text++;
    }
  }
  word[length] = '\0';
  for (int i = 0; keywords[i].spelling; i++)
    if (strcmp(word, keywords[i].spelling) == 0)
      return keywords[i].token;
  return T_IDENTIFIER;
}
