//! Loading a language or reading its DTD costs far more than a case, so each is done once.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use yaxx::{Language, Loader, Shape};

use super::format::Case;
use crate::properties::validator::Validator;
use crate::support::WORDS;

#[derive(Default)]
pub struct Languages(HashMap<Definition, Result<Loaded, String>>);

pub struct Loaded {
    pub language: Language,
    validators: HashMap<Shape, Validator>,
}

/// The keys of a case that decide its language.
#[derive(PartialEq, Eq, Hash)]
struct Definition {
    language: Option<String>,
    grammar: Option<String>,
    scanner: Option<String>,
    hints: Option<String>,
    set: BTreeMap<String, String>,
}

impl Languages {
    pub fn get(&mut self, case: &Case) -> Result<&mut Loaded, String> {
        let definition = Definition {
            language: case.language.clone(),
            grammar: case.grammar.clone(),
            scanner: case.scanner.clone(),
            hints: case.hints.clone(),
            set: case.set.clone(),
        };
        let loaded = self.0.entry(definition).or_insert_with_key(load);
        loaded
            .as_mut()
            .map_err(|fault| format!("the language cannot be loaded: {fault}"))
    }
}

impl Loaded {
    pub fn validator(&mut self, shape: Shape) -> Result<&Validator, String> {
        Ok(match self.validators.entry(shape) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let dtd = self.language.dtd(shape);
                place.insert(Validator::new(&dtd.map_err(|error| error.to_string())?))
            }
        })
    }
}

fn load(definition: &Definition) -> Result<Loaded, String> {
    let mut loader = match (&definition.language, &definition.grammar) {
        (Some(name), None) => Loader::bundled(name),
        (None, Some(grammar)) if definition.scanner.is_some() => Loader::from_text(grammar),
        (None, Some(grammar)) => Loader::from_text(grammar).scanner_text(WORDS),
        _ => return Err("give either `language` or `grammar`".to_owned()),
    };
    if let Some(scanner) = definition.scanner.as_ref().filter(|text| !text.is_empty()) {
        loader = loader.scanner_text(scanner);
    }
    if let Some(hints) = &definition.hints {
        loader = loader.hints_text(hints);
    }
    for (name, value) in &definition.set {
        loader = loader.set(name, value);
    }
    let language = loader.load().map_err(|error| error.to_string())?;
    // A case's own grammar may have conflicts on purpose, but a bundled one must load in silence.
    if let (Some(_), [warning, ..]) = (&definition.language, language.warnings()) {
        return Err(warning.to_string());
    }
    Ok(Loaded {
        language,
        validators: HashMap::new(),
    })
}
