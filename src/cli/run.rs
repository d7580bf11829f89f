//! `kicklab run`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::text::{figures, fixed, point, table};
use super::{Input, Report, Uses};
use crate::physics::Motion;
use crate::record::Export;
use crate::sport::Outcome;
use crate::study::check::{Repeat, check};
use crate::{Result, Scene, Summary};

#[derive(Args)]
#[command(
    after_help = "Example:\n  kicklab run free-kick --set ball.pressure_bar=0.6 --out kick.csv --out kick.glb"
)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// Export the frames; the extension picks the format: .csv, .parquet, .json, .pvd (VTK), .glb or .gltf. Repeatable
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Frames for each simulated second [default: the scene's export.fps]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<String>,
    /// Export every node of each soft ball and every knot of each net too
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
        let mut scene = self.input.scene(Uses::exporting(&self.out))?;
        super::input::set_fps(&mut scene, self.fps)?;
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
            || describe(&scene, &summary) + &describe_check(&summary, &repeats),
        )
    }
}

fn describe(scene: &Scene, summary: &Summary) -> String {
    let mut facts = Vec::from_iter(
        summary
            .outcome
            .map(|outcome| format!("Outcome: {}", outcome.word())),
    );
    if summary.outcome == Some(Outcome::Short)
        && summary.flight_time.is_none()
        && summary.end.velocity.y > 1.0
    {
        facts.push("The run ends with the ball on its way; raise `duration`".into());
    }
    facts.extend(summary.bend.map(|bend| {
        format!(
            "Bend at the goal line: {} m {}",
            fixed(bend.abs(), 2),
            if bend < 0.0 { "left" } else { "right" }
        )
    }));
    facts.extend(
        summary
            .wall_clearance
            .map(|gap| format!("Wall clearance: {} m", fixed(gap, 2))),
    );
    facts.extend(
        (summary.unlisted_events > 0)
            .then(|| format!("{} later events are not listed", summary.unlisted_events)),
    );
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
    let of_ball = |name: &str, ball: usize| {
        if summary.end.others.is_empty() {
            name.into()
        } else {
            format!("{ball}: {name}")
        }
    };
    let events = summary.events.iter().map(|event| {
        row(
            &of_ball(event.kind.name(), event.ball),
            &event.motion,
            event.kind.details(),
        )
    });
    let ends = [&summary.end.motion]
        .into_iter()
        .chain(&summary.end.others)
        .enumerate()
        .map(|(ball, motion)| row(&of_ball("end", ball), motion, String::new()));
    let solids = (summary
        .end
        .solids
        .iter()
        .zip(scene.settings().solids.iter()))
    .filter(|(_, settings)| settings.is_movable())
    .map(|(solid, _)| row("end", &solid.motion, format!("the solid {}", solid.name)));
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
        table(&header, events.chain(ends).chain(solids))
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
