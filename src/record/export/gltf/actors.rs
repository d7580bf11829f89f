//! The balls and the solids of a glTF, each with its path.

use std::io;

use nalgebra::{Matrix3, UnitQuaternion};

use super::cover::Cover;
use super::data::Data;
use super::document::Document;
use super::morphs::SkinMesh;
use super::patches::{Patch, Patches};
use crate::Vec3;
use crate::mesh::Surface;
use crate::physics::{BallPose, Mobility, Pose};
use crate::record::export::figure::Figure;
use crate::scenery::{self, Livery};
use crate::sport::Arena;

#[derive(Default)]
struct Track {
    places: Vec<[f32; 3]>,
    turns: Vec<[f32; 4]>,
}

impl Track {
    fn push(&mut self, place: Vec3, turn: UnitQuaternion<f64>) {
        self.places.push(place.cast::<f32>().into());
        (self.turns).push(turn.coords.normalize().cast::<f32>().into());
    }

    fn animate(&self, document: &mut Document, node: usize) -> io::Result<()> {
        document.animate(node, "translation", &self.places, "LINEAR")?;
        document.animate(node, "rotation", &self.turns, "LINEAR")
    }
}

pub struct BallActor {
    cover: Cover,
    radius: f64,
    /// A soft or oval ball's.
    skin: Option<SkinMesh>,
    track: Track,
    /// How it had turned in the last frame.
    turn: UnitQuaternion<f64>,
}

impl BallActor {
    pub fn new(data: &mut Data, model: &Arena, ball: usize) -> io::Result<Self> {
        let launch = &model.balls()[ball];
        let radius = launch.ball.radius;
        let skin = (launch.ball.surface()).map(|surface| SkinMesh::new(data, surface, radius));
        Ok(Self {
            cover: Cover::new(Livery::of(model.presets[ball]), ball),
            radius,
            skin: skin.transpose()?,
            track: Track::default(),
            turn: launch.orientation,
        })
    }

    pub fn frame(&mut self, data: &mut Data, pose: &BallPose) -> io::Result<()> {
        self.turn = pose.orientation.unwrap_or(self.turn);
        if let Some(skin) = self.skin.as_mut().filter(|_| pose.orientation.is_none()) {
            // A soft ball's turning is taken out of its targets, or it would shrink between frames.
            let offsets = pose.nodes.iter().map(|node| node - pose.position);
            let spread: Matrix3<f64> = (offsets.clone().zip(skin.home()))
                .map(|(offset, home)| offset * home.transpose())
                .sum();
            self.turn = UnitQuaternion::from_matrix_eps(&spread, 1e-9, 100, self.turn);
            let unturned = offsets.map(|offset| self.turn.inverse() * offset);
            skin.morph(data, &Vec::from_iter(unturned))?;
        }
        self.track.push(pose.position, self.turn);
        Ok(())
    }

    /// Rigid spheres share their meshes, and all share their materials.
    pub fn add_all(balls: &[Self], document: &mut Document) -> io::Result<()> {
        let (mut materials, mut spheres, mut meshes) = (Vec::new(), Vec::new(), Vec::new());
        for (number, ball) in balls.iter().enumerate() {
            let material = *shared(&mut materials, ball.cover, || document.textured(ball.cover))?;
            let mesh = if let Some(SkinMesh { mesh, .. }) = &ball.skin {
                document.mesh("ball", &mesh.primitive, material, &mesh.targets)
            } else {
                let sphere = shared(&mut spheres, ball.radius, || {
                    SkinMesh::new(document.data, Surface::sphere(1), ball.radius)
                })?;
                *shared(&mut meshes, (material, ball.radius), || {
                    Ok(document.mesh("ball", &sphere.mesh.primitive, material, &[]))
                })?
            };
            let node = document.node(&format!("ball {number}"), mesh);
            ball.track.animate(document, node)?;
            if (ball.skin.as_ref()).is_some_and(|skin| !skin.mesh.targets.is_empty()) {
                document.animate_targets(node)?;
            }
        }
        Ok(())
    }
}

/// What was made for `key` before, or else is made now.
fn shared<K: PartialEq, T>(
    known: &mut Vec<(K, T)>,
    key: K,
    make: impl FnOnce() -> io::Result<T>,
) -> io::Result<&T> {
    let place = known.iter().position(|(own, _)| *own == key);
    let index = place.unwrap_or(known.len());
    if place.is_none() {
        known.push((key, make()?));
    }
    Ok(&known[index].1)
}

pub struct SolidActor {
    name: String,
    mesh: Patches,
    /// Its place in [`Pose::solids`], if it can move.
    slot: Option<usize>,
    /// A fixed one has a single key.
    track: Track,
    /// 0 once a striker has struck.
    sizes: Vec<[f32; 3]>,
}

impl SolidActor {
    pub fn new(model: &Arena, pose: &Pose, figure: Figure) -> Self {
        let solid = &model.solids()[figure.solid.0];
        let (name, colour) = match scenery::striker(model, pose) {
            Some(striker) if figure.item.is_none() => ("striker".into(), striker.colour),
            _ => {
                let [red, green, blue, _] = scenery::solid_look(solid.material.name);
                (solid.name.to_string(), [red, green, blue, 1.0])
            }
        };
        let patch = Patch {
            points: figure.vertices.iter().map(|[point, _]| *point).collect(),
            normals: figure.vertices.iter().map(|[_, normal]| *normal).collect(),
            corners: figure.triangles.into_flattened(),
        };
        let mut track = Track::default();
        if solid.mobility == Mobility::Fixed {
            track.push(solid.start().position, solid.orientation);
        }
        Self {
            name,
            mesh: Patches(vec![(colour, patch)]),
            slot: (pose.solids.iter()).position(|now| now.solid == figure.solid.0),
            track,
            sizes: Vec::new(),
        }
    }

    pub fn frame(&mut self, pose: &Pose) {
        if let Some(now) = self.slot.map(|slot| pose.solids[slot]) {
            self.track.push(now.position, now.orientation);
            self.sizes.push([f32::from(!now.is_withdrawn); 3]);
        }
    }

    pub fn add_to(&self, document: &mut Document) -> io::Result<()> {
        let node = document.patches(&self.name, &self.mesh)?;
        if self.slot.is_none() {
            document.fix(node, "translation", &self.track.places[0]);
            document.fix(node, "rotation", &self.track.turns[0]);
            return Ok(());
        }
        self.track.animate(document, node)?;
        if self.sizes.contains(&[0.0; 3]) {
            document.animate(node, "scale", &self.sizes, "STEP")?;
        }
        Ok(())
    }
}
