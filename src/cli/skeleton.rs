//! `yaxx skeleton`: the files of `skeleton/`, joined into the one that Bison takes.

use super::console::Outcome;
use super::options::OutputArgs;

macro_rules! parts {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../skeleton/", $name)))),*]
    };
}

const MAIN: &str = include_str!("../../skeleton/yaxx.m4");

const PARTS: &[(&str, &str)] = &parts![
    "checks.m4",
    "events.h",
    "flex_hook.h",
    "glue.m4",
    "host.c",
    "runtime.c",
    "runtime/document.c",
    "runtime/grouping.c",
    "runtime/host.h",
    "runtime/list.c",
    "runtime/matches.c",
    "runtime/names.c",
    "runtime/text.c",
    "runtime/tree.c",
    "runtime/writer.c",
];

pub(super) fn run(output: &OutputArgs) -> Outcome {
    output.print(&with_parts(MAIN))
}

/// Puts each part in the place of its `#include` line.
fn with_parts(text: &str) -> String {
    let expand = |line| included_part(line).map_or_else(|| line.to_owned(), with_parts) + "\n";
    text.lines().map(expand).collect()
}

fn included_part(line: &str) -> Option<&'static str> {
    let wanted = line.strip_prefix("#include \"")?.strip_suffix('"')?;
    let (_, part) = PARTS.iter().find(|(name, _)| *name == wanted)?;
    Some(part)
}
