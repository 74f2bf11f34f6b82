//! Compares symbols, rules, counts and every cell of the tables with Bison's report.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use yaxx_text::files::FileId;

use crate::automaton::{Action, Automaton, Counts, StateId};
use crate::grammar::{Grammar, RuleId, SymbolId};
use crate::random::random_grammar;

const RANDOM_GRAMMARS: u64 = 600;

#[test]
#[ignore = "needs bison"]
fn random_grammars_get_bisons_tables() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("random.y");
    let mut accepted = 0;
    for seed in 0..RANDOM_GRAMMARS {
        let text = random_grammar(seed);
        std::fs::write(&path, &text).unwrap();
        // With useless rules, Bison 3.8.2 loses lookaheads or aborts when it splits states.
        let is_lean = Grammar::read(FileId::AT_HAND, &text, &[])
            .is_ok_and(|read| read.0.useless_rules.is_empty());
        for kind in ["lalr", "ielr", "canonical-lr"]
            .into_iter()
            .take(if is_lean { 3 } else { 1 })
        {
            let Some(report) = Report::of(&path, kind) else {
                assert!(
                    Grammar::read(FileId::AT_HAND, &text, &[]).is_err(),
                    "Bison refuses:\n{text}"
                );
                continue;
            };
            accepted += 1;
            if let Err(difference) = report.compare(&text, kind) {
                panic!("seed {seed}, {kind}: {difference}\n{text}");
            }
        }
    }
    assert!(accepted > RANDOM_GRAMMARS);
}

/// Bison's XML, which has one tag on each line, and its listing.
pub(super) struct Report {
    xml: String,
    listing: String,
}

impl Report {
    /// `None` if Bison refuses the grammar.
    pub fn of(path: &Path, kind: &str) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let mut bison = Command::new("bison");
        bison.args([
            "-Wnone",
            "--xml=xml",
            "--report=state",
            "--report-file=listing",
        ]);
        bison
            .arg(format!("-Flr.type={kind}"))
            .arg(path)
            .current_dir(&folder);
        // The reports are written before the parser, which is slow to make and of no use here.
        bison
            .env("M4", "/bin/false")
            .output()
            .expect("bison is installed");
        let read = |name| {
            let bytes = std::fs::read(folder.path().join(name)).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        Some(Self {
            xml: read("xml")?,
            listing: read("listing")?,
        })
    }

    pub fn compare(&self, text: &str, kind: &str) -> Result<(), String> {
        let defines = [("lr.type".to_owned(), kind.to_owned())];
        let (grammar, _) = Grammar::read(FileId::AT_HAND, text, &defines)
            .map_err(|errors| format!("{errors:?}"))?;
        let automaton = Automaton::build(&grammar).map_err(|error| format!("{error:?}"))?;
        let ids = self.compare_symbols(&grammar)?;
        same("counts", automaton.counts(), self.counts())?;
        let tables = automaton.tables(&grammar);
        // With several start symbols, our first state is not Bison's.
        let skipped = usize::from(grammar.rules[0].rhs.len() > 2);
        for (state, xml) in (0..).map(StateId).zip(self.states()).skip(skipped) {
            let (actions, default) = actions(xml, &ids);
            for symbol in grammar.symbol_ids() {
                let (ours, theirs) = match actions.get(&symbol) {
                    None if !grammar.is_terminal(symbol) => continue,
                    Some(&goto) if !grammar.is_terminal(symbol) => {
                        (Action::Shift(tables.goto(state, symbol)), goto)
                    }
                    action => (tables.action(state, symbol), *action.unwrap_or(&default)),
                };
                let accepts = matches!((ours, theirs), (Action::Accept, Action::Shift(_)));
                if ours != theirs && !(accepts && symbol == SymbolId::END) {
                    return same(
                        &format!("{state:?} on {}", grammar.display(symbol)),
                        ours,
                        theirs,
                    );
                }
            }
        }
        Ok(())
    }

    /// Returns the symbol for each of Bison's names.
    fn compare_symbols(&self, grammar: &Grammar) -> Result<HashMap<&str, SymbolId>, String> {
        let mut ids = HashMap::from([("$undefined", SymbolId::UNDEFINED)]);
        let tags = self
            .xml
            .lines()
            .filter(|tag| !tag.contains("\"useless-in-grammar\""));
        for (tag, number) in tags.filter_map(|tag| Some((tag, attribute(tag, "symbol-number")?))) {
            let (id, name) = (
                SymbolId(number.parse().unwrap()),
                attribute(tag, "name").unwrap(),
            );
            let symbol = grammar
                .symbols
                .get(id.index())
                .ok_or(format!("{name} is missing"))?;
            let code = attribute(tag, "token-number").map(|code| code.parse().unwrap());
            same(&format!("the number of {name}"), symbol.code, code)?;
            if !name.contains(['&', '@', '$']) {
                same("a name", symbol.name.as_str(), name)?;
            }
            ids.insert(name, id);
        }
        same("symbols", grammar.symbols.len(), ids.len())?;
        Ok(ids)
    }

    fn states(&self) -> impl Iterator<Item = &str> {
        self.xml.split("<state ").skip(1)
    }

    fn counts(&self) -> Counts {
        let conflicts = |kind: &str| {
            let lines = self
                .listing
                .lines()
                .filter(|line| line.starts_with("State "));
            let count = |line: &str| {
                line.split_once(kind)?
                    .0
                    .rsplit(' ')
                    .next()?
                    .parse::<usize>()
                    .ok()
            };
            lines.filter_map(count).sum()
        };
        let rules = self.xml.lines().filter(|tag| tag.contains("<rule number"));
        Counts {
            rules: rules
                .filter(|tag| !tag.contains("useless-in-grammar"))
                .count(),
            states: self.states().count(),
            shift_reduce: conflicts(" shift/reduce"),
            reduce_reduce: conflicts(" reduce/reduce"),
        }
    }
}

/// A state's actions and gotos, and its default action.
fn actions(state: &str, ids: &HashMap<&str, SymbolId>) -> (HashMap<SymbolId, Action>, Action) {
    let (mut actions, mut default) = (HashMap::new(), Action::Error);
    for tag in state.lines().map(str::trim_start) {
        let action = match tag.split(' ').next() {
            Some("<transition") => {
                Action::Shift(StateId(attribute(tag, "state").unwrap().parse().unwrap()))
            }
            Some("<error") => Action::Error,
            Some("<reduction") if attribute(tag, "enabled") == Some("true") => {
                // Rule 0 is called `accept`.
                Action::Reduce(RuleId(attribute(tag, "rule").unwrap().parse().unwrap_or(0)))
            }
            _ => continue,
        };
        match attribute(tag, "symbol").unwrap() {
            "$default" => default = action,
            name => drop(actions.entry(ids[name]).or_insert(action)),
        }
    }
    (actions, default)
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, theirs: T) -> Result<(), String> {
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("{what}: {ours:?}, but Bison has {theirs:?}"))
    }
}
