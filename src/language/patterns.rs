//! The regular expressions of a hints file. They match bytes, and `{name}` stands for one of `[patterns]`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use regex_syntax::hir::{Hir, Look};

use super::hints::Pattern;
use crate::diagnostic::Diagnostic;

/// The limits on putting named patterns in place, which is what stops one that names itself.
const MAX_NESTING: usize = 16;
const MAX_LENGTH: usize = 1 << 16;

pub(super) struct Patterns<'a> {
    named: &'a BTreeMap<String, String>,
    /// Many hints share a pattern, and building one counts at start-up.
    built: RefCell<BTreeMap<(String, bool), Regex>>,
}

impl<'a> Patterns<'a> {
    pub fn new(named: &'a BTreeMap<String, String>) -> Self {
        Self {
            named,
            built: RefCell::default(),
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
        let expanded = self.expand(pattern.get_ref()).ok_or_else(|| {
            problem(format!("named patterns may nest {MAX_NESTING} deep and grow to {MAX_LENGTH} bytes; does one name itself?"))
        })?;
        let key = (expanded, is_whole);
        if let Some(known) = self.built.borrow().get(&key) {
            return Ok(known.clone());
        }
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        let parsed =
            syntax::parse_with(&key.0, &syntax).map_err(|error| problem(error.to_string()))?;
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
        self.built.borrow_mut().insert(key, regex.clone());
        Ok(regex)
    }

    fn expand(&self, pattern: &str) -> Option<String> {
        let mut text = pattern.to_owned();
        for _ in 0..=MAX_NESTING {
            for (name, definition) in self.named {
                let reference = format!("{{{name}}}");
                if text.len() + text.matches(&reference).count() * definition.len() > MAX_LENGTH {
                    return None;
                }
                text = text.replace(&reference, &format!("(?:{definition})"));
            }
            if !self
                .named
                .keys()
                .any(|name| text.contains(&format!("{{{name}}}")))
            {
                return Some(text);
            }
        }
        None
    }
}
