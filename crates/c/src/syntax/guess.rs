//! Settles by looking ahead what a compiler would settle by looking a name up.
//!
//! A name from an unseen header may be a type, a value or a macro. `Foo *p = x;` can only be a
//! declaration, since a product cannot be assigned to; `(Foo) x` can only be a cast. Where the
//! tokens allow two readings, spelling and layout choose the more common one.

use super::cursor::Reader;
use super::declaration::Context;
use super::expression::precedence;
use super::lexeme::Class;
use super::path::{Outline, Usage};

/// Lexemes in the parameter declarations of a K&R definition.
const MAX_OLD_STYLE_LENGTH: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    No,
    Maybe,
    Yes,
}

impl Reader<'_> {
    /// Whether the statement here is a declaration.
    pub(super) fn sees_declaration(&self) -> bool {
        match self.class(self.at) {
            // But `int(x) + 1` is an expression.
            Class::Basic if self.word(self.at + 1) == "(" => {
                return self.is_pointer_group(self.at + 1);
            }
            class if class.is_specifier() => return true,
            _ => {}
        }
        let Some(first) = self.outline(self.at, Usage::Type).filter(|o| !o.is_special) else {
            return false;
        };
        let is_value = first.meaning.is_value() && first.is_plain;
        let mut end = first.end;
        if self.word(end) == "(" {
            if self.is_pointer_group(end) {
                let follower = self.word(self.after(end));
                // `Foo (*f)(int)` rather than `pick(*p)(x)`.
                let is_used = self.is_value(end + 2) && !self.follows_blank(end);
                return first.meaning.is_type() || !is_value && follower == "(" && !is_used;
            }
            // A macro that makes a type, as in `STACK_OF(X) *list;`.
            end = self.after(end);
            let name = self.after_pointers(end);
            return self.is_macro(self.at)
                && !self.starts_line(end)
                && self.is_name(name)
                && (name > end || !self.is_value(name))
                && matches!(self.word(name + 1), "=" | ";" | "," | "[");
        }
        let name = self.after_pointers(end);
        if self.class(end).is_specifier() {
            return !is_value;
        }
        if name > end && self.is_pointer_group(name) {
            return !is_value;
        }
        if !self.is_name(name) || self.is_operator_word(name) {
            return false;
        }
        let follower = self.word(name + 1);
        if first.meaning.is_type() || first.has_arguments && !is_value {
            true
        } else if name == end {
            !is_value || matches!(follower, "=" | "," | "[") && !self.starts_line(name)
        } else {
            match follower {
                "=" | ":" => true,
                _ if is_value || self.word(end) == "&&" => false,
                "(" | "{" => true,
                // A reference would need a value.
                _ if self.word(end) == "&" => false,
                _ => matches!(follower, ";" | "," | "[") || self.is_macro(name + 1),
            }
        }
    }

    /// Whether what starts at `start` and ends with a `,` or a closing bracket is a type.
    /// It is `Maybe` for a lone name of which nothing is known.
    pub(super) fn guess_type(&self, start: usize) -> Guess {
        if self.class(start).is_specifier() {
            return Guess::Yes;
        }
        let Some(first) = self.outline(start, Usage::Type).filter(|o| !o.is_special) else {
            return Guess::No;
        };
        let is_last = |index| self.is_end(index) || matches!(self.word(index), ")" | ",");
        let end = self.after_pointers(first.end);
        let is_type = if is_last(first.end) {
            if !first.meaning.is_value() && !is_like_type(first) {
                return Guess::Maybe;
            }
            !first.meaning.is_value()
        } else {
            match self.word(end) {
                _ if is_last(end) => true,
                _ if (first.end..end).any(|at| self.class(at) == Class::Modifier) => true,
                "(" if self.word(end + 1) == "*" && self.word(end + 2) == ")" => true,
                "(" if self.is_macro(start) && self.word(self.after(end)) == "*" => {
                    is_last(self.after_pointers(self.after(end)))
                }
                "(" => first.meaning.is_type(),
                "[" => {
                    let makes_literal = self.word(self.after(end) + 1) == "{";
                    end > first.end || first.meaning.is_type() || makes_literal
                }
                _ => {
                    let is_word = self.is_name(end) || self.class(end).is_specifier();
                    end == first.end && is_word && !self.is_operator_word(end)
                }
            }
        };
        if is_type { Guess::Yes } else { Guess::No }
    }

    /// Whether the `(` here starts a cast.
    pub(super) fn sees_cast(&self) -> bool {
        let (first, next) = (self.at + 1, self.after(self.at));
        let word = self.word(next);
        let is_operand = match self.class(next) {
            Class::Mark => matches!(word, "!" | "~" | "{" | "::"),
            Class::Statement | Class::End => return false,
            _ => !self.is_operator_word(next),
        };
        if !is_operand && !matches!(word, "(" | "*" | "&" | "+" | "-" | "++" | "--") {
            return false;
        }
        let name = self.word(next.wrapping_sub(2));
        match self.guess_type(first) {
            Guess::Yes => true,
            Guess::No => is_operand && next == first + 2 && self.is_name(first),
            Guess::Maybe => match word {
                "++" | "--" => self.is_name(next + 1),
                // `(Foo) &x` rather than `(flags) & x`.
                "&" | "*" => {
                    (next == first + 2 || name.starts_with(char::is_uppercase))
                        && !is_like_macro(name)
                        && self.is_name(next + 1)
                        && !self.is_macro(next + 1)
                        && !self.follows_blank(next + 1)
                }
                // As a call, `(Foo)(x)` means the same, but `(Foo)(x)++` does not.
                "(" => {
                    let after = self.after(next);
                    matches!(self.word(after), "++" | "--")
                        || matches!(self.word(after), "->" | "." | "[")
                            && name.starts_with(char::is_uppercase)
                        || self.guess_type(next + 1) == Guess::Yes
                        || self.is_name(after) && !self.is_operator_word(after)
                }
                // In `(Foo) - 1` the value is unknown either way.
                _ => is_operand,
            },
        }
    }

    /// Tells `Foo f(Bar);`, a function, from `Foo x(bar);`, a variable, by the `(` at `open`.
    pub(super) fn are_parameters(&self, open: usize, context: Context) -> bool {
        let close = self.after(open) - 1;
        let is_definition = self.word(close + 1) == "{" || self.old_style_body(open).is_some();
        if close == open + 1 || context == Context::File && is_definition {
            return true;
        }
        let mut at = open + 1;
        while at < close {
            match self.guess_parameter(at) {
                Guess::Maybe => {}
                guess => return guess == Guess::Yes,
            }
            while at < close && self.word(at) != "," {
                at = self.after(at);
            }
            at += 1;
        }
        context == Context::File
    }

    fn guess_parameter(&self, start: usize) -> Guess {
        let certain = |holds| if holds { Guess::Yes } else { Guess::No };
        let Some(first) = self.outline(start, Usage::Type) else {
            let is_cast = self.word(start + 1) == "(" && !self.is_pointer_group(start + 1);
            return certain(
                self.class(start).is_specifier() && !is_cast || self.word(start) == "...",
            );
        };
        let name = self.after_pointers(first.end);
        match self.word(first.end) {
            "(" => certain(!first.meaning.is_value() && self.is_pointer_group(first.end)),
            "*" | "&" | "&&" if self.is_name(name) && !is_like_type(first) => {
                let is_product = first.meaning.is_value();
                if is_product { Guess::No } else { Guess::Maybe }
            }
            "*" | "&" | "&&" if self.is_name(name) => Guess::Yes,
            _ => self.guess_type(start),
        }
    }

    /// The `{` of `f(a, b) int a; char *b; {`, given its `(`.
    pub(super) fn old_style_body(&self, open: usize) -> Option<usize> {
        let end = self.after(open);
        (self.is_name(end) || self.class(end).is_specifier()).then_some(())?;
        let is_listed = |at| self.is_name(at) && matches!(self.word(at + 1), "," | ")");
        (end > open + 2 && (open + 1..end - 1).step_by(2).all(is_listed)).then_some(())?;
        let mut rest = end..end + MAX_OLD_STYLE_LENGTH;
        let body = rest.find(|&at| matches!(self.word(at), "{" | "=" | "}") || self.is_end(at))?;
        (self.word(body) == "{" && self.word(body - 1) == ";").then_some(())?;
        // Otherwise this is a macro before some other K&R definition.
        let mut first = (end..body).take_while(|&at| self.word(at) != ";");
        let is_parameter = |at| (open + 1..end - 1).any(|p| self.word(p) == self.word(at));
        first
            .any(|at| self.is_name(at) && is_parameter(at))
            .then_some(body)
    }

    /// Whether the name at `index` is a macro that stands before the name being declared, as in
    /// `int CDECL f()`, and is not that name itself, as in `int x UNUSED`.
    pub(super) fn is_leading_annotation(&self, index: usize) -> bool {
        if !self.is_name(index) || self.word(index) == "operator" {
            return false;
        }
        let next = self.after_call(index);
        if next > index + 1 {
            let name = self.after_pointers(next);
            // No parameter is a literal, so `printflike(1, 2)` is a macro however it is spelt.
            return (self.is_macro(index) || self.class(index + 2) == Class::Literal)
                && self.is_name(name)
                && !self.is_macro(name)
                && !matches!(self.word(name), "noexcept" | "throw" | "override" | "final")
                && matches!(self.word(name + 1), "(" | "::" | "=" | ";" | "[");
        }
        match self.class(next) {
            Class::Name if self.is_macro(next) => {
                let wraps_parameters = self.word(next + 1) == "(" && self.word(next + 2) == "(";
                self.is_macro(index) && !wraps_parameters
            }
            Class::Mark => matches!(self.word(next), "*" | "&" | "&&"),
            class => class == Class::Name || class.is_specifier(),
        }
    }

    /// Whether the name at `index` is spelt like a macro, and not known to be anything else.
    pub(super) fn is_macro(&self, index: usize) -> bool {
        let word = self.word(index);
        self.is_name(index) && is_like_macro(word) && !self.names.meaning(word).is_type()
    }

    pub(super) fn is_value(&self, index: usize) -> bool {
        self.is_name(index) && self.names.meaning(self.word(index)).is_value()
    }

    /// Whether `(*name)` is at `open`, and is followed as in a declaration of a pointer to a
    /// function or an array.
    pub(super) fn is_pointer_group(&self, open: usize) -> bool {
        let first = open + 1 + usize::from(self.is_macro(open + 1));
        self.opens(open, "(")
            && (matches!(self.word(first), "*" | "&") || self.member_pointer_end(first).is_some())
            && matches!(self.word(self.after(open)), "(" | "[" | "=")
    }

    /// The index after the `A::*` at `index`.
    pub(super) fn member_pointer_end(&self, index: usize) -> Option<usize> {
        (self.word(index + 1) == "::").then_some(())?;
        let end = self.outline(index, Usage::Type)?.end;
        (self.word(end) == "::" && self.word(end + 1) == "*").then_some(end + 2)
    }

    pub(super) fn after_pointers(&self, mut index: usize) -> usize {
        while matches!(self.word(index), "*" | "&" | "&&") || self.class(index) == Class::Modifier {
            index += 1;
        }
        index
    }

    /// Whether the name at `index` is `and`, `or` or the like, with an operand after it.
    fn is_operator_word(&self, index: usize) -> bool {
        precedence(self.word(index)).is_some()
            && !matches!(self.word(index + 1), "=" | ";" | "," | ")" | "[")
    }
}

pub(super) fn is_like_type(path: Outline) -> bool {
    path.meaning.is_type()
        || !path.meaning.is_value() && (path.has_arguments || path.last.ends_with("_t"))
}

fn is_like_macro(name: &str) -> bool {
    let is_capitals = name.len() > 1 && !name.bytes().any(|b| b.is_ascii_lowercase() || b == b'$');
    is_capitals && !name.starts_with('@')
        || name.starts_with("__") && !name.ends_with("_t")
        || name.contains("_attribute_")
        || name == "asm"
}
