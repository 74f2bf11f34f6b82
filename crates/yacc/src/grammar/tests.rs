use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use super::*;

fn read(text: &str) -> Grammar {
    let (grammar, warnings) = Grammar::read(FileId::AT_HAND, text, &[]).unwrap();
    assert_eq!(warnings, []);
    grammar
}

/// The rules after rule 0.
fn rules(text: &str) -> Vec<String> {
    let grammar = read(text);
    grammar.rules[1..]
        .iter()
        .map(|rule| grammar.rule_text(rule))
        .collect()
}

fn symbol<'a>(grammar: &'a Grammar, name: &str) -> &'a Symbol {
    grammar.symbol(grammar.find(name).unwrap())
}

#[test]
fn tokens_are_numbered_in_the_order_of_their_declarations() {
    let grammar = read(
        "%left P \"+\"\n%token A\n%token P B 0x12C\n%token PLUS \"+\"\n%%\ns: A 'x' \"y\" %prec Q",
    );
    let terminals = grammar.terminals().map(|id| grammar.symbol(id));
    let terminals: Vec<_> = terminals
        .map(|token| (&*token.name, token.code.unwrap()))
        .collect();
    let expected = [
        ("$end", 0),
        ("error", 256),
        ("$undefined", 301),
        ("PLUS", 302),
        ("A", 303),
        ("P", 304),
        ("B", 300),
        ("'x'", 120),
        ("\"y\"", 305),
        ("Q", 306),
    ];
    assert_eq!(terminals, expected);
    assert_eq!(
        symbol(&grammar, "PLUS").precedence,
        symbol(&grammar, "P").precedence
    );
}

#[test]
fn numbers_lead_back_to_terminals() {
    let grammar = read("%token FAR 2000000000\n%%\ns: FAR '\\n';");
    let name = |code| &*grammar.symbol(grammar.terminal_for_code(code)).name;
    let codes = [-1, 0, 10, 11, 2_000_000_000, i64::MAX];
    assert_eq!(
        codes.map(name),
        ["$end", "$end", "'\\n'", "$undefined", "FAR", "$undefined"]
    );
}

#[test]
fn symbols_are_found_and_shown_by_any_spelling() {
    let grammar =
        read("%token LE \"<=\" NL _(\"\\n\")\n%%\ns: \"<=\" NL 'A' '\\x41' '\\101' \"=>\";");
    assert_eq!(grammar.find("\"<=\""), grammar.find("LE"));
    assert_eq!(
        grammar.rules[1].rhs[2..5],
        [grammar.find("'\\u0041'").unwrap(); 3]
    );
    assert_eq!(
        ["'", "\"", "", "t"].map(|name| grammar.find(name)),
        [None; 4]
    );
    let shown = ["LE", "NL", "'A'", "\"=>\"", "YYEOF", "s"];
    let shown = shown.map(|name| grammar.display(grammar.find(name).unwrap()));
    assert_eq!(shown, ["<=", "\"\\n\"", "'A'", "=>", "end of file", "s"]);
}

#[test]
fn the_end_has_an_element_only_if_the_grammar_names_it() {
    let element = |text| read(text).symbol(SymbolId::END).element.clone();
    assert_eq!(element("%%\ns: ;"), None);
    assert_eq!(element("%token END 0\n%%\ns: END;").unwrap(), "END");
    assert_eq!(element("%%\ns: YYEOF;").unwrap(), "YYEOF");
}

#[test]
fn elements_are_distinct_xml_names() {
    let grammar = read(
        "%token CHAR43 CHAR43-2 .x _.x größe a$b\n%%\ns: '+' \"<=\" \"if\" \"end if\" \"\" {} error;",
    );
    let elements: Vec<_> = grammar
        .symbols
        .iter()
        .filter_map(|s| s.element.as_deref())
        .collect();
    let expected = "error CHAR43-3 CHAR43-2 _.x-2 _.x gr_246_223_e a_36_b CHAR43 \
                    STRING_60_61 STRING_if STRING_end_32_if STRING_ s";
    assert_eq!(elements.join(" "), expected);
}

#[test]
fn mid_rule_actions_become_rules_before_their_own() {
    let text = "%%\ns[r]: 'a'[x] <int>{ $$ = 1; }[n] %?{ ok } 'b' { last } t: %empty | s";
    assert_eq!(
        rules(text),
        ["$@1: %empty", "$@2: %empty", "s: 'a' $@1 $@2 'b'"]
    );
    let grammar = read(text);
    assert_eq!(grammar.symbol(grammar.start).name, "s");
    assert_eq!(&text[grammar.rules[3].action.unwrap()], "{ last }");
}

#[test]
fn actions_of_every_language_are_skipped() {
    for code in [
        r#"f("}\"", '}', '\''); /* } */ { }"#,
        "// } \\\r\n }\n",
        "/\\\n* } *\\\n/ s = \"\\\\\n\" }\";",
        "a <% b <<% c %>",
        r#"s = R"x(}")")x"; n = 1'000;"#,
        "s := `}\n\"`",
        r#"s = @"}\" + @"""}";"#,
        r#"s = @"\"}";"#,
        "/+ /+ } +/ } +/ s = r\"\\\";",
        "s = \"\"\"\n}\"\n\"\"\";",
        "#if 0\nit's\n#endif\n",
    ] {
        let text = format!("%{{ {code} %}}\n%%\ns: 'a' {{ {code} }} | 'b';");
        assert_eq!(rules(&text), ["s: 'a'", "s: 'b'"], "{code}");
    }
}

#[test]
fn what_concerns_generated_code_is_passed_over() {
    let text = "\u{feff}%require \"3.2\"\r\n%code requires { int x; }\r\n%union u { int i; }\r\n\
        %name_prefix = \"p\"\r\n%define api.pure full\r\n%define parse.trace\r\n%defines\r\n\
        %param {int a} {int b}\r\n%type <std::pair<a, b->c>> s\r\n%printer { } <*> <> s;\r\n\
        #line 3 \"x.y\"\r\n%%\r\ns: A;\r\n%token A;\r\n%%\r\nunbalanced { \"";
    assert_eq!(rules(text), ["s: A"]);
    assert_eq!(
        symbol(&read(text), "s").type_tag.as_deref(),
        Some("std::pair<a, b->c>")
    );
}

#[test]
fn older_and_other_yaccs_are_understood() {
    let text = "%term A, B\n%< '+'\n%2 '÷'\n\\right C\n%type <t> s(<u>)\n%%\n\
        s($x): A = { } ; | B [YYVALID;] s($x) %= C ;;";
    assert_eq!(rules(text), ["s: A", "s: B s"]);
    let grammar = read(text);
    assert_eq!(symbol(&grammar, "'÷'").code, Some(247));
    let precedence = Precedence {
        level: 3,
        associativity: Associativity::Right,
    };
    assert_eq!(grammar.rule_precedence(RuleId(2)), Some(precedence));
}

#[test]
fn useless_rules_and_symbols_are_set_aside() {
    let grammar = read("%token UNUSED\n%%\ns: loop lost | kept;\nloop: loop;\nlost: ;\nkept: ;");
    let texts = |list: &[Useless]| list.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
    assert_eq!(texts(&grammar.useless_symbols), ["loop", "lost"]);
    assert_eq!(
        texts(&grammar.useless_rules),
        ["s: loop lost", "loop: loop", "lost: %empty"]
    );
    assert_eq!(grammar.rule_text(&grammar.rules[1]), "s: kept");
    assert!(grammar.find("UNUSED").is_some());
}

#[test]
fn defines_override_the_file() {
    let text = "%define lr.type ielr\n%define api.token.prefix {T_}\n%skeleton \"glr.c\"\n%%\ns: ;";
    let grammar = read(text);
    assert_eq!(
        (grammar.lr.kind, &*grammar.token_prefix),
        (LrType::Ielr, "T_")
    );
    assert!(grammar.is_glr);
    let defines = [("lr.type".to_owned(), "canonical-lr".to_owned())];
    let lr = Grammar::read(FileId::AT_HAND, text, &defines).unwrap().0.lr;
    assert_eq!(
        (lr.kind, lr.default_reductions),
        (LrType::Canonical, DefaultReductions::Accepting)
    );
}

#[test]
fn doubtful_declarations_are_warnings() {
    let text = "%require \"3.10\"\n%novel a ? { }\n%left A\n%right A\n%%\ns: A;";
    let (_, warnings) = Grammar::read(FileId::AT_HAND, text, &[]).unwrap();
    let marked: Vec<_> = warnings
        .iter()
        .map(|it| &text[it.labels[0].span.range()])
        .collect();
    assert_eq!(marked, ["\"3.10\"", "%novel", "A"]);
}

#[test]
fn faults_are_errors_at_their_span() {
    for (text, marked, words) in [
        ("s: 'a';", "s", "a declaration or `%%`"),
        ("%%", "", "a rule"),
        ("%%\ns: t;", "t", "has no rules"),
        ("%%\ns: { f(;", "{", "never closed"),
        ("%%\ns: 'a;", "'", "never closed"),
        ("%%\ns: '';", "''", "empty"),
        ("%%\ns: '\\xZ';", "'\\xZ'", "escape"),
        ("%%\ns: 'a' + 'b';", "+", "a symbol"),
        ("%%\ns: %empty 'a';", "%empty", "not empty"),
        ("%%\ns: s;", "s", "no sentence"),
        ("%token T\n%%\nT: ;", "T", "both a token"),
        ("%token A 7 B 7\n%%\ns: ;", "B", "both number 7"),
        (
            "%token A 99999999999\n%%\ns: ;",
            "99999999999",
            "number up to",
        ),
        ("%start t\n%%\ns: ;", "t", "has no rules"),
        (
            "%define lr.type slr\n%%\ns: ;",
            "%define lr.type slr",
            "cannot be",
        ),
    ] {
        let error = Grammar::read(FileId::AT_HAND, text, &[])
            .unwrap_err()
            .remove(0);
        assert!(error.message.contains(words), "{text}: {}", error.message);
        assert_eq!(&text[error.labels[0].span.range()], marked, "{text}");
    }
}

/// Each error's message, and the text from its start on.
fn errors(text: &str) -> Vec<(String, &str)> {
    let errors = Grammar::read(FileId::AT_HAND, text, &[]).unwrap_err();
    let located = |error: Diagnostic| (error.message, &text[error.labels[0].span.start..]);
    errors.into_iter().map(located).collect()
}

#[test]
fn a_syntax_error_says_what_was_expected() {
    const DECLARATION: &str = "a declaration or `%%`";
    const RULE: &str = "a rule, as in `name: ...`";
    const COMPONENT: &str = "a symbol, an action, `|` or `;`";
    const END: &str = "the end of the grammar";
    for (before, after, wanted, found) in [
        ("", "", DECLARATION, END),
        ("%token A \"a\" ", "1 %% s: ;", DECLARATION, "`1`"),
        ("%type A ", "1 %% s: ;", DECLARATION, "`1`"),
        ("%token A %{ %} ", "B %% s: ;", DECLARATION, "`B`"),
        ("%expect ", "", "a number", END),
        ("%expect ", "%% s: ;", "a number", "`%%`"),
        ("%start ", "<t> %% s: ;", "a symbol", "a <type>"),
        ("%define ", "{ } %% s: ;", "the name of a variable", "code"),
        (
            "%skeleton ",
            "glr %% s: ;",
            "a file name in quotes",
            "`glr`",
        ),
        ("%require ", "3 %% s: ;", "a version in quotes", "`3`"),
        ("%printer ", "s %% s: ;", "code in braces", "`s`"),
        ("%% %token A; ", "%% s: ;", RULE, END),
        ("%% s: ; ", "t u: ;", RULE, "`t`"),
        ("%% s: %token A ", "| A;", RULE, "`|`"),
        ("%% s: 'a' ", ": t: ;", COMPONENT, "`:`"),
        ("%% s: %prec ", "t [x]: ;", "a symbol", "`t`"),
        ("%% s: %merge ", "f;", "a <function>", "`f`"),
        ("%% s: <t> ", "'a';", "an action in braces", "`'a'`"),
    ] {
        let text = format!("{before}{after}");
        let message = format!("expected {wanted}, found {found}");
        assert_eq!(errors(&text), [(message, after)], "{text}");
    }
}

#[test]
fn errors_are_reported_up_to_the_first_that_is_unreadable() {
    let both = "T is both a token and a non-terminal";
    for (text, expected) in [
        (
            "%token T 1 T 2 %% T: %prec t: 7 T: ;",
            &[
                "T already has the number 1",
                both,
                "expected a symbol, found `t`",
            ][..],
        ),
        (
            "%token T %nterm T '' T ?",
            &[both, "this character literal is empty"],
        ),
        (
            "%token T %% T: ; %= T T: ;",
            &[both, "%prec belongs in a rule"],
        ),
        (
            "%% s: %empty s | %empty s %dprec",
            &[
                "%empty in a rule that is not empty",
                "expected a number, found the end of the grammar",
            ],
        ),
    ] {
        let messages: Vec<_> = errors(text).into_iter().map(|error| error.0).collect();
        assert_eq!(messages, expected, "{text}");
    }
}

#[test]
fn a_count_of_conflicts_belongs_to_a_rule_until_its_semicolon() {
    let grammar = read("%%\ns: 'a' %expect 1 | 'b'; %expect 2");
    let counts = [
        grammar.rules[1].expected,
        grammar.rules[2].expected,
        grammar.expected,
    ];
    assert_eq!(counts.map(|it| it.shift_reduce), [Some(1), None, Some(2)]);
}

#[test]
fn only_a_string_right_after_a_token_is_its_alias() {
    let grammar = read("%token A 300 \"a\" \"b\" 301 B <t> \"c\"\n%left C \"d\"\n%%\ns: ;");
    let aliases = ["A", "B", "C"].map(|name| symbol(&grammar, name).alias.as_deref());
    assert_eq!(aliases, [Some("a"), None, None]);
    assert_eq!(symbol(&grammar, "\"b\"").code, Some(301));
}

#[test]
fn long_lists_need_no_deep_stack() {
    let [components, alternatives, rules] = ["'a' ", "| ", "s: ; "].map(|it| it.repeat(50_000));
    let grammar = read(&format!("%%\ns: {components}{alternatives}{rules}"));
    assert_eq!(grammar.rules[1].rhs.len(), 50_000);
    assert_eq!(grammar.rules.len(), 100_002);
}

#[test]
fn too_many_tokens_are_refused() {
    let tokens: String = (0..65_000).map(|number| format!(" T{number}")).collect();
    let errors =
        Grammar::read(FileId::AT_HAND, &format!("%token{tokens}\n%%\ns: ;"), &[]).unwrap_err();
    assert!(errors[0].message.contains("limit is 65000"));
}

#[test]
fn damaged_text_gives_a_grammar_or_errors_within_the_text() {
    let pieces: Vec<&str> =
        "%% %token %left %start %prec %define %expect %union = %{ %} %? { } [ ] ( ) < > : | ; \
        s t error YYEOF YYUNDEF 0 7 'a' \"b\" ' \" _(\" \\ /* */ // é R\"( ` @\" $end $accept"
            .split(' ')
            .collect();
    let sound = "%token A \"b\" %left 'a' %% s : t A | { } 'a' s ; t : | error ;";
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut words: Vec<&str> = sound.split(' ').collect();
        for _ in 0..rng.usize(1..4) {
            words.insert(rng.usize(..=words.len()), pieces[rng.usize(..pieces.len())]);
        }
        let text = words[..rng.usize(words.len() / 2..=words.len())].join(" ");
        match Grammar::read(FileId::AT_HAND, &text, &[]) {
            Ok((grammar, _)) => {
                assert_eq!(grammar.rules[0].rhs.last(), Some(&SymbolId::END), "{text}");
                assert!(grammar.symbol(grammar.start).element.is_some(), "{text}");
            }
            Err(errors) => {
                let mut labels = errors.iter().flat_map(|error| &error.labels);
                assert!(
                    labels.all(|label| text.get(label.span.range()).is_some()),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn code_is_kept_in_the_order_of_the_generated_parser() {
    let text = "%code {plain} %{before%} %code provides {provides} %union u {int a;} %{after%}
        %code requires {requires} %code top {top} %param {int p} {int q} %lex-param {int l}
        %initial-action {first} %%\ns: ; %%last";
    let code = read(text).code;
    let texts = |spans: &[Span]| spans.iter().map(|&span| &text[span]).collect::<Vec<_>>();
    let in_order = ["top", "before", "requires", "provides", "after", "plain"];
    assert_eq!(texts(&code.prologue), in_order);
    assert_eq!(texts(&code.shared), ["requires", "provides"]);
    assert_eq!(texts(&code.union_members), ["int a;"]);
    assert_eq!(texts(&code.parse_parameters), ["int p", "int q"]);
    assert_eq!(texts(&code.lex_parameters), ["int p", "int q", "int l"]);
    assert_eq!(texts(code.initial_action.as_slice()), ["first"]);
    assert_eq!(texts(code.epilogue.as_slice()), ["last"]);
}

#[test]
fn settings_say_how_the_parser_calls_its_scanner() {
    let code = |declarations: &str| read(&format!("{declarations}\n%%\ns: ;")).code;
    let plain = code("");
    assert!(plain.is_c && !plain.is_cpp && !plain.is_pure && plain.epilogue.is_none());
    assert!(code("%pure_parser").is_pure && code("%define api.pure full").is_pure);
    assert!(!code("%define api.pure false").is_pure);
    assert!(code("%language \"C++\"").is_cpp && code("%skeleton \"lalr1.cc\"").is_cpp);
    assert!(!code("%language \"Java\"").is_c);
    assert_eq!(code("%name-prefix=\"a_\"").prefix.unwrap(), "a_");
    assert_eq!(code("%define api.prefix {b_}").prefix.unwrap(), "b_");
    let typed = code("%define api.value.type {struct { int a; }}");
    assert_eq!(typed.value_type.unwrap(), "struct { int a; }");
    let tagged = code("%define api.value.type union");
    assert!(tagged.value_is_union_of_tags && tagged.value_type.is_none());
    assert!(read("%%\ns: { f(@$); };").code.has_locations);
}
