//! The search for the cheapest readings of a row of tokens that the grammar takes.
//!
//! It is a beam search: each parse is continued with each reading of the next token, and only
//! the cheapest parses are kept.

use super::explorer::{Explorer, Limits, Move, Progress};
use crate::hints::Reading;
use crate::parser::budget::max_idle_moves;
use crate::parser::machine::{Machine, SeenToken, View};
use crate::parser::tokens::LexemePos;

/// Readings are sound if they also take this many tokens after the error.
const HORIZON: usize = 8;
/// Parses are dropped beyond this many, or once they cost this much more than the best.
const MAX_PARSES: usize = 48;
const MAX_EXTRA_COST: u32 = 8;
const MAX_MOVES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct ReadingSearch {
    explorer: Explorer,
}

/// Moves that get past the token at which the parser was stuck.
pub(crate) struct Found {
    pub moves: Vec<Move>,
    /// How many further tokens they are known to allow.
    pub reach: usize,
    /// Whether they reach the horizon, the end of the input, or an action that steers the scanner.
    pub is_sound: bool,
    /// The least that any readings cost up to that token.
    pub cost: u32,
}

impl ReadingSearch {
    /// The cheapest readings that take the next tokens, `seen`, the last of which was refused.
    /// The tokens after those only choose among the parses, and are left to the driver.
    pub fn cheapest(&mut self, view: &mut View, seen: &[SeenToken]) -> Option<Found> {
        self.explorer.start(view.frames());
        let mut token = view.next_token();
        let mut readings = Vec::new();
        let (mut taken, mut cost) = (0, 0);
        let (last, is_sound) = loop {
            let next = seen.get(taken).copied();
            list_readings(
                view,
                token,
                next.unwrap_or_else(|| view.preview(token)),
                &mut readings,
            );
            match self.advance(view, &readings) {
                Progress::Shifted => taken += 1,
                Progress::Accepted(head) if taken < seen.len() => break (head.last, true),
                Progress::Accepted(head) => break (head.mark, true),
                _ if taken < seen.len() => return None,
                _ => break (self.explorer.heads[0].mark, false),
            }
            let heads = &mut self.explorer.heads;
            if taken == seen.len() {
                cost = heads[0].cost;
                heads.iter_mut().for_each(|head| head.mark = head.last);
            }
            let best = heads[0].mark;
            if let Some(beyond) = taken.checked_sub(seen.len())
                && (beyond == HORIZON || self.must_not_scan_on(view, token, beyond + 1))
            {
                break (best, true);
            }
            token = view.token_after(token);
        };
        Some(Found {
            moves: self.explorer.moves(view.frames(), last),
            reach: taken.saturating_sub(seen.len()),
            is_sound,
            cost,
        })
    }

    /// The moves that take the next tokens as they were taken before the machine was rewound.
    pub fn retrace(&mut self, view: &mut View, seen: &[SeenToken]) -> Vec<Move> {
        self.explorer.start(view.frames());
        let mut token = view.next_token();
        let mut readings = Vec::new();
        for &earlier in seen {
            list_readings(view, token, earlier, &mut readings);
            let taken = readings
                .iter()
                .find(|reading| reading.symbol == earlier.taken_for);
            let taken = taken.copied().unwrap_or(Reading::free(earlier.taken_for));
            self.advance(view, &[taken]);
            token = view.token_after(token);
        }
        self.explorer
            .moves(view.frames(), self.explorer.heads[0].last)
    }

    /// How large the last search grew.
    pub fn moves_tried(&self) -> usize {
        self.explorer.moves_tried()
    }

    /// A trial runs no action, so the text after one that steers would be scanned in the wrong
    /// way, and for good. The search ends there instead. `new_tokens` have been taken up to `token`.
    fn must_not_scan_on(&mut self, machine: &Machine, token: LexemePos, new_tokens: usize) -> bool {
        machine.parser().actions.keep_scanner_in_step()
            && machine.tokens().scanned_token(token + 1).is_none()
            && self.explorer.awaits_action(machine, new_tokens)
    }

    fn advance(&mut self, machine: &Machine, readings: &[Reading]) -> Progress {
        let limits = Limits {
            moves: MAX_MOVES + max_idle_moves(machine.frames().len()),
            // Cut short, it would seem to have found a syntax error.
            spent: u64::MAX,
        };
        let progress = self.explorer.advance(machine, readings, limits);
        let heads = &mut self.explorer.heads;
        let dearest = heads[0].cost + MAX_EXTRA_COST;
        let affordable = heads.partition_point(|head| head.cost <= dearest);
        heads.truncate(affordable.min(MAX_PARSES));
        progress
    }
}

/// Fills `readings` with what the token may be, starting with what costs nothing.
pub(crate) fn list_readings(
    machine: &Machine,
    token: LexemePos,
    seen: SeenToken,
    readings: &mut Vec<Reading>,
) {
    let (tokens, hints) = (machine.tokens(), &machine.parser().hints);
    let scanned = tokens.symbol(token);
    readings.clear();
    readings.push(Reading::free(seen.first_reading));
    if scanned != seen.first_reading && !hints.readings.is_empty() {
        readings.push(Reading {
            cost: 1,
            ..Reading::free(scanned)
        });
    }
    if let Some(choice) = tokens.choice(token).filter(|_| !seen.is_declared) {
        for symbol in choice.readings() {
            if readings.iter().all(|listed| listed.symbol != symbol) {
                readings.push(Reading {
                    cost: choice.cost,
                    ..Reading::free(symbol)
                });
            }
        }
    }
    let others = hints.readings_of(scanned);
    machine.budget().spend(1);
    for other in others
        .iter()
        .filter(|other| other.even_if_declared || !seen.is_declared)
    {
        machine.budget().spend(1);
        let is_new = readings
            .iter()
            .all(|listed| listed.symbol != other.reading.symbol);
        if is_new && tokens.meets(&other.conditions, token) {
            readings.push(other.reading);
        }
    }
}
