//! A run as an animated glTF. Balls are moved and turned; a soft ball's dents and the net's
//! bulges are morph targets, one for each frame.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use base64::prelude::*;
use nalgebra::{Matrix3, UnitQuaternion};
use serde_json::{Value, json};

use super::{Exporter, Shot};
use crate::error::bad_input;
use crate::mesh::Surface;
use crate::physics::ball::Sport;
use crate::{Result, Simulation, Vec3};

/// Each frame is a morph target, and every frame has a weight for every target.
const MOST_MORPHED_FRAMES: u64 = 4000;
/// Of all balls together: their tracks are held until the end.
const MOST_KEYS: u64 = 5_000_000;
/// The format counts its bytes in 32 bits.
const MOST_MORPHED_POINTS: u64 = 300_000_000;
/// The format's codes.
const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

/// The binary part, spooled to disk, and the lists that describe it.
struct Data {
    spool: BufWriter<File>,
    length: usize,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> io::Result<usize> {
        let mut view = json!({ "buffer": 0, "byteOffset": self.length, "byteLength": bytes.len() });
        target
            .into_iter()
            .for_each(|target| view["target"] = json!(target));
        self.spool.write_all(bytes)?;
        self.length += bytes.len();
        self.views.push(view);
        Ok(self.views.len() - 1)
    }

    fn add(&mut self, accessor: Value) -> usize {
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(
        &mut self,
        rows: &[[f32; N]],
        target: Option<u32>,
    ) -> io::Result<usize> {
        let view = self.view(bytemuck::cast_slice(rows.as_flattened()), target)?;
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N)
                .map(|part| rows.iter().map(|row| row[part]).reduce(pick))
                .collect::<Vec<_>>()
        };
        let kind = if N == 1 {
            "SCALAR".into()
        } else {
            format!("VEC{N}")
        };
        Ok(self.add(json!({ "bufferView": view, "componentType": FLOAT, "count": rows.len(), "type": kind, "min": bound(f32::min), "max": bound(f32::max) })))
    }

    fn points(&mut self, points: impl Iterator<Item = Vec3>) -> io::Result<usize> {
        self.floats(
            &points
                .map(|point| point.cast::<f32>().into())
                .collect::<Vec<[f32; 3]>>(),
            Some(VERTICES),
        )
    }

    fn primitive(
        &mut self,
        points: usize,
        corners: impl Iterator<Item = usize>,
        mode: u32,
        material: usize,
    ) -> io::Result<Value> {
        let corners: Vec<u32> = corners.map(|corner| corner as u32).collect();
        let view = self.view(bytemuck::cast_slice(&corners), Some(INDICES))?;
        let indices = self.add(json!({ "bufferView": view, "componentType": UNSIGNED, "count": corners.len(), "type": "SCALAR" }));
        Ok(
            json!({ "attributes": { "POSITION": points }, "indices": indices, "mode": mode, "material": material }),
        )
    }

    /// The identity matrix of this size: in each frame its own target has all the weight.
    fn weights(&mut self, frames: usize) -> io::Result<usize> {
        let diagonal: Vec<u32> = (0..frames)
            .map(|frame| (frame * (frames + 1)) as u32)
            .collect();
        let places = self.view(bytemuck::cast_slice(&diagonal), None)?;
        let ones = self.view(bytemuck::cast_slice(&vec![1f32; frames]), None)?;
        let sparse = json!({ "count": frames, "indices": { "bufferView": places, "componentType": UNSIGNED }, "values": { "bufferView": ones } });
        Ok(self.add(json!({ "componentType": FLOAT, "count": frames * frames, "type": "SCALAR", "sparse": sparse })))
    }
}

/// The ball's skin or the net.
#[derive(Default)]
struct Shape {
    rest: Vec<Vec3>,
    primitives: Vec<Value>,
    targets: Vec<Value>,
}

impl Shape {
    fn morph(&mut self, data: &mut Data, points: impl Iterator<Item = Vec3>) -> io::Result<()> {
        let moves = data.points(points.zip(&self.rest).map(|(point, rest)| point - rest))?;
        self.targets.push(json!({ "POSITION": moves }));
        Ok(())
    }

    fn mesh(&self, name: &str) -> Value {
        let mut primitives = self.primitives.clone();
        if !self.targets.is_empty() {
            primitives
                .iter_mut()
                .for_each(|primitive| primitive["targets"] = json!(self.targets));
        }
        json!({ "name": name, "primitives": primitives })
    }
}

#[derive(Clone, Default)]
struct Track {
    places: Vec<[f32; 3]>,
    turns: Vec<[f32; 4]>,
}

pub struct Gltf {
    is_binary: bool,
    data: Data,
    ball: Shape,
    net: Shape,
    times: Vec<[f32; 1]>,
    tracks: Vec<Track>,
    /// How the launched ball had turned in the last frame.
    turn: UnitQuaternion<f64>,
}

impl Gltf {
    pub fn new(is_binary: bool, run: &Simulation) -> Result<Self> {
        let (model, frames) = (run.model(), run.frame_count());
        let pose = model.pose(run.state());
        let points = (pose.nodes.len() + pose.knots.len()) as u64;
        let most = MOST_MORPHED_POINTS
            .checked_div(points)
            .map_or(MOST_KEYS / (1 + pose.others.len() as u64), |most| {
                most.min(MOST_MORPHED_FRAMES)
            });
        if frames > most {
            return Err(bad_input!(
                "{frames} frames are past this scene's limit of {most} in glTF; lower `export.fps` or `duration`"
            ));
        }
        let spool = tempfile::tempfile().map_err(|error| {
            crate::Error::Failed(format!("cannot make a temporary file: {error}"))
        })?;
        Ok(Self {
            is_binary,
            data: Data {
                spool: BufWriter::new(spool),
                length: 0,
                views: Vec::new(),
                accessors: Vec::new(),
            },
            ball: Shape::default(),
            net: Shape::default(),
            times: Vec::new(),
            tracks: vec![Track::default(); 1 + pose.others.len()],
            turn: model.orientation,
        })
    }

    fn add_shapes(&mut self, shot: &Shot, surface: &Surface) -> io::Result<()> {
        let (data, ball) = (&mut self.data, &shot.model.ball);
        self.ball.rest = surface
            .nodes
            .iter()
            .map(|node| node * ball.radius)
            .collect();
        let points = data.points(self.ball.rest.iter().copied())?;
        let faces = &crate::mesh::Mesh::football().faces;
        let is_black = |panel: usize| {
            ball.sport == Sport::Football && faces.get(panel).is_some_and(|face| face.len() == 5)
        };
        for material in [0, 1] {
            let of_colour = surface
                .triangles
                .iter()
                .zip(&surface.panels)
                .filter(|(_, panel)| usize::from(is_black(**panel)) == material);
            let mut corners = of_colour.flat_map(|(corners, _)| *corners).peekable();
            if corners.peek().is_some() {
                self.ball
                    .primitives
                    .push(data.primitive(points, corners, TRIANGLES, material)?);
            }
        }
        if let Some(net) = &shot.model.net {
            self.net.rest = shot.pose().knots.clone();
            let points = data.points(self.net.rest.iter().copied())?;
            self.net.primitives.push(data.primitive(
                points,
                net.strands().iter().flat_map(|strand| strand.ends),
                LINES,
                0,
            )?);
        }
        Ok(())
    }

    fn document(&mut self) -> io::Result<Value> {
        let data = &mut self.data;
        let (times, mut animated) = (data.floats(&self.times, None)?, Vec::new());
        let (mut nodes, mut meshes) = (Vec::new(), vec![self.ball.mesh("ball")]);
        for (node, track) in self.tracks.iter().enumerate() {
            nodes.push(json!({ "name": format!("ball {node}"), "mesh": 0, "translation": track.places[0], "rotation": track.turns[0] }));
            animated.push((node, "translation", data.floats(&track.places, None)?));
            animated.push((node, "rotation", data.floats(&track.turns, None)?));
        }
        if !self.ball.targets.is_empty() {
            animated.push((0, "weights", data.weights(self.times.len())?));
        }
        if !self.net.targets.is_empty() {
            animated.push((nodes.len(), "weights", data.weights(self.times.len())?));
            nodes.push(json!({ "name": "net", "mesh": 1 }));
            meshes.push(self.net.mesh("net"));
        }
        // glTF has y up.
        let (root, half) = (nodes.len(), std::f64::consts::FRAC_1_SQRT_2);
        nodes.push(json!({ "name": "kicklab", "rotation": [-half, 0, 0, half], "children": Vec::from_iter(0..root) }));
        let samplers: Vec<_> = animated
            .iter()
            .map(|(.., output)| json!({ "input": times, "output": output }))
            .collect();
        let channel = |(sampler, (node, path, _)): (usize, &(usize, &str, usize))| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
        let paint = |name: &str, shade: f64| json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": [shade, shade, shade, 1], "metallicFactor": 0, "roughnessFactor": 0.5 } });
        Ok(json!({
            "asset": { "version": "2.0", "generator": concat!("kicklab ", env!("CARGO_PKG_VERSION")) },
            "scene": 0,
            "scenes": [{ "nodes": [root] }],
            "nodes": nodes,
            "meshes": meshes,
            "materials": [paint("white", 0.9), paint("black", 0.02)],
            "animations": [{ "name": "run", "samplers": samplers, "channels": Vec::from_iter(animated.iter().enumerate().map(channel)) }],
            "accessors": data.accessors,
            "bufferViews": data.views,
        }))
    }
}

impl Exporter for Gltf {
    fn frame(&mut self, _: &mut dyn Write, shot: &Shot) -> io::Result<()> {
        let (pose, centre) = (shot.pose(), shot.frame.motion.position);
        if self.times.is_empty() {
            self.add_shapes(shot, shot.model.skin(shot.frame, pose).0)?;
        }
        self.times.push([shot.frame.motion.t as f32]);
        // A soft ball's turning is taken out of its targets, or it would shrink between frames.
        self.turn = pose.orientation.unwrap_or_else(|| {
            let spread: Matrix3<f64> = pose
                .nodes
                .iter()
                .zip(&self.ball.rest)
                .map(|(node, rest)| (node - centre) * rest.transpose())
                .sum();
            UnitQuaternion::from_matrix_eps(&spread, 1e-9, 100, self.turn)
        });
        if !pose.nodes.is_empty() {
            self.ball.morph(
                &mut self.data,
                pose.nodes
                    .iter()
                    .map(|node| self.turn.inverse() * (node - centre)),
            )?;
        }
        if !pose.knots.is_empty() {
            self.net.morph(&mut self.data, pose.knots.iter().copied())?;
        }
        let balls = [(centre, self.turn)].into_iter().chain(
            pose.others
                .iter()
                .map(|ball| (ball.position, ball.orientation)),
        );
        for (track, (place, turn)) in self.tracks.iter_mut().zip(balls) {
            track.places.push(place.cast::<f32>().into());
            track
                .turns
                .push(turn.coords.normalize().cast::<f32>().into());
        }
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut document = self.document()?;
        let length = self.data.length;
        self.data.spool.rewind()?;
        let spool = self.data.spool.get_mut();
        if !self.is_binary {
            write!(
                out,
                r#"{{"buffers":[{{"byteLength":{length},"uri":"data:application/octet-stream;base64,"#
            )?;
            let mut encoder = base64::write::EncoderWriter::new(&mut *out, &BASE64_STANDARD);
            io::copy(spool, &mut encoder)?;
            return writeln!(encoder.finish()?, r#""}}],{}"#, &document.to_string()[1..]);
        }
        document["buffers"] = json!([{ "byteLength": length }]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let count = |bytes: usize| (bytes as u32).to_le_bytes();
        out.write_all(
            [
                *b"glTF",
                count(2),
                count(28 + text.len() + length),
                count(text.len()),
                *b"JSON",
            ]
            .as_flattened(),
        )?;
        out.write_all(&text)?;
        out.write_all([count(length), *b"BIN\0"].as_flattened())?;
        io::copy(spool, out).map(drop)
    }
}
