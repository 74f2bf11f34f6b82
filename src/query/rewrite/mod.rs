//! A source with each match replaced by a template, and nothing else changed.
//!
//! Pasting text is not enough for that. With `x` replaced by `-1`, `5-x` becomes `5--1`, which is a
//! comment in SQL; with `a+b`, `2*x` computes something else. So the result is parsed and compared
//! with the original. That works for any grammar, as it assumes nothing about the language.
//!
//! Matches within the holes of others take a further *pass*, on the result of the one before.
//!
//! | File | Job |
//! |---|---|
//! | `plan`, `deletions` | What is to replace each match |
//! | `draft` | The edits, and the text that they give |
//! | `mend` | The loop: check a draft, add a space or brackets where they may help, try again |
//! | `seams`, `errors`, `tokens`, `groups` | One check each, in the order in which they run |
//! | `indent` | Afterwards, the indentation of holes that have moved |

mod deletions;
mod draft;
mod errors;
mod fault;
mod groups;
mod indent;
mod mend;
mod plan;
mod seams;
mod tokens;

use std::ops::Range;

use draft::Draft;
use plan::Plan;
use rustc_hash::FxHashSet;
use seams::Spacing;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::BOM;

use super::document::Spot;
use super::template::{Alignment, limit_for, too_large};
use super::{Document, Found, Search, Sought, Template, TreeDocument};
use crate::language::Language;
use crate::tree::Tree;

/// Each parses the whole file a few times. A long chain of calls may need some dozens.
const MAX_PASSES: usize = 200;
/// A template that repeats a hole also repeats the matches in it, and each pass multiplies them.
const MAX_REPEATED_MATCHES: usize = 200_000;

#[derive(Clone, Copy)]
pub(crate) struct Rewrite<'a> {
    pub search: Search<'a>,
    pub template: &'a Template,
    /// The spans of matches that are to stay as they are.
    pub except: &'a [Range<usize>],
    /// If not, the filled templates go in as they are.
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

/// The text after some passes.
struct Progress<'a> {
    text: Vec<u8>,
    pending: Vec<Plan<'a>>,
    max_pending: usize,
    /// Where each replacement of the first pass starts in the source, and now.
    starts: Vec<[usize; 2]>,
    passed_over: usize,
}

impl Rewrite<'_> {
    pub fn apply(
        &self,
        language: &Language,
        name: &str,
        document: &TreeDocument,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Rewritten, Failure> {
        let original = Original {
            language,
            name,
            tree: document.tree,
        };
        let (found, count) = self.matches(document, warnings)?;
        let alignment = match self.search.sought {
            Sought::Pattern(pattern) if self.template.is_code => {
                Some(Alignment::new(pattern, self.template))
            }
            _ => None,
        };
        let mut progress = Progress {
            text: Vec::new(),
            pending: plan::plans(
                original,
                (document, &found),
                (self.template, alignment.as_ref()),
                warnings,
            )?,
            max_pending: count + MAX_REPEATED_MATCHES,
            starts: Vec::new(),
            passed_over: count - found.nodes.len(),
        };
        let (mut later, later_name) = (
            self.pass(original, &mut progress)?,
            format!("{name} (partly rewritten)"),
        );
        for passes in 1.. {
            let Some(tree) = &later else {
                break;
            };
            if passes + plan::depth(&progress.pending) > MAX_PASSES {
                let message =
                    format!("left as it was, since matches are nested over {MAX_PASSES} deep");
                return Err(Diagnostic::error(message).into());
            }
            if progress.text.len() > original.tree.text.len() + limit_for(&original.tree.text) {
                return Err(too_large(&original.tree.text).into());
            }
            later = self.pass(
                Original {
                    language,
                    name: &later_name,
                    tree,
                },
                &mut progress,
            )?;
        }
        Ok(Rewritten {
            fresh_lines: fresh_lines([&original.tree.text, &progress.text], &progress.starts),
            source: original.in_its_encoding(progress.text)?,
            replaced: count.saturating_sub(progress.passed_over),
            nested: progress.passed_over,
        })
    }

    /// Those to be replaced, and how many there were in all. A template with braces replaces only
    /// the outermost.
    fn matches(
        &self,
        document: &TreeDocument,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Found, usize), Diagnostic> {
        let mut found = self.search.run(document, warnings)?;
        if let Sought::XPath(xpath) = self.search.sought
            && !found.nodes.iter().all(|node| node.has_source())
        {
            return Err(
                xpath.error("attributes and namespaces have no source to replace".to_owned())
            );
        }
        let except = FxHashSet::from_iter(self.except);
        let is_wanted = |index: usize| {
            !document.is_assumed(found.nodes[index])
                && !except.contains(&found.span(index, document))
        };
        found.retain(&Vec::from_iter((0..found.nodes.len()).map(is_wanted)));
        let (count, mut covered) = (found.nodes.len(), Spot::ROOT);
        if !self.template.is_code && found.cuts.is_empty() {
            let is_outermost = found.nodes.iter().map(|node| {
                let is_outside = node.spot >= covered;
                covered = covered.max(document.after(node.spot));
                is_outside
            });
            found.retain(&Vec::from_iter(is_outermost));
        }
        Ok((found, count))
    }

    /// Carries out the outermost plans. Gives the tree of the result, if there is more to do.
    fn pass(&self, old: Original, progress: &mut Progress) -> Result<Option<Tree>, Failure> {
        let (outer, inner) = plan::outer_and_inner(std::mem::take(&mut progress.pending));
        let mut edits = plan::edits(&outer, old.tree, self.template.is_code)?;
        let mut draft = Draft::new(&old.tree.text, &edits, &Spacing::default());
        if self.is_checked && !edits.is_empty() {
            draft = mend::settle(old, &mut edits, draft)?;
        }
        let (pending, passed_over) =
            plan::carried(&inner, &draft, &old.tree.text, progress.max_pending)
                .ok_or_else(too_many_repeats)?;
        (progress.pending, progress.passed_over) = (pending, progress.passed_over + passed_over);
        let moves = match self.template.is_code {
            true => indent::moves(&old.tree.text, &draft),
            false => Vec::new(),
        };
        if progress.starts.is_empty() {
            progress.starts = Vec::from_iter(outer.iter().map(|plan| [plan.span.start; 2]));
        }
        progress.go_on_with(draft);
        if moves.is_empty() && progress.pending.is_empty() {
            return Ok(None);
        }
        let (mut tree, _) = mend::derive(old, old.name, &progress.text)?;
        let indented = indent::draft(&tree, &moves);
        if !indented.replacements.is_empty()
            && let Ok((new, _)) = mend::derive(old, old.name, &indented.text)
            && indent::has_same_tokens(&tree, &new)
        {
            for plan in &mut progress.pending {
                *plan = plan.moved(&tree.text, |span| indented.span(span));
            }
            progress.go_on_with(indented);
            tree = new;
        }
        Ok(Some(tree).filter(|_| !progress.pending.is_empty()))
    }
}

impl Progress<'_> {
    fn go_on_with(&mut self, draft: Draft) {
        self.starts
            .iter_mut()
            .for_each(|it| it[1] = draft.before(it[1]));
        self.text = draft.text;
    }
}

impl Original<'_> {
    /// A source that names its encoding must not come to name another.
    fn in_its_encoding(&self, text: Vec<u8>) -> Result<Vec<u8>, Failure> {
        let declared = |text: &[u8]| {
            self.language
                .declared_encoding
                .as_ref()?
                .of(text)
                .filter(|it| !it.is_utf8())
        };
        if declared(&text) != declared(&self.tree.text)
            && declared(&text) != self.tree.encoding
            && !text.is_ascii()
        {
            let message = format!(
                "{}: left as it was, since it would name an encoding that it is not in",
                self.name
            );
            return Err(Failure::Refused(vec![Diagnostic::error(message)]));
        }
        Ok(self.encoded(text)?)
    }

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

fn too_many_repeats() -> Diagnostic {
    Diagnostic::error(format!(
        "left as it was, since the template would repeat over {MAX_REPEATED_MATCHES} nested matches"
    ))
}

/// A line counts if the one before it has no replacement that starts there.
fn fresh_lines(texts: [&[u8]; 2], starts: &[[usize; 2]]) -> Vec<[usize; 2]> {
    let (mut fresh, mut line, mut counted) = (Vec::new(), [0, 0], [0, 0]);
    for &start in starts {
        let passed = [0, 1].map(|side| {
            memchr::memchr_iter(b'\n', &texts[side][counted[side]..start[side]]).count()
        });
        (line, counted) = ([line[0] + passed[0], line[1] + passed[1]], start);
        fresh.extend(passed.iter().all(|&it| it > 1).then_some(line));
    }
    fresh
}
