//! The grammars inside the library, with what the build script made of them.

use std::fmt;

use yaxx_lex::Scanner;
use yaxx_text::files::File;
use yaxx_yacc::automaton::Tables;
use yaxx_yacc::grammar::Grammar;

/// One of the grammars inside the library. [`Language::bundled`](crate::Language::bundled) loads it.
///
/// ```
/// let c = yaxx::Bundled::all().iter().find(|bundled| bundled.extensions().contains(&"c"));
/// assert_eq!(c.unwrap().name(), "ansic");
/// ```
pub struct Bundled {
    name: &'static str,
    extensions: &'static [&'static str],
    /// The text of its `.y`, `.yaxx` and `.l`.
    texts: [&'static str; 3],
    tables: &'static [u8],
    scanner: &'static [u8],
}

macro_rules! bundle {
    ($name:literal, $extensions:expr) => {
        Bundled {
            name: $name,
            extensions: &$extensions,
            texts: [
                include_str!(concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/grammars/",
                    $name,
                    ".y"
                )),
                include_str!(concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/grammars/",
                    $name,
                    ".yaxx"
                )),
                include_str!(concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/grammars/",
                    $name,
                    ".l"
                )),
            ],
            tables: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".tables")),
            scanner: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".scanner")),
        }
    };
}

static ALL: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

impl Bundled {
    /// In the order of their names.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The name to load it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Of its source files, without the dot. They are known without loading it.
    pub fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    /// By its name, with or without `.y`.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_suffix(".y").unwrap_or(name);
        ALL.iter().find(|bundled| bundled.name == name)
    }

    /// For a message about a name that is none of theirs.
    pub(crate) fn listing() -> String {
        let names: Vec<_> = ALL.iter().map(Self::name).collect();
        format!("the bundled grammars are {}", names.join(", "))
    }

    pub(super) fn grammar_file(&self) -> File {
        self.file("y", self.texts[0])
    }

    pub(super) fn hints_file(&self) -> File {
        self.file("yaxx", self.texts[1])
    }

    pub(super) fn scanner_file(&self) -> File {
        self.file("l", self.texts[2])
    }

    pub(super) fn tables(&self) -> (Grammar, Tables) {
        postcard::from_bytes(self.tables).expect("the build script wrote these types")
    }

    /// The usual one, and those of the hint `by-name`.
    pub(super) fn scanners(&self) -> (Scanner, Vec<Option<Scanner>>) {
        postcard::from_bytes(self.scanner).expect("the build script wrote these types")
    }

    fn file(&self, extension: &str, text: &'static str) -> File {
        File {
            name: format!("{}.{extension}", self.name),
            path: None,
            bytes: text.as_bytes().into(),
        }
    }
}

impl fmt::Debug for Bundled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Bundled").field(&self.name).finish()
    }
}
