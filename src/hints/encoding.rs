//! The `declared-encoding` hint: where a source names its own encoding.

use regex_automata::meta::Regex;
use yaxx_text::source::Encoding;

#[derive(Debug)]
pub(crate) struct DeclaredEncoding {
    /// It fits the start of a source, and its first group is the encoding's name.
    pub pattern: Regex,
}

impl DeclaredEncoding {
    /// How much of a source is searched.
    pub const REACH: usize = 1024;

    /// `None` if the bytes name no encoding, or one that is not known.
    pub fn of(&self, bytes: &[u8]) -> Option<Encoding> {
        let start = &bytes[..bytes.len().min(Self::REACH)];
        let mut groups = self.pattern.create_captures();
        self.pattern.captures(start, &mut groups);
        let label = str::from_utf8(&start[groups.get_group(1)?]).ok()?;
        Encoding::for_label(label).map(Encoding::if_read_as_ascii)
    }
}
