//! A run as JSON: the scene on the first line, then a line for each frame, then the summary.
//! Several runs are a list of these.

use std::io::{self, Write};

use serde::ser::{SerializeMap, Serializer};
use serde_json::json;

use super::{Exporter, Extras, Labelled, Snapshot};
use crate::Summary;
use crate::record::columns::FIRST_COLUMNS;

pub struct Json {
    /// The headers of the frames' [`Extras`]; `None` if there are to be no frames.
    extra_names: Option<Vec<String>>,
    wants_points: bool,
    frames_written: u64,
    labels_written: usize,
}

impl Json {
    /// Without `extras` it has no frames, and describes a file beside it.
    pub fn new(extras: Option<&Extras>, wants_points: bool) -> Self {
        let names = |extras: &Extras| extras.headers().into_iter().map(|(name, _)| name).collect();
        Self {
            extra_names: extras.map(names),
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

    fn frame(&mut self, out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
        let Some(extra_names) = &self.extra_names else {
            return Ok(());
        };
        let mut line = Vec::from(if self.frames_written == 0 {
            "\"frames\":[\n"
        } else {
            ",\n"
        });
        let mut serializer = serde_json::Serializer::new(&mut line);
        let mut members = serializer.serialize_map(None)?;
        for column in FIRST_COLUMNS {
            // Adding zero turns −0 into 0.
            (column.read)(snapshot.frame).map_or(Ok(()), |value| {
                members.serialize_entry(column.name, &(value + 0.0))
            })?;
        }
        if snapshot.model.balls().len() > 1 {
            members.serialize_entry("others", &snapshot.state.others().collect::<Vec<_>>())?;
        }
        if self.wants_points {
            members.serialize_entry("nodes", &snapshot.pose().balls[0].nodes)?;
            members.serialize_entry("knots", &snapshot.pose().knots)?;
        }
        for (name, number) in extra_names.iter().zip(snapshot.extras.numbers(snapshot)) {
            number.map_or(Ok(()), |number| {
                members.serialize_entry(name, &(number + 0.0))
            })?;
        }
        if self.wants_points {
            let others = snapshot.pose().balls.iter().enumerate().skip(1);
            for (ball, pose) in others.filter(|(_, pose)| !pose.nodes.is_empty()) {
                members.serialize_entry(&format!("ball{ball}_nodes"), &pose.nodes)?;
            }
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
