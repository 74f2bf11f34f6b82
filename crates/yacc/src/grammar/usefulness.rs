//! Removes the rules and non-terminals that take part in no sentence.
//!
//! A rule is useful if each of its symbols is *productive*, that is, derives a string of tokens,
//! and its left side can be reached from the start by such rules. In `s: a b | 'x'; a: a; b: ;`,
//! `a` is not productive, so the first rule goes, and `b` with it.

use yaxx_text::diagnostic::Diagnostic;

use super::{Grammar, Rule, SymbolId, Useless};

pub(super) fn remove_useless(grammar: &mut Grammar) -> Result<(), Diagnostic> {
    let productive = grammar.symbols_deriving(|id| grammar.is_terminal(id));
    let accepting = grammar
        .rules
        .iter()
        .take_while(|rule| rule.lhs == grammar.accept());
    if let Some(&start) = accepting
        .flat_map(|rule| &rule.rhs)
        .find(|id| !productive[id.index()])
    {
        let symbol = grammar.symbol(start);
        let message = format!("the start symbol {} derives no sentence", symbol.name);
        let error = Diagnostic::error(message).at(symbol.span);
        return Err(error.note("each of its rules needs a symbol that never ends in tokens alone"));
    }
    let is_productive = |rule: &Rule| rule.rhs.iter().all(|id| productive[id.index()]);
    let kept = reachable(grammar, is_productive);

    let (rules, useless): (Vec<_>, Vec<_>) = std::mem::take(&mut grammar.rules)
        .into_iter()
        .partition(|rule| kept[rule.lhs.index()] && is_productive(rule));
    let describe = |rule: Rule| Useless {
        text: grammar.rule_text(&rule),
        span: rule.span,
    };
    grammar.useless_rules = useless.into_iter().map(describe).collect();
    grammar.rules = rules;
    keep_symbols(grammar, &kept);
    Ok(())
}

impl Grammar {
    /// For each symbol, whether it derives a string, perhaps empty, of symbols that are `given`.
    pub fn symbols_deriving(&self, given: impl Fn(SymbolId) -> bool) -> Vec<bool> {
        let mut uses = vec![Vec::new(); self.symbols.len()];
        let mut missing = Vec::with_capacity(self.rules.len());
        let mut pending: Vec<SymbolId> = self.symbol_ids().filter(|&id| given(id)).collect();
        for (index, rule) in self.rules.iter().enumerate() {
            rule.rhs.iter().for_each(|id| uses[id.index()].push(index));
            missing.push(rule.rhs.len());
            if rule.rhs.is_empty() {
                pending.push(rule.lhs);
            }
        }
        let mut derives = vec![false; self.symbols.len()];
        while let Some(id) = pending.pop() {
            derives[id.index()] = true;
            for index in std::mem::take(&mut uses[id.index()]) {
                missing[index] -= 1;
                if missing[index] == 0 {
                    pending.push(self.rules[index].lhs);
                }
            }
        }
        derives
    }
}

/// The terminals, and the non-terminals that `usable` rules lead to from `$accept`.
fn reachable(grammar: &Grammar, usable: impl Fn(&Rule) -> bool) -> Vec<bool> {
    let mut children = vec![Vec::new(); grammar.symbols.len()];
    for rule in grammar.rules.iter().filter(|rule| usable(rule)) {
        children[rule.lhs.index()].extend(&rule.rhs);
    }
    let mut reached: Vec<bool> = grammar
        .symbol_ids()
        .map(|id| grammar.is_terminal(id))
        .collect();
    let mut pending = vec![grammar.accept()];
    while let Some(id) = pending.pop() {
        reached[id.index()] = true;
        pending.append(&mut children[id.index()]);
    }
    reached
}

fn keep_symbols(grammar: &mut Grammar, kept: &[bool]) {
    let mut new_ids = Vec::with_capacity(kept.len());
    for (symbol, &is_kept) in std::mem::take(&mut grammar.symbols).into_iter().zip(kept) {
        new_ids.push(SymbolId(grammar.symbols.len() as u32));
        if is_kept {
            grammar.symbols.push(symbol);
        } else {
            grammar.useless_symbols.push(Useless {
                text: symbol.name,
                span: symbol.span,
            });
        }
    }
    grammar.start = new_ids[grammar.start.index()];
    for rule in &mut grammar.rules {
        for id in rule.rhs.iter_mut().chain([&mut rule.lhs]) {
            *id = new_ids[id.index()];
        }
    }
}
