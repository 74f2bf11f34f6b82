//! Small random grammars, for property tests here and in the crates that build on this one.

use std::fmt::Write;

/// The text of a `.y` file, which Bison may refuse.
pub fn random_grammar(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut tokens = ["A", "B", "'c'", "\"d\"", "E", "'\\n'"];
    rng.shuffle(&mut tokens);
    let tokens = &tokens[..rng.usize(2..=6)];
    let names = &["s", "t", "u", "v", "w", "x"][..rng.usize(2..=6)];
    let mut lines = vec!["%token A".to_owned(), "%token B 300 E \"d\"".to_owned()];
    for option in [
        "%no-default-prec",
        "%define lr.keep-unreachable-state",
        [
            "%define lr.default-reduction most",
            "%define lr.default-reduction consistent",
        ][rng.usize(..2)],
    ] {
        lines.extend((rng.u8(..8) == 0).then(|| option.to_owned()));
    }
    for level in tokens.chunks(rng.usize(1..=2)) {
        let directive =
            ["%left", "%right", "%nonassoc", "%precedence", "%type <t>"][rng.usize(..5)];
        // `E` and `"d"` are one token, which can have only one level.
        let level: Vec<&str> = level
            .iter()
            .copied()
            .filter(|&token| token != "E")
            .collect();
        lines.extend((!level.is_empty()).then(|| format!("{directive} {}", level.join(" "))));
    }
    rng.shuffle(&mut lines);
    let mut text = lines.join("\n") + "\n%%\n";
    for name in names {
        for _ in 0..rng.usize(1..=4) {
            write!(text, "{name}:").unwrap();
            for _ in 0..rng.usize(0..=4) {
                let part = match rng.u8(..30) {
                    0 => "error",
                    1 => "{ act(); }",
                    2..16 => tokens[rng.usize(..tokens.len())],
                    _ => names[rng.usize(..names.len())],
                };
                write!(text, " {part}").unwrap();
            }
            if rng.u8(..5) == 0 {
                write!(text, " %prec {}", tokens[rng.usize(..tokens.len())]).unwrap();
            }
            text += ";\n";
        }
    }
    text
}
