//! Which of a match's own text stays when a code template replaces it.
//!
//! A pattern ignores layout, so its template cannot mean to dictate any where it says the same as
//! the pattern. The two are aligned once, and where they agree the source is left as it is:
//!
//! ```text
//! pattern     old($A, $B)
//! template    new($A, $B, 0)        they agree on ($A, $B
//! source      old( a,↵  b )
//! result      new( a,↵  b, 0)
//! ```
//!
//! A comment elsewhere between the pattern's pieces moves with the nearest hole.

use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};
use yaxx_text::source::Kind;

use super::{Piece, Template};
use crate::query::pattern::{Atom, Cut, Pattern, Step};
use crate::tree::Tree;

/// For each atom of a pattern, the piece of a template that repeats it.
pub(in crate::query) struct Alignment<'p> {
    pattern: &'p Pattern,
    pieces: Vec<Option<usize>>,
}

/// What to do with each piece of a template at one match.
pub(super) struct Layout {
    pub slots: Vec<Slot>,
    /// See [`Filled::stranded`](super::Filled::stranded).
    pub stranded: Option<Range<usize>>,
}

#[derive(Clone, Default)]
pub(super) struct Slot {
    pub used_as: Use,
    /// Source that goes on either side.
    pub before: Vec<Range<usize>>,
    pub after: Vec<Range<usize>>,
    /// The source has settled what stands here.
    is_kept: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Use {
    #[default]
    Written,
    Dropped,
    Kept(Range<usize>),
    Hole(Range<usize>),
}

/// One step of a cut, or several tokens that the pattern has in one word.
struct Unit<'c> {
    atoms: Range<usize>,
    span: Range<usize>,
    first: &'c Step,
}

impl<'p> Alignment<'p> {
    pub fn new(pattern: &'p Pattern, template: &Template) -> Self {
        let old = Vec::from_iter(pattern.atoms.iter().map(|it| Some(&it.0)));
        let new = Vec::from_iter(template.pieces.iter().map(Piece::atom));
        let mut pieces = vec![None; old.len()];
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            if let DiffOp::Equal {
                old_index,
                new_index,
                len,
            } = operation
            {
                (0..len).for_each(|it| pieces[old_index + it] = Some(new_index + it));
            }
        }
        Self { pattern, pieces }
    }

    /// The pieces for these atoms, if the template has them all in a row.
    fn pieces(&self, atoms: Range<usize>) -> Option<Range<usize>> {
        let (first, count) = (self.pieces[atoms.start]?, atoms.len());
        (self.pieces[atoms].iter().zip(first..))
            .all(|(&piece, wanted)| piece == Some(wanted))
            .then_some(first..first + count)
    }

    fn units<'c>(&self, cut: &'c Cut) -> Vec<Unit<'c>> {
        let atom_at = |offset: usize| self.pattern.atoms.partition_point(|it| it.1.end <= offset);
        let mut units: Vec<Unit> = Vec::new();
        for step in &cut.steps {
            let atoms = atom_at(step.written.start)..atom_at(step.written.end - 1) + 1;
            match units.last_mut().filter(|last| last.atoms.end > atoms.start) {
                Some(last) => (last.atoms.end, last.span.end) = (atoms.end, step.span.end),
                None => units.push(Unit {
                    atoms,
                    span: step.span.clone(),
                    first: step,
                }),
            }
        }
        units
    }
}

impl Layout {
    pub fn new(
        template: &Template,
        cut: Option<&Cut>,
        alignment: Option<&Alignment>,
        tree: &Tree,
    ) -> Self {
        let mut layout = Self {
            slots: vec![Slot::default(); template.pieces.len()],
            stranded: None,
        };
        let Some(cut) = cut.filter(|_| !template.pieces.is_empty()) else {
            return layout;
        };
        for (piece, slot) in template.pieces.iter().zip(&mut layout.slots) {
            if let Piece::Atom(Atom::Hole(hole)) = piece {
                slot.used_as = cut
                    .hole(&hole.name)
                    .map_or(Use::Dropped, |it| Use::Hole(it.span.clone()));
            }
        }
        if let Some(alignment) = alignment {
            let units = alignment.units(cut);
            layout.keep_edges(alignment, &units);
            for (index, [left, right]) in units.array_windows().enumerate() {
                match alignment.pieces(left.atoms.start..right.atoms.end) {
                    Some(pieces) => layout.keep_pair(template, pieces, left, right),
                    None => layout.move_comments(template, &units, index, tree),
                }
            }
            if let [only] = &units[..]
                && let Some(pieces) = alignment.pieces(0..alignment.pieces.len())
                && pieces.len() == layout.slots.len()
            {
                layout.keep(template, only.atoms.clone(), only);
            }
        }
        for number in 0..layout.slots.len() {
            if matches!(&layout.slots[number].used_as, Use::Hole(span) if span.is_empty()) {
                layout.drop_separator(template, number, cut, alignment);
            }
        }
        layout
    }

    /// Blanks and comments at the ends of a pattern stand for no source.
    fn keep_edges(&mut self, alignment: &Alignment, units: &[Unit]) {
        let (first, last) = (&units[0].atoms, &units[units.len() - 1].atoms);
        let leading = alignment
            .pieces(0..first.end)
            .map(|it| it.start..it.end - first.len());
        let trailing = alignment
            .pieces(last.start..alignment.pieces.len())
            .map(|it| it.start + last.len()..it.end);
        let count = self.slots.len();
        let edges = leading
            .filter(|it| it.start == 0)
            .into_iter()
            .chain(trailing.filter(|it| it.end == count));
        edges
            .flatten()
            .for_each(|number| self.slots[number].used_as = Use::Dropped);
    }

    fn keep_pair(&mut self, template: &Template, pieces: Range<usize>, left: &Unit, right: &Unit) {
        let between = pieces.start + left.atoms.len()..pieces.end - right.atoms.len();
        self.keep(template, pieces.start..between.start, left);
        self.keep(template, between.end..pieces.end, right);
        self.slots[between.end]
            .before
            .push(left.span.end..right.span.start);
        for slot in &mut self.slots[between] {
            (slot.used_as, slot.is_kept) = (Use::Dropped, true);
        }
    }

    fn keep(&mut self, template: &Template, pieces: Range<usize>, unit: &Unit) {
        for number in pieces.clone() {
            self.slots[number].is_kept = true;
            self.slots[number].used_as = match &template.pieces[number] {
                Piece::Atom(Atom::Hole(_)) => Use::Hole(unit.span.clone()),
                _ if number == pieces.start && unit.first.hole.is_none() => {
                    Use::Kept(unit.span.clone())
                }
                _ => Use::Dropped,
            };
        }
    }

    /// For the gap after the unit with this index, which the template does not keep.
    fn move_comments(&mut self, template: &Template, units: &[Unit], index: usize, tree: &Tree) {
        let (lexemes, gap) = (
            &tree.lexemes,
            units[index].span.end..units[index + 1].span.start,
        );
        let is_skipped =
            |&it: &usize| !lexemes.kinds[it].is_token() && lexemes.kinds[it] != Kind::SPACE;
        let mut skipped = (lexemes.at(gap.start)..lexemes.at(gap.end))
            .filter(is_skipped)
            .peekable();
        let Some(start) = skipped.peek().map(|&first| lexemes.start(first)) else {
            return;
        };
        // What starts a line may have to, as Fortran's comments and continuation marks do.
        let start = match tree.text[gap.start..start].contains(&b'\n') {
            true => gap.start,
            false => start,
        };
        let directive =
            skipped.find(|&it| matches!(lexemes.kinds[it], Kind::DIRECTIVE | Kind::INACTIVE));
        self.stranded = self
            .stranded
            .take()
            .or(directive.map(|it| lexemes.span(it)));
        let use_of = |unit: &Unit| {
            let hole = Atom::Hole(unit.first.hole.clone().filter(|_| !unit.span.is_empty())?);
            template
                .pieces
                .iter()
                .position(|piece| piece.atom() == Some(&hole))
        };
        let (earlier, later) = units.split_at(index + 1);
        let after = use_of(&earlier[index]).filter(|_| use_of(&later[0]).is_none());
        match (
            after,
            later.iter().find_map(use_of),
            earlier.iter().rev().find_map(use_of),
        ) {
            (Some(piece), ..) | (_, None, Some(piece)) => self.slots[piece].after.push(gap),
            (_, piece, _) => self.slots[piece.unwrap_or(0)].before.push(start..gap.end),
        }
    }

    /// For a `$$$` that is empty. A semicolon may end a statement and part nothing, so it goes only
    /// if the source lacked the pattern's too.
    fn drop_separator(
        &mut self,
        template: &Template,
        number: usize,
        cut: &Cut,
        alignment: Option<&Alignment>,
    ) {
        let text = |index: usize| match template.pieces.get(index).and_then(Piece::atom) {
            Some(Atom::Text(text)) => Some(&**text),
            _ => None,
        };
        let is_own = |step: &&Step| {
            step.hole.clone().map(Atom::Hole).as_ref() == template.pieces[number].atom()
        };
        let lacked = alignment
            .zip(cut.steps.iter().find(is_own))
            .map_or("", |(it, step)| &it.pattern.text[step.written.clone()]);
        let is_blank = |index: usize| {
            template
                .pieces
                .get(index)
                .and_then(Piece::atom)
                .is_some_and(Atom::is_blank)
        };
        let is_separator = |index: usize| {
            text(index).is_some_and(|it| it == "," || it == ";" && lacked.contains(';'))
        };
        let before = number.wrapping_sub(1 + usize::from(is_blank(number.wrapping_sub(1))));
        let after = number + 1 + usize::from(is_blank(number + 1));
        let is_kept = |index: usize| {
            is_separator(index) && self.slots[index].is_kept && self.slots[number].is_kept
        };
        let is_there =
            |index: usize| is_separator(index) && self.slots[index].used_as != Use::Dropped;
        let dropped = match () {
            _ if is_kept(before) || is_kept(after) => return,
            _ if is_there(before) => before..number,
            _ if is_there(after) => number + 1..after + 1 + usize::from(is_blank(after + 1)),
            _ if before.wrapping_add(2) == number
                && after == number + 2
                && !self.slots[number - 1].is_kept =>
            {
                number - 1..number
            }
            _ => return,
        };
        dropped.for_each(|index| self.slots[index].used_as = Use::Dropped);
    }
}
