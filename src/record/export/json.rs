//! A run as JSON: the scene on the first line, then a line for each frame, then the summary.

use std::io::{self, Write};

use serde::ser::{SerializeMap, Serializer};

use super::{Exporter, Points};
use crate::physics::Frame;
use crate::record::columns::values;
use crate::{Scene, Summary};

pub struct Json {
    wants_frames: bool,
    frames_written: u64,
}

impl Json {
    pub fn with_frames() -> Self {
        Self {
            wants_frames: true,
            frames_written: 0,
        }
    }

    /// For beside a table.
    pub fn without_frames() -> Self {
        Self {
            wants_frames: false,
            frames_written: 0,
        }
    }
}

impl Exporter for Json {
    fn begin(&mut self, out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
        writeln!(
            out,
            r#"{{"kicklab":"{}","scene":{},"#,
            env!("CARGO_PKG_VERSION"),
            scene.to_json()
        )
    }

    fn frame(
        &mut self,
        out: &mut dyn Write,
        frame: &Frame,
        points: Option<&Points>,
    ) -> io::Result<()> {
        if !self.wants_frames {
            return Ok(());
        }
        let mut line = Vec::from(if self.frames_written == 0 {
            "\"frames\":[\n"
        } else {
            ",\n"
        });
        let mut serializer = serde_json::Serializer::new(&mut line);
        let mut members = serializer.serialize_map(None)?;
        values(frame).try_for_each(|(name, value)| members.serialize_entry(name, &value))?;
        if let Some(points) = points {
            members.serialize_entry("nodes", &points.nodes)?;
            members.serialize_entry("knots", &points.knots)?;
        }
        members.end()?;
        self.frames_written += 1;
        out.write_all(&line)
    }

    fn end(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let close_frames = if self.frames_written > 0 {
            "\n],\n"
        } else {
            ""
        };
        writeln!(
            out,
            r#"{close_frames}"summary":{}}}"#,
            serde_json::to_string(summary)?
        )
    }
}
