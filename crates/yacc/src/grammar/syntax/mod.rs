//! From the text of a `.y` file to its syntax [`tree`]. Nothing here knows what a symbol means.
//!
//! [`tokens`] splits the text, and the parser that LALRPOP generates from `bison.lalrpop` builds
//! the tree. A syntax error does not cost the tree but becomes a part of it, so that the mistakes
//! before it can be reported too:
//!
//! ```text
//! %token A 1 A 2      Tokens([A 1, A 2])      lowering finds the second number,
//! %expect many        Expect(Err(..))         and stops at "expected a number"
//! ```
//!
//! To read a new directive, name it in [`directives`], give it a terminal and a production in
//! `bison.lalrpop` and a variant in [`tree::Declaration`], and handle that in `lower`.

mod code;
mod directives;
mod errors;
mod tokens;
pub mod tree;
lalrpop_util::lalrpop_mod!(
    // The grammar's imports are copied into two modules, of which one needs only some.
    #[allow(unused_imports)]
    bison,
    "/grammar/syntax/bison.rs"
);

pub use code::Quoting;
pub use directives::standard_spelling;
use errors::SyntaxErrors;
use tree::Statement;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

/// Fails only if the text cannot be split into tokens.
pub fn parse(file: FileId, text: &str, quoting: Quoting) -> Result<Vec<Statement>, Diagnostic> {
    let mut tokens = tokens::tokenize(file, text, quoting)?;
    let end = tokens.pop().expect("the last token marks the end");
    let errors = SyntaxErrors::new(text, end);
    // Only the first error is shown, and recovering from each of thousands would take seconds.
    let located = tokens
        .into_iter()
        .take_while(|_| !errors.any_found())
        .map(|token| (token.span.start, token, token.span.end));
    let parsed = bison::FileParser::new().parse(&errors, located);
    let mut statements = parsed.expect("some `!` takes every syntax error");
    if !end.span.range().is_empty() {
        statements.push(Statement::Epilogue(file.span(end.span.end..text.len())));
    }
    Ok(statements)
}

/// Joins the sections. A file that ends before its first rule gets an error as its last statement.
fn statements_of_file(
    declarations: Vec<Statement>,
    rules: Option<Vec<Statement>>,
    errors: &SyntaxErrors,
) -> Vec<Statement> {
    let is_rule = |statement: &Statement| matches!(statement, Statement::Rules(_));
    let error = match &rules {
        None => Some(errors.expected_declaration(errors.end)),
        Some(rules) if !rules.iter().any(is_rule) => Some(errors.expected_rule(errors.end)),
        Some(_) => None,
    };
    let mut statements = declarations;
    statements.extend(rules.unwrap_or_default());
    statements.extend(error.map(Statement::Error));
    statements
}

fn pushed<T>(mut list: Vec<T>, item: T) -> Vec<T> {
    list.push(item);
    list
}
