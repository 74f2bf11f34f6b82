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

    fn compile(&self, pattern: &Pattern, is_whole: bool) -> Result<Regex, Diagnostic> {
        let problem = |reason: String| {
            Diagnostic::error("this regular expression cannot be used")
                .at(pattern.span())
                .note(reason)
        };
        let key = (pattern.get_ref().clone(), is_whole);
        if let Some(known) = self.built.borrow().get(&key) {
            return Ok(known.clone());
        }
        let mut expanded = String::new();
        self.expand(&key.0, MAX_NESTING, &mut expanded).ok_or_else(|| {
            problem(format!("named patterns may nest {MAX_NESTING} deep and grow to {MAX_LENGTH} bytes; does one name itself?"))
        })?;
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        let parsed =
            syntax::parse_with(&expanded, &syntax).map_err(|error| problem(error.to_string()))?;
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
        let regex = built.map_err(|error| problem(error.to_string()))?;
        self.memory
            .update(|used| used + expanded.len() + regex.memory_usage());
        if self.memory.get() > MAX_MEMORY {
            let limit = MAX_MEMORY >> 20;
            return Err(problem(format!(
                "together, the patterns take more than {limit} MiB"
            )));
        }
        self.built.borrow_mut().insert(key, regex.clone());
        Ok(regex)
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
