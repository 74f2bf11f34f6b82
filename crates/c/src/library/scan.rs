//! `sscanf`, as glibc has it.
//!
//! It is made for streams, which can put back only one byte. So unlike `strtod` it may consume the
//! start of a longer number in vain: `%f` takes all of `1e+`, and stores 1.

use super::cursor::{eat, eat_sign, eat_word, is_space, take_count, take_size, take_while};
use super::numbers::{self, Precision};

#[derive(Debug, Default, PartialEq)]
pub struct Scanned {
    /// The bytes to store through each pointer argument, for as many as are assigned.
    pub stores: Vec<Vec<u8>>,
    /// What `sscanf` returns: the number of items stored, or -1 if the text ended before any.
    pub result: i32,
    /// How many bytes of the text were consumed.
    pub used: usize,
}

enum Failure {
    EndOfText,
    /// Also a conversion that is not modelled, such as `%ms` or `%1$d`.
    Mismatch,
}

pub fn scan(text: &[u8], mut format: &[u8]) -> Scanned {
    let (mut rest, mut scanned) = (text, Scanned::default());
    while let Some(&byte) = format.split_off_first() {
        let outcome = if is_space(byte) {
            take_while(&mut rest, is_space);
            Ok(())
        } else if byte == b'%' {
            directive(&mut format, &mut rest, text.len(), &mut scanned)
        } else {
            literal(&mut rest, byte)
        };
        if let Err(failure) = outcome {
            if matches!(failure, Failure::EndOfText) && scanned.result == 0 {
                scanned.result = -1;
            }
            break;
        }
    }
    scanned.used = text.len() - rest.len();
    scanned
}

fn literal(rest: &mut &[u8], byte: u8) -> Result<(), Failure> {
    if rest.is_empty() {
        return Err(Failure::EndOfText);
    }
    eat(rest, byte).then_some(()).ok_or(Failure::Mismatch)
}

/// Carries out what follows a `%`.
fn directive(
    format: &mut &[u8],
    rest: &mut &[u8],
    text_length: usize,
    scanned: &mut Scanned,
) -> Result<(), Failure> {
    let is_stored = !eat(format, b'*');
    let width = take_count(format).filter(|&width| width > 0);
    let size = take_size(format);
    let &conversion = format.split_off_first().ok_or(Failure::Mismatch)?;
    if !matches!(conversion, b'c' | b'[' | b'n') {
        take_while(rest, is_space);
    }
    let bytes = match conversion {
        b'%' => return literal(rest, b'%'),
        b'n' => (text_length as u64 - rest.len() as u64).to_le_bytes()[..size].to_vec(),
        _ if rest.is_empty() => return Err(Failure::EndOfText),
        _ => {
            let width = width.unwrap_or(if conversion == b'c' { 1 } else { u32::MAX });
            let width = rest.len().min(width as usize);
            let mut field = &rest[..width];
            let bytes = item(conversion, size, format, &mut field);
            *rest = &rest[width - field.len()..];
            bytes.ok_or(Failure::Mismatch)?
        }
    };
    if is_stored {
        scanned.stores.push(bytes);
        scanned.result = scanned.result.saturating_add((conversion != b'n').into());
    }
    Ok(())
}

/// Takes an item off `field`, which is the text as far as the width allows.
fn item(conversion: u8, size: usize, format: &mut &[u8], field: &mut &[u8]) -> Option<Vec<u8>> {
    let characters = |text: &[u8], end: &[u8]| {
        let all = text.iter().chain(end);
        (!text.is_empty()).then(|| match size {
            // With `l` they are stored as `wchar_t`.
            8 => all.flat_map(|&byte| [byte, 0, 0, 0]).collect(),
            _ => all.copied().collect(),
        })
    };
    match conversion {
        b'c' => characters(std::mem::take(field), b""),
        b's' => characters(take_while(field, |byte| !is_space(byte)), b"\0"),
        b'[' => {
            let set = byte_set(format)?;
            characters(take_while(field, |byte| set[usize::from(byte)]), b"\0")
        }
        b'd' => integer(field, 10, true, size),
        b'i' => integer(field, 0, true, size),
        b'u' => integer(field, 10, false, size),
        b'o' => integer(field, 8, false, size),
        b'x' | b'X' => integer(field, 16, false, size),
        b'p' if eat_word(field, b"(nil)") => Some(vec![0; 8]),
        b'p' => integer(field, 16, false, 8),
        b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => floating(field, size),
        _ => None,
    }
}

/// What follows `%[`. A `]` at the start is a member, and so is a `-` that makes no range.
fn byte_set(format: &mut &[u8]) -> Option<[bool; 256]> {
    let is_negated = eat(format, b'^');
    let end = 1 + format.get(1..)?.iter().position(|&byte| byte == b']')?;
    let (members, mut set) = (&format[..end], [is_negated; 256]);
    *format = &format[end + 1..];
    for (at, &member) in members.iter().enumerate() {
        let (low, high) = match members[at.saturating_sub(1)..] {
            [low, b'-', high, ..] if at > 0 && low <= high => (low, high),
            _ => (member, member),
        };
        set[low.into()..=high.into()].fill(!is_negated);
    }
    Some(set)
}

/// A number that is too large saturates at 64 bits, and is then cut to its size.
fn integer(field: &mut &[u8], base: i64, is_signed: bool, size: usize) -> Option<Vec<u8>> {
    let converted = numbers::integer(field, base, is_signed);
    let mut digits = *field;
    eat_sign(&mut digits);
    let has_prefix = matches!(base, 0 | 16) && eat_word(&mut digits, b"0x");
    // A sign or a `0x` is consumed even if no digit follows.
    let start_length = field.len() - digits.len();
    *field = &field[converted.used.max(start_length)..];
    (has_prefix || converted.used > 0).then(|| converted.value.to_le_bytes()[..size].to_vec())
}

fn floating(field: &mut &[u8], size: usize) -> Option<Vec<u8>> {
    let start = *field;
    let is_number = skip_floating(field);
    let text = &start[..start.len() - field.len()];
    let precision = if size == 8 {
        Precision::Double
    } else {
        Precision::Single
    };
    let converted = numbers::rounded_to(precision, text);
    (is_number && converted.used > 0).then(|| match precision {
        Precision::Double => converted.value.to_le_bytes().to_vec(),
        Precision::Single => (converted.value as f32).to_le_bytes().to_vec(),
    })
}

/// Takes as much as could be the start of a number. False if that is a part of a word, or `0x`.
fn skip_floating(field: &mut &[u8]) -> bool {
    eat_sign(field);
    if eat_word(field, b"n") {
        return eat_letters(field, b"an");
    }
    if eat_word(field, b"i") {
        return eat_letters(field, b"nf")
            && (!eat_word(field, b"i") || eat_letters(field, b"nity"));
    }
    let (base, exponent) = if eat_word(field, b"0x") {
        (16, b"p")
    } else {
        (10, b"e")
    };
    let is_digit = |byte| char::from(byte).is_digit(base);
    let whole = take_while(field, is_digit);
    let has_point = eat(field, b'.');
    let has_digits = whole.len() + take_while(field, is_digit).len() > 0;
    if has_digits && eat_word(field, exponent) {
        eat_sign(field);
        take_while(field, |byte| byte.is_ascii_digit());
    }
    has_digits || has_point
}

/// Consumes the first letter that differs too.
fn eat_letters(field: &mut &[u8], letters: &[u8]) -> bool {
    letters.iter().all(|letter| {
        field
            .split_off_first()
            .is_some_and(|byte| byte.eq_ignore_ascii_case(letter))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, format: &str, stores: &[&[u8]], result: i32, used: usize) {
        let stores = stores.iter().map(|bytes| bytes.to_vec()).collect();
        assert_eq!(
            scan(text.as_bytes(), format.as_bytes()),
            Scanned {
                stores,
                result,
                used
            }
        );
    }

    #[test]
    fn integers_have_their_size() {
        check(
            " -2 0x1ff 017",
            "%hd%hhx%i",
            &[&[254, 255], &[255], &[15, 0, 0, 0]],
            3,
            13,
        );
        check("12345", "%2hhd%*1d%hhn%hhu", &[&[12], &[3], &[45]], 2, 5);
        check(
            "99999999999999999999",
            "%ld",
            &[&i64::MAX.to_le_bytes()],
            1,
            20,
        );
        check("0xg", "%hhx", &[&[0]], 1, 2);
    }

    #[test]
    fn a_float_is_rounded_once() {
        let above_one = (1.0 + f32::EPSILON).to_le_bytes();
        check(
            "1.00000005960464477539062500001",
            "%f",
            &[&above_one],
            1,
            31,
        );
        check("1e+x", "%lf", &[&1f64.to_le_bytes()], 1, 3);
        check("infin", "%f", &[], 0, 5);
    }

    #[test]
    fn only_strings_end_in_a_nul() {
        check(" ab cd", "%s%2c", &[b"ab\0", b" c"], 2, 5);
        check("]b-d,", "%[]a-c-]%[^,]", &[b"]b-\0", b"d\0"], 2, 4);
    }

    #[test]
    fn the_end_of_the_text_differs_from_a_mismatch() {
        check(" ", "%d", &[], -1, 1);
        check("1", "%*d,", &[], -1, 1);
        check("-x", "%d", &[], 0, 1);
        check("1 %", "%hhd%%%d", &[&[1]], 1, 3);
        check("", "", &[], 0, 0);
    }
}
