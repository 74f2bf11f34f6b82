//! Macro expansion.
//!
//! The input is a stack. A call is replaced by its macro's body, which is then read again for
//! more calls. A macro must not expand within itself, so it is "active" until the whole of its
//! body has been popped.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use yaxx_text::files::{FileId, Span};

use super::macros::{Macro, Macros};
use crate::token::{Kind, Token, tokenize};

/// Of macro calls within the arguments of macro calls.
pub(super) const MAX_ARGUMENT_DEPTH: usize = 100;
/// Looking through this many parameters costs as much as making a token.
const PARAMETERS_PER_TOKEN: usize = 16;

/// A limit was passed by the macro call here.
pub(super) struct TooLarge(pub Span);

pub(super) struct Expansion<'a> {
    macros: &'a Macros,
    active: FxHashSet<&'a str>,
    is_condition: bool,
    depth: usize,
}

#[derive(Clone)]
struct Piece {
    token: Token,
    /// It is a macro's name met in its own expansion, and so is never expanded again.
    is_spent: bool,
}

struct Input<'a> {
    /// The next piece is the last.
    pieces: Vec<Piece>,
    /// Each active macro, with the number of pieces that follow its body.
    ends: Vec<(&'a str, usize)>,
}

struct Argument {
    written: Vec<Piece>,
    expanded: Option<Vec<Piece>>,
}

impl<'a> Expansion<'a> {
    pub fn new(macros: &'a Macros, is_condition: bool) -> Self {
        Self {
            macros,
            active: FxHashSet::default(),
            is_condition,
            depth: 0,
        }
    }

    pub fn run(
        &mut self,
        tokens: impl DoubleEndedIterator<Item = Token>,
        output: &mut Vec<Token>,
    ) -> Result<(), TooLarge> {
        let pieces = tokens.rev().map(Piece::new).collect();
        self.rescan(pieces, &mut |piece| output.push(piece.token))
    }

    /// `pieces` are in reverse.
    fn rescan(&mut self, pieces: Vec<Piece>, emit: &mut dyn FnMut(Piece)) -> Result<(), TooLarge> {
        let ends = Vec::new();
        let mut input = Input { pieces, ends };
        while let Some(mut piece) = self.next(&mut input) {
            if self.is_condition && piece.token.is("defined") {
                piece.token.kind = Kind::Character(self.is_next_defined(&mut input).into());
            }
            let called = self.macros.get(&piece.token).filter(|(_, definition)| {
                !piece.is_spent && (definition.parameters.is_none() || input.opens())
            });
            let Some((name, definition)) = called else {
                emit(piece);
                continue;
            };
            let mut arguments = self.arguments(&mut input, definition);
            let mut body = self.substitute(definition, &mut arguments, &piece.token)?;
            if let Some(first) = body.first_mut() {
                first.token.starts_line = piece.token.starts_line;
                first.token.follows_blank = piece.token.follows_blank;
            }
            self.active.insert(name);
            input.ends.push((name, input.pieces.len()));
            input.pieces.extend(body.into_iter().rev());
        }
        Ok(())
    }

    fn next(&mut self, input: &mut Input<'a>) -> Option<Piece> {
        while let Some((name, _)) = input.ends.pop_if(|end| end.1 >= input.pieces.len()) {
            self.active.remove(name);
        }
        let mut piece = input.pieces.pop()?;
        piece.is_spent |= !self.active.is_empty()
            && (piece.token.name()).is_some_and(|name| self.active.contains(&**name));
        Some(piece)
    }

    /// Reads the `X` or `(X)` after `defined`.
    fn is_next_defined(&mut self, input: &mut Input<'a>) -> bool {
        let opens = input.opens();
        if opens {
            self.next(input);
        }
        let name = self.next(input);
        if opens {
            self.next(input);
        }
        name.is_some_and(|name| self.macros.get(&name.token).is_some())
    }

    /// Gives one argument for each parameter, however many are written.
    fn arguments(&mut self, input: &mut Input<'a>, definition: &Macro) -> Vec<Argument> {
        let Some(parameters) = &definition.parameters else {
            return Vec::new();
        };
        self.macros.steps.spend(parameters.len());
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(input);
        while let Some(piece) = self.next(input) {
            self.macros.steps.spend(piece.token.weight());
            let takes_rest = definition.is_variadic && arguments.len() + 1 >= parameters.len();
            match piece.token.kind {
                Kind::Mark(")") if depth == 0 => break,
                Kind::Mark(",") if depth == 0 && !takes_rest => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                Kind::Mark("(") => depth += 1,
                Kind::Mark(")") => depth -= 1,
                _ => {}
            }
            current.push(piece);
        }
        arguments.push(current);
        arguments.resize(parameters.len(), Vec::new());
        let unexpanded = |written| Argument {
            written,
            expanded: None,
        };
        arguments.into_iter().map(unexpanded).collect()
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &mut [Argument],
        call: &Token,
    ) -> Result<Vec<Piece>, TooLarge> {
        let made = |kind| Piece::new(Token::new(kind, call.span()));
        let lookup_cost = 1 + arguments.len() / PARAMETERS_PER_TOKEN;
        let body = self.resolve_options(definition, arguments, call)?;
        let mut body = body.iter().peekable();
        let mut output: Vec<Piece> = Vec::new();
        // Where the left operand of a `##` would start; it may be empty.
        let (mut operand_start, mut pastes) = (0, false);
        while let Some(token) = body.next() {
            self.spend(lookup_cost * token.weight(), call)?;
            if token.is("##") {
                pastes = true;
                continue;
            }
            let start = output.len();
            let is_pasted = pastes || body.peek().is_some_and(|next| next.is("##"));
            let quoted = body.peek().filter(|_| token.is("#"));
            let parameter = definition.parameter(token);
            match (quoted.and_then(|t| definition.parameter(t)), parameter) {
                (Some(index), _) => {
                    body.next();
                    let text = stringify(&arguments[index].written);
                    self.spend(text.len(), call)?;
                    output.push(made(Kind::Text(text.as_bytes().into())));
                }
                (_, Some(index)) => {
                    let pieces = match is_pasted {
                        true => &arguments[index].written,
                        false => self.expanded(&mut arguments[index], call)?,
                    };
                    self.spend(pieces.iter().map(|p| p.token.weight()).sum(), call)?;
                    output.extend_from_slice(pieces);
                }
                _ => output.push(made(token.kind.clone())),
            }
            if let Some(first) = output.get_mut(start) {
                first.token.follows_blank = token.follows_blank;
                first.token.starts_line = false;
            }
            if !pastes || operand_start >= start {
                operand_start = start;
            } else if output[start - 1].token.is(",") {
                // GNU's `, ## __VA_ARGS__` drops the comma if there are no such arguments.
                let is_rest = definition.is_variadic && parameter == arguments.len().checked_sub(1);
                if is_rest && output.len() == start {
                    output.pop();
                }
            } else if let [left, right, ..] = &output[start - 1..] {
                let joined = self.paste(&left.token, &right.token, call)?;
                output.splice(start - 1..=start, joined);
            }
            pastes = false;
        }
        self.spend(1, call).map(|()| output)
    }

    /// The body with each `__VA_OPT__(x)` replaced by `x`, or by nothing if the variable arguments
    /// are empty.
    fn resolve_options<'m>(
        &mut self,
        definition: &'m Macro,
        arguments: &mut [Argument],
        call: &Token,
    ) -> Result<Cow<'m, [Token]>, TooLarge> {
        let has_options = || definition.body.iter().any(|t| t.is("__VA_OPT__"));
        let last = definition.parameters.as_ref().and_then(|all| all.last());
        let (Some(rest), Some(name)) = (arguments.last_mut(), last) else {
            return Ok(Cow::Borrowed(&definition.body));
        };
        if !definition.is_variadic || !has_options() {
            return Ok(Cow::Borrowed(&definition.body));
        }
        self.spend(definition.body.len(), call)?;
        let is_empty = self.expanded(rest, call)?.is_empty();
        let (mut body, mut tokens) = (Vec::new(), definition.body.iter());
        while let Some(token) = tokens.next() {
            if !token.is("__VA_OPT__") {
                body.push(token.clone());
                continue;
            }
            if is_empty {
                // The empty parameter stands in, to be the operand of any `#` or `##`.
                body.push(Token::new(Kind::Name(Rc::clone(name)), token.span()));
            }
            let mut depth = 1;
            let inner = tokens.by_ref().skip(1).take_while(|token| {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                depth > 0
            });
            body.extend(inner.filter(|_| !is_empty).cloned());
        }
        Ok(Cow::Owned(body))
    }

    fn expanded<'b>(
        &mut self,
        argument: &'b mut Argument,
        call: &Token,
    ) -> Result<&'b Vec<Piece>, TooLarge> {
        if argument.expanded.is_none() {
            if self.depth == MAX_ARGUMENT_DEPTH {
                return Err(TooLarge(call.span()));
            }
            let mut output = Vec::new();
            self.depth += 1;
            let pieces = argument.written.iter().rev().cloned().collect();
            self.rescan(pieces, &mut |piece| output.push(piece))?;
            self.depth -= 1;
            argument.expanded = Some(output);
        }
        Ok(argument.expanded.get_or_insert_default())
    }

    fn paste(&self, left: &Token, right: &Token, call: &Token) -> Result<Vec<Piece>, TooLarge> {
        let text = [left.spelling(), right.spelling()].concat();
        self.spend(text.len(), call)?;
        let tokens = tokenize(text.as_bytes(), FileId::AT_HAND, 0).into_iter();
        let placed = tokens.map(|token| {
            let mut token = Token::new(token.kind, call.span());
            token.follows_blank = left.follows_blank;
            Piece::new(token)
        });
        Ok(placed.collect())
    }

    fn spend(&self, steps: usize, call: &Token) -> Result<(), TooLarge> {
        (self.macros.steps.spend(steps)).ok_or_else(|| TooLarge(call.span()))
    }
}

impl Piece {
    fn new(token: Token) -> Self {
        let is_spent = false;
        Self { token, is_spent }
    }
}

impl Input<'_> {
    fn opens(&self) -> bool {
        self.pieces.last().is_some_and(|next| next.token.is("("))
    }
}

fn stringify(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for Piece { token, .. } in pieces {
        if token.follows_blank && !text.is_empty() {
            text.push(' ');
        }
        text += &token.spelling();
    }
    text
}
