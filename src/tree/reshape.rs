//! Shapes, made by taking elements out of chains. An entry left with none only groups its children.

use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::lists::{ListSide, list_sides};
use super::{ChainId, Chains, Entry, Label, Log, Shape};

/// Also takes out the root's element, if there is one. Returns the labels of the full derivation,
/// unless that is the shape.
pub(super) fn apply(
    log: &mut Log,
    grammar: &Grammar,
    shape: Shape,
    has_root: bool,
) -> Option<Vec<Label>> {
    let labels = || log.entries.iter().map(|entry| entry.label).collect();
    let full_labels = (shape != Shape::Full).then(labels);
    if shape != Shape::Full {
        merge_lists(&mut log.entries, &log.chains, grammar);
    }
    if has_root {
        uproot(&mut log.entries, &log.chains);
    }
    if shape == Shape::Compact {
        compact(&mut log.entries, &mut log.chains, grammar);
    }
    full_labels
}

/// Removes the element at the top of the subtree that fills `entries`.
pub(super) fn uproot(entries: &mut [Entry], chains: &Chains) {
    if let Some(root) = entries.last_mut() {
        root.label = root.label.with_chain(chains.inner(root.label.chain()));
    }
}

/// Merges each inner list into the list around it.
pub(super) fn merge_lists(entries: &mut [Entry], chains: &Chains, grammar: &Grammar) {
    let sides = list_sides(grammar);
    let outermost = |entry: Entry| chains.outermost(entry.label.chain());
    let is_action =
        |entry| outermost(entry).is_some_and(|top| grammar.symbol(top).element.is_none());
    for parent in 0..entries.len() {
        let Entry { label, link } = entries[parent];
        let first_child = link as usize;
        if first_child >= parent {
            continue;
        }
        let Some(list) = chains.innermost(label.chain()) else {
            continue;
        };
        let mut child = match sides[list.index()] {
            None => continue,
            Some(ListSide::Left) => first_child,
            Some(ListSide::Right) => parent - 1,
        };
        while is_action(entries[child]) {
            child = match sides[list.index()] {
                Some(ListSide::Left) if child + 1 < parent => entries[child + 1].link as usize,
                Some(ListSide::Right) if child > first_child => child - 1,
                _ => break,
            };
        }
        if outermost(entries[child]) == Some(list) {
            uproot(&mut entries[..=child], chains);
        }
    }
}

/// What a subtree shows its parent once it is compact.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Showing {
    Nothing,
    OneNonterminal,
    Other,
}

/// Drops empty elements, and those whose only child is a non-terminal.
pub(super) fn compact(entries: &mut [Entry], chains: &mut Chains, grammar: &Grammar) {
    let mut subtrees: Vec<(u32, Showing)> = Vec::new();
    let mut shortened: Vec<Option<ChainId>> = vec![None; chains.count()];
    for (index, entry) in (0..).zip(entries) {
        let mut inside = Showing::Nothing;
        while let Some((_, child)) = subtrees.pop_if(|(root, _)| *root >= entry.link) {
            inside = match (inside, child) {
                (Showing::Nothing, only) | (only, Showing::Nothing) => only,
                _ => Showing::Other,
            };
        }
        let chain = entry.label.chain();
        let (kept, showing) = match (chains.innermost(chain), inside) {
            (Some(token), _) if grammar.is_terminal(token) => {
                let kept = *shortened[chain.index()]
                    .get_or_insert_with(|| token_and_parent(chain, token, chains));
                let is_bare = kept == ChainId::of(token);
                (
                    kept,
                    if is_bare {
                        Showing::Other
                    } else {
                        Showing::OneNonterminal
                    },
                )
            }
            (Some(symbol), Showing::Other) => (ChainId::of(symbol), Showing::OneNonterminal),
            _ => (ChainId::NONE, inside),
        };
        entry.label = entry.label.with_chain(kept);
        subtrees.push((index, showing));
    }
}

fn token_and_parent(chain: ChainId, token: SymbolId, chains: &mut Chains) -> ChainId {
    let parent = chains
        .symbols(chain)
        .take_while(|&symbol| symbol != token)
        .last();
    parent.map_or(chain, |parent| chains.wrap(ChainId::of(token), parent))
}
