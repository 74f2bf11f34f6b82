//! Input that is too deep, too costly or senseless.

use super::*;

/// Of items, statements, expressions and types within each other.
const MAX_DEPTH: usize = 510;

/// What stands before, is repeated, stands in the middle, is repeated again, and stands after.
const SHAPES: &[&str] = &[
    "x = |(|1|)|;",
    "|{|;|}|",
    "|{|;||",
    "x = |(|1||;",
    "x = |- |1||;",
    "x = |(int)|1||;",
    "x = |sizeof |a||;",
    "|a = |1||;",
    "x = |a ? b : |c||;",
    "x = |a ? |b| : c|;",
    "||a| + a|;",
    "||a|, a|;",
    "||a|->b(c)[d]++|;",
    "|f(|1|)|;",
    "|a[|1|]|;",
    "|a or b && c == d + e * (|1|)|;",
    "|({|1;|});|",
    "|if (a) |;||",
    "|if (a) b; else |;||",
    "|if (int a = 1) b; else |;||",
    "|for (int a;;) |;||",
    "|while (a) b: |;||",
    "|do |;| while (a);|",
    "|switch (int a = 1) case 1: |;||",
    "|try {|;|} catch (...) {}|",
    "int a = |{|1|}|;",
    "int a = |{[|1|] = 1}|;",
    "int |*|a||;",
    "int ||a|[1]|;",
    "int |(*|a|)[1]|;",
    "int |(*|a|)(int)|;",
    "void f(|int (*)(|int|)|);",
    "void f(|int a = sizeof(void (*)(|int|))|);",
    "int a[|sizeof(const int[|1|])|];",
    "|struct {|int a;|} const *a;|",
    "|enum { a = sizeof(|int|) }|;",
    "|typeof(|int|) const *| a;",
    "|A<|int|>| a;",
    "|A<(|1|)>()|;",
    "|A::|b||;",
    "|template <class T> |int a||;",
    "|int a = ({|1;|});|",
    "|if (int a = ({|1;|})); else if (int b = 1);|",
    "|while (int a = ({|1;|}));|",
    "|try {} catch (...) {|;|}|",
    "|struct { using a = const |struct {}|; }|;",
    "x = |(const int){|1|}|;",
    "x = |A{|1|}|;",
    "x = |new A{|1|}|;",
    "x = |new A(|1|)|;",
    "x = |new const A[|1|]|;",
    "x = |offsetof(A, b[|1|])|;",
    "x = |static_cast<int>(|1|)|;",
];

fn repeated(shape: &str, count: usize) -> String {
    let [before, open, middle, close, after] = shape.split('|').collect::<Vec<_>>()[..] else {
        panic!("{shape}");
    };
    [
        before,
        &open.repeat(count),
        middle,
        &close.repeat(count),
        after,
    ]
    .concat()
}

/// Parses, walks and drops the tree on a stack of 2 MiB.
fn depth(text: String) -> usize {
    let measure = move || {
        let mut parser = Parser::default();
        let items = parser.items(&tokens(&text));
        let show = Show::new(&parser);
        show.items(&items);
        show.deepest.get()
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(measure).unwrap().join().unwrap()
}

#[test]
fn deep_code_gives_a_shallow_tree() {
    for shape in SHAPES {
        for count in [60, 190, 480, 100_000] {
            let code = repeated(shape, count);
            for text in [format!("void f() {{ {code} }}"), code] {
                let found = depth(text);
                assert!(found <= MAX_DEPTH, "{count} of {shape} give {found}");
            }
        }
    }
}

/// A node that is not counted on the way down would leave too much room for the chain.
#[test]
fn a_chain_in_deep_code_gets_only_the_room_that_is_left() {
    for shape in SHAPES {
        for (count, length) in [(40, 400), (90, 310), (180, 130), (180, 310)] {
            let chain = format!("1{}", " + 1".repeat(length));
            let filled = (shape.replace("|1|", &format!("|{chain}|")))
                .replace("|;|", &format!("|{chain};|"));
            let found = depth(format!("void f() {{ {} }}", repeated(&filled, count)));
            assert!(found <= MAX_DEPTH, "{count} of {shape} give {found}");
        }
    }
}

#[test]
fn chains_within_each_other_share_one_limit() {
    let chain = " + 1".repeat(150);
    let branches = "if (a) b; else ".repeat(150);
    for shape in [
        format!("x = |(|1|{chain})|;"),
        format!("x = |f(|1|){chain}|;"),
        format!("|{branches}{{|x = 1{chain};|}}|"),
        format!("|{branches}if (a) {{|;|}} else {branches};|"),
        format!("|if (({{|1;|}}){chain}); else {branches};|"),
        format!("|typeof(|int|){}| a;", " *".repeat(30)),
        format!("int |({}|a|)[1{chain}]|;", "*".repeat(30)),
    ] {
        for count in [2, 3, 5, 15, 40] {
            let found = depth(format!("void f() {{ {} }}", repeated(&shape, count)));
            assert!(found <= MAX_DEPTH, "{count} of {shape:.40} give {found}");
        }
    }
}

#[test]
fn long_code_of_a_usual_kind_is_read() {
    for (shape, count) in [
        ("|if (a) b; else |;||", 400),
        ("||a| + a|;", 400),
        ("x = |(|1|)|;", 150),
        ("|{|;|}|", 150),
        ("int a[] = {|1, |||};", 100_000),
        ("switch (a) {|case 1: |;||}", 100_000),
    ] {
        assert!(!body(&repeated(shape, count)).contains('?'), "{shape}");
    }
}

#[test]
fn what_is_too_deep_keeps_its_names_and_its_neighbours() {
    let found = body(&repeated("a = |(|b|)|; c = 1;", 1000));
    assert_eq!(found, "?<a b>; (c = 1)");
    let found = body(&repeated("|if (a) b; else |return c;|| d = 1;", 1000));
    assert!(found.ends_with("else ?!<a b c>; (d = 1)"), "{found}");
}

#[test]
fn a_body_is_unreadable_once_the_steps_are_spent() {
    let mut parser = Parser::default();
    let items = parser.items(&tokens("void f() { a = b; }"));
    parser.steps.spend(MAX_STEPS as usize);
    assert!(parser.is_exhausted());
    assert_eq!(Show::new(&parser).items(&items), "fn f() void {?!<a b>}");
}

#[test]
fn random_tokens_do_not_disturb_the_next_file() {
    const WORDS: &str = "( ( ) ) () [ ] { } {} ; ; , , * & && < > >> = : :: ... . -> ~ ? ++ - \
        # 1 \"s\" a a b f( T T MACRO MACRO( $1 int void const static extern typedef struct \
        class enum template< typename operator friend public namespace using new delete sizeof \
        typeof( offsetof( va_arg( static_cast< if( else for( while( do switch( case default goto \
        return try catch( throw foreach( __attribute__ [[ ]]";
    let words: Vec<_> = WORDS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let length = random.usize(1..24);
        let chosen: Vec<_> = (0..length)
            .map(|_| words[random.usize(..words.len())])
            .collect();
        let code = chosen.join(" ");
        let mut parser = Parser::default();
        for (before, after) in [
            ("", ""),
            ("struct T {", "};"),
            ("void g() {", "}"),
            ("int h(", ");"),
        ] {
            let tokens = tokens(&format!("{before} {code} {after}"));
            parser.is_function_head(&tokens);
            let items = parser.items(&tokens);
            Show::new(&parser).items(&items);
        }
        let items = parser.items(&tokens("int z;"));
        assert_eq!(Show::new(&parser).items(&items), "z: i32", "{code}");
    }
}
