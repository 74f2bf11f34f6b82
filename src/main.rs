//! The `yaxx` command.

fn main() -> std::process::ExitCode {
    yaxx::cli::main()
}
