//! What a file says, before its symbols are numbered and its useless parts removed.

use yaxx_text::files::{FileId, Span};

use super::ExpectedConflicts;
use super::code::DraftCode;
use super::settings::Variables;
use super::symbols::{DraftId, SymbolTable};

pub(super) struct Draft {
    pub file: FileId,
    pub symbols: SymbolTable,
    pub rules: Vec<DraftRule>,
    /// Those of `%start`, or else the left side of the first rule.
    pub starts: Vec<(DraftId, Span)>,
    pub variables: Variables,
    pub code: DraftCode,
    pub expected: ExpectedConflicts,
    pub is_glr: bool,
    /// Whether a rule without `%prec` has the precedence of its last token.
    pub has_default_precedence: bool,
}

pub(super) struct DraftRule {
    pub lhs: DraftId,
    pub rhs: Vec<(DraftId, Span)>,
    pub precedence_token: Option<DraftId>,
    pub dprec: u32,
    pub expected: ExpectedConflicts,
    pub action: Option<Span>,
    pub span: Span,
}

impl Draft {
    pub fn new(file: FileId) -> Self {
        Self {
            file,
            symbols: SymbolTable::new(file),
            rules: Vec::new(),
            starts: Vec::new(),
            variables: Variables::default(),
            code: DraftCode::default(),
            expected: ExpectedConflicts::default(),
            is_glr: false,
            has_default_precedence: true,
        }
    }
}

impl DraftRule {
    pub fn empty(lhs: DraftId, span: Span) -> Self {
        Self {
            lhs,
            rhs: Vec::new(),
            precedence_token: None,
            dprec: 0,
            expected: ExpectedConflicts::default(),
            action: None,
            span,
        }
    }
}
