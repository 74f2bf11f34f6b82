//! Text with holes, to be filled at a match. There are two ways to write one:
//!
//! ```text
//! with braces    {*[1]}({*[3]}) {{ }}       for an XPath's matches
//! as code        $NAME(${line()}) { }       for a pattern's, where braces are plain
//! ```

mod fill;
mod layout;

pub(crate) use fill::Filler;
pub(super) use fill::{Filled, Fragment, limit_for, too_large};
pub(super) use layout::Alignment;
use yaxx_text::diagnostic::{Diagnostic, Severity};

use super::pattern::{Atom, HoleName, MAX_ATOMS, next_atom, too_long};
use super::xpath::Argument;
use super::{Binding, Variables, Vocabulary, XPath};

pub(crate) struct Template {
    pieces: Vec<Piece>,
    pub(super) is_code: bool,
}

enum Piece {
    /// In a template with braces, a text may be of any kind and length.
    Atom(Atom),
    Computed(Computed),
}

/// An XPath in a template.
pub(super) struct Computed {
    xpath: XPath,
    /// Written `{expr?}`, which says that it may select nothing.
    pub is_optional: bool,
    /// As written, with its braces.
    pub text: String,
}

impl Template {
    pub fn with_braces(text: &str, variables: &Variables) -> Result<Self, Diagnostic> {
        let argument = Argument::new("<template>", text);
        let about_braces = |problem: Diagnostic| {
            problem.note("in a template, {…} is an XPath, and {{ and }} are plain braces")
        };
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < text.len() {
            let rest = &text[offset..];
            let (piece, length) = match rest.as_bytes() {
                [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::text(&rest[..1]), 2),
                [b'{', ..] => {
                    Piece::computed(&argument, offset, 1, variables).map_err(about_braces)?
                }
                [b'}', ..] => {
                    let problem =
                        Diagnostic::error("this `}` closes nothing").at(offset..offset + 1);
                    return Err(about_braces(argument.locate(problem)));
                }
                _ => {
                    let length = rest.find(['{', '}']).unwrap_or(rest.len());
                    (Piece::text(&rest[..length]), length)
                }
            };
            pieces.push(piece);
            offset += length;
        }
        Ok(Self {
            pieces,
            is_code: false,
        })
    }

    pub fn code(text: &str, variables: &Variables) -> Result<Self, Diagnostic> {
        let argument = Argument::new("<template>", text);
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while let Some((atom, length)) = next_atom(&text[offset..]) {
            let here = |problem: Diagnostic| argument.locate(problem.at(offset..offset + length));
            let (piece, length) = match atom {
                _ if pieces.len() == MAX_ATOMS => return Err(here(too_long())),
                _ if text[offset..].starts_with("${") => {
                    Piece::computed(&argument, offset, 2, variables)?
                }
                Atom::Hole(hole) => (Piece::hole(&hole, variables).map_err(here)?, length),
                text => (Piece::Atom(text), length),
            };
            pieces.push(piece);
            offset += length;
        }
        Ok(Self {
            pieces,
            is_code: true,
        })
    }

    /// These are errors, since a misspelt name would drop the text that the hole was meant to keep.
    pub fn unknown_names(&self, vocabulary: &Vocabulary) -> Vec<Diagnostic> {
        let errors = self.pieces.iter().flat_map(|piece| match piece {
            Piece::Computed(hole) => hole.xpath.unknown_names(vocabulary, Severity::Error),
            Piece::Atom(_) => Vec::new(),
        });
        errors.collect()
    }
}

impl Piece {
    fn text(text: &str) -> Self {
        Self::Atom(Atom::Text(text.to_owned()))
    }

    /// With its length. It starts at `offset`, with an opening of so many bytes.
    fn computed(
        argument: &Argument,
        offset: usize,
        opening: usize,
        variables: &Variables,
    ) -> Result<(Self, usize), Diagnostic> {
        let xpath = XPath::inside(
            argument,
            offset + opening,
            &["}", "?}"],
            &Binding::standard(),
            variables,
        )?;
        let is_optional = argument.text[xpath.end()..].starts_with('?');
        let end = xpath.end() + 1 + usize::from(is_optional);
        let text = argument.text[offset..end].to_owned();
        Ok((
            Self::Computed(Computed {
                xpath,
                is_optional,
                text,
            }),
            end - offset,
        ))
    }

    /// `$REST` and `$$$REST` are the same here, as the pattern has said which it is.
    fn hole(hole: &HoleName, variables: &Variables) -> Result<Self, Diagnostic> {
        match (variables.hole(&hole.name), variables.string(&hole.name)) {
            (Some(known), _) => Ok(Self::Atom(Atom::Hole(known.clone()))),
            (_, Some(value)) => Ok(Self::text(value)),
            _ if !hole.binds() => Err(Diagnostic::error(format!(
                "{hole} binds nothing, so the hole needs a name"
            ))),
            _ => Err(variables
                .unknown(&hole.name)
                .note("$$ is a plain dollar sign, and ${$NAME}_MORE joins a hole to a word")),
        }
    }

    fn atom(&self) -> Option<&Atom> {
        match self {
            Self::Atom(atom) => Some(atom),
            Self::Computed(_) => None,
        }
    }
}
