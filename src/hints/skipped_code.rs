//! The `skipped-code` hint: which skipped text has code in it, and where that could stand.

use yaxx_text::source::Kind;
use yaxx_yacc::grammar::SymbolId;

use super::patterns::LazyRegex;

#[derive(Debug)]
pub(crate) struct SkippedCode {
    pub kind: Kind,
    pub start: Option<LazyRegex>,
    pub head: Option<LazyRegex>,
    /// The scanner's start condition.
    pub condition: Option<String>,
    pub within: Vec<Surroundings>,
    /// A parse that has one of these shows that the surroundings are the wrong ones.
    pub without: Vec<SymbolId>,
    /// Tokens that no other code can have, so that an error should not ask for them.
    pub only_here: Vec<SymbolId>,
}

/// Tokens that make a whole input of some code.
#[derive(Debug)]
pub(crate) struct Surroundings {
    pub before: Vec<Kind>,
    pub after: Vec<Kind>,
}

impl SkippedCode {
    /// Where the start and the head end, if the text has them. With no code, all the rest is head.
    pub(super) fn parts(&self, text: &[u8]) -> Option<[usize; 2]> {
        let length = |regex: &LazyRegex, from: usize| {
            Some(regex.search_half(&text[from..].into())?.offset())
        };
        let start = self.start.as_ref().map_or(Some(0), |it| length(it, 0))?;
        let head = self.head.as_ref().map_or(Some(0), |it| length(it, start))?;
        Some([
            start,
            if self.within.is_empty() {
                text.len()
            } else {
                start + head
            },
        ])
    }
}
