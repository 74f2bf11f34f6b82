//! A `YY_INPUT` that reads the input and hands Flex something else: lower case, say, or no CRs.
//!
//! The rules then run over that *output*, which is made as they need it. Each lexeme is moved back
//! to the text that it came from, and what the hook dropped between two is skipped.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind, Lexemes};

use super::stream::Stream;
use super::writer::Writer;
use super::{Phase, Scan};

/// The output may be this much longer than twice the input, so that it has an end.
const MAX_ADDED: usize = 16 << 20;

pub(super) struct Filter {
    /// The output so far. It is taken out while the rules run.
    text: Input<'static>,
    /// The output's last lexeme, and then those of one run.
    lexemes: Lexemes,
}

/// Where each byte of the output came from.
#[derive(Default)]
pub(super) struct Output {
    /// The hook may give more.
    pub is_open: bool,
    /// Offsets in the output and in the stream. From each on, the two go in step.
    marks: Vec<(usize, usize)>,
    /// How much of the stream has been accounted for.
    read: usize,
}

impl Filter {
    pub fn new() -> Self {
        Self {
            text: Input::whole(Vec::new()),
            lexemes: Lexemes::default(),
        }
    }
}

impl Output {
    pub fn new(start: usize) -> Self {
        Self {
            is_open: true,
            marks: vec![(0, start)],
            read: start,
        }
    }

    /// Adds what one call of the hook has made.
    pub fn add(
        &mut self,
        made: &[u8],
        stream: &mut Stream,
        text: &mut Input,
    ) -> Result<(), Diagnostic> {
        let length = text.bytes().len();
        if length > 2 * stream.bytes.len() + MAX_ADDED {
            return Err(Diagnostic::trouble(
                "the scanner's YY_INPUT makes up text without end",
            ));
        }
        self.is_open = !made.is_empty();
        if made.is_empty() && length == 0 && stream.position() == self.read {
            // It reads from somewhere else after all, so the rules get the input as it is.
            text.append(&stream.bytes[self.read..]);
            (self.read, stream.place.position) = (stream.bytes.len(), stream.bytes.len());
            return Ok(());
        }
        let source = &stream.bytes[self.read..stream.position().max(self.read)];
        let mut taken = 0;
        for (index, byte) in made.iter().enumerate() {
            let is_same = |taken: usize| {
                source
                    .get(taken)
                    .is_some_and(|it| it.eq_ignore_ascii_case(byte))
            };
            let left = made.len() - index;
            while source.len() - taken > left && !is_same(taken) {
                taken += 1;
            }
            self.mark(length + index, self.read + taken);
            taken += usize::from(is_same(taken) || source.len() - taken >= left);
        }
        self.mark(length + made.len(), self.read + taken);
        // What is left is dropped, unless the next call makes something of it without reading.
        self.read += if made.is_empty() { source.len() } else { taken };
        text.append(made);
        Ok(())
    }

    fn mark(&mut self, offset: usize, source: usize) {
        self.marks.pop_if(|last| last.0 == offset && offset > 0);
        if self.start(offset) != source {
            self.marks.push((offset, source));
        }
    }

    /// Where the byte at this offset starts in the stream.
    fn start(&self, offset: usize) -> usize {
        let (mark, source) = self.marks[self.marks.partition_point(|it| it.0 <= offset) - 1];
        source + offset - mark
    }

    /// Where the byte before this offset ends.
    fn end(&self, offset: usize) -> usize {
        let start = self.start(offset);
        offset
            .checked_sub(1)
            .map_or(start, |last| start.min(self.start(last) + 1))
    }
}

impl Scan<'_> {
    pub(super) fn run_filtered(&mut self, input: &mut Input, out: &mut Writer) {
        let mut lexemes = self
            .filter
            .as_mut()
            .map(|it| std::mem::take(&mut it.lexemes))
            .unwrap_or_default();
        let passed = lexemes.len().saturating_sub(1);
        lexemes.kinds.drain(..passed);
        lexemes.ends.drain(..passed);
        let (first, wanted) = (lexemes.len(), out.wanted_tokens);
        self.on_scanned_text(input, |this, text| {
            this.run_on(text, &mut Writer::new(&mut lexemes, wanted))
        });
        let (bytes, origin) = (input.bytes(), self.side.stream.origin);
        for index in first..lexemes.len() {
            let (kind, span) = (lexemes.kinds[index], lexemes.span(index));
            let [start, end] = [
                self.side.output.start(span.start),
                self.side.output.end(span.end),
            ]
            .map(|it| it.saturating_sub(origin).min(bytes.len()));
            if kind == Kind::END {
                let is_error = index > 0 && lexemes.kinds[index - 1] == Kind::ERROR;
                if !is_error {
                    self.warn_of_unread(self.side.stream.position().saturating_sub(origin), bytes);
                }
                out.skip(
                    if is_error { Kind::ERROR } else { Kind::SKIP },
                    bytes.len(),
                    bytes,
                );
            } else if !span.is_empty() {
                out.skip(Kind::SKIP, start, bytes);
            }
            match kind {
                _ if kind.is_token() => out.token(kind, end, bytes),
                Kind::SPACE => out.skip(Kind::SKIP, end, bytes),
                _ => out.trivia(kind, end, bytes),
            }
        }
        self.filter
            .iter_mut()
            .for_each(|it| it.lexemes = std::mem::take(&mut lexemes));
    }

    /// Does some work on the text that the rules see, and moves its reports to the input.
    pub(super) fn on_scanned_text(
        &mut self,
        input: &mut Input,
        work: impl FnOnce(&mut Self, &mut Input),
    ) {
        let Some(filter) = &mut self.filter else {
            return work(self, input);
        };
        let mut text = std::mem::replace(&mut filter.text, Input::whole(Vec::new()));
        let reported = self.reports.diagnostics.len();
        work(self, &mut text);
        let (output, origin) = (&self.side.output, self.side.stream.origin);
        let moved = |offset: usize| offset.saturating_sub(origin).min(input.bytes().len());
        for label in self.reports.diagnostics[reported..]
            .iter_mut()
            .flat_map(|it| &mut it.labels)
        {
            let start = moved(output.start(label.span.start));
            (label.span.start, label.span.end) =
                (start, moved(output.end(label.span.end)).max(start));
        }
        if let Some(filter) = &mut self.filter {
            filter.text = text;
        }
    }

    /// Calls the hook until the automaton can tell where the next match ends.
    pub(super) fn fill_for_match(&mut self, mut state: u32, text: &mut Input) {
        let (table, mut read) = (self.scanner.dfa.table(), 0);
        while let Some(fill) = self
            .scanner
            .code
            .fill
            .filter(|_| self.side.output.is_open && self.phase == Phase::Running)
        {
            for byte in self.cursor.upcoming(text.bytes()).skip(read) {
                let Some(next) = table.step(state, byte) else {
                    return;
                };
                (state, read) = (next, read + 1);
            }
            // Like an interactive scanner, it does not read on where no match can be longer.
            if read > 0 && (0..=u8::MAX).all(|byte| table.step(state, byte).is_none()) {
                return;
            }
            let (length, was_fresh) = (text.bytes().len(), self.is_fresh);

            self.run_aside(fill, text);
            self.side.is_filling = false;
            self.is_fresh &= was_fresh;
            if text.bytes().len() == length && self.side.output.is_open {
                // It gave an unknown count, or left early.
                self.side.output.add(&[], &mut self.side.stream, text).ok();
            }
        }
    }
}
