//! The shifts and reductions of a parse, in order, which is the tree in post-order.
//!
//! ```text
//!  sum(sum(NUM) '+' NUM)     index   0          1     2     3
//!                            chain   NUM,sum    '+'   NUM   sum
//!                            link    3          1     2     0
//! ```
//!
//! A leaf links forward to the outermost branch that starts with it, or to
//! itself; a branch links back to its first child. So the elements that open
//! before a leaf can be listed on arrival there, and a walk needs no stack.

use yaxx_yacc::grammar::SymbolId;

use super::{ChainId, Chains};

#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub entries: Vec<Entry>,
    pub chains: Chains,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub label: Label,
    pub link: u32,
}

/// A chain, and what its innermost element holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// The entry's children, if it has any.
    Children = 0,
    /// The next token of the lexemes.
    Token = 1,
    /// Nothing: the token had to be assumed.
    Missing = 2,
}

impl Label {
    #[inline]
    pub fn new(chain: ChainId, content: Content) -> Self {
        Self(chain.0 << 2 | content as u32)
    }

    #[inline]
    pub fn chain(self) -> ChainId {
        ChainId(self.0 >> 2)
    }

    #[inline]
    pub fn with_chain(self, chain: ChainId) -> Self {
        Self(chain.0 << 2 | self.0 & 3)
    }

    #[inline]
    pub fn is_token(self) -> bool {
        self.0 & Content::Token as u32 != 0
    }

    #[inline]
    pub fn is_missing(self) -> bool {
        self.0 & Content::Missing as u32 != 0
    }
}

impl Log {
    /// The index that the next entry will have.
    #[inline]
    pub fn next(&self) -> u32 {
        self.entries.len() as u32
    }

    pub fn leaf(&mut self, symbol: SymbolId, content: Content) {
        self.entries.push(Entry {
            label: Label::new(ChainId::of(symbol), content),
            link: self.next(),
        });
    }

    /// Gives a parent to the last `count` subtrees, which start at entry `first`.
    pub fn reduce(&mut self, symbol: SymbolId, count: usize, first: u32) {
        let next = self.next();
        match (count, self.entries.last_mut()) {
            (0, _) | (_, None) => self.leaf(symbol, Content::Children),
            (1, Some(last)) => {
                let chain = self.chains.wrap(last.label.chain(), symbol);
                last.label = last.label.with_chain(chain);
            }
            _ => {
                let link = std::mem::replace(&mut self.entries[first as usize].link, next);
                let label = Label::new(ChainId::of(symbol), Content::Children);
                self.entries.push(Entry { label, link });
            }
        }
    }

    /// Takes back every entry from `end` on. Returns the first entry and the
    /// root of each subtree that is left of the one that started at `first`.
    pub fn cut(&mut self, first: u32, end: u32) -> Vec<(u32, u32)> {
        let mut subtrees = Vec::new();
        let mut leaf = first;
        while leaf < end {
            let mut root = self.entries[leaf as usize].link;
            while root >= end {
                root = self.entries[root as usize].link;
            }
            self.entries[leaf as usize].link = root;
            subtrees.push((leaf, root));
            leaf = root + 1;
        }
        self.entries.truncate(end as usize);
        subtrees
    }

    /// The roots of the children of the subtree `first..=root`, each with its own first entry.
    pub fn children(&self, first: u32, root: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        let first_child = (first < root).then(|| (first, self.entries[root as usize].link));
        std::iter::successors(first_child, move |&(_, child)| {
            let leaf = child + 1;
            (leaf < root).then(|| (leaf, self.entries[leaf as usize].link))
        })
    }

    pub fn chain(&self, entry: u32) -> ChainId {
        self.entries[entry as usize].label.chain()
    }

    /// The entries that hold tokens, from the last to the first.
    pub fn tokens_backward(&self, from: u32) -> impl Iterator<Item = u32> + '_ {
        (from..self.next())
            .rev()
            .filter(|&entry| self.entries[entry as usize].label.is_token())
    }
}
