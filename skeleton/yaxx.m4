# yaxx.c: a skeleton for Bison 3.8 whose C parsers also write their parse tree as XML.
#
#   bison -S ./yaxx.c parser.y
#
# Printed by `yaxx skeleton`, and described in yaxx's docs/skeleton.md.
# Licence: MIT OR Apache-2.0.
#
# The parser itself comes from the installed Bison's yacc.c, which the last line
# includes. This file only adds text at five places in it.

#include "checks.m4"

# The C that goes in as it is. It must have no at sign and no unpaired square bracket.
m4_define([b4_yaxx_flex_hook], [
#include "flex_hook.h"
])
m4_define([b4_yaxx_runtime], [
#include "runtime.c"
])
m4_define([b4_yaxx_host], [
#include "host.c"
])
m4_define([b4_yaxx_events], [
#include "events.h"
])

#include "glue.m4"

# b4_yaxx_wrap(MACRO, BEFORE, AFTER): make MACRO expand to more than it did.
m4_define([b4_yaxx_wrap],
[m4_define([$1], [$2[]]m4_defn([$1])[[]$3])])

# yacc.c defines these macros itself, so they are wrapped only when its output begins.
m4_define([b4_yaxx_install],
[m4_define([b4_yaxx_install])dnl
b4_yaxx_wrap([b4_identification], [], [b4_yaxx_before_prologue])dnl
b4_yaxx_wrap([b4_declare_yyparse], [], [b4_yaxx_scanner_interface])dnl
b4_yaxx_wrap([b4_yydestruct_define], [], [b4_yaxx_before_parser])dnl
b4_yaxx_wrap([b4_declare_parser_state_variables], [], [b4_yaxx_state])dnl
b4_yaxx_wrap([b4_user_initial_action], [b4_yaxx_begin], [b4_yaxx_listen])])

b4_yaxx_wrap([b4_output_begin], [b4_yaxx_install])
m4_define_default([b4_initial_action], [])

m4_include(b4_skeletonsdir/[yacc.c])
