//! Variables, and blocks that grow as they are written. `free` does nothing; garbage is collected.

use super::Stop;
use crate::code::graph::Slot;
use crate::code::value::{LITERALS, Pointer, Value, View};

pub(super) const MAX_BYTES: usize = 256 << 20;
/// Bytes that are searched, copied or cleared for the price of one step.
pub(super) const BYTES_PER_STEP: usize = 32;
/// Fresh memory is dearer, as the system must supply it.
const NEW_BYTES_PER_STEP: usize = 8;
/// A block is not shrunk for fewer unused cells.
const SPARE_CELLS: usize = 256;
/// Less than this is not worth collecting.
const SMALL_HEAP: usize = 1 << 16;

pub(super) struct Memory {
    pub variables: Vec<Value>,
    blocks: Vec<Block>,
    free: Vec<u32>,
    bytes_used: usize,
    collect_at: usize,
    /// What allocating and collecting have cost since it was last taken.
    steps: usize,
}

#[derive(Clone)]
pub(super) struct Block {
    pub cells: Cells,
    /// Of a structure: which field each cell is.
    pub fields: Vec<Slot>,
    /// What a cell holds until it is written.
    pub fill: Value,
}

/// A block holds bytes until something else is stored in it.
#[derive(Clone)]
pub(super) enum Cells {
    Bytes(Vec<u8>),
    Values(Vec<Value>),
}

impl Memory {
    pub fn new(variables: Vec<Value>) -> Self {
        Self {
            variables,
            blocks: vec![Block::filled(Value::ZERO); LITERALS as usize + 1],
            free: Vec::new(),
            bytes_used: 0,
            collect_at: SMALL_HEAP,
            steps: 0,
        }
    }

    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    pub fn block(&self, id: u32) -> &Block {
        &self.blocks[id as usize]
    }

    pub fn allocate(&mut self, block: Block) -> Result<u32, Stop> {
        self.charge(block.size())?;
        let id = self.free.pop().unwrap_or(self.blocks.len() as u32);
        match self.blocks.get_mut(id as usize) {
            Some(reused) => *reused = block,
            None => self.blocks.push(block),
        }
        Ok(id)
    }

    pub fn new_string(&mut self, bytes: Vec<u8>, view: View) -> Result<Value, Stop> {
        let block = Block {
            cells: Cells::Bytes(bytes),
            ..Block::filled(Value::ZERO)
        };
        Ok(Value::pointer(self.allocate(block)?, 0, view))
    }

    pub fn replace_bytes(&mut self, id: u32, text: &[u8]) {
        self.blocks[id as usize] = Block {
            cells: Cells::Bytes(text.to_vec()),
            ..Block::filled(Value::ZERO)
        };
    }

    /// The cell of a structure's field.
    pub fn field(&mut self, record: u32, field: Slot) -> Pointer {
        let fields = &mut self.blocks[record as usize].fields;
        let index = fields
            .iter()
            .position(|&other| other == field)
            .unwrap_or_else(|| {
                fields.push(field);
                self.bytes_used += size_of::<Slot>();
                fields.len() - 1
            });
        Pointer {
            block: record,
            index: index as i32,
            view: View::Plain,
        }
    }

    pub fn set(&mut self, id: u32, index: usize, value: Value, is_char: bool) -> Result<(), Stop> {
        let block = &self.blocks[id as usize];
        let (fill, growth) = (block.fill, (index + 1).saturating_sub(block.len()));
        if let Cells::Bytes(bytes) = &block.cells {
            let fits = matches!(value, Value::Int(n) if is_char || i8::try_from(n).is_ok());
            if !fits || growth > 1 && fill != Value::ZERO {
                let length = bytes.len();
                self.charge(length * size_of::<Value>())?;
                let block = &mut self.blocks[id as usize];
                block.cells = Cells::Values((0..length).map(|index| block.get(index)).collect());
            }
        }
        self.charge(growth.saturating_mul(self.blocks[id as usize].cell_size()))?;
        match &mut self.blocks[id as usize].cells {
            Cells::Bytes(bytes) => {
                bytes.resize(bytes.len() + growth, 0);
                bytes[index] = value.guess() as u8;
            }
            Cells::Values(values) => {
                values.resize(values.len() + growth, fill);
                values[index] = value;
            }
        }
        Ok(())
    }

    /// Leaves `length` cells, and `fill` in all that follow.
    pub fn truncate(&mut self, id: u32, length: usize, fill: Value) {
        let block = &mut self.blocks[id as usize];
        let before = block.size();
        block.fill = fill;
        match &mut block.cells {
            Cells::Bytes(bytes) => shorten(bytes, length),
            Cells::Values(values) => shorten(values, length),
        }
        self.bytes_used = self.bytes_used.saturating_sub(before - block.size());
    }

    /// Only between actions, when variables are all that refers to blocks.
    #[inline]
    pub fn collect_garbage(&mut self) {
        if self.bytes_used > self.collect_at {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        let mut is_live = vec![false; self.blocks.len()];
        is_live[..=LITERALS as usize].fill(true);
        let mut reached = self.variables.clone();
        while let Some(value) = reached.pop() {
            self.steps += 1;
            if let Value::Pointer(Pointer { block, .. }) | Value::Record(block) = value
                && !std::mem::replace(&mut is_live[block as usize], true)
                && let Cells::Values(values) = &self.block(block).cells
            {
                reached.extend(values);
            }
        }
        self.steps += self.blocks.len();
        self.free.clear();
        self.bytes_used = 0;
        for (id, block) in self.blocks.iter_mut().enumerate() {
            if is_live[id] {
                self.bytes_used += block.size();
            } else {
                *block = Block::filled(Value::ZERO);
                self.free.push(id as u32);
            }
        }
        let headroom = self
            .bytes_used
            .max(self.free.len() * size_of::<Block>() / 2)
            .min(MAX_BYTES.saturating_sub(self.bytes_used) / 2);
        self.collect_at = self.bytes_used + headroom.max(SMALL_HEAP);
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes_used.saturating_add(bytes);
        if total > MAX_BYTES {
            return Err(Stop::Memory);
        }
        self.bytes_used = total;
        self.steps += bytes / NEW_BYTES_PER_STEP;
        Ok(())
    }
}

impl Block {
    pub fn filled(fill: Value) -> Self {
        Self {
            cells: Cells::Bytes(Vec::new()),
            fields: Vec::new(),
            fill,
        }
    }

    pub fn len(&self) -> usize {
        match &self.cells {
            Cells::Bytes(bytes) => bytes.len(),
            Cells::Values(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Value {
        match &self.cells {
            Cells::Bytes(bytes) => bytes
                .get(index)
                .map_or(self.fill, |&byte| Value::Int((byte as i8).into())),
            Cells::Values(values) => values.get(index).copied().unwrap_or(self.fill),
        }
    }

    fn cell_size(&self) -> usize {
        match self.cells {
            Cells::Bytes(_) => 1,
            Cells::Values(_) => size_of::<Value>(),
        }
    }

    fn size(&self) -> usize {
        size_of::<Self>() + self.len() * self.cell_size() + self.fields.len() * size_of::<Slot>()
    }
}

/// Gives the room back too, since it no longer counts as used.
fn shorten<T>(cells: &mut Vec<T>, length: usize) {
    cells.truncate(length);
    if cells.capacity() > 4 * cells.len() + SPARE_CELLS {
        cells.shrink_to_fit();
    }
}
