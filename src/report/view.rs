//! One self-contained page that shows a parse. Its files are in `page/src`.

mod command;
mod data;

use std::io::{self, Write};

pub(crate) use command::QueryCommand;

use super::Trace;
use crate::tree::Shape;

/// The largest source that gets a page, which is then some tens of megabytes.
pub(crate) const MAX_VIEWED_BYTES: usize = 2 << 20;

const PAGE: &str = include_str!("../../page/src/page.html");
const STYLE: &str = include_str!("../../page/src/style.css");
/// Each comes after those that it imports.
const MODULES: [&str; 17] = [
    include_str!("../../page/src/data.js"),
    include_str!("../../page/src/dom.js"),
    include_str!("../../page/src/rows.js"),
    include_str!("../../page/src/tree.js"),
    include_str!("../../page/src/history.js"),
    include_str!("../../page/src/paths.js"),
    include_str!("../../page/src/search.js"),
    include_str!("../../page/src/drag.js"),
    include_str!("../../page/src/source.js"),
    include_str!("../../page/src/finder.js"),
    include_str!("../../page/src/problems.js"),
    include_str!("../../page/src/splitters.js"),
    include_str!("../../page/src/outline.js"),
    include_str!("../../page/src/diagram.js"),
    include_str!("../../page/src/explorer.js"),
    include_str!("../../page/src/player.js"),
    include_str!("../../page/src/main.js"),
];

pub(crate) fn write_page(
    trace: &Trace,
    file: &str,
    query: &QueryCommand,
    out: &mut impl Write,
) -> io::Result<()> {
    // Without a `<`, nothing in the data can end its element or start a comment.
    let data = serde_json::to_string(&data::Data::of(trace, file, query))?.replace('<', "\\u003c");
    // A page opened from a file cannot import, so the modules become one.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let mut rest = PAGE;
    for (slot, content) in [
        ("/* style */", STYLE),
        ("/* data */", &data),
        ("/* script */", &script),
    ] {
        let (before, after) = rest.split_once(slot).expect("the page has each slot");
        write!(out, "{before}{content}")?;
        rest = after;
    }
    out.write_all(rest.as_bytes())
}

/// As `--shape` takes it.
pub(crate) fn shape_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Full => "full",
        Shape::Flat => "flat",
        Shape::Compact => "compact",
    }
}
