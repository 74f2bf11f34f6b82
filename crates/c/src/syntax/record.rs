//! Types that start with `struct`, `union`, `class` or `enum`.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::lexeme::Class;
use super::names::Meaning;
use super::path::Usage;
use super::tree::{Enum, Expr, Name, Path, Record, TypeSyntax};

impl Reader<'_> {
    pub(super) fn tagged_type(&mut self) -> Option<TypeSyntax> {
        let keyword = self.peek();
        self.at += 1;
        let is_packed = self.has_attribute_before(self.at, "packed");
        let is_scoped = keyword == "enum" && self.class(self.at) == Class::Tag;
        self.at += usize::from(is_scoped);
        while self.sees_annotation_before_tag(keyword) {
            self.at = self.after_call(self.at);
        }
        let mut tag = None;
        if self.is_name(self.at) || self.sees("::") {
            let path = self.path(Usage::Type)?;
            self.names.declare(path.name(), Meaning::LikelyType);
            tag = Some(path.name().clone());
        }
        if self.sees("final") && matches!(self.word(self.at + 1), "{" | ":") {
            self.at += 1;
        }
        match keyword {
            "enum" => self.enumeration(tag, is_scoped),
            _ => self.record(tag, keyword == "union", is_packed),
        }
    }

    /// Tells `class EXPORT Foo {` from `struct FOO foo;`.
    fn sees_annotation_before_tag(&self, keyword: &str) -> bool {
        let next = self.after_call(self.at);
        self.is_macro(self.at)
            && match self.word(next) {
                "{" => next > self.at + 1,
                "final" => false,
                _ if !self.is_name(next) => false,
                _ => match self.word(next + 1) {
                    "{" | "final" => true,
                    ":" => self.class(next + 2) != Class::Literal,
                    _ => keyword == "class",
                },
            }
    }

    fn record(&mut self, tag: Option<Name>, is_union: bool, is_packed: bool) -> Option<TypeSyntax> {
        let bases = self.attempt(Self::bases).unwrap_or_default();
        let mut members = None;
        if self.sees("{") {
            let context = Context::Class(tag.as_deref().unwrap_or_default());
            let read = |this: &mut Self| this.inside("{", |this| Some(this.items(context)));
            members = Some(self.scoped(read)?);
        }
        (tag.is_some() || members.is_some()).then_some(())?;
        Some(TypeSyntax::Record(Rc::new(Record {
            tag,
            is_union,
            is_packed: is_packed || self.has_attribute_before(self.at, "packed"),
            bases,
            members,
        })))
    }

    fn bases(&mut self) -> Option<Vec<TypeSyntax>> {
        self.expect(":")?;
        let mut bases = Vec::new();
        while bases.is_empty() || self.eat(",") {
            while matches!(self.peek(), "public" | "protected" | "private" | "virtual") {
                self.at += 1;
            }
            let start = self.at;
            let base = self.attempt(|this| {
                (this.path(Usage::Type)).filter(|_| matches!(this.peek(), "," | "{"))
            });
            bases.push(base.map_or_else(|| self.unknown_type(start), TypeSyntax::Named));
            self.skip_to(&[",", "{", ";"]);
        }
        self.sees("{").then_some(bases)
    }

    fn enumeration(&mut self, tag: Option<Name>, is_scoped: bool) -> Option<TypeSyntax> {
        // But in `enum kind : 3` the colon starts a bit-field.
        let underlying = self.attempt(|this| {
            this.expect(":")?;
            this.simple_type()
        });
        let mut values = None;
        if self.sees("{") {
            let scope = self.names.mark();
            values = Some(self.inside("{", |this| Some(this.enumerators(is_scoped)))?);
            if is_scoped {
                self.names.forget_since(scope);
            }
        }
        (tag.is_some() || values.is_some()).then_some(())?;
        Some(TypeSyntax::Enum(Rc::new(Enum {
            tag,
            is_scoped,
            underlying,
            values,
        })))
    }

    fn enumerators(&mut self, is_scoped: bool) -> Vec<(Path, Option<Expr>)> {
        let mut values = Vec::new();
        // An unseen macro may stand for any number of enumerators, so the count is lost until
        // the next value that is given.
        let mut gap = None;
        while !self.is_done() {
            let start = self.at;
            let Some(name) = self.name().filter(|_| !self.sees("(")) else {
                self.at = start;
                self.skip();
                self.skip_to(&[","]);
                gap = Some(self.unreadable(start));
                self.eat(",");
                continue;
            };
            self.skip_trailing_annotations(false);
            let value = self
                .eat("=")
                .then(|| self.or_unreadable(&[","], Self::conditional));
            match is_scoped {
                true => self.names.declare_local(&name, Meaning::Value),
                false => self.names.declare(&name, Meaning::Value),
            }
            values.push((self.plain_path(name, start), value.or(gap.take())));
            if !self.eat(",") && !self.is_done() {
                gap = Some(self.unreadable(start));
            }
        }
        values
    }
}
