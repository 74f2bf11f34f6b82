//! Builds the bundled grammars' tables, so that using one costs no start-up time.
//! It does so with the crate's own modules, by the same steps as for a user's grammar.

#![allow(
    dead_code,
    unused_imports,
    reason = "only the modules' building half is used here"
)]

#[path = "src/automaton/mod.rs"]
mod automaton;
#[path = "src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "src/grammar/mod.rs"]
mod grammar;
#[path = "src/language"]
mod language {
    pub(crate) mod bundled;
    pub(crate) mod definition;
    mod file;
    mod hints;
}
#[path = "src/scanner/mod.rs"]
mod scanner;
#[path = "src/source/mod.rs"]
mod source;
#[path = "src/words.rs"]
mod words;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use diagnostic::Diagnostic;
use language::bundled::BUNDLED;
use language::definition::{Definition, LoadOptions};

fn main() -> Result<(), Box<dyn Error>> {
    // Every input is compiled in, so a change to one rebuilds and reruns this script.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut list = String::new();
    for bundled in BUNDLED {
        let (name, options) = (bundled.name, LoadOptions::default());
        let definition = Definition::bundled(bundled, &options).map_err(refusal)?;
        let mut warnings = Vec::new();
        let compiled = definition.compile(&mut warnings).map_err(refusal)?;
        if !warnings.is_empty() {
            return Err(refusal(warnings));
        }
        fs::write(folder.join(name), postcard::to_stdvec(&compiled)?)?;
        list += &format!(
            "Prebuilt {{ name: {name:?}, extensions: &{:?}, compiled: include_bytes!({name:?}) }},\n",
            definition.extensions()
        );
    }
    Ok(fs::write(folder.join("prebuilt.rs"), format!("&[{list}]"))?)
}

fn refusal(problems: Vec<Diagnostic>) -> Box<dyn Error> {
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    "a bundled grammar has faults".into()
}
