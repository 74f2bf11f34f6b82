//! Fills a template at one match.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use super::layout::{Alignment, Layout, Use};
use super::{Computed, Piece, Template};
use crate::query::pattern::Atom;
use crate::query::{Context, Evaluator, Found, TreeDocument, Value};

/// What is filled in may take this much, or `MAX_GROWTH` times the source if that is more.
const MAX_FILLED_BYTES: usize = 32 << 20;
const MAX_GROWTH: usize = 4;

/// Fills templates at the matches in one tree.
pub(crate) struct Filler<'a, 't> {
    document: &'a TreeDocument<'t>,
    found: &'a Found,
    pub evaluator: Evaluator<'a>,
    /// Whether to refuse a computed string that may lack a byte which XML cannot carry.
    is_exact: bool,
}

/// A filled template. It refers to the source, which it may repeat many times over.
#[derive(Default)]
pub(in crate::query) struct Filled<'a> {
    pub fragments: Vec<Fragment<'a>>,
    /// The first XPath that should have selected something, and did not.
    pub missing: Option<&'a Computed>,
    /// A directive between the pattern's pieces, for which the template has no place.
    pub stranded: Option<Range<usize>>,
}

#[derive(Clone)]
pub(in crate::query) enum Fragment<'a> {
    Written(&'a [u8]),
    LineEnd,
    /// Tokens, layout or comments of the match that stay.
    Kept(Range<usize>),
    /// What a hole stands for, with the hole's number in the template.
    Copied(usize, Range<usize>),
    Value(usize, Vec<u8>),
}

impl<'a, 't> Filler<'a, 't> {
    pub fn new(document: &'a TreeDocument<'t>, found: &'a Found, is_exact: bool) -> Self {
        Self {
            document,
            found,
            evaluator: Evaluator::new(document),
            is_exact,
        }
    }

    /// For the match with this index. A hole that selects nothing is left out.
    pub fn text(&self, template: &'a Template, index: usize) -> Result<Vec<u8>, Diagnostic> {
        let (source, mut text) = (&self.document.tree.text, Vec::new());
        for fragment in self.fill(template, index, None, &mut 0)?.fragments {
            text.extend_from_slice(fragment.text(source, b"\n"));
            if text.len() > limit_for(source) {
                return Err(too_large(source));
            }
        }
        Ok(text)
    }

    /// With an alignment, the match's own layout and comments stay where they can. `size` counts
    /// the bytes that have been computed so far, and is held to a limit.
    pub(in crate::query) fn fill(
        &self,
        template: &'a Template,
        index: usize,
        alignment: Option<&Alignment>,
        size: &mut usize,
    ) -> Result<Filled<'a>, Diagnostic> {
        let (context, tree) = (self.found.enter(index, &self.evaluator), self.document.tree);
        let cut = self.found.cuts.get(index);
        let layer = cut.and_then(|cut| tree.layers().nth(tree.layer_of(&cut.span)));
        let layout = Layout::new(template, cut, alignment, layer.unwrap_or(tree));
        let mut filled = Filled {
            stranded: layout.stranded,
            ..Filled::default()
        };
        for (number, (piece, slot)) in template.pieces.iter().zip(layout.slots).enumerate() {
            filled
                .fragments
                .extend(slot.before.into_iter().map(Fragment::Kept));
            match (slot.used_as, piece) {
                (Use::Kept(span), _) => filled.fragments.push(Fragment::Kept(span)),
                (Use::Hole(span), _) => filled.fragments.push(Fragment::Copied(number, span)),
                (Use::Dropped, _) | (_, Piece::Atom(Atom::Hole(_))) => {}
                (_, Piece::Atom(Atom::Text(text))) => filled.write(text),
                (_, Piece::Computed(hole)) => {
                    let fragment = self.compute(hole, number, context)?;
                    if let Some(Fragment::Value(_, text)) = &fragment {
                        *size += text.len();
                    }
                    filled.missing = filled
                        .missing
                        .or((fragment.is_none() && !hole.is_optional).then_some(hole));
                    filled.fragments.extend(fragment);
                }
            }
            filled
                .fragments
                .extend(slot.after.into_iter().map(Fragment::Kept));
            if *size > limit_for(&tree.text) {
                return Err(too_large(&tree.text));
            }
        }
        Ok(filled)
    }

    /// A hole that selects nodes gets the first one's source, with every byte.
    fn compute(
        &self,
        hole: &'a Computed,
        number: usize,
        context: Context,
    ) -> Result<Option<Fragment<'a>>, Diagnostic> {
        let document = self.document;
        document.take_dropped_bytes();
        Ok(match self.evaluator.first(&hole.xpath, context)? {
            Value::Nodes(nodes) => {
                (nodes.first().filter(|&&it| !document.is_assumed(it))).map(|&first| {
                    match first.has_source() {
                        true => Fragment::Copied(number, document.span(first)),
                        false => Fragment::Value(number, document.source(first).into_owned()),
                    }
                })
            }
            Value::String(_) if self.is_exact && document.take_dropped_bytes() => {
                let message = "this string would lose a byte that XML cannot carry";
                let problem = hole.xpath.error(message.to_owned());
                return Err(problem.note("a plain path, such as {.}, copies every byte; text that is not UTF-8 needs --encoding"));
            }
            value => Some(Fragment::Value(
                number,
                value.into_string(document).into_owned().into_bytes(),
            )),
        })
    }
}

impl<'a> Filled<'a> {
    fn write(&mut self, text: &'a str) {
        for line in text.split_inclusive('\n') {
            let content = line
                .strip_suffix('\n')
                .map(|it| it.strip_suffix('\r').unwrap_or(it));
            self.fragments
                .push(Fragment::Written(content.unwrap_or(line).as_bytes()));
            self.fragments.extend(content.map(|_| Fragment::LineEnd));
        }
    }
}

impl Fragment<'_> {
    pub fn text<'s>(&'s self, source: &'s [u8], line_end: &'s [u8]) -> &'s [u8] {
        match self {
            Self::Written(text) => text,
            Self::LineEnd => line_end,
            Self::Kept(span) | Self::Copied(_, span) => &source[span.clone()],
            Self::Value(_, text) => text,
        }
    }
}

pub(in crate::query) fn limit_for(source: &[u8]) -> usize {
    MAX_FILLED_BYTES.max(source.len().saturating_mul(MAX_GROWTH))
}

pub(in crate::query) fn too_large(source: &[u8]) -> Diagnostic {
    Diagnostic::error(format!(
        "the result would be larger than {} MiB",
        limit_for(source) >> 20
    ))
}
