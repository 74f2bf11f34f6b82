//! Many trees as one document: the elements around them, and the paths that those carry.

use std::io::{self, Read, Write};
use std::path::{Component, Path};

use super::characters::is_xml_character;
use super::decorated::indentation;
use super::format::{ARCHIVE, NAMESPACES, PATH, UNIT};
use super::write::prolog;

/// How many elements enclose a unit, and how many enclose its tree.
const UNIT_LEVEL: u32 = 1;
pub(super) const TREE_LEVEL: u32 = 2;

pub(crate) struct ArchiveWriter<W> {
    out: W,
    pretty: bool,
    /// All that precedes the first unit, until it is written.
    start: String,
}

/// The path of a unit's file. It is relative and only goes down, and an attribute can hold it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct UnitPath(String);

impl<W: Write> ArchiveWriter<W> {
    /// Writes nothing yet.
    pub fn new(out: W, pretty: bool, dtd_uri: Option<&str>) -> Self {
        let root = ARCHIVE.written;
        let prefixes = NAMESPACES.map(|(prefix, uri)| format!(" xmlns:{prefix}=\"{uri}\""));
        let start = format!("{}<{root}{}>\n", prolog(root, dtd_uri), prefixes.concat());
        Self { out, pretty, start }
    }

    /// `tree` is XML that was written with `is_in_archive`.
    pub fn add(&mut self, path: &UnitPath, mut tree: impl Read) -> io::Result<()> {
        let (unit, attribute, path) = (UNIT.written, PATH.written, path.escaped());
        self.begin()?;
        self.indent(UNIT_LEVEL)?;
        write!(self.out, "<{unit} {attribute}=\"{path}\">")?;
        self.new_line(TREE_LEVEL)?;
        io::copy(&mut tree, &mut self.out)?;
        self.new_line(UNIT_LEVEL)?;
        writeln!(self.out, "</{unit}>")
    }

    pub fn has_units(&self) -> bool {
        self.start.is_empty()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.begin()?;
        writeln!(self.out, "</{}>", ARCHIVE.written)?;
        self.out.flush()
    }

    fn begin(&mut self) -> io::Result<()> {
        self.out
            .write_all(std::mem::take(&mut self.start).as_bytes())
    }

    fn new_line(&mut self, level: u32) -> io::Result<()> {
        if self.pretty {
            self.out.write_all(b"\n")?;
        }
        self.indent(level)
    }

    fn indent(&mut self, level: u32) -> io::Result<()> {
        let level = if self.pretty { level } else { 0 };
        self.out.write_all(indentation(level as usize))
    }
}

impl UnitPath {
    /// From an attribute's value. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if !text.chars().all(is_xml_character) {
            return Err("its path has a character that XML cannot hold");
        }
        if text.starts_with('/') {
            return Err("its path is absolute");
        }
        match text.split('/').find(|name| !is_file_name(name)) {
            None => Ok(Self(text.to_owned())),
            Some("..") => Err("its path has `..`"),
            Some(_) => Err("a part of its path is empty, or is not a file's name"),
        }
    }

    /// From a relative path of this system.
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        let names: Option<Vec<_>> = path.iter().map(|name| name.to_str()).collect();
        Self::parse(&names.ok_or("its path is not UTF-8")?.join("/"))
    }

    /// The folders' names, and then the file's.
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split('/')
    }

    /// A parser would turn a tab or a line break in an attribute into a space.
    fn escaped(&self) -> String {
        let escape = |character| match character {
            '&' => "&amp;".to_owned(),
            '<' => "&lt;".to_owned(),
            '"' => "&quot;".to_owned(),
            '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
            _ => character.to_string(),
        };
        self.0.chars().map(escape).collect()
    }
}

/// On Windows, `a\b` is two names, and a colon marks a drive or a file's hidden stream.
fn is_file_name(name: &str) -> bool {
    let first = Path::new(name).components().next();
    first == Some(Component::Normal(name.as_ref())) && !(cfg!(windows) && name.contains(':'))
}
