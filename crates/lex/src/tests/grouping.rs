//! Which matches make one lexeme.

use yaxx_text::source::Kind;

use super::{Fixture, GRAMMAR, check};
use crate::ScannerOptions;

const WORDS: &str = "[a-z]+ return ID;\n[ \\r\\n] ;\n";

const BLOCK_COMMENTS: &str = r#"
"/*"            BEGIN BLOCK_COMMENT;
<BLOCK_COMMENT>{
  "*/"          BEGIN INITIAL;
  .             ;
  \n            ;
}
"#;

const STRINGS: &str = r#"
<INITIAL,MODE>\"  { outer = YY_START; BEGIN TEXT; }
<TEXT>\"        { BEGIN outer; return STRING; }
<TEXT>\\.|.     ;
<TEXT>\n        ;
"#;

fn spec(rules: &str) -> String {
    format!("%{{\nint outer;\n%}}\n%s MODE LINE\n%x BLOCK_COMMENT TEXT AFTER\n%%\n{rules}{WORDS}")
}

#[test]
fn a_comment_in_a_start_condition_is_one_skip() {
    let expected = "ID(a) _( ) comment(/* b\n c */) comment(/**/) _( \n) comment(/* d\ne)";
    check(
        &spec(BLOCK_COMMENTS),
        "a /* b\n c *//**/ \n/* d\ne",
        expected,
    );
}

#[test]
fn a_comment_read_by_input_is_one_skip() {
    let rule = "\"{\" { /* a comment */ int c; while ((c = input()) != '}' && c > 0) ; }\n";
    check(&spec(rule), "{a b} c", "comment({a b}) _( ) ID(c)");
}

#[test]
fn the_line_break_after_a_comment_is_space() {
    let expected = "comment(# a ) _(\r\n  ) comment(# b) _(\n) ID(c)";
    check(
        &spec("[ ]*#.*\\n /* comment */\n"),
        "# a \r\n  # b\nc",
        expected,
    );
}

#[test]
fn a_string_in_a_start_condition_is_one_token() {
    let expected = "ID(a) _( ) STRING(\" b\\\"\n\") STRING(\"\") STRING(\"\n\")";
    check(&spec(STRINGS), "a \" b\\\"\n\"\"\"\"\n\"", expected);
}

#[test]
fn a_mode_switch_is_a_skip_of_its_own() {
    let spec = spec(&format!("EXEC BEGIN MODE;\n{STRINGS}"));
    check(&spec, "EXEC a", "skip(EXEC) _( ) ID(a)");
    check(&spec, "EXEC \"a\"", "skip(EXEC) _( ) STRING(\"a\")");
}

#[test]
fn a_string_may_end_with_a_look_at_what_follows() {
    let rules = r"
'               BEGIN TEXT;
<TEXT>[^']+     ;
<TEXT>'         BEGIN AFTER;
<AFTER>\n[ ]*'  BEGIN TEXT;
<AFTER>.|\n     { yyless(0); BEGIN INITIAL; return STRING; }
<AFTER><<EOF>>  { BEGIN INITIAL; return STRING; }
";
    check(
        &spec(rules),
        "'a'\n 'b' c' '",
        "STRING('a'\n 'b') _( ) ID(c) STRING(' ')",
    );
}

#[test]
fn a_name_does_not_take_in_what_the_scanner_looks_past() {
    let rules = r#"
[a-z]+          BEGIN AFTER;
<AFTER>[ ]      ;
<AFTER>"/*"     BEGIN BLOCK_COMMENT;
<BLOCK_COMMENT>"*/" BEGIN AFTER;
<BLOCK_COMMENT>.    ;
<AFTER>.        { yyless(0); BEGIN INITIAL; return ID; }
;               return ';';
"#;
    check(
        &spec(rules),
        " a  /* b */ ;",
        "_( ) ID(a) _(  ) comment(/* b */) _( ) ';'(;)",
    );
}

#[test]
fn a_line_break_that_is_a_token_leaves_its_comment_a_skip() {
    let rules =
        "# BEGIN TEXT;\n<TEXT>. ;\n<TEXT>\\n {BEGIN 0; return NEWLINE;}\n\\n return NEWLINE;\n";
    check(&spec(rules), "# a b\nc", "skip(# a b) NEWLINE(\n) ID(c)");
    let rules = |token| {
        format!("# BEGIN BLOCK_COMMENT;\n<BLOCK_COMMENT>\\n {{BEGIN 0; return {token};}}\n")
    };
    check(
        &spec(&rules("NEWLINE")),
        "# a\n",
        "comment(# a) NEWLINE(\n)",
    );
    check(&spec(&rules("COMMENT")), "# a\n", "COMMENT(# a\n)");
}

#[test]
fn a_word_that_returns_nothing_belongs_to_the_token_that_it_leads_to() {
    let rules = "USE BEGIN TEXT;\n<TEXT>[ ] ;\n<TEXT>[a-z]+ {BEGIN 0; return STRING;}\n";
    check(&spec(rules), "USE  a", "STRING(USE  a)");
}

#[test]
fn adjacent_strings_that_return_one_token_are_all_its_text() {
    let rules = r#"
\"               BEGIN TEXT;
<TEXT>[^"]+      ;
<TEXT>\"/[ ]*\"  BEGIN INITIAL;
<TEXT>\"         { BEGIN INITIAL; return STRING; }
'                BEGIN AFTER;
<AFTER>[^']+     ;
<AFTER>'         BEGIN INITIAL;
"#;
    let expected = r#"STRING("a" "b""c") _( ) ID(d) _( ) skip('e') _( ) ID(f)"#;
    check(&spec(rules), r#""a" "b""c" d 'e' f"#, expected);
}

#[test]
fn a_mode_that_white_space_starts_joins_nothing() {
    let rules = "\\n BEGIN LINE;\n<LINE>[0-9] {BEGIN 0; return A;}\n#[a-z] /* comment */\n";
    check(
        &spec(rules),
        "\n #a #b 1",
        "_(\n ) comment(#a) _( ) comment(#b) _( ) A(1)",
    );
}

#[test]
fn hints_name_skips_by_their_longest_prefix() {
    let skips = [
        ("#", Kind::DIRECTIVE),
        ("#if 0", Kind::INACTIVE),
        ("--", Kind::COMMENT),
    ]
    .map(|(prefix, kind)| (prefix.to_owned(), kind));
    let options = ScannerOptions {
        skips: &skips,
        ..ScannerOptions::default()
    };
    let fixture = Fixture::with(
        GRAMMAR,
        &spec(&format!("[ ]*(#|--).* ;{BLOCK_COMMENTS}")),
        options,
    );
    assert_eq!(
        fixture.show(" #if 1\n#if 0\n-- a\n/* b */"),
        "_( ) directive(#if 1) _(\n) inactive(#if 0) _(\n) comment(-- a) _(\n) skip(/* b */)"
    );
}

#[test]
fn a_mode_switch_is_not_joined_to_a_token_that_switches_again() {
    let rules = "EXEC BEGIN MODE;\n<MODE>; {BEGIN LINE; return ';';}\n\
        <MODE>' BEGIN TEXT;\n<TEXT>' {BEGIN LINE; return STRING;}\n";
    check(&spec(rules), "EXEC ;", "skip(EXEC) _( ) ';'(;)");
    check(&spec(rules), "EXEC 'a'", "skip(EXEC) _( ) STRING('a')");
}

#[test]
fn a_detour_without_text_opens_with_what_follows() {
    let rules =
        "<INITIAL>[ '] {yyless(0); BEGIN MODE;}\n<MODE>'[a-z] ;\n<MODE>; {BEGIN 0; return A;}\n";
    check(&spec(rules), " ;", "_( ) A(;)");
    check(&spec(rules), "'a;", "A('a;)");
}

#[test]
fn a_name_does_not_take_in_what_is_skipped_everywhere() {
    let rules = "[a-z]+ BEGIN AFTER;\n<*>\"//\".* ;\n<AFTER>[ \\n] ;\n\
        <AFTER>. {yyless(0); BEGIN 0; return ID;}\n; return ';';\n";
    check(
        &spec(rules),
        "a // b\n;",
        "ID(a) _( ) skip(// b) _(\n) ';'(;)",
    );
}

#[test]
fn what_is_collected_between_a_token_that_enters_and_one_that_leaves_is_the_second() {
    let rules = r#"
"%%"            { BEGIN TEXT; return A; }
<TEXT>"/*"      BEGIN BLOCK_COMMENT;
<BLOCK_COMMENT>"*/" BEGIN TEXT;
<TEXT>[ ]       ;
<TEXT>,         return B;
<TEXT>;         { BEGIN INITIAL; return STRING; }
<TEXT>0         ;
<TEXT>.         append(yytext);
<TEXT><<EOF>>   { BEGIN INITIAL; return STRING; }
"#;
    let spec = spec(rules);
    check(&spec, "%% a /**/ b", "A(%%) _( ) STRING(a /**/ b)");
    check(
        &spec,
        "%% /**/ ;",
        "A(%%) _( ) comment(/**/) _( ) STRING(;)",
    );
    check(&spec, "%%0;", "A(%%) skip(0) STRING(;)");
    // With a token in between, the condition is a mode.
    check(&spec, "%%a,b;", "A(%%) skip(a) B(,) skip(b) STRING(;)");
}
