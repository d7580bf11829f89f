//! A run as JSON: the scene on the first line, then a line for each frame, then the summary.
//! Several runs are a list of these.

use std::io::{self, Write};

use serde::ser::{SerializeMap, Serializer};
use serde_json::json;

use super::{Exporter, Labelled, Shot};
use crate::Summary;
use crate::record::COLUMNS;

pub struct Json {
    wants_frames: bool,
    wants_points: bool,
    frames_written: u64,
    labels_written: usize,
}

impl Json {
    /// Without its frames, it describes a file beside it.
    pub fn new(wants_frames: bool, wants_points: bool) -> Self {
        Self {
            wants_frames,
            wants_points,
            frames_written: 0,
            labels_written: 0,
        }
    }
}

impl Exporter for Json {
    fn begin_run(&mut self, out: &mut dyn Write, (label, scene): Labelled) -> io::Result<()> {
        let mut named = String::new();
        if let Some(label) = label {
            writeln!(
                out,
                "{}",
                if self.labels_written == 0 {
                    r#"{"runs":["#
                } else {
                    ","
                }
            )?;
            named = format!(r#""run":{},"#, json!(label));
            self.labels_written += 1;
        }
        writeln!(
            out,
            r#"{{"kicklab":"{}",{named}"scene":{},"#,
            env!("CARGO_PKG_VERSION"),
            scene.to_json()
        )
    }

    fn frame(&mut self, out: &mut dyn Write, shot: &Shot) -> io::Result<()> {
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
        for column in COLUMNS {
            // Adding zero turns −0 into 0.
            (column.read)(shot.frame).map_or(Ok(()), |value| {
                members.serialize_entry(column.name, &(value + 0.0))
            })?;
        }
        if shot.model.balls().len() > 1 {
            members.serialize_entry("others", &shot.state.others().collect::<Vec<_>>())?;
        }
        if self.wants_points {
            members.serialize_entry("nodes", &shot.pose().balls[0].nodes)?;
            members.serialize_entry("knots", &shot.pose().knots)?;
        }
        members.end()?;
        self.frames_written += 1;
        out.write_all(&line)
    }

    fn end_run(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let close_frames = if std::mem::take(&mut self.frames_written) > 0 {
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

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.labels_written > 0 {
            writeln!(out, "]}}")
        } else {
            Ok(())
        }
    }
}
