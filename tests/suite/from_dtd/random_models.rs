//! Random content models, against a matcher that uses no automaton.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{generate, verdicts};

/// The last is never declared.
const CHILDREN: [char; 4] = ['a', 'b', 'c', 'z'];
const MODELS: usize = 60;
const LONGEST_ROW: u32 = 3;

#[test]
fn a_model_allows_exactly_the_rows_that_match_it() {
    let (dtd, documents, expected) = random_case();
    let (sandbox, _) = generate(&dtd, &[]);
    let found = verdicts(&sandbox, &documents);
    for (number, document) in documents.iter().enumerate() {
        assert_eq!(found[number], expected[number], "{document}\n{dtd}");
    }
    let allowed = expected.iter().filter(|&&is_allowed| is_allowed).count();
    assert!(allowed > documents.len() / 10, "only {allowed} are allowed");
}

/// One DTD with all the models, documents for each, and whether they are allowed.
pub fn random_case() -> (String, Vec<String>, Vec<bool>) {
    let mut rng = Rng::with_seed(8);
    let mut dtd = "<!ELEMENT a EMPTY> <!ELEMENT b EMPTY> <!ELEMENT c EMPTY>\n".to_owned();
    let (mut documents, mut expected) = (Vec::new(), Vec::new());
    for number in 0..MODELS {
        let model = Model::random(&mut rng, 3);
        dtd += &format!("<!ELEMENT m{number} ({})>\n", model.text());
        let mut rows = short_rows();
        rows.extend((0..10).map(|_| model.sample(&mut rng)));
        for row in rows {
            let children: String = row.iter().map(|child| format!("<{child}/>")).collect();
            documents.push(match children.as_str() {
                "" if rng.bool() => format!("<m{number}/>"),
                _ => format!("<m{number}>{children}</m{number}>"),
            });
            let matches = model.ends(&row, &BTreeSet::from([0])).contains(&row.len());
            expected.push(matches && !row.contains(&'z'));
        }
    }
    (dtd, documents, expected)
}

fn short_rows() -> Vec<Vec<char>> {
    let of_length = |length| {
        let row = move |code: usize| {
            let child = |place| CHILDREN[code / 3_usize.pow(place) % 3];
            (0..length).map(child).collect()
        };
        (0..3_usize.pow(length)).map(row)
    };
    (0..=LONGEST_ROW).flat_map(of_length).collect()
}

enum Model {
    Child(char),
    Sequence(Vec<Model>),
    Choice(Vec<Model>),
    Marked(Box<Model>, char),
}

impl Model {
    fn random(rng: &mut Rng, depth: usize) -> Self {
        let members = |rng: &mut Rng| {
            let count = rng.usize(2..4);
            (0..count).map(|_| Self::random(rng, depth - 1)).collect()
        };
        let model = match if depth == 0 { 0 } else { rng.u8(..5) } {
            0 if rng.u8(..20) == 0 => Self::Child('z'),
            0 => Self::Child(CHILDREN[rng.usize(..3)]),
            1 | 2 => Self::Sequence(members(rng)),
            _ => Self::Choice(members(rng)),
        };
        match ['?', '*', '+'].get(rng.usize(..7)) {
            Some(&mark) => Self::Marked(Box::new(model), mark),
            None => model,
        }
    }

    fn text(&self) -> String {
        let group = |members: &[Self], separator| {
            let members: Vec<_> = members.iter().map(Self::text).collect();
            format!("({})", members.join(separator))
        };
        match self {
            Self::Child(name) => name.to_string(),
            Self::Sequence(members) => group(members, ", "),
            Self::Choice(members) => group(members, " | "),
            Self::Marked(inner, mark) => format!("{}{mark}", inner.text()),
        }
    }

    /// A row that matches, or nearly: marks are not heeded.
    fn sample(&self, rng: &mut Rng) -> Vec<char> {
        match self {
            Self::Child(name) => vec![*name],
            Self::Sequence(members) => members.iter().flat_map(|it| it.sample(rng)).collect(),
            Self::Choice(members) => members[rng.usize(..members.len())].sample(rng),
            Self::Marked(inner, _) => (0..rng.u8(..3)).flat_map(|_| inner.sample(rng)).collect(),
        }
    }

    /// Where in the row a match can end that begins at one of `starts`.
    fn ends(&self, row: &[char], starts: &BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            Self::Child(name) => (starts.iter())
                .filter(|&&start| row.get(start) == Some(name))
                .map(|start| start + 1)
                .collect(),
            Self::Sequence(members) => {
                (members.iter()).fold(starts.clone(), |starts, it| it.ends(row, &starts))
            }
            Self::Choice(members) => members.iter().flat_map(|it| it.ends(row, starts)).collect(),
            Self::Marked(inner, mark) => {
                let mut ends = inner.ends(row, starts);
                if *mark != '?' {
                    for _ in row {
                        ends.extend(inner.ends(row, &ends));
                    }
                }
                if *mark != '+' {
                    ends.extend(starts);
                }
                ends
            }
        }
    }
}
