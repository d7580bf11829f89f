//! `kicklab compare`

use std::path::PathBuf;

use clap::Args;

use super::input::set_fps;
use super::text::{figures, table};
use super::{Input, Report, Uses, watched};
use crate::Result;
use crate::record::{Export, Results};
use crate::study::compare::{
    Compared, Variant, compare_watched, labelled, parse_values, report_of, variants,
};

#[derive(Args)]
#[command(
    after_help = "Example:\n  kicklab compare free-kick --vary ball.model=shell,rigid,arcade --out kicks.csv"
)]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// The key to vary, and its values. Repeat it for every combination
    #[arg(long, value_name = "KEY=A,B,...", required = true)]
    vary: Vec<String>,
    /// Export every run's frames as one .csv, .parquet or .json, with a `run` column. Repeatable
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Frames for each simulated second [default: the scene's export.fps]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<String>,
    #[command(flatten)]
    report: Report,
}

impl Compare {
    pub fn execute(self) -> Result<()> {
        let (mut scene, keys) = self.input.base()?;
        set_fps(&mut scene, self.fps)?;
        let varied = self
            .vary
            .iter()
            .map(|text| parse_values(text))
            .collect::<Result<Vec<_>>>();
        let varied = varied.map_err(|error| error.within("--vary"))?;
        let variants = variants(&scene, &varied)?;
        let scenes = variants.iter().map(|variant| &variant.scene);
        let varied = Vec::from_iter(varied.iter().map(|(key, _)| *key));
        Uses::exporting(&self.out).check_varied(&keys, &varied, scenes)?;
        let export = Export {
            paths: self.out,
            nodes: false,
        };
        if !export.paths.is_empty() {
            watched(|progress| export.run_all(&labelled(&variants), progress))?;
        }
        let compared = watched(|progress| compare_watched(&variants, progress))?;
        (self.report).print(&report_of(&variants, &compared), || {
            describe(&variants, &compared)
        })
    }
}

/// A column for each run, with its differences from the first in brackets.
fn describe(variants: &[Variant], compared: &[Compared]) -> String {
    let results: Vec<Results> = compared
        .iter()
        .map(|run| Results::of(&run.summary))
        .collect();
    let row = |name: &str, unit: &str, cells: Vec<Option<String>>| {
        let title = if unit.is_empty() {
            name.into()
        } else {
            format!("{name} ({unit})")
        };
        cells.iter().any(Option::is_some).then(|| {
            [title]
                .into_iter()
                .chain(cells.into_iter().map(|cell| cell.unwrap_or("-".into())))
                .collect()
        })
    };
    let numbers = Results::NAMES
        .iter()
        .enumerate()
        .map(|(index, (name, unit))| {
            let cell = |(run, own): (usize, &Results)| {
                let value = own.numbers()[index]?;
                let change = results[0].numbers()[index]
                    .filter(|_| run > 0)
                    .map(|first| value - first);
                Some(
                    figures(value)
                        + &change.map_or(String::new(), |change| {
                            format!(
                                " ({}{})",
                                if change < 0.0 { "-" } else { "+" },
                                figures(change.abs())
                            )
                        }),
                )
            };
            row(name, unit, results.iter().enumerate().map(cell).collect())
        });
    let outcomes = row(
        "outcome",
        "",
        results
            .iter()
            .map(|run| Some(run.outcome?.word().into()))
            .collect(),
    );
    let distances = row(
        "greatest distance",
        "m",
        compared
            .iter()
            .enumerate()
            .map(|(index, run)| (index > 0).then(|| figures(run.greatest_distance)))
            .collect(),
    );
    let header: Vec<&str> = ["result"]
        .into_iter()
        .chain(variants.iter().map(|variant| variant.label.as_str()))
        .collect();
    table(
        &header,
        [outcomes]
            .into_iter()
            .chain(numbers)
            .chain([distances])
            .flatten(),
    )
}
