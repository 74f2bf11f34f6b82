//! Cuts a tree into stretches of its document, each of which can be walked by itself.

use super::{Part, Window};

/// Tokens are counted so many lexemes at a time, which compiles to vector instructions.
const BLOCK: usize = 64;

impl<'a> Part<'a> {
    /// Each has at least so many entries. All but the last end with a token, so that it is plain
    /// where the skipped text goes on.
    pub fn pieces(self, size: usize) -> impl Iterator<Item = Part<'a>> {
        let (entries, kinds) = (self.entries, &self.lexemes.kinds);
        let mut start = Some((0, 0));
        std::iter::from_fn(move || {
            let (entry, lexeme) = start?;
            let last = (entry + size..entries.len()).find(|&it| entries[it].label.is_token());
            start = last.map(|last| {
                let mut wanted = entries[entry..=last]
                    .iter()
                    .filter(|it| it.label.is_token())
                    .count();
                let mut end = lexeme;
                while wanted > 0 {
                    let block = &kinds[end..end + wanted.min(BLOCK)];
                    wanted -=
                        usize::from(block.iter().map(|it| u8::from(it.is_token())).sum::<u8>());
                    end += block.len();
                }
                (last + 1, end)
            });
            let end = start.unwrap_or((entries.len(), kinds.len()));
            Some(Part {
                is_first: self.is_first && entry == 0,
                is_last: self.is_last && start.is_none(),
                window: Some(Window {
                    entries: [entry, end.0],
                    lexemes: [lexeme, end.1],
                }),
                ..self
            })
        })
    }
}
