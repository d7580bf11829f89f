//! Streams runs to files. Each file appears whole, or not at all.

mod arrays;
mod extras;
mod figure;
mod frame_table;
mod gltf;
mod json;
mod vtk;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::sidecar::sidecar_for;
use super::whole_file::{WholeFile, refuse_inputs};
use super::{Progress, extension};
use crate::error::bad_input;
use crate::physics::{Frame, Pose};
use crate::sport::{Arena, ArenaState};
use crate::{Result, Scene, Simulation, Summary, Vec3};
pub use arrays::Arrays;
use extras::Extras;
use frame_table::{FrameTable, Layout};

/// The extension and the name of each format.
pub const FORMATS: [(&str, &str); 6] = [
    ("csv", "CSV table"),
    ("parquet", "Parquet table"),
    ("json", "JSON"),
    ("pvd", "VTK series, for ParaView"),
    ("glb", "glTF, for Blender"),
    ("gltf", "glTF as text"),
];

/// A scene, and among several the `KEY=VALUE` that sets it apart.
pub type Labelled<'a> = (Option<&'a str>, &'a Scene);

/// One moment of one run.
struct Snapshot<'a> {
    label: Option<&'a str>,
    extras: &'a Extras,
    frame: &'a Frame,
    model: &'a Arena,
    state: &'a ArenaState,
    pose: std::cell::OnceCell<Pose>,
}

impl<'a> Snapshot<'a> {
    fn new(
        label: Option<&'a str>,
        extras: &'a Extras,
        frame: &'a Frame,
        model: &'a Arena,
        state: &'a ArenaState,
    ) -> Self {
        Self {
            label,
            extras,
            frame,
            model,
            state,
            pose: Default::default(),
        }
    }

    /// With the points to 0.1 µm, which is as fine as the solver holds them and halves their text.
    fn pose(&self) -> &Pose {
        self.pose.get_or_init(|| {
            let mut pose = self.model.pose(self.state);
            // Adding and taking away 1.5·2⁵² rounds to a whole number.
            const SHIFT: f64 = 6_755_399_441_055_744.0;
            let round = |point: &mut Vec3| point.apply(|x| *x = (*x * 1e7 + SHIFT - SHIFT) / 1e7);
            let nodes = pose.balls.iter_mut().flat_map(|ball| &mut ball.nodes);
            nodes.chain(&mut pose.knots).for_each(round);
            pose
        })
    }
}

/// Writes one format.
trait Exporter {
    fn begin_run(&mut self, _out: &mut dyn Write, _run: Labelled) -> io::Result<()> {
        Ok(())
    }

    fn frame(&mut self, out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()>;

    fn end_run(&mut self, _out: &mut dyn Write, _summary: &Summary) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()>;

    /// Puts in place whatever it wrote beside its file.
    fn commit(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where a run is exported to.
#[derive(Debug, Clone, Default)]
pub struct Export {
    /// The extension of each picks its format, from [`FORMATS`]. All but JSON get their scene
    /// and summary in a JSON file beside them.
    pub paths: Vec<PathBuf>,
    /// Whether a table or JSON holds every node of each soft ball and every knot of each net.
    pub nodes: bool,
}

impl Export {
    /// Runs `scene` and writes the files.
    ///
    /// # Errors
    /// An unknown format, a path that is one of the scene's inputs, a run that fails, or a
    /// file that cannot be written. Older files of the same names are then left as they were.
    pub fn run(&self, scene: &Scene) -> Result<Summary> {
        if self.paths.is_empty() {
            return Summary::of(scene);
        }
        Ok(self
            .run_all(&[(None, scene)], &Progress::default())?
            .remove(0))
    }

    /// Runs each scene in turn into the same files. Tables get a `run` column with the labels.
    ///
    /// # Errors
    /// As [`Export::run`], and a format that holds only one run.
    pub fn run_all(&self, runs: &[Labelled], progress: &Progress) -> Result<Vec<Summary>> {
        let simulations = runs
            .iter()
            .map(|(_, scene)| Simulation::new(scene))
            .collect::<Result<Vec<_>>>()?;
        let is_labelled = runs.iter().any(|(label, _)| label.is_some());
        let has_columns = |path: &PathBuf| {
            let format = extension(path);
            format == "json" || super::TABLE_FORMATS.contains(&format.as_str())
        };
        let extras = if self.paths.iter().any(has_columns) {
            Extras::of_each(&simulations, progress)?
        } else {
            Vec::new()
        };
        let (mut exporters, no_extras) = (Vec::new(), Extras::default());
        let extras_of = |run: usize| extras.get(run).unwrap_or(&no_extras);
        for path in &self.paths {
            let is_json = extension(path) == "json";
            if !is_json {
                exporters.push((
                    path.clone(),
                    self.exporter(path, &simulations, extras_of(0), is_labelled)?,
                ));
            }
            let json = json::Json::new(is_json.then(|| extras_of(0)), self.nodes);
            exporters.push((
                if is_json {
                    path.clone()
                } else {
                    sidecar_for(path)?
                },
                Box::new(json),
            ));
        }
        refuse_inputs(
            exporters.iter().map(|(path, _)| path.as_path()),
            runs.iter().flat_map(|(_, scene)| scene.sources()),
        )?;
        let open = |(path, exporter): (PathBuf, _)| Ok((WholeFile::create(&path)?, exporter));
        let mut outputs = exporters
            .into_iter()
            .map(open)
            .collect::<Result<Vec<_>>>()?;
        let mut write_all =
            |write: &dyn Fn(&mut dyn Exporter, &mut dyn Write) -> io::Result<()>| {
                outputs.iter_mut().try_for_each(|(file, exporter)| {
                    file.write(|out| write(exporter.as_mut(), out))
                })
            };
        progress.expect(simulations.iter().map(Simulation::frame_count).sum());
        let mut summaries = Vec::new();
        for (index, (&run, mut simulation)) in runs.iter().zip(simulations).enumerate() {
            write_all(&|exporter, out| exporter.begin_run(out, run))?;
            let summary = simulation.for_each_frame(|frame, model, state| {
                let snapshot = Snapshot::new(run.0, extras_of(index), frame, model, state);
                write_all(&|exporter, out| exporter.frame(out, &snapshot))?;
                progress.advance(1)
            })?;
            write_all(&|exporter, out| exporter.end_run(out, &summary))?;
            summaries.push(summary);
        }
        // All are written out before any takes its name.
        write_all(&|exporter, out| exporter.end(out).and_then(|()| out.flush()))?;
        write_all(&|exporter, _| exporter.commit())?;
        outputs
            .into_iter()
            .try_for_each(|(file, _)| file.commit())?;
        Ok(summaries)
    }

    fn exporter(
        &self,
        path: &Path,
        runs: &[Simulation],
        extras: &Extras,
        is_labelled: bool,
    ) -> Result<Box<dyn Exporter>> {
        let format = extension(path);
        if let Some(table) =
            FrameTable::new(&format, Layout::new(runs, extras, is_labelled, self.nodes))
        {
            return Ok(Box::new(table));
        }
        let made: Result<Box<dyn Exporter>> = match (format.as_str(), runs) {
            ("pvd", [run]) => {
                vtk::Series::new(path, run.model()).map(|series| Box::new(series) as _)
            }
            ("glb" | "gltf", [run]) => {
                gltf::Gltf::new(format == "glb", run).map(|gltf| Box::new(gltf) as _)
            }
            (format, _) if FORMATS.iter().any(|(known, _)| *known == format) => Err(bad_input!(
                "this format holds one run; end the name in .csv, .parquet or .json"
            )),
            _ => Err(bad_input!(
                "the extension picks the format; end the name in .{}",
                FORMATS.map(|(extension, _)| extension).join(", .")
            )),
        };
        made.map_err(|error| error.within(path.display()))
    }
}
