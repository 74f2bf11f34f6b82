//! Calls: of Flex, of the file's own functions, of the C library, or of something unknown.

use std::rc::Rc;

use super::Reader;
use super::types::Base;
use super::vocabulary::{self, Role};
use crate::code::expr::{Expr, Library, Op, Report, Scanner};
use crate::code::graph::{BUFFER, FIRST, FunctionId, Holds, Origin, SECOND, YYLENG, YYTEXT};
use crate::code::lexer::Token;
use crate::code::value::{OPAQUE, View};

impl Reader<'_> {
    /// Reads the arguments of `name` up to `close`.
    pub(super) fn call(&mut self, name: &Rc<str>, is_qualified: bool, close: &str) -> Option<Expr> {
        let start = self.cursor.at;
        let args = self.arguments(close)?;
        let role = self.role(name, start);
        // A file may wrap `parser::make_NUMBER` in its own `make_NUMBER`.
        let is_bisons = is_qualified && self.made_token(name).is_some();
        let function = self.function(name, args.len()).filter(|_| !is_bisons);
        let is_hinted = function.is_some_and(|id| self.definitions[id].is_hint);
        let args = match self.flex_call(name, args, is_hinted) {
            Ok(call) => return Some(call),
            Err(args) => args,
        };
        Some(match (function, role) {
            (Some(id), _) if self.should_run(id, name, role) => self.defined_call(id, args),
            (_, Some(role)) => self.reporting_call(name, role, args),
            _ => self.undefined_call(name, args, start),
        })
    }

    pub(super) fn method_call(&mut self, object: Expr, name: &Rc<str>) -> Option<Expr> {
        let start = self.cursor.at;
        let mut args = self.arguments(")")?;
        let role = self.role(name, start);
        let is_container = matches!(self.type_of(&object).base, Base::Container(_));
        let function = self.function(name, args.len()).filter(|&id| {
            !is_container && (self.definitions[id].is_method || self.definitions[id].is_hint)
        });
        Some(match (function, role, vocabulary::method(name)) {
            (Some(id), ..) if self.should_run(id, name, role) => self.defined_call(id, args),
            (_, Some(role), _) => self.reporting_call(name, role, args),
            (.., Some(method)) => {
                if matches!(&**name, "emplace" | "insert") && args.len() == 2 {
                    args = vec![pair(args)];
                }
                args.insert(0, object);
                Op::Method(method, self.unknown(name, Origin::Call)).of(args)
            }
            _ => {
                let mut call = self.unknown_call(name, args, start);
                if matches!(call.op, Op::Unknown(_)) {
                    call.args.push(object);
                }
                call
            }
        })
    }

    /// Of the call whose arguments were just read from `start`. Without a message, one whose
    /// value is used asks a question, as `invalid(c)` and `stream.fail()` do.
    fn role(&self, name: &str, start: usize) -> Option<Role> {
        let cursor = &self.cursor;
        let written = cursor.slice(start..cursor.at - 1);
        let is_path = |token: &&Token| token.name().is_some() || token.is_any(&[".", "->", "::"]);
        let before = cursor.before(start - 1).find(|token| !is_path(token));
        let is_used = before.is_some_and(|token| token.is_any(&["=", "!", "&&", "||", "==", "!="]))
            || cursor.sees_any(&[")", "?", "&&", "||", "==", "!=", "<", ">", ".", "->"]);
        let is_question = is_used && name != "yyerror" && !written.iter().any(Token::is_text);
        vocabulary::role(name, written).filter(|&role| role != Role::Error || !is_question)
    }

    /// The hint's definition, or else the file's that fits best.
    fn function(&self, name: &str, arity: usize) -> Option<FunctionId> {
        let overloads = self.overloads.get(name)?;
        self.cursor.spend(overloads.len())?;
        overloads.iter().copied().min_by_key(|&id| {
            let definition = &self.definitions[id];
            (!definition.is_hint, definition.parameters.len() != arity)
        })
    }

    /// An error function is only run if it leaves the reporting to another, or has nothing to say.
    fn should_run(&self, id: FunctionId, name: &str, role: Option<Role>) -> bool {
        let definition = &self.definitions[id];
        if role == Some(Role::Error) && self.cursor.spend(definition.body.len()).is_none() {
            return false;
        }
        let reports = |pair: &[Token]| {
            let inner = pair[0].name().and_then(|name| vocabulary::role(name, &[]));
            pair[1].is("(") && inner == Some(Role::Error)
        };
        let is_predicate = matches!(definition.result.base, Base::Number(_))
            && !definition
                .body
                .iter()
                .any(|token| token.is_text() || token.is("stderr"));
        definition.is_hint
            || match role {
                Some(Role::Error) => {
                    name != "yyerror"
                        && !definition.is_variadic
                        && (is_predicate && !name.ends_with("error")
                            || definition.body.windows(2).any(reports))
                }
                Some(Role::Warning | Role::Silent) => false,
                _ => true,
            }
    }

    fn defined_call(&mut self, id: FunctionId, args: Vec<Expr>) -> Expr {
        if !std::mem::replace(&mut self.definitions[id].is_called, true) {
            self.pending.push(id);
        }
        let mut passed = Vec::new();
        for (index, arg) in args.into_iter().enumerate() {
            passed.push(match self.definitions[id].parameters.get(index).cloned() {
                Some((_, declared)) => self.stored_as(&declared, arg),
                None => arg,
            });
        }
        Op::Call(id).of(passed)
    }

    /// Gives the arguments back unless `name` is Flex's.
    fn flex_call(
        &mut self,
        name: &str,
        mut args: Vec<Expr>,
        is_hinted: bool,
    ) -> Result<Expr, Vec<Expr>> {
        let name = self.flex_name(name);
        let (operation, arity) = match &*name {
            _ if is_hinted => return Err(args),
            "YYText" | "yyget_text" => return Ok(Expr::variable(YYTEXT)),
            "YYLeng" | "yyget_leng" => return Ok(Expr::variable(YYLENG)),
            "yyget_extra" | "yyget_lval" | "yyget_lloc" => {
                return Ok(self.value(&name.replace("get_", "").into(), false));
            }
            "yypop_buffer_state" => {
                let popped = Expr::assign(BUFFER, Expr::int(0));
                return Ok(Op::Scanner(Scanner::LeaveBuffer).of([popped]));
            }
            other => match vocabulary::scanner_function(other) {
                Some(found) if args.len() >= found.1 => found,
                _ => return Err(args),
            },
        };
        // The rest is the reentrant scanner's handle.
        args.truncate(arity);
        Ok(Op::Scanner(operation).of(args))
    }

    fn reporting_call(&mut self, name: &str, role: Role, args: Vec<Expr>) -> Expr {
        let (report, fallback) = match role {
            Role::Error => (
                Report::Error,
                format!("the scanner refuses this text by calling `{name}`"),
            ),
            Role::Exit if args.first().and_then(Expr::as_int) == Some(0) => {
                return Op::Scanner(Scanner::Quit).into();
            }
            Role::Exit => (
                Report::Stop,
                format!("the scanner gives up by calling `{name}`"),
            ),
            Role::Warning => (Report::Warning, "the scanner doubts this text".to_owned()),
            Role::Print => (Report::Print, "the scanner refuses this text".to_owned()),
            Role::Silent => return Op::Unknown(OPAQUE).of(args),
        };
        self.report(report, &fallback, args)
    }

    pub(super) fn report(&mut self, report: Report, fallback: &str, mut args: Vec<Expr>) -> Expr {
        let mut parts = vec![self.code.literal(fallback.as_bytes())];
        // The message may be wrapped: `throw Error("…")`, `report(ERROR, (code(1), text("…")))`.
        args.reverse();
        while let Some(arg) = args.pop() {
            let has_text = arg.any(&|part| matches!(part.op, Op::Literal(_)));
            match arg.op {
                Op::Unknown(_) | Op::Sequence if has_text => {
                    args.extend(arg.args.into_iter().rev())
                }
                _ => parts.push(arg),
            }
        }
        Op::Report(report).of(parts)
    }

    fn undefined_call(&mut self, name: &Rc<str>, mut args: Vec<Expr>, start: usize) -> Expr {
        if let Some(code) = self.made_token(name) {
            args.push(Expr::int(code));
            return Op::Sequence.of(args);
        }
        if let Some((function, least)) = vocabulary::library_function(name)
            && args.len() >= least
        {
            return self.library_call(function, least, args);
        }
        let made = self.named_type(name);
        match &**name {
            "bsearch" if args.len() == 5 => self.search(args),
            "getenv" | "isatty" => Expr::int(0),
            "streq" | "STREQ" if args.len() == 2 => {
                Op::Not.of([Op::Library(Library::Strcmp).of(args)])
            }
            "make_pair" if args.len() == 2 => pair(args),
            "int" | "long" if args.len() == 1 => args.remove(0),
            "ARRAY_SIZE" | "ARRAY_LENGTH" | "lengthof" | "countof" | "size" if args.len() == 1 => {
                let count = self.type_of(&args[0]).dimensions.first().copied().flatten();
                count.map_or(Op::Unknown(OPAQUE).into(), Expr::int)
            }
            _ if vocabulary::passes_first_argument(name) && !args.is_empty() => args.swap_remove(0),
            _ if vocabulary::allocates(name) => {
                Op::Sequence.of([Op::Unknown(OPAQUE).of(args), Op::New(View::Plain).into()])
            }
            _ if made.view() == View::String || matches!(made.base, Base::Number(_)) => {
                self.construct(&made, args)
            }
            _ => self.unknown_call(name, args, start),
        }
    }

    fn made_token(&self, function: &str) -> Option<i64> {
        self.names.bare_token(function.strip_prefix("make_")?)
    }

    fn library_call(&mut self, function: Library, arity: usize, mut args: Vec<Expr>) -> Expr {
        if !matches!(
            function,
            Library::Sscanf | Library::Sprintf | Library::Snprintf
        ) {
            args.truncate(arity);
        }
        if function.writes(0) {
            let target = args.remove(0);
            args.insert(0, self.as_array(target));
        }
        Op::Library(function).of(args)
    }

    fn search(&mut self, mut args: Vec<Expr>) -> Expr {
        let mut compare = &args[4];
        while let (Op::Convert(_) | Op::Address, [inner]) = (compare.op, &compare.args[..]) {
            compare = inner;
        }
        let name = compare
            .slot()
            .map(|slot| self.names.slots[slot].name.clone())
            .unwrap_or_default();
        let (key, cursor) = (self.temporary(), self.temporary());
        let operands = vec![Expr::variable(key), Expr::variable(cursor)];
        let comparison = match (self.function(&name, 2), vocabulary::library_function(&name)) {
            (Some(id), _) => self.defined_call(id, operands),
            (_, Some((function, 2))) => Op::Library(function).of(operands),
            _ => Op::Unknown(self.unknown(&name, Origin::Call)).into(),
        };
        args.truncate(3);
        let mut args = args.into_iter();
        let assignments = [key, cursor]
            .into_iter()
            .zip(&mut args)
            .map(|(slot, arg)| Expr::assign(slot, arg));
        let mut parts: Vec<_> = assignments.collect();
        parts.extend(args.chain([comparison]));
        Op::Search {
            cursor,
            is_sorted: !self.calls_qsort,
        }
        .of(parts)
    }

    /// `start` is where the arguments are written.
    fn unknown_call(&mut self, name: &Rc<str>, mut args: Vec<Expr>, start: usize) -> Expr {
        let written = self.cursor.slice(start..self.cursor.at - 1);
        let takes_token = written
            .iter()
            .filter_map(Token::name)
            .any(|name| self.names.bare_token(name).is_some());
        let is_unknown_name = |arg: &Expr| matches!(arg.op, Op::Variable(slot) if self.code.variables[slot].initial.doubt().is_some());
        let origin = match () {
            () if vocabulary::may_return(name, takes_token) => Origin::Macro,
            () if vocabulary::makes_object(name) => Origin::Maker,
            () if args.iter().all(is_unknown_name) => Origin::Getter,
            () => Origin::Call,
        };
        if origin == Origin::Getter {
            let key = format!(
                "{name}({})",
                written.iter().map(Token::spelling).collect::<String>()
            );
            return Expr::variable(self.external(&key.into(), origin));
        }
        let unknown = Op::Unknown(self.unknown(name, origin));
        // The callee may change whatever it is given the address of.
        for arg in &mut args {
            if let (Op::Address, [place]) = (arg.op, &arg.args[..])
                && let Some(slot) = place.slot()
                && (self.code.variables[slot].is_local
                    || self.code.variables[slot].holds != Holds::Anything)
            {
                *arg = Op::Assign.of([place.clone(), unknown.into()]);
            }
        }
        unknown.of(args)
    }

    /// A bare name as a statement is a macro from a header.
    pub(super) fn as_statement(&mut self, expr: Expr) -> Expr {
        let Op::Variable(slot) = expr.op else {
            return expr;
        };
        let name = self.names.slots[slot].name.clone();
        match vocabulary::may_return(&name, false) {
            true => Op::Unknown(self.unknown(&name, Origin::Macro)).into(),
            false => expr,
        }
    }
}

fn pair(values: Vec<Expr>) -> Expr {
    let members = [FIRST, SECOND].into_iter().zip(values);
    let members: Vec<_> = members
        .map(|(slot, value)| Op::Member(slot).of([value]))
        .collect();
    Op::Record { is_known: true }.of(members)
}
