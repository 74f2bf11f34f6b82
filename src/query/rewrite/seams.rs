//! Tokens that join where two pieces of text meet, and the spaces that keep them apart.
//!
//! Only the scanner knows what joins, so it is learnt by trying. Once `-` and `-` are seen to join,
//! every seam between these two gets a space. One join can hide or fake later ones, as when it
//! opens a comment, so each draft teaches only its first.
//!
//! Inside a template, a join may be meant. `p_{.}` makes a longer name. In `"{.}"` and `/*{.}*/` a
//! space does not part the hole from its neighbours, which shows that it is being quoted.

use std::ops::Range;

use rustc_hash::FxHashSet;
use yaxx_text::source::{Kind, Lexemes, is_word};

use super::draft::Draft;
use super::fault::{Fault, Problem};

/// What meets at a seam. Where several do, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Joint {
    /// The template's own text and a hole, by its number.
    BeforeHole(usize),
    AfterHole(usize),
    /// A hole and the one before it.
    BetweenHoles(usize),
    /// The edge of a replacement, or a bracket that was added. Nothing may join across these.
    Firm,
}

pub(super) struct Seam {
    edit: usize,
    joint: Joint,
    /// The bytes on either side, with one letter standing for all that make up words.
    sides: [u8; 2],
    /// The space that was put in, or else empty.
    pub span: Range<usize>,
}

/// What has been learnt so far.
#[derive(Default)]
pub(super) struct Spacing {
    spaced: FxHashSet<(Joint, [u8; 2])>,
    quoted: FxHashSet<Joint>,
}

const WORD: u8 = b'a';

impl Spacing {
    pub fn seam(&self, edit: usize, joint: Joint, sides: [u8; 2], offset: usize) -> Seam {
        let sides = sides.map(|byte| if is_word(byte) { WORD } else { byte });
        let is_spaced = self.spaced.contains(&(joint, sides)) && !self.quoted.contains(&joint);
        Seam {
            edit,
            joint,
            sides,
            span: offset..offset + usize::from(is_spaced),
        }
    }

    /// Whether something was learnt from the draft's first unwanted join; false if it has none.
    /// Recovery merges the tokens that it skips, so for these `scan` gives the scanner's own.
    pub fn learn(
        &mut self,
        draft: &Draft,
        parsed: &Lexemes,
        scan: impl Fn() -> Lexemes,
    ) -> Result<bool, Fault> {
        let mut scanned = None;
        for seam in &draft.seams {
            let joined = match seam.lexeme_across(parsed, &draft.text) {
                Some((kind, _)) if kind.is_error() => {
                    seam.lexeme_across(scanned.get_or_insert_with(&scan), &draft.text)
                }
                joined => joined,
            };
            let Some((kind, span)) = joined else {
                continue;
            };
            let is_pasted = matches!(seam.joint, Joint::BeforeHole(_) | Joint::AfterHole(_))
                && kind.is_token()
                && seam.sides.contains(&WORD);
            if is_pasted || self.quoted.contains(&seam.joint) {
                continue;
            }
            return match seam.joint {
                _ if seam.span.is_empty() => Ok(self.spaced.insert((seam.joint, seam.sides))),
                Joint::Firm => Err(Fault::new(seam.edit, Problem::Joined, span)),
                joint => Ok(self.quoted.insert(joint)),
            };
        }
        Ok(false)
    }
}

impl Seam {
    /// The lexeme that reaches over the seam or into its space, unless it is all blank.
    fn lexeme_across(&self, lexemes: &Lexemes, text: &[u8]) -> Option<(Kind, Range<usize>)> {
        let lexeme = lexemes.at(self.span.start);
        let span = lexemes.span(lexeme);
        (span.start < self.span.end && !text[span.clone()].trim_ascii().is_empty())
            .then(|| (lexemes.kinds[lexeme], span))
    }
}
