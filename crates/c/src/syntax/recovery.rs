//! Passes over code that cannot be read, and notes what it could do.

use rustc_hash::FxHashSet;
use yaxx_text::files::Span;

use super::cursor::Reader;
use super::lexeme::Class;
use super::tree::{Expr, Name, Unreadable};
use crate::token::Token;

impl Reader<'_> {
    /// What `read` gives if it ends at one of `stops` or with the current brackets. Otherwise all
    /// up to there is unreadable.
    pub(super) fn or_unreadable(
        &mut self,
        stops: &[&str],
        read: fn(&mut Self) -> Option<Expr>,
    ) -> Expr {
        let start = self.at;
        let found = self.attempt(|this| read(this).filter(|_| this.sees_stop(stops)));
        found.unwrap_or_else(|| {
            self.skip_to(stops);
            self.unreadable(start)
        })
    }

    /// Goes over whole groups to one of `stops`.
    pub(super) fn skip_to(&mut self, stops: &[&str]) {
        while !self.sees_stop(stops) {
            self.skip();
        }
    }

    /// Where a `;` is awaited, it may be missing before the next statement.
    fn sees_stop(&self, stops: &[&str]) -> bool {
        match self.class(self.at) {
            Class::End => true,
            Class::Statement => stops.contains(&";"),
            _ => stops.contains(&self.peek()),
        }
    }

    /// Goes past the next `;`, or the braces of a body.
    pub(super) fn skip_item(&mut self) {
        let mut has_value = false;
        while !self.is_done() {
            let word = self.peek();
            has_value |= word == "=" && self.word(self.at.wrapping_sub(1)) != "operator";
            self.skip();
            if word == ";"
                || word == "}"
                || word == "{" && !has_value && !matches!(self.peek(), "," | "{")
            {
                return;
            }
        }
    }

    /// Goes past one statement, with all that it holds. This does not recurse, as the statement
    /// may be one that is too deep.
    pub(super) fn skip_statement(&mut self) {
        // The `if`s that may still get an `else`, and the `do`s that await their `while`.
        let mut open = Vec::new();
        loop {
            match self.peek() {
                word @ ("if" | "for" | "while" | "switch") => {
                    open.extend((word == "if").then_some(word));
                    self.at += usize::from(self.word(self.at + 1) == "constexpr");
                    self.at = self.after_call(self.at);
                    continue;
                }
                word @ ("do" | "else") => {
                    open.extend((word == "do").then_some(word));
                    self.at += 1;
                    continue;
                }
                _ if self.sees_loop_macro() => {
                    self.at = self.after_call(self.at);
                    continue;
                }
                "{" => self.skip(),
                _ => self.skip_simple_statement(),
            }
            loop {
                match open.pop() {
                    None => return,
                    Some("if") if self.eat("else") => break,
                    Some("do") if self.sees("while") => {
                        self.at = self.after_call(self.at);
                        self.eat(";");
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn skip_simple_statement(&mut self) {
        let start = self.at;
        // A macro that heads a block, as in `foreach (x) {…}`, has no `;` after that.
        while self.opens(self.after_call(self.at), "{")
            && (self.at == start && (self.is_name(start) || self.sees("try")) || self.sees("catch"))
        {
            self.at = self.after(self.after_call(self.at));
        }
        if self.at > start && !matches!(self.peek(), "." | "=" | "," | ";") {
            return;
        }
        while !self.is_done() {
            let is_jump_target = self.sees("goto") && self.word(self.at + 1) == "(";
            if self.at > start && self.class(self.at) == Class::Statement && !is_jump_target {
                return;
            }
            let word = self.peek();
            self.skip();
            if word == ";"
                || word == "}"
                || word == "{" && self.starts_line(self.at) && self.is_name(self.at)
            {
                return;
            }
        }
    }

    /// Stands for the lexemes from `start` up to here.
    pub(super) fn unreadable(&self, start: usize) -> Expr {
        Expr::Unreadable(self.passed_over(start))
    }

    pub(super) fn passed_over(&self, start: usize) -> Unreadable {
        let named = (start..self.at).filter(|&at| self.is_name(at));
        Unreadable {
            names: distinct(named.filter_map(|at| self.token(at))),
            may_jump: self.may_jump(start),
            span: self.span(start),
        }
    }

    fn may_jump(&self, start: usize) -> bool {
        // Up to these indices, a `break` or a `continue` stays within what is passed over.
        let (mut switch_end, mut loop_end) = (start, start);
        let mut at = start;
        while at < self.at {
            match self.word(at) {
                "return" | "goto" => return true,
                "break" if at >= switch_end.max(loop_end) => return true,
                "continue" if at >= loop_end => return true,
                word @ ("for" | "while" | "do" | "switch") => {
                    let body = self.after_call(at);
                    let end = if word == "switch" {
                        &mut switch_end
                    } else {
                        &mut loop_end
                    };
                    if self.opens(body, "{") {
                        *end = self.after(body).max(*end);
                    }
                }
                "[" => {
                    let previous = at.wrapping_sub(1);
                    let is_index =
                        self.is_name(previous) || matches!(self.word(previous), ")" | "]");
                    if let Some(end) = self.lambda_end(at).filter(|_| at == start || !is_index) {
                        at = end - 1;
                    }
                }
                _ => {}
            }
            at += 1;
        }
        false
    }
}

/// Stands for tokens that there were no steps left to look at.
pub(super) fn unread(tokens: &[Token], otherwise: Span) -> Unreadable {
    Unreadable {
        names: distinct(tokens.iter()),
        may_jump: true,
        span: tokens.first().map_or(otherwise, Token::span),
    }
}

fn distinct<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<Name> {
    let mut seen = FxHashSet::default();
    let names = tokens.filter_map(Token::name);
    names.filter(|&name| seen.insert(name)).cloned().collect()
}
