//! Where the encoding that a document names is not quite the one that the decoder has.
//!
//! The decoder reads names as browsers do, for which `ISO-8859-1` is windows-1252 and `Shift_JIS`
//! is Microsoft's variant. XML tools mostly mean the standards themselves. So a document's byte 85
//! in ISO-8859-1 is U+0085, although the decoder gives `…`.

use std::borrow::Cow;

use encoding_rs::Encoding;
use yaxx_text::diagnostic::Diagnostic;

#[derive(Default)]
pub(super) enum Dialect {
    #[default]
    Exact,
    /// An ISO encoding, decoded as this Windows one, which has letters for the bytes 80 to 9F.
    WithControls(&'static Encoding),
    /// The decoder gives these characters for bytes that other tools write for other characters.
    Disputed(&'static str),
}

impl Dialect {
    /// For a document whose declaration has `label`, which the decoder takes for `encoding`.
    pub fn of(label: &str, encoding: &'static Encoding) -> Self {
        let label = label.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| label.contains(part));
        match encoding.name() {
            "windows-1252" | "windows-1254" | "windows-874" if !has(&["1252", "1254", "874"]) => {
                Self::WithControls(encoding)
            }
            "ISO-2022-JP" | "EUC-JP" | "Shift_JIS" if !has(&["windows", "932"]) => {
                Self::Disputed("―∥－～￠￡￢")
            }
            "GBK" if !has(&["gbk"]) => Self::Disputed("·—"),
            "Big5" => Self::Disputed("¯‧∕⊕⊙﹑﹨～￠￡￥￭"),
            "KOI8-U" if !has(&["ru"]) => Self::Disputed("ўЎ"),
            "macintosh" => Self::Disputed("∆"),
            _ => Self::Exact,
        }
    }

    /// The text that was meant, given what the decoder made of it.
    #[inline]
    pub fn correct<'a>(&self, text: Cow<'a, str>) -> Result<Cow<'a, str>, Diagnostic> {
        match *self {
            Self::Exact => Ok(text),
            Self::WithControls(encoding) => Ok(with_controls(&text, encoding).into()),
            Self::Disputed(disputed) => match text.chars().find(|&each| disputed.contains(each)) {
                None => Ok(text),
                Some(character) => Err(Diagnostic::error(format!(
                    "in the document's encoding, the bytes of {character:?} mean different characters to different tools"
                ))
                .note("have the tool that wrote it save it as UTF-8")),
            },
        }
    }
}

/// `encoding` has one byte for each character.
fn with_controls(text: &str, encoding: &'static Encoding) -> String {
    let (bytes, ..) = encoding.encode(text);
    let meant = |(character, &byte)| match byte {
        0x80..=0x9F => char::from(byte),
        _ => character,
    };
    text.chars().zip(bytes.iter()).map(meant).collect()
}
