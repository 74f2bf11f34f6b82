//! Makes a [`Grammar`] of a [`Draft`]: checks that every symbol is defined, adds rule 0, numbers
//! symbols and tokens, removes what is useless and names the elements.

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

use super::draft::{Draft, DraftRule};
use super::symbols::{Class, DraftId, SymbolTable};
use super::{Grammar, Rule, Symbol, SymbolId, TokenCodes, elements, usefulness};

/// Terminals are stored in 16 bits.
const MAX_TERMINALS: usize = 65_000;

/// POSIX's number for `error`; those that Bison chooses lie above it.
const ERROR_CODE: i64 = 256;

pub(super) fn assemble(mut draft: Draft) -> Result<Grammar, Vec<Diagnostic>> {
    let nowhere = draft.file.span(0..0);
    let end = end_token(&mut draft.symbols, nowhere);
    let errors = undefined_symbols(&draft);
    if !errors.is_empty() {
        return Err(errors);
    }
    let accept = draft
        .symbols
        .add("$accept".to_owned(), Class::NonTerminal, nowhere);
    let selectors = add_start_rules(&mut draft, accept, end);
    number(&draft, accept, end, &selectors).map_err(|error| vec![error])
}

/// The token numbered 0, by whatever name the grammar knows it.
fn end_token(symbols: &mut SymbolTable, nowhere: Span) -> DraftId {
    let is_named = |draft_id| draft_id != DraftId::ERROR && draft_id != DraftId::UNDEFINED;
    let numbered = symbols
        .iter()
        .find(|(id, entry)| is_named(*id) && entry.symbol.code == Some(0));
    let end = numbered
        .map(|(draft_id, _)| draft_id)
        .or(symbols
            .find("YYEOF")
            .filter(|&end| symbols[end].class != Class::NonTerminal))
        .unwrap_or_else(|| symbols.add("$end".to_owned(), Class::Token, nowhere));
    symbols[end].class = Class::Token;
    symbols[end].symbol.code = Some(0);
    end
}

fn undefined_symbols(draft: &Draft) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for &(start, span) in &draft.starts {
        let entry = &draft.symbols[start];
        if entry.class != Class::NonTerminal {
            let message = format!("the start symbol {} has no rules", entry.symbol.name);
            errors.push(Diagnostic::error(message).at(span));
        }
    }
    let mut reported = FxHashSet::default();
    for &(draft_id, span) in draft.rules.iter().flat_map(|rule| &rule.rhs) {
        let entry = &draft.symbols[draft_id];
        if entry.class == Class::Unknown && reported.insert(draft_id.index()) {
            let name = &entry.symbol.name;
            let message = format!("{name} is not declared as a token and has no rules");
            errors.push(Diagnostic::error(message).at(span));
        }
    }
    errors
}

/// Returns the tokens that select among several start symbols.
fn add_start_rules(draft: &mut Draft, accept: DraftId, end: DraftId) -> Vec<DraftId> {
    let mut seen = FxHashSet::default();
    draft.starts.retain(|(start, _)| seen.insert(start.index()));
    let mut selectors = Vec::new();
    let mut rules = Vec::new();
    for &(start, span) in &draft.starts {
        let mut rule = DraftRule::empty(accept, span);
        if draft.starts.len() > 1 {
            let Symbol { name, span, .. } = draft.symbols[start].symbol.clone();
            let selector = draft
                .symbols
                .add(format!("YY_PARSE_{name}"), Class::Token, span);
            selectors.push(selector);
            rule.rhs.push((selector, span));
        }
        rule.rhs.extend([(start, span), (end, span)]);
        rules.push(rule);
    }
    draft.rules.splice(0..0, rules);
    selectors
}

fn number(
    draft: &Draft,
    accept: DraftId,
    end: DraftId,
    selectors: &[DraftId],
) -> Result<Grammar, Diagnostic> {
    let table = &draft.symbols;
    let fixed = [end, DraftId::ERROR, DraftId::UNDEFINED, accept];
    let mut order: Vec<DraftId> = table.iter().map(|(draft_id, _)| draft_id).collect();
    order.sort_by_cached_key(|&draft_id| {
        let rank = fixed.iter().position(|&other| other == draft_id);
        let entry = &table[draft_id];
        (
            entry.class != Class::Token,
            rank.unwrap_or(fixed.len()),
            entry.position(),
        )
    });
    let terminal_count = order.partition_point(|&draft_id| table[draft_id].class == Class::Token);
    if terminal_count > MAX_TERMINALS {
        let message =
            format!("the grammar has {terminal_count} tokens; the limit is {MAX_TERMINALS}");
        return Err(Diagnostic::error(message).at(table[order[MAX_TERMINALS]].symbol.span));
    }
    let mut ids = vec![SymbolId::UNDEFINED; table.id_count()];
    for (id, draft_id) in (0..).zip(&order) {
        ids[draft_id.index()] = SymbolId(id);
    }
    let id_of = |draft_id| ids[table.resolve(draft_id).index()];

    let mut symbols: Vec<Symbol> = order.iter().map(|&id| table[id].symbol.clone()).collect();
    assign_codes(&mut symbols[..terminal_count])?;
    let number_rule = |rule: &DraftRule| {
        let rhs: Vec<SymbolId> = rule
            .rhs
            .iter()
            .map(|(draft_id, _)| id_of(*draft_id))
            .collect();
        let last_token = rhs.iter().copied().rfind(|id| id.index() < terminal_count);
        let by_default = last_token.filter(|_| draft.has_default_precedence);
        Rule {
            lhs: id_of(rule.lhs),
            rhs,
            dprec: rule.dprec,
            action: rule.action,
            precedence_token: rule.precedence_token.map(id_of).or(by_default),
            expected: rule.expected,
            span: rule.span,
        }
    };
    let mut grammar = Grammar {
        codes: TokenCodes::new(&symbols[..terminal_count]),
        code: draft.code.finish(&draft.variables),
        symbols,
        terminal_count,
        rules: draft.rules.iter().map(number_rule).collect(),
        start: id_of(draft.starts[0].0),
        token_prefix: draft.variables.token_prefix(),
        is_glr: draft.is_glr,
        lr: draft.variables.lr_settings()?,
        expected: draft.expected,
        useless_symbols: Vec::new(),
        useless_rules: Vec::new(),
    };
    usefulness::remove_useless(&mut grammar)?;
    let hidden: FxHashSet<SymbolId> = selectors.iter().copied().map(id_of).collect();
    elements::name_elements(&mut grammar, &hidden);
    Ok(grammar)
}

/// Tokens without a number get the next ones after the highest in use.
fn assign_codes(terminals: &mut [Symbol]) -> Result<(), Diagnostic> {
    let mut owners: FxHashMap<i64, &Symbol> = FxHashMap::default();
    for symbol in terminals.iter() {
        if let Some(code) = symbol.code
            && let Some(other) = owners.insert(code, symbol)
        {
            let message = format!("{} and {} are both number {code}", other.name, symbol.name);
            return Err(Diagnostic::error(message).at(symbol.span).at(other.span));
        }
    }
    let mut highest = owners.keys().copied().fold(ERROR_CODE, i64::max);
    if !owners.contains_key(&ERROR_CODE) {
        terminals[SymbolId::ERROR.index()]
            .code
            .get_or_insert(ERROR_CODE);
    }
    for symbol in terminals.iter_mut().filter(|symbol| symbol.code.is_none()) {
        highest += 1;
        symbol.code = Some(highest);
    }
    Ok(())
}
