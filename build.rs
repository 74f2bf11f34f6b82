//! Builds the bundled grammars' tables, so that using one costs no start-up time.
//!
//! Each `grammars/NAME.y`, with its `.l` and `.yaxx`, becomes one entry of the list that
//! `src/language/bundled.rs` includes.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use yaxx_definition::{BuildOptions, Definition, NoFolders, ProgramFiles};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::File;

const NAMES: [&str; 7] = ["ansic", "csv", "fortran77", "java", "json", "sql", "xml"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammars");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let entries: Result<String, _> = NAMES.iter().map(|name| bundle(name, &folder)).collect();
    Ok(fs::write(
        folder.join("bundled.rs"),
        format!("&[{}]", entries?),
    )?)
}

/// Saves a grammar's tables and scanner in `folder`, and returns its entry of the list.
fn bundle(name: &str, folder: &Path) -> Result<String, Box<dyn Error>> {
    let read = |extension| -> Result<File, Box<dyn Error>> {
        let name = format!("{name}.{extension}");
        let bytes = fs::read(Path::new("grammars").join(&name))?;
        Ok(File::decode(name, bytes)?)
    };
    let definition = Definition::new(read("y")?, read("yaxx")?, BuildOptions::default());
    let mut definition = definition.map_err(refusal)?;
    let program = ProgramFiles {
        flex_file: Some(definition.files.add(read("l")?)),
        sources: Vec::new(),
    };
    let mut warnings = Vec::new();
    let tables = definition.tables(&mut warnings).map_err(refusal)?;
    let scanner = definition.scanner(&program, &tables.0, &mut NoFolders, &mut warnings);
    let scanner = scanner.map_err(refusal)?;
    let by_name = definition.scanners_by_name(&program, &tables.0, &mut NoFolders);
    let scanners = (scanner, by_name.map_err(refusal)?);
    if !warnings.is_empty() {
        return Err(refusal(warnings));
    }
    fs::write(
        folder.join(format!("{name}.tables")),
        postcard::to_stdvec(&tables)?,
    )?;
    fs::write(
        folder.join(format!("{name}.scanner")),
        postcard::to_stdvec(&scanners)?,
    )?;
    Ok(format!(
        "bundle!({name:?}, {:?}),\n",
        definition.hints.extensions
    ))
}

fn refusal(problems: Vec<Diagnostic>) -> Box<dyn Error> {
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    "a bundled grammar has faults".into()
}
