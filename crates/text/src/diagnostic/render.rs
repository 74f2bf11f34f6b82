//! How a diagnostic looks to people.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Padding, Renderer, Snippet};

use super::{Diagnostic, Position, Severity};

impl Diagnostic {
    /// The message, each located label in its line, and the notes; without a final newline.
    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = Group::with_title(level.clone().primary_title(printable(&self.message)));
        let notes = self
            .notes
            .iter()
            .map(|note| Level::NOTE.message(printable(note)));

        let mut groups = self.excerpts(&level);
        let Some(mut last) = groups.pop() else {
            return renderer.render(&[title.elements(notes)]);
        };
        if !self.notes.is_empty() {
            last = last.element(Padding).elements(notes);
        }
        groups.push(last);
        // The renderer rules a line under its first group, so that one is left empty.
        groups.insert(0, Group::with_level(level));
        renderer.render(&[title]) + &renderer.render(&groups)
    }

    /// A heading and a snippet for each place. A snippet's own heading would count columns in
    /// the excerpt, which may be clipped.
    fn excerpts<'a>(&'a self, level: &Level<'a>) -> Vec<Group<'a>> {
        let mut groups = Vec::new();
        for (index, label) in self.labels.iter().enumerate() {
            let Some(place) = &label.place else { continue };
            let Position { line, column } = place.position;
            let origin = Origin::path(printable(&place.file))
                .line(line as usize)
                .char_column(column as usize);
            let kind = if index == 0 {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            let text = (!label.text.is_empty()).then(|| printable(&label.text));
            let snippet = Snippet::source(&place.excerpt)
                .line_start(line as usize)
                .annotation(kind.span(place.marked.clone()).label(text));
            groups.push(Group::with_level(level.clone()).element(origin));
            groups.push(Group::with_level(level.clone()).element(snippet));
        }
        groups
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// Replaces the characters that a terminal would obey, other than tab and line feed.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let replace = |character| match character {
        '\t' | '\n' => Some(character),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        _ => Some(character).filter(|character| !character.is_control()),
    };
    text.chars()
        .map(|character| replace(character).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

#[cfg(test)]
mod tests;
