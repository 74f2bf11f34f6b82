//! The variables that an expression may use: strings from its user, and the holes of a pattern.

use yaxx_text::diagnostic::Diagnostic;

use super::syntax::Expr;
use super::vocabulary::suggest;
use crate::query::pattern::HoleName;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    /// The last of a name counts.
    pub strings: Vec<(String, String)>,
    pub holes: Vec<HoleName>,
}

impl Variables {
    /// A string is the same everywhere, so it simply takes the variable's place.
    pub(super) fn expr(&self, name: &str) -> Result<Expr, Diagnostic> {
        match (self.hole(name), self.string(name)) {
            (Some(hole), _) => Ok(Expr::Hole(hole.name.clone())),
            (_, Some(value)) => Ok(Expr::Literal(value.to_owned())),
            _ => Err(self.unknown(name)),
        }
    }

    pub fn hole(&self, name: &str) -> Option<&HoleName> {
        self.holes.iter().find(|hole| &*hole.name == name)
    }

    pub fn string(&self, name: &str) -> Option<&str> {
        let found = self.strings.iter().rfind(|(known, _)| known == name);
        found.map(|(_, value)| &**value)
    }

    pub fn unknown(&self, name: &str) -> Diagnostic {
        let problem = Diagnostic::error(format!("there is no hole or variable ${name}"));
        let holes = self.holes.iter().map(|hole| &*hole.name);
        suggest(
            problem,
            name,
            holes.chain(self.strings.iter().map(|(name, _)| &**name)),
        )
    }
}
