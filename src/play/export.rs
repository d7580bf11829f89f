//! A match's strokes as a table.

use std::path::Path;

use super::{Match, PLAYER_NAMES, StrokeRecord};
use crate::Result;
use crate::record::sidecar::sidecar_for;
use crate::record::table::{Cell, Field, Table};
use crate::record::{refuse_inputs, write_whole};
use crate::scene::Parameter;
use crate::scene::launch::{LAUNCH_KEYS, launch_values};

const WORDS: [&str; 5] = ["player", "stroke", "hand", "intent", "call"];
/// With their units.
#[rustfmt::skip]
const NUMBERS: [(&str, &str); 9] = [
    ("t", "s"), ("point", ""), ("shot", ""), ("risk", ""), ("stamina", ""),
    ("target_x", "m"), ("target_y", "m"), ("landing_x", "m"), ("landing_y", "m"),
];

fn fields() -> Vec<Field> {
    let launch = LAUNCH_KEYS.map(|key| (key, Parameter::unit_of(key)));
    let numbers = NUMBERS.into_iter().chain(launch);
    let words = WORDS.into_iter().map(|name| Field::Text(name.into()));
    words
        .chain(numbers.map(|(name, unit)| Field::Number(name.into(), unit)))
        .collect()
}

/// In the order of the [`fields`].
fn cells(stroke: &StrokeRecord) -> impl Iterator<Item = Cell<'_>> {
    let hand = if stroke.is_forehand {
        "forehand"
    } else {
        "backhand"
    };
    let words = [
        PLAYER_NAMES[stroke.player],
        stroke.kind.word(),
        hand,
        stroke.intent.word(),
        stroke.call.word(),
    ];
    let known = [
        stroke.t,
        stroke.point.into(),
        stroke.shot as f64,
        stroke.risk,
        stroke.stamina,
        stroke.target.x,
        stroke.target.y,
    ];
    let numbers = (known.map(Some).into_iter())
        .chain([0, 1].map(|axis| Some(stroke.landing?[axis])))
        .chain(launch_values(&stroke.launch).map(Some));
    (words.into_iter().map(Cell::Text)).chain(numbers.map(Cell::from))
}

impl Match {
    /// Writes a row for each stroke, as `.csv` or `.parquet`, with the scene in a JSON file beside it.
    ///
    /// # Errors
    /// Another extension, or a file that cannot be written.
    pub fn export(&self, path: &Path) -> Result<()> {
        let mut table = Table::for_file(path, &fields())?;
        let scene = self.launcher.scene_for(self.model().launch());
        let sidecar = sidecar_for(path)?;
        refuse_inputs([path, &sidecar], scene.sources())?;
        write_whole(path, |out| {
            for stroke in self.strokes() {
                table.row(out, cells(stroke))?;
            }
            table.end(out)
        })?;
        let description = serde_json::json!({
            "kicklab": env!("CARGO_PKG_VERSION"),
            "scene": scene.to_json(),
            "score": self.score(),
            "statistics": self.statistics(),
        });
        write_whole(&sidecar, |out| writeln!(out, "{description:#}"))
    }
}
