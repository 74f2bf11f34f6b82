//! Source text as XML character data, with no byte lost.

use std::ops::Range;

use super::format::BYTE_INSTRUCTION;
use super::output::{Pen, TEXT_WIDTH};

/// Writes ascending spans of one text. It looks ahead for the next byte that
/// needs care, so most tokens are copied without being looked at.
#[derive(Clone, Copy)]
pub(super) struct Escaper<'t> {
    text: &'t [u8],
    plain_until: usize,
}

impl<'t> Escaper<'t> {
    /// No span goes past `end`, so it looks no further.
    pub fn new(text: &'t [u8], end: usize) -> Self {
        Self {
            text: &text[..text.len().min(end + TEXT_WIDTH)],
            plain_until: 0,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, span: Range<usize>, pen: &mut Pen) {
        let Self { text, plain_until } = *self;
        if span.end <= plain_until {
            pen.put_first::<TEXT_WIDTH>(&text[span.start..], span.end - span.start);
        } else {
            self.plain_until = pen.lend(|pen| put_carefully(text, span, plain_until, pen));
        }
    }

    /// The text from `start` on, if its first `length` bytes can be copied as they are.
    #[inline(always)]
    pub fn plain_and_short(&self, start: usize, length: usize) -> Option<&'t [u8; TEXT_WIDTH]> {
        let wide = self.text.get(start..start + TEXT_WIDTH)?.first_chunk()?;
        (length <= TEXT_WIDTH && start + length <= self.plain_until).then_some(wide)
    }
}

/// Returns how far the text is now known to be plain.
#[inline(never)]
fn put_carefully(
    text: &[u8],
    Range { mut start, end }: Range<usize>,
    mut plain_until: usize,
    pen: &mut Pen,
) -> usize {
    loop {
        plain_until = plain_until.max(start);
        plain_until += plain_length(&text[plain_until..]);
        pen.put_first::<TEXT_WIDTH>(&text[start..], plain_until.min(end) - start);
        if plain_until >= end {
            return plain_until;
        }
        start = plain_until + put_special(&text[plain_until..end], pen);
    }
}

#[inline(always)]
fn is_special(byte: u8) -> bool {
    // Without short-circuits, so that a block of bytes is tested with vector instructions.
    ((byte as i8) < 0x20) & (byte != b'\n') & (byte != b'\t')
        | (byte == b'&')
        | (byte == b'<')
        | (byte == b'>')
}

fn plain_length(text: &[u8]) -> usize {
    const BLOCK: usize = 16;
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        let mut flags = [0; BLOCK];
        for (flag, &byte) in flags.iter_mut().zip(block) {
            *flag = 0_u8.wrapping_sub(is_special(byte).into());
        }
        let flags = u128::from_le_bytes(flags);
        if flags != 0 {
            return index * BLOCK + flags.trailing_zeros() as usize / 8;
        }
    }
    blocks.len() * BLOCK + rest.iter().take_while(|&&byte| !is_special(byte)).count()
}

/// Writes the start of `text`, which needs care, and says how many bytes that was.
fn put_special(text: &[u8], pen: &mut Pen) -> usize {
    match text[0] {
        b'&' => pen.put(b"&amp;"),
        b'<' => pen.put(b"&lt;"),
        b'>' => pen.put(b"&gt;"),
        b'\r' => pen.put(b"&#13;"),
        control @ ..0x80 => put_byte(control, pen),
        _ => {
            let run = &text[..text.iter().take_while(|byte| !byte.is_ascii()).count()];
            put_non_ascii(run, pen);
            return run.len();
        }
    }
    1
}

fn put_non_ascii(run: &[u8], pen: &mut Pen) {
    const NOT_XML: [char; 2] = ['\u{FFFE}', '\u{FFFF}'];
    for chunk in run.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(NOT_XML) {
            let allowed = piece.trim_end_matches(NOT_XML);
            pen.put(allowed.as_bytes());
            piece[allowed.len()..]
                .bytes()
                .for_each(|byte| put_byte(byte, pen));
        }
        chunk.invalid().iter().for_each(|&byte| put_byte(byte, pen));
    }
}

fn put_byte(byte: u8, pen: &mut Pen) {
    let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
    for piece in ["<?", BYTE_INSTRUCTION, " "] {
        pen.put(piece.as_bytes());
    }
    pen.put(&[digit(byte >> 4), digit(byte & 15), b'?', b'>']);
}
