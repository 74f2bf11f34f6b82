//! What is looked for in a tree: an XPath or a pattern, and what narrows its matches.

use yaxx_text::diagnostic::Diagnostic;

use super::pattern::{self, Cut, Pattern};
use super::{Context, Document, Evaluator, TreeDocument, XPath, XPathNode};
use crate::xml::format::SYNTAX_NAMESPACE;

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub sought: Sought<'a>,
    /// An element's name.
    pub kind: Option<&'a str>,
    /// It must be true at each match.
    pub condition: Option<&'a XPath>,
}

#[derive(Clone, Copy)]
pub(crate) enum Sought<'a> {
    XPath(&'a XPath),
    Pattern(&'a Pattern),
}

/// The matches, in the order of the source.
#[derive(Default)]
pub(crate) struct Found {
    pub nodes: Vec<XPathNode>,
    /// For a pattern, one for each node.
    pub cuts: Vec<Cut>,
}

impl Search<'_> {
    pub fn run(
        &self,
        document: &TreeDocument,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Found, Diagnostic> {
        let is_of_kind = |node: &XPathNode| {
            let name = (document as &dyn Document).node_name(*node);
            self.kind
                .is_none_or(|kind| name.local == kind && name.uri == SYNTAX_NAMESPACE)
        };
        let mut found = Found::default();
        match self.sought {
            Sought::XPath(xpath) => {
                let evaluator = Evaluator::new(document);
                let nodes = evaluator.select(xpath)?;
                warnings.extend(evaluator.take_warnings());
                drop(evaluator);
                found.nodes = nodes.into_vec();
                found.nodes.retain(is_of_kind);
            }
            Sought::Pattern(pattern) => {
                let grammar = &document.tree.grammar;
                let kind = self.kind.and_then(|kind| {
                    grammar
                        .symbol_ids()
                        .find(|&id| grammar.symbol(id).element.as_deref() == Some(kind))
                });
                let (mut matches, mut layer) = (Vec::new(), 0);
                while let Some(code) = document
                    .code(layer)
                    .filter(|_| kind.is_some() == self.kind.is_some())
                {
                    for cut in pattern::find(code, pattern, kind)? {
                        let levels = document.nodes_of(code, &cut.tokens);
                        matches.push((
                            levels.iter().copied().find(is_of_kind).unwrap_or(levels[0]),
                            cut,
                        ));
                    }
                    layer += 1;
                }
                let lexicon = document
                    .code(0)
                    .filter(|_| matches.is_empty())
                    .map(|it| it.lexicon);
                warnings.extend(lexicon.and_then(|it| pattern.skipped_start(it)));
                matches.sort_by_key(|(_, cut)| cut.span.start);
                (found.nodes, found.cuts) = matches.into_iter().unzip();
            }
        }
        if let Some(condition) = self.condition {
            let evaluator = Evaluator::new(document);
            let holds = found
                .each(&evaluator)
                .map(|context| evaluator.holds(condition, context));
            let holds = holds.collect::<Result<Vec<_>, _>>()?;
            warnings.extend(evaluator.take_warnings());
            drop(evaluator);
            found.retain(&holds);
        }
        Ok(found)
    }
}

impl Found {
    /// Gives each match as a context, and lets the evaluator's variables be that match's holes.
    pub fn each<'a>(&'a self, evaluator: &Evaluator<'a>) -> impl Iterator<Item = Context> {
        (0..self.nodes.len()).map(|index| self.enter(index, evaluator))
    }

    /// The same for one match.
    pub fn enter<'a>(&'a self, index: usize, evaluator: &Evaluator<'a>) -> Context {
        evaluator.bind(self.cuts.get(index));
        Context::among(&self.nodes, index)
    }

    /// A pattern's match is no more than its own tokens, though its node may hold some trivia too.
    pub fn span(&self, index: usize, document: &TreeDocument) -> std::ops::Range<usize> {
        (self.cuts.get(index))
            .map_or_else(|| document.span(self.nodes[index]), |cut| cut.span.clone())
    }

    pub fn retain(&mut self, is_kept: &[bool]) {
        let [mut of_nodes, mut of_cuts] = [is_kept.iter(), is_kept.iter()];
        self.nodes.retain(|_| of_nodes.next() == Some(&true));
        self.cuts.retain(|_| of_cuts.next() == Some(&true));
    }
}
