//! What a name stands for: a variable, a token, a start condition, or something unknown.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_yacc::grammar::SymbolId;

use super::Reader;
use super::flow::Owner;
use super::types::{Base, Type};
use super::vocabulary;
use crate::code::ProgramSource;
use crate::code::expr::{Expr, Op, Scanner};
use crate::code::graph::{BUFFER, ERRNO, Name, Origin, Slot, Variable, YYLENG, YYTEXT};
use crate::code::value::{Conversion, NameId, Value};

/// What follows `yy`, or the scanner's prefix, in the names that matter.
const PREFIXED: &[&str] = &[
    "text",
    "leng",
    "lineno",
    "lex",
    "lval",
    "lloc",
    "get_extra",
    "get_text",
    "get_leng",
    "get_lineno",
    "get_lval",
    "get_lloc",
    "pop_buffer_state",
    "push_buffer_state",
    "_switch_to_buffer",
    "_scan_string",
    "_scan_bytes",
    "_scan_buffer",
    "restart",
];

#[derive(Default)]
pub(super) struct Names {
    /// The file's scope comes first.
    scopes: Vec<FxHashMap<Rc<str>, Binding>>,
    /// By [`Slot`].
    pub slots: Vec<Declared>,
    /// The members of each structure, in order.
    pub records: Vec<Vec<Slot>>,
    tags: FxHashMap<Rc<str>, usize>,
    pub fields: FxHashMap<Rc<str>, Slot>,
    pub externals: FxHashMap<Rc<str>, Slot>,
    unknown: FxHashMap<(Rc<str>, Origin), NameId>,
    /// The globals and constants of the hint's code.
    pub hinted: FxHashSet<Rc<str>>,
    /// Token numbers by the names that the grammar gives them, without `api.token.prefix`.
    tokens: FxHashMap<Rc<str>, i64>,
    conditions: FxHashMap<Rc<str>, i64>,
}

#[derive(Clone)]
pub(super) enum Binding {
    Variable(Slot),
    Constant(i64),
    Type(Type),
}

pub(super) struct Declared {
    pub name: Rc<str>,
    pub of_type: Type,
    /// The value of a `const`, which sizes and `case` labels may use.
    pub constant: Option<i64>,
}

impl Names {
    pub fn new(source: &ProgramSource) -> Self {
        let grammar = source.grammar;
        let terminals = grammar.terminals().map(|id| grammar.symbol(id));
        let mut tokens: FxHashMap<Rc<str>, i64> = (terminals.skip(SymbolId::UNDEFINED.index() + 1))
            .filter_map(|symbol| Some((symbol.name.as_str().into(), symbol.code?)))
            .collect();
        let code = |id, usual| grammar.symbol(id).code.unwrap_or(usual);
        tokens.extend([
            (grammar.symbol(SymbolId::END).name.as_str().into(), 0),
            ("YYEOF".into(), 0),
            ("YYerror".into(), code(SymbolId::ERROR, 256)),
            ("YYUNDEF".into(), code(SymbolId::UNDEFINED, 257)),
        ]);
        Self {
            scopes: vec![FxHashMap::default()],
            tokens,
            conditions: source
                .conditions
                .iter()
                .map(|name| name.as_str().into())
                .zip(0..)
                .collect(),
            ..Self::default()
        }
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(FxHashMap::default());
    }

    pub fn close_scope(&mut self) {
        self.scopes.pop();
    }

    pub fn bind(&mut self, name: Rc<str>, binding: Binding) {
        let is_overridden = self.scopes.len() == 1 && self.hinted.contains(&name);
        if let Some(scope) = self.scopes.last_mut().filter(|_| !is_overridden) {
            scope.insert(name, binding);
        }
    }

    pub fn keep_as_hinted(&mut self) {
        self.hinted = self.scopes[0].keys().cloned().collect();
    }

    pub fn find(&self, name: &str) -> Option<&Binding> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    pub fn variable(&self, name: &str) -> Option<Slot> {
        match self.find(name) {
            Some(Binding::Variable(slot)) => Some(*slot),
            _ => None,
        }
    }

    pub fn type_of(&self, slot: Slot) -> &Type {
        &self.slots[slot].of_type
    }

    pub fn record(&mut self, tag: Option<Rc<str>>) -> usize {
        let fresh = self.records.len();
        let record = tag.map_or(fresh, |tag| *self.tags.entry(tag).or_insert(fresh));
        self.records.resize(fresh.max(record + 1), Vec::new());
        record
    }

    pub fn bare_token(&self, name: &str) -> Option<i64> {
        self.tokens.get(name).copied()
    }
}

impl Reader<'_> {
    /// Makes the slots and the name that `graph` and `value` give numbers to.
    pub(super) fn predeclare(&mut self) {
        self.unknown("", Origin::Opaque);
        let number = |bits| Type::of(Base::Number(Conversion::Signed(bits)));
        self.add_slot(
            "yytext".into(),
            Type {
                pointers: 1,
                ..number(8)
            },
            false,
        );
        for name in ["yyleng", "errno", "YY_CURRENT_BUFFER"] {
            self.add_slot(name.into(), number(64), false);
        }
        self.code.variables[BUFFER].initial = Value::Int(1);
        self.field(&"first".into());
        self.field(&"second".into());
    }

    /// The value of a name that is not called.
    pub(super) fn value(&mut self, name: &Rc<str>, is_qualified: bool) -> Expr {
        if let Some(code) = self.token(name).filter(|_| is_qualified) {
            return Expr::int(code);
        }
        let flex_name = self.flex_name(name);
        match &*flex_name {
            "yytext" | "yytext_ptr" => return Expr::variable(YYTEXT),
            "yyleng" => return Expr::variable(YYLENG),
            "yylineno" => return Op::Scanner(Scanner::Line).into(),
            "YY_START" | "YYSTATE" => return Op::Scanner(Scanner::Condition).into(),
            "YY_CURRENT_BUFFER" => return Expr::variable(BUFFER),
            "errno" => return Expr::variable(ERRNO),
            "yylval" | "yylloc" => {
                return Expr::variable(self.external(&flex_name.into(), Origin::Semantic));
            }
            _ => {}
        }
        match self.names.find(name) {
            Some(&Binding::Constant(value)) => return Expr::int(value),
            Some(&Binding::Variable(slot)) => {
                let declared = &self.names.slots[slot];
                return match declared.constant {
                    Some(value) if !self.source.settings.iter().any(|(set, _)| **set == **name) => {
                        Expr::int(value)
                    }
                    _ if declared.of_type.is_alias() => Expr::variable(slot).pointee(),
                    _ => Expr::variable(slot),
                };
            }
            _ => {}
        }
        if let Some(value) = self.constant(name) {
            return Expr::int(value);
        }
        let is_constant = is_qualified || vocabulary::is_capitalized(name);
        Expr::variable(self.external(
            name,
            if is_constant {
                Origin::Constant
            } else {
                Origin::Variable
            },
        ))
    }

    /// Whether the name is known to be no type.
    pub(super) fn is_value(&self, name: &str) -> bool {
        match self.names.find(name) {
            Some(binding) => !matches!(binding, Binding::Type(_)),
            None => {
                matches!(&*self.flex_name(name), "yytext" | "yyleng" | "YY_START")
                    || self.constant(name).is_some()
            }
        }
    }

    fn constant(&self, name: &str) -> Option<i64> {
        (self.names.conditions.get(name).copied())
            .or_else(|| self.token(name))
            .or_else(|| vocabulary::standard_constant(name))
            .or_else(|| self.names.bare_token(vocabulary::special_token(name)?))
    }

    pub(super) fn token(&self, name: &str) -> Option<i64> {
        match name.strip_prefix(&self.source.grammar.token_prefix) {
            Some(bare) => self.names.bare_token(bare),
            None => None,
        }
    }

    /// `yytext` for `adatext`, if the scanner's prefix is `ada`.
    pub(super) fn flex_name<'n>(&self, name: &'n str) -> Cow<'n, str> {
        match name.strip_prefix(self.source.prefix) {
            Some(rest) if self.source.prefix != "yy" && PREFIXED.contains(&rest) => {
                format!("yy{rest}").into()
            }
            _ => name.into(),
        }
    }

    pub(super) fn unknown(&mut self, text: &str, origin: Origin) -> NameId {
        let fresh = self.code.names.len() as NameId;
        let id = *self
            .names
            .unknown
            .entry((text.into(), origin))
            .or_insert(fresh);
        if id == fresh {
            let token = self.cursor.get(self.cursor.at.saturating_sub(1));
            let length = token
                .filter(|token| token.is(text))
                .map_or(1, |_| text.len());
            let span = token
                .and_then(|token| token.offset)
                .map(|start| start..start + length);
            self.code.names.push(Name {
                text: text.to_owned(),
                origin,
                span,
            });
        }
        id
    }

    /// A variable that the file uses and does not define.
    pub(super) fn external(&mut self, name: &Rc<str>, origin: Origin) -> Slot {
        if let Some(&slot) = self.names.externals.get(name) {
            return slot;
        }
        let slot = self.add_slot(name.clone(), Type::default(), false);
        let id = self.unknown(name.split('(').next().unwrap_or(name), origin);
        self.code.variables[slot].initial = match origin {
            Origin::Constant => Value::Constant(id),
            _ => Value::unknown(id),
        };
        self.names.externals.insert(name.clone(), slot);
        slot
    }

    pub(super) fn declare_external(&mut self, name: &Rc<str>, declared: Type) {
        if !self.is_value(name) && !matches!(&*self.flex_name(name), "yylval" | "yylloc") {
            let slot = self.external(name, Origin::Variable);
            self.set_type(slot, declared);
        }
    }

    pub(super) fn declare_global(&mut self, name: Rc<str>, declared: Type) -> Slot {
        let earlier = self
            .names
            .variable(&name)
            .or_else(|| self.names.externals.remove(&name));
        let slot = earlier.unwrap_or_else(|| self.add_slot(name.clone(), Type::default(), false));
        self.set_type(slot, declared);
        let initial = &mut self.code.variables[slot].initial;
        if initial.doubt().is_some() {
            *initial = Value::ZERO;
        }
        self.names.bind(name, Binding::Variable(slot));
        slot
    }

    pub(super) fn declare_local(&mut self, name: Rc<str>, declared: Type, is_static: bool) -> Slot {
        let is_local = !is_static && self.body.owner != Owner::Entry;
        let slot = self.add_slot(name.clone(), declared, is_local);
        self.names.bind(name, Binding::Variable(slot));
        slot
    }

    pub(super) fn temporary(&mut self) -> Slot {
        self.add_slot(Rc::default(), Type::default(), true)
    }

    pub(super) fn field(&mut self, name: &Rc<str>) -> Slot {
        if let Some(&slot) = self.names.fields.get(name) {
            return slot;
        }
        let initial = Value::unknown(self.unknown(name, Origin::Variable));
        let slots = [(); 2].map(|()| self.add_slot(name.clone(), Type::default(), false));
        for slot in slots {
            self.code.variables[slot].initial = initial;
        }
        self.names.fields.insert(name.clone(), slots[0]);
        slots[0]
    }

    /// Fields of one name share a slot, so a second declaration leaves its contents open.
    pub(super) fn declare_field(&mut self, name: &Rc<str>, declared: Type) -> Slot {
        let is_new = !self.names.fields.contains_key(name);
        let slot = self.field(name);
        let earlier = self.names.type_of(slot);
        let agrees = earlier.conversion() == declared.conversion()
            && earlier.has_storage() == declared.has_storage();
        self.set_type(
            slot,
            if is_new || agrees {
                declared
            } else {
                Type::default()
            },
        );
        slot
    }

    pub(super) fn set_type(&mut self, slot: Slot, declared: Type) {
        self.code.variables[slot].holds = declared.holds();
        self.names.slots[slot].of_type = declared;
    }

    fn add_slot(&mut self, name: Rc<str>, of_type: Type, is_local: bool) -> Slot {
        let slot = self.code.variables.len();
        self.code.variables.push(Variable {
            initial: Value::ZERO,
            holds: of_type.holds(),
            is_local,
        });
        self.names.slots.push(Declared {
            name,
            of_type,
            constant: None,
        });
        if let (Owner::Function(function), true) = (self.body.owner, is_local) {
            self.code.functions[function].locals.push(slot);
        }
        slot
    }
}
