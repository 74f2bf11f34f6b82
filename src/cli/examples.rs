//! The examples that end each command's `--help`.

use clap::Command;

const MAIN: &[[&str; 2]] = &[
    [
        "--grammar ansic.y main.c > main.xml",
        "The parse tree of a C file",
    ],
    [
        "-g calc.y -l calc.l --pretty input",
        "With your own grammar and scanner",
    ],
    ["unparse main.xml", "The source again, byte for byte"],
    ["--out-dir xml src", "Every source file in a folder"],
    ["--archive src -o all.xml", "The same as one document"],
    ["check src", "A round trip, for CI"],
    ["query -p 'exit($STATUS)' src", "Search by a code pattern"],
    ["query //function_definition src", "Search by XPath"],
];

const STATUSES: &str =
    "Exit status: 0 success; 1 syntax errors, a failed check or no match; 2 trouble.";

/// Each starts with its command's name.
const OF_COMMANDS: &[[&str; 2]] = &[
    ["dtd -g calc.y -o calc.dtd", "For the full shape"],
    ["dtd -g ansic --shape flat", "Each shape has its own"],
    ["dtd -g ansic --archive", "For an archive of C files"],
    ["xsl -o yaxx.xsl", "Then: xsltproc yaxx.xsl main.xml"],
    [
        "unparse main.xml -o copy.c",
        "The source, in its own encoding",
    ],
    ["unparse all.xml --out-dir copy", "The files of an archive"],
    [
        "check src",
        "Each file whose extension has a bundled grammar",
    ],
    ["check -g calc.y --recover input", "With every syntax error"],
    [
        "check -g calc.y --deny-warnings input",
        "Fail a tree that rests on a guess",
    ],
    [
        "query -p 'strcpy($TO, $FROM)' src",
        "Each match, as file:line:column:text",
    ],
    ["query //function_definition src", "The same by XPath"],
    [
        "query --count '//IDENTIFIER[.=\"main\"]' src",
        "How many in each file",
    ],
    [
        "rewrite -p 'return $X;' --with 'return check($X);' src",
        "As a diff",
    ],
    [
        "rewrite '//IDENTIFIER[.=\"main\"]' --with start src",
        "The same by XPath",
    ],
    [
        "rewrite //NUM --with '({.})' -g calc.y --in-place input",
        "Saved",
    ],
    ["lint", "The current folder"],
    ["lint --format github", "For CI"],
    ["lint --fix src", "Saves the rules' fixes"],
    [
        "annotate -n my=urn:my main.xml //IDENTIFIER 'size=string-length()'",
        "Adds my:size",
    ],
    [
        "report -g calc.y",
        "Conflicts with examples, and other problems",
    ],
    ["report -g calc.y --deny-warnings --format json", "For CI"],
    ["tokens -g calc.y input", "What the scanner makes of a file"],
    ["trace -g calc.y input", "What the parser does with it"],
    [
        "view main.c -o main.html",
        "Then open the page in a browser",
    ],
    ["skeleton -o yaxx.c", "Then: bison -S ./yaxx.c calc.y"],
    [
        "from-dtd book.dtd -o book",
        "Then: yaxx -g book.y chapter.xml",
    ],
    ["languages", "The names that --grammar takes"],
    ["completions bash -o yaxx.bash", "Then: source yaxx.bash"],
    ["man --out-dir man1", "Then: man -l man1/yaxx.1"],
];

/// Gives them to yaxx and to each of its commands.
pub(super) fn attach(command: Command) -> Command {
    let with_own = |command: Command| {
        let is_own = |[call, _]: &&[&str; 2]| call.split(' ').next() == Some(command.get_name());
        let text = listing(OF_COMMANDS.iter().filter(is_own));
        command.after_help(text)
    };
    let text = format!("{}\n{STATUSES}", listing(MAIN.iter()));
    command.after_help(text).mut_subcommands(with_own)
}

fn listing<'a>(examples: impl Iterator<Item = &'a [&'a str; 2]> + Clone) -> String {
    let width = examples.clone().map(|[call, _]| call.len()).max();
    let width = width.unwrap_or(0);
    let lines = examples.map(|[call, purpose]| format!("  yaxx {call:width$}  # {purpose}\n"));
    "Examples:\n".to_owned() + &lines.collect::<String>()
}
