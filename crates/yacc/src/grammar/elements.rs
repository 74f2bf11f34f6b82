//! Gives each symbol the name of its XML element.
//!
//! Not every symbol's name is an XML name, so `'+'` becomes `CHAR43`, which may also be a token of
//! the grammar. Where two symbols prefer one name, the one with the higher [`Priority`] keeps it,
//! and the other gets a suffix: `CHAR43-2`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Grammar, Symbol, SymbolId, literal};

/// Names every symbol that can be in a tree; `hidden` ones cannot.
pub(super) fn name_elements(grammar: &mut Grammar, hidden: &FxHashSet<SymbolId>) {
    let is_in_rules = |id| grammar.rules.iter().any(|rule| rule.rhs.contains(&id));
    let mut preferences: Vec<(Priority, SymbolId, String)> = Vec::new();
    for (id, symbol) in grammar.symbol_ids().zip(&grammar.symbols) {
        let is_internal = match id {
            SymbolId::END => symbol.name == "$end",
            SymbolId::UNDEFINED => !is_in_rules(id),
            _ => id == grammar.accept() || symbol.name.starts_with("$@") || hidden.contains(&id),
        };
        if !is_internal {
            let (priority, name) = preferred_name(id, symbol);
            preferences.push((priority, id, name));
        }
    }
    preferences.sort();

    // All preferred names are given out before any suffix is tried, which could take one of them.
    let mut taken = FxHashSet::default();
    let (granted, refused): (Vec<_>, Vec<_>) = preferences
        .into_iter()
        .partition(|(_, _, name)| taken.insert(name.clone()));
    for (_, id, name) in granted {
        grammar.symbols[id.index()].element = Some(name);
    }
    let mut suffixes = FxHashMap::default();
    for (_, id, name) in refused {
        let unused = suffixes.entry(name.clone()).or_insert(2_u32..);
        let mut candidates = unused.map(|suffix| format!("{name}-{suffix}"));
        grammar.symbols[id.index()].element = candidates.find(|name| taken.insert(name.clone()));
    }
}

/// The highest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Character,
    Identifier,
    Derived,
}

fn preferred_name(id: SymbolId, symbol: &Symbol) -> (Priority, String) {
    let name = &symbol.name;
    if id == SymbolId::UNDEFINED {
        (Priority::Identifier, "YYUNDEF".to_owned())
    } else if let Some(character) = literal::character(name) {
        (Priority::Character, format!("CHAR{}", u32::from(character)))
    } else if name.starts_with(['"', '\'']) {
        let text = literal::unquote(name).unwrap_or_default();
        (Priority::Derived, format!("STRING_{}", spell_out(&text)))
    } else if !name.starts_with('.') && name.chars().all(is_name_character) {
        (Priority::Identifier, name.clone())
    } else if name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        (Priority::Derived, spell_out(name))
    } else {
        (Priority::Derived, format!("_{}", spell_out(name)))
    }
}

/// Keeps what a name may hold and gives the rest in decimal: `a<=` is `a_60_61`.
pub fn spell_out(text: &str) -> String {
    let is_kept = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let keeps_marks = text.chars().any(is_kept);
    let mut spelt = String::new();
    let mut after_code = false;
    for character in text.chars() {
        let is_code = !(is_kept(character) || keeps_marks && is_name_character(character));
        if (is_code || after_code) && !spelt.is_empty() {
            spelt.push('_');
        }
        if is_code {
            spelt += &u32::from(character).to_string();
        } else {
            spelt.push(character);
        }
        after_code = is_code;
    }
    spelt
}

/// ASCII only: the editions of XML 1.0, and so its parsers, disagree on other letters.
fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.')
}
