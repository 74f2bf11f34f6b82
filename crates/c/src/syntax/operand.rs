//! Operands: literals, names and parentheses, with the indices, members and calls that follow.

use super::cursor::Reader;
use super::lexeme::Class;
use super::path::Usage;
use super::tree::{Expr, TypeSyntax};
use crate::token::{self, BYTES_PER_WEIGHT, Kind};

impl Reader<'_> {
    pub(super) fn operand(&mut self) -> Option<Expr> {
        let primary = self.primary()?;
        self.postfixes(primary)
    }

    pub(super) fn postfixes(&mut self, mut operand: Expr) -> Option<Expr> {
        loop {
            operand = match self.peek() {
                "(" => Expr::Call(Box::new(operand), self.arguments()?),
                "[" => {
                    let index = self.inside("[", Self::expression)?;
                    Expr::Index(Box::new(operand), Box::new(index))
                }
                mark @ ("." | "->") => {
                    self.at += 1;
                    self.member(operand, mark == "->")?
                }
                mark @ ("++" | "--") => {
                    self.at += 1;
                    Expr::Postfix(if mark == "++" { "++" } else { "--" }, Box::new(operand))
                }
                _ => return Some(operand),
            };
            self.grow()?;
        }
    }

    fn member(&mut self, object: Expr, is_arrow: bool) -> Option<Expr> {
        Some(Expr::Member {
            object: Box::new(object),
            name: self.path(Usage::Expression)?,
            is_arrow,
        })
    }

    fn primary(&mut self) -> Option<Expr> {
        match (self.class(self.at), self.peek()) {
            (Class::Literal, _) => self.literal(),
            (Class::Name, _) | (_, "::") => self.named(),
            (_, "(") if self.opens(self.at + 1, "{") => {
                self.inside("(", |this| this.block().map(Expr::Block))
            }
            (_, "(") => self.inside("(", Self::expression),
            (_, "{") => self.list(),
            (_, "[") => self.lambda(),
            (Class::Basic | Class::TypeOf, _) | (_, "typename") => {
                let target = self.simple_type()?;
                self.conversion(target)
            }
            _ => None,
        }
    }

    fn literal(&mut self) -> Option<Expr> {
        let token = self.token(self.at)?;
        self.steps.spend(token.weight() * BYTES_PER_WEIGHT / 8)?;
        self.at += 1;
        Some(match &token.kind {
            Kind::Number(digits) => match token::integer(digits) {
                Some(integer) => Expr::Integer {
                    value: integer.value,
                    bytes: integer.bytes,
                    is_signed: integer.is_signed,
                },
                None => match token::float(digits) {
                    Some((value, bytes)) => Expr::Float { value, bytes },
                    None => self.unreadable(self.at - 1),
                },
            },
            Kind::Character(code) => Expr::Character(*code),
            Kind::Text(first) => {
                let mut parts = vec![&**first];
                while let Some(Kind::Text(more)) = self.token(self.at).map(|token| &token.kind) {
                    self.steps.spend(more.len() / 8)?;
                    parts.push(more);
                    self.at += 1;
                }
                Expr::Text(match parts.len() {
                    1 => first.clone(),
                    _ => parts.concat().into(),
                })
            }
            Kind::Name(_) | Kind::Mark(_) => return None,
        })
    }

    fn named(&mut self) -> Option<Expr> {
        let special = match self.peek() {
            "static_cast" | "reinterpret_cast" | "const_cast" | "dynamic_cast" => {
                self.attempt(Self::named_cast)
            }
            "offsetof" | "__builtin_offsetof" => {
                self.attempt(|this| this.below(4, Self::offset_of))
            }
            "va_arg" | "__builtin_va_arg" => self.attempt(Self::next_argument),
            _ => None,
        };
        if special.is_some() {
            return special;
        }
        let path = self.path(Usage::Expression)?;
        let is_conversion = match self.peek() {
            "{" => true,
            "(" => {
                let name = path.name();
                self.names.built_in(name).is_some() && !self.names.meaning(name).is_value()
            }
            _ => false,
        };
        if is_conversion {
            return self.conversion(self.named_type(path));
        }
        Some(Expr::Name(path))
    }

    /// What follows the type in `int(x)`, `int()` or `T{…}`.
    fn conversion(&mut self, target: TypeSyntax) -> Option<Expr> {
        let value = match self.peek() {
            "(" => self.inside("(", |this| match this.is_done() {
                true => Some(Expr::List(Vec::new())),
                false => this.expression(),
            })?,
            _ => self.below(1, Self::list)?,
        };
        Some(Expr::Cast(Box::new(target), Box::new(value)))
    }

    fn named_cast(&mut self) -> Option<Expr> {
        self.at += 1;
        self.expect("<")?;
        let target = self.type_name()?;
        self.expect(">")?;
        self.conversion(target)
    }

    /// `offsetof(T, m)` is `(unsigned long) &((T *) 0)->m`.
    fn offset_of(&mut self) -> Option<Expr> {
        self.at += 1;
        self.inside("(", |this| {
            let pointer = TypeSyntax::Pointer(Box::new(this.type_name()?));
            this.expect(",")?;
            let zero = Expr::Integer {
                value: 0,
                bytes: 4,
                is_signed: true,
            };
            let first = this.member(Expr::Cast(Box::new(pointer), Box::new(zero)), true)?;
            let address = Expr::Prefix("&", Box::new(this.postfixes(first)?));
            let size = TypeSyntax::Integer {
                bytes: 8,
                is_signed: false,
            };
            Some(Expr::Cast(Box::new(size), Box::new(address)))
        })
    }

    fn next_argument(&mut self) -> Option<Expr> {
        self.at += 1;
        self.inside("(", |this| {
            let list = this.assignment()?;
            this.expect(",")?;
            let of_type = this.type_name()?;
            Some(Expr::NextArgument(Box::new(list), Box::new(of_type)))
        })
    }
}
