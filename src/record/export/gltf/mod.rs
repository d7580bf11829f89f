//! A run as an animated glTF. Balls are moved and turned; a soft ball's dents and the net's
//! bulges are morph targets, one for each frame.

mod cover;
mod data;
mod document;
mod morphs;
mod solids;
mod venue;

use std::io::{self, Write};

use nalgebra::{Matrix3, UnitQuaternion};
use serde_json::json;

use super::{Exporter, Shot};
use crate::error::bad_input;
use crate::scenery::{self, Rod, TWINE};
use crate::sport::Sport;
use crate::{Result, Simulation, Vec3};
use cover::Cover;
use data::Data;
use document::Document;
use morphs::{Skin, Twine};
use solids::Solids;

/// Each frame is a morph target, and every frame has a weight for every target.
const MOST_MORPHED_FRAMES: u64 = 4000;
/// Of all balls together: their tracks are held until the end.
const MOST_KEYS: u64 = 5_000_000;
/// Nodes and knots, over all frames. Each is up to three vectors, and the format counts its
/// bytes in 32 bits.
const MOST_MORPHED_POINTS: u64 = 100_000_000;
/// Blender's frame by default, s.
const FILM_FRAME: f64 = 1.0 / 24.0;
/// A run that is shorter, s, is slowed to a key for each frame of film.
const SHORTEST_RUN: f64 = 1.0;
/// So is one with keys closer than this, s: Blender merges those within a hundredth of a frame.
const CLOSEST_KEYS: f64 = FILM_FRAME / 50.0;

#[derive(Clone, Default)]
struct Track {
    places: Vec<[f32; 3]>,
    turns: Vec<[f32; 4]>,
}

/// A foot or a head.
struct Striker {
    /// As it was in the first frame.
    first: Rod,
    /// How far it has moved since, in each frame until it has struck.
    moves: Vec<[f32; 3]>,
}

pub struct Gltf {
    is_binary: bool,
    data: Data,
    sport: Sport,
    venue: Solids,
    /// Made at the first frame, as the net and the striker are.
    skin: Option<Skin>,
    twine: Option<Twine>,
    striker: Option<Striker>,
    times: Vec<f64>,
    tracks: Vec<Track>,
    /// How the launched ball had turned in the last frame.
    turn: UnitQuaternion<f64>,
}

impl Gltf {
    pub fn new(is_binary: bool, run: &Simulation) -> Result<Self> {
        let (model, frames) = (run.model(), run.frame_count());
        let pose = model.pose(run.state());
        let points = (pose.node_count() + pose.knots.len()) as u64;
        let most = MOST_MORPHED_POINTS
            .checked_div(points)
            .map_or(MOST_KEYS / pose.balls.len() as u64, |most| {
                most.min(MOST_MORPHED_FRAMES)
            });
        if frames > most {
            return Err(bad_input!(
                "{frames} frames are past this scene's limit of {most} in glTF; lower `export.fps` or `duration`"
            ));
        }
        Ok(Self {
            is_binary,
            data: Data::new().map_err(|error| {
                crate::Error::Failed(format!("cannot make a temporary file: {error}"))
            })?,
            sport: model.sports[0],
            venue: venue::venue(model),
            skin: None,
            twine: None,
            striker: scenery::striker(model, &pose).map(|first| Striker {
                first,
                moves: Vec::new(),
            }),
            times: Vec::new(),
            tracks: vec![Track::default(); pose.balls.len()],
            turn: model.balls()[0].orientation,
        })
    }

    /// Seconds of the animation for each of the run.
    fn slowdown(&self) -> f64 {
        match self.times[..] {
            [first, second, ..]
                if second - first < CLOSEST_KEYS || self.times.last() < Some(&SHORTEST_RUN) =>
            {
                (FILM_FRAME / (second - first)).max(1.0)
            }
            _ => 1.0,
        }
    }
}

impl Exporter for Gltf {
    fn frame(&mut self, _: &mut dyn Write, shot: &Shot) -> io::Result<()> {
        let (data, model, pose, centre) = (
            &mut self.data,
            shot.model,
            shot.pose(),
            shot.frame.motion.position,
        );
        if self.times.is_empty() {
            self.skin = Some(Skin::new(data, model.skin(pose, 0).0, model.ball().radius)?);
            self.twine = model
                .nets()
                .first()
                .map(|net| Twine::new(data, net, &pose.knots))
                .transpose()?;
        }
        self.times.push(shot.frame.motion.t);
        if let Some(orientation) = pose.balls[0].orientation {
            self.turn = orientation;
        } else if let Some(skin) = &mut self.skin {
            // A soft ball's turning is taken out of its targets, or it would shrink between frames.
            let spread: Matrix3<f64> = pose.balls[0]
                .nodes
                .iter()
                .zip(skin.home())
                .map(|(node, home)| (node - centre) * home.transpose())
                .sum();
            self.turn = UnitQuaternion::from_matrix_eps(&spread, 1e-9, 100, self.turn);
            let nodes: Vec<Vec3> = pose.balls[0]
                .nodes
                .iter()
                .map(|node| self.turn.inverse() * (node - centre))
                .collect();
            skin.morph(data, &nodes)?;
        }
        if let Some(twine) = &mut self.twine {
            twine.morph(data, &pose.knots)?;
        }
        if let (Some(striker), Some(now)) = (&mut self.striker, scenery::striker(model, pose)) {
            striker
                .moves
                .push([0, 1, 2].map(|axis| now.start[axis] - striker.first.start[axis]));
        }
        let others = pose.balls[1..]
            .iter()
            .map(|ball| (ball.position, ball.orientation.unwrap_or_default()));
        for (track, (place, turn)) in self
            .tracks
            .iter_mut()
            .zip([(centre, self.turn)].into_iter().chain(others))
        {
            track.places.push(place.cast::<f32>().into());
            track
                .turns
                .push(turn.coords.normalize().cast::<f32>().into());
        }
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let slowdown = self.slowdown();
        let times = Vec::from_iter(self.times.iter().map(|t| [(t * slowdown) as f32]));
        let mut document = Document::new(&mut self.data, &times)?;
        let skin = self.skin.as_ref().ok_or(io::ErrorKind::UnexpectedEof)?;
        let mut meshes: Vec<(Cover, usize)> = Vec::new();
        for (number, track) in self.tracks.iter().enumerate() {
            let cover = Cover::new(self.sport, number);
            let targets = if number == 0 {
                &skin.mesh.targets[..]
            } else {
                &[]
            };
            let mesh = if let Some(&(_, mesh)) = meshes.iter().find(|(known, _)| *known == cover) {
                mesh
            } else {
                let material = document.textured(cover)?;
                let mesh = document.mesh("ball", &skin.mesh.primitive, material, targets);
                // A mesh that dents is its ball's alone.
                if targets.is_empty() {
                    meshes.push((cover, mesh));
                }
                mesh
            };
            let node = document.node(&format!("ball {number}"), mesh);
            document.animate(node, "translation", &track.places, "LINEAR")?;
            document.animate(node, "rotation", &track.turns, "LINEAR")?;
            if !targets.is_empty() {
                document.animate_targets(node)?;
            }
        }
        if let Some(Twine { mesh, .. }) = &self.twine {
            let material = document.plain(TWINE);
            let mesh = document.mesh("net", &mesh.primitive, material, &mesh.targets);
            let node = document.node("net", mesh);
            document.animate_targets(node)?;
        }
        if let Some(Striker { first, moves }) = &mut self.striker {
            let mut solids = Solids::default();
            solids.add_capsule(first, 2 * venue::SIDES);
            let node = document.solids("striker", &solids)?;
            // It is gone once it has struck.
            let sizes =
                Vec::from_iter((0..times.len()).map(|frame| [f32::from(frame < moves.len()); 3]));
            moves.resize(times.len(), moves.last().copied().unwrap_or_default());
            document.animate(node, "translation", moves, "LINEAR")?;
            document.animate(node, "scale", &sizes, "STEP")?;
        }
        if !self.venue.0.is_empty() {
            document.solids("venue", &self.venue)?;
        }
        let document = document.finish(json!({ "slowdown": slowdown }));
        self.data.write(out, document, self.is_binary)
    }
}
