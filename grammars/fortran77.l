/* Fixed-form FORTRAN 77.

   Blanks mean nothing, no word is reserved and any token may be cut at column 72, so
   patterns cannot find the tokens. They find whole statements, and then:

     condense()  drops the layout        DO 10 I = 1,5   ->  DO10I=1,5
     statement() splits what is left     DO 10 I = 1 , 5
     <TOKENS>    reads the source again, and returns each token where it lies.  */

%option noyywrap nounput nodefault

%{
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include "fortran77.tab.h"

void yyerror(const char *message);

#define MAX_STATEMENT 20000 /* significant characters; 255 continuation lines fit */
#define MAX_NAMES 20000     /* characters in one list of names */
#define MAX_SCOPES 16

#define DIGITS "0123456789"
#define LETTERS "EIATNRSLDOCMPUBFGHJKQVWXYZ"
#define NAME_CHARACTERS LETTERS DIGITS "_$"

/* In the condensed text, which is in capitals, these stand for a whole constant. */
#define STRING 's'
#define HOLLERITH 'h'

int line_length = 72;

/* The condensed statement, and where each of its characters lies in the source. */
static char text[MAX_STATEMENT + 2];
static int starts[MAX_STATEMENT + 2], ends[MAX_STATEMENT + 2];
static int length, label_length;

/* Its tokens. Each ends before text[stops[i]], where the next begins. */
static int kinds[2 * MAX_STATEMENT], stops[2 * MAX_STATEMENT];
static int count, at;

/* The second reading: the next token, its place in text, and offsets in the source. */
static int next, next_at, offset, size;

/* The program unit so far. */
static enum { HEADING, SPECIFYING, EXECUTING } part;
static int *loop_labels, loops, loop_capacity, interfaces;
static int in_type_definition, uses_modules;

/* Each name stands between blanks. Typed names are kept only where a module is used. */
static char array_names[MAX_NAMES] = " ", typed_names[MAX_NAMES] = " ";
static char construct_names[MAX_NAMES] = " ";

/* The units and type definitions that are open around this one, as they were when it began. */
static struct { int array_names_length, uses_modules; } hosts[MAX_SCOPES];
static int host_count;

static void read_statement(void);
static int take_token(void);
static int take_empty_token(void);
%}

%x TOKENS EMPTY_TOKENS

NEWLINE       \r?\n
REST          [^\r\n]*
END_COMMENT   "!"{REST}
COMMENT       [CcDd*!]{REST}|(" "{0,4}|" "{6,}|" "*\t[ \t]*){END_COMMENT}|" "{72}{REST}
DIRECTIVE     " "{0,4}"#"({REST}\\{NEWLINE})*{REST}
CONTINUATION  " "{5}[^ 0\t\r\n]|" "{0,5}\t[1-9]|"&"
INITIAL_LINE  [ \t]*[^ \t\r\n\f\x1a]{REST}
BETWEEN       {NEWLINE}(({COMMENT}|{DIRECTIVE}|[ \t\f]*){NEWLINE})*

%%

^{COMMENT}                 ;
^{DIRECTIVE}               ;
^{INITIAL_LINE}({BETWEEN}{CONTINUATION}{REST})* {
                             read_statement();
                             yyless(0);
                             yy_set_bol(1);
                             BEGIN TOKENS;
                           }
[ \t\f\x1a]+|{NEWLINE}     ;
<INITIAL,TOKENS>\r         { yyerror("a line must end in LF or CRLF, not CR alone"); yyterminate(); }
.                          return T_YYUNDEF;

<TOKENS>{
^{COMMENT}                 offset += yyleng;
^{DIRECTIVE}               offset += yyleng;
^{CONTINUATION}            offset += yyleng;
[ \t\f]+                   offset += yyleng;
{END_COMMENT}              offset += yyleng;
{NEWLINE}                  if ((offset += yyleng) > size) BEGIN INITIAL;
[A-Za-z0-9_]+|.            {
                             if (next < count && offset >= starts[next_at])
                               return take_token();
                             if (next < count && offset + yyleng > starts[next_at])
                               yyless(starts[next_at] - offset);
                             offset += yyleng; /* a 0 in column 6, or the sequence field */
                           }
}

<EMPTY_TOKENS>.|\n         { yyless(0); return take_empty_token(); }
<EMPTY_TOKENS><<EOF>>      return take_empty_token();

%%

/* ---- Dropping the layout ---- */

static void keep(int c, int start)
{
  text[length] = c;
  starts[length] = start;
  ends[length++] = start + 1;
}

/* At an H: if the digits before it are a Hollerith count, replaces them and returns it. */
static int open_hollerith(void)
{
  int first = length, before, width;
  while (first > label_length && isdigit(text[first - 1]))
    first--;
  if (first == length || first == label_length)
    return 0;
  before = text[first - 1];
  text[length] = 0;
  if (!strchr("(,=/.+-", before) && strncmp(text + label_length, "FORMAT(", 7)
      && !(before == '*' && !strncmp(text + label_length, "DATA", 4)) /* not REAL*8 H */
      && !(before == '*' && strchr(text, '/')))
    return 0;
  width = atoi(text + first);
  if (width > 0) {
    text[first] = HOLLERITH;
    length = first + 1;
  }
  return width;
}

/* What is open at the end of a line goes on in the next. */
static int open_quote, closed_quote, hollerith_left;

/* These two read as much of a constant as there is before stop, and return where they end. */
static int in_hollerith(int i, int stop)
{
  int width = stop - i < hollerith_left ? stop - i : hollerith_left;
  hollerith_left -= width;
  return ends[length - 1] = i + width;
}

static int in_string(const char *source, int i, int stop)
{
  const char *close = memchr(source + i, open_quote, stop - i);
  if (!close)
    return stop;
  closed_quote = open_quote;
  open_quote = 0;
  return ends[length - 1] = close - source + 1;
}

static void condense_field(const char *source, int i, int stop)
{
  while (i < stop) {
    int c = source[i];
    if (hollerith_left)
      i = in_hollerith(i, stop);
    else if (open_quote)
      i = in_string(source, i, stop);
    else if (c == '\'' || c == '"') {
      if (c != closed_quote) /* else it is doubled */
        keep(STRING, i);
      open_quote = c;
      i++;
    } else {
      closed_quote = 0;
      if (c == '!')
        return;
      c = toupper(c);
      if (c != ' ' && c != '\t' && (c != 'H' || !(hollerith_left = open_hollerith())))
        keep(c, i);
      i++;
      if (hollerith_left)
        continue;
      /* Nearly all of a line is plain. Tabs, ! and the quotes all come before '(' in ASCII. */
      for (; i < stop; i++) {
        if ((c = source[i]) == ' ')
          continue;
        if (c < '(' || (c = toupper(c)) == 'H')
          break;
        text[length] = c;
        starts[length] = i;
        ends[length++] = i + 1;
      }
    }
  }
}

/* Reads columns 1 to 6. Returns the offset of column 7, or -1 if this line has no code. */
static int read_margin(const char *source, int line, int stop)
{
  int i = line + strspn(source + line, " ");
  if (i > line + 5)
    return line + 6;
  if (line > 0) {
    if (source[line] == '&' || (i == line + 5 && i < stop && source[i] != '\t'))
      return i + 1;
    return source[i] == '\t' && isdigit(source[i + 1]) ? i + 2 : -1;
  }
  for (; i < 5 && i < stop && source[i] != '\t' && source[i] != '!'; i++)
    if (isdigit(source[i]))
      keep(source[i], i);
    else if (source[i] != ' ') {
      yyerror("columns 1 to 5 may hold only a label; is this free-form source?");
      break;
    }
  label_length = length;
  if (i < 5 || i >= stop)
    return source[i] == '\t' ? i + 1 : i;
  if (!strchr(" 0\t", source[i]))
    yyerror("column 6 marks a continuation, but there is no statement to continue");
  return 6;
}

static void condense(const char *source)
{
  int line, stop;
  length = label_length = open_quote = closed_quote = hollerith_left = 0;
  for (line = 0; line < size; line = stop + (source[stop] == '\r' ? 2 : 1)) {
    int field, margin, padding;
    stop = line + strcspn(source + line, "\r\n");
    field = read_margin(source, line, stop);
    /* After the first line, a blank column 6 means that the line has no code. */
    if (field < 0 || (line > 0 && source[field - 1] == ' '))
      continue;
    margin = field + line_length - 6;
    if (length + (stop < margin ? stop : margin) - field > MAX_STATEMENT) {
      yyerror("the statement has more than 20,000 characters");
      break;
    }
    condense_field(source, field, stop < margin ? stop : margin);
    if (hollerith_left && (padding = margin - stop) > 0)
      hollerith_left = hollerith_left > padding ? hollerith_left - padding : 0;
  }
  if (open_quote || hollerith_left)
    yyerror("the statement ends inside a constant; text past column 72 does not count");
  text[length] = 0;
  starts[length] = length ? ends[length - 1] : 0;
}

/* ---- Looking ahead in the condensed text ---- */

static int after_digits(int i) { return i + strspn(text + i, DIGITS); }

static int after_name(int i)
{
  return isupper(text[i]) ? i + strspn(text + i, NAME_CHARACTERS) : i;
}

static int after_parentheses(int i)
{
  int depth = 0;
  if (text[i] != '(')
    return i;
  do {
    i += strcspn(text + i, "()");
    if (!text[i])
      break;
    depth += text[i++] == '(' ? 1 : -1;
  } while (depth);
  return i;
}

/* The next comma outside brackets, or else stop. */
static int outer_comma(int i, int stop)
{
  int depth = 0;
  for (; (i += strcspn(text + i, "()[],")) < stop; i++)
    if (text[i] != ',')
      depth += text[i] == '(' || text[i] == '[' ? 1 : -1;
    else if (!depth)
      return i;
  return stop;
}

/* Past a word such as .EQ., or else i. */
static int after_dotted_word(int i)
{
  int dot = i + 1 + strspn(text + i + 1, LETTERS);
  return dot > i + 1 && text[dot] == '.' ? dot + 1 : i;
}

static int after_sign(int i) { return i + (text[i] == '+' || text[i] == '-'); }

static int number_kind;

static int after_number(int start)
{
  int i = after_digits(start);
  number_kind = T_INTEGER_CONSTANT;
  if (text[i] == '.' && (i > start ? after_dotted_word(i) == i : isdigit(text[i + 1]))) {
    i = after_digits(i + 1);
    number_kind = T_REAL_CONSTANT;
  }
  if (i > start && (text[i] == 'E' || text[i] == 'D' || text[i] == 'Q')
      && isdigit(text[after_sign(i + 1)])) {
    number_kind = text[i] == 'D' ? T_DOUBLE_PRECISION_CONSTANT : T_REAL_CONSTANT;
    i = after_digits(after_sign(i + 1));
  }
  if (text[i] == '_' && i > start) /* a kind */
    i += strspn(text + i, NAME_CHARACTERS);
  return i;
}

/* A part may be a named constant only where (A,B) can be nothing else. */
static int after_complex_part(int i)
{
  int before = kinds[count - 1];
  if (isupper(text[i]) && (before == '=' || before == T_OPEN_ARRAY || before == '['))
    return after_name(i);
  return after_number(i);
}

/* Past (1.0,-2.0), or else start. */
static int after_complex(int start)
{
  int real = after_sign(start + 1), comma = after_complex_part(real), imaginary, close;
  if (comma == real || text[comma] != ',')
    return start;
  imaginary = after_sign(comma + 1);
  close = after_complex_part(imaginary);
  return close > imaginary && text[close] == ')' ? close + 1 : start;
}

static int looking_at(const char *word) { return !strncmp(text + at, word, strlen(word)); }

/* ---- Splitting it into tokens ---- */

#define EMIT(kind, stop) (kinds[count] = (kind), at = stops[count++] = (stop))

static int match(const char *word, int kind)
{
  if (!looking_at(word))
    return 0;
  EMIT(kind, at + strlen(word));
  return kind;
}

static void match_digits(void)
{
  if (isdigit(text[at]))
    EMIT(T_INTEGER_CONSTANT, after_digits(at));
}

struct word { const char *spelling; int kind; };

static const struct word operators[] = {
  {".EQ.", T_EQ}, {".NE.", T_NE}, {".LT.", T_LT}, {".LE.", T_LE}, {".GT.", T_GT},
  {".GE.", T_GE}, {".AND.", T_AND}, {".OR.", T_OR}, {".NOT.", T_NOT}, {".TRUE.", T_TRUE},
  {".FALSE.", T_FALSE}, {".EQV.", T_EQV}, {".NEQV.", T_NEQV}, {".XOR.", T_XOR}, {0, 0}
};

static const struct word types[] = {
  {"INTEGER", T_INTEGER}, {"REAL", T_REAL}, {"DOUBLEPRECISION", T_DOUBLE_PRECISION},
  {"COMPLEX", T_COMPLEX}, {"LOGICAL", T_LOGICAL}, {"CHARACTER", T_CHARACTER},
  {"DOUBLECOMPLEX", T_DOUBLE_COMPLEX}, {"BYTE", T_BYTE}, {0, 0}
};

/* A word stands before any other that begins it; DO is tried after the types. */
static const struct word executable_keywords[] = {
  {"IF", T_IF}, {"CALL", T_CALL}, {"ENDIF", T_END_IF}, {"CONTINUE", T_CONTINUE},
  {"ELSEIF", T_ELSE_IF}, {"ELSEWHERE", T_ELSEWHERE}, {"ELSE", T_ELSE},
  {"WRITE", T_WRITE}, {"GOTO", T_GO_TO},
  {"RETURN", T_RETURN}, {"ENDDO", T_END_DO}, {"READ", T_READ}, {"PRINT", T_PRINT},
  {"ENDFILE", T_ENDFILE}, {"ENDSELECT", T_END_SELECT}, {"ENDINTERFACE", T_END_INTERFACE},
  {"ENDTYPE", T_END_TYPE}, {"ENDWHERE", T_END_WHERE}, {"ENDFORALL", T_END_FORALL},
  {"END", T_END}, {"STOP", T_STOP}, {"ERRORSTOP", T_ERROR_STOP},
  {"PAUSE", T_PAUSE}, {"ASSIGN", T_ASSIGN}, {"OPEN", T_OPEN}, {"CLOSE", T_CLOSE},
  {"INQUIRE", T_INQUIRE}, {"REWIND", T_REWIND}, {"BACKSPACE", T_BACKSPACE},
  {"EXIT", T_EXIT}, {"CYCLE", T_CYCLE}, {"SELECTCASE", T_SELECT_CASE}, {"CASE", T_CASE},
  {"ALLOCATE", T_ALLOCATE}, {"DEALLOCATE", T_DEALLOCATE}, {0, 0}
};

static const struct word nonexecutable_keywords[] = {
  {"FORMAT", T_FORMAT}, {"PARAMETER", T_PARAMETER}, {"EXTERNAL", T_EXTERNAL},
  {"INTRINSIC", T_INTRINSIC}, {"DATA", T_DATA}, {"COMMON", T_COMMON},
  {"DIMENSION", T_DIMENSION}, {"EQUIVALENCE", T_EQUIVALENCE}, {"SAVE", T_SAVE},
  {"IMPLICIT", T_IMPLICIT}, {"ENTRY", T_ENTRY}, {"INCLUDE", T_INCLUDE},
  {"NAMELIST", T_NAMELIST}, {"USE", T_USE}, {"INTERFACE", T_INTERFACE},
  {"PROCEDURE", T_PROCEDURE}, {0, 0}
};

/* These are tried last, so that older code does not pay for them. */
static const struct word later_keywords[] = {
  {"TYPE", T_TYPE}, {"CLASS", T_CLASS}, {"CONTAINS", T_CONTAINS}, {"PUBLIC", T_PUBLIC},
  {"PRIVATE", T_PRIVATE}, {"SEQUENCE", T_SEQUENCE}, {"GENERIC", T_GENERIC}, {"FINAL", T_FINAL},
  {"IMPORT", T_IMPORT}, {"ABSTRACT", T_ABSTRACT}, {"POINTER", T_POINTER},
  {"ALLOCATABLE", T_ALLOCATABLE}, {"TARGET", T_TARGET}, {"OPTIONAL", T_OPTIONAL},
  {"VALUE", T_VALUE}, {"VOLATILE", T_VOLATILE}, {"PROTECTED", T_PROTECTED}, {"INTENT", T_INTENT},
  {"NULLIFY", T_NULLIFY}, {"FLUSH", T_FLUSH}, {"WHERE", T_WHERE}, {"FORALL", T_FORALL}, {0, 0}
};

static const struct word prefixes[] = {
  {"RECURSIVE", T_RECURSIVE}, {"PURE", T_PURE}, {"IMPURE", T_IMPURE},
  {"ELEMENTAL", T_ELEMENTAL}, {0, 0}
};

static const struct word unit_keywords[] = {
  {"SUBROUTINE", T_SUBROUTINE}, {"FUNCTION", T_FUNCTION}, {"PROGRAM", T_PROGRAM},
  {"BLOCKDATA", T_BLOCK_DATA}, {"MODULE", T_MODULE}, {0, 0}
};

static int match_any(const struct word *word)
{
  int initial = text[at];
  for (; word->spelling; word++)
    if (word->spelling[0] == initial && match(word->spelling, word->kind))
      return word->kind;
  return 0;
}

static void pair_or_single(int second, int pair, int single)
{
  if (text[at + 1] == second)
    EMIT(pair, at + 2);
  else
    EMIT(single, at + 1);
}

static void number(void)
{
  int stop = after_number(at);
  if (stop > at)
    EMIT(number_kind, stop);
  else if (!match_any(operators))
    EMIT(T_YYUNDEF, at + 1);
}

/* After these tokens, (1,2) is a list and not a complex constant. */
static int list_follows(int kind)
{
  return kind == T_NAME || kind == T_WRITE || kind == T_READ || kind == T_GO_TO
         || kind == T_CASE;
}

/* The type in [REAL :: 1, 2] and in ALLOCATE(REAL :: X). */
static void type_specification(void)
{
  int i = after_name(at);
  i = after_parentheses(text[i] == '*' ? after_digits(i + 1) : i);
  if (text[i] == ':' && text[i + 1] == ':') {
    int start = at;
    if (match_any(types) && at != after_name(start)) { /* a derived type, such as REAL_PAIR */
      count--;
      at = start;
    }
  }
}

/* After a name, as in OPERATOR(/), it opens no array. */
static void parenthesis_and_slash(void)
{
  if (count && kinds[count - 1] == T_NAME) {
    EMIT('(', at + 1);
    if (text[at + 1] == ')')
      EMIT('/', at + 1);
  } else {
    EMIT(T_OPEN_ARRAY, at + 2);
    type_specification();
  }
}

/* The tokens up to stop, among which is no keyword. */
static void plain_tokens(int stop)
{
  while (at < stop) {
    int c = text[at], end;
    if (isupper(c)) {
      if (text[at + 1] == STRING && strchr("BOZX", c))
        EMIT(T_BOZ_CONSTANT, at + 2);
      else
        EMIT(T_NAME, at + strspn(text + at, NAME_CHARACTERS));
      continue;
    }
    switch (c) {
    case ',': case ')': case '+': case '-': case '&': case '%': case ']':
      EMIT(c, at + 1);
      break;
    case '[':
      EMIT(c, at + 1);
      type_specification();
      break;
    case '(':
      if (count && !list_follows(kinds[count - 1]) && (end = after_complex(at)) > at)
        EMIT(T_COMPLEX_CONSTANT, end);
      else if (text[at + 1] == '/')
        parenthesis_and_slash();
      else
        EMIT(c, at + 1);
      break;
    case '=':
      if (text[at + 1] == '>')
        EMIT(T_ARROW, at + 2);
      else
        pair_or_single('=', T_EQ, c);
      break;
    case '*': pair_or_single('*', T_POWER, c); break;
    case '<': pair_or_single('=', T_LE, T_LT); break;
    case '>': pair_or_single('=', T_GE, T_GT); break;
    case ':': pair_or_single(':', T_DOUBLE_COLON, c); break;
    case '/':
      if (!match("/=", T_NE) && !match("/)", T_CLOSE_ARRAY))
        pair_or_single('/', T_CONCATENATE, c);
      break;
    case STRING:
      if (after_name(at + 1) == at + 2 && strchr("BOZX", text[at + 1]))
        EMIT(T_BOZ_CONSTANT, at + 2);
      else
        EMIT(T_CHARACTER_CONSTANT, at + 1);
      break;
    case HOLLERITH: EMIT(T_HOLLERITH_CONSTANT, at + 1); break;
    default: number();
    }
  }
}

/* Iw, Fw.d, Ew.dEe and their like. */
static void data_edit_descriptor(void)
{
  int c = text[at], i = at + 1;
  if (c == 'E' && (text[i] == 'S' || text[i] == 'N'))
    i++;
  i = after_digits(i);
  if (text[i] == '.' && isdigit(text[i + 1])) {
    i = after_digits(i + 1);
    if (text[i] == 'E' && isdigit(text[i + 1]) && strchr("EGD", c))
      i = after_digits(i + 1);
  }
  EMIT(T_REPEATABLE_EDIT_DESCRIPTOR, i);
}

static void format_tokens(int stop)
{
  const int control = T_NONREPEATABLE_EDIT_DESCRIPTOR;
  while (at < stop) {
    int c = text[at], i = after_digits(after_sign(at));
    if (text[i] == 'X' || text[i] == 'P')
      EMIT(control, i + 1);
    else if (isdigit(c))
      match_digits();
    else if (strchr("(),/:", c))
      EMIT(c, at + 1);
    else if (c == STRING || c == HOLLERITH)
      EMIT(c == STRING ? T_CHARACTER_CONSTANT : T_HOLLERITH_CONSTANT, at + 1);
    else if (c == 'T')
      EMIT(control, after_digits(at + 1 + (text[at + 1] == 'L' || text[at + 1] == 'R')));
    else if (c == 'S')
      EMIT(control, at + 1 + (text[at + 1] == 'P' || text[at + 1] == 'S'));
    else if (c == 'B' && (text[at + 1] == 'N' || text[at + 1] == 'Z'))
      EMIT(control, at + 2);
    else if (strchr("IFEDGLAOZB", c))
      data_edit_descriptor();
    else
      EMIT(strchr("$\\Q", c) ? control : T_YYUNDEF, at + 1);
  }
}

/* ---- Names and scopes ---- */

/* The name at text[start], between blanks as in the lists of names. */
static const char *spaced_name(int start)
{
  static char name[80];
  int width = after_name(start) - start;
  if (width > 76)
    width = 76;
  name[0] = ' ';
  memcpy(name + 1, text + start, width);
  strcpy(name + 1 + width, " ");
  return name;
}

static void add_name(char *names, int start)
{
  if (strlen(names) < MAX_NAMES - 80)
    strcat(names, spaced_name(start) + 1);
}

/* Adds the name that begins each item of the list ahead. */
static void add_entities(char *names, int stop)
{
  int i;
  for (i = at; i < stop; i = outer_comma(i, stop) + 1)
    if (isupper(text[i]))
      add_name(names, i);
}

/* What follows, up to close_scope(), sees the arrays so far, but keeps its own to itself. */
static void open_scope(void)
{
  if (host_count < MAX_SCOPES) {
    hosts[host_count].array_names_length = strlen(array_names);
    hosts[host_count].uses_modules = uses_modules;
  }
  host_count++;
}

static void forget_local_names(void)
{
  if (host_count > MAX_SCOPES)
    return;
  array_names[host_count ? hosts[host_count - 1].array_names_length : 1] = 0;
  uses_modules = host_count && hosts[host_count - 1].uses_modules;
}

static void close_scope(void)
{
  if (host_count > 0) {
    forget_local_names();
    host_count--;
  }
}

static void end_unit(void)
{
  if (part == HEADING) /* no unit has begun since CONTAINS or the last END, so the host ends */
    close_scope();
  forget_local_names();
  if (!interfaces)
    typed_names[1] = construct_names[1] = 0;
  part = HEADING;
  loops = 0;
}

/* ---- Statements ---- */

/* Only the declarations tell F(I) = 0, an assignment, from a statement function. */
static void declarators(int stop)
{
  int i = at;
  while ((i += strcspn(text + i, "(")) < stop) {
    int name = i;
    while (name > at && strchr(NAME_CHARACTERS, text[name - 1]))
      name--;
    if (name < i && strlen(array_names) < MAX_NAMES - 80)
      strcat(array_names, spaced_name(name) + 1);
    i = after_parentheses(i);
  }
  plain_tokens(stop);
}

/* A module's arrays are out of sight. Where one is used, a name without a type is taken for one. */
static int is_statement_function(int open, int equals)
{
  int i = open;
  if (text[open] != '(' || text[equals + 1] == '>')
    return 0;
  do
    i = after_name(i + 1);
  while (text[i] == ',');
  return i + 1 == equals && !strstr(array_names, spaced_name(at))
         && (!uses_modules || strstr(typed_names, spaced_name(at)));
}

/* The statement starts with a name, which ends at open. DO10I=1,5 is a loop and DO10I=1.5 is not. */
static int assignment(int open, int stop)
{
  int equals = open;
  if (text[open] == '(')
    equals = after_parentheses(after_parentheses(open));
  while (text[equals] == '%')
    equals = after_parentheses(after_parentheses(after_name(equals + 1)));
  if (open == at || text[equals] != '='
      || (text[at] == 'D' && text[at + 1] == 'O' && outer_comma(equals, stop) < stop)
      || (in_type_definition && text[equals + 1] == '>')) /* PROCEDURE A => B */
    return 0;
  if (part != EXECUTING && is_statement_function(open, equals)) {
    EMIT(T_STATEMENT_FUNCTION_NAME, open);
    part = SPECIFYING;
  } else
    part = EXECUTING;
  return 1;
}

/* The digits go alone, as REAL*8 D1 holds no constant 8D1. */
static void type_length(void)
{
  if (match("*", '*')) {
    match_digits();
    plain_tokens(after_parentheses(at));
  }
}

/* Those of REAL, SAVE, DIMENSION(9) :: A. Returns whether they make arrays. */
static int attributes(int stop)
{
  const char *colons = strstr(text + at, "::");
  int is_array = 0, end = colons && colons - text < stop ? colons - text : at;
  while (at < end && match(",", ',')) {
    is_array |= looking_at("DIMENSION(");
    if (looking_at("BIND("))
      match("BIND", T_BIND);
    plain_tokens(outer_comma(at, end));
  }
  match("::", T_DOUBLE_COLON);
  return is_array;
}

/* The rest of a FUNCTION or SUBROUTINE statement. */
static void after_procedure_keyword(void)
{
  plain_tokens(after_parentheses(after_name(at)));
  while (match("RESULT", T_RESULT) || match("BIND", T_BIND))
    plain_tokens(after_parentheses(at));
}

/* After a type that starts a unit: FUNCTIONS(N) is a function, and FUNCTIONS(9) an array. */
static int typed_function(void)
{
  int open = after_name(at), start = at, first = count;
  if (text[open] == '*')
    open = after_digits(open + 1);
  if (text[open] != '(' || isdigit(text[open + 1]))
    return 0;
  while (match_any(prefixes))
    ;
  if (match("FUNCTION", T_FUNCTION)) {
    after_procedure_keyword();
    return 1;
  }
  at = start;
  count = first;
  return 0;
}

static void after_type(int stop)
{
  type_length();
  plain_tokens(after_parentheses(at));
  if (part == HEADING && typed_function())
    return;
  if (!isupper(text[at]) && attributes(stop))
    add_entities(array_names, stop);
  else if (uses_modules && !in_type_definition && !interfaces)
    add_entities(typed_names, stop);
  declarators(stop);
}

static void after_implicit(void)
{
  if (match("NONE", T_NONE))
    return;
  while (match_any(types)) {
    int end = after_parentheses(at);
    if (end > at && text[end] == '(') {
      EMIT(T_OPEN_KIND, at + 1);
      plain_tokens(end);
    }
    type_length();
    plain_tokens(after_parentheses(at));
    match(",", ',');
  }
}

static void after_do(void)
{
  if (loops == loop_capacity) {
    loop_capacity = 2 * loop_capacity + 64;
    loop_labels = realloc(loop_labels, loop_capacity * sizeof *loop_labels);
  }
  loop_labels[loops++] = isdigit(text[at]) ? atoi(text + at) : 0;
  match_digits();
  match(",", ',');
  if (looking_at("WHILE("))
    match("WHILE", T_WHILE);
}

/* Only a name that a construct bears, so that a slip such as ELSE STOP is still refused. */
static int match_construct_name(int stop)
{
  if (at == stop || after_name(at) != stop || !strstr(construct_names, spaced_name(at)))
    return 0;
  EMIT(T_CONSTRUCT_NAME, stop);
  return 1;
}

/* Returns whether a statement follows, as in a logical IF. */
static int after_executable_keyword(int kind, int stop)
{
  if (kind == T_END) {
    match_any(unit_keywords);
    end_unit();
    return 0;
  }
  part = EXECUTING;
  switch (kind) {
  case T_IF:
    plain_tokens(after_parentheses(at));
    return isupper(text[at]) && !(at + 4 == stop && match("THEN", T_THEN));
  case T_ELSE_IF:
    plain_tokens(after_parentheses(at));
    match("THEN", T_THEN);
    match_construct_name(stop);
    break;
  case T_ELSE: case T_END_IF: case T_END_DO: case T_END_SELECT: case T_EXIT: case T_CYCLE:
    if (at < stop)
      match_construct_name(stop);
    break;
  case T_ASSIGN:
    match_digits();
    match("TO", T_TO);
    break;
  case T_GO_TO: /* GO TO I,(10,20) holds no complex constant */
    if (isupper(text[at])) {
      plain_tokens(after_name(at));
      match(",", ',');
      match("(", '(');
    }
    break;
  case T_CASE:
    match("DEFAULT", T_DEFAULT);
    plain_tokens(after_parentheses(at));
    match_construct_name(stop);
    break;
  case T_ALLOCATE:
    if (match("(", '('))
      type_specification();
    break;
  case T_END_INTERFACE:
    interfaces -= interfaces > 0;
    close_scope();
    part = SPECIFYING;
    break;
  case T_END_TYPE:
    close_scope();
    in_type_definition = 0;
    part = SPECIFYING;
    break;
  }
  return 0;
}

/* Returns whether a unit's heading may come next. */
static int after_other_keyword(int kind, int stop)
{
  switch (kind) {
  case T_FORMAT:
    format_tokens(stop);
    break;
  case T_IMPLICIT:
    after_implicit();
    break;
  case T_POINTER:
    while (text[at] == '(') { /* Cray's: POINTER (P, A(9)), (Q, B) */
      int end = after_parentheses(at);
      EMIT('(', at + 1);
      declarators(end < stop ? end : stop);
      match(",", ',');
    }
    declarators(stop);
    break;
  case T_DIMENSION: case T_COMMON: case T_ALLOCATABLE: case T_TARGET:
    declarators(stop);
    break;
  case T_FUNCTION: case T_SUBROUTINE:
    after_procedure_keyword();
    break;
  case T_USE:
    uses_modules = 1;
    break;
  case T_MODULE:
    return interfaces && match("PROCEDURE", T_PROCEDURE);
  case T_PROCEDURE:
    return part == HEADING && interfaces;
  case T_ABSTRACT: case T_INTERFACE:
    if (kind == T_ABSTRACT)
      match("INTERFACE", T_INTERFACE);
    interfaces++;
    open_scope();
    return 1;
  case T_CONTAINS:
    if (!in_type_definition)
      open_scope();
    return !in_type_definition;
  case T_TYPE: case T_CLASS:
    if (text[at] == '(')
      after_type(stop);
    else {
      attributes(stop);
      open_scope();
      in_type_definition = 1;
    }
    break;
  case T_WHERE: case T_FORALL: case T_NULLIFY: case T_FLUSH:
    part = EXECUTING;
    break;
  }
  return 0;
}

static void other_statement(int stop)
{
  int kind;
  if (part == HEADING)
    while (match_any(prefixes))
      ;
  if (match_any(types))
    after_type(stop);
  else if (match("DO", T_DO)) {
    part = EXECUTING;
    after_do();
  } else if (((kind = match_any(nonexecutable_keywords)) || (kind = match_any(unit_keywords))
              || (kind = match_any(later_keywords))) && after_other_keyword(kind, stop)) {
    part = HEADING;
    return;
  }
  if (part == HEADING)
    part = SPECIFYING;
}

static void statement(int stop)
{
  int open = after_name(at);
  if (text[open] == ':' && open > at && text[open + 1] != ':') {
    add_name(construct_names, at);
    EMIT(T_CONSTRUCT_NAME, open);
    EMIT(':', open + 1);
    open = after_name(at);
  }
  for (; !assignment(open, stop); open = after_name(at)) {
    int kind = match_any(executable_keywords);
    if (!kind) {
      other_statement(stop);
      break;
    }
    if (!after_executable_keyword(kind, stop))
      break;
  }
  plain_tokens(stop);
}

/* An empty token before ELSE and its like lets the parser close a block without looking
   past a label. */
static void close_block_before(int first, int keyword)
{
  int i, kind = kinds[keyword];
  switch (kind) {
  case T_END_IF: case T_ELSE: case T_ELSE_IF: case T_END_DO: case T_CASE: case T_END_SELECT:
  case T_ELSEWHERE: case T_END_WHERE: case T_END_FORALL:
    break;
  default:
    return;
  }
  for (i = count++; i > first; i--) {
    kinds[i] = kinds[i - 1];
    stops[i] = stops[i - 1];
  }
  kinds[first] = T_END_OF_BLOCK;
  stops[first] = first ? stops[first - 1] : 0;
  if (kind == T_END_DO && loops)
    loops--;
}

/* An empty token follows a terminal statement, for each loop that ends at its label. */
static void close_loops(int label)
{
  for (; loops && label && loop_labels[loops - 1] == label; loops--)
    EMIT(T_END_OF_LOOP, at);
}

static void read_statement(void)
{
  int label = 0;
  size = yyleng;
  condense(yytext);
  count = at = next = next_at = offset = 0;
  if (label_length) {
    label = atoi(text);
    if (!label)
      yyerror("a label cannot be zero");
    EMIT(T_LABEL, label_length);
  }
  while (at < length && count < MAX_STATEMENT) {
    int keyword = count;
    statement(at + strcspn(text + at, ";"));
    if (count > keyword)
      close_block_before(label ? 0 : keyword, keyword);
    EMIT(T_END_OF_STATEMENT, at + strspn(text + at, ";"));
    close_loops(label);
    label = 0;
  }
}

/* ---- The second reading ---- */

/* Shortens or extends the match to the next token. */
static int take_token(void)
{
  int stop = stops[next];
  int end = stop > next_at ? ends[stop - 1] : offset;
  if (end - offset == yyleng)
    offset = end;
  else {
    if (end - offset < yyleng)
      yyless(end > offset ? end - offset : 0);
    for (offset += yyleng; offset < end; offset++)
      input();
    yy_set_bol(0);
  }
  next_at = stop;
  if (++next < count && stops[next] == stop)
    BEGIN EMPTY_TOKENS;
  return kinds[next - 1];
}

static int take_empty_token(void)
{
  yy_set_bol(0);
  if (++next == count || stops[next] > next_at)
    BEGIN TOKENS;
  return kinds[next - 1];
}
