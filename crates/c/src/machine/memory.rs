//! Memory as separate objects of bytes, so that no pointer can reach from one into another.
//!
//! A pointer has its object's number in the upper 32 bits and an offset in the lower. An object
//! stores only as many bytes as have been written; the rest of its size reads as zero, and what
//! lies beyond is unknown. Writing beyond makes it grow, since the size of a type from an unseen
//! header is a guess. `free` does nothing: objects that no pointer leads to are collected.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::arithmetic::Int;
use crate::unknown::{NameId, is_unknown, number_of, numbered};

pub(super) const MAX_BYTES: usize = 256 << 20;
/// Counted for each object besides its bytes.
const OBJECT_BYTES: usize = 64;
/// A mark takes this much for each byte.
const MARK_BYTES: usize = 4;
const BYTES_PER_STEP: usize = 8;
/// Garbage is left alone below this.
const MIN_COLLECTED: usize = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Object 0 is what a null pointer leads to. It stays empty.
    objects: Vec<Object>,
    /// The objects from this one on were allocated.
    first_allocated: usize,
    unused: Vec<u32>,
    used_bytes: usize,
    collect_at: usize,
    /// Steps that have yet to be paid.
    pub(super) steps: usize,
    /// The object whose reading the host is told of, and the first place that was read.
    pub(super) watched: usize,
    pub(super) first_look: Option<i64>,
    /// While code is only tried: what each write replaced.
    #[serde(skip)]
    pub(super) journal: Option<Vec<Patch>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Object {
    bytes: Vec<u8>,
    /// Empty, or for each byte 0 if it is known, else 1 more than the number of its unknown.
    /// The byte is then a guess.
    marks: Vec<u32>,
    size: u32,
    /// What the unknown beyond its size is called.
    name: NameId,
}

/// Some bytes of an object, as they were or are to be.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Patch {
    pub pointer: i64,
    pub bytes: Vec<u8>,
    pub marks: Vec<u32>,
}

/// An object from some offset on.
#[derive(Clone, Copy)]
pub(super) struct Tail<'a> {
    /// Those that are stored.
    pub bytes: &'a [u8],
    object: &'a Object,
    offset: usize,
}

pub(crate) fn pointer_to(object: usize) -> i64 {
    (object as i64) << 32
}

#[inline(always)]
pub(crate) fn split(pointer: i64) -> (usize, usize) {
    ((pointer as u64 >> 32) as usize, pointer as u32 as usize)
}

impl Object {
    pub fn new(bytes: Vec<u8>, size: u32, name: NameId) -> Self {
        Self {
            bytes,
            marks: Vec::new(),
            size,
            name,
        }
    }

    fn weight(&self) -> usize {
        OBJECT_BYTES + self.bytes.len() + MARK_BYTES * self.marks.len()
    }
}

impl<'a> Tail<'a> {
    #[inline(always)]
    pub fn byte(self, index: usize) -> u8 {
        self.bytes.get(index).copied().unwrap_or(0)
    }

    /// Up to the first NUL.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        &self.bytes[..memchr::memchr(0, self.bytes).unwrap_or(self.bytes.len())]
    }

    /// The first unknown among so many bytes.
    #[inline]
    pub fn doubt(self, length: usize) -> Option<i64> {
        let object = self.object;
        if object.marks.is_empty() && length <= self.bytes.len() {
            return None;
        }
        let mut marks = object.marks.iter().skip(self.offset).take(length);
        let end = object.bytes.len().max(object.size as usize);
        let is_beyond = length > 0 && self.offset.saturating_add(length) > end;
        let marked = marks.find(|&&mark| mark != 0);
        (marked.map(|mark| numbered(mark - 1))).or(is_beyond.then(|| object.name.value()))
    }
}

/// Reading.
impl Memory {
    pub fn new(objects: Vec<Object>) -> Self {
        Self {
            first_allocated: objects.len(),
            used_bytes: objects.iter().map(Object::weight).sum(),
            collect_at: MIN_COLLECTED,
            objects,
            ..Self::default()
        }
    }

    /// Where these bytes are: in the watched object if possible, else in the newest that has them.
    pub(super) fn find(&mut self, bytes: &[u8]) -> Option<i64> {
        let mut numbers = [self.watched]
            .into_iter()
            .chain((0..self.objects.len()).rev());
        numbers.find_map(|number| {
            let object = self.objects.get(number)?;
            self.steps += 1 + object.bytes.len() / BYTES_PER_STEP;
            Some(pointer_to(number) + memchr::memmem::find(&object.bytes, bytes)? as i64)
        })
    }

    /// `None` unless the bytes are stored and known.
    #[inline(always)]
    pub(super) fn load<const MAY_BE_WATCHED: bool>(&self, pointer: i64, int: Int) -> Option<i64> {
        let (number, offset) = split(pointer);
        let object = self.objects.get(number)?;
        if !object.marks.is_empty()
            || MAY_BE_WATCHED && number == self.watched && self.first_look.is_none()
        {
            return None;
        }
        let bytes = object.bytes.get(offset..)?;
        // Tests of bits, which unlike a `match` do not become a jump through a table.
        let value = if int.bits & 8 != 0 {
            (*bytes.first()?).into()
        } else if int.bits & 32 != 0 {
            u32::from_le_bytes(*bytes.first_chunk()?).into()
        } else if int.bits & 64 != 0 {
            i64::from_le_bytes(*bytes.first_chunk()?)
        } else {
            u16::from_le_bytes(*bytes.first_chunk()?).into()
        };
        Some(int.wrap(value))
    }

    #[inline(always)]
    pub(super) fn tail(&self, pointer: i64) -> Tail<'_> {
        let (number, offset) = split(pointer);
        let object = self.objects.get(number).unwrap_or(&self.objects[0]);
        Tail {
            bytes: object.bytes.get(offset..).unwrap_or_default(),
            object,
            offset,
        }
    }

    #[inline]
    pub(super) fn note_look(&mut self, pointer: i64) {
        if self.watched != 0 && split(pointer).0 == self.watched {
            self.first_look.get_or_insert(pointer);
        }
    }

    pub(super) fn is_pointer(&self, value: i64) -> bool {
        (1..self.objects.len()).contains(&split(value).0)
    }

    pub(super) fn is_allocated(&self, pointer: i64) -> bool {
        (self.first_allocated..self.objects.len()).contains(&split(pointer).0)
    }

    /// How many bytes there are from `pointer` to the end of its object.
    pub(super) fn room(&self, pointer: i64) -> usize {
        let Tail { object, offset, .. } = self.tail(pointer);
        (object.bytes.len().max(object.size as usize)).saturating_sub(offset)
    }

    pub(super) fn read(&self, pointer: i64, length: usize) -> Patch {
        let tail = self.tail(pointer);
        let mut bytes = tail.bytes[..length.min(tail.bytes.len())].to_vec();
        bytes.resize(length, 0);
        let mark = |index: usize| {
            let doubt = self.tail(pointer.wrapping_add(index as i64)).doubt(1);
            doubt.map_or(0, |unknown| number_of(unknown) + 1)
        };
        let marks = match tail.doubt(length) {
            Some(_) => (0..length).map(mark).collect(),
            None => Vec::new(),
        };
        Patch {
            pointer,
            bytes,
            marks,
        }
    }

    pub(super) fn object_count(&self) -> usize {
        self.objects.len()
    }
}

/// Writing. What goes through a null pointer is dropped, as all that is read there is unknown.
impl Memory {
    /// False if it takes more than overwriting stored bytes that have no marks.
    #[inline(always)]
    pub(super) fn store(&mut self, pointer: i64, int: Int, value: i64) -> bool {
        fn put<const N: usize>(bytes: &mut [u8], new: [u8; N]) -> bool {
            bytes.first_chunk_mut().map(|old| *old = new).is_some()
        }
        let (number, offset) = split(pointer);
        let object = self
            .objects
            .get_mut(number)
            .filter(|it| it.marks.is_empty());
        let Some(bytes) = object.and_then(|object| object.bytes.get_mut(offset..)) else {
            return false;
        };
        match int.bits {
            8 => put(bytes, [value as u8]),
            16 => put(bytes, (value as u16).to_le_bytes()),
            32 => put(bytes, (value as u32).to_le_bytes()),
            _ => put(bytes, value.to_le_bytes()),
        }
    }

    /// The bytes to be written, which from now on are known.
    #[inline]
    pub(super) fn open(&mut self, pointer: i64, length: usize) -> Result<&mut [u8], Fault> {
        let (number, range) = self.prepare(pointer, length)?;
        let object = &mut self.objects[number];
        if let Some(marks) = object.marks.get_mut(range.clone()) {
            marks.fill(0);
        }
        Ok(&mut object.bytes[range])
    }

    pub(super) fn write(&mut self, patch: &Patch) -> Result<(), Fault> {
        let bytes = self.open(patch.pointer, patch.bytes.len())?;
        if bytes.is_empty() {
            return Ok(());
        }
        bytes.copy_from_slice(&patch.bytes);
        if patch.marks.iter().any(|&mark| mark != 0) {
            let (number, offset) = split(patch.pointer);
            self.marks(number)?[offset..][..patch.marks.len()].copy_from_slice(&patch.marks);
        }
        Ok(())
    }

    /// Makes bytes unknown. They stay as its guess.
    pub(super) fn mark(&mut self, pointer: i64, length: usize, unknown: i64) -> Result<(), Fault> {
        debug_assert!(is_unknown(unknown));
        let (number, range) = self.prepare(pointer, length)?;
        if !range.is_empty() {
            self.marks(number)?[range].fill(number_of(unknown) + 1);
        }
        Ok(())
    }

    /// Makes an object hold nothing. It is not for code that is being tried.
    fn clear(&mut self, pointer: i64) {
        let object = &mut self.objects[split(pointer).0];
        self.used_bytes -= object.weight() - OBJECT_BYTES;
        object.bytes.clear();
        object.marks.clear();
    }

    /// Makes all of an object unknown, under this name.
    pub(super) fn blank(&mut self, pointer: i64, name: NameId) {
        if self.is_pointer(pointer) {
            self.clear(pointer);
            self.objects[split(pointer).0] = Object::new(Vec::new(), 0, name);
        }
    }

    #[inline]
    fn prepare(&mut self, pointer: i64, length: usize) -> Result<(usize, Range<usize>), Fault> {
        let (number, offset) = split(pointer);
        if length == 0 || !self.is_pointer(pointer) {
            return Ok((0, 0..0));
        }
        let end = offset.saturating_add(length);
        if end > self.objects[number].bytes.len() {
            self.grow(number, end)?;
        }
        self.steps += length / BYTES_PER_STEP;
        if self.journal.is_some() {
            let old = self.read(pointer, length);
            self.steps += OBJECT_BYTES / BYTES_PER_STEP + length;
            self.journal.get_or_insert_default().push(old);
        }
        Ok((number, offset..end))
    }

    fn grow(&mut self, number: usize, end: usize) -> Result<(), Fault> {
        let object = &self.objects[number];
        let (stored, size, name) = (object.bytes.len(), object.size as usize, object.name);
        let is_marked = !object.marks.is_empty();
        // Before its start, a pointer has the number of the object before and a huge offset.
        if end > i32::MAX as usize && end - size.min(end) > MAX_BYTES {
            return Err(Fault::Outside);
        }
        let added = end - stored;
        self.take(added + if is_marked { MARK_BYTES * added } else { 0 })?;
        let object = &mut self.objects[number];
        object.bytes.resize(end, 0);
        if is_marked {
            object.marks.resize(end, 0);
        }
        if end > size && name != NameId::OUTSIDE {
            self.marks(number)?[stored.max(size)..].fill(name.0 + 1);
        }
        Ok(())
    }

    fn marks(&mut self, number: usize) -> Result<&mut [u32], Fault> {
        let length = self.objects[number].bytes.len();
        if self.objects[number].marks.is_empty() {
            self.take(MARK_BYTES * length)?;
            self.objects[number].marks.resize(length, 0);
        }
        Ok(&mut self.objects[number].marks)
    }

    fn take(&mut self, bytes: usize) -> Result<(), Fault> {
        if self.used_bytes.saturating_add(bytes) > MAX_BYTES {
            return Err(Fault::Memory);
        }
        self.used_bytes += bytes;
        self.steps += bytes / BYTES_PER_STEP;
        Ok(())
    }
}

/// Allocating.
impl Memory {
    pub(super) fn allocate(&mut self, size: usize) -> Result<i64, Fault> {
        self.take(OBJECT_BYTES)?;
        let number = self.unused.pop().unwrap_or_else(|| {
            self.objects.push(Object::default());
            self.objects.len() as u32 - 1
        });
        let pointer = pointer_to(number as usize);
        self.resize(pointer, size);
        Ok(pointer)
    }

    /// Lets an object have at least this size. It never moves.
    pub(super) fn resize(&mut self, pointer: i64, size: usize) {
        let object = &mut self.objects[split(pointer).0];
        object.size = object.size.max(size.min(i32::MAX as usize) as u32);
    }

    pub(super) fn wants_collecting(&self) -> bool {
        self.used_bytes > self.collect_at && self.journal.is_none()
    }

    /// Frees the allocated objects that no root leads to. Any word may be a pointer.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = i64>) {
        let mut is_reached = vec![false; self.objects.len()];
        let roots = roots.map(|root| split(root).0);
        let mut pending: Vec<usize> = roots.chain(0..self.first_allocated).collect();
        self.steps += pending.len() + self.objects.len();
        while let Some(number) = pending.pop() {
            if is_reached.get(number) == Some(&false) {
                is_reached[number] = true;
                let words = self.objects[number].bytes.as_chunks().0.iter();
                let numbers = words.map(|&word| split(i64::from_le_bytes(word)).0);
                pending.extend(numbers.filter(|&it| is_reached.get(it) == Some(&false)));
            }
        }
        self.unused.clear();
        self.used_bytes = 0;
        for (number, object) in self.objects.iter_mut().enumerate() {
            if is_reached[number] {
                self.used_bytes += object.weight();
            } else {
                *object = Object::default();
                self.unused.push(number as u32);
            }
        }
        self.steps += self.used_bytes / OBJECT_BYTES;
        let room = (MAX_BYTES - self.used_bytes) / 2;
        self.collect_at = self.used_bytes + self.used_bytes.min(room).max(MIN_COLLECTED);
    }
}
