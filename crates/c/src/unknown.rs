//! Values that the program's text does not determine.
//!
//! A register holds an unknown as a rare pattern of bits with a number in it, so known values
//! need no tag. The number leads to what can still be said: where the value comes from, a guess
//! at it, and perhaps the few values that it may have.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use yaxx_text::files::Span;

use crate::arithmetic::{Int, Test};
use crate::code::Register;
use crate::code::index;

const INDEX_BITS: u32 = 20;
/// The bits above the number. As a `double` this is a NaN that no arithmetic gives.
const PATTERN: i64 = 0xFFF7_A5C3_96E0_0000_u64 as i64 >> INDEX_BITS;
/// Of names, and of all unknowns. Past it, a new unknown loses its name and its guess.
pub(crate) const MAX_UNKNOWNS: usize = 1 << INDEX_BITS;
/// The most values that one unknown lists.
const MAX_CHOICES: usize = 16;
/// Unknown constants are mostly limits, which the input is taken to stay below.
const LARGE: i64 = 1 << 30;

index!(pub(crate) NameId);

/// Where an unknown value comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnknownName {
    pub text: String,
    pub origin: Origin,
    /// Its first use.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    Variable,
    /// It equals itself and no other constant.
    Constant,
    /// A function whose arguments are all unknown too, so that it seems to fetch one thing.
    Getter,
    Call,
    /// A function whose name says that it makes something, and so gives no null pointer.
    Maker,
    Macro,
    /// See [`Environment::is_transient`](crate::Environment::is_transient).
    Transient,
    /// Code that is not read or not modelled, in the function of this name.
    Code,
    /// Memory outside any object.
    Outside,
    /// Whatever differs between runs, while code is tried before any input is seen.
    Varies,
}

impl Origin {
    /// Whether a pointer from here is taken always to lead to the same structure.
    pub(crate) fn is_one_object(self) -> bool {
        matches!(
            self,
            Self::Variable | Self::Constant | Self::Getter | Self::Outside
        )
    }
}

impl NameId {
    pub const OUTSIDE: Self = Self(0);
    pub const VARIES: Self = Self(1);
    /// Varies too, but can be recognised in a result.
    pub const MARKED: Self = Self(2);

    pub fn first_names() -> Vec<UnknownName> {
        let name = |origin| UnknownName {
            text: String::new(),
            origin,
            span: None,
        };
        [Origin::Outside, Origin::Varies, Origin::Varies]
            .map(name)
            .into()
    }

    /// The value of the named thing itself.
    pub fn value(self) -> i64 {
        numbered(self.0)
    }

    pub fn varies(self) -> bool {
        self == Self::VARIES || self == Self::MARKED
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Unknown {
    pub name: NameId,
    pub guess: i64,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Form {
    Itself,
    /// Computed from the named thing.
    Derived,
    /// The guess is a value that it really had, or would have on the likeliest way.
    Likely,
    /// The guess comes first.
    OneOf(Box<[i64]>),
    /// Only in a dry run: what this global was before, plus the guess.
    Shifted(Register, Int),
}

/// The unknowns of one run. Number `n` below the count of names is name `n` itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unknowns {
    origins: Vec<Origin>,
    made: Vec<Unknown>,
    #[serde(skip)]
    numbers: FxHashMap<Unknown, u32>,
}

#[inline(always)]
pub(crate) fn is_unknown(value: i64) -> bool {
    value >> INDEX_BITS == PATTERN
}

pub(crate) fn number_of(value: i64) -> u32 {
    value as u32 % MAX_UNKNOWNS as u32
}

pub(crate) fn numbered(number: u32) -> i64 {
    PATTERN << INDEX_BITS | i64::from(number)
}

impl Unknowns {
    pub fn new(names: &[UnknownName]) -> Self {
        Self {
            origins: names.iter().map(|name| name.origin).collect(),
            ..Self::default()
        }
    }

    pub fn get(&self, value: i64) -> Unknown {
        let number = number_of(value) as usize;
        let itself = |number: usize| Unknown {
            name: NameId(number as u32),
            guess: match self.origins[number] {
                Origin::Constant | Origin::Maker => LARGE,
                _ => 0,
            },
            form: Form::Itself,
        };
        match number.checked_sub(self.origins.len()) {
            None => itself(number),
            Some(index) => self.made.get(index).cloned().unwrap_or_else(|| itself(0)),
        }
    }

    pub fn origin(&self, name: NameId) -> Origin {
        self.origins[name.index()]
    }

    pub fn guess(&self, value: i64) -> i64 {
        match is_unknown(value) {
            true => self.get(value).guess,
            false => value,
        }
    }

    /// All that a value may be, if that is a few things.
    pub fn choices(&self, value: i64) -> Option<Box<[i64]>> {
        if !is_unknown(value) {
            return Some([value].into());
        }
        match self.get(value).form {
            Form::OneOf(values) => Some(values),
            _ => None,
        }
    }

    pub fn make(&mut self, name: NameId, guess: i64, form: Form) -> i64 {
        let unknown = Unknown { name, guess, form };
        if let Some(&number) = self.numbers.get(&unknown) {
            return numbered(number);
        }
        let number = self.origins.len() + self.made.len();
        if number == MAX_UNKNOWNS {
            return NameId::OUTSIDE.value();
        }
        self.made.push(unknown.clone());
        self.numbers.insert(unknown, number as u32);
        numbered(number as u32)
    }

    /// The result of some operation on `causes`, one of which at least is unknown.
    pub fn derive(&mut self, causes: &[i64], guess: i64) -> i64 {
        let is_likely = |&cause: &i64| {
            !is_unknown(cause) || matches!(self.get(cause).form, Form::Likely | Form::OneOf(_))
        };
        let form = match causes.iter().all(is_likely) {
            true => Form::Likely,
            false => Form::Derived,
        };
        self.make(self.blame(causes), guess, form)
    }

    /// The name that a result of these values gets.
    pub fn blame(&self, causes: &[i64]) -> NameId {
        let unknowns = causes.iter().filter(|&&cause| is_unknown(cause));
        let mut names = unknowns.map(|&cause| self.get(cause).name);
        match names.clone().any(NameId::varies) {
            true => NameId::VARIES,
            false => names.next().unwrap_or(NameId::OUTSIDE),
        }
    }

    /// A known value if they are all the same. The first is the guess.
    pub fn one_of(&mut self, name: NameId, values: impl IntoIterator<Item = i64>) -> i64 {
        let mut distinct = Vec::new();
        for value in values {
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        match distinct[..] {
            [only] => only,
            _ if distinct.len() > MAX_CHOICES => self.make(name, distinct[0], Form::Likely),
            _ => self.make(name, distinct[0], Form::OneOf(distinct.into())),
        }
    }

    /// An operator's result where an operand is unknown.
    pub fn apply(&mut self, left: i64, right: i64, operator: impl Fn(i64, i64) -> i64) -> i64 {
        if let (Some(lefts), Some(rights)) = (self.choices(left), self.choices(right)) {
            let pairs = lefts
                .iter()
                .flat_map(|x| rights.iter().map(move |y| (x, y)));
            let name = self.blame(&[left, right]);
            return self.one_of(name, pairs.map(|(&x, &y)| operator(x, y)));
        }
        let guess = operator(self.guess(left), self.guess(right));
        self.derive(&[left, right], guess)
    }

    /// A conversion, after which a named thing is still itself.
    pub fn convert(&mut self, value: i64, conversion: impl Fn(i64) -> i64) -> i64 {
        match self.get(value).form {
            Form::Itself => value,
            _ => self.apply(value, 0, |value, _| conversion(value)),
        }
    }

    /// A comparison's result where an operand is unknown. It may be known all the same.
    pub fn test(&mut self, test: Test, left: i64, right: i64) -> i64 {
        let is = |value: i64, origin: Origin| {
            is_unknown(value) && self.origins.get(number_of(value) as usize) == Some(&origin)
        };
        let is_settled = is(left, Origin::Constant) && is(right, Origin::Constant)
            || is(left, Origin::Maker) && right == 0
            || is(right, Origin::Maker) && left == 0;
        if is_settled && matches!(test, Test::Equal | Test::NotEqual) {
            return test.holds(left, right).into();
        }
        let guess = test.holds(self.guess(left), self.guess(right));
        match (self.choices(left), self.choices(right)) {
            (Some(_), Some(_)) => self.apply(left, right, |x, y| test.holds(x, y).into()),
            _ => self.one_of(self.blame(&[left, right]), [guess, !guess].map(i64::from)),
        }
    }

    /// What a place holds after a condition, which depends on `name`, has left one of two values.
    pub fn merge(&mut self, name: NameId, first: i64, second: i64) -> i64 {
        if first == second {
            return first;
        }
        let name = self.blame(&[name.value(), first, second]);
        match (self.choices(first), self.choices(second)) {
            (Some(firsts), Some(seconds)) => self.one_of(name, firsts.into_iter().chain(seconds)),
            (Some(values), _) | (_, Some(values)) => self.make(name, values[0], Form::Likely),
            _ => {
                let Unknown { guess, form, .. } = self.get(first);
                let is_likely = form == Form::Likely;
                self.make(name, guess, if is_likely { form } else { Form::Derived })
            }
        }
    }

    /// Like `merge`, for a loop that turns `before` into `after`. The result changes no further.
    pub fn widen(&mut self, name: NameId, before: i64, after: i64) -> i64 {
        let is_wide = || matches!(self.get(before).form, Form::Derived | Form::Likely);
        if before == after || is_unknown(before) && is_wide() {
            return before;
        }
        let name = self.blame(&[name.value(), before, after]);
        self.make(name, self.guess(before), Form::Likely)
    }
}
