use yaxx_text::source::Input;

use super::{Editable, Flattened, TreeDocument, write};
use crate::language::{Language, ParseOptions};
use crate::tree::{Edge, Index, NodeId, Shape, Tree};
use crate::xml::{self, XmlOptions};

/// With a CR, a byte that XML cannot carry, and a token that is missing.
const SOURCE: &[u8] = b" {\"a\": [1, [], \"<\xFF\" 2],\r\n\"b\": {}";

fn trees() -> [Tree; 3] {
    let language = Language::bundled("json").unwrap();
    [Shape::Full, Shape::Flat, Shape::Compact].map(|shape| {
        let (mut scan, recover) = (language.start_scanner().unwrap(), true);
        let options = ParseOptions { shape, recover };
        let parsed = language.derive(&mut scan, "", Input::whole(SOURCE), options, None);
        parsed.unwrap().tree.unwrap()
    })
}

fn text(editable: &Editable) -> String {
    let mut xml = Vec::new();
    write::document(&Flattened::new(editable).unwrap(), &mut xml).unwrap();
    String::from_utf8(xml).unwrap()
}

#[test]
fn a_document_survives_being_held_by_xot() {
    for tree in trees() {
        let options = XmlOptions {
            positions: true,
            ..XmlOptions::default()
        };
        let mut written = Vec::new();
        xml::write(&tree, &options, &mut written).unwrap();
        let read = Editable::read(&written, &mut Vec::new()).unwrap();
        assert_eq!(text(&read).as_bytes(), written);
        let built =
            Editable::from_tree(&TreeDocument::new(&tree, &Index::new(&tree), true)).unwrap();
        assert_eq!(text(&built).as_bytes(), written);
    }
}

#[test]
fn the_index_agrees_with_itself_in_every_direction() {
    for tree in trees() {
        let index = Index::new(&tree);
        assert_eq!(index.span(NodeId::ROOT), 0..SOURCE.len());
        let (mut open, mut just_left, mut entered) = (Vec::new(), None, Vec::new());
        for edge in index.walk(NodeId::ROOT) {
            match edge {
                Edge::Enter(node) => {
                    assert_eq!(index.parent(node), open.last().copied());
                    assert_eq!(index.previous_sibling(node), just_left.take());
                    open.push(node);
                    entered.push(node);
                }
                Edge::Leave(node) => {
                    assert_eq!(open.pop(), Some(node));
                    just_left = Some(node);
                }
            }
        }
        assert_eq!(entered, index.find(|_| true).collect::<Vec<_>>());
    }
}
