# The C that depends on the grammar or its options.

# The name prefix applies to all that a scanner sees, so one program may have several parsers.
m4_define([b4_yaxx_scanner_interface],
[m4_defn([b4_yaxx_flex_hook])[
#ifdef __cplusplus
extern "C" {
#endif
/* The hook for a hand-written scanner: it has consumed this text.  */
void ]b4_prefix[yaxx_scanned (const char *, size_t);
/* Only for the macro below.  */
void ]b4_prefix[yaxx_flex_matched (const yyyaxx_flex *);
void ]b4_prefix[yaxx_flex_went_on (void);
#ifdef __cplusplus
}
#endif

/* The hook for a Flex scanner: define YY_USER_ACTION as this.  */
#define ]m4_toupper(b4_prefix)[YAXX_USER_ACTION \
  YYYAXX_REPORT_MATCH (]b4_prefix[yaxx_flex_matched, ]b4_prefix[yaxx_flex_went_on, ]b4_prefix[yaxx_scanned)
]])

# Here no macro of the user's can change the runtime's names.
m4_define([b4_yaxx_before_prologue],
[m4_defn([b4_yaxx_flex_hook])[
#define YYYAXX_IS_PUSH_PARSER ]b4_push_flag[
]m4_defn([b4_yaxx_runtime])])

m4_define([b4_yaxx_before_parser],
[[

#ifndef YYYAXX_XML
# define YYYAXX_XML "]m4_if(b4_prefix, [yy], [], [b4_prefix])[yaxx.xml"
#endif
#define YYYAXX_YYTEXT ]b4_prefix[text

static const yyyaxx_symbol yyyaxx_symbols[] =
{
]b4_symbol_foreach([b4_yaxx_symbol])[};

static const char *const yyyaxx_spellings[] =
{
  ]b4_tname[
};
]m4_defn([b4_yaxx_host])[
void
]b4_prefix[yaxx_scanned (const char *yybytes, size_t yylength)
{
  yyyaxx_hear_text (yybytes, yylength);
}

void
]b4_prefix[yaxx_flex_matched (const yyyaxx_flex *yyflex)
{
  yyyaxx_hear_flex_match (yyflex);
}

void
]b4_prefix[yaxx_flex_went_on (void)
{
  yyyaxx_hear_flex_go_on ();
}
]b4_yaxx_keep_trace[]b4_push_if([b4_yaxx_wrap_pstate_delete])])

# b4_yaxx_symbol(NUMBER): a row of yyyaxx_symbols.
m4_define([b4_yaxx_symbol],
[[  { ]b4_yaxx_if_hidden([$1], [[NULL]], ["b4_yaxx_identifier([$1])"])[, ]b4_yaxx_character([$1])[ },
]])

m4_define([b4_yaxx_identifier],
[m4_if([$1], [1], [[error]], [_b4_symbol([$1], [id])])])

# Hidden are the tokens that choose among several start symbols, and the non-terminals
# that Bison makes up.
m4_define([b4_yaxx_if_hidden],
[m4_bmatch(m4_dquote(_b4_symbol([$1], [id]):_b4_symbol([$1], [tag])),
           [^.YY_PARSE_\|^.:[@$]], [$2], [$3])])

# A quoted token with a code below that of `error` is a character, with or without an alias.
m4_define([b4_yaxx_character],
[m4_bmatch(m4_dquote(_b4_symbol([$1], [id]):_b4_symbol([$1], [tag])), [^.:['"]],
           [b4_percent_define_flag_if([[api.token.raw]], [0],
              [m4_eval(_b4_symbol([$1], [code]) * (_b4_symbol([$1], [code]) < 256))])],
           [0])])

# A function holds on to Bison's YY_SYMBOL_PRINT, which events.h replaces.
m4_define([b4_yaxx_keep_trace],
[[
#if ]b4_api_PREFIX[DEBUG
static void
yyyaxx_trace_symbol (const char *yytitle, yysymbol_kind_t yykind, YYSTYPE *yyvalue]dnl
b4_locations_if([[, YYLTYPE *yylocation]])b4_user_formals[)
{
  YY_SYMBOL_PRINT (yytitle, yykind, yyvalue, yylocation);
}
# define YYYAXX_TRACE_SYMBOL(Title, Kind, Value, Location) \
  yyyaxx_trace_symbol (Title, Kind, Value]b4_locations_if([[, Location]])b4_user_args[)
# define YYYAXX_TRACE(Arguments) if (yydebug) YYFPRINTF Arguments
#else
# define YYYAXX_TRACE_SYMBOL(Title, Kind, Value, Location) (void) 0
# define YYYAXX_TRACE(Arguments) (void) 0
#endif
]])

# A push parser may be deleted in the middle of a parse. Bison's function gets another
# name until b4_yaxx_begin.
m4_define([b4_yaxx_wrap_pstate_delete],
[[
static void yyyaxx_pstate_delete (yypstate *yyps);

void
yypstate_delete (yypstate *yyps)
{
  if (yyps && !yyps->yynew)
    yyyaxx_end (&yyps->yyyaxx_parse);
  yyyaxx_pstate_delete (yyps);
}

#undef yypstate_delete
#define yypstate_delete yyyaxx_pstate_delete
]])

m4_define([b4_yaxx_state],
[[

    /* The tree so far, or null if none is wanted.  */
    yyyaxx_document *yyyaxx_parse]b4_push_if([], [[ YYYAXX_END_ON_RETURN = NULL]])[;]])

m4_define([b4_yaxx_begin],
[b4_push_if([[#undef yypstate_delete
]m4_if(b4_prefix, [yy], [], [[#define yypstate_delete ]b4_prefix[pstate_delete
]])])dnl
[#define YYYAXX_PARSE ]b4_push_if([[yyps->]])[yyyaxx_parse
  YYYAXX_PARSE = yyyaxx_begin (YYYAXX_XML);
]])

m4_define([b4_yaxx_listen],
[[
#define YYYAXX_NO_TOKEN ]b4_symbol(empty, id)[]m4_defn([b4_yaxx_events])])
