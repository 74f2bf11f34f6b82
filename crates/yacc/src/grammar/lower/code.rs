//! Collects the blocks of code, and the directives that concern only the generated parser.
//!
//! The yaccs differ in the syntax of these, so an argument that does not fit is passed over.

use yaxx_text::files::Span;

use super::Lowering;
use crate::grammar::code::Section;
use crate::grammar::syntax::standard_spelling;

impl Lowering<'_> {
    /// `%{ ... %}`
    pub fn prologue(&mut self, span: Span) {
        let draft = &mut self.draft.code;
        let section = if draft.code.union_members.is_empty() {
            Section::BeforeUnion
        } else {
            Section::AfterUnion
        };
        draft.blocks.push((section, inside(span, 2)));
    }

    pub fn directive_about_code(&mut self, directive: Span, arguments: &[Span]) {
        let text = self.text;
        let starting_with = |opener: char| {
            let spans = arguments.iter();
            let spans = spans.filter(move |&&span| text[span].starts_with(opener));
            spans.map(|&span| inside(span, 1))
        };
        let mut blocks = starting_with('{');
        let string = starting_with('"').next().map(|span| &text[span]);
        let draft = &mut self.draft.code;
        let code = &mut draft.code;
        match standard_spelling(&text[directive][1..]).as_str() {
            "code" => {
                let section = match arguments.first().map(|&span| &text[span]) {
                    Some("top") => Section::Top,
                    Some("requires") => Section::Requires,
                    Some("provides") => Section::Provides,
                    _ => Section::Plain,
                };
                draft.blocks.extend(blocks.map(|span| (section, span)));
            }
            "union" => code.union_members.extend(blocks),
            "initial-action" => code.initial_action = blocks.next(),
            "parse-param" => code.parse_parameters.extend(blocks),
            "lex-param" => code.lex_parameters.extend(blocks),
            "param" => {
                code.parse_parameters.extend(blocks.clone());
                code.lex_parameters.extend(blocks);
            }
            "name-prefix" => code.prefix = string.map(str::to_owned),
            "pure-parser" => code.is_pure = true,
            "locations" => code.has_locations = true,
            "language" => draft.language = string.map(str::to_ascii_lowercase),
            _ => {}
        }
    }

    /// To Bison, `@$` or `@1` in an action is as good as `%locations`.
    pub fn note_locations(&mut self, action: Span) {
        let mut after_signs = self.text[action].split('@').skip(1);
        self.draft.code.code.has_locations |=
            after_signs.any(|rest| rest.starts_with(|c: char| c == '$' || c.is_ascii_digit()));
    }
}

/// Without a delimiter of `width` bytes at each end.
fn inside(span: Span, width: usize) -> Span {
    let start = span.start + width;
    span.file.span(start..(span.end - width).max(start))
}
