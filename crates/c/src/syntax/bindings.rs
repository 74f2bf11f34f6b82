//! Structured bindings. `auto [a, b] = f()` is read as `auto w = f(), &a = w.0, &b = w.1`.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::names::Meaning;
use super::tree::{Expr, Initializer, Item, Storage, TypeSyntax, Variable};

impl Reader<'_> {
    /// The variable for the whole, still without its value, and those for its parts.
    pub(super) fn structured_binding(&mut self) -> Option<(Variable, Vec<Item>)> {
        let start = self.at;
        self.eat("const");
        self.expect("auto")?;
        self.eat("const");
        let reference = || TypeSyntax::Reference(Box::new(TypeSyntax::Auto));
        let of_type = if self.eat("&") || self.eat("&&") {
            reference()
        } else {
            TypeSyntax::Auto
        };
        let variable = |path, of_type, initializer| Variable {
            path,
            of_type,
            storage: Storage::Plain,
            bits: None,
            initializer,
        };
        let whole = variable(self.plain_path("the whole".into(), start), of_type, None);
        let mut parts = Vec::new();
        self.inside("[", |this| {
            while parts.is_empty() || this.eat(",") {
                let (at, name) = (this.at, this.name()?);
                this.names.declare_local(&name, Meaning::Value);
                let member = Expr::Member {
                    object: Box::new(Expr::Name(whole.path.clone())),
                    name: this.plain_path(parts.len().to_string().into(), at),
                    is_arrow: false,
                };
                let part = variable(
                    this.plain_path(name, at),
                    reference(),
                    Some(Initializer::Value(member)),
                );
                parts.push(Item::Variable(Rc::new(part)));
            }
            Some(())
        })?;
        Some((whole, parts))
    }

    /// One with its value, up to the `;`.
    pub(super) fn binding_declaration(&mut self, context: Context) -> Option<Vec<Item>> {
        (context == Context::Block).then_some(())?;
        let (mut whole, mut items) = self.structured_binding()?;
        self.expect("=")?;
        whole.initializer = Some(Initializer::Value(self.value(&[";"])));
        items.insert(0, Item::Variable(Rc::new(whole)));
        Some(items)
    }
}
