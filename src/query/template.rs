//! Text with `{expr}` holes, to be filled at a match.

use super::xpath::Argument;
use super::{Binding, Context, Evaluator, TreeDocument, Value, Vocabulary, XPath};
use crate::diagnostic::Diagnostic;

/// What is filled in may take this much, or `MAX_GROWTH` times the source if that is more.
const MAX_FILLED_BYTES: usize = 32 << 20;
const MAX_GROWTH: usize = 4;

pub(crate) struct Template {
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    LineEnd,
    Hole(XPath),
}

/// Fills templates in one tree.
pub(crate) struct Filler<'e, 'a> {
    pub document: &'a TreeDocument<'a>,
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
                    let hole = XPath::inside(&argument, offset + 1, Some("}"), &bindings)
                        .map_err(about_braces)?;
                    let length = hole.end() + 1 - offset;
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

    pub fn unknown_names(&self, vocabulary: &Vocabulary) -> Vec<Diagnostic> {
        let warnings = self.pieces.iter().flat_map(|piece| match piece {
            Piece::Hole(hole) => hole.unknown_names(vocabulary),
            _ => Vec::new(),
        });
        warnings.collect()
    }
}

impl<'a> Filler<'_, 'a> {
    /// A hole that selects nodes gets the first one's source, with every byte.
    pub fn fill(
        &self,
        template: &'a Template,
        context: Context,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        let limit = MAX_FILLED_BYTES.max(self.document.tree.text.len().saturating_mul(MAX_GROWTH));
        for piece in &template.pieces {
            match piece {
                Piece::Text(text) => out.extend_from_slice(text.as_bytes()),
                Piece::LineEnd => out.extend_from_slice(self.line_end),
                Piece::Hole(hole) => self.fill_hole(hole, context, out)?,
            }
            if out.len() > limit {
                let message = format!("the result would be larger than {} MiB", limit >> 20);
                return Err(Diagnostic::error(message));
            }
        }
        Ok(())
    }

    fn fill_hole(
        &self,
        hole: &'a XPath,
        context: Context,
        out: &mut Vec<u8>,
    ) -> Result<(), Diagnostic> {
        self.document.take_dropped_bytes();
        match self.evaluator.first(hole, context)? {
            Value::Nodes(nodes) => {
                if let Some(&first) = nodes.first() {
                    out.extend_from_slice(&self.document.source(first));
                }
            }
            Value::String(_) if self.is_exact && self.document.take_dropped_bytes() => {
                let problem =
                    hole.error("this string would lose a byte that XML cannot carry".to_owned());
                return Err(problem.note("a plain path, such as {.}, copies every byte; text that is not UTF-8 needs --encoding"));
            }
            value => out.extend_from_slice(value.into_string(self.document).as_bytes()),
        }
        Ok(())
    }
}

fn about_braces(problem: Diagnostic) -> Diagnostic {
    problem.note("in a template, {…} is an XPath, and {{ and }} are plain braces")
}
