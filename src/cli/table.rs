//! `query --csv`: a row for each match, for pandas or a spreadsheet.

use std::io::{self, Write};

use super::console::Outcome;
use crate::{Diagnostic, Matches, Value, Variables, XPath};

/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_STARTS: &[u8] = b"=+-@\t\r\n";

pub(super) struct Table {
    names: Vec<String>,
    pub columns: Vec<XPath>,
}

impl Table {
    /// Each column is `NAME=EXPR`.
    pub fn new(columns: &[String], variables: &Variables) -> Outcome<Self> {
        let mut table = Self {
            names: Vec::new(),
            columns: Vec::new(),
        };
        for column in columns {
            let problem =
                || Diagnostic::error(format!("--csv takes NAME=EXPR, and {column:?} has no `=`"));
            let (name, expression) = column.split_once('=').ok_or_else(problem)?;
            table.names.push(name.to_owned());
            table
                .columns
                .push(XPath::with_variables(expression, variables)?);
        }
        Ok(table)
    }

    pub fn write_header(&self, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer
            .write_record(
                self.names
                    .iter()
                    .map(|name| as_text(name.clone().into_bytes())),
            )
            .map_err(plain)?;
        writer.flush()
    }

    pub fn write_rows(&self, matches: &Matches, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let mut columns = Vec::from_iter(self.columns.iter().map(|xpath| matches.evaluate(xpath)));
        for _ in 0..matches.len() {
            for value in columns.iter_mut().filter_map(Iterator::next) {
                writer
                    .write_field(cell(&value.map_err(io::Error::other)?))
                    .map_err(plain)?;
            }
            writer.write_record(None::<&[u8]>).map_err(plain)?;
        }
        writer.flush()
    }
}

fn cell(value: &Value) -> Vec<u8> {
    match value {
        Value::Nodes(nodes) => as_text(
            nodes
                .iter()
                .next()
                .map_or(Vec::new(), |first| first.bytes().into_owned()),
        ),
        other => as_text(other.to_string().into_bytes()),
    }
}

/// An apostrophe keeps a cell from being run. A number such as `-1.5` needs none.
fn as_text(mut cell: Vec<u8>) -> Vec<u8> {
    let is_number =
        str::from_utf8(&cell).is_ok_and(|it| it.parse::<f64>().is_ok_and(f64::is_finite));
    let starts = [cell.first(), cell.trim_ascii_start().first()];
    if !is_number
        && starts
            .iter()
            .flatten()
            .any(|it| FORMULA_STARTS.contains(it))
    {
        cell.insert(0, b'\'');
    }
    cell
}

/// The writer's own error, by which a closed pipe is known.
fn plain(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
