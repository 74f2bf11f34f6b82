//! A `yylex` of the user's that calls the one from Flex. It may drop tokens, change them, join
//! them, hold them back or make some up, and says nothing of their text.
//!
//! So Flex's lexemes are *staged*, and each result of the wrapper takes its text from them:
//!
//! ```text
//! staged          result    would come next   so
//! WORD            LABEL                       the word is a label
//! SPACE WORD      WORD                        the space is skipped
//! NOT IN          NOT_LA    IN                IN is held back for the next result
//! NOT IN          NOT_IN                      both are one token
//! WORD            INDENT    WORD              INDENT has no text
//! ```
//!
//! What would come next is found by calling the wrapper on trial, as if the input ended there.

use std::collections::VecDeque;

use yaxx_c::Exit;
use yaxx_text::source::{Input, Kind, Lexemes};

use super::writer::Writer;
use super::{Origin, Phase, Scan};
use crate::code::Outcome;
use crate::code::calls::NO_CASE;
use crate::{is_space, token_for};

/// Of the results that are looked ahead at.
const MAX_FORESEEN: usize = 256;

#[derive(Default)]
pub(super) struct Staged {
    lexemes: VecDeque<StagedLexeme>,
    /// How many of them are tokens.
    tokens: usize,
    /// Flex's lexemes are first written here.
    scratch: Lexemes,
}

#[derive(Clone, Copy)]
struct StagedLexeme {
    kind: Kind,
    end: usize,
    is_blank: bool,
    origin: Option<Origin>,
}

impl Staged {
    pub fn rebase(&mut self, count: usize) {
        self.lexemes
            .iter_mut()
            .for_each(|it| it.end = it.end.saturating_sub(count));
    }
}

impl Scan<'_> {
    pub(super) fn run_wrapper(&mut self, input: &mut Input, out: &mut Writer) {
        let next = self.scanner.code.next;
        while out.wanted_tokens > 0 && self.phase == Phase::Running {
            let mut exit = self.drive(input, |machine, host| machine.call(next, host));
            let mut has_matched = false;
            while let (Exit::Suspended(_), Phase::Running) = (exit, self.phase) {
                has_matched = true;
                exit = self.stage_token(input, out.end());
            }
            let mut outcome = self.outcome(exit, None, input);
            if !has_matched {
                outcome = self.check_progress(None, outcome);
            }
            match outcome {
                Outcome::Return(code @ 1..) if self.phase == Phase::Running => {
                    self.attribute(token_for(&self.scanner.codes, code), input, out);
                }
                Outcome::Return(..=0) if self.phase == Phase::Running => {
                    // What it has held back is unread too.
                    let has_real_text = self.staged.lexemes.iter().any(|it| !self.is_trivial(it));
                    if has_real_text {
                        self.cursor.start_at(out.end());
                    } else {
                        self.write_staged(self.staged.lexemes.len(), input.bytes(), out);
                    }
                    self.finish(Kind::SKIP, input, out);
                }
                _ => self.phase = Phase::Aborted,
            }
        }
    }

    /// Runs the rules until Flex's function returns, and lets the wrapper go on with that.
    fn stage_token(&mut self, input: &mut Input, written: usize) -> Exit {
        let mut scratch = std::mem::take(&mut self.staged.scratch);
        scratch.kinds.clear();
        scratch.ends.clear();
        scratch.push(
            Kind::SPACE,
            self.staged.lexemes.back().map_or(written, |it| it.end),
        );
        let choices = self.choices.count();
        self.run_rules(input, &mut Writer::new(&mut scratch, 1));
        self.choices.forget_staged(choices);
        for index in 1..scratch.len() {
            let (kind, span) = (scratch.kinds[index], scratch.span(index));
            let origin = self
                .origins
                .as_mut()
                .filter(|_| kind.is_token())
                .and_then(Vec::pop);
            let is_blank = input.bytes()[span.clone()].iter().all(|&it| is_space(it));
            self.staged.tokens += usize::from(kind.is_token());
            self.staged.lexemes.push_back(StagedLexeme {
                kind,
                end: span.end,
                is_blank,
                origin,
            });
        }
        self.staged.scratch = scratch;
        match self.phase {
            Phase::Running if self.side.has_quit => Exit::Quit,
            Phase::Running => self.drive(input, |machine, host| machine.go_on(host)),
            _ => Exit::Stopped,
        }
    }

    /// Writes a result of the wrapper, with the text that it stands for.
    fn attribute(&mut self, kind: Kind, input: &mut Input, out: &mut Writer) {
        let doubt = self.choices.pending.take();
        let (lexemes, mut tokens) = (&self.staged.lexemes, Vec::with_capacity(self.staged.tokens));
        tokens.extend((0..lexemes.len()).filter(|&it| lexemes[it].kind.is_token()));
        let kinds: Vec<Kind> = tokens.iter().map(|&it| lexemes[it].kind).collect();
        self.cursor.budget.spend(lexemes.len());
        let held = self.held_back(kind, &kinds, input);
        let (own, lexemes) = (&tokens[..tokens.len() - held], &self.staged.lexemes);
        let is_same = |it: &&usize| lexemes[**it].kind == kind;
        let is_real = |it: &&usize| !self.is_trivial(&lexemes[**it]);
        let is_wanted =
            |it: &&usize| is_real(it) && !self.scanner.unused_tokens.contains(&lexemes[**it].kind);
        let first = (own.iter().filter(is_real).find(is_same))
            .or_else(|| own.iter().rfind(is_same))
            .or_else(|| own.iter().find(is_wanted))
            .or(own.last());
        // What it dropped after a token is no part of that.
        let last = own.iter().rfind(is_real).max(first);
        let mut origin = None;
        match first.copied().zip(last.copied()) {
            Some((first, last)) => {
                let StagedLexeme {
                    end, origin: its, ..
                } = lexemes[last];
                origin = its;
                self.write_staged(first, input.bytes(), out);
                let taken = self.staged.lexemes.drain(..=last - first);
                self.staged.tokens -= taken.filter(|it| it.kind.is_token()).count();
                out.token(kind, end, input.bytes());
            }
            None => out.token(kind, out.end(), input.bytes()),
        }
        self.choices.pending = doubt;
        self.choices.note_token(out);
        self.note_origin(origin.unwrap_or(Origin {
            rule: None,
            condition: self.cursor.condition,
        }));
    }

    /// How many of the staged tokens, counted from the last, are for later results.
    fn held_back(&mut self, kind: Kind, staged: &[Kind], input: &mut Input) -> usize {
        let Some(&last) = staged.last().filter(|_| staged != [kind]) else {
            return 0;
        };
        let (foreseen, are_ready) = self.try_out(|this| this.foresee(input));
        let mut coming = foreseen.iter().rev();
        let spare = staged.len() - usize::from(staged[0] == kind);
        let certain = staged
            .iter()
            .rev()
            .take(spare)
            .take_while(|it| coming.any(|next| next == *it))
            .count();
        match staged.iter().rposition(|&it| it == kind) {
            _ if certain > 0 => certain,
            _ if last == kind => 0,
            Some(index) => staged.len() - 1 - index,
            None => usize::from(are_ready && staged.len() > 1),
        }
    }

    /// The results if the input ended here, and whether the first needs no further match.
    fn foresee(&mut self, input: &mut Input) -> (Vec<Kind>, bool) {
        let (scanner, mut kinds, mut are_ready) = (self.scanner, Vec::new(), true);
        let mut exit = self.drive(input, |machine, host| machine.call(scanner.code.next, host));
        for _ in 0..MAX_FORESEEN {
            exit = match exit {
                Exit::Suspended(_) => {
                    are_ready &= !kinds.is_empty();
                    self.drive(input, |machine, host| machine.resume(NO_CASE, host))
                }
                Exit::Passed(_) => self.drive(input, |machine, host| machine.go_on(host)),
                Exit::Returned(value) if let code @ 1.. = self.likeliest(value) => {
                    kinds.push(token_for(&scanner.codes, code));
                    self.drive(input, |machine, host| machine.call(scanner.code.next, host))
                }
                _ => break,
            };
        }
        are_ready &= !kinds.is_empty();
        (kinds, are_ready)
    }

    /// Whether it is no real code: skipped, blank or a comment.
    fn is_trivial(&self, lexeme: &StagedLexeme) -> bool {
        !lexeme.kind.is_token()
            || lexeme.is_blank
            || self.scanner.comment_tokens.contains(&lexeme.kind)
    }

    /// Writes the first staged lexemes as skipped text.
    fn write_staged(&mut self, count: usize, bytes: &[u8], out: &mut Writer) {
        for StagedLexeme { kind, end, .. } in self.staged.lexemes.drain(..count) {
            self.staged.tokens -= usize::from(kind.is_token());
            let hinted = self.scanner.hinted_kind(&bytes[out.end().min(end)..end]);
            match kind {
                Kind::SPACE => out.skip(kind, end, bytes),
                _ if !kind.is_token() => out.trivia(kind, end, bytes),
                _ if self.scanner.comment_tokens.contains(&kind) => {
                    out.skip(hinted.unwrap_or(Kind::COMMENT), end, bytes)
                }
                _ => out.skip(hinted.unwrap_or(Kind::SKIP), end, bytes),
            }
        }
    }
}
