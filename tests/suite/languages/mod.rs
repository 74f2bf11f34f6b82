//! The bundled grammars: what they accept and refuse, and the shapes of their trees.

mod ansic;
mod csv;
mod fortran77;
mod java;
mod json;
mod sql;
mod xml;
