//! A run as an animated glTF. Balls and solids are moved and turned; a soft ball's dents and a
//! net's bulges are morph targets, one for each frame.

mod actors;
mod cover;
mod data;
mod document;
mod morphs;
mod patches;
mod venue;

use std::io::{self, Write};

use serde_json::json;

use super::figure::Figure;
use super::{Exporter, Snapshot};
use crate::error::bad_input;
use crate::physics::Pose;
use crate::scenery::TWINE;
use crate::sport::{Arena, Part};
use crate::{Result, Simulation, Vec3};
use actors::{BallActor, SolidActor};
use data::Data;
use document::Document;
use morphs::NetMesh;
use patches::Patches;

/// Each frame is a morph target, and every frame has a weight for every target.
const MOST_MORPHED_FRAMES: u64 = 4000;
/// Of all balls and moving solids together: their tracks are held until the end.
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

pub struct Gltf {
    is_binary: bool,
    data: Data,
    venue: Patches,
    times: Vec<f64>,
    /// These three are made at the first frame.
    balls: Vec<BallActor>,
    solids: Vec<SolidActor>,
    nets: Vec<(String, NetMesh)>,
}

/// The knots of each net.
fn knots_by_net<'a>(model: &'a Arena, pose: &'a Pose) -> impl Iterator<Item = &'a [Vec3]> {
    (model.nets().iter()).scan(&pose.knots[..], |rest, net| {
        rest.split_off(..net.knots().len())
    })
}

impl Gltf {
    pub fn new(is_binary: bool, run: &Simulation) -> Result<Self> {
        let (model, frames) = (run.model(), run.frame_count());
        let pose = model.pose(run.state());
        let points = (pose.node_count() + pose.knots.len()) as u64;
        let most = (MOST_MORPHED_POINTS.checked_div(points))
            .map_or(u64::MAX, |most| most.min(MOST_MORPHED_FRAMES))
            .min(MOST_KEYS / (pose.balls.len() + pose.solids.len()) as u64);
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
            venue: venue::venue(model),
            times: Vec::new(),
            balls: Vec::new(),
            solids: Vec::new(),
            nets: Vec::new(),
        })
    }

    fn add_bodies(&mut self, model: &Arena, pose: &Pose) -> io::Result<()> {
        for ball in 0..pose.balls.len() {
            (self.balls).push(BallActor::new(&mut self.data, model, ball)?);
        }
        for (net, knots) in model.nets().iter().zip(knots_by_net(model, pose)) {
            let name = net.spec().name;
            let name = Part::named(&name).map_or(name.to_string(), |_| "net".into());
            (self.nets).push((name, NetMesh::new(&mut self.data, net, knots)?));
        }
        let figures = Figure::of_each(model).into_iter();
        (self.solids).extend(figures.map(|figure| SolidActor::new(model, pose, figure)));
        Ok(())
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
    fn frame(&mut self, _: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
        let (model, pose) = (snapshot.model, snapshot.pose());
        if self.times.is_empty() {
            self.add_bodies(model, pose)?;
        }
        self.times.push(snapshot.frame.motion.t);
        for (ball, pose) in self.balls.iter_mut().zip(&pose.balls) {
            ball.frame(&mut self.data, pose)?;
        }
        for ((_, net), knots) in self.nets.iter_mut().zip(knots_by_net(model, pose)) {
            net.morph(&mut self.data, knots)?;
        }
        self.solids.iter_mut().for_each(|solid| solid.frame(pose));
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let slowdown = self.slowdown();
        let times = Vec::from_iter(self.times.iter().map(|t| [(t * slowdown) as f32]));
        let mut document = Document::new(&mut self.data, &times)?;
        BallActor::add_all(&self.balls, &mut document)?;
        for (name, NetMesh { mesh, .. }) in &self.nets {
            let material = document.plain(TWINE);
            let mesh = document.mesh(name, &mesh.primitive, material, &mesh.targets);
            let node = document.node(name, mesh);
            document.animate_targets(node)?;
        }
        (self.solids.iter()).try_for_each(|solid| solid.add_to(&mut document))?;
        if !self.venue.0.is_empty() {
            document.patches("venue", &self.venue)?;
        }
        let document = document.finish(json!({ "slowdown": slowdown }));
        self.data.write(out, document, self.is_binary)
    }
}
