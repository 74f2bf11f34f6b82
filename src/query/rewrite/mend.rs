//! Checks drafts, and adds spaces and brackets until one passes or nothing more can be tried.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Lexemes};

use super::draft::{Draft, Edit};
use super::errors::new_errors;
use super::fault::Fault;
use super::seams::Spacing;
use super::{Failure, Original, groups, tokens};
use crate::language::{ParseOptions, Parsed};
use crate::tree::{Grouping, ListRules, Tree};

/// From this many on, a parse may leave errors unreported, so new ones could go unseen.
const MAX_ERRORS: usize = 1000;
/// Each draft is parsed. Real rewrites need a few, since one draft mends all places of a kind.
const MAX_DRAFTS: usize = 200;

struct Checker<'a> {
    original: Original<'a>,
    /// What messages call a draft.
    new_name: String,
    rules: &'a ListRules,
    /// For the tree and each of its layers.
    old_groupings: Vec<Grouping>,
    old_leaves: Option<Lexemes>,
    old_errors: Vec<Diagnostic>,
    spacing: Spacing,
}

enum Verdict {
    /// More is known about spaces, so the next draft will differ.
    Respaced,
    /// None if the draft passes.
    Faults(Vec<Fault>),
}

/// The first draft that passes every check.
pub(super) fn settle(
    original: Original,
    edits: &mut [Edit],
    mut draft: Draft,
) -> Result<Draft, Failure> {
    let mut checker = Checker::new(original)?;
    for _ in 0..MAX_DRAFTS {
        if let Verdict::Faults(mut faults) = checker.check(&draft)? {
            if faults.is_empty() {
                return Ok(draft);
            }
            let mut cures = (faults
                .iter()
                .filter_map(|fault| Some((fault.edit, fault.cure?))))
            .peekable();
            if cures.peek().is_none() {
                return Err(checker.refusal(faults.swap_remove(0), draft, edits));
            }
            cures.for_each(|(edit, piece)| edits[edit].bracketed.push(piece));
        }
        draft = Draft::new(&original.tree.text, edits, &checker.spacing);
    }
    let message = format!(
        "left as it was, since {MAX_DRAFTS} tries with spaces and brackets were not enough"
    );
    Err(Diagnostic::error(message).into())
}

impl<'a> Checker<'a> {
    fn new(original: Original<'a>) -> Result<Self, Failure> {
        let (tree, mut old_errors) = derive(original, original.name, &original.tree.text)?;
        old_errors.retain(Diagnostic::is_error);
        if old_errors.len() >= MAX_ERRORS {
            let message = format!("left as it was, since it has {MAX_ERRORS} errors or more");
            return Err(Diagnostic::error(message).into());
        }
        let rules = original.language.lexicon.list_rules();
        Ok(Self {
            original,
            new_name: format!("{} (rewritten)", original.name),
            old_groupings: tree.layers().map(|it| Grouping::new(it, rules)).collect(),
            old_leaves: tree.leaves(),
            rules,
            old_errors,
            spacing: Spacing::default(),
        })
    }

    /// Each check means something only if those before it pass.
    fn check(&mut self, draft: &Draft) -> Result<Verdict, Failure> {
        let scanner = self.original.language.own_scanner()?;
        let (tree, diagnostics) = derive(self.original, &self.new_name, &draft.text)?;
        let (old, leaves) = (self.original.tree, tree.leaves());
        let leaves = leaves.as_ref().unwrap_or(&tree.lexemes);
        match (self.spacing).learn(draft, leaves, || scanner.lexemes_in(None, &draft.text)) {
            Ok(true) => return Ok(Verdict::Respaced),
            Ok(false) => {}
            Err(fault) => return Ok(Verdict::Faults(vec![fault])),
        }
        let mut faults = new_errors(&self.old_errors, diagnostics, draft);
        if faults.is_empty() {
            let compare = |lexemes, new| tokens::Comparison {
                old_text: &old.text,
                old: lexemes,
                new,
                draft,
            };
            let outer = compare(&old.lexemes, &tree.lexemes);
            let ignored = || outer.first_ignored(|text| scanner.lexemes_in(None, text));
            let in_skipped_code = || {
                let inner = compare(self.old_leaves.as_ref()?, leaves);
                (inner.first_change()).or_else(|| inner.first_unread(|span| old.layer_of(span) > 0))
            };
            faults.extend(
                outer
                    .first_change()
                    .or_else(ignored)
                    .or_else(in_skipped_code),
            );
        }
        let layers = Vec::from_iter(draft.replacements.iter().map(|it| old.layer_of(&it.old)));
        for (layer, (before, after)) in self.old_groupings.iter().zip(tree.layers()).enumerate() {
            if faults.is_empty() && layers.contains(&layer) {
                let new = &Grouping::new(after, self.rules);
                let groups = groups::Comparison {
                    rules: self.rules,
                    old: before,
                    new,
                    draft,
                    is_inner: layer > 0,
                };
                faults = groups.faults(|edit| layers[edit] == layer);
            }
        }
        Ok(Verdict::Faults(faults))
    }

    /// Shows the fault as it is without the brackets that did not help, and then its match.
    fn refusal(&mut self, mut fault: Fault, mut draft: Draft, edits: &mut [Edit]) -> Failure {
        let edit = fault.edit;
        if !std::mem::take(&mut edits[edit].bracketed).is_empty() {
            let plain = Draft::new(&self.original.tree.text, edits, &self.spacing);
            if let Ok(Verdict::Faults(faults)) = self.check(&plain)
                && let Some(first) = faults.into_iter().find(|fault| fault.edit == edit)
            {
                (fault, draft) = (first, plain);
            }
        }
        let (reason, detail) = fault.explain();
        let detail = detail.located(&self.new_name, &draft.text);
        let refusal = Diagnostic::error(format!("left as it was, since {reason}"))
            .label(edits[edit].old.clone(), "in rewriting this")
            .note("if that is what you mean, use --unchecked");
        Failure::Refused(vec![detail, self.original.locate(refusal)])
    }
}

/// The tree of UTF-8 text.
pub(super) fn derive(
    original: Original,
    name: &str,
    text: &[u8],
) -> Result<(Tree, Vec<Diagnostic>), Failure> {
    let options = ParseOptions {
        recover: true,
        ..ParseOptions::default()
    };
    let mut scan = original.language.start_scanner()?;
    let Parsed {
        tree,
        mut diagnostics,
    } = (original.language).derive(&mut scan, name, Input::whole(text), options, None)?;
    if let Some(tree) = tree {
        return Ok((tree, diagnostics));
    }
    let message = format!(
        "{}: left as it was, since the result cannot be parsed",
        original.name
    );
    diagnostics.push(Diagnostic::error(message));
    Err(Failure::Refused(diagnostics))
}
