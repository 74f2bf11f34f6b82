//! Bison's options, the compiler's, and what is refused.

use super::{FLEX_WARNINGS, HOOK, PROLOGUE, Project, STRICT};
use crate::support::WORDS;

const SUMS: &str = "%%\nsums: %empty | sums sum ';' | sums error ';';
sum: NUM | sum '+' NUM { printf(\"add\\n\"); }";
const SOURCE: &str = " 1 + 2; 3 4 ; ";

#[test]
#[ignore = "needs bison, flex, gcc, g++ and xmllint"]
fn every_dialect_compiles_without_warnings() {
    let project = Project::pair(SUMS, WORDS);
    for dialect in ["c89", "c99", "c11", "c++98", "c++20"] {
        let language = if dialect.contains('+') { "c++" } else { "c" };
        let standard = format!("-std={dialect}");
        project.build(&[
            HOOK,
            "-D_POSIX_SOURCE",
            "-x",
            language,
            &standard,
            "-lstdc++",
        ]);
        project.agrees(SOURCE);
    }
    let picky = [
        "-O2",
        "-Wshadow",
        "-Wconversion",
        "-Wmissing-prototypes",
        "-Wcast-qual",
    ];
    project.succeed("gcc", &[STRICT, &picky, &["-c", "g.tab.c"]].concat());
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn output_and_trace_are_those_of_bisons_own_skeleton() {
    let declarations = r#"%locations
%printer { fprintf(yyo, "<%d>", @$.first_line); } NUM
%initial-action { yydebug = 1; $$ = 5; @$.first_line = 9; printf("start %d\n", $$); }
"#;
    let options: [&[&str]; 3] = [
        &["-t"],
        &[
            "-Dparse.trace",
            "-Dparse.lac=full",
            "-Dparse.error=detailed",
        ],
        &["-t", "-Dapi.push-pull=both"],
    ];
    for options in options {
        let project = Project::pair(&format!("{declarations}{SUMS}"), WORDS);
        project.succeed("flex", &["-o", "lex.c", "g.l"]);
        let arguments = [options, &["-d", "g.y"]].concat();
        let sources = [FLEX_WARNINGS, &["g.tab.c", "lex.c"]].concat();
        project.succeed("bison", &arguments);
        project.compile(&sources);
        let before = project.run(SOURCE);
        assert!(before.text().starts_with("start 5\n") && before.stderr.contains("Shifting"));

        project.bison(&arguments);
        project.compile(&[&[HOOK], &sources[..]].concat());
        let after = project.run(SOURCE);
        assert_eq!(
            (after.text(), &after.stderr),
            (before.text(), &before.stderr)
        );
        project.agrees(SOURCE);
    }
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn yacc_mode_with_the_scanner_in_the_epilogue() {
    let grammar = "%{
#include <stdio.h>
#define length 1
int yylex(void);
void yyerror(const char *message) { fputs(message, stderr); }
%}
%token ID NUM text node\n%%\nlist: ID | list ID;\n%%
#include \"lex.c\"
int main(void) { return yyparse(); }\n";
    let scanner = format!("%option noyywrap nounput noinput\n{WORDS}");
    let project = Project::new(grammar).scanner(&scanner);
    project.bison(&["-y", "g.y"]);
    project.succeed("flex", &["-o", "lex.c", "g.l"]);
    project.compile(&[HOOK, "y.tab.c"]);
    project.agrees(" a  b\n");
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn prefixes_let_parsers_share_a_program() {
    let project = Project::new("%token ID NUM\n%%\nlist: ID | list ID");
    let parsers = [
        ("one", "-Dapi.prefix={one}", "ONEYAXX_USER_ACTION"),
        ("two_", "-ptwo_", "TWO_YAXX_USER_ACTION"),
        ("bare", "-pbare", ""),
    ];
    let mut sources = vec!["main.c".to_owned()];
    let mut main = "int main(void) {\n".to_owned();
    for (prefix, option, hook) in parsers {
        let [parser, scanner] = ["tab", "lex"].map(|part| format!("{prefix}.{part}.c"));
        let grammar = format!("{PROLOGUE}%%\nlist: ID | list ID");
        project.sandbox.write("p.y", grammar);
        project.bison(&[option, "-d", "-o", &parser, "p.y"]);
        let prologue = format!("#include \"{prefix}.tab.h\"\n#define YY_USER_ACTION {hook}");
        let rules = format!("%option noyywrap nounput noinput\n%top{{\n{prologue}\n}}\n{WORDS}");
        project.sandbox.write("p.l", rules);
        project.succeed("flex", &["-P", prefix, "-o", &scanner, "p.l"]);
        sources.extend([parser, scanner]);
        main += &format!(
            "{{ void *{prefix}_scan_string(const char *); int {prefix}parse(void);
               {prefix}_scan_string(\" a  b\"); {prefix}parse(); }}\n"
        );
    }
    project.sandbox.write("main.c", main + "}\n");
    project.compile(&sources.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(project.run("").stderr, "");
    for (prefix, source) in [("one", " a  b"), ("two_", " a  b"), ("bare", "a b")] {
        let document = project.valid(&format!("{prefix}yaxx.xml"));
        assert_eq!(project.sandbox.run(&["unparse"], document).text(), source);
    }
}

const PURE: &str = r#"%define api.pure full
%param {void *scanner}
%parse-param {const char *file}
%code {
#include <pthread.h>
#define YYYAXX_XML file
int yylex(YYSTYPE *value, void *scanner);
int yylex_init(void **scanner);
int yylex_destroy(void *scanner);
void *yy_scan_string(const char *text, void *scanner);
static void yyerror(void *scanner, const char *file, const char *message)
{ (void) scanner; (void) file; (void) message; }
}
%token ID NUM
%%
list: ID | list ID | list NUM | list '.';
%%
"#;

fn reentrant_scanner() -> String {
    format!("%option noyywrap reentrant bison-bridge\n%{{\n#include \"g.tab.h\"\n%}}\n{WORDS}")
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn pure_parsers_run_in_threads() {
    let main = r#"static void *parse_own_name(void *name) {
  int round;
  for (round = 0; round < 200; round++) {
    void *scanner;
    yylex_init(&scanner);
    yy_scan_string((char *) name, scanner);
    yyparse(scanner, (char *) name);
    yylex_destroy(scanner);
  }
  return NULL;
}
int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, parse_own_name, "a 1 a.xml");
  parse_own_name("bb  22.xml");
  return pthread_join(other, NULL);
}"#;
    let project = Project::new(&format!("{PURE}{main}")).scanner(&reentrant_scanner());
    project.build(&[HOOK, "-pthread"]);
    assert_eq!(project.run("").stderr, "");
    for name in ["a 1 a.xml", "bb  22.xml"] {
        let interpreted = project.sandbox.with_grammar(&[], name);
        assert_eq!(project.sandbox.read(name), interpreted.text());
    }
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn push_parsers_take_turns_and_may_be_dropped() {
    let main = r#"int main(void) {
  const char *names[] = { "a 1.xml", "bb  22 b.xml", "dropped in the middle of a parse.xml" };
  yypstate *parsers[3];
  void *scanners[3];
  int status[3], i;
  for (i = 0; i < 3; i++) {
    parsers[i] = yypstate_new();
    yylex_init(&scanners[i]);
    yy_scan_string(names[i], scanners[i]);
    status[i] = YYPUSH_MORE;
  }
  for (i = 0; status[1] == YYPUSH_MORE; i = (i + 1) % 3) {
    YYSTYPE value = 0;
    if (status[i] == YYPUSH_MORE)
      status[i] = yypush_parse(parsers[i], yylex(&value, scanners[i]), &value, NULL, names[i]);
  }
  for (i = 0; i < 3; i++) {
    yypstate_delete(parsers[i]);
    yylex_destroy(scanners[i]);
  }
  yypstate_delete(yypstate_new());
  return status[0] + status[1];
}"#;
    let grammar = format!("%define api.push-pull push\n{PURE}{main}");
    let project = Project::new(&grammar)
        .scanner(&reentrant_scanner())
        .hooked();
    assert_eq!(project.run("").status, 0);
    for name in ["a 1.xml", "bb  22 b.xml"] {
        let interpreted = project.sandbox.with_grammar(&[], name);
        assert_eq!(project.sandbox.read(name), interpreted.text());
    }
}

#[test]
#[ignore = "needs bison"]
fn what_it_cannot_make_is_refused() {
    let cases: [(&str, &[&str], &str); 7] = [
        ("%glr-parser", &[], "GLR"),
        ("%language \"C++\"", &["-o", "out.cc"], "in C only"),
        ("%language \"java\"", &[], "in C only"),
        ("", &["--language=c++"], "in C only"),
        ("%skeleton \"lalr1.cc\"", &[], "own %skeleton"),
        ("%skeleton \"glr.c\"", &[], "own %skeleton"),
        ("", &["-S", "./old.c"], "needs Bison 3.8"),
    ];
    for (declaration, options, cause) in cases {
        let project = Project::new(&format!("{declaration}\n%%\ns: 'a';"));
        let as_older_bison = "m4_define([b4_version], [[\"3.5.1\"]])m4_include([./yaxx.c])";
        project.sandbox.write("old.c", as_older_bison);
        let skeleton: &[&str] = if options.contains(&"-S") {
            &[]
        } else {
            &["-S", "./yaxx.c"]
        };
        let run = project
            .sandbox
            .tool("bison", &[skeleton, options, &["g.y"]].concat(), "");
        assert!(
            run.status == 1 && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
    Project::new("%language \"c\"\n%skeleton \"./yaxx.c\"\n%%\ns: 'a';").succeed("bison", &["g.y"]);
}
