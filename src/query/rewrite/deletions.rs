//! What goes with a deleted item: its separator, and the blanks or the line that it would leave.
//!
//! ```text
//! [a, b, c]  less b  is  [a, c]        the separator after it
//! [a, b, c]  less c  is  [a, b]        or else the one before
//! ```

use std::ops::Range;

use crate::query::pattern::Code;
use crate::tree::Tokens;

/// The bytes to remove for matches that are in order. A comment beside a separator stays.
pub(super) fn with_separators(code: &Code, matches: &[Range<usize>]) -> Vec<Range<usize>> {
    let (grouping, text) = (&code.grouping, &code.tree.text);
    let mut spans = matches.to_vec();
    let mut rows: Vec<Tokens> = Vec::new();
    let mut add_separator = |token: usize| spans.push(grouping.span(token..token + 1));
    let items = matches.iter().map(|span| grouping.tokens(span.clone()));
    for item in items.filter(|it| !it.is_empty() && grouping.is_run(it)) {
        match rows.last_mut() {
            Some(last) if item.start < last.end => last.end = last.end.max(item.end),
            Some(last)
                if last.end + 1 == item.start
                    && code.is_separator(last.end)
                    && grouping.is_run(&(last.start..item.end)) =>
            {
                add_separator(std::mem::replace(&mut last.end, item.end));
            }
            _ => rows.push(item),
        }
    }
    // A statement has its own semicolon, and a pattern may have spelt the separator.
    for row in rows
        .iter()
        .filter(|it| !code.is_separator(it.start) && !code.is_separator(it.end - 1))
    {
        let belongs = |&token: &usize| {
            code.is_separator(token)
                && grouping.is_run(&(row.start.min(token)..row.end.max(token + 1)))
        };
        if let Some(token) = [row.end, row.start.wrapping_sub(1)]
            .into_iter()
            .find(belongs)
        {
            add_separator(token);
        }
    }
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let is_joined = text.get(last.end..next.start).is_none_or(|gap| {
            gap.trim_ascii().is_empty() && grouping.tokens(last.end..next.start).is_empty()
        });
        last.end = if is_joined {
            last.end.max(next.end)
        } else {
            last.end
        };
        is_joined
    });
    let mut covered = 0;
    for span in &mut spans {
        let wider = with_blanks(code, span);
        *span = wider.start.max(covered)..wider.end;
        covered = span.end;
    }
    spans
}

fn with_blanks(code: &Code, span: &Range<usize>) -> Range<usize> {
    let (text, tokens) = (&code.tree.text, code.grouping.tokens(span.clone()));
    let last_before = (0..tokens.start).rfind(|&it| !code.is_blank(it));
    let room = last_before
        .map_or(0, |it| code.gap(it + 1).start)
        .min(span.start)..code.gap(code.past_blanks(tokens.end)).end.max(span.end);
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let start = span.start
        - text[room.start..span.start]
            .iter()
            .rev()
            .take_while(is_blank)
            .count();
    let end = span.end + text[span.end..room.end].iter().take_while(is_blank).count();
    let line_end = [&b"\r\n"[..], b"\n", b"\r"]
        .into_iter()
        .find(|it| text[end..room.end].starts_with(it));
    let starts_line = matches!(text[..start].last(), None | Some(b'\n' | b'\r'));
    match line_end {
        Some(line_end) if starts_line => start..end + line_end.len(),
        _ if !tokens.is_empty() && code.is_separator(tokens.start) => span.clone(),
        None if starts_line || end > span.end => span.start..end,
        _ => start..end,
    }
}
