//! A run as a VTK time series: a `.pvd` that lists a `.vtp` for each frame, in a folder beside it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::prelude::*;
use tempfile::TempDir;

use super::figure::Figure;
use super::{Exporter, Labelled, Snapshot};
use crate::error::bad_input;
use crate::mesh::Surface;
use crate::{Result, Vec3};

pub struct Series {
    folder: PathBuf,
    /// Takes the folder's name once it is whole.
    draft: Option<TempDir>,
    frames_written: u64,
    figures: Vec<Figure>,
}

/// In a cell's `ball`.
const NET: i32 = -1;
const SOLID: i32 = -2;

/// How each frame starts.
const FRAME_START: &str = "<?xml version=\"1.0\"?>\n<VTKFile type=\"PolyData\" version=\"0.1\" byte_order=\"LittleEndian\">\n<PolyData>\n";

fn is_frame(path: &Path) -> bool {
    let mut start = [0; FRAME_START.len()];
    File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == FRAME_START.as_bytes()
}

/// The files in `folder`, if they are all an earlier series's frames.
fn earlier_frames(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let frame = |entry: io::Result<std::fs::DirEntry>| {
        let path = entry?.path();
        let number = path
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix(".vtp")?.parse::<u64>().ok());
        number
            .filter(|_| is_frame(&path))
            .map(|_| path)
            .ok_or_else(|| io::Error::other("it holds other files"))
    };
    folder.read_dir()?.map(frame).collect()
}

impl Series {
    pub fn new(path: &Path, model: &crate::sport::Arena) -> Result<Self> {
        let folder = path.with_added_extension("frames");
        earlier_frames(&folder).map_err(|error| {
            bad_input!(
                "its frames go in {}, but {error}; export under another name",
                folder.display()
            )
        })?;
        Ok(Self {
            folder,
            draft: None,
            frames_written: 0,
            figures: Figure::of_each(model),
        })
    }
}

fn array<T: bytemuck::Pod>(kind: &str, name: &str, components: usize, values: &[T]) -> String {
    let bytes: &[u8] = bytemuck::cast_slice(values);
    let data = BASE64_STANDARD.encode([&(bytes.len() as u32).to_le_bytes(), bytes].concat());
    format!(
        "<DataArray type=\"{kind}\" Name=\"{name}\" NumberOfComponents=\"{components}\" format=\"binary\">{data}</DataArray>\n"
    )
}

fn cells<const N: usize>(tag: &str, cells: &[[usize; N]]) -> String {
    let corners: Vec<u32> = cells
        .iter()
        .flatten()
        .map(|&corner| corner as u32)
        .collect();
    let ends: Vec<u32> = (1..=cells.len()).map(|count| (count * N) as u32).collect();
    format!(
        "<{tag}>\n{}{}</{tag}>\n",
        array("UInt32", "connectivity", 1, &corners),
        array("UInt32", "offsets", 1, &ends)
    )
}

/// The balls and the solids as triangles, and the nets as lines.
fn poly_data(snapshot: &Snapshot, figures: &[Figure]) -> String {
    let (model, pose) = (snapshot.model, snapshot.pose());
    let (mut points, mut triangles, mut strains) = (Vec::new(), Vec::new(), Vec::new());
    let mut parts: Vec<i32> = model.strands().map(|_| NET).collect();
    for (number, ball) in pose.balls.iter().enumerate() {
        // There may be a thousand rigid ones, so all but the first are coarse.
        let (surface, nodes) = match ball.orientation.filter(|_| number > 0) {
            None => model.skin(pose, number),
            Some(turn) => {
                let (sphere, radius) = (Surface::sphere(0), model.balls()[number].ball.radius);
                let placed = |node| ball.position + turn * node * radius;
                (sphere, sphere.nodes.iter().map(placed).collect())
            }
        };
        let placed = |corners: &[usize; 3]| corners.map(|corner| corner + points.len());
        triangles.extend(surface.triangles.iter().map(placed));
        parts.extend(surface.triangles.iter().map(|_| number as i32));
        strains.extend(model.strains(pose, number));
        points.extend(nodes);
        strains.resize(points.len(), 0.0);
    }
    let lines: Vec<[usize; 2]> = (model.strands())
        .map(|ends| ends.map(|knot| knot + points.len()))
        .collect();
    points.extend(&pose.knots);
    let mut items = vec![-1; parts.len()];
    let is_gone = |figure: &Figure| {
        figure.item.is_none()
            && (pose.solids.iter()).any(|now| now.solid == figure.solid.0 && now.is_withdrawn)
    };
    for figure in figures.iter().filter(|figure| !is_gone(figure)) {
        let (motion, turn) = model.solid(snapshot.state, figure.solid);
        let placed = |corners: &[usize; 3]| corners.map(|corner| corner + points.len());
        triangles.extend(figure.triangles.iter().map(placed));
        parts.extend(figure.triangles.iter().map(|_| SOLID));
        items.resize(parts.len(), figure.item.map_or(-1, |item| item as i32));
        points.extend((figure.vertices.iter()).map(|[point, _]| motion.position + turn * point));
    }
    // Lines come before triangles among the cells.
    let on_cells = |first: Vec<f64>| {
        first
            .into_iter()
            .chain(std::iter::repeat(0.0))
            .take(parts.len())
            .map(|x| x as f32)
            .collect::<Vec<_>>()
    };
    strains.resize(points.len(), 0.0);
    let single = |point: &Vec3| <[f32; 3]>::from(point.cast::<f32>());
    format!(
        "{FRAME_START}<Piece NumberOfPoints=\"{}\" NumberOfLines=\"{}\" NumberOfPolys=\"{}\">\n<Points>\n{}</Points>\n\
         <PointData>\n{}</PointData>\n<CellData>\n{}{}{}</CellData>\n{}{}</Piece>\n</PolyData>\n</VTKFile>\n",
        points.len(),
        lines.len(),
        triangles.len(),
        array(
            "Float32",
            "position",
            3,
            &points.iter().map(single).collect::<Vec<_>>()
        ),
        array("Float64", "skin_strain", 1, &strains),
        array("Int32", "ball", 1, &parts),
        array(
            "Float32",
            "tension",
            1,
            &on_cells(model.tensions(snapshot.state))
        ),
        if figures.is_empty() {
            String::new()
        } else {
            array("Int32", "solid", 1, &items)
        },
        cells("Lines", &lines),
        cells("Polys", &triangles),
    )
}

impl Exporter for Series {
    fn begin_run(&mut self, out: &mut dyn Write, _: Labelled) -> io::Result<()> {
        self.draft = Some(TempDir::with_prefix_in(
            self.folder
                .with_added_extension("unfinished-")
                .file_name()
                .unwrap_or_default(),
            std::path::absolute(&self.folder)?
                .parent()
                .unwrap_or(Path::new(".")),
        )?);
        writeln!(
            out,
            "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n<Collection>"
        )
    }

    fn frame(&mut self, out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
        let name = format!("{:06}.vtp", self.frames_written);
        self.frames_written += 1;
        self.draft.iter().try_for_each(|draft| {
            std::fs::write(draft.path().join(&name), poly_data(snapshot, &self.figures))
        })?;
        let folder = self
            .folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let folder = folder
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;");
        writeln!(
            out,
            r#"<DataSet timestep="{}" file="{folder}/{name}"/>"#,
            snapshot.frame.motion.t
        )
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "</Collection>\n</VTKFile>")
    }

    fn commit(&mut self) -> io::Result<()> {
        earlier_frames(&self.folder)?
            .iter()
            .try_for_each(std::fs::remove_file)?;
        if self.folder.exists() {
            std::fs::remove_dir(&self.folder)?;
        }
        self.draft
            .take()
            .map_or(Ok(()), |draft| std::fs::rename(draft.keep(), &self.folder))
    }
}
