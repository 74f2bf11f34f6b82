//! The bundled grammars: what they accept and refuse, and the shapes of their trees.

mod java;
mod json;
mod xml;
