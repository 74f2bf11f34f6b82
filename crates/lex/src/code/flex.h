/* What Flex would generate for its user's code to call. It is read like that code, and comes
   down to the functions in calls.rs. A reentrant scanner also passes its handle, which is dropped. */

int __yy_start, yyleng, yylineno = 1;
static char __yy_text[1];
char *yytext = __yy_text;

/* An array grows as it is written to. */
static int yy_start_stack[1], yy_start_stack_ptr;
static long __yy_buffer = 1;

static void yy_push_state(int condition)
{
  yy_start_stack[yy_start_stack_ptr++] = __yy_start;
  __yy_start = condition;
}

static void yy_pop_state(void)
{
  if (yy_start_stack_ptr > 0) __yy_start = yy_start_stack[--yy_start_stack_ptr];
  else __yy_error("the scanner leaves a start condition that it has not entered");
}

static int yy_top_state(void)
{
  return yy_start_stack_ptr > 0 ? yy_start_stack[yy_start_stack_ptr - 1] : 0;
}

static void yybegin(int condition) { __yy_start = condition; }
static int yystart(void) { return __yy_start; }

static void yyless(int length)
{
  yyleng = __yy_less(length);
  yytext[yyleng] = 0;
}

static int yyinput(void)
{
#ifdef YY_INPUT
  while (__yy_needs_filling()) __yy_fill();
#endif
  return __yy_input();
}

static int input(void) { return yyinput(); }
static void unput(int c) { __yy_unput(c); }
static void yyunput(int c) { __yy_unput(c); }
static void yymore(void) { __yy_more(); }
static void yy_set_bol(int is_at_start) { __yy_set_line_start(is_at_start); }
static int YY_AT_BOL(void) { return __yy_at_line_start(); }

static char *yyget_text(void) { return yytext; }
static char *YYText(void) { return yytext; }
static int yyget_leng(void) { return yyleng; }
static int YYLeng(void) { return yyleng; }
static int yyget_lineno(void) { return yylineno; }
static void yyset_lineno(int line) { yylineno = line; }

#ifdef __YY_CLASS
static int lineno(void) { return yylineno; }
static void switch_streams(void) { __yy_switch_buffer(); }
#endif

#ifdef __YY_REENTRANT
extern YY_EXTRA_TYPE yyextra;
static YY_EXTRA_TYPE yyget_extra(void) { return yyextra; }
static void yyset_extra(YY_EXTRA_TYPE extra) { yyextra = extra; }
static int yylex_init(void) { return 0; }
static int yylex_init_extra(YY_EXTRA_TYPE extra) { yyextra = extra; return 0; }
#endif

#ifdef __YY_BRIDGE
static YYSTYPE *yylval;
static YYLTYPE *yylloc;
static YYSTYPE *yyget_lval(void) { return yylval; }
static YYLTYPE *yyget_lloc(void) { return yylloc; }
#endif

/* There is only the one input. */
static long yy_scan_string(void) { __yy_switch_buffer(); return 1; }
static long yy_scan_bytes(void) { __yy_switch_buffer(); return 1; }
static long yy_scan_buffer(void) { __yy_switch_buffer(); return 1; }
static void yy_switch_to_buffer(void) { __yy_switch_buffer(); }
static void yypush_buffer_state(void) { __yy_switch_buffer(); }
static void yyrestart(void) { __yy_leave_buffer(); }
static void yypop_buffer_state(void) { __yy_buffer = 0; __yy_leave_buffer(); }

#ifdef YY_INPUT
static void __yy_fill(void)
{
  char __yy_block[8192];
  int __yy_count = 0;
  __yy_filling();
  YY_INPUT(__yy_block, __yy_count, 8192);
  __yy_filled(__yy_block, __yy_count);
}
#endif
