//! Parse trees as XML, for any yacc/Bison grammar and its Flex scanner.

mod automaton;
mod diagnostic;
mod grammar;
mod scanner;
mod source;
