/* The scanner for ansic.y. Directives are skipped like comments, and every name
   is an IDENTIFIER here; ansic.yaxx tells types and macros from other names. */

%option noyywrap nounput noinput

/* For the text of a directive, in which # starts no other. ansic.yaxx names it. */
%s IN_DIRECTIVE

%{
#include "ansic.tab.h"
%}

newline         \r\n|\n|\r
splice          \\[ \t]*{newline}
space           [ \t\f\v\r\n]
block_comment   "/"{splice}*"*"([^*]|("*"{splice}*)+([^*/\\]|\\[^\r\n]))*("*"{splice}*)+"/"
line_comment    "//"([^\r\n]|{splice})*

universal       \\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}
letter          [a-zA-Z_$\x80-\xff]|{universal}
identifier      {letter}({splice}*({letter}|[0-9]))*

digits          [0-9]('?[0-9])*
hex_digits      [0-9a-fA-F]('?[0-9a-fA-F])*
integer         {digits}|0[xX]{hex_digits}|0[bB][01]('?[01])*
integer_suffix  ([uUlLijzZ]|wb|WB|[uU]?[iI](8|16|32|64))*
fraction        {digits}?"."{digits}|{digits}"."
exponent        [eE][-+]?{digits}
hex_floating    0[xX]({hex_digits}"."?|{hex_digits}?"."{hex_digits})[pP][-+]?{digits}
floating        {fraction}{exponent}?|{digits}{exponent}|{hex_floating}
floating_suffix [ij]?([fFlLqQwW]|[dD][fFdDlL]?|([fFdD]|bf|BF)[0-9]+x?)?[ij]?
/* The preprocessor's looser idea of a number, which a macro can paste into a name. */
pp_number       "."?[0-9][0-9a-zA-Z_.]*

encoding        u8|u|U|L
escape          \\{splice}*[^\r\n]|{splice}
character       '([^'\\\r\n]|{escape})+'
string          \"([^"\\\r\n]|{escape})*\"

/* A directive ends with its line, unless a splice or a comment carries it on.
   A quote that is never closed, as in "#error don't", takes the rest of the line. */
plain_text      [^"'/\\\r\n]|{escape}
directive_part  {plain_text}|{string}|{character}|''|{block_comment}|"/"([^*/"'\\\r\n]|{splice}|{string}|{character})
open_quote      \"([^"\\\r\n]|{escape})*|'([^'\\\r\n]|{escape})*
directive       ("#"|"%:"){directive_part}*("/"|"/"?{open_quote}|{line_comment})?
pragma_operator _Pragma{space}*"("{space}*{encoding}?{string}{space}*")"

%%

{space}+                                ;
{splice}                                ;
{block_comment}                         ;
{line_comment}                          ;
<INITIAL>{directive}                    ;
{pragma_operator}                       ;
<IN_DIRECTIVE>"#"|"%:"                  return '#';
<IN_DIRECTIVE>"##"|"%:%:"               return T_PASTE;

alignas|_Alignas                        return T_ALIGNAS;
alignof|_Alignof|__alignof(__)?         return T_ALIGNOF;
_?asm|__asm(__)?                        return T_ASM;
_Atomic                                 return T_ATOMIC;
__attribute(__)?                        return T_ATTRIBUTE;
auto                                    return T_AUTO;
__auto_type                             return T_AUTO_TYPE;
_BitInt                                 return T_BITINT;
bool|_Bool                              return T_BOOL;
break                                   return T_BREAK;
case                                    return T_CASE;
char                                    return T_CHAR;
_Complex|__complex(__)?                 return T_COMPLEX;
const|__const(__)?                      return T_CONST;
constexpr                               return T_CONSTEXPR;
continue                                return T_CONTINUE;
__declspec                              return T_DECLSPEC;
default                                 return T_DEFAULT;
do                                      return T_DO;
double                                  return T_DOUBLE;
else                                    return T_ELSE;
enum                                    return T_ENUM;
__extension__                           return T_EXTENSION;
extern                                  return T_EXTERN;
false                                   return T_FALSE;
float                                   return T_FLOAT;
for                                     return T_FOR;
_Generic                                return T_GENERIC;
goto                                    return T_GOTO;
if                                      return T_IF;
__imag(__)?                             return T_IMAG;
_Imaginary                              return T_IMAGINARY;
inline|__inline(__)?                    return T_INLINE;
int|__int(8|16|32|64)                   return T_INT;
__int128                                return T_INT128;
__label__                               return T_LABEL;
long                                    return T_LONG;
_Noreturn                               return T_NORETURN;
nullptr                                 return T_NULLPTR;
__real(__)?                             return T_REAL;
register                                return T_REGISTER;
restrict|__restrict(__)?                return T_RESTRICT;
return                                  return T_RETURN;
short                                   return T_SHORT;
signed|__signed(__)?                    return T_SIGNED;
sizeof                                  return T_SIZEOF;
static                                  return T_STATIC;
static_assert|_Static_assert            return T_STATIC_ASSERT;
struct                                  return T_STRUCT;
switch                                  return T_SWITCH;
thread_local|_Thread_local|__thread     return T_THREAD_LOCAL;
true                                    return T_TRUE;
typedef                                 return T_TYPEDEF;
typeof|__typeof(__)?                    return T_TYPEOF;
typeof_unqual|__typeof_unqual(__)?      return T_TYPEOF_UNQUAL;
union                                   return T_UNION;
unsigned                                return T_UNSIGNED;
void                                    return T_VOID;
volatile|__volatile(__)?                return T_VOLATILE;
while                                   return T_WHILE;
_(Float|Decimal)[0-9]+x?|__float(80|128) return T_EXTENDED_FLOAT;

{identifier}                            return T_IDENTIFIER;
{integer}{integer_suffix}               return T_INTEGER_CONSTANT;
({floating}){floating_suffix}           return T_FLOATING_CONSTANT;
{pp_number}                             return T_PP_NUMBER;
{encoding}?{character}                  return T_CHARACTER_CONSTANT;
{encoding}?{string}                     return T_STRING_LITERAL;

"->"                                    return T_ARROW;
"++"                                    return T_INCREMENT;
"--"                                    return T_DECREMENT;
"<<"                                    return T_SHIFT_LEFT;
">>"                                    return T_SHIFT_RIGHT;
"<="                                    return T_LESS_OR_EQUAL;
">="                                    return T_GREATER_OR_EQUAL;
"=="                                    return T_EQUAL;
"!="                                    return T_NOT_EQUAL;
"&&"                                    return T_LOGICAL_AND;
"||"                                    return T_LOGICAL_OR;
"..."                                   return T_ELLIPSIS;
"[["                                    return T_ATTRIBUTE_BRACKETS;
"*="                                    return T_MULTIPLY_ASSIGN;
"/="                                    return T_DIVIDE_ASSIGN;
"%="                                    return T_REMAINDER_ASSIGN;
"+="                                    return T_ADD_ASSIGN;
"-="                                    return T_SUBTRACT_ASSIGN;
"<<="                                   return T_SHIFT_LEFT_ASSIGN;
">>="                                   return T_SHIFT_RIGHT_ASSIGN;
"&="                                    return T_AND_ASSIGN;
"^="                                    return T_XOR_ASSIGN;
"|="                                    return T_OR_ASSIGN;
"<%"                                    return '{';
"%>"                                    return '}';
"<:"                                    return '[';
":>"                                    return ']';
[-+*/%&|^~!<>=?:;,.(){}\[\]]            return yytext[0];

    /* A comment that is never closed, or a stray character. */
"/*"|.                                  return T_YYUNDEF;
