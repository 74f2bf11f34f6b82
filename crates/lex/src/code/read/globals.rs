//! The values that globals start with, once all code is read.

use yaxx_text::diagnostic::Diagnostic;

use super::Reader;
use super::flow::Body;
use crate::code::expr::{Expr, Method, Op};
use crate::code::graph::{Holds, Origin, SECOND, Slot};
use crate::code::lexer;
use crate::code::value::{Binary, LITERALS, Value, View};

impl Reader<'_> {
    pub(super) fn settle_globals(&mut self) -> Result<(), Vec<Diagnostic>> {
        self.presume();
        let settings = self.source.settings.iter();
        let errors: Vec<_> = settings
            .filter_map(|(name, text)| self.set(name, text).err())
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        // A set-up function mostly copies such a global into the scanner's own object.
        for (name, &field) in &self.names.fields {
            if let Some(global) = self.names.variable(name)
                && (self.names.hinted.contains(name)
                    || self.code.variables[global].initial != Value::ZERO)
            {
                self.code.variables[field].initial = self.code.variables[global].initial;
            }
        }
        self.body = Body::default();
        self.code.setup = self.label();
        self.body.current = self.code.setup;
        for initializer in std::mem::take(&mut self.initializers) {
            self.emit(initializer);
        }
        Ok(())
    }

    /// Judges from how the code uses a variable what the rest of the program leaves in it.
    fn presume(&mut self) {
        let mut is_written = vec![false; self.code.variables.len()];
        let (mut counters, mut stacks) = (Vec::new(), Vec::new());
        let mut note = |expr: &Expr| {
            if let Some(slot) = expr.written_slot() {
                is_written[slot] = true;
                if let Op::Update {
                    operator: Binary::Add | Binary::Subtract,
                    ..
                } = expr.op
                {
                    counters.push(slot);
                }
            }
            if let Op::Method(Method::Pop, _) = expr.op {
                stacks.extend(expr.args[0].slot());
            }
        };
        self.code.walk(&mut note);
        self.initializers
            .iter()
            .for_each(|expr| expr.walk(&mut note));

        for (slot, is_written) in is_written.into_iter().enumerate().skip(SECOND) {
            let (declared, variable) = (&self.names.slots[slot], &self.code.variables[slot]);
            let name = declared.name.clone();
            let is_set_elsewhere = !is_written
                && declared.of_type.pointers > 0
                && variable.initial == Value::ZERO
                && self.names.variable(&name) == Some(slot)
                && !self.names.hinted.contains(&name);
            if is_set_elsewhere || is_written && matches!(variable.initial, Value::Constant(_)) {
                self.code.variables[slot].initial =
                    Value::unknown(self.unknown(&name, Origin::Variable));
            }
        }
        for slot in counters {
            let initial = &mut self.code.variables[slot].initial;
            if initial.doubt().is_some() {
                *initial = Value::ZERO;
            }
        }
        stacks.sort_unstable();
        stacks.dedup();
        for slot in stacks {
            // `yyextra->pop()` is a method of the scanner's own, not of a stack.
            if self.code.variables[slot].initial.doubt().is_some()
                && !self.names.slots[slot].name.starts_with("yy")
            {
                self.initializers
                    .push(Expr::assign(slot, Op::New(View::List).into()));
            }
        }
    }

    fn set(&mut self, name: &str, text: &str) -> Result<(), Diagnostic> {
        let names = &self.names;
        let slot = (names.variable(name))
            .or_else(|| {
                names
                    .externals
                    .get(name)
                    .or_else(|| names.fields.get(name))
                    .copied()
            })
            .ok_or_else(|| self.no_such_variable(name))?;
        let value = self.setting(slot, text).ok_or_else(|| {
            Diagnostic::error(format!("cannot set `{name}` to `{text}`")).note(
                "it takes a number, `true`, `false` or one ASCII character, such as `;` or `\\t`",
            )
        })?;
        self.code.variables[slot].initial = value;
        self.initializers
            .retain(|initializer| initializer.written_slot() != Some(slot));
        Ok(())
    }

    fn setting(&mut self, slot: Slot, text: &str) -> Option<Value> {
        let declared = self.names.type_of(slot).clone();
        let number = match text.as_bytes() {
            _ if declared.view() != View::Plain => None,
            b"true" => Some(1),
            b"false" => Some(0),
            [b'0', b'x', ..] => lexer::integer(text),
            [byte] if !byte.is_ascii_digit() => Some(i64::from(*byte)),
            [b'\\', rest @ ..] => Some(lexer::escape(rest))
                .filter(|e| e.1 == rest.len())
                .map(|e| e.0.into()),
            _ => text.parse().ok(),
        };
        if number.is_some() || declared.holds() == Holds::Number {
            return number.map(|number| declared.conversion().apply(Value::Int(number)));
        }
        let offset = self.code.literals.len() as i32;
        self.code.literal(text.as_bytes());
        Some(
            declared
                .conversion()
                .apply(Value::pointer(LITERALS, offset, View::Chars)),
        )
    }

    fn no_such_variable(&self, name: &str) -> Diagnostic {
        let error = Diagnostic::error(format!("the scanner has no variable `{name}` to set"));
        let globals = (self.names.slots.iter().enumerate())
            .filter(|(slot, declared)| self.names.variable(&declared.name) == Some(*slot))
            .filter(|(_, declared)| {
                declared.of_type.dimensions.is_empty()
                    && declared.of_type.holds() != Holds::Anything
            })
            .map(|(_, declared)| &*declared.name);
        match globals.collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => error,
            list => error.note(format!("its variables are: {list}")),
        }
    }
}
