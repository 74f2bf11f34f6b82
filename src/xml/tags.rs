//! The tags of every chain, rendered once. A chain's tags lie inside those of any chain that wraps it:
//!
//! ```text
//! <yaxx:sum><yaxx:NUM></yaxx:NUM></yaxx:sum>
//!           ^^^^^^^^^^^^^^^^^^^^^
//! ```

use super::format::{SYMBOL_END_TAG, SYMBOL_START_TAG};
use super::output::SLACK;
use crate::tree::{ChainId, Part};

#[derive(Default)]
pub(super) struct Tags {
    pub chains: Vec<ChainTags>,
    /// Ends in [`SLACK`] spare bytes.
    pub bytes: Vec<u8>,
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
    /// Renders the chains that are new since the last part.
    pub fn update(&mut self, part: &Part) {
        let known = self.chains.len();
        self.chains
            .resize(part.chains.count(), ChainTags::default());
        self.bytes.truncate(self.bytes.len().saturating_sub(SLACK));
        let mut names = Vec::new();
        for index in (known..self.chains.len()).rev() {
            if self.chains[index].elements == 0 {
                self.render(ChainId(index as u32), part, &mut names);
            }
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
