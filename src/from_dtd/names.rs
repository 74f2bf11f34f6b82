//! Names that Bison and C accept, and that no two symbols share.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use yaxx_yacc::grammar::spell_out;

use super::model::{Content, Dtd, ElementId};
use super::usable::Usable;

/// Bison's own symbols, and those of the templates. A non-terminal reaches C only behind
/// `YYSYMBOL_`, and a tag's token has a prefix too, so C's own names are free.
const RESERVED: [&str; 12] = [
    "error",
    "YYerror",
    "YYEOF",
    "YYUNDEF",
    "YYEMPTY",
    "YYACCEPT",
    "TEXT",
    "DOCTYPE",
    "XML_DECLARATION",
    "UNKNOWN_TAG",
    "xml_document",
    "xml_prolog",
];

/// Each name that is taken, with the last suffix tried on it.
pub(super) struct Names(FxHashMap<String, usize>);

pub(super) type Symbols<'a> = BTreeMap<ElementId, ElementSymbols<'a>>;

pub(super) struct ElementSymbols<'a> {
    /// As in the DTD.
    pub name: &'a str,
    pub is_declared_empty: bool,
    pub nonterminal: String,
    pub start_tag: String,
    pub end_tag: String,
    pub empty_tag: String,
}

impl Default for Names {
    fn default() -> Self {
        Self(RESERVED.iter().map(|&name| (name.to_owned(), 1)).collect())
    }
}

impl Names {
    pub fn for_elements<'a>(&mut self, dtd: &'a Dtd, usable: &Usable) -> Symbols<'a> {
        let mut wishes: Vec<_> = (usable.elements.iter())
            .map(|&(id, _)| (id, identifier(&dtd.elements[id].name)))
            .collect();
        // An element whose own name will do has the first claim to it.
        wishes.sort_by_key(|(id, wish)| {
            unlike_macros(wish) != dtd.elements[*id].name || RESERVED.contains(&wish.as_str())
        });
        let nonterminals: Vec<_> = (wishes.iter())
            .map(|(id, wish)| (*id, self.claim(wish)))
            .collect();
        let with_tags = |(id, nonterminal): (ElementId, String)| {
            let in_c = nonterminal.replace(['.', '-'], "_");
            let symbols = ElementSymbols {
                name: &dtd.elements[id].name,
                is_declared_empty: matches!(dtd.elements[id].content, Some(Content::Empty)),
                nonterminal,
                start_tag: self.claim(&format!("START_{in_c}")),
                end_tag: self.claim(&format!("END_{in_c}")),
                empty_tag: self.claim(&format!("EMPTY_{in_c}")),
            };
            (id, symbols)
        };
        nonterminals.into_iter().map(with_tags).collect()
    }

    /// `wish`, or else the first of `wish_2`, `wish_3` and so on that is free.
    pub fn claim(&mut self, wish: &str) -> String {
        let mut name = unlike_macros(wish);
        while self.0.contains_key(&name) {
            let suffix = self.0.entry(unlike_macros(wish)).or_default();
            *suffix += 1;
            name = unlike_macros(&format!("{wish}_{suffix}"));
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// Bison warns of `b4_` and `m4_` anywhere in its output, where `.` and `-` become `_`.
pub(super) fn unlike_macros(name: &str) -> String {
    let mut parted = String::new();
    for character in name.chars() {
        if matches!(character, '_' | '.' | '-')
            && (parted.ends_with("b4") || parted.ends_with("m4"))
        {
            parted.insert(parted.len() - 1, '_');
        }
        parted.push(character);
    }
    parted
}

fn identifier(name: &str) -> String {
    let spelt = spell_out(&name.replace(':', "_"));
    if spelt.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{spelt}")
    } else {
        spelt
    }
}
