//! What the random scanners of both languages share: their rules, grammar and input.
//!
//! Actions fold what they compute into `hash`, whose top bits choose the token. The hash is never
//! reset, so one wrong bit changes nearly all the tokens after it.

use fastrand::Rng;

const TOKENS: usize = 64;
const WORDS: usize = 150;

const PRELUDE: &str = r#"#include <ctype.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "g.tab.h"

static unsigned long hash = 1;

static void fold(unsigned long *into, unsigned long value)
{
  *into = (*into ^ *into >> 29 ^ value) * 0x9E3779B97F4A7C15UL + 1;
}

static int sign(int order) { return (order > 0) - (order < 0); }
"#;

/// `action` gives the statements of one rule.
pub fn scanner(definitions: &str, mut action: impl FnMut() -> String) -> String {
    let tokens = token_names().join(", ");
    let mut text = format!(
        "%option noyywrap\n%{{\n{PRELUDE}\nstatic const int tokens[] = {{{tokens}}};\n\n\
         {definitions}%}}\n%%\n"
    );
    let choice = format!("return tokens[hash >> {}];", 64 - TOKENS.ilog2());
    for (pattern, end) in [
        ("[a-z]+", choice.as_str()),
        ("[A-Z][a-z]*", &choice),
        ("-?[0-9]+", &choice),
        ("[0-9]+\".\"[0-9]+", &choice),
        // What this one does shows only in later tokens.
        ("\\n", ""),
    ] {
        text += &format!("{pattern} {{\n{}\n{end}\n}}\n", action());
    }
    text + "\" \" ;\n"
}

pub fn grammar() -> String {
    let names = token_names();
    let (declared, choices) = (names.join(" "), names.join(" | "));
    format!("%token {declared}\n%%\nall: | all one;\none: {choices};\n")
}

pub fn input(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..WORDS {
        // Few letters, so that words recur.
        let letters: String = (0..rng.usize(1..6)).map(|_| rng.char('a'..='c')).collect();
        text += &match rng.u8(..4) {
            0 => letters,
            1 => format!("{}{letters}", rng.uppercase()),
            2 => (rng.i64(..) >> rng.u8(..64)).to_string(),
            _ => format!("{}.{}", rng.u16(..), rng.u8(..)),
        };
        text.push(if rng.u8(..5) == 0 { '\n' } else { ' ' });
    }
    text
}

/// Replaces each `$` and the letter after it by what `fill` gives for that letter.
pub fn expand(template: &str, mut fill: impl FnMut(char) -> String) -> String {
    let mut pieces = template.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        text += &fill(piece.chars().next().unwrap());
        text += &piece[1..];
    }
    text
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    rng.choice(choices).unwrap().clone()
}

fn token_names() -> Vec<String> {
    (0..TOKENS).map(|number| format!("T{number}")).collect()
}
