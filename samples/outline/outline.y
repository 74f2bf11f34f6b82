/* An indented outline, with a hand-written scanner and so no Flex file.

     yaxx skeleton -o yaxx.c
     bison -S ./yaxx.c outline.y && cc outline.tab.c && ./a.out < example.txt
     yaxx unparse yaxx.xml | cmp - example.txt

   The scanner's one tie to yaxx is in `consume`. */

%{
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define YYYAXX_COMMENTS "#"

static int yylex(void);
static void yyerror(const char *message);
%}

%token WORD NEWLINE INDENT DEDENT

%%

outline: entries { printf("%d entries\n", $1); } ;

/* The value of each symbol is its number of entries. */
entries: %empty { $$ = 0; } | entries entry { $$ = $1 + $2; } ;

entry
  : title NEWLINE                       { $$ = 1; }
  | title NEWLINE INDENT entries DEDENT { $$ = 1 + $4; }
  ;

title: WORD | title WORD ;

%%

enum { INDENT_WIDTH = 2 };

static const char *rest;
static int is_in_title;
static size_t depth, wanted_depth;

/* The last text reported before yylex returns is the token; the rest was skipped. */
static void consume(size_t length)
{
  yyyaxx_scanned(rest, length);
  rest += length;
}

static int token(int kind, size_t length)
{
  consume(length);
  return kind;
}

static void skip_blanks_and_comment(void)
{
  consume(strspn(rest, " \t\r"));
  if (*rest == '#')
    consume(strcspn(rest, "\n"));
}

static void skip_to_title(void)
{
  for (;;) {
    wanted_depth = strspn(rest, " ") / INDENT_WIDTH;
    skip_blanks_and_comment();
    if (*rest != '\n')
      break;
    consume(1);
  }
  if (!*rest)
    wanted_depth = 0;
  is_in_title = *rest != '\0';
}

static int yylex(void)
{
  if (!is_in_title)
    skip_to_title();
  if (depth < wanted_depth) {
    depth++;
    return token(INDENT, 0);
  }
  if (depth > wanted_depth) {
    depth--;
    return token(DEDENT, 0);
  }
  if (!is_in_title)
    return YYEOF;
  skip_blanks_and_comment();
  if (*rest && *rest != '\n')
    return token(WORD, strcspn(rest, " \t\r\n"));
  is_in_title = 0;
  return token(NEWLINE, *rest == '\n');
}

static void yyerror(const char *message)
{
  fprintf(stderr, "%s\n", message);
}

static char *read_all(FILE *file)
{
  char *text = NULL;
  size_t length = 0, capacity = BUFSIZ;
  do {
    capacity *= 2;
    text = (char *) realloc(text, capacity + 1);
    if (!text) {
      yyerror("out of memory");
      exit(EXIT_FAILURE);
    }
    length += fread(text + length, 1, capacity - length, file);
  } while (length == capacity);
  text[length] = '\0';
  return text;
}

int main(void)
{
  char *source = read_all(stdin);
  int status;
  rest = source;
  status = yyparse();
  free(source);
  return status;
}
