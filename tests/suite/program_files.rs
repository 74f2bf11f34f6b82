//! Which files make up a scanner's program, and which a stranger's grammar cannot read.

use yaxx::Loader;

use crate::support::{Sandbox, WORDS};

const GRAMMAR: &str = "%token A B\n%%\ns: A | B ;";
const HEADER: &str = "#define WHICH B\n";
const OWN_YYLEX: &str = "
#include <stdio.h>
int yylex(void) { return getchar() == EOF ? 0 : B; }
";

/// A language in the folder `p`, which gives `B` if the include is read, and `A` if not.
fn including(include: &str) -> Sandbox {
    let sandbox = Sandbox::bundled("p/g.y");
    sandbox.write("p/g.y", GRAMMAR);
    sandbox.write("p/g.l", scanner_including(include));
    sandbox
}

fn scanner_including(include: &str) -> String {
    let fallback = "#ifndef WHICH\n#define WHICH A\n#endif";
    format!("%{{\n#include {include}\n{fallback}\n%}}\n%%\nx return WHICH;\n")
}

#[track_caller]
fn is_read(sandbox: &Sandbox, args: &[&str]) -> bool {
    sandbox.convert(args, "x", 0).count("B") == 1
}

#[track_caller]
fn trouble(sandbox: &Sandbox, args: &[&str]) -> String {
    let run = sandbox.with_grammar(args, "x");
    assert_eq!(run.status, 2, "{}", run.stderr);
    run.stderr
}

#[test]
fn a_header_may_define_a_macro_that_changes_the_condition() {
    let scanner = r#"%{
#include "tok.h"
%}
%x R
%%
"raw"   { ENTER(R); return WORD; }
[a-z]+  return WORD;
[ \n]+  ;
<R>.+   { BEGIN INITIAL; return RAW; }
"#;
    let sandbox = Sandbox::pair("%token WORD RAW\n%%\ns: WORD RAW ;", scanner);
    sandbox.write("tok.h", "#define ENTER(s) BEGIN(s)\n");
    assert_eq!(sandbox.tree("raw a b c"), "s(WORD:raw RAW: a b c)");
}

#[test]
fn an_included_function_may_read_the_input() {
    let scanner = r#"%{
static void skip_comment(void);
%}
%%
"{"     skip_comment();
[a-z]+  return WORD;
[ \n]+  ;
%%
#include "helpers.inc"
"#;
    let helper = "static void skip_comment(void) { int c; while ((c = input()) > 0 && c != '}'); }";
    let sandbox = Sandbox::pair("%token WORD\n%%\ns: %empty | s WORD ;", scanner);
    sandbox.write("helpers.inc", helper);
    assert_eq!(sandbox.convert(&[], "a { not code } b", 0).count("WORD"), 2);
}

#[test]
fn the_hint_sources_adds_a_c_file() {
    let scanner = r#"%{
extern int buf_len;
void buf_add(int n);
%}
%x S
%%
\"        { buf_len = 0; BEGIN S; }
<S>[^"]+  buf_add(yyleng);
<S>\"     { BEGIN INITIAL; return buf_len ? STRING : EMPTY; }
[ \n]+    ;
"#;
    let sandbox = Sandbox::pair("%token STRING EMPTY\n%%\ns: STRING EMPTY ;", scanner);
    let sandbox = sandbox.hints("sources = ['ext.c']");
    let source = "int buf_len;\nvoid buf_add(int n) { buf_len += n; }\n";
    sandbox.write("ext.c", source);
    assert_eq!(sandbox.tree(r#""abc" """#), r#"s(STRING:"abc" EMPTY:"")"#);
}

#[test]
fn a_quoted_include_is_looked_for_beside_its_file_and_from_the_folders_above() {
    for name in ["x.h", "sub/../x.h", "../p/x.h", "p/x.h", "sub/outer.h"] {
        let sandbox = including(&format!("\"{name}\""));
        sandbox.write("p/x.h", HEADER);
        sandbox.write("p/sub/outer.h", "#include \"inner.h\"\n");
        sandbox.write("p/sub/inner.h", HEADER);
        assert!(is_read(&sandbox, &[]), "{name}");
    }
}

#[test]
fn an_include_in_angle_brackets_needs_a_named_folder() {
    let sandbox = including("<x.h>");
    sandbox.write("p/x.h", HEADER);
    assert!(!is_read(&sandbox, &[]));
    assert!(is_read(&sandbox, &["-I", "p"]));
    sandbox.write("p/g.yaxx", "include = ['.']");
    assert!(is_read(&sandbox, &[]));
}

#[test]
fn no_path_leads_out_of_the_folders() {
    let sandbox = including("\"x.h\"");
    sandbox.write("secret.h", HEADER);
    sandbox.write("p2/secret.h", HEADER);
    sandbox.write("p/g.yaxx", "include = ['..', '../p2']");
    let absolute = sandbox.path("secret.h").display().to_string();
    for name in ["secret.h", "../secret.h", "../p2/secret.h", &absolute] {
        sandbox.write("p/g.l", scanner_including(&format!("\"{name}\"")));
        assert!(!is_read(&sandbox, &[]), "{name}");
        assert!(is_read(&sandbox, &["-I", "."]), "{name}");
    }
}

#[test]
#[cfg(unix)]
fn nor_does_a_link() {
    for (name, link) in [
        ("link.h", "../secret.h p/link.h"),
        ("up/secret.h", ".. p/up"),
    ] {
        let sandbox = including(&format!("\"{name}\""));
        sandbox.write("secret.h", HEADER);
        sandbox.shell(&format!("ln -s {link}"));
        assert!(!is_read(&sandbox, &[]), "{name}");
        assert!(is_read(&sandbox, &["-I", "."]), "{name}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_the_place_of_the_scanner_or_the_hints_shows_no_other_file() {
    for name in ["g.l", "g.yaxx"] {
        let sandbox = including("\"x.h\"");
        sandbox.write("notes.txt", "private words");
        sandbox.shell(&format!("ln -sf ../notes.txt p/{name}"));
        let run = sandbox.with_grammar(&[], "x");
        assert!(!run.stderr.contains("private"), "{}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn only_regular_files_are_read() {
    for command in ["mkfifo", "mkdir"] {
        let sandbox = including("\"x.h\"");
        assert_eq!(sandbox.shell(&format!("{command} p/x.h")).status, 0);
        assert!(!is_read(&sandbox, &[]));
    }
}

#[test]
fn a_hint_cannot_tell_a_file_outside_from_a_missing_one() {
    for hints in ["sources = ['../secret.c']", "scanner = '../secret.c'"] {
        let sandbox = including("\"x.h\"");
        sandbox.write("p/g.yaxx", hints);
        let missing = trouble(&sandbox, &[]);
        assert!(missing.contains("found no file ../secret.c"), "{missing}");
        sandbox.write("secret.c", HEADER);
        assert_eq!(trouble(&sandbox, &[]), missing);
    }
}

#[test]
fn a_hinted_scanner_elsewhere_may_read_only_the_c_beside_it() {
    let sandbox = including("\"x.h\"");
    sandbox.write("p/g.yaxx", "scanner = '../q/scan.l'");
    for (name, expected) in [("x.h", true), ("x.txt", false), ("sub/x.h", false)] {
        sandbox.write("q/scan.l", scanner_including(&format!("\"{name}\"")));
        sandbox.write(&format!("q/{name}"), HEADER);
        assert_eq!(is_read(&sandbox, &[]), expected, "{name}");
        assert!(is_read(&sandbox, &["--lexer", "q/scan.l"]), "{name}");
    }
}

#[test]
fn what_bison_or_flex_wrote_is_passed_over() {
    for (name, banner) in [
        ("y.tab.h", ""),
        ("parse.h", "/* A Bison parser, made by GNU Bison 3.8.2.  */"),
        ("scan.h", "\n/* A lexical scanner generated by flex */"),
    ] {
        let sandbox = including(&format!("\"{name}\""));
        sandbox.write(&format!("p/{name}"), format!("{banner}\n{HEADER}"));
        assert!(!is_read(&sandbox, &[]), "{name}");
    }
}

#[test]
fn too_much_c_is_refused() {
    let sandbox = including("\"x.h\"");
    sandbox.write("p/x.h", " ".repeat((4 << 20) + 1));
    assert!(trouble(&sandbox, &[]).contains("larger than 4 MiB"));

    let includes = |count| (0..count).map(|number| format!("#include \"{number}.h\"\n"));
    sandbox.write("p/x.h", includes(1000).collect::<String>());
    let folders = format!("include = [{}]", "'none',".repeat(1000));
    sandbox.write("p/g.yaxx", folders);
    assert!(trouble(&sandbox, &[]).contains("more than 250000 places"));

    (0..1000).for_each(|number| sandbox.write(&format!("p/{number}.h"), ""));
    assert!(trouble(&sandbox, &[]).contains("may have 1000 C files"));
}

#[test]
fn an_included_file_is_not_overwritten() {
    let sandbox = including("\"x.h\"");
    sandbox.write("p/x.h", HEADER);
    trouble(&sandbox, &["-o", "p/x.h"]);
    assert_eq!(sandbox.read("p/x.h"), HEADER);
}

#[test]
fn a_language_given_as_text_reads_only_the_folders_that_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("x.h", HEADER);
    let include = format!("\"{}\"", sandbox.path("x.h").display());
    let loader = || Loader::from_text(GRAMMAR).scanner_text(scanner_including(&include));
    let files = |loader: Loader| loader.load().unwrap().files().len();
    assert_eq!(files(loader()), 0);
    assert_eq!(files(loader().include(sandbox.path(""))), 1);
}

#[test]
fn a_yylex_of_its_own_beats_an_unrelated_flex_file() {
    let sandbox = Sandbox::bundled("g.y");
    sandbox.write("other.l", "%%\nx return A;\n");
    sandbox.write("g.y", GRAMMAR);
    assert_eq!(sandbox.tree("x"), "s(A:x)");

    sandbox.write("g.y", format!("{GRAMMAR}\n%%{OWN_YYLEX}"));
    assert_eq!(sandbox.tree("x"), "s(B:x)");

    sandbox.write("g.y", GRAMMAR);
    sandbox.write("lex.c", OWN_YYLEX);
    assert_eq!(sandbox.hints("sources = ['lex.c']").tree("x"), "s(B:x)");
}

#[test]
fn a_hint_names_the_pointer_that_a_yylex_reads() {
    let yylex = "const char *cursor;
int yylex(void) {
  while (*cursor == ' ') cursor++;
  return *cursor ? *cursor++ : 0;
}";
    let sandbox = Sandbox::bundled("g.y").hints("input = 'cursor'");
    sandbox.write("g.y", format!("%%\ns: 'a' 'b' ;\n%%\n{yylex}"));
    assert_eq!(sandbox.tree(" a  b "), "s(a b)");
}

#[test]
fn a_flex_file_is_found_although_the_grammar_wraps_it() {
    let sandbox = Sandbox::bundled("g.y");
    let wrapper = "int yylex() { return raw_lex(); }";
    sandbox.write("g.y", format!("{GRAMMAR}\n%%\n{wrapper}\n"));
    let scanner = "%{\n#define YY_DECL int raw_lex(void)\n%}\n%%\nx return A;\n";
    sandbox.write("scan.l", scanner);
    assert_eq!(sandbox.tree("x"), "s(A:x)");
}

#[test]
fn a_missing_scanner_is_explained() {
    let sandbox = Sandbox::bundled("g.y");
    sandbox.write("g.y", GRAMMAR);
    let message = trouble(&sandbox, &[]);
    for part in ["no scanner beside g.y", "`sources`", "yaxx skeleton"] {
        assert!(message.contains(part), "{message}");
    }
    sandbox.write("a.l", WORDS);
    sandbox.write("b.l", WORDS);
    assert!(trouble(&sandbox, &[]).contains("several scanners (a.l, b.l)"));
}
