//! Source text as XML character data, with no byte lost.

use std::ops::Range;

use super::output::Output;

/// Writes ascending spans of one text. It looks ahead for the next byte that
/// needs care, so most tokens are copied without being looked at.
pub(super) struct Escaper<'t> {
    text: &'t [u8],
    plain_until: usize,
}

impl<'t> Escaper<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self {
            text,
            plain_until: 0,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, span: Range<usize>, out: &mut Output) {
        if span.end <= self.plain_until {
            out.put_from(self.text, span.start, span.end - span.start);
        } else {
            self.put_carefully(span, out);
        }
    }

    #[inline(never)]
    fn put_carefully(&mut self, Range { mut start, end }: Range<usize>, out: &mut Output) {
        loop {
            self.plain_until = self.plain_until.max(start);
            self.plain_until += plain_length(&self.text[self.plain_until..]);
            out.put_from(self.text, start, self.plain_until.min(end) - start);
            if self.plain_until >= end {
                return;
            }
            start = self.plain_until + put_special(&self.text[self.plain_until..end], out);
        }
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
    let (blocks, _) = text.as_chunks::<BLOCK>();
    let has_special = |block: &[u8; BLOCK]| {
        block
            .iter()
            .fold(false, |any, &byte| any | is_special(byte))
    };
    let skipped = BLOCK
        * blocks
            .iter()
            .take_while(|block| !has_special(block))
            .count();
    skipped
        + text[skipped..]
            .iter()
            .take_while(|&&byte| !is_special(byte))
            .count()
}

/// Writes the start of `text`, which needs care, and says how many bytes that was.
fn put_special(text: &[u8], out: &mut Output) -> usize {
    match text[0] {
        b'&' => out.put(b"&amp;"),
        b'<' => out.put(b"&lt;"),
        b'>' => out.put(b"&gt;"),
        b'\r' => out.put(b"&#13;"),
        control @ ..0x80 => put_byte(control, out),
        _ => {
            let run = &text[..text.iter().take_while(|byte| !byte.is_ascii()).count()];
            put_non_ascii(run, out);
            return run.len();
        }
    }
    1
}

fn put_non_ascii(run: &[u8], out: &mut Output) {
    const NOT_XML: [char; 2] = ['\u{FFFE}', '\u{FFFF}'];
    for chunk in run.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(NOT_XML) {
            let allowed = piece.trim_end_matches(NOT_XML);
            out.put(allowed.as_bytes());
            piece[allowed.len()..]
                .bytes()
                .for_each(|byte| put_byte(byte, out));
        }
        chunk.invalid().iter().for_each(|&byte| put_byte(byte, out));
    }
}

fn put_byte(byte: u8, out: &mut Output) {
    let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
    out.put(b"<?yaxx-byte ");
    out.put(&[digit(byte >> 4), digit(byte & 15), b'?', b'>']);
}
