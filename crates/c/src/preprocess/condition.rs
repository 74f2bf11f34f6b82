//! The arithmetic of `#if`, in which every number is an `intmax_t` or a `uintmax_t`.
//!
//! Nothing here has an effect and dividing by zero gives zero, so it is safe to work out both
//! sides of `&&`, `||` and `?:`.

use crate::syntax::precedence;
use crate::token::{Kind, Token, integer};

/// Of parentheses and operators within each other.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy)]
struct Number {
    bits: i64,
    is_unsigned: bool,
}

/// Macros in `tokens` are already expanded. A condition that cannot be read does not hold.
pub(super) fn holds(mut tokens: &[Token]) -> bool {
    conditional(&mut tokens, 0).is_some_and(|value| value.bits != 0)
}

fn conditional(rest: &mut &[Token], depth: usize) -> Option<Number> {
    let condition = binary(rest, 0, depth)?;
    if !eat(rest, "?") {
        return Some(condition);
    }
    let yes = conditional(rest, depth + 1)?;
    eat(rest, ":").then_some(())?;
    let no = conditional(rest, depth + 1)?;
    Some(Number {
        bits: if condition.bits != 0 { yes } else { no }.bits,
        is_unsigned: yes.is_unsigned || no.is_unsigned,
    })
}

/// Evaluates the operators of at least this precedence.
fn binary(rest: &mut &[Token], least: u8, depth: usize) -> Option<Number> {
    let mut left = operand(rest, depth)?;
    while let Some(next) = rest.first()
        && let Some((operator, level)) = precedence(&next.spelling())
        && level >= least
    {
        rest.split_off_first();
        left = apply(operator, left, binary(rest, level + 1, depth + 1)?);
    }
    Some(left)
}

fn operand(rest: &mut &[Token], depth: usize) -> Option<Number> {
    if depth > MAX_DEPTH {
        return None;
    }
    let token = rest.split_off_first()?;
    if token.is_any(&["!", "not", "-", "~", "+"]) {
        let value = operand(rest, depth + 1)?;
        let bits = match token.kind {
            Kind::Mark("-") => value.bits.wrapping_neg(),
            Kind::Mark("~") => !value.bits,
            Kind::Mark("+") => value.bits,
            _ => return Some(signed(value.bits == 0)),
        };
        return Some(Number { bits, ..value });
    }
    match &token.kind {
        Kind::Number(digits) => {
            let bits = integer(digits)?.value as i64;
            let is_unsigned = bits < 0 || digits.contains(['u', 'U']);
            Some(Number { bits, is_unsigned })
        }
        Kind::Character(code) => Some(signed(*code)),
        Kind::Name(name) => {
            // An undefined macro may have arguments, as `__has_include(<x>)` does.
            let mut open = usize::from(eat(rest, "("));
            while open > 0 {
                let token = rest.split_off_first()?;
                open = open + usize::from(token.is("(")) - usize::from(token.is(")"));
            }
            Some(signed(&**name == "true"))
        }
        Kind::Mark("(") => conditional(rest, depth + 1).filter(|_| eat(rest, ")")),
        _ => None,
    }
}

fn apply(operator: &str, left: Number, right: Number) -> Number {
    let is_shift = matches!(operator, "<<" | ">>");
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    // With twice the bits, one calculation serves both kinds of number.
    let widen = |number: Number, is_unsigned| match is_unsigned {
        true => i128::from(number.bits as u64),
        false => i128::from(number.bits),
    };
    let a = widen(left, is_unsigned);
    let b = widen(right, right.is_unsigned || is_unsigned && !is_shift);
    let value = match operator {
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b).unwrap_or(0),
        "%" => a.checked_rem(b).unwrap_or(0),
        "+" => a + b,
        "-" => a - b,
        // As in GCC, a negative count shifts the other way.
        "<<" | ">>" if (operator == "<<") == (b >= 0) => a << b.abs().min(64),
        "<<" | ">>" => a >> b.abs().min(64),
        "&" => a & b,
        "^" => a ^ b,
        "|" => a | b,
        "<" => return signed(a < b),
        ">" => return signed(a > b),
        "<=" => return signed(a <= b),
        ">=" => return signed(a >= b),
        "==" => return signed(a == b),
        "!=" => return signed(a != b),
        "&&" => return signed(a != 0 && b != 0),
        _ => return signed(a != 0 || b != 0),
    };
    let bits = value as i64;
    Number { bits, is_unsigned }
}

fn signed(value: impl Into<i64>) -> Number {
    Number {
        bits: value.into(),
        is_unsigned: false,
    }
}

fn eat(rest: &mut &[Token], mark: &str) -> bool {
    rest.first().is_some_and(|next| next.is(mark)) && rest.split_off_first().is_some()
}
