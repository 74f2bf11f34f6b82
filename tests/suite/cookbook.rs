//! Runs the examples of the manual, each section in a folder of its own that holds the samples.
//!
//! In a `console` block, a line after `$ ` is a command, and the lines up to the next are all that
//! it prints. One that only sets a variable holds for the rest of its block. A block whose
//! language is followed by a name is saved as that file.
#![cfg(unix)]

use std::path::Path;

use crate::support::Sandbox;

const PAGES: &[&str] = &[
    include_str!("../../docs/patterns.md"),
    include_str!("../../docs/cookbook.md"),
    include_str!("../../docs/query.md"),
    include_str!("../../docs/own-grammar.md"),
    include_str!("../../docs/actions.md"),
    include_str!("../../docs/scanners.md"),
    include_str!("../../docs/recovery.md"),
    include_str!("../../docs/hints.md"),
];
const SAMPLES: [&str; 3] = ["main.c", "query.sql", "table.csv"];
const OUTSIDE_TOOLS: [&str; 3] = ["xsltproc ", "python3 ", "gzip "];

/// Returns how many commands were run.
fn run_sections(with_outside_tools: bool) -> usize {
    let sections = PAGES.iter().flat_map(|page| page.split("\n## "));
    let is_chosen = |section: &&str| {
        OUTSIDE_TOOLS.iter().any(|tool| section.contains(tool)) == with_outside_tools
    };
    sections.filter(is_chosen).map(run_section).sum()
}

fn run_section(section: &str) -> usize {
    let sandbox = Sandbox::new();
    for sample in SAMPLES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("samples")
            .join(sample);
        sandbox.write(sample, std::fs::read(path).unwrap());
    }
    let mut commands = 0;
    for block in section.split("```").skip(1).step_by(2) {
        let (info, content) = block.split_once('\n').unwrap();
        if let Some((_, file)) = info.split_once(' ') {
            sandbox.write(file, content);
        } else if info == "console" {
            let mut variables = String::new();
            for example in format!("\n{}", content.trim_end()).split("\n$ ").skip(1) {
                if example.contains("='") && !example.contains("yaxx") {
                    variables += &format!("{example}; ");
                } else {
                    run_example(&sandbox, &format!("{variables}{example}"));
                    commands += 1;
                }
            }
        }
    }
    commands
}

fn run_example(sandbox: &Sandbox, example: &str) {
    let example = example.replace("\\\n", "");
    let (command, expected) = example.split_once('\n').unwrap_or((&example, ""));
    let script = format!("yaxx() {{ \"$0\" \"$@\"; }}; {command}");
    let run = sandbox.tool("sh", &["-c", &script, env!("CARGO_BIN_EXE_yaxx")], "");
    let printed = run.stderr.clone() + run.text();
    let lines = |text: &str| {
        text.trim_end()
            .lines()
            .map(|line| line.trim_end().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(
        lines(&printed) == lines(expected),
        "{command} printed:\n{printed}"
    );
}

#[test]
fn the_examples_print_what_the_manual_says() {
    assert!(run_sections(false) >= 10);
}

#[test]
#[ignore = "needs xsltproc, python3 and gzip"]
fn so_do_those_with_outside_tools() {
    assert!(run_sections(true) >= 3);
}
