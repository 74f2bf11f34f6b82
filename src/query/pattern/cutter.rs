//! Follows a pattern along the tokens from one start, and gives each place at which it can end.
//!
//! A hole can cover more or fewer tokens, so this is a search with a stack of the ways still open.
//! Two ways that come to the same hole at the same token have the same future, unless a name that
//! is used again differs. Only the first goes on, so many `$$$` take no more than linear time.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Kind;
use yaxx_text::steps::Steps;

use super::{Code, Cut, HoleName, Pattern, Piece, Step};
use crate::tree::Tokens;

/// Only names that are used again, or a search that fails all along a long list, can come near this.
const FIRST_STEPS: u64 = 20_000_000;
const STEPS_PER_TOKEN: u64 = 200;

pub(super) struct Cutter<'a> {
    code: &'a Code<'a>,
    pattern: &'a Pattern,
    /// The holes that another pattern has bound already, perhaps in another layer of the tree.
    outer: Option<(&'a Cut, &'a Code<'a>)>,
    /// No way takes this token.
    limit: usize,
    open: Vec<(Way, Next)>,
    /// The steps of all ways, each with the one before it.
    trail: Vec<(Taken, Trail)>,
    seen: FxHashSet<(usize, Place, SmallVec<[Tokens; 2]>)>,
    /// What the scanner has said of the pattern's text: the length of a comment that starts at an
    /// offset, whether the token before an offset joins the one that ends at the second, and which
    /// keyword some words are.
    comments: Vec<Option<Option<usize>>>,
    joins: FxHashMap<(Range<usize>, usize), bool>,
    keywords: FxHashMap<&'a [u8], Option<Kind>>,
    steps: Steps,
}

/// The last step of a way, as an index.
pub(super) type Trail = Option<usize>;

#[derive(Clone, Copy)]
struct Way {
    piece: usize,
    /// In the pattern's text.
    offset: usize,
    token: usize,
    trail: Trail,
}

#[derive(Clone)]
struct Taken {
    piece: usize,
    written: Range<usize>,
    tokens: Tokens,
}

/// What an open way does first.
#[derive(Clone, Copy)]
enum Next {
    GoOn,
    /// Its hole ends at this token.
    EndAt(usize),
    /// Its hole ends at this cut of a sequence, or else at a later one.
    EndFrom(usize),
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Token(usize),
    Cut(usize),
}

impl<'a> Cutter<'a> {
    pub fn new(
        code: &'a Code<'a>,
        pattern: &'a Pattern,
        outer: Option<(&'a Cut, &'a Code<'a>)>,
    ) -> Self {
        Self {
            code,
            pattern,
            outer,
            limit: 0,
            open: Vec::new(),
            trail: Vec::new(),
            seen: FxHashSet::default(),
            comments: vec![None; pattern.text.len()],
            joins: FxHashMap::default(),
            keywords: FxHashMap::default(),
            steps: Steps::new(FIRST_STEPS + STEPS_PER_TOKEN * code.grouping.token_count() as u64),
        }
    }

    /// The code that the first token of any match must begin, if the pattern starts plainly.
    pub fn opening(&self) -> Option<&'a [u8]> {
        let Piece::Code(code) = self.pattern.pieces.first()? else {
            return None;
        };
        let opening = self.pattern.text.as_bytes()[code.clone()].trim_ascii();
        let has_other_readings =
            matches!(opening, b"," | b";") || self.code.lexicon.comment_length(opening).is_some();
        (!has_other_readings).then_some(opening)
    }

    /// Begins a search that starts with the first of these tokens, and stays within them.
    pub fn start(&mut self, tokens: Tokens) {
        self.limit = tokens.end;
        self.trail.clear();
        if !self.seen.is_empty() {
            self.seen = FxHashSet::default();
        }
        self.open.clear();
        self.open.push((
            Way {
                piece: 0,
                offset: 0,
                token: tokens.start,
                trail: None,
            },
            Next::GoOn,
        ));
    }

    /// The token after the next cut, and its steps. Holes are tried with fewer tokens first.
    pub fn next_end(&mut self) -> Result<Option<(usize, Trail)>, Diagnostic> {
        while let Some((way, next)) = self.open.pop() {
            self.steps.spend(1).ok_or_else(too_many_steps)?;
            let way = match next {
                Next::GoOn => Some(way),
                Next::EndAt(end) => self.fill_hole(way, end),
                Next::EndFrom(cut) => self.lengthen_run(way, cut),
            };
            if let Some(way) = way.and_then(|way| self.follow(way)) {
                return Ok(Some((way.token, way.trail)));
            }
        }
        Ok(None)
    }

    pub fn cut(&self, tokens: Tokens, trail: Trail) -> Cut {
        let grouping = &self.code.grouping;
        let mut taken: Vec<_> = self.taken(trail).collect();
        taken.reverse();
        let first = taken
            .iter()
            .find(|it| !it.tokens.is_empty())
            .map_or(&tokens, |it| &it.tokens);
        let start = grouping.span(first.clone()).start;
        let mut end = start;
        let step = |taken: &Taken| {
            let span = match taken.tokens.is_empty() {
                true => end..end,
                false => grouping.span(taken.tokens.clone()),
            };
            end = span.end;
            Step {
                written: taken.written.clone(),
                tokens: taken.tokens.clone(),
                span,
                hole: self.hole(taken.piece).cloned(),
            }
        };
        let steps = taken.into_iter().map(step).collect();
        Cut {
            tokens,
            span: start..end,
            steps,
        }
    }

    /// To the end of the pattern. `None` if it fails, or comes to a hole and leaves its ways open.
    fn follow(&mut self, mut way: Way) -> Option<Way> {
        let text = self.pattern.text.as_bytes();
        loop {
            let code = match self.pattern.pieces.get(way.piece) {
                None => return Some(way),
                Some(Piece::Code(code)) => code,
                Some(Piece::Hole { hole, .. }) => {
                    self.open_hole(way, hole);
                    return None;
                }
            };
            let rest = text[way.offset.max(code.start)..code.end].trim_ascii_start();
            way.offset = code.end - rest.len();
            if rest.is_empty() {
                way.piece += 1;
                continue;
            }
            self.open_other_readings(way, rest);
            way = self.take_token(way, rest)?;
        }
    }

    fn take_token(&mut self, way: Way, rest: &'a [u8]) -> Option<Way> {
        let token = Some(self.code.past_blanks(way.token)).filter(|&it| it < self.limit)?;
        let written = way.offset..way.offset + self.spelt_length(token, rest)?;
        self.steps.spend(1)?;
        // The pattern `a && b` does not mean `a & &b`.
        let last = way.trail.map(|step| &self.trail[step].0);
        if let Some(last) =
            last.filter(|it| it.piece == way.piece && it.written.end == written.start)
            && self.code.gap(token).end > self.code.gap(way.token).start
        {
            let (pattern, lexicon) = (self.pattern.text.as_bytes(), self.code.lexicon);
            let ask = |(left, end): &(Range<usize>, usize)| {
                lexicon.would_join(&pattern[left.clone()], &pattern[left.end..*end])
            };
            if *self
                .joins
                .entry((last.written.clone(), written.end))
                .or_insert_with_key(ask)
            {
                return None;
            }
        }
        Some(self.take(way, written, token..token + 1))
    }

    /// How much of the pattern's code spells this token.
    fn spelt_length(&mut self, token: usize, rest: &'a [u8]) -> Option<usize> {
        let (code, text) = (self.code, self.code.text(token));
        if rest
            .get(..text.len())
            .is_some_and(|written| code.is_spelt(text, written))
        {
            return Some(text.len());
        }
        let words = &rest[..code.respaced_length(text, rest)?];
        let keyword = self
            .keywords
            .entry(words)
            .or_insert_with(|| code.lexicon.keyword(words));
        (*keyword == Some(code.kind(token))).then_some(words.len())
    }

    /// The rest of some code may start with a comment, or be the separator of an empty `$$$`.
    fn open_other_readings(&mut self, way: Way, rest: &[u8]) {
        let (code, pieces) = (self.code, &self.pattern.pieces);
        let is_last = way.piece + 1 == pieces.len();
        let comment = *self.comments[way.offset].get_or_insert_with(|| {
            // One that is not closed would run on into the hole.
            let length = code
                .lexicon
                .comment_length(&[rest, if is_last { b"" } else { b" x" }].concat());
            length.filter(|it| (1..=rest.len()).contains(it))
        });
        // Whatever else the scanner has skipped here, such as a directive, may be written too.
        let skipped = way
            .trail
            .map(|_| code.tree.text[code.gap(way.token)].trim_ascii());
        let skipped = skipped.filter(|it| !it.is_empty() && rest.starts_with(it));
        for length in comment.into_iter().chain(skipped.map(<[u8]>::len)) {
            self.open.push((
                Way {
                    offset: way.offset + length,
                    ..way
                },
                Next::GoOn,
            ));
        }
        if let (&[mark], Some(next @ Piece::Hole { span, .. })) =
            (rest.trim_ascii_end(), pieces.get(way.piece + 1))
            && next.is_many()
            && code.lexicon.may_part_items(mark)
        {
            self.open_empty(
                Way {
                    piece: way.piece + 1,
                    ..way
                },
                way.offset..span.end,
            );
        }
    }

    /// The last to be opened is the first to be tried.
    fn open_hole(&mut self, way: Way, hole: &HoleName) {
        if way.piece > 0 && !self.is_new(way, Place::Token(way.token), None) {
            return;
        }
        let (code, grouping) = (self.code, &self.code.grouping);
        let first = code.past_blanks(way.token);
        // A subtree may start with a blank token.
        for token in (way.token..=first).filter(|&it| it < self.limit) {
            let way = Way { token, ..way };
            let cuts = hole.is_many.then(|| grouping.cuts_at(token));
            for cut in cuts.into_iter().flatten() {
                let first_end = match self.takes_the_rest(way) {
                    true => grouping.last_cut(cut, self.limit).max(cut + 1),
                    false => cut + 1,
                };
                self.open.push((way, Next::EndFrom(first_end)));
            }
            let groups = grouping
                .groups_at(token)
                .inspect(|_| _ = self.steps.spend(1));
            let ends = groups
                .map(|it| it.tokens())
                .chain(std::iter::once(token..token + 1));
            let fit =
                ends.filter(|it| first < it.end && it.end <= self.limit && code.is_one_thing(it));
            self.open.extend(fit.map(|it| (way, Next::EndAt(it.end))));
        }
        if let (true, Piece::Hole { span, .. }) = (hole.is_many, &self.pattern.pieces[way.piece]) {
            if let Some(Piece::Code(next)) = self.pattern.pieces.get(way.piece + 1)
                && let [mark, rest @ ..] =
                    self.pattern.text.as_bytes()[next.clone()].trim_ascii_start()
                && code.lexicon.may_part_items(*mark)
                && next.end - rest.len() < self.pattern.text.trim_ascii_end().len()
            {
                self.open_empty(way, span.start..next.end - rest.len());
            }
            self.open_empty(way, span.clone());
        }
    }

    /// A `$$$` that ends the pattern need not try each length, unless its name is bound elsewhere.
    fn takes_the_rest(&self, way: Way) -> bool {
        let rest = &self.pattern.pieces[way.piece..];
        self.outer.is_none()
            && matches!(
                rest,
                [Piece::Hole {
                    is_repeated: false,
                    ..
                }]
            )
    }

    fn open_empty(&mut self, way: Way, written: Range<usize>) {
        let tokens = way.token..way.token;
        if self.agrees(way, &tokens) {
            let way = self.take(way, written, tokens);
            self.open.push((
                Way {
                    piece: way.piece + 1,
                    ..way
                },
                Next::GoOn,
            ));
        }
    }

    fn lengthen_run(&mut self, way: Way, cut: usize) -> Option<Way> {
        let end = self
            .code
            .grouping
            .later_cut(cut)
            .filter(|&it| it <= self.limit)?;
        self.is_new(way, Place::Cut(cut), Some(way.token))
            .then_some(())?;
        self.open.push((way, Next::EndFrom(cut + 1)));
        self.fill_hole(way, end)
    }

    fn fill_hole(&mut self, way: Way, end: usize) -> Option<Way> {
        let Piece::Hole { span, .. } = &self.pattern.pieces[way.piece] else {
            return None;
        };
        self.agrees(way, &(way.token..end)).then_some(())?;
        let way = self.take(way, span.clone(), way.token..end);
        Some(Way {
            piece: way.piece + 1,
            ..way
        })
    }

    /// Whether the hole at which the way stands can have these tokens, given what its name has had.
    fn agrees(&self, way: Way, tokens: &Tokens) -> bool {
        let Piece::Hole {
            hole, is_repeated, ..
        } = &self.pattern.pieces[way.piece]
        else {
            return false;
        };
        let outer = self
            .outer
            .and_then(|(cut, code)| Some((code, &cut.hole(&hole.name)?.tokens)));
        let mut earlier = self.taken(way.trail.filter(|_| *is_repeated));
        let bound = outer.or_else(|| {
            earlier
                .find(|it| self.hole(it.piece) == Some(hole))
                .map(|it| (self.code, &it.tokens))
        });
        bound.is_none_or(|(code, bound)| {
            self.steps.spend(bound.len().min(tokens.len()) / 16);
            self.code.are_same(tokens, (code, bound))
        })
    }

    /// `start` is where the way's hole begins, if it has begun.
    fn is_new(&mut self, way: Way, place: Place, start: Option<usize>) -> bool {
        let is_repeated = |piece: usize| {
            matches!(
                self.pattern.pieces[piece],
                Piece::Hole {
                    is_repeated: true,
                    ..
                }
            )
        };
        let is_outer = || {
            self.outer
                .zip(self.hole(way.piece))
                .is_some_and(|((cut, _), hole)| cut.hole(&hole.name).is_some())
        };
        let own = start
            .filter(|_| is_repeated(way.piece) || is_outer())
            .map(|it| it..it);
        let bound = self
            .taken(way.trail)
            .filter(|it| is_repeated(it.piece))
            .map(|it| it.tokens.clone());
        let names: SmallVec<_> = bound.chain(own).collect();
        // Each is kept, so this also bounds the memory.
        self.steps.spend(10 * (1 + names.len()));
        self.seen.insert((way.piece, place, names))
    }

    fn take(&mut self, way: Way, written: Range<usize>, tokens: Tokens) -> Way {
        let (offset, token, piece) = (written.end, tokens.end, way.piece);
        self.trail.push((
            Taken {
                piece,
                written,
                tokens,
            },
            way.trail,
        ));
        Way {
            piece,
            offset,
            token,
            trail: Some(self.trail.len() - 1),
        }
    }

    /// The last first.
    fn taken(&self, trail: Trail) -> impl Iterator<Item = &Taken> {
        std::iter::successors(trail, |&step| self.trail[step].1).map(|step| &self.trail[step].0)
    }

    fn hole(&self, piece: usize) -> Option<&'a HoleName> {
        match &self.pattern.pieces[piece] {
            Piece::Hole { hole, .. } => Some(hole),
            Piece::Code(_) => None,
        }
    }
}

fn too_many_steps() -> Diagnostic {
    Diagnostic::trouble("the pattern can be fitted to this file in too many ways")
        .note("it helps to start it with some code, and to use no name twice between $$$ holes")
}
