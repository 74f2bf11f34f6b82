//! Parsers built with `yaxx skeleton`. Each is compiled with warnings denied and runs under
//! the sanitizers, and each document that a test gets is valid against the grammar's DTD.

mod builds;
mod examples;
mod parses;
mod scanners;

use crate::support::{Run, Sandbox};

const STRICT: &[&str] = &["-Wall", "-Wextra", "-pedantic", "-Werror"];
const SANITIZED: &[&str] = &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const HOOK: &str = "-DYY_USER_ACTION=YYYAXX_USER_ACTION";

const PROLOGUE: &str = "%code {
#include <stdio.h>
int yylex(void);
void yyerror(const char *message);
void yyerror(const char *message) { fprintf(stderr, \"%s\\n\", message); }
}
%token ID NUM
";
const MAIN: &str = "int main(void) { return yyparse(); }";
const SCANNER_PROLOGUE: &str = "%option noyywrap
%{
#include \"g.tab.h\"
%}
";
/// Flex's own code draws these warnings.
const FLEX_WARNINGS: &[&str] = &[
    "-Wno-unused-function",
    "-Wno-unused-label",
    "-Wno-misleading-indentation",
];

/// `g.y`, perhaps `g.l`, and the program made of them.
struct Project {
    sandbox: Sandbox,
}

impl Project {
    fn new(grammar: &str) -> Self {
        let sandbox = Sandbox::bundled("g.y");
        sandbox.write("g.y", grammar);
        let project = Self { sandbox };
        project.succeed(env!("CARGO_BIN_EXE_yaxx"), &["skeleton", "-o", "yaxx.c"]);
        project
    }

    /// An impure parser and its Flex scanner, less the C that they all need.
    fn pair(grammar: &str, scanner: &str) -> Self {
        let main = if grammar.contains("main(") { "" } else { MAIN };
        let gap = if main.is_empty() { "" } else { "\n%%\n" };
        Self::new(&format!("{PROLOGUE}{grammar}{gap}{main}\n"))
            .scanner(&format!("{SCANNER_PROLOGUE}{scanner}\n"))
    }

    fn scanner(self, scanner: &str) -> Self {
        self.sandbox.write("g.l", scanner);
        self
    }

    /// Tells the interpreter and returns the flag that tells the skeleton.
    fn comments(&self, openers: &str) -> String {
        let hints = format!("[skips]\ncomment = [{openers}]\n");
        self.sandbox.write("g.yaxx", hints);
        format!("-DYYYAXX_COMMENTS={openers}")
    }

    #[track_caller]
    fn hooked(self) -> Self {
        self.build(&[HOOK]);
        self
    }

    #[track_caller]
    fn build(&self, flags: &[&str]) {
        self.bison(&["-d", "-o", "g.tab.c", "g.y"]);
        let mut arguments = [flags, &["g.tab.c"]].concat();
        if self.sandbox.path("g.l").exists() {
            self.succeed("flex", &["-o", "lex.c", "g.l"]);
            arguments.extend(FLEX_WARNINGS.iter().chain(&["lex.c"]));
        }
        self.compile(&arguments);
    }

    #[track_caller]
    fn bison(&self, arguments: &[&str]) {
        self.succeed("bison", &[&["-S", "./yaxx.c"], arguments].concat());
    }

    #[track_caller]
    fn compile(&self, arguments: &[&str]) {
        let all = [STRICT, SANITIZED, &["-o", "parser"], arguments].concat();
        self.succeed("gcc", &all);
    }

    #[track_caller]
    fn succeed(&self, program: &str, arguments: &[&str]) -> Run {
        let run = self.sandbox.tool(program, arguments, "");
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{program}");
        run
    }

    #[track_caller]
    fn run(&self, source: impl AsRef<[u8]>) -> Run {
        let program = self.sandbox.path("parser");
        let run = self.sandbox.tool(program.to_str().unwrap(), &[], source);
        let is_clean = !run.stderr.contains("Sanitizer") && !run.stderr.contains("runtime error");
        assert!(is_clean, "{}", run.stderr);
        run
    }

    /// The run, with the document in place of its standard output.
    #[track_caller]
    fn document(&self, source: impl AsRef<[u8]>) -> Run {
        let run = self.run(source);
        assert_eq!(run.status, 0, "{}", run.stderr);
        Run {
            stdout: self.valid("yaxx.xml").into_bytes(),
            ..run
        }
    }

    #[track_caller]
    fn valid(&self, file: &str) -> String {
        let dtd = self.sandbox.with_grammar(&["dtd"], "");
        self.sandbox.write("g.dtd", dtd.stdout);
        let options = ["--noout", "--huge", "--dtdvalid", "g.dtd", file];
        self.succeed("xmllint", &options);
        self.sandbox.read(file)
    }

    fn restored(&self) -> Vec<u8> {
        self.sandbox.run(&["unparse", "yaxx.xml"], "").stdout
    }

    /// The outline of a document that must give its source back.
    #[track_caller]
    fn tree(&self, source: &str) -> String {
        let outline = self.document(source).outline();
        assert!(self.restored() == source.as_bytes(), "lossy: {outline}");
        outline
    }

    /// The document is the interpreter's, byte for byte.
    #[track_caller]
    fn agrees(&self, source: impl AsRef<[u8]>) {
        let interpreted = self.sandbox.with_grammar(&["--recover"], &source);
        assert_eq!(self.document(&source).text(), interpreted.text());
    }

    fn has_document(&self) -> bool {
        let file = self.sandbox.path("yaxx.xml").metadata();
        file.is_ok_and(|file| file.len() > 0)
    }
}

#[test]
fn the_skeleton_is_one_whole_file() {
    let project = Project::new("");
    let printed = project.sandbox.run(&["skeleton"], "");
    assert_eq!(printed.text(), project.sandbox.read("yaxx.c"));
    assert!(!printed.text().contains("#include \""));
    assert!(printed.text().ends_with("[yacc.c])\n"));
}
