//! The text of the two files. A template's `@MARK@` cannot occur in an XML name.

use yaxx_text::diagnostic::Diagnostic;

use super::names::{ElementSymbols, Symbols, unlike_macros};
use super::rules::Rule;

const GRAMMAR: &str = include_str!("grammar.y.in");
const SCANNER: &str = include_str!("scanner.l.in");

pub(super) fn grammar(symbols: &Symbols, rules: &[Rule]) -> String {
    let tokens: Vec<_> = symbols.values().map(token_declaration).collect();
    let rules: Vec<_> = rules.iter().map(rule_text).collect();
    GRAMMAR
        .replace("@TOKENS@", &tokens.join("\n"))
        .replace("@RULES@", &rules.join("\n\n"))
}

/// Names are in a table and not in patterns, of which Flex could not hold a large DTD's.
pub(super) fn scanner(symbols: &Symbols, stem: &str) -> Result<String, Diagnostic> {
    if stem.contains(|c: char| c.is_control() || matches!(c, '"' | '\\')) {
        let message = format!("C cannot include a header named after {stem:?}");
        return Err(Diagnostic::error(message).note("choose another name with -o"));
    }
    let mut elements: Vec<_> = symbols.values().collect();
    elements.sort_by_key(|element| element.name);
    let rows: Vec<_> = elements.into_iter().map(table_row).collect();
    Ok(SCANNER
        .replace("@COUNT@", &rows.len().to_string())
        .replace("@ELEMENTS@", &rows.join("\n"))
        .replace("@STEM@", stem))
}

fn token_declaration(element: &ElementSymbols) -> String {
    let ElementSymbols {
        name,
        start_tag,
        end_tag,
        empty_tag,
        ..
    } = element;
    if unlike_macros(name) != *name {
        return format!("%token {start_tag} {end_tag} {empty_tag}");
    }
    format!(r#"%token {start_tag} "<{name}>" {end_tag} "</{name}>" {empty_tag} "<{name}/>""#)
}

fn rule_text(rule: &Rule) -> String {
    let text = |symbols: &Vec<String>| match symbols[..] {
        [] => "%empty".to_owned(),
        _ => symbols.join(" "),
    };
    let alternatives: Vec<_> = rule.alternatives.iter().map(text).collect();
    format!("{}\n  : {}\n  ;", rule.name, alternatives.join("\n  | "))
}

fn table_row(element: &ElementSymbols) -> String {
    format!(
        r#"  {{"{}", {}, {}, {}, {}}},"#,
        element.name,
        element.start_tag,
        element.end_tag,
        element.empty_tag,
        u8::from(element.is_declared_empty)
    )
}
