//! What lies outside the program. Nothing else is within its reach: no file, and no other program.

use serde::{Deserialize, Serialize};
use yaxx_text::diagnostic::Diagnostic;

use crate::code::FunctionId;
use crate::machine::State;
use crate::unknown::UnknownName;

/// What the host says about names while a program is compiled.
pub trait Environment {
    /// The value of a name that generated code would define.
    fn constant(&self, name: &str, is_qualified: bool) -> Option<i64>;
    /// What a generated function of this name gives, whatever its arguments.
    fn constant_call(&self, name: &str) -> Option<i64>;
    fn function(&self, name: &str) -> Option<HostFunction>;
    /// Whether the name stands for another unknown value each time that its function runs.
    fn is_transient(&self, name: &str) -> bool;
    /// The name of the type that such values have, though they are not given it.
    fn transient_type(&self) -> &str;
    /// Whether calling this function reports an error, whatever its body does.
    fn reports_errors(&self, name: &str) -> bool;
    /// Whether a function that returns this value has met an error.
    fn is_failure(&self, result: i64) -> bool;
    /// Whether the host has made this function of pieces of the user's code, so that no hint can
    /// replace it.
    fn is_generated(&self, name: &str) -> bool;
}

/// A function that the program declares and the host provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostFunction {
    /// The host's own number for it.
    pub number: u8,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// It only gives a result.
    Reads,
    Changes,
    /// It changes the host, and writes to the memory that its first argument points to.
    Fills,
    /// The machine stops, and can be resumed with the result.
    Suspends,
    /// The machine stops for good.
    Halts,
}

/// The host while a program runs.
pub trait Host {
    /// Runs one of its functions, whose arguments are all known. `None` stops the machine; the
    /// host is to have reported why.
    fn call(&mut self, function: u8, arguments: &[i64], state: &mut State) -> Option<i64>;
    /// One of the program's own errors or warnings.
    fn report(&mut self, diagnostic: Diagnostic);
    fn guess(&mut self, guess: Guess);
    /// How unlikely it is that the program goes this way at an unknown condition. Only the ways
    /// with the lowest number are considered.
    fn aversion(&self, way: &WaySummary) -> u8;
    /// Pays for steps taken, and gives how many more may be.
    fn spend(&mut self, steps: usize) -> usize;
}

/// What one way on from an unknown condition would do.
pub struct WaySummary<'a> {
    /// The host's functions with effects that it would call.
    pub calls: &'a [u8],
    /// The function that it returns from, with the result.
    pub returns: Option<(FunctionId, i64)>,
    pub halts: bool,
    /// It calls `exit(0)`.
    pub quits: bool,
}

/// The machine could not tell something that matters, and went on.
#[derive(Clone, Copy, Debug)]
pub struct Guess<'a> {
    pub name: &'a UnknownName,
    pub matter: Matter,
    /// A value of the name with which the program does as the machine did, and one for another way.
    pub taken: i64,
    pub other: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Way,
    /// An argument for the host.
    Argument,
    /// What some code does at all.
    Code,
}

impl HostFunction {
    pub(crate) fn halts(self) -> bool {
        self.effect == Effect::Halts
    }
}
