# Refuse what yacc.c of Bison 3.8 does not make.

m4_define([b4_yaxx_refuse],
[b4_fatal([[the yaxx skeleton %s]], [[$1]])])

m4_bmatch(b4_version, [^308[0-9][0-9]$], [],
          [b4_yaxx_refuse([needs Bison 3.8; see bison --version])])

m4_if(b4_glr_flag[]b4_nondeterministic_flag, [00], [],
      [b4_yaxx_refuse([cannot make a GLR parser; yaxx --grammar can run one])])

# b4_yaxx_if_grammar_has(PATTERN, THEN): -S overrides %language and %skeleton, and Bison
# keeps no trace of them, so look for such a line. Only a plain file name reaches the shell.
m4_define([b4_yaxx_if_grammar_has],
[m4_bmatch(b4_file_name, [^"[-+_./ A-Za-z0-9]*"$],
           [m4_syscmd([grep -Eiqs '^[[:space:]]*$1' -- ]b4_file_name)m4_if(m4_sysval, [0], [$2])])])

m4_define([b4_yaxx_refuse_language],
[b4_yaxx_refuse([makes parsers in C only; they also compile as C++])])

b4_yaxx_if_grammar_has([%language[[:space:]]*"(c\+\+|d|java)"], [b4_yaxx_refuse_language])
b4_yaxx_if_grammar_has([%skeleton[[:space:]]*"(glr|lalr1)],
                       [b4_yaxx_refuse([cannot stand in for the grammar's own %skeleton])])

# --language shows only in the name that Bison chooses for the parser.
m4_bmatch(b4_file_name[:]b4_spec_outfile[:]b4_parser_file_name,
          [\.y"::.*\.cc$\|\.java$\|\.d$], [b4_yaxx_refuse_language])
