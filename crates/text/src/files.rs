//! The files that define a language, and spans that know which of them they are in.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Position};
use crate::source::{BOM, decode, locate_by, unmarked_utf16};

/// Text in UTF-8, without a byte order mark, and the name that messages give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub name: String,
    /// Where it was read from, unless it came from memory.
    pub path: Option<PathBuf>,
    pub bytes: Cow<'static, [u8]>,
}

/// Files, each under the id that its spans carry.
#[derive(Clone, Debug, Default)]
pub struct Files(Vec<File>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(u32);

/// Some bytes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl File {
    /// From bytes as an editor may have saved them.
    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let refusal = |reason: &str| Diagnostic::error(format!("cannot read {name}: {reason}"));
        if unmarked_utf16(&bytes).is_some() {
            return Err(
                refusal("it seems to be UTF-16 without a byte order mark").note("save it as UTF-8")
            );
        }
        let (bytes, _) = decode(bytes, None).map_err(|problem| refusal(&problem.message))?;
        Ok(Self {
            name,
            path: None,
            bytes: bytes.strip_prefix(BOM).unwrap_or(&bytes).to_vec().into(),
        })
    }

    /// With any invalid bytes replaced, so that spans of its text are spans of its bytes.
    pub fn into_valid(mut self) -> Self {
        if let Cow::Owned(text) = self.text() {
            self.bytes = text.into_bytes().into();
        }
        self
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

impl Files {
    /// Ids count up in the order in which files are added.
    pub fn add(&mut self, file: File) -> FileId {
        self.0.push(file);
        FileId(self.0.len() as u32 - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter()
    }

    /// Gives each label its line and column, and an excerpt of its file.
    pub fn locate(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        locate_by(&mut diagnostics, |id| {
            let file = self.0.get(id.0 as usize)?;
            Some((&*file.name, &*file.bytes, Position::START))
        });
        diagnostics
    }
}

impl std::ops::Index<FileId> for Files {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.0[id.0 as usize]
    }
}

impl FileId {
    /// The one text that some code is working on, such as a source being parsed or an XPath.
    /// A plain range converts to a span in it. Whoever holds that text locates these spans, or
    /// moves them into a file with [`Diagnostic::in_file`].
    pub const AT_HAND: Self = Self(u32::MAX);

    pub fn span(self, Range { start, end }: Range<usize>) -> Span {
        Span {
            file: self,
            start,
            end,
        }
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// From the same start to another end.
    pub fn until(self, end: usize) -> Self {
        Self { end, ..self }
    }
}

impl std::ops::Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        FileId::AT_HAND.span(range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_diagnostic_can_point_into_several_files() {
        let mut files = Files::default();
        let [grammar, header] = [("g.y", "a\nbc"), ("g.h", "\n\n d")]
            .map(|(name, text)| files.add(File::decode(name.into(), text.into()).unwrap()));
        let problem = Diagnostic::error("twice").at(3..4).at(header.span(3..4));
        let located = files.locate(vec![problem.in_file(grammar)]);
        let places = located[0].labels.iter().flat_map(|label| &label.place);
        let places: Vec<_> = places
            .map(|place| (&*place.file, place.position.line))
            .collect();
        assert_eq!(places, [("g.y", 2), ("g.h", 3)]);
    }
}
