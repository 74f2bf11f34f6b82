//! Expressions: an operation and its arguments, so that a pass needs no case for each kind.

use serde::{Deserialize, Serialize};

use super::graph::{FunctionId, Slot};
use super::value::{Binary, Conversion, NameId, Value, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Op {
    Int(i64),
    /// An offset in `Code::literals`.
    Literal(i32),
    Variable(Slot),
    /// `pointer[index]`, and `*pointer` with the index 0.
    Index,
    Field(Slot),
    Address,
    /// What a place points to, which is made on first use.
    Storage(View),
    Not,
    Binary(Binary),
    And,
    Or,
    Choose,
    Sequence,
    Convert(Conversion),
    Assign,
    /// `+=` and its like; `gives_old` for a postfix `++` or `--`.
    Update {
        operator: Binary,
        conversion: Conversion,
        gives_old: bool,
    },
    /// A fresh array or container of the arguments.
    New(View),
    /// A fresh structure, whose arguments are `Member`s. Its other members are 0 if `is_known`.
    Record {
        is_known: bool,
    },
    Member(Slot),
    Call(FunctionId),
    /// `bsearch`: sets the key, sets the cursor, counts the elements, compares the two.
    Search {
        cursor: Slot,
        is_sorted: bool,
    },
    /// A call of something that the file does not define, or code that cannot be read.
    Unknown(NameId),
    Scanner(Scanner),
    Library(Library),
    /// The first argument is the receiver. The name stands for the result if that is unknown.
    Method(Method, NameId),
    /// The first argument is the message to give if the others hold none.
    Report(Report),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Scanner {
    Begin,
    Push,
    Pop,
    Less,
    More,
    Input,
    Unput,
    SetLineStart,
    /// `exit(0)`, which ends the input.
    Quit,
    Condition,
    Top,
    AtLineStart,
    Line,
    /// These mark a change of buffers, which is not followed.
    SwitchBuffer,
    LeaveBuffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Library {
    Strlen,
    /// These take an optional last argument, the most bytes to use.
    Strcmp,
    Strcasecmp,
    Strcpy,
    Strcat,
    Strdup,
    Strlcpy,
    Strchr,
    Strrchr,
    Strstr,
    Strpbrk,
    Strspn,
    Strcspn,
    Memcmp,
    Memchr,
    Memcpy,
    Memset,
    Realloc,
    Atoi,
    Strtol,
    Strtoul,
    Sscanf,
    Sprintf,
    Snprintf,
    /// `isalpha` and its like, as the set of ASCII codes that pass.
    Is([u64; 2]),
    Tolower,
    Toupper,
    Abs,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Method {
    Size,
    Empty,
    Data,
    Front,
    Back,
    At,
    Find,
    Count,
    End,
    Compare,
    Substr,
    Clear,
    Assign,
    Append,
    Pop,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Report {
    Error,
    Warning,
    /// `exit`, `abort` or `throw`.
    Stop,
    /// Output, which says nothing unless what follows makes it an `Error`.
    Print,
}

impl From<Op> for Expr {
    fn from(op: Op) -> Self {
        op.of([])
    }
}

impl Op {
    pub fn of(self, args: impl Into<Vec<Expr>>) -> Expr {
        Expr {
            op: self,
            args: args.into(),
        }
    }
}

impl Expr {
    pub fn int(value: i64) -> Self {
        Op::Int(value).into()
    }

    pub fn variable(slot: Slot) -> Self {
        Op::Variable(slot).into()
    }

    pub fn assign(slot: Slot, value: Self) -> Self {
        Op::Assign.of([Self::variable(slot), value])
    }

    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Op::Binary(operator).of([left, right]).folded()
    }

    pub fn converted(self, conversion: Conversion) -> Self {
        match conversion {
            Conversion::None => self,
            _ => Op::Convert(conversion).of([self]).folded(),
        }
    }

    pub fn pointee(self) -> Self {
        Op::Index.of([self, Self::int(0)])
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.op {
            Op::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The slot of a variable or field.
    pub fn slot(&self) -> Option<Slot> {
        match self.op {
            Op::Variable(slot) | Op::Field(slot) => Some(slot),
            _ => None,
        }
    }

    /// The slot that this operation may change.
    pub fn written_slot(&self) -> Option<Slot> {
        match self.op {
            Op::Assign | Op::Update { .. } | Op::Address | Op::Storage(_) => self.args[0].slot(),
            Op::Member(slot) | Op::Search { cursor: slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// Works out the outermost operation if its arguments are constants.
    pub fn folded(mut self) -> Self {
        let known = |index: usize| self.args.get(index).and_then(Self::as_int);
        let value = match (self.op, known(0), known(1)) {
            (Op::Not, Some(a), _) => Some(i64::from(a == 0)),
            (Op::Binary(operator), Some(a), Some(b)) => operator.apply(a, b),
            (Op::And, Some(0), _) => Some(0),
            (Op::Or, Some(a), _) if a != 0 => Some(1),
            (Op::And | Op::Or, Some(_), Some(b)) => Some(i64::from(b != 0)),
            (Op::Convert(conversion), Some(a), _) => match conversion.apply(Value::Int(a)) {
                Value::Int(value) => Some(value),
                _ => None,
            },
            (Op::Choose, Some(a), _) => return self.args.swap_remove(if a == 0 { 2 } else { 1 }),
            _ => None,
        };
        value.map_or(self, Self::int)
    }

    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        for arg in &self.args {
            arg.walk(visit);
        }
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn depth(&self) -> usize {
        1 + self.args.iter().map(Self::depth).max().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        1 + self.args.iter().map(Self::size).sum::<usize>()
    }

    /// Its parts, each counted by its depth: the cost of a pass that looks into each part.
    pub fn weight(&self, depth: usize) -> usize {
        depth
            + self
                .args
                .iter()
                .map(|arg| arg.weight(depth + 1))
                .sum::<usize>()
    }

    /// Whether its first argument decides which others are evaluated.
    pub fn is_conditional(&self) -> bool {
        matches!(self.op, Op::And | Op::Or | Op::Choose)
    }

    pub fn is_failure(&self) -> bool {
        matches!(self.op, Op::Report(Report::Error | Report::Stop))
    }
}

impl Scanner {
    /// Whether it changes the start condition or the position.
    pub fn has_effect(self) -> bool {
        use Scanner::{AtLineStart, Condition, Line, Top};
        !matches!(self, Condition | Top | AtLineStart | Line) && !self.changes_buffer()
    }

    pub fn changes_buffer(self) -> bool {
        matches!(self, Self::SwitchBuffer | Self::LeaveBuffer)
    }
}

impl Library {
    /// Whether it stores through its argument of this index.
    pub fn writes(self, index: usize) -> bool {
        match self {
            Self::Strcpy | Self::Strcat | Self::Strlcpy | Self::Memcpy | Self::Memset => index == 0,
            Self::Sprintf | Self::Snprintf => index == 0,
            Self::Strtol | Self::Strtoul => index == 1,
            Self::Sscanf => index >= 2,
            _ => false,
        }
    }

    /// Whether its result points into its first argument.
    pub fn gives_part(self) -> bool {
        use Library::{Memchr, Memcpy, Realloc, Strcat, Strchr, Strcpy, Strpbrk, Strrchr, Strstr};
        matches!(
            self,
            Strcpy | Strcat | Strchr | Strrchr | Strstr | Strpbrk | Memchr | Memcpy | Realloc
        )
    }
}

impl Method {
    pub fn has_effect(self) -> bool {
        matches!(self, Self::Clear | Self::Assign | Self::Append | Self::Pop)
    }
}
