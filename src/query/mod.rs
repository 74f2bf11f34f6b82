//! Putting a tree to work: searching, rewriting and annotating it by XPath.

mod annotate;
mod diff;
mod document;
mod rewrite;
mod template;
#[cfg(test)]
mod tests;
pub(crate) mod write;
mod xpath;

pub(crate) use annotate::Annotation;
pub(crate) use diff::unified_diff;
pub(crate) use document::{Binding, Document, Editable, Flattened, TreeDocument, XPathNode};
pub(crate) use rewrite::{Failure, Rewrite, Rewritten};
pub(crate) use template::{Filler, Template};
pub(crate) use xpath::{Context, Evaluator, Value, Vocabulary, XPath, number_text};
