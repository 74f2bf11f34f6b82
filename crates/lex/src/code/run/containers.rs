//! A little of C++'s `string`, `vector`, `stack`, `map` and `set`.
//!
//! Each is a block; a map's cells are its entries, and its iterator points to one or is null.

use memchr::memmem;

use super::access::Place;
use super::library::{Failure, int};
use super::memory::Block;
use super::{Run, Stop};
use crate::code::expr::{Expr, Method};
use crate::code::graph::{FIRST, SECOND};
use crate::code::value::{Binary, LITERALS, NameId, Pointer, Value, View};

const NPOS: i64 = -1;

/// A map is searched from its start.
const STEPS_PER_KEY: usize = 3;

impl Run<'_> {
    pub(super) fn method(
        &mut self,
        method: Method,
        name: NameId,
        args: &[Expr],
    ) -> Result<Value, Stop> {
        let base = self.push_arguments(args)?;
        let mut stack = std::mem::take(&mut self.state.stack);
        let result = match stack[base] {
            Value::Pointer(object)
                if object.block > LITERALS
                    && matches!(object.view, View::String | View::List | View::Map) =>
            {
                self.apply_method(method, object, &stack[base + 1..])
            }
            object if method == Method::Data => Ok(object),
            _ => Ok(Value::unknown(name)),
        };
        stack.truncate(base);
        self.state.stack = stack;
        match result {
            Ok(value) | Err(Failure::Unknown(value)) => Ok(value),
            Err(Failure::Stop(stop)) => Err(stop),
        }
    }

    fn apply_method(
        &mut self,
        method: Method,
        object: Pointer,
        args: &[Value],
    ) -> Result<Value, Failure> {
        let (this, block) = (
            Value::Pointer(object),
            self.state.memory.block(object.block),
        );
        let (length, fill) = (block.len(), block.fill);
        let element = |index: i64| self.load(Place::Cell(object.offset(index)));
        Ok(match (method, object.view, args) {
            (Method::Clear | Method::Assign, ..) => {
                let is_itself = matches!(args, [Value::Pointer(other)] if *other == object);
                if !is_itself {
                    self.state.memory.truncate(object.block, 0, Value::ZERO);
                    self.append(object, args)?;
                }
                this
            }
            // Something unknown was added.
            _ if fill != Value::ZERO => fill,
            (Method::Append, ..) => {
                self.append(object, args)?;
                this
            }
            (Method::Pop, ..) => {
                self.state
                    .memory
                    .truncate(object.block, length.saturating_sub(1), fill);
                Value::ZERO
            }
            (Method::Size, ..) => Value::Int(length as i64),
            (Method::Empty, ..) => Value::truth(length == 0),
            (Method::Data, View::String, _) => Value::pointer(object.block, 0, View::Chars),
            (Method::Data, ..) => Value::pointer(object.block, 0, View::Plain),
            (Method::End, View::Map, _) => Value::ZERO,
            (Method::Find, View::Map, &[key]) => self
                .find_entry(object, key)?
                .map_or(Value::ZERO, Value::Pointer),
            (Method::Count, View::Map, &[key]) => {
                Value::truth(self.find_entry(object, key)?.is_some())
            }
            (Method::At, View::Map, &[key]) => {
                let cell = self.map_cell(object, key)?;
                self.load(cell)
            }
            (Method::At, _, &[index]) => element(int(index)?),
            (Method::Front, ..) => element(0),
            (Method::Back, ..) => element(length as i64 - 1),
            (Method::Compare, View::String, &[other]) => {
                Value::Int(self.string(this)?.cmp(&self.string(other)?) as i64)
            }
            (Method::Find, View::String, &[sought]) => {
                let index = memmem::find(&self.string(this)?, &self.piece(sought)?);
                Value::Int(index.map_or(NPOS, |index| index as i64))
            }
            (Method::Substr, View::String, [start, count @ ..]) => {
                let most = count.first().map_or(Ok(NPOS), |&count| int(count))? as usize;
                let text = self
                    .bytes(Value::Pointer(object.offset(int(*start)?)), most, true)?
                    .into_owned();
                self.state.memory.new_string(text, View::String)?
            }
            _ => Value::OPAQUE,
        })
    }

    /// A character or a string.
    fn piece(&self, value: Value) -> Result<Vec<u8>, Value> {
        match value {
            Value::Int(byte) => Ok(vec![byte as u8]),
            _ => Ok(self.string(value)?.into_owned()),
        }
    }

    pub(super) fn append(&mut self, object: Pointer, args: &[Value]) -> Result<(), Stop> {
        let block = self.state.memory.block(object.block);
        let (length, end) = (
            block.len(),
            Pointer {
                index: block.len() as i32,
                ..object
            },
        );
        let text = match (object.view, args) {
            (_, []) => return Ok(()),
            _ if block.fill != Value::ZERO => return Ok(()),
            (View::String, &[byte @ Value::Int(_)]) => return self.store(Place::Cell(end), byte),
            (View::String, &[text]) => self.piece(text),
            (View::String, &[text, Value::Int(most)]) => {
                self.bytes(text, most as usize, true).map(Into::into)
            }
            (View::Map, &[key]) if !matches!(key, Value::Record(_)) => {
                return self.map_cell(object, key).map(drop);
            }
            (_, &[element]) => return self.store(Place::Cell(end), element),
            _ => Err(Value::OPAQUE),
        };
        match text {
            Ok(text) => self.store_bytes(end, &text)?,
            Err(unknown) => self.state.memory.truncate(object.block, length, unknown),
        }
        Ok(())
    }

    /// `+` and the comparisons, if a `std::string` is an operand.
    pub(super) fn string_operator(
        &mut self,
        operator: Binary,
        left: Value,
        right: Value,
    ) -> Result<Option<Value>, Stop> {
        let is_string = |value| {
            matches!(
                value,
                Value::Pointer(Pointer {
                    view: View::String,
                    ..
                })
            )
        };
        let has_number = matches!(left, Value::Int(_)) || matches!(right, Value::Int(_));
        let applies = operator == Binary::Add || operator.is_comparison() && !has_number;
        if !applies || !is_string(left) && !is_string(right) {
            return Ok(None);
        }
        Ok(match (self.piece(left), self.piece(right)) {
            (Ok(a), Ok(b)) if operator == Binary::Add => Some(
                self.state
                    .memory
                    .new_string([a, b].concat(), View::String)?,
            ),
            (Ok(a), Ok(b)) => operator.apply(a.cmp(&b) as i64, 0).map(Value::Int),
            (Err(unknown), _) | (_, Err(unknown)) => {
                Some(unknown.derived(operator.apply(1, 0).unwrap_or(0)))
            }
        })
    }

    /// `map[key]`, which adds the key.
    pub(super) fn map_cell(&mut self, map: Pointer, key: Value) -> Result<Place, Stop> {
        let entry = match self.find_entry(map, key) {
            Ok(Some(entry)) => self.load(Place::Cell(entry)),
            Ok(None) => self.add_entry(map, key)?,
            Err(unknown) => unknown,
        };
        Ok(match entry {
            Value::Record(record) => Place::Cell(self.state.memory.field(record, SECOND)),
            unknown => Place::Nowhere(unknown),
        })
    }

    fn add_entry(&mut self, map: Pointer, key: Value) -> Result<Value, Stop> {
        let key = match self.string(key).map(Vec::from) {
            Ok(text) => self.state.memory.new_string(text, View::String)?,
            Err(_) => key,
        };
        let record = self.state.memory.allocate(Block::filled(Value::ZERO))?;
        let cell = self.state.memory.field(record, FIRST);
        self.store(Place::Cell(cell), key)?;
        self.append(map, &[Value::Record(record)])?;
        Ok(Value::Record(record))
    }

    fn find_entry(&self, map: Pointer, key: Value) -> Result<Option<Pointer>, Value> {
        let text = if matches!(key, Value::Int(_)) {
            None
        } else {
            Some(self.string(key)?)
        };
        let entries = self.state.memory.block(map.block);
        let has_key = |&index: &usize| match (entries.get(index), &text) {
            (entry, Some(text)) => self.string(entry).is_ok_and(|other| other == *text),
            (Value::Record(entry), None) => self.state.memory.block(entry).get(0) == key,
            _ => false,
        };
        let index = (0..entries.len()).find(has_key);
        self.spend(STEPS_PER_KEY * index.unwrap_or(entries.len()));
        Ok(index.map(|index| Pointer {
            block: map.block,
            index: index as i32,
            view: View::Plain,
        }))
    }
}
