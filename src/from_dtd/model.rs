//! Element declarations and their content models.

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

use super::input::Input;

/// Declared or only named. DocBook 4.5 has about 400.
const MAX_ELEMENTS: usize = 5_000;
const MAX_NAME_BYTES: usize = 256;
/// Twice what libxml2 reads.
const MAX_NESTING: usize = 256;
/// Names and groups, in all models together.
const MAX_PARTICLES: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Dtd {
    /// In the order in which they are first named.
    pub elements: Vec<Element>,
    /// In the order of their declarations.
    pub declared: Vec<ElementId>,
    ids: FxHashMap<String, ElementId>,
    particles: usize,
}

/// An index into [`Dtd::elements`].
pub(super) type ElementId = usize;

pub(super) struct Element {
    pub name: String,
    /// Its declaration, or else its first mention.
    pub site: Span,
    /// `None` if it is never declared.
    pub content: Option<Content>,
    is_redeclared: bool,
}

pub(super) enum Content {
    Empty,
    Any,
    Model(Particle),
}

pub(super) struct Particle {
    pub term: Term,
    pub is_optional: bool,
    pub is_repeated: bool,
}

pub(super) enum Term {
    Child(Child),
    Sequence(Vec<Particle>),
    Choice(Vec<Particle>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Child {
    Text,
    Element(ElementId),
}

impl Dtd {
    /// Reads what follows `<!ELEMENT`.
    pub fn read_declaration(&mut self, input: &mut Input) -> Result<(), Diagnostic> {
        let (id, site) = self.element(input, "an element's name")?;
        let content = self.content(input)?;
        let element = &mut self.elements[id];
        if element.content.is_none() {
            (element.content, element.site) = (Some(content), site);
            self.declared.push(id);
        } else if !std::mem::replace(&mut element.is_redeclared, true) {
            let message = format!("the element {} is declared again", element.name);
            let warning = Diagnostic::warning(message).note("the first declaration counts");
            input.files.warn(site, warning);
        }
        input.expect(">")
    }

    fn content(&mut self, input: &mut Input) -> Result<Content, Diagnostic> {
        input.skip_space()?;
        if input.eat("EMPTY") {
            return Ok(Content::Empty);
        }
        if input.eat("ANY") {
            return Ok(Content::Any);
        }
        if !input.eat("(") {
            return Err(input.expected("EMPTY, ANY or `(`"));
        }
        input.skip_space()?;
        let model = if input.eat("#PCDATA") {
            self.mixed(input)?
        } else {
            let group = self.group(input, 1)?;
            self.with_occurrence(input, group)?
        };
        Ok(Content::Model(model))
    }

    /// What follows `(#PCDATA`.
    fn mixed(&mut self, input: &mut Input) -> Result<Particle, Diagnostic> {
        let mut elements = Vec::new();
        input.skip_space()?;
        while input.eat("|") {
            elements.push(self.element(input, "an element's name")?.0);
            self.count_particle(input)?;
            input.skip_space()?;
        }
        if !(input.eat(")*") || elements.is_empty() && input.eat(")")) {
            return Err(input.expected("`|` or `)*` in mixed content"));
        }
        Ok(Particle::mixed(&elements))
    }

    /// What follows a `(`, through its `)`.
    fn group(&mut self, input: &mut Input, depth: usize) -> Result<Term, Diagnostic> {
        if depth > MAX_NESTING {
            let message = format!("this content model nests more than {MAX_NESTING} deep");
            return Err(input.error(input.site(0), message));
        }
        let mut members = vec![self.member(input, depth)?];
        let is_choice = input.rest().starts_with('|');
        let separator = if is_choice { "|" } else { "," };
        while input.eat(separator) {
            members.push(self.member(input, depth)?);
        }
        match (input.eat(")"), members.len()) {
            (true, _) if is_choice => Ok(Term::Choice(members)),
            (true, _) => Ok(Term::Sequence(members)),
            (false, 1) => Err(input.expected("`,`, `|` or `)`")),
            (false, _) => Err(input.expected(&format!("`{separator}` or `)`"))),
        }
    }

    /// With the space around it.
    fn member(&mut self, input: &mut Input, depth: usize) -> Result<Particle, Diagnostic> {
        input.skip_space()?;
        let term = if input.eat("(") {
            self.group(input, depth + 1)?
        } else {
            let (id, _) = self.element(input, "an element's name or `(`")?;
            Term::Child(Child::Element(id))
        };
        let member = self.with_occurrence(input, term)?;
        input.skip_space()?;
        Ok(member)
    }

    fn with_occurrence(&mut self, input: &mut Input, term: Term) -> Result<Particle, Diagnostic> {
        self.count_particle(input)?;
        let mark = ["?", "*", "+"].into_iter().find(|mark| input.eat(mark));
        Ok(Particle {
            term,
            is_optional: matches!(mark, Some("?" | "*")),
            is_repeated: matches!(mark, Some("+" | "*")),
        })
    }

    fn count_particle(&mut self, input: &Input) -> Result<(), Diagnostic> {
        self.particles += 1;
        if self.particles <= MAX_PARTICLES {
            return Ok(());
        }
        let message = format!("the content models have more than {MAX_PARTICLES} names and groups");
        Err(input.error(input.site(0), message))
    }

    fn element(&mut self, input: &mut Input, what: &str) -> Result<(ElementId, Span), Diagnostic> {
        let (name, site) = input.name(what)?;
        if let Some(&id) = self.ids.get(&name) {
            return Ok((id, site));
        }
        let id = self.elements.len();
        if id == MAX_ELEMENTS {
            let message = format!("the DTD names more than {MAX_ELEMENTS} elements");
            return Err(input.error(site, message));
        }
        if name.len() > MAX_NAME_BYTES {
            let message = format!("this name is longer than {MAX_NAME_BYTES} bytes");
            return Err(input.error(site, message));
        }
        self.ids.insert(name.clone(), id);
        self.elements.push(Element {
            name,
            site,
            content: None,
            is_redeclared: false,
        });
        Ok((id, site))
    }

    pub fn find_declared(&self, name: &str) -> Option<ElementId> {
        let id = *self.ids.get(name)?;
        self.elements[id].content.is_some().then_some(id)
    }
}

impl Particle {
    /// Text and these elements, in any number and order.
    pub fn mixed(elements: &[ElementId]) -> Self {
        let once = |child| Self {
            term: Term::Child(child),
            is_optional: false,
            is_repeated: false,
        };
        let elements = elements.iter().copied().map(Child::Element);
        let children = [Child::Text].into_iter().chain(elements);
        Self {
            term: Term::Choice(children.map(once).collect()),
            is_optional: true,
            is_repeated: true,
        }
    }
}
