//! Automata as left-linear rules.
//!
//! A state's non-terminal derives the rows of children that lead to it. An automaton is in one
//! state after each child, so at most one rule is complete there: the grammar is LR(0), and the
//! parser's stack does not grow with the number of siblings. For `(title, chapter+)`:
//!
//! ```text
//! book: START_book book.content END_book ;
//! book.content: title chapter | book.content chapter ;
//! ```

use rustc_hash::FxHashMap;

use super::automata::Automaton;
use super::model::Child;
use super::names::{ElementSymbols, Names, Symbols};
use super::usable::Usable;
use crate::xml::group_by;

/// A state with one way in gets no non-terminal, while that way has at most this many symbols.
const MAX_SPELT_OUT: usize = 8;

/// A set of this many children gets a non-terminal if it recurs. Without that, a DTD such as
/// DocBook's, where a hundred elements allow the same hundred children, is too much for Bison.
const MIN_SHARED_CHOICE: usize = 6;

pub(super) struct Rule {
    pub name: String,
    pub alternatives: Vec<Vec<String>>,
}

/// The first rule is the start symbol's.
pub(super) fn build(usable: &Usable, symbols: &Symbols, names: &mut Names) -> Vec<Rule> {
    let graphs: Vec<_> = (usable.elements.iter())
        .map(|(id, automaton)| (&symbols[id], states_of(automaton)))
        .collect();
    let mut builder = Builder {
        symbols,
        names,
        choices: FxHashMap::default(),
    };
    let ways = graphs.iter().flat_map(|(_, states)| states);
    let choices = builder.share_choices(ways.flat_map(|state| &state.ways_in));
    let of_root = |root| vec!["xml_prolog".to_owned(), symbols[root].nonterminal.clone()];
    let mut rules = vec![Rule {
        name: "xml_document".to_owned(),
        alternatives: usable.roots.iter().map(of_root).collect(),
    }];
    for (element, states) in &graphs {
        rules.extend(builder.element_rules(element, states));
    }
    rules.extend(choices);
    rules
}

#[derive(Default)]
struct State {
    ways_in: Vec<Way>,
    is_final: bool,
}

/// All the edges from one state to another.
struct Way {
    source: usize,
    children: Vec<Child>,
}

/// Breadth first: the start is state 0, and any other's first way in is from an earlier one.
fn states_of(automaton: &Automaton) -> Vec<State> {
    let mut order = vec![automaton.start];
    let mut numbers = FxHashMap::from_iter([(automaton.start, 0)]);
    let mut states = vec![State::default()];
    let mut source = 0;
    while let Some(&original) = order.get(source) {
        states[source].is_final = automaton.states[original].is_final;
        for edges in group_by(&automaton.states[original].edges, |edge| edge.1) {
            let target = *numbers.entry(edges[0].1).or_insert_with_key(|&target| {
                order.push(target);
                states.push(State::default());
                states.len() - 1
            });
            let children = edges.iter().map(|edge| edge.0).collect();
            states[target].ways_in.push(Way { source, children });
        }
        source += 1;
    }
    states
}

struct Builder<'a> {
    symbols: &'a Symbols<'a>,
    names: &'a mut Names,
    choices: FxHashMap<&'a [Child], String>,
}

impl<'a> Builder<'a> {
    fn share_choices(&mut self, ways: impl Iterator<Item = &'a Way>) -> Vec<Rule> {
        let large = ways.filter(|way| way.children.len() >= MIN_SHARED_CHOICE);
        let sets = group_by(large.map(|way| &way.children[..]), |&children| children);
        let mut rules = Vec::new();
        for uses in sets.iter().filter(|uses| uses.len() > 1) {
            let name = self.names.claim("choice");
            let alternatives = self.symbols_for(uses[0]).into_iter().map(|it| vec![it]);
            self.choices.insert(uses[0], name.clone());
            rules.push(Rule {
                name,
                alternatives: alternatives.collect(),
            });
        }
        rules
    }

    /// The element's own rule, then those of its content.
    fn element_rules(&mut self, element: &ElementSymbols, states: &[State]) -> Vec<Rule> {
        // For each state, the symbols that stand for the children before it.
        let mut rows: Vec<Vec<String>> = Vec::new();
        let mut named = Vec::new();
        for (number, state) in states.iter().enumerate() {
            let row = self.only_row(number, state, &rows).unwrap_or_else(|| {
                let name = (self.names).claim(&format!("{}.content", element.nonterminal));
                named.push((number, name.clone()));
                vec![name]
            });
            rows.push(row);
        }
        let finals = states.iter().zip(&rows).filter(|(state, _)| state.is_final);
        let (start, end) = ([element.start_tag.clone()], [element.end_tag.clone()]);
        let tagged = finals.map(|(_, row)| [&start[..], row, &end].concat());
        let empty_tag = states[0].is_final.then(|| vec![element.empty_tag.clone()]);
        let own = Rule {
            name: element.nonterminal.clone(),
            alternatives: tagged.chain(empty_tag).collect(),
        };
        let of_state = |(number, name): (usize, String)| {
            let ways = states[number].ways_in.iter();
            let longer = ways.flat_map(|way| self.rows_through(way, &rows));
            let empty = (number == 0).then(Vec::new);
            Rule {
                name,
                alternatives: empty.into_iter().chain(longer).collect(),
            }
        };
        let content = named.into_iter().map(of_state);
        [own].into_iter().chain(content).collect()
    }

    /// The row that leads to a state, if there is just one and it is short.
    fn only_row(&self, number: usize, state: &State, rows: &[Vec<String>]) -> Option<Vec<String>> {
        match &state.ways_in[..] {
            [] => Some(Vec::new()),
            [way] if number > 0 => {
                let [row] = self.rows_through(way, rows).try_into().ok()?;
                (row.len() <= MAX_SPELT_OUT).then_some(row)
            }
            _ => None,
        }
    }

    fn rows_through(&self, way: &Way, rows: &[Vec<String>]) -> Vec<Vec<String>> {
        let extended = |last| [&rows[way.source][..], &[last]].concat();
        let lasts = self.symbols_for(&way.children);
        lasts.into_iter().map(extended).collect()
    }

    fn symbols_for(&self, children: &[Child]) -> Vec<String> {
        if let Some(choice) = self.choices.get(children) {
            return vec![choice.clone()];
        }
        let symbol = |child: &Child| match child {
            Child::Text => "TEXT".to_owned(),
            Child::Element(id) => self.symbols[id].nonterminal.clone(),
        };
        children.iter().map(symbol).collect()
    }
}
