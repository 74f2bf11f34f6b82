//! Qualified names, the arguments of templates, and the names of operators.

use super::cursor::Reader;
use super::guess::Guess;
use super::lexeme::Class;
use super::names::Meaning;
use super::tree::{Name, Path, Segment, TemplateArgument};

/// Lexemes between a template's `<` and `>`, with a group in brackets counted as one.
const MAX_TEMPLATE_LENGTH: usize = 256;
const MAX_SEGMENTS: usize = 32;

/// Where a name stands, which decides how readily a `<` after it opens a template's arguments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Type,
    Expression,
}

/// What a look ahead at a path finds.
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    pub end: usize,
    pub last: &'a str,
    pub meaning: Meaning,
    /// It is one name and nothing else.
    pub is_plain: bool,
    pub has_arguments: bool,
    /// It is `A::A`, a destructor or an operator, so cannot be a type.
    pub is_special: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn path(&mut self, usage: Usage) -> Option<Path> {
        let mut segments = Vec::with_capacity(1);
        self.eat("::");
        while segments.len() < MAX_SEGMENTS {
            self.at += usize::from(self.is_template_keyword(self.at));
            let (start, span) = (self.at, self.span(self.at));
            if self.is_operator_name(start, usage) {
                segments.push(self.operator_name()?);
                return Some(Path { segments, span });
            }
            let name = match self.eat("~") {
                true => format!("~{}", self.name()?).into(),
                false => self.name()?,
            };
            let arguments = match self.template_close(self.at - 1, usage) {
                Some(close) => self.nested(|this| this.up_to(close, Self::template_arguments))?,
                None => Vec::new(),
            };
            segments.push(Segment { name, arguments });
            if !self.continues_path(self.at) {
                return Some(Path { segments, span });
            }
            self.at += 1;
        }
        None
    }

    /// A path of one name, placed at the lexeme at `index`.
    pub(super) fn plain_path(&self, name: Name, index: usize) -> Path {
        Path::plain(name, self.span(index))
    }

    /// Looks at the path at `start` without reading it.
    pub(super) fn outline(&self, start: usize, usage: Usage) -> Option<Outline<'a>> {
        let (mut at, mut previous) = (start + usize::from(self.word(start) == "::"), "");
        for _ in 0..MAX_SEGMENTS {
            at += usize::from(self.is_template_keyword(at));
            let last = self.word(at);
            let is_unnamed = last == "~" || self.is_operator_name(at, usage);
            if !is_unnamed && !self.is_name(at) {
                return None;
            }
            let close = self.template_close(at, usage).filter(|_| !is_unnamed);
            let end = close.unwrap_or(at) + 1;
            if is_unnamed || !self.continues_path(end) {
                return Some(Outline {
                    end,
                    last,
                    meaning: self.names.qualified_meaning(previous, last),
                    is_plain: end == start + 1,
                    has_arguments: close.is_some(),
                    is_special: is_unnamed || last == previous && self.word(end) == "(",
                });
            }
            (at, previous) = (end + 1, last);
        }
        None
    }

    fn continues_path(&self, index: usize) -> bool {
        self.word(index) == "::" && (self.is_name(index + 1) || self.word(index + 1) == "~")
    }

    /// As in `a.template get<int>()`.
    fn is_template_keyword(&self, index: usize) -> bool {
        self.word(index) == "template" && self.is_name(index + 1) && self.word(index + 2) == "<"
    }

    /// The `>` that closes the arguments after the name at `name`, if it is a template's.
    fn template_close(&self, name: usize, usage: Usage) -> Option<usize> {
        if self.word(name + 1) != "<" {
            return None;
        }
        let meaning = self.names.meaning(self.word(name));
        let is_qualified = matches!(self.word(name.wrapping_sub(1)), "::" | "." | "->");
        let is_certain = meaning.is_template() || self.class(name + 2).is_specifier();
        if meaning == Meaning::Value && !is_qualified && !is_certain {
            return None;
        }
        let close = self.angle_close(name + 1, is_certain || usage == Usage::Type)?;
        if usage == Usage::Type {
            return Some(close);
        }
        // A member or an unseen variable may share its name with a template, as in
        // `p->count < n >> 1`, so what follows must fit even then.
        let is_spaced = self.follows_blank(name + 1) && self.follows_blank(name + 2);
        let is_plausible = match (self.word(close + 1), self.class(close + 1)) {
            ("(", _) => is_certain || !is_spaced,
            ("::" | "{" | ")" | "," | ";" | "&&" | "||" | "?", _) | (_, Class::End) => true,
            (">", _) | (_, Class::Name | Class::Literal) => false,
            _ => is_certain && !is_spaced,
        };
        is_plausible.then_some(close)
    }

    /// The `>` for the `<` at `open`, unless what lies between looks like a comparison.
    pub(super) fn angle_close(&self, open: usize, allows_arithmetic: bool) -> Option<usize> {
        let (mut at, mut depth) = (open, 0);
        for _ in 0..MAX_TEMPLATE_LENGTH {
            match (self.word(at), self.class(at)) {
                ("<", _) => depth += 1,
                (">", _) if depth == 1 => {
                    let is_shift = self.operator_at(at).0 == ">>";
                    return (allows_arithmetic || !is_shift).then_some(at);
                }
                (">", _) => depth -= 1,
                ("::" | "," | "*" | "&" | "(" | "[" | "...", _) => {}
                ("&&", _) if matches!(self.word(at + 1), ">" | "," | "...") => {}
                ("+" | "-" | "/" | "%" | "<<" | "|" | "!" | "==" | "!=", _)
                    if allows_arithmetic => {}
                ("and" | "or", _) | (_, Class::Mark | Class::Statement | Class::End) => {
                    return None;
                }
                _ => {}
            }
            at = self.after(at);
        }
        None
    }

    pub(super) fn template_arguments(&mut self) -> Option<Vec<TemplateArgument>> {
        let mut arguments = Vec::new();
        while !self.is_done() {
            let as_type = self.attempt(|this| {
                (this.guess_type(this.at) != Guess::No).then_some(())?;
                let of_type = this.type_name()?;
                (this.is_done() || this.sees(",")).then_some(of_type)
            });
            arguments.push(match as_type {
                Some(of_type) => TemplateArgument::Type(of_type),
                None => TemplateArgument::Value(self.or_unreadable(&[","], Self::conditional)),
            });
            if !self.eat(",") {
                break;
            }
        }
        Some(arguments)
    }

    fn is_operator_name(&self, index: usize, usage: Usage) -> bool {
        if self.word(index) != "operator" {
            return false;
        }
        let (word, length) = self.operator_at(index + 1);
        let after = match (word, self.class(index + 1)) {
            ("(" | "[", _) if self.after(index + 1) == index + 3 => index + 3,
            ("(" | "[" | ")" | ";" | "." | "?" | ":", _) | (_, Class::End) => return false,
            (_, Class::Mark) => index + 1 + length,
            _ => return true,
        };
        // In C, `operator == (a)` compares a variable.
        let is_spaced = self.follows_blank(index + 1) && self.follows_blank(after);
        self.word(after) == "("
            && self.names.meaning("operator") != Meaning::Value
            && (usage == Usage::Type || !is_spaced)
    }

    /// The type of a conversion function is given as its one argument.
    fn operator_name(&mut self) -> Option<Segment> {
        self.at += 1;
        let (mut name, mut arguments) = (String::from("operator"), Vec::new());
        let is_word = matches!(self.peek(), "new" | "delete");
        if is_word || matches!(self.class(self.at), Class::Mark | Class::Literal) {
            name += if is_word { " " } else { "" };
            let start = self.at;
            while self.at == start || !self.sees("(") && !self.is_done() {
                (self.at < start + 3).then_some(())?;
                name += self.peek();
                self.at += 1;
            }
        } else {
            arguments.push(TemplateArgument::Type(self.simple_type()?));
        }
        let name = name.into();
        Some(Segment { name, arguments })
    }
}
