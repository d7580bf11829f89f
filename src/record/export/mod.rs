//! Streams a run to files. Each file appears whole, or not at all.

mod csv;
mod json;
mod whole_file;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use whole_file::write_whole;

use crate::error::bad_input;
use crate::physics::Frame;
use crate::{Result, Scene, Simulation, Summary, Vec3};
use whole_file::{WholeFile, resolve};

/// Writes one format.
trait Exporter {
    fn begin(&mut self, _out: &mut dyn Write, _scene: &Scene) -> io::Result<()> {
        Ok(())
    }

    fn frame(
        &mut self,
        _out: &mut dyn Write,
        _frame: &Frame,
        _points: Option<&Points>,
    ) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, _out: &mut dyn Write, _summary: &Summary) -> io::Result<()> {
        Ok(())
    }
}

/// The files that a path's extension asks for.
fn exporters(path: &Path) -> Result<Vec<(PathBuf, Box<dyn Exporter>)>> {
    match path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("csv") => Ok(vec![
            (path.into(), Box::new(csv::Csv::default())),
            (
                path.with_added_extension("json"),
                Box::new(json::Json::without_frames()),
            ),
        ]),
        Some("json") => Ok(vec![(path.into(), Box::new(json::Json::with_frames()))]),
        _ => Err(bad_input!(
            "{}: the extension picks the format; end the name in .csv or .json",
            path.display()
        )),
    }
}

/// Every node and knot of one frame.
struct Points {
    nodes: Vec<Vec3>,
    knots: Vec<Vec3>,
}

/// Where a run is exported to.
#[derive(Debug, Clone, Default)]
pub struct Export {
    /// The extension of each picks its format. A CSV gets its scene and summary in a JSON file beside it.
    pub paths: Vec<PathBuf>,
    /// Whether to add every node of the ball and knot of the net.
    pub nodes: bool,
}

impl Export {
    /// Runs `scene` and writes the files.
    ///
    /// # Errors
    /// An unknown format, a path that is one of the scene's inputs, a run that fails, or a
    /// file that cannot be written. Older files of the same names are then left as they were.
    pub fn run(&self, scene: &Scene) -> Result<Summary> {
        let mut outputs = Vec::new();
        let mut taken: Vec<PathBuf> = scene
            .sources()
            .iter()
            .map(|source| resolve(source))
            .collect();
        for (path, exporter) in self
            .paths
            .iter()
            .map(|path| exporters(path))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
        {
            if let Some(index) = taken.iter().position(|other| *other == resolve(&path)) {
                let role = if index < scene.sources().len() {
                    "an input of this run"
                } else {
                    "asked for twice"
                };
                return Err(bad_input!(
                    "{} is {role}; export under another name",
                    path.display()
                ));
            }
            taken.push(resolve(&path));
            outputs.push((WholeFile::create(&path)?, exporter));
        }
        let mut simulation = Simulation::new(scene)?;
        if outputs.is_empty() {
            return simulation.finish();
        }
        let mut write_all =
            |write: &dyn Fn(&mut dyn Exporter, &mut dyn Write) -> io::Result<()>| {
                outputs.iter_mut().try_for_each(|(file, exporter)| {
                    file.write(|out| write(exporter.as_mut(), out))
                })
            };
        write_all(&|exporter, out| exporter.begin(out, scene))?;
        let summary = simulation.for_each_frame(|frame, model, state| {
            let points = self.nodes.then(|| model.pose(state)).map(|pose| Points {
                nodes: rounded(pose.nodes),
                knots: rounded(pose.knots),
            });
            write_all(&|exporter, out| exporter.frame(out, frame, points.as_ref()))
        })?;
        // All are written out before any takes its name.
        write_all(&|exporter, out| exporter.end(out, &summary).and_then(|()| out.flush()))?;
        outputs
            .into_iter()
            .try_for_each(|(file, _)| file.commit())?;
        Ok(summary)
    }
}

/// To 0.1 µm, which is as fine as the solver holds them and halves their text.
fn rounded(points: Vec<Vec3>) -> Vec<Vec3> {
    points
        .into_iter()
        .map(|point| point.map(|x| (x * 1e7).round() / 1e7 + 0.0))
        .collect()
}
