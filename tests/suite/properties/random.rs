//! Random grammars, and inputs derived from them.

use std::ops::Range;

use fastrand::Rng;

/// A byte from 0x80 up is a token of its own, so characters are cut across tokens.
pub const SCANNER: &str = r#"%%
[a-e<&]        return yytext[0];
\"[^"]*\"      return STRING;
[\x80-\xff]    return HIGH;
[ \t\r\n\f]+   ;
"/*"[^*]*"*/"  /* comment */
"#;

/// Each token with one of its texts. An `error` rule gets text that is likely to be wrong.
const TOKENS: [(&str, &[u8]); 10] = [
    ("'a'", b"a"),
    ("'b'", b"b"),
    ("'c'", b"c"),
    ("'d'", b"d"),
    ("'<'", b"<"),
    ("'&'", b"&"),
    ("STRING", "\"]]>\r\n é😀%41\x01\"".as_bytes()),
    ("STRING", b"\" \""),
    ("HIGH HIGH HIGH", "€".as_bytes()),
    ("error", b"e e"),
];

const GAPS: [&[u8]; 10] = [
    b"",
    b"",
    b"",
    b" ",
    b"\n",
    b"\r\n",
    b"\r",
    b"\t\x0C",
    b"/* <&> */ ",
    b"?",
];
const ODD_BYTES: &[u8] = b"ae\"\0\x1B\x80\xC3\xFF";

/// Past this depth, a derivation takes each symbol's first rule, which leads to an end.
const DEPTH: usize = 4;

#[derive(Clone, Copy)]
enum Symbol {
    Token(usize),
    Nonterminal(usize),
    Action,
}

pub struct RandomGrammar {
    pub text: String,
    rules: Vec<Vec<Vec<Symbol>>>,
}

impl RandomGrammar {
    pub fn new(random: &mut Rng) -> Self {
        let count = random.usize(2..7);
        let rules: Vec<Vec<_>> = (0..count)
            .map(|own| {
                (0..random.usize(1..5))
                    .map(|index| rule(random, own, count, index == 0))
                    .collect()
            })
            .collect();
        let glr = if random.usize(..4) == 0 {
            "%glr-parser\n"
        } else {
            ""
        };
        let mut text = format!("{glr}%token STRING HIGH\n%%\n");
        for (own, rules) in rules.iter().enumerate() {
            for rule in rules {
                let names: Vec<_> = rule.iter().map(|symbol| symbol.name()).collect();
                text += &format!("n{own}: {};\n", names.join(" "));
            }
        }
        Self { text, rules }
    }

    /// A sentence with white space and comments. One in three is then damaged.
    pub fn input(&self, random: &mut Rng) -> Vec<u8> {
        let mut input = Vec::new();
        self.derive(Symbol::Nonterminal(0), 0, random, &mut input);
        input.extend(random.choice(GAPS).unwrap());
        if random.usize(..3) == 0 {
            for _ in 0..random.usize(1..4) {
                let start = random.usize(..=input.len());
                let end = input.len().min(start + random.usize(..3));
                let odd = random.choice(ODD_BYTES).filter(|_| random.bool());
                input.splice(start..end, odd.copied());
            }
        }
        if random.usize(..10) == 0 {
            input.splice(..0, "\u{FEFF}".bytes());
        }
        input
    }

    fn derive(&self, symbol: Symbol, depth: usize, random: &mut Rng, input: &mut Vec<u8>) {
        match symbol {
            Symbol::Action => {}
            Symbol::Token(index) => {
                input.extend(random.choice(GAPS).unwrap());
                input.extend(TOKENS[index].1);
            }
            Symbol::Nonterminal(index) => {
                let rules = &self.rules[index];
                let choices = if depth < DEPTH { rules.len() } else { 1 };
                for &symbol in &rules[random.usize(..choices)] {
                    self.derive(symbol, depth + 1, random, input);
                }
            }
        }
    }
}

/// A first rule names only later non-terminals. Any other leads back only after a token, or as a
/// left list: a parser can reduce for ever where empty symbols hide a left recursion.
fn rule(random: &mut Rng, own: usize, count: usize, is_first: bool) -> Vec<Symbol> {
    let mut rule = symbols(random, own + 1..count, 3);
    let mut earliest_action = 0;
    if !is_first && random.usize(..3) > 0 {
        rule.truncate(random.usize(..2));
        rule.push(Symbol::Token(random.usize(..TOKENS.len() - 1)));
        rule.extend(symbols(random, 0..count, 2));
        match random.usize(..4) {
            0 | 1 => {
                rule.insert(0, Symbol::Nonterminal(own));
                earliest_action = 1;
            }
            2 => rule.push(Symbol::Nonterminal(own)),
            _ => {}
        }
    }
    if random.usize(..6) == 0 {
        rule.insert(random.usize(earliest_action..=rule.len()), Symbol::Action);
    }
    rule
}

fn symbols(random: &mut Rng, nonterminals: Range<usize>, most: usize) -> Vec<Symbol> {
    (0..random.usize(..=most))
        .map(|_| match random.choice(nonterminals.clone()) {
            Some(index) if random.usize(..5) < 3 => Symbol::Nonterminal(index),
            _ => Symbol::Token(random.usize(..TOKENS.len())),
        })
        .collect()
}

impl Symbol {
    fn name(self) -> String {
        match self {
            Self::Token(index) => TOKENS[index].0.to_owned(),
            Self::Nonterminal(index) => format!("n{index}"),
            Self::Action => "{ act(); }".to_owned(),
        }
    }
}
