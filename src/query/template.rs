//! Text with `{expr}` holes, to be filled at a match.

use std::borrow::Cow;

use yaxx_text::diagnostic::{Diagnostic, Severity};

use super::xpath::Argument;
use super::{Binding, Context, Evaluator, TreeDocument, Value, Vocabulary, XPath};

/// What is filled in may take this much, or `MAX_GROWTH` times the source if that is more.
const MAX_FILLED_BYTES: usize = 32 << 20;
const MAX_GROWTH: usize = 4;

pub(crate) struct Template {
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    LineEnd,
    Hole(Hole),
}

pub(super) struct Hole {
    xpath: XPath,
    /// Written `{expr?}`, which says that it may select nothing.
    pub is_optional: bool,
    /// As written, with its braces.
    pub text: String,
}

/// What one piece of a template became at a match.
pub(super) struct Part<'a> {
    pub text: Cow<'a, [u8]>,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// The template's own text.
    Written,
    /// A hole's value. It has a `source` offset if it is a copy of the tree's text.
    Filled {
        number: usize,
        source: Option<usize>,
    },
    /// A hole that selected nothing.
    Empty(&'a Hole),
}

/// Fills templates in one tree.
pub(crate) struct Filler<'e, 'a, 't> {
    pub document: &'a TreeDocument<'t>,
    pub evaluator: &'e Evaluator<'a>,
    /// What a line end in the template's own text becomes.
    pub line_end: &'static [u8],
    /// Whether to refuse a computed string that may lack a byte which XML cannot carry.
    pub is_exact: bool,
}

impl Template {
    pub fn new(text: &str) -> Result<Self, Diagnostic> {
        let (argument, bindings) = (Argument::new("<template>", text), Binding::standard());
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < text.len() {
            let rest = &text[offset..];
            let (piece, length) = match rest.as_bytes() {
                [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(rest[..1].to_owned()), 2),
                [b'\r', b'\n', ..] => (Piece::LineEnd, 2),
                [b'\n', ..] => (Piece::LineEnd, 1),
                [b'{', ..] => {
                    let xpath = XPath::inside(&argument, offset + 1, &["}", "?}"], &bindings)
                        .map_err(about_braces)?;
                    let is_optional = text[xpath.end()..].starts_with('?');
                    let length = xpath.end() + 1 + usize::from(is_optional) - offset;
                    let hole = Hole {
                        xpath,
                        is_optional,
                        text: rest[..length].to_owned(),
                    };
                    (Piece::Hole(hole), length)
                }
                [b'}', ..] => {
                    let problem =
                        Diagnostic::error("this `}` closes nothing").at(offset..offset + 1);
                    return Err(about_braces(argument.locate(problem)));
                }
                _ => {
                    let length = 1 + rest
                        .bytes()
                        .skip(1)
                        .take_while(|byte| !b"{}\r\n".contains(byte))
                        .count();
                    (Piece::Text(rest[..length].to_owned()), length)
                }
            };
            pieces.push(piece);
            offset += length;
        }
        Ok(Self { pieces })
    }

    /// These are errors, since a misspelt name would drop the text that the hole was meant to keep.
    pub fn unknown_names(&self, vocabulary: &Vocabulary) -> Vec<Diagnostic> {
        let errors = self.pieces.iter().flat_map(|piece| match piece {
            Piece::Hole(hole) => hole.xpath.unknown_names(vocabulary, Severity::Error),
            _ => Vec::new(),
        });
        errors.collect()
    }
}

impl<'a> Filler<'_, 'a, '_> {
    /// The filled template. A hole that selects nothing is left out.
    pub fn text(&self, template: &'a Template, context: Context) -> Result<Vec<u8>, Diagnostic> {
        let parts = self.parts(template, context, &mut 0)?;
        Ok(parts.iter().flat_map(|part| &*part.text).copied().collect())
    }

    /// `size` counts the bytes filled in so far, and is held to a limit.
    pub(super) fn parts(
        &self,
        template: &'a Template,
        context: Context,
        size: &mut usize,
    ) -> Result<Vec<Part<'a>>, Diagnostic> {
        let limit = MAX_FILLED_BYTES.max(self.document.tree.text.len().saturating_mul(MAX_GROWTH));
        let written = |text: &'a [u8]| Part {
            text: text.into(),
            origin: Origin::Written,
        };
        let mut parts = Vec::with_capacity(template.pieces.len());
        for (number, piece) in template.pieces.iter().enumerate() {
            let part = match piece {
                Piece::Text(text) => written(text.as_bytes()),
                Piece::LineEnd => written(self.line_end),
                Piece::Hole(hole) => self.fill(hole, number, context)?,
            };
            *size += part.text.len();
            if *size > limit {
                let message = format!("the result would be larger than {} MiB", limit >> 20);
                return Err(Diagnostic::error(message));
            }
            parts.push(part);
        }
        Ok(parts)
    }

    /// A hole that selects nodes gets the first one's source, with every byte.
    fn fill(
        &self,
        hole: &'a Hole,
        number: usize,
        context: Context,
    ) -> Result<Part<'a>, Diagnostic> {
        let document = self.document;
        document.take_dropped_bytes();
        let (text, source) = match self.evaluator.first(&hole.xpath, context)? {
            Value::Nodes(nodes) => match nodes.first() {
                Some(&first) if !document.is_assumed(first) => {
                    let has_source = first == first.spot.into();
                    let source = has_source.then(|| document.span(first).start);
                    (document.source(first), source)
                }
                _ => {
                    let (text, origin) = (Cow::default(), Origin::Empty(hole));
                    return Ok(Part { text, origin });
                }
            },
            Value::String(_) if self.is_exact && document.take_dropped_bytes() => {
                let message = "this string would lose a byte that XML cannot carry";
                let problem = hole.xpath.error(message.to_owned());
                return Err(problem.note("a plain path, such as {.}, copies every byte; text that is not UTF-8 needs --encoding"));
            }
            value => {
                let text = value.into_string(document).into_owned();
                (text.into_bytes().into(), None)
            }
        };
        let origin = Origin::Filled { number, source };
        Ok(Part { text, origin })
    }
}

fn about_braces(problem: Diagnostic) -> Diagnostic {
    problem.note("in a template, {…} is an XPath, and {{ and }} are plain braces")
}
