//! Turns a mesh as a modelling program saved it into one that can hold gas.

use std::collections::{BTreeMap, HashMap};

use super::{MAX_NODES, Mesh, sides};
use crate::error::bad_input;
use crate::{Result, Vec3};

/// Vertices closer than this share of the mesh's size are one vertex.
const WELD_TOLERANCE: f64 = 1e-5;

/// For each edge, its faces, and whether each runs along it from the lower index.
type FacesOfEdges = BTreeMap<[usize; 2], Vec<(usize, bool)>>;

impl Mesh {
    /// Welds doubled vertices, drops unused ones and turns every face outward. Returns the
    /// mended mesh with a notice for each repair.
    ///
    /// # Errors
    /// Refuses a hole, a mesh in several pieces, and a shape that is no ball.
    pub fn repaired(mut self) -> Result<(Self, Vec<String>)> {
        self.check_indices()?;
        let mut notices = Vec::new();
        let welded = self.weld();
        if welded > 0 {
            notices.push(format!("welded {welded} doubled vertices"));
        }
        let turned = self.wind_outward()?;
        if turned > 0 {
            notices.push(format!("turned {turned} inside-out faces outward"));
        }
        self.drop_unused_vertices();
        self.check_ball_shape()?;
        Ok((self, notices))
    }

    /// The centre of the skin's area.
    pub(super) fn centre(&self) -> Vec3 {
        let (mut moment, mut area) = (Vec3::zeros(), 0.0);
        for face in &self.faces {
            let (middle, normal) = self.middle_and_area(face);
            moment += middle * normal.norm();
            area += normal.norm();
        }
        moment / area
    }

    /// The mean of a face's corners, and its normal scaled by its area.
    fn middle_and_area(&self, face: &[usize]) -> (Vec3, Vec3) {
        let point = |vertex: usize| Vec3::from(self.vertices[vertex]);
        let middle = face.iter().map(|&v| point(v)).sum::<Vec3>() / face.len() as f64;
        let wedges = sides(face).map(|[a, b]| (point(a) - middle).cross(&(point(b) - middle)));
        (middle, wedges.sum::<Vec3>() / 2.0)
    }

    fn check_indices(&self) -> Result<()> {
        let count = self.vertices.len();
        // A file that repeats each vertex for each of its faces has six times as many.
        if count > 6 * MAX_NODES || self.faces.len() > 2 * MAX_NODES {
            return Err(bad_input!(
                "the mesh is past the limit of {MAX_NODES} nodes; decimate it"
            ));
        }
        if let Some(vertex) = self
            .vertices
            .iter()
            .position(|v| !Vec3::from(*v).norm().is_finite())
        {
            return Err(bad_input!(
                "vertex {vertex} (from 0) is not a finite point; correct it"
            ));
        }
        for (index, face) in self.faces.iter().enumerate() {
            if let Some(vertex) = face.iter().find(|&&vertex| vertex >= count) {
                return Err(bad_input!(
                    "face {index} uses vertex {vertex}, but there are {count} vertices; count them from 0"
                ));
            }
        }
        Ok(())
    }

    /// Points every face at the first of each set of coincident vertices.
    fn weld(&mut self) -> usize {
        let points: Vec<Vec3> = self.vertices.iter().map(|&v| v.into()).collect();
        let size = points
            .iter()
            .map(|p| (p - points[0]).norm())
            .fold(f64::MIN_POSITIVE, f64::max);
        let tolerance = size * WELD_TOLERANCE;
        // Cells are twice the tolerance wide, so a twin lies in one of the eight nearest.
        let cell_of =
            |point: Vec3| (point - points[0]).map(|x| (x / (2.0 * tolerance)).floor() as i64);
        let mut cells: HashMap<_, Vec<usize>> = HashMap::new();
        let mut first = Vec::with_capacity(points.len());
        for (vertex, point) in points.iter().enumerate() {
            let corner =
                |bits: usize| Vec3::from_fn(|axis, _| (bits >> axis & 1) as f64 * 2.0 - 1.0);
            let mut near = (0..8)
                .filter_map(|bits| cells.get(&cell_of(point + corner(bits) * tolerance)))
                .flatten();
            let twin = near
                .find(|&&other| (points[other] - point).norm() <= tolerance)
                .copied();
            if twin.is_none() {
                cells.entry(cell_of(*point)).or_default().push(vertex);
            }
            first.push(twin.unwrap_or(vertex));
        }
        for face in &mut self.faces {
            let welded = sides(face).map(|side| side.map(|vertex| first[vertex]));
            *face = welded
                .filter(|[from, to]| from != to)
                .map(|[from, _]| from)
                .collect();
        }
        self.faces.retain(|face| face.len() >= 3);
        first
            .iter()
            .enumerate()
            .filter(|(vertex, first)| vertex != *first)
            .count()
    }

    fn faces_of_edges(&self) -> Result<FacesOfEdges> {
        let mut edges: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, face) in self.faces.iter().enumerate() {
            for [a, b] in sides(face) {
                edges
                    .entry([a.min(b), a.max(b)])
                    .or_default()
                    .push((index, a < b));
            }
        }
        let Some((&[a, b], faces)) = edges.iter().find(|(_, faces)| faces.len() != 2) else {
            return Ok(edges);
        };
        let edge = format!(
            "between vertices {a} {:?} and {b} {:?} (counted from 0)",
            self.vertices[a], self.vertices[b]
        );
        Err(match faces.len() {
            1 => bad_input!(
                "the mesh has a hole: there is an open edge {edge}; close it with a face"
            ),
            count => bad_input!("{count} faces meet at the edge {edge}; leave two"),
        })
    }

    /// Gives all faces the first one's winding, then turns the whole if that is inward.
    fn wind_outward(&mut self) -> Result<usize> {
        if self.faces.is_empty() {
            return Err(bad_input!("the mesh has no faces; export it with them"));
        }
        let edges = self.faces_of_edges()?;
        let mut turn = vec![None; self.faces.len()];
        let mut pending = vec![(0, false)];
        while let Some((face, turned)) = pending.pop() {
            if turn[face].is_some() {
                continue;
            }
            turn[face] = Some(turned);
            for [a, b] in sides(&self.faces[face]) {
                let across = edges[&[a.min(b), a.max(b)]]
                    .iter()
                    .filter(|(other, _)| *other != face);
                pending
                    .extend(across.map(|&(other, forward)| (other, turned ^ (forward == (a < b)))));
            }
        }
        let Some(turn) = turn.into_iter().collect::<Option<Vec<bool>>>() else {
            return Err(bad_input!(
                "the mesh is in several pieces; keep the ball alone"
            ));
        };
        let cone = |(face, &turned): (&Vec<usize>, &bool)| {
            let (middle, area) = self.middle_and_area(face);
            middle.dot(&area) * if turned { -1.0 } else { 1.0 }
        };
        let inward = self.faces.iter().zip(&turn).map(cone).sum::<f64>() < 0.0;
        let wrong = self
            .faces
            .iter_mut()
            .zip(turn)
            .filter(|(_, turned)| *turned != inward);
        Ok(wrong.fold(0, |count, (face, _)| {
            face.reverse();
            count + 1
        }))
    }

    fn drop_unused_vertices(&mut self) {
        let mut used: Vec<usize> = self.faces.concat();
        used.sort_unstable();
        used.dedup();
        self.vertices = used.iter().map(|&vertex| self.vertices[vertex]).collect();
        for vertex in self.faces.iter_mut().flatten() {
            *vertex = used.partition_point(|other| other < vertex);
        }
    }

    fn check_ball_shape(&self) -> Result<()> {
        if self.vertices.len() + self.faces.len() != self.edges().len() + 2 {
            return Err(bad_input!(
                "the mesh has a handle or a pinched vertex; a ball is one plain closed skin"
            ));
        }
        let centre = self.centre();
        let faces_outward = |face: &Vec<usize>| {
            let (middle, area) = self.middle_and_area(face);
            (middle - centre).normalize().dot(&area.normalize()) > 0.05
        };
        match self.faces.iter().position(|face| !faces_outward(face)) {
            Some(face) => Err(bad_input!(
                "face {face} (from 0) has no area or does not face away from the centre; use a rounder mesh"
            )),
            None => Ok(()),
        }
    }
}
