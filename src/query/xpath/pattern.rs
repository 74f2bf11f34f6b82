//! The regular expressions of `matches()`.
//!
//! A lazy DFA takes the same time for each byte. Where it gives up, a search costs the length of
//! the text times that of the pattern. The engine is chosen here so that the cost is known beforehand.

use std::fmt::Display;

use regex_automata::Input;
use regex_automata::hybrid::dfa::{self, DFA};
use regex_automata::nfa::thompson::pikevm::{self, PikeVM};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_syntax::ast;
use regex_syntax::hir::{Hir, HirKind};
use rustc_hash::FxHashMap;

use super::budget::{Budget, Pace};
use crate::diagnostic::Diagnostic;

const MAX_PATTERN_BYTES: usize = 20_000;
const MAX_COMPILED_BYTES: usize = 10 << 20;
/// Computed patterns may all differ, so only this many are kept.
const MAX_KEPT: usize = 256;
/// For reading a byte of a pattern, and for folding the case of a class, which may be all Unicode.
const READING_STEPS: usize = 200;
const FOLDING_STEPS: usize = 500_000;

/// The patterns used so far in one document.
#[derive(Default)]
pub(super) struct Patterns(FxHashMap<String, Box<Searcher>>);

struct Searcher {
    /// `None` if the pattern is too large for one.
    fast: Option<(DFA, dfa::Cache)>,
    slow: (PikeVM, pikevm::Cache),
    /// How many places in the pattern the slow search may follow at once.
    places: usize,
}

impl Patterns {
    pub fn find(&mut self, pattern: &str, text: &str, budget: &Budget) -> Result<bool, Diagnostic> {
        budget.read(pattern.len(), Pace::Search);
        if let Some(known) = self.0.get_mut(pattern) {
            return Ok(known.finds(text, budget));
        }
        let mut searcher = Searcher::new(pattern, budget)?;
        let is_found = searcher.finds(text, budget);
        if self.0.len() == MAX_KEPT {
            self.0.clear();
        }
        self.0.insert(pattern.to_owned(), Box::new(searcher));
        Ok(is_found)
    }
}

/// Checks the syntax of a pattern that stands at `offset` in an expression.
pub(super) fn check(pattern: &str, offset: usize) -> Result<(), Diagnostic> {
    ast::parse::Parser::new()
        .parse(pattern)
        .map(drop)
        .map_err(|error| {
            let ast::Span { start, end } = error.span();
            Diagnostic::error(format!("bad regular expression: {}", error.kind()))
                .at(offset + start.offset..offset + end.offset)
        })
}

fn read(pattern: &str, budget: &Budget) -> Result<Hir, Diagnostic> {
    if pattern.len() > MAX_PATTERN_BYTES {
        let reason = format!("it is longer than {MAX_PATTERN_BYTES} bytes");
        return Err(bad(pattern, reason));
    }
    budget.spend(READING_STEPS * pattern.len() + FOLDING_STEPS * folded_classes(pattern));
    budget.check()?;
    regex_syntax::parse(pattern).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => bad(pattern, error.kind()),
        regex_syntax::Error::Translate(error) => bad(pattern, error.kind()),
        error => bad(pattern, error),
    })
}

/// An upper bound, which is 0 unless some group has the flag `i`.
fn folded_classes(pattern: &str) -> usize {
    let has_flag = |group: &str| {
        (group.split([':', ')', '<']).next()).is_some_and(|flags| flags.contains('i'))
    };
    if !pattern.split("(?").skip(1).any(has_flag) {
        return 0;
    }
    let count = |opener| pattern.matches(opener).count();
    count("[") + count(r"\p") + count(r"\P")
}

impl Searcher {
    fn new(pattern: &str, budget: &Budget) -> Result<Self, Diagnostic> {
        let hir = read(pattern, budget)?;
        let too_large = |_| bad(pattern, "it is too large");
        let config = thompson::Config::new()
            .nfa_size_limit(Some(MAX_COMPILED_BYTES))
            .which_captures(WhichCaptures::Implicit);
        let nfa = (thompson::Compiler::new().configure(config))
            .build_from_hir(&hir)
            .map_err(too_large)?;
        budget.spend(nfa.memory_usage());
        let config = DFA::config()
            .unicode_word_boundary(true)
            .minimum_cache_clear_count(Some(0));
        let fast = DFA::builder().configure(config).build_from_nfa(nfa.clone());
        let slow = PikeVM::new_from_nfa(nfa).map_err(too_large)?;
        let slow_cache = slow.create_cache();
        Ok(Self {
            fast: fast.ok().map(|dfa| {
                let cache = dfa.create_cache();
                (dfa, cache)
            }),
            slow: (slow, slow_cache),
            places: places(&hir),
        })
    }

    fn finds(&mut self, text: &str, budget: &Budget) -> bool {
        let input = Input::new(text).earliest(true);
        if let Some((dfa, cache)) = &mut self.fast {
            let before = (cache.memory_usage(), cache.search_total_len());
            let outcome = dfa.try_search_fwd(cache, &input);
            budget.spend(cache.memory_usage().saturating_sub(before.0));
            budget.read(
                cache.search_total_len().saturating_sub(before.1),
                Pace::Copy,
            );
            if let Ok(found) = outcome {
                return found.is_some();
            }
        }
        let (machine, cache) = &mut self.slow;
        budget.spend(text.len().saturating_mul(self.places)) && machine.is_match(cache, input)
    }
}

/// The parser of patterns limits their nesting, and `MAX_COMPILED_BYTES` their repetitions.
fn places(hir: &Hir) -> usize {
    let inside = (hir.kind().subs().iter().map(places)).fold(0, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(repetition) => {
            let copies = repetition.max.unwrap_or(repetition.min).max(1);
            inside.saturating_mul(copies as usize)
        }
        _ => inside.max(1),
    }
}

fn bad(pattern: &str, reason: impl Display) -> Diagnostic {
    let shown: String = pattern.chars().take(100).collect();
    Diagnostic::error(format!("bad regular expression {shown:?}: {reason}"))
}
