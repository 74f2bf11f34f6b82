//! How deep a document is, and the warning if that is too deep for other XML tools.

use yaxx_text::diagnostic::Diagnostic;

use crate::tree::{Depths, Part, Shape, Tree, flat_depth_of_start};

/// The most levels that libxml2, and so lxml, takes by default. A deeper document gets the warning.
const LIBXML2_LEVELS: u32 = 256;

/// The same for JDK 25. Half of all C files are deeper in `full`, too many to warn of.
const JDK_LEVELS: u32 = 100;

/// To measure a tree in other shapes adds a tenth to a conversion. From this many log entries on
/// that would be felt, so an estimate is tried first.
const MANY_ENTRIES: usize = 200_000;

/// Counts the open elements as a document is written.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    pub present: u32,
    greatest: u32,
    /// The fewest since the first element closed. These are all ancestors of that element.
    least: u32,
    /// The most that were open below those.
    greatest_rise: u32,
}

/// Follows the parts of a streamed document.
pub(crate) struct DepthWatch {
    /// The elements around the tree, which are the same in every shape.
    levels_above: u32,
    /// A depth that the parts streamed so far would not pass in the compact shape.
    streamed: u32,
}

impl Default for Depth {
    fn default() -> Self {
        Self {
            present: 0,
            greatest: 0,
            least: u32::MAX,
            greatest_rise: 0,
        }
    }
}

#[cfg(feature = "cli")]
impl Depth {
    /// A piece does not know how many elements are open before it, and may close them all.
    const BEFORE_PIECE: u32 = 1 << 31;

    pub(super) fn of_piece() -> Self {
        Self {
            present: Self::BEFORE_PIECE,
            ..Self::default()
        }
    }

    pub(super) fn append(&mut self, piece: Self) {
        let start = self.present;
        let real = |level: u32| {
            (level.checked_add(start)).map_or(u32::MAX, |it| it.saturating_sub(Self::BEFORE_PIECE))
        };
        self.present = real(piece.present);
        self.greatest = self.greatest.max(real(piece.greatest));
        let rise = real(piece.greatest).saturating_sub(self.least);
        self.greatest_rise = self.greatest_rise.max(piece.greatest_rise).max(rise);
        self.least = self.least.min(real(piece.least));
    }
}

impl Depth {
    #[inline(always)]
    pub fn enter(&mut self, elements: u32) {
        self.present += elements;
        self.greatest = self.greatest.max(self.present);
        self.greatest_rise = (self.greatest_rise).max(self.present.saturating_sub(self.least));
    }

    #[inline(always)]
    pub fn leave(&mut self, elements: u32) {
        self.present -= elements;
        self.least = self.least.min(self.present);
    }
}

impl DepthWatch {
    pub fn new(levels_above: u32) -> Self {
        Self {
            levels_above,
            streamed: 0,
        }
    }

    /// With `part` streamed, the document has this depth.
    pub fn add(&mut self, part: &Part, depth: Depth) {
        let depth = depth.greatest;
        let mut shallower = (depth > LIBXML2_LEVELS).then(|| Depths::of_part(part));
        let measured = shallower.as_mut().and_then(Iterator::next);
        let levels = measured.map_or(depth, |(_, levels)| self.levels_above + levels);
        self.streamed = self.streamed.max(levels);
    }

    /// `rest` is all that was not streamed, and `depth` that of the whole document.
    pub fn warning(&self, rest: Tree, depth: Depth, file: &str) -> Option<Diagnostic> {
        let Depth {
            greatest: depth,
            greatest_rise,
            ..
        } = depth;
        if depth <= LIBXML2_LEVELS {
            return None;
        }
        // Mostly it is one long list around the first token that makes a full tree deep.
        let estimate = (rest.shape == Shape::Full && rest.part().entries.len() >= MANY_ENTRIES)
            .then(|| (Shape::Flat, flat_depth_of_start(&rest) + greatest_rise))
            .filter(|&(_, at_most)| self.levels_above + at_most <= LIBXML2_LEVELS);
        let grammar = rest.grammar.clone();
        let advice = match estimate {
            Some(estimate) => self.advice([estimate]),
            None => self.advice(Depths::of_tree(rest, &grammar)),
        };
        Some(Diagnostic::warning(format!(
            "{file}: the tree is {depth} levels deep, and libxml2 stops at {LIBXML2_LEVELS}, JDK 25 at {JDK_LEVELS}; {advice}"
        )))
    }

    /// Names the first shape that fits both tools, or else the first that fits libxml2.
    fn advice(&self, depths: impl IntoIterator<Item = (Shape, u32)>) -> String {
        let mut fallback = None;
        for (shape, levels) in depths {
            let option = format!("--shape {shape:?}").to_lowercase();
            let levels = (self.levels_above + levels).max(self.streamed);
            if levels <= JDK_LEVELS {
                return format!("with {option} it fits both");
            } else if levels <= LIBXML2_LEVELS {
                fallback.get_or_insert(format!("with {option} it fits libxml2"));
            }
        }
        fallback.unwrap_or("it fits in no shape, so lift the tool's limit".to_owned())
    }
}
