//! The subset construction. `regex-automata`'s own DFAs report a match one byte late and
//! have a start state for one pattern or for all, where a start condition needs any set.

use regex_automata::nfa::thompson::{self, NFA, State, Transition, WhichCaptures};
use regex_automata::util::primitives::{PatternID, StateID};
use regex_syntax::hir::Hir;
use rustc_hash::FxHashMap;

const MAX_NFA_BYTES: usize = 64 << 20;

/// The largest public scanners have a few thousand.
const MAX_STATES: usize = 100_000;

/// NFA states visited in all; bounds time and memory where states are few but huge.
const MAX_STEPS: usize = 100_000_000;

/// A DFA in the form that is easiest to build and to examine.
pub(crate) struct Graph {
    /// Each byte's column in `next`.
    pub classes: Vec<u8>,
    pub class_count: usize,
    /// A row for each state.
    pub next: Vec<Option<u32>>,
    /// The patterns that match in each state, in order.
    pub accepted: Vec<Vec<u32>>,
    pub starts: Vec<u32>,
}

/// A limit was hit.
#[derive(Debug)]
pub(crate) struct TooLarge {
    pub limit: String,
    /// The pattern that seems most to blame.
    pub pattern: usize,
}

impl Graph {
    /// Has a start state for each of `start_sets`, from which those patterns can match.
    pub fn build(patterns: &[Hir], start_sets: &[Vec<u32>]) -> Result<Self, TooLarge> {
        let nfa = compile(patterns).ok_or_else(|| TooLarge {
            limit: format!("{} MiB", MAX_NFA_BYTES >> 20),
            pattern: largest(patterns.iter().map(unrolled_size)),
        })?;
        let mut builder = Builder::new(&nfa);
        let mut starts = Vec::new();
        for set in start_sets {
            let first_states = set
                .iter()
                .filter_map(|&pattern| nfa.start_pattern(PatternID::must(pattern as usize)));
            starts.push(builder.state_for(&first_states.collect::<Vec<_>>())?);
        }
        let next = builder.rows()?;
        Ok(Self {
            classes: (0..=u8::MAX)
                .map(|byte| builder.class(byte) as u8)
                .collect(),
            class_count: builder.class(u8::MAX) + 1,
            next,
            accepted: builder.sets.iter().map(|set| matches(&nfa, set)).collect(),
            starts,
        })
    }

    pub fn row(&self, state: usize) -> &[Option<u32>] {
        &self.next[state * self.class_count..][..self.class_count]
    }

    /// For each state, whether only white space leads to it.
    pub fn blank_states(&self) -> Vec<bool> {
        let mut is_inked_class = vec![false; self.class_count];
        for (byte, &class) in (0..=u8::MAX).zip(&self.classes) {
            is_inked_class[usize::from(class)] |= !crate::is_space(byte);
        }
        let mut is_blank = vec![true; self.accepted.len()];
        let mut inked = Vec::new();
        let mut ink = |state: u32, inked: &mut Vec<u32>| {
            if std::mem::take(&mut is_blank[state as usize]) {
                inked.push(state);
            }
        };
        for row in self.next.chunks(self.class_count) {
            for (target, _) in row.iter().zip(&is_inked_class).filter(|pair| *pair.1) {
                target.iter().for_each(|&state| ink(state, &mut inked));
            }
        }
        while let Some(state) = inked.pop() {
            for &target in self.row(state as usize).iter().flatten() {
                ink(target, &mut inked);
            }
        }
        is_blank
    }
}

struct Builder<'a> {
    nfa: &'a NFA,
    /// Each DFA state's NFA states, sorted, without those that only branch.
    sets: Vec<Vec<StateID>>,
    by_set: FxHashMap<Vec<StateID>, u32>,
    /// The same before the closure is taken, which saves taking it for most transitions.
    by_kernel: FxHashMap<Vec<StateID>, u32>,
    /// For each NFA state, the last closure that reached it.
    visited_in: Vec<usize>,
    steps: usize,
}

impl<'a> Builder<'a> {
    fn new(nfa: &'a NFA) -> Self {
        Self {
            nfa,
            sets: Vec::new(),
            by_set: FxHashMap::default(),
            by_kernel: FxHashMap::default(),
            visited_in: vec![usize::MAX; nfa.states().len()],
            steps: 0,
        }
    }

    fn class(&self, byte: u8) -> usize {
        usize::from(self.nfa.byte_classes().get(byte))
    }

    fn rows(&mut self) -> Result<Vec<Option<u32>>, TooLarge> {
        let mut next = Vec::new();
        let mut kernels = vec![Vec::new(); self.class(u8::MAX) + 1];
        let mut state = 0;
        while state < self.sets.len() {
            kernels.iter_mut().for_each(Vec::clear);
            for &member in &self.sets[state] {
                for transition in transitions(self.nfa.state(member)) {
                    let classes = self.class(transition.start)..=self.class(transition.end);
                    for kernel in &mut kernels[classes] {
                        kernel.push(transition.next);
                    }
                }
            }
            let mut previous: (&[StateID], _) = (&[], None);
            for kernel in &kernels {
                self.steps += kernel.len();
                if kernel.is_empty() {
                    next.push(None);
                    continue;
                }
                if kernel != previous.0 {
                    previous = (kernel, Some(self.state_for(kernel)?));
                }
                next.push(previous.1);
            }
            state += 1;
        }
        Ok(next)
    }

    fn state_for(&mut self, kernel: &[StateID]) -> Result<u32, TooLarge> {
        if self.steps > MAX_STEPS {
            return Err(self.too_large(format!("{MAX_STEPS} steps to build")));
        }
        if let Some(&state) = self.by_kernel.get(kernel) {
            return Ok(state);
        }
        let set = self.closure(kernel);
        let state = *self.by_set.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as u32 - 1
        });
        if self.sets.len() > MAX_STATES {
            return Err(self.too_large(format!("{MAX_STATES} states")));
        }
        self.by_kernel.insert(kernel.to_vec(), state);
        Ok(state)
    }

    fn closure(&mut self, kernel: &[StateID]) -> Vec<StateID> {
        let this_closure = self.by_kernel.len();
        let mut set = Vec::new();
        let mut unvisited = kernel.to_vec();
        while let Some(id) = unvisited.pop() {
            self.steps += 1;
            if std::mem::replace(&mut self.visited_in[id], this_closure) == this_closure {
                continue;
            }
            match self.nfa.state(id) {
                State::Union { alternates } => unvisited.extend(alternates),
                State::BinaryUnion { alt1, alt2 } => unvisited.extend([alt1, alt2]),
                State::Fail => {}
                _ => set.push(id),
            }
        }
        set.sort_unstable();
        set
    }

    /// Blames the pattern with the most NFA states in the newest DFA state. The compiler
    /// numbers states pattern by pattern, each pattern's match state last.
    fn too_large(&self, limit: String) -> TooLarge {
        let mut counts = vec![0; self.nfa.pattern_len() + 1];
        let newest = self.sets.last().map_or(&[][..], Vec::as_slice);
        let mut pattern = 0;
        for (id, state) in self.nfa.states().iter().enumerate() {
            counts[pattern] += usize::from(newest.binary_search(&StateID::must(id)).is_ok());
            pattern += usize::from(matches!(state, State::Match { .. }));
        }
        TooLarge {
            limit,
            pattern: largest(counts.into_iter()),
        }
    }
}

fn compile(patterns: &[Hir]) -> Option<NFA> {
    let config = thompson::Config::new()
        .utf8(false)
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(MAX_NFA_BYTES));
    let mut compiler = thompson::Compiler::new();
    compiler
        .configure(config)
        .build_many_from_hir(patterns)
        .ok()
}

/// The compiler makes no dense states.
fn transitions(state: &State) -> &[Transition] {
    match state {
        State::ByteRange { trans } => std::slice::from_ref(trans),
        State::Sparse(sparse) => &sparse.transitions,
        _ => &[],
    }
}

fn matches(nfa: &NFA, set: &[StateID]) -> Vec<u32> {
    let pattern_of = |&id| match nfa.state(id) {
        State::Match { pattern_id } => Some(pattern_id.as_u32()),
        _ => None,
    };
    let mut patterns: Vec<u32> = set.iter().filter_map(pattern_of).collect();
    patterns.sort_unstable();
    patterns
}

fn unrolled_size(pattern: &Hir) -> usize {
    let lengths = pattern.properties();
    lengths.maximum_len().or(lengths.minimum_len()).unwrap_or(0)
}

/// The index of the first of the largest.
fn largest(sizes: impl Iterator<Item = usize>) -> usize {
    let ranked = sizes
        .enumerate()
        .min_by_key(|&(_, size)| std::cmp::Reverse(size));
    ranked.map_or(0, |(index, _)| index)
}
