//! The XPath language: against its specification, and against xmllint.

use crate::support::{Sandbox, WORDS};

const RULES: &str = "%token ID NUM
%%
program: %empty | program statement ;
statement: ID '=' sum ';' | '{' program '}' | call {} ';' ;
call: ID '(' arguments ')' ;
arguments: %empty | list ;
list: sum | sum ',' list ;
sum: term | sum '+' term | sum '<' term ;
term: atom ;
atom: ID | NUM | call | '(' sum ')' ;
";

/// With a CR, bytes that XML cannot carry, a missing token and discarded text.
const SOURCE: &[u8] = b" a = 1 + 20; /* caf\xC3\xA9 \x0C\x0C<&> \xFF! */\r\n{ f(a, g(), 3 < b); b = (4 + a; }\nc = 5 ) ) ;\n";

const SHAPES: [&str; 3] = ["full", "flat", "compact"];

const AXES: [&str; 13] = [
    "ancestor",
    "ancestor-or-self",
    "attribute",
    "child",
    "descendant",
    "descendant-or-self",
    "following",
    "following-sibling",
    "namespace",
    "parent",
    "preceding",
    "preceding-sibling",
    "self",
];

/// `~name` is an element's name, which xmllint must be given without a prefix to resolve.
/// `~*` is our bare `*`, and `%` is any element, as `*` is in standard XPath.
const PATHS: &[&str] = &[
    "/%",
    "//%",
    "//node()",
    "//text()",
    "//comment()",
    "//processing-instruction()",
    "//processing-instruction('yaxx-byte')[2]",
    "//processing-instruction('other')",
    "//@*",
    "//@kind",
    "//@kind/..",
    "//~ID[1]",
    "//~ID[2]",
    "//~sum[last()]",
    "//%[2][self::~src:space]",
    "//%[self::~src:space][2]",
    "(//~ID)[1]",
    "(//~ID)[last()]",
    "(//~ID | //~NUM)[position() > 3]",
    "//~call//~ID",
    "//~call/.//~sum/..",
    "//%[not(node())]",
    "//~ID[. = 'a']",
    "//~ID[. != 'a']",
    "//~NUM[. > 3]",
    "//~NUM[4 >= .]",
    "//~ID[. = //~call//~ID]",
    "//~statement[.//~NUM > 4]",
    "//~statement[~ID = .//~atom]",
    "//~statement[~ID != .//~ID]",
    "//~statement[.//~NUM < //~NUM[. = 4]]",
    "//~statement[.//~NUM >= .//~NUM]",
    "//%[count(~*) = 3]",
    "//%[~ID and not(~CHAR61) or ~NUM]",
    "//%[position() = last() - 1]",
    "//~ID[ancestor::~call]",
    "//~statement[(.//~ID)[1] = 'f']",
    "//~statement[(.//~NUM | .//~ID)[2] = 'a']",
    "//%[@*[local-name() = 'missing']]",
    "//~ID[string(ancestor::%) = string(/)]",
    "//~ID[string(following::~NUM) = '3']",
    "//~ID[preceding::~NUM[1] = 20]",
    "//%[@*[local-name() = 'line'] = 2][@*[local-name() = 'end-column'] < 9]",
    "//%[0]",
    "//%[1.5]",
    "//%[1 + 1]",
    "//%[contains(name(), 'CHAR')][starts-with(., '(')]",
    "//~src:skip/node()[last()]/preceding-sibling::node()[2]",
    "//text()[string-length() > 2]",
    "//%[. = true()][. = '']",
    "//~ID[name(..) = 'yaxx:call']",
    "id('a')",
    "//~*",
    "//~*[3]",
    "//~statement/~*[last()]/preceding-sibling::~*[1]",
    "//~ID[. = preceding::~ID]",
    "//~ID[following::~atom = string()]",
    "//~sum[. = preceding::~*]",
    "//~sum[. = following::~*[~ID]]",
    "//node()[. = preceding-sibling::node()]",
    "//~*[.//~ID = following-sibling::~*//~ID]",
    "//@kind[. = following::~src:skip/@kind]",
    "//@kind[.. = ../../~src:skip[1]]",
    "//~*[count(../~*) = count(../../~*)]",
    "//~*[../../../../../../../../../~*]",
    "//~*[. = //~ID | //~NUM]",
    "//~NUM[. + 1 = //~*]",
    "//~NUM[. + 1 != //~NUM]",
    "//~NUM[. >= //~*][. < //~*]",
    "//~*[string() != //~CHAR59]",
];

const VALUES: &[&str] = &[
    "count(/)",
    "count(/..)",
    "count(/%/..)",
    "string(/)",
    "string(//~src:skip)",
    "string-length(/)",
    "normalize-space(/)",
    "name(/%)",
    "name(/)",
    "local-name(//~src:space)",
    "namespace-uri(//~ID)",
    "name(//@*)",
    "namespace-uri(//@kind)",
    "name(//processing-instruction())",
    "string(//processing-instruction())",
    "name(//text())",
    "name(//~nothing)",
    "sum(//~NUM)",
    "sum(//~ID)",
    "sum(//~NUM) div count(//~NUM)",
    "number(//~NUM) * -2",
    "//~NUM + //~NUM[. > 1]",
    "string(/%/namespace::src)",
    "concat(//~ID, '-', 1, true())",
    "translate(//~call, 'af(a', 'XY')",
    "substring(//~src:skip, 4, 4)",
    "substring-before(/, ';')",
    "substring-after(//~call, ',')",
    "boolean(//~list)",
    "//~ID = //~NUM",
    "//~ID != //~ID",
    "//~nothing != //~ID",
    "//~nothing = false()",
    "//~NUM < //~NUM",
    "//~ID < //~NUM",
    "count(//%[lang('en')])",
    "count(//@*/following::node()) >= count(//@*/../following::node())",
];

/// From the specification's text.
const CONSTANTS: &[(&str, &str)] = &[
    ("1 + 2 * 3 - 4 div 8", "6.5"),
    ("5 mod -2", "1"),
    ("-5 mod 2", "-1"),
    ("1 - -1", "2"),
    ("--'3'", "3"),
    ("8-2-1", "5"),
    ("1 div 0", "Infinity"),
    ("-1 div 0", "-Infinity"),
    ("0 div 0", "NaN"),
    ("-0", "0"),
    (".5 + 1.", "1.5"),
    ("3 > 2 > 1", "false"),
    ("1 = 1 = 1", "true"),
    ("1 or 0 and 0", "true"),
    ("'1.0' = 1", "true"),
    ("'1.0' = '1'", "false"),
    ("'a' = true()", "true"),
    ("2 = true()", "true"),
    ("2 > true()", "true"),
    ("'10' < '9'", "false"),
    ("0 div 0 != 0 div 0", "true"),
    ("number(' -1.5 ')", "-1.5"),
    ("number('')", "NaN"),
    ("number('+1')", "NaN"),
    ("number('inf')", "NaN"),
    ("round(2.5)", "3"),
    ("round(-2.5)", "-2"),
    ("1 div round(-0.2)", "-Infinity"),
    ("round(1 div 0)", "Infinity"),
    ("floor(-1.5)", "-2"),
    ("ceiling(1.1)", "2"),
    ("boolean(0 div 0)", "false"),
    ("not('')", "true"),
    ("substring('12345', 1.5, 2.6)", "234"),
    ("substring('12345', 0, 3)", "12"),
    ("substring('12345', 0 div 0, 3)", ""),
    ("substring('12345', -42, 1 div 0)", "12345"),
    ("substring('12345', -1 div 0, 1 div 0)", ""),
    ("substring('12345', 2)", "2345"),
    ("substring-after('1999/04/01', '/')", "04/01"),
    ("substring-after('ab', '')", "ab"),
    ("substring-before('ab', 'x')", ""),
    ("translate('--aaa--', 'abc-', 'ABC')", "AAA"),
    ("normalize-space(' a  b ')", "a b"),
    ("string-length(\"é'\")", "2"),
    ("count(div/mod | and[or] | /*[* * *]/text)", "0"),
    ("count( child :: * / self :: node ( ) )", "1"),
];

fn sandbox() -> Sandbox {
    Sandbox::pair(RULES, WORDS)
}

/// Every axis, from every kind of node, with each kind of test and predicate.
fn paths() -> Vec<String> {
    let mut paths: Vec<_> = PATHS.iter().map(|&path| path.to_owned()).collect();
    for axis in AXES {
        for from in ["//~sum", "(//~call)[2]", "//~src:skip/node()", "//@kind"] {
            // xmllint leaves an element's children out of what follows its attribute.
            if (from, axis) == ("//@kind", "following") {
                continue;
            }
            let tests = [
                "node()",
                "%[1]",
                "~*[1]",
                "~sum",
                "text()[last()]",
                "%[~ID]",
                "node()[position() mod 2 = 0]",
            ];
            // The order of namespace nodes is each processor's own.
            let tests = if axis == "namespace" {
                &tests[..1]
            } else {
                &tests
            };
            let paths_here = tests.iter().map(|test| format!("{from}/{axis}::{test}"));
            paths.extend(paths_here.map(|path| {
                path.replace("attribute::%", "@*")
                    .replace("attribute::~*", "@*")
            }));
        }
    }
    paths
}

/// An expression for a string that tells which nodes a path selects.
fn fingerprint(path: &str) -> String {
    if path.contains("namespace::") {
        return format!("count({path})");
    }
    let places = ["1", "2", "last() - 1", "last()"].map(|place| {
        let node = format!("({path})[{place}]");
        format!("name({node}), count({node}/preceding::node()), '.', count({node}/ancestor::node()), {node}")
    });
    format!("concat(count({path}), ' ', {})", places.join(", ' ', "))
}

fn expressions() -> Vec<String> {
    let values = VALUES.iter().map(|&value| value.to_owned());
    paths()
        .iter()
        .map(|path| fingerprint(path))
        .chain(values)
        .collect()
}

fn ours(expression: &str) -> String {
    expression
        .replace('~', "")
        .replace('%', "node()[self::* or self::src:*]")
}

fn theirs(expression: &str) -> String {
    let expression =
        (expression.replace('%', "*")).replace("~*", "*[starts-with(name(), 'yaxx:')]");
    let mut pieces = expression.split('~');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |done, piece| {
        let end = piece
            .find(|next: char| !next.is_alphanumeric() && next != ':')
            .unwrap_or(piece.len());
        let (name, rest) = piece.split_at(end);
        let prefix = if name.contains(':') { "" } else { "yaxx:" };
        format!("{done}*[name()='{prefix}{name}']{rest}")
    })
}

/// Compares `yaxx query` on the source with `oracle`, which is given the document and evaluates one expression.
fn compare(oracle: impl Fn(&Sandbox, &[u8], &str) -> String) {
    let (sandbox, expressions) = (sandbox(), expressions());
    let mut differences = Vec::new();
    for shape in SHAPES {
        let document = sandbox
            .convert(&["--recover", "--positions", "--shape", shape], SOURCE, 1)
            .stdout;
        for batch in expressions.chunks(40) {
            let joined = format!("concat({}, '§')", batch.join(", '§', "));
            let found = sandbox.with_grammar(
                &["query", "--positions", "--shape", shape, &ours(&joined)],
                SOURCE,
            );
            let expected = oracle(&sandbox, &document, &joined);
            assert_eq!(
                found.text().matches('§').count(),
                batch.len(),
                "{}",
                found.stderr
            );
            assert_eq!(expected.matches('§').count(), batch.len(), "{expected}");
            for (expression, (found, expected)) in batch
                .iter()
                .zip(found.text().split('§').zip(expected.split('§')))
            {
                if found != expected {
                    differences.push(format!(
                        "{shape}: {expression:.90}\n  {found:?}\n  {expected:?}"
                    ));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs xmllint"]
fn queries_agree_with_xmllint() {
    compare(|sandbox, document, expression| {
        let run = sandbox.tool("xmllint", &["--xpath", &theirs(expression), "-"], document);
        run.text().to_owned() + &run.stderr
    });
}

#[test]
fn queries_agree_with_annotate_on_the_written_document() {
    compare(|sandbox, document, expression| {
        let pair = format!("value={}", ours(expression));
        let run = sandbox.run(&["annotate", "-n", "t=urn:t", "-", "/*", &pair], document);
        let value = run.text().split("t:value=\"").nth(1).expect(&run.stderr);
        quick_xml::escape::unescape(value.split('"').next().unwrap())
            .unwrap()
            .into_owned()
    });
}

#[test]
fn constants_have_the_values_that_the_specification_gives() {
    let extra = [
        (
            "1000000 * 1000000 * 1000000 * 1000",
            "1000000000000000000000",
        ),
        ("1 div 10000000", "0.0000001"),
        ("0.1 + 0.2", "0.30000000000000004"),
        ("number('1e3')", "NaN"),
        ("matches('Ab', '(?i)^aB$')", "true"),
        ("matches('abc', concat('^', 'b'))", "false"),
    ];
    let sandbox = sandbox();
    for (expression, value) in CONSTANTS.iter().chain(&extra) {
        let run = sandbox.with_grammar(&["query", &format!(" {expression}")], "");
        assert_eq!(
            (run.text(), run.status),
            (&*format!("{value}\n"), 0),
            "{expression}: {}",
            run.stderr
        );
    }
}

#[test]
fn an_elements_children_follow_its_attributes() {
    let run = sandbox().with_grammar(&["query", "//@kind/following::node()[1]"], "/* a */");
    assert_eq!(run.text(), "<stdin>:1:1:/* a */\n");
}

#[test]
fn a_bad_expression_is_refused_at_its_place() {
    let deep = "(".repeat(5000);
    let many = format!("a{}", "[1]".repeat(5000));
    let cases = [
        ("", 1, "expected an expression, found the end"),
        ("//ID[", 6, "expected an expression"),
        ("//ID[. = 'a'", 13, "expected an operator or `]`"),
        ("//ID[. == 'a']", 9, "found `=`"),
        ("//ID[. = 'a]", 10, "not closed"),
        ("//", 3, "expected a name"),
        ("//ID[.\u{A0}= 1]", 7, r"found `\u{a0}`"),
        ("//é ID", 5, "found `ID`"),
        ("//ID/decendant::a", 6, "the nearest: descendant"),
        ("//ID[start-with(., 'a')]", 6, "the nearest: starts-with"),
        ("//ID[contains(.)]", 6, "takes 2 arguments, not 1"),
        ("count('a')", 7, "needs nodes, and this gives a string"),
        ("//ID | 3", 8, "needs nodes"),
        ("'a'[1]", 1, "needs nodes"),
        ("//ID/name()", 6, "cannot be a step"),
        ("//my:ID", 3, "prefix my is not declared"),
        ("//ID[. = $x]", 10, "$x"),
        ("matches(., 'ab(c')", 15, "unclosed group"),
        (&deep, 101, "nested more than 100"),
        (&many, 300, "nested more than 100"),
    ];
    let sandbox = sandbox();
    for (expression, column, message) in cases {
        let run = sandbox.with_grammar(&["query", expression], "");
        let has_both =
            run.stderr.contains(&format!("<xpath>:1:{column}\n")) && run.stderr.contains(message);
        assert!(
            run.status == 2 && has_both,
            "{expression:.40}: {}",
            run.stderr
        );
    }
    let run = sandbox.with_grammar(&["query", "matches('a', concat('(', ''))"], "");
    assert!(
        run.status == 2 && run.stderr.contains("unclosed group"),
        "{}",
        run.stderr
    );
}

#[test]
fn long_expressions_need_no_stack() {
    let sandbox = sandbox();
    let sum = vec!["1"; 20_000].join("+");
    assert_eq!(sandbox.with_grammar(&["query", &sum], "").text(), "20000\n");
    let path = format!("count({}.)", "*/../".repeat(10_000));
    assert_eq!(sandbox.with_grammar(&["query", &path], "").text(), "1\n");
}
