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
    let sized = "char *text; int main(void) { FILE *in = fopen(\"in\", \"r\"); fseek(in, 0, SEEK_END); long size = ftell(in);
        rewind(in); text = calloc(size + 1, 1); fread(text, 1, size, in); return yyparse(); }";
    let seeking =
        "int peek(void) { int c = getchar(); if (c != EOF) fseek(stdin, -1, SEEK_CUR); return c; }";
    let ways = [
        (reading(sized, "*text", "*text ? *text++ : 0"), None),
        (reading(seeking, "peek()", "getchar()"), None),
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
fn a_line_may_be_read_only_to_skip_it_or_be_cut_up_in_place() {
    let skipping = "int yylex(void) { char rest[99]; int c;
        while ((c = getchar()) == '#' || isspace(c)) if (c == '#') fgets(rest, 99, stdin); return isalpha(c) ? ID : c; }";
    assert_eq!(
        read(skipping, None).unwrap().show("a#b\n+#c\n"),
        "ID(a) skip(#b) _(\n) '+'(+) skip(#c) _(\n)"
    );
    let cutting = "char line[99], *word; int yylex(void) { word = word ? strtok(0, \" \\n\") : 0;
        while (!word) { if (!fgets(line, 99, stdin)) return 0; word = strtok(line, \" \\n\"); } return ID; }";
    assert_eq!(
        read(cutting, None).unwrap().show("ab c\nd\n\n"),
        "ID(ab) _( ) ID(c) _(\n) ID(d) _(\n\n)"
    );
}

#[test]
fn cin_is_read_by_values_and_by_lines() {
    let by_values =
        "int yylex() { char c; double d; if (!(std::cin >> c)) return 0; if (!isdigit(c)) return c;
        std::cin.putback(c); std::cin >> d; return d < 2 ? A : B; }";
    let by_lines = "std::string line; size_t at; int yylex() {
        while ((at = line.find_first_not_of(' ', at)) == std::string::npos) { if (!std::getline(std::cin, line)) return 0; at = 0; }
        if (!isdigit(line[at])) return line[at++];
        char *end; double d = strtod(&line[at], &end); at = end - line.c_str(); return d < 2 ? A : B; }";
    for code in [by_values, by_lines] {
        assert_eq!(
            read(code, None).unwrap().show("1.5+\n 25"),
            "A(1.5) '+'(+) _(\n ) B(25)"
        );
    }
}

#[test]
fn a_buffer_that_is_filled_by_bytes_is_found() {
    let collect = "char text[99], *rest = text; int collect(int last) {
        int n = 0, c = 0; while (c != last && (c = getchar()) != EOF) text[n++] = c; text[n] = 0; return *(rest = text); }";
    for (more, main) in [
        ("*rest || collect(EOF)", ""),
        ("*rest || collect('\\n')", ""),
        (
            "*rest",
            "int main(void) { collect(EOF); return yyparse(); }",
        ),
    ] {
        let code = reading(
            &format!("{collect}{main}"),
            &format!("{more} ? *rest : 0"),
            &format!("{more} ? *rest++ : 0"),
        );
        assert_eq!(read(&code, None).unwrap().show(TEXT), TOKENS, "{code}");
        let changing = code.replace("text[n++] = c", "text[n++] = toupper(c)");
        let scanned = read(&changing, None).unwrap().scan(b"a+b\nc\n");
        assert!(
            scanned.diagnostics[0].message.contains("scans a copy"),
            "{code}"
        );
    }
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
