//! Handing over the finished items of a top-level list while the parse goes on,
//! so that memory does not grow with the input.

use super::Parser;
use super::driver::{Driver, Halt};
use super::rewind::Floor;
use crate::automaton::StateId;
use crate::diagnostic::{Diagnostic, Position};
use crate::grammar::{RuleId, SymbolId};
use crate::source::{Cursor, locate, unmarked_utf16};
use crate::tree::{ChainId, Content, Entry, Label, ListSide, Part, list_sides};

/// A part is handed over when the log has this many entries, or the text this many bytes.
const PART_ENTRIES: u32 = 1 << 16;
const PART_BYTES: usize = 1 << 20;
/// The entries that are kept back, so that the parser can still go over them again.
const KEPT_ENTRIES: u32 = 1 << 13;

/// Takes the parts of a flat tree in order, and says whether it can take more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&Part) -> bool;

pub(super) struct Stream<'a> {
    pub file: &'a str,
    /// The diagnostics so far, with their places.
    pub located: Vec<Diagnostic>,
    sink: Option<Sink<'a>>,
    /// The list, and the state that it leads to from the bottom of the stack.
    list: Option<(SymbolId, StateId)>,
    /// Where in the file the text at hand starts.
    origin: Position,
    pub offset: usize,
    /// How long the log must be before it is worth looking for a part again.
    next_try: u32,
    has_begun: bool,
    /// How much of the file is known to be UTF-8; `None` once some is not.
    valid_until: Option<usize>,
}

impl Default for Stream<'_> {
    fn default() -> Self {
        Self {
            file: "",
            located: Vec::new(),
            sink: None,
            list: None,
            origin: Position::START,
            offset: 0,
            next_try: 0,
            has_begun: false,
            valid_until: Some(0),
        }
    }
}

impl<'a> Stream<'a> {
    pub fn connect(&mut self, parser: &Parser, sink: Sink<'a>) {
        self.sink = Some(sink);
        self.list = top_list(parser);
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }
}

/// A left-recursive list that, once at the bottom of the stack, is sure to be the root or its first child.
fn top_list(parser: &Parser) -> Option<(SymbolId, StateId)> {
    let Parser {
        grammar, tables, ..
    } = parser;
    let sides = list_sides(grammar);
    let root = grammar.start;
    let only_begins = |symbol, parents: [SymbolId; 2]| {
        let mut items = tables.kernel(tables.goto(StateId::START, symbol));
        items.all(|(rule, _)| rule == RuleId(0) || parents.contains(&grammar.rule(rule).lhs))
    };
    let root_rules = grammar.rules.iter().filter(|rule| rule.lhs == root);
    let mut lists =
        std::iter::once(root).chain(root_rules.filter_map(|rule| rule.rhs.first().copied()));
    let list = lists.find(|&list| {
        sides[list.index()] == Some(ListSide::Left)
            && only_begins(list, [list, root])
            && only_begins(root, [list, list])
    })?;
    let stays_root = list == root || tables.kernel(tables.goto(StateId::START, root)).count() == 1;
    stays_root.then(|| (list, tables.goto(StateId::START, list)))
}

impl Driver<'_> {
    /// Hands a part to the sink if one is due.
    pub(super) fn flush(&mut self) -> Result<(), Halt> {
        let Some((list, last)) = self.due_part() else {
            return Ok(());
        };
        if !self.collect_diagnostics() {
            return Err(Halt::Failed);
        }
        let kept_tokens = self.log.tokens_backward(last + 1).count();
        let lexemes = self
            .feed
            .tokens_before(self.at)
            .nth(kept_tokens)
            .map_or(0, |token| token + 1);
        let outermost = std::mem::replace(&mut self.log.entries[0].link, last);
        let is_first = !self.stream.has_begun;
        let grammar = &self.parser.grammar;
        let text = self.feed.input.bytes();
        let part = Part::of_list(
            grammar,
            text,
            &self.feed.lexemes,
            &mut self.log,
            last,
            is_first,
        );
        if !self.stream.sink.as_mut().is_some_and(|sink| sink(&part)) {
            return Err(Halt::Failed);
        }
        let length = self.feed.lexemes.start(lexemes);
        self.stream.origin = Cursor::new(self.stream.origin).seek(text, length);
        self.stream.offset += length;
        self.stream.has_begun = true;
        self.stream.next_try = 0;

        // One empty leaf now stands for all that was written.
        self.log.entries[last as usize] = Entry {
            label: Label::new(ChainId::of(list), Content::Children),
            link: outermost,
        };
        self.forget(last, lexemes, list);
        Ok(())
    }

    /// The list, and the entry of the inner list that ends the next part.
    fn due_part(&mut self) -> Option<(SymbolId, u32)> {
        let (list, state) = self.stream.list?;
        let length = self.log.next();
        let is_due = length >= PART_ENTRIES || self.feed.lexemes.start(self.at) >= PART_BYTES;
        if !is_due || length < self.stream.next_try || self.stack.get(1)?.state != state {
            return None;
        }
        self.stream.next_try = length + KEPT_ENTRIES;
        let entries = &self.log.entries;
        let inner_lists = std::iter::successors(Some(entries[0].link), |&entry| {
            (entry > 0).then(|| entries[entry as usize].link)
        });
        let mut inner_lists = inner_lists
            .take_while(|&entry| entry > 0 && self.log.chain(entry) == ChainId::of(list));
        Some((
            list,
            inner_lists.find(|&entry| entry + KEPT_ENTRIES <= length)?,
        ))
    }

    /// Drops the first entries and lexemes, and renumbers the rest.
    fn forget(&mut self, entries: u32, lexemes: usize, list: SymbolId) {
        self.log.entries.drain(..entries as usize);
        self.log
            .entries
            .iter_mut()
            .for_each(|entry| entry.link -= entries);
        self.stack
            .iter_mut()
            .for_each(|frame| frame.first = frame.first.saturating_sub(entries));
        self.names.rebase(entries);
        self.feed.discard(lexemes);
        self.at -= lexemes;
        self.repeats_until = self.repeats_until.saturating_sub(lexemes);
        self.quiet_until = self.quiet_until.saturating_sub(lexemes);
        self.rereads.retain(|reread| reread.token >= lexemes);
        self.rereads
            .iter_mut()
            .for_each(|reread| reread.token -= lexemes);
        self.floor = match self.floor.entries > entries + 1 {
            true => Floor {
                entries: self.floor.entries - entries,
                at: self.floor.at - lexemes,
                ..self.floor
            },
            false => Floor {
                entries: 1,
                at: 0,
                chain: ChainId::of(list),
            },
        };
    }

    /// Gives the new diagnostics their places while their text is at hand; false if one ends the parse.
    pub(super) fn collect_diagnostics(&mut self) -> bool {
        // A wrong encoding goes first, as it explains any error at the same place.
        let mut found = Vec::from_iter(self.check_encoding());
        found.append(&mut self.scanner_reports);
        found.extend(self.feed.source.take_diagnostics());
        found.append(&mut self.diagnostics);
        found.sort_by_key(|diagnostic| {
            diagnostic
                .labels
                .first()
                .map_or(usize::MAX, |label| label.span.start)
        });
        // Going back over an ambiguous stretch meets it twice.
        found.dedup();
        let fatal = found
            .iter()
            .position(Diagnostic::is_error)
            .filter(|_| !self.recover);
        found.truncate(fatal.map_or(usize::MAX, |first| first + 1));
        locate(
            &mut found,
            self.stream.file,
            self.feed.input.bytes(),
            self.stream.origin,
        );
        for label in found
            .iter_mut()
            .flat_map(|diagnostic| &mut diagnostic.labels)
        {
            label.span.start += self.stream.offset;
            label.span.end += self.stream.offset;
        }
        self.stream.located.append(&mut found);
        fatal.is_none()
    }

    /// Warns of the first sign that the text is not UTF-8.
    fn check_encoding(&mut self) -> Option<Diagnostic> {
        let text = self.feed.input.bytes();
        if self.stream.valid_until == Some(0)
            && let Some(label) = unmarked_utf16(text)
        {
            self.stream.valid_until = None;
            let warning =
                Diagnostic::warning("the file seems to be UTF-16 without a byte order mark");
            return Some(
                warning
                    .at(0..0)
                    .note(format!("if so, give --encoding {label}")),
            );
        }
        let start = self.stream.valid_until?.saturating_sub(self.stream.offset);
        let fault = std::str::from_utf8(&text[start..]).err();
        let end = fault.map_or(text.len(), |fault| start + fault.valid_up_to());
        self.stream.valid_until = Some(self.stream.offset + end);
        // A character may only be cut off by the end of what has been read.
        fault.filter(|fault| fault.error_len().is_some() || self.feed.input.is_whole())?;
        self.stream.valid_until = None;
        let warning = Diagnostic::warning(
            "the file is not valid UTF-8; such bytes are kept as <?yaxx-byte?>",
        );
        Some(
            warning
                .at(end..end + 1)
                .note("if it is in another encoding, name that with --encoding"),
        )
    }
}
