//! Bytes of C or C++ to preprocessing tokens. Nothing is refused.

use std::rc::Rc;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Where the token, or the macro call that made it, stands in the scanner file.
    pub offset: Option<usize>,
    /// Whether it calls or assigns a name of the hint `parser-actions`.
    pub is_chosen: bool,
    pub starts_line: bool,
    pub follows_blank: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Name(Rc<str>),
    /// As written, since `##` may add to it.
    Number(Rc<str>),
    Character(i64),
    Text(Rc<[u8]>),
    Mark(&'static str),
}

const BYTES_PER_WEIGHT: usize = 32;

/// Longer marks come first. A byte that is no mark of C becomes the last one.
const MARKS: &[&str] = &[
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", "##", "(", ")", "[", "]", "{", "}", ".", ",",
    ";", ":", "?", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=", "#", "`",
];

/// `offset` is that of `text` in the scanner file, if it comes from there.
pub(super) fn tokenize(text: &[u8], offset: Option<usize>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut at, mut starts_line, mut follows_blank) = (0, true, true);
    while at < text.len() {
        let rest = &text[at..];
        if let Some(length) = blank_length(rest) {
            starts_line |= rest[0] == b'\n';
            follows_blank = true;
            at += length;
            continue;
        }
        let (kind, length) = token(rest);
        tokens.push(Token {
            kind,
            offset: offset.map(|offset| offset + at),
            is_chosen: false,
            starts_line,
            follows_blank,
        });
        (starts_line, follows_blank) = (false, false);
        at += length;
    }
    tokens
}

impl Token {
    pub fn is(&self, spelling: &str) -> bool {
        match &self.kind {
            Kind::Name(name) => **name == *spelling,
            Kind::Mark(mark) => *mark == spelling,
            _ => false,
        }
    }

    pub fn is_any(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.is(spelling))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text(_))
    }

    /// How the token changes the depth of brackets.
    pub fn nesting(&self) -> isize {
        match self.kind {
            Kind::Mark("(" | "[" | "{") => 1,
            Kind::Mark(")" | "]" | "}") => -1,
            _ => 0,
        }
    }

    pub fn name(&self) -> Option<&Rc<str>> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// What handling it costs: 1, and more if it is long.
    pub fn weight(&self) -> usize {
        1 + match &self.kind {
            Kind::Name(text) | Kind::Number(text) => text.len() / BYTES_PER_WEIGHT,
            Kind::Text(text) => text.len() / BYTES_PER_WEIGHT,
            _ => 0,
        }
    }

    pub fn spelling(&self) -> String {
        match &self.kind {
            Kind::Name(text) | Kind::Number(text) => text.to_string(),
            Kind::Character(code) => format!("'{}'", (*code as u8).escape_ascii()),
            Kind::Text(text) => format!("\"{}\"", text.escape_ascii()),
            Kind::Mark(mark) => (*mark).to_owned(),
        }
    }
}

/// The value of an integer literal; `None` for a floating one.
pub(super) fn integer(literal: &str) -> Option<i64> {
    let literal = literal.to_ascii_lowercase().replace('\'', "");
    let digits = literal.trim_end_matches(['u', 'l', 'z']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|n| n as i64)
}

fn blank_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b' ' | b'\t'..=b'\r', ..] => Some(1),
        // As in GCC, blanks after the backslash do not keep it from joining the lines.
        [b'\\', after @ ..] => {
            let end = after.iter().position(|byte| !b" \t\r".contains(byte))?;
            (after[end] == b'\n').then_some(end + 2)
        }
        [b'/', b'/', ..] => Some(memchr::memchr(b'\n', rest).unwrap_or(rest.len())),
        [b'/', b'*', body @ ..] => {
            Some(memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4))
        }
        _ => None,
    }
}

fn token(rest: &[u8]) -> (Kind, usize) {
    let word = |length| String::from_utf8_lossy(&rest[..length]).into();
    match rest {
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => {
            let (kind, length) = token(&rest[1..]);
            (kind, length + 1)
        }
        [b'"', ..] => {
            let (text, length) = quoted(rest);
            (Kind::Text(text.into()), length)
        }
        [b'\'', ..] => {
            let (text, length) = quoted(rest);
            let code = match text[..] {
                [byte] => i64::from(byte as i8),
                _ => text.iter().fold(0, |code, &b| code << 8 | i64::from(b)),
            };
            (Kind::Character(code), length)
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let length = 1 + rest.windows(2).take_while(|w| continues_number(w)).count();
            (Kind::Number(word(length)), length)
        }
        [first, ..] if is_name_byte(*first) => {
            let length = rest.iter().take_while(|&&b| is_name_byte(b)).count();
            (Kind::Name(word(length)), length)
        }
        _ => match MARKS.iter().find(|mark| rest.starts_with(mark.as_bytes())) {
            Some(mark) => (Kind::Mark(mark), mark.len()),
            None => (Kind::Mark("`"), 1),
        },
    }
}

/// `$` and `@` make Bison's `$1` and `@$` names like any other.
fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | 0x80..)
}

fn continues_number(pair: &[u8]) -> bool {
    matches!(pair, [b'e' | b'E', b'+' | b'-'] | [_, b'.' | b'_']) || pair[1].is_ascii_alphanumeric()
}

/// The bytes that a literal stands for, and its length. One left open ends with its line.
fn quoted(rest: &[u8]) -> (Vec<u8>, usize) {
    let mut text = Vec::new();
    let mut at = 1;
    loop {
        match &rest[at..] {
            [] | [b'\n', ..] => return (text, at),
            [byte, ..] if *byte == rest[0] => return (text, at + 1),
            [b'\\', b'\n', ..] => at += 2,
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', after @ ..] if !after.is_empty() => {
                let (byte, length) = escape(after);
                text.push(byte);
                at += 1 + length;
            }
            [byte, ..] => {
                text.push(*byte);
                at += 1;
            }
        }
    }
}

/// The byte that the non-empty text after a backslash stands for, and how much of it is used.
pub(super) fn escape(after: &[u8]) -> (u8, usize) {
    let number = |digits: &[u8], radix, most| {
        let digits = digits.iter().take(most);
        digits
            .map_while(|&digit| char::from(digit).to_digit(radix))
            .fold((0u8, 0), |(value, length), digit| {
                let shifted = value.wrapping_mul(radix as u8);
                (shifted.wrapping_add(digit as u8), length + 1)
            })
    };
    match after[0] {
        b'0'..=b'7' => number(after, 8, 3),
        b'x' => {
            let (byte, length) = number(&after[1..], 16, usize::MAX);
            (byte, length + 1)
        }
        b'a' => (7, 1),
        b'b' => (8, 1),
        b'e' => (27, 1),
        b'f' => (12, 1),
        b'n' => (b'\n', 1),
        b'r' => (b'\r', 1),
        b't' => (b'\t', 1),
        b'v' => (11, 1),
        other => (other, 1),
    }
}
