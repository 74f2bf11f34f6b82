//! The `yaxx query` command that the page offers for a node, written for a POSIX shell.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::Path;

use serde::Serialize;

/// The page puts a node's XPath between the two parts.
#[derive(Serialize)]
pub(crate) struct QueryCommand {
    before: String,
    after: String,
}

impl QueryCommand {
    /// An option is its long name and its value. Without a `file` the command reads standard input.
    pub fn new(options: &[(&str, Option<OsString>)], file: Option<&Path>) -> Self {
        // With `=`, a value may start with a dash.
        let options = options.iter().map(|(name, value)| match value {
            Some(value) => format!("--{name}={} ", shell_word(value)),
            None => format!("--{name} "),
        });
        let file = file.map(|path| match path.as_os_str().as_encoded_bytes() {
            [b'-', ..] => Path::new(".").join(path),
            _ => path.to_owned(),
        });
        Self {
            before: format!("yaxx query {}", options.collect::<String>()),
            after: file.map_or(String::new(), |path| {
                format!(" {}", shell_word(path.as_os_str()))
            }),
        }
    }
}

fn shell_word(word: &OsStr) -> String {
    let is_plain = |each: char| each.is_ascii_alphanumeric() || "_-./".contains(each);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Some(text) if !text.contains(char::is_control) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        // A line break or a byte that is not UTF-8 would not survive the page and the clipboard.
        _ => {
            let mut escaped = String::new();
            for &byte in word.as_encoded_bytes() {
                match is_plain(byte.into()) {
                    true => escaped.push(byte.into()),
                    false => write!(escaped, "\\{byte:03o}").expect("a string takes any text"),
                }
            }
            format!("$'{escaped}'")
        }
    }
}
