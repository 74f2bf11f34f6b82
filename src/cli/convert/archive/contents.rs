//! Which files go into an archive, and under which paths.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Diagnostic;
use crate::cli::console::Outcome;
use crate::cli::convert::Args;
use crate::cli::destination::identity;
use crate::cli::inputs::{SourceFile, open_regular};
use crate::cli::languages::Languages;
use crate::cli::output_folder::Base;
use crate::xml::{ArchiveReader, UnitPath, is_generated_dtd};

pub(super) struct Contents {
    /// Each file once, in the archive's order, and among them what cannot go in.
    pub sources: Vec<Outcome<SourceFile>>,
    units: HashMap<PathBuf, Unit>,
}

pub(super) struct Unit {
    /// How many come before it.
    pub number: usize,
    pub path: UnitPath,
}

impl Contents {
    pub fn list(args: &Args, languages: &Languages) -> Outcome<Self> {
        let mut found = args.inputs.sources(languages)?;
        let results = own_results(args);
        found.retain(|source| {
            let file = (source.as_ref().ok()).and_then(|source| identity(source.path()?));
            !file.is_some_and(|file| results.contains(&file))
        });
        let base = Base::new(&args.inputs.paths, &found)
            .ok_or_else(|| Diagnostic::error("--archive needs files, not standard input"))?;

        let (mut sources, mut units) = (Vec::new(), HashMap::new());
        let mut owners: HashMap<UnitPath, PathBuf> = HashMap::new();
        for source in found {
            let Ok(named @ SourceFile(file)) = &source else {
                sources.push(source);
                continue;
            };
            let refusal = |reason| {
                Err(Diagnostic::error(format!("cannot archive {file:?}: {reason}")).into())
            };
            let path = match UnitPath::of(&base.path_to(named)) {
                Ok(path) => path,
                Err(reason) => {
                    sources.push(refusal(reason));
                    continue;
                }
            };
            match owners.get(&path) {
                None => {
                    owners.insert(path.clone(), file.clone());
                    let number = units.len();
                    units.insert(file.clone(), Unit { number, path });
                    sources.push(source);
                }
                // It was named twice, as by `src src/a.c`.
                Some(owner) if identity(owner) == identity(file) => {}
                // As with `a.c link/../a.c`.
                Some(_) => sources.push(refusal("another file has the same path in the archive")),
            }
        }
        Ok(Self { sources, units })
    }

    /// `source` is one of the `sources`.
    pub fn unit(&self, source: &SourceFile) -> &Unit {
        &self.units[&source.0]
    }
}

/// The files that this run writes, which may lie among its sources: `yaxx --archive . -o all.xml`
/// finds `all.xml` the second time. Only an earlier result counts, so that a real source at such a
/// path stays an input, and is not overwritten.
fn own_results(args: &Args) -> Vec<Handle> {
    let earlier = |path: &Path, is_result: fn(BufReader<File>) -> bool| {
        let is_result = is_result(BufReader::new(open_regular(path).ok()?));
        identity(path).filter(|_| is_result)
    };
    let archive = match args.output.output.as_deref().filter(|&path| path != "-") {
        Some(path) => earlier(path, |xml| ArchiveReader::new(xml).next_path().is_ok()),
        None => Handle::stdout().ok(),
    };
    let dtd = (args.dtd.as_deref()).and_then(|path| earlier(path, is_generated_dtd));
    archive.into_iter().chain(dtd).collect()
}
