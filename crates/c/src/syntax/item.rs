//! What stands in a file or a class: declarations, templates, and wrappers such as namespaces.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::{Context, Ending};
use super::lexeme::Class;
use super::names::Meaning;
use super::tree::{Item, Storage, TemplateParameter, TypeSyntax, Variable};

impl Reader<'_> {
    pub(super) fn file(&mut self) -> Vec<Item> {
        let mut items = self.items(Context::File);
        items.extend(std::mem::take(&mut self.run_at_start).into_values());
        items
    }

    pub(super) fn is_one_definition(&mut self) -> bool {
        let mut items = Vec::new();
        self.item(Context::File, &mut items).is_some()
            && self.is_done()
            && matches!(&items[..], [Item::Function(function)] if function.body.is_some())
    }

    pub(super) fn items(&mut self, context: Context) -> Vec<Item> {
        let mut items = Vec::new();
        while !self.is_done() {
            if self.skip_wrapper(context) {
                continue;
            }
            let (start, count) = (self.at, items.len());
            if self
                .attempt(|this| this.item(context, &mut items))
                .is_none()
            {
                // The last thing read is only part of what could not be.
                items.truncate(count.max(items.len().saturating_sub(1)));
                self.skip_item();
                if context != Context::File && self.may_be_data(start) {
                    items.push(self.unknown_member(start));
                }
            }
            if context == Context::File {
                items.append(&mut self.friends);
            }
        }
        items
    }

    /// Passes over what only surrounds or separates items. The braces of a namespace are not
    /// paired, since a scanner may open one in one piece of code and close it in another.
    fn skip_wrapper(&mut self, context: Context) -> bool {
        let next = self.at + 1;
        self.at = match self.peek() {
            ";" | "}" => next,
            "extern" if self.class(next) == Class::Literal && self.word(next + 1) == "{" => {
                next + 2
            }
            "inline" if self.word(next) == "namespace" => next,
            "namespace" if self.is_name(next) || self.word(next) == "{" => {
                self.skip_to(&["{", ";"]);
                self.at + 1
            }
            "public" | "protected" | "private"
                if self.is_name(next) && self.word(next + 1) == ":" =>
            {
                next
            }
            _ if !self.is_name(self.at) => return false,
            _ if self.word(next) == ":" && context != Context::File => {
                // Unless it is a bit-field that only pads.
                if self.class(next + 1) == Class::Literal {
                    return false;
                }
                next + 1
            }
            _ if self.sees_lone_macro() => self.after_call(self.at),
            _ => return false,
        };
        true
    }

    /// A macro with no `;` after it. Before a declaration it is read as part of that.
    fn sees_lone_macro(&self) -> bool {
        let next = self.after_call(self.at);
        match self.word(next) {
            "}" => true,
            "namespace" | "using" => self.is_name(next + 1) || self.word(next + 1) == "{",
            "template" => self.word(next + 1) == "<",
            "extern" => self.class(next + 1) == Class::Literal,
            "public" | "protected" | "private" => {
                self.is_macro(self.at) && self.word(next + 1) == ":"
            }
            _ => {
                self.is_macro(self.at)
                    && (self.is_end(next)
                        || self.is_macro(next)
                            && self.starts_line(next)
                            && self.word(next + 1) == "(")
            }
        }
    }

    pub(super) fn item(&mut self, context: Context, items: &mut Vec<Item>) -> Option<()> {
        let next = self.at + 1;
        match self.peek() {
            "template" if self.word(next) == "<" => {
                return self.nested(|this| this.template(context, items));
            }
            "using" if self.is_name(next) && self.word(next + 1) == "=" => {
                self.at = next;
                let name = self.name()?;
                self.at += 1;
                let of_type = self.type_name()?;
                self.names.declare(&name, Meaning::Type);
                items.push(Item::Alias(name, of_type));
            }
            _ if self.sees_empty_declaration() => self.skip_to(&[";"]),
            _ => {
                if self.declaration(context, items)? == Ending::Body {
                    return Some(());
                }
            }
        }
        (self.eat(";") || self.is_done()).then_some(())
    }

    /// Whether what is here declares nothing that can change a value.
    pub(super) fn sees_empty_declaration(&self) -> bool {
        let next = self.at + 1;
        let is_word = || self.is_name(next) || self.class(next).is_specifier();
        match self.peek() {
            "static_assert" | "_Static_assert" => self.word(next) == "(",
            "using" | "template" | "namespace" | "__label__" => {
                is_word() || self.word(next) == "::"
            }
            "extern" => self.word(next) == "template" && self.word(next + 1) != ";",
            _ => false,
        }
    }

    fn template(&mut self, context: Context, items: &mut Vec<Item>) -> Option<()> {
        self.at += 2;
        let parameters = self.template_parameters()?;
        let is_class = self.class(self.at) == Class::Tag;
        if parameters.is_empty() || is_class && self.word(self.at + 2) == "<" {
            // A specialisation.
            self.skip_item();
            return Some(());
        }
        if is_class
            && matches!(self.word(self.at + 2), "{" | ":" | ";" | "final")
            && let Some(tag) = self.token(self.at + 1)?.name()
        {
            self.names.declare(tag, Meaning::TypeTemplate);
        }
        let outer = self.names.template_parameters.clone();
        self.steps.spend(outer.len())?;
        let own = Vec::from_iter(
            parameters
                .iter()
                .map(|(it, meaning)| (it.name.clone(), *meaning)),
        );
        self.names.template_parameters = outer.iter().chain(&own).cloned().collect();
        let mut declared = Vec::new();
        let result = self.scoped(|this| {
            for (name, meaning) in &own {
                this.names.declare_local(name, *meaning);
            }
            this.item(context, &mut declared)
        });
        self.names.template_parameters = outer;
        result?;
        if let Some(item) = declared.pop() {
            match &item {
                Item::Alias(name, _) => self.names.declare(name, Meaning::TypeTemplate),
                Item::Function(function)
                    if function.path.qualifier().is_empty()
                        && !self.names.meaning(function.path.name()).is_type() =>
                {
                    (self.names).declare(function.path.name(), Meaning::FunctionTemplate);
                }
                _ => {}
            }
            let parameters = parameters.into_iter().map(|it| it.0).collect();
            items.push(Item::Template(parameters, Box::new(item)));
        }
        Some(())
    }

    /// Reads from after the `<` to after the `>`.
    fn template_parameters(&mut self) -> Option<Vec<(TemplateParameter, Meaning)>> {
        let mut parameters = Vec::new();
        while !self.eat(">") {
            let (start, mut depth, mut equals) = (self.at, 0, None);
            let mut name = None;
            while depth > 0 || !matches!(self.peek(), "," | ">") {
                match self.peek() {
                    "<" => depth += 1,
                    ">" => depth -= 1,
                    "=" if depth == 0 => equals = Some(self.at),
                    ";" => return None,
                    _ if depth == 0 && equals.is_none() && self.at > start => {
                        name = self
                            .token(self.at)?
                            .name()
                            .filter(|_| self.is_name(self.at));
                    }
                    _ if self.is_done() => return None,
                    _ => {}
                }
                self.skip();
            }
            let meaning = match self.word(start) {
                "template" => Meaning::TypeTemplate,
                "class" | "typename" => Meaning::Type,
                _ if self.class(start).is_specifier() => Meaning::Value,
                _ => Meaning::Unknown,
            };
            let (name, end) = (name.cloned().unwrap_or_default(), self.at);
            let default = equals.and_then(|equals| {
                self.at = equals;
                self.nested(|this| this.up_to(end, Self::template_arguments))?
                    .pop()
            });
            self.at = end;
            parameters.push((TemplateParameter { name, default }, meaning));
            self.eat(",");
        }
        Some(parameters)
    }

    /// Whether the member passed over since `start` may take up room, as a method does not.
    fn may_be_data(&self, start: usize) -> bool {
        let mut before_value =
            (start..self.at).take_while(|&at| !matches!(self.word(at), "=" | "{"));
        let open = before_value.find(|&at| self.word(at) == "(");
        let is_other = matches!(
            self.word(start),
            "typedef" | "using" | "template" | "friend" | "static"
        );
        !is_other && open.is_none_or(|open| self.is_pointer_group(open))
    }

    /// Keeps the place of a member that could not be read.
    fn unknown_member(&self, start: usize) -> Item {
        Item::Variable(Rc::new(Variable {
            path: self.plain_path("".into(), start),
            of_type: self.unknown_type(start),
            storage: Storage::Plain,
            bits: None,
            initializer: None,
        }))
    }

    /// A type that nothing can define.
    pub(super) fn unknown_type(&self, index: usize) -> TypeSyntax {
        TypeSyntax::Named(self.plain_path("?".into(), index))
    }
}
