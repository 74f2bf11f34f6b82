//! Doors to the readers that the library keeps private. They exist only under `cargo fuzz`.

use std::sync::LazyLock;

use crate::diagnostic::Diagnostic;
use crate::language::{Definition, Language, LoadOptions, ParseOptions};
use crate::query::{self, Binding, Editable, Failure, Flattened, Rewrite, Template, XPath};
use crate::tree::Tree;

/// The document as `annotate` would write it back, if it takes it.
pub fn copy_document(document: &[u8]) -> Option<Vec<u8>> {
    let editable = Editable::read(document, &mut Vec::new()).ok()?;
    let mut copy = Vec::new();
    query::write::document(&Flattened::new(&editable).ok()?, &mut copy).ok()?;
    Some(copy)
}

/// Rewrites a small tree that has every kind of node.
pub fn rewrite(xpath: &str, template: &str) -> Result<Vec<u8>, Vec<Diagnostic>> {
    static JSON: LazyLock<(Language, Tree)> = LazyLock::new(|| {
        let options = LoadOptions::default();
        let definition = Definition::find("json".as_ref(), &options).unwrap();
        let language = definition.language(&mut Vec::new()).unwrap();
        let source = b"{\"\xC3\xA9\xFF\": [1, 2.5],\r\n\"b\": {}".to_vec();
        let options = ParseOptions {
            recover: true,
            ..ParseOptions::default()
        };
        let tree = language.parse("", source, options).unwrap().tree.unwrap();
        (language, tree)
    });
    let xpath = XPath::new(xpath, &Binding::standard())?;
    xpath.require_nodes("rewrite")?;
    let rewrite = Rewrite {
        xpath: &xpath,
        template: &Template::new(template)?,
        has_positions: true,
        is_checked: true,
    };
    match rewrite.apply(&JSON.0, "", &JSON.1, &mut Vec::new()) {
        Ok(rewritten) => Ok(rewritten.source),
        Err(Failure::Refused(problems)) => Err(problems),
        Err(Failure::Trouble(problem)) => Err(problem.into()),
    }
}

/// The grammar and the scanner. Every external entity holds `entity`.
pub fn from_dtd(dtd: &[u8], entity: &[u8]) -> Result<(String, String), Diagnostic> {
    let request = crate::from_dtd::Request {
        dtd: dtd.to_vec(),
        path: "book.dtd".as_ref(),
        root: None,
        stem: "book",
    };
    let (pair, _) = crate::from_dtd::from_dtd(request, &mut |_| Ok(entity.to_vec()))?;
    Ok((pair.grammar, pair.scanner))
}
