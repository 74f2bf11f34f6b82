//! The standard library of C and C++.
//!
//! Most of it is written in those languages, in `standard.h` and `standard.hpp`, and interpreted
//! like the user's code. The modules here do the work of its natives on plain bytes.

mod cursor;
pub mod numbers;
pub mod print;
pub mod scan;
