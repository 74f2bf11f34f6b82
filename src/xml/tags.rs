//! The tags of every chain, rendered once. A chain's tags lie inside those of any chain that wraps it:
//!
//! ```text
//! <yaxx:sum><yaxx:NUM></yaxx:NUM></yaxx:sum>
//!           ^^^^^^^^^^^^^^^^^^^^^
//! ```

use super::format::{SYMBOL_END_TAG, SYMBOL_START_TAG};
use super::output::SLACK;
use crate::tree::{ChainId, Part};

/// To render a chain takes about as long as to look at this many entries.
const ENTRIES_PER_RENDERING: usize = 100;

#[derive(Default)]
pub(super) struct Tags {
    pub chains: Vec<ChainTags>,
    /// Ends in [`SLACK`] spare bytes.
    pub bytes: Vec<u8>,
    /// How many chains there were when all were last rendered.
    all_rendered: usize,
}

/// Each end tag is one byte longer than its start tag.
#[derive(Clone, Copy, Default)]
pub(super) struct ChainTags {
    pub start: u32,
    pub opening: u32,
    pub closing: u32,
    pub elements: u32,
}

impl Tags {
    /// Renders the chains that the part may need.
    pub fn update(&mut self, part: &Part) {
        let count = part.chains.count();
        if self.all_rendered == count {
            return;
        }
        self.chains.resize(count, ChainTags::default());
        self.bytes.truncate(self.bytes.len().saturating_sub(SLACK));
        let mut names = Vec::new();
        let mut ensure = |chain: ChainId| {
            if self.chains[chain.index()].elements == 0 && chain != ChainId::NONE {
                self.render(chain, part, &mut names);
            }
        };
        // A small file has few of the chains that the files before it have left.
        if part.entries.len() < ENTRIES_PER_RENDERING * count {
            part.layers().for_each(|layer| {
                layer
                    .entries
                    .iter()
                    .for_each(|entry| ensure(entry.label.chain()))
            });
        } else {
            (0..count as u32).rev().map(ChainId).for_each(ensure);
            self.all_rendered = count;
        }
        self.bytes.resize(self.bytes.len() + SLACK, 0);
    }

    fn render<'a>(&mut self, mut chain: ChainId, part: &Part<'a>, names: &mut Vec<&'a str>) {
        names.clear();
        names.extend(part.elements(chain));
        let mut start = self.bytes.len();
        names
            .iter()
            .for_each(|name| self.add(SYMBOL_START_TAG, name));
        let middle = self.bytes.len();
        names
            .iter()
            .rev()
            .for_each(|name| self.add(SYMBOL_END_TAG, name));
        for (outside, name) in names.iter().enumerate() {
            let (opening, elements) = ((middle - start) as u32, (names.len() - outside) as u32);
            self.chains[chain.index()] = ChainTags {
                start: start as u32,
                opening,
                closing: opening + elements,
                elements,
            };
            start += SYMBOL_START_TAG.len() + name.len() + 1;
            chain = part.chains.inner(chain);
        }
    }

    fn add(&mut self, prefix: &str, name: &str) {
        self.bytes.extend_from_slice(prefix.as_bytes());
        self.bytes.extend_from_slice(name.as_bytes());
        self.bytes.push(b'>');
    }
}
