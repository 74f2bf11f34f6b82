/* The parser announces each step to its trace macros, so from here on they also tell the
   document. The compiler settles the comparisons of their titles. */

#define YYYAXX_DEPTH (yyssp - yyss)

#define YYYAXX_TAKE_TOKEN()                                                \
  do {                                                                     \
    if (!yyyaxx_awaits_token(YYYAXX_PARSE))                                \
      break;                                                               \
    if (yychar <= 0 || yyyaxx_has_hook)                                    \
      yyyaxx_take_scanned(YYYAXX_PARSE, yychar <= 0);                      \
    else                                                                   \
      yyyaxx_take_text(YYYAXX_PARSE, YYTRANSLATE(yychar), (YYYAXX_TEXT));  \
  } while (0)

#undef YYDPRINTF
#define YYDPRINTF(Arguments)                                               \
  do {                                                                     \
    if (!strcmp(#Arguments, "(stderr, \"Reading a token\\n\")"))           \
      yyyaxx_await_token(YYYAXX_PARSE);                                    \
    else                                                                   \
      YYYAXX_TAKE_TOKEN();                                                 \
    YYYAXX_TRACE(Arguments);                                               \
  } while (0)

#undef YY_SYMBOL_PRINT
#define YY_SYMBOL_PRINT(Title, Kind, Value, Location)                      \
  do {                                                                     \
    YYYAXX_TAKE_TOKEN();                                                   \
    if (!strcmp(Title, "Shifting"))                                        \
      yyyaxx_on_shift(YYYAXX_PARSE, YYYAXX_DEPTH, Kind, yyn,               \
                      yychar != YYYAXX_NO_TOKEN);                          \
    else if (!strncmp(Title, "->", 2))                                     \
      yyyaxx_on_reduce(YYYAXX_PARSE, YYYAXX_DEPTH, yyn);                   \
    YYYAXX_TRACE_SYMBOL(Title, Kind, Value, Location);                     \
  } while (0)

#define YYYAXX_LEAVE(Label)                                                \
  do {                                                                     \
    yyyaxx_end(&YYYAXX_PARSE);                                             \
    goto Label;                                                            \
  } while (0)

#undef YYACCEPT
#define YYACCEPT                                                           \
  do {                                                                     \
    yyyaxx_on_accept(YYYAXX_PARSE, YYYAXX_DEPTH,                           \
                     yystate == YYFINAL ? 0 : yyn);                        \
    YYYAXX_LEAVE(yyacceptlab);                                             \
  } while (0)

#undef YYABORT
#define YYABORT YYYAXX_LEAVE(yyabortlab)
#undef YYNOMEM
#define YYNOMEM YYYAXX_LEAVE(yyexhaustedlab)
