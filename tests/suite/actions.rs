//! The C in scanner actions: what it computes, and what is said when it cannot be decided.

use crate::support::{Run, Sandbox};

const GRAMMAR: &str = "%token A B C ID\n%%\ns: %empty | s A | s B | s C | s ID ;";

pub fn scanner(declarations: &str, rules: &str) -> Sandbox {
    let text = format!("%x S\n%{{\n{declarations}\n%}}\n%%\n{rules}\n<*>[ \\n] ;\n");
    Sandbox::pair(GRAMMAR, &text)
}

fn tokens_of(run: &Run) -> String {
    let outline = run.outline();
    let pieces = outline.split([' ', '(', ')']);
    let tokens = pieces
        .filter(|piece| !piece.starts_with('['))
        .filter_map(|piece| Some(piece.split_once(':')?.0));
    tokens.collect::<Vec<_>>().join(" ")
}

/// The names of the tokens, which must come without a warning.
#[track_caller]
pub fn tokens(sandbox: &Sandbox, source: &str) -> String {
    let run = sandbox.convert(&[], source, 0);
    assert_eq!(run.stderr, "");
    tokens_of(&run)
}

/// The message that blames the scanner, and not the source.
#[track_caller]
pub fn trouble(sandbox: &Sandbox, source: &str) -> String {
    let run = sandbox.with_grammar(&[], source);
    assert_eq!((run.status, run.errors()), (2, 1), "{}", run.stderr);
    run.stderr
}

/// Each expression must be true, and known to be, when `yytext` is `Word`.
#[track_caller]
fn assert_hold(declarations: &str, expressions: &[&str]) {
    let rule = |(index, expression)| {
        format!("Word/{index}; {{ if ({expression}) return A; return B; }}\n")
    };
    let rules: String = expressions.iter().enumerate().map(rule).collect();
    let source: String = (0..expressions.len())
        .map(|index| format!("Word{index};"))
        .collect();
    let found = tokens(&scanner(declarations, &format!("{rules}[0-9;] ;")), &source);
    assert_eq!(found.split(' ').count(), expressions.len());
    for (token, expression) in found.split(' ').zip(expressions) {
        assert_eq!(token, "A", "{expression}");
    }
}

#[test]
fn arithmetic_pointers_and_structures_work_as_in_c() {
    let declarations = "enum { ZERO, TEN = 10, ELEVEN };
        typedef struct { int x; char name[8]; } Point;
        Point one = { .x = 1, .name = \"one\" }, two, *made;
        int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, stack[9], top, n;
        unsigned char byte; char *p;
        int factorial(int k) { int rest = k > 1 ? factorial(k - 1) : 1; return k * rest; }
        int next(void) { static int calls = 5; return calls++; }
        void swap(int *a, int &b) { int kept = *a; *a = b; b = kept; }
        int kind(int c) { int r = 0; switch (c) { case 'A' ... 'Z': r++; case '_': r++; break; default: r = 9; } return r; }
        int sum(int k) { int r = 0; again: r += k; if (--k) goto again; return r; }";
    assert_hold(
        declarations,
        &[
            "yyleng * 3 % 5 << 1 == 4 && ELEVEN == 11",
            "(byte = 251 + yyleng, ++byte) == 0 && (char) (196 + yyleng) < 0",
            "grid[1][yyleng - 2] == 6 && sizeof grid / sizeof grid[0] == 2",
            "(two = one, two.x++, one.x + two.x) == 3 && one.name[1] == 'n'",
            "(made = malloc(sizeof *made), made->x = 700, (*made).x) == 700",
            "(stack[top++] = 1000, stack[--top]) == 1000",
            "(p = yytext + 3, *p-- == 'd') && p - yytext == 2 && !yytext[4]",
            "factorial(yyleng) == 24 && sum(yyleng) == 10",
            "next() == 5 && next() == 6",
            "(n = 3, swap(&n, top), n == 0 && top == 3)",
            "kind(*yytext) == 2 && kind('_') == 1 && kind(yytext[1]) == 9",
            "(yytext[0] = 'w', !strcmp(yytext, \"word\"))",
        ],
    );
}

#[test]
fn the_c_library_is_there() {
    assert_hold(
        "char buffer[20], c, *end; int n, m;",
        &[
            "strlen(yytext) == 4 && strcmp(yytext, \"Worm\") < 0 && !strncasecmp(yytext, \"wOx\", 2)",
            "strchr(yytext, 'r') == yytext + 2 && !strrchr(yytext, 'x') && *strstr(yytext, \"or\") == 'o'",
            "strspn(yytext, \"oW\") == 2 && strcspn(yytext, \"d\") == 3 && *strpbrk(yytext, \"dr\") == 'r'",
            "!strcmp(strcat(strcpy(buffer, yytext), \"s\"), \"Words\")",
            "(memset(buffer, 0, sizeof buffer), memcpy(buffer, yytext, 2), !memcmp(buffer, \"Wo\", 3))",
            "isupper(*yytext) && !isdigit(*yytext) && tolower(*yytext) == 'w'",
            "strtol(\" -0x1fz\", &end, 0) == -31 && *end == 'z' && atoi(\"012\") == 12",
            "(errno = 0, strtol(\"99999999999999999999\", 0, 10), errno == ERANGE)",
            "sscanf(\"<ab:12>x\", \"<%[^:]:%d>%n%c\", buffer, &n, &m, &c) == 3 && n + m == 19 && c == 'x'",
            "sprintf(buffer, \"%.2s%03d\", yytext, 7) == 5 && !strcmp(xstrdup(buffer), \"Wo007\")",
        ],
    );
}

#[test]
fn a_little_of_the_cpp_library_is_there() {
    assert_hold(
        "static std::string text; std::stack<int> depths; std::set<std::string> seen;
         const std::map<std::string, int> words = {{\"Other\", 1}, {\"Word\", 2}};
         int find(const std::string &word) { auto it = words.find(word); return it == words.end() ? 0 : it->second; }
         int upper(std::string word) { int n = 0; for (char c : word) n += isupper(c); return n; }",
        &[
            "(text = yytext, text += '!', text == \"Word!\") && text.size() == 5",
            "text.substr(1, 2) + \"e\" == \"ore\" && text.find('x') == std::string::npos",
            "(depths.push(400), depths.push(8), depths.pop(), depths.top()) == 400",
            "find(yytext) == 2 && find(\"None\") == 0 && upper(yytext) == 1",
            "!seen.count(yytext) && (seen.insert(yytext), seen.count(\"Word\"))",
        ],
    );
}

#[test]
fn keyword_tables_are_searched() {
    let table =
        "struct word { char *text; int token; } words[] = { \"a\", A, {\"b\", B}, {\"c\", C} };";
    let old_style = "lookup(text) char *text; { int i;
        for (i = 0; i < sizeof words / sizeof (struct word); i++)
            if (!strcmp(words[i].text, text)) return words[i].token;
        return ID; }";
    let searching = "static int compare(const void *key, const void *word) {
            return strcmp(key, ((const struct word *) word)->text); }
        int lookup(char *text) {
            struct word *found = bsearch(text, words, 3, sizeof *words, compare);
            return found ? found->token : ID; }";
    for lookup in [old_style, searching] {
        let sandbox = scanner(
            &format!("{table}\n{lookup}"),
            "[a-z]+ return lookup(yytext);",
        );
        assert_eq!(tokens(&sandbox, "c a ab b"), "C A ID B");
    }
}

#[test]
fn unknown_objects_remember_and_count_from_zero() {
    let sandbox = scanner(
        "",
        r#""("  { if (yyextra->depth++ == 0) return A; }
")"  { if (--yyget_extra(yyscanner)->depth == 0) return B; }
"<"[a-z]+ { driver.tag = strdup(yytext + 1); driver.mode = MODE_TAG; BEGIN S; }
<S>[a-z]+ { if (driver.mode == MODE_TAG && !strcmp(driver.tag, yytext)) { BEGIN 0; return C; } }"#,
    );
    assert_eq!(tokens(&sandbox, "(()) <end a end ()"), "A B C A B");
}

#[test]
fn code_before_the_rules_runs_for_each_token() {
    let sandbox = scanner(
        "int matches;\n#define YY_USER_INIT matches = 10\n#define YY_USER_ACTION matches++;",
        "  int dots = 0;\n\\. { dots++; break; }\nx return dots == 2 ? B : matches == 15 ? C : A;",
    );
    assert_eq!(tokens(&sandbox, "x..xx"), "A B C");
}

#[test]
fn input_loops_end_with_the_input_however_long() {
    for end in ["0", "EOF"] {
        let rule = format!("# {{ int c; while ((c = input()) != {end} && c != '!') ; return A; }}");
        assert_eq!(tokens(&scanner("", &rule), "#ab! #c"), "A A");
    }
    let sandbox = scanner("", "# { while (input() != '!') ; return A; }");
    assert_eq!(
        tokens(&sandbox, &format!("#{}!", "x".repeat(4_000_000))),
        "A"
    );
    assert!(sandbox.refuses("#x").contains("the input ended while"));
}

#[test]
fn an_unknown_condition_takes_the_way_that_is_no_error() {
    let sandbox = scanner(
        "int valid(void) { int ok = 0; if (check(yytext)) ok = 1; return ok; }",
        r#"a { if (!convert(yytext)) yyerror("no"); else return A; }
b { if (allowed) return B; fatal_error("no"); }
c { if (!valid()) throw std::runtime_error("no"); return C; }
d { if (verbose) printf("d"); if (yyleng >= MAX_NAME) return YYUNDEF; return ID; }
<<EOF>> { if (include_depth(files) < 0) yyterminate(); yy_switch_to_buffer(top); return C; }"#,
    );
    assert_eq!(tokens(&sandbox, "a b c d"), "A B C ID");
}

#[test]
fn a_real_doubt_is_a_warning_whose_hint_settles_it() {
    let cases = [
        ("extended", "int extended = 1;"),
        ("yyextra->options.extended", "int extended = 1;"),
        ("driver.is_extended()", "int is_extended() { return 1; }"),
    ];
    for (condition, hint) in cases {
        let sandbox = scanner("", &format!("x {{ if ({condition}) return A; return B; }}"));
        let run = sandbox.convert(&[], "x x", 0);
        assert_eq!(tokens_of(&run), "B B");
        assert_eq!(run.stderr.matches("warning").count(), 1);
        assert!(
            run.stderr.contains(&format!("code = \"{hint}\"")),
            "{}",
            run.stderr
        );
        assert_eq!(
            tokens(&sandbox.hints(&format!("code = \"{hint}\"")), "x x"),
            "A A"
        );
    }
}

#[test]
fn an_unknown_token_is_an_error_with_a_hint() {
    let message = trouble(&scanner("", "x return keyword(yytext);"), "x");
    assert!(
        message.contains("`keyword`") && message.contains("[[keywords]]"),
        "{message}"
    );
    assert!(trouble(&scanner("", "x return GONE;"), "x").contains("`GONE`, which is no token"));
    let hidden = scanner("", "x RETURN_TOKEN(A);").convert(&[], "x", 0);
    assert!(hidden.stderr.contains("#define RETURN_TOKEN"));
    let unreadable = scanner("", "x { later([&] { BEGIN S; }); return A; }").convert(&[], "x", 0);
    assert!(unreadable.stderr.contains("cannot be read"));
}

#[test]
fn the_scanners_own_errors_keep_their_messages() {
    let sandbox = scanner(
        "void yyerror(const char *s) { puts(s); }
         void fail(const char *what) { yyerror(\"bad %s\", what); }",
        r#"a yyerror("odd '%c' of %d in %s", *yytext, yyleng, yytext);
b fail("b");
c { fprintf(stderr, "no %s\n", yytext); exit(1); }
d driver.error(loc, "stray " + std::string(yytext));
e throw syntax_error(loc, "thrown");
f report(ERROR, (code(1), text("graded")));
w { pwarning("old"); complain(loc, Wother, "old"); fprintf(stderr, "old"); return A; }
y { yywarn("%s is doubtful", yytext); return A; }"#,
    );
    let messages = [
        ("a", "odd 'a' of 1 in a"),
        ("b", "bad b"),
        ("c", "no c"),
        ("d", "stray d"),
        ("e", "thrown"),
        ("f", "graded"),
    ];
    for (source, message) in messages {
        let found = sandbox.refuses(source);
        assert!(found.starts_with(&format!("error: {message}\n")), "{found}");
    }
    assert_eq!(tokens(&sandbox, "w"), "A");
    assert!(
        sandbox
            .convert(&[], "y", 0)
            .stderr
            .starts_with("warning: y is doubtful")
    );
}

#[test]
fn hints_and_settings_win_over_the_file() {
    let sandbox = scanner(
        "#define LIMIT 1\nchar separator = ','; const char *word = \"no\"; int pick(void) { return A; }",
        "[a-z]+ return strcmp(yytext, word) ? pick() + LIMIT - 2 : C;\n[,;\\t] if (*yytext == separator) return ID;",
    )
    .hints("code = \"#define LIMIT 2\\nint pick() { return B; }\"");
    assert_eq!(tokens(&sandbox, "yes,no\t"), "B ID C");
    let set = sandbox.convert(
        &["--set", "separator=\\t", "--set", "word=yes"],
        "yes,no\t",
        0,
    );
    assert_eq!(tokens_of(&set), "C B ID");
    for (setting, message) in [
        ("nothing=1", "separator, word"),
        ("separator=ab", "one ASCII character"),
    ] {
        let run = sandbox.with_grammar(&["--set", setting], "");
        assert!(
            run.status == 2 && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn the_grammars_statements_steer_with_or_without_the_hint_that_names_them() {
    let sandbox = Sandbox::pair(
        "%token A B\n%%\ns: first B ;\nfirst: A { $$ = make(@1, $<n>1); mode = 1; } ;",
        "%{\nint mode;\n%}\n%%\nx return mode ? B : A;\n",
    );
    assert_eq!(tokens(&sandbox, "xx"), "A B");
    let sandbox = sandbox.hints("parser-actions = [\"mode\"]");
    assert_eq!(tokens(&sandbox, "xx"), "A B");
}

#[test]
fn garbage_is_collected_and_the_rest_kept() {
    let sandbox = scanner(
        "char *first, *last;",
        "[a-z]+ { last = strdup(yytext); if (!first) first = last; else if (!strcmp(first, last)) return A; }",
    );
    assert_eq!(
        tokens(&sandbox, &format!("one {}one", "two ".repeat(20_000))),
        "A"
    );
}

#[test]
fn an_include_that_is_not_followed_gets_one_warning() {
    let sandbox = scanner(
        "",
        r#"  if (!started) yy_scan_string(text);
@[a-z]+ { if (!(yyin = fopen(yytext + 1, "r"))) yyerror("no"); else yypush_buffer_state(yy_create_buffer(yyin, 99)); }
x { yyrestart(yyin); return A; }
<<EOF>> { if (depth == 0) yyterminate(); yy_switch_to_buffer(outer[--depth]); }"#,
    );
    assert_eq!(tokens(&sandbox, "x x"), "A A");
    let run = sandbox.convert(&[], "@a @b x", 0);
    assert_eq!(tokens_of(&run), "A");
    assert_eq!(run.stderr.matches("warning").count(), 1);
    assert!(run.stderr.contains("include"), "{}", run.stderr);
}

#[test]
fn nothing_is_run_or_written() {
    let sandbox = scanner(
        "",
        "x { system(\"touch made\"); fclose(fopen(\"made\", \"w\")); return A; }",
    );
    assert_eq!(tokens(&sandbox, "x"), "A");
    assert!(!sandbox.path("made").exists());
}
