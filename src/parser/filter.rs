//! What happens to tokens between scanner and parser: the `keywords`, `ignore` and `retag` hints.

use super::{Advice, Retag};
use crate::grammar::SymbolId;
use crate::source::{Kind, Lexemes};

pub(super) struct Filter<'a> {
    advice: &'a Advice,
    /// Lexemes already spelt out that wait for the tokens that a `retag` looks at.
    waiting: usize,
    previous: SymbolId,
    lower_case: Vec<u8>,
}

impl<'a> Filter<'a> {
    pub fn new(advice: &'a Advice) -> Self {
        Self {
            advice,
            waiting: 0,
            previous: SymbolId::END,
            lower_case: Vec::new(),
        }
    }

    /// Filters the lexemes from `first` on, and says how many of them are now final.
    pub fn apply(&mut self, lexemes: &mut Lexemes, first: usize, text: &[u8]) -> usize {
        if !self.advice.keywords.is_empty() || !self.advice.ignored.is_empty() {
            for index in first + self.waiting..lexemes.len() {
                lexemes.kinds[index] =
                    self.by_text(lexemes.kinds[index], &text[lexemes.span(index)]);
            }
        }
        let fresh = &mut lexemes.kinds[first..];
        let done = if self.advice.retags.is_empty() {
            fresh.len()
        } else {
            self.retag(fresh)
        };
        self.waiting = fresh.len() - done;
        done
    }

    fn by_text(&mut self, kind: Kind, text: &[u8]) -> Kind {
        let mut token = SymbolId(kind.0.into());
        for keywords in &self.advice.keywords {
            if keywords.token != token {
                continue;
            }
            let mut spelling = text;
            if keywords.ignore_case {
                self.lower_case.clear();
                self.lower_case
                    .extend(text.iter().map(u8::to_ascii_lowercase));
                spelling = &self.lower_case;
            }
            token = keywords.spellings.get(spelling).copied().unwrap_or(token);
        }
        match self.advice.ignored.contains(&token) {
            true if text.iter().all(u8::is_ascii_whitespace) => Kind::SPACE,
            true => Kind::SKIP,
            false => Kind(token.0 as u16),
        }
    }

    fn retag(&mut self, kinds: &mut [Kind]) -> usize {
        for index in 0..kinds.len() {
            if !kinds[index].is_token() {
                continue;
            }
            let mut token = SymbolId(kinds[index].0.into());
            for retag in &self.advice.retags {
                if retag.token != token
                    || !(retag.after.is_empty() || retag.after.contains(&self.previous))
                {
                    continue;
                }
                match fits_before(retag, &kinds[index + 1..]) {
                    None => return index,
                    Some(false) => {}
                    Some(true) => {
                        token = retag.becomes;
                        break;
                    }
                }
            }
            kinds[index] = Kind(token.0 as u16);
            self.previous = token;
        }
        kinds.len()
    }
}

/// `None` if the answer depends on tokens not yet scanned.
fn fits_before(retag: &Retag, following: &[Kind]) -> Option<bool> {
    'sequences: for sequence in &retag.before {
        let mut tokens = following.iter().filter(|kind| kind.is_token());
        for choices in sequence {
            match tokens.next() {
                Some(kind) if choices.contains(&SymbolId(kind.0.into())) => {}
                None if following.last() != Some(&Kind::END) => return None,
                _ => continue 'sequences,
            }
        }
        return Some(true);
    }
    Some(retag.before.is_empty())
}
