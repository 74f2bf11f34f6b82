//! The text of a DTD, with its parameter entities expanded as they are met.
//!
//! XML puts a space around an entity's text, except in an entity value. So a name, a literal or a
//! comment lies within one text, and only `skip_space` and `entity_value` pass between texts.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::{Diagnostic, printable};
use yaxx_text::files::{FileId, Span};

use super::ReadFile;
use super::files::EntityFiles;
use crate::xml::{continues_name, starts_name};

/// For the DTD and the text of every reference together. DocBook 4.5 takes under an eighth of it.
pub(crate) const MAX_EXPANDED_BYTES: usize = 16 << 20;

const MAX_ENTITY_DEPTH: usize = 64;

/// How many characters a message quotes of what it did not expect.
const QUOTED: usize = 20;

pub(super) struct Input<'a> {
    pub files: &'a mut EntityFiles,
    read_file: ReadFile<'a>,
    entities: FxHashMap<String, Entity>,
    current: Frame,
    /// The texts whose references led to `current`, outermost first.
    outer: Vec<Frame>,
    expanded_bytes: usize,
}

#[derive(Clone)]
pub(super) enum Entity {
    Internal(Rc<str>),
    /// Not read until it is used.
    External {
        identifier: String,
        base: FileId,
    },
    Loaded(FileId),
}

struct Frame {
    /// Empty for the DTD itself.
    entity: String,
    text: Rc<str>,
    offset: usize,
    origin: Origin,
}

enum Origin {
    File(FileId),
    /// An internal entity's text is in no file, so messages point at the reference to it.
    Reference(Span),
}

impl<'a> Input<'a> {
    pub fn new(
        files: &'a mut EntityFiles,
        main: FileId,
        read_file: ReadFile<'a>,
    ) -> Result<Self, Diagnostic> {
        let mut input = Self {
            current: Frame::of_file(files, main, String::new()),
            files,
            read_file,
            entities: FxHashMap::default(),
            outer: Vec::new(),
            expanded_bytes: 0,
        };
        input.count_current(input.site(0))?;
        Ok(input)
    }

    /// What is left of the current text.
    pub fn rest(&self) -> &str {
        &self.current.text[self.current.offset..]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.current.offset += bytes;
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    /// Passes white space, and goes into and out of entities. Then `rest` is empty only at the end.
    pub fn skip_space(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.advance(self.rest().len() - self.rest().trim_ascii_start().len());
            if self.is_at_reference() {
                self.enter()?;
            } else if !self.rest().is_empty() || !self.leave() {
                return Ok(());
            }
        }
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.skip_space()?;
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    /// `what` describes the name, should there be none.
    pub fn name(&mut self, what: &str) -> Result<(String, Span), Diagnostic> {
        self.skip_space()?;
        let name = leading_name(self.rest()).to_owned();
        if name.is_empty() {
            return Err(self.expected(what));
        }
        let site = self.site(name.len());
        self.advance(name.len());
        Ok((name, site))
    }

    pub fn is_at_quote(&self) -> bool {
        self.rest().starts_with(['"', '\''])
    }

    /// The text between quotes, as it stands.
    pub fn literal(&mut self) -> Result<String, Diagnostic> {
        self.skip_space()?;
        if !self.is_at_quote() {
            return Err(self.expected("text in quotes"));
        }
        let quote = self.rest()[..1].to_owned();
        Ok(self.enclosed(&quote, &quote)?.to_owned())
    }

    /// Takes `open`, which is next, and everything up to `close`. Gives what lies between.
    pub fn enclosed(&mut self, open: &str, close: &str) -> Result<&str, Diagnostic> {
        let Some(length) = self.rest()[open.len()..].find(close) else {
            return Err(self.never_closed(self.site(open.len()), open));
        };
        let start = self.current.offset + open.len();
        self.advance(open.len() + length + close.len());
        Ok(&self.current.text[start..start + length])
    }

    /// The text between the quotes that are next, with parameter entities and character
    /// references replaced. A quote in an entity's text does not end it.
    pub fn entity_value(&mut self) -> Result<String, Diagnostic> {
        let (site, depth) = (self.site(1), self.outer.len());
        let quote = self.rest()[..1].to_owned();
        self.advance(1);
        let mut value = String::new();
        while self.outer.len() > depth || !self.eat(&quote) {
            if self.is_at_reference() {
                self.enter()?;
            } else if self.rest().starts_with("&#") {
                value.push(self.character_reference()?);
            } else if let Some(character) = self.rest().chars().next() {
                value.push(character);
                self.advance(character.len_utf8());
            } else if self.outer.len() > depth {
                self.leave();
            } else {
                return Err(self.never_closed(site, &quote));
            }
        }
        Ok(value)
    }

    pub fn is_declared(&self, entity: &str) -> bool {
        self.entities.contains_key(entity)
    }

    /// The first declaration wins.
    pub fn declare(&mut self, name: String, entity: Entity) {
        self.entities.entry(name).or_insert(entity);
    }

    /// The next `length` bytes.
    pub fn site(&self, length: usize) -> Span {
        let start = self.current.offset;
        match &self.current.origin {
            &Origin::File(file) => file.span(start..start + length),
            Origin::Reference(site) => *site,
        }
    }

    pub fn error(&self, site: Span, message: impl Into<String>) -> Diagnostic {
        let problem = self.files.locate(site, Diagnostic::error(message));
        match self.current.origin {
            Origin::File(_) => problem,
            Origin::Reference(_) => {
                problem.note(format!("in the text of %{};", self.current.entity))
            }
        }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let is_in_word = |character: &char| !character.is_ascii_whitespace();
        let characters = self.rest().chars().take_while(is_in_word);
        let word: String = characters.take(QUOTED).collect();
        let found = match word.as_str() {
            "" => "the end of the DTD".to_owned(),
            _ if word.contains(char::REPLACEMENT_CHARACTER) => {
                "bytes that are not UTF-8, in a file that declares no other encoding".to_owned()
            }
            _ => format!("`{}`", printable(&word)),
        };
        let message = format!("expected {what}, found {found}");
        self.error(self.site(word.len()), message)
    }

    pub fn never_closed(&self, site: Span, opening: &str) -> Diagnostic {
        self.error(site, format!("this `{opening}` is never closed"))
    }

    fn character_reference(&mut self) -> Result<char, Diagnostic> {
        let digits = self.rest()["&#".len()..].split_once(';');
        let found = digits.and_then(|(digits, _)| {
            let code = match digits.strip_prefix('x') {
                Some(digits) => u32::from_str_radix(digits, 16),
                None => digits.parse(),
            };
            let character =
                char::from_u32(code.ok()?).filter(|&it| crate::xml::is_xml_character(it));
            Some((
                character.filter(|_| !digits.contains('+'))?,
                digits.len() + "&#;".len(),
            ))
        });
        let (character, length) = found.ok_or_else(|| self.expected("a character reference"))?;
        self.advance(length);
        Ok(character)
    }

    fn is_at_reference(&self) -> bool {
        let after = self.rest().strip_prefix('%');
        after.is_some_and(|after| after.starts_with(is_name_start))
    }

    /// Takes the reference that is next, and goes on in its entity's text.
    fn enter(&mut self) -> Result<(), Diagnostic> {
        let name = leading_name(&self.rest()[1..]).to_owned();
        let site = self.site(name.len() + "%;".len());
        self.advance(1 + name.len());
        if !self.eat(";") {
            return Err(self.error(site, format!("the reference %{name} lacks its `;`")));
        }
        let is_same = |frame: &Frame| frame.entity == name;
        if is_same(&self.current) || self.outer.iter().any(is_same) {
            return Err(self.error(site, format!("the entity %{name}; refers to itself")));
        }
        if self.outer.len() == MAX_ENTITY_DEPTH {
            let message = format!("entities nest more than {MAX_ENTITY_DEPTH} deep");
            return Err(self.error(site, message));
        }
        let frame = self.frame(name, site)?;
        self.outer.push(std::mem::replace(&mut self.current, frame));
        self.count_current(site)
    }

    /// False in the DTD itself.
    fn leave(&mut self) -> bool {
        self.outer.pop().map(|frame| self.current = frame).is_some()
    }

    fn frame(&mut self, name: String, site: Span) -> Result<Frame, Diagnostic> {
        let file = match self.entities.get(&name).cloned() {
            None => return Err(self.error(site, format!("the entity %{name}; is not declared"))),
            Some(Entity::Internal(text)) => {
                return Ok(Frame {
                    entity: name,
                    text,
                    offset: 0,
                    origin: Origin::Reference(site),
                });
            }
            Some(Entity::Loaded(file)) => file,
            Some(Entity::External { identifier, base }) => {
                self.load(&identifier, base).map_err(|reason| {
                    let message = format!("the entity %{name}; {}", printable(&reason));
                    self.error(site, message).note(format!(
                        "to use a copy, declare <!ENTITY % {name} SYSTEM \"its path\"> earlier"
                    ))
                })?
            }
        };
        self.entities.insert(name.clone(), Entity::Loaded(file));
        Ok(Frame::of_file(self.files, file, name))
    }

    fn load(&mut self, identifier: &str, base: FileId) -> Result<FileId, String> {
        let path = (self.files.resolve(base, identifier))
            .ok_or_else(|| format!("is at {identifier}, and only local files are read"))?;
        let bytes = (self.read_file)(&path)
            .map_err(|error| format!("is missing: cannot read {}: {error}", path.display()))?;
        (self.files.add(&path, bytes))
            .map_err(|problem| format!("is unusable: {}", problem.message))
    }

    fn count_current(&mut self, site: Span) -> Result<(), Diagnostic> {
        self.expanded_bytes += self.current.text.len();
        if self.expanded_bytes <= MAX_EXPANDED_BYTES {
            return Ok(());
        }
        let limit = MAX_EXPANDED_BYTES >> 20;
        Err(self.error(site, format!("the DTD expands to more than {limit} MiB")))
    }
}

impl Frame {
    fn of_file(files: &EntityFiles, file: FileId, entity: String) -> Self {
        let (text, offset) = files.content(file);
        Self {
            entity,
            text,
            offset,
            origin: Origin::File(file),
        }
    }
}

/// Empty if the text starts with no name.
fn leading_name(text: &str) -> &str {
    if !text.starts_with(is_name_start) {
        return "";
    }
    let is_in_name = |c| c == ':' || continues_name(c);
    &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())]
}

fn is_name_start(character: char) -> bool {
    character == ':' || starts_name(character)
}
