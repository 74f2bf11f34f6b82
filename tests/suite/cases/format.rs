//! Reads a case file. The meaning of each key is in `tests/cases/README.md`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

/// The cases of a file, each with the defaults from the top of the file filled in.
pub fn read(content: &[u8]) -> Result<Vec<Spanned<Case>>, String> {
    // Otherwise an editor that saves with CRLF could change the inputs unnoticed.
    if content.contains(&b'\r') {
        return Err("it holds a carriage return: save it with LF, and write \\r".to_owned());
    }
    let mut file: File = toml::from_slice(content).map_err(|error| error.to_string())?;
    for case in file.case.iter_mut().map(Spanned::get_mut) {
        if case.language.is_none() && case.grammar.is_none() {
            case.language = file.language.clone();
            case.grammar = file.grammar.clone();
        }
        if case.language.is_none() {
            case.scanner = case.scanner.take().or(file.scanner.clone());
        }
        case.shape = case.shape.or(file.shape);
        case.show = case.show.take().or(file.show.clone());
        case.mark = case.mark.take().or(file.mark.clone());
    }
    Ok(file.case)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    language: Option<String>,
    grammar: Option<String>,
    scanner: Option<String>,
    shape: Option<Shape>,
    show: Option<Vec<String>>,
    mark: Option<Vec<String>>,
    case: Vec<Spanned<Case>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,

    // The language.
    pub language: Option<String>,
    pub grammar: Option<String>,
    pub scanner: Option<String>,
    pub hints: Option<String>,
    #[serde(default)]
    pub set: BTreeMap<String, String>,

    // The options of the parse.
    pub shape: Option<Shape>,
    #[serde(default)]
    pub recover: bool,
    pub encoding: Option<String>,
    pub source_name: Option<String>,

    // The inputs.
    input: Option<Spanned<String>>,
    #[serde(default)]
    inputs: Vec<Spanned<String>>,
    bytes: Option<Spanned<String>>,
    file: Option<Spanned<String>>,
    #[serde(default)]
    before: String,
    #[serde(default)]
    after: String,

    // What the document must be like.
    pub tree: Option<String>,
    #[serde(default)]
    pub contains: Vec<String>,
    pub show: Option<Vec<String>>,
    #[serde(default)]
    pub count: BTreeMap<String, usize>,
    pub mark: Option<Vec<String>>,

    // What the messages must be like.
    pub error: Option<String>,
    pub errors: Option<usize>,
    pub warning: Option<String>,
    pub at: Option<String>,
    pub span: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Full,
    Flat,
    Compact,
}

pub struct Input {
    /// Where it stands in the case file.
    pub offset: usize,
    pub bytes: Vec<u8>,
    /// The text with its marks, if the case has `mark`.
    pub marked: Option<String>,
}

impl Case {
    pub fn expects_refusal(&self) -> bool {
        self.error.is_some() && !self.recover
    }

    /// The inputs to parse, or why the case cannot be run as it is written.
    pub fn inputs(&self) -> Result<Vec<Input>, String> {
        self.refuse_unused_keys()?;
        let mut inputs = Vec::new();
        for text in self.input.iter().chain(&self.inputs) {
            inputs.push(self.input(text, text.get_ref().as_bytes()));
        }
        if let Some(text) = &self.bytes {
            let byte = |code| u8::try_from(code).map_err(|_| format!("{code:?} is not a byte"));
            let bytes: Result<Vec<_>, _> = text.get_ref().chars().map(byte).collect();
            inputs.push(self.input(text, &bytes?));
        }
        if let Some(path) = &self.file {
            let bytes = std::fs::read(Path::new(super::REPOSITORY).join(path.get_ref()));
            let bytes = bytes.map_err(|error| format!("cannot read {path}: {error}"))?;
            inputs.push(self.input(path, &bytes));
        }
        if inputs.is_empty() {
            return Err("it has no input".to_owned());
        }
        Ok(inputs)
    }

    /// A key that nothing looks at would seem to be tested when it is not.
    fn refuse_unused_keys(&self) -> Result<(), &'static str> {
        let has_message = self.error.is_some() || self.warning.is_some();
        if (self.at.is_some() || self.span.is_some()) && !has_message {
            return Err("`at` and `span` need an error or a warning");
        }
        let describes_tree =
            self.tree.is_some() || !self.contains.is_empty() || !self.count.is_empty();
        if describes_tree && self.expects_refusal() {
            return Err("a refused input has no tree");
        }
        Ok(())
    }

    fn input(&self, value: &Spanned<String>, middle: &[u8]) -> Input {
        let mut bytes = [self.before.as_bytes(), middle, self.after.as_bytes()].concat();
        let mut marked = None;
        if let Some(names) = &self.mark {
            let mut text = String::from_utf8_lossy(&bytes).into_owned();
            marked = Some(text.clone());
            for name in names {
                text = text.replace(&format!("«{name}:"), "");
            }
            bytes = text.replace('»', "").into_bytes();
        }
        Input {
            offset: value.span().start,
            bytes,
            marked,
        }
    }
}

impl From<Shape> for yaxx::Shape {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Full => Self::Full,
            Shape::Flat => Self::Flat,
            Shape::Compact => Self::Compact,
        }
    }
}
