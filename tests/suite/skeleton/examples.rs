//! Whole programs: the teaching samples, and the examples that come with Bison.

use std::path::{Path, PathBuf};

use super::{HOOK, Project};
use crate::support::WORDS;

fn sample(file: &str) -> String {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples");
    std::fs::read_to_string(samples.join(file)).unwrap()
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn the_teaching_samples_give_the_interpreters_documents() {
    for name in ["irc", "roman", "sexpr"] {
        let scanner = sample(&format!("{name}/{name}.l")).replace(&format!("{name}.tab"), "g.tab");
        let project = Project::new(&sample(&format!("{name}/{name}.y"))).scanner(&scanner);
        project.build(&[HOOK, r#"-DYYYAXX_COMMENTS=";""#]);
        project.agrees(sample(&format!("{name}/example.txt")));
    }
    let grammar = sample("calc/calc.y").replace("%token NUM", "");
    let calculator = Project::pair(&grammar, &sample("calc/calc.l")).hooked();
    calculator.agrees(sample("calc/example.txt"));
}

#[test]
#[ignore = "needs bison, gcc and xmllint"]
fn a_hand_written_scanner_gives_its_source_back() {
    let project = Project::new(&sample("outline/outline.y"));
    project.build(&[]);
    let example = sample("outline/example.txt");
    assert_eq!(project.run(&example).text(), "6 entries\n");
    assert!(
        project
            .tree(&example)
            .contains("[comment:# check the <valve>]")
    );
    project.agrees(&example);
    project.tree(&example.replace('\n', "\r\n"));
    assert_eq!(
        project.tree("a\n  b"),
        "outline(entries(entries() entry(title(WORD:a) NEWLINE:\n INDENT() \
         entries(entries() entry(title(WORD:b) NEWLINE())) DEDENT())))"
    );
}

/// From `BISON_EXAMPLES`, for a system that keeps them elsewhere than Debian does.
fn bisons_example(name: &str) -> Project {
    let examples = std::env::var_os("BISON_EXAMPLES");
    let examples = examples.map_or("/usr/share/doc/bison/examples".into(), PathBuf::from);
    let read = |file| std::fs::read_to_string(examples.join("c").join(name).join(file)).unwrap();
    let scanner = read("scan.l");
    let own_action = "#define YY_USER_ACTION";
    let hook = format!("{own_action} YYYAXX_USER_ACTION");
    let hooked = if scanner.contains(own_action) {
        scanner.replace(own_action, &hook)
    } else {
        format!("%{{\n{hook}\n%}}\n{scanner}")
    };
    let project = Project::new(&read("parse.y")).scanner(&scanner);
    project.sandbox.write("scan.l", hooked);
    project.bison(&["-d", "-o", "parse.c", "g.y"]);
    project.succeed("flex", &["--header=scan.h", "-o", "scan.c", "scan.l"]);
    project.compile(&["parse.c", "scan.c"]);
    project
}

#[test]
#[ignore = "needs bison with its examples, flex, gcc and xmllint"]
fn bisons_examples_give_the_interpreters_documents() {
    let lexcalc = bisons_example("lexcalc");
    lexcalc.agrees("1 + 2*3\n (4 - 5)\t/ 6 \n ");
    assert_eq!(lexcalc.run("1 + 2*3\n").text(), "7\n");

    let reccalc = bisons_example("reccalc");
    reccalc.agrees("1 + (2 * ((3) + 4))\n -( 5 ) ");
    assert_eq!(reccalc.run("((1)+(2))*3").text(), "9\n");
}

#[test]
#[ignore = "needs bison, flex, gcc and xmllint"]
fn long_tokens_and_a_million_levels() {
    let project = Project::pair("%%\nlist: ID | list ID", WORDS).hooked();
    project.agrees("x".repeat(100_000));

    let source = "a ".repeat(1_000_000);
    assert_eq!(project.run(&source).status, 0);
    let interpreted = project.sandbox.with_grammar(&[], &source);
    assert!(project.sandbox.read("yaxx.xml") == interpreted.text());
}
