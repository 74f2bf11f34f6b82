//! `yaxx completions` and `yaxx man`, both made from the definition of the command line.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Outcome, Status, Trouble};
use super::destination::Destination;
use super::options::OutputArgs;

#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write yaxx.1, and a page for each command, into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn completions(args: &CompletionsArgs, mut command: clap::Command) -> Outcome {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "yaxx", &mut script);
    args.output.open([])?.fill(|out| out.write_all(&script))?;
    Ok(Status::Success)
}

pub(super) fn man(args: &ManArgs, command: clap::Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = &args.out_dir else {
        args.output
            .open([])?
            .fill(|out| page(&command).render(out))?;
        return Ok(Status::Success);
    };
    std::fs::create_dir_all(folder).map_err(Trouble::writing(folder.display()))?;
    for page in command.get_subcommands().chain([&command]).map(page) {
        let path = folder.join(page.get_filename());
        Destination::open(Some(&path), [])?.fill(|out| page.render(out))?;
    }
    Ok(Status::Success)
}

fn page(command: &clap::Command) -> clap_mangen::Man {
    clap_mangen::Man::new(command.clone()).source(concat!("yaxx ", env!("CARGO_PKG_VERSION")))
}
