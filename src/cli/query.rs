//! `yaxx query`: search source by a pattern or by XPath.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use yaxx_text::diagnostic::printable;

use super::console::{self, Outcome, Trouble};
use super::inputs::SourceFile;
use super::search::{Request, SearchArgs, Searched};
use super::table::Table;
use crate::{Diagnostic, Error, Match, Position, Query, Template, Tree, Value};

/// grep's colours.
const FILE: Style = AnsiColor::Magenta.on_default();
const NUMBER: Style = AnsiColor::Green.on_default();
const MATCH: Style = AnsiColor::Red.on_default().bold();

/// Nested matches each repeat their text, so what is printed can grow with the square of the source.
const MAX_HELD_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print how many matches each file has
    #[arg(short, long, group = "form")]
    count: bool,
    /// Print only the names of the files that have a match
    #[arg(long, group = "form")]
    files_with_matches: bool,
    /// Print each match as a line of JSON, with its whole text and its holes
    #[arg(long, group = "form")]
    json: bool,
    /// Print each match as XML
    #[arg(long, group = "form")]
    xml: bool,
    /// Print this for each match. For a pattern it has $NAME and ${EXPR}, for an XPath {EXPR}
    #[arg(
        long,
        group = "form",
        value_name = "TEMPLATE",
        allow_hyphen_values = true
    )]
    print: Option<String>,
    /// Print a table with a row for each match. Give this once for each column
    #[arg(long, group = "form", value_name = "NAME=EXPR")]
    csv: Vec<String>,
    #[command(flatten)]
    search: SearchArgs,
}

struct Job<'a> {
    args: &'a Args,
    request: Request<'a>,
    template: Option<Template>,
    table: Option<Table>,
    has_colour: bool,
    has_one_file: bool,
}

/// Prints what was found in one file.
struct Printer<'a> {
    job: &'a Job<'a>,
    name: String,
    /// The name as it starts a line.
    label: Vec<u8>,
    out: &'a mut dyn Write,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct JsonMatch<'a> {
    file: &'a str,
    line: u64,
    column: u64,
    end_line: u64,
    end_column: u64,
    name: String,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    holes: Option<BTreeMap<String, String>>,
}

#[derive(Serialize)]
struct JsonValue<'a> {
    file: &'a str,
    value: Box<RawValue>,
}

/// One file's output, while it waits for its turn.
struct Held<'a> {
    output: &'a mut Vec<u8>,
    file: &'a SourceFile,
}

pub(super) fn run(args: &Args) -> Outcome {
    let request = args.search.request()?;
    let table = (!args.csv.is_empty()).then(|| Table::new(&args.csv, &request.variables));
    let job = Job {
        args,
        template: args
            .print
            .as_deref()
            .map(|it| request.template(it))
            .transpose()?,
        table: table.transpose()?,
        has_colour: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        has_one_file: request.inputs.single().is_some(),
        request,
    };
    let forms = [
        (args.count, "--count"),
        (job.template.is_some(), "--print"),
        (job.table.is_some(), "--csv"),
    ];
    let user = forms
        .into_iter()
        .find_map(|(is_given, name)| is_given.then_some(name));
    if let (Some(xpath), Some(user)) = (job.request.xpath(), user.or(job.request.narrowing())) {
        xpath.require_nodes(user)?;
    }
    let columns = job.table.as_ref().map_or(&[][..], |table| &table.columns);
    let search = job.request.files(job.template.as_ref(), columns)?;
    if let Some(table) = &job.table {
        table
            .write_header(io::stdout().lock())
            .map_err(Trouble::writing("standard output"))?;
    }
    let is_xpath_enough = !args
        .search
        .may_use_patterns(args.print.iter().chain(&args.csv));
    search.run(job.request.search(), |language, file| {
        let search = |tree: &Tree, searched: &mut Searched| job.search(file, tree, searched);
        let searched =
            args.search
                .with_tree(language, file, file.read()?, is_xpath_enough, search)?;
        Ok(searched.unwrap_or_else(|| job.without_match(file)))
    })
}

impl Job<'_> {
    fn search(&self, file: &SourceFile, tree: &Tree, searched: &mut Searched) -> Outcome<bool> {
        let mut out: Box<dyn Write> = if self.has_one_file {
            console::show(&std::mem::take(&mut searched.report.diagnostics));
            Box::new(BufWriter::new(io::stdout().lock()))
        } else {
            let output = &mut searched.report.output;
            Box::new(Held { output, file })
        };
        let mut printer = Printer {
            job: self,
            name: file.name(),
            label: self.label(file),
            out: &mut out,
        };
        let query = tree.query().positions(self.args.search.positions);
        let printed = (printer.print(&query)).and_then(|has_found| out.flush().map(|()| has_found));
        searched.warnings = query.warnings();
        match printed.map_err(io::Error::downcast::<Error>) {
            Ok(has_found) => Ok(has_found),
            Err(Ok(error)) => Err(error.into()),
            // There was something to print, and a closed pipe ends the run quietly.
            Err(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(true),
            Err(Err(error)) => Err(Trouble::writing("standard output")(error)),
        }
    }

    /// For one of several files.
    fn without_match(&self, file: &SourceFile) -> Searched {
        let mut searched = Searched::default();
        if self.args.count {
            searched.report.output = [&self.label(file)[..], b":0\n"].concat();
        }
        searched
    }

    /// For another program, the name keeps its bytes even if they are not UTF-8.
    fn label(&self, file: &SourceFile) -> Vec<u8> {
        match file.path() {
            _ if self.has_colour => painted(FILE, &file.name()).into_bytes(),
            Some(path) => path.as_os_str().as_encoded_bytes().to_vec(),
            None => file.name().into_bytes(),
        }
    }
}

impl Printer<'_> {
    /// Returns whether anything was found. A value always is, unless only files' names are asked for.
    fn print(&mut self, query: &Query) -> io::Result<bool> {
        let (args, template) = (self.job.args, &self.job.template);
        let request = &self.job.request;
        let value = match request.xpath().filter(|_| request.narrowing().is_none()) {
            Some(xpath) => query.evaluate(xpath),
            None => query.find(request.search()).map(Value::Nodes),
        };
        let value = value.map_err(io::Error::other)?;
        match (&value, template) {
            _ if args.files_with_matches && value.is_true() => line(self.out, &self.label)?,
            _ if args.files_with_matches => {}
            (Value::Nodes(matches), _) if args.count => {
                self.value(&Value::Number(matches.len() as f64))?
            }
            (Value::Nodes(matches), _) if let Some(table) = &self.job.table => {
                table.write_rows(matches, &mut *self.out)?
            }
            (Value::Nodes(matches), Some(template)) => {
                for filled in matches.fill(template) {
                    line(self.out, &filled.map_err(io::Error::other)?)?;
                }
            }
            (Value::Nodes(matches), None) => {
                matches.iter().try_for_each(|found| self.one(&found))?
            }
            _ => return self.value(&value).map(|()| true),
        }
        Ok(value.is_true())
    }

    fn one(&mut self, found: &Match) -> io::Result<()> {
        if self.job.args.xml {
            found.write_xml(&mut *self.out)?;
            return writeln!(self.out);
        }
        if self.job.args.json {
            let (start, end) = (found.position(), found.end_position());
            let holes = (found.holes().into_iter())
                .map(|it| (it.name().to_owned(), it.text().into_owned()));
            let record = JsonMatch {
                file: &self.name,
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                name: found.name(),
                text: found.text(),
                holes: self.job.request.xpath().is_none().then(|| holes.collect()),
            };
            return line(self.out, &serde_json::to_vec(&record)?);
        }
        self.grep_line(found)
    }

    fn grep_line(&mut self, found: &Match) -> io::Result<()> {
        let (Position { line: row, column }, source) = (found.position(), found.bytes());
        let first_line = &source[..memchr::memchr2(b'\n', b'\r', &source).unwrap_or(source.len())];
        self.out.write_all(&self.label)?;
        if self.job.has_colour {
            let [row, column] = [row, column].map(|number| painted(NUMBER, &number.to_string()));
            let text = painted(MATCH, &String::from_utf8_lossy(first_line));
            return writeln!(self.out, ":{row}:{column}:{text}");
        }
        write!(self.out, ":{row}:{column}:")?;
        line(self.out, first_line)
    }

    fn value(&mut self, value: &Value) -> io::Result<()> {
        if self.job.args.json {
            let value = match value {
                // As XPath writes it: 3, where serde would write 3.0.
                Value::Number(number) if number.is_finite() => {
                    RawValue::from_string(value.to_string())
                }
                Value::Boolean(truth) => to_raw_value(truth),
                _ => to_raw_value(&value.to_string()),
            }?;
            let file = &self.name;
            return line(self.out, &serde_json::to_vec(&JsonValue { file, value })?);
        }
        if !self.job.has_one_file {
            self.out.write_all(&self.label)?;
            self.out.write_all(b":")?;
        }
        writeln!(self.out, "{value}")
    }
}

fn line(out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
    out.write_all(text)?;
    writeln!(out)
}

fn painted(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.output.len() + bytes.len() > MAX_HELD_BYTES {
            let message = format!("the matches take more than {} GiB", MAX_HELD_BYTES >> 30);
            let problem = Diagnostic::error(message)
                .about(self.file.name())
                .note("there is no limit if this is the only file");
            return Err(io::Error::other(Error::from(problem)));
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
