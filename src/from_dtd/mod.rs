//! A Bison grammar and a Flex scanner for the documents that a DTD allows.
//!
//! The DTD's text (`files`, `input`) is read into content models (`reader`, `model`). Each model
//! becomes an automaton (`automata`), less what no document can use (`usable`), and the automata
//! become left-recursive rules (`rules`, `names`), which `write` puts into two templates.

mod automata;
mod files;
mod input;
mod model;
mod names;
mod reader;
mod rules;
mod usable;
mod write;

use std::io;
use std::path::Path;

use files::EntityFiles;
pub(crate) use input::MAX_EXPANDED_BYTES;
use names::Names;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;
use yaxx_yacc::automaton::Automaton;
use yaxx_yacc::grammar::Grammar;

pub(crate) struct Request<'a> {
    pub dtd: Vec<u8>,
    /// Names the DTD in messages; the files that it refers to are relative to this.
    pub path: &'a Path,
    /// Without it, any declared element may be the root.
    pub root: Option<&'a str>,
    /// What the pair will be called, less `.y` and `.l`: the scanner includes `STEM.tab.h`.
    pub stem: &'a str,
}

/// Gives the bytes of a file that an external parameter entity names.
pub(crate) type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(crate) struct Pair {
    pub grammar: String,
    pub scanner: String,
}

/// The pair and its warnings, or else the error.
pub(crate) fn from_dtd(
    request: Request,
    read_file: ReadFile,
) -> Result<(Pair, Vec<Diagnostic>), Diagnostic> {
    let mut files = EntityFiles::default();
    let main = files.add(request.path, request.dtd)?;
    let dtd = reader::read(&mut files, main, read_file)?;
    let usable = usable::select(&dtd, request.root, &mut files)?;
    let mut names = Names::default();
    let symbols = names.for_elements(&dtd, &usable);
    let rules = rules::build(&usable, &symbols, &mut names);
    let pair = Pair {
        grammar: write::grammar(&symbols, &rules),
        scanner: write::scanner(&symbols, request.stem)?,
    };
    check_size(&pair.grammar)?;
    Ok((pair, files.into_warnings()))
}

/// A grammar that is too large for yaxx to load is refused now, and not at its first use.
fn check_size(text: &str) -> Result<(), Diagnostic> {
    let (grammar, _) =
        Grammar::read(FileId::AT_HAND, text, &[]).map_err(|mut problems| problems.remove(0))?;
    Automaton::build(&grammar)
        .map(drop)
        .map_err(|problem| problem.note("--root leaves out the elements that one root cannot hold"))
}
