//! First values that the user gives to variables, in place of those in the code.

use yaxx_text::diagnostic::Diagnostic;

use super::Lowering;
use super::declarations::{UnitKind, What};
use super::lookup::Want;
use super::types::Type;
use super::values::Value;
use crate::token::{escape, integer};

/// Of the variables that an error lists.
const MAX_LISTED: usize = 50;

pub(super) struct Settings(Vec<Setting>);

struct Setting {
    name: String,
    text: String,
    is_used: bool,
    is_wrong: bool,
}

impl Settings {
    pub fn new(settings: &[(String, String)]) -> Self {
        let setting = |(name, text): &(String, String)| Setting {
            name: name.clone(),
            text: text.clone(),
            is_used: false,
            is_wrong: false,
        };
        // Of two for one name, the later wins.
        let is_last = |&(index, it): &(usize, &(String, String))| {
            settings[index + 1..].iter().all(|later| later.0 != it.0)
        };
        Self(
            settings
                .iter()
                .enumerate()
                .filter(is_last)
                .map(|it| setting(it.1))
                .collect(),
        )
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.name == name)
    }
}

impl Lowering<'_> {
    /// The value that the user has given to a variable of this name and type.
    pub(super) fn setting(&mut self, name: &str, of_type: Type) -> Option<Value> {
        let setting = self.settings.0.iter_mut().find(|it| it.name == name)?;
        setting.is_used = true;
        let text = setting.text.clone();
        let is_text = of_type.is_compound() || matches!(of_type, Type::Pointer(_));
        let number = number(&text).filter(|_| !is_text);
        let fraction = text
            .parse::<f64>()
            .ok()
            .filter(|_| matches!(of_type, Type::Float(_)));
        setting.is_wrong = number.is_none() && fraction.is_none() && of_type.is_number();
        Some(match (fraction, number) {
            (Some(fraction), _) => self.integer(fraction.to_bits() as i64, Type::DOUBLE),
            (_, Some(number)) => self.integer(number, Type::LONG),
            _ => self.literal(&text.as_bytes().into()),
        })
    }

    /// A variable that nothing uses can be set too.
    pub(super) fn bind_set_globals(&mut self) {
        for name in Vec::from_iter(self.settings.0.iter().map(|it| it.name.clone())) {
            for id in self.find_globals(&name, Want::Value) {
                if matches!(self.declarations[id].what, What::Variable(_)) && !self.is_library(id) {
                    self.value_of(id);
                }
            }
        }
    }

    pub(super) fn check_settings(&mut self) -> Result<(), Vec<Diagnostic>> {
        let mut errors = Vec::new();
        for index in 0..self.settings.0.len() {
            let Setting {
                name,
                text,
                is_used,
                is_wrong,
            } = &self.settings.0[index];
            if *is_wrong {
                let note = "it takes a number, `true`, `false` or one ASCII character, such as `;` or `\\t`";
                errors
                    .push(Diagnostic::error(format!("cannot set `{name}` to `{text}`")).note(note));
            } else if !is_used {
                let error =
                    Diagnostic::error(format!("the scanner has no variable `{name}` to set"));
                errors.push(match self.settable().join(", ") {
                    list if list.is_empty() => error,
                    list => error.note(format!("its variables are: {list}")),
                });
            }
        }
        errors.is_empty().then_some(()).ok_or(errors)
    }

    fn settable(&mut self) -> Vec<String> {
        let mut names = Vec::new();
        for id in self.declarations.ids() {
            let (home, kind) = (
                self.declarations[id].home.clone(),
                self.declarations.unit_kind(id),
            );
            let What::Variable(variable) = self.declarations[id].what.clone() else {
                continue;
            };
            let name = variable.path.name().to_string();
            let is_listed = kind != UnitKind::Library
                && !home.is_local
                && home.record.is_none()
                && variable.path.span.file != yaxx_text::files::FileId::AT_HAND
                || kind == UnitKind::Hint;
            if is_listed && !names.contains(&name) && names.len() < MAX_LISTED {
                let of_type = self.within(home, |this| this.resolve(&variable.of_type));
                let is_string = matches!(of_type, Type::Pointer(_)) && self.types.is_text(of_type);
                names.extend((of_type.is_number() || is_string).then_some(name));
            }
        }
        names
    }
}

fn number(text: &str) -> Option<i64> {
    match text.as_bytes() {
        b"true" => Some(1),
        b"false" => Some(0),
        [b'0', b'x', ..] => integer(text).map(|it| it.value as i64),
        [byte] if !byte.is_ascii_digit() => Some(i64::from(*byte)),
        [b'\\', rest @ ..] => Some(escape(rest))
            .filter(|it| it.1 == rest.len())
            .map(|it| it.0.into()),
        _ => text.parse().ok(),
    }
}
