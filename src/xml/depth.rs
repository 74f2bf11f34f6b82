//! The warning for a document that is too deep for other XML tools, and which shape would do.

use yaxx_text::diagnostic::Diagnostic;

use crate::tree::{Depths, Part, Shape, Tree};

/// The most levels that libxml2, and so lxml, takes by default. A deeper document gets the warning.
const LIBXML2_LEVELS: u32 = 256;

/// The same for JDK 25. Half of all C files are deeper in `full`, too many to warn of.
const JDK_LEVELS: u32 = 100;

/// Follows a document as it is written.
#[derive(Default)]
pub(crate) struct DepthWatch {
    /// A depth that the parts streamed so far would not pass in the compact shape.
    streamed: u32,
}

impl DepthWatch {
    /// With `part` streamed, the document is `depth` levels deep.
    pub fn add(&mut self, part: &Part, depth: u32) {
        let mut shallower = (depth > LIBXML2_LEVELS).then(|| Depths::of_part(part));
        let measured = shallower.as_mut().and_then(Iterator::next);
        self.streamed = (self.streamed).max(measured.map_or(depth, |(_, levels)| levels));
    }

    /// `rest` is all that was not streamed, and `depth` that of the whole document.
    pub fn warning(&self, rest: Tree, depth: u32, file: &str) -> Option<Diagnostic> {
        if depth <= LIBXML2_LEVELS {
            return None;
        }
        let grammar = rest.grammar.clone();
        let mut advice = None;
        for (shape, levels) in Depths::of_tree(rest, &grammar) {
            let option = |shape: Shape| format!("--shape {shape:?}").to_lowercase();
            let levels = levels.max(self.streamed);
            if levels <= JDK_LEVELS {
                advice = Some(format!("with {} it fits both", option(shape)));
                break;
            } else if levels <= LIBXML2_LEVELS {
                advice.get_or_insert(format!("with {} it fits libxml2", option(shape)));
            }
        }
        let advice = advice.unwrap_or("it fits in no shape, so lift the tool's limit".to_owned());
        Some(Diagnostic::warning(format!(
            "{file}: the tree is {depth} levels deep, and libxml2 stops at {LIBXML2_LEVELS}, JDK 25 at {JDK_LEVELS}; {advice}"
        )))
    }
}
