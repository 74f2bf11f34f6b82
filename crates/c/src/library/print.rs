//! `printf`, as glibc has it.

use super::cursor::{eat, take_count, take_size, take_while};

/// A double has no more digits than this, before or after its point; any more are zeros. Rust's
/// formatting panics at a far greater precision, so it is never asked for more.
const MAX_DIGITS: usize = 1100;

/// The arguments after the format. Each call takes the next, and gives `None` if it is unknown or
/// missing.
pub trait Arguments {
    /// An integer, an address, or the bits of a double.
    fn number(&mut self) -> Option<i64>;
    /// A string without its NUL.
    fn text(&mut self) -> Option<&[u8]>;
}

/// Gives `None` if the result would be longer than `limit`. What is unknown prints as `?`, and so
/// does what is not modelled: wide strings, numbered arguments and glibc's own conversions.
pub fn print(mut format: &[u8], arguments: &mut dyn Arguments, limit: usize) -> Option<Vec<u8>> {
    // C gives the length as an `int`.
    let mut output = Output {
        bytes: Vec::new(),
        limit: limit.min(i32::MAX as usize),
    };
    loop {
        output.write(take_while(&mut format, |byte| byte != b'%'))?;
        if !eat(&mut format, b'%') {
            return Some(output.bytes);
        }
        let directive = Directive::take(&mut format, arguments);
        match directive.field(arguments).filter(|_| directive.is_known) {
            Some(field) => output.write_field(&field, &directive)?,
            None => output.write(b"?")?,
        }
    }
}

/// What follows a `%`.
struct Directive<'f> {
    flags: &'f [u8],
    /// The flag `-`, or a negative width.
    is_left_aligned: bool,
    width: usize,
    precision: Option<usize>,
    /// Of an integer, in bytes.
    size: usize,
    /// NUL if the format ends first.
    conversion: u8,
    /// False if the argument of a `*` is unknown.
    is_known: bool,
}

/// A converted value before it is padded to its width. Runs of zeros are only counted, since a
/// precision may ask for billions. `%#.20a` of -1.5 is `-0x`, no zeros, `1.8000000000000`, seven
/// zeros and `p+0`.
#[derive(Default)]
struct Field {
    prefix: String,
    leading_zeros: usize,
    body: Vec<u8>,
    trailing_zeros: usize,
    exponent: String,
    /// Whether the flag `0` applies.
    may_pad_with_zeros: bool,
}

impl<'f> Directive<'f> {
    fn take(format: &mut &'f [u8], arguments: &mut dyn Arguments) -> Self {
        let mut is_known = true;
        let mut count = |format: &mut &[u8]| {
            if !eat(format, b'*') {
                return take_count(format).map_or(0, i64::from);
            }
            let number = arguments.number();
            is_known &= number.is_some();
            number.map_or(0, |number| (number as i32).into())
        };
        let flags = take_while(format, |byte| b"-+ #0'".contains(&byte));
        let width = count(format);
        let precision = eat(format, b'.').then(|| count(format));
        let size = take_size(format);
        let mut conversion = format.split_off_first().map_or(0, |&byte| byte);
        if matches!(conversion, b'%' | b'n') {
            return Self::bare(conversion);
        }
        if conversion == b'$' {
            take_while(format, |byte| b"-+ #'.*$0123456789hlLjzt".contains(&byte));
            format.split_off_first();
            conversion = 0;
        }
        Self {
            flags,
            is_left_aligned: width < 0 || flags.contains(&b'-'),
            width: width.unsigned_abs() as usize,
            precision: precision.and_then(|precision| precision.try_into().ok()),
            size,
            conversion,
            is_known,
        }
    }

    fn bare(conversion: u8) -> Self {
        Self {
            flags: b"",
            is_left_aligned: false,
            width: 0,
            precision: None,
            size: 4,
            conversion,
            is_known: true,
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn field(&self, arguments: &mut dyn Arguments) -> Option<Field> {
        let mut field = match self.conversion {
            b'%' => Field::plain(b"%"),
            b'n' => {
                arguments.number();
                Field::default()
            }
            b'c' => Field::plain(&[arguments.number()? as u8]),
            b's' => {
                let text = arguments.text().filter(|_| self.size != 8)?;
                Field::plain(&text[..text.len().min(self.precision.unwrap_or(usize::MAX))])
            }
            b'p' => match arguments.number()? {
                0 => Field::plain(b"(nil)"),
                address => self.digits(self.sign(false) + "0x", format!("{address:x}")),
            },
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(arguments.number()?),
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'a' | b'A' => {
                self.floating(f64::from_bits(arguments.number()? as u64))
            }
            _ => return None,
        };
        if self.conversion.is_ascii_uppercase() {
            field.prefix.make_ascii_uppercase();
            field.body.make_ascii_uppercase();
            field.exponent.make_ascii_uppercase();
        }
        Some(field)
    }

    fn sign(&self, is_negative: bool) -> String {
        match (is_negative, self.has(b'+'), self.has(b' ')) {
            (true, _, _) => "-".into(),
            (_, true, _) => "+".into(),
            (_, _, true) => " ".into(),
            _ => String::new(),
        }
    }

    fn integer(&self, slot: i64) -> Field {
        let unused = 64 - 8 * self.size;
        let signed = slot << unused >> unused;
        let unsigned = (slot as u64) << unused >> unused;
        match self.conversion {
            b'd' | b'i' => self.digits(self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => self.digits(String::new(), unsigned.to_string()),
            b'o' => {
                let mut field = self.digits(String::new(), format!("{unsigned:o}"));
                if self.has(b'#') && field.body != b"0" {
                    field.leading_zeros = field.leading_zeros.max(1);
                }
                field
            }
            _ if self.has(b'#') && unsigned != 0 => {
                self.digits("0x".into(), format!("{unsigned:x}"))
            }
            _ => self.digits(String::new(), format!("{unsigned:x}")),
        }
    }

    /// An integer's precision is its least number of digits, and 0 needs none.
    fn digits(&self, prefix: String, mut digits: String) -> Field {
        if self.precision == Some(0) && digits == "0" {
            digits.clear();
        }
        Field {
            prefix,
            leading_zeros: self.precision.unwrap_or(0).saturating_sub(digits.len()),
            body: digits.into(),
            may_pad_with_zeros: self.precision.is_none(),
            ..Field::default()
        }
    }

    fn floating(&self, value: f64) -> Field {
        let (magnitude, precision) = (value.abs(), self.precision.unwrap_or(6));
        let mut field = match self.conversion.to_ascii_lowercase() {
            _ if value.is_nan() => Field::plain(b"nan"),
            _ if value.is_infinite() => Field::plain(b"inf"),
            b'f' => fixed(magnitude, precision),
            b'e' => scientific(magnitude, precision).0,
            b'g' => general(magnitude, precision.max(1), self.has(b'#')),
            _ => hexadecimal(magnitude, self.precision),
        };
        if value.is_finite() && self.has(b'#') && !field.body.contains(&b'.') {
            field.body.push(b'.');
        }
        field
            .prefix
            .insert_str(0, &self.sign(value.is_sign_negative()));
        field.may_pad_with_zeros = value.is_finite();
        field
    }
}

impl Field {
    fn plain(text: &[u8]) -> Self {
        Self {
            body: text.to_vec(),
            ..Self::default()
        }
    }

    /// Leaves out the zeros at the end of a fraction, and a point that has nothing after it.
    fn trim(&mut self) {
        self.trailing_zeros = 0;
        if self.body.contains(&b'.') {
            while self.body.pop_if(|byte| *byte == b'0').is_some() {}
            self.body.pop_if(|byte| *byte == b'.');
        }
    }
}

fn fixed(value: f64, precision: usize) -> Field {
    let digits = precision.min(MAX_DIGITS);
    Field {
        body: format!("{value:.digits$}").into(),
        trailing_zeros: precision - digits,
        ..Field::default()
    }
}

/// Also gives the power of ten.
fn scientific(value: f64, precision: usize) -> (Field, i64) {
    let digits = precision.min(MAX_DIGITS);
    let text = format!("{value:.digits$e}");
    let (body, power) = text.split_once('e').unwrap_or_default();
    let power = power.parse().unwrap_or_default();
    let field = Field {
        body: body.into(),
        trailing_zeros: precision - digits,
        exponent: format!("e{power:+03}"),
        ..Field::default()
    };
    (field, power)
}

/// `%g`, whose precision counts the significant digits.
fn general(value: f64, precision: usize, keeps_zeros: bool) -> Field {
    let (mut field, power) = scientific(value, precision - 1);
    if (-4..precision as i64).contains(&power) {
        field = fixed(value, (precision as i64 - 1 - power) as usize);
    }
    if !keeps_zeros {
        field.trim();
    }
    field
}

/// `%a`. A subnormal number starts with 0, and one that is rounded up may start with 2.
fn hexadecimal(value: f64, precision: Option<usize>) -> Field {
    const FRACTION_DIGITS: usize = 13;
    let (stored_power, fraction) = (value.to_bits() >> 52, value.to_bits() % (1 << 52));
    let (bits, power) = match (stored_power, fraction) {
        (0, 0) => (0, 0),
        (0, _) => (fraction, -1022),
        _ => (fraction | 1 << 52, stored_power as i64 - 1023),
    };
    let digits = precision.unwrap_or(FRACTION_DIGITS).min(FRACTION_DIGITS);
    let unit = 1 << (4 * (FRACTION_DIGITS - digits));
    let (kept, dropped) = (bits / unit, bits % unit);
    let rounds_up = 2 * dropped > unit || (2 * dropped == unit && kept % 2 == 1);
    let mut body = format!("{:01$x}", kept + u64::from(rounds_up), digits + 1);
    if digits > 0 {
        body.insert(1, '.');
    }
    let mut field = Field {
        prefix: "0x".into(),
        body: body.into(),
        exponent: format!("p{power:+}"),
        ..Field::default()
    };
    match precision {
        Some(precision) => field.trailing_zeros = precision - digits,
        None => field.trim(),
    }
    field
}

/// Each write gives `None` rather than pass the limit.
struct Output {
    bytes: Vec<u8>,
    limit: usize,
}

impl Output {
    fn write_field(&mut self, field: &Field, directive: &Directive) -> Option<()> {
        let zeros = field.leading_zeros.saturating_add(field.trailing_zeros);
        let length =
            zeros.saturating_add(field.prefix.len() + field.body.len() + field.exponent.len());
        let padding = directive.width.saturating_sub(length);
        let (before, inside, after) = if directive.is_left_aligned {
            (0, 0, padding)
        } else if directive.has(b'0') && field.may_pad_with_zeros {
            (0, padding, 0)
        } else {
            (padding, 0, 0)
        };
        self.repeat(b' ', before)?;
        self.write(field.prefix.as_bytes())?;
        self.repeat(b'0', inside + field.leading_zeros)?;
        self.write(&field.body)?;
        self.repeat(b'0', field.trailing_zeros)?;
        self.write(field.exponent.as_bytes())?;
        self.repeat(b' ', after)
    }

    fn write(&mut self, text: &[u8]) -> Option<()> {
        (text.len() <= self.limit - self.bytes.len()).then(|| self.bytes.extend(text))
    }

    fn repeat(&mut self, byte: u8, count: usize) -> Option<()> {
        let length = self.bytes.len();
        (count <= self.limit - length).then(|| self.bytes.resize(length + count, byte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every string is `abc`.
    impl Arguments for std::slice::Iter<'_, i64> {
        fn number(&mut self) -> Option<i64> {
            self.next().copied()
        }

        fn text(&mut self) -> Option<&[u8]> {
            self.next().map(|_| &b"abc"[..])
        }
    }

    fn printed(format: &str, arguments: &[i64]) -> Option<String> {
        let bytes = print(format.as_bytes(), &mut arguments.iter(), 100)?;
        String::from_utf8(bytes).ok()
    }

    #[test]
    fn integers_and_strings_obey_flags_widths_and_sizes() {
        for (format, arguments, expected) in [
            (
                "%hhd %hu %x %lu",
                &[200, -1, -1, -1][..],
                "-56 65535 ffffffff 18446744073709551615",
            ),
            (
                "%+05d|%-4d|% d|%06.3d",
                &[7, 7, 7, -7],
                "+0007|7   | 7|  -007",
            ),
            (
                "%.0d|%#.0o|%#o|%#x|%#06X",
                &[0, 0, 8, 0, 255],
                "|0|010|0|0X00FF",
            ),
            ("%*d|%.*d", &[-3, 1, -1, 0], "1  |0"),
            ("%05s|%.2s|%-2c|%%", &[0, 0, 65], "  abc|ab|A |%"),
            ("%p %p%n.", &[0, 255, 0], "(nil) 0xff."),
            ("%ls %d %1$d %s %5d", &[0, 1], "? 1 ? ? ?"),
        ] {
            assert_eq!(printed(format, arguments).unwrap(), expected);
        }
    }

    #[test]
    fn doubles_round_to_even() {
        for (format, value, expected) in [
            ("%.0f", 2.5, "2"),
            ("%#.0f", -0.0, "-0."),
            ("%010.2E", -1250.0, "-01.25E+03"),
            ("%g", 999_999.5, "1e+06"),
            ("%g", 0.0001, "0.0001"),
            ("%#g", 100.0, "100.000"),
            ("%.999999g", 0.5, "0.5"),
            ("%05F", f64::INFINITY, "  INF"),
            ("%a", 0.75, "0x1.8p-1"),
            ("%.0a", 1.5, "0x2p+0"),
            ("%a", 5e-324, "0x0.0000000000001p-1022"),
        ] {
            assert_eq!(
                printed(format, &[value.to_bits() as i64]).unwrap(),
                expected
            );
        }
    }

    #[test]
    fn the_limit_holds() {
        assert!(printed("%100d", &[1]).is_some());
        for format in [
            "%100d.",
            "%99999999999999999999d",
            "%.2000000000f",
            "%#.2000000000g",
        ] {
            assert_eq!(printed(format, &[1]), None, "{format}");
        }
    }
}
