//! Branches on unknown values.
//!
//! Most do not matter: they guard an error, or choose a value. To find out, the machine tries each
//! *way* up to where they meet again, and takes back what it did.
//!
//! ```text
//! if (!convert(text)) error("bad");      one way fails, so the other is taken
//! if (verbose) count++;                  the ways are merged: `count` is now 0 or 1
//! return is_type(text) ? TYPE : NAME;    likewise, and the host gets both results
//! if (strict) BEGIN STRICT;              the ways differ for the host, so this is a guess
//! ```
//!
//! A way that comes back to its own branch is a loop. What it changes becomes unknown, and the
//! ways are tried again until nothing more does.

use super::trial::{Changes, Checkpoint};
use super::{Exit, Fault, Machine, Pause};
use crate::code::{Instruction, Register, Report};
use crate::host::{Effect, Host, Matter, WaySummary};
use crate::program::Use;
use crate::unknown::{NameId, Unknowns, is_unknown};

/// Of branches explored within each other. A deeper one is guessed.
const MAX_NESTING: usize = 64;
/// Of ways that cannot be merged. Further ones are dropped, as there is a guess by then.
const MAX_WAYS: usize = 8;
/// Of the branches that are explored to get past one. Further ones are guessed too.
const MAX_BRANCHES: usize = 1000;
const STEPS_PER_WAY: usize = 20;
/// Stands among the host's functions for anything else that keeps ways from being merged.
const UNMERGEABLE: u8 = u8::MAX;

/// A branch whose ways are being tried.
#[derive(Clone, Copy)]
pub(super) struct Exploration {
    branch: u32,
    pub join: u32,
    /// The number of frames.
    pub depth: usize,
}

struct Way {
    /// Where it leaves the branch.
    arm: u32,
    /// It stands for ways through other arms too.
    is_shared: bool,
    changes: Changes,
    host_calls: Vec<u8>,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    /// At this instruction, in the same call as the branch.
    At(u32),
    Returns(i64),
    Halts(u8),
    Quits,
    /// It suspends within another call.
    Elsewhere,
    Fails,
}

impl Machine<'_> {
    /// Gets past the branch at which the machine stands.
    pub(super) fn decide(&mut self, host: &mut dyn Host) -> Result<Option<Exit>, Fault> {
        let (arms, name) = self.arms();
        self.branches_explored = 0;
        let mut ways = self.explore(host)?;
        if let [way] = &ways[..]
            && way.host_calls.is_empty()
            && !matches!(way.end, End::Elsewhere | End::Fails | End::Quits)
        {
            self.apply(&way.changes)?;
            return Ok(self.finish(way.end));
        }
        // The way must be gone for real, since the host has a part in it.
        let is_vague = |way: &Way| match way.end {
            End::Returns(value) => self.doubt(value).is_some_and(|it| it.values.is_empty()),
            _ => false,
        };
        ways.sort_by_key(|way| (way.end == End::At(self.stack.at), is_vague(way)));
        let arm = ways.first().map_or(arms[0].0, |way| way.arm);
        let matters = |way: &Way| way.end != End::Fails && (way.arm != arm || way.is_shared);
        if ways.iter().any(matters) && ways.len() > 1 {
            let values = self.values_for(arm, arms[0].0, name);
            self.admit(&self.program.names[name.index()], Matter::Way, values, host);
        }
        self.take(
            arms.into_iter()
                .find(|it| it.0 == arm)
                .unwrap_or((arm, None)),
        );
        Ok(None)
    }

    /// The likeliest ways on from the branch at which the machine stands, merged where they can be.
    fn explore(&mut self, host: &mut dyn Host) -> Result<Vec<Way>, Fault> {
        let branch = self.stack.at;
        let name = self.arms().1;
        if self.is_dry && name.varies() {
            return Err(Fault::Varies);
        }
        self.explorations.push(Exploration {
            branch,
            join: self.program.joins[branch as usize],
            depth: self.stack.frames.len(),
        });
        let start = self.begin_trial();
        let ways = self.ways_after_loops(&start, name, host);
        self.end_trial(start);
        self.explorations.pop();

        let mut ways = ways?;
        let least = ways.iter().map(|way| self.aversion(way, host)).min();
        ways.retain(|way| Some(self.aversion(way, host)) == least);
        let mut merged: Vec<Way> = Vec::new();
        for way in ways {
            if let Some(like) = merged.iter_mut().find(|it| self.can_merge(it, &way)) {
                self.merge(like, &way, name)?;
            } else if merged.len() < MAX_WAYS {
                merged.push(way);
            }
        }
        Ok(merged)
    }

    fn ways_after_loops(
        &mut self,
        start: &Checkpoint,
        name: NameId,
        host: &mut dyn Host,
    ) -> Result<Vec<Way>, Fault> {
        let branch = self.stack.at;
        loop {
            let mut ways = Vec::new();
            for arm in self.arms().0 {
                let checkpoint = self.begin_trial();
                let outer_calls = std::mem::take(&mut self.host_calls);
                self.take(arm);
                let followed = self.follow_arm(arm.0, start, &mut ways, host);
                self.host_calls = outer_calls;
                self.end_trial(checkpoint);
                followed?;
            }
            let only_loops = |way: &Way| way.end == End::At(branch) && way.host_calls.is_empty();
            let mut has_changed = false;
            for way in ways.extract_if(.., |way| only_loops(way)) {
                has_changed |= self.combine(&way.changes, name, Unknowns::widen)?;
            }
            if !has_changed {
                return Ok(ways);
            }
        }
    }

    /// Runs on to the end of the innermost exploration, and adds each way there.
    fn follow_arm(
        &mut self,
        arm: u32,
        start: &Checkpoint,
        ways: &mut Vec<Way>,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        let mut arrive = |this: &mut Self, end: End| {
            ways.push(Way {
                arm,
                is_shared: false,
                changes: this.changes_since(start),
                host_calls: this.host_calls.clone(),
                end,
            });
        };
        let end = loop {
            self.take_steps(STEPS_PER_WAY, host)?;
            if let Some(end) = self.run_to_end(host)? {
                break end;
            }
            self.branches_explored += 1;
            let may_explore =
                self.explorations.len() < MAX_NESTING && self.branches_explored < MAX_BRANCHES;
            let mut inner = match may_explore {
                true => self.explore(host)?,
                false => Vec::new(),
            };
            // Those that also end this way are ways of their own. Of the rest, one can go on.
            for way in inner.extract_if(1.min(inner.len()).., |_| true) {
                let Some(end) = self.as_end(way.end) else {
                    self.host_calls.push(UNMERGEABLE);
                    continue;
                };
                let (checkpoint, calls) = (self.begin_trial(), self.host_calls.len());
                self.host_calls.extend(&way.host_calls);
                let applied = self.apply(&way.changes).map(|()| arrive(self, end));
                self.host_calls.truncate(calls);
                self.end_trial(checkpoint);
                applied?;
            }
            let Some(first) = inner.pop() else {
                self.host_calls.push(UNMERGEABLE);
                break End::Elsewhere;
            };
            self.host_calls.extend(&first.host_calls);
            self.apply(&first.changes)?;
            match self.as_end(first.end) {
                Some(end) => break end,
                None => drop(self.finish(first.end)),
            }
        };
        arrive(self, end);
        Ok(())
    }

    /// `None` at another branch on an unknown value.
    fn run_to_end(&mut self, host: &mut dyn Host) -> Result<Option<End>, Fault> {
        loop {
            let pause = self.advance(host);
            let at = self.stack.at;
            let is_same_call = self.is_exploring(|it| it.depth == self.stack.frames.len(), 1);
            return Ok(Some(
                match (pause, self.program.code.instructions[at as usize]) {
                    (Pause::Exit(Exit::Fault(Fault::Division | Fault::Outside)), _) => End::Fails,
                    (Pause::Exit(Exit::Fault(fault)), _) => return Err(fault),
                    (Pause::Arrived, Instruction::Return { value }) => {
                        End::Returns(self.state.registers[value.index()])
                    }
                    (Pause::Arrived, _) => End::At(at),
                    (_, Instruction::Report { report, .. }) => match report {
                        Report::Quit => End::Quits,
                        Report::Throw if self.catch(self.explored_depth()) => continue,
                        _ if report.is_failure() => End::Fails,
                        _ => {
                            let is_unread = report == Report::Unread;
                            self.host_calls.extend(is_unread.then_some(UNMERGEABLE));
                            self.stack.at += 1;
                            continue;
                        }
                    },
                    (_, Instruction::Host { function, to, .. }) => match function.effect {
                        Effect::Halts => End::Halts(function.number),
                        Effect::Suspends if is_same_call => End::At(at),
                        Effect::Suspends => End::Elsewhere,
                        Effect::Reads if self.host_calls.is_empty() => {
                            match self.call_host(function, to, host) {
                                Some(_) => End::Fails,
                                None => continue,
                            }
                        }
                        _ => {
                            self.host_calls.push(function.number);
                            self.state.put(to, NameId::OUTSIDE.value());
                            self.stack.at += 1;
                            continue;
                        }
                    },
                    _ if self.is_loop(at) && is_same_call => End::At(at),
                    _ => return Ok(None),
                },
            ));
        }
    }

    /// What the end of an inner way is for the innermost exploration; `None` if there is more to run.
    fn as_end(&self, end: End) -> Option<End> {
        let is_same_call = self.stack.frames.len() == self.explored_depth();
        match end {
            End::Returns(_) => Some(end).filter(|_| is_same_call),
            End::At(at) => {
                let suspends = matches!(self.program.code.instructions[at as usize],
                    Instruction::Host { function, .. } if function.effect == Effect::Suspends);
                let is_join = self.is_exploring(|it| it.join == at, 1);
                Some(end).filter(|_| is_same_call && (suspends || is_join || self.is_loop(at)))
            }
            _ => Some(end),
        }
    }

    fn is_loop(&self, at: u32) -> bool {
        let depth = self.stack.frames.len();
        self.is_exploring(|it| (it.branch, it.depth) == (at, depth), MAX_NESTING)
    }

    /// Whether one of the `count` innermost explorations passes the test.
    fn is_exploring(&self, test: impl Fn(&Exploration) -> bool, count: usize) -> bool {
        self.explorations.iter().rev().take(count).any(test)
    }

    fn explored_depth(&self) -> usize {
        self.explorations.last().map_or(0, |it| it.depth)
    }

    /// Puts the machine where a way ends, once its changes are made.
    fn finish(&mut self, end: End) -> Option<Exit> {
        match end {
            End::At(at) => self.stack.at = at,
            End::Returns(value) => return self.leave(value),
            End::Halts(number) => return Some(Exit::Halted(number)),
            End::Quits | End::Elsewhere | End::Fails => return Some(Exit::Stopped),
        }
        None
    }

    fn aversion(&self, way: &Way, host: &dyn Host) -> u8 {
        let function = self.stack.frames.last().map(|frame| frame.function);
        let result = match way.end {
            End::Fails => return u8::MAX,
            End::Returns(value) => Some(value).filter(|&it| !is_unknown(it)),
            _ => None,
        };
        host.aversion(&WaySummary {
            calls: &way.host_calls,
            returns: function.zip(result),
            halts: matches!(way.end, End::Halts(_)),
            quits: way.end == End::Quits,
        })
    }

    fn can_merge(&self, first: &Way, second: &Way) -> bool {
        let ends_agree = match (first.end, second.end) {
            (End::Returns(_), End::Returns(_)) => true,
            (End::Elsewhere, _) => false,
            (first, second) => first == second,
        };
        let steering = |way: &Way| {
            let steers = |&&(register, value): &&(Register, i64)| {
                self.program.uses[register.index()] == Use::Steering
                    && value != self.state.registers[register.index()]
            };
            way.changes.registers.iter().find(steers).copied()
        };
        let is_private = |way: &Way| way.host_calls.is_empty();
        ends_agree && is_private(first) && is_private(second) && steering(first) == steering(second)
    }

    fn merge(&mut self, first: &mut Way, second: &Way, name: NameId) -> Result<(), Fault> {
        let other = self.after(&second.changes, &first.changes)?;
        let checkpoint = self.begin_trial();
        let combined =
            (self.apply(&first.changes)).and_then(|()| self.combine(&other, name, Unknowns::merge));
        first.changes = self.changes_since(&checkpoint);
        self.end_trial(checkpoint);
        first.is_shared |= second.is_shared || second.arm != first.arm;
        if let (End::Returns(value), End::Returns(other)) = (&mut first.end, second.end) {
            *value = self.state.unknowns.merge(name, *value, other);
        }
        combined.map(drop)
    }
}
