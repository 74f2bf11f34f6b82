//! Doors to the readers that the library keeps private. They exist only for the fuzz targets.

use yaxx_text::diagnostic::Diagnostic;

use crate::query::{self, Editable, Flattened};

/// The document as `annotate` would write it back, if it takes it.
pub fn copy_document(document: &[u8]) -> Option<Vec<u8>> {
    let editable = Editable::read(document, &mut Vec::new()).ok()?;
    let mut copy = Vec::new();
    query::write::document(&Flattened::new(&editable).ok()?, &mut copy).ok()?;
    Some(copy)
}

/// The grammar and the scanner. Every external entity holds `entity`.
pub fn from_dtd(dtd: &[u8], entity: &[u8]) -> Result<(String, String), Diagnostic> {
    let request = crate::from_dtd::Request {
        dtd: dtd.to_vec(),
        path: "book.dtd".as_ref(),
        root: None,
        stem: "book",
    };
    let (pair, _) = crate::from_dtd::from_dtd(request, &mut |_| Ok(entity.to_vec()))?;
    Ok((pair.grammar, pair.scanner))
}

/// What is wrong with a `yaxx.toml` in the working folder, or with its rules.
pub fn problems_of_project(text: &[u8]) -> Vec<Diagnostic> {
    crate::cli::lint::problems_of_project(text)
}

/// The paths of the files that an archive would restore, below some folder.
pub fn paths_restored(archive: &[u8]) -> Vec<std::path::PathBuf> {
    let (mut reader, mut paths) = (crate::xml::ArchiveReader::new(archive), Vec::new());
    while let Ok(Some(path)) = reader.next_path() {
        if let Ok(path) = crate::xml::UnitPath::parse(&path) {
            if reader.restore(std::io::sink()).is_err() {
                break;
            }
            paths.push(path.names().collect());
        }
    }
    paths
}
