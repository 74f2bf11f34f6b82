//! Reading and writing places. A stray pointer reads an unknown value and writes nothing.

use std::borrow::Cow;

use super::memory::{BYTES_PER_STEP, Block, Cells};
use super::{ITEMS_PER_STEP, Run, Stop};
use crate::code::expr::{Expr, Op};
use crate::code::graph::{Origin, Slot};
use crate::code::value::{LITERALS, Pointer, TEXT, VARIABLES, Value, View};

/// For a library function that stores one cell at a time.
pub(super) const STEPS_PER_CELL: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Place {
    Cell(Pointer),
    /// Reads as this value.
    Nowhere(Value),
}

impl Place {
    fn variable(slot: Slot) -> Self {
        Self::Cell(Pointer {
            block: VARIABLES,
            index: slot as i32,
            view: View::Plain,
        })
    }

    pub fn at(pointer: Value) -> Self {
        match pointer {
            Value::Pointer(pointer) => Self::Cell(pointer),
            _ => Self::Nowhere(pointer.derived(0)),
        }
    }
}

impl Run<'_> {
    pub(super) fn place(&mut self, expr: &Expr) -> Result<Place, Stop> {
        Ok(match expr.op {
            Op::Variable(slot) => Place::variable(slot),
            Op::Index => match (self.value(&expr.args[0])?, self.value(&expr.args[1])?) {
                (Value::Pointer(map), key) if map.view == View::Map => self.map_cell(map, key)?,
                (Value::Pointer(pointer), Value::Int(index)) => Place::Cell(pointer.offset(index)),
                (Value::Pointer(_), unknown) | (unknown, _) => Place::Nowhere(unknown.derived(0)),
            },
            Op::Field(slot) => self.field(&expr.args[0], slot)?,
            _ => Place::Nowhere(self.value(expr)?),
        })
    }

    fn field(&mut self, object: &Expr, slot: Slot) -> Result<Place, Stop> {
        let place = self.place(object)?;
        let value = self.load(place);
        let is_element =
            object.op == Op::Index && matches!(place, Place::Cell(cell) if cell.block > LITERALS);
        let record = match (value, value.doubt()) {
            (Value::Record(record), _) => record,
            (Value::Int(0), _) | (Value::Unknown { .. }, _)
                if is_element || value == Value::ZERO =>
            {
                let record = self.state.memory.allocate(Block::filled(value))?;
                self.store(place, Value::Record(record))?;
                record
            }
            (_, name) => {
                return Ok(match name.map(|name| self.code.name(name).origin) {
                    Some(Origin::Variable | Origin::Constant | Origin::Getter) => {
                        Place::variable(slot)
                    }
                    Some(Origin::Semantic) => Place::variable(slot + 1),
                    _ => Place::Nowhere(value.derived(0)),
                });
            }
        };
        Ok(Place::Cell(self.member(record, slot)))
    }

    pub(super) fn member(&mut self, record: u32, slot: Slot) -> Pointer {
        let cell = self.state.memory.field(record, slot);
        self.spend(cell.index as usize / ITEMS_PER_STEP);
        cell
    }

    /// What a place points to, made now if it points to nothing.
    pub(super) fn storage(&mut self, expr: &Expr, view: View) -> Result<Value, Stop> {
        let place = self.place(expr)?;
        let fill = match (place, self.load(place)) {
            (Place::Cell(_), Value::Int(0)) => Value::ZERO,
            (Place::Cell(_), unknown) if unknown.doubt().is_some() => match view {
                View::String | View::List | View::Map => Value::ZERO,
                _ => unknown.derived(0),
            },
            (_, value) => return Ok(value),
        };
        let pointer = Value::pointer(self.state.memory.allocate(Block::filled(fill))?, 0, view);
        self.store(place, pointer)?;
        Ok(pointer)
    }

    #[inline]
    pub(super) fn load(&self, place: Place) -> Value {
        let pointer = match place {
            Place::Cell(pointer) => pointer,
            Place::Nowhere(value) => return value,
        };
        let Ok(index) = usize::try_from(pointer.index) else {
            return Value::OPAQUE;
        };
        let value = match self.constant_bytes(pointer.block) {
            Some(bytes) => Value::Int(bytes.get(index).map_or(0, |&byte| (byte as i8).into())),
            None if pointer.block == VARIABLES => self
                .state
                .memory
                .variables
                .get(index)
                .copied()
                .unwrap_or(Value::OPAQUE),
            None => self.state.memory.block(pointer.block).get(index),
        };
        match (pointer.view, value) {
            (View::Chars | View::String, Value::Int(n)) => Value::Int((n as i8).into()),
            (View::UnsignedChars, Value::Int(n)) => Value::Int(n & 0xff),
            _ => value,
        }
    }

    #[inline]
    fn constant_bytes(&self, block: u32) -> Option<&[u8]> {
        match block {
            TEXT if !self.owns_text => Some(self.host.text()),
            LITERALS => Some(&self.code.literals),
            _ => None,
        }
    }

    pub(super) fn store(&mut self, place: Place, value: Value) -> Result<(), Stop> {
        let Place::Cell(Pointer {
            block,
            index: index @ 0..,
            view,
        }) = place
        else {
            return Ok(());
        };
        match block {
            LITERALS => return Ok(()),
            VARIABLES => {
                if let Some(variable) = self.state.memory.variables.get_mut(index as usize) {
                    *variable = value;
                }
                return Ok(());
            }
            TEXT => self.own_text(),
            _ => {}
        }
        let is_char = matches!(view, View::Chars | View::UnsignedChars | View::String);
        self.state
            .memory
            .set(block, index as usize, value, is_char)?;
        let steps = self.state.memory.take_steps();
        self.take_steps(steps)
    }

    fn own_text(&mut self) {
        if !std::mem::replace(&mut self.owns_text, true) {
            self.spend(self.host.text().len() / BYTES_PER_STEP);
            self.state.memory.replace_bytes(TEXT, self.host.text());
        }
    }

    pub(super) fn store_bytes(&mut self, target: Pointer, bytes: &[u8]) -> Result<(), Stop> {
        self.take_steps(STEPS_PER_CELL * bytes.len())?;
        // A character variable has room for one.
        let room = if target.block == VARIABLES {
            1
        } else {
            bytes.len()
        };
        for (offset, &byte) in (0..).zip(bytes.iter().take(room)) {
            self.store(
                Place::Cell(target.offset(offset)),
                Value::Int((byte as i8).into()),
            )?;
        }
        Ok(())
    }

    /// Makes unknown all that `target` points to.
    pub(super) fn spoil(&mut self, target: Value, unknown: Value) -> Result<(), Stop> {
        self.store(Place::at(target), unknown)?;
        if let Value::Pointer(pointer @ Pointer { index: 0.., .. }) = target
            && pointer.block > LITERALS
            && self.state.memory.block(pointer.block).fields.is_empty()
        {
            self.state
                .memory
                .truncate(pointer.block, pointer.index as usize, unknown);
        }
        Ok(())
    }

    /// The C string at `value`, or the unknown value that hides it.
    pub(super) fn string(&self, value: Value) -> Result<Cow<'_, [u8]>, Value> {
        self.bytes(value, usize::MAX, true)
    }

    /// The same, for a function that goes over it a byte at a time.
    pub(super) fn slow_string(&self, value: Value) -> Result<Cow<'_, [u8]>, Value> {
        self.string(value).inspect(|text| self.spend(text.len()))
    }

    /// At most `most` bytes; fewer if only zeros follow.
    pub(super) fn bytes(
        &self,
        value: Value,
        most: usize,
        ends_at_nul: bool,
    ) -> Result<Cow<'_, [u8]>, Value> {
        let (block, start) = match value {
            Value::Pointer(Pointer {
                block,
                index: index @ 0..,
                ..
            }) => (block, index as usize),
            // A pointer to a structure is one to its first member.
            Value::Record(record) => match self.state.memory.block(record).get(0) {
                Value::Pointer(Pointer {
                    block,
                    index: index @ 0..,
                    ..
                }) => (block, index as usize),
                other => return Err(other.derived(0)),
            },
            _ => return Err(value.derived(0)),
        };
        let stored = self.state.memory.block(block);
        let (all, fill) = match (self.constant_bytes(block), &stored.cells) {
            (Some(bytes), _) => (bytes, Value::ZERO),
            (None, Cells::Bytes(bytes)) if block != VARIABLES => (&bytes[..], stored.fill),
            _ => {
                let length = if block == VARIABLES {
                    1
                } else {
                    stored.len().saturating_sub(start) + 1
                };
                let first = Pointer {
                    block,
                    index: start as i32,
                    view: View::Plain,
                };
                return self
                    .gather(first, length.min(most), ends_at_nul)
                    .map(Cow::Owned);
            }
        };
        let rest = all.get(start..).unwrap_or_default();
        let rest = &rest[..rest.len().min(most)];
        let end = if ends_at_nul {
            memchr::memchr(0, rest)
        } else {
            None
        };
        self.spend(end.unwrap_or(rest.len()) / BYTES_PER_STEP);
        match end {
            None if rest.len() < most && fill != Value::ZERO => Err(fill),
            _ => Ok(Cow::Borrowed(&rest[..end.unwrap_or(rest.len())])),
        }
    }

    fn gather(&self, first: Pointer, length: usize, ends_at_nul: bool) -> Result<Vec<u8>, Value> {
        let mut bytes = Vec::new();
        for offset in 0..length {
            self.spend(1);
            match self.load(Place::Cell(first.offset(offset as i64))) {
                Value::Int(0) if ends_at_nul => break,
                Value::Int(byte) => bytes.push(byte as u8),
                other => return Err(other.derived(0)),
            }
        }
        Ok(bytes)
    }
}
