//! Tells an observer of each action, for `trace` and `view`.

use yaxx_yacc::grammar::SymbolId;

use super::Machine;
use crate::parser::observer::{Effect, Event, Observer, Token};

impl<'a> Machine<'a> {
    pub fn report_to(&mut self, observer: &'a mut Observer) {
        self.observer = Some(observer);
    }

    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observer.as_ref().is_some_and(|seen| !seen.is_full())
    }

    /// To be called once the stack shows the event.
    #[inline]
    pub fn observe(&mut self, event: Event) {
        if self.is_observed() {
            self.record(event);
        }
    }

    #[cold]
    fn record(&mut self, event: Event) {
        let lookahead = self.lookahead(event);
        let effect = Effect {
            pushed: event.pushes(&self.parser.grammar),
            state: self.state(),
            depth: self.frames().len() as u32 - 1,
            entries: self.stack.log_length(),
        };
        if let Some(observer) = &mut self.observer {
            observer.record(event, lookahead, effect);
        }
    }

    /// `None` for a reduction: to look ahead then could make a steered scanner run too early.
    fn lookahead(&mut self, event: Event) -> Option<Token> {
        let here = self.tokens.start(self.cursor);
        let (symbol, span) = match event {
            Event::Reduce(_) | Event::Complete { .. } => return None,
            Event::Assume(symbol) => (symbol, here..here),
            Event::Shift(symbol) if symbol != SymbolId::END => {
                (symbol, self.tokens.span(self.cursor.back(1)))
            }
            _ => {
                let token = self.next_token();
                (self.reading(token), self.tokens.span(token))
            }
        };
        Some(Token::new(symbol, span))
    }
}
