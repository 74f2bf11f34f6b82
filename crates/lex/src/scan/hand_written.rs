//! A `yylex` that reads the input by itself. It says which token it has found, but not where.
//! That is left to `token_search`, unless it calls the skeleton's `yyyaxx_scanned`.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind};

use super::writer::Writer;
use super::{Origin, Phase, Scan};
use crate::code::Outcome;
use crate::code::calls::Call;
use crate::{UNDEFINED, token_for};

impl Scan<'_> {
    pub(super) fn run_hand_written(&mut self, input: &mut Input, out: &mut Writer) {
        let next = self.scanner.code.next;
        let says_where = self.scanner.code.program.calls_host(Call::Scanned as u8);
        while out.wanted_tokens > 0 && self.phase == Phase::Running {
            let (origin, start) = (self.side.stream.origin, out.end());
            let found = if says_where {
                Ok(0..0)
            } else {
                self.find_token(origin + start, input)
            };
            let exit = self.drive(input, |machine, host| machine.call(next, host));
            self.side.stream.follow_block(&mut self.machine.state);
            let length = input.bytes().len();
            let mut ends: Vec<usize> = match &found {
                Ok(token) if !says_where => {
                    let skipped = input
                        .bytes()
                        .get(start..token.start - origin)
                        .unwrap_or_default();
                    vec![
                        start + skipped.trim_ascii_end().len(),
                        token.start - origin,
                        token.end - origin,
                    ]
                }
                _ => {
                    let add = |end: &mut usize, length: usize| {
                        *end = end.saturating_add(length);
                        Some(*end)
                    };
                    self.side
                        .stream
                        .place
                        .scanned
                        .drain(..)
                        .scan(start, add)
                        .collect()
                }
            };
            ends.iter_mut()
                .for_each(|it| *it = (*it).clamp(start, length));
            let end = ends.last().copied().unwrap_or(start);
            self.cursor
                .pass(ends.iter().rev().nth(1).copied().unwrap_or(start)..end);
            let outcome = self.outcome(exit, None, input);
            match self.check_progress(None, outcome) {
                Outcome::Abort => self.phase = Phase::Aborted,
                _ if let Err(fault) = found => self.give_up(fault),
                Outcome::Return(..=0) if !self.side.stream.has_been_read() => {
                    self.give_up("ends without having read the input");
                }
                Outcome::Return(code @ 1..) => self.write_token(
                    token_for(&self.scanner.codes, code),
                    &ends,
                    input.bytes(),
                    out,
                ),
                // A `char` is signed, and may be a NUL, but as a token it does not mean the end.
                Outcome::Return(code)
                    if end > start && i64::from(input.bytes()[end - 1] as i8) == code =>
                {
                    self.write_token(UNDEFINED, &ends, input.bytes(), out);
                }
                _ => {
                    ends.iter()
                        .for_each(|&end| self.write_skip(end, input.bytes(), out));
                    self.finish(Kind::SKIP, input, out);
                }
            }
        }
    }

    fn give_up(&mut self, fault: &str) {
        let error =
            Diagnostic::trouble(format!("cannot tell where the tokens are: `yylex` {fault}"));
        self.report(None, crate::build::with_other_ways(error));
        self.phase = Phase::Aborted;
    }

    /// `ends` are those of some skipped pieces and then of the token.
    fn write_token(&mut self, kind: Kind, ends: &[usize], bytes: &[u8], out: &mut Writer) {
        let (&end, skipped) = ends.split_last().unwrap_or((&0, &[]));
        skipped
            .iter()
            .for_each(|&end| self.write_skip(end, bytes, out));
        out.token(kind, end, bytes);
        self.choices.note_token(out);
        self.note_origin(Origin {
            rule: None,
            condition: 0,
        });
    }

    fn write_skip(&self, end: usize, bytes: &[u8], out: &mut Writer) {
        let kind = self.scanner.hinted_kind(&bytes[out.end().min(end)..end]);
        out.skip(kind.unwrap_or(Kind::SKIP), end, bytes);
    }
}
