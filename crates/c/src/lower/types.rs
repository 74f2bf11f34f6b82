//! Types as the LP64 ABI has them. `const` is left out, and an enum is its integer.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::records::RecordId;
use crate::arithmetic::Int;
use crate::code::index;

/// No object is larger, so that sums of sizes fit the machine's offsets.
pub(super) const MAX_SIZE: u32 = 1 << 30;

index!(pub(super) TypeId);
index!(pub(super) SignatureId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// Defined nowhere in what was read. It holds 8 bytes, which suits a number or a pointer.
    Unknown,
    Void,
    Bool,
    Int(Int),
    /// With its size. A `long double` has the precision of a `double`.
    Float(u8),
    Pointer(TypeId),
    Reference(TypeId),
    Array(TypeId, Option<u32>),
    Function(SignatureId),
    Record(RecordId),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub is_variadic: bool,
}

/// The types that others are made of, each once, so that equal types compare equal.
#[derive(Default)]
pub(super) struct Types {
    types: Vec<Type>,
    type_ids: FxHashMap<Type, TypeId>,
    signatures: Vec<Rc<Signature>>,
    signature_ids: FxHashMap<Rc<Signature>, SignatureId>,
}

impl Type {
    pub const CHAR: Self = Self::Int(Int::CHAR);
    pub const INT: Self = Self::Int(Int::INT);
    pub const LONG: Self = Self::Int(Int::LONG);
    pub const SIZE: Self = Self::Int(Int::of(8, false));
    pub const DOUBLE: Self = Self::Float(8);

    /// How a value that fits a register is kept in memory.
    pub fn int(self) -> Int {
        match self {
            Self::Int(int) => int,
            Self::Bool => Int::of(1, false),
            Self::Float(4) => Int::of(4, false),
            _ => Int::LONG,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Int(_))
    }

    pub fn is_number(self) -> bool {
        self.is_integer() || matches!(self, Self::Float(_))
    }

    /// Whether it is kept in memory and passed by its address.
    pub fn is_compound(self) -> bool {
        matches!(self, Self::Record(_) | Self::Array(..))
    }

    pub fn record(self) -> Option<RecordId> {
        match self {
            Self::Record(record) => Some(record),
            _ => None,
        }
    }

    /// The integer promotions.
    pub fn promoted(self) -> Self {
        match self.is_integer() && self.int().bits < Int::INT.bits {
            true => Self::INT,
            false => self,
        }
    }

    /// The usual arithmetic conversions.
    pub fn common(self, other: Self) -> Self {
        match (self.promoted(), other.promoted()) {
            (Self::Float(first), Self::Float(second)) => Self::Float(first.max(second)),
            (float @ Self::Float(_), _) | (_, float @ Self::Float(_)) => float,
            (Self::Int(first), Self::Int(second)) => {
                Self::Int(std::cmp::max_by_key(first, second, |it| {
                    (it.bits, !it.is_signed)
                }))
            }
            (Self::SIZE, _) | (_, Self::SIZE) => Self::SIZE,
            _ => Self::LONG,
        }
    }
}

impl Types {
    pub fn id(&mut self, of_type: Type) -> TypeId {
        *self.type_ids.entry(of_type).or_insert_with(|| {
            self.types.push(of_type);
            TypeId(self.types.len() as u32 - 1)
        })
    }

    pub fn pointer(&mut self, target: Type) -> Type {
        Type::Pointer(self.id(target))
    }

    pub fn function(&mut self, signature: Signature) -> Type {
        let (signature, next) = (Rc::new(signature), SignatureId::next_in(&self.signatures));
        let id = *self.signature_ids.entry(signature.clone()).or_insert(next);
        self.signatures.extend((id == next).then_some(signature));
        Type::Function(id)
    }

    pub fn signature(&self, id: SignatureId) -> Rc<Signature> {
        self.signatures[id.index()].clone()
    }

    /// What a pointer points to, or an array holds.
    pub fn target(&self, of_type: Type) -> Option<Type> {
        match of_type {
            Type::Pointer(target) | Type::Array(target, _) => Some(self[target]),
            _ => None,
        }
    }

    /// An array or a function is passed as a pointer.
    pub fn decayed(&mut self, of_type: Type) -> Type {
        match of_type {
            Type::Array(element, _) => Type::Pointer(element),
            Type::Function(_) => self.pointer(of_type),
            _ => of_type,
        }
    }

    pub fn without_reference(&self, of_type: Type) -> Type {
        match of_type {
            Type::Reference(target) => self[target],
            _ => of_type,
        }
    }

    /// Whether it is an array of characters, or a pointer to some.
    pub fn is_text(&self, of_type: Type) -> bool {
        matches!(self.target(of_type), Some(Type::Int(int)) if int.bits == 8)
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.index()]
    }
}

impl Lowering<'_> {
    pub(super) fn size(&mut self, mut of_type: Type) -> u32 {
        let mut count = 1u32;
        while let Type::Array(element, length) = of_type {
            count = count.saturating_mul(length.unwrap_or(0));
            of_type = self.types[element];
        }
        let size = match of_type {
            Type::Record(record) => self.layout(record).size,
            Type::Float(bytes) => bytes.into(),
            Type::Void | Type::Function(_) => 1,
            _ => of_type.int().bytes() as u32,
        };
        size.saturating_mul(count).min(MAX_SIZE)
    }

    pub(super) fn alignment(&mut self, of_type: Type) -> u32 {
        match self.innermost(of_type) {
            Type::Record(record) => self.layout(record).alignment,
            scalar => self.size(scalar),
        }
    }

    /// The type itself, or the elements of an array of any number of dimensions.
    pub(super) fn innermost(&self, mut of_type: Type) -> Type {
        while let Type::Array(element, _) = of_type {
            of_type = self.types[element];
        }
        of_type
    }
}
