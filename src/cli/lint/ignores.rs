//! The lines on which comments turn rules off.
//!
//! ```c
//! gets(a); // yaxx-ignore: no-gets       this line only
//! // yaxx-ignore: no-gets, no-goto       from here,
//! // since the input is our own.         past other comments,
//! gets(b);                               to the next line of code
//! ```

use std::collections::{BTreeMap, HashMap};

use memchr::memmem;
use yaxx_text::source::Cursor;

use crate::{Kind, Position, Tree, Trivia};

const MARK: &str = "yaxx-ignore:";

/// For each id, the first and the last line of each stretch in which it is ignored.
#[derive(Default)]
pub(super) struct Ignores(HashMap<String, BTreeMap<u64, u64>>);

impl Ignores {
    pub fn of(tree: &Tree) -> Self {
        let (mut ignores, text) = (Self::default(), tree.root().bytes());
        if memmem::find(text, MARK.as_bytes()).is_none() {
            return ignores;
        }
        let mut cursor = Cursor::new(Position::START);
        // The ids of comments that no code has followed yet, each with its comment's line.
        let mut waiting = Vec::new();
        let (mut last_line, mut last_line_of_code) = (0, 0);
        // Unlike `tokens`, this goes into a directive that has code.
        let leaves = tree
            .root()
            .descendants()
            .filter(|it| it.children().next().is_none());
        for token in leaves {
            // A token may hold the line end after it, or be nothing else.
            let (span, bytes) = (token.span(), token.bytes());
            if bytes.trim_ascii().is_empty() || token.kind() == Kind::Trivia(Trivia::Bom) {
                continue;
            }
            let first = (cursor.seek(text, span.end - bytes.trim_ascii_start().len())).line;
            let last = (cursor.seek(text, span.start + bytes.trim_ascii_end().len() - 1)).line;
            if first > last_line + 1 {
                ignores.add(waiting.drain(..), last_line);
            }
            if is_comment(token.kind()) {
                waiting.extend(ids_in(&token.text()).map(|id| (id.to_owned(), first)));
            } else {
                last_line_of_code = last;
            }
            if !is_comment(token.kind()) || first == last_line_of_code {
                ignores.add(waiting.drain(..), first);
            }
            last_line = last;
        }
        ignores.add(waiting, last_line);
        ignores
    }

    pub fn has(&self, id: &str, line: u64) -> bool {
        let stretch = (self.0.get(id)).and_then(|stretches| stretches.range(..=line).next_back());
        stretch.is_some_and(|(_, &last)| line <= last)
    }

    fn add(&mut self, ids: impl IntoIterator<Item = (String, u64)>, last: u64) {
        for (id, first) in ids {
            self.0.entry(id).or_default().insert(first, last);
        }
    }
}

pub(super) fn is_id(text: &str) -> bool {
    !text.is_empty() && leading_id(text) == text
}

/// A scanner may skip its comments without saying what they are, or, as XML's does, give them to
/// the grammar as a token named `COMMENT`.
fn is_comment(kind: Kind) -> bool {
    match kind {
        Kind::Trivia(trivia) => matches!(trivia, Trivia::Comment | Trivia::Other),
        Kind::Terminal(name) => name.to_ascii_uppercase().ends_with("COMMENT"),
        Kind::NonTerminal(_) => false,
    }
}

/// Commas or blanks part the ids, and anything else ends the list, as `--` or `*/` does.
fn ids_in(comment: &str) -> impl Iterator<Item = &str> {
    comment.split(MARK).skip(1).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([' ', '\t', ',']);
            let id = leading_id(rest);
            rest = &rest[id.len()..];
            (!id.is_empty()).then_some(id)
        })
    })
}

/// It ends in no `-` or `.`, so that `-->` or a full stop may follow it.
fn leading_id(text: &str) -> &str {
    const JOINERS: [char; 2] = ['-', '.'];
    let is_part = |it: char| it.is_alphanumeric() || it == '_' || JOINERS.contains(&it);
    if text.starts_with(JOINERS) {
        return "";
    }
    let length = text.find(|it| !is_part(it)).unwrap_or(text.len());
    text[..length].trim_end_matches(JOINERS)
}
