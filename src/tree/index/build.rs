//! Makes an index from a tree, or from the parts of a streamed one in turn.

use std::ops::Range;

use yaxx_text::source::Kind;

use super::{Index, NodeName, Overflow, Row};
use crate::tree::{ChainId, Label, Part, Visitor};

/// Has no names. The runs for the kinds of skipped text come next.
const EMPTY_RUN: u32 = 0;
const NOT_MET: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct IndexBuilder {
    index: Index,
    /// For each chain.
    runs: Vec<u32>,
    /// The rows that are not closed yet.
    open: Vec<u32>,
    /// Where in the whole text the present part starts, and how far the rows have come.
    base: u32,
    offset: u32,
}

struct Walker<'b, 'a> {
    builder: &'b mut IndexBuilder,
    part: Part<'a>,
}

impl IndexBuilder {
    pub fn add(&mut self, part: &Part) {
        self.runs.resize(part.chains.count(), NOT_MET);
        self.base = self.offset;
        if part.is_first {
            self.index
                .rows
                .reserve(part.entries.len() + part.lexemes.len() + 2);
            self.add_run([]);
            Kind::skipped().for_each(|kind| _ = self.add_run([NodeName::Skipped(kind)]));
            let root = self.run(ChainId::of(part.grammar.start), part);
            self.open_row(root);
        }
        part.visit(&mut Walker {
            builder: self,
            part: *part,
        });
    }

    pub fn finish(mut self) -> Index {
        self.close_row();
        self.add_row(EMPTY_RUN);
        self.index.far_afters.0.sort_unstable();
        self.index
    }

    #[inline]
    fn run(&mut self, chain: ChainId, part: &Part) -> u32 {
        if self.runs[chain.index()] == NOT_MET {
            self.meet(chain, part);
        }
        self.runs[chain.index()]
    }

    #[cold]
    fn meet(&mut self, chain: ChainId, part: &Part) {
        let symbols = part.chains.symbols(chain);
        let shown = symbols.filter(|&symbol| part.grammar.symbol(symbol).element.is_some());
        let mut names = shown.map(NodeName::Symbol).peekable();
        self.runs[chain.index()] = match names.peek() {
            Some(_) => self.add_run(names),
            None => EMPTY_RUN,
        };
    }

    fn add_run(&mut self, levels: impl IntoIterator<Item = NodeName>) -> u32 {
        let Index { runs, names, .. } = &mut self.index;
        let start = names.len() as u32;
        names.extend(levels);
        runs.push(start..names.len() as u32);
        runs.len() as u32 - 1
    }

    /// The row is a leaf, unless it is opened.
    #[inline]
    fn add_row(&mut self, run: u32) -> u32 {
        let (index, parent) = (&mut self.index, self.open.last().copied().unwrap_or(0));
        let row = index.rows.len() as u32;
        let to_parent = u8::try_from(row - parent).unwrap_or(u8::MAX);
        let short_run = u16::try_from(run).unwrap_or(u16::MAX);
        if to_parent == u8::MAX {
            index.far_parents.continue_with(row, parent);
        }
        if short_run == u16::MAX {
            index.far_runs.continue_with(row, run);
        }
        index.rows.push(Row {
            start: self.offset,
            run: short_run,
            to_parent,
            to_after: 1,
        });
        row
    }

    #[inline]
    fn open_row(&mut self, run: u32) -> u32 {
        let row = self.add_row(run);
        self.open.push(row);
        row
    }

    #[inline]
    fn close_row(&mut self) {
        let (row, after) = (
            self.open.pop().expect("a row is open"),
            self.index.rows.len() as u32,
        );
        let to_after = u8::try_from(after - row).unwrap_or(u8::MAX);
        self.index.rows[row as usize].to_after = to_after;
        if to_after == u8::MAX {
            self.index.far_afters.0.push((row, after));
        }
    }
}

impl Overflow {
    /// The items of a long list all have the same parent, and so need one entry.
    fn continue_with(&mut self, row: u32, value: u32) {
        if self.0.last().is_none_or(|last| last.1 != value) {
            self.0.push((row, value));
        }
    }
}

impl Visitor for Walker<'_, '_> {
    #[inline]
    fn open(&mut self, label: Label, _: usize) {
        let run = self.builder.run(label.chain(), &self.part);
        if run != EMPTY_RUN {
            let row = self.builder.open_row(run);
            self.builder
                .index
                .missing
                .extend(label.is_missing().then_some(row));
        }
    }

    #[inline]
    fn text(&mut self, span: Range<usize>) {
        self.builder.offset = self.builder.base + span.end as u32;
    }

    #[inline]
    fn close(&mut self, label: Label) {
        if self.builder.run(label.chain(), &self.part) != EMPTY_RUN {
            self.builder.close_row();
        }
    }

    #[inline]
    fn skipped(&mut self, kind: Kind, span: Range<usize>) {
        let run = EMPTY_RUN + 1 + u32::from(kind.0 - Kind::SPACE.0);
        match kind
            .may_hold_code()
            .then(|| self.part.inset(&span))
            .flatten()
        {
            Some(inset) => self.add_inset(run, inset),
            None => _ = self.builder.add_row(run),
        }
        self.text(span);
    }
}

impl Walker<'_, '_> {
    #[inline(never)]
    fn add_inset(&mut self, run: u32, part: Part) {
        self.builder.open_row(run);
        part.visit(&mut Walker {
            builder: self.builder,
            part,
        });
        self.builder.close_row();
    }
}
