//! Lines and columns for offsets that come in any order.

use std::sync::OnceLock;

use super::Cursor;
use crate::diagnostic::Position;

/// The most text that one look-up reads.
const STRIDE: usize = 256;

/// An index of one text, built when it is first asked.
#[derive(Clone, Debug, Default)]
pub struct Lines(OnceLock<Vec<Cursor>>);

impl Lines {
    pub fn position(&self, text: &[u8], offset: usize) -> Position {
        let checkpoints = self.0.get_or_init(|| {
            let mut cursor = Cursor::new(Position::START);
            let stop_at = |offset| {
                cursor.seek(text, offset);
                cursor
            };
            (0..=text.len()).step_by(STRIDE).map(stop_at).collect()
        });
        let mut cursor = checkpoints[offset.min(text.len()) / STRIDE];
        cursor.seek(text, offset)
    }
}
