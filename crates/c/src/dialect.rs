//! Tells C++ from C. A scanner's files do not say which they hold, and some code means different
//! things in the two.

use crate::token::Token;

const BASIC_TYPES: [&str; 6] = ["int", "char", "bool", "long", "unsigned", "auto"];

/// Whether some preprocessed code has what only C++ has.
pub fn looks_like_cpp(tokens: &[Token]) -> bool {
    tokens.array_windows().any(is_cpp_phrase) || has_method(tokens)
}

/// `<string>` is one, and `<string.h>` is not.
pub fn is_cpp_header(name: &str, is_quoted: bool) -> bool {
    !is_quoted && !name.contains('.')
}

fn is_cpp_phrase([first, second, third]: &[Token; 3]) -> bool {
    let is_name = |token: &Token| token.name().is_some();
    is_name(first) && second.is("::")
        || first.is_any(&["class", "namespace"])
            && is_name(second)
            && third.is_any(&["{", ":", ";"])
        || first.is_any(&["template", "static_cast", "vector", "stack", "map"])
            && second.is("<")
            && is_name(third)
        || first.is(".") && second.is_any(&["push_back", "push", "c_str"]) && third.is("(")
        || first.is("=") && second.is("new") && is_name(third)
        || first.is_any(&BASIC_TYPES) && second.is("&") && is_name(third)
        || first.is_any(&BASIC_TYPES) && second.is("operator") && third.is_any(&["==", "!=", "<"])
        || first.is("[") && second.is_any(&["&", "="]) && third.is("]")
}

/// Whether a function is defined within a `struct`.
fn has_method(tokens: &[Token]) -> bool {
    let mut are_structs = Vec::new();
    tokens.array_windows().any(|[first, second, third]| {
        if third.is("}") {
            are_structs.pop();
        }
        // In C, `struct __attribute__((packed)) {` may stand there.
        let is_after_parameters = second.is(")") != first.is(")") && second.is_any(&[")", "const"]);
        let is_body = is_after_parameters && are_structs.last() == Some(&true);
        are_structs.extend(
            third
                .is("{")
                .then(|| first.is("struct") || second.is("struct")),
        );
        is_body && third.is("{")
    })
}
