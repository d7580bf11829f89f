//! The meshes that deform: a ball's skin and the net. Each frame is a morph target.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use super::cover::texture_place;
use super::data::{Data, VERTICES};
use crate::Vec3;
use crate::mesh::Surface;
use crate::physics::net::Net;

/// A skin with no more triangles than this has each cut in four, to round its outline.
const COARSE_TRIANGLES: usize = 1000;

/// Vertices at rest, and how they are moved in each frame.
#[derive(Default)]
pub struct Morphed {
    /// The name and the rest values of each attribute that moves.
    rest: Vec<(&'static str, Vec<Vec3>)>,
    /// Without its material and targets.
    pub primitive: Value,
    pub targets: Vec<Value>,
}

impl Morphed {
    fn new(
        data: &mut Data,
        rest: Vec<(&'static str, Vec<Vec3>)>,
        corners: impl Iterator<Item = usize>,
    ) -> io::Result<Self> {
        let mut primitive = json!({ "indices": data.indices(corners)? });
        for (name, values) in &rest {
            primitive["attributes"][name] = data.points(values.iter().copied())?.into();
        }
        Ok(Self {
            rest,
            primitive,
            targets: Vec::new(),
        })
    }

    fn morph(&mut self, data: &mut Data, attributes: &[Vec<Vec3>]) -> io::Result<()> {
        let mut target = json!({});
        for ((name, rest), values) in self.rest.iter().zip(attributes) {
            target[name] = data
                .points(values.iter().zip(rest).map(|(value, rest)| value - rest))?
                .into();
        }
        self.targets.push(target);
        Ok(())
    }
}

/// A ball, smooth and with places in its texture.
pub struct SkinMesh {
    surface: Surface,
    /// The two nodes that each vertex lies between; at a node, both are that one.
    vertices: Vec<[usize; 2]>,
    pub mesh: Morphed,
}

impl SkinMesh {
    pub fn new(data: &mut Data, surface: &Surface, radius: f64) -> io::Result<Self> {
        let (mut vertices, mut places, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = HashMap::new();
        for &[a, b, c] in &surface.triangles {
            let is_lower = [a, b, c]
                .iter()
                .map(|&node| surface.directions[node].z)
                .sum::<f64>()
                < 0.0;
            let (ab, bc, ca) = ([a, b], [b, c], [c, a]);
            let (a, b, c) = ([a; 2], [b; 2], [c; 2]);
            let parts: &[_] = if surface.triangles.len() <= COARSE_TRIANGLES {
                &[a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca]
            } else {
                &[a, b, c]
            };
            corners.extend(parts.iter().map(|&[from, to]| {
                *known
                    .entry((from.min(to), from.max(to), is_lower))
                    .or_insert_with(|| {
                        vertices.push([from, to]);
                        places.push(texture_place(
                            surface.directions[from] + surface.directions[to],
                            is_lower,
                        ));
                        vertices.len() - 1
                    })
            }));
        }
        let mut skin = Self {
            surface: surface.clone(),
            vertices,
            mesh: Morphed::default(),
        };
        let [points, normals] = skin.shape(&Vec::from_iter(
            surface.nodes.iter().map(|node| node * radius),
        ));
        skin.mesh = Morphed::new(
            data,
            vec![("POSITION", points), ("NORMAL", normals)],
            corners.into_iter(),
        )?;
        skin.mesh.primitive["attributes"]["TEXCOORD_0"] =
            data.floats(&places, Some(VERTICES))?.into();
        Ok(skin)
    }

    /// On the unturned ball, of unit size.
    pub fn home(&self) -> &[Vec3] {
        &self.surface.nodes
    }

    /// The points and the normals of the vertices.
    fn shape(&self, nodes: &[Vec3]) -> [Vec<Vec3>; 2] {
        let normals = self.surface.normals(nodes);
        let vertex = |ends: &[usize; 2]| {
            let middle = (nodes[ends[0]] + nodes[ends[1]]) / 2.0;
            // Phong tessellation: half the way to the ends' tangent planes is a sphere.
            let [first, second] =
                ends.map(|end| normals[end] * (nodes[end] - middle).dot(&normals[end]));
            let normal = (normals[ends[0]] + normals[ends[1]]).try_normalize(0.0);
            (
                middle + (first + second) / 4.0,
                normal.unwrap_or(normals[ends[0]]),
            )
        };
        let (points, normals) = self.vertices.iter().map(vertex).unzip();
        [points, normals]
    }

    /// Adds a frame, with the `nodes` about the centre and unturned.
    pub fn morph(&mut self, data: &mut Data, nodes: &[Vec3]) -> io::Result<()> {
        let shape = self.shape(nodes);
        self.mesh.morph(data, &shape)
    }
}

/// A net whose strands are three-sided tubes.
pub struct NetMesh {
    /// From a knot to its three vertices.
    offsets: [Vec3; 3],
    /// Where the knots were in the last frame.
    last: Vec<Vec3>,
    pub mesh: Morphed,
}

impl NetMesh {
    pub fn new(data: &mut Data, net: &Net, knots: &[Vec3]) -> io::Result<Self> {
        // Square to the diagonal, so that a strand along any axis is as wide as the twine.
        let offsets = [Vec3::x(), Vec3::y(), Vec3::z()]
            .map(|axis| (axis - Vec3::repeat(1.0 / 3.0)) * net.spec().twine.diameter);
        let corners = net.strands().iter().flat_map(|strand| {
            let [from, to] = strand.ends.map(|knot| 3 * knot);
            [(0, 1), (1, 2), (2, 0)].map(|(this, next)| {
                [
                    from + this,
                    from + next,
                    to + next,
                    from + this,
                    to + next,
                    to + this,
                ]
            })
        });
        let mesh = Morphed::new(
            data,
            vec![("POSITION", around(knots, offsets))],
            corners.flatten(),
        )?;
        Ok(Self {
            offsets,
            last: Vec::new(),
            mesh,
        })
    }

    /// Adds a frame. A net that has not moved takes no more room.
    pub fn morph(&mut self, data: &mut Data, knots: &[Vec3]) -> io::Result<()> {
        if self.last == knots {
            self.mesh
                .targets
                .extend_from_within(self.mesh.targets.len() - 1..);
            return Ok(());
        }
        self.last = knots.to_vec();
        self.mesh.morph(data, &[around(knots, self.offsets)])
    }
}

fn around(knots: &[Vec3], offsets: [Vec3; 3]) -> Vec<Vec3> {
    knots
        .iter()
        .flat_map(|knot| offsets.map(|offset| knot + offset))
        .collect()
}
