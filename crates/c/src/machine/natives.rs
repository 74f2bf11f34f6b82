//! The functions of the C library that are written in Rust.
//!
//! Each computes its result from the guesses at any unknown arguments or bytes, and then the
//! result is made unknown if it has read one.

use super::memory::{MAX_BYTES, Tail};
use super::messages::Values;
use super::{Fault, Machine, State};
use crate::arithmetic::Int;
use crate::library::{numbers, print, scan};
use crate::native::Native;
use crate::unknown::is_unknown;

const BYTES_PER_STEP: usize = 4;
/// Formatting and scanning are slower than comparing.
const STEPS_PER_CALL: usize = 20;

/// A result, and how many bytes it has read through each of the first two arguments.
type Reading = (i64, [usize; 2]);

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn native(&mut self, native: Native, arguments: [i64; 4]) -> Result<i64, Fault> {
        if arguments.into_iter().any(is_unknown) {
            return self.state.native_in_doubt(native, arguments);
        }
        if self.state.memory.watched != 0
            && !matches!(native, Native::Strlen | Native::Strdup | Native::Memmove)
        {
            native
                .footprint()
                .reads
                .iter()
                .for_each(|&it| self.state.memory.note_look(arguments[it]));
        }
        if let Some((result, lengths)) = self.state.read(native, arguments) {
            return Ok(self.state.checked(result, arguments, lengths));
        }
        self.collect_garbage();
        self.state.change(native, arguments)
    }
}

impl State {
    /// `None` for a native that writes.
    #[inline(always)]
    fn read(&self, native: Native, [first, second, third, _]: [i64; 4]) -> Option<Reading> {
        let tail = |pointer| self.memory.tail(pointer);
        let found = |index: Option<usize>, searched: usize| match index {
            Some(index) => (first + index as i64, [index + 1, 0]),
            None => (0, [searched, 0]),
        };
        let (byte, lower) = (second as u8, |byte: u8| byte.to_ascii_lowercase());
        Some(match native {
            Native::Strcmp => compare(tail(first), tail(second), usize::MAX, |byte| byte),
            Native::Strncmp => compare(tail(first), tail(second), third as usize, |byte| byte),
            Native::Strcasecmp => compare(tail(first), tail(second), usize::MAX, lower),
            Native::Strncasecmp => compare(tail(first), tail(second), third as usize, lower),
            Native::Strlen => {
                let length = tail(first).text().len();
                (length as i64, [length + 1, 0])
            }
            Native::Strchr => {
                let bytes = tail(first).bytes;
                let index = memchr::memchr2(byte, 0, bytes).unwrap_or(bytes.len());
                found(
                    Some(index).filter(|_| tail(first).byte(index) == byte),
                    index + 1,
                )
            }
            Native::Strrchr => {
                let text = tail(first).text();
                let index = memchr::memrchr(byte, text).or((byte == 0).then_some(text.len()));
                (found(index, 0).0, [text.len() + 1, 0])
            }
            Native::Strstr => {
                let (text, sought) = (tail(first).text(), tail(second).text());
                let index = memchr::memmem::find(text, sought);
                (found(index, 0).0, [text.len() + 1, sought.len() + 1])
            }
            Native::Strspn | Native::Strcspn => {
                let set = tail(second).text();
                let mut goes_on = [native == Native::Strcspn; 256];
                (set.iter()).for_each(|&it| goes_on[usize::from(it)] = native == Native::Strspn);
                goes_on[0] = false;
                let bytes = tail(first).bytes.iter();
                let length = bytes.take_while(|&&it| goes_on[usize::from(it)]).count();
                (length as i64, [length + 1, set.len() + 1])
            }
            Native::Memcmp => {
                let (left, right, length) = (tail(first), tail(second), third as usize);
                let stored = length.min(left.bytes.len().max(right.bytes.len()));
                match (0..stored).find(|&index| left.byte(index) != right.byte(index)) {
                    Some(at) => (
                        i64::from(left.byte(at)) - i64::from(right.byte(at)),
                        [at + 1; 2],
                    ),
                    None => (0, [length; 2]),
                }
            }
            Native::Memchr => {
                let (bytes, length) = (tail(first).bytes, third as usize);
                let index = memchr::memchr(byte, &bytes[..length.min(bytes.len())]);
                found(
                    index.or(Some(bytes.len()).filter(|&it| byte == 0 && it < length)),
                    length,
                )
            }
            Native::Math => (mathematics(first, second, third), [0; 2]),
            _ => (of_character(native, first, second)?, [0; 2]),
        })
    }

    /// Pays for what was read, and makes the result unknown if any of that was.
    #[inline(always)]
    fn checked(&mut self, result: i64, arguments: [i64; 4], lengths: [usize; 2]) -> i64 {
        if lengths[0] == 0 {
            return result;
        }
        self.memory.steps += lengths[0].saturating_add(lengths[1]).min(MAX_BYTES) / BYTES_PER_STEP;
        let doubt = |side: usize| self.memory.tail(arguments[side]).doubt(lengths[side]);
        match (doubt(0), doubt(1)) {
            (None, None) => result,
            (first, second) => {
                self.unknown_from(&[first.unwrap_or(0), second.unwrap_or(0)], result)
            }
        }
    }

    fn unknown_from(&mut self, causes: &[i64], guess: i64) -> i64 {
        self.is_careful = true;
        self.unknowns.derive(causes, guess)
    }

    #[inline(never)]
    fn change(&mut self, native: Native, arguments: [i64; 4]) -> Result<i64, Fault> {
        let [first, second, third, fourth] = arguments;
        Ok(match native {
            Native::Malloc => self.memory.allocate(first as usize)?,
            Native::Realloc if self.memory.is_pointer(first) => {
                self.memory.resize(first, second as usize);
                first
            }
            Native::Realloc => self.memory.allocate(second as usize)?,
            Native::Strdup => {
                let size = self.memory.tail(first).text().len() + 1;
                let copy = self.memory.allocate(size)?;
                self.change(Native::Memmove, [copy, first, size as i64, 0])?
            }
            Native::Memmove if third as usize > MAX_BYTES => return Err(Fault::Memory),
            Native::Memmove => {
                let mut patch = self.memory.read(second, third as usize);
                patch.pointer = first;
                self.is_careful |= !patch.marks.is_empty();
                self.memory.write(&patch)?;
                first
            }
            Native::Memset => {
                self.memory.open(first, third as usize)?.fill(second as u8);
                first
            }
            Native::Print => self.print(first, second as usize, third, fourth)?,
            Native::Scan => self.scan(first, second, third, fourth)?,
            Native::Integer | Native::Floating => self.number(native, arguments)?,
            _ => 0,
        })
    }

    #[inline(never)]
    fn native_in_doubt(&mut self, native: Native, arguments: [i64; 4]) -> Result<i64, Fault> {
        let guesses = arguments.map(|argument| self.unknowns.guess(argument));
        let [first, second, third, _] = arguments;
        let cause = arguments
            .into_iter()
            .find(|&it| is_unknown(it))
            .unwrap_or(first);
        let size_of = |size: i64| {
            if is_unknown(size) {
                usize::MAX
            } else {
                size as usize
            }
        };
        let footprint = native.footprint();
        match native {
            Native::Forget if !is_unknown(third) => return Ok(0),
            Native::Forget => return self.forget(first, size_of(second), third).map(|()| 0),
            // With no size, what has not been written is unknown.
            Native::Malloc => return self.memory.allocate(0),
            Native::Realloc if !is_unknown(first) => return self.change(native, [first, 0, 0, 0]),
            Native::Strdup => {
                let copy = self.memory.allocate(0)?;
                self.memory.blank(copy, self.unknowns.blame(&[first]));
                return Ok(copy);
            }
            _ => {}
        }
        if let Some(written) = footprint.writes {
            let size = footprint
                .size
                .map_or(usize::MAX, |it| size_of(arguments[it]));
            self.forget(arguments[written], size, cause)?;
        }
        if let Some(list) = footprint.writes_through {
            self.forget_through(arguments[list], cause)?;
        }
        if matches!(native, Native::Memmove | Native::Memset) {
            return Ok(first);
        }
        // With no telling what a string is, it is taken to be some other one that is not empty.
        let is_blind = |&at: &usize| !self.memory.is_pointer(guesses[at]);
        let guess = match footprint.reads.iter().any(is_blind) {
            true => i64::from(footprint.returns.is_none() && footprint.writes.is_none()),
            false => self.read(native, guesses).map_or(0, |reading| reading.0),
        };
        Ok(self.unknown_from(&arguments, guess))
    }

    /// The slots of a `va_list`.
    fn list(&mut self, list: i64) -> Vec<i64> {
        let count = (self.memory.room(list) / 8).min(u8::MAX.into()) as i64;
        (0..count)
            .map(|index| self.load(list + 8 * index, Int::LONG))
            .collect()
    }

    fn forget_through(&mut self, list: i64, cause: i64) -> Result<(), Fault> {
        let pointers = self.list(list).into_iter();
        { pointers }.try_for_each(|pointer| self.forget(pointer, usize::MAX, cause))
    }

    /// A string, with the first unknown in it.
    fn text(&self, pointer: i64) -> (&[u8], Option<i64>) {
        let tail = self.memory.tail(pointer);
        (tail.text(), tail.doubt(tail.text().len() + 1))
    }

    fn print(&mut self, to: i64, size: usize, format: i64, list: i64) -> Result<i64, Fault> {
        let values = self.list(list);
        let (format, doubt) = self.text(format);
        let mut arguments = Values {
            state: self,
            values: values.iter(),
            longest_text: usize::MAX,
            doubt,
        };
        let printed = print::print(format, &mut arguments, MAX_BYTES / 4).ok_or(Fault::Memory)?;
        let (doubt, length) = (arguments.doubt, printed.len() as i64);
        self.memory.steps += STEPS_PER_CALL + format.len() + printed.len();
        if let Some(room) = size.checked_sub(1) {
            let kept = &printed[..printed.len().min(room)];
            if let [bytes @ .., end] = self.memory.open(to, kept.len() + 1)? {
                bytes.copy_from_slice(kept);
                *end = 0;
            }
        }
        let Some(doubt) = doubt else {
            return Ok(length);
        };
        self.forget(to, size, doubt)?;
        Ok(self.unknown_from(&[doubt], length))
    }

    fn scan(&mut self, text: i64, format: i64, list: i64, used: i64) -> Result<i64, Fault> {
        let ((text, text_doubt), (format, format_doubt)) = (self.text(text), self.text(format));
        let scanned = scan::scan(text, format);
        self.memory.steps += STEPS_PER_CALL + format.len() + scanned.used + text.len() / 64;
        for (pointer, bytes) in self.list(list).into_iter().zip(&scanned.stores) {
            if is_unknown(pointer) {
                self.forget(pointer, bytes.len(), pointer)?;
            } else if self.memory.is_pointer(pointer) {
                self.memory
                    .open(pointer, bytes.len())?
                    .copy_from_slice(bytes);
            }
        }
        self.store(used, Int::LONG, scanned.used as i64)?;
        let Some(doubt) = text_doubt.or(format_doubt) else {
            return Ok(scanned.result.into());
        };
        self.forget_through(list, doubt)?;
        self.forget(used, 8, doubt)?;
        Ok(self.unknown_from(&[doubt], scanned.result.into()))
    }

    fn number(&mut self, native: Native, arguments: [i64; 4]) -> Result<i64, Fault> {
        let [text, second, is_signed, fourth] = arguments;
        let tail = self.memory.tail(text);
        let (value, used, is_out_of_range, facts) = if native == Native::Integer {
            let it = numbers::integer(tail.bytes, second, is_signed != 0);
            (it.value, it.used, it.is_out_of_range, fourth)
        } else {
            let it = numbers::floating(tail.bytes);
            (it.value.to_bits(), it.used, it.is_out_of_range, second)
        };
        let blanks = tail.bytes.iter().take_while(|it| it.is_ascii_whitespace());
        let read = used.max(blanks.count());
        let doubt = tail.doubt(read + 1);
        self.memory.steps += STEPS_PER_CALL + read;
        self.store(facts, Int::LONG, used as i64)?;
        self.store(facts.wrapping_add(8), Int::LONG, is_out_of_range.into())?;
        let Some(doubt) = doubt else {
            return Ok(value as i64);
        };
        self.forget(facts, 16, doubt)?;
        Ok(self.unknown_from(&[doubt], value as i64))
    }
}

#[inline(always)]
fn compare(left: Tail, right: Tail, longest: usize, fold: impl Fn(u8) -> u8) -> Reading {
    for index in 0..longest {
        let (x, y) = (fold(left.byte(index)), fold(right.byte(index)));
        if x != y || x == 0 {
            return (i64::from(x) - i64::from(y), [index + 1; 2]);
        }
    }
    (0, [longest; 2])
}

/// `None` unless it is one of `<ctype.h>`.
#[inline(always)]
pub(super) fn of_character(native: Native, first: i64, second: i64) -> Option<i64> {
    let character = u8::try_from(first).ok();
    let change_case = |change: fn(&u8) -> u8| character.map_or(first, |it| change(&it).into());
    match native {
        Native::HasClass => Some(character.is_some_and(|it| classes(it) & second != 0).into()),
        Native::Tolower => Some(change_case(u8::to_ascii_lowercase)),
        Native::Toupper => Some(change_case(u8::to_ascii_uppercase)),
        _ => None,
    }
}

/// The bits that the library's `<ctype.h>` asks for.
#[inline]
fn classes(byte: u8) -> i64 {
    const fn bits(byte: u8) -> u16 {
        byte.is_ascii_uppercase() as u16
            | (byte.is_ascii_lowercase() as u16) << 1
            | (byte.is_ascii_digit() as u16) << 2
            | (matches!(byte, b' ' | b'\t'..=b'\r') as u16) << 3
            | (byte.is_ascii_punctuation() as u16) << 4
            | (byte.is_ascii_control() as u16) << 5
            | (matches!(byte, b' ' | b'\t') as u16) << 6
            | (byte.is_ascii_hexdigit() as u16) << 7
            | ((byte == b' ') as u16) << 8
    }
    static TABLE: [u16; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < table.len() {
            table[byte] = bits(byte as u8);
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)].into()
}

/// The functions that the library's `<math.h>` asks for, by number.
fn mathematics(which: i64, x: i64, y: i64) -> i64 {
    let (x, y) = (f64::from_bits(x as u64), f64::from_bits(y as u64));
    let result = match which {
        0 => x.floor(),
        1 => x.ceil(),
        2 => x.powf(y),
        3 => x % y,
        4 => x.sqrt(),
        5 => x.exp(),
        6 => x.ln(),
        7 => x.log10(),
        8 => x.round(),
        _ => x.trunc(),
    };
    result.to_bits() as i64
}
