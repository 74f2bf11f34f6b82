//! For random grammars and inputs, in every shape: the same bytes back, and a valid document.

mod patterns;
mod random;
pub mod validator;

use std::ops::Range;

use fastrand::Rng;
use random::{RandomGrammar, SCANNER};
use validator::Validator;

use crate::support::Sandbox;

const INPUTS_PER_GRAMMAR: usize = 4;

#[test]
fn documents_are_valid_and_give_the_source_back() {
    for_each_document(0..24, |_, _, _| {});
}

#[test]
#[ignore = "needs xmllint and xsltproc"]
fn xmllint_and_xsltproc_agree() {
    let stylesheet = concat!(env!("CARGO_MANIFEST_DIR"), "/xsl/yaxx.xsl");
    for_each_document(24..124, |sandbox, source, case| {
        let lint = sandbox.tool("xmllint", &["--noout", "--dtdvalid", "g.dtd", "in.xml"], "");
        assert_eq!((lint.status, &*lint.stderr), (0, ""), "{case}");
        let restored = sandbox.tool("xsltproc", &[stylesheet, "in.xml"], "");
        if str::from_utf8(source).is_ok_and(|text| !text.contains('\0')) {
            assert!(restored.stdout == source, "{}\n{case}", restored.stderr);
        } else {
            assert!(
                restored.stdout.is_empty() && restored.stderr.contains("yaxx unparse"),
                "{case}"
            );
        }
    });
}

/// Checks each document, then hands on its source and a description. It is saved as `in.xml`,
/// and its DTD as `g.dtd`.
fn for_each_document(seeds: Range<u64>, check_further: impl Fn(&Sandbox, &[u8], &str)) {
    let planned = seeds.clone().count() * 3 * INPUTS_PER_GRAMMAR;
    let (mut clean, mut recovered) = (0, 0);
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let grammar = RandomGrammar::new(random);
        let sandbox = Sandbox::pair(&grammar.text, SCANNER);
        for shape in ["full", "flat", "compact"] {
            let dtd = sandbox.with_grammar(&["dtd", "--shape", shape], "");
            assert_eq!(dtd.status, 0, "{}\n{}", dtd.stderr, grammar.text);
            sandbox.write("g.dtd", &dtd.stdout);
            let validator = Validator::new(dtd.text());
            for _ in 0..INPUTS_PER_GRAMMAR {
                let source = grammar.input(random);
                let mut args = vec!["--recover", "--shape", shape];
                args.extend(
                    ["--pretty", "--positions"]
                        .into_iter()
                        .filter(|_| random.bool()),
                );
                let run = sandbox.with_grammar(&args, &source);
                let case = format!(
                    "seed {seed}, {args:?}, \"{}\"\n{}",
                    source.escape_ascii(),
                    grammar.text
                );
                if run.stderr.contains("too many parses") {
                    // A stated limit, which GLR meets on a very ambiguous grammar.
                    assert!(run.status != 0 && run.stdout.is_empty(), "{case}");
                    continue;
                }
                assert!(
                    matches!(run.status, 0 | 1) && !run.stdout.is_empty(),
                    "{}\n{case}",
                    run.stderr
                );
                *(if run.status == 0 {
                    &mut clean
                } else {
                    &mut recovered
                }) += 1;

                let restored = sandbox.run(&["unparse"], &run.stdout);
                assert!(
                    restored.status == 0 && restored.stdout == source,
                    "{}\n{case}",
                    restored.stderr
                );
                if let Err(fault) = validator.validate(run.text()) {
                    panic!("{fault}\n{case}\n{}", run.text());
                }
                sandbox.write("in.xml", &run.stdout);
                check_further(&sandbox, &source, &case);
            }
        }
    }
    assert!(
        clean > planned / 4 && recovered > planned / 10,
        "{clean} clean, {recovered} recovered"
    );
}

#[test]
fn the_validator_refuses_what_it_should() {
    let sandbox = Sandbox::rules("s: pair; pair: ID NUM;");
    let validator = Validator::new(sandbox.with_grammar(&["dtd"], "").text());
    let run = sandbox.convert(&[], "a 1", 0);
    assert_eq!(validator.validate(run.text()), Ok(()));
    for (sound, damaged) in [
        ("yaxx:NUM", "yaxx:ID"),
        ("<yaxx:pair>", "<yaxx:pair>text"),
        ("<yaxx:ID>", "<yaxx:ID kind='bom'>"),
        ("</yaxx:pair>", "<src:space> </src:space></yaxx:pair>"),
    ] {
        assert!(
            validator
                .validate(&run.text().replace(sound, damaged))
                .is_err(),
            "{damaged}"
        );
    }
}
