//! `kicklab standard`

use clap::Args;

use super::text::table;
use super::{Input, Report, watched};
use crate::study::standard::{Test, standard};
use crate::{Error, Result};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab standard drop-test --set ball.mass=0.44\n  kicklab standard tennis"
)]
pub struct Standard {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    report: Report,
}

impl Standard {
    pub fn execute(self) -> Result<()> {
        let scene = self.input.ball()?;
        let report = watched(|progress| standard(&scene, progress))?;
        self.report.print(&report, || {
            let row = |test: &Test| [test.name.into()].into_iter().chain(test.texts()).collect();
            let rows = report.tests.iter().map(row);
            let tests = table(&["test", "value", "limits", "verdict"], rows);
            format!("{}\n\n{tests}", report.heading())
        })?;
        match Vec::from_iter(report.failed()).join(", ") {
            failed if failed.is_empty() => Ok(()),
            failed => Err(Error::Failed(format!("the ball fails on {failed}"))),
        }
    }
}
