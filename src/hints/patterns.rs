//! The regular expressions of a hints file. They match bytes, and `{name}` stands for one of `[patterns]`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use regex_syntax::hir::{Hir, Look};
use yaxx_definition::hints::Pattern;
use yaxx_text::diagnostic::Diagnostic;

/// The limits on putting named patterns in place, which is what stops one that names itself.
const MAX_NESTING: usize = 16;
const MAX_LENGTH: usize = 1 << 16;
/// For the text and the automata of all patterns together.
const MAX_MEMORY: usize = 16 << 20;

pub(super) struct Patterns<'a> {
    named: &'a BTreeMap<String, String>,
    /// Many hints share a pattern, and building one counts at start-up.
    built: RefCell<BTreeMap<(String, bool), Regex>>,
    memory: Cell<usize>,
}

impl<'a> Patterns<'a> {
    pub fn new(named: &'a BTreeMap<String, String>) -> Self {
        Self {
            named,
            built: RefCell::default(),
            memory: Cell::new(0),
        }
    }

    /// Matches the start of a text.
    pub fn start(&self, pattern: &Pattern) -> Result<Regex, Diagnostic> {
        self.compile(pattern, false)
    }

    /// Matches a whole text.
    pub fn whole(&self, pattern: &Pattern) -> Result<Regex, Diagnostic> {
        self.compile(pattern, true)
    }

    /// Matches any part of a text, where `^` and `$` fit each line. It is left to be compiled.
    pub fn anywhere(&self, pattern: &Pattern) -> Result<Hir, Diagnostic> {
        self.parse(pattern, syntax::Config::new().multi_line(true).crlf(true))
    }

    fn compile(&self, pattern: &Pattern, is_whole: bool) -> Result<Regex, Diagnostic> {
        let key = (pattern.get_ref().clone(), is_whole);
        if let Some(known) = self.built.borrow().get(&key) {
            return Ok(known.clone());
        }
        let parsed = self.parse(pattern, syntax::Config::new())?;
        // The texts are short, so engines that take long to build do not pay.
        let engines = Regex::config()
            .utf8_empty(false)
            .dfa(false)
            .onepass(false)
            .auto_prefilter(false);
        let end = if is_whole {
            Hir::look(Look::End)
        } else {
            Hir::empty()
        };
        let anchored = Hir::concat(vec![Hir::look(Look::Start), parsed, end]);
        let built = Regex::builder()
            .configure(engines)
            .build_from_hir(&anchored);
        let regex = built.map_err(|error| unusable(pattern, error))?;
        self.count_memory(pattern, regex.memory_usage())?;
        self.built.borrow_mut().insert(key, regex.clone());
        Ok(regex)
    }

    fn parse(&self, pattern: &Pattern, syntax: syntax::Config) -> Result<Hir, Diagnostic> {
        let mut expanded = String::new();
        self.expand(pattern.get_ref(), MAX_NESTING, &mut expanded).ok_or_else(|| {
            unusable(pattern, format!("named patterns may nest {MAX_NESTING} deep and grow to {MAX_LENGTH} bytes; does one name itself?"))
        })?;
        self.count_memory(pattern, expanded.len())?;
        syntax::parse_with(&expanded, &syntax.unicode(false).utf8(false))
            .map_err(|error| unusable(pattern, error))
    }

    fn count_memory(&self, pattern: &Pattern, bytes: usize) -> Result<(), Diagnostic> {
        self.memory.update(|used| used + bytes);
        if self.memory.get() > MAX_MEMORY {
            let limit = MAX_MEMORY >> 20;
            let reason = format!("together, the patterns take more than {limit} MiB");
            return Err(unusable(pattern, reason));
        }
        Ok(())
    }

    /// Appends the pattern with the named ones in place; `None` past a limit.
    fn expand(&self, pattern: &str, levels_left: usize, out: &mut String) -> Option<()> {
        let mut pieces = pattern.split('{');
        out.extend(pieces.next());
        for piece in pieces {
            let reference = piece.split_once('}');
            match reference.and_then(|(name, rest)| Some((self.named.get(name)?, rest))) {
                Some((definition, rest)) => {
                    out.push_str("(?:");
                    self.expand(definition, levels_left.checked_sub(1)?, out)?;
                    out.extend([")", rest]);
                }
                None => out.extend(["{", piece]),
            }
        }
        (out.len() <= MAX_LENGTH).then_some(())
    }
}

fn unusable(pattern: &Pattern, reason: impl ToString) -> Diagnostic {
    Diagnostic::error("this regular expression cannot be used")
        .at(pattern.span())
        .note(reason.to_string())
}
