//! `kicklab sweep`

use std::path::PathBuf;

use clap::Args;

use super::{Input, Report, complain, watched, words};
use crate::record::refuse_inputs;
use crate::study::sweep::{self, Axis, Backend, Scatter, Shard, Until, read_rows};
use crate::{Error, Result};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab sweep impact --vary ball.pressure_bar=0.4:1.4:11 --vary launch.speed=5:35:7 --out impacts.csv\n  \
    kicklab sweep flight --scatter launch.speed=1 --scatter launch.azimuth_deg=1.5 --samples 1000000 --out flights.parquet\n\n\
    An interrupted sweep keeps its finished rows in FILE.partial; the same command goes on from there."
)]
pub struct Sweep {
    #[command(flatten)]
    input: Input,
    /// One side of the grid: N values from LO to HI, or a list A,B,... Repeatable
    #[arg(long, value_name = "KEY=LO:HI:N")]
    vary: Vec<String>,
    /// One run for each row of a table whose headers are keys, or with --vary one grid
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Seeded normal scatter, with this standard deviation. Repeatable
    #[arg(long, value_name = "KEY=SD")]
    scatter: Vec<String>,
    /// Runs for each grid point
    #[arg(long, value_name = "N", default_value_t = 1)]
    samples: u64,
    /// The table, a row for each run: .csv or .parquet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop each run at its end, or once its first flight is over
    #[arg(long, default_value = "end", value_parser = words::<Until>(Until::WORDS))]
    until: Until,
    /// What makes the runs
    #[arg(long, default_value = "auto", value_parser = words::<Backend>(Backend::WORDS))]
    backend: Backend,
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = 1..=4096)]
    threads: Option<i64>,
    /// Make only part I of N, with I from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    #[command(flatten)]
    report: Report,
}

pub fn parse_scatter(texts: &[impl AsRef<str>]) -> Result<Vec<Scatter>> {
    texts
        .iter()
        .map(|text| Scatter::parse(text.as_ref()).map_err(|error| error.within("--scatter")))
        .collect()
}

impl Sweep {
    pub fn execute(self) -> Result<()> {
        let (scene, keys) = self.input.base()?;
        refuse_inputs([self.out.as_path()], &self.rows)?;
        let mut axes = self.rows.as_deref().map_or(Ok(Vec::new()), read_rows)?;
        for text in &self.vary {
            axes.push(Axis::parse(text).map_err(|error| error.within("--vary"))?);
        }
        let sweep = sweep::Sweep {
            scene,
            axes,
            scatter: parse_scatter(&self.scatter)?,
            samples: self.samples,
            until: self.until,
        };
        let shard = self
            .shard
            .map_or(Ok(Shard::WHOLE), |text| Shard::parse(&text))
            .map_err(|error| error.within("--shard"))?;
        sweep.check_use(&keys)?;
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
            pool.build_global().map_err(|error| {
                Error::Failed(format!("cannot start {threads} threads: {error}"))
            })?;
        }
        let written = watched(|progress| sweep.write(&self.out, shard, self.backend, progress))?;
        if let Some(failure) = &written.gpu_failure {
            complain(format_args!("note: the CPU took over, as {failure}"));
        }
        if let Some(error) = &written.first_error {
            complain(format_args!(
                "note: {} runs have an error in place of their results. The first: {error}",
                written.failed
            ));
        }
        self.report.print(&written, || {
            let resumed = if written.resumed > 0 {
                format!(", {} of them from before", written.resumed)
            } else {
                String::new()
            };
            format!(
                "Wrote {} rows to {}{resumed}, on the {}.\n",
                written.rows,
                self.out.display(),
                written.backend.word().to_uppercase()
            )
        })
    }
}
