//! The names of the document format, which `docs/format.md` describes. Whatever writes, reads,
//! declares or queries a document takes them from here.

use yaxx_text::source::Kind;

/// For the grammar's symbols. It is the original YAXX's.
pub(crate) const SYNTAX_NAMESPACE: &str = "urn:YAcc-Xml-eXtension";
/// For all that is about the source and not its syntax.
pub(crate) const SOURCE_NAMESPACE: &str = "urn:yaxx:source:1";
pub(crate) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

pub(crate) const SYNTAX_PREFIX: &str = "yaxx";
pub(crate) const SOURCE_PREFIX: &str = "src";
/// What the root declares, each a prefix and its namespace.
pub(crate) const NAMESPACES: [(&str, &str); 2] = [
    (SYNTAX_PREFIX, SYNTAX_NAMESPACE),
    (SOURCE_PREFIX, SOURCE_NAMESPACE),
];

/// What comes before a symbol's name in its tags.
pub(super) const SYMBOL_START_TAG: &str = "<yaxx:";
pub(super) const SYMBOL_END_TAG: &str = "</yaxx:";

/// Of an element or an attribute, with its prefix resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    pub local: &'a str,
    /// Empty for no namespace.
    pub uri: &'a str,
}

/// An element or an attribute that the format itself defines.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub name: Name<'static>,
    /// With its prefix.
    pub written: &'static str,
}

macro_rules! source_term {
    ($local:literal) => {
        Term {
            name: Name {
                local: $local,
                uri: SOURCE_NAMESPACE,
            },
            written: concat!("src:", $local),
        }
    };
}

pub(crate) const SPACE: Term = source_term!("space");
pub(crate) const SKIP: Term = source_term!("skip");
/// In a [`SKIP`] that has code, the text that is none.
pub(crate) const TEXT: Term = source_term!("text");
/// Whole, since a document has about as many of these as it has tokens.
pub(super) const SPACE_TAGS: [&[u8]; 2] = [b"<src:space>", b"</src:space>"];

/// The root of a document that holds many files.
pub(crate) const ARCHIVE: Term = source_term!("archive");
/// One file of an archive. Its only child is the root of that file's tree.
pub(crate) const UNIT: Term = source_term!("unit");
/// On a [`UNIT`]: where its file belongs below some folder, with `/` between the names.
pub(crate) const PATH: Term = Term {
    name: Name {
        local: "path",
        uri: "",
    },
    written: "path",
};

/// On a tree's root, if the source is not UTF-8.
pub(crate) const ENCODING: Term = source_term!("encoding");
/// On a token that recovery assumed. Its value is `true`.
pub(crate) const MISSING: Term = source_term!("missing");
/// Of an element's start, and then of its end.
pub(crate) const POSITIONS: [Term; 4] = [
    source_term!("line"),
    source_term!("column"),
    source_term!("end-line"),
    source_term!("end-column"),
];
/// On a [`SKIP`] of a known sort. Its value is [`Kind::skip_name`].
pub(crate) const KIND: Term = Term {
    name: Name {
        local: "kind",
        uri: "",
    },
    written: "kind",
};

/// The target of the processing instruction that stands for a byte which XML cannot carry.
pub(crate) const BYTE_INSTRUCTION: &str = "yaxx-byte";

/// The element for skipped text.
pub(crate) fn trivia(kind: Kind) -> Term {
    match kind {
        Kind::SPACE => SPACE,
        Kind::TEXT => TEXT,
        _ => SKIP,
    }
}
