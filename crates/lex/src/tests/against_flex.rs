//! Our matches against a compiled Flex scanner's, on random rules and inputs.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use yaxx_text::source::Kind;

use super::Fixture;
use crate::ScannerOptions;

const SCANNERS: u64 = 120;
const INPUTS: usize = 40;
const RULES: usize = 8;

/// Rule `n` returns `Tn`, whose number is this much more.
const FIRST_CODE: usize = 300;

/// For each file, prints a line with the number and the end offset of each token.
const DRIVER: &str = r#"
static long consumed;
#define YY_INPUT(buffer, count, most) consumed += (count = fread(buffer, 1, most, yyin));
#define ECHO
#include "lex.yy.c"
int main(int count, char **files) {
    while (*++files) {
        yyin = fopen(*files, "rb");
        consumed = 0;
        for (int code; (code = yylex()); )
            printf("%d:%ld ", code, consumed - (YY_CURRENT_BUFFER->yy_ch_buf + yy_n_chars - yy_c_buf_p));
        printf("\n");
        fclose(yyin);
        yylex_destroy();
    }
}
"#;

#[test]
#[ignore = "needs flex and cc"]
fn tokens_agree_with_flex() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..RULES).map(|rule| format!("T{rule}")).collect();
    let numbered = |format: fn(&str, usize) -> String| -> String {
        let codes = names.iter().zip(FIRST_CODE..);
        codes.map(|(name, code)| format(name, code)).collect()
    };
    let tokens = numbered(|name, code| format!("%token {name} {code}\n"));
    let grammar = format!("{tokens}%%\ns: {};", names.join(" | "));
    let driver = numbered(|name, code| format!("#define {name} {code}\n")) + DRIVER;
    fs::write(folder.path().join("driver.c"), driver).unwrap();

    let mut compared_tokens = 0;
    for seed in 0..SCANNERS {
        let mut random = Rng::with_seed(seed);
        let spec = random_spec(&mut random);
        let inputs: Vec<Vec<u8>> = (0..INPUTS).map(|_| random_input(&mut random)).collect();
        let Some(expected) = run_flex(folder.path(), &spec, &inputs) else {
            continue;
        };
        let fixture = Fixture::with(&grammar, &spec, ScannerOptions::default());
        assert_eq!(expected.lines().count(), INPUTS);
        for (input, expected) in inputs.iter().zip(expected.lines()) {
            let text = input.escape_ascii();
            assert_eq!(
                tokens_of(&fixture, input),
                expected,
                "seed {seed}: {text}\n{spec}"
            );
            compared_tokens += expected.matches(':').count();
        }
    }
    assert!(compared_tokens > 20_000, "only {compared_tokens} tokens");
}

fn tokens_of(fixture: &Fixture, input: &[u8]) -> String {
    let lexemes = fixture.scan(input).lexemes;
    let lexemes = lexemes.kinds.iter().zip(&lexemes.ends);
    let tokens = lexemes.filter(|&(&kind, _)| kind.is_token() && kind != Kind::END);
    let code = |kind: &Kind| fixture.grammar.symbols[usize::from(kind.0)].code.unwrap();
    tokens
        .map(|(kind, end)| format!("{}:{end} ", code(kind)))
        .collect()
}

/// `None` where Flex warns that it may get trailing context wrong.
fn run_flex(folder: &Path, spec: &str, inputs: &[Vec<u8>]) -> Option<String> {
    let run = |command: &mut Command| {
        let output = command
            .current_dir(folder)
            .output()
            .expect("the tool is installed");
        assert!(output.status.success(), "{output:?}\n{spec}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    fs::write(folder.join("scanner.l"), spec).unwrap();
    let [_, warnings] = run(Command::new("flex").arg("scanner.l"));
    if warnings.contains("dangerous trailing context") {
        return None;
    }
    run(Command::new("cc").args(["-w", "-o", "scanner", "driver.c"]));
    let mut scanner = Command::new(folder.join("scanner"));
    for (number, input) in inputs.iter().enumerate() {
        fs::write(folder.join(number.to_string()), input).unwrap();
        scanner.arg(number.to_string());
    }
    let [tokens, _] = run(&mut scanner);
    Some(tokens)
}

fn random_spec(random: &mut Rng) -> String {
    let case = pick(random, &["", "", "case-insensitive"]);
    let definition = random_pattern(random, 1, false);
    let mut spec = format!("%option noyywrap {case}\n%s S\n%x X\nD {definition}\n%%\n");
    for rule in 0..RULES {
        spec += pick(
            random,
            &["", "", "", "<S>", "<X>", "<*>", "<*>", "<INITIAL,X>"],
        );
        spec += pick(random, &["", "", "", "", "^"]);
        // The first item cannot be empty, so every match moves on.
        spec += &(random_item(random, true) + &random_pattern(random, 2, true));
        match random.u8(..8) {
            0 => spec += "$",
            1 => spec += &format!("/{}", random_pattern(random, 1, true)),
            _ => {}
        }
        spec += &format!(" {{ {} }}\n", random_action(random, rule));
    }
    spec + "<*>[a-c] return T0;\n"
}

fn random_action(random: &mut Rng, rule: usize) -> String {
    let begin = pick(
        random,
        &["", "", "", "BEGIN S;", "BEGIN X;", "BEGIN INITIAL;"],
    );
    match random.u8(..12) {
        0 => begin.to_owned(),
        1 => format!("{begin} yymore();"),
        2 => format!("if (yyleng % 2) REJECT; {begin} return T{rule};"),
        3 => format!("if (yyleng > 2) yyless(yyleng - 1); {begin} return T{rule};"),
        4 => format!("{begin} return yyleng > 2 ? T0 : T{rule};"),
        _ => format!("{begin} return T{rule};"),
    }
}

fn random_pattern(random: &mut Rng, depth: u32, uses_definition: bool) -> String {
    if depth == 0 {
        return random_item(random, uses_definition);
    }
    let left = random_pattern(random, depth - 1, uses_definition);
    let right = random_pattern(random, depth - 1, uses_definition);
    match random.u8(..8) {
        0 | 1 => format!("({left}|{right})"),
        2 => format!("{left}{right}"),
        3 => format!("(?{}:{left})", pick(random, &["i", "s", "-i", "is"])),
        4 if uses_definition => "{D}".to_owned(),
        _ => format!(
            "({left}){}",
            pick(random, &["*", "*", "+", "?", "?", "{2}", "{1,2}"])
        ),
    }
}

fn random_item(random: &mut Rng, may_be_long: bool) -> String {
    const ITEMS: &[&str] = &[
        "a",
        "b",
        "c",
        "A",
        r"\n",
        r"\x20",
        ".",
        "[ab]",
        "[^a]",
        r"[^b\n]",
        "[A-B]",
        r"[ \n]",
        "[[:upper:]]",
        "[[:^space:]]",
        "[a-c]{-}[b]",
    ];
    let is_long = may_be_long && random.u8(..8) == 0;
    pick(
        random,
        if is_long {
            &["\"ab\"", "\"c a\""]
        } else {
            ITEMS
        },
    )
    .to_owned()
}

fn random_input(random: &mut Rng) -> Vec<u8> {
    const BYTES: &[u8] = b"aaabbbccAB \n";
    let length = random.usize(..60);
    (0..length)
        .map(|_| BYTES[random.usize(..BYTES.len())])
        .collect()
}

fn pick(random: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[random.usize(..choices.len())]
}
