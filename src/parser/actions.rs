//! What the grammar's actions mean to a parse. Most only build values, and mean nothing.

use rustc_hash::FxHashMap;
use yaxx_lex::Ending;
use yaxx_yacc::automaton::Tables;
use yaxx_yacc::grammar::{Grammar, Rule, RuleId, SymbolId};

#[derive(Debug)]
pub(crate) struct Actions {
    /// One for each rule.
    effects: Vec<Effect>,
    /// What some of the refusing actions pass to `yyerror`.
    messages: FxHashMap<RuleId, String>,
    /// Whether the scanner must not run ahead of the parser.
    is_in_step: bool,
    may_refuse: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Effect {
    /// It can change what the scanner does next.
    pub steers: bool,
    /// It always calls `yyerror`, `YYERROR` or `YYABORT`.
    pub refuses: bool,
    /// It always calls `YYACCEPT`.
    pub accepts: bool,
}

impl Actions {
    pub fn new(
        grammar: &Grammar,
        tables: &Tables,
        steering: impl IntoIterator<Item = RuleId>,
        endings: &[(RuleId, Ending)],
    ) -> Self {
        let mut effects = vec![Effect::default(); grammar.rules.len()];
        let mut messages = FxHashMap::default();
        for rule in steering {
            effects[rule.index()].steers = true;
        }
        for (rule, ending) in endings {
            match ending {
                Ending::Accept => effects[rule.index()].accepts = true,
                // An `error` rule is reached only after an error that has been reported.
                Ending::Refuse(_)
                    if written_rule(grammar, *rule).rhs.contains(&SymbolId::ERROR) => {}
                Ending::Refuse(message) => {
                    effects[rule.index()].refuses = true;
                    messages.extend(message.clone().map(|message| (*rule, message)));
                }
            }
        }
        // Other accepting rules wait for a lookahead, so what is scanned beyond it can be dropped.
        let stops_scanner = |rule: RuleId| {
            effects[rule.index()].accepts && grammar.rule(rule).rhs.last() != Some(&SymbolId::END)
        };
        Self {
            is_in_step: effects.iter().any(|effect| effect.steers)
                || !endings.is_empty() && tables.only_reductions().any(stops_scanner),
            may_refuse: effects.iter().any(|effect| effect.refuses),
            effects,
            messages,
        }
    }

    #[inline]
    pub(super) fn of(&self, rule: RuleId) -> Effect {
        self.effects[rule.index()]
    }

    pub(super) fn message(&self, rule: RuleId) -> Option<&str> {
        self.messages.get(&rule).map(String::as_str)
    }

    pub(super) fn may_refuse(&self) -> bool {
        self.may_refuse
    }

    pub(super) fn keep_scanner_in_step(&self) -> bool {
        self.is_in_step
    }
}

impl Effect {
    /// Whether the text after it may be scanned otherwise, or not at all.
    pub fn concerns_scanner(self) -> bool {
        self.steers || self.accepts
    }
}

/// The rule that an action is written in. One in the middle of a rule has an empty rule of its
/// own, which comes before that one.
pub(super) fn written_rule(grammar: &Grammar, id: RuleId) -> &Rule {
    let mut from_there = grammar.rules[id.index()..].iter();
    let written = from_there.find(|rule| !grammar.symbol(rule.lhs).name.starts_with("$@"));
    written.unwrap_or(grammar.rule(id))
}
