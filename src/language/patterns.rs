//! The regular expressions of a hints file. They match bytes, and `{name}` stands for one of `[patterns]`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::hints::Pattern;
use crate::diagnostic::Diagnostic;

/// The limits on putting named patterns in place, which is what stops one that names itself.
const MAX_NESTING: usize = 16;
const MAX_LENGTH: usize = 1 << 16;

pub(super) struct Patterns<'a> {
    named: &'a BTreeMap<String, String>,
    /// Many hints share a pattern, and building one counts at start-up.
    built: RefCell<BTreeMap<String, Regex>>,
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
        self.compile(pattern, "")
    }

    /// Matches a whole text.
    pub fn whole(&self, pattern: &Pattern) -> Result<Regex, Diagnostic> {
        self.compile(pattern, "$")
    }

    fn compile(&self, pattern: &Pattern, end: &str) -> Result<Regex, Diagnostic> {
        let problem = |reason: String| {
            Diagnostic::error("this regular expression cannot be used")
                .at(pattern.span())
                .note(reason)
        };
        let expanded = self.expand(pattern.get_ref()).ok_or_else(|| {
            problem(format!("named patterns may nest {MAX_NESTING} deep and grow to {MAX_LENGTH} bytes; does one name itself?"))
        })?;
        let anchored = format!("^(?:{expanded}){end}");
        if let Some(known) = self.built.borrow().get(&anchored) {
            return Ok(known.clone());
        }
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        // On its own first, so that a fault is shown without the anchors.
        syntax::parse_with(&expanded, &syntax).map_err(|error| problem(error.to_string()))?;
        // The texts are short, so engines that take long to build do not pay.
        let engines = Regex::config()
            .utf8_empty(false)
            .dfa(false)
            .onepass(false)
            .auto_prefilter(false);
        let built = Regex::builder()
            .syntax(syntax)
            .configure(engines)
            .build(&anchored);
        let regex = built.map_err(|error| problem(error.to_string()))?;
        self.built.borrow_mut().insert(anchored, regex.clone());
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
