//! The values of numbers, characters and strings.

use super::Kind;

/// An integer literal, with the type that its size and suffix give it on LP64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u64,
    pub bytes: u8,
    pub is_signed: bool,
}

/// `None` for a floating literal, one too large, or one with a suffix of its own.
pub fn integer(literal: &str) -> Option<Integer> {
    let number = literal.trim_end_matches(['u', 'U', 'l', 'L', 'z', 'Z']);
    let suffix = &literal[number.len()..];
    let (digits, radix) = match number.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => (&number[2..], 16),
        [b'0', b'b' | b'B', _, ..] => (&number[2..], 2),
        [b'0', ..] => (number, 8),
        [_, ..] => (number, 10),
        [] => return None,
    };
    let mut value = 0u64;
    for digit in digits.chars().filter(|&digit| digit != '\'') {
        let digit = digit.to_digit(radix)?;
        value = value.checked_mul(radix.into())?.checked_add(digit.into())?;
    }
    let is_unsigned = suffix.contains(['u', 'U']);
    let is_long = suffix.len() > usize::from(is_unsigned);
    let (bytes, is_signed) = match value {
        ..=0x7fff_ffff if !is_long => (4, !is_unsigned),
        ..=0xffff_ffff if !is_long && (is_unsigned || radix != 10) => (4, false),
        _ => (8, !is_unsigned && i64::try_from(value).is_ok()),
    };
    Some(Integer {
        value,
        bytes,
        is_signed,
    })
}

/// The value of a floating literal, and the size of its type.
pub fn float(literal: &str) -> Option<(f64, u8)> {
    let literal = literal.to_ascii_lowercase().replace('\'', "");
    let (number, bytes) = match (literal.strip_suffix('f'), literal.strip_suffix('l')) {
        (Some(number), _) => (number, 4),
        (_, Some(number)) => (number, 16),
        _ => (&*literal, 8),
    };
    let value = match number.strip_prefix("0x") {
        Some(hex) => {
            let (digits, exponent) = hex.split_once('p')?;
            let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
            let mut value = 0.0;
            for digit in whole.chars().chain(fraction.chars()) {
                value = value * 16.0 + f64::from(digit.to_digit(16)?);
            }
            value * (exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64).exp2()
        }
        None if number.contains(['.', 'e']) => number.parse().ok()?,
        None => return None,
    };
    let is_single = bytes == 4;
    Some((
        if is_single {
            value as f32 as f64
        } else {
            value
        },
        bytes,
    ))
}

/// The byte that the non-empty text after a backslash stands for, and how much of it is used.
pub fn escape(after: &[u8]) -> (u8, usize) {
    let (code, length) = wide_escape(after);
    (code as u8, length)
}

fn wide_escape(after: &[u8]) -> (u32, usize) {
    let code = match after[0] {
        b'0'..=b'7' => return digits(after, 8, 3),
        b'x' => {
            let (code, length) = digits(&after[1..], 16, usize::MAX);
            return (code, length + 1);
        }
        b'a' => 7,
        b'b' => 8,
        b'e' => 27,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'v' => 11,
        other => other,
    };
    (code.into(), 1)
}

/// The value of the digits that start `text`, and their count.
fn digits(text: &[u8], radix: u32, most: usize) -> (u32, usize) {
    (text.iter().take(most))
        .map_while(|&digit| char::from(digit).to_digit(radix))
        .fold((0, 0), |(value, length), digit| {
            (value.wrapping_mul(radix).wrapping_add(digit), length + 1)
        })
}

/// The string or character that starts `rest`, and its length. One left open ends with its line.
pub(super) fn quoted(rest: &[u8], is_wide: bool) -> (Kind, usize) {
    let (mut text, mut escaped, mut at) = (Vec::new(), None, 1);
    let length = loop {
        at += match &rest[at..] {
            [] | [b'\n', ..] => break at,
            [byte, ..] if *byte == rest[0] => break at + 1,
            [b'\\', letter @ (b'u' | b'U'), after @ ..] => {
                let (code, length) = digits(after, 16, if *letter == b'u' { 4 } else { 8 });
                let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                2 + length
            }
            [b'\\', after @ ..] if !after.is_empty() => {
                let (code, length) = wide_escape(after);
                escaped = Some(code);
                text.push(code as u8);
                1 + length
            }
            [byte, ..] => {
                text.push(*byte);
                1
            }
        };
    };
    if rest[0] == b'"' {
        return (Kind::Text(text.into()), length);
    }
    let code = match text[..] {
        _ if is_wide => {
            let first = String::from_utf8_lossy(&text).chars().next();
            escaped.or(first.map(u32::from)).unwrap_or(0).into()
        }
        [byte] => (byte as i8).into(),
        _ => (text.iter().fold(0, |code, &b| code << 8 | i32::from(b))).into(),
    };
    (Kind::Character(code), length)
}

/// The reverse of [`quoted`].
pub(super) fn quote(text: &[u8], mark: char) -> String {
    let mut spelling = String::from(mark);
    for &byte in text {
        match char::from(byte) {
            '\n' => spelling += "\\n",
            '\r' => spelling += "\\r",
            '\t' => spelling += "\\t",
            special if special == mark || special == '\\' => spelling.extend(['\\', special]),
            plain @ ' '..='~' => spelling.push(plain),
            _ => spelling += &format!("\\{byte:03o}"),
        }
    }
    spelling.push(mark);
    spelling
}
