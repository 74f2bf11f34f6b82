//! From preprocessed files to a [`Program`](crate::Program).

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use crate::analysis::{self, Compiled, Entry};
use crate::code::{FunctionId, Instruction};
use crate::draft::ObjectId;
use crate::host::Environment;
use crate::lower::{Lowering, UnitId, UnitKind};
use crate::preprocess::{Includes, Preprocessor};
use crate::program::Use;
use crate::syntax::tree::Statement;
use crate::token::{Token, tokenize};

const C_LIBRARY: &str = include_str!("library/standard.h");
const CPP_LIBRARY: [&str; 7] = [
    "#define __cplusplus 201703L",
    C_LIBRARY,
    include_str!("library/standard.hpp"),
    include_str!("library/algorithms.hpp"),
    include_str!("library/string.hpp"),
    include_str!("library/sequences.hpp"),
    include_str!("library/maps.hpp"),
];

/// The standard headers, which every unit is taken to include.
pub struct Library {
    /// With their macros defined.
    pub preprocessor: Preprocessor,
    tokens: Vec<Token>,
    is_cpp: bool,
    /// How much text has been tokenized that is in no file.
    offset: usize,
}

pub struct Compiler<'e> {
    lowering: Lowering<'e>,
    shared: Vec<Option<ObjectId>>,
}

/// Passes over every `#include`.
pub struct NoIncludes;

impl Library {
    pub fn new(is_cpp: bool) -> Self {
        let mut library = Self {
            preprocessor: Preprocessor::new(),
            tokens: Vec::new(),
            is_cpp,
            offset: 0,
        };
        let texts = if is_cpp {
            &CPP_LIBRARY[..]
        } else {
            &[C_LIBRARY]
        };
        texts.iter().for_each(|text| library.add(text));
        library
    }

    /// More code, which also gives way to the user's definitions.
    pub fn add(&mut self, text: &str) {
        let tokens = self.tokenize(text);
        let tokens = self.preprocessor.run(&tokens, &mut NoIncludes);
        self.tokens
            .extend(tokens.expect("the library is within the limits"));
    }

    /// For code that is in no file. Places tell declarations apart, so each text gets its own.
    pub fn tokenize(&mut self, text: &str) -> Vec<Token> {
        self.offset += text.len();
        tokenize(text.as_bytes(), FileId::AT_HAND, self.offset - text.len())
    }
}

impl<'e> Compiler<'e> {
    /// `settings` are first values for variables, as the user has written them.
    pub fn new(
        environment: &'e dyn Environment,
        library: &Library,
        settings: &[(String, String)],
    ) -> Self {
        let mut lowering = Lowering::new(environment, library.is_cpp, settings);
        lowering.add_unit(UnitKind::Library, &library.tokens);
        Self {
            lowering,
            shared: Vec::new(),
        }
    }

    /// Tells the parser of a name that [`Environment::constant`] knows.
    pub fn declare_constant(&mut self, name: &str) {
        self.lowering.parser.declare_value(name);
    }

    /// All units are to be added before anything is asked of one.
    pub fn add_unit(&mut self, kind: UnitKind, tokens: &[Token]) -> UnitId {
        self.lowering.add_unit(kind, tokens)
    }

    /// Lets the host use a global. [`Compiled::shared`] has them in the order of these calls.
    pub fn share(&mut self, unit: UnitId, name: &str, steers: bool) {
        let used_as = if steers { Use::Steering } else { Use::Shared };
        self.shared.push(self.lowering.share(unit, name, used_as));
    }

    /// `None` unless the program defines it.
    pub fn function(&mut self, unit: UnitId, name: &str) -> Option<FunctionId> {
        self.lowering.function(unit, name)
    }

    /// A new function that calls one of the program's, with unknown arguments.
    pub fn call_of(&mut self, unit: UnitId, name: &str) -> Option<FunctionId> {
        self.lowering.call_of(unit, name)
    }

    /// The body of a function; empty unless the program defines it.
    pub fn statements(&mut self, unit: UnitId, name: &str) -> Vec<Statement> {
        self.lowering.statements_of(unit, name)
    }

    /// The names of the functions whose bodies hold a name.
    pub fn functions_naming(&self, name: &str) -> Vec<String> {
        self.lowering.functions_naming(name)
    }

    /// A function that `from` may come to, and that calls the host's function of this number.
    pub fn caller_of_host(&self, from: FunctionId, number: u8) -> Option<FunctionId> {
        let draft = self.lowering.draft();
        let calls = |it: &Instruction| matches!(it, Instruction::Host { function, .. } if function.number == number);
        let reached = (0..).map(FunctionId).zip(analysis::reached(draft, [from]));
        let mut reached =
            reached.filter_map(|(function, is_reached)| is_reached.then_some(function));
        reached.find(|it| {
            draft.functions[it.index()]
                .code
                .instructions
                .iter()
                .any(calls)
        })
    }

    pub fn finish(self, entries: &[Entry]) -> Result<Compiled, Vec<Diagnostic>> {
        Ok(analysis::finish(
            self.lowering.finish()?,
            entries,
            &self.shared,
        )?)
    }
}

impl Includes for NoIncludes {
    fn open(&mut self, _: &str, _: bool, _: FileId) -> Option<(FileId, std::rc::Rc<[u8]>)> {
        None
    }
}
