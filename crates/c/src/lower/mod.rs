//! From syntax trees to bytecode. Types are resolved here, once, and none is left at run time.
//!
//! Nothing is looked at until something needs it: a name is bound when code uses it, and a body is
//! read when code calls it. So a large header costs little more than its tokens.
//!
//! Nothing is refused either. What the program does not define, or what is not modelled, gives an
//! unknown value (`undefined`, `externals`).

mod aggregates;
mod calls;
mod constructors;
mod conversions;
mod declarations;
mod emit;
mod expressions;
mod externals;
mod functions;
mod habits;
mod handed;
mod lambdas;
mod lookup;
mod members;
mod operators;
mod overloads;
mod records;
mod reports;
mod resolve;
mod settings;
mod statements;
mod templates;
mod types;
mod undefined;
mod values;
mod variables;
pub mod vocabulary;

use std::rc::Rc;

use declarations::{Declarations, Home, Scope};
pub use declarations::{UnitId, UnitKind};
use emit::Body;
use externals::Externals;
use functions::Functions;
use habits::Habits;
use overloads::Callee;
use records::Records;
use rustc_hash::FxHashMap;
use settings::Settings;
use types::Types;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;
use yaxx_text::steps::Steps;

use crate::code::{FunctionId, Register};
use crate::draft::{Draft, ObjectId};
use crate::host::Environment;
use crate::program::Use;
use crate::syntax::Parser;
use crate::syntax::tree::Statement;
use crate::token::Token;
use crate::unknown::{MAX_UNKNOWNS, NameId, Origin, UnknownName};

/// Expressions, statements and types looked at.
const MAX_STEPS: u64 = 6_000_000;
/// Of those within each other, counting the definitions that they need. Deeper ones are unknown.
const MAX_DEPTH: usize = 520;

pub(crate) struct Lowering<'e> {
    environment: &'e dyn Environment,
    pub parser: Parser,
    draft: Draft,
    is_cpp: bool,
    types: Types,
    records: Records,
    declarations: Declarations,
    functions: Functions,
    externals: Externals,
    habits: Habits,
    handed: handed::Handed,
    settings: Settings,
    unknowns: FxHashMap<(Rc<str>, Origin), NameId>,
    literals: FxHashMap<Rc<[u8]>, Register>,
    /// Where names are looked up now, after the open blocks.
    home: Home,
    blocks: Vec<Scope>,
    body: Body,
    depth: usize,
    steps: Steps,
}

impl<'e> Lowering<'e> {
    pub fn new(
        environment: &'e dyn Environment,
        is_cpp: bool,
        settings: &[(String, String)],
    ) -> Self {
        let mut draft = Draft::new();
        Self {
            environment,
            parser: Parser::default(),
            // Constants are worked out in a function that nothing calls.
            body: Body::new(draft.function(), Rc::default()),
            draft,
            is_cpp,
            types: Types::default(),
            records: Records::default(),
            declarations: Declarations::default(),
            functions: Functions::default(),
            externals: Externals::default(),
            habits: Habits::default(),
            handed: handed::Handed::default(),
            settings: Settings::new(settings),
            unknowns: FxHashMap::default(),
            literals: FxHashMap::default(),
            home: Home::default(),
            blocks: Vec::new(),
            depth: 0,
            steps: Steps::new(MAX_STEPS),
        }
    }

    /// Adds a preprocessed file.
    pub fn add_unit(&mut self, kind: UnitKind, tokens: &[Token]) -> UnitId {
        if kind != UnitKind::Library {
            self.habits.note(tokens);
        }
        let items = self.parser.items(tokens);
        self.declare_unit(kind, &items)
    }

    /// The function that this unit means by a name, lowered with all that it may call.
    pub fn function(&mut self, unit: UnitId, name: &str) -> Option<FunctionId> {
        let callee = self.definition(unit, name)?;
        let function = self.instance(&callee);
        self.lower_pending();
        Some(function)
    }

    /// The global that this unit means by a name, which from now on the host uses too.
    pub fn share(&mut self, unit: UnitId, name: &str, used_as: Use) -> Option<ObjectId> {
        let value = self.within(Home::of(unit), |this| this.variable_named(name))?;
        let object = self.object_of(value)?;
        self.draft.objects[object.index()].owner.used_as = used_as;
        Some(object)
    }

    pub fn call_of(&mut self, unit: UnitId, name: &str) -> Option<FunctionId> {
        let (callee, caller) = (self.definition(unit, name)?, self.draft.function());
        let body = Body::new(caller, Rc::default());
        self.within(Home::of(unit), |this| {
            this.in_function(body, |this| this.invoke(&callee, None, Vec::new()))
        });
        self.lower_pending();
        Some(caller)
    }

    pub fn statements_of(&mut self, unit: UnitId, name: &str) -> Vec<Statement> {
        let callee = self.definition(unit, name);
        callee
            .map(|it| self.parser.body(&it.syntax))
            .unwrap_or_default()
    }

    fn definition(&mut self, unit: UnitId, name: &str) -> Option<Callee> {
        self.within(Home::of(unit), |this| this.function_named(name))
    }

    pub fn functions_naming(&self, name: &str) -> Vec<String> {
        let functions = self
            .declarations
            .ids()
            .filter_map(|id| self.declarations.function(id));
        let naming = functions.filter(|it| {
            it.body
                .iter()
                .flat_map(|body| body.iter())
                .any(|token| token.is(name))
        });
        naming.map(|it| it.path.name().to_string()).collect()
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn finish(mut self) -> Result<Draft, Vec<Diagnostic>> {
        self.bind_constructed_globals();
        self.bind_set_globals();
        // First values may call functions, and those may use more things that need first values.
        while {
            self.lower_pending();
            self.start_externals()
        } {}
        self.finish_externals();
        if self.steps.is_overdrawn() || self.parser.is_exhausted() {
            return Err(crate::too_tangled().into());
        }
        self.check_settings()?;
        Ok(self.draft)
    }

    /// `None` if the code is too deep, or there is too much of it.
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.steps.spend(1).filter(|()| self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let result = lower(self);
        self.depth -= 1;
        Some(result)
    }

    /// With the names that can be seen from `home`.
    fn within<T>(&mut self, home: Home, lower: impl FnOnce(&mut Self) -> T) -> T {
        let blocks = (!home.is_local).then(|| std::mem::take(&mut self.blocks));
        let outer = std::mem::replace(&mut self.home, home);
        let result = lower(self);
        self.home = outer;
        self.blocks = blocks.unwrap_or_else(|| std::mem::take(&mut self.blocks));
        result
    }

    fn is_in_library(&self) -> bool {
        self.declarations.kind(self.home.unit) == UnitKind::Library
    }

    fn unknown_name(&mut self, text: &str, origin: Origin, span: Option<Span>) -> NameId {
        let names = &mut self.draft.names;
        if names.len() == MAX_UNKNOWNS / 2 {
            return NameId::OUTSIDE;
        }
        *(self.unknowns.entry((text.into(), origin))).or_insert_with(|| {
            let text = text.to_owned();
            names.push(UnknownName { text, origin, span });
            NameId(names.len() as u32 - 1)
        })
    }

    /// A register that always holds the unknown of this name.
    fn unknown(&mut self, text: &str, origin: Origin, span: Option<Span>) -> Register {
        let name = self.unknown_name(text, origin, span);
        self.draft.constant(name.value())
    }

    /// The result of code that is not modelled. A user can replace the function that holds it.
    fn unmodelled(&mut self) -> Register {
        let function = self.body.name.clone();
        self.unknown(&function, Origin::Code, self.body.span)
    }
}
