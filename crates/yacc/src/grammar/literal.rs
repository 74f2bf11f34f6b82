//! Character and string literals, with C's escapes.

use std::iter::Peekable;
use std::str::Chars;

const NAMED_ESCAPES: [(char, char); 9] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('r', '\r'),
    ('\\', '\\'),
    ('\'', '\''),
];

/// The text between the quotes of `literal`, or `None` if it has a faulty escape.
pub(super) fn unquote(literal: &str) -> Option<String> {
    let mut rest = literal.get(1..literal.len() - 1)?.chars().peekable();
    let mut text = String::new();
    while let Some(next) = rest.next() {
        text.push(if next == '\\' {
            escape(&mut rest)?
        } else {
            next
        });
    }
    Some(text)
}

/// The character of a literal such as `'+'` or `'\n'`.
pub(super) fn character(literal: &str) -> Option<char> {
    let is_quoted = literal.starts_with('\'') && literal.ends_with('\'');
    let text = unquote(is_quoted.then_some(literal)?)?;
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// The one spelling that all literals for this character share.
pub(super) fn character_name(character: char) -> String {
    match NAMED_ESCAPES.iter().find(|(_, value)| *value == character) {
        Some((letter, _)) => format!("'\\{letter}'"),
        None if character.is_control() || ('\u{80}'..='\u{ff}').contains(&character) => {
            format!("'\\{:03o}'", u32::from(character))
        }
        None => format!("'{character}'"),
    }
}

fn escape(rest: &mut Peekable<Chars>) -> Option<char> {
    if rest.peek()?.is_digit(8) {
        return numeric_escape(rest, 8, 3);
    }
    match rest.next()? {
        'x' => numeric_escape(rest, 16, usize::MAX),
        'u' => numeric_escape(rest, 16, 4),
        'U' => numeric_escape(rest, 16, 8),
        // Other yaccs let any character stand for itself.
        other => {
            let named = NAMED_ESCAPES.iter().find(|(letter, _)| *letter == other);
            Some(named.map_or(other, |(_, value)| *value))
        }
    }
}

fn numeric_escape(rest: &mut Peekable<Chars>, radix: u32, most_digits: usize) -> Option<char> {
    let digits = std::iter::from_fn(|| rest.next_if(|digit| digit.is_digit(radix)));
    let digits: String = digits.take(most_digits).collect();
    char::from_u32(u32::from_str_radix(&digits, radix).ok()?)
}
