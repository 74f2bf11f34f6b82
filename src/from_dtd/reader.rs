//! A DTD's declarations and conditional sections. Only what bears on elements is kept.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};

use super::ReadFile;
use super::files::EntityFiles;
use super::input::{Entity, Input};
use super::model::Dtd;

const SECTION_START: &str = "<![";
const SECTION_END: &str = "]]>";

pub(super) fn read(
    files: &mut EntityFiles,
    main: FileId,
    read_file: ReadFile,
) -> Result<Dtd, Diagnostic> {
    let mut reader = DtdReader {
        input: Input::new(files, main, read_file)?,
        dtd: Dtd::default(),
        open_sections: Vec::new(),
        has_warned_of_markup: false,
    };
    loop {
        reader.input.skip_space()?;
        if reader.input.rest().is_empty() {
            break;
        }
        reader.markup()?;
    }
    match reader.open_sections.last().copied() {
        Some(site) => Err(reader.input.never_closed(site, SECTION_START)),
        None => Ok(reader.dtd),
    }
}

struct DtdReader<'a> {
    input: Input<'a>,
    dtd: Dtd,
    open_sections: Vec<Span>,
    has_warned_of_markup: bool,
}

impl DtdReader<'_> {
    fn markup(&mut self) -> Result<(), Diagnostic> {
        let input = &mut self.input;
        if input.rest().starts_with("<!--") {
            input.enclosed("<!--", "-->").map(drop)
        } else if input.rest().starts_with("<?") {
            input.enclosed("<?", "?>").map(drop)
        } else if input.rest().starts_with(SECTION_START) {
            self.section()
        } else if input.eat("<!ELEMENT") {
            self.dtd.read_declaration(input)
        } else if input.eat("<!ENTITY") {
            self.entity()
        } else if input.eat("<!ATTLIST") || input.eat("<!NOTATION") {
            self.skip_declaration()
        } else if !self.open_sections.is_empty() && input.eat(SECTION_END) {
            self.open_sections.pop();
            Ok(())
        } else if input.rest().starts_with("<!DOCTYPE") {
            let problem = input.error(input.site("<!DOCTYPE".len()), "this is not a DTD file");
            Err(problem.note("give the file that the DOCTYPE names, or what its [ ] hold"))
        } else {
            Err(input.expected("a declaration, such as <!ELEMENT"))
        }
    }

    fn section(&mut self) -> Result<(), Diagnostic> {
        let site = self.input.site(SECTION_START.len());
        self.input.advance(SECTION_START.len());
        self.input.skip_space()?;
        if self.input.eat("INCLUDE") {
            self.open_sections.push(site);
            self.input.expect("[")
        } else if self.input.eat("IGNORE") {
            self.input.expect("[")?;
            let length = ignored_length(self.input.rest())
                .ok_or_else(|| self.input.never_closed(site, SECTION_START))?;
            self.input.advance(length);
            Ok(())
        } else {
            Err(self.input.expected("INCLUDE or IGNORE"))
        }
    }

    fn entity(&mut self) -> Result<(), Diagnostic> {
        self.input.skip_space()?;
        let is_parameter = self.input.eat("%");
        let (name, site) = self.input.name("an entity's name")?;
        self.input.skip_space()?;
        if !is_parameter {
            return self.general_entity(&name, site);
        }
        if self.input.is_declared(&name) {
            return self.skip_declaration();
        }
        let entity = if self.input.is_at_quote() {
            Entity::Internal(self.input.entity_value()?.into())
        } else {
            Entity::External {
                identifier: self.system_identifier()?,
                base: site.file,
            }
        };
        self.input.declare(name, entity);
        self.input.expect(">")
    }

    /// The parser takes every reference for text, so the first that may be more gets a warning.
    fn general_entity(&mut self, name: &str, site: Span) -> Result<(), Diagnostic> {
        let may_hold_markup = if self.input.is_at_quote() {
            self.input.literal()?.contains('<')
        } else {
            self.system_identifier()?;
            self.input.skip_space()?;
            !self.input.eat("NDATA")
        };
        if may_hold_markup && !std::mem::replace(&mut self.has_warned_of_markup, true) {
            let message = format!("&{name}; may hold elements, but the parser takes it for text");
            let note = "expand a document's entities first, as `xmllint --noent --loaddtd` does";
            let warning = Diagnostic::warning(message).note(note);
            self.input.files.warn(site, warning);
        }
        self.skip_declaration()
    }

    fn system_identifier(&mut self) -> Result<String, Diagnostic> {
        if self.input.eat("PUBLIC") {
            self.input.literal()?;
        } else if !self.input.eat("SYSTEM") {
            return Err(self.input.expected("a value in quotes, SYSTEM or PUBLIC"));
        }
        self.input.literal()
    }

    fn skip_declaration(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.input.skip_space()?;
            match self.input.rest().chars().next() {
                None | Some('<' | '>') => return self.input.expect(">"),
                Some('"' | '\'') => drop(self.input.literal()?),
                Some(other) => self.input.advance(other.len_utf8()),
            }
        }
    }
}

/// Through the end of an ignored section, in which nothing counts but the sections inside it.
fn ignored_length(text: &str) -> Option<usize> {
    let (mut depth, mut offset) = (1, 0);
    while depth > 0 {
        let length = text[offset..].find(SECTION_END)?;
        depth += text[offset..][..length].matches(SECTION_START).count();
        depth -= 1;
        offset += length + SECTION_END.len();
    }
    Some(offset)
}
