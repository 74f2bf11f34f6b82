//! Random rewrites of random arithmetic. Each saved text must have the value that making the same
//! change in the tree gives. The texts are printed and evaluated here, without yaxx.

use fastrand::Rng;

use crate::support::Sandbox;

#[derive(Clone)]
enum Expr {
    Number(i64),
    /// `x`, which is 7.
    Variable,
    Negative(Box<Expr>),
    Binary(Box<Expr>, char, Box<Expr>),
    /// `f(a)`, which is `a + 100`.
    Call(Box<Expr>),
    /// In a template, the argument of the call that it replaces.
    Hole,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Variable,
    Call,
    /// Each `*` becomes this operator.
    Times(char),
}

struct Language {
    grammar: &'static str,
    /// The text before and after an expression.
    frame: [&'static str; 2],
    call: &'static str,
    argument: &'static str,
}

const C: Language = Language {
    grammar: "ansic",
    frame: ["int v(int x){return ", ";}\n"],
    call: "//function_call",
    argument: "{*[3]}",
};

const SQL: Language = Language {
    grammar: "sql",
    frame: ["SELECT ", "\n;\n"],
    call: "//routine_invocation",
    argument: "{descendant::value_expression[1]}",
};

fn random(rng: &mut Rng, depth: u32, leaves: &[Expr]) -> Expr {
    let choice = if depth == 0 { 0 } else { rng.u8(0..8) };
    let operator = rng.choice(['+', '-', '-', '*', '*', '/', '%']).unwrap();
    let mut operand = || Box::new(random(rng, depth - 1, leaves));
    match choice {
        2 => Expr::Negative(operand()),
        3 => Expr::Call(operand()),
        4.. => Expr::Binary(operand(), operator, operand()),
        _ if rng.bool() => Expr::Number(rng.i64(1..10)),
        _ => rng.choice(leaves).unwrap().clone(),
    }
}

/// Total, so that every expression has a value.
fn apply(left: i64, operator: char, right: i64) -> i64 {
    match operator {
        '+' => left.wrapping_add(right),
        '-' => left.wrapping_sub(right),
        '*' => left.wrapping_mul(right),
        '/' => left.checked_div(right).unwrap_or(1),
        _ => left.checked_rem(right).unwrap_or(2),
    }
}

fn precedence(operator: char) -> u8 {
    if "+-".contains(operator) { 1 } else { 2 }
}

impl Expr {
    /// With the outermost targets replaced by a template, whose holes have the value `hole`.
    fn value(&self, change: Option<(Target, &Expr)>, hole: i64) -> i64 {
        let value = |inner: &Expr| inner.value(change, hole);
        match (self, change) {
            (Self::Variable, Some((Target::Variable, template))) => template.value(None, 0),
            (Self::Call(argument), Some((Target::Call, template))) => {
                template.value(None, argument.value(None, 0))
            }
            (Self::Binary(left, '*', right), Some((Target::Times(operator), _))) => {
                apply(value(left), operator, value(right))
            }
            (Self::Number(number), _) => *number,
            (Self::Variable, _) => 7,
            (Self::Hole, _) => hole,
            (Self::Negative(inner), _) => value(inner).wrapping_neg(),
            (Self::Call(argument), _) => value(argument).wrapping_add(100),
            (Self::Binary(left, operator, right), _) => apply(value(left), *operator, value(right)),
        }
    }

    /// With no more brackets or spaces than it needs, to give joins every chance.
    fn text(&self, least: u8, hole: &str) -> String {
        let (own, text) = match self {
            Self::Number(number) => (4, number.to_string()),
            Self::Variable => (4, "x".to_owned()),
            Self::Hole => (4, hole.to_owned()),
            Self::Call(argument) => (4, format!("f({})", argument.text(0, hole))),
            Self::Negative(inner) => (3, format!("-{}", inner.text(3, hole))),
            Self::Binary(left, operator, right) => {
                let own = precedence(*operator);
                let (left, right) = (left.text(own, hole), right.text(own + 1, hole));
                (own, format!("{left}{operator}{right}"))
            }
        };
        // SQL reads `%-` as one operator.
        let text = text.replace("--", "- -").replace("%-", "% -");
        if own < least {
            format!("({text})")
        } else {
            text
        }
    }
}

/// By precedence climbing. It panics at anything else, and so at `--`.
fn evaluate(text: &mut &str, least: u8) -> i64 {
    let take = |text: &mut &str| {
        let next = text.trim_start().chars().next().unwrap();
        assert!(!text.trim_start().starts_with("--"), "joined: {text}");
        *text = &text.trim_start()[1..];
        next
    };
    let mut value = match take(text) {
        'x' => 7,
        '-' => evaluate(text, 3).wrapping_neg(),
        'f' => evaluate(text, 3).wrapping_add(100),
        '(' => {
            let inner = evaluate(text, 0);
            assert_eq!(take(text), ')');
            inner
        }
        digit => digit.to_digit(10).unwrap().into(),
    };
    while let Some(operator) = text.trim_start().chars().next()
        && "+-*/%".contains(operator)
        && precedence(operator) >= least
    {
        value = apply(value, take(text), evaluate(text, precedence(operator) + 1));
    }
    value
}

fn check(language: &Language, seed: u64) {
    let (mut rng, sandbox) = (Rng::with_seed(seed), Sandbox::bundled(language.grammar));
    let [before, after] = language.frame;
    let mut changed = [0; 3];
    for round in 0..36 {
        let (operator, kind) = (rng.choice(['+', '-', '/']).unwrap(), round % 3);
        let (target, xpath, leaf) = [
            (
                Target::Variable,
                "//IDENTIFIER[. = 'x'][not(ancestor::parameters)]",
                Expr::Variable,
            ),
            (Target::Call, language.call, Expr::Hole),
            (Target::Times(operator), "//CHAR42", Expr::Variable),
        ][kind]
            .clone();
        let template = random(&mut rng, 2, &[leaf]);
        let with = match target {
            Target::Times(operator) => operator.to_string(),
            _ => template.text(0, language.argument),
        };
        let sources: Vec<_> = (0..25)
            .map(|_| random(&mut rng, 4, &[Expr::Variable]))
            .collect();
        let names: Vec<_> = (0..sources.len()).map(|name| name.to_string()).collect();
        for (name, source) in names.iter().zip(&sources) {
            sandbox.write(name, format!("{before}{}{after}", source.text(0, "")));
        }
        let mut arguments = vec!["rewrite", xpath, "--in-place", "-j1", "--with", &with];
        arguments.extend(names.iter().map(String::as_str));
        let run = sandbox.with_grammar(&arguments, "");
        // Brackets mend any replacement of a whole operand. A new operator may have to be refused.
        let most = i32::from(matches!(target, Target::Times(_)));
        assert!(run.status <= most, "{with}: {}", run.stderr);
        for (name, source) in names.iter().zip(&sources) {
            let (saved, old) = (sandbox.read(name), source.text(0, ""));
            let new = &saved[before.len()..saved.len() - after.len()];
            if new != old || most == 0 {
                let mut rest = new;
                let expected = source.value(Some((target, &template)), 0);
                assert_eq!(
                    (evaluate(&mut rest, 0), rest),
                    (expected, ""),
                    "{old} with {with} gave {new}"
                );
            }
            changed[kind] += usize::from(new != old);
        }
    }
    assert!(changed.iter().all(|&count| count >= 30), "{changed:?}");
}

#[test]
fn rewritten_c_has_the_value_of_the_rewritten_tree() {
    check(&C, 1);
}

#[test]
fn rewritten_sql_has_the_value_of_the_rewritten_tree() {
    check(&SQL, 2);
}
