//! Content models and their text. They nest only as deeply as `express` lets them.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use crate::xml::format::SYNTAX_PREFIX;

/// A group that is longer than this gets a line for each member.
const WIDTH: usize = 72;

pub(super) type Sequence = Vec<Particle>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Particle {
    Letter(Letter),
    Choice(Vec<Sequence>),
    Optional(Sequence),
    Repeated(Sequence),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Letter {
    Element(SymbolId),
    /// Any number of `src:space` and `src:skip` elements.
    Trivia,
}

/// One of the alternatives, which must start differently. Shared endings are written once.
pub(super) fn choice(mut alternatives: Vec<Sequence>) -> Sequence {
    let is_optional = alternatives.iter().any(Vec::is_empty);
    alternatives.retain(|alternative| !alternative.is_empty());
    let mut merged = Vec::new();
    for group in group_by(alternatives, |alternative| alternative.last().cloned()) {
        match share_ending(group) {
            alone if matches!(alone[..], [Particle::Choice(_)]) => {
                merged.extend_from_slice(alone[0].parts())
            }
            alternative => merged.push(alternative),
        }
    }
    let model = match merged.len() {
        0 | 1 => merged.pop().unwrap_or_default(),
        _ => vec![Particle::Choice(merged)],
    };
    if is_optional && !model.is_empty() {
        vec![Particle::Optional(model)]
    } else {
        model
    }
}

fn share_ending(mut group: Vec<Sequence>) -> Sequence {
    if group.len() == 1 {
        return group.remove(0);
    }
    let shared = |other: &Sequence| {
        let pairs = other.iter().rev().zip(group[0].iter().rev());
        pairs.take_while(|(a, b)| a == b).count()
    };
    let length = group.iter().map(shared).min().unwrap_or(0);
    let mut ending = Sequence::new();
    for alternative in &mut group {
        ending = alternative.split_off(alternative.len() - length);
    }
    [choice(group), ending].concat()
}

/// Groups in the order of their first members.
pub(crate) fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut numbers = FxHashMap::default();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let number = *numbers.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(numbers.len(), Vec::new);
        groups[number].push(item);
    }
    groups
}

/// How many names the model has.
pub(super) fn size(model: &[Particle]) -> usize {
    let inner = |particle: &Particle| particle.parts().iter().map(|part| size(part)).sum();
    model
        .iter()
        .map(|particle| usize::max(inner(particle), 1))
        .sum()
}

/// How deeply parentheses nest inside the model.
pub(super) fn nesting(model: &[Particle]) -> usize {
    let of_particle = |particle: &Particle| {
        let is_choice = matches!(particle, Particle::Choice(_));
        let of_part =
            |part: &Sequence| 1 + usize::from(is_choice && part.len() > 1) + nesting(part);
        particle.parts().iter().map(of_part).max()
    };
    model.iter().filter_map(of_particle).max().unwrap_or(0)
}

/// The text after an element's name in its declaration. A long one starts on a new line.
pub(super) fn render(model: &[Particle], grammar: &Grammar) -> String {
    let text = match model {
        [] => "EMPTY".to_owned(),
        [Particle::Letter(Letter::Trivia)] => "%trivia;".to_owned(),
        _ => render_group(model, grammar),
    };
    if text.len() > WIDTH / 2 {
        format!("\n{text}").replace('\n', "\n    ")
    } else {
        text
    }
}

/// Always in parentheses.
fn render_group(model: &[Particle], grammar: &Grammar) -> String {
    let member = |particle: &Particle| particle.render(grammar);
    match model {
        [choice @ Particle::Choice(_)] => member(choice),
        _ => join(model.iter().map(member).collect(), ","),
    }
}

fn join(members: Vec<String>, separator: &str) -> String {
    let line = members.join(&format!("{separator} "));
    if line.len() <= WIDTH && !line.contains('\n') {
        return format!("({line})");
    }
    let lines = members.join(&format!("{separator}\n")).replace('\n', "\n ");
    format!("({})", lines.replace(",\n %trivia;,\n", ", %trivia;,\n"))
}

impl Particle {
    fn parts(&self) -> &[Sequence] {
        match self {
            Self::Letter(_) => &[],
            Self::Choice(alternatives) => alternatives,
            Self::Optional(inner) | Self::Repeated(inner) => std::slice::from_ref(inner),
        }
    }

    fn render(&self, grammar: &Grammar) -> String {
        let alternative = |sequence: &Sequence| match &sequence[..] {
            [only] => only.render(grammar),
            _ => render_group(sequence, grammar),
        };
        match self {
            Self::Letter(Letter::Trivia) => "%trivia;".to_owned(),
            Self::Letter(Letter::Element(id)) => {
                format!(
                    "{SYNTAX_PREFIX}:{}",
                    grammar.symbol(*id).element.as_deref().unwrap_or_default()
                )
            }
            Self::Choice(alternatives) => {
                join(alternatives.iter().map(alternative).collect(), " |")
            }
            Self::Optional(inner) => render_group(inner, grammar) + "?",
            Self::Repeated(inner) => render_group(inner, grammar) + "*",
        }
    }
}
