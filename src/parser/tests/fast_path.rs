//! The fast path against the driver that takes one action at a time, as it does for an observer.

use fastrand::Rng;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::cases::{self, Case, to_xml};
use crate::parser::{Driver, Observer};
use crate::tree::Shape;

#[test]
fn the_fast_path_agrees_with_single_steps() {
    for case in cases::all() {
        for seed in 0..60 {
            let mut random = Rng::with_seed(seed);
            let damage = [None, Some(20), Some(2)][seed as usize % 3];
            let bytes = random.usize(1..3000);
            let mut source = case.source(&mut random, bytes, damage);
            if damage.is_some() && random.bool() {
                source.truncate(bytes);
            }
            let recover = seed % 4 != 0;
            let mut observer = Observer::new();
            let stepped = parse(&case, &source, recover, Some(&mut observer));
            let fast = parse(&case, &source, recover, None);
            let name = format!("{}, seed {seed}:\n{source}", case.name);
            assert!(!observer.steps.is_empty() && !observer.is_full(), "{name}");
            assert!(damage.is_some() || fast.0.is_some(), "{name}");
            assert_eq!(fast.1, stepped.1, "{name}");
            assert!(fast.0 == stepped.0, "{name}");
        }
    }
}

fn parse(
    case: &Case,
    source: &str,
    recover: bool,
    observer: Option<&mut Observer>,
) -> (Option<Vec<u8>>, Vec<Diagnostic>) {
    let mut scan = case.language.start_scanner().unwrap();
    let input = Input::whole(source.as_bytes());
    let mut driver = Driver::new(&case.language.parser, input, &mut scan, recover);
    if let Some(observer) = observer {
        driver.report_to(observer);
    }
    let (tree, diagnostics) = driver.run("source", Shape::Full).unwrap();
    (tree.as_ref().map(to_xml), diagnostics)
}
