//! Reads and runs C, and the C++ that scanners use, without compiling it.
//!
//! ```text
//! token ─► preprocess ─► syntax ─► lower ─► analysis ─► Program ─► machine
//!                                    ▲                                │
//!                                 library                           Host
//! ```
//!
//! The program is often incomplete, so a value may be *unknown*; see [`Machine`]. It knows
//! nothing of Flex or Bison, and can reach nothing but its [`Host`].
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

mod analysis;
mod arithmetic;
mod code;
mod compiler;
mod dialect;
mod draft;
mod host;
mod library;
mod lower;
mod machine;
mod native;
pub mod preprocess;
mod program;
pub mod syntax;
pub mod token;
mod unknown;

pub use analysis::{Compiled, Entry, Results, Shared};
pub use code::FunctionId;
pub use compiler::{Compiler, Library, NoIncludes};
pub use dialect::{is_cpp_header, looks_like_cpp};
pub use host::{Effect, Environment, Guess, Host, HostFunction, Matter, WaySummary};
pub use lower::{UnitId, UnitKind, vocabulary};
pub use machine::{
    Checkpoint, Doubt, DryEnding, DryRun, DryRunResult, Exit, Fault, Machine, ShownText, State,
    Update, message_of_format,
};
pub use program::{Opening, Program, Variable};
pub use unknown::{Origin, UnknownName};
use yaxx_text::diagnostic::Diagnostic;

fn too_tangled() -> Diagnostic {
    Diagnostic::error("the scanner has too much code, or code that is too tangled, to be read")
}
