//! XPaths and templates, read once and used on any number of trees.

use std::fmt;

use yaxx_text::diagnostic::{Diagnostic, Severity};

use super::{Error, Variables};
use crate::language::Language;
use crate::query::{self, Vocabulary};

/// An XPath 1.0 expression, with a few more functions, such as `matches(text, regex)` and `like("pattern")`.
/// An element name or a `*` without a prefix
/// means one of the grammar's symbols, and `src:` is trivia.
///
/// ```
/// use yaxx::{Language, XPath};
///
/// let json = Language::bundled("json")?;
/// let misspelt = XPath::new("//membr")?.unknown_names(&[&json], false);
/// assert_eq!(misspelt[0].message(), "the grammar has no symbol membr");
/// assert!(XPath::new("//member[").is_err());
/// # Ok::<(), yaxx::Error>(())
/// ```
pub struct XPath(pub(super) query::XPath);

/// Text with holes, to be filled at each match. `{expr}` is an XPath evaluated there, `{expr?}` is
/// one that may select nothing, and `{{` and `}}` are braces.
pub struct Template(pub(super) query::Template);

impl XPath {
    /// The error points at its place in `text`.
    pub fn new(text: &str) -> Result<Self, Error> {
        Self::with_variables(text, &Variables::default())
    }

    /// The same for one that may use these variables.
    pub fn with_variables(text: &str, variables: &Variables) -> Result<Self, Error> {
        Ok(Self(query::XPath::with_variables(text, &variables.0)?))
    }

    /// Refuses an expression that gives a number, a string or a boolean. The message says that
    /// `user` needs nodes.
    pub fn require_nodes(&self, user: &str) -> Result<(), Error> {
        Ok(self.0.require_nodes(user)?)
    }

    /// A warning for each name that no tree of these languages can have, with or without
    /// [positions](crate::Query::positions).
    pub fn unknown_names(&self, languages: &[&Language], has_positions: bool) -> Vec<Diagnostic> {
        (self.0).unknown_names(&vocabulary(languages, has_positions), Severity::Warning)
    }
}

impl Template {
    /// The error points at its place in `text`.
    pub fn new(text: &str) -> Result<Self, Error> {
        Self::with_variables(text, &Variables::default())
    }

    /// The same for one whose XPaths may use these variables.
    pub fn with_variables(text: &str, variables: &Variables) -> Result<Self, Error> {
        Ok(Self(query::Template::with_braces(text, &variables.0)?))
    }

    /// One that is written as code, to go with a [`Pattern`](crate::Pattern). Braces are plain,
    /// `$NAME` is a hole, `${expr}` is an XPath, and `$$` is a plain dollar sign.
    pub fn code(text: &str, variables: &Variables) -> Result<Self, Error> {
        Ok(Self(query::Template::code(text, &variables.0)?))
    }

    /// Refuses a name that no tree of these languages can have, as its hole could only be empty.
    pub fn check_names(&self, languages: &[&Language], has_positions: bool) -> Result<(), Error> {
        let errors = self.0.unknown_names(&vocabulary(languages, has_positions));
        errors.is_empty().then_some(()).ok_or(Error::new(errors))
    }
}

pub(super) fn vocabulary<'a>(languages: &[&'a Language], has_positions: bool) -> Vocabulary<'a> {
    let grammars = languages.iter().map(|language| &*language.parser.grammar);
    Vocabulary::new(&grammars.collect::<Vec<_>>(), has_positions)
}

impl fmt::Debug for XPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("XPath")
            .field(&self.0.text())
            .finish()
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Template").finish_non_exhaustive()
    }
}
