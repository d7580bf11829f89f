//! The command line: one file for each command.

mod list;
mod params;
#[cfg(feature = "gpu")]
mod render;
mod run;
mod text;
mod validate;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use kicklab::{Error, Result, Scene};

const EXAMPLES: &str = "\
Examples:
  kicklab                                  Open the app on a free kick
  kicklab run free-kick --out kick.csv     Run it without a window and export its frames
  kicklab run drop-test --set ball.pressure_bar=1.1 --json

Exit status: 0 done, 2 bad input, 1 anything else.";

/// A ball physics sandbox: a pressurised soft football, air, and a cloth goal net.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The scene to open in the app: a JSON file, or a name from `kicklab list`
    #[arg(default_value = "free-kick")]
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene without a window
    Run(run::Run),
    /// Draw one moment of a scene as a PNG, without a window
    #[cfg(feature = "gpu")]
    Render(render::Render),
    /// Run the published experiments, and print measured beside simulated
    Validate(Report),
    /// List the built-in experiments
    List(Report),
    /// List every scene key with its unit, default, range and meaning
    Params(Report),
}

#[derive(Args)]
struct Changes {
    /// Change a key of the scene; VALUE is JSON or a bare word. Repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
}

impl Changes {
    fn applied_to(&self, scene: &Path) -> Result<Scene> {
        let mut scene = Scene::open(scene)?;
        scene
            .assign(&self.assignments)
            .map_err(|error| error.within("--set"))?;
        scene
            .notices()
            .iter()
            .for_each(|notice| complain(format_args!("note: {notice}")));
        Ok(scene)
    }
}

#[derive(Args)]
struct Report {
    /// Print one JSON value instead of a table
    #[arg(long)]
    json: bool,
}

impl Report {
    fn print(&self, json: &impl serde::Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let text = if self.json {
            format!("{:#}\n", serde_json::json!(json))
        } else {
            text()
        };
        match io::stdout().write_all(text.as_bytes()) {
            // A reader such as `head` has all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::Failed(format!("cannot print the result: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// Unlike `eprintln!`, it does not panic when nobody is listening.
fn complain(message: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{message}");
}

#[cfg(feature = "app")]
fn open_app(scene: Scene, name: &Path) -> Result<()> {
    kicklab::app::open(scene, &name.to_string_lossy())
}

#[cfg(not(feature = "app"))]
fn open_app(_: Scene, name: &Path) -> Result<()> {
    Err(Error::Failed(format!(
        "this build has no app; use `kicklab run {}`, or build with the default features",
        name.display()
    )))
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Validate(report)) => validate::execute(&report),
        #[cfg(feature = "gpu")]
        Some(Command::Render(render)) => render.execute(),
        Some(Command::List(report)) => list::execute(&report),
        Some(Command::Params(report)) => params::execute(&report),
        None => cli
            .changes
            .applied_to(&cli.scene)
            .and_then(|scene| open_app(scene, &cli.scene)),
    };
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    complain(format_args!("error: {error}"));
    ExitCode::from(if matches!(error, Error::Input(_)) {
        2
    } else {
        1
    })
}
