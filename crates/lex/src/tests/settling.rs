//! What is settled at load time. How actions run is tested end to end.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Lexemes};

use super::Fixture;
use crate::code::{Effect, Outcome};
use crate::{Scanner, ScannerOptions};

const GRAMMAR: &str = "%token A 300 B 301 LEX_ERROR 302\n%%\ns: A | B ;";
const A: Outcome = Outcome::Return(300);

fn spec(declarations: &str, actions: &[&str]) -> String {
    let rules = (0..)
        .zip(actions)
        .map(|(number, action)| format!("{number}.+ {action}\n"));
    format!(
        "%x S\n%{{\n{declarations}\n%}}\n%%\n{}",
        rules.collect::<String>()
    )
}

fn try_build(declarations: &str, actions: &[&str]) -> Result<Scanner, Vec<Diagnostic>> {
    let fixture = Fixture::read(
        GRAMMAR,
        Some(&spec(declarations, actions)),
        ScannerOptions::default(),
    );
    fixture.map(|it| it.scanner)
}

fn build(declarations: &str, actions: &[&str]) -> Scanner {
    try_build(declarations, actions).unwrap()
}

#[track_caller]
fn assert_static(declarations: &str, action: &str, outcome: Outcome) {
    let expected = Some(Effect {
        begin: None,
        outcome,
    });
    assert_eq!(
        build(declarations, &[action]).rules[0].effect,
        expected,
        "{action}"
    );
}

#[test]
fn code_that_builds_values_is_dropped() {
    let declarations = "int column; char buffer[99], *end;
        void count(void) { for (char *p = yytext; *p; p++) column = *p == '\\n' ? 0 : column + 1; }
        void add(char *from) { while (*from) *end++ = *from++; }
        int token(int kind) { count(); return kind; }";
    for action in [
        "{ count(); yylval.s = strdup(yytext); if (!yylval.s) error(); return A; }",
        "{ if ((yylval->s = intern(yytext)) == NULL) { yyerror(\"memory\"); return 0; } return A; }",
        "{ if (!convert(yytext, &yylval)) return LEX_ERROR; return A; }",
        "{ if (yyleng > 3) { add(yytext); return A; } else return A; }",
        "return token(A);",
        "{ *yylloc = yytext - yyextra->start; return A; }",
        "{ int n = bad_digits(yytext); if (stream.fail() || invalid(yytext)) error(); return A; }",
        "{ try { yylval.d = cast<double>(yytext); return token::A; } catch (bad &) {} }",
        "{ auto t = yy::parser::make_A(std::string(yytext), loc); return t; }",
        "return yy::parser::symbol_type(token::A, loc);",
        "{ run([&](int x) { x++; }); return A; }",
    ] {
        assert_static(declarations, action, A);
    }
    assert_static(declarations, "{ add(yytext); ECHO; }", Outcome::Continue);
    assert_static(
        declarations,
        "return token(*yytext);",
        Outcome::ReturnFirstByte,
    );
    assert_static(declarations, "return yylex();", Outcome::Continue);
    assert_static(declarations, "{ count(); REJECT; }", Outcome::Reject);
}

#[test]
fn a_count_is_kept_only_if_something_depends_on_it() {
    let counts = "{ lines++; BEGIN S; }";
    let shown = build("int lines;", &[counts, "yyerror(\"line %d\", lines);"]);
    assert_eq!(
        shown.rules[0].effect,
        Some(Effect {
            begin: Some(1),
            outcome: Outcome::Continue
        })
    );
    let tested = build("int lines;", &[counts, "if (lines) return A;"]);
    assert_eq!(tested.rules[0].effect, None);
}

#[test]
fn stores_through_pointers_are_kept_where_they_are_read() {
    let declarations = "char seen[9], other[9]; void put(char *to) { *to = 1; }";
    let program = build(
        declarations,
        &["put(seen);", "other[0] = 1;", "if (seen[0]) return A;"],
    );
    assert_eq!(program.rules[0].effect, None);
    assert!(program.rules[1].effect.is_some());
}

#[test]
fn a_variable_that_nothing_changes_is_a_constant() {
    assert_static("int strict = 1;", "return strict ? A : B;", A);
}

#[test]
fn a_macro_goes_on_after_a_backslash_however_the_line_ends() {
    for end in ["\n", "\r\n", " \t\n", " \r\n"] {
        assert_static(&format!("#define GIVE \\{end} return A"), "GIVE;", A);
    }
}

#[test]
fn exploding_macros_are_refused() {
    let doubling = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1));
    let errors = try_build(&doubling.collect::<String>(), &["M39"])
        .err()
        .unwrap();
    assert!(errors[0].message.contains("macros expand"));
    let nested = format!("{}1{}", "F(".repeat(500), ")".repeat(500));
    assert!(try_build("#define F(x) x", &[&nested]).is_err());
}

#[test]
fn returned_codes_follow_variables_and_tables() {
    let table = "struct { char *word; int token; } table[] = {{\"b\", B}};";
    let actions = [
        "{ int t = A; if (yyleng) t = table[0].token; return t; }",
        "return yytext[0];",
        "return GONE;",
    ];
    let program = build(table, &actions);
    let returned = program.returned_codes();
    assert_eq!(returned.codes, [0, 300, 301]);
    assert!(returned.any_byte && returned.is_complete);
    let start = spec(table, &actions).find("GONE").unwrap();
    assert_eq!(
        returned.unknown_names,
        [("GONE".to_owned(), start..start + 4)]
    );
    assert!(
        !build("", &["return lookup(yytext);"])
            .returned_codes()
            .is_complete
    );
}

#[test]
fn mangled_code_ends_without_a_panic() {
    const CODE: &str = "struct w { char * s ; int t ; } ws [ ] = { { \"a\" , A } } ; char b [ 9 ] , * p ; \
        std :: string s ; std :: map < int , int > m ; int f ( int n ) { switch ( n ) { case 1 : \
        return f ( n - 1 ) ; default : p = strcpy ( b , yytext ) + n ; } memset ( p , n , 2 ) ; \
        sscanf ( b , \"%d\" , & n ) ; s += * p ++ ; m [ n ] = s . size ( ) ; if ( g ( & n ) ) BEGIN 0 ; \
        else yyless ( n ) ; return n && u -> v ? ws [ n ] . t : ( char ) sizeof b ; }";
    let words: Vec<_> = CODE.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut mangled = words.clone();
        for _ in 0..random.usize(1..5) {
            let (at, from) = (random.usize(..mangled.len()), random.usize(..words.len()));
            let inserted = words[from..].iter().take(random.usize(..4)).copied();
            mangled.splice(at..at + random.usize(..2), inserted);
        }
        let text = format!("%%\n.+ return f(yyleng);\n%%\n{}", mangled.join(" "));
        let Ok(Fixture { scanner, .. }) =
            Fixture::read(GRAMMAR, Some(&text), ScannerOptions::default())
        else {
            continue;
        };
        let mut lexemes = Lexemes::default();
        scanner
            .start()
            .run(&mut Input::whole(b"12"), &mut lexemes, 1);
        assert!(
            lexemes.kinds.last().is_some_and(|kind| kind.is_token()),
            "{text}"
        );
    }
}
