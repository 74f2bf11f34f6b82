//! Runs of elements in which each is the only child of the next.
//!
//! Most reductions have one symbol on the right, so a tree stores such a run,
//! from `IDENTIFIER` up to `expression`, as one number.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use yaxx_yacc::grammar::SymbolId;

/// `0` is the chain of no element, `1 + s` is symbol `s` alone, and the rest are in [`Chains`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChainId(pub u32);

impl ChainId {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn of(symbol: SymbolId) -> Self {
        Self(symbol.0 + 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chains {
    first_long: u32,
    /// Each tree has a copy of the chains, and seldom adds to them.
    long: Arc<Vec<Chain>>,
    known: Arc<FxHashMap<(ChainId, SymbolId), ChainId>>,
}

#[derive(Clone, Copy, Debug)]
struct Chain {
    inner: ChainId,
    outermost: SymbolId,
    innermost: SymbolId,
}

impl Chains {
    pub fn new(symbol_count: usize) -> Self {
        Self {
            first_long: symbol_count as u32 + 1,
            ..Self::default()
        }
    }

    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.first_long as usize + self.long.len()
    }

    /// The chain of `inner` inside `symbol`.
    pub fn wrap(&mut self, inner: ChainId, symbol: SymbolId) -> ChainId {
        let Some(innermost) = self.innermost(inner) else {
            return ChainId::of(symbol);
        };
        if let Some(&known) = self.known.get(&(inner, symbol)) {
            return known;
        }
        let new = ChainId(self.count() as u32);
        Arc::make_mut(&mut self.known).insert((inner, symbol), new);
        Arc::make_mut(&mut self.long).push(Chain {
            inner,
            outermost: symbol,
            innermost,
        });
        new
    }

    /// The chain without its outermost element.
    #[inline]
    pub fn inner(&self, chain: ChainId) -> ChainId {
        self.get(chain).map_or(ChainId::NONE, |chain| chain.inner)
    }

    #[inline]
    pub fn outermost(&self, chain: ChainId) -> Option<SymbolId> {
        self.get(chain).map(|chain| chain.outermost)
    }

    #[inline]
    pub fn innermost(&self, chain: ChainId) -> Option<SymbolId> {
        self.get(chain).map(|chain| chain.innermost)
    }

    /// From the outermost to the innermost.
    pub fn symbols(&self, chain: ChainId) -> impl Iterator<Item = SymbolId> + '_ {
        std::iter::successors(self.get(chain), |chain| self.get(chain.inner))
            .map(|chain| chain.outermost)
    }

    #[inline]
    fn get(&self, chain: ChainId) -> Option<Chain> {
        if let Some(index) = chain.0.checked_sub(self.first_long) {
            return Some(self.long[index as usize]);
        }
        let symbol = SymbolId(chain.0.checked_sub(1)?);
        Some(Chain {
            inner: ChainId::NONE,
            outermost: symbol,
            innermost: symbol,
        })
    }
}
