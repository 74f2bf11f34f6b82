//! `printf`, `sscanf` and `strtol` on plain bytes.

use crate::is_space;

/// Of what one call prints.
const MAX_OUTPUT: usize = 1 << 20;

pub(super) enum Argument {
    Number(i64),
    Text(Vec<u8>),
    Unknown,
}

impl Argument {
    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// What is unknown prints as `?`.
pub(super) fn print(mut template: &[u8], arguments: &[Argument]) -> Vec<u8> {
    let (mut output, mut arguments) = (Vec::new(), arguments.iter());
    while let Some(&byte) = template
        .split_off_first()
        .filter(|_| output.len() < MAX_OUTPUT)
    {
        if byte != b'%' || eat(&mut template, b'%') {
            output.push(byte);
            continue;
        }
        let flags = take_while(&mut template, |byte| b"-+ #0".contains(&byte));
        let mut count = |template: &mut &[u8]| match eat(template, b'*').then(|| arguments.next()) {
            Some(Some(Argument::Number(count))) => usize::try_from(*count).ok(),
            _ => decimal(template),
        };
        let width = count(&mut template).unwrap_or(0).min(MAX_OUTPUT);
        let precision = if eat(&mut template, b'.') {
            count(&mut template)
        } else {
            None
        };
        take_while(&mut template, |byte| b"hlzjtL$".contains(&byte));
        let text = match (template.split_off_first(), arguments.next()) {
            (_, Some(Argument::Text(text))) => {
                text[..text.len().min(precision.unwrap_or(usize::MAX))].to_vec()
            }
            (Some(b'c'), Some(Argument::Number(number))) => vec![*number as u8],
            (Some(b'x'), Some(Argument::Number(number))) => format!("{:x}", *number as u32).into(),
            (Some(b'X'), Some(Argument::Number(number))) => format!("{:X}", *number as u32).into(),
            (Some(b'o'), Some(Argument::Number(number))) => format!("{:o}", *number as u32).into(),
            (_, Some(Argument::Number(number))) => number.to_string().into(),
            _ => vec![b'?'],
        };
        let padding =
            vec![if flags.contains(&b'0') { b'0' } else { b' ' }; width.saturating_sub(text.len())];
        output.extend(
            if flags.contains(&b'-') {
                [text, padding]
            } else {
                [padding, text]
            }
            .concat(),
        );
    }
    output
}

/// What `sscanf` stores, a string with its NUL, and the count that it returns.
pub(super) fn scan(input: &[u8], mut template: &[u8]) -> (Vec<Argument>, i64) {
    let (mut rest, mut stored, mut count) = (input, Vec::new(), 0);
    while let Some(&byte) = template.split_off_first() {
        if is_space(byte) {
            take_while(&mut rest, is_space);
        } else if byte != b'%' || eat(&mut template, b'%') {
            if !eat(&mut rest, byte) {
                break;
            }
        } else {
            let is_kept = !eat(&mut template, b'*');
            let width = decimal(&mut template);
            take_while(&mut template, |byte| b"hlzjtL".contains(&byte));
            if eat(&mut template, b'n') {
                stored.push(Argument::Number((input.len() - rest.len()) as i64));
                continue;
            }
            let Some(item) = scan_item(&mut rest, &mut template, width) else {
                break;
            };
            if is_kept {
                stored.push(item);
                count += 1;
            }
        }
    }
    (stored, if input.is_empty() { -1 } else { count })
}

fn scan_item(rest: &mut &[u8], template: &mut &[u8], width: Option<usize>) -> Option<Argument> {
    let &conversion = template.split_off_first()?;
    if !matches!(conversion, b'c' | b'[') {
        take_while(rest, is_space);
    }
    let most = width.unwrap_or(if conversion == b'c' { 1 } else { usize::MAX });
    let mut field = &rest[..rest.len().min(most)];
    let string = |text: &[u8]| (text.len(), Argument::Text([text, &[0]].concat()));
    let number = |radix| {
        let (value, length) = integer(field, radix);
        (length, Argument::Number(value as i64))
    };
    let (length, item) = match conversion {
        b'd' | b'u' => number(10),
        b'i' => number(0),
        b'o' => number(8),
        b'x' | b'X' => number(16),
        b'c' => (field.len(), Argument::Text(field.to_vec())),
        b's' => string(take_while(&mut field, |byte| !is_space(byte))),
        b'[' => {
            let set = byte_set(template)?;
            string(take_while(&mut field, |byte| set[usize::from(byte)]))
        }
        _ => (
            take_while(&mut field, |byte| b"0123456789.eE+-".contains(&byte)).len(),
            Argument::Unknown,
        ),
    };
    *rest = &rest[length..];
    (length > 0).then_some(item)
}

/// What follows `%[`.
fn byte_set(template: &mut &[u8]) -> Option<[bool; 256]> {
    let is_negated = eat(template, b'^');
    let end = 1 + template.get(1..)?.iter().position(|&byte| byte == b']')?;
    let (mut members, mut set) = (&template[..end], [is_negated; 256]);
    *template = &template[end + 1..];
    while let [low, b'-', high, rest @ ..] | [low @ high, rest @ ..] = members {
        (*low..=*high).for_each(|byte| set[usize::from(byte)] = !is_negated);
        members = rest;
    }
    Some(set)
}

/// As `strtol` reads it, with the bytes that it takes. Radix 0 goes by the prefix.
pub(super) fn integer(text: &[u8], radix: u32) -> (i128, usize) {
    let mut rest = text;
    take_while(&mut rest, is_space);
    let is_negative = !eat(&mut rest, b'+') && eat(&mut rest, b'-');
    let radix = match (radix, rest) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            rest = &rest[2..];
            16
        }
        (0, [b'0', ..]) => 8,
        (2..=36, _) => radix,
        _ => 10,
    };
    let digits = rest
        .iter()
        .map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, count) = digits.fold((0i128, 0), |(value, count), digit| {
        (
            value
                .saturating_mul(radix.into())
                .saturating_add(digit.into()),
            count + 1,
        )
    });
    let length = if count == 0 {
        0
    } else {
        text.len() - rest.len() + count
    };
    (if is_negative { -value } else { value }, length)
}

fn eat(text: &mut &[u8], byte: u8) -> bool {
    text.first() == Some(&byte) && text.split_off_first().is_some()
}

fn take_while<'t>(text: &mut &'t [u8], test: impl Fn(u8) -> bool) -> &'t [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|&&byte| test(byte)).count());
    *text = rest;
    taken
}

fn decimal(text: &mut &[u8]) -> Option<usize> {
    str::from_utf8(take_while(text, |byte| byte.is_ascii_digit()))
        .ok()?
        .parse()
        .ok()
}
