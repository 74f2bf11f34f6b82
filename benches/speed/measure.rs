//! Running programs in a scratch folder, and timing them against each other.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A line is a program and its arguments, with perhaps `< FILE` at its end.
    pub fn run(&self, line: &str) {
        let (words, stdin) = line
            .split_once(" < ")
            .map_or((line, None), |(words, file)| (words, Some(file)));
        let mut words = words.split(' ').map(|word| {
            if word == "yaxx" {
                env!("CARGO_BIN_EXE_yaxx")
            } else {
                word
            }
        });
        let stdin = stdin.map_or(Stdio::null(), |name| {
            File::open(self.0.path().join(name)).unwrap().into()
        });
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(&self.0)
            .stdin(stdin)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let status = command
            .status()
            .unwrap_or_else(|error| panic!("cannot run {line}: {error}"));
        assert_eq!(
            status.code(),
            Some(line.contains("--recover").into()),
            "{line}"
        );
    }

    /// The median of `ours` over `theirs` in wall time, run in turn.
    pub fn ratio(&self, ours: &str, theirs: &str, rounds: usize) -> f64 {
        let seconds = |line| {
            let start = Instant::now();
            self.run(line);
            start.elapsed().as_secs_f64()
        };
        let mut ratios: Vec<_> = (0..rounds)
            .map(|_| seconds(ours) / seconds(theirs))
            .collect();
        ratios.sort_by(f64::total_cmp);
        ratios[rounds / 2]
    }

    /// Peak resident memory, by GNU time.
    pub fn megabytes(&self, line: &str) -> f64 {
        self.run(&format!("time -f %M -o memory {line}"));
        let kibibytes: f64 = fs::read_to_string(self.0.path().join("memory"))
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        kibibytes * 1024.0 / 1e6
    }
}
