//! What a machine has learnt, and leaves to the next.

use std::sync::{Mutex, PoisonError};

use super::chain_cache::ChainCache;
use super::names::Names;
use crate::parser::tokens::Evidence;
use crate::tree::Chains;

/// A machine that has met more chains than this keeps them to itself.
const MAX_SHARED_CHAINS: usize = 1 << 15;

/// The skipped code of a file is parsed with all of it. The default is only a placeholder.
#[derive(Default)]
pub(crate) struct Memory {
    pub(super) chains: Chains,
    pub(super) chain_cache: ChainCache,
    pub(super) names: Names,
    pub(super) evidence: Evidence,
}

/// The chains and caches that no parse is using. Most files are too small to pay for learning them.
#[derive(Default)]
pub(crate) struct SpareCaches(Mutex<Vec<(Chains, ChainCache)>>);

impl Memory {
    pub fn chains(&self) -> &Chains {
        &self.chains
    }
}

impl SpareCaches {
    pub(super) fn take(&self, symbol_count: usize) -> Memory {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let (chains, chain_cache) =
            spare.unwrap_or_else(|| (Chains::new(symbol_count), ChainCache::new()));
        Memory {
            chains,
            chain_cache,
            ..Memory::default()
        }
    }

    /// Returns the chains, which a tree needs.
    pub(super) fn put_back(&self, memory: Memory) -> Chains {
        if memory.chains.count() <= MAX_SHARED_CHAINS {
            let spare = (memory.chains.clone(), memory.chain_cache);
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(spare);
        }
        memory.chains
    }
}
