//! Scans on a thread of its own, ahead of the parser. That needs a scanner that nothing steers.
//!
//! The parser gets the very batches that it would have asked for, each with its messages. So it
//! cannot tell the difference, even if it stops early.

use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use yaxx_lex::Scanner;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind, Lexemes};
use yaxx_yacc::grammar::RuleId;

use super::TokenSource;
use super::buffer::BATCH;

/// To hand over a load may wake a thread, so it must not be too small.
const BATCHES_PER_LOAD: usize = 32;
const LOADS_AHEAD: usize = 8;

pub(crate) struct ScanAhead {
    loads: Receiver<Load>,
    load: Load,
    /// How many of its batches have been handed on.
    taken: usize,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
struct Load {
    /// The first only says where the second starts.
    lexemes: Lexemes,
    /// How many there are at the end of each batch.
    batches: Vec<(usize, Vec<Diagnostic>)>,
}

impl ScanAhead {
    /// The thread ends at the end of the text, or when this is dropped.
    pub fn start<'s>(scope: &'s Scope<'s, '_>, scanner: &'s Scanner, text: &'s [u8]) -> Self {
        let (sender, loads) = sync_channel(LOADS_AHEAD);
        scope.spawn(move || {
            let (mut scan, mut input) = (scanner.start(), Input::whole(text));
            let before = Lexemes::before_scanning(text);
            let mut end = Some(before.start(before.len()));
            while let Some(start) = end {
                let mut load = Load::default();
                load.lexemes.kinds.reserve(2 * BATCH * BATCHES_PER_LOAD);
                load.lexemes.ends.reserve(2 * BATCH * BATCHES_PER_LOAD);
                load.lexemes.push(Kind::SKIP, start);
                while end.is_some() && load.batches.len() < BATCHES_PER_LOAD {
                    let lexemes = &mut load.lexemes;
                    scan.run(&mut input, lexemes, BATCH);
                    end = (lexemes.kinds.last() != Some(&Kind::END))
                        .then(|| lexemes.start(lexemes.len()));
                    load.batches.push((lexemes.len(), scan.take_diagnostics()));
                }
                if sender.send(load).is_err() {
                    return;
                }
            }
        });
        Self {
            loads,
            load: Load::default(),
            taken: 0,
            diagnostics: Vec::new(),
        }
    }
}

impl TokenSource for ScanAhead {
    fn scan(&mut self, _: &mut Input, out: &mut Lexemes, _: usize) {
        if self.taken == self.load.batches.len() {
            self.load = self.loads.recv().expect("the scanner goes on to the end");
            self.taken = 0;
        }
        let Load { lexemes, batches } = &mut self.load;
        let start = self.taken.checked_sub(1).map_or(1, |it| batches[it].0);
        let (end, diagnostics) = &mut batches[self.taken];
        out.kinds.extend_from_slice(&lexemes.kinds[start..*end]);
        out.ends.extend_from_slice(&lexemes.ends[start..*end]);
        self.diagnostics.append(diagnostics);
        self.taken += 1;
    }

    fn rebase(&mut self, _: &[u8]) {
        unreachable!("a text that is held whole is not streamed");
    }

    fn run_parser_action(&mut self, _: RuleId, _: &mut Input) {}

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }
}
