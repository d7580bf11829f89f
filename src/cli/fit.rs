//! `kicklab fit`

use std::path::PathBuf;

use clap::Args;

use super::text::{figures, table};
use super::{Input, Report, Uses, check_extension, complain, watched, words};
use crate::Result;
use crate::record::import::{Measured, MeasuredFile, Reading, Up};
use crate::record::{extension, refuse_inputs};
use crate::scene::Variable;
use crate::study::fit::{self, Fitted};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab fit flight track.csv --set aero.law=constant --free aero.drag,aero.lift\n  \
    kicklab fit flight kinovea.csv --unit cm\n  \
    kicklab fit drop-test bounces.csv squeeze.csv --out my-ball.json"
)]
pub struct Fit {
    #[command(flatten)]
    input: Input,
    /// A track (t, x, y and perhaps z), or any tables of bounces and squeezes: text, a workbook or a Tracker project
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Keys to fit beside the launch, such as aero.drag, air.wind.x or gravity
    #[arg(long, value_name = "KEY,...", value_delimiter = ',')]
    free: Vec<String>,
    /// The track's first time to use, in seconds
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    from: Option<f64>,
    /// Its last
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    to: Option<f64>,
    /// The unit of a track's positions or times, where its file names none: cm, ft, ms and so on
    #[arg(long, value_name = "UNIT,...", value_delimiter = ',')]
    unit: Vec<String>,
    /// The track's upward axis [default: the last one]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = words::<Up>(Up::WORDS))]
    up: Option<Up>,
    /// The track's time and then its positions, by their headings or their numbers from 1
    #[arg(long, value_name = "T,X,Y[,Z]", value_delimiter = ',')]
    columns: Vec<String>,
    /// The sheet of a workbook, or the track of a Tracker project or a Kinovea export
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// Save the fitted scene as .json, the measured and model values as .csv, or their plot as .svg. Repeatable
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    #[command(flatten)]
    report: Report,
}

impl Fit {
    pub fn execute(self) -> Result<()> {
        let scene = self.input.scene(Uses::NEITHER)?;
        let mut fit = fit::Fit {
            free: Vec::new(),
            from: self.from,
            to: self.to,
        };
        (self.free.iter().try_for_each(|key| fit.free(key.trim())))
            .map_err(|error| error.within("--free"))?;
        for path in &self.out {
            check_extension(path, &["json", "csv", "svg"])?;
        }
        refuse_inputs(
            self.out.iter().map(PathBuf::as_path),
            scene.sources().iter().chain(&self.data),
        )?;
        let mut reading = Reading {
            table: self.table,
            columns: self.columns,
            up: self.up,
            ..Reading::default()
        };
        for unit in &self.unit {
            reading
                .set_unit(unit)
                .map_err(|error| error.within("--unit"))?;
        }
        let read = |path: &PathBuf| MeasuredFile::open(path)?.read(&reading);
        let data = self.data.iter().map(read).collect::<Result<Vec<_>>>()?;
        let names = Vec::from_iter(self.data.iter().map(|path| path.to_string_lossy()));
        let fitted = watched(|progress| fit.solve_all(&scene, &data, progress))
            .map_err(|error| error.within(names.join(", ")))?;
        fitted
            .warnings
            .iter()
            .for_each(|warning| complain(format_args!("warning: {warning}")));
        for path in &self.out {
            match extension(path).as_str() {
                "json" => fitted.scene.save(path),
                "csv" => fitted.save_residuals(path),
                _ => fitted.save_plot(path),
            }?;
        }
        self.report.print(&fitted, || {
            describe(
                &fitted,
                if matches!(data[..], [Measured::Track(_)]) {
                    " m"
                } else {
                    ""
                },
            )
        })
    }
}

fn describe(fitted: &Fitted, unit: &str) -> String {
    let rows = fitted.parameters.iter().map(|(key, estimate)| {
        let unit = Variable::find(key).map_or("", |variable| variable.parameter.unit);
        vec![
            key.clone(),
            figures(estimate.value),
            figures(estimate.sd),
            unit.into(),
        ]
    });
    let notices: String = fitted
        .notices
        .iter()
        .map(|notice| format!("Note: {notice}.\n"))
        .collect();
    format!(
        "{}\nRMS residual: {}{unit}\n{notices}",
        table(&["key", "value", "standard error", "unit"], rows),
        figures(fitted.rms)
    )
}
