//! The elements that a document can hold, each with its smallest automaton. Leaving out the rest
//! changes no verdict, and spares the grammar useless rules.

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::{Diagnostic, printable};
use yaxx_text::steps::Steps;

use super::automata::{self, Automaton, MAX_STATES};
use super::files::EntityFiles;
use super::model::{Child, Content, Dtd, Element, ElementId, Particle};
use crate::xml::{Budget, reachable};

/// For building and minimising all automata, which can be exponentially larger than their models.
const MAX_STEPS: u64 = 20_000_000;
/// For all smallest automata together. It bounds the size of the grammar.
const MAX_EDGES: usize = 1_000_000;
/// For the automata as they are first built, which are all held at once.
const MAX_DRAFT_EDGES: usize = 3 * MAX_EDGES;

pub(super) struct Usable {
    pub roots: Vec<ElementId>,
    /// In the order of their declarations.
    pub elements: Vec<(ElementId, Automaton)>,
}

pub(super) fn select(
    dtd: &Dtd,
    root: Option<&str>,
    files: &mut EntityFiles,
) -> Result<Usable, Diagnostic> {
    let automata = completable_automata(dtd).map_err(|id| too_large(&dtd.elements[id], files))?;
    for (element, automaton) in dtd.elements.iter().zip(&automata) {
        if automaton.is_none() {
            files.warn(element.site, Diagnostic::warning(why_unusable(element)));
        }
    }
    let mut roots = wished_roots(dtd, root)?;
    let first = &dtd.elements[roots[0]];
    roots.retain(|&root| automata[root].is_some());
    if roots.is_empty() {
        let message = format!("no document is valid: {}", why_unusable(first));
        return Err(files.locate(first.site, Diagnostic::error(message)));
    }
    let children: Vec<_> = automata.iter().map(child_elements).collect();
    let reached = reachable(roots.clone(), |id| &children[id]);
    let elements = dtd.declared.iter().filter(|id| reached.contains(id));
    let elements = elements.filter_map(|&id| Some((id, automata[id].clone()?)));
    Ok(Usable {
        roots,
        elements: elements.collect(),
    })
}

/// At least one.
fn wished_roots(dtd: &Dtd, root: Option<&str>) -> Result<Vec<ElementId>, Diagnostic> {
    match root {
        None if dtd.declared.is_empty() => Err(Diagnostic::error("the DTD declares no element")),
        None => Ok(dtd.declared.clone()),
        Some(name) => dtd.find_declared(name).map(|id| vec![id]).ok_or_else(|| {
            let name = printable(name);
            Diagnostic::error(format!("the DTD declares no element {name} to be the root"))
        }),
    }
}

/// For each element that can be completed, an automaton with edges only for such elements.
/// The error is the element at which a limit was passed.
fn completable_automata(dtd: &Dtd) -> Result<Vec<Option<Automaton>>, ElementId> {
    let mut budget = Budget {
        steps: Steps::new(MAX_STEPS),
        names: usize::MAX,
    };
    let any = Particle::mixed(&dtd.declared);
    let mut automata = vec![None; dtd.elements.len()];
    let mut draft_edges = 0;
    for (id, element) in dtd.elements.iter().enumerate() {
        automata[id] = match &element.content {
            None => None,
            Some(Content::Empty) => Some(automata::empty()),
            Some(Content::Any) => Some(automata::of_model(&any, &mut budget).ok_or(id)?),
            Some(Content::Model(model)) => Some(automata::of_model(model, &mut budget).ok_or(id)?),
        };
        draft_edges += automata[id].as_ref().map_or(0, edge_count);
        if draft_edges > MAX_DRAFT_EDGES {
            return Err(id);
        }
    }
    let is_completable = completable(&automata);
    let (mut states, mut edges) = (0, 0);
    for (id, slot) in automata.iter_mut().enumerate() {
        let Some(mut automaton) = slot.take().filter(|_| is_completable[id]) else {
            continue;
        };
        for state in &mut automaton.states {
            state.edges.retain(|&(child, _)| match child {
                Child::Text => true,
                Child::Element(child) => is_completable[child],
            });
        }
        let minimal = slot.insert(automaton.minimal(&mut budget).ok_or(id)?);
        states += minimal.states.len();
        edges += edge_count(minimal);
        if states > MAX_STATES || edges > MAX_EDGES {
            return Err(id);
        }
    }
    Ok(automata)
}

fn edge_count(automaton: &Automaton) -> usize {
    automaton.states.iter().map(|state| state.edges.len()).sum()
}

/// Which elements have a finite instance. All automata are searched at once, and an edge waits
/// until its child is known to have one.
fn completable(automata: &[Option<Automaton>]) -> Vec<bool> {
    let mut is_completable = vec![false; automata.len()];
    let mut waiting = vec![Vec::new(); automata.len()];
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = (automata.iter().enumerate())
        .filter_map(|(id, automaton)| automaton.as_ref().map(|it| (id, it, it.start)))
        .collect();
    while let Some((id, automaton, state)) = pending.pop() {
        if is_completable[id] || !seen.insert((id, state)) {
            continue;
        }
        if automaton.states[state].is_final {
            is_completable[id] = true;
            pending.append(&mut waiting[id]);
            continue;
        }
        for &(child, target) in &automaton.states[state].edges {
            let queue = match child {
                Child::Element(child) if !is_completable[child] => &mut waiting[child],
                _ => &mut pending,
            };
            queue.push((id, automaton, target));
        }
    }
    is_completable
}

fn child_elements(automaton: &Option<Automaton>) -> Vec<ElementId> {
    let Some(automaton) = automaton else {
        return Vec::new();
    };
    // A smallest automaton may keep states that cannot be reached.
    let states = automaton.orbits().into_iter().flatten();
    let edges = states.flat_map(|state| &automaton.states[state].edges);
    let element = |&(child, _): &(Child, usize)| match child {
        Child::Text => None,
        Child::Element(id) => Some(id),
    };
    edges.filter_map(element).collect()
}

fn why_unusable(element: &Element) -> String {
    let reason = match element.content {
        None => "is never declared, so no document can hold it",
        Some(_) => "can never be completed: it needs a child that is undeclared or nests for ever",
    };
    format!("the element {} {reason}", element.name)
}

fn too_large(element: &Element, files: &EntityFiles) -> Diagnostic {
    let message = format!(
        "the grammar grows too large at the element {}",
        element.name
    );
    let limits = format!(
        "the automata of all content models may have {MAX_STATES} states and {MAX_EDGES} \
         transitions, and take {MAX_STEPS} steps to build"
    );
    files.locate(element.site, Diagnostic::error(message).note(limits))
}
