//! The functions of the C library with which scanners decide tokens.

use memchr::memmem;

use super::access::{Place, STEPS_PER_CELL};
use super::format::{self, Argument};
use super::memory::{Block, Cells, MAX_BYTES};
use super::{Run, Stop};
use crate::code::expr::{Expr, Library};
use crate::code::graph::{ERANGE, ERRNO};
use crate::code::value::{LITERALS, Pointer, VARIABLES, Value, View};

/// Why a function gives no known result.
pub(super) enum Failure {
    Unknown(Value),
    Stop(Stop),
}

impl From<Value> for Failure {
    fn from(unknown: Value) -> Self {
        Self::Unknown(unknown)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl Run<'_> {
    pub(super) fn library(&mut self, function: Library, args: &[Expr]) -> Result<Value, Stop> {
        let base = self.push_arguments(args)?;
        // No library function evaluates anything, so none needs the stack.
        let mut stack = std::mem::take(&mut self.state.stack);
        let values = &stack[base..];
        let result = match self.apply(function, values) {
            Ok(value) => value,
            Err(Failure::Stop(stop)) => return Err(stop),
            Err(Failure::Unknown(unknown)) => {
                for index in (0..values.len()).filter(|&index| function.writes(index)) {
                    self.spoil(values[index], unknown)?;
                }
                match function {
                    // Two strings are more likely to differ.
                    Library::Strcmp | Library::Strcasecmp | Library::Memcmp => unknown.derived(1),
                    Library::Strdup => unknown.doubt().map_or(unknown, Value::made),
                    _ => unknown,
                }
            }
        };
        stack.truncate(base);
        self.state.stack = stack;
        Ok(result)
    }

    fn apply(&mut self, function: Library, args: &[Value]) -> Result<Value, Failure> {
        let limit = |index: usize| {
            args.get(index)
                .map_or(Ok(usize::MAX), |&most| int(most).map(|n| n as usize))
        };
        let found =
            |index: Option<usize>| Ok(index.map_or(Value::ZERO, |index| advanced(args[0], index)));
        Ok(Value::Int(match function {
            Library::Strlen => self.string(args[0])?.len() as i64,
            Library::Strcmp | Library::Strcasecmp | Library::Memcmp => {
                let operand =
                    |index: usize| self.bytes(args[index], limit(2)?, function != Library::Memcmp);
                let (a, b) = (operand(0)?, operand(1)?);
                match function {
                    Library::Strcmp => {}
                    Library::Memcmp => self.spend(a.len() + b.len()),
                    _ => self.spend(a.len().min(b.len())),
                }
                match function {
                    Library::Strcasecmp => a
                        .iter()
                        .map(u8::to_ascii_lowercase)
                        .cmp(b.iter().map(u8::to_ascii_lowercase))
                        as i64,
                    Library::Memcmp => without_zeros(&a).cmp(without_zeros(&b)) as i64,
                    _ => a.cmp(&b) as i64,
                }
            }
            Library::Strchr | Library::Strrchr => {
                let text = self.string(args[0])?;
                return found(match int(args[1])? as u8 {
                    0 => Some(text.len()),
                    byte if function == Library::Strchr => memchr::memchr(byte, &text),
                    byte => memchr::memrchr(byte, &text),
                });
            }
            Library::Memchr => {
                return found(memchr::memchr(
                    int(args[1])? as u8,
                    &self.bytes(args[0], limit(2)?, false)?,
                ));
            }
            Library::Strstr => {
                return found(memmem::find(&self.string(args[0])?, &self.string(args[1])?));
            }
            Library::Strpbrk | Library::Strspn | Library::Strcspn => {
                let (text, mut stops) = (self.string(args[0])?, [function == Library::Strspn; 256]);
                for &byte in self.slow_string(args[1])?.iter() {
                    stops[usize::from(byte)] = function != Library::Strspn;
                }
                let stop = text.iter().position(|&byte| stops[usize::from(byte)]);
                let length = stop.unwrap_or(text.len());
                self.spend(length);
                if function == Library::Strpbrk {
                    return found(stop);
                }
                length as i64
            }
            Library::Strdup => {
                let text = self.bytes(args[0], limit(1)?, true)?.into_owned();
                return Ok(self.state.memory.new_string(text, View::Chars)?);
            }
            Library::Strcpy | Library::Strlcpy | Library::Strcat => {
                return self.copy_string(function, args, limit(2)?);
            }
            Library::Memcpy | Library::Memset => return self.fill(function, args, limit(2)?),
            Library::Realloc if matches!(args[0], Value::Pointer(_)) => return Ok(args[0]),
            Library::Realloc => {
                let block = self.state.memory.allocate(Block::filled(Value::ZERO))?;
                return Ok(Value::pointer(block, 0, View::Plain));
            }
            Library::Atoi => format::integer(&self.slow_string(args[0])?, 10).0 as i64,
            Library::Strtol | Library::Strtoul => {
                self.parse_integer(function == Library::Strtol, args)?
            }
            Library::Sscanf => self.scan(args)?,
            Library::Sprintf => self.print(args[0], usize::MAX, &args[1..])?,
            Library::Snprintf => self.print(args[0], limit(1)?, &args[2..])?,
            Library::Is(set) => match int(args[0])? {
                code @ 0..128 => (set[code as usize / 64] >> (code % 64) & 1) as i64,
                _ => 0,
            },
            Library::Tolower | Library::Toupper => match u8::try_from(int(args[0])?) {
                Ok(byte) if function == Library::Tolower => byte.to_ascii_lowercase().into(),
                Ok(byte) => byte.to_ascii_uppercase().into(),
                Err(_) => int(args[0])?,
            },
            Library::Abs => int(args[0])?.wrapping_abs(),
            Library::Min => int(args[0])?.min(int(args[1])?),
            Library::Max => int(args[0])?.max(int(args[1])?),
        }))
    }

    fn copy_string(
        &mut self,
        function: Library,
        args: &[Value],
        limit: usize,
    ) -> Result<Value, Failure> {
        let most = if function == Library::Strlcpy {
            limit.saturating_sub(1)
        } else {
            limit
        };
        let mut text = self.bytes(args[1], most, true)?.into_owned();
        if function != Library::Strcpy || text.len() < limit {
            text.push(0);
        }
        let start = if function == Library::Strcat {
            self.string(args[0])?.len()
        } else {
            0
        };
        self.store_bytes(pointer(advanced(args[0], start))?, &text)?;
        Ok(args[0])
    }

    /// A size counts bytes, so may be too large for wider cells: it is cut to the cells there are.
    fn fill(&mut self, function: Library, args: &[Value], size: usize) -> Result<Value, Failure> {
        let target = pointer(args[0])?;
        let sized = if function == Library::Memset {
            target
        } else {
            pointer(args[1])?
        };
        let block = self.state.memory.block(sized.block);
        let cells = block.len().saturating_sub(sized.index as usize);
        let count = match block.cells {
            _ if target.block == VARIABLES
                || !self.state.memory.block(target.block).fields.is_empty() =>
            {
                1
            }
            Cells::Values(_) => cells,
            _ if sized.block > LITERALS && args[1] == Value::ZERO && block.fill == Value::ZERO => {
                cells
            }
            _ => size,
        };
        let count = count.min(size);
        if count > MAX_BYTES / size_of::<Value>() {
            return Err(Stop::Memory.into());
        }
        self.take_steps(STEPS_PER_CELL * count)?;
        let cell = |offset: usize| match function {
            Library::Memset => args[1],
            _ => self.load(Place::Cell(sized.offset(offset as i64))),
        };
        let values: Vec<_> = (0..count).map(cell).collect();
        for (offset, value) in (0..).zip(values) {
            self.store(Place::Cell(target.offset(offset)), value)?;
        }
        Ok(args[0])
    }

    fn parse_integer(&mut self, is_signed: bool, args: &[Value]) -> Result<i64, Failure> {
        let (value, length) = format::integer(&self.slow_string(args[0])?, int(args[2])? as u32);
        self.store(Place::at(args[1]), advanced(args[0], length))?;
        let fitted = match is_signed {
            true => value.clamp(i64::MIN.into(), i64::MAX.into()),
            false => value.min(u64::MAX.into()),
        };
        if fitted != value {
            self.state.memory.variables[ERRNO] = Value::Int(ERANGE);
        }
        Ok(fitted as i64)
    }

    fn scan(&mut self, args: &[Value]) -> Result<i64, Failure> {
        let (items, count) = format::scan(&self.slow_string(args[0])?, &self.slow_string(args[1])?);
        for (item, &target) in items.into_iter().zip(&args[2..]) {
            match (item, target) {
                (Argument::Number(number), _) => {
                    self.store(Place::at(target), Value::Int(number))?
                }
                (Argument::Text(text), Value::Pointer(target)) => {
                    self.store_bytes(target, &text)?
                }
                _ => self.store(Place::at(target), Value::OPAQUE)?,
            }
        }
        Ok(count)
    }

    fn print(&mut self, target: Value, size: usize, args: &[Value]) -> Result<i64, Failure> {
        let arguments = self.arguments(&args[1..])?;
        let mut text = format::print(&self.slow_string(args[0])?, &arguments);
        self.spend(text.len());
        let length = text.len() as i64;
        text.truncate(size.saturating_sub(1));
        text.push(0);
        if let Value::Pointer(target) = target {
            self.store_bytes(target, &text)?;
        }
        Ok(length)
    }
}

pub(super) fn int(value: Value) -> Result<i64, Value> {
    match value {
        Value::Int(number) => Ok(number),
        _ => Err(value.derived(0)),
    }
}

fn pointer(value: Value) -> Result<Pointer, Value> {
    match value {
        Value::Pointer(pointer) => Ok(pointer),
        _ => Err(value.derived(0)),
    }
}

fn advanced(value: Value, by: usize) -> Value {
    pointer(value).map_or(Value::OPAQUE, |pointer| {
        Value::Pointer(pointer.offset(by as i64))
    })
}

/// Zeros at the end of a block are not stored.
fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1)]
}
