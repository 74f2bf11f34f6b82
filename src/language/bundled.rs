//! The grammars inside the binary. They load through the same door as a user's.

use std::path::Path;

use super::file::File;

pub(crate) struct Bundled {
    pub name: &'static str,
    pub(super) grammar: &'static str,
    pub(super) scanner: &'static str,
    pub(super) hints: &'static str,
}

macro_rules! bundle {
    ($($name:literal),*) => {
        &[$(Bundled {
            name: $name,
            grammar: include_str!(concat!("../../grammars/", $name, ".y")),
            scanner: include_str!(concat!("../../grammars/", $name, ".l")),
            hints: include_str!(concat!("../../grammars/", $name, ".yaxx")),
        }),*]
    };
}

pub(crate) const BUNDLED: &[Bundled] =
    bundle!("ansic", "csv", "fortran77", "java", "json", "sql", "xml");

impl Bundled {
    /// By its name, with or without `.y`.
    pub fn named(name: &Path) -> Option<&'static Self> {
        let name = name.to_str()?;
        BUNDLED
            .iter()
            .find(|bundled| bundled.name == name.strip_suffix(".y").unwrap_or(name))
    }

    /// For a message about a name that is none of theirs.
    pub fn listing() -> String {
        let names: Vec<_> = BUNDLED.iter().map(|bundled| bundled.name).collect();
        format!("the bundled grammars are {}", names.join(", "))
    }

    pub(super) fn file(&self, extension: &str, text: &'static str) -> File {
        File {
            name: format!("{}.{extension}", self.name),
            bytes: text.as_bytes().into(),
        }
    }
}
