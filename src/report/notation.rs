//! Short ways to write symbols, bytes and lists.

use std::ops::RangeInclusive;

use yaxx_yacc::grammar::{Grammar, SymbolId};

/// A longer list ends in the number of the rest.
const MAX_LISTED: usize = 8;

pub(super) fn names(grammar: &Grammar, symbols: &[SymbolId]) -> String {
    let name = |&symbol: &SymbolId| grammar.symbol(symbol).name.as_str();
    symbols.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// "a", "a and b", "a, b and c".
pub(super) fn listed(words: impl IntoIterator<Item = String>) -> String {
    let mut words: Vec<_> = words.into_iter().collect();
    if words.len() > MAX_LISTED {
        let rest = words.drain(MAX_LISTED - 1..).len();
        words.push(format!("{rest} more"));
    }
    match words.split_last() {
        Some((last, before @ [_, ..])) => format!("{} and {last}", before.join(", ")),
        _ => words.concat(),
    }
}

/// "1 rule", "2 rules".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Ascending ranges as a character class of Flex, negated if that is shorter.
pub(super) fn byte_class(ranges: &[RangeInclusive<u8>]) -> String {
    let mut gaps = Vec::new();
    let mut next = Some(0);
    for range in ranges {
        let gap = next.zip(range.start().checked_sub(1));
        gaps.extend(gap.map(|(from, to)| from..=to));
        next = range.end().checked_add(1);
    }
    gaps.extend(next.map(|from| from..=u8::MAX));
    let (inside, outside) = (class_members(ranges), class_members(&gaps));
    if !outside.is_empty() && outside.len() < inside.len() {
        format!("[^{outside}]")
    } else {
        format!("[{inside}]")
    }
}

fn class_members(ranges: &[RangeInclusive<u8>]) -> String {
    let byte = |byte: u8| match byte {
        b'\'' | b'"' => char::from(byte).to_string(),
        b']' | b'^' | b'-' => format!("\\{}", char::from(byte)),
        _ => byte.escape_ascii().to_string(),
    };
    let members = |range: &RangeInclusive<u8>| match (*range.start(), *range.end()) {
        (first, last) if last - first > 1 => format!("{}-{}", byte(first), byte(last)),
        _ => range.clone().map(byte).collect(),
    };
    ranges.iter().map(members).collect()
}
