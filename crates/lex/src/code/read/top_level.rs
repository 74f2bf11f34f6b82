//! What stands outside functions. Their bodies are put aside until something calls them.

use std::rc::Rc;

use super::Reader;
use super::flow::{Body, Owner};
use super::types::Type;
use crate::code::graph::{Function, FunctionId};
use crate::code::lexer::{Kind, Token};

/// Tokens in the parameter declarations of a K&R definition.
const MAX_OLD_STYLE_LENGTH: usize = 200;

pub(super) struct Definition {
    pub parameters: Vec<(Option<Rc<str>>, Type)>,
    pub result: Type,
    pub body: Vec<Token>,
    pub is_variadic: bool,
    /// Whether it is written `Class::name`.
    pub is_method: bool,
    pub is_hint: bool,
    pub is_called: bool,
}

/// Where the parts of a function definition are.
struct Header {
    parameters: usize,
    body: usize,
}

impl Reader<'_> {
    pub(super) fn top_level(&mut self, tokens: Vec<Token>) {
        self.cursor.load(tokens);
        self.body = Body::of(Owner::File);
        while let Some(token) = self.cursor.peek() {
            let start = self.cursor.at;
            let next = self.cursor.get(start + 1).map(|next| &next.kind);
            if token.nesting() < 0 || token.is_any(&[";", "{"]) {
                self.cursor.at += 1;
            } else if token.is("extern") && matches!(next, Some(Kind::Text(_))) {
                self.cursor.at += 2;
            } else if token.is_any(&["namespace", "using"]) {
                self.cursor.skip_to(&["{", ";"]);
            } else if let Some(header) = self.function_header() {
                self.function_definition(&header);
                self.cursor.at = self.cursor.after(header.body);
            } else {
                self.declaration();
                self.cursor.at = start;
                self.cursor.skip_to(&[";"]);
            }
        }
    }

    fn function_header(&self) -> Option<Header> {
        let cursor = &self.cursor;
        let (mut index, mut parameters, mut initializes) = (cursor.at, None, false);
        loop {
            match cursor.get(index)?.kind {
                Kind::Mark(";" | "=" | "}" | ")" | "]") => return None,
                Kind::Mark("{") => {
                    return Some(Header {
                        parameters: parameters?,
                        body: index,
                    });
                }
                Kind::Mark(":") => initializes = true,
                Kind::Name(_) if cursor.is_at(index, &["struct", "enum", "union", "class"]) => {
                    parameters = None
                }
                Kind::Mark("(")
                    if !initializes
                        && index > cursor.at
                        && !cursor.is_at(index - 1, &["__attribute__", "throw", "noexcept"]) =>
                {
                    if let Some(body) = self.old_style_body(index) {
                        return Some(Header {
                            parameters: index,
                            body,
                        });
                    }
                    parameters = Some(index);
                }
                _ => {}
            }
            index = cursor.after(index);
        }
    }

    /// The `{` of `f(a, b) int a; char *b; {`, given its `(`.
    fn old_style_body(&self, open: usize) -> Option<usize> {
        let cursor = &self.cursor;
        let end = cursor.after(open);
        cursor.name_at(end)?;
        let body =
            (end..end + MAX_OLD_STYLE_LENGTH).find(|&index| cursor.is_at(index, &["{", "="]))?;
        let first = cursor.name_at(open + 1)?;
        let is_declared = cursor.slice(end..body).iter().any(|token| token.is(&first));
        let are_names = cursor
            .slice(open + 1..end - 1)
            .iter()
            .all(|t| t.name().is_some() || t.is(","));
        (are_names && is_declared && cursor.is_at(body, &["{"]) && cursor.is_at(body - 1, &[";"]))
            .then_some(body)
    }

    fn function_definition(&mut self, header: &Header) -> Option<()> {
        let name = self.cursor.name_at(header.parameters - 1)?;
        let mut result = self.specifiers(false)?.base;
        while self.cursor.eat("*") {
            result.pointers += 1;
        }
        let list_end = self.cursor.after(header.parameters);
        self.cursor.at = header.parameters + 1;
        let mut parameters = Vec::new();
        while self.cursor.at + 1 < list_end {
            let base = self.specifiers(false)?.base;
            parameters.push(self.declarator(&base)?);
            self.cursor.skip_to(&[","]);
            self.cursor.at += 1;
        }
        self.cursor.at = list_end;
        while self.cursor.at < header.body && self.cursor.is_at(header.body - 1, &[";"]) {
            self.old_style_declaration(&mut parameters);
            self.cursor.skip_to(&[";"]);
            self.cursor.at += 1;
        }
        self.overloads
            .entry(name)
            .or_default()
            .push(self.definitions.len());
        self.code.functions.push(Function::default());
        self.definitions.push(Definition {
            parameters,
            result,
            body: self
                .cursor
                .slice(header.body..self.cursor.after(header.body))
                .to_vec(),
            is_variadic: self.cursor.is_at(list_end - 2, &["..."]),
            is_method: header.parameters >= 2 && self.cursor.is_at(header.parameters - 2, &["::"]),
            is_hint: self.is_in_hint,
            is_called: false,
        });
        Some(())
    }

    fn old_style_declaration(&mut self, parameters: &mut [(Option<Rc<str>>, Type)]) -> Option<()> {
        let base = self.specifiers(false)?.base;
        loop {
            let (name, declared) = self.declarator(&base)?;
            self.cursor.spend(parameters.len())?;
            parameters
                .iter_mut()
                .find(|parameter| parameter.0 == name)?
                .1 = declared;
            self.cursor.expect(",")?;
        }
    }

    pub(super) fn function_body(&mut self, id: FunctionId) {
        self.body = Body::of(Owner::Function(id));
        self.names.open_scope();
        self.code.functions[id].result = self.temporary();
        let result = self.code.functions[id].result;
        self.set_type(result, self.definitions[id].result.clone());
        for (name, mut declared) in self.definitions[id].parameters.clone() {
            declared.pointers += std::mem::take(&mut declared.dimensions).len();
            let slot = self.declare_local(name.unwrap_or_default(), declared, false);
            self.code.functions[id].parameters.push(slot);
        }
        let first = self.code.nodes.len();
        self.code.functions[id].entry = self.statements(self.definitions[id].body.clone());
        let expressions = self.code.nodes[first..]
            .iter()
            .filter_map(|node| node.expr());
        self.code.functions[id].depth = expressions.map(|expr| expr.depth()).max().unwrap_or(0);
        self.names.close_scope();
    }
}
