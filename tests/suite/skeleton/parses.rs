//! The tree, and what each way through a parse leaves behind.

use super::{HOOK, Project};
use crate::support::WORDS;

#[test]
#[ignore = "needs bison, gcc and xmllint"]
fn elements_are_named_as_in_the_dtd() {
    let grammar = r#"%define api.token.prefix {T_}
%token END 0 "the end" LE "<=" a.b c-d CHAR43 CHAR43-2 .x _.x STRING_if '*' "times"
%%
s: "<=" a.b c-d CHAR43 CHAR43-2 .x _.x STRING_if "times" '+' '\n' '[' ']' '@' '$' '\''
   '\x80' "if" "end if" "a]b[$1@\"" "é" "\t\x41\\" "--" "a-b" "a b" "a_32_b" ",#(" x.y END;
x.y: %empty;"#;
    let project = Project::new(&format!("{EVERY_TOKEN}{grammar}{EVERY_TOKEN_SCANNER}"));
    project.build(&[r#"-DYYYAXX_TEXT="t""#]);
    let run = project.document("");
    for name in [
        "LE",
        "CHAR43-3",
        "_.x-2",
        "STRING_if-2",
        "CHAR42",
        "STRING_233",
        "END",
    ] {
        assert_eq!(run.count(name), 1, "{name} in {}", run.text());
    }
}

const EVERY_TOKEN: &str = "%code {
static int yylex(void);
static void yyerror(const char *message) { (void) message; }
}
";

/// Returns each token once, in the order of their first use.
const EVERY_TOKEN_SCANNER: &str = "
%%
static int yylex(void) {
  static int symbol = YYSYMBOL_YYUNDEF;
  int code = 0;
  if (++symbol >= YYNTOKENS) return 0;
  while (yytranslate[code] != symbol) code++;
  return code;
}
int main(void) { return yyparse(); }
";

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn empty_rules_have_elements_and_mid_rule_actions_none() {
    let grammar = "%%\ns: none b none only_action;\nnone: %empty;\nonly_action: {} {};
b: none { $$ = 1; } ID {} none c none { $$ = $2; };\nc: none | none NUM";
    let project = Project::pair(grammar, WORDS);
    project.build(&[HOOK, &project.comments(r#""/*""#)]);
    project.agrees(" a /* b *//* c */ 1 ");
    project.agrees("a  ");

    Project::pair("%%\ns: %empty", WORDS).hooked().agrees("");
    Project::pair("%%\ns: ID YYEOF", WORDS)
        .hooked()
        .agrees("a ");
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn error_rules_keep_what_they_swallow() {
    let grammar = "%%\nlist: %empty | list line;
line: sum ';' | error ';' { yyerrok; } | '!' sum ';' { YYERROR; } | '?' ID '.' | '?' clear ';';
clear: ID { yyclearin; };\nsum: NUM | sum '+' NUM";
    let project = Project::pair(grammar, WORDS).hooked();
    for source in ["1 + 2 3 + a ; 4;", " a b ; ", "1; ;", " 1 + ;"] {
        project.agrees(source);
    }
    assert_eq!(
        project.tree("! 1 ; 2 ;"),
        "list(list() line(error:! 1 ; 2 ;))"
    );
    assert_eq!(
        project.tree("? a 12 ;"),
        "list(list() line(? clear(ID:a) [error:12] ;))"
    );
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn yybackup_makes_one_token_of_the_symbols() {
    let grammar = "%%\ns: value ';';\nvalue: NUM | '-' ID { YYBACKUP(NUM, 0); }";
    let project = Project::pair(grammar, WORDS).hooked();
    assert_eq!(project.tree(" - a ;"), "s(value(NUM:- a) ;)");
}

const ENDINGS: &str = "%code { #include <stdlib.h>\n}\n%%
list: %empty | list item;
item: NUM | '(' list ')' | '.' { YYACCEPT; } | '!' { YYABORT; } | '<' { return 7; }
    | '>' { _Exit(8); }";

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn yyaccept_ends_the_input() {
    let project = Project::pair(ENDINGS, WORDS).hooked();
    let outline = project.document("1 . 2").outline();
    assert_eq!(outline, "list(list(list() item(NUM:1)) item(.))");

    let run = project.run("( . )");
    assert_eq!((run.status, project.has_document()), (0, false));
    assert!(run.stderr.contains("YYACCEPT"), "{}", run.stderr);
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn a_failed_parse_leaves_no_document() {
    let project = Project::pair(ENDINGS, WORDS).hooked();
    assert_eq!(project.run("1 )").stderr, "syntax error\n");
    assert!(!project.sandbox.path("yaxx.xml").exists());
    let too_deep = "(".repeat(10_000);
    for (source, status) in [("1 )", 1), ("1 !", 1), (&too_deep, 2), ("<", 7), (">", 8)] {
        project.tree("1");
        assert_eq!(project.run(source).status, status);
        assert!(!project.has_document(), "{source}");
    }
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn each_call_writes_its_own_document() {
    let grammar = r#"%code {
static const char *const files[] = { "0.xml", "1.xml", NULL, "3.xml" };
static int calls;
#define YYYAXX_XML files[calls++]
}
%%
line: ID ';' { YYACCEPT; } | ID '(' { yyparse(); } ')' ';' { YYACCEPT; };
%%
int main(void) { int first = yyparse(), second = yyparse(); return first + second + yyparse(); }"#;
    let project = Project::pair(grammar, WORDS).hooked();
    let run = project.run("outer( inner; ); unwanted; last;");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    for (file, source) in [
        ("0.xml", "outer( );"),
        ("1.xml", " inner;"),
        ("3.xml", " last;"),
    ] {
        let document = project.valid(file);
        assert_eq!(project.sandbox.run(&["unparse"], document).text(), source);
    }
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn each_start_symbol_can_be_the_root() {
    let grammar = "%start word number\n%%\nword: ID;\nnumber: NUM;
%%\nint main(void) { return yyparse_number().yystatus; }";
    let project = Project::pair(grammar, WORDS);
    project.build(&[HOOK]);
    assert_eq!(project.run(" 1 ").status, 0);
    assert_eq!(project.restored(), b" 1 ");
    assert!(
        project
            .sandbox
            .read("yaxx.xml")
            .ends_with("</yaxx:number>\n")
    );
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn a_file_that_cannot_be_written_is_reported() {
    let project = Project::pair("%%\nlist: ID | list ID", WORDS).hooked();
    std::fs::create_dir(project.sandbox.path("yaxx.xml")).unwrap();
    let run = project.run("a");
    assert_eq!(run.status, 0);
    assert!(run.stderr.starts_with("yaxx: yaxx.xml: "), "{}", run.stderr);

    std::fs::remove_dir(project.sandbox.path("yaxx.xml")).unwrap();
    let with_little_room = ["-c", "trap '' XFSZ; ulimit -f 1; exec ./parser"];
    let run = project
        .sandbox
        .tool("sh", &with_little_room, "a ".repeat(500));
    assert!(run.stderr.starts_with("yaxx: yaxx.xml: "), "{}", run.stderr);
    assert_eq!((run.status, project.has_document()), (0, false));
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn any_allocation_may_fail() {
    let grammar = r#"%code {
#include <stdlib.h>
static int until_failure;
#define realloc(block, size) (until_failure-- ? realloc(block, size) : NULL)
}
%%
list: %empty | list item;
item: ID | NUM | '(' list ')' | error ';' | '.' { YYACCEPT; };
%%
int main(void) { return scanf("%d", &until_failure) != 1 || yyparse(); }"#;
    let scanner = "%x TEXT\n%%\n' BEGIN TEXT;\n<TEXT>[^'] ;\n<TEXT>' { BEGIN INITIAL; return NUM; }
[a-z]+ return ID;\n\" \" ;\n. return *yytext;";
    let project = Project::pair(grammar, scanner).hooked();
    let source = " a ('b c' (d + e; f)) a'long enough to grow' .";
    let is_short_of_memory = |count: &usize| {
        let run = project.run(format!("{count}{source}"));
        let complaints = run.stderr.matches("out of memory").count();
        assert_eq!(run.status, 0);
        assert_eq!(complaints, usize::from(!project.has_document()));
        complaints == 1
    };
    assert!((0..).take_while(is_short_of_memory).count() > 20);
    assert_eq!(project.restored(), source.as_bytes());
}
