//! How an `#include` reaches a file, although this crate opens none.

use std::collections::BTreeMap;
use std::rc::Rc;

use yaxx_lex::Includes;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Files};

/// Whatever knows the folders that a language may read.
pub trait IncludeFinder {
    /// The file that `from` means by a name, which is added to `files` when first read. `None`
    /// passes over the include, and an error refuses the language.
    fn find(
        &mut self,
        name: &str,
        is_quoted: bool,
        from: FileId,
        files: &mut Files,
    ) -> Result<Option<FileId>, Diagnostic>;
}

/// Passes over every include.
pub struct NoFolders;

impl IncludeFinder for NoFolders {
    fn find(
        &mut self,
        _: &str,
        _: bool,
        _: FileId,
        _: &mut Files,
    ) -> Result<Option<FileId>, Diagnostic> {
        Ok(None)
    }
}

/// Serves one reading of the C. The reader has no way to fail at an include, so the first error
/// waits here until it has finished.
pub(crate) struct Opener<'a> {
    finder: &'a mut dyn IncludeFinder,
    files: &'a mut Files,
    /// A header is often included many times.
    texts: BTreeMap<FileId, Rc<[u8]>>,
    pub error: Option<Diagnostic>,
}

impl<'a> Opener<'a> {
    pub fn new(finder: &'a mut dyn IncludeFinder, files: &'a mut Files) -> Self {
        Self {
            finder,
            files,
            texts: BTreeMap::new(),
            error: None,
        }
    }

    /// A copy, which can be held while more files are added.
    pub fn text(&mut self, file: FileId) -> Rc<[u8]> {
        let copy = || Rc::from(&*self.files[file].bytes);
        self.texts.entry(file).or_insert_with(copy).clone()
    }
}

impl Includes for Opener<'_> {
    fn open(&mut self, name: &str, is_quoted: bool, from: FileId) -> Option<(FileId, Rc<[u8]>)> {
        if self.error.is_some() {
            return None;
        }
        let found = self.finder.find(name, is_quoted, from, self.files);
        let file = found.map_err(|error| self.error = Some(error)).ok()??;
        Some((file, self.text(file)))
    }
}
