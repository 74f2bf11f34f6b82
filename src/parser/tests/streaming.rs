//! A document that is written in parts against one whose tree is held whole.

use fastrand::Rng;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::cases::{self, Case, to_xml};
use crate::parser::Driver;
use crate::tree::{Part, Shape};
use crate::xml::{XmlOptions, XmlWriter};

/// Enough for several parts of the real size.
const SOURCE_BYTES: usize = 280_000;

#[test]
fn streaming_changes_nothing_in_a_sound_source() {
    for case in cases::all() {
        let diagnostics = compare(&case, None);
        let has_errors = diagnostics.iter().any(Diagnostic::is_error);
        assert!(!has_errors, "{}: {diagnostics:?}", case.name);
    }
}

#[test]
fn streaming_changes_nothing_in_recovery() {
    for case in cases::all() {
        let diagnostics = compare(&case, Some(20));
        let errors = diagnostics.iter().filter(|found| found.is_error());
        assert!(errors.count() > 50, "{}", case.name);
    }
}

/// Returns the diagnostics, on which both parses agree.
fn compare(case: &Case, damage: Option<u32>) -> Vec<Diagnostic> {
    let source = case.source(&mut Rng::with_seed(1), SOURCE_BYTES, damage);
    let (parser, scanner) = (&case.language.parser, case.language.own_scanner().unwrap());

    let mut scan = scanner.start();
    let driver = Driver::new(parser, Input::whole(source.as_bytes()), &mut scan, true);
    let (whole, expected) = driver.run("source", Shape::Flat).unwrap();

    let (mut streamed, mut parts) = (Vec::new(), 0);
    let options = XmlOptions::default();
    let mut writer = XmlWriter::new(&mut streamed, &options);
    let mut sink = |part: &Part| {
        parts += 1;
        writer.write(part, None)
    };
    let mut scan = scanner.start();
    let input = Input::stream(Box::new(source.as_bytes()));
    let mut driver = Driver::new(parser, input, &mut scan, true);
    driver.stream_to(&mut sink);
    let (rest, diagnostics) = driver.run("source", Shape::Flat).unwrap();
    writer.write(&rest.unwrap().part(), None);
    writer.finish().unwrap();

    assert!(parts >= 3, "{}: only {parts} parts", case.name);
    assert!(streamed == to_xml(&whole.unwrap()), "{}", case.name);
    assert_eq!(diagnostics.len(), expected.len(), "{}", case.name);
    for (found, expected) in diagnostics.iter().zip(&expected) {
        assert_eq!(found, expected, "{}", case.name);
    }
    diagnostics
}
