//! A parse that has ended, before it is made a tree.

use std::sync::Arc;

use yaxx_text::source::Lexemes;

use super::memory::Memory;
use crate::parser::definition::Parser;
use crate::tree::{Entry, Log, Rows, Shape, Tree};

pub(crate) struct Finished {
    pub text: Arc<Vec<u8>>,
    pub lexemes: Lexemes,
    pub memory: Memory,
    pub(super) entries: Vec<Entry>,
    /// Whether earlier parts were streamed.
    pub(super) is_remainder: bool,
}

impl Finished {
    /// `layers` has the code in its skipped text.
    pub fn into_tree(self, parser: &Parser, shape: Shape, layers: Vec<Rows>) -> Tree {
        let log = Log {
            entries: self.entries,
            chains: parser.spare_caches.put_back(self.memory),
        };
        let mut tree = Tree::new(
            parser.grammar.clone(),
            self.text,
            self.lexemes,
            log,
            shape,
            layers,
        );
        tree.is_remainder = self.is_remainder;
        tree
    }
}
