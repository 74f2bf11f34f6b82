//! How a derivation groups its tokens, in a form that can be asked about any stretch of them.
//!
//! Tokens are counted from 0, and so are the gaps before them. Empty tokens do not count.
//!
//! ```text
//!  gap     0   1   2   3   4   5   6   7   8
//!            f   (   a   ,   b   +   c   )
//!  groups  0..8 the call, 2..7 the arguments, 4..7 the sum
//!  cuts    2, 3, 4 and 7, all of the one sequence `a , b + c`
//! ```
//!
//! A *group* is a node in which at least two children have tokens. A *cut* is a gap at which an
//! item or a separator of a [sequence](super::sequences) starts or ends.

use std::cell::OnceCell;
use std::ops::Range;

use yaxx_yacc::grammar::SymbolId;

use super::sequences::Spelling;
use super::{ListRules, Tree};

/// From one gap to another.
pub(crate) type Tokens = Range<usize>;

pub(crate) struct Grouping {
    /// Each token's bytes.
    spans: Vec<Range<u32>>,
    /// By their last token, and inner ones before outer ones.
    groups: Vec<Group>,
    /// For each gap between two tokens, the group that has one child before it and one after.
    divided: Vec<u32>,
    /// For each token, the outermost group that starts with it.
    widest: Vec<u32>,
    /// Each with the number of its sequence, sorted.
    cuts: Vec<(u32, u32)>,
    /// The same, sequence by sequence: each pair has the sequence first.
    cuts_in_turn: OnceCell<Vec<(u32, u32)>>,
    /// The list symbol of each sequence, if it has one.
    sequences: Vec<Option<SymbolId>>,
}

pub(crate) struct Group {
    start: u32,
    end: u32,
    pub symbol: SymbolId,
    /// Those that have tokens.
    pub children: u32,
    pub is_sequence: bool,
    /// It is only the earlier or later items of a longer sequence.
    pub is_partial: bool,
    /// It is a sequence that as a whole is something else, as `"a" "b"` is an expression.
    pub is_item: bool,
    /// It starts and ends with an operand, as `a - b` does and `f(a)` does not.
    pub is_operation: bool,
    /// The next group inside that has the same start.
    narrower: u32,
}

/// A finished node, as its parent sees it.
#[derive(Clone, Copy)]
struct Child {
    /// Of its entry in the log.
    number: u32,
    symbol: SymbolId,
    spelling: Spelling,
    start: u32,
    end: u32,
    /// If it is a sequence, its number.
    sequence: Option<u32>,
    group: Option<u32>,
}

const NO_GROUP: u32 = u32::MAX;

impl Grouping {
    pub fn new(tree: &Tree, rules: &ListRules) -> Self {
        let tokens = tree.lexemes.kinds.iter().filter(|it| it.is_token()).count();
        let mut grouping = Self {
            spans: Vec::with_capacity(tokens),
            groups: Vec::with_capacity(tree.log.entries.len().saturating_sub(tokens)),
            divided: vec![NO_GROUP; tokens + 1],
            widest: vec![NO_GROUP; tokens],
            cuts: Vec::new(),
            cuts_in_turn: OnceCell::new(),
            sequences: Vec::new(),
        };
        let mut finished: Vec<Child> = Vec::new();
        let chains = &tree.log.chains;
        for entry in tree.derivation() {
            let Some(outer) = chains.outermost(entry.chain) else {
                continue;
            };
            let next = grouping.spans.len() as u32;
            let mut node = Child {
                number: entry.number,
                symbol: outer,
                spelling: Spelling::Empty,
                start: next,
                end: next,
                sequence: None,
                group: None,
            };
            if let Some(span) = entry.token {
                grouping.spans.push(span.start as u32..span.end as u32);
                (node.spelling, node.end) = (Spelling::of(&tree.text[span]), next + 1);
                finished.push(node);
                continue;
            }
            let Some(inner) = (chains.innermost(entry.chain))
                .filter(|_| tree.grammar.symbol(outer).element.is_some())
            else {
                continue;
            };
            let children = finished
                .iter()
                .rev()
                .take_while(|child| child.number >= entry.first_child);
            let first_child = finished.len() - children.count();
            if let children @ [first, ..] = &finished[first_child..] {
                node.start = first.start;
                grouping.add_branch(&mut node, inner, children, rules);
                if let (Some(group), Some(_)) = (node.group, node.sequence) {
                    let has_marks = children
                        .iter()
                        .any(|it| matches!(it.spelling, Spelling::Comma | Spelling::Semicolon));
                    let mut around = chains.symbols(entry.chain).take_while(|&it| it != inner);
                    grouping.groups[group as usize].is_item =
                        !has_marks && around.any(|it| !rules.is_optional(it));
                }
            }
            node.spelling = match node.end - node.start {
                0 => Spelling::Empty,
                1 => {
                    Spelling::of(&tree.text[grouping.span(node.start as usize..node.end as usize)])
                }
                _ => Spelling::Other,
            };
            finished.truncate(first_child);
            finished.push(node);
        }
        grouping.divided.truncate(grouping.spans.len() + 1);
        grouping.widest.truncate(grouping.spans.len());
        // They come nearly in order, which the stable sort makes use of.
        grouping.cuts.sort();
        grouping.cuts.dedup();
        grouping.cuts.shrink_to_fit();
        grouping
    }

    /// The tokens of each node of a symbol in the full derivation.
    pub fn nodes_of(tree: &Tree, symbol: SymbolId) -> Vec<Tokens> {
        let (mut nodes, mut finished, mut count) = (Vec::new(), Vec::new(), 0);
        for entry in tree.derivation() {
            let mut start = count;
            while let Some((_, first)) =
                finished.pop_if(|it: &mut (u32, usize)| it.0 >= entry.first_child)
            {
                start = first;
            }
            count += usize::from(entry.token.is_some());
            finished.push((entry.number, start));
            if tree.log.chains.symbols(entry.chain).any(|it| it == symbol) {
                nodes.push(start..count);
            }
        }
        nodes.extend((symbol == tree.grammar.start).then_some(0..count));
        nodes
    }

    pub fn token_count(&self) -> usize {
        self.spans.len()
    }

    /// The bytes of at least one token.
    pub fn span(&self, tokens: Tokens) -> Range<usize> {
        self.spans[tokens.start].start as usize..self.spans[tokens.end - 1].end as usize
    }

    /// The tokens that lie in these bytes, wholly or in part.
    pub fn tokens(&self, span: Range<usize>) -> Tokens {
        let start = (self.spans).partition_point(|token| token.end as usize <= span.start);
        start..(self.spans).partition_point(|token| (token.start as usize) < span.end)
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The group of exactly these tokens.
    pub fn group(&self, tokens: &Tokens) -> Option<&Group> {
        let key = |tokens: &Tokens| (tokens.end, std::cmp::Reverse(tokens.start));
        let found = (self.groups).binary_search_by_key(&key(tokens), |group| key(&group.tokens()));
        found.ok().map(|index| &self.groups[index])
    }

    /// The first byte of each token.
    pub fn token_starts(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().map(|it| it.start as usize)
    }

    /// Those that start with this token, the outermost first.
    pub fn groups_at(&self, token: usize) -> impl Iterator<Item = &Group> {
        let numbered = |number: u32| self.groups.get(number as usize);
        std::iter::successors(numbered(self.widest[token]), move |it| {
            numbered(it.narrower)
        })
    }

    /// Numbers for the cuts at a gap. The next cut of each one's sequence has the next number.
    pub fn cuts_at(&self, gap: usize) -> impl Iterator<Item = usize> {
        let from = self.cuts[self.cuts.partition_point(|it| (it.0 as usize) < gap)..].iter();
        let here = from.take_while(move |it| it.0 as usize == gap);
        here.filter_map(|&(gap, sequence)| self.cuts_in_turn().binary_search(&(sequence, gap)).ok())
    }

    /// The gap of the cut with this number, if it goes on with the sequence of the cut before.
    pub fn later_cut(&self, number: usize) -> Option<usize> {
        let &(sequence, gap) = self.cuts_in_turn().get(number)?;
        (self.cuts_in_turn()[number - 1].0 == sequence).then_some(gap as usize)
    }

    /// The number of the last cut of this one's sequence that is not past `limit`.
    pub fn last_cut(&self, number: usize, limit: usize) -> usize {
        let cuts = self.cuts_in_turn();
        cuts.partition_point(|&cut| cut <= (cuts[number].0, limit as u32)) - 1
    }

    /// If the tokens are whole items of a sequence: its cuts from their start to their end.
    pub fn cuts_of_run(&self, tokens: &Tokens) -> Option<Vec<usize>> {
        self.cuts_at(tokens.start).find_map(|first| {
            let later =
                (first + 1..).map_while(|it| self.later_cut(it).filter(|&gap| gap <= tokens.end));
            Some(Vec::from_iter([tokens.start].into_iter().chain(later)))
                .filter(|it| it.last() == Some(&tokens.end))
        })
    }

    /// Also true of no tokens.
    pub fn is_subtree(&self, tokens: &Tokens) -> bool {
        tokens.len() <= 1 || self.group(tokens).is_some()
    }

    /// The sequences of which the tokens are whole items, each by its list symbol if it has one.
    pub fn runs(&self, tokens: &Tokens) -> impl Iterator<Item = Option<SymbolId>> {
        let (start, end) = (tokens.start as u32, tokens.end as u32);
        let at_start = self.cuts[self.cuts.partition_point(|&(gap, _)| gap < start)..].iter();
        at_start
            .take_while(move |&&(gap, _)| gap == start)
            .filter(move |&&(_, sequence)| self.cuts.binary_search(&(end, sequence)).is_ok())
            .map(|&(_, sequence)| self.sequences[sequence as usize])
    }

    pub fn is_run(&self, tokens: &Tokens) -> bool {
        self.runs(tokens).next().is_some()
    }

    /// The group of which the tokens are some children, but not all.
    pub fn parent(&self, tokens: &Tokens) -> Option<&Group> {
        let ends = [tokens.start, tokens.end];
        let parent = ends
            .map(|gap| self.divided[gap])
            .into_iter()
            .find(|&number| {
                self.groups.get(number as usize).is_some_and(|group| {
                    (self.divided[tokens.start] == number || group.tokens().start == tokens.start)
                        && (self.divided[tokens.end] == number || group.tokens().end == tokens.end)
                })
            });
        parent.map(|number| &self.groups[number as usize])
    }

    fn cuts_in_turn(&self) -> &[(u32, u32)] {
        self.cuts_in_turn.get_or_init(|| {
            let mut cuts = Vec::from_iter(self.cuts.iter().map(|&(gap, sequence)| (sequence, gap)));
            cuts.sort_by_key(|it| it.0);
            cuts
        })
    }

    fn add_branch(
        &mut self,
        node: &mut Child,
        symbol: SymbolId,
        children: &[Child],
        rules: &ListRules,
    ) {
        let outline = children.iter().map(|child| (child.symbol, child.spelling));
        match rules.rest_of_sequence(symbol, outline) {
            Some(rest) => node.sequence = Some(self.add_item(node, symbol, children, rest)),
            None => self.add_commas(children),
        }
        let with_tokens = children.iter().filter(|child| child.start < child.end);
        let count = with_tokens.clone().count() as u32;
        if count < 2 {
            return;
        }
        let number = self.groups.len() as u32;
        for child in with_tokens.skip(1) {
            self.divided[child.start as usize] = number;
        }
        node.group = Some(number);
        self.groups.push(Group {
            start: node.start,
            end: node.end,
            symbol,
            children: count,
            is_sequence: node.sequence.is_some(),
            is_partial: false,
            is_item: false,
            is_operation: [children[0], children[children.len() - 1]]
                .iter()
                .all(|it| rules.is_operand(it.symbol)),
            narrower: std::mem::replace(&mut self.widest[node.start as usize], number),
        });
    }

    /// For a node that adds to the sequence in its child `rest`. Returns the sequence's number.
    fn add_item(&mut self, node: &Child, list: SymbolId, children: &[Child], rest: usize) -> u32 {
        let rest = children[rest];
        // The first item may be a sequence too, but of another symbol.
        let known = (rest.sequence).filter(|&known| self.sequences[known as usize] == Some(list));
        let sequence = match known {
            Some(sequence) => self.continued(sequence, rest),
            None => self.new_sequence(Some(list)),
        };
        if known.is_none() {
            self.cut(&rest, sequence);
        }
        let separators = children
            .iter()
            .filter(|child| child.spelling.is_separator());
        separators.for_each(|separator| self.cut(separator, sequence));
        let new_edge = if rest.start == node.start {
            node.end
        } else {
            node.start
        };
        self.cuts.push((new_edge, sequence));
        sequence
    }

    /// Children with commas between them are a sequence in any rule, as in `'(' list ',' item ')'`.
    fn add_commas(&mut self, children: &[Child]) {
        let mut last = None;
        for (index, comma) in children.iter().enumerate().skip(1) {
            if comma.spelling != Spelling::Comma {
                continue;
            }
            let before = children[index - 1];
            let sequence = match (last, before.sequence) {
                (Some((previous, sequence)), _) if previous + 2 == index => sequence,
                (_, Some(sequence)) => self.continued(sequence, before),
                _ => self.new_sequence(None),
            };
            for piece in children[index - 1..].iter().take(3) {
                self.cut(piece, sequence);
            }
            last = Some((index, sequence));
        }
    }

    fn cut(&mut self, piece: &Child, sequence: u32) {
        self.cuts
            .extend([(piece.start, sequence), (piece.end, sequence)]);
    }

    fn continued(&mut self, sequence: u32, so_far: Child) -> u32 {
        if let Some(group) = so_far.group {
            self.groups[group as usize].is_partial = true;
        }
        sequence
    }

    fn new_sequence(&mut self, list: Option<SymbolId>) -> u32 {
        self.sequences.push(list);
        self.sequences.len() as u32 - 1
    }
}

impl Group {
    pub fn tokens(&self) -> Tokens {
        self.start as usize..self.end as usize
    }
}
