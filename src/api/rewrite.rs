//! Changing a source by XPath or by a pattern.

use std::ops::Range;
use std::sync::Arc;

use yaxx_text::diagnostic::Diagnostic;

use super::{Error, Search, Template, Tree, XPath};
use crate::language::Language;
use crate::query::{self, Failure, unified_diff};

/// Replaces each match of an XPath or a pattern by a filled template, and changes nothing else.
///
/// The result is parsed and compared with the original. Spaces and round brackets are added where
/// tokens would join or the grouping would change. If that is not enough, the source is refused.
///
/// ```
/// use yaxx::{Language, Rewrite, Shape, Template, XPath};
///
/// let c = Language::bundled("ansic")?;
/// let tree = c.parser().shape(Shape::Flat).parse("int y = 2 * twice(x);")?;
/// let (xpath, template) = (XPath::new("//function_call")?, Template::new("{*[3]} + {*[3]}")?);
/// let rewritten = Rewrite::new(&xpath, &template)?.apply(&c, &tree)?;
/// assert_eq!(rewritten.bytes(), b"int y = 2 * (x + x);");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Rewrite<'a> {
    search: Search<'a>,
    template: &'a Template,
    except: &'a [Range<usize>],
    has_positions: bool,
    is_checked: bool,
}

/// A source after a [`Rewrite`].
#[derive(Clone, Debug)]
pub struct Rewritten {
    old: Vec<u8>,
    new: query::Rewritten,
    warnings: Vec<Diagnostic>,
}

impl<'a> Rewrite<'a> {
    /// Fails if the XPath gives no nodes but a value.
    pub fn new(xpath: &'a XPath, template: &'a Template) -> Result<Self, Error> {
        Self::of(xpath, template)
    }

    /// The same for any search. With a template [as code](Template::code), matches inside its holes
    /// are replaced too, comments stay, and a deleted item takes its separator with it.
    ///
    /// ```
    /// use yaxx::{Language, Pattern, Rewrite, Template, Variables};
    ///
    /// let c = Language::bundled("ansic")?;
    /// let pattern = Pattern::new("sub($A, $B)")?;
    /// let template = Template::code("$A - $B", &Variables::default().with_holes(&pattern))?;
    /// let rewritten = Rewrite::of(&pattern, &template)?.apply(&c, &c.parse("int y = sub(a, sub(b, c));")?)?;
    /// assert_eq!(rewritten.bytes(), b"int y = a - (b - c);");
    /// # Ok::<(), yaxx::Error>(())
    /// ```
    pub fn of(search: impl Into<Search<'a>>, template: &'a Template) -> Result<Self, Error> {
        let search = search.into();
        search.require_nodes("rewrite")?;
        Ok(Self {
            search,
            template,
            except: &[],
            has_positions: false,
            is_checked: true,
        })
    }

    /// As [`Query::positions`](crate::Query::positions).
    pub fn positions(mut self, yes: bool) -> Self {
        self.has_positions = yes;
        self
    }

    /// Leaves the matches with these [spans](crate::Match::span) as they are.
    pub fn except(mut self, spans: &'a [Range<usize>]) -> Self {
        self.except = spans;
        self
    }

    /// With `false`, the filled templates go in as they are, whatever comes of it.
    pub fn checked(mut self, yes: bool) -> Self {
        self.is_checked = yes;
        self
    }

    /// `language` must be the one that parsed `tree`. If the rewrite does not suit this source,
    /// the error [is in the source](Error::is_in_source) and shows the place.
    pub fn apply(&self, language: &Language, tree: &Tree) -> Result<Rewritten, Error> {
        if !Arc::ptr_eq(&language.parser.grammar, &tree.derivation.grammar) {
            return Err(Diagnostic::error("the tree is of another language").into());
        }
        let language = language.for_file(&tree.name);
        let rewrite = query::Rewrite {
            search: self.search.0,
            except: self.except,
            template: &self.template.0,
            is_checked: self.is_checked,
        };
        let (document, mut warnings) = (tree.document(self.has_positions), Vec::new());
        match rewrite.apply(language, &tree.name, &document, &mut warnings) {
            Ok(new) => Ok(Rewritten {
                old: tree.derivation.encode(tree.derivation.text.to_vec())?,
                new,
                warnings,
            }),
            Err(Failure::Refused(problems)) => Err(Error::in_source([problems, warnings].concat())),
            Err(Failure::Trouble(problem)) => Err(problem.about(&tree.name).into()),
        }
    }
}

impl Rewritten {
    /// The new source, in the encoding of the old.
    pub fn bytes(&self) -> &[u8] {
        &self.new.source
    }

    /// Whether any byte differs.
    pub fn is_changed(&self) -> bool {
        self.old != self.new.source
    }

    /// How many matches were replaced, also by their own text.
    pub fn replaced(&self) -> usize {
        self.new.replaced
    }

    /// How many matches lay inside another, and so were not replaced.
    pub fn nested(&self) -> usize {
        self.new.nested
    }

    /// As [`Query::warnings`](crate::Query::warnings).
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A unified diff for `git apply` or `patch -p1`, empty if nothing changed. `path` is
    /// relative, with `/` between its parts.
    pub fn diff(&self, path: impl AsRef<[u8]>) -> Vec<u8> {
        unified_diff(path.as_ref(), &self.old, &self.new)
    }
}
