//! The fast path: the parser's ordinary actions, taken many at a time.
//!
//! Most reductions are by unit rules, which have one symbol on the right. In C, the `b` of
//! `a = b;` climbs from `primary_expression` through a dozen levels of precedence, and a plain
//! LR parser looks up an action and a goto for each. Yet where it stops depends only on the
//! state below, the symbol and the lookahead. So the loop here asks the unit-chain cache once,
//! and writes one log entry and one frame:
//!
//! ```text
//! pushed      lookahead   chain that is logged                      next action
//! NAME a      '='         NAME … unary_expression                   shift
//! '='         NAME        '='                                       shift
//! NAME b      ';'         NAME … assignment_expression              reduce 3 symbols
//! assignment  ';'         assignment_expression, expression         shift
//! ```
//!
//! It hands back to the driver at anything else: an error, a GLR conflict, a reduction that a
//! hint watches or whose action matters, the end of the scanned tokens. The result is exactly that
//! of single actions.
//!
//! The loop itself calls nothing and grows no vector. It pauses when the cache lacks an answer
//! or its room is used up, and uses plain indices into the lexemes and the log.

use yaxx_text::source::Kind;
use yaxx_yacc::grammar::SymbolId;

use super::chain_cache::{ChainCache, Next, UNSCANNED, key};
use super::names::Names;
use super::stack::{Frame, Stack};
use crate::parser::budget::max_log_length;
use crate::parser::definition::Parser;
use crate::parser::tokens::{LexemePos, TokenBuffer};
use crate::tree::{Content, Entry, Label};

/// How many entries are made ready at a time; few at first, as a run may soon stop.
const FIRST_ROOM: usize = 32;
const MAX_ROOM: usize = 256;

/// The parts of the machine that the fast path uses.
pub(super) struct FastPath<'m, 'a> {
    pub parser: &'m Parser,
    pub tokens: &'m TokenBuffer<'a>,
    pub names: &'m Names,
    pub stack: &'m mut Stack,
    pub cache: &'m mut ChainCache,
}

/// Where a run stands. The log and the stack are longer than their content meanwhile.
struct Run {
    push: Push,
    cursor: usize,
    entries: usize,
    frames: usize,
}

/// A symbol that is about to be pushed.
#[derive(Clone, Copy)]
struct Push {
    /// The state below and the symbol, as they stand in a key of the cache.
    key: u64,
    content: Content,
    /// For its frame, and for its log entry.
    first: u32,
    link: u32,
}

enum Pause {
    NotCached(u64),
    OutOfRoom,
    Stop,
}

impl FastPath<'_, '_> {
    /// Shifts a token, and goes on for as long as nothing special happens. Returns the new cursor.
    #[inline]
    pub fn run(self, token: LexemePos, symbol: SymbolId) -> LexemePos {
        let Self {
            parser,
            tokens,
            names,
            stack,
            cache,
        } = self;
        let next = stack.log.next();
        let mut run = Run {
            push: Push {
                key: key(stack.top().state, symbol),
                content: Content::Token,
                first: next,
                link: next,
            },
            cursor: tokens.index(token) + 1,
            entries: next as usize,
            frames: stack.frames.len(),
        };
        let mut room = FIRST_ROOM;
        let mut pause = Pause::OutOfRoom;
        loop {
            match pause {
                Pause::NotCached(key) => cache.learn(parser, &mut stack.log.chains, key),
                Pause::OutOfRoom => {
                    if run.entries > max_log_length(tokens.bytes_at_hand()) {
                        // A grammar that reduces for ever; the driver reports it.
                        cache.stop_at(run.push.key);
                    }
                    stack
                        .log
                        .entries
                        .resize(run.entries + room, Entry::default());
                    stack.frames.resize(run.frames + room, stack.frames[0]);
                    room = (2 * room).min(MAX_ROOM);
                }
                Pause::Stop => break,
            }
            let (hints, kinds) = (&parser.hints, tokens.ready_kinds());
            // Three copies of the loop, so that a language pays nothing for the names or the choices
            // that it lacks.
            pause = match hints.name_token {
                _ if tokens.has_choices() => run.resume(stack, cache, kinds, |index, symbol| {
                    names.reading_with_choices(tokens, tokens.position(index), symbol, hints)
                }),
                None => run.resume(stack, cache, kinds, |_, symbol| symbol),
                Some(_) => run.resume(stack, cache, kinds, |index, symbol| {
                    names.reading(tokens, tokens.position(index), symbol, hints)
                }),
            };
        }
        stack.log.entries.truncate(run.entries);
        stack.frames.truncate(run.frames);
        tokens.position(run.cursor)
    }
}

impl Run {
    /// The hot loop. `read` gives the first reading of the token at an index of `kinds`.
    #[inline(never)]
    fn resume(
        &mut self,
        stack: &mut Stack,
        cache: &ChainCache,
        kinds: &[Kind],
        read: impl Fn(usize, SymbolId) -> SymbolId,
    ) -> Pause {
        let (entries, stack) = (&mut stack.log.entries[..], &mut stack.frames[..]);
        let cache = cache.lookup();
        let look_ahead = |mut index: usize| loop {
            // Whether white space follows a token is hard to predict.
            index += usize::from(kinds.get(index) == Some(&Kind::SPACE));
            match kinds.get(index) {
                None => break (index, UNSCANNED),
                Some(kind) if kind.is_token() => {
                    break (index, read(index, SymbolId(kind.0.into())));
                }
                Some(_) => index += 1,
            }
        };
        let Self {
            mut push,
            mut cursor,
            entries: mut next,
            mut frames,
        } = *self;
        let (mut ahead, mut lookahead) = look_ahead(cursor);
        let pause = loop {
            let wanted = push.key | u64::from(lookahead.0);
            let Some(cached) = cache.get(wanted) else {
                break Pause::NotCached(wanted);
            };
            let (Some(entry), Some(frame)) = (entries.get_mut(next), stack.get_mut(frames)) else {
                break Pause::OutOfRoom;
            };
            *entry = Entry {
                label: Label::new(cached.chain, push.content),
                link: push.link,
            };
            *frame = Frame {
                state: cached.state,
                first: push.first,
            };
            (next, frames) = (next + 1, frames + 1);
            let leaf = |symbol, content| Push {
                key: key(cached.state, symbol),
                content,
                first: next as u32,
                link: next as u32,
            };
            match cached.next {
                Next::Shift => {
                    push = leaf(lookahead, Content::Token);
                    cursor = ahead + 1;
                    (ahead, lookahead) = look_ahead(cursor);
                }
                Next::Reduce { lhs, length: 0 } => push = leaf(lhs, Content::Children),
                Next::Reduce { lhs, length } => {
                    frames -= usize::from(length);
                    let first = stack[frames].first;
                    let link = std::mem::replace(&mut entries[first as usize].link, next as u32);
                    push = Push {
                        key: key(stack[frames - 1].state, lhs),
                        content: Content::Children,
                        first,
                        link,
                    };
                }
                Next::Stop => break Pause::Stop,
            }
        };
        *self = Self {
            push,
            cursor,
            entries: next,
            frames,
        };
        pause
    }
}
