//! Input in other encodings, turned into UTF-8 only if it can be turned back.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::Diagnostic;

/// An encoding of the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// Gives the text as UTF-8, and the encoding that it had if that was another. A byte order mark
/// overrules `requested` and stays in the text; UTF-8 is left untouched, valid or not.
pub fn decode(
    bytes: Vec<u8>,
    requested: Option<Encoding>,
) -> Result<(Vec<u8>, Option<Encoding>), Diagnostic> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(
            Diagnostic::error("the input is UTF-32, which is not supported")
                .note("convert it to UTF-8 or UTF-16"),
        );
    }
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| Encoding(encoding));
    let Some(encoding) = marked.or(requested).filter(|encoding| !encoding.is_utf8()) else {
        return Ok((bytes, None));
    };
    let (text, is_malformed) = encoding.0.decode_without_bom_handling(&bytes);
    let (restored, _) = encoding.encode_lossy(&text);
    if restored == bytes {
        return Ok((text.into_owned().into_bytes(), Some(encoding)));
    }
    let name = encoding.name();
    let offset = restored
        .iter()
        .zip(&bytes)
        .take_while(|(a, b)| a == b)
        .count();
    Err(Diagnostic::error(if is_malformed {
        format!("the input is not valid {name} near byte {offset}")
    } else {
        format!("the input would not come back byte for byte from {name}, near byte {offset}")
    })
    .note("name its true encoding with --encoding, or convert it to UTF-8"))
}

/// The label of the UTF-16 that text seems to be in, as it starts with two letters padded by NULs.
pub fn unmarked_utf16(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some("utf-16le"),
        [0, 1..=255, 0, 1..=255, ..] => Some("utf-16be"),
        _ => None,
    }
}

impl Encoding {
    /// Accepts the standard's labels, such as `latin1`, `utf-16be` and `Shift_JIS`.
    pub fn for_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// Text whose declaration could be read as ASCII is not UTF-16, whatever that says. As in the
    /// standard, it is then UTF-8.
    pub fn if_read_as_ascii(self) -> Self {
        Self(self.0.output_encoding())
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    /// Adds no byte order mark: text that had one still starts with U+FEFF.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, Diagnostic> {
        let (bytes, is_lossy) = self.encode_lossy(text);
        if !is_lossy {
            return Ok(bytes);
        }
        let is_missing = |character: &&str| self.encode_lossy(character).1;
        let missing = text
            .split_inclusive(|_| true)
            .find(is_missing)
            .unwrap_or_default();
        Err(Diagnostic::error(format!(
            "{missing:?} cannot be written in {}",
            self.name()
        )))
    }

    /// The bytes, and whether a character had to be replaced.
    fn encode_lossy(self, text: &str) -> (Vec<u8>, bool) {
        // encoding_rs decodes UTF-16 but does not encode it.
        if self.0 == UTF_16LE {
            (
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                false,
            )
        } else if self.0 == UTF_16BE {
            (
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                false,
            )
        } else {
            let (bytes, _, is_lossy) = self.0.encode(text);
            (bytes.into_owned(), is_lossy)
        }
    }
}

#[cfg(test)]
mod tests;
