//! The names that documents can have, so that a misspelt one is not taken for "nothing found".

use std::collections::BTreeSet;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::Grammar;

use super::syntax::UsedName;
use crate::xml::format::{
    self, ENCODING, KIND, MISSING, SKIP, SOURCE_NAMESPACE, SOURCE_PREFIX, SPACE, SYNTAX_NAMESPACE,
    TEXT,
};

const ATTRIBUTES: [&str; 3] = [KIND.written, MISSING.written, ENCODING.written];

const MAX_SUGGESTIONS: usize = 3;
/// Of Jaro-Winkler's, from 0 to 1.
const LEAST_SIMILARITY: f64 = 0.8;

/// Names are spelt as a query would spell them.
pub(crate) struct Vocabulary<'g> {
    elements: BTreeSet<&'g str>,
    has_positions: bool,
}

impl<'g> Vocabulary<'g> {
    pub fn new(grammars: &[&'g Grammar], has_positions: bool) -> Self {
        let symbols = grammars.iter().flat_map(|grammar| &grammar.symbols);
        let elements = symbols.filter_map(|symbol| symbol.element.as_deref());
        Self {
            elements: elements
                .chain([SPACE.written, SKIP.written, TEXT.written])
                .collect(),
            has_positions,
        }
    }

    /// For the kind that a search asks for.
    pub fn check_kind(&self, kind: &str) -> Result<(), Diagnostic> {
        let symbols = self.elements.iter().copied().filter(|it| !it.contains(':'));
        match symbols.clone().any(|it| it == kind) {
            true => Ok(()),
            false => Err(suggest(
                Diagnostic::error(format!("the grammar has no symbol {kind}")),
                kind,
                symbols,
            )),
        }
    }

    pub(super) fn check(&self, name: &UsedName) -> Option<Diagnostic> {
        let spelt = match (name.uri.as_str(), name.is_attribute) {
            (SOURCE_NAMESPACE, _) => format!("{SOURCE_PREFIX}:{}", name.local),
            (SYNTAX_NAMESPACE, false) | ("", true) => name.local.clone(),
            _ => return None,
        };
        let (spelt, warn) = (spelt.as_str(), |message| {
            Diagnostic::warning(message).at(name.span.clone())
        });
        if !name.is_attribute {
            return (!self.elements.contains(spelt)).then(|| {
                let warning = warn(format!("the grammar has no symbol {spelt}"));
                match spelt.to_lowercase().as_str() {
                    "comment" => warning.note("comments are src:skip[@kind='comment']"),
                    _ => suggest(warning, spelt, self.elements.iter().copied()),
                }
            });
        }
        let positions = format::POSITIONS.map(|term| term.written);
        if positions.contains(&spelt) {
            return (!self.has_positions)
                .then(|| warn(format!("there is no @{spelt} without --positions")));
        }
        (!ATTRIBUTES.contains(&spelt)).then(|| {
            let known = ATTRIBUTES.into_iter().chain(positions);
            suggest(
                warn(format!("no element has an attribute {spelt}")),
                spelt,
                known,
            )
        })
    }
}

/// Adds a note with the known names that are nearest to `wrong`, if any are near.
pub(super) fn suggest<'k>(
    problem: Diagnostic,
    wrong: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Diagnostic {
    let wrong = wrong.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let least = if name.contains(&wrong) {
            LEAST_SIMILARITY
        } else {
            0.0
        };
        strsim::jaro_winkler(&wrong, &name).max(least)
    };
    let scored = known.into_iter().map(|name| (similarity(name), name));
    let mut near: Vec<_> = scored
        .filter(|&(score, _)| score >= LEAST_SIMILARITY)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest: Vec<_> = near
        .iter()
        .take(MAX_SUGGESTIONS)
        .map(|&(_, name)| name)
        .collect();
    match nearest[..] {
        [] => problem,
        _ => problem.note(format!("the nearest: {}", nearest.join(", "))),
    }
}
