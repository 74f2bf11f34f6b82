//! Two examples that lead to a conflict, one for each action. They are the same up to the dot
//! where they can be, and may differ after it.

use rustc_hash::FxHashSet;
use yaxx_text::steps::Steps;
use yaxx_yacc::automaton::{Item, StateId};
use yaxx_yacc::grammar::SymbolId;

use super::derivation::Builder;
use super::graph::Graph;
use super::{Clash, Example};

/// An item, the item that waits for its left side, and so on up to `$accept`.
type Spine = Vec<Item>;

/// The conflict's state must be reachable. `None` only if the graph is overworked.
pub(super) fn find(graph: &Graph, clash: Clash, steps: &Steps) -> Option<Example> {
    let winning = clash.winning_items(graph).into_iter();
    let items = [
        winning.max_by_key(|item| item.dot)?,
        graph.completed(clash.loser),
    ];
    // A shift's item holds the token itself; a reduction needs a context that does.
    let needs = [clash.winner.map(|_| clash.token), Some(clash.token)];
    let along = |path: &[StateId], side: usize| spine(graph, path, items[side], needs[side]);

    let mut spines = [None, None];
    let mut paths = Vec::new();
    for side in [1, 0] {
        let path = needs[side]
            .and_then(|token| path_before(graph, clash.state, items[side], token, steps));
        let Some(path) = path else { continue };
        spines[side] = along(&path, side);
        if let Some(other) = along(&path, 1 - side) {
            spines[1 - side] = Some(other);
            break;
        }
        paths.push(path);
    }
    // The steps ran out, or precedence cut off each context in which the token follows.
    let path = paths.pop();
    let path = path.unwrap_or_else(|| graph.shortest_path(clash.state));
    let [first, second] = [0, 1].map(|side| {
        let found = spines[side].take().or_else(|| along(&path, side));
        found.or_else(|| spine(graph, &path, items[side], None))
    });
    Some(example(graph, [first?, second?], clash.token))
}

/// A way from the start to `state` on which `token` can follow the reduction of `item`.
fn path_before(
    graph: &Graph,
    state: StateId,
    item: Item,
    token: SymbolId,
    steps: &Steps,
) -> Option<Vec<StateId>> {
    // A place is a state, the left side of a rule, and how far back that rule began.
    let mut search = Search::new((state, graph.lhs(item), item.dot));
    while let Some((state, lhs, back)) = search.advance().filter(|_| graph.allows(steps)) {
        if back > 0 {
            steps.spend(graph.predecessors(state).len());
            for &earlier in graph.predecessors(state) {
                search.add((earlier, lhs, back - 1), state);
            }
            continue;
        }
        for parent in graph.waiting_for(state, lhs) {
            steps.spend(1);
            let after = parent.advanced().rest(graph.grammar);
            if graph.can_start(after, token) {
                let mut path = graph.shortest_path(state);
                let trail = search.trail().filter(|(from, _)| from.2 > 0);
                path.extend(trail.map(|(_, later)| later));
                return Some(path);
            }
            if graph.items.are_nullable(after) {
                search.add((state, graph.lhs(parent), parent.dot), state);
            }
        }
    }
    None
}

/// The shortest spine of an item at the end of `path`, with `token` after the item if one is given.
fn spine(graph: &Graph, path: &[StateId], item: Item, token: Option<SymbolId>) -> Option<Spine> {
    let start = path.len() - 1 - item.dot as usize;
    let mut search = Search::new((start, graph.lhs(item), token));
    while let Some((start, lhs, needed)) = search.advance().filter(|_| !graph.is_overworked()) {
        if lhs == graph.grammar.accept() && needed.is_none() {
            let mut spine: Spine = search.trail().map(|(_, parent)| parent).collect();
            spine.push(item);
            spine.reverse();
            return Some(spine);
        }
        for parent in graph.waiting_for(path[start], lhs) {
            let after = parent.advanced().rest(graph.grammar);
            let needed = needed.filter(|&token| !graph.can_start(after, token));
            if needed.is_none() || graph.items.are_nullable(after) {
                let place = (start - parent.dot as usize, graph.lhs(parent), needed);
                search.add(place, parent);
            }
        }
    }
    None
}

/// The outer rules that both spines have say nothing about the conflict, and become its context.
fn example(graph: &Graph, mut spines: [Spine; 2], token: SymbolId) -> Example {
    let grammar = graph.grammar;
    let needed = spines.each_ref().map(|spine| {
        let holds_token = |(level, item): (usize, &Item)| {
            let after = if level == 0 { *item } else { item.advanced() };
            graph.can_start(after.rest(grammar), token)
        };
        1 + spine.iter().enumerate().position(holds_token).unwrap_or(0)
    });
    let mut context = Vec::new();
    while (0..2).all(|side| spines[side].len() > needed[side])
        && let [Some(outer), Some(other)] = spines.each_ref().map(|spine| spine.last().copied())
        && outer == other
    {
        context.extend(&grammar.rule(outer.rule).rhs[..outer.dot as usize]);
        for spine in &mut spines {
            spine.pop();
        }
    }
    let derivations = spines.map(|spine| {
        let mut builder = Builder::new(graph, spine[0]);
        spine[1..].iter().for_each(|&parent| builder.wrap(parent));
        builder.lead_with(token);
        builder.finish()
    });
    Example {
        context,
        derivations,
        is_ambiguous: false,
    }
}

/// A breadth-first search that remembers the edge by which it came to each place.
struct Search<Place, Edge> {
    queue: Vec<(Place, Option<(usize, Edge)>)>,
    seen: FxHashSet<Place>,
    /// The last of these is the current place.
    visited: usize,
}

impl<Place: Copy + Eq + std::hash::Hash, Edge: Copy> Search<Place, Edge> {
    fn new(start: Place) -> Self {
        Self {
            queue: vec![(start, None)],
            seen: FxHashSet::from_iter([start]),
            visited: 0,
        }
    }

    fn advance(&mut self) -> Option<Place> {
        let (place, _) = *self.queue.get(self.visited)?;
        self.visited += 1;
        Some(place)
    }

    fn add(&mut self, place: Place, edge: Edge) {
        if self.seen.insert(place) {
            self.queue.push((place, Some((self.visited - 1, edge))));
        }
    }

    /// The edges from the current place back to the start, each with the place that it leaves.
    fn trail(&self) -> impl Iterator<Item = (Place, Edge)> {
        let last = self.queue[self.visited - 1].1;
        std::iter::successors(last, |&(from, _)| self.queue[from].1)
            .map(|(from, edge)| (self.queue[from].0, edge))
    }
}
