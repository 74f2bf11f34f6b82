/* What the hook in a Flex scanner expands to. None of these names is for users. */
#ifndef YYYAXX_REPORT_MATCH
#include <stddef.h>

/* A match, and where its scanner keeps the state that the action may yet change. */
typedef struct {
  const char *yyfresh; /* The match, less what yymore kept. */
  int yyhas_more;
  int yyrule;
  char *const *yystart;
  char *const *yycursor;
  const char *yyheld; /* The byte at the cursor, whose place a NUL may have taken. */
  const int *yycondition;
} yyyaxx_flex;

#if defined __GNUC__
#define YYYAXX_PER_THREAD __thread
#define YYYAXX_MAYBE_UNUSED __attribute__((__unused__))
#elif defined _MSC_VER
#define YYYAXX_PER_THREAD __declspec(thread)
#elif defined __cplusplus && __cplusplus >= 201103L
#define YYYAXX_PER_THREAD thread_local
#elif defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L
#define YYYAXX_PER_THREAD _Thread_local
#else
#define YYYAXX_PER_THREAD
#endif
#ifndef YYYAXX_MAYBE_UNUSED
#define YYYAXX_MAYBE_UNUSED
#endif

/* YYYAXX_ADDRESS_OF becomes `&yyg->` in a reentrant scanner, where Flex defines yyextra as
   `yyg->yyextra_r`, and `&` in any other. An #ifdef could come before Flex's definitions. */
#define YYYAXX_ADDRESS_OF YYYAXX_CHOOSE_BY(yyextra)
#define YYYAXX_CHOOSE_BY(Expansion) YYYAXX_PASTE(Expansion)
#define YYYAXX_PASTE(Expansion) YYYAXX_SPLIT(YYYAXX_WITH_##Expansion)
#define YYYAXX_SPLIT(Pair) YYYAXX_FIRST(Pair)
#define YYYAXX_FIRST(First, Rest) First
#define YYYAXX_WITH_yyg &yyg->, yyg
#define YYYAXX_WITH_yyextra &, yyextra

#define YYYAXX_REPORT_MATCH(Matched, WentOn, Scanned)        \
  {                                                          \
    yyyaxx_flex yyflex;                                      \
    yyflex.yyfresh = yy_bp;                                  \
    yyflex.yyhas_more = (ptrdiff_t) yyleng > yy_cp - yy_bp;  \
    yyflex.yyrule = yy_act;                                  \
    yyflex.yystart = YYYAXX_ADDRESS_OF yytext_ptr;           \
    yyflex.yycursor = YYYAXX_ADDRESS_OF yy_c_buf_p;          \
    yyflex.yyheld = YYYAXX_ADDRESS_OF yy_hold_char;          \
    yyflex.yycondition = YYYAXX_ADDRESS_OF yy_start;         \
    yyyaxx_after_action = WentOn;                            \
    yyyaxx_after_input = Scanned;                            \
    Matched(&yyflex);                                        \
  }

/* These stay null in a scanner without the hook, which so needs nothing from the parser. */
static YYYAXX_PER_THREAD void (*yyyaxx_after_action)(void) YYYAXX_MAYBE_UNUSED;
static YYYAXX_PER_THREAD void (*yyyaxx_after_input)(const char *, size_t) YYYAXX_MAYBE_UNUSED;

/* What an action gave back must be seen before Flex refills its buffer. */
#ifndef YY_BREAK
#define YY_BREAK { if (yyyaxx_after_action) yyyaxx_after_action(); } break;
#endif

/* input erases each byte that it reads, so its calls are wrapped. That takes variadic macros. */
#if defined FLEX_SCANNER && defined YY_USER_ACTION && !defined YY_NO_INPUT
#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L && !defined input
#define YYYAXX_WRAPS_INPUT
#define input(...) YYYAXX_BY_USE(YYYAXX_DECLARES_##__VA_ARGS__)(input(__VA_ARGS__))
#elif defined __cplusplus && __cplusplus >= 201103L && !defined yyFlexLexer
#define YYYAXX_WRAPS_INPUT
#define yyinput(...) YYYAXX_BY_USE(YYYAXX_DECLARES_##__VA_ARGS__)(yyinput(__VA_ARGS__))
#endif
#ifdef YYYAXX_WRAPS_INPUT
/* Flex's own declarations of it start with a type, and stay as they are. */
#define YYYAXX_BY_USE(...) YYYAXX_SECOND(__VA_ARGS__, yyyaxx_note_input, ~)
#define YYYAXX_SECOND(First, Second, ...) Second
#define YYYAXX_AS_IT_IS(Declarator) Declarator
#define YYYAXX_DECLARES_void ~, YYYAXX_AS_IT_IS,
#define YYYAXX_DECLARES_yyscan_t ~, YYYAXX_AS_IT_IS,

YYYAXX_MAYBE_UNUSED static int yyyaxx_note_input(int yybyte)
{
  const char yytaken = (char) yybyte;
  if (yyyaxx_after_input)
    yyyaxx_after_input(&yytaken, 1);
  return yybyte;
}
#endif
#endif
#endif
