//! Where the ways from each branch meet again: its immediate post-dominator, found as in Cooper,
//! Harvey and Kennedy, A Simple, Fast Dominance Algorithm, 2001, on the reversed graph.
//!
//! A function ends where it returns, halts or suspends. Ways that end in an error do not count,
//! so that `if (a) { if (b) abort(); n++; }` still joins after its brace.

use yaxx_text::steps::Steps;

use crate::code::{Code, Instruction};
use crate::host::Effect;
use crate::program::NO_JOIN;

/// For each instruction. Past the limit, ways are taken to meet only at the function's end.
const STEPS_PER_INSTRUCTION: u64 = 1000;

pub(super) fn of(code: &Code) -> Vec<u32> {
    let count = code.instructions.len();
    let is_last = |at: usize| match code.instructions[at] {
        Instruction::Return { .. } => true,
        Instruction::Host { function, .. } => {
            matches!(function.effect, Effect::Suspends | Effect::Halts)
        }
        _ => false,
    };
    // Instruction `count` stands for the end.
    let mut predecessors = code.predecessors();
    (predecessors.iter_mut()).for_each(|it| it.retain(|&at| !is_last(at as usize)));
    predecessors.push(
        (0..count as u32)
            .filter(|&at| is_last(at as usize))
            .collect(),
    );
    let order = postorder(&predecessors, count);
    let mut ranks = vec![0; count + 1];
    (0..).zip(&order).for_each(|(rank, &at)| ranks[at] = rank);

    let steps = Steps::new(STEPS_PER_INSTRUCTION * count as u64);
    let mut joins: Vec<Option<usize>> = vec![None; count + 1];
    joins[count] = Some(count);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &at in order.iter().rev().skip(1) {
            let meet = |mut first: usize, mut second: usize| {
                while first != second && steps.spend(1).is_some() {
                    let lower = if ranks[first] < ranks[second] {
                        &mut first
                    } else {
                        &mut second
                    };
                    *lower = joins[*lower].unwrap_or(count);
                }
                first
            };
            let join = match is_last(at) {
                true => Some(count),
                false => code
                    .successors(at)
                    .filter(|&it| joins[it].is_some())
                    .reduce(meet),
            };
            has_changed |= std::mem::replace(&mut joins[at], join) != join;
        }
        if steps.spend(count).is_none() {
            return vec![NO_JOIN; count];
        }
    }
    let within = |join: &Option<usize>| {
        join.filter(|&it| it < count)
            .map_or(NO_JOIN, |it| it as u32)
    };
    joins[..count].iter().map(within).collect()
}

fn postorder(edges: &[Vec<u32>], start: usize) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_seen = vec![false; edges.len()];
    let mut path = vec![(start, edges[start].iter())];
    while let Some((at, rest)) = path.last_mut() {
        match rest.find(|&&next| !is_seen[next as usize]) {
            Some(&next) => {
                is_seen[next as usize] = true;
                path.push((next as usize, edges[next as usize].iter()));
            }
            None => {
                order.push(*at);
                path.pop();
            }
        }
    }
    order
}
