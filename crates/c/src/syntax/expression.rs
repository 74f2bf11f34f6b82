//! Operators, from the comma down to prefixes and casts, and lists of values.

use super::cursor::Reader;
use super::guess::Guess;
use super::lexeme::Class;
use super::tree::{Designator, Expr, TypeSyntax};

const ASSIGNMENTS: &[&str] = &[
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
];
const PREFIXES: &[&str] = &["-", "+", "!", "~", "*", "&", "++", "--"];

/// A binary operator's usual spelling, and how tightly it binds.
pub(crate) fn precedence(word: &str) -> Option<(&'static str, u8)> {
    Some(match word {
        "||" | "or" => ("||", 1),
        "&&" | "and" => ("&&", 2),
        "|" | "bitor" => ("|", 3),
        "^" | "xor" => ("^", 4),
        "&" | "bitand" => ("&", 5),
        "==" => ("==", 6),
        "!=" | "not_eq" => ("!=", 6),
        "<" => ("<", 7),
        ">" => (">", 7),
        "<=" => ("<=", 7),
        ">=" => (">=", 7),
        "<<" => ("<<", 8),
        ">>" => (">>", 8),
        "+" => ("+", 9),
        "-" => ("-", 9),
        "*" => ("*", 10),
        "/" => ("/", 10),
        "%" => ("%", 10),
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn expression(&mut self) -> Option<Expr> {
        self.measured(|this| {
            let mut left = this.assignment()?;
            while this.eat(",") {
                left = Expr::Binary(",", Box::new(left), Box::new(this.assignment()?));
                this.grow()?;
            }
            Some(left)
        })
    }

    /// All that is left within the current brackets.
    pub(super) fn enclosed_expression(&mut self) -> Expr {
        self.or_unreadable(&[], Self::expression)
    }

    /// An argument or an initializer, which ends at one of `stops`.
    pub(super) fn value(&mut self, stops: &[&str]) -> Expr {
        self.or_unreadable(stops, Self::assignment)
    }

    pub(super) fn assignment(&mut self) -> Option<Expr> {
        self.measured(|this| {
            let target = this.conditional()?;
            let word = this.peek();
            let is_assignment = word.ends_with('=');
            let Some(operator) = ASSIGNMENTS.iter().find(|&&o| is_assignment && o == word) else {
                return Some(target);
            };
            this.at += 1;
            let value = this.nested(Self::assignment)?;
            this.grow()?;
            Some(Expr::Assign(operator, Box::new(target), Box::new(value)))
        })
    }

    pub(super) fn conditional(&mut self) -> Option<Expr> {
        self.measured(|this| {
            let condition = this.binary(0)?;
            if !this.eat("?") {
                return Some(condition);
            }
            let yes = match this.sees(":") {
                true => None,
                false => Some(Box::new(this.nested(Self::expression)?)),
            };
            this.expect(":")?;
            let no = this.nested(Self::assignment)?;
            this.grow()?;
            Some(Expr::Conditional(Box::new(condition), yes, Box::new(no)))
        })
    }

    /// Reads the operators of at least this precedence.
    fn binary(&mut self, least: u8) -> Option<Expr> {
        let mut left = self.unary()?;
        loop {
            let (word, length) = self.operator_at(self.at);
            let Some((operator, level)) = precedence(word).filter(|found| found.1 >= least) else {
                return Some(left);
            };
            self.at += length;
            let right = self.nested(|this| this.binary(level + 1))?;
            left = Expr::Binary(operator, Box::new(left), Box::new(right));
            self.grow()?;
        }
    }

    pub(super) fn unary(&mut self) -> Option<Expr> {
        self.nested(|this| match this.class(this.at) {
            Class::Mark => this.after_mark(),
            Class::Operator => this.after_keyword(),
            Class::Name if this.sees_operator_keyword() => this.after_keyword(),
            _ => this.operand(),
        })
    }

    fn after_mark(&mut self) -> Option<Expr> {
        let word = self.peek();
        if let Some(operator) = PREFIXES.iter().find(|&&operator| operator == word) {
            self.at += 1;
            return Some(Expr::Prefix(operator, Box::new(self.unary()?)));
        }
        if word == "::" && matches!(self.word(self.at + 1), "new" | "delete") {
            self.at += 1;
            return self.after_keyword();
        }
        if word == "("
            && self.sees_cast()
            && let Some(target) = self.enclosed_type()
        {
            if !self.sees("{") {
                return Some(Expr::Cast(Box::new(target), Box::new(self.unary()?)));
            }
            let literal = Expr::Cast(Box::new(target), Box::new(self.below(1, Self::list)?));
            return self.postfixes(literal);
        }
        self.operand()
    }

    /// `(T)`. It is no function's type, since `(int(x))` is a value.
    fn enclosed_type(&mut self) -> Option<TypeSyntax> {
        self.attempt(|this| {
            (this.inside("(", Self::type_name)).filter(|t| !matches!(t, TypeSyntax::Function(_)))
        })
    }

    /// Whether a word that may be a name in C is here a keyword of C++, as in `delete *p`.
    fn sees_operator_keyword(&self) -> bool {
        let (word, next) = (self.peek(), self.at + 1);
        let fits = match word {
            "new" => self.word(next) == "(" && self.is_name(self.after(next)),
            "delete" if self.word(next) == "[" => self.word(next + 1) == "]",
            "delete" | "not" | "compl" => matches!(self.word(next), "(" | "*" | "!"),
            "throw" => matches!(self.word(next), "(" | "*" | ";" | ""),
            _ => false,
        };
        fits && !self.names.meaning(word).is_value()
    }

    fn after_keyword(&mut self) -> Option<Expr> {
        let word = self.peek();
        self.at += 1;
        Some(match word {
            "sizeof" => {
                let is_type = self.sees("(") && self.guess_type(self.at + 1) == Guess::Yes;
                let of_type = match is_type.then(|| self.enclosed_type()).flatten() {
                    Some(of_type) => of_type,
                    None => TypeSyntax::Of(Box::new(self.below(1, Self::unary)?)),
                };
                Expr::SizeOf(Box::new(of_type))
            }
            "new" => self.allocation()?,
            "delete" => {
                if self.sees("[") {
                    self.skip();
                }
                Expr::Delete(Box::new(self.unary()?))
            }
            "throw" if self.sees(";") || self.is_done() => Expr::Throw(None),
            "throw" => Expr::Throw(Some(Box::new(self.assignment()?))),
            "not" => Expr::Prefix("!", Box::new(self.unary()?)),
            _ => Expr::Prefix("~", Box::new(self.unary()?)),
        })
    }

    /// What follows `new`. One that builds in a given place is not read.
    fn allocation(&mut self) -> Option<Expr> {
        if self.sees("(") && self.word(self.after(self.at).wrapping_sub(2)) == "nothrow" {
            self.skip();
        }
        let mut of_type = self.simple_type()?;
        let mut lengths = Vec::new();
        while self.sees("[") {
            lengths.push(self.inside("[", |this| Some(this.enclosed_expression()))?);
        }
        for length in lengths.into_iter().rev() {
            self.grow()?;
            of_type = TypeSyntax::Array(Box::new(of_type), Some(Box::new(length)));
        }
        let initializer = self.below(1, Self::direct_initializer).map(Box::new);
        Some(Expr::New(Box::new(of_type), initializer))
    }

    /// `(a, b)`.
    pub(super) fn arguments(&mut self) -> Option<Vec<Expr>> {
        self.inside("(", |this| {
            let mut arguments = Vec::new();
            while !this.is_done() && (arguments.is_empty() || this.eat(",")) {
                arguments.push(this.value(&[","]));
            }
            Some(arguments)
        })
    }

    /// `{a, .b = c}`.
    pub(super) fn list(&mut self) -> Option<Expr> {
        self.inside("{", |this| {
            let mut elements = Vec::new();
            while !this.is_done() {
                let designators = this.attempt(Self::designators).unwrap_or_default();
                elements.push((designators, this.value(&[",", ";"])));
                if !this.eat(",") {
                    break;
                }
            }
            Some(Expr::List(elements))
        })
    }

    fn designators(&mut self) -> Option<Vec<Designator>> {
        // GNU C's old `member: value`.
        if self.word(self.at + 1) == ":" && self.is_name(self.at) {
            let name = self.name()?;
            self.at += 1;
            return Some(vec![Designator::Member(name)]);
        }
        let mut designators = Vec::new();
        loop {
            designators.push(match self.peek() {
                "." => {
                    self.at += 1;
                    Designator::Member(self.name()?)
                }
                "[" => self.inside("[", |this| {
                    let first = this.nested(Self::conditional)?;
                    let last = this.eat("...").then(|| this.enclosed_expression());
                    Some(Designator::Index(first, last))
                })?,
                // These follow the brackets of a lambda.
                "(" | "{" => return None,
                _ => break,
            });
        }
        (!designators.is_empty()).then(|| self.eat("="))?;
        Some(designators)
    }
}
