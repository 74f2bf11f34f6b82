//! Code patterns, such as `copy($TO, $FROM)`, for any grammar.
//!
//! A pattern is neither scanned nor parsed. A node matches if its subtree can be *cut* so that each
//! piece is a token whose text comes next in the pattern, or a whole subtree that stands at a hole:
//!
//! ```text
//! pattern    copy ( $A ,  $B    )
//! source     copy ( to ,  p + n )       $B is one subtree
//! ```
//!
//! So precedence comes out right by itself: in `a + b * c`, no cut fits `$L * $R` to the sum.
//!
//! | File | Job |
//! |---|---|
//! | `atoms` | Splits the text of a pattern or a template into words, marks, blanks and holes |
//! | `code` | A tree's tokens, and the ways in which a hole can cover them |
//! | `cutter` | The search for cuts that start at one token |
//! | `find` | Which of these are matches |
//! | `words` | Which files need not be parsed |

mod atoms;
mod code;
mod cutter;
mod find;
mod words;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use atoms::{Atom, HoleName, next_atom};
pub(crate) use code::Code;
pub(crate) use find::{find, fits};
pub(crate) use words::RequiredWords;
use yaxx_text::diagnostic::Diagnostic;

use super::xpath::Argument;
use crate::language::Lexicon;
use crate::tree::Tokens;

/// Of a pattern or a code template. They are compared with each other, which is quadratic at worst.
pub(super) const MAX_ATOMS: usize = 20_000;

#[derive(Clone)]
pub(crate) struct Pattern {
    /// As written, but with one `$` for each `$$`.
    pub text: String,
    /// Each with its bytes of `text`.
    pub atoms: Vec<(Atom, Range<usize>)>,
    pieces: Vec<Piece>,
}

#[derive(Clone)]
enum Piece {
    /// Some bytes of the text, from one hole to the next.
    Code(Range<usize>),
    Hole {
        hole: HoleName,
        span: Range<usize>,
        /// Another hole has the same name, and must have the same tokens.
        is_repeated: bool,
    },
}

/// How a pattern fits some source.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub tokens: Tokens,
    /// The bytes of those.
    pub span: Range<usize>,
    /// The tokens and holes of the pattern, in order.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// Bytes of the pattern's text. An empty `$$$` has the separator that the source lacks.
    pub written: Range<usize>,
    pub tokens: Tokens,
    /// The bytes of those; if there are none, the place after the step before.
    pub span: Range<usize>,
    pub hole: Option<HoleName>,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, Diagnostic> {
        let argument = Argument::new("<pattern>", written);
        Self::read(written).map_err(|problem| argument.locate(problem))
    }

    /// The error's span is in `written`.
    pub(super) fn read(written: &str) -> Result<Self, Diagnostic> {
        let mut pattern = Self {
            text: String::new(),
            atoms: Vec::new(),
            pieces: Vec::new(),
        };
        let mut offset = 0;
        while let Some((atom, length)) = next_atom(&written[offset..]) {
            let place = offset..offset + length;
            if pattern.atoms.len() == MAX_ATOMS {
                return Err(too_long().at(place));
            }
            offset = place.end;
            let start = pattern.text.len();
            pattern.text += match &atom {
                Atom::Text(text) => text,
                Atom::Hole(_) => &written[place.clone()],
            };
            let span = start..pattern.text.len();
            match (&atom, pattern.pieces.last_mut()) {
                (Atom::Hole(hole), _) => pattern
                    .add_hole(hole, span.clone())
                    .map_err(|it| it.at(place))?,
                (_, Some(Piece::Code(code))) => code.end = span.end,
                _ => pattern.pieces.push(Piece::Code(span.clone())),
            }
            pattern.atoms.push((atom, span));
        }
        let text = &pattern.text;
        pattern.pieces.retain(
            |it| !matches!(it, Piece::Code(code) if text[code.clone()].trim_ascii().is_empty()),
        );
        match pattern.pieces.is_empty() {
            true => Err(Diagnostic::error("the pattern is empty").at(0..offset)),
            false => Ok(pattern),
        }
    }

    /// Those that bind a name, each once.
    pub fn holes(&self) -> Vec<HoleName> {
        let mut holes = Vec::new();
        for piece in &self.pieces {
            if let Piece::Hole { hole, .. } = piece
                && hole.binds()
                && !holes.contains(hole)
            {
                holes.push(hole.clone());
            }
        }
        holes
    }

    /// The place in `text` of the first bracket that has no partner, outside quotes.
    pub fn unpaired_bracket(&self) -> Option<Range<usize>> {
        let (quoted, mut open) = (self.quoted()?, Vec::new());
        for (at, byte) in self.text.bytes().enumerate().filter(|it| !quoted[it.0]) {
            match byte {
                b'(' | b'[' | b'{' => open.push(at),
                b')' | b']' | b'}' if open.pop().is_none() => return Some(at..at + 1),
                _ => {}
            }
        }
        open.first().map(|&at| at..at + 1)
    }

    /// The place of the first hole between quotes.
    pub fn quoted_hole(&self) -> Option<Range<usize>> {
        let (quoted, mut atoms) = (self.quoted()?, self.atoms.iter());
        let hole = atoms.find(|(atom, span)| matches!(atom, Atom::Hole(_)) && quoted[span.start]);
        hole.map(|it| it.1.clone())
    }

    /// A warning if it starts as a directive of C does, since a match starts with a token.
    pub fn skipped_start(&self, lexicon: &Lexicon) -> Option<Diagnostic> {
        let text = self.text.trim_ascii_start();
        let starts_with_mark =
            text.starts_with(|it: char| it.is_ascii_punctuation() && !"$'\"".contains(it));
        (starts_with_mark && lexicon.skips_start(text.as_bytes())).then(|| {
            Diagnostic::warning("the pattern starts with text that the scanner skips, and a match starts with a token")
                .note("find such text by XPath, as in //src:skip[starts-with(., '#include')]")
        })
    }

    /// For each byte of `text`. A quote that stays open is probably none, and then there is no telling.
    fn quoted(&self) -> Option<Vec<bool>> {
        let (mut quote, mut is_escaped, mut quoted) = (None, false, Vec::new());
        for byte in self.text.bytes() {
            quoted.push(quote.is_some());
            match quote {
                Some(_) if is_escaped || byte == b'\\' => is_escaped = !is_escaped,
                Some(mark) => quote = quote.filter(|_| byte != mark),
                None => quote = Some(byte).filter(|it| b"\"'".contains(it)),
            }
        }
        quote.is_none().then_some(quoted)
    }

    fn add_hole(&mut self, new: &HoleName, span: Range<usize>) -> Result<(), Diagnostic> {
        let mut is_known = false;
        for piece in &mut self.pieces {
            if let Piece::Hole {
                hole, is_repeated, ..
            } = piece
                && new.binds()
                && hole.name == new.name
            {
                if hole != new {
                    return Err(Diagnostic::error(format!(
                        "this hole has been {hole} before"
                    )));
                }
                (*is_repeated, is_known) = (true, true);
            }
        }
        self.pieces.push(Piece::Hole {
            hole: new.clone(),
            span,
            is_repeated: is_known,
        });
        Ok(())
    }
}

impl Cut {
    /// The first step that binds this name.
    pub fn hole(&self, name: &str) -> Option<&Step> {
        self.holes()
            .find(|(known, _)| &***known == name)
            .map(|(_, step)| step)
    }

    /// A name comes as often as the pattern has it.
    pub fn holes(&self) -> impl Iterator<Item = (&Arc<str>, &Step)> {
        (self.steps.iter())
            .filter_map(|step| Some((&step.hole.as_ref().filter(|it| it.binds())?.name, step)))
    }
}

impl Piece {
    fn is_many(&self) -> bool {
        matches!(self, Self::Hole { hole, .. } if hole.is_many)
    }
}

pub(super) fn too_long() -> Diagnostic {
    Diagnostic::error(format!(
        "there are more than {MAX_ATOMS} words, marks and blanks"
    ))
}
