//! DeRemer and Pennello's Digraph: spreads sets along a relation, in time linear in its edges.

use super::bits::BitMatrix;

/// For each node, the nodes whose sets belong in its own.
pub(super) type Relation = Vec<Vec<u32>>;

const UNSEEN: usize = 0;
const DONE: usize = usize::MAX;

/// Adds to each set all those that `relation` leads to. This is Tarjan's search for strongly
/// connected components, as the nodes of one component end up with the same set.
pub(super) fn propagate(relation: &Relation, sets: &mut BitMatrix) {
    // The least depth in `open` that each node is known to reach, from 1.
    let mut low = vec![UNSEEN; relation.len()];
    let mut open = Vec::new();
    let mut path = Vec::new();
    for root in 0..relation.len() {
        let mut entering = (low[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node] = open.len();
                path.push(Visit {
                    node,
                    depth: open.len(),
                    edge: 0,
                });
            }
            let Some(Visit { node, depth, edge }) = path.last_mut() else {
                break;
            };
            let node = *node;
            match relation[node].get(*edge).map(|&next| next as usize) {
                Some(next) if low[next] == UNSEEN => entering = Some(next),
                Some(next) => {
                    low[node] = low[node].min(low[next]);
                    sets.unite_rows(node, next);
                    *edge += 1;
                }
                None => {
                    if low[node] == *depth {
                        for member in open.drain(*depth - 1..) {
                            low[member] = DONE;
                            sets.unite_rows(member, node);
                        }
                    }
                    path.pop();
                }
            }
        }
    }
}

struct Visit {
    node: usize,
    depth: usize,
    /// The next edge to follow.
    edge: usize,
}
