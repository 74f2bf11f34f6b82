//! The regular expressions of a hints file. They match bytes, and `{name}` stands for one of `[patterns]`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

use regex_automata::meta::Regex;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::util::syntax;
use regex_syntax::hir::{Hir, Look};
use yaxx_definition::hints::Pattern;
use yaxx_text::diagnostic::Diagnostic;

/// The limits on putting named patterns in place, which is what stops one that names itself.
const MAX_NESTING: usize = 16;
const MAX_LENGTH: usize = 1 << 16;
/// For the text and the automata of all patterns together.
const MAX_MEMORY: usize = 16 << 20;

/// Compiling all of a language's patterns takes longer than parsing a small file, which needs few
/// of them. So those that cannot be faulty are compiled at their first use.
pub(crate) type LazyRegex = Arc<LazyLock<Regex, Build>>;
type Build = Box<dyn FnOnce() -> Regex + Send + UnwindSafe>;

pub(super) struct Patterns<'a> {
    are_known_good: bool,
    named: &'a BTreeMap<String, String>,
    /// Many hints share a pattern, and building one counts at start-up.
    built: RefCell<BTreeMap<(String, bool), LazyRegex>>,
    memory: Cell<usize>,
}

impl<'a> Patterns<'a> {
    pub fn new(named: &'a BTreeMap<String, String>, are_known_good: bool) -> Self {
        Self {
            are_known_good,
            named,
            built: RefCell::default(),
            memory: Cell::new(0),
        }
    }

    /// Matches the start of a text.
    pub fn start(&self, pattern: &Pattern) -> Result<LazyRegex, Diagnostic> {
        self.compile(pattern, false)
    }

    /// The same, and tells where its groups are.
    pub fn start_with_groups(&self, pattern: &Pattern) -> Result<Regex, Diagnostic> {
        anchored(&self.expanded(pattern)?, false, WhichCaptures::All)
            .map_err(|reason| unusable(pattern, reason))
    }

    /// Matches a whole text.
    pub fn whole(&self, pattern: &Pattern) -> Result<LazyRegex, Diagnostic> {
        self.compile(pattern, true)
    }

    /// Matches any part of a text, where `^` and `$` fit each line. It is left to be compiled.
    pub fn anywhere(&self, pattern: &Pattern) -> Result<Hir, Diagnostic> {
        let syntax = syntax::Config::new().multi_line(true).crlf(true);
        parse(&self.expanded(pattern)?, syntax).map_err(|reason| unusable(pattern, reason))
    }

    fn compile(&self, pattern: &Pattern, is_whole: bool) -> Result<LazyRegex, Diagnostic> {
        let key = (pattern.get_ref().clone(), is_whole);
        if let Some(known) = self.built.borrow().get(&key) {
            return Ok(known.clone());
        }
        let expanded = self.expanded(pattern)?;
        let build = move || anchored(&expanded, is_whole, WhichCaptures::Implicit);
        let build: Build = if self.are_known_good {
            Box::new(move || build().expect("a test compiles the bundled patterns"))
        } else {
            let regex = build().map_err(|reason| unusable(pattern, reason))?;
            self.count_memory(pattern, regex.memory_usage())?;
            Box::new(|| regex)
        };
        let regex = Arc::new(LazyLock::new(build));
        self.built.borrow_mut().insert(key, regex.clone());
        Ok(regex)
    }

    fn expanded(&self, pattern: &Pattern) -> Result<String, Diagnostic> {
        let mut expanded = String::new();
        self.expand(pattern.get_ref(), MAX_NESTING, &mut expanded).ok_or_else(|| {
            unusable(pattern, format!("named patterns may nest {MAX_NESTING} deep and grow to {MAX_LENGTH} bytes; does one name itself?"))
        })?;
        self.count_memory(pattern, expanded.len())?;
        Ok(expanded)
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

/// Matches the start of a text, or the whole of it.
fn anchored(pattern: &str, is_whole: bool, groups: WhichCaptures) -> Result<Regex, String> {
    let parsed = parse(pattern, syntax::Config::new())?;
    // The texts are short, so engines that take long to build do not pay.
    let engines = Regex::config()
        .utf8_empty(false)
        .dfa(false)
        .onepass(false)
        .which_captures(groups)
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
    built.map_err(|error| error.to_string())
}

fn parse(pattern: &str, syntax: syntax::Config) -> Result<Hir, String> {
    let parsed = syntax::parse_with(pattern, &syntax.unicode(false).utf8(false));
    parsed.map_err(|error| error.to_string())
}

fn unusable(pattern: &Pattern, reason: impl ToString) -> Diagnostic {
    Diagnostic::error("this regular expression cannot be used")
        .at(pattern.span())
        .note(reason.to_string())
}
