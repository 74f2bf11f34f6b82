//! A hand-written scanner for a language whose blocks are made by indentation.
//!
//! ```sh
//! cargo run --example indentation [FILE]
//! ```

use std::collections::VecDeque;
use std::ops::Range;

use yaxx::{Diagnostic, Language, Loader, Scanner, Shape, Source, Token, Tree, Trivia};

const GRAMMAR: &str = "
%token WORD NEWLINE INDENT DEDENT
%%
items: %empty | items item;
item: words NEWLINE | words ':' NEWLINE block;
words: WORD | words WORD;
block: INDENT items DEDENT;
";

const SAMPLE: &str = "\
breakfast:
  porridge  # with salt

  drinks:
    black tea
lunch
";

/// Reads a line at a time. It says nothing of white space, which the tree still keeps.
struct Indentation<'a> {
    source: &'a Source,
    offset: usize,
    /// The widths of the open blocks.
    widths: Vec<usize>,
    ready: VecDeque<Result<Token<'a>, Diagnostic>>,
}

fn main() -> Result<(), yaxx::Error> {
    let source = match std::env::args_os().nth(1) {
        Some(path) => Source::read(path)?,
        None => Source::from(SAMPLE),
    };
    print!("{}", parse(&language()?, &source)?.xml().pretty(true));
    Ok(())
}

fn language() -> Result<Language, yaxx::Error> {
    Loader::from_text(GRAMMAR).without_scanner().load()
}

fn parse(language: &Language, source: &Source) -> Result<Tree, yaxx::Error> {
    let scanner = Indentation {
        source,
        offset: source.start(),
        widths: Vec::new(),
        ready: VecDeque::new(),
    };
    let parser = language.parser().shape(Shape::Flat);
    parser.parse_with(source, scanner)
}

impl<'a> Scanner<'a> for Indentation<'a> {
    fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>> {
        while self.ready.is_empty() && self.peek().is_some() {
            self.line();
        }
        if self.ready.is_empty() {
            self.indent_to(0);
        }
        self.ready.pop_front()
    }
}

impl Indentation<'_> {
    fn line(&mut self) {
        let width = self.blanks().len();
        let has_words = !matches!(self.peek(), None | Some(b'#' | b'\r' | b'\n'));
        if has_words {
            self.indent_to(width);
        }
        while let Some(byte) = self.peek().filter(|&byte| !is_line_end(byte)) {
            let token = match byte {
                b'#' => {
                    let comment = self.take_while(|byte| !is_line_end(byte));
                    self.source.trivia(Trivia::Comment, comment)
                }
                b':' => self.source.token(":", self.take(1)),
                _ => {
                    let word = self.take_while(|byte| !b" \t\r\n#:".contains(&byte));
                    self.source.token("WORD", word)
                }
            };
            self.ready.push_back(Ok(token));
            self.blanks();
        }
        let end = match &self.source.bytes()[self.offset..] {
            [b'\r', b'\n', ..] => self.take(2),
            rest => self.take(rest.len().min(1)),
        };
        if has_words {
            self.emit("NEWLINE", end);
        }
    }

    /// Opens or closes blocks, with tokens that have no text.
    fn indent_to(&mut self, width: usize) {
        let here = self.offset..self.offset;
        if width > self.width() {
            self.widths.push(width);
            return self.emit("INDENT", here);
        }
        while self.widths.pop_if(|open| *open > width).is_some() {
            self.emit("DEDENT", here.clone());
        }
        if width != self.width() {
            let message = "no open block has this indentation";
            self.ready.push_back(Err(self.source.error(message, here)));
        }
    }

    fn width(&self) -> usize {
        self.widths.last().copied().unwrap_or(0)
    }

    fn emit(&mut self, name: &'static str, span: Range<usize>) {
        self.ready.push_back(Ok(self.source.token(name, span)));
    }

    fn peek(&self) -> Option<u8> {
        self.source.bytes().get(self.offset).copied()
    }

    fn blanks(&mut self) -> Range<usize> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'))
    }

    fn take_while(&mut self, fits: impl Fn(u8) -> bool) -> Range<usize> {
        let rest = self.source.bytes()[self.offset..].iter();
        self.take(rest.take_while(|&&byte| fits(byte)).count())
    }

    fn take(&mut self, length: usize) -> Range<usize> {
        self.offset += length;
        self.offset - length..self.offset
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

#[cfg(test)]
mod tests {
    use yaxx::{Kind, Node, Position};

    use super::*;

    #[test]
    fn blocks_follow_the_indentation_however_the_file_is_saved() {
        let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n"));
        for text in [SAMPLE, &windows, SAMPLE.trim_end()] {
            let tree = parse(&language().unwrap(), &text.into()).unwrap();
            let is_block = |node: &Node| node.kind() == Kind::NonTerminal("block");
            let blocks = tree.root().descendants().filter(is_block);
            let lines = blocks.map(|block| (block.position().line, block.end_position().line));
            assert_eq!(lines.collect::<Vec<_>>(), [(2, 6), (5, 6)]);
            let xml = tree.xml().to_string();
            assert!(xml.contains(r#"<src:skip kind="comment"># with salt</src:skip>"#));
            assert_eq!(yaxx::unparse(xml.as_bytes()).unwrap(), text.as_bytes());
        }
    }

    #[test]
    fn a_line_between_two_levels_is_refused() {
        let error = parse(&language().unwrap(), &"a:\n    b\n  c\n".into()).unwrap_err();
        let problem = &error.diagnostics()[0];
        assert_eq!(problem.message(), "no open block has this indentation");
        assert_eq!(problem.position(), Some(Position { line: 3, column: 3 }));
    }
}
