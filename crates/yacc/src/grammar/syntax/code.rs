//! Finds the end of a block of code without understanding it: only brackets, comments and
//! quotes matter.

use memchr::memmem;

/// C++ allows no longer delimiter in a raw string.
const MAX_RAW_DELIMITER: usize = 16;

/// A `'` with no partner within this many bytes is a lone one.
const MAX_SINGLE_QUOTED: usize = 256;

/// Which quotes and comments the code has. A file does not say, and they contradict each other:
/// `@"\"` is a whole string in C# and the start of one in Objective-C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Those that Bison knows.
    C,
    /// Also the raw strings of C++, C#, D, Go and Java, D's nested comments, and lone quotes.
    Extended,
}

/// What is wrong with a block, and where the faulty part starts.
pub(super) struct Unclosed {
    pub what: &'static str,
    pub at: usize,
}

/// The offset just past the block that `{`, `[`, `(` or `%{` opens at `start`.
pub(super) fn block_end(text: &[u8], start: usize, quoting: Quoting) -> Result<usize, Unclosed> {
    let is_prologue = text[start] == b'%';
    let (open, close, what) = match text[start] {
        b'%' => (b'{', b'}', "`%{`"),
        b'[' => (b'[', b']', "`[`"),
        b'(' => (b'(', b')', "`(`"),
        _ => (b'{', b'}', "`{`"),
    };
    let mut depth = 0_isize;
    let mut at = start;
    while at < text.len() {
        // Most of a grammar is code, and most of its bytes need no closer look.
        if quoting == Quoting::C && !matters_in_c(text[at]) {
            at += 1;
            continue;
        }
        if let Some(end) = comment_or_literal_end(text, at, quoting)? {
            at = end;
            continue;
        }
        match text[at..] {
            [b'%', b'}', ..] if is_prologue => return Ok(at + 2),
            _ if is_prologue => {}
            [b'<', b'<', ..] => at += 1,
            [b'<', b'%', ..] if open == b'{' => depth += 1,
            [b'%', b'>', ..] if open == b'{' => depth -= 1,
            [byte, ..] if byte == open => depth += 1,
            [byte, ..] if byte == close && depth <= 1 => return Ok(at + 1),
            [byte, ..] if byte == close => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    Err(Unclosed { what, at: start })
}

/// Whether a bracket, a comment or a literal can start with this byte.
fn matters_in_c(byte: u8) -> bool {
    matches!(
        byte,
        b'{' | b'}' | b'[' | b']' | b'(' | b')' | b'<' | b'%' | b'/' | b'"' | b'\''
    )
}

/// The end of the comment or literal that starts at `at`, if one does.
fn comment_or_literal_end(
    text: &[u8],
    at: usize,
    quoting: Quoting,
) -> Result<Option<usize>, Unclosed> {
    let unclosed = |what| Unclosed { what, at };
    if quoting == Quoting::Extended
        && let Some(end) = extended_end(text, at)
    {
        return end.map(Some).ok_or(unclosed("string or comment"));
    }
    match text[at..] {
        [b'/', ..] => {
            let second = skip_splices(text, at + 1);
            match text.get(second) {
                Some(b'*') => comment_end(text, second + 1)
                    .map(Some)
                    .ok_or(unclosed("comment")),
                Some(b'/') => Ok(Some(line_comment_end(text, second))),
                _ => Ok(None),
            }
        }
        [b'\'', ..] if quoting == Quoting::Extended => {
            let near = &text[..text.len().min(at + MAX_SINGLE_QUOTED)];
            Ok(quoted_end(near, at))
        }
        [b'"' | b'\'', ..] => quoted_end(text, at).map(Some).ok_or(unclosed("quote")),
        _ => Ok(None),
    }
}

/// `None` if nothing beyond C starts here, `Some(None)` if it does and never ends.
fn extended_end(text: &[u8], at: usize) -> Option<Option<usize>> {
    let starts_word = at == 0 || !text[at - 1].is_ascii_alphanumeric();
    Some(match text[at..] {
        [b'`', ..] => past(text, at + 1, b"`"),
        [b'"', b'"', b'"', ..] => past(text, at + 3, b"\"\"\""),
        [b'@', b'"', ..] => verbatim_end(text, at + 2),
        [b'@', b'$', b'"', ..] => verbatim_end(text, at + 3),
        [b'r', b'"', ..] if starts_word => past(text, at + 2, b"\""),
        [b'R', b'"', ..] => {
            let mut head = text[at + 2..].iter().take(MAX_RAW_DELIMITER + 1);
            let length = head.position(|byte| b"(\" \\".contains(byte))?;
            let open = at + 2 + length;
            if text[open] != b'(' {
                return None;
            }
            past(text, open, &[b")", &text[at + 2..open], b"\""].concat())
        }
        [b'/', b'+', ..] => nested_comment_end(text, at),
        // A whole number, so that the digit separator in `1'000` opens nothing.
        [b'0'..=b'9', ..] if starts_word => {
            let digits = text[at..].iter();
            let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'\'';
            Some(at + digits.take_while(is_digit).count())
        }
        _ => return None,
    })
}

/// The end of the literal whose quote is at `start`, if that is on the same line.
pub(super) fn quoted_end(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    let mut is_escaped = false;
    loop {
        at = skip_splices(text, at);
        match *text.get(at)? {
            b'\n' => return None,
            byte if byte == text[start] && !is_escaped => return Some(at + 1),
            byte => is_escaped = byte == b'\\' && !is_escaped,
        }
        at += 1;
    }
}

/// C joins a line that ends in a backslash to the next before it looks at anything else.
fn skip_splices(text: &[u8], mut at: usize) -> usize {
    while text.get(at) == Some(&b'\\') {
        let blanks = text[at + 1..]
            .iter()
            .take_while(|byte| b" \t\r".contains(byte));
        let end = at + 1 + blanks.count();
        if text.get(end) != Some(&b'\n') {
            break;
        }
        at = end + 1;
    }
    at
}

fn comment_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at = skip_splices(text, past(text, at, b"*")?);
        if text.get(at) == Some(&b'/') {
            return Some(at + 1);
        }
    }
}

/// The offset just past the first `needle` from `from` on.
pub(super) fn past(text: &[u8], from: usize, needle: &[u8]) -> Option<usize> {
    memmem::find(&text[from..], needle).map(|offset| from + offset + needle.len())
}

pub(super) fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |offset| from + offset)
}

fn line_comment_end(text: &[u8], mut at: usize) -> usize {
    while !matches!(text.get(at), None | Some(b'\n' | b'\r')) {
        at = skip_splices(text, at + 1);
    }
    at
}

/// In C#'s `@"..."`, only a doubled quote is an escape.
fn verbatim_end(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let end = past(text, from, b"\"")?;
        if text.get(end) != Some(&b'"') {
            return Some(end);
        }
        from = end + 1;
    }
}

fn nested_comment_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        match text.get(at..at + 2)? {
            b"/+" => (depth, at) = (depth + 1, at + 2),
            b"+/" if depth == 1 => return Some(at + 2),
            b"+/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
