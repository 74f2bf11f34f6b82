//! Putting a tree to work: searching, rewriting and annotating it by XPath and by patterns.

mod annotate;
mod diff;
mod document;
mod pattern;
mod rewrite;
mod search;
mod template;
#[cfg(test)]
mod tests;
pub(crate) mod write;
mod xpath;

pub(crate) use annotate::Annotation;
pub(crate) use diff::unified_diff;
pub(crate) use document::{
    Binding, Document, Editable, Flattened, SourceFacts, TreeDocument, XPathNode,
};
pub(crate) use pattern::{Pattern, RequiredWords};
pub(crate) use rewrite::{Failure, Rewrite, Rewritten};
pub(crate) use search::{Found, Search, Sought};
pub(crate) use template::{Filler, Template};
pub(crate) use xpath::{Context, Evaluator, Value, Variables, Vocabulary, XPath, number_text};
