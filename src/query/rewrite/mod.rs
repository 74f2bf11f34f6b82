//! A source with each match replaced by a template, and nothing else changed.
//!
//! Pasting text is not enough for that. With `x` replaced by `-1`, `5-x` becomes `5--1`, which is a
//! comment in SQL; with `a+b`, `2*x` computes something else. So the result is parsed and compared
//! with the original. That works for any grammar, as it assumes nothing about the language.
//!
//! | File | Job |
//! |---|---|
//! | `draft` | The edits, and the text that they give |
//! | `mend` | The loop: check a draft, add a space or brackets where they may help, try again |
//! | `seams`, `errors`, `tokens`, `groups` | One check each, in the order in which they run |

mod draft;
mod errors;
mod fault;
mod groups;
mod mend;
mod seams;
mod tokens;

use draft::{Draft, Edit};
use seams::Spacing;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::BOM;

use super::document::{Facet, Spot};
use super::template::Origin;
use super::{Context, Document, Evaluator, Filler, Template, TreeDocument, XPath, XPathNode};
use crate::language::Language;
use crate::tree::Tree;

pub(crate) struct Rewrite<'a> {
    pub xpath: &'a XPath,
    pub template: &'a Template,
    /// If not, the filled templates go in as they are, and the result is not parsed.
    pub is_checked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Rewritten {
    /// The new source, in the encoding of the old.
    pub source: Vec<u8>,
    /// In the old source and the new, each line that has a replacement and follows an untouched one.
    pub(super) fresh_lines: Vec<[usize; 2]>,
    pub replaced: usize,
    /// The matches that lay inside another, and so were not replaced themselves.
    pub nested: usize,
}

pub(crate) enum Failure {
    /// The rewrite does not suit this source. The diagnostics show where.
    Refused(Vec<Diagnostic>),
    /// Something is wrong with the call, or a limit was reached.
    Trouble(Diagnostic),
}

/// A source as it is, and the name that messages give it.
#[derive(Clone, Copy)]
struct Original<'a> {
    language: &'a Language,
    name: &'a str,
    tree: &'a Tree,
}

impl Rewrite<'_> {
    /// Templates are filled from the unchanged tree, so no replacement sees another.
    pub fn apply(
        &self,
        language: &Language,
        name: &str,
        document: &TreeDocument,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Rewritten, Failure> {
        let tree = document.tree;
        let original = Original {
            language,
            name,
            tree,
        };
        let evaluator = Evaluator::new(document);
        let mut matches = evaluator.select(self.xpath)?.to_vec();
        if matches.iter().any(|node| node.facet != Facet::Itself) {
            let message = "attributes and namespaces have no source to replace";
            return Err(self.xpath.error(message.to_owned()).into());
        }
        matches.retain(|&node| !document.is_assumed(node));
        let targets = outermost(&matches, document);
        let filler = Filler {
            document,
            evaluator: &evaluator,
            line_end: first_line_end(&tree.text),
            is_exact: true,
        };
        let edits = edits(original, &filler, self.template, &targets);
        warnings.extend(evaluator.take_warnings());
        let mut edits = edits?;
        let mut draft = Draft::new(&tree.text, &edits, &Spacing::default());
        if self.is_checked && !edits.is_empty() {
            draft = mend::settle(original, &mut edits, draft)?;
        }
        Ok(Rewritten {
            fresh_lines: fresh_lines(&tree.text, &draft),
            source: original.encoded(draft.text)?,
            replaced: targets.len(),
            nested: matches.len() - targets.len(),
        })
    }
}

/// For the targets whose text changes.
fn edits<'a>(
    original: Original,
    filler: &Filler<'_, 'a, '_>,
    template: &'a Template,
    targets: &[XPathNode],
) -> Result<Vec<Edit<'a>>, Failure> {
    let (mut edits, mut size) = (Vec::new(), 0);
    for context in Context::each(targets) {
        let old = filler.document.span(context.node);
        let parts = filler.parts(template, context, &mut size)?;
        for part in &parts {
            if let Origin::Empty(hole) = part.origin
                && !hole.is_optional
            {
                let (hole, inside) = (&hole.text, &hole.text[..hole.text.len() - 1]);
                let problem =
                    Diagnostic::error(format!("left as it was, since {hole} selects nothing here"))
                        .at(old)
                        .note(format!("write {inside}?}} if it may be empty"));
                return Err(Failure::Refused(vec![original.locate(problem)]));
            }
        }
        let new = parts.iter().flat_map(|part| &*part.text);
        if !new.eq(&original.tree.text[old.clone()]) {
            edits.push(Edit::new(old, parts, &original.tree.lexemes));
        }
    }
    Ok(edits)
}

impl Original<'_> {
    fn locate(&self, problem: Diagnostic) -> Diagnostic {
        problem.located(self.name, &self.tree.text)
    }

    fn encoded(&self, text: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
        if self.tree.encoding.is_some() && self.tree.text.starts_with(BOM) && !text.starts_with(BOM)
        {
            let message = "the result would lack the byte order mark that names its encoding";
            return Err(Diagnostic::error(message));
        }
        self.tree.encode(text)
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Trouble(problem)
    }
}

fn outermost(matches: &[XPathNode], document: &TreeDocument) -> Vec<XPathNode> {
    let mut covered = Spot::ROOT;
    let is_outermost = |node: &XPathNode| {
        let is_outside = node.spot >= covered;
        covered = covered.max(document.after(node.spot));
        is_outside
    };
    matches.iter().copied().filter(is_outermost).collect()
}

fn fresh_lines(old: &[u8], draft: &Draft) -> Vec<[usize; 2]> {
    let line_feeds = |text: &[u8]| memchr::memchr_iter(b'\n', text).count();
    let (mut fresh, mut line, mut end) = (Vec::new(), [0, 0], 0);
    for replacement in &draft.replacements {
        let passed = line_feeds(&old[end..replacement.old.start]);
        line = line.map(|line| line + passed);
        fresh.extend((passed > 1).then_some(line));
        line[0] += line_feeds(&old[replacement.old.clone()]);
        line[1] += line_feeds(&draft.text[replacement.whole.outer.clone()]);
        end = replacement.old.end;
    }
    fresh
}

fn first_line_end(text: &[u8]) -> &'static [u8] {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => b"\r\n",
        Some([b'\r', ..]) => b"\r",
        _ => b"\n",
    }
}
