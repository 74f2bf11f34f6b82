//! A tree as XML, and the way back.

use std::fmt;
use std::io::{self, BufRead, Write};

use xot::Xot;
use yaxx_text::diagnostic::Diagnostic;

use super::{Error, Tree};
use crate::query::Editable;
use crate::xml::{self, UnparseError, XmlOptions};

/// A [`Tree`] as the document that the command line writes for it. `to_string` gives its text.
///
/// ```
/// let tree = yaxx::Language::bundled("json")?.parse("[1]")?;
/// let mut document = Vec::new();
/// tree.xml().pretty(true).positions(true).write_to(&mut document)?;
/// assert!(String::from_utf8(document)?.contains("<yaxx:NUMBER src:line=\"1\" src:column=\"2\""));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Xml<'a> {
    tree: &'a Tree,
    options: XmlOptions,
}

impl<'a> Xml<'a> {
    pub(super) fn new(tree: &'a Tree) -> Self {
        let options = XmlOptions::default();
        Self { tree, options }
    }

    /// Whether to indent the text.
    pub fn pretty(mut self, yes: bool) -> Self {
        self.options.pretty = yes;
        self
    }

    /// Whether to give every element its lines and columns.
    pub fn positions(mut self, yes: bool) -> Self {
        self.options.positions = yes;
        self
    }

    /// Writes the document in large pieces, so `out` needs no buffer.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        xml::write(&self.tree.derivation, &self.options, &mut out)
    }

    /// The document as a tree that can be changed, and its document node. It is never indented.
    ///
    /// `xot`'s serializer writes a CR as it is, and XML parsers then take it for a line feed.
    /// To keep the source's CRs, replace each with `&#13;` in the text that `xot` writes.
    ///
    /// ```
    /// let tree = yaxx::Language::bundled("json")?.parse("[1,\r\n2]")?;
    /// let (mut xot, document) = tree.xml().to_xot()?;
    /// let two = xot.descendants(document).find(|&node| xot.text_str(node) == Some("2"));
    /// xot.text_mut(two.unwrap()).unwrap().set("3");
    /// let changed = xot.to_string(document)?.replace('\r', "&#13;");
    /// assert_eq!(yaxx::unparse(changed.as_bytes())?, b"[1,\r\n3]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_xot(&self) -> Result<(Xot, xot::Node), Error> {
        let editable = Editable::from_tree(&self.tree.document(self.options.positions))?;
        Ok((editable.xot, editable.root))
    }
}

impl fmt::Display for Xml<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut document = Vec::new();
        self.write_to(&mut document).map_err(|_| fmt::Error)?;
        formatter.write_str(&String::from_utf8_lossy(&document))
    }
}

/// The source that a document holds, byte for byte, in its original encoding. It needs no
/// grammar, and opens no file that the document names. An archive of many files is refused.
pub fn unparse(document: impl BufRead) -> Result<Vec<u8>, Error> {
    let mut source = Vec::new();
    unparse_to(document, &mut source).map(|()| source)
}

/// As [`unparse`], for a document of any size. After an error, `out` may have been
/// given part of the source.
pub fn unparse_to(document: impl BufRead, out: impl Write) -> Result<(), Error> {
    xml::unparse(document, out).map_err(|error| match error {
        UnparseError::Document(problem) => problem.into(),
        UnparseError::Archive => {
            Diagnostic::error("the document is an archive, which holds files and not one source")
                .note("`yaxx unparse --out-dir FOLDER` restores them")
                .into()
        }
        UnparseError::Io(error) => Error::writing(error),
    })
}
