//! How deep a tree would be in the shapes that are shallower than its own.

use yaxx_yacc::grammar::Grammar;

use super::{ChainId, ListSide, Log, Part, Shape, Tree, list_sides, reshape};

/// Yields each shallower shape with its number of levels. It reshapes a log as it goes, so a
/// caller who stops early saves that work.
pub(crate) struct Depths<'a> {
    grammar: &'a Grammar,
    log: Log,
    shape: Shape,
}

/// How many elements of a full tree would lie around its first leaf in the flat shape, at most.
pub(crate) fn flat_depth_of_start(tree: &Tree) -> u32 {
    let Log { entries, chains } = &tree.log;
    let outermost = entries.first().map(|first| first.link as usize);
    let path = std::iter::successors(outermost, |&entry| {
        (entry > 0).then(|| entries[entry].link as usize)
    });
    let mut symbols = vec![tree.grammar.start];
    symbols.extend(path.flat_map(|entry| chains.symbols(entries[entry].label.chain())));
    let sides = list_sides(&tree.grammar);
    symbols.dedup_by(|inner, outer| inner == outer && sides[outer.index()] == Some(ListSide::Left));
    symbols.len() as u32
}

impl<'a> Depths<'a> {
    /// Takes the tree, so that a large one need not be copied.
    pub fn of_tree(tree: Tree, grammar: &'a Grammar) -> Self {
        let (log, shape) = (tree.log, tree.shape);
        Self {
            grammar,
            log,
            shape,
        }
    }

    /// A streamed part is always flat.
    pub fn of_part(part: &Part<'a>) -> Self {
        Self {
            grammar: part.grammar,
            log: Log {
                entries: part.entries.to_vec(),
                chains: part.chains.clone(),
            },
            shape: Shape::Flat,
        }
    }

    /// With the root. Trivia adds none, as it stands beside a token or one of its ancestors.
    fn levels(&self) -> u32 {
        let Log { entries, chains } = &self.log;
        let is_shown = |&symbol: &_| self.grammar.symbol(symbol).element.is_some();
        // A file has few of the chains, so each is measured when it is first met.
        let mut lengths = vec![u32::MAX; chains.count()];
        let mut length_of = |chain: ChainId| {
            let length = &mut lengths[chain.index()];
            if *length == u32::MAX {
                *length = chains.symbols(chain).filter(is_shown).count() as u32;
            }
            *length
        };
        let (mut present, mut deepest) = (1, 1);
        for (index, entry) in entries.iter().enumerate() {
            // A leaf links to the branches that open before it; a branch comes where it closes.
            let mut ancestor = entry.link as usize;
            let length = length_of(entry.label.chain());
            if ancestor < index {
                present -= length;
                continue;
            }
            while ancestor > index {
                let branch = entries[ancestor];
                present += length_of(branch.label.chain());
                ancestor = branch.link as usize;
            }
            deepest = deepest.max(present + length);
        }
        deepest
    }
}

impl Iterator for Depths<'_> {
    type Item = (Shape, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let Log { entries, chains } = &mut self.log;
        self.shape = match self.shape {
            Shape::Full => {
                // The root may be a list too, so its element goes back in while lists are merged.
                if let Some(last) = entries.last_mut() {
                    let rooted = chains.wrap(last.label.chain(), self.grammar.start);
                    last.label = last.label.with_chain(rooted);
                }
                reshape::merge_lists(entries, chains, self.grammar);
                reshape::uproot(entries, chains);
                Shape::Flat
            }
            Shape::Flat => {
                reshape::compact(entries, chains, self.grammar);
                Shape::Compact
            }
            Shape::Compact => return None,
        };
        Some((self.shape, self.levels()))
    }
}
