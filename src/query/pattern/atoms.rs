//! The text of a pattern or a code template, in the smallest pieces that need no scanner.
//!
//! ```text
//! $NAME  $_        a hole for one subtree
//! $$$NAME  $$$     a hole for any number of items
//! $$NAME           the plain text $NAME
//! $name  $1  $     plain text too, since a hole's name is in capitals
//! ```

use std::fmt;
use std::sync::Arc;

use yaxx_text::source::is_word;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    /// A word, one other character, or a run of white space.
    Text(String),
    Hole(HoleName),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HoleName {
    pub name: Arc<str>,
    pub is_many: bool,
}

const UNNAMED: &str = "_";

/// The first atom of some text, and how many bytes it takes there.
pub(crate) fn next_atom(text: &str) -> Option<(Atom, usize)> {
    let run = |text: &str, test: fn(u8) -> bool| text.bytes().take_while(|&it| test(it)).count();
    let dollars = run(&text[..text.floor_char_boundary(4)], |it| it == b'$');
    if let 1 | 3 = dollars {
        let word = &text[dollars..][..run(&text[dollars..], is_word)];
        let is_name = word.starts_with(|it: char| !it.is_ascii_digit())
            && word
                .bytes()
                .all(|it| matches!(it, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
        if is_name || dollars == 3 && word.is_empty() {
            let name = if is_name { word } else { UNNAMED }.into();
            return Some((
                Atom::Hole(HoleName {
                    name,
                    is_many: dollars == 3,
                }),
                dollars + word.len(),
            ));
        }
    }
    if dollars > 1 {
        return Some((Atom::Text("$".to_owned()), 2));
    }
    let length = match *text.as_bytes().first()? {
        first if is_word(first) => run(text, is_word),
        first if first.is_ascii_whitespace() => run(text, |it| it.is_ascii_whitespace()),
        _ => 1,
    };
    Some((Atom::Text(text[..length].to_owned()), length))
}

impl Atom {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }
}

impl HoleName {
    pub fn binds(&self) -> bool {
        &*self.name != UNNAMED
    }
}

impl fmt::Display for HoleName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}{}",
            if self.is_many { "$$$" } else { "$" },
            self.name
        )
    }
}
