//! `kicklab play`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::text::{fixed, table};
use super::{Changes, Report, Uses, check_extension, save_scene, watched};
use crate::play::{Match, PlayerStatistics};
use crate::record::TABLE_FORMATS;
use crate::study::usage::no_effect;
use crate::{Error, Result};

const NAMES: [&str; 2] = ["A", "B"];

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab play tennis --set play.a.level=expert --set ground.surface=clay --out strokes.csv\n  \
    kicklab play table-tennis --games 200 --set ball.radius=0.022"
)]
pub struct Play {
    /// tennis, table-tennis, or any scene on one of their courts
    game: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// Play this many games, match after match, in place of one match
    #[arg(long, value_name = "N", value_parser = 1..=100_000)]
    games: Option<i64>,
    /// Export a row for each stroke, as .csv or .parquet; or with --stroke, a scene as .json
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save this stroke, counted from 1, as a scene
    #[arg(long, value_name = "N", requires = "out")]
    stroke: Option<usize>,
    #[command(flatten)]
    report: Report,
}

impl Play {
    pub fn execute(self) -> Result<()> {
        let (scene, keys) = self.changes.base(&self.game)?;
        let scene = scene.for_match();
        let mut played = Match::new(&scene)?;
        Uses::SEED
            .check(&keys, [&scene])
            .map_err(|error| error.within("--set"))?;
        let is_the_players = |key: &&String| {
            ["launch.", "striker.", "arcade.", "others", "duration"]
                .iter()
                .any(|group| key.starts_with(group))
        };
        if let Some(key) = keys
            .iter()
            .find(|key| is_the_players(key) || *key == "play.meter_rate")
        {
            return Err(
                no_effect(key, "the computer plays every stroke; leave it out").within("--set"),
            );
        }
        let formats: &[&str] = if self.stroke.is_some() {
            &["json"]
        } else {
            &TABLE_FORMATS
        };
        if let Some(path) = &self.out {
            check_extension(path, formats)?;
        }
        watched(|progress| played.play(self.games.map(|games| games as u32), progress))?;
        match (&self.out, self.stroke) {
            (Some(path), Some(number)) => {
                let stroke = played.strokes().get(number.wrapping_sub(1));
                let stroke = stroke.ok_or_else(|| {
                    Error::Input(format!(
                        "--stroke: there is no stroke {number}; give 1 to {}",
                        played.strokes().len()
                    ))
                })?;
                save_scene(&played.scene_of(stroke), path, scene.sources())?;
            }
            (Some(path), None) => played.export(path)?,
            _ => {}
        }
        let winner = played
            .score()
            .winner()
            .filter(|_| self.games.is_none())
            .map(|player| NAMES[player]);
        let json = json!({ "winner": winner, "score": self.games.is_none().then(|| played.score()), "duration": played.time(), "statistics": played.statistics() });
        self.report.print(&json, || describe(&played, winner))
    }
}

fn describe(played: &Match, winner: Option<&str>) -> String {
    let statistics = played.statistics();
    let sets: Vec<String> = played
        .score()
        .finished
        .iter()
        .map(|[a, b]| format!("{a}-{b}"))
        .collect();
    let result = winner.map_or(String::new(), |winner| {
        format!("Player {winner} wins. A to B: {}\n", sets.join(", "))
    });
    let row = |name: &str, decimals, value: fn(&PlayerStatistics) -> f64| {
        [name.into()]
            .into_iter()
            .chain(
                statistics
                    .players
                    .iter()
                    .map(|player| fixed(value(player), decimals)),
            )
            .collect()
    };
    let rows = [
        row("games", 0, |player| player.games.into()),
        row("points", 0, |player| player.points.into()),
        row("strokes", 0, |player| player.strokes.into()),
        row("landed (%)", 1, |player| {
            100.0 * f64::from(player.landed) / f64::from(player.strokes.max(1))
        }),
        row("winners", 0, |player| player.winners.into()),
        row("aces", 0, |player| player.aces.into()),
        row("errors", 0, |player| player.errors.into()),
        row("net approaches", 0, |player| player.net_approaches.into()),
        row("mean speed (m/s)", 1, |player| player.mean_speed),
        row("top speed (m/s)", 1, |player| player.top_speed),
    ];
    format!(
        "{result}{} points in {} min. A rally has {} strokes on average, and {} at most.\n\n{}",
        statistics.points,
        fixed(played.time() / 60.0, 0),
        fixed(statistics.mean_rally, 2),
        statistics.longest_rally,
        table(&["", NAMES[0], NAMES[1]], rows)
    )
}
