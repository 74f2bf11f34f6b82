//! Expressions: their operators, casts and keywords.

use super::Reader;
use super::operand::stored;
use super::types::{Base, Type};
use crate::code::expr::{Expr, Method, Op, Report, Scanner};
use crate::code::graph::{Origin, Slot, YYTEXT};
use crate::code::lexer::{self, Kind};
use crate::code::value::{Binary, Conversion, OPAQUE, View};

/// In one full expression. It bounds the depth of the tree, on which every pass recurses.
const MAX_OPERATORS: usize = 500;

impl Reader<'_> {
    pub(super) fn expression(&mut self) -> Option<Expr> {
        let mut parts = vec![self.assignment()?];
        while self.cursor.eat(",") {
            parts.push(self.assignment()?);
        }
        if parts.len() == 1 {
            parts.pop()
        } else {
            Some(Op::Sequence.of(parts))
        }
    }

    /// An argument or initialiser, which is unknown if it cannot be read.
    pub(super) fn argument(&mut self) -> Expr {
        let start = self.cursor.at;
        let value = self.assignment();
        let is_whole = self
            .cursor
            .peek()
            .is_none_or(|t| t.nesting() < 0 || t.is_any(&[",", ";"]));
        value.filter(|_| is_whole).unwrap_or_else(|| {
            self.cursor.at = start;
            self.cursor.skip_to(&[",", ";"]);
            self.unreadable(start)
        })
    }

    /// What follows an opening bracket, with the closing one.
    pub(super) fn arguments(&mut self, close: &str) -> Option<Vec<Expr>> {
        let mut args = Vec::new();
        while !self.cursor.eat(close) {
            if !args.is_empty() {
                self.cursor.expect(",")?;
            }
            args.push(self.argument());
        }
        Some(args)
    }

    pub(super) fn count_operator(&mut self) -> Option<()> {
        self.cursor.operators += 1;
        (self.cursor.operators <= MAX_OPERATORS).then_some(())
    }

    pub(super) fn mark(&self) -> Option<&'static str> {
        match &self.cursor.peek()?.kind {
            Kind::Mark(mark) => Some(mark),
            Kind::Name(word) if &**word == "and" => Some("&&"),
            Kind::Name(word) if &**word == "or" => Some("||"),
            Kind::Name(word) if &**word == "not" => Some("!"),
            _ => None,
        }
    }

    fn assignment(&mut self) -> Option<Expr> {
        let place = self.conditional()?;
        let operator = match self.mark().and_then(|mark| mark.strip_suffix('=')) {
            Some("") => None,
            Some(mark) => Some(Binary::spelt(mark)?.0),
            None => return Some(place),
        };
        self.cursor.at += 1;
        self.count_operator()?;
        let mut declared = self.type_of(&place);
        declared.is_reference = false;
        if self.cursor.sees("{") {
            let value = self.initializer(&mut declared)?;
            return Some(Op::Assign.of([place, value]));
        }
        let value = self.nested(Self::assignment)?;
        Some(match (operator, declared.view()) {
            (None, View::String) => {
                Op::Method(Method::Assign, OPAQUE).of([stored(place, View::String), value])
            }
            (Some(_), View::String) => {
                Op::Method(Method::Append, OPAQUE).of([stored(place, View::String), value])
            }
            (Some(operator), _) => self.update(operator, place, value, false),
            (None, _) => {
                // `yytext` does not last, so what keeps it must be a string of some kind.
                let is_kept = place
                    .slot()
                    .is_some_and(|slot| !self.code.variables[slot].is_local);
                if is_kept
                    && value.op == Op::Variable(YYTEXT)
                    && declared.levels() == 0
                    && declared.base == Base::Other
                {
                    declared = Type::of(Base::Container(View::String));
                }
                Op::Assign.of([place, self.stored_as(&declared, value)])
            }
        })
    }

    pub(super) fn update(
        &self,
        operator: Binary,
        place: Expr,
        value: Expr,
        gives_old: bool,
    ) -> Expr {
        let conversion = match self.type_of(&place).conversion() {
            Conversion::View(_) => Conversion::None,
            conversion => conversion,
        };
        Op::Update {
            operator,
            conversion,
            gives_old,
        }
        .of([place, value])
    }

    pub(super) fn conditional(&mut self) -> Option<Expr> {
        let condition = self.binary(1)?;
        if !self.cursor.eat("?") {
            return Some(condition);
        }
        self.count_operator()?;
        let then = self.nested(Self::expression)?;
        self.cursor.expect(":")?;
        let otherwise = self.nested(Self::assignment)?;
        Some(Op::Choose.of([condition, then, otherwise]).folded())
    }

    fn binary(&mut self, least: u8) -> Option<Expr> {
        let mut left = self.nested(Self::unary)?;
        loop {
            let (op, precedence) = match self.mark() {
                Some("||") => (Op::Or, 1),
                Some("&&") => (Op::And, 2),
                mark => match mark.and_then(Binary::spelt) {
                    Some((operator, precedence)) => (Op::Binary(operator), precedence),
                    None => return Some(left),
                },
            };
            if precedence < least {
                return Some(left);
            }
            self.cursor.at += 1;
            self.count_operator()?;
            let right = self.nested(|this| this.binary(precedence + 1))?;
            if op == Op::Binary(Binary::ShiftLeft) && left.op == Op::Report(Report::Print) {
                left.args.push(right);
            } else {
                left = op.of([left, right]).folded();
            }
        }
    }

    fn unary(&mut self) -> Option<Expr> {
        let Some(mark @ ("!" | "-" | "+" | "~" | "*" | "&" | "++" | "--")) = self.mark() else {
            return if self.sees_cast() {
                self.cast()
            } else {
                self.keyword_or_postfix()
            };
        };
        self.cursor.at += 1;
        self.count_operator()?;
        let operand = self.nested(Self::unary)?;
        Some(match mark {
            "!" => Op::Not.of([operand]).folded(),
            "-" => Expr::binary(Binary::Subtract, Expr::int(0), operand),
            "~" => Expr::binary(Binary::BitXor, operand, Expr::int(-1)),
            "*" => self.pointee(operand),
            "&" if self.type_of(&operand).dimensions.is_empty() => Op::Address.of([operand]),
            "++" => self.update(Binary::Add, operand, Expr::int(1), false),
            "--" => self.update(Binary::Subtract, operand, Expr::int(1), false),
            _ => operand,
        })
    }

    /// `yylval` and `yylloc` are the same whether or not the scanner has them as pointers.
    pub(super) fn pointee(&self, pointer: Expr) -> Expr {
        let is_semantic = |slot: Slot| matches!(&*self.names.slots[slot].name, "yylval" | "yylloc");
        if pointer.slot().is_some_and(is_semantic) {
            pointer
        } else {
            pointer.pointee()
        }
    }

    fn keyword_or_postfix(&mut self) -> Option<Expr> {
        let start = self.cursor.at;
        let word = self.cursor.name().unwrap_or_default();
        let has_operand = !self
            .cursor
            .sees_any(&[";", ",", ")", "}", ":", "=", "==", "[", "->"]);
        match &*word {
            "BEGIN" if has_operand => {
                Some(Op::Scanner(Scanner::Begin).of([self.nested(Self::unary)?]))
            }
            "sizeof" => self.size_of(),
            "new" if self.cursor.type_name_at(self.cursor.at).is_some() => self.new_object(),
            "delete" if !self.is_value("delete") => {
                self.cursor.skip_to(&[";"]);
                Some(Expr::int(0))
            }
            "throw" => {
                let thrown =
                    Vec::from_iter(has_operand.then(|| self.nested(Self::assignment)).flatten());
                Some(self.report(Report::Stop, "the scanner throws an exception", thrown))
            }
            _ => {
                self.cursor.at = start;
                self.operand()
            }
        }
    }

    fn sees_cast(&self) -> bool {
        let cursor = &self.cursor;
        let Some((name, end)) = cursor
            .type_name_at(cursor.at + 1)
            .filter(|_| cursor.sees("("))
        else {
            return false;
        };
        let close = cursor.after(cursor.at) - 1;
        if self.is_type_at(cursor.at + 1) {
            return !cursor.is_at(end, &["("]) || cursor.is_at(end + 1, &["*"]);
        }
        let starts_operand = |token: &lexer::Token| match token.kind {
            Kind::Mark(mark) => matches!(mark, "(" | "!" | "~" | "{"),
            _ => !token.is_any(&["and", "or"]),
        };
        !self.is_value(&name)
            && cursor
                .slice(end..close)
                .iter()
                .all(|token| token.is_any(&["*", "&", "const"]))
            && (end < close
                || name.ends_with("_t")
                || cursor.get(close + 1).is_some_and(starts_operand))
    }

    fn cast(&mut self) -> Option<Expr> {
        let end = self.cursor.after(self.cursor.at);
        self.cursor.at += 1;
        let mut target = self.type_name()?;
        self.cursor.at = end;
        self.count_operator()?;
        if self.cursor.sees("{") {
            return self.initializer(&mut target);
        }
        Some(self.nested(Self::unary)?.converted(target.conversion()))
    }

    fn size_of(&mut self) -> Option<Expr> {
        let size =
            if self.cursor.sees("(") && (self.is_type_at(self.cursor.at + 1) || self.sees_cast()) {
                self.cursor.at += 1;
                let measured = self.type_name()?;
                self.cursor.expect(")")?;
                measured.size()
            } else {
                let operand = self.nested(Self::unary)?;
                match operand.op {
                    Op::Literal(offset) => Some(self.literal_size(offset)),
                    _ => self.type_of(&operand).size(),
                }
            };
        Some(size.map_or(Op::Unknown(OPAQUE).into(), Expr::int))
    }

    /// With its NUL.
    pub(super) fn literal_size(&self, offset: i32) -> i64 {
        self.code.literal_at(offset).len() as i64 + 1
    }

    fn new_object(&mut self) -> Option<Expr> {
        let made = self.type_name()?;
        let args = match () {
            () if self.cursor.eat("(") => self.arguments(")")?,
            () if self.cursor.eat("{") => self.arguments("}")?,
            () => Vec::new(),
        };
        Some(match made.base {
            _ if !made.dimensions.is_empty() => Op::New(made.view()).into(),
            Base::Container(_) | Base::Number(_) => {
                Op::New(View::Plain).of([self.construct(&made, args)])
            }
            Base::Record(_) if args.is_empty() => Op::New(View::Plain).into(),
            _ => Op::Unknown(self.unknown("new", Origin::Maker)).of(args),
        })
    }
}
