//! Writes a tree on one line, in a notation that shows how it was read.
//!
//! Types read from left to right, so `char *a[3]` is `a: [3]*i8`. Each operator has parentheses,
//! a cast is `cast<T>(x)`, and what is unreadable is `?` with its names, or `?!` if it may jump.

use std::cell::Cell;

use crate::syntax::Parser;
use crate::syntax::tree::*;

pub struct Show<'a> {
    /// Reads the bodies of functions.
    parser: &'a Parser,
    depth: Cell<usize>,
    /// The most items, statements, expressions and types that were met within each other.
    pub deepest: Cell<usize>,
}

/// Counts as a level of depth while it lives.
struct Level<'a>(&'a Cell<usize>);

impl Drop for Level<'_> {
    fn drop(&mut self) {
        self.0.update(|depth| depth - 1);
    }
}

impl<'a> Show<'a> {
    pub fn new(parser: &'a Parser) -> Self {
        Self {
            parser,
            depth: Cell::new(0),
            deepest: Cell::new(0),
        }
    }

    fn enter(&self) -> Level<'_> {
        self.depth.update(|depth| depth + 1);
        self.deepest.update(|most| most.max(self.depth.get()));
        Level(&self.depth)
    }

    pub fn items(&self, items: &[Item]) -> String {
        join(items, "; ", |item| self.item(item))
    }

    fn item(&self, item: &Item) -> String {
        let _level = self.enter();
        match item {
            Item::Variable(variable) => self.variable(variable),
            Item::Function(function) => self.function(function),
            Item::Alias(name, of_type) => format!("type {name} = {}", self.of_type(of_type)),
            Item::Type(of_type) => self.of_type(of_type),
            Item::Template(parameters, item) => {
                let names = join(parameters, ", ", |it| it.name.to_string());
                format!("<{names}> {}", self.item(item))
            }
        }
    }

    fn variable(&self, variable: &Variable) -> String {
        let (storage, path) = (storage(variable.storage), self.path(&variable.path));
        format!("{storage}{path}: {}", self.of_type(&variable.of_type))
            + &self.optional(" bits ", variable.bits.as_ref())
            + &join(&variable.initializer, "", |value| self.initializer(value))
    }

    fn function(&self, function: &Function) -> String {
        let mut text = String::from(storage(function.storage));
        text += if function.is_virtual { "virtual " } else { "" };
        text += if function.is_explicit {
            "explicit "
        } else {
            ""
        };
        text += &format!("fn {}", self.path(&function.path));
        text += &self.signature(&function.signature);
        for (path, value) in &function.initializers {
            text += &format!(" : {}{}", self.path(path), self.initializer(value));
        }
        if function.body.is_some() {
            text += &format!(" {{{}}}", self.statements(&self.parser.body(function)));
        }
        text
    }

    fn initializer(&self, initializer: &Initializer) -> String {
        match initializer {
            Initializer::Value(value) => format!(" = {}", self.expr(value)),
            Initializer::Arguments(values) => format!("({})", self.exprs(values)),
        }
    }

    fn signature(&self, signature: &Signature) -> String {
        let parameters = join(&signature.parameters, ", ", |p| self.parameter(p));
        let more = if signature.is_variadic { "..." } else { "" };
        format!("({parameters}{more}) {}", self.of_type(&signature.result))
    }

    fn parameter(&self, parameter: &Parameter) -> String {
        join(&parameter.name, "", |name| format!("{name}: "))
            + &self.of_type(&parameter.of_type)
            + &self.optional(" = ", parameter.default.as_ref())
    }

    fn path(&self, path: &Path) -> String {
        join(&path.segments, "::", |Segment { name, arguments }| {
            let shown = join(arguments, ", ", |argument| match argument {
                TemplateArgument::Type(of_type) => self.of_type(of_type),
                TemplateArgument::Value(value) => format!("={}", self.expr(value)),
            });
            match arguments.is_empty() {
                true => name.to_string(),
                false => format!("{name}<{shown}>"),
            }
        })
    }

    fn of_type(&self, of_type: &TypeSyntax) -> String {
        let _level = self.enter();
        match of_type {
            TypeSyntax::Void => "void".into(),
            TypeSyntax::Bool => "bool".into(),
            TypeSyntax::Integer { bytes, is_signed } => {
                format!("{}{}", if *is_signed { 'i' } else { 'u' }, bytes * 8)
            }
            TypeSyntax::Float { bytes } => format!("f{}", bytes * 8),
            TypeSyntax::Auto => "auto".into(),
            TypeSyntax::Named(path) => self.path(path),
            TypeSyntax::Record(record) => {
                String::from(if record.is_union { "union" } else { "struct" })
                    + &join(&record.tag, "", |tag| format!(" {tag}"))
                    + &join(&record.bases, "", |b| format!(" : {}", self.of_type(b)))
                    + &join(&record.members, "", |m| format!(" {{{}}}", self.items(m)))
            }
            TypeSyntax::Enum(enumeration) => self.enumeration(enumeration),
            TypeSyntax::Of(value) => format!("typeof({})", self.expr(value)),
            TypeSyntax::Const(inner) => format!("const {}", self.of_type(inner)),
            TypeSyntax::Pointer(inner) => format!("*{}", self.of_type(inner)),
            TypeSyntax::Reference(inner) => format!("&{}", self.of_type(inner)),
            TypeSyntax::Array(inner, length) => {
                let length = self.optional("", length.as_deref());
                format!("[{length}]{}", self.of_type(inner))
            }
            TypeSyntax::Function(signature) => format!("fn{}", self.signature(signature)),
        }
    }

    fn enumeration(&self, found: &Enum) -> String {
        let value = |(path, value): &(Path, Option<Expr>)| {
            self.path(path) + &self.optional(" = ", value.as_ref())
        };
        let values = |values| format!(" {{{}}}", join(values, ", ", value));
        String::from(if found.is_scoped {
            "enum class"
        } else {
            "enum"
        }) + &join(&found.tag, "", |tag| format!(" {tag}"))
            + &join(&found.underlying, "", |t| format!(" : {}", self.of_type(t)))
            + &join(&found.values, "", values)
    }

    fn statements(&self, statements: &[Statement]) -> String {
        join(statements, "; ", |statement| self.statement(statement))
    }

    fn statement(&self, statement: &Statement) -> String {
        let _level = self.enter();
        let (expr, inner) = (|value| self.expr(value), |inner| self.statement(inner));
        match statement {
            Statement::Block(statements) => format!("{{{}}}", self.statements(statements)),
            Statement::Declaration(items) => format!("let {}", self.items(items)),
            Statement::Expression(value) => expr(value),
            Statement::If(condition, then, otherwise) => {
                let otherwise = join(otherwise, "", |other| format!(" else {}", inner(other)));
                format!("if {} [{}]{otherwise}", expr(condition), inner(then))
            }
            Statement::Loop {
                condition,
                step,
                body,
            } => {
                let condition = self.optional(" while ", condition.as_ref());
                let step = self.optional(" step ", step.as_ref());
                format!("loop{condition}{step} [{}]", inner(body))
            }
            Statement::DoWhile(body, test) => format!("do [{}] while {}", inner(body), expr(test)),
            Statement::ForEach(variable, range, body) => {
                let variable = self.variable(variable);
                format!("for {variable} in {} [{}]", expr(range), inner(body))
            }
            Statement::Switch(value, body) => format!("switch {} {}", expr(value), inner(body)),
            Statement::Case(first, last) => {
                format!("case {}", expr(first)) + &self.optional(" to ", last.as_ref())
            }
            Statement::Default => "default".into(),
            Statement::Label(name) => format!("label {name}"),
            Statement::Goto(name) => format!("goto {name}"),
            Statement::Break => "break".into(),
            Statement::Continue => "continue".into(),
            Statement::Return(value) => format!("return{}", self.optional(" ", value.as_ref())),
            Statement::Try(body, handlers) => {
                let handlers = join(handlers, "", |(parameter, body)| {
                    let parameter = join(parameter, "", |p| self.parameter(p));
                    format!(" catch ({parameter}) {}", inner(body))
                });
                format!("try {}{handlers}", inner(body))
            }
        }
    }

    fn expr(&self, value: &Expr) -> String {
        let _level = self.enter();
        let (expr, of_type) = (|value| self.expr(value), |of_type| self.of_type(of_type));
        match value {
            Expr::Integer { value, .. } => value.to_string(),
            Expr::Character(code) => format!("'{code}'"),
            Expr::Float { value, .. } => format!("{value:?}"),
            Expr::Text(text) => format!("\"{}\"", text.escape_ascii()),
            Expr::Name(path) => self.path(path),
            Expr::Prefix(operator, operand) => format!("({operator}{})", expr(operand)),
            Expr::Postfix(operator, operand) => format!("({}{operator})", expr(operand)),
            Expr::Binary(operator, left, right) | Expr::Assign(operator, left, right) => {
                format!("({} {operator} {})", expr(left), expr(right))
            }
            Expr::Conditional(condition, yes, no) => {
                let yes = self.optional(" ", yes.as_deref());
                format!("({} ?{yes} : {})", expr(condition), expr(no))
            }
            Expr::Call(callee, values) => format!("{}({})", expr(callee), self.exprs(values)),
            Expr::Index(array, index) => format!("{}[{}]", expr(array), expr(index)),
            Expr::Member {
                object,
                name,
                is_arrow,
            } => expr(object) + if *is_arrow { "->" } else { "." } + &self.path(name),
            Expr::Cast(target, value) => format!("cast<{}>({})", of_type(target), expr(value)),
            Expr::SizeOf(inner) => format!("sizeof<{}>", of_type(inner)),
            Expr::NextArgument(list, next) => format!("next<{}>({})", of_type(next), expr(list)),
            Expr::List(elements) => {
                let elements = join(elements, ", ", |(designators, value)| {
                    join(designators, "", |each| self.designator(each)) + &expr(value)
                });
                format!("{{{elements}}}")
            }
            Expr::New(made, value) => {
                format!("new<{}>", of_type(made)) + &join(value, "", |v| self.initializer(v))
            }
            Expr::Delete(value) => format!("(delete {})", expr(value)),
            Expr::Throw(value) => format!("(throw{})", self.optional(" ", value.as_deref())),
            Expr::Block(statements) => format!("({{{}}})", self.statements(statements)),
            Expr::Lambda(it, _) => format!("lambda/{}", it.function.signature.parameters.len()),
            Expr::Unreadable(code) => {
                let jump = if code.may_jump { "!" } else { "" };
                format!("?{jump}<{}>", code.names.join(" "))
            }
        }
    }

    fn designator(&self, designator: &Designator) -> String {
        match designator {
            Designator::Member(name) => format!(".{name} "),
            Designator::Index(first, last) => {
                let last = self.optional(" to ", last.as_ref());
                format!("[{}{last}] ", self.expr(first))
            }
        }
    }

    fn exprs(&self, values: &[Expr]) -> String {
        join(values, ", ", |value| self.expr(value))
    }

    fn optional(&self, before: &str, value: Option<&Expr>) -> String {
        join(value, "", |value| format!("{before}{}", self.expr(value)))
    }
}

fn storage(storage: Storage) -> &'static str {
    match storage {
        Storage::Plain => "",
        Storage::Static => "static ",
        Storage::Extern => "extern ",
    }
}

fn join<T>(all: impl IntoIterator<Item = T>, gap: &str, show: impl Fn(T) -> String) -> String {
    all.into_iter().map(show).collect::<Vec<_>>().join(gap)
}
