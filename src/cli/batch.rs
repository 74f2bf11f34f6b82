//! One job over many files, in parallel, with its output in the files' order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::console::{self, Outcome, ShownGuesses, Status, Trouble};
use super::inputs::SourceFile;
use crate::report::counted;
use crate::{Diagnostic, Error};

/// What the job has to say about one file.
#[derive(Default)]
pub(super) struct Report {
    pub status: Status,
    pub output: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
}

/// How many files ended in each status.
#[derive(Default)]
pub(super) struct Tally([usize; 3]);

/// Prints reports in order, as they come in.
struct Printer {
    waiting: BTreeMap<usize, Report>,
    tally: Tally,
    guesses: ShownGuesses,
    progress: ProgressBar,
    trouble: Option<Trouble>,
}

pub(super) fn run(
    sources: &[Outcome<SourceFile>],
    jobs: Option<NonZeroUsize>,
    job: impl Fn(&SourceFile) -> Outcome<Report> + Sync,
) -> Outcome<Tally> {
    let printer = Mutex::new(Printer::new(sources.len()));
    let is_over = AtomicBool::new(false);
    let work = |(index, source): (usize, &Outcome<SourceFile>)| {
        let report = source
            .as_ref()
            .map_err(Clone::clone)
            .and_then(&job)
            .unwrap_or_else(Report::from);
        let mut printer = printer.lock().expect("printing does not panic");
        printer.add(index, report);
        is_over.store(printer.trouble.is_some(), Ordering::Relaxed);
    };
    let queue = sources
        .iter()
        .enumerate()
        .take_while(|_| !is_over.load(Ordering::Relaxed));
    let threads = threads(jobs).min(sources.len());
    if threads > 1 {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|error| Diagnostic::error(format!("cannot start {threads} jobs: {error}")))?;
        pool.install(|| queue.par_bridge().for_each(work));
    } else {
        queue.for_each(work);
    }
    let printer = printer.into_inner().expect("printing does not panic");
    printer.progress.finish_and_clear();
    printer.trouble.map_or(Ok(printer.tally), Err)
}

/// By default, one for each core.
pub(super) fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get)
}

impl Report {
    pub fn of(diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            status: Status::of(&diagnostics),
            output: Vec::new(),
            diagnostics,
        }
    }
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        Self {
            status: if error.is_in_source() {
                Status::Failure
            } else {
                Status::Trouble
            },
            ..Self::of(error.diagnostics().to_vec())
        }
    }
}

impl From<Trouble> for Report {
    fn from(trouble: Trouble) -> Self {
        Self {
            status: trouble.status(),
            ..Self::of(trouble.0)
        }
    }
}

impl Tally {
    pub fn files(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn status(&self) -> Status {
        let statuses = [Status::Trouble, Status::Failure];
        statuses
            .into_iter()
            .find(|&status| self.0[status as usize] > 0)
            .unwrap_or_default()
    }

    /// Says, for example, "3 files: 2 converted, 1 with syntax errors".
    pub fn conclude(&self, success: &str, failure: &str) -> Outcome {
        self.conclude_with(success, failure, "")
    }

    /// The same, with more at the end of the line.
    pub fn conclude_with(&self, success: &str, failure: &str, remark: &str) -> Outcome {
        if self.files() == 0 {
            let problem = Diagnostic::error("found no source file");
            return Err(problem.note("in folders, hidden and ignored files and those of other extensions are passed over").into());
        }
        let outcomes = self
            .0
            .iter()
            .zip([success, failure, "in trouble"])
            .filter(|&(&count, _)| count > 0);
        let outcomes: Vec<_> = outcomes
            .map(|(count, outcome)| format!("{count} {outcome}"))
            .collect();
        console::say(&format!(
            "{}: {}{remark}",
            counted(self.files(), "file"),
            outcomes.join(", ")
        ));
        Ok(self.status())
    }
}

impl Printer {
    fn new(files: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files")
            .expect("the template is valid");
        Self {
            waiting: BTreeMap::new(),
            tally: Tally::default(),
            guesses: ShownGuesses::default(),
            // It shows only on a terminal.
            progress: if files > 1 {
                ProgressBar::new(files as u64).with_style(style)
            } else {
                ProgressBar::hidden()
            },
            trouble: None,
        }
    }

    fn add(&mut self, index: usize, report: Report) {
        self.progress.inc(1);
        self.waiting.insert(index, report);
        while self.trouble.is_none()
            && let Some(mut report) = self.waiting.remove(&self.tally.files())
        {
            self.tally.0[report.status as usize] += 1;
            report
                .diagnostics
                .retain(|diagnostic| self.guesses.admit(diagnostic));
            if !report.output.is_empty() || !report.diagnostics.is_empty() {
                let printed = self.progress.suspend(|| {
                    console::show(&report.diagnostics);
                    let mut stdout = io::stdout().lock();
                    stdout
                        .write_all(&report.output)
                        .and_then(|()| stdout.flush())
                });
                self.trouble = printed.map_err(Trouble::writing("standard output")).err();
            }
        }
    }
}
