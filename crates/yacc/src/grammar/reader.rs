//! Reads a grammar file: the way from text to [`Grammar`], and the cursor over its tokens.

use super::code::Quoting;
use super::settings::Variables;
use super::symbols::{Spelling, SymbolTable};
use super::tokens::{Kind, Token, tokenize};
use super::{ExpectedConflicts, Grammar, assemble, literal};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};

/// The most errors, or warnings, that are shown for one file.
const MAX_PROBLEMS: usize = 100;

/// A grammar with its warnings, or else its errors.
type Outcome = Result<(Grammar, Vec<Diagnostic>), Vec<Diagnostic>>;

impl Grammar {
    /// Reads the text of a `.y` file. `defines` are `-D NAME=VALUE` and override its `%define`s.
    pub fn read(file: FileId, text: &str, defines: &[(String, String)]) -> Outcome {
        // Bison's view of the actions comes first, so that what it accepts means the same here.
        read_as(file, text, defines, Quoting::C).or_else(|errors| {
            read_as(file, text, defines, Quoting::Extended).map_err(|others| {
                let got_further = first_offset(&others) >= first_offset(&errors);
                if got_further { others } else { errors }
            })
        })
    }
}

fn first_offset(errors: &[Diagnostic]) -> Option<usize> {
    Some(errors.first()?.labels.first()?.span.start)
}

fn read_as(file: FileId, text: &str, defines: &[(String, String)], quoting: Quoting) -> Outcome {
    let tokens = tokenize(text, quoting).map_err(|error| vec![error.in_file(file)])?;
    let mut reader = Reader {
        text,
        tokens,
        next: 0,
        draft: Draft::new(file),
    };
    let syntax = reader.declarations().and_then(|()| reader.rules());
    let mut draft = reader.draft;
    for (name, value) in defines {
        draft.variables.set(name, value, None);
    }
    let mut problems = std::mem::take(&mut draft.problems);
    problems.extend(syntax.err());
    if problems.iter().any(Diagnostic::is_error) {
        problems.retain(Diagnostic::is_error);
        return Err(abridge(problems));
    }
    let grammar = assemble::assemble(draft).map_err(abridge)?;
    Ok((grammar, abridge(problems)))
}

fn abridge(mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if problems.len() > MAX_PROBLEMS {
        let note = format!("{} more are not shown", problems.len() - MAX_PROBLEMS);
        problems.truncate(MAX_PROBLEMS);
        problems[MAX_PROBLEMS - 1].notes.push(note);
    }
    problems
}

/// What the file says, before symbols are numbered and useless parts removed.
pub(super) struct Draft {
    pub file: FileId,
    pub symbols: SymbolTable,
    pub rules: Vec<DraftRule>,
    /// Those of `%start`, or else the left side of the first rule.
    pub starts: Vec<(Spelling, Span)>,
    pub variables: Variables,
    pub expected: ExpectedConflicts,
    pub is_glr: bool,
    /// Whether a rule without `%prec` has the precedence of its last token.
    pub has_default_precedence: bool,
    pub precedence_levels: u32,
    pub mid_rule_actions: usize,
    /// Warnings, and errors after which reading goes on.
    pub problems: Vec<Diagnostic>,
}

pub(super) struct DraftRule {
    pub lhs: Spelling,
    pub rhs: Vec<(Spelling, Span)>,
    pub precedence_token: Option<Spelling>,
    pub dprec: u32,
    pub expected: ExpectedConflicts,
    pub action: Option<Span>,
    pub span: Span,
}

impl Draft {
    fn new(file: FileId) -> Self {
        Self {
            file,
            symbols: SymbolTable::new(file),
            rules: Vec::new(),
            starts: Vec::new(),
            variables: Variables::default(),
            expected: ExpectedConflicts::default(),
            is_glr: false,
            has_default_precedence: true,
            precedence_levels: 0,
            mid_rule_actions: 0,
            problems: Vec::new(),
        }
    }
}

impl DraftRule {
    pub fn empty(lhs: Spelling, span: Span) -> Self {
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

pub(super) struct Reader<'a> {
    pub text: &'a str,
    /// Ends with [`Kind::End`], which is never passed.
    tokens: Vec<Token>,
    next: usize,
    pub draft: Draft,
}

impl<'a> Reader<'a> {
    pub fn peek(&self) -> Kind {
        self.tokens[self.next].kind
    }

    pub fn peek_span(&self) -> Span {
        self.draft.file.span(self.tokens[self.next].span.clone())
    }

    pub fn previous_end(&self) -> usize {
        self.tokens[self.next.saturating_sub(1)].span.end
    }

    pub fn advance(&mut self) -> Span {
        let span = self.peek_span();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    pub fn eat(&mut self, kind: Kind) -> Option<Span> {
        (self.peek() == kind).then(|| self.advance())
    }

    pub fn expect(&mut self, kind: Kind, wanted: &str) -> Result<Span, Diagnostic> {
        self.eat(kind).ok_or_else(|| self.unexpected(wanted))
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = match self.peek() {
            Kind::End => "the end of the grammar".to_owned(),
            Kind::Code | Kind::Prologue | Kind::Aside => "code".to_owned(),
            Kind::Tag => "a <type>".to_owned(),
            _ => format!("`{}`", &self.text[self.peek_span()]),
        };
        Diagnostic::error(format!("expected {wanted}, found {found}")).at(self.peek_span())
    }

    /// The name of the directive that is next, in today's spelling and without its `%`.
    pub fn peek_directive(&self) -> String {
        let name = self.text[self.peek_span()][1..]
            .replace('_', "-")
            .to_ascii_lowercase();
        match name.as_str() {
            "term" | "0" => "token".to_owned(),
            "binary" | "2" => "nonassoc".to_owned(),
            "<" => "left".to_owned(),
            ">" => "right".to_owned(),
            "=" => "prec".to_owned(),
            _ => name,
        }
    }

    pub fn number(&mut self) -> Result<u32, Diagnostic> {
        let span = self.expect(Kind::Number, "a number")?;
        let digits = &self.text[span];
        let value = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            Some(hexadecimal) => i32::from_str_radix(hexadecimal, 16),
            None => digits.parse(),
        };
        let value = value.ok().and_then(|value| u32::try_from(value).ok());
        value.ok_or_else(|| {
            let message = format!(
                "`{digits}` is neither a name nor a number up to {}",
                i32::MAX
            );
            Diagnostic::error(message).at(span)
        })
    }

    pub fn is_at_symbol(&self) -> bool {
        matches!(self.peek(), Kind::Name | Kind::Character | Kind::String)
    }

    /// Takes a name or a literal.
    pub fn symbol(&mut self) -> Result<(Spelling, Span), Diagnostic> {
        if !self.is_at_symbol() {
            return Err(self.unexpected("a symbol"));
        }
        let (kind, span) = (self.peek(), self.advance());
        let written = &self.text[span];
        if kind != Kind::Name {
            self.unquote(span)?;
        }
        if written == "''" {
            return Err(Diagnostic::error("this character literal is empty").at(span));
        }
        if kind == Kind::Character && written.contains(char::REPLACEMENT_CHARACTER) {
            let warning = Diagnostic::warning("this character is not UTF-8, so its number is lost")
                .at(span)
                .note("save the grammar as UTF-8, or write the byte as in '\\351'");
            self.draft.problems.push(warning);
        }
        let symbols = &mut self.draft.symbols;
        // To byacc, 'several characters' are a token like "a string".
        let Some(character) = literal::character(written) else {
            return Ok((symbols.mention(written, span), span));
        };
        let spelling = symbols.mention(&literal::character_name(character), span);
        symbols[spelling].symbol.code = Some(u32::from(character).into());
        Ok((spelling, span))
    }

    pub fn unquote(&self, span: Span) -> Result<String, Diagnostic> {
        literal::unquote(&self.text[span])
            .ok_or_else(|| Diagnostic::error("this literal has an invalid escape").at(span))
    }

    /// Records a problem that does not stop the reading.
    pub fn report(&mut self, outcome: Result<(), Diagnostic>) {
        self.draft.problems.extend(outcome.err());
    }
}
