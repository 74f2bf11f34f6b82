//! Generated sources. The seed is fixed, so every run measures the same text.

use std::fmt::Write;

use fastrand::Rng;

const WORDS: [&str; 8] = [
    "i",
    "row",
    "total",
    "cursor",
    "window",
    "next_page",
    "line_count",
    "configuration",
];

pub type Generator = fn(usize) -> String;

fn repeated(bytes: usize, mut item: impl FnMut(&mut Rng, &mut String)) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    while text.len() < bytes {
        item(&mut rng, &mut text);
    }
    text
}

fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}

/// Valid in the ladder grammar and in C.
fn expression(rng: &mut Rng, depth: u32) -> String {
    match rng.u32(..if depth == 0 { 4 } else { 9 }) {
        0 | 1 => word(rng).to_owned(),
        2 => rng.u32(..1000).to_string(),
        3 => format!("{}.{}", word(rng), word(rng)),
        4 => format!(
            "{}({}, \"{}\")",
            word(rng),
            expression(rng, depth - 1),
            word(rng)
        ),
        operator => {
            let operator = ["+", "*", "|", "&"][operator as usize - 5];
            format!(
                "{} {operator} {}",
                expression(rng, depth - 1),
                expression(rng, depth - 1)
            )
        }
    }
}

fn procedures(
    bytes: usize,
    [procedure, variable, comment]: [&str; 3],
    (open, close): (&str, &str),
) -> String {
    repeated(bytes, |rng, text| {
        writeln!(
            text,
            "{comment} Updates the {}.\n{procedure} p{}() {{",
            word(rng),
            rng.u32(..)
        )
        .unwrap();
        for _ in 0..rng.u32(2..9) {
            let (name, value) = (word(rng), expression(rng, 3));
            match rng.u32(..3) {
                0 => writeln!(text, "    {variable} {name} = {value};"),
                1 => writeln!(text, "    {name}({value});"),
                _ => writeln!(
                    text,
                    "    while {open}{name} < {value}{close} {{\n        {name}(1);\n    }}"
                ),
            }
            .unwrap();
        }
        text.push_str("}\n\n");
    })
}

pub fn ladder(bytes: usize) -> String {
    procedures(bytes, ["proc", "let", "#"], ("", ""))
}

pub fn c(bytes: usize) -> String {
    procedures(bytes, ["void", "long", "//"], ("(", ")"))
}

pub fn csv(bytes: usize) -> String {
    repeated(bytes, |rng, text| {
        writeln!(
            text,
            "{},{},\"{}, {}\",{}.5",
            rng.u32(..),
            word(rng),
            word(rng),
            word(rng),
            rng.u32(..9999)
        )
        .unwrap();
    })
}

pub fn sql(bytes: usize) -> String {
    repeated(bytes, |rng, text| {
        writeln!(
            text,
            "INSERT INTO pages VALUES ({}, '{}', NULL);",
            rng.u32(..),
            word(rng)
        )
        .unwrap();
    })
}

pub fn nested(bytes: usize) -> String {
    format!(
        "proc p() {{ {}1{}; }}",
        "[".repeat(bytes / 2),
        "]".repeat(bytes / 2)
    )
}

pub fn one_token(bytes: usize) -> String {
    format!("proc p() {{ \"{}\"; }}", "a <b> ".repeat(bytes / 6))
}

pub fn errors(bytes: usize) -> String {
    ladder(bytes).replace("(1);", "(1 1;")
}

pub fn forks(bytes: usize) -> String {
    repeated(bytes, |rng, text| {
        writeln!(
            text,
            "{} 1 22 333 {}",
            word(rng),
            if rng.bool() { '!' } else { '?' }
        )
        .unwrap();
    })
}
