//! The `names.evidence` hint: the places in a file that show what a name is.

use super::conditions::Conditions;
use super::patterns::LazyRegex;
use super::shortlist::Shortlist;

/// A set of entries of `evidence`, one bit for each, in the order of the hints file.
pub(crate) type Clues = u64;

#[derive(Debug)]
pub(crate) struct EvidenceRules {
    pub usages: Shortlist<Usage>,
    /// The start of a directive that defines the word after it.
    pub definition: Option<LazyRegex>,
    /// Patterns for the whole of such a directive.
    pub directives: Vec<(Clues, LazyRegex)>,
}

/// A clue that lies in the neighbours of a token.
#[derive(Debug)]
pub(crate) struct Usage {
    pub clue: Clues,
    pub conditions: Conditions,
    /// Whether it takes two such tokens, as one alone may be a slip.
    pub must_repeat: bool,
}

impl EvidenceRules {
    /// The name that a directive defines, if any.
    pub fn defined_name<'t>(&self, directive: &'t [u8]) -> Option<&'t [u8]> {
        let rest = &directive[self.definition.as_ref()?.find(directive)?.end()..];
        let is_in_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
        let name = rest.split(|byte| !is_in_word(byte)).next();
        name.filter(|name| !name.is_empty())
    }

    /// What a directive shows of the name that it defines.
    pub fn clues_in(&self, directive: &[u8]) -> Clues {
        let patterns = self.directives.iter();
        let fitting = patterns.filter(|(_, pattern)| pattern.is_match(directive));
        fitting.map(|(clue, _)| clue).sum()
    }
}
