//! Decides which lexeme each match belongs to.
//!
//! A compiled parser needs only a token's number, so Flex never says what a token's text is. A
//! string is often read in several matches, of which only the last returns a token. Taken one by
//! one, `"a\n"` would be three skips and a token whose text is the closing quote.
//!
//! What shows that matches belong together is a *detour*: the scanner leaves its start condition
//! in a match that returns nothing, and later comes back. From the opening match on, each match
//! is held as a *piece*, until it is known how the detour ends:
//!
//! ```text
//! /*  text  */        it comes back without a token: all the pieces are one skip
//! "   text  "         it comes back with a token: all the pieces are that token
//! EXEC SQL  select    a token comes and the condition stays: it was a mode, and no detour
//! ```
//!
//! For `"a\n"`, the quote does `BEGIN STRING` and opens a detour. `a` and `\n` are added as
//! pieces. The last quote does `BEGIN INITIAL` and returns `STRING`, which so gets all five bytes.
//!
//! In `"a" "b"` the first string may come back without a token, because the second will return one
//! for both. So a quoted detour is held until it is seen whether another follows.
//!
//! A token may also lead into a condition, as `%%` does into Bison's epilogue. If the very next
//! token leads out again, the text that actions have *gathered* there is that token's.
//!
//! A scanner may look past white space and comments to decide on a token. Such pieces are called
//! *fillers*, and a token never ends with them. The skeleton's `runtime/grouping.c` has the same
//! rules, and tests compare the two.

use yaxx_text::source::Kind;

use super::matcher::attempt;
use super::writer::Writer;
use crate::code::Outcome;
use crate::{Rule, Scanner, is_space, token_for};

/// Of detours within each other, each from another condition. Deeper ones are part of the last.
const MAX_DETOURS: usize = 64;

const INITIAL: u32 = 0;

/// A match whose action has run.
#[derive(Clone, Copy)]
pub(super) struct Matched {
    /// `None` for code outside the rules.
    pub rule: Option<u32>,
    /// The input that it used up, after `yymore`, `yyless`, `input` and `unput`.
    pub start: usize,
    pub end: usize,
    /// The start condition before and after.
    pub from: u32,
    pub to: u32,
}

pub(super) struct MatchGrouping<'a> {
    scanner: &'a Scanner,
    /// Skipped matches that are not yet lexemes, since a detour is open.
    pieces: Vec<Piece>,
    /// Outermost first. No two have the same `from`.
    detours: Vec<Detour>,
    /// The first piece of some quoted detours that are closed, with only fillers since.
    quoted: Option<usize>,
    /// The condition in which the last token was found.
    pub last_condition: Option<u32>,
}

#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    end: usize,
    /// As a skip.
    kind: Kind,
    /// White space or a whole comment: what a scanner looks past, and no token ends with.
    is_filler: bool,
    /// An action has looked at its text.
    is_used: bool,
}

#[derive(Clone, Copy)]
struct Detour {
    from: u32,
    /// Where its opening match starts, and which piece that is.
    start: usize,
    first_piece: usize,
    /// White space, such as a line break, starts a mode and never a string or a comment.
    opens_with_space: bool,
    /// If it opens with a quote: the first piece of a token that it ends in.
    quoted: Option<usize>,
}

impl<'a> MatchGrouping<'a> {
    pub fn new(scanner: &'a Scanner) -> Self {
        Self {
            scanner,
            pieces: Vec::new(),
            detours: Vec::new(),
            quoted: None,
            last_condition: None,
        }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn skip(&mut self, matched: Matched, bytes: &[u8], out: &mut Writer) {
        let piece = self.piece(matched, bytes);
        if matched.from == matched.to {
            self.add(piece, matched);
            self.quoted
                .take_if(|_| !piece.is_filler && self.detours.is_empty());
        } else if let Some(depth) = self.detour_from(matched.to) {
            let quoted = self.detours[depth].quoted;
            self.pieces.push(piece);
            self.close(depth, bytes);
            if let Some(whole) = self.pieces.last().filter(|it| depth == 0 && !it.is_filler) {
                self.quoted = quoted.filter(|_| whole.kind == Kind::SKIP);
            }
        } else if self.detours.len() == MAX_DETOURS {
            self.pieces.push(piece);
        } else {
            let text = &bytes[matched.start..matched.end];
            let earlier = self.quoted.filter(|_| self.detours.is_empty());
            self.detours.push(Detour {
                from: matched.from,
                start: matched.start,
                first_piece: self.pieces.len(),
                opens_with_space: !text.is_empty() && is_blank(text),
                quoted: is_quote(text).then(|| earlier.unwrap_or(self.pieces.len())),
            });
            self.pieces.push(piece);
        }
        let is_gathered =
            self.gathers_in(matched.to) && self.pieces.first().is_some_and(|it| it.is_used);
        if self.detours.is_empty() && self.quoted.is_none() && !is_gathered {
            self.write_skips(self.pieces.len(), bytes, out);
        }
    }

    #[inline]
    pub fn token(&mut self, kind: Kind, matched: Matched, bytes: &[u8], out: &mut Writer) {
        if self.is_idle() {
            out.token(kind, matched.end, bytes);
        } else {
            self.token_after_pieces(kind, matched, bytes, out);
        }
        self.last_condition = Some(matched.from);
    }

    /// Writes what is left at the end of the input.
    pub fn finish(&mut self, bytes: &[u8], out: &mut Writer) {
        let is_named = |detour: &Detour| self.pieces[detour.first_piece].kind != Kind::SKIP;
        if let Some(depth) = self.detours.iter().position(is_named) {
            self.close(depth, bytes);
        }
        self.detours.clear();
        self.write_skips(self.pieces.len(), bytes, out);
    }

    /// Comes after a token, so no detour is open.
    pub fn rebase(&mut self, count: usize) {
        for piece in &mut self.pieces {
            piece.start = piece.start.saturating_sub(count);
            piece.end = piece.end.saturating_sub(count);
        }
    }

    fn token_after_pieces(&mut self, kind: Kind, matched: Matched, bytes: &[u8], out: &mut Writer) {
        let mut first_piece = self.pieces.len();
        self.open_gathered(matched);
        if let Some(depth) = self.detour_ended_by(matched) {
            if matched.start == matched.end {
                self.mark_trailing_fillers(self.detours[depth], bytes);
            }
            if self.is_token_by_itself(kind, matched, self.detours[depth], bytes) {
                self.close(depth, bytes);
                first_piece = self.pieces.len();
            } else if !self.is_first_of_mode(matched, self.detours[depth]) {
                first_piece = self.detours[depth]
                    .quoted
                    .unwrap_or(self.detours[depth].first_piece);
            }
        }
        self.detours.clear();
        self.write_skips(first_piece, bytes, out);

        // A match that gives all its text back was only a look at what follows the token.
        let last_piece = self.pieces.iter().rposition(|piece| !piece.is_filler);
        match last_piece.filter(|_| matched.start == matched.end) {
            Some(last) => {
                out.token(kind, self.pieces[last].end, bytes);
                self.pieces.drain(..=last);
            }
            None => {
                out.token(kind, matched.end, bytes);
                self.pieces.clear();
            }
        }
    }

    fn gathers_in(&self, condition: u32) -> bool {
        condition != INITIAL && self.last_condition.is_some_and(|it| it != condition)
    }

    /// Makes a detour of what has been gathered, if this token ends that.
    fn open_gathered(&mut self, matched: Matched) {
        if self.detours.is_empty()
            && matched.from != matched.to
            && self.gathers_in(matched.from)
            && let Some(first_piece) = self
                .pieces
                .iter()
                .position(|it| it.is_used && !it.is_filler)
        {
            self.detours.push(Detour {
                from: matched.to,
                start: self.pieces[first_piece].start,
                first_piece,
                opens_with_space: false,
                quoted: None,
            });
        }
    }

    fn detour_ended_by(&self, matched: Matched) -> Option<usize> {
        if matched.from == matched.to && matched.start < matched.end {
            return None;
        }
        // If the match leads on to yet another condition, the token starts after the last gap.
        let follows_gap = |detour: &Detour| {
            let before = self.pieces[..detour.first_piece].last();
            before.is_some_and(|piece| piece.is_filler)
        };
        let outermost = self
            .detour_from(matched.to)
            .or_else(|| self.detours.iter().rposition(follows_gap))
            .unwrap_or(0);
        (outermost..self.detours.len()).find(|&depth| !self.detours[depth].opens_with_space)
    }

    /// Text that would be skipped outside the detour too is a filler, whatever its rule is called.
    fn mark_trailing_fillers(&mut self, detour: Detour, bytes: &[u8]) {
        let scanner = self.scanner;
        let start = scanner.start_state(detour.from, false);
        for index in (detour.first_piece + 1..self.pieces.len()).rev() {
            let text = &bytes[self.pieces[index - 1].end..self.pieces[index].end];
            let (outside, _) = attempt(scanner.dfa.table(), start, text);
            let piece = &mut self.pieces[index];
            // One byte is more likely a closing quote that a catch-all rule would skip.
            piece.is_filler |= outside.is_some_and(|found| {
                found.length > 1
                    && found.length == text.len()
                    && scanner.rule(found.rule).only_skips()
            });
            if !piece.is_filler {
                break;
            }
        }
    }

    /// The line break that ends a comment is often a token, as it would be without the comment.
    fn is_token_by_itself(
        &self,
        kind: Kind,
        matched: Matched,
        detour: Detour,
        bytes: &[u8],
    ) -> bool {
        let scanner = self.scanner;
        let text = &bytes[matched.start..matched.end];
        if !is_blank(text) {
            return false;
        }
        if self.pieces[detour.first_piece].kind == Kind::COMMENT && !text.is_empty() {
            return !scanner.comment_tokens.contains(&kind);
        }
        let start = scanner.start_state(detour.from, false);
        let (outside, _) = attempt(scanner.dfa.table(), start, text);
        let effect = outside.and_then(|found| scanner.rule(found.rule).effect);
        match effect.map(|effect| effect.outcome) {
            Some(Outcome::Return(code)) => token_for(&scanner.codes, code) == kind,
            Some(Outcome::ReturnFirstByte) => scanner.byte_tokens[usize::from(text[0])] == kind,
            _ => false,
        }
    }

    /// As in `EXEC  select`: an opening, white space, and a token that leads on to a third condition.
    fn is_first_of_mode(&self, matched: Matched, detour: Detour) -> bool {
        let between = &self.pieces[detour.first_piece + 1..];
        let follows_gap = !between.is_empty() && between.iter().all(|piece| piece.is_filler);
        follows_gap && matched.to != detour.from && matched.start < matched.end
    }

    fn piece(&self, matched: Matched, bytes: &[u8]) -> Piece {
        let text = &bytes[matched.start..matched.end];
        let rule = self.rule(matched);
        let is_comment_condition =
            |number: u32| self.scanner.conditions[number as usize].is_comment;
        let is_comment = rule.is_some_and(|rule| rule.is_comment)
            || is_comment_condition(matched.from)
            || is_comment_condition(matched.to);
        let by_word = if is_comment {
            Kind::COMMENT
        } else {
            Kind::SKIP
        };
        let kind = self.scanner.hinted_kind(text).unwrap_or(by_word);
        let is_space = rule.is_some_and(|rule| rule.is_blank) && is_blank(text);
        Piece {
            start: matched.start,
            end: matched.end,
            kind,
            is_used: rule.is_some_and(|rule| rule.uses_text),
            is_filler: matched.from == matched.to
                && !is_comment_condition(matched.from)
                && (is_space || kind == Kind::COMMENT),
        }
    }

    /// Adds a piece that leaves the condition as it is. A string or comment read a byte at a
    /// time stays one piece.
    fn add(&mut self, piece: Piece, matched: Matched) {
        if matched.start == matched.end {
            return;
        }
        self.note_opening(piece, matched.start);
        let body_start = self
            .detours
            .last()
            .map_or(usize::MAX, |d| d.first_piece + 1);
        let is_inside =
            piece.kind == Kind::SKIP || self.scanner.conditions[matched.from as usize].is_comment;
        match self.pieces.get_mut(body_start..).and_then(<[_]>::last_mut) {
            Some(last)
                if is_inside && (last.kind, last.is_filler) == (piece.kind, piece.is_filler) =>
            {
                last.end = piece.end;
            }
            _ => self.pieces.push(piece),
        }
    }

    /// Makes one skip of a detour and those inside it.
    fn close(&mut self, depth: usize, bytes: &[u8]) {
        let detour = self.detours[depth];
        self.detours.truncate(depth);
        let [opening, .., closing] = self.pieces[detour.first_piece..] else {
            return;
        };
        if detour.opens_with_space {
            return;
        }
        let text = &bytes[detour.start..closing.end];
        let by_parts = match (opening.kind, closing.kind) {
            (Kind::SKIP, Kind::COMMENT) => Kind::COMMENT,
            (kind, _) => kind,
        };
        let kind = self.scanner.hinted_kind(text).unwrap_or(by_parts);
        let whole = Piece {
            start: detour.start,
            end: closing.end,
            kind,
            is_filler: kind == Kind::COMMENT || is_blank(text),
            is_used: opening.is_used,
        };
        self.pieces.truncate(detour.first_piece);
        self.pieces.push(whole);
        if !text.is_empty() {
            self.note_opening(whole, detour.start);
        }
    }

    /// A detour entered without any text, as by `yyless(0)`, opens with its first piece.
    fn note_opening(&mut self, piece: Piece, start: usize) {
        for detour in self
            .detours
            .iter_mut()
            .rev()
            .take_while(|detour| detour.start == start)
        {
            detour.opens_with_space |= piece.is_filler;
        }
    }

    fn write_skips(&mut self, count: usize, bytes: &[u8], out: &mut Writer) {
        self.quoted = None;
        for piece in self.pieces.drain(..count) {
            out.skip(piece.kind, piece.end, bytes);
        }
    }

    fn detour_from(&self, condition: u32) -> Option<usize> {
        self.detours
            .iter()
            .rposition(|detour| detour.from == condition)
    }

    fn rule(&self, matched: Matched) -> Option<&'a Rule> {
        matched.rule.map(|number| self.scanner.rule(number))
    }
}

fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|&byte| is_space(byte))
}

/// As `"` and `L'` are.
fn is_quote(text: &[u8]) -> bool {
    matches!(text.last(), Some(b'"' | b'\''))
}
