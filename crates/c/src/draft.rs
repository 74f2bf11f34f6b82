//! A program between lowering and linking: each function has code of its own, and registers and
//! objects still say what they are for.

use rustc_hash::FxHashMap;

use crate::code::{Code, FunctionId, Instruction, Register, index};
use crate::machine::LITERALS;
use crate::program::Use;
use crate::unknown::{NameId, Origin, UnknownName, is_unknown, number_of};

index!(pub(crate) ObjectId);

pub(crate) struct Draft {
    pub roles: Vec<Role>,
    pub objects: Vec<Object>,
    pub functions: Vec<Function>,
    pub names: Vec<UnknownName>,
    /// The bytes of [`ObjectId::LITERALS`].
    pub literals: Vec<u8>,
    fixed: FxHashMap<Role, Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Constant(i64),
    /// Of an object, and so many bytes on.
    Address(ObjectId, i32),
    /// One instruction writes it, and only the rest of that statement reads it.
    Temporary(FunctionId),
    Variable(Owner),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Owner {
    /// `None` for a global.
    pub function: Option<FunctionId>,
    pub used_as: Use,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub size: u32,
    pub owner: Owner,
    /// What lies beyond its size is unknown under this name.
    pub name: NameId,
    /// A pointer to it is a pointer to this function.
    pub function: Option<FunctionId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    pub code: Code,
    pub parameters: Vec<Register>,
    /// It runs once before anything else, and before those with higher numbers.
    pub initializes: Option<u32>,
}

impl Function {
    pub fn is_initializer(&self) -> bool {
        self.initializes.is_some()
    }
}

impl ObjectId {
    pub const LITERALS: Self = Self(LITERALS as u32);
}

impl Owner {
    pub const GLOBAL: Self = Self {
        function: None,
        used_as: Use::Global,
    };

    pub fn scratch(function: FunctionId) -> Self {
        Self {
            function: Some(function),
            used_as: Use::Scratch,
        }
    }
}

impl Draft {
    pub fn new() -> Self {
        let mut draft = Self {
            roles: Vec::new(),
            objects: Vec::new(),
            functions: Vec::new(),
            names: NameId::first_names(),
            literals: vec![0],
            fixed: FxHashMap::default(),
        };
        draft.constant(0);
        draft.register(Role::Variable(Owner {
            function: None,
            used_as: Use::Scratch,
        }));
        for _ in 0..=LITERALS {
            draft.object(0, Owner::GLOBAL);
        }
        draft
    }

    pub fn register(&mut self, role: Role) -> Register {
        let fresh = Register::next_in(&self.roles);
        let register = match role {
            Role::Constant(_) | Role::Address(..) => *self.fixed.entry(role).or_insert(fresh),
            _ => fresh,
        };
        if register == fresh {
            self.roles.push(role);
        }
        register
    }

    pub fn constant(&mut self, value: i64) -> Register {
        self.register(Role::Constant(value))
    }

    pub fn role(&self, register: Register) -> Role {
        self.roles[register.index()]
    }

    /// Whether it holds the same whenever its function runs.
    pub fn is_fixed(&self, register: Register) -> bool {
        matches!(self.role(register), Role::Constant(_) | Role::Address(..))
    }

    /// `None` unless it is a constant, and known.
    pub fn value(&self, register: Register) -> Option<i64> {
        match self.role(register) {
            Role::Constant(value) if !is_unknown(value) => Some(value),
            _ => None,
        }
    }

    pub fn function(&mut self) -> FunctionId {
        self.functions.push(Function::default());
        FunctionId(self.functions.len() as u32 - 1)
    }

    pub fn initializer(&mut self, rank: u32) -> FunctionId {
        let function = self.function();
        self.functions[function.index()].initializes = Some(rank);
        function
    }

    /// In the order in which they run.
    pub fn initializers(&self) -> Vec<FunctionId> {
        let ranks = self.functions.iter().map(|it| it.initializes);
        let mut ranked: Vec<_> = ranks
            .zip(0..)
            .filter_map(|(rank, id)| Some((rank?, FunctionId(id))))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|it| it.1).collect()
    }

    /// Where a constant that is unknown comes from.
    pub fn origin(&self, register: Register) -> Option<Origin> {
        match self.role(register) {
            Role::Constant(value) if is_unknown(value) => {
                Some(self.names.get(number_of(value) as usize)?.origin)
            }
            _ => None,
        }
    }

    pub fn object(&mut self, size: u32, owner: Owner) -> ObjectId {
        self.objects.push(Object {
            size,
            owner,
            name: NameId::OUTSIDE,
            function: None,
        });
        ObjectId(self.objects.len() as u32 - 1)
    }

    /// The register that an instruction's result is equal to, if that is plain from its operands.
    pub fn fold(&mut self, instruction: Instruction) -> Option<Register> {
        let value = match instruction {
            Instruction::Move { from, .. } if self.is_fixed(from) => return Some(from),
            Instruction::Wrap { int, from, .. } => match self.role(from) {
                Role::Constant(value) if is_unknown(value) => return Some(from),
                Role::Constant(value) => int.wrap(value),
                _ => return None,
            },
            Instruction::Add {
                int, left, right, ..
            } => int.wrap(self.value(left)?.wrapping_add(self.value(right)?)),
            Instruction::Compute {
                operator,
                int,
                left,
                right,
                ..
            } => operator.apply(int, self.value(left)?, self.value(right)?)?,
            Instruction::Offset {
                scale, base, index, ..
            } => {
                let bytes = self.value(index)?.wrapping_mul(scale.into());
                match self.role(base) {
                    Role::Address(object, offset) => {
                        let offset = i32::try_from(bytes).ok()?.checked_add(offset)?;
                        (offset >= 0).then_some(())?;
                        return Some(self.register(Role::Address(object, offset)));
                    }
                    _ => self.value(base)?.wrapping_add(bytes),
                }
            }
            Instruction::Follow {
                pointer, stand_in, ..
            } if self.origin(pointer).is_some_and(Origin::is_one_object) => {
                return Some(stand_in).filter(|&it| self.is_fixed(it));
            }
            Instruction::Follow {
                is_typed: true,
                pointer,
                ..
            } => {
                return Some(pointer).filter(|&it| matches!(self.role(it), Role::Address(..)));
            }
            Instruction::Follow {
                pointer, stand_in, ..
            } => {
                return Some(stand_in).filter(|_| self.value(pointer).is_some());
            }
            _ => return None,
        };
        Some(self.constant(value))
    }
}
