//! `kicklab run`

use std::path::PathBuf;

use clap::Args;
use kicklab::physics::Motion;
use kicklab::record::Export;
use kicklab::study::check::{Repeat, check};
use kicklab::{Result, Summary};
use serde::Serialize;

use super::text::{figures, fixed, point, table};
use super::{Changes, Report};

#[derive(Args)]
pub struct Run {
    /// A JSON file, or a name from `kicklab list`
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// Export the frames; the extension, .csv or .json, picks the format. Repeatable
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Frames for each simulated second [default: the scene's export.fps]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<String>,
    /// Export every node of the ball and knot of the net too
    #[arg(long, requires = "out")]
    nodes: bool,
    /// Repeat the run at half the step and on a finer mesh, and report how far each result moves
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    report: Report,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    check: &'a [Repeat],
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let mut scene = self.changes.applied_to(&self.scene)?;
        let fps = Vec::from_iter(self.fps.map(|fps| format!("export.fps={fps}")));
        scene.assign(&fps).map_err(|error| error.within("--fps"))?;
        let summary = Export {
            paths: self.out,
            nodes: self.nodes,
        }
        .run(&scene)?;
        let repeats = if self.check {
            check(&scene, &summary)?
        } else {
            Vec::new()
        };
        self.report.print(
            &Checked {
                summary: &summary,
                check: &repeats,
            },
            || describe(&summary) + &describe_check(&summary, &repeats),
        )
    }
}

fn describe(summary: &Summary) -> String {
    let mut facts = Vec::from_iter(
        summary
            .outcome
            .map(|outcome| format!("Outcome: {}", outcome.word())),
    );
    facts.extend(summary.bend.map(|bend| {
        format!(
            "Bend at the goal line: {} m {}",
            fixed(bend.abs(), 2),
            if bend < 0.0 { "left" } else { "right" }
        )
    }));
    facts.push(format!(
        "Air density: {} kg/m³",
        fixed(summary.air_density, 3)
    ));
    facts.push(format!(
        "Energy ledger closes to {} J",
        fixed(summary.ledger_error.abs(), 3)
    ));
    let row = |name: &str, motion: &Motion, details: String| {
        vec![
            fixed(motion.t, 4),
            name.into(),
            point(motion.position),
            fixed(motion.velocity.norm(), 2),
            fixed(motion.spin.norm(), 1),
            details,
        ]
    };
    let events = summary
        .events
        .iter()
        .map(|event| row(event.kind.name(), &event.motion, event.kind.details()));
    let header = [
        "t (s)",
        "event",
        "position (m)",
        "speed (m/s)",
        "spin (rad/s)",
        "",
    ];
    format!(
        "{}\n\n{}",
        facts.join("\n"),
        table(
            &header,
            events.chain([row("end", &summary.end, String::new())])
        )
    )
}

fn describe_check(summary: &Summary, repeats: &[Repeat]) -> String {
    let Some(first) = repeats.first() else {
        return String::new();
    };
    let header: Vec<&str> = ["result", "value"]
        .into_iter()
        .chain(repeats.iter().map(|repeat| repeat.set.as_str()))
        .collect();
    let outcomes = summary.outcome.map(|outcome| {
        let others = repeats
            .iter()
            .flat_map(|repeat| repeat.outcome)
            .map(|other| other.word());
        ["outcome", outcome.word()]
            .into_iter()
            .chain(others)
            .map(String::from)
            .collect()
    });
    let rows = first.changes.iter().enumerate().map(|(index, found)| {
        let moves = repeats.iter().map(|repeat| {
            repeat.changes[index]
                .change
                .map_or("no such event".into(), |change| format!("{change:+.1e}"))
        });
        [
            found.result.clone(),
            format!("{} {}", figures(found.value), found.unit),
        ]
        .into_iter()
        .chain(moves)
        .collect()
    });
    format!(
        "\nHow far each result moves:\n\n{}",
        table(&header, outcomes.into_iter().chain(rows))
    )
}
