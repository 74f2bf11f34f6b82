//! Where text comes from, and which element it goes to.

use super::{HOOK, Project};
use crate::support::WORDS;

const ITEMS: &str = "%token STRING\n%%\nitems: %empty | items item;
item: ID | NUM | STRING | '\\n' | '-' | '>'";

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn every_byte_is_kept() {
    let scanner =
        "%%\n[a-z]+ return ID;\n\\\"[^\"]*\\\" return STRING;\n\\303|\\251 return NUM;\n.|\\n ;";
    let project = Project::pair(ITEMS, scanner).hooked();
    let awkward: &[&[u8]] = &[
        b"",
        b" \r\n",
        b"\xEF\xBB\xBF a\r\nb\rc",
        b"\"]]> & < \0 \x0C \r\" \0\x01 ?? ",
        b"\"\xFF \xC3 \xED\xA0\x80 \xC0\x80 \xF4\x90\x80\x80 \xE2\x82\" \xF0\x9F",
        "é \"\u{FFFE}\u{FFFF}\u{FFFD}\u{7F}😀\" 😀 ü".as_bytes(),
    ];
    for source in awkward {
        project.agrees(source);
        assert_eq!(project.restored(), *source);
    }
}

const TRICKS: &str = r##"%x COMMENT LINE TEXT MORE AGAIN AFTER NAME
%%
"/*"              BEGIN COMMENT;
<COMMENT>"*/"     BEGIN INITIAL;
<COMMENT>.|\n     ;
"#"               BEGIN LINE;
<LINE>.           ;
<LINE>\n          { BEGIN INITIAL; return '\n'; }
\"                BEGIN TEXT;
<TEXT>[^"\\]+|\\. ;
<TEXT>\"\+        BEGIN INITIAL;
use               BEGIN NAME;
<NAME>" "         ;
<NAME>[a-z]+      { BEGIN INITIAL; return ID; }
<TEXT>\"          { BEGIN INITIAL; return STRING; }
'                 { BEGIN MORE; yymore(); }
<MORE>[^']        yymore();
<MORE>'           { BEGIN INITIAL; return STRING; }
"<"[a-z]+">"      BEGIN AFTER;
<AFTER>" "+       ;
<AFTER>.|\n       { yyless(0); BEGIN INITIAL; return STRING; }
"->"              { yyless(1); return '-'; }
"!"[a-z]+         yyless(1);
"="[a-z]          unput(yytext[1]);
"%"               { unput('-'); unput('7'); }
[0-9]+            { yyless(0); BEGIN AGAIN; }
<AGAIN>[0-9]+     { BEGIN INITIAL; return NUM; }
abc               REJECT;
[a-z]+/"?"        return NUM;
[a-z]+            return ID;
[-\n>]            return yytext[0];
" "+              continue;
.                 ;
"##;

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn matches_are_grouped_as_the_interpreter_groups_them() {
    const PIECES: &[&str] = &[
        "/* c\n */",
        "/**/",
        "# c \n",
        "\"a\\\" b\"",
        "\"x\"+",
        "use  it",
        "\" \"",
        "'q r'",
        "<t>  x",
        "->",
        "!word",
        "=e",
        "%",
        "12",
        "abc",
        "is?",
        "word",
        " ",
        "  ",
        "\n",
        "$",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    let mut source = |count| -> String {
        let pieces = std::iter::repeat_with(|| PIECES[random.usize(..PIECES.len())]);
        pieces.take(count).collect()
    };
    // Flex refills its buffer after each byte, or seldom.
    for (option, read_size) in [("", 1), ("", 8192), ("%array\n", 7)] {
        let project = Project::pair(ITEMS, &format!("{option}{TRICKS}"));
        let comments = project.comments(r##""/*", "#""##);
        project.build(&[HOOK, &comments, &format!("-DYY_READ_BUF_SIZE={read_size}")]);
        PIECES.iter().for_each(|piece| project.agrees(piece));
        project.agrees("a /* never closed");
        project.agrees(source(2000));
    }
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn a_token_from_the_end_rule_is_empty() {
    let scanner = "%%\n[a-z]+ return ID;\n\" \"+ continue;
<<EOF>> { static int seen; return seen++ ? 0 : '\\n'; }";
    let project = Project::pair(ITEMS, scanner).hooked();
    for source in ["a  ", " ", "a", ""] {
        project.agrees(source);
    }
}

#[test]
#[ignore = "needs bison, flex, gcc, g++ and xmllint"]
fn what_input_reads_is_kept_or_missed_aloud() {
    let scanner = r##"%%
"#"    { int c; do { char byte = c = input(); yyyaxx_scanned(&byte, 1); } while (c != '\n'); unput(c); }
"{"    { int c; while ((c = input()) != 0 && c != '}') if (c == '*') { c = input(); unput(c); } }
"<"    { while (input() != '>') continue; return STRING; }
"-"    { int next = input(); unput(next); return '-'; }
[a-z]+ return ID;
\n     return '\n';
"##;
    let source = "-a# b\nc{ * d **}<e f>".repeat(9) + "{ never closed";
    let project = Project::pair(ITEMS, scanner);
    for dialect in [["-xc", "-std=gnu99"], ["-xc++", "-Dinput=yyinput"]] {
        project.build(&[
            HOOK,
            "-DYY_READ_BUF_SIZE=5",
            dialect[0],
            dialect[1],
            "-lstdc++",
        ]);
        project.agrees(&source);
    }

    project.build(&[HOOK, "-std=c89", "-D_POSIX_SOURCE"]);
    project.agrees("-a# b\nc");
    let run = project.document("a{ b }c");
    assert!(run.stderr.contains("input()"), "{}", run.stderr);
    assert_eq!(project.restored(), b"a c");
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn without_a_hook_a_space_parts_the_tokens() {
    let project = Project::pair("%%\nsum: NUM | sum '<' NUM", WORDS);
    project.build(&[]);
    let run = project.document("\n1</* two */22  <333\n");
    assert_eq!(run.outline(), "sum(sum(sum(NUM:1) < NUM:22) < NUM:333)");
    assert_eq!(project.restored(), b"1 < 22 < 333");
}

#[test]
#[ignore = "needs bison, gcc and xmllint"]
fn a_macro_gives_the_text_where_there_is_no_yytext() {
    let project = Project::new(
        r#"%{
static int count;
static int yylex(void);
static void yyerror(const char *message) { (void) message; }
%}
%token ID
%%
pair: ID '+' ID;
%%
static int yylex(void) { return ++count > 3 ? 0 : count == 2 ? '+' : ID; }
int main(void) { return yyparse(); }
"#,
    );
    project.build(&[r#"-DYYYAXX_TEXT=yychar == ID ? "x" : "+""#]);
    assert_eq!(project.document("").outline(), "pair(ID:x + ID:x)");

    project.build(&[]);
    let run = project.document("");
    assert_eq!(run.outline(), "pair(ID() + ID())");
    assert!(run.stderr.contains("YYYAXX_TEXT"), "{}", run.stderr);
}
