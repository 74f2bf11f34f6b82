//! Values, and C's arithmetic on them.

use serde::{Deserialize, Serialize};

/// An index in `Code::names`.
pub(super) type NameId = u32;

/// The name of whatever the interpreter does not follow.
pub(super) const OPAQUE: NameId = 0;

/// The blocks of memory that always exist.
pub(super) const VARIABLES: u32 = 0;
pub(super) const TEXT: u32 = 1;
pub(super) const LITERALS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Value {
    Int(i64),
    Pointer(Pointer),
    /// A structure, by its block.
    Record(u32),
    /// A constant from a header: of unknown size, but equal to itself and to no other.
    Constant(NameId),
    /// Depends on `name`; `guess` is what it would be if all that is unknown were 0.
    Unknown {
        name: NameId,
        guess: i64,
    },
}

/// Memory is untyped: an index counts elements, whatever their size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pointer {
    pub block: u32,
    pub index: i32,
    pub view: View,
}

/// What a pointer takes its block for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum View {
    Plain,
    Chars,
    UnsignedChars,
    String,
    List,
    Map,
}

/// What a cast, or storing in a variable of some type, does to a value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Conversion {
    None,
    Bool,
    /// To this many bits.
    Signed(u8),
    Unsigned(u8),
    View(View),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
}

impl Value {
    pub const ZERO: Self = Self::Int(0);
    pub const OPAQUE: Self = Self::unknown(OPAQUE);
    /// The guess for a constant. Most are limits, which should not seem to be reached.
    const LARGE: i64 = 1 << 30;

    pub const fn unknown(name: NameId) -> Self {
        Self::Unknown { name, guess: 0 }
    }

    /// An object that an unknown function has made: all that is known is that it is not null.
    pub fn made(name: NameId) -> Self {
        Self::Unknown {
            name,
            guess: i64::MAX,
        }
    }

    /// As a condition; `None` if that is unknown.
    #[inline]
    pub fn holds(self) -> Option<bool> {
        match self {
            Self::Int(value) => Some(value != 0),
            Self::Pointer(_)
            | Self::Record(_)
            | Self::Unknown {
                guess: i64::MAX, ..
            } => Some(true),
            _ => None,
        }
    }

    /// What follows from this value without being it, such as what it points to.
    pub fn derived(self, guess: i64) -> Self {
        Self::Unknown {
            name: self.doubt().unwrap_or(OPAQUE),
            guess,
        }
    }

    pub fn pointer(block: u32, index: i32, view: View) -> Self {
        Self::Pointer(Pointer { block, index, view })
    }

    pub fn truth(holds: bool) -> Self {
        Self::Int(i64::from(holds))
    }

    /// The name that keeps it from being known, if one does.
    pub fn doubt(self) -> Option<NameId> {
        match self {
            Self::Constant(name) | Self::Unknown { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn guess(self) -> i64 {
        match self {
            Self::Int(guess) | Self::Unknown { guess, .. } => guess,
            _ => Self::LARGE,
        }
    }
}

impl Pointer {
    pub fn offset(self, by: i64) -> Self {
        let index = i64::from(self.index).saturating_add(by);
        Self {
            index: index.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            ..self
        }
    }
}

impl Conversion {
    #[inline]
    pub fn apply(self, value: Value) -> Value {
        match (self, value) {
            (Self::Bool, Value::Int(n)) => Value::truth(n != 0),
            (Self::Bool, Value::Pointer(_)) => Value::Int(1),
            (Self::Signed(bits), Value::Int(n)) => Value::Int(n << (64 - bits) >> (64 - bits)),
            (Self::Unsigned(bits), Value::Int(n)) => {
                Value::Int(n & (u64::MAX >> (64 - bits)) as i64)
            }
            (Self::View(view), Value::Pointer(to)) => Value::Pointer(Pointer { view, ..to }),
            _ => value,
        }
    }
}

impl Binary {
    /// The operator that a mark spells, and its precedence; `&&` has 2 and `||` 1.
    pub fn spelt(mark: &str) -> Option<(Self, u8)> {
        Some(match mark {
            "*" => (Self::Multiply, 10),
            "/" => (Self::Divide, 10),
            "%" => (Self::Remainder, 10),
            "+" => (Self::Add, 9),
            "-" => (Self::Subtract, 9),
            "<<" => (Self::ShiftLeft, 8),
            ">>" => (Self::ShiftRight, 8),
            "<" => (Self::Less, 7),
            "<=" => (Self::LessOrEqual, 7),
            ">" => (Self::Greater, 7),
            ">=" => (Self::GreaterOrEqual, 7),
            "==" => (Self::Equal, 6),
            "!=" => (Self::NotEqual, 6),
            "&" => (Self::BitAnd, 5),
            "^" => (Self::BitXor, 4),
            "|" => (Self::BitOr, 3),
            _ => return None,
        })
    }

    /// `None` for a division by zero.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b)?,
            Self::Remainder => a.checked_rem(b)?,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => a.wrapping_shr(b as u32),
            Self::Less => i64::from(a < b),
            Self::LessOrEqual => i64::from(a <= b),
            Self::Greater => i64::from(a > b),
            Self::GreaterOrEqual => i64::from(a >= b),
            Self::Equal => i64::from(a == b),
            Self::NotEqual => i64::from(a != b),
            Self::BitAnd => a & b,
            Self::BitXor => a ^ b,
            Self::BitOr => a | b,
        })
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    pub fn is_comparison(self) -> bool {
        use Binary::{Greater, GreaterOrEqual, Less, LessOrEqual};
        self.is_equality() || matches!(self, Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}
