//! Programs with a `yylex` of their own, in the ways that people write one.

use super::{Fixture, GRAMMAR};
use crate::ScannerOptions;

const TEXT: &str = "one+two /* a \"note\" */ \"a b\"; # end\n  x";
const TOKENS: &str = "ID(one) '+'(+) ID(two) _( ) skip(/* a \"note\" */) _( ) STRING(\"a b\") ';'(;) \
    _( ) skip(# end) _(\n  ) ID(x)";

/// A scanner over the macros `PEEK`, and `NEXT` which also moves on.
const SCANNER: &str = "
    for (;;) {
      int c = NEXT;
      if (c == '#') while (PEEK != '\\n' && PEEK > 0) NEXT;
      else if (c == '/' && PEEK == '*') {
        for (NEXT; (c = NEXT) != '*' || PEEK != '/';) if (c <= 0) { yyerror(\"open\"); return 0; }
        NEXT;
      } else if (c == '\"') {
        while ((c = NEXT) != '\"') if (c <= 0) return 0;
        return STRING;
      } else if (isalpha(c)) {
        while (isalpha(PEEK)) NEXT;
        return ID;
      } else if (!isspace(c)) return c;
    }";

fn read(code: &str, input: Option<&str>) -> Result<Fixture, String> {
    let options = ScannerOptions {
        input,
        ..ScannerOptions::default()
    };
    Fixture::read(&format!("{GRAMMAR}\n%%\n{code}"), None, options)
        .map_err(|it| it[0].message.clone())
}

fn reading(declarations: &str, peek: &str, next: &str) -> String {
    format!(
        "{declarations}\n#define PEEK ({peek})\n#define NEXT ({next})\nint yylex(void) {{ {SCANNER} }}"
    )
}

#[test]
fn each_way_to_read_gives_the_same_tokens() {
    let line = "char line[9], *p = line; int more(void) { return *p || fgets(p = line, 9, stdin) || (*p = 0); }";
    let whole =
        "char text[99]; int at; int main(void) { fread(text, 1, 99, stdin); return yyparse(); }";
    let held = "int c1; int next(void) { int c = c1; c1 = getchar(); return c; }
        int main(void) { next(); return yyparse(); }";
    let stored = "char *rest, held; int next(void) { int c = held; held = 0; return c ? c : *rest ? *rest++ : 0; }";
    let by_file = "FILE *in; int get(void) { return in ? getc(in) : EOF; }
        int run(void) { return yyparse(); } int run_on(FILE *file) { in = file; return run(); }";
    let ways = [
        (reading("", "ungetc(getchar(), stdin)", "getchar()"), None),
        (reading("", "std::cin.peek()", "std::cin.get()"), None),
        (reading(line, "more() ? *p : 0", "more() ? *p++ : 0"), None),
        (
            reading(whole, "text[at]", "text[at] ? text[at++] : 0"),
            None,
        ),
        (reading(stored, "held = next()", "next()"), Some("rest")),
        (reading(by_file, "ungetc(get(), in)", "get()"), None),
        (
            reading(
                &stored.replace("*rest ? *rest++ : 0", "getchar()"),
                "held = next()",
                "next()",
            ),
            None,
        ),
        (reading(held, "c1", "next()"), None),
        (
            reading("const char *rest;", "*rest", "*rest ? *rest++ : 0"),
            Some("rest"),
        ),
        (
            reading(
                "struct { char *at; } *state;",
                "*state->at",
                "*state->at ? *state->at++ : 0",
            ),
            Some("state->at"),
        ),
    ];
    for (code, input) in ways {
        assert_eq!(read(&code, input).unwrap().show(TEXT), TOKENS, "{code}");
    }
}

#[test]
fn scanf_reads_only_what_it_converts() {
    let code = "int yylex(void) { double d; int c; while ((c = getchar()) == ' ') ;
        if (isdigit(c)) { ungetc(c, stdin); scanf(\"%lf\", &d); return d < 2 ? A : B; } return c; }";
    assert_eq!(
        read(code, None).unwrap().show("1.5e0+ 25 \n"),
        "A(1.5e0) '+'(+) _( ) B(25) _( ) '\\n'(\n)"
    );
}

#[test]
fn a_scanner_that_cannot_be_followed_says_why() {
    let unread = read(&reading("const char *rest;", "*rest", "*rest++"), None);
    assert!(unread.err().unwrap().contains("does not read its input"));
    let copies = "char text[99], *rest; int main(void) { fread(text, 1, 99, stdin); rest = strdup(text); return yyparse(); }";
    let scanned = read(&reading(copies, "*rest", "*rest ? *rest++ : 0"), None)
        .unwrap()
        .scan(b"a b");
    assert!(scanned.diagnostics[0].message.contains("scans a copy"));
    let stores = "int store[2], count; int get(void) { return count ? store[--count] : getchar(); }
        int yylex(void) { int c = get(), d = get(), e = get(); store[count++] = e; store[count++] = d; return c; }";
    let scanned = read(stores, None).unwrap().scan(b"+;+;");
    assert!(
        scanned.diagnostics[0]
            .message
            .contains("several characters")
    );
}
