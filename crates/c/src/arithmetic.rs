//! C's operators on 64-bit registers, for the machine and for folding constants alike.
//!
//! An integer is held extended by its own sign, so all but `unsigned long` compare as signed. A
//! floating number is held as the bits of a `double`.

use serde::{Deserialize, Serialize};

/// An integer type, or a bit-field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Int {
    pub bits: u8,
    pub is_signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Test {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    /// These two are unsigned.
    Below,
    BelowOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Test(Test),
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatEqual,
    FloatLess,
    FloatLessOrEqual,
    // The rest have one operand.
    IntegerToDouble,
    IntegerToSingle,
    DoubleToInteger,
    /// Rounds to the nearest `float`.
    Round,
    /// Between a `float` as it is held and the 32 bits that it has in memory.
    Pack,
    Unpack,
}

impl Int {
    pub const CHAR: Self = Self::of(1, true);
    pub const INT: Self = Self::of(4, true);
    pub const LONG: Self = Self::of(8, true);

    pub const fn of(bytes: u8, is_signed: bool) -> Self {
        let bits = 8 * bytes;
        Self { bits, is_signed }
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        usize::from(self.bits / 8)
    }

    /// What is left of `value` in this type.
    #[inline(always)]
    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64u32.wrapping_sub(self.bits.into());
        let high = value.wrapping_shl(spare);
        let unsigned = (high as u64).wrapping_shr(spare) as i64;
        std::hint::select_unpredictable(self.is_signed, high.wrapping_shr(spare), unsigned)
    }

    /// Whether a value of `other` needs no change to be one of this type.
    pub fn holds(self, other: Self) -> bool {
        let is_wider = self.bits > other.bits && (self.is_signed || !other.is_signed);
        self == other || self.bits == 64 || is_wider
    }
}

impl Test {
    #[inline(always)]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Below => (left as u64) < right as u64,
            Self::BelowOrEqual => left as u64 <= right as u64,
        }
    }

    /// The test that fails where this one holds, once the operands have changed places.
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::LessOrEqual,
            Self::LessOrEqual => Self::Less,
            Self::Below => Self::BelowOrEqual,
            Self::BelowOrEqual => Self::Below,
        }
    }
}

impl Operator {
    /// `None` for an integer divided by zero. Where C leaves the result open, it is x86's.
    #[inline(always)]
    pub fn apply(self, int: Int, left: i64, right: i64) -> Option<i64> {
        let (x, y) = (f64::from_bits(left as u64), f64::from_bits(right as u64));
        let double = |value: f64| Some(value.to_bits() as i64);
        let shift = right as u32 & (u32::from(int.bits) - 1);
        let integer = match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Divide if int.is_signed => left.wrapping_div(right),
            Self::Divide => (left as u64 / right as u64) as i64,
            Self::Remainder if int.is_signed => left.wrapping_rem(right),
            Self::Remainder => (left as u64 % right as u64) as i64,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left << shift,
            Self::ShiftRight if int.is_signed => left >> shift,
            Self::ShiftRight => (left as u64 >> shift) as i64,
            Self::Test(test) => test.holds(left, right).into(),
            Self::FloatAdd => return double(x + y),
            Self::FloatSubtract => return double(x - y),
            Self::FloatMultiply => return double(x * y),
            Self::FloatDivide => return double(x / y),
            Self::FloatEqual => (x == y).into(),
            Self::FloatLess => (x < y).into(),
            Self::FloatLessOrEqual => (x <= y).into(),
            Self::IntegerToDouble if int.is_signed => return double(left as f64),
            Self::IntegerToDouble => return double(left as u64 as f64),
            Self::IntegerToSingle if int.is_signed => return double((left as f32).into()),
            Self::IntegerToSingle => return double((left as u64 as f32).into()),
            Self::DoubleToInteger if !int.is_signed && x >= 0.0 => x as u64 as i64,
            Self::DoubleToInteger => x as i64,
            Self::Round => return double((x as f32).into()),
            Self::Pack => return Some((x as f32).to_bits().into()),
            Self::Unpack => return double(f32::from_bits(left as u32).into()),
        };
        Some(int.wrap(integer))
    }
}
