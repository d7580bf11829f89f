//! `kicklab modes`

use clap::Args;

use super::text::{figures, table};
use super::{Input, Report, watched};
use crate::Result;
use crate::study::modes::{COUNT, modes};

#[derive(Args)]
#[command(
    after_help = "Example:\n  kicklab modes drop-test --count 12 --set ball.pressure_bar=1.1"
)]
pub struct Modes {
    #[command(flatten)]
    input: Input,
    /// How many to find, with repeats
    #[arg(long, value_name = "N", default_value_t = COUNT)]
    count: usize,
    #[command(flatten)]
    report: Report,
}

impl Modes {
    pub fn execute(self) -> Result<()> {
        let scene = self.input.ball()?;
        let found = watched(|progress| modes(&scene, self.count, progress))?;
        self.report.print(&found, || {
            let rows = found.families().into_iter().map(|(modes, frequency)| {
                let numbers = match modes.len() {
                    1 => modes.end.to_string(),
                    _ => format!("{} to {}", modes.start + 1, modes.end),
                };
                vec![numbers, figures(frequency)]
            });
            table(&["modes", "frequency (Hz)"], rows)
        })
    }
}
