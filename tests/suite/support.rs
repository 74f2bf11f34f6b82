//! Runs yaxx in a scratch folder. Every document made here is checked to give its source back.

use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::outline;

/// A scanner for small grammars: `ID`, `NUM`, comments, and any other character as itself.
pub const WORDS: &str = r#"%%
[a-zA-Z]+  return ID;
[0-9]+     return NUM;
[ \t\r\n]+ ;
"/*"[^*]*"*/" /* comment */
.          return yytext[0];
"#;

pub struct Sandbox {
    folder: TempDir,
    /// Passed to each run that parses.
    grammar: Vec<String>,
}

pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            grammar: Vec::new(),
        }
    }

    pub fn bundled(name: &str) -> Self {
        Self {
            grammar: vec!["--grammar".into(), name.into()],
            ..Self::new()
        }
    }

    /// With `g.y` and `g.l`.
    pub fn pair(grammar: &str, scanner: &str) -> Self {
        let sandbox = Self::bundled("g.y");
        sandbox.write("g.y", grammar);
        sandbox.write("g.l", scanner);
        sandbox
    }

    /// With these rules over the tokens of [`WORDS`].
    pub fn rules(rules: &str) -> Self {
        Self::pair(&format!("%token ID NUM\n%%\n{rules}"), WORDS)
    }

    pub fn hints(self, hints: &str) -> Self {
        self.write("g.yaxx", hints);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// yaxx with just these arguments.
    pub fn run(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        self.tool(env!("CARGO_BIN_EXE_yaxx"), args, stdin)
    }

    /// A line for `sh`, in which `yaxx` is the one under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let script = format!("yaxx() {{ \"$0\" \"$@\"; }}\n{line}");
        self.tool("sh", &["-c", &script, env!("CARGO_BIN_EXE_yaxx")], "")
    }

    /// Any program, which must be installed.
    pub fn tool(&self, program: &str, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .args(args)
            .write_stdin(stdin.as_ref());
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        Run {
            status: output.status.code().expect("no signal ends it"),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// yaxx with these arguments and the grammar's.
    pub fn with_grammar(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        let all: Vec<_> = args
            .iter()
            .copied()
            .chain(self.grammar.iter().map(String::as_str))
            .collect();
        self.run(&all, stdin)
    }

    /// Converts, expecting `status`, and checks the round trip.
    #[track_caller]
    pub fn convert(&self, args: &[&str], source: impl AsRef<[u8]>, status: i32) -> Run {
        let run = self.with_grammar(args, &source);
        assert_eq!(run.status, status, "{}", run.stderr);
        let restored = self.run(&["unparse"], &run.stdout);
        assert!(
            restored.stdout == source.as_ref(),
            "other bytes came back: {}",
            restored.stderr
        );
        run
    }

    /// The full tree's [`Run::outline`].
    #[track_caller]
    pub fn tree(&self, source: impl AsRef<[u8]>) -> String {
        self.convert(&[], source, 0).outline()
    }

    #[track_caller]
    pub fn shaped(&self, shape: &str, source: impl AsRef<[u8]>) -> String {
        self.convert(&["--shape", shape], source, 0).outline()
    }

    /// The message that refuses the source.
    #[track_caller]
    pub fn refuses(&self, source: impl AsRef<[u8]>) -> String {
        let run = self.with_grammar(&[], &source);
        assert_eq!(
            run.status,
            1,
            "for {:?}: {}",
            String::from_utf8_lossy(source.as_ref()),
            run.stderr
        );
        run.stderr
    }
}

impl Run {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.stdout).unwrap()
    }

    pub fn errors(&self) -> usize {
        self.stderr
            .lines()
            .filter(|line| line.starts_with("error"))
            .count()
    }

    /// How many syntax elements have this name.
    pub fn count(&self, name: &str) -> usize {
        outline::count(self.text(), name)
    }

    pub fn outline(&self) -> String {
        outline::outline(self.text(), |_| true)
    }
}
