//! `may-be` and the scanner's choices: at a dead end, read some earlier token as another terminal.
//!
//! Some tokens cannot be told apart without knowledge that the file does not hold, such as the
//! types that a header declares. The parser takes each for what it first seems, which costs
//! nothing while it works. A wrong reading may come to light only some tokens later:
//!
//! ```text
//! x = ( word ) y ;
//!              ^ a dead end, if `word` is a variable
//! ```
//!
//! So the machine goes back over a *window* of four tokens, to before the `=`, and all readings
//! of the tokens from there on are tried together. Each reading has a cost, and the cheapest
//! parse wins. With `word` as a type name, `y` is the operand of a cast. That parse also takes
//! the eight tokens after `y`, so it is *sound*, and its moves up to `y` are the plan.
//!
//! Without a sound parse, the window is widened, up to 1,024 tokens. If none gives one, the parse
//! that got furthest is taken, and the error that stopped it will be met in turn.

use super::machine::{SeenToken, View};
use super::trial::{Move, ReadingSearch};

/// How many tokens to go back, each tried only if the one before finds no sound parse.
const WINDOWS: [usize; 4] = [4, 24, 128, 1024];
/// A wider window makes all the moves of a narrower one again, which may unwind a very deep stack.
const MAX_REPEATED_MOVES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct MayBe {
    search: ReadingSearch,
    /// The tokens that the machine has gone back over, and last the one that was refused.
    window: Vec<SeenToken>,
    windows_tried: usize,
    best: Option<Unsound>,
}

pub(super) enum Plan {
    /// Go back over so many more tokens, and hand them to [`MayBe::search`].
    Rewind(usize),
    /// These moves take the refused token.
    Reread(Vec<Move>),
    /// No reading helps. These moves lead back to just after the last token that was shifted.
    Return(Vec<Move>),
}

/// A parse that takes the refused token, but fails soon after.
struct Unsound {
    moves: Vec<Move>,
    reach: usize,
    /// How many tokens the moves take, the refused one included.
    tokens: usize,
}

impl MayBe {
    /// The machine stands at a dead end.
    pub fn start(&mut self, view: &mut View) -> Plan {
        let refused = view.next_token();
        self.window.clear();
        self.window.push(view.preview(refused));
        self.windows_tried = 0;
        self.best = None;
        Plan::Rewind(WINDOWS[0])
    }

    /// The machine has gone back over the tokens `undone`, which are fewer than asked at its floor.
    pub fn search(&mut self, view: &mut View, undone: Vec<SeenToken>) -> Plan {
        if undone.is_empty() && self.window.len() > 1 {
            return self.settle(view);
        }
        self.window.splice(..0, undone);
        self.windows_tried += 1;
        match self.search.cheapest(view, &self.window) {
            Some(found) if found.is_sound => return Plan::Reread(found.moves),
            Some(found)
                if self
                    .best
                    .as_ref()
                    .is_none_or(|best| found.reach > best.reach) =>
            {
                self.best = Some(Unsound {
                    moves: found.moves,
                    reach: found.reach,
                    tokens: self.window.len(),
                });
            }
            _ => {}
        }
        let rewound = self.window.len() - 1;
        let is_too_dear = rewound > 0 && self.search.moves_tried() > MAX_REPEATED_MOVES;
        match WINDOWS.get(self.windows_tried) {
            Some(wider) if !is_too_dear => Plan::Rewind(wider - rewound),
            _ => self.settle(view),
        }
    }

    /// With no sound parse, there is a real error here or just ahead.
    fn settle(&mut self, view: &mut View) -> Plan {
        view.budget().book_recovery();
        let best = self.best.take();
        let unchanged = self.window.len() - best.as_ref().map_or(1, |best| best.tokens);
        let mut moves = self.search.retrace(view, &self.window[..unchanged]);
        match best {
            Some(best) if !best.moves.is_empty() => {
                moves.extend(best.moves);
                Plan::Reread(moves)
            }
            _ => Plan::Return(moves),
        }
    }
}
