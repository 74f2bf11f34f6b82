//! Recovery from a syntax error, in stages.
//!
//! The parser must go on, and the tree must still be a derivation that holds every byte. So the
//! input is mended: text that does not fit becomes a skipped lexeme or an `error` token, and what
//! is lacking is assumed, as tokens without text.
//!
//! The grammar's `error` rules come first, as in Bison (`error_rule`). Where none works, small
//! changes to the stack and the input are tried on the next tokens, and the least that works is
//! taken (`repair`). The idea is that of Burke and Fisher, "A practical method for LR and LL
//! syntactic error diagnosis and recovery" (1987). At the end of the input, the rules in progress
//! are completed in the shortest way (`completion`).
//!
//! Each stage looks at the machine and returns a plan, which the driver applies before it asks
//! for the next. For `x = f(a; y = 1;` in a grammar without `error` rules:
//!
//! | Stage | Finds | Plan |
//! |---|---|---|
//! | `Begin` | | Make the default reductions, as Bison would have |
//! | `ErrorRule` | No state on the stack shifts `error` | Take those reductions back |
//! | `Repair` | With one `)`, all that follows is taken | Complete the call |
//! | `Resume` | | Commit, and parse on from the `;` |

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::SymbolId;

use super::completion::{CompletionCache, MAX_ASSUMED_ELEMENTS};
use super::error_rule;
use super::plan::{Edit, Plan, Then};
use super::probe::Probe;
use super::repair::{self, Repair};
use crate::parser::machine::{Machine, View};
use crate::parser::tokens::LexemePos;

#[derive(Default)]
pub(crate) struct Recovery {
    stage: Stage,
    /// The tokens that could have come in the place of the refused one.
    expected: Vec<SymbolId>,
    /// Whether the refused token must go. Otherwise an error straight after a recovery could repeat for ever.
    must_skip: bool,
    /// An error before this lexeme only follows from the last one.
    quiet_until: LexemePos,
    probe: Probe,
    completions: CompletionCache,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    ErrorRule,
    Repair,
    /// Errors at the next so many tokens will not be reported.
    Resume {
        quiet_tokens: usize,
    },
    GiveUp,
    /// Only the end of the input is left.
    BeginCompleting,
    Complete,
}

impl Recovery {
    /// Takes up a syntax error, and returns the tokens that would have been taken. The machine
    /// stands just after the last token that it shifted.
    pub fn begin(&mut self, machine: &Machine) -> &[SymbolId] {
        self.stage = Stage::Begin;
        self.must_skip = self.quiet_until > machine.cursor() && machine.floor() == machine.cursor();
        self.expected = self.probe.expected(machine);
        &self.expected
    }

    /// In the place of `begin`, when errors have taken all the steps that they may.
    pub fn give_up(&mut self) {
        self.stage = Stage::GiveUp;
    }

    /// In the place of `begin`, when an action has accepted the input within some rules.
    pub fn complete_rules(&mut self) {
        self.stage = Stage::BeginCompleting;
    }

    pub fn next_plan(&mut self, view: &mut View) -> Plan {
        match self.stage {
            Stage::Begin => self.go_to(Stage::ErrorRule, [Edit::ReduceByDefault]),
            Stage::ErrorRule => match error_rule::plan(view, &mut self.probe, self.must_skip) {
                Some((edit, quiet_tokens)) => self.go_to(Stage::Resume { quiet_tokens }, [edit]),
                None => self.go_to(Stage::Repair, [Edit::Rewind { tokens: 0 }]),
            },
            Stage::Repair => self.repair(view),
            Stage::Resume { quiet_tokens } => self.resume(view, quiet_tokens),
            Stage::GiveUp => self.skip_the_rest(view),
            Stage::BeginCompleting => {
                view.budget().book_recovery();
                self.go_to(Stage::Complete, [])
            }
            Stage::Complete => self.complete(view),
        }
    }

    /// Whether an error at this token is too close to the last to be worth reporting.
    pub fn is_quiet_at(&self, token: LexemePos) -> bool {
        token < self.quiet_until
    }

    /// The tokens have changed from this lexeme on, so an error there is a new one.
    pub fn end_quiet_at(&mut self, lexeme: LexemePos) {
        self.quiet_until = self.quiet_until.min(lexeme);
    }

    fn go_to(&mut self, stage: Stage, edits: impl Into<Vec<Edit>>) -> Plan {
        self.stage = stage;
        Plan::new(edits, Then::AskAgain)
    }

    fn repair(&mut self, view: &mut View) -> Plan {
        let (probe, completions) = (&mut self.probe, &mut self.completions);
        match repair::plan(view, probe, completions, &self.expected, self.must_skip) {
            Repair::Found(edits) => self.go_to(Stage::Resume { quiet_tokens: 1 }, edits),
            Repair::NoneBeforeEnd { tokens } => self.go_to(
                Stage::BeginCompleting,
                [Edit::Discard { frames: 0, tokens }],
            ),
            Repair::OutOfSteps => self.skip_the_rest(view),
        }
    }

    fn resume(&mut self, view: &mut View, quiet_tokens: usize) -> Plan {
        let next = view.next_token();
        self.quiet_until = (1..quiet_tokens).fold(next, |token, _| view.token_after(token)) + 1;
        view.budget().book_recovery();
        Plan::new([Edit::Commit], Then::Resume)
    }

    fn skip_the_rest(&mut self, view: &mut View) -> Plan {
        let mut token = view.next_token();
        let problem = Diagnostic::error("too many syntax errors; the rest is not parsed")
            .at(view.tokens().span(token))
            .note("it is kept as skipped text; is this the right grammar for the file?");
        let mut tokens = 0;
        while !view.tokens().is_end(token) {
            token = view.token_after(token);
            tokens += 1;
        }
        Plan {
            problem: Some(problem),
            ..self.go_to(
                Stage::BeginCompleting,
                [Edit::Discard { frames: 0, tokens }],
            )
        }
    }

    /// Completes rules until the stack is lower, or the input accepted.
    fn complete(&mut self, machine: &Machine) -> Plan {
        let frames = machine.frames();
        let below = frames[frames.len().saturating_sub(2)].state;
        let mut plan = Plan::new([], Then::CheckLimits);
        for completion in self
            .completions
            .get(machine.parser(), below, machine.state())
        {
            if completion.size.elements > MAX_ASSUMED_ELEMENTS {
                let message = format!(
                    "cannot recover: more than {MAX_ASSUMED_ELEMENTS} elements are missing"
                );
                (plan.problem, plan.then) = (Some(Diagnostic::trouble(message)), Then::Fail);
                break;
            }
            plan.edits.push(completion.edit());
            if completion.accepts() {
                plan.then = Then::Accept;
            }
        }
        plan
    }
}
