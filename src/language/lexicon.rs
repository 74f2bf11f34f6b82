//! What a search needs to know of a language, beyond the tree: how its text becomes tokens, and
//! which of its rules make lists. It is found out by asking the scanner, so it needs no hints.

use std::sync::{Arc, OnceLock};

use yaxx_lex::Scanner;
use yaxx_text::source::{Kind, Lexemes, is_word};
use yaxx_yacc::grammar::{Grammar, SymbolId};

use crate::hints::ResolvedHints;
use crate::tree::ListRules;

/// Stands before text that is scanned on trial, since the start of a line is special to some scanners.
const INDENT: &[u8] = b"        ";
/// Of the tokens that are tried as keywords.
const MAX_KEYWORDS: usize = 50;

/// A language shares it with each of its trees.
pub(crate) struct Lexicon {
    pub scanner: Option<Scanner>,
    /// A pattern finds these symbols only when they are asked for.
    pub only_by_kind: Vec<SymbolId>,
    grammar: Arc<Grammar>,
    ignores_case: OnceLock<bool>,
    semicolon_parts_items: OnceLock<bool>,
    list_rules: OnceLock<ListRules>,
}

impl Lexicon {
    pub fn new(grammar: Arc<Grammar>, scanner: Option<Scanner>, hints: &ResolvedHints) -> Self {
        let is_told = scanner.as_ref().is_some_and(Scanner::ignores_case)
            || hints.keywords.iter().any(|keywords| keywords.ignore_case);
        Self {
            scanner,
            only_by_kind: hints.only_by_kind.clone(),
            grammar,
            ignores_case: if is_told {
                true.into()
            } else {
                OnceLock::new()
            },
            semicolon_parts_items: OnceLock::new(),
            list_rules: OnceLock::new(),
        }
    }

    pub fn list_rules(&self) -> &ListRules {
        self.list_rules
            .get_or_init(|| ListRules::new(&self.grammar, self.symbol_of(b"(")))
    }

    /// Whether the mark may stand between a list's items. C's semicolon ends one, and parts none.
    pub fn may_part_items(&self, mark: u8) -> bool {
        let parts_items = || {
            let semicolon = self.symbol_of(b";");
            self.grammar.rules.iter().any(|rule| match rule.rhs[..] {
                [list, between, _, ..] if list == rule.lhs => Some(between) == semicolon,
                [.., _, between, list] if list == rule.lhs => Some(between) == semicolon,
                _ => false,
            })
        };
        mark == b',' || mark == b';' && *self.semicolon_parts_items.get_or_init(parts_items)
    }

    /// With no option to say so, a scanner may still spell its keywords `[Ii][Ff]`, or look them up
    /// by `strcasecmp`. So the tokens' names are tried as words, in either case.
    pub fn ignores_case(&self) -> bool {
        *self.ignores_case.get_or_init(|| {
            let names = ["qzx", "QZX"].map(|word| self.tokens(word.as_bytes()));
            let votes = self.grammar.terminals().filter_map(|id| {
                let word = self
                    .grammar
                    .symbol(id)
                    .name
                    .rsplit('_')
                    .find(|it| it.len() > 1)?;
                let own = vec![Kind(id.0 as u16)];
                let spellings = [word.to_ascii_lowercase(), word.to_ascii_uppercase()];
                let [lower, upper] = spellings.map(|it| self.tokens(it.as_bytes()) == own);
                ((lower || upper) && !names.contains(&own)).then_some(if lower == upper {
                    1
                } else {
                    -1
                })
            });
            votes.take(MAX_KEYWORDS).sum::<i32>() > 0
        })
    }

    /// Whether two tokens need something between them, as `&` and `&` do in C.
    pub fn would_join(&self, left: &[u8], right: &[u8]) -> bool {
        let are_words = [left.last(), right.first()]
            .iter()
            .all(|it| it.is_some_and(|&it| is_word(it)));
        are_words || {
            let [joined, parted] =
                [&b""[..], b" "].map(|gap| self.tokens(&[left, gap, right].concat()));
            joined.len() == 1 && parted.len() == 2
        }
    }

    /// The token of a keyword. Any other words, such as a name or free text, have none.
    pub fn keyword(&self, words: &[u8]) -> Option<Kind> {
        let tokens = self.tokens(words);
        let is_keyword = [&b"qzx"[..], b"qzx qzx"]
            .iter()
            .all(|it| self.tokens(it) != tokens);
        tokens
            .first()
            .copied()
            .filter(|_| tokens.len() == 1 && is_keyword)
    }

    /// The length of the comment that the text starts with, if it does.
    pub fn comment_length(&self, text: &[u8]) -> Option<usize> {
        let lexemes = self.scan(text)?;
        let first = lexemes.at(INDENT.len());
        (lexemes.kinds[first] == Kind::COMMENT)
            .then(|| (lexemes.span(first).end - INDENT.len()).min(text.len()))
    }

    /// Whether the scanner skips the start of the text, and not as a comment.
    pub fn skips_start(&self, text: &[u8]) -> bool {
        let first = self.scan(text).map(|it| it.kinds[it.at(INDENT.len())]);
        matches!(first, Some(Kind::SKIP | Kind::DIRECTIVE))
    }

    fn symbol_of(&self, mark: &[u8]) -> Option<SymbolId> {
        self.tokens(mark)
            .first()
            .map(|kind| SymbolId(kind.0.into()))
    }

    /// Those that are not blank.
    fn tokens(&self, text: &[u8]) -> Vec<Kind> {
        let Some(lexemes) = self.scan(text) else {
            return Vec::new();
        };
        let is_real = |&index: &usize| {
            let span = lexemes.span(index);
            let [start, end] =
                [span.start, span.end].map(|it| it.saturating_sub(INDENT.len()).min(text.len()));
            lexemes.kinds[index].is_token() && !text[start..end].trim_ascii().is_empty()
        };
        (0..lexemes.len())
            .filter(is_real)
            .map(|index| lexemes.kinds[index])
            .collect()
    }

    fn scan(&self, text: &[u8]) -> Option<Lexemes> {
        Some(
            self.scanner
                .as_ref()?
                .lexemes_in(None, &[INDENT, text, b"\n"].concat()),
        )
    }
}
