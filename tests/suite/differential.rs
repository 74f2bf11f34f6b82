//! Runs random scanners both in yaxx and compiled, and compares their tokens.
//!
//! `SEEDS=100..500 cargo test differential -- --ignored` tries other seeds.

mod c;
mod cpp;
mod scanner;

use std::ops::Range;

use fastrand::Rng;

use crate::outline::outline;
use crate::support::Sandbox;

/// Prints each token as [`outline`] does.
const DRIVER: &str = r#"
#include "lex.yy.c"
int main(void)
{
  for (int token; (token = yylex()) != 0;) printf("T%d:%s ", token - T0, yytext);
  return 0;
}
"#;

#[test]
#[ignore = "needs bison, flex and gcc"]
fn random_c_gives_the_compiled_tokens() {
    for seed in seeds(0..40) {
        compare(seed, "gcc", c::generate);
    }
}

#[test]
#[ignore = "needs bison, flex and g++"]
fn random_cpp_gives_the_compiled_tokens() {
    for seed in seeds(0..8) {
        compare(seed, "g++", cpp::generate);
    }
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else {
        return usual;
    };
    let (start, end) = range.split_once("..").expect("SEEDS is like 100..500");
    start.parse().unwrap()..end.parse().unwrap()
}

fn compare(seed: u64, compiler: &str, generate: fn(&mut Rng) -> String) {
    let mut rng = Rng::with_seed(seed);
    let (scanner, input) = (generate(&mut rng), scanner::input(&mut rng));
    let case = format!("{scanner}\ninput: {input}\nseed {seed}");
    let sandbox = Sandbox::pair(&scanner::grammar(), &scanner);
    // First, so that it cannot read any generated file.
    let run = sandbox.with_grammar(&[], &input);
    let compiled = compiled_tokens(&sandbox, compiler, &input, &case);

    // A warning means that yaxx guessed, though all of this code is known.
    assert!(
        run.status == 0 && run.stderr.is_empty(),
        "{case}: {}",
        run.stderr
    );
    let ours = outline(run.text(), |name| name.starts_with('T'));
    let ours: Vec<_> = ours.split_whitespace().collect();
    let compiled: Vec<_> = compiled.split_whitespace().collect();
    for at in 0..ours.len().max(compiled.len()) {
        assert_eq!(ours.get(at), compiled.get(at), "{case}: token {at}");
    }
}

fn compiled_tokens(sandbox: &Sandbox, compiler: &str, input: &str, case: &str) -> String {
    let run = |program: &str, args: &[&str], stdin: &str| {
        let run = sandbox.tool(program, args, stdin);
        assert_eq!(run.status, 0, "{case}: {program}: {}", run.stderr);
        run.text().to_owned()
    };
    sandbox.write("driver.c", DRIVER);
    run("bison", &["-d", "g.y"], "");
    run("flex", &["g.l"], "");
    // The same arithmetic on every processor.
    let flags = ["-fwrapv", "-fsigned-char", "-ffp-contract=off"];
    run(
        compiler,
        &[&flags[..], &["-w", "driver.c", "-o", "driver"]].concat(),
        "",
    );
    run(sandbox.path("driver").to_str().unwrap(), &[], input)
}
