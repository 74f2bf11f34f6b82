//! Compares a result with what its case expects. Each function gives all the differences.

use yaxx::{Diagnostic, Source};

use super::format::{Case, Input};
use crate::outline;

pub fn of_document(case: &Case, input: &Input, xml: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let tree = outline::outline(xml, |name| match &case.show {
        Some(names) => names.iter().any(|shown| shown == name),
        None => true,
    });
    if let Some(expected) = case.tree.as_ref().filter(|expected| **expected != tree) {
        faults.push(difference("the tree differs", expected, &tree));
    }
    for part in case.contains.iter().filter(|part| !tree.contains(*part)) {
        faults.push(difference("the tree lacks a part", part, &tree));
    }
    for (name, &expected) in &case.count {
        let found = outline::count(xml, name);
        if found != expected {
            faults.push(format!("{found} of {name}, expected {expected}"));
        }
    }
    if let (Some(names), Some(expected)) = (&case.mark, &input.marked) {
        let found = outline::marked(xml, names);
        if found != *expected {
            faults.push(difference("the marks differ", expected, &found));
        }
    }
    faults
}

pub fn of_messages(case: &Case, source: &Source, messages: &[Diagnostic]) -> Vec<String> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        messages.iter().partition(|message| message.is_error());
    let mut faults = Vec::new();
    let expected_errors = case.errors.unwrap_or(case.error.iter().count());
    if errors.len() != expected_errors {
        faults.push(format!(
            "{} errors, expected {expected_errors}",
            errors.len()
        ));
    }
    if let Some(part) = &case.error {
        faults.extend(find(case, source, "error", part, &errors).err());
    }
    match &case.warning {
        Some(part) => faults.extend(find(case, source, "warning", part, &warnings).err()),
        None if !warnings.is_empty() => faults.push("an unexpected warning".to_owned()),
        None => {}
    }
    if messages.iter().any(|message| message.position().is_none()) {
        faults.push("a message has no place".to_owned());
    }
    if let Some(last) = faults.last_mut() {
        last.extend(messages.iter().map(|message| format!("\n{message}")));
    }
    faults
}

/// Finds the first message that says `part`, and checks its place. The quoted source line is
/// not searched, or else an input could supply the expected words itself.
fn find(
    case: &Case,
    source: &Source,
    severity: &str,
    part: &str,
    messages: &[&Diagnostic],
) -> Result<(), String> {
    let found = messages.iter().find(|found| {
        found.message().contains(part) || found.notes().iter().any(|note| note.contains(part))
    });
    let found = found.ok_or(format!("no {severity} says {part:?}"))?;
    let place = found
        .position()
        .map(|at| format!("{}:{}", at.line, at.column));
    if let Some(at) = case.at.as_ref().filter(|_| case.at != place) {
        return Err(format!("the {severity} is not at {at}"));
    }
    let text = found.span().map(|span| &source.bytes()[span]);
    match &case.span {
        Some(span) if text != Some(span.as_bytes()) => {
            Err(format!("the {severity} is not about {span:?}"))
        }
        _ => Ok(()),
    }
}

/// Both texts are quoted, so that line ends and tabs can be seen.
fn difference(what: &str, expected: &str, found: &str) -> String {
    format!("{what}\n  expected: {expected:?}\n     found: {found:?}")
}
