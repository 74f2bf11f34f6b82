//! Declarations of variables and types, and initialisers.

use std::rc::Rc;

use super::Reader;
use super::cursor::EFFORT_PER_PART;
use super::flow::Owner;
use super::names::Binding;
use super::types::{Base, Specifiers, Type};
use crate::code::expr::{Expr, Library, Op};
use crate::code::graph::{FIRST, SECOND, Slot};
use crate::code::value::{Conversion, LITERALS, OPAQUE, Value, View};

/// Words that start or go on with a statement, so are neither a type nor a declared name.
const NOT_NAMES: &[&str] = &[
    "BEGIN",
    "ECHO",
    "REJECT",
    "YY_BREAK",
    "return",
    "if",
    "else",
    "for",
    "while",
    "do",
    "switch",
    "break",
    "continue",
    "goto",
    "case",
    "new",
    "delete",
    "throw",
    "sizeof",
    "not",
    "and",
    "or",
    "yyterminate",
    "yyless",
    "yymore",
    "unput",
    "yy_push_state",
    "yy_pop_state",
];

/// Of an index in `[index] = value`.
const MAX_DESIGNATOR: i64 = 1 << 12;

impl Reader<'_> {
    pub(super) fn sees_declaration(&self) -> bool {
        let cursor = &self.cursor;
        let Some((name, mut end)) = cursor.type_name_at(cursor.at) else {
            return false;
        };
        if self.is_type_at(cursor.at) {
            return !cursor.is_at(end, &["("]) || cursor.is_at(end + 1, &["*"]);
        }
        let is_qualified = end > cursor.at + 1;
        if cursor.sees_any(NOT_NAMES) || !is_qualified && self.is_value(&name) {
            return false;
        }
        let after_type = end;
        while cursor.is_at(end, &["*", "&", "const"]) {
            end += 1;
        }
        cursor.name_at(end).is_some()
            && !cursor.is_at(end, NOT_NAMES)
            && (cursor.is_at(end + 1, &["=", ";", ",", "[", ":"])
                || end == after_type && (is_qualified || !self.is_call_at(end)))
    }

    /// Tells `MACRO f(x);` from `Type object(x);`.
    fn is_call_at(&self, index: usize) -> bool {
        (self.cursor.name_at(index)).is_some_and(|name| self.overloads.contains_key(&name))
    }

    /// Reads up to the semicolon, and gives the last variable declared.
    pub(super) fn declaration(&mut self) -> Option<Option<Slot>> {
        let specifiers = self.specifiers(false)?;
        let mut last = None;
        loop {
            self.cursor.operators = 0;
            let (Some(name), declared) = self.declarator(&specifiers.base)? else {
                return Some(last);
            };
            // Attributes, or macros that stand for them.
            while self.cursor.name().is_some() {
                if self.cursor.sees("(") {
                    self.cursor.skip();
                }
            }
            let is_object = self.body.owner != Owner::File || declared.has_storage();
            if specifiers.is_typedef {
                self.cursor.skip_to(&[",", ";"]);
                self.names.bind(name, Binding::Type(declared));
            } else if self.cursor.sees("(") && (!is_object || self.sees_parameters(&name)) {
                self.cursor.skip_to(&[",", ";"]);
            } else if specifiers.is_extern && !self.cursor.sees("=") {
                self.declare_external(&name, declared);
            } else {
                last = Some(self.define(name, declared, &specifiers)?);
            }
            if !self.cursor.eat(",") {
                return Some(last);
            }
        }
    }

    fn sees_parameters(&self, name: &str) -> bool {
        let first = self.cursor.at + 1;
        self.overloads.contains_key(name)
            || self.cursor.is_at(first, &[")"])
            || self.is_type_at(first)
    }

    fn define(
        &mut self,
        name: Rc<str>,
        mut declared: Type,
        specifiers: &Specifiers,
    ) -> Option<Slot> {
        let value = if self.cursor.eat("=") || self.cursor.sees("{") {
            Some(self.initializer(&mut declared)?)
        } else if self.cursor.eat("(") {
            let args = self.arguments(")")?;
            Some(self.construct(&declared, args))
        } else {
            declared
                .has_storage()
                .then(|| Op::New(declared.view()).into())
        };
        let is_static = specifiers.is_static || self.body.owner == Owner::File;
        let slot = match self.body.owner {
            Owner::File if self.names.hinted.contains(&name) => {
                return self.names.variable(&name).or(Some(self.temporary()));
            }
            Owner::File => self.declare_global(name, declared.clone()),
            _ => self.declare_local(name, declared.clone(), is_static),
        };
        let Some(value) = value else {
            return Some(slot);
        };
        if let Some(known) = value
            .as_int()
            .filter(|_| declared.is_const && declared.levels() == 0)
        {
            self.names.slots[slot].constant = Some(known);
        }
        let initial = &mut self.code.variables[slot].initial;
        match value.op {
            _ if !is_static => self.perform(Expr::assign(slot, value)),
            Op::Int(known) => *initial = Value::Int(known),
            Op::Literal(offset) => *initial = Value::pointer(LITERALS, offset, declared.view()),
            _ => self.initializers.push(Expr::assign(slot, value)),
        }
        Some(slot)
    }

    /// `Type(args)`.
    pub(super) fn construct(&mut self, made: &Type, mut args: Vec<Expr>) -> Expr {
        match (made.base, made.view(), args.len()) {
            (_, View::String, 1 | 2) => Op::Library(Library::Strdup)
                .of(args)
                .converted(Conversion::View(View::String)),
            (Base::Container(view), _, 0) => Op::New(view).into(),
            (Base::Number(_), _, 1) => args.remove(0).converted(made.conversion()),
            _ => Op::Unknown(OPAQUE).of(args),
        }
    }

    /// A value as a variable or parameter of this type takes it.
    pub(super) fn stored_as(&mut self, declared: &Type, value: Expr) -> Expr {
        match (declared.view(), value.op) {
            _ if declared.is_alias() => Op::Address.of([value]),
            (View::String, _) if !declared.is_reference => self.construct(declared, vec![value]),
            (View::Chars, Op::Literal(_)) => value,
            // Leaves a choice outermost, where it can become a branch.
            (_, Op::Choose) => {
                let mut args = value.args.into_iter();
                let condition = args.next();
                let arms = args.map(|arm| arm.converted(declared.conversion()));
                Op::Choose.of(condition.into_iter().chain(arms).collect::<Vec<_>>())
            }
            _ => value.converted(declared.conversion()),
        }
    }

    /// Also fills in the length of an array declared without one.
    pub(super) fn initializer(&mut self, declared: &mut Type) -> Option<Expr> {
        if !self.cursor.eat("{") {
            let value = self.argument();
            let (Some(length), Op::Literal(offset)) = (declared.dimensions.first_mut(), value.op)
            else {
                return Some(self.stored_as(declared, value));
            };
            length.get_or_insert(self.literal_size(offset));
            return Some(
                Op::Library(Library::Strdup)
                    .of([value])
                    .converted(declared.conversion()),
            );
        }
        let value = self.nested(|this| match (declared.base, declared.levels()) {
            _ if !declared.dimensions.is_empty() => {
                let elements = this.elements(&declared.element())?;
                declared.dimensions[0].get_or_insert(elements.len() as i64);
                Some(Op::New(declared.view()).of(elements))
            }
            (Base::Container(View::Map), 0) => {
                let entries = this.elements(&Type::default())?.into_iter().map(map_entry);
                Some(Op::New(View::Map).of(entries.collect::<Vec<_>>()))
            }
            (Base::Container(View::List), 0) => {
                Some(Op::New(View::List).of(this.elements(&Type::default())?))
            }
            (Base::Record(record), 0) if !this.names.records[record].is_empty() => {
                this.record(&this.members_of(record)?, true)
            }
            (Base::Other | Base::Record(_), 0) if this.cursor.sees(".") => this.record(&[], true),
            // The members' names are in a header, unless this is a pair.
            (Base::Other | Base::Record(_), 0) => this.record(&[FIRST, SECOND], false),
            _ if this.cursor.sees("}") && !declared.has_storage() => Some(Expr::int(0)),
            _ => {
                let args = this.elements(&Type::default())?;
                Some(this.construct(declared, args))
            }
        })?;
        self.cursor.expect("}")?;
        Some(value)
    }

    fn elements(&mut self, element: &Type) -> Option<Vec<Expr>> {
        let (mut elements, mut index) = (Vec::new(), 0);
        let operators = self.cursor.operators;
        // Elements stand side by side, so only the deepest adds to the expression's depth.
        let mut deepest = operators;
        while !self.cursor.sees("}") {
            self.cursor.operators = operators;
            if self.cursor.eat("[") {
                index = self
                    .conditional()?
                    .as_int()
                    .filter(|i| (0..MAX_DESIGNATOR).contains(i))? as usize;
                self.cursor.expect("]")?;
                self.cursor.eat("=");
            }
            let value = match (element.base, element.levels()) {
                // Old tables leave out the inner braces.
                (Base::Record(record), 0) if !self.cursor.sees("{") => {
                    self.flat_record(&self.members_of(record)?)?
                }
                _ => self.initializer(&mut element.clone())?,
            };
            deepest = deepest.max(self.cursor.operators);
            self.cursor
                .spend(EFFORT_PER_PART * (1 + index.saturating_sub(elements.len())))?;
            elements.resize(elements.len().max(index + 1), Expr::int(0));
            elements[index] = value;
            index += 1;
            if !self.cursor.eat(",") {
                break;
            }
        }
        self.cursor.operators = deepest;
        Some(elements)
    }

    fn members_of(&self, record: usize) -> Option<Vec<Slot>> {
        let members = &self.names.records[record];
        self.cursor.spend(members.len()).map(|()| members.clone())
    }

    /// Unless `is_known`, members that are not given are unknown rather than 0.
    fn record(&mut self, members: &[Slot], is_known: bool) -> Option<Expr> {
        let (mut values, mut next) = (Vec::new(), 0);
        while !self.cursor.sees("}") {
            let mut member = members.get(next).copied();
            if self.cursor.eat(".") {
                let name = self.cursor.name()?;
                member = Some(self.field(&name));
                self.cursor.spend(members.len())?;
                next = members
                    .iter()
                    .position(|&other| Some(other) == member)
                    .unwrap_or(next);
                self.cursor.expect("=")?;
            }
            let mut declared = member
                .map(|slot| self.names.type_of(slot).clone())
                .unwrap_or_default();
            let value = self.initializer(&mut declared)?;
            values.extend(member.map(|slot| Op::Member(slot).of([value])));
            next += 1;
            if !self.cursor.eat(",") {
                break;
            }
        }
        Some(Op::Record { is_known }.of(values))
    }

    fn flat_record(&mut self, members: &[Slot]) -> Option<Expr> {
        let mut values = Vec::new();
        for (index, &slot) in members.iter().enumerate() {
            if index > 0 && !self.cursor.eat(",") || self.cursor.sees("}") {
                break;
            }
            values.push(Op::Member(slot).of([self.argument()]));
        }
        (!values.is_empty()).then(|| Op::Record { is_known: true }.of(values))
    }
}

/// An element of a set is a map's entry with only a key.
fn map_entry(element: Expr) -> Expr {
    match element.op {
        Op::Record { .. } => element,
        _ => Op::Record { is_known: true }.of([Op::Member(FIRST).of([element])]),
    }
}
