//! How a scene opens in the app. None of it changes a run.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Key;
use crate::Result;
use crate::error::bad_input;

/// The question that a scene asks: what to change, where to look, and what to read off.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Presentation {
    /// A few words.
    pub title: String,
    /// Its heading in the gallery.
    pub group: String,
    /// The keys whose controls come first.
    pub sliders: Vec<String>,
    /// Those that start shown.
    pub plots: Vec<Chart>,
    /// `None` for what suits the venue.
    pub camera: Option<Viewpoint>,
    /// What is shown in large type.
    pub answer: Option<Answer>,
    /// What a standard asks of that.
    pub band: Option<Band>,
}

/// The least and the most that an answer should be, in its unit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// Who says so.
    pub name: String,
    /// The least.
    pub low: f64,
    /// The most.
    pub high: f64,
}

choice! {
    /// Where a camera starts.
    Viewpoint {
        /// Behind the ball, all the way.
        Follow = "follow",
        /// Behind the kicker, or the player.
        Kicker = "kicker",
        /// Behind the goal, or the far end.
        Goal = "goal",
        /// Square to the launch.
        Side = "side",
        /// Straight down.
        Top = "top",
        /// Beside the ball, near enough to see it dent.
        Close = "close",
    }
}

choice! {
    /// One number that a run comes to, for the launched ball.
    Answer {
        /// The greatest height of the underside after the first contact, m.
        Rebound = "rebound",
        /// Of the first contact, N.
        PeakForce = "peak-force",
        /// From the launch line, at the goal line or the first contact, m.
        Bend = "bend",
        /// After the first contact, m/s.
        SpeedAfter = "speed-after",
        /// The same over the speed before it, %.
        SpeedKept = "speed-kept",
        /// Above the horizontal, after the first contact with anything but the ground, °.
        AngleAfter = "angle-after",
        /// Along the ground to the first contact, m.
        Carry = "carry",
        /// Along the ground from the start to the end, m.
        Distance = "distance",
        /// Into the first net, m.
        NetDepth = "net-depth",
        /// As it first crosses the goal line, m/s.
        SpeedAtGoal = "speed-at-goal",
        /// How many balls drop into a pocket.
        Pocketed = "pocketed",
        /// How often one ball hits another.
        Collisions = "collisions",
    }
}

choice! {
    /// One of the app's plots.
    Chart {
        /// From the first run's ball, in a comparison.
        Apart = "apart",
        /// Of each ball's underside.
        Height = "height",
        /// Of each ball.
        Speed = "speed",
        /// Of each ball.
        Spin = "spin",
        /// To the right of the launch line.
        Bend = "bend",
        /// The force of each thing that the ball touches.
        Contacts = "contacts",
        /// Drag and lift.
        Air = "air",
        /// Of the gas.
        Pressure = "pressure",
        /// The loss of height in a bounce.
        Dent = "dent",
        /// Where it is held, and what is lost.
        Energy = "energy",
        /// The loop of a bounce.
        ForceAndDent = "force-and-dent",
        /// Against the air speed.
        DragCurve = "drag-curve",
        /// Against the spin parameter.
        LiftCurve = "lift-curve",
    }
}

impl Presentation {
    pub(super) fn from_json(value: Value) -> Result<Self> {
        let read = || {
            let read: Self = serde_json::from_value(value).map_err(|error| {
                bad_input!(r#"{error}; write {{"sliders": ["launch.speed"], "answer": "bend"}}"#)
            })?;
            (read.sliders.iter()).try_for_each(|key| Key::find(key).map(drop))?;
            Ok(read)
        };
        read().map_err(|error: crate::Error| error.within("`presentation`"))
    }

    pub(super) fn schema() -> Value {
        let (text, number) = (json!({ "type": "string" }), json!({ "type": "number" }));
        let or_null = |form: Value| json!({ "anyOf": [form, { "type": "null" }] });
        let band = json!({
            "type": "object",
            "properties": { "name": text, "low": number, "high": number },
            "required": ["name", "low", "high"],
            "additionalProperties": false,
        });
        json!({
            "type": "object",
            "properties": {
                "title": text,
                "group": text,
                "sliders": { "type": "array", "items": text },
                "plots": { "type": "array", "items": { "enum": Chart::WORDS } },
                "camera": or_null(json!({ "enum": Viewpoint::WORDS })),
                "answer": or_null(json!({ "enum": Answer::WORDS })),
                "band": or_null(band),
            },
            "additionalProperties": false,
        })
    }
}
