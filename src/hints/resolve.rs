//! Checks the hints as they are written against a grammar, and turns their names into symbols.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use yaxx_definition::hints::{self, Hints, Name, Pattern};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::branches::Branches;
use super::causes::LikelyCause;
use super::conditions::{Conditions, Slot};
use super::encoding::DeclaredEncoding;
use super::evidence::{Clues, EvidenceRules, Usage};
use super::patterns::Patterns;
use super::resolved::{Declaration, Keywords, OtherReading, Reading, ResolvedHints, Retag};
use super::shortlist::Shortlist;
use super::skipped_code::{SkippedCode, Surroundings};

/// The most that `may-be` may offer for one token.
const MAX_OTHER_READINGS: usize = 256;

type Checked<T> = Result<T, Diagnostic>;

/// If the hints `are_bundled`, their patterns are taken to be good, which saves time at start-up.
pub(crate) fn resolve(
    hints: &Hints,
    grammar: &Grammar,
    are_bundled: bool,
) -> Checked<ResolvedHints> {
    let resolver = Resolver {
        grammar,
        patterns: Patterns::new(&hints.patterns, are_bundled),
        evidence: hints.names.as_ref().map_or(&[], |names| &names.evidence),
    };
    if let Some(extra) = resolver.evidence.get(Clues::BITS as usize) {
        let message = format!("`evidence` has more than {} entries", Clues::BITS);
        return Err(Diagnostic::error(message).at(extra.of.span()));
    }
    let mut resolved = ResolvedHints {
        first_token: hints
            .first_token
            .as_ref()
            .map(|name| resolver.token(name))
            .transpose()?,
        ignored: each(&hints.ignore, |name| resolver.token(name))?,
        keywords: each(&hints.keywords, |keywords| resolver.keywords(keywords))?,
        branches: hints
            .branches
            .as_ref()
            .map(|branches| resolver.branches(branches))
            .transpose()?,
        retags: resolver.shortlist(each(&hints.retag, |retag| resolver.retag(retag))?),
        skipped_code: each(&hints.skipped_code, |hint| resolver.skipped_code(hint))?,
        only_by_kind: each(&hints.only_by_kind, |name| resolver.nonterminal(name))?,
        likely_causes: each(&hints.likely_cause, |cause| resolver.likely_cause(cause))?,
        declared_encoding: (hints.declared_encoding.as_ref())
            .map(|pattern| resolver.declared_encoding(pattern))
            .transpose()?,
        ..ResolvedHints::default()
    };
    if let Some(names) = &hints.names {
        let token = resolver.token(&names.token)?;
        resolved.name_token = Some(token);
        resolved.not_after = each(&names.not_after, |name| resolver.token(name))?;
        let guesses = each(&names.guess, |guess| {
            let conditions = resolver.conditions(&guess.matches, &guess.after, &guess.before)?;
            Ok(Retag {
                token,
                conditions: resolver.with_clues(
                    conditions,
                    &guess.known_as,
                    &guess.not_known_as,
                )?,
                becomes: resolver.token(&guess.r#as)?,
            })
        })?;
        resolved.guesses = resolver.shortlist(guesses);
        resolved.evidence = resolver.evidence_rules(&names.definition)?;
        resolved.scopes = each(&names.scopes, |name| resolver.nonterminal(name))?;
        resolved.declarations = each(&names.declare, |declare| resolver.declaration(declare))?;
    }
    for may_be in &hints.may_be {
        resolver.add_readings(may_be, &mut resolved)?;
    }
    resolved.reach = resolved.greatest_reach();
    resolved.has_retag = vec![false; grammar.symbols.len()];
    for retag in resolved.retags.all() {
        resolved.has_retag[retag.token.index()] = true;
    }
    Ok(resolved)
}

fn each<T, U>(items: &[T], resolve: impl FnMut(&T) -> Checked<U>) -> Checked<Vec<U>> {
    items.iter().map(resolve).collect()
}

struct Resolver<'a> {
    grammar: &'a Grammar,
    patterns: Patterns<'a>,
    evidence: &'a [hints::Evidence],
}

impl Resolver<'_> {
    fn keywords(&self, hint: &hints::Keywords) -> Checked<Keywords> {
        let token = self.token(&hint.token)?;
        let fold = |spelling: &str| {
            if hint.ignore_case {
                spelling.to_ascii_lowercase()
            } else {
                spelling.to_owned()
            }
        };
        let mut spellings = FxHashMap::default();
        let candidates = match &hint.r#type {
            Some(tag) => self.typed(tag)?,
            None => self
                .grammar
                .terminals()
                .filter(|&other| other > SymbolId::UNDEFINED && other != token)
                .collect(),
        };
        let patterns = each(&hint.names, |pattern| {
            let problem = || Diagnostic::error("a pattern of names needs a `*`").at(pattern.span());
            let (prefix, suffix) = pattern.get_ref().split_once('*').ok_or_else(problem)?;
            Ok((prefix.to_owned(), suffix.to_owned()))
        })?;
        for keyword in candidates {
            let name = self.grammar.symbol(keyword).name.as_str();
            let spelling = patterns
                .iter()
                .find_map(|(prefix, suffix)| name.strip_prefix(prefix)?.strip_suffix(suffix));
            if let Some(spelling) =
                spelling.or((patterns.is_empty() && hint.r#type.is_some()).then_some(name))
            {
                spellings.insert(fold(spelling).into_bytes(), keyword);
            }
        }
        for (spelling, name) in &hint.spellings {
            let keyword = self.token(name)?;
            spellings.insert(fold(spelling).into_bytes(), keyword);
        }
        if spellings.is_empty() {
            return Err(
                Diagnostic::error("`names`, `type` and `spellings` give no keyword")
                    .at(hint.token.span()),
            );
        }
        Ok(Keywords {
            token,
            spellings,
            ignore_case: hint.ignore_case,
        })
    }

    fn declared_encoding(&self, hint: &Pattern) -> Checked<DeclaredEncoding> {
        let pattern = self.patterns.start_with_groups(hint)?;
        if pattern.captures_len() != 2 {
            let problem = Diagnostic::error("this needs one group, around the encoding's name");
            return Err(problem.at(hint.span()).note("write any other as (?:...)"));
        }
        Ok(DeclaredEncoding { pattern })
    }

    fn likely_cause(&self, hint: &hints::LikelyCause) -> Checked<LikelyCause> {
        if hint.line.is_none() && hint.file.is_none() && hint.message.is_none() {
            let problem = Diagnostic::error("a likely cause needs `line`, `file` or `message`");
            return Err(problem.at(hint.note.span()));
        }
        let check = |pattern| self.patterns.anywhere(pattern);
        Ok(LikelyCause {
            note: hint.note.get_ref().clone(),
            line: hint.line.as_ref().map(check).transpose()?,
            file: hint.file.as_ref().map(check).transpose()?,
            message: hint.message.as_ref().map(check).transpose()?,
        })
    }

    fn branches(&self, hint: &hints::Branches) -> Checked<Branches> {
        let pairs = each(&hint.brackets, |pair| match &split(pair, ' ')[..] {
            [open, close] => Ok([(self.token(open)?, 1), (self.token(close)?, -1)]),
            _ => Err(
                Diagnostic::error("a pair of brackets is two tokens, as in \"'(' ')'\"")
                    .at(pair.span()),
            ),
        });
        let start = |pattern| self.patterns.start(pattern);
        Ok(Branches {
            open: start(&hint.open)?,
            next: start(&hint.next)?,
            close: start(&hint.close)?,
            never: hint.never.as_ref().map(start).transpose()?,
            brackets: pairs?.concat(),
            prose: each(&hint.prose, |name| self.token(name))?,
        })
    }

    fn skipped_code(&self, hint: &hints::SkippedCode) -> Checked<SkippedCode> {
        let start = |pattern| self.patterns.start(pattern);
        let kinds = |names: &[Name]| each(names, |name| Ok(Kind(self.token(name)?.0 as u16)));
        let surroundings = |text: &Name| {
            let names = split(text, ' ');
            let problem =
                || Diagnostic::error("`...` must show where the code stands").at(text.span());
            let gap = names
                .iter()
                .position(|it| it.get_ref() == "...")
                .ok_or_else(problem)?;
            Ok(Surroundings {
                before: kinds(&names[..gap])?,
                after: kinds(&names[gap + 1..])?,
            })
        };
        Ok(SkippedCode {
            kind: match hint.kind {
                hints::CodeHolder::Directive => Kind::DIRECTIVE,
                hints::CodeHolder::Inactive => Kind::INACTIVE,
            },
            start: hint.start.as_ref().map(start).transpose()?,
            head: hint.head.as_ref().map(start).transpose()?,
            condition: hint.condition.clone().map(Name::into_inner),
            within: each(&hint.within, surroundings)?,
            without: each(&hint.without, |name| self.nonterminal(name))?,
            only_here: each(&hint.only_here, |name| self.token(name))?,
        })
    }

    fn retag(&self, hint: &hints::Retag) -> Checked<Retag> {
        let conditions = self.conditions(&hint.matches, &hint.after, &hint.before)?;
        Ok(Retag {
            token: self.token(&hint.token)?,
            conditions: self.with_clues(conditions, &hint.known_as, &hint.not_known_as)?,
            becomes: self.token(&hint.r#as)?,
        })
    }

    fn shortlist(&self, retags: Vec<Retag>) -> Shortlist<Retag> {
        Shortlist::new(retags, self.grammar, |retag| &retag.conditions)
    }

    fn evidence_rules(&self, definition: &Option<Pattern>) -> Checked<Option<EvidenceRules>> {
        let (mut usages, mut directives) = (Vec::new(), Vec::new());
        for (index, hint) in self.evidence.iter().enumerate() {
            let clue = 1 << index;
            let has_neighbours = !hint.after.is_empty() || !hint.before.is_empty();
            let is_usage = has_neighbours || hint.matches.is_some() || hint.repeated;
            let problem = match (&hint.directive, definition) {
                (None, _) if has_neighbours => {
                    usages.push(Usage {
                        clue,
                        conditions: self.conditions(&hint.matches, &hint.after, &hint.before)?,
                        must_repeat: hint.repeated,
                    });
                    continue;
                }
                (Some(directive), Some(_)) if !is_usage => {
                    directives.push((clue, self.patterns.whole(directive)?));
                    continue;
                }
                (None, _) => "evidence needs `directive`, `after` or `before`",
                (Some(_), None) => "`directive` needs a `definition` in [names]",
                (Some(_), Some(_)) => "evidence from a `directive` takes no other condition",
            };
            return Err(Diagnostic::error(problem).at(hint.of.span()));
        }
        let definition = definition.as_ref().map(|start| self.patterns.start(start));
        let rules = EvidenceRules {
            usages: Shortlist::new(usages, self.grammar, |usage| &usage.conditions),
            definition: definition.transpose()?,
            directives,
        };
        Ok((!self.evidence.is_empty()).then_some(rules))
    }

    fn with_clues(
        &self,
        conditions: Conditions,
        known_as: &[Name],
        not_known_as: &[Name],
    ) -> Checked<Conditions> {
        Ok(Conditions {
            known_as: self.clues(known_as)?,
            not_known_as: self.clues(not_known_as)?,
            ..conditions
        })
    }

    /// The entries of `evidence` that show any of these facts.
    fn clues(&self, facts: &[Name]) -> Checked<Clues> {
        facts.iter().try_fold(0, |earlier, fact| {
            let entries = self.evidence.iter().enumerate();
            let showing = entries.filter(|(_, entry)| entry.of.get_ref() == fact.get_ref());
            let clues: Clues = showing.map(|(index, _)| 1 << index).sum();
            if clues == 0 {
                let message = format!("no entry of `evidence` has of = \"{}\"", fact.get_ref());
                return Err(Diagnostic::error(message).at(fact.span()));
            }
            Ok(earlier | clues)
        })
    }

    fn conditions(
        &self,
        matches: &Option<Pattern>,
        after: &[Name],
        before: &[Name],
    ) -> Checked<Conditions> {
        Ok(Conditions {
            spelling: matches
                .as_ref()
                .map(|pattern| self.patterns.whole(pattern))
                .transpose()?,
            after: each(after, |sequence| {
                self.slots(split(sequence, ' ').iter().rev())
            })?,
            before: each(before, |sequence| self.slots(split(sequence, ' ').iter()))?,
            ..Conditions::default()
        })
    }

    fn slots<'n>(&self, names: impl Iterator<Item = &'n Name>) -> Checked<Vec<Slot>> {
        let mut names = names.peekable();
        let mut slots = Vec::new();
        let mut previous = None;
        while let Some(name) = names.next() {
            if name.get_ref() != "..." {
                let choices = each(&split(name, '|'), |choice| {
                    match choice.get_ref().as_str() {
                        "$start" => Ok(SymbolId::END),
                        _ => self.token_or_end(choice),
                    }
                });
                slots.push(Slot::OneOf(choices?));
                previous = Some(name);
                continue;
            }
            let problem = || {
                Diagnostic::error("`...` stands between two brackets, as in \"'(' ... ')'\"")
                    .at(name.span())
            };
            let (open, mut close) = previous.take().zip(names.next()).ok_or_else(problem)?;
            let mut holds = Vec::new();
            if names.next_if(|next| next.get_ref() == "...").is_some() {
                holds = each(&split(close, '|'), |choice| self.token(choice))?;
                close = names.next().ok_or_else(problem)?;
            }
            slots.push(Slot::Enclosed {
                open: self.token(open)?,
                close: self.token(close)?,
                holds,
            });
        }
        Ok(slots)
    }

    fn declaration(&self, hint: &hints::Declare) -> Checked<Declaration> {
        let when = hint.when.as_ref().map(|when| match &split(when, '/')[..] {
            [holder, token] => Ok((self.symbol(holder)?, self.token(token)?)),
            _ => Err(Diagnostic::error(
                "`when` is a symbol and a token, as in \"specifiers/TYPEDEF\"",
            )
            .at(when.span())),
        });
        Ok(Declaration {
            at: self.nonterminal(&hint.at)?,
            through: each(&hint.through, |name| self.nonterminal(name))?,
            when: when.transpose()?,
            remember: hint.remember,
            becomes: self.token(&hint.r#as)?,
        })
    }

    fn add_readings(&self, hint: &hints::MayBe, resolved: &mut ResolvedHints) -> Checked<()> {
        let mut tokens = each(&hint.tokens, |name| self.token(name))?;
        tokens.extend(
            hint.r#type
                .as_ref()
                .map_or(Ok(Vec::new()), |tag| self.typed(tag))?,
        );
        let conditions = self.conditions(&hint.matches, &hint.after, &hint.before)?;
        let conditions =
            Arc::new(self.with_clues(conditions, &hint.known_as, &hint.not_known_as)?);
        for name in &hint.r#as {
            let reading = Reading {
                symbol: self.token(name)?,
                cost: hint.cost.map_or(1, |cost| cost.get().into()),
                remember: hint.remember,
            };
            for &token in &tokens {
                if hint.remember && *resolved.name_token.get_or_insert(token) != token {
                    let message = "`remember` works for one token only, the same as in `names`";
                    return Err(Diagnostic::error(message).at(name.span()));
                }
                let others = resolved.readings.entry(token).or_default();
                if others.len() == MAX_OTHER_READINGS {
                    let message =
                        format!("a token has more than {MAX_OTHER_READINGS} other readings");
                    return Err(Diagnostic::error(message).at(name.span()));
                }
                let conditions = conditions.clone();
                others.push(OtherReading {
                    conditions,
                    reading,
                    even_if_declared: hint.even_if_declared,
                });
            }
        }
        Ok(())
    }

    fn typed(&self, tag: &Name) -> Checked<Vec<SymbolId>> {
        let has_tag =
            |token: &SymbolId| self.grammar.symbol(*token).type_tag.as_ref() == Some(tag.get_ref());
        let tokens = self
            .grammar
            .terminals()
            .filter(|&token| token != SymbolId::END);
        let tokens: Vec<_> = tokens.filter(has_tag).collect();
        if tokens.is_empty() {
            return Err(
                Diagnostic::error(format!("no token has the type <{}>", tag.get_ref()))
                    .at(tag.span()),
            );
        }
        Ok(tokens)
    }

    /// The input must end where its text does, so no hint may make or remove that token.
    fn token(&self, name: &Name) -> Checked<SymbolId> {
        let token = Some(self.token_or_end(name)?).filter(|&token| token != SymbolId::END);
        token.ok_or_else(|| {
            Diagnostic::error("the end of the input can only be named in `before`").at(name.span())
        })
    }

    fn token_or_end(&self, name: &Name) -> Checked<SymbolId> {
        let token = Some(self.symbol(name)?).filter(|&symbol| self.grammar.is_terminal(symbol));
        token.ok_or_else(|| {
            Diagnostic::error(format!("{} is not a token", name.get_ref())).at(name.span())
        })
    }

    fn nonterminal(&self, name: &Name) -> Checked<SymbolId> {
        let nonterminal =
            Some(self.symbol(name)?).filter(|&symbol| !self.grammar.is_terminal(symbol));
        nonterminal.ok_or_else(|| {
            Diagnostic::error(format!("{} is not a non-terminal", name.get_ref())).at(name.span())
        })
    }

    fn symbol(&self, name: &Name) -> Checked<SymbolId> {
        let problem = || {
            Diagnostic::error(format!("the grammar has no symbol {}", name.get_ref()))
                .at(name.span())
        };
        self.grammar.find(name.get_ref()).ok_or_else(problem)
    }
}

/// Splits at each separator that is not in quotes.
fn split(names: &Name, separator: char) -> Vec<Name> {
    let (mut quote, mut is_escaped) = (None, false);
    let pieces = names.get_ref().split(|character| {
        match quote {
            None if character == separator => return true,
            None => quote = Some(character).filter(|mark| matches!(mark, '\'' | '"')),
            Some(mark) if character == mark && !is_escaped => quote = None,
            Some(_) => is_escaped = character == '\\' && !is_escaped,
        }
        false
    });
    pieces
        .filter(|piece| !piece.is_empty())
        .map(|piece| Name::new(names.span(), piece.to_owned()))
        .collect()
}
