//! What to look for in a tree.

use std::fmt;

use yaxx_text::diagnostic::Diagnostic;

use super::expressions::vocabulary;
use super::{Error, Source, XPath};
use crate::language::Language;
use crate::query::{self, Sought};

/// Code with holes, for any language: `$NAME` is one subtree, and `$$$NAME` any number of a list's
/// items. `$_` and `$$$_` bind nothing, and `$$` is a plain dollar sign.
///
/// ```
/// use yaxx::{Language, Pattern};
///
/// let tree = Language::bundled("ansic")?.parse("int n = max( a,b + 1 );")?;
/// let matches = tree.query().find(&Pattern::new("max($X, $Y)")?)?;
/// let found = matches.iter().next().unwrap();
/// assert_eq!(found.hole("Y").unwrap().text(), "b + 1");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern(pub(super) query::Pattern);

/// A [`Pattern`] or an [`XPath`], and what narrows its matches.
///
/// ```
/// use yaxx::{Language, Pattern, Search, Variables, XPath};
///
/// let tree = Language::bundled("json")?.parse(r#"{"a": 1, "b": 20}"#)?;
/// let pattern = Pattern::new("$KEY: $VALUE")?;
/// let is_large = XPath::with_variables("$VALUE > 9", &Variables::default().with_holes(&pattern))?;
/// assert_eq!(tree.query().find(Search::from(&pattern).filter(&is_large))?.len(), 1);
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Search<'a>(pub(super) query::Search<'a>);

/// Tells whether a source has the words of a pattern. From [`Search::sieve`].
pub struct Sieve(Option<query::RequiredWords>);

/// What `$NAME` may mean in an XPath or a template.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Variables(pub(super) query::Variables);

impl Pattern {
    /// The error points at its place in `text`.
    pub fn new(text: &str) -> Result<Self, Error> {
        Ok(Self(query::Pattern::new(text)?))
    }

    /// A warning if a bracket has no partner. In most languages such a pattern can find nothing.
    pub fn unpaired_bracket(&self) -> Option<Diagnostic> {
        let warning = Diagnostic::warning(
            "this bracket has no partner, and a match is a whole piece of code",
        );
        Some(
            warning
                .at(self.0.unpaired_bracket()?)
                .located("<pattern>", self.0.text.as_bytes()),
        )
    }

    /// A warning if a hole stands between quotes. It can match only where a string is several tokens.
    pub fn quoted_hole(&self) -> Option<Diagnostic> {
        let warning = Diagnostic::warning("a hole cannot stand inside a token, such as a string")
            .at(self.0.quoted_hole()?)
            .note("let it stand for the whole string, and test that with --where; `$$` is a plain dollar sign");
        Some(warning.located("<pattern>", self.0.text.as_bytes()))
    }
}

impl Sieve {
    /// `false` only if the source can have no match. It is far quicker than a parse. The source must
    /// have been [decoded](Language::decode).
    pub fn may_match(&self, source: &Source) -> bool {
        self.0
            .as_ref()
            .is_none_or(|words| words.are_in(source.bytes()))
    }
}

impl fmt::Debug for Sieve {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Sieve").finish_non_exhaustive()
    }
}

impl<'a> Search<'a> {
    /// Keeps the matches that are this element. A pattern then also finds those that the
    /// language's hints leave out, such as C's declarators.
    pub fn kind(mut self, element: &'a str) -> Self {
        self.0.kind = Some(element);
        self
    }

    /// Keeps the matches at which the XPath is true.
    pub fn filter(mut self, condition: &'a XPath) -> Self {
        self.0.condition = Some(&condition.0);
        self
    }

    /// Makes a test for which sources of a language are worth parsing.
    pub fn sieve(&self, language: &Language) -> Sieve {
        Sieve(match self.0.sought {
            Sought::Pattern(pattern) => Some(query::RequiredWords::new(pattern, &language.lexicon)),
            Sought::XPath(_) => None,
        })
    }

    /// Refuses a kind that none of these languages has.
    pub fn check_names(&self, languages: &[&Language]) -> Result<(), Error> {
        let check = |kind| vocabulary(languages, false).check_kind(kind);
        Ok(self.0.kind.map_or(Ok(()), check)?)
    }

    pub(super) fn require_nodes(&self, user: &str) -> Result<(), Error> {
        match self.0.sought {
            Sought::XPath(xpath) => Ok(xpath.require_nodes(user)?),
            Sought::Pattern(_) => Ok(()),
        }
    }

    fn of(sought: Sought<'a>) -> Self {
        Self(query::Search {
            sought,
            kind: None,
            condition: None,
        })
    }
}

impl<'a> From<&'a Pattern> for Search<'a> {
    fn from(pattern: &'a Pattern) -> Self {
        Self::of(Sought::Pattern(&pattern.0))
    }
}

impl<'a> From<&'a XPath> for Search<'a> {
    fn from(xpath: &'a XPath) -> Self {
        Self::of(Sought::XPath(&xpath.0))
    }
}

impl Variables {
    /// Adds a string.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.strings.push((name.into(), value.into()));
        self
    }

    /// Adds the holes of a pattern. They are nodes at its matches, and empty anywhere else.
    pub fn with_holes(mut self, pattern: &Pattern) -> Self {
        self.0.holes.extend(pattern.0.holes());
        self
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Pattern")
            .field(&self.0.text)
            .finish()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.0.sought {
            Sought::XPath(xpath) => xpath.text(),
            Sought::Pattern(pattern) => &pattern.text,
        };
        formatter.debug_tuple("Search").field(&text).finish()
    }
}
