//! `kicklab squeeze`

use clap::Args;

use super::text::{fixed, table};
use super::{Input, Report, watched};
use crate::Result;
use crate::study::squeeze::squeeze;

#[derive(Args)]
#[command(
    after_help = "Example:\n  kicklab squeeze drop-test --to 0.06 --set ball.pressure_bar=0.6"
)]
pub struct Squeeze {
    #[command(flatten)]
    input: Input,
    /// How far the two plates close in all
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    to: f64,
    #[command(flatten)]
    report: Report,
}

impl Squeeze {
    pub fn execute(self) -> Result<()> {
        let scene = self.input.ball()?;
        let curve = watched(|progress| squeeze(&scene, self.to, progress))?;
        self.report.print(&curve, || {
            let row = |stop: usize| {
                vec![
                    fixed(curve.squeeze[stop] * 1e3, 3),
                    fixed(curve.force[stop], 1),
                    fixed(curve.force[2 * curve.turn() - stop], 1),
                    fixed(curve.pressure[stop] / 1e5, 4),
                ]
            };
            let header = [
                "squeeze (mm)",
                "loading (N)",
                "unloading (N)",
                "pressure (bar)",
            ];
            table(&header, (0..=curve.turn()).map(row))
        })
    }
}
