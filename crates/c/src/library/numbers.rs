//! `strtol`, `strtoul` and `strtod`, as glibc has them.

use super::cursor::{eat, eat_sign, eat_word, is_space, take_count, take_while};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Converted<T> {
    pub value: T,
    /// How many bytes the number takes, with the white space before it; 0 if there is none.
    pub used: usize,
    /// Whether C sets `errno` to `ERANGE`.
    pub is_out_of_range: bool,
}

/// The bits of `strtol`'s or `strtoul`'s result. Base 0 goes by the prefix, and in a base that C
/// does not have there is no number.
pub fn integer(text: &[u8], base: i64, is_signed: bool) -> Converted<u64> {
    let mut rest = text;
    take_while(&mut rest, is_space);
    let is_negative = eat_sign(&mut rest);
    let base = match (base, rest) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            rest = &rest[2..];
            16
        }
        (0, [b'0', ..]) => 8,
        (0, _) => 10,
        (2..=36, _) => base as u32,
        _ => return Converted::default(),
    };
    let digits = take_while(&mut rest, |byte| char::from(byte).is_digit(base));
    if digits.is_empty() {
        return Converted::default();
    }
    let most = match (is_signed, is_negative) {
        (false, _) => u64::MAX,
        (true, false) => i64::MAX.unsigned_abs(),
        (true, true) => i64::MIN.unsigned_abs(),
    };
    let magnitude = digit_values(digits, base)
        .try_fold(0u64, |value, digit| {
            value.checked_mul(base.into())?.checked_add(digit)
        })
        .filter(|&magnitude| magnitude <= most);
    Converted {
        value: match magnitude {
            Some(magnitude) if is_negative => magnitude.wrapping_neg(),
            Some(magnitude) => magnitude,
            None => most,
        },
        used: text.len() - rest.len(),
        is_out_of_range: magnitude.is_none(),
    }
}

/// As `strtod`, except that a NaN has no payload, and that a decimal number counts as out of range
/// whenever its result is subnormal, even if it has the hundreds of digits that make that exact.
pub fn floating(text: &[u8]) -> Converted<f64> {
    rounded_to(Precision::Double, text)
}

#[derive(Clone, Copy)]
pub(super) enum Precision {
    Single,
    Double,
}

/// A `float` is rounded straight from the text, since going through a `double` would round twice.
pub(super) fn rounded_to(precision: Precision, text: &[u8]) -> Converted<f64> {
    let mut rest = text;
    take_while(&mut rest, is_space);
    let is_negative = eat_sign(&mut rest);
    let start = rest;
    let (magnitude, is_out_of_range) = if eat_word(&mut rest, b"inf") {
        eat_word(&mut rest, b"inity");
        (f64::INFINITY, false)
    } else if eat_word(&mut rest, b"nan") {
        skip_payload(&mut rest);
        (f64::NAN, false)
    } else if let Some(numeral) = Numeral::take(&mut rest, 16) {
        let (value, is_exact) = numeral.hexadecimal_value(precision);
        (
            value,
            value.is_infinite() || (!is_exact && precision.is_tiny(value)),
        )
    } else if let Some(numeral) = Numeral::take(&mut rest, 10) {
        let value = precision.parse(&start[..start.len() - rest.len()]);
        let is_zero = numeral.digits().all(|digit| digit == 0);
        (
            value,
            value.is_infinite() || (!is_zero && precision.is_tiny(value)),
        )
    } else {
        return Converted::default();
    };
    Converted {
        value: if is_negative { -magnitude } else { magnitude },
        used: text.len() - rest.len(),
        is_out_of_range,
    }
}

impl Precision {
    /// How many bits are significant, and the power of two of the smallest positive number.
    fn limits(self) -> (i64, i64) {
        match self {
            Self::Single => (24, -149),
            Self::Double => (53, -1074),
        }
    }

    fn is_tiny(self, value: f64) -> bool {
        match self {
            Self::Single => value < f32::MIN_POSITIVE.into(),
            Self::Double => value < f64::MIN_POSITIVE,
        }
    }

    fn parse(self, decimal: &[u8]) -> f64 {
        let decimal = String::from_utf8_lossy(decimal);
        match self {
            Self::Single => decimal.parse::<f32>().unwrap_or_default().into(),
            Self::Double => decimal.parse().unwrap_or_default(),
        }
    }
}

/// The parts of `12.5e3` or `0x1.8p3`.
struct Numeral<'t> {
    base: u32,
    whole: &'t [u8],
    fraction: &'t [u8],
    exponent: i64,
}

impl<'t> Numeral<'t> {
    fn take(text: &mut &'t [u8], base: u32) -> Option<Self> {
        let mut rest = *text;
        if base == 16 && !eat_word(&mut rest, b"0x") {
            return None;
        }
        let is_digit = |byte| char::from(byte).is_digit(base);
        let whole = take_while(&mut rest, is_digit);
        eat(&mut rest, b'.');
        let fraction = take_while(&mut rest, is_digit);
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        *text = rest;
        // Without digits, as in `1e+`, it is no part of the number.
        let mut exponent = 0;
        if eat_word(&mut rest, if base == 16 { b"p" } else { b"e" }) {
            let sign = if eat_sign(&mut rest) { -1 } else { 1 };
            if let Some(count) = take_count(&mut rest) {
                exponent = sign * i64::from(count);
                *text = rest;
            }
        }
        Some(Self {
            base,
            whole,
            fraction,
            exponent,
        })
    }

    fn digits(&self) -> impl Iterator<Item = u64> {
        digit_values(self.whole, self.base).chain(digit_values(self.fraction, self.base))
    }

    /// The nearest number, with ties to even, and whether it is exact.
    fn hexadecimal_value(&self, precision: Precision) -> (f64, bool) {
        // The value is `bits * 2^power`. Digits that do not fit matter only for breaking a tie, so
        // they just set the lowest bit.
        let (mut bits, mut power) = (0u64, self.exponent - 4 * self.fraction.len() as i64);
        for digit in self.digits() {
            if bits >> 60 == 0 {
                bits = bits << 4 | digit;
            } else {
                bits |= u64::from(digit != 0);
                power += 4;
            }
        }
        let Some(highest) = bits.checked_ilog2() else {
            return (0.0, true);
        };
        let (significant, lowest_power) = precision.limits();
        let excess = (i64::from(highest) + 1 - significant)
            .max(lowest_power - power)
            .max(0);
        let unit = 1u128 << excess.min(65);
        let (kept, dropped) = (u128::from(bits) / unit, u128::from(bits) % unit);
        let rounds_up = 2 * dropped > unit || (2 * dropped == unit && kept % 2 == 1);
        let value = (kept + u128::from(rounds_up)) as f64 * power_of_two(power + excess);
        match precision {
            Precision::Single => ((value as f32).into(), dropped == 0),
            Precision::Double => (value, dropped == 0),
        }
    }
}

fn power_of_two(power: i64) -> f64 {
    match power {
        ..-1074 => 0.0,
        -1074..-1022 => f64::from_bits(1 << (power + 1074)),
        -1022..1024 => f64::from_bits(((power + 1023) as u64) << 52),
        1024.. => f64::INFINITY,
    }
}

/// Of `nan(123)`.
fn skip_payload(text: &mut &[u8]) {
    let mut rest = *text;
    if eat(&mut rest, b'(') {
        take_while(&mut rest, |byte| {
            byte.is_ascii_alphanumeric() || byte == b'_'
        });
        if eat(&mut rest, b')') {
            *text = rest;
        }
    }
}

fn digit_values(digits: &[u8], base: u32) -> impl Iterator<Item = u64> {
    digits
        .iter()
        .filter_map(move |&byte| char::from(byte).to_digit(base).map(u64::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_follow_their_prefix_and_saturate() {
        for (text, base, is_signed, expected) in [
            (" \x0B-12x", 10, true, (-12, 5, false)),
            ("0x1F", 0, true, (31, 4, false)),
            ("0xg", 16, true, (0, 1, false)),
            ("019", 0, true, (1, 2, false)),
            ("zZ", 36, true, (1295, 2, false)),
            (" +", 10, true, (0, 0, false)),
            ("1", 37, true, (0, 0, false)),
            ("-9223372036854775808", 10, true, (i64::MIN, 20, false)),
            ("-9223372036854775809", 10, true, (i64::MIN, 20, true)),
            ("9223372036854775808", 10, true, (i64::MAX, 19, true)),
            ("-2", 10, false, (-2, 2, false)),
            ("-18446744073709551616", 10, false, (-1, 21, true)),
        ] {
            let got = integer(text.as_bytes(), base, is_signed);
            assert_eq!(
                (got.value as i64, got.used, got.is_out_of_range),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn floats_take_the_longest_number() {
        for (text, expected) in [
            (" -1.5e2x", (-150.0, 7, false)),
            ("1.e+", (1.0, 2, false)),
            (".e1", (0.0, 0, false)),
            ("0x.p1", (0.0, 1, false)),
            ("0x1.8p1", (3.0, 7, false)),
            ("INFINIT", (f64::INFINITY, 3, false)),
            ("1e99999999999999999999", (f64::INFINITY, 22, true)),
            ("1e-400", (0.0, 6, true)),
            ("0e-400", (0.0, 6, false)),
            ("0x1p-1074", (5e-324, 9, false)),
            ("0x1p-1075", (0.0, 9, true)),
            ("0x1.00000000000008", (1.0, 18, false)),
            ("0x1.0000000000000800001", (1.0 + f64::EPSILON, 23, false)),
            ("0x1.fffffffffffff8p1023", (f64::INFINITY, 23, true)),
        ] {
            let got = floating(text.as_bytes());
            assert_eq!(
                (got.value, got.used, got.is_out_of_range),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn a_nan_takes_only_a_closed_payload() {
        assert!(floating(b"nan").value.is_nan());
        assert_eq!(floating(b"nan(a_1)").used, 8);
        assert_eq!(floating(b"nan(a").used, 3);
    }
}
