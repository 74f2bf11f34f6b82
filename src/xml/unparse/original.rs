//! Documents of the original YAXX, which kept no white space: `int main` is just two tokens.
//!
//! Such a document has an `id` on every element, and knows nothing of the `src:` namespace. Ours
//! declare that on the root even if they have no trivia, so adding `id`s to one changes nothing.

use yaxx_text::diagnostic::Diagnostic;

use crate::xml::{Key, Name, SYNTAX_NAMESPACE, Tag};

const ID: Name = Name {
    local: "id",
    uri: "",
};

pub(super) fn could_have_written(tag: &Tag) -> Result<bool, Diagnostic> {
    let mut has_id = false;
    for attribute in tag.attributes() {
        has_id |= matches!(attribute?, (Key::Attribute(ID), _));
    }
    Ok(has_id && tag.name.uri == SYNTAX_NAMESPACE)
}

/// Puts a space between the leaves of `source`, which end at `ends`.
pub(super) fn spaced(source: &[u8], ends: &[usize]) -> Vec<u8> {
    let starts = std::iter::once(&0).chain(ends);
    let leaves = starts.zip(ends).map(|(&start, &end)| &source[start..end]);
    // It wrote an empty rule as a start tag and an end tag on lines of their own.
    let tokens: Vec<_> = leaves
        .filter(|&leaf| !matches!(leaf, b"" | b"\n"))
        .collect();
    tokens.join(&b' ')
}
