//! The `kicklab` command.

fn main() -> std::process::ExitCode {
    kicklab::cli::main(std::env::args_os()).into()
}
