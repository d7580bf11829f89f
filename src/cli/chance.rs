//! `kicklab chance`

use clap::Args;
use serde_json::json;

use super::sweep::parse_scatter;
use super::text::{fixed, table};
use super::{Input, Report, Uses, watched};
use crate::Result;
use crate::study::chance::{COLUMNS, KICKER, SAMPLES, Spot, chance_map};

#[derive(Args)]
#[command(
    after_help = "Example:\n  kicklab chance free-kick --set keeper.enabled=true --set keeper.x=-1"
)]
pub struct Chance {
    #[command(flatten)]
    input: Input,
    /// The kicker's standard deviation on one key. Repeatable; any that is given replaces all the defaults
    #[arg(long, value_name = "KEY=SD", default_values = KICKER)]
    scatter: Vec<String>,
    /// Shots at each point of the goal
    #[arg(long, value_name = "N", default_value_t = SAMPLES, value_parser = 1..=100_000)]
    samples: i64,
    #[command(flatten)]
    report: Report,
}

impl Chance {
    pub fn execute(self) -> Result<()> {
        let (scene, scatter) = (self.input.scene(Uses::SEED)?, parse_scatter(&self.scatter)?);
        let spots =
            watched(|progress| chance_map(&scene, &scatter, self.samples as u64, progress))?;
        self.report.print(&json!({ "spots": spots }), || {
            let across: Vec<String> = spots[..COLUMNS]
                .iter()
                .map(|spot| fixed(spot.target.x, 1))
                .collect();
            let header: Vec<&str> = ["z \\ x"]
                .into_iter()
                .chain(across.iter().map(String::as_str))
                .collect();
            let cell = |spot: &Spot| {
                spot.chance
                    .map_or("-".into(), |chance| fixed(100.0 * chance, 0))
            };
            let rows = spots.chunks(COLUMNS).map(|row| {
                [fixed(row[0].target.z, 2)]
                    .into_iter()
                    .chain(row.iter().map(cell))
                    .collect()
            });
            format!(
                "Goals in a hundred, by the point aimed at (m), as the kicker sees it. A dash is out of range.\n\n{}",
                table(&header, rows)
            )
        })
    }
}
