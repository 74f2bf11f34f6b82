//! The grammar's actions that always end the parse: `{ yyerror("no"); YYERROR; }`, `{ YYACCEPT; }`.

use serde::{Deserialize, Serialize};
use yaxx_c::Environment;
use yaxx_c::syntax::tree::{Expr, Statement};

use super::grammar_unit::{ACCEPT, REFUSE};
use super::names::Names;

/// What an action does to the parse whenever it runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With the grammar's message, if it has one.
    Refuse(Option<String>),
    Accept,
}

/// What is sure to come of some statements.
enum Course {
    GoesOn,
    Ends(Ending),
    /// It may leave the action, and may not.
    Unsure,
}

pub(super) fn of(action: &[Statement], names: &Names) -> Option<Ending> {
    match course_of_all(action, names) {
        Course::Ends(ending) => Some(ending),
        Course::GoesOn | Course::Unsure => None,
    }
}

fn course_of_all(statements: &[Statement], names: &Names) -> Course {
    // `error("why"); YYERROR;` has its message in the statement before.
    let mut said = None;
    for statement in statements {
        match course(statement, names) {
            Course::GoesOn => {}
            Course::Ends(Ending::Refuse(message)) => {
                return Course::Ends(Ending::Refuse(message.or(said)));
            }
            other => return other,
        }
        if let Statement::Expression(Expr::Call(_, arguments)) = statement {
            said = message(arguments).or(said);
        }
    }
    Course::GoesOn
}

fn course(statement: &Statement, names: &Names) -> Course {
    let either = |first: Course, second: Course| match (first, second) {
        (Course::GoesOn, Course::GoesOn) => Course::GoesOn,
        (Course::Ends(first), Course::Ends(second)) if first == second => Course::Ends(first),
        (Course::Ends(Ending::Refuse(_)), Course::Ends(Ending::Refuse(_))) => {
            Course::Ends(Ending::Refuse(None))
        }
        // Nothing that follows can turn a refusal into something else.
        (Course::GoesOn, Course::Ends(Ending::Refuse(_)))
        | (Course::Ends(Ending::Refuse(_)), Course::GoesOn) => Course::GoesOn,
        _ => Course::Unsure,
    };
    match statement {
        Statement::Block(inner) => course_of_all(inner, names),
        Statement::DoWhile(body, _) | Statement::Try(body, _) => course(body, names),
        Statement::If(_, then, otherwise) => either(
            course(then, names),
            otherwise
                .as_ref()
                .map_or(Course::GoesOn, |it| course(it, names)),
        ),
        Statement::Return(Some(Expr::Name(path))) if &**path.name() == ACCEPT => {
            Course::Ends(Ending::Accept)
        }
        Statement::Return(Some(Expr::Name(path))) if &**path.name() == REFUSE => {
            Course::Ends(Ending::Refuse(None))
        }
        Statement::Expression(Expr::Call(callee, arguments)) => {
            let is_yyerror =
                matches!(&**callee, Expr::Name(path) if names.reports_errors(path.name()));
            let message = message(arguments);
            // Some grammars have no other way to print a warning.
            let is_warning = message
                .as_ref()
                .is_some_and(|it| it.to_lowercase().contains("warning"));
            match is_yyerror && !is_warning {
                true => Course::Ends(Ending::Refuse(message)),
                false => Course::GoesOn,
            }
        }
        Statement::Return(_) | Statement::Goto(_) | Statement::Break | Statement::Continue => {
            Course::Unsure
        }
        Statement::Expression(Expr::Unreadable(code)) if code.may_jump => Course::Unsure,
        _ => Course::GoesOn,
    }
}

/// The first string, which gettext may have wrapped. What it would format shows as `?`.
fn message(arguments: &[Expr]) -> Option<String> {
    let text = arguments.iter().find_map(|argument| match argument {
        Expr::Text(text) => Some(text),
        Expr::Call(_, inner) if let [Expr::Text(text)] = &inner[..] => Some(text),
        _ => None,
    })?;
    Some(yaxx_c::message_of_format(text))
}
