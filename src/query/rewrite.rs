//! A source with each match replaced by a template.

use super::document::{Facet, Spot};
use super::{Context, Document, Evaluator, Filler, Node, Template, TreeDocument, XPath};
use crate::diagnostic::Diagnostic;
use crate::tree::Tree;

pub(crate) struct Rewritten {
    /// The new source, in the encoding of the old.
    pub source: Vec<u8>,
    /// In the old source and the new, each line that has a replacement and follows an untouched one.
    pub(super) fresh_lines: Vec<[usize; 2]>,
    pub replaced: usize,
    /// The matches that lay inside another, and so were not replaced themselves.
    pub nested: usize,
}

/// Templates are filled from the unchanged tree, so no replacement sees another.
pub(crate) fn rewrite(
    tree: &Tree,
    has_positions: bool,
    xpath: &XPath,
    template: &Template,
) -> Result<Rewritten, Diagnostic> {
    let (document, text) = (&TreeDocument::new(tree, has_positions), &tree.text);
    let evaluator = Evaluator::new(document);
    let matches = evaluator.select(xpath)?;
    if matches.iter().any(|node| node.facet != Facet::Itself) {
        return Err(xpath.error("attributes and namespaces have no source to replace".to_owned()));
    }
    let targets = outermost(&matches, document);
    let filler = Filler {
        document,
        evaluator: &evaluator,
        line_end: first_line_end(text),
        is_exact: true,
    };
    let (mut source, mut copied) = (Vec::with_capacity(text.len()), 0);
    let (mut fresh_lines, mut line) = (Vec::new(), [0, 0]);
    for context in Context::each(&targets) {
        let span = document.span(context.node);
        let kept = &text[copied..span.start];
        source.extend_from_slice(kept);
        let (passed, filled) = (line_feeds(kept), source.len());
        line = line.map(|line| line + passed);
        fresh_lines.extend((passed > 1).then_some(line));
        filler.fill(template, context, &mut source)?;
        line[0] += line_feeds(&text[span.clone()]);
        line[1] += line_feeds(&source[filled..]);
        copied = span.end;
    }
    source.extend_from_slice(&text[copied..]);
    if let Some(encoding) = tree.encoding {
        let text = str::from_utf8(&source)
            .map_err(|_| Diagnostic::error("the result would hold part of a character"))?;
        source = encoding.encode(text)?;
    }
    Ok(Rewritten {
        source,
        fresh_lines,
        replaced: targets.len(),
        nested: matches.len() - targets.len(),
    })
}

fn outermost(matches: &[Node], document: &TreeDocument) -> Vec<Node> {
    let mut covered = Spot::ROOT;
    let is_outermost = |node: &Node| {
        let is_outside = node.spot >= covered;
        covered = covered.max(document.after(node.spot));
        is_outside
    };
    matches.iter().copied().filter(is_outermost).collect()
}

fn line_feeds(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

fn first_line_end(text: &[u8]) -> &'static [u8] {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => b"\r\n",
        Some([b'\r', ..]) => b"\r",
        _ => b"\n",
    }
}
