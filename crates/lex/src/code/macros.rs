//! Macro definitions and their expansion.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{self, Kind, Token};

/// Tokens that all the macro calls of one scanner may read and produce.
pub(super) const MAX_EXPANSION: usize = 2_000_000;
/// Of macro calls within the arguments of macro calls.
pub(super) const MAX_ARGUMENT_DEPTH: usize = 100;
/// Looking through this many parameters costs as much as making a token.
const PARAMETERS_PER_TOKEN: usize = 16;

/// A limit was passed by the macro call at this offset of the scanner file.
pub(super) struct TooLarge(pub Option<usize>);

#[derive(Default)]
pub(super) struct Macros {
    definitions: FxHashMap<Rc<str>, Rc<Macro>>,
    /// Names that the file may neither define nor undefine.
    reserved: FxHashSet<Rc<str>>,
    /// Macros whose expansion is being read, and so stand for themselves.
    active: FxHashSet<Rc<str>>,
    produced: usize,
    depth: usize,
}

struct Macro {
    /// `None` for an object-like macro.
    parameters: Option<Vec<Rc<str>>>,
    is_variadic: bool,
    body: Vec<Token>,
}

#[derive(Clone)]
enum Item {
    Token(Token),
    /// A macro's name met in its own expansion, which is never expanded again.
    Spent(Token),
    EndOf(Rc<str>),
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub fn reserve(&mut self, name: Rc<str>) {
        self.reserved.insert(name);
    }

    pub fn reserve_defined(&mut self) {
        self.reserved.extend(self.definitions.keys().cloned());
    }

    /// `line` is what follows `#define`.
    pub fn define(&mut self, line: &[Token]) {
        let Some(name) = self.free_name(line) else {
            return;
        };
        let mut definition = Macro {
            parameters: None,
            is_variadic: false,
            body: line[1..].to_vec(),
        };
        if line.get(1).is_some_and(|t| t.is("(") && !t.follows_blank)
            && let Some(close) = line.iter().position(|token| token.is(")"))
        {
            let list = &line[2..close];
            let names = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let names = names.map(|first| first.name().cloned().unwrap_or("__VA_ARGS__".into()));
            definition = Macro {
                parameters: Some(names.collect()),
                is_variadic: list.last().is_some_and(|last| last.is("...")),
                body: line[close + 1..].to_vec(),
            };
        }
        self.definitions.insert(name, Rc::new(definition));
    }

    pub fn undefine(&mut self, line: &[Token]) {
        if let Some(name) = self.free_name(line) {
            self.definitions.remove(&name);
        }
    }

    fn free_name(&self, line: &[Token]) -> Option<Rc<str>> {
        let name = line.first()?.name()?;
        (!self.reserved.contains(name)).then(|| name.clone())
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>, TooLarge> {
        let items = self.rescan(tokens.into_iter().map(Item::Token).collect())?;
        Ok(items.into_iter().filter_map(Item::into_token).collect())
    }

    fn rescan(&mut self, mut input: Vec<Item>) -> Result<Vec<Item>, TooLarge> {
        let mut output = Vec::with_capacity(input.len());
        input.reverse();
        while let Some(item) = self.next(&mut input) {
            let called = match &item {
                Item::Token(token) => token.name().and_then(|n| self.definitions.get_key_value(n)),
                _ => None,
            };
            let (Some((name, definition)), Some(call)) = (called, item.token()) else {
                output.push(item);
                continue;
            };
            let (name, definition) = (name.clone(), definition.clone());
            let opens = || {
                input
                    .iter()
                    .rev()
                    .find_map(Item::token)
                    .is_some_and(|t| t.is("("))
            };
            let arguments = match &definition.parameters {
                None => Vec::new(),
                Some(parameters) if opens() => {
                    let most = if definition.is_variadic {
                        parameters.len()
                    } else {
                        usize::MAX
                    };
                    self.arguments(&mut input, most)
                }
                Some(_) => {
                    output.push(item);
                    continue;
                }
            };
            let body = self.substitute(&definition, &arguments, call)?;
            self.active.insert(name.clone());
            input.push(Item::EndOf(name));
            input.extend(body.into_iter().rev());
        }
        Ok(output)
    }

    fn next(&mut self, input: &mut Vec<Item>) -> Option<Item> {
        loop {
            match input.pop()? {
                Item::EndOf(name) => drop(self.active.remove(&name)),
                Item::Token(token) if token.name().is_some_and(|n| self.active.contains(n)) => {
                    return Some(Item::Spent(token));
                }
                item => return Some(item),
            }
        }
    }

    fn arguments(&mut self, input: &mut Vec<Item>, most: usize) -> Vec<Vec<Item>> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(input);
        while let Some(item) = self.next(input) {
            self.produced += item.token().map_or(1, Token::weight);
            match item.token().map(|token| &token.kind) {
                Some(Kind::Mark(")")) if depth == 0 => break,
                Some(Kind::Mark(",")) if depth == 0 && arguments.len() + 1 < most => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                Some(Kind::Mark("(")) => depth += 1,
                Some(Kind::Mark(")")) => depth -= 1,
                _ => {}
            }
            current.push(item);
        }
        arguments.push(current);
        arguments
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Item>],
        call: &Token,
    ) -> Result<Vec<Item>, TooLarge> {
        let argument = |token: &Token| {
            let index = definition
                .parameters
                .as_ref()?
                .iter()
                .position(|p| token.is(p))?;
            Some(arguments.get(index).map_or(&[][..], Vec::as_slice))
        };
        let made = |kind, follows_blank| {
            Item::Token(Token {
                kind,
                follows_blank,
                ..call.clone()
            })
        };
        let lookup_cost =
            1 + definition.parameters.as_ref().map_or(0, Vec::len) / PARAMETERS_PER_TOKEN;
        let mut output: Vec<Item> = Vec::new();
        // Where the left operand of a `##` would start.
        let (mut operand_start, mut pastes) = (0, false);
        let mut body = definition.body.iter().peekable();
        while let Some(token) = body.next() {
            self.produced += lookup_cost * token.weight();
            if token.is("##") {
                pastes = true;
                continue;
            }
            let is_pasted = pastes || body.peek().is_some_and(|next| next.is("##"));
            let quoted = body
                .peek()
                .filter(|_| token.is("#"))
                .and_then(|next| argument(next));
            let mut items = match (quoted, argument(token)) {
                (Some(quoted), _) => {
                    body.next();
                    vec![made(stringify(quoted), true)]
                }
                (_, Some(items)) if is_pasted => items.to_vec(),
                (_, Some(items)) => self.expand_argument(items, call)?,
                _ => vec![made(token.kind.clone(), token.follows_blank)],
            };
            self.produced += items
                .iter()
                .filter_map(Item::token)
                .map(Token::weight)
                .sum::<usize>();
            let left = output[operand_start..].last().and_then(Item::token);
            match (left.filter(|_| pastes), items.first().and_then(Item::token)) {
                // GNU's `, ## __VA_ARGS__`.
                (Some(comma), None) if comma.is(",") => drop(output.pop()),
                (Some(left), Some(right)) => {
                    let text = left.spelling() + &right.spelling();
                    self.produced += text.len();
                    let joined = lexer::tokenize(text.as_bytes(), None).into_iter();
                    items.splice(..1, joined.map(|token| made(token.kind, true)));
                    output.pop();
                }
                (Some(_), None) => {}
                (None, _) => operand_start = output.len(),
            }
            self.check_size(call)?;
            output.extend(items);
            pastes = false;
        }
        self.check_size(call).map(|()| output)
    }

    fn check_size(&self, call: &Token) -> Result<(), TooLarge> {
        if self.produced > MAX_EXPANSION {
            return Err(TooLarge(call.offset));
        }
        Ok(())
    }

    fn expand_argument(&mut self, items: &[Item], call: &Token) -> Result<Vec<Item>, TooLarge> {
        if self.depth == MAX_ARGUMENT_DEPTH {
            return Err(TooLarge(call.offset));
        }
        self.depth += 1;
        let expanded = self.rescan(items.to_vec());
        self.depth -= 1;
        expanded
    }
}

impl Item {
    fn token(&self) -> Option<&Token> {
        match self {
            Self::Token(token) | Self::Spent(token) => Some(token),
            Self::EndOf(_) => None,
        }
    }

    fn into_token(self) -> Option<Token> {
        match self {
            Self::Token(token) | Self::Spent(token) => Some(token),
            Self::EndOf(_) => None,
        }
    }
}

fn stringify(items: &[Item]) -> Kind {
    let mut text = String::new();
    for token in items.iter().filter_map(Item::token) {
        if token.follows_blank && !text.is_empty() {
            text.push(' ');
        }
        text += &token.spelling();
    }
    Kind::Text(text.as_bytes().into())
}
