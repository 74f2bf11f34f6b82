//! `yaxx query`: search source by XPath.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::console::{self, Outcome, Trouble};
use super::inputs::Source;
use super::search::{SearchArgs, Searched, in_file};
use crate::diagnostic::{Diagnostic, Position, printable};
use crate::query::{
    Context, Document, Evaluator, Filler, MAX_RESULT_BYTES, Node, Template, TreeDocument, Value,
    XPath, write,
};
use crate::source::Lines;
use crate::tree::Tree;

/// grep's colours.
const FILE: &str = "35";
const NUMBER: &str = "32";
const MATCH: &str = "1;31";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print how many matches each file has
    #[arg(short, long, group = "form")]
    count: bool,
    /// Print only the names of the files that have a match
    #[arg(long, group = "form")]
    files_with_matches: bool,
    /// Print each match as a line of JSON, with its whole text
    #[arg(long, group = "form")]
    json: bool,
    /// Print each match as XML
    #[arg(long, group = "form")]
    xml: bool,
    /// Print this for each match; {EXPR} is an XPath evaluated there
    #[arg(
        long,
        group = "form",
        value_name = "TEMPLATE",
        allow_hyphen_values = true
    )]
    print: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
}

struct Query<'a> {
    args: &'a Args,
    xpath: XPath,
    template: Option<Template>,
    has_colour: bool,
    has_one_file: bool,
}

/// Prints what was found in one file.
struct Printer<'a, 'o> {
    query: &'a Query<'a>,
    document: &'a TreeDocument<'a>,
    lines: Lines,
    source: &'a Source,
    out: &'o mut dyn Write,
}

/// One file's output, while it waits for its turn.
struct Held<'a>(&'a mut Vec<u8>);

pub(super) fn run(args: &Args) -> Outcome {
    let query = Query {
        args,
        xpath: args.search.xpath()?,
        template: args.print.as_deref().map(Template::new).transpose()?,
        has_colour: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        has_one_file: args.search.inputs.single().is_some(),
    };
    if args.count || args.print.is_some() {
        query
            .xpath
            .require_nodes(if args.count { "--count" } else { "--print" })?;
    }
    let search = args.search.start(&query.xpath, query.template.as_ref())?;
    search.run(|language, source| {
        let job = |tree: &Tree, searched: &mut Searched| query.search(source, tree, searched);
        args.search.with_tree(language, source, source.read()?, job)
    })
}

impl Query<'_> {
    fn search(&self, source: &Source, tree: &Tree, searched: &mut Searched) -> Outcome<bool> {
        let Searched {
            report, warnings, ..
        } = searched;
        let document = TreeDocument::new(tree, self.args.search.positions);
        let evaluator = Evaluator::new(&document);
        let mut out: Box<dyn Write> = if self.has_one_file {
            console::show(&std::mem::take(&mut report.diagnostics));
            Box::new(BufWriter::new(io::stdout().lock()))
        } else {
            Box::new(Held(&mut report.output))
        };
        let mut printer = Printer {
            query: self,
            document: &document,
            lines: Lines::default(),
            source,
            out: &mut out,
        };
        let printed = printer
            .print(&evaluator)
            .and_then(|has_found| out.flush().map(|()| has_found));
        warnings.extend(evaluator.warnings());
        match printed.map_err(io::Error::downcast::<Diagnostic>) {
            Ok(has_found) => Ok(has_found),
            Err(Ok(problem)) => Err(in_file(source, problem).into()),
            // There was something to print, and a closed pipe ends the run quietly.
            Err(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(true),
            Err(Err(error)) => Err(Trouble::writing("standard output")(error)),
        }
    }
}

impl<'a> Printer<'a, '_> {
    /// Returns whether anything was found. A value always is, unless only files' names are asked for.
    fn print(&mut self, evaluator: &Evaluator<'a>) -> io::Result<bool> {
        let Query {
            args,
            xpath,
            template,
            ..
        } = self.query;
        let value = evaluator
            .evaluate(xpath, Context::root())
            .map_err(io::Error::other)?;
        let has_found = value.is_true();
        match (value, template) {
            _ if args.files_with_matches && has_found => self.line(&self.file())?,
            _ if args.files_with_matches => {}
            (Value::Nodes(nodes), _) if args.count => {
                self.value(Value::Number(nodes.len() as f64))?
            }
            (Value::Nodes(nodes), _) if args.json => self.json_lines(&nodes)?,
            (Value::Nodes(nodes), _) if args.xml => self.xml(&nodes)?,
            (Value::Nodes(nodes), Some(template)) => self.filled(&nodes, template, evaluator)?,
            (Value::Nodes(nodes), None) => self.grep_lines(&nodes)?,
            (value, _) => return self.value(value).map(|()| true),
        }
        Ok(has_found)
    }

    fn value(&mut self, value: Value<'a>) -> io::Result<()> {
        let is_bare = matches!(value, Value::Boolean(_))
            || matches!(value, Value::Number(number) if number.is_finite());
        let text = value.into_string(self.document);
        if self.query.args.json {
            let value = if is_bare {
                text.into_owned()
            } else {
                json!(text).to_string()
            };
            return writeln!(
                self.out,
                "{{\"file\":{},\"value\":{value}}}",
                json!(self.source.name())
            );
        }
        if !self.query.has_one_file {
            self.out.write_all(&self.file())?;
            self.out.write_all(b":")?;
        }
        writeln!(self.out, "{text}")
    }

    fn grep_lines(&mut self, nodes: &[Node]) -> io::Result<()> {
        let file = self.file();
        for &node in nodes {
            let Position { line, column } = self.position(self.document.span(node).start);
            let source = self.document.source(node);
            let first_line =
                &source[..memchr::memchr2(b'\n', b'\r', &source).unwrap_or(source.len())];
            self.out.write_all(&file)?;
            if self.query.has_colour {
                let [line, column] =
                    [line, column].map(|number| self.paint(NUMBER, &number.to_string()));
                let text = self.paint(MATCH, &String::from_utf8_lossy(first_line));
                writeln!(self.out, ":{line}:{column}:{text}")?;
            } else {
                write!(self.out, ":{line}:{column}:")?;
                self.line(first_line)?;
            }
        }
        Ok(())
    }

    fn json_lines(&mut self, nodes: &[Node]) -> io::Result<()> {
        let (document, file): (&dyn Document, _) = (self.document, json!(self.source.name()));
        for &node in nodes {
            let span = self.document.span(node);
            let (start, end) = (self.position(span.start), self.position(span.end));
            let name = document.qualified_name(node);
            writeln!(
                self.out,
                r#"{{"file":{file},"line":{},"column":{},"end-line":{},"end-column":{},"name":{},"text":{}}}"#,
                start.line,
                start.column,
                end.line,
                end.column,
                json!(name.strip_prefix("yaxx:").unwrap_or(&name)),
                json!(String::from_utf8_lossy(&self.document.source(node))),
            )?;
        }
        Ok(())
    }

    fn xml(&mut self, nodes: &[Node]) -> io::Result<()> {
        nodes.iter().try_for_each(|&node| {
            write::xml(self.document, node, self.out)?;
            writeln!(self.out)
        })
    }

    fn filled(
        &mut self,
        nodes: &[Node],
        template: &'a Template,
        evaluator: &Evaluator<'a>,
    ) -> io::Result<()> {
        let filler = Filler {
            document: self.document,
            evaluator,
            line_end: b"\n",
            is_exact: false,
        };
        Context::each(nodes).try_for_each(|context| {
            let line = filler.text(template, context).map_err(io::Error::other)?;
            self.line(&line)
        })
    }

    fn line(&mut self, text: &[u8]) -> io::Result<()> {
        self.out.write_all(text)?;
        writeln!(self.out)
    }

    /// For another program, the name keeps its bytes even if they are not UTF-8.
    fn file(&self) -> Vec<u8> {
        match self.source.path() {
            Some(path) if !self.query.has_colour => path.as_os_str().as_encoded_bytes().to_vec(),
            _ => self.paint(FILE, &self.source.name()).into_bytes(),
        }
    }

    fn position(&self, offset: usize) -> Position {
        self.lines.position(&self.document.tree.text, offset)
    }

    fn paint(&self, colour: &str, text: &str) -> String {
        if self.query.has_colour {
            format!("\x1B[{colour}m{}\x1B[0m", printable(text))
        } else {
            text.to_owned()
        }
    }
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_RESULT_BYTES {
            let problem = Diagnostic::error(format!(
                "the matches take more than {} GiB",
                MAX_RESULT_BYTES >> 30
            ));
            return Err(io::Error::other(
                problem.note("there is no limit if this is the only file"),
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
