//! Languages that use each of the parser's strategies, and random sources for them.

use fastrand::Rng;

use crate::tree::Tree;
use crate::xml::{self, XmlOptions};
use crate::{Language, Loader};

pub(super) struct Case {
    pub name: &'static str,
    pub language: Language,
    /// Top-level items, in which `@` stands for any name.
    items: Vec<&'static str>,
    /// An item that makes the log long at little cost.
    filler: String,
}

const NAMES: &str = r#"
[names]
token = "ID"
scopes = ["block"]
declare = [
    { at = "typedef", through = ["name"], as = "TYPE" },
    { at = "variable", through = ["name"], as = "ID" },
]
guess = [{ matches = "[A-Z].*", before = ["'*' ID ';'"], as = "TYPE" }]
"#;
const MAY_BE: &str = r#"
[[may-be]]
tokens = ["ID"]
as = ["TYPE"]
remember = true
[[may-be]]
tokens = ["LET"]
as = ["ID"]
"#;
const BRANCHES: &str = r##"
[skips]
directive = ["#"]
[branches]
open = "#if"
next = "#else"
close = "#endif"
never = "#if 0"
brackets = ["'{' '}'"]
"##;
const PARSER_ACTIONS: &str = r#"
parser-actions = ["raw_mode"]
code = "void raw_mode(void) { BEGIN REST; }"
"#;

const PLAIN_ITEMS: &[&str] = &[
    "let @ = 1 + @ * (2 + 3);",
    "{ @(1)(@); { } [ 4 ] }",
    "@ * @;",
];
const NAME_ITEMS: &[&str] = &[
    "{ typedef t; t * @; { let t = 1; t * @; } t @; } t * @;",
    "typedef u; u * @;",
];
const MAY_BE_ITEMS: &[&str] = &["size @; size * @;", "let + let(1);"];
const CHOICE_ITEMS: &[&str] = &["size @; size + 1;", "{ @ @; }"];
const BRANCH_ITEMS: &[&str] = &[
    "let @ =\n#if A\n1;\n#else\n2;\n#endif",
    "#if A\n{ 1;\n#else\n{ 2;\n#endif\n}",
    "#if 0\nnot ) code\n#endif",
];
/// The numbers keep a search that starts in the item before from scanning past the action.
const ACTION_ITEMS: &[&str] = &["1; 2; 3; 4; 5; 6; 7; ! any ) text ;"];
const AMBIGUOUS_ITEMS: &[&str] = &["@ (@);", "@ + 1 + @(2);", "{ @ (1); 2; }", "3;"];
const C_ITEMS: &[&str] = &[
    "typedef int t; t f(t @) { t * @; return (t) -@ + 1; }",
    "static UNUSED size g(void) { for_each(@, @) { @[1]++; } }",
    "int h(void) {\n#if A\nif (@) {\n#else\nif (!@) {\n#endif\n} }",
    "int @ =\n#ifdef A\n1;\n#else\n2;\n#endif",
];
const DAMAGE: &[&str] = &["(", ")", ";", "+", "[", "]", "}", "{ ? 1 2 }", "let", "$"];

pub(super) fn all() -> Vec<Case> {
    let blocks = |name, hints: &[&str], items: &[&[&'static str]]| Case {
        name,
        language: load(include_str!("blocks.y"), &hints.concat()),
        items: [PLAIN_ITEMS, &items.concat()].concat(),
        filler: "1;".repeat(60),
    };
    vec![
        blocks("no hints", &[], &[]),
        blocks("names", &[NAMES], &[NAME_ITEMS]),
        blocks("may-be", &[MAY_BE], &[MAY_BE_ITEMS]),
        blocks("branches", &[BRANCHES], &[BRANCH_ITEMS]),
        blocks(
            "parser-actions",
            &[PARSER_ACTIONS, MAY_BE],
            &[ACTION_ITEMS, MAY_BE_ITEMS],
        ),
        blocks(
            "names, may-be and branches",
            &[NAMES, MAY_BE, BRANCHES],
            &[NAME_ITEMS, MAY_BE_ITEMS, BRANCH_ITEMS],
        ),
        Case {
            name: "choices and actions",
            language: Language::from_text(include_str!("blocks.y"), scanner_with_choices())
                .unwrap(),
            items: [PLAIN_ITEMS, CHOICE_ITEMS, ACTION_ITEMS].concat(),
            filler: "1;".repeat(60),
        },
        Case {
            name: "GLR",
            language: load(include_str!("ambiguous.y"), ""),
            items: AMBIGUOUS_ITEMS.to_vec(),
            filler: "1;".repeat(60),
        },
        Case {
            name: "C",
            language: c_that_streams(),
            items: C_ITEMS.to_vec(),
            filler: format!("int z = {}1;", "1+".repeat(60)),
        },
    ]
}

/// Skipped code would keep the rest of its file from being streamed.
fn c_that_streams() -> Language {
    let mut c = Language::bundled("ansic").unwrap();
    c.parser.hints.skipped_code.clear();
    c
}

impl Case {
    /// At least `bytes` of items. With `damage`, one item in so many gets a stray token.
    pub fn source(&self, random: &mut Rng, bytes: usize, damage: Option<u32>) -> String {
        let mut source = String::new();
        while source.len() < bytes {
            let item = self.items[random.usize(..self.items.len())];
            let mut words: Vec<_> = item.split(' ').collect();
            if damage.is_some_and(|items| random.u32(..items) == 0) {
                let stray = DAMAGE[random.usize(..DAMAGE.len())];
                words.insert(random.usize(..words.len()), stray);
                // Brackets left open for good would make the rest one item, which cannot be streamed.
                words.extend(random.bool().then_some("\n} ); }"));
            }
            let characters = words.join(" ");
            source.extend(characters.chars().map(|character| match character {
                '@' => random.char('a'..='e'),
                _ => character,
            }));
            source.push('\n');
            if random.bool() {
                source += &self.filler;
                source.push('\n');
            }
        }
        source
    }
}

pub(super) fn to_xml(tree: &Tree) -> Vec<u8> {
    let mut document = Vec::new();
    xml::write(tree, &XmlOptions::default(), &mut document).unwrap();
    document
}

fn scanner_with_choices() -> String {
    let rules = include_str!("blocks.l");
    let rules = rules.replace("return ID;", "return find_type(yytext) ? TYPE : ID;");
    rules + "%%\nvoid raw_mode(void) { BEGIN REST; }\n"
}

fn load(grammar: &str, hints: &str) -> Language {
    let loader = Loader::from_text(grammar).scanner_text(include_str!("blocks.l"));
    loader.hints_text(hints).load().unwrap()
}
