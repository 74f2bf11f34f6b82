//! The way back from an archive: a unit at a time, each restored as a document would be.

use std::io::{BufRead, Write};

use yaxx_text::diagnostic::Diagnostic;

use super::{Restorer, UnparseError, is_syntax};
use crate::xml::format::{ARCHIVE, PATH, UNIT};
use crate::xml::{Handler, Key, Tag, XmlReader};

/// Call `next_path`, and then `restore` if that file is wanted.
pub(crate) struct ArchiveReader<R> {
    reader: XmlReader<R>,
    units: Units,
}

/// Finds the units, and passes what is inside each to a restorer of its own.
#[derive(Default)]
struct Units {
    is_archive: bool,
    /// Of a unit that has begun, until the caller takes it.
    path: Option<String>,
    /// The open elements from the unit down, so none between units.
    depth: usize,
    restorer: Restorer,
}

impl<R: BufRead> ArchiveReader<R> {
    pub fn new(xml: R) -> Self {
        Self {
            reader: XmlReader::new(xml),
            units: Units::default(),
        }
    }

    /// Goes to the next unit. Its path is as the document gives it, and so may lead anywhere.
    pub fn next_path(&mut self) -> Result<Option<String>, Diagnostic> {
        while self.units.path.is_none() && self.reader.advance(&mut self.units)? {
            // Keeps a unit that is passed over from filling the memory.
            let _ = self.units.restorer.write_settled(&mut std::io::sink());
        }
        if !self.units.is_archive {
            return Err(not_an_archive());
        }
        Ok(self.units.path.take())
    }

    /// Writes the source of the present unit. After an error, part of it may have been written.
    pub fn restore(&mut self, mut out: impl Write) -> Result<(), UnparseError> {
        while self.units.depth > 0 {
            (self.reader.advance(&mut self.units)).map_err(UnparseError::Document)?;
            self.units.restorer.write_settled(&mut out)?;
        }
        let restorer = std::mem::take(&mut self.units.restorer);
        if !restorer.has_syntax {
            let problem = Diagnostic::error(format!("a {} holds no tree", UNIT.written));
            return Err(UnparseError::Document(problem));
        }
        restorer.write_rest(out)
    }
}

impl Handler for Units {
    fn open(&mut self, tag: &Tag) -> Result<(), Diagnostic> {
        if self.depth == 0 {
            return self.open_between_units(tag);
        }
        self.depth += 1;
        self.restorer.open(tag)?;
        // The original YAXX wrote no archives, whatever `id`s a tree has been given.
        self.restorer.is_original = false;
        if self.restorer.has_met_archive {
            return Err(misplaced(tag, "inside"));
        }
        Ok(())
    }

    fn close(&mut self) {
        if self.depth > 1 {
            self.restorer.close();
        }
        self.depth = self.depth.saturating_sub(1);
    }

    fn text(&mut self, text: &str) {
        self.restorer.text(text);
    }

    fn instruction(&mut self, target: &str, data: &str) -> Result<(), Diagnostic> {
        self.restorer.instruction(target, data)
    }
}

impl Units {
    fn open_between_units(&mut self, tag: &Tag) -> Result<(), Diagnostic> {
        if tag.name == UNIT.name {
            *self = Self {
                is_archive: true,
                path: Some(path_of(tag)?),
                depth: 1,
                restorer: Restorer::default(),
            };
        } else if tag.name == ARCHIVE.name {
            self.is_archive = true;
        } else if is_syntax(tag) {
            // Its text would belong to no file.
            return Err(if self.is_archive {
                misplaced(tag, "outside")
            } else {
                not_an_archive()
            });
        }
        Ok(())
    }
}

fn path_of(unit: &Tag) -> Result<String, Diagnostic> {
    let mut path = None;
    for attribute in unit.attributes() {
        if let (Key::Attribute(name), value) = attribute?
            && name == PATH.name
        {
            path = Some(value.into_owned());
        }
    }
    path.ok_or_else(|| Diagnostic::error(format!("a {} has no {}", UNIT.written, PATH.written)))
}

fn misplaced(tag: &Tag, place: &str) -> Diagnostic {
    let (name, unit) = (tag.name.local, UNIT.written);
    Diagnostic::error(format!("the element {name} cannot stand {place} a {unit}"))
}

fn not_an_archive() -> Diagnostic {
    Diagnostic::error("the document is not an archive, so it names no files")
        .note("without --out-dir, `yaxx unparse` restores the source of a single document")
}
