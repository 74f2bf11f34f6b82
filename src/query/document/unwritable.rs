//! The bytes that XML cannot carry. A document has an instruction for each, so they are in no string value.

use std::borrow::Cow;
use std::ops::Range;

use crate::tree::Index;
use crate::xml::is_xml_character;

pub(super) struct Unwritable<'t> {
    /// Ascending, and nearly always none.
    offsets: Vec<usize>,
    /// The text without them.
    rest: Cow<'t, str>,
}

impl<'t> Unwritable<'t> {
    /// Each leaf is judged alone, since a scanner may cut a character in two.
    pub fn new(text: &'t [u8], index: &Index) -> Self {
        let is_plain = |byte: &u8| matches!(byte, b' '..0x80 | b'\n' | b'\t' | b'\r');
        let mut offsets = Vec::new();
        for span in index
            .leaf_spans()
            .filter(|span| !text[span.clone()].iter().all(is_plain))
        {
            find(&text[span.clone()], span.start, &mut offsets);
        }
        let rest = match str::from_utf8(text) {
            Ok(text) if offsets.is_empty() => Cow::Borrowed(text),
            _ => {
                let starts = [0]
                    .into_iter()
                    .chain(offsets.iter().map(|offset| offset + 1));
                let ends = offsets.iter().copied().chain([text.len()]);
                let pieces = starts.zip(ends).map(|(start, end)| &text[start..end]);
                Cow::Owned(pieces.map(String::from_utf8_lossy).collect())
            }
        };
        Self { offsets, rest }
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.offsets.binary_search(&offset).is_ok()
    }

    /// What XML can carry of a span of whole pieces.
    pub fn text(&self, span: Range<usize>) -> &str {
        &self.rest[span.start - self.before(span.start)..span.end - self.before(span.end)]
    }

    /// The piece of a leaf that holds `offset`: one unwritable byte, or all the text between two.
    pub fn piece(&self, leaf: Range<usize>, offset: usize) -> Range<usize> {
        let (before, rest) = self.offsets.split_at(self.before(offset));
        if rest.first() == Some(&offset) {
            return offset..offset + 1;
        }
        let start = before.last().map_or(0, |byte| byte + 1).max(leaf.start);
        start..rest.first().map_or(leaf.end, |&byte| byte.min(leaf.end))
    }

    fn before(&self, offset: usize) -> usize {
        self.offsets.partition_point(|&byte| byte < offset)
    }
}

fn find(bytes: &[u8], mut offset: usize, offsets: &mut Vec<usize>) {
    for chunk in bytes.utf8_chunks() {
        let characters = chunk.valid().chars();
        let runs = characters.map(|character| (character.len_utf8(), is_xml_character(character)));
        for (length, is_writable) in runs.chain([(chunk.invalid().len(), false)]) {
            if !is_writable {
                offsets.extend(offset..offset + length);
            }
            offset += length;
        }
    }
}
