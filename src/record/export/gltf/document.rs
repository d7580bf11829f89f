//! The lists of a glTF: its nodes, meshes, materials and one animation.

use std::io;

use serde_json::{Value, json};

use super::cover::Cover;
use super::data::Data;
use super::patches::Patches;
use crate::scenery::Colour;

/// Each method that adds something returns its index.
pub struct Document<'a> {
    pub data: &'a mut Data,
    lists: Value,
    /// The accessor of the keys' times, and their count.
    times: (usize, usize),
    animation: Value,
}

fn push(list: &mut Value, item: Value) -> usize {
    let mut items = match list.take() {
        Value::Array(items) => items,
        _ => Vec::new(),
    };
    let index = items.len();
    items.push(item);
    *list = items.into();
    index
}

impl<'a> Document<'a> {
    pub fn new(data: &'a mut Data, times: &[[f32; 1]]) -> io::Result<Self> {
        Ok(Self {
            times: (data.floats(times, None)?, times.len()),
            data,
            lists: json!({ "asset": { "version": "2.0", "generator": concat!("kicklab ", env!("CARGO_PKG_VERSION")) } }),
            animation: json!({ "name": "run" }),
        })
    }

    /// A matt material.
    pub fn plain(&mut self, colour: Colour) -> usize {
        let paint =
            json!({ "baseColorFactor": colour, "metallicFactor": 0, "roughnessFactor": 0.9 });
        push(
            &mut self.lists["materials"],
            json!({ "pbrMetallicRoughness": paint, "doubleSided": true }),
        )
    }

    /// A ball's material.
    pub fn textured(&mut self, cover: Cover) -> io::Result<usize> {
        let view = self.data.view(&cover.png()?, None)?;
        let image = push(
            &mut self.lists["images"],
            json!({ "bufferView": view, "mimeType": "image/png" }),
        );
        let texture = push(&mut self.lists["textures"], json!({ "source": image }));
        let paint = json!({ "baseColorTexture": { "index": texture }, "metallicFactor": 0, "roughnessFactor": cover.roughness() });
        Ok(push(
            &mut self.lists["materials"],
            json!({ "name": "cover", "pbrMetallicRoughness": paint }),
        ))
    }

    pub fn mesh(
        &mut self,
        name: &str,
        primitive: &Value,
        material: usize,
        targets: &[Value],
    ) -> usize {
        let mut primitive = primitive.clone();
        primitive["material"] = material.into();
        if !targets.is_empty() {
            primitive["targets"] = targets.into();
        }
        push(
            &mut self.lists["meshes"],
            json!({ "name": name, "primitives": [primitive] }),
        )
    }

    pub fn node(&mut self, name: &str, mesh: usize) -> usize {
        push(
            &mut self.lists["nodes"],
            json!({ "name": name, "mesh": mesh }),
        )
    }

    /// A node with a mesh of its own.
    pub fn patches(&mut self, name: &str, patches: &Patches) -> io::Result<usize> {
        let mut primitives = Vec::new();
        for (colour, patch) in &patches.0 {
            let points = self.data.points(patch.points.iter().copied())?;
            let normals = self.data.points(patch.normals.iter().copied())?;
            let indices = self.data.indices(patch.corners.iter().copied())?;
            primitives.push(json!({ "attributes": { "POSITION": points, "NORMAL": normals }, "indices": indices, "material": self.plain(*colour) }));
        }
        let mesh = push(
            &mut self.lists["meshes"],
            json!({ "name": name, "primitives": primitives }),
        );
        Ok(self.node(name, mesh))
    }

    fn channel(&mut self, node: usize, path: &str, output: usize, interpolation: &str) {
        let sampler = push(
            &mut self.animation["samplers"],
            json!({ "input": self.times.0, "output": output, "interpolation": interpolation }),
        );
        push(
            &mut self.animation["channels"],
            json!({ "sampler": sampler, "target": { "node": node, "path": path } }),
        );
    }

    /// Gives a property of a node one value.
    pub fn fix(&mut self, node: usize, path: &str, value: &[f32]) {
        self.lists["nodes"][node][path] = value.into();
    }

    /// Gives a property of a node a value at each key, and the first of them at rest.
    pub fn animate<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        values: &[[f32; N]],
        interpolation: &str,
    ) -> io::Result<()> {
        self.fix(node, path, &values[0]);
        let output = self.data.floats(values, None)?;
        self.channel(node, path, output, interpolation);
        Ok(())
    }

    /// Shows the morph targets of a node, one at each key.
    pub fn animate_targets(&mut self, node: usize) -> io::Result<()> {
        let output = self.data.weights(self.times.1)?;
        self.channel(node, "weights", output, "LINEAR");
        Ok(())
    }

    /// Puts all nodes under one, which has `extras` and turns kicklab's z up to the format's y.
    pub fn finish(mut self, extras: Value) -> Value {
        let (count, half) = (
            self.lists["nodes"].as_array().map_or(0, Vec::len),
            std::f64::consts::FRAC_1_SQRT_2,
        );
        let mut root = json!({ "name": "kicklab", "rotation": [-half, 0, 0, half], "children": Vec::from_iter(0..count) });
        root["extras"] = extras;
        self.lists["scenes"] = json!([{ "nodes": [push(&mut self.lists["nodes"], root)] }]);
        self.lists["scene"] = 0.into();
        push(&mut self.lists["animations"], self.animation);
        self.lists
    }
}
