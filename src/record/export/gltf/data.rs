//! The numbers of a glTF, and the file that holds them.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use base64::prelude::*;
use serde_json::{Value, json};

use crate::Vec3;

/// The format's codes.
const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;
pub const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// The binary part, spooled to disk, and the lists that describe it.
pub struct Data {
    spool: BufWriter<File>,
    length: usize,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            spool: BufWriter::new(tempfile::tempfile()?),
            length: 0,
            views: Vec::new(),
            accessors: Vec::new(),
        })
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> io::Result<usize> {
        let mut view = json!({ "buffer": 0, "byteOffset": self.length, "byteLength": bytes.len() });
        target
            .into_iter()
            .for_each(|target| view["target"] = json!(target));
        self.spool.write_all(bytes)?;
        // Every view starts on a multiple of four.
        let padded = bytes.len().next_multiple_of(4);
        self.spool.write_all(&[0; 3][..padded - bytes.len()])?;
        self.length += padded;
        self.views.push(view);
        Ok(self.views.len() - 1)
    }

    fn add(&mut self, accessor: Value) -> usize {
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    pub fn floats<const N: usize>(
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

    pub fn points(&mut self, points: impl Iterator<Item = Vec3>) -> io::Result<usize> {
        self.floats(
            &points
                .map(|point| point.cast::<f32>().into())
                .collect::<Vec<[f32; 3]>>(),
            Some(VERTICES),
        )
    }

    pub fn indices(&mut self, corners: impl Iterator<Item = usize>) -> io::Result<usize> {
        let corners: Vec<u32> = corners.map(|corner| corner as u32).collect();
        let view = self.view(bytemuck::cast_slice(&corners), Some(INDICES))?;
        Ok(self.add(json!({ "bufferView": view, "componentType": UNSIGNED, "count": corners.len(), "type": "SCALAR" })))
    }

    /// The identity matrix of this size: in each frame its own target has all the weight.
    pub fn weights(&mut self, frames: usize) -> io::Result<usize> {
        let diagonal: Vec<u32> = (0..frames)
            .map(|frame| (frame * (frames + 1)) as u32)
            .collect();
        let places = self.view(bytemuck::cast_slice(&diagonal), None)?;
        let ones = self.view(bytemuck::cast_slice(&vec![1f32; frames]), None)?;
        let sparse = json!({ "count": frames, "indices": { "bufferView": places, "componentType": UNSIGNED }, "values": { "bufferView": ones } });
        Ok(self.add(json!({ "componentType": FLOAT, "count": frames * frames, "type": "SCALAR", "sparse": sparse })))
    }

    /// Writes the file: `document` with this data, in binary or as text.
    pub fn write(
        &mut self,
        out: &mut dyn Write,
        mut document: Value,
        is_binary: bool,
    ) -> io::Result<()> {
        document["accessors"] = std::mem::take(&mut self.accessors).into();
        document["bufferViews"] = std::mem::take(&mut self.views).into();
        let length = self.length;
        self.spool.rewind()?;
        let spool = self.spool.get_mut();
        if !is_binary {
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
