//! The wording of syntax errors, ambiguities, guesses and passed limits.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::actions::written_rule;
use super::definition::Parser;
use super::machine::Machine;
use super::tokens::LexemePos;

const MAX_LISTED: usize = 12;
/// A CR that was taken for a token, or part of one, causes an error within this many tokens.
const CR_DISTANCE: usize = 6;
/// A token with a choice is named as a possible cause of an error within this many tokens.
const CHOICE_DISTANCE: usize = 4;
const MAX_QUOTED: usize = 30;
/// Ambiguities nest, so a long one is shown by its last so many tokens.
const MAX_AMBIGUOUS_TOKENS: usize = 1000;

pub(super) fn unexpected(machine: &Machine, token: LexemePos, expected: &[SymbolId]) -> Diagnostic {
    let tokens = machine.tokens();
    let mut span = tokens.span(token);
    if tokens.is_end(token) {
        // Just after the last token, rather than below the last line.
        let here = tokens.start(machine.cursor());
        span = here..here;
    }
    let message = format!("syntax error: unexpected {}", describe(machine, token));
    let mut diagnostic = Diagnostic::error(message).label(span, list(machine.parser(), expected));
    let mut recent = tokens.tokens_before(token + 1).take(CHOICE_DISTANCE);
    if let Some((token, doubt)) = recent.find_map(|token| Some((token, tokens.doubt(token)?))) {
        let (token, doubt) = (describe(machine, token), doubt.message());
        diagnostic = diagnostic.note(format!(
            "the scanner was unsure of {token}, but no other reading helps: {doubt}"
        ));
    }
    let mut recent = tokens.tokens_before(token + 1).take(CR_DISTANCE);
    if recent.any(|token| tokens.text(token).ends_with(b"\r")) {
        return diagnostic
            .note("the file has CRLF or CR line ends, and the scanner seems to expect LF");
    }
    diagnostic
}

/// `rule`, whose action refuses the input, has just been reduced.
pub(super) fn refused(machine: &Machine, rule: RuleId) -> Diagnostic {
    let (parser, tokens) = (machine.parser(), machine.tokens());
    let written = parser
        .grammar
        .rule_text(written_rule(&parser.grammar, rule));
    let mut span = top_span(machine, 1);
    if span.is_empty()
        && let Some(last) = tokens.tokens_before(machine.cursor()).next()
    {
        span = tokens.span(last);
    }
    let Some(message) = parser.actions.message(rule).map(str::trim) else {
        return Diagnostic::error(format!("syntax error: the grammar refuses `{written}`"))
            .at(span);
    };
    let message = match message.starts_with("syntax error") {
        true => message.to_owned(),
        false => format!("syntax error: {message}"),
    };
    Diagnostic::error(message)
        .at(span)
        .note(format!("the grammar says so in its rule `{written}`"))
}

/// The action of `rule` has accepted the input before this text.
pub(super) fn unread(machine: &Machine, rule: RuleId, text: Range<usize>) -> Diagnostic {
    let grammar = &machine.parser().grammar;
    let written = grammar.rule_text(written_rule(grammar, rule));
    Diagnostic::warning("the parse ends before this text, which is kept as skipped text")
        .at(text)
        .note(format!("the rule `{written}` calls YYACCEPT"))
}

/// A token with a choice would have parsed in another reading too.
pub(super) fn guess(
    machine: &Machine,
    token: LexemePos,
    taken_for: SymbolId,
    rival: SymbolId,
) -> Option<Diagnostic> {
    let [taken_for, rival] =
        [taken_for, rival].map(|symbol| machine.parser().grammar.display(symbol));
    let label = format!("taken for {taken_for}, but {rival} parses too");
    let warning = machine.tokens().doubt(token)?.clone();
    Some(warning.label(machine.tokens().span(token), label))
}

/// The note of an error that comes after a guess.
pub(super) fn follows_guess(guess: &Diagnostic) -> String {
    let place = (guess.file().zip(guess.position())).map_or(String::new(), |(file, position)| {
        format!(" at {file}:{}", position.line)
    });
    format!(
        "this follows a guess{place}, which may be the cause: {}",
        guess.message()
    )
}

/// `rule` has just been reduced, and the top `frames` symbols could have been parsed another way.
pub(super) fn ambiguous(machine: &Machine, rule: RuleId, frames: usize) -> Diagnostic {
    let grammar = &machine.parser().grammar;
    let symbol = grammar.display(grammar.rule(rule).lhs);
    Diagnostic::warning(format!(
        "ambiguous {symbol}: it can be parsed in more than one way"
    ))
    .at(top_span(machine, frames))
    .note("the parse taken prefers a shift, then the earlier rule; %dprec would choose another")
}

pub(super) fn out_of_steps() -> Diagnostic {
    Diagnostic::trouble("the parser has tried too many ways to read the input")
        .note("the grammar's conflicts or its hints take far more steps than the input has bytes")
}

pub(super) fn no_progress() -> Diagnostic {
    Diagnostic::trouble("the parser makes no progress here")
        .note("the grammar is cyclic, or makes a huge tree out of no text")
}

fn describe(machine: &Machine, token: LexemePos) -> String {
    let symbol = machine.reading(token);
    let text = String::from_utf8_lossy(machine.tokens().text(token));
    let mut quoted: String = text.chars().take(MAX_QUOTED).collect();
    if quoted.len() < text.len() {
        quoted.push('…');
    }
    let name = match symbol {
        SymbolId::UNDEFINED | SymbolId::ERROR => return format!("text {quoted:?}"),
        _ => machine.parser().grammar.display(symbol),
    };
    let says_it_all = text.is_empty()
        || name.starts_with('\'')
        || name.trim_matches('"').eq_ignore_ascii_case(&text);
    if says_it_all {
        name
    } else {
        format!("{name} {quoted:?}")
    }
}

fn list(parser: &Parser, expected: &[SymbolId]) -> String {
    let (grammar, mut expected) = (&parser.grammar, expected.to_vec());
    for hint in &parser.hints.skipped_code {
        expected.retain(|token| !hint.only_here.contains(token));
    }
    // In a long list, punctuation is the likelier omission.
    expected.sort_by_cached_key(|&token| !grammar.display(token).starts_with('\''));
    let name = |&token: &SymbolId| grammar.display(token);
    let mut names: Vec<_> = expected.iter().take(MAX_LISTED).map(name).collect();
    if expected.len() > MAX_LISTED + 1 {
        names.push(format!("{} other tokens", expected.len() - MAX_LISTED));
    } else {
        names.extend(expected.get(MAX_LISTED).map(name));
    }
    match names.split_last() {
        None => String::new(),
        Some((only, [])) => format!("expected {only}"),
        Some((last, others)) => format!("expected {} or {last}", others.join(", ")),
    }
}

/// The text of the symbols on top of the stack.
fn top_span(machine: &Machine, frames: usize) -> Range<usize> {
    let (tokens, cursor) = (machine.tokens(), machine.cursor());
    let inside = machine
        .stack()
        .tokens_in_top(frames)
        .zip(tokens.tokens_before(cursor));
    let first = inside.take(MAX_AMBIGUOUS_TOKENS).last();
    tokens.start(first.map_or(cursor, |(_, token)| token))..tokens.start(cursor)
}
