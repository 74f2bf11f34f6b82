//! GLR: what to do where a `%glr-parser` grammar allows several actions.
//!
//! One token of lookahead does not always say which action is right. In C++, `T (x)` starts a
//! declaration or an expression, and only what follows can tell. So all sides of the conflict
//! are followed together, token by token, until one parse is left:
//!
//! ```text
//! T ( x        one parse
//!       )      two: x is a declarator, or an expression
//!         +    the declaration cannot go on, so the plan is the other's moves
//! ```
//!
//! Had `;` followed, both would have reduced to a statement, on the same stack. There they merge:
//! the higher `%dprec` wins, or else the one that yacc would choose, and the move is marked as
//! ambiguous.
//!
//! The method is Tomita's ("Efficient Parsing for Natural Language", 1985), in the form that
//! Bison uses: parses share the bottoms of their stacks, and merge only when the whole stacks are
//! equal. They run on trial stacks, so no forest is built, and between conflicts it costs nothing.

use yaxx_text::diagnostic::Diagnostic;

use super::budget::max_idle_moves;
use super::machine::View;
use super::tokens::LexemePos;
use super::trial::{Explorer, Limits, Move, Progress};
use crate::hints::Reading;

/// The most parses alive at once, and the most moves between two points at which only one is.
const MAX_PARSES: usize = 10_000;
const MAX_MOVES: usize = 8_000_000;

#[derive(Default)]
pub(super) struct Glr {
    explorer: Explorer,
}

pub(super) enum Plan {
    /// Make the moves of the one parse that is left.
    Continue(Vec<Move>),
    /// These moves finish the parse.
    Accept(Vec<Move>),
    /// No parse takes the token that comes after these moves.
    DeadEnd(Vec<Move>),
    Fail(Diagnostic),
}

impl Glr {
    /// The machine stands at a conflict.
    pub fn plan(&mut self, view: &mut View) -> Plan {
        let explorer = &mut self.explorer;
        explorer.start(view.frames());
        let first = view.next_token();
        let mut token = first;
        loop {
            // Hidden left recursion forks for ever on one token, and is stopped sooner.
            let growth = 2 * explorer.moves_tried() + 8 * max_idle_moves(view.frames().len());
            let limits = Limits {
                moves: MAX_MOVES.min(growth),
                spent: view.search_steps_left(),
            };
            let progress = explorer.advance(view, &[Reading::free(view.reading(token))], limits);
            let (best, alive) = (explorer.heads[0].last, explorer.heads.len());
            let moves = |last| explorer.moves(view.frames(), last);
            match progress {
                Progress::Shifted if alive == 1 => return Plan::Continue(moves(best)),
                Progress::Shifted if alive <= MAX_PARSES => token = view.token_after(token),
                Progress::Stuck => return Plan::DeadEnd(moves(best)),
                Progress::Accepted(head) => return Plan::Accept(moves(head.last)),
                Progress::Shifted | Progress::OverLimit => {
                    return Plan::Fail(too_many_parses(view, first, token));
                }
            }
        }
    }
}

fn too_many_parses(view: &View, first: LexemePos, last: LexemePos) -> Diagnostic {
    let tokens = view.tokens();
    Diagnostic::trouble("too many parses are possible here")
        .at(tokens.start(first)..tokens.span(last).end)
        .note("precedence declarations would settle conflicts without trying both sides")
}
