//! A place in a run of tokens, and ways to look and skip ahead.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use crate::code::lexer::{Kind, Token};

/// Of statements, expressions, initialisers and types within each other.
const MAX_NESTING: usize = 200;
/// Tokens in the arguments of one template.
const MAX_TEMPLATE_LENGTH: usize = 64;
/// Looks at tokens, in all of a scanner's code. What cannot be read one way is tried another,
/// so this grows faster than the code does. Once it is spent, there seem to be no more tokens.
const MAX_EFFORT: usize = 50_000_000;
/// Making a part of an expression is worth this many looks.
pub(super) const EFFORT_PER_PART: usize = 10;

#[derive(Default)]
pub(super) struct Cursor {
    tokens: Vec<Token>,
    /// For an opening bracket the index after its partner; for any other token, after itself.
    ends: Vec<usize>,
    pub at: usize,
    depth: usize,
    effort: Cell<usize>,
    /// Operators in the current full expression, which bound the depth of its tree.
    pub operators: usize,
}

impl Cursor {
    /// Starts on other tokens.
    pub fn load(&mut self, tokens: Vec<Token>) {
        let mut ends: Vec<usize> = (1..=tokens.len()).collect();
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if token.nesting() > 0 {
                open.push(index);
                ends[index] = tokens.len();
            } else if token.nesting() < 0
                && let Some(start) = open.pop()
            {
                ends[start] = index + 1;
            }
        }
        *self = Self {
            tokens,
            ends,
            effort: self.effort.clone(),
            ..Self::default()
        };
    }

    /// Counts work that is worth this many looks; `None` if no effort is left.
    pub fn spend(&self, effort: usize) -> Option<()> {
        self.effort.update(|spent| spent.saturating_add(effort));
        (!self.is_exhausted()).then_some(())
    }

    pub fn is_exhausted(&self) -> bool {
        self.effort.get() > MAX_EFFORT
    }

    pub fn get(&self, index: usize) -> Option<&Token> {
        let token = self.tokens.get(index)?;
        self.spend(token.weight()).map(|()| token)
    }

    pub fn slice(&self, range: Range<usize>) -> &[Token] {
        let tokens = self.tokens.get(range).unwrap_or_default();
        self.spend(tokens.len()).map_or(&[], |()| tokens)
    }

    /// The tokens before `index`, the nearest first.
    pub fn before(&self, index: usize) -> impl Iterator<Item = &Token> {
        (0..index).rev().map_while(|index| self.get(index))
    }

    pub fn peek(&self) -> Option<&Token> {
        self.get(self.at)
    }

    pub fn name_at(&self, index: usize) -> Option<Rc<str>> {
        self.get(index)?.name().cloned()
    }

    pub fn is_at(&self, index: usize, spellings: &[&str]) -> bool {
        self.get(index).is_some_and(|token| token.is_any(spellings))
    }

    pub fn sees(&self, spelling: &str) -> bool {
        self.peek().is_some_and(|token| token.is(spelling))
    }

    pub fn sees_any(&self, spellings: &[&str]) -> bool {
        self.is_at(self.at, spellings)
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        self.eat_any(&[spelling])
    }

    pub fn eat_any(&mut self, spellings: &[&str]) -> bool {
        let found = self.sees_any(spellings);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Option<()> {
        self.eat(spelling).then_some(())
    }

    pub fn name(&mut self) -> Option<Rc<str>> {
        let name = self.name_at(self.at)?;
        self.at += 1;
        Some(name)
    }

    /// The index after the token at `index`, or after the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.ends.get(index).copied().unwrap_or(self.tokens.len())
    }

    pub fn skip(&mut self) {
        self.at = self.after(self.at);
    }

    /// Goes over whole groups to one of `stops`, a closing bracket or the end.
    pub fn skip_to(&mut self, stops: &[&str]) {
        while self
            .peek()
            .is_some_and(|t| t.nesting() >= 0 && !t.is_any(stops))
        {
            self.skip();
        }
    }

    /// The index after the `<…>` at `index`, if that can be a template's arguments.
    pub fn after_template(&self, index: usize) -> Option<usize> {
        self.get(index).filter(|token| token.is("<"))?;
        let mut depth = 0;
        for at in index..index + MAX_TEMPLATE_LENGTH {
            depth += match self.get(at)?.kind {
                Kind::Mark("<") => 1,
                Kind::Mark(">") => -1,
                Kind::Mark(">>") => -2,
                Kind::Mark("::" | "," | "*" | "&" | "[" | "]")
                | Kind::Name(_)
                | Kind::Number(_) => 0,
                _ => return None,
            };
            if depth <= 0 {
                return (depth == 0).then_some(at + 1);
            }
        }
        None
    }

    /// The last part of the type name `a::b<c>::d` at `index`, and the index after it.
    pub fn type_name_at(&self, index: usize) -> Option<(Rc<str>, usize)> {
        let mut index = index + usize::from(self.is_at(index, &["::"]));
        loop {
            let name = self.name_at(index)?;
            index = self.after_template(index + 1).unwrap_or(index + 1);
            if !self.is_at(index, &["::"]) {
                return Some((name, index));
            }
            index += 1;
        }
    }
}

impl super::Reader<'_> {
    /// Runs `read` one level deeper, unless that is too deep.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.cursor.depth == MAX_NESTING {
            return None;
        }
        self.cursor.depth += 1;
        let result = read(self);
        self.cursor.depth -= 1;
        result
    }
}
