//! A quick look at a text, which can show that a pattern has no match in it without a parse.

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use yaxx_text::source::is_word;

use super::{Atom, Pattern};
use crate::language::Lexicon;

/// A pattern's first words tell enough, and to find its comments takes a scan from each atom.
const MAX_ATOMS: usize = 64;

/// The words that a text must have. A token matches only if it is spelt as in the pattern, and two
/// that stand apart never make one word of it. Only a keyword may have blanks inside, as `GO TO` does.
pub(crate) struct RequiredWords(Vec<Regex>);

impl RequiredWords {
    pub fn new(pattern: &Pattern, lexicon: &Lexicon) -> Self {
        let (mut words, mut comment_end) = (Vec::new(), 0);
        for (atom, span) in pattern.atoms.iter().take(MAX_ATOMS) {
            if let Some(length) = lexicon.comment_length(&pattern.text.as_bytes()[span.start..]) {
                comment_end = comment_end.max(span.start + length);
            }
            match atom {
                Atom::Text(text) if span.start >= comment_end && text.bytes().all(is_word) => {
                    words.push(text)
                }
                _ => {}
            }
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let syntax = syntax::Config::new()
            .unicode(false)
            .utf8(false)
            .case_insensitive(lexicon.ignores_case());
        // One that is too long to be built is simply not asked for.
        let regex = |word: &String| {
            let gap = lexicon.keyword(word.as_bytes()).map_or("", |_| r"\s*");
            let letters = Vec::from_iter(word.chars().map(String::from));
            Regex::builder()
                .syntax(syntax)
                .build(&letters.join(gap))
                .ok()
        };
        Self(words.into_iter().filter_map(regex).collect())
    }

    pub fn are_in(&self, text: &[u8]) -> bool {
        self.0.iter().all(|word| word.is_match(text))
    }
}
