//! Takes pieces off the front of a text or a format.

/// As `isspace`. Rust's own test leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn eat(text: &mut &[u8], byte: u8) -> bool {
    text.first() == Some(&byte) && text.split_off_first().is_some()
}

/// In either case.
pub fn eat_word(text: &mut &[u8], word: &[u8]) -> bool {
    let start = text.get(..word.len());
    let is_there = start.is_some_and(|start| start.eq_ignore_ascii_case(word));
    is_there && text.split_off(..word.len()).is_some()
}

/// Takes a sign if there is one, and tells whether it is a minus.
pub fn eat_sign(text: &mut &[u8]) -> bool {
    !eat(text, b'+') && eat(text, b'-')
}

pub fn take_while<'t>(text: &mut &'t [u8], test: impl Fn(u8) -> bool) -> &'t [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|&&byte| test(byte)).count());
    *text = rest;
    taken
}

/// A decimal number, which stops growing at `u32::MAX` so that sums of a few cannot overflow.
pub fn take_count(text: &mut &[u8]) -> Option<u32> {
    let digits = take_while(text, |byte| byte.is_ascii_digit());
    let values = digits.iter().map(|digit| u32::from(digit - b'0'));
    values.reduce(|count, digit| count.saturating_mul(10).saturating_add(digit))
}

/// Takes a length modifier such as `hh`, and gives the size of the integer that it stands for.
pub fn take_size(format: &mut &[u8]) -> usize {
    match take_while(format, |byte| b"hlLqjzZt".contains(&byte)) {
        b"hh" => 1,
        b"h" => 2,
        b"" => 4,
        _ => 8,
    }
}
