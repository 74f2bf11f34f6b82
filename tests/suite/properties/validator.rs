//! Enough of a DTD validator for yaxx's own DTDs, so that plain `cargo test` needs no xmllint.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use regex_automata::meta::Regex;

pub struct Validator {
    /// Each content model, as a pattern over `<child><child>`, with `#` for text.
    models: HashMap<String, Regex>,
    attribute_lists: HashMap<String, String>,
}

/// An element that has been opened.
#[derive(Default)]
struct Open {
    name: String,
    row: String,
    /// It holds a token.
    has_token: bool,
    /// Its last child is trivia, so the next must be trivia or start with a token.
    after_trivia: bool,
}

impl Validator {
    pub fn new(dtd: &str) -> Self {
        let declarations = |keyword| {
            dtd.split(keyword).skip(1).map(|rest: &str| {
                let (body, _) = rest.split_once('>').unwrap();
                let (name, content) = body.split_once(char::is_whitespace).unwrap();
                (name.to_owned(), content)
            })
        };
        let position = dtd
            .split("% position \"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap();
        Self {
            models: declarations("<!ELEMENT ")
                .map(|(name, model)| (name, pattern(model)))
                .collect(),
            attribute_lists: declarations("<!ATTLIST ")
                .map(|(name, list)| (name, list.replace("%position;", position)))
                .collect(),
        }
    }

    /// Also holds the document to the rule on trivia, which some models are too loose to state.
    pub fn validate(&self, xml: &str) -> Result<(), String> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open = vec![Open::default()];
        loop {
            let top = open.last_mut().unwrap();
            match reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(tag) => open.push(self.enter(&tag)?),
                Event::End(_) => {
                    let element = open.pop().unwrap();
                    let is_root = open.len() == 1;
                    self.leave(element, open.last_mut().unwrap(), is_root)?;
                }
                Event::Text(text) if text.trim_ascii().is_empty() => top.row.push(' '),
                Event::Text(_) | Event::GeneralRef(_) | Event::PI(_) => top.row.push('#'),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn enter(&self, tag: &BytesStart) -> Result<Open, String> {
        let name = tag.name().as_ref().to_owned();
        let list = self
            .attribute_lists
            .get(&name)
            .ok_or(format!("{name} is not declared"))?;
        for attribute in tag.attributes() {
            let key = attribute.unwrap().key;
            if !list.split_whitespace().any(|word| word == key.as_ref()) {
                return Err(format!("{name} may not have {key}"));
            }
        }
        Ok(Open {
            name,
            ..Open::default()
        })
    }

    fn leave(&self, element: Open, parent: &mut Open, is_root: bool) -> Result<(), String> {
        let Open { name, row, .. } = &element;
        let is_leaf = !row.contains('<');
        let row = if is_leaf {
            row.replace(' ', "#")
        } else {
            row.replace(' ', "")
        };
        if !self.models[name].is_match(&row) {
            return Err(format!("{name} may not hold {row}"));
        }
        if !is_root
            && !name.starts_with("src:")
            && (row.starts_with("<src:") || element.after_trivia)
        {
            return Err(format!("{name} starts or ends with trivia"));
        }
        let is_trivia = name.starts_with("src:");
        if is_trivia && row.is_empty() {
            return Err(format!("an empty {name}"));
        }
        let is_token = !is_trivia && self.models[name].is_match("#");
        let has_token = is_token || element.has_token;
        if parent.after_trivia && !is_trivia && !has_token {
            return Err(format!("trivia stands before {name}, which holds no token"));
        }
        parent.row += &format!("<{name}>");
        parent.has_token |= has_token;
        parent.after_trivia = is_trivia;
        Ok(())
    }
}

fn pattern(model: &str) -> Regex {
    const PUNCTUATION: [char; 6] = ['(', ')', '|', ',', '?', '*'];
    let model: String = model
        .replace("%trivia;", "(src:space|src:skip)*")
        .split_whitespace()
        .collect();
    let mut pattern = String::new();
    for piece in model.split_inclusive(PUNCTUATION) {
        let name = piece.trim_end_matches(PUNCTUATION);
        match name {
            "" | "EMPTY" => {}
            "ANY" => pattern += ".*",
            "#PCDATA" => pattern += "#*",
            _ => pattern += &format!("<{}>", regex_syntax::escape(name)),
        }
        pattern += piece[name.len()..].trim_end_matches(',');
    }
    Regex::new(&format!("^{pattern}$")).unwrap()
}
