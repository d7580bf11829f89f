//! The command line: one file for each command.

mod aim;
mod chance;
mod compare;
mod fit;
mod input;
mod list;
mod modes;
mod params;
mod play;
#[cfg(feature = "gpu")]
mod render;
mod run;
mod signals;
mod squeeze;
mod standard;
mod sweep;
mod text;
mod validate;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::error::bad_input;
use crate::record::{Progress, extension, refuse_inputs};
use crate::study::usage::Uses;
use crate::{Error, Result, Scene};
use input::{Changes, Input};

const EXAMPLES: &str = "\
Examples:
  kicklab                                  Open the app on a free kick
  kicklab run free-kick --out kick.csv     Run it without a window and export its frames
  kicklab run drop-test --set ball.pressure_bar=1.1 --json
  kicklab compare free-kick --vary ball.model=shell,rigid,arcade
  kicklab aim free-kick --target -3.2,0,2.1
  kicklab sweep impact --vary launch.speed=5:35:7 --out impacts.csv
  kicklab fit flight track.csv --free air.wind.x
  kicklab standard drop-test --set ball.mass=0.44
  kicklab play table-tennis --set play.a.style=aggressive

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
    /// Run one launch under several models, or values of any key, side by side
    Compare(compare::Compare),
    /// Solve the launch that puts the ball at a target
    Aim(aim::Aim),
    /// Make many runs, on a grid or with scatter, into a table
    Sweep(sweep::Sweep),
    /// Map the chance of scoring over the goal
    Chance(chance::Chance),
    /// Fit a scene to a measured track, or its ball to tables of bounces and squeezes
    Fit(fit::Fit),
    /// Press the ball slowly between two plates, and let it back
    Squeeze(squeeze::Squeeze),
    /// Find the frequencies at which the free ball rings
    Modes(modes::Modes),
    /// Put the ball through its governing body's tests
    Standard(standard::Standard),
    /// Draw a scene as a still or an animation, without a window
    #[cfg(feature = "gpu")]
    Render(render::Render),
    /// Play a match of tennis or table tennis between computer players
    Play(play::Play),
    /// Run the published experiments, and print measured beside simulated
    Validate(Report),
    /// List the built-in experiments
    List(Report),
    /// List every scene key with its unit, default, range and meaning
    Params(Report),
    /// Print the JSON Schema of a scene
    Schema(Report),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Parses an option that takes one of a choice's `words`.
fn words<T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &'static [&str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value::<T>(word.into()))
}

/// Refuses an output whose name ends in none of these `extensions`, of which there is at least one.
fn check_extension(path: &Path, extensions: &[&str]) -> Result<()> {
    if extensions.contains(&extension(path).as_str()) {
        return Ok(());
    }
    let listed = match extensions {
        [others @ .., last] if !others.is_empty() => format!("{} or .{last}", others.join(", .")),
        _ => extensions.concat(),
    };
    Err(bad_input!("{}: end the name in .{listed}", path.display()))
}

fn save_scene(scene: &Scene, path: &Path, inputs: &[PathBuf]) -> Result<()> {
    refuse_inputs([path], inputs)?;
    scene.save(path)
}

/// Does a job, with a bar on a terminal once it has taken a while.
fn watched<T>(job: impl FnOnce(&Progress) -> T) -> T {
    const LOOK: Duration = Duration::from_millis(250);
    let (progress, (working, finished)) = (&Progress::default(), std::sync::mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = indicatif::ProgressStyle::with_template(
                "{wide_bar} {human_pos}/{human_len}, {eta} left",
            );
            let bar = indicatif::ProgressBar::no_length()
                .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()));
            while finished.recv_timeout(LOOK) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let [done, total] = progress.count();
                if total > 0 {
                    bar.set_length(total);
                    bar.set_position(done);
                }
            }
            bar.finish_and_clear();
        });
        let _working = working;
        job(progress)
    })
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
            serde_json::to_string_pretty(json).map_err(|error| Error::Failed(error.to_string()))?
                + "\n"
        } else {
            text()
        };
        print(text.as_bytes())
    }
}

fn print(text: &[u8]) -> Result<()> {
    match io::stdout().write_all(text) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot print the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, it does not panic when nobody is listening.
fn complain(message: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{message}");
}

#[cfg(feature = "app")]
fn open_app(scene: Scene, name: &Path) -> Result<()> {
    crate::app::open(scene, &name.to_string_lossy())
}

#[cfg(not(feature = "app"))]
fn open_app(_: Scene, name: &Path) -> Result<()> {
    Err(Error::Failed(format!(
        "this build has no app; use `kicklab run {}`, or build with the default features",
        name.display()
    )))
}

/// Runs the command line, and returns its exit status. The first of the `arguments` is the program's
/// name. It takes over the process: it handles Ctrl-C, and exits at once after help or a wrong option.
pub fn main(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> u8 {
    let cli = Cli::parse_from(arguments);
    signals::tidy_up_on_signals();
    let done = match cli.command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Compare(compare)) => compare.execute(),
        Some(Command::Aim(aim)) => aim.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Chance(chance)) => chance.execute(),
        Some(Command::Play(play)) => play.execute(),
        Some(Command::Fit(fit)) => fit.execute(),
        Some(Command::Squeeze(squeeze)) => squeeze.execute(),
        Some(Command::Modes(modes)) => modes.execute(),
        Some(Command::Standard(standard)) => standard.execute(),
        Some(Command::Schema(_)) => print(format!("{:#}\n", Scene::schema()).as_bytes()),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kicklab", &mut script);
            print(&script)
        }
        Some(Command::Validate(report)) => validate::execute(&report),
        #[cfg(feature = "gpu")]
        Some(Command::Render(render)) => render.execute(),
        Some(Command::List(report)) => list::execute(&report),
        Some(Command::Params(report)) => params::execute(&report),
        None => cli
            .changes
            .applied_to(&cli.scene, Uses::BOTH)
            .and_then(|scene| open_app(scene, &cli.scene)),
    };
    let Err(error) = done else {
        return 0;
    };
    complain(format_args!("error: {error}"));
    if matches!(error, Error::Input(_)) {
        2
    } else {
        1
    }
}
