//! The warning for a document that is too deep for other XML tools, and which shape would do.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::source::Lexemes;
use crate::tree::{ChainId, Log, Part, Shape, Tree};

/// The most levels that libxml2, and so lxml, takes by default. A deeper document gets the warning.
const LIBXML2_LEVELS: u32 = 256;

/// The same for JDK 25. Half of all C files are deeper in `full`, too many to warn of.
const JDK_LEVELS: u32 = 100;

/// Follows a document as it is written.
pub(super) struct DepthWatch<'a> {
    grammar: &'a Arc<Grammar>,
    depth: u32,
    /// Each shallower shape, and a depth that the document does not pass in it.
    others: Vec<(Shape, u32)>,
}

impl<'a> DepthWatch<'a> {
    pub fn new(grammar: &'a Arc<Grammar>, shape: Shape) -> Self {
        let shapes = [Shape::Full, Shape::Flat, Shape::Compact].into_iter();
        let others = shapes.skip_while(|&other| other != shape).skip(1);
        Self {
            grammar,
            depth: 0,
            others: others.map(|other| (other, 0)).collect(),
        }
    }

    /// With `part` written, the document is `depth` levels deep.
    pub fn add(&mut self, part: &Part, depth: u32) {
        self.depth = depth;
        // No shape is deeper than the one before it, which saves measuring most of them.
        let (mut bound, mut enough) = (depth, LIBXML2_LEVELS);
        for (shape, deepest) in &mut self.others {
            if bound > enough {
                bound = levels(&reshaped(part, self.grammar, *shape).part());
                enough = JDK_LEVELS;
            }
            *deepest = bound.max(*deepest);
        }
    }

    pub fn warning(&self, file: &str) -> Option<Diagnostic> {
        let depth = Some(self.depth).filter(|&depth| depth > LIBXML2_LEVELS)?;
        let option_within = |limit| {
            let (shape, _) = self.others.iter().find(|(_, depth)| *depth <= limit)?;
            Some(format!("--shape {shape:?}").to_lowercase())
        };
        let advice = match (option_within(JDK_LEVELS), option_within(LIBXML2_LEVELS)) {
            (Some(option), _) => format!("with {option} it fits both"),
            (None, Some(option)) => format!("with {option} it fits libxml2"),
            (None, None) => "it fits in no shape, so lift the tool's limit".to_owned(),
        };
        Some(Diagnostic::warning(format!(
            "{file}: the tree is {depth} levels deep, and libxml2 stops at {LIBXML2_LEVELS}, JDK 25 at {JDK_LEVELS}; {advice}"
        )))
    }
}

/// The elements of `part` in another shape, without their text.
fn reshaped(part: &Part, grammar: &Arc<Grammar>, shape: Shape) -> Tree {
    let mut log = Log {
        entries: part.entries.to_vec(),
        chains: part.chains.clone(),
    };
    // A part lacks the root's own element, and a tree is made from a log that has it.
    if let Some(last) = log.entries.last_mut() {
        let rooted = log.chains.wrap(last.label.chain(), grammar.start);
        last.label = last.label.with_chain(rooted);
    }
    let lexemes = Lexemes::default();
    Tree::new(grammar.clone(), Vec::new(), lexemes, log, shape, false)
}

/// With the root. Trivia adds none, as it stands beside a token or one of its ancestors.
fn levels(part: &Part) -> u32 {
    let chains = (0..part.chains.count() as u32).map(ChainId);
    let lengths: Vec<_> = (chains.map(|chain| part.elements(chain).count() as u32)).collect();
    let (mut present, mut deepest) = (1, 1);
    for (index, entry) in part.entries.iter().enumerate() {
        // A leaf links to the branches that open before it; a branch comes where it closes.
        let mut ancestor = entry.link as usize;
        let length = lengths[entry.label.chain().index()];
        if ancestor < index {
            present -= length;
            continue;
        }
        while ancestor > index {
            let branch = part.entries[ancestor];
            present += lengths[branch.label.chain().index()];
            ancestor = branch.link as usize;
        }
        deepest = deepest.max(present + length);
    }
    deepest
}
