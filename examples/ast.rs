//! Builds an abstract syntax tree from events, and evaluates it.
//!
//! ```sh
//! cargo run --example ast -- '2 * (3 + 4)'
//! ```

use std::fmt;

use yaxx::{Event, Kind, Language, Tree};

const GRAMMAR: &str = include_str!("../samples/calc/calc.y");
const SCANNER: &str = include_str!("../samples/calc/calc.l");

enum Expression {
    Number(f64),
    Binary(Box<Expression>, Operator, Box<Expression>),
}

#[derive(Clone, Copy)]
struct Operator {
    sign: char,
    apply: fn(f64, f64) -> f64,
}

/// What has been met inside one open `expr`.
#[derive(Default)]
struct Parts {
    operands: Vec<Expression>,
    operator: Option<Operator>,
}

fn main() -> Result<(), yaxx::Error> {
    let text = std::env::args().nth(1);
    let language = Language::from_text(GRAMMAR, SCANNER)?;
    let expression = build(&language.parse(text.as_deref().unwrap_or("2 * 3 + 4 * (5 - 1)"))?);
    println!("{expression} = {}", expression.value());
    Ok(())
}

fn build(tree: &Tree) -> Expression {
    let mut outer = Vec::new();
    let mut parts = Parts::default();
    for event in tree.events() {
        match event {
            Event::Enter(_) => outer.push(std::mem::take(&mut parts)),
            Event::Token(token) if token.kind() == Kind::Terminal("NUM") => {
                let number = token.text().parse().expect("a NUM is digits");
                parts.operands.push(Expression::Number(number));
            }
            Event::Token(token) => parts.operator = parts.operator.or(operator(&token.text())),
            Event::Leave(_) => {
                let parent = outer.pop().expect("each Leave has its Enter");
                let expression = std::mem::replace(&mut parts, parent).finish();
                parts.operands.push(expression);
            }
        }
    }
    parts.finish()
}

/// Brackets and white space are none, and leave no trace in the result.
fn operator(text: &str) -> Option<Operator> {
    let (sign, apply): (_, fn(f64, f64) -> f64) = match text {
        "+" => ('+', |left, right| left + right),
        "-" => ('-', |left, right| left - right),
        "*" => ('*', |left, right| left * right),
        "/" => ('/', |left, right| left / right),
        _ => return None,
    };
    Some(Operator { sign, apply })
}

impl Parts {
    fn finish(mut self) -> Expression {
        let last = self.operands.pop().expect("each rule has an operand");
        match self.operator.zip(self.operands.pop()) {
            Some((operator, first)) => Expression::Binary(first.into(), operator, last.into()),
            None => last,
        }
    }
}

impl Expression {
    fn value(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Binary(left, operator, right) => (operator.apply)(left.value(), right.value()),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Binary(left, operator, right) => {
                write!(out, "({} {left} {right})", operator.sign)
            }
        }
    }
}

#[test]
fn the_tree_follows_precedence_and_brackets() {
    let language = Language::from_text(GRAMMAR, SCANNER).unwrap();
    let expression = build(&language.parse(" 9 - 2 * (3 + 1) - 4\n").unwrap());
    assert_eq!(expression.to_string(), "(- (- 9 (* 2 (+ 3 1))) 4)");
    assert_eq!(expression.value(), -3.0);
}
