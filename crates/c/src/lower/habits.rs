//! How the program uses each name, from one look at its tokens. That is all there is to go by for
//! a variable whose declaration is in a header that was not read.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::types::Type;
use crate::syntax::tree::{Expr, Name, Segment};
use crate::token::Token;

#[derive(Default)]
pub(super) struct Habits(FxHashMap<Name, Habit>);

#[derive(Clone, Copy, Default)]
pub(super) struct Habit {
    pub is_assigned: bool,
    pub has_address_taken: bool,
    /// By a method of a container.
    pub is_changed: bool,
    is_pushed: bool,
    is_popped: bool,
    is_string: bool,
}

impl Habits {
    pub fn note(&mut self, tokens: &[Token]) {
        for (index, token) in tokens.iter().enumerate() {
            let Some(name) = token.name() else {
                continue;
            };
            let mut note = |change: fn(&mut Habit)| change(self.0.entry(name.clone()).or_default());
            if index > 0 && tokens[index - 1].is("&") {
                note(|it| it.has_address_taken = true);
            }
            match &tokens[index + 1..] {
                [next, ..] if next.is_any(&["=", "+=", "-=", "|=", "++", "--"]) => {
                    note(|it| it.is_assigned = true)
                }
                [dot, method, open, ..] if dot.is(".") && open.is("(") => {
                    match method.name().map_or("", |name| name) {
                        "push" | "push_back" => {
                            note(|it| (it.is_changed, it.is_pushed) = (true, true))
                        }
                        "pop" | "pop_back" => {
                            note(|it| (it.is_changed, it.is_popped) = (true, true))
                        }
                        "append" | "assign" => {
                            note(|it| (it.is_changed, it.is_string) = (true, true))
                        }
                        "clear" | "insert" | "emplace" | "emplace_back" | "push_front" => {
                            note(|it| it.is_changed = true)
                        }
                        "c_str" | "length" | "substr" => note(|it| it.is_string = true),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    pub fn of(&self, name: &str) -> Habit {
        self.0.get(name).copied().unwrap_or_default()
    }
}

impl Lowering<'_> {
    /// For a variable or member whose type is not defined.
    pub(super) fn habitual_type(&mut self, name: &str) -> Type {
        let name = match self.habits.of(name) {
            _ if !self.is_cpp || self.is_in_library() => return Type::Unknown,
            Habit {
                is_string: true,
                is_changed: true,
                ..
            } => "string",
            Habit {
                is_pushed: true,
                is_popped: true,
                ..
            } => "__any_stack",
            _ => return Type::Unknown,
        };
        let segment = Segment {
            name: name.into(),
            arguments: Vec::new(),
        };
        self.type_at(&[segment]).unwrap_or(Type::Unknown)
    }
}

/// The variable or member that an expression names, or names an element of.
pub(super) fn last_name(mut expression: &Expr) -> Option<&Name> {
    loop {
        expression = match expression {
            Expr::Name(name) | Expr::Member { name, .. } => return Some(name.name()),
            Expr::Index(inner, _) | Expr::Prefix("*", inner) | Expr::Call(inner, _) => inner,
            _ => return None,
        }
    }
}
