//! The names that the venues give to their solids and sensors.

use crate::physics::{Event, EventKind, Name};

/// The kind of the event of crossing the goal line.
pub const GOAL_LINE: &str = "goal_line";
/// The kind of the event of dropping into a pocket.
pub const POCKET: &str = "pocket";

choice! {
    /// A solid or a net of a venue, or of someone in it. A user's own have other names.
    Part {
        /// The playing surface.
        Ground = "ground",
        /// What a table stands on.
        Floor = "floor",
        /// Posts and bar.
        Woodwork = "woodwork",
        /// The goal's net.
        Goal = "goal",
        /// The defenders.
        Wall = "wall",
        /// Parries a shot.
        Keeper = "keeper",
        /// A court's net, with its cord and posts.
        Net = "net",
        /// The cushions and their jaws.
        Cushion = "cushion",
        /// A striker.
        Foot = "foot",
        /// A striker.
        Head = "head",
        /// A striker.
        Cue = "cue",
        /// A striker.
        Racket = "racket",
    }
}

impl Part {
    /// The one that has this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|part| part.word() == name)
    }

    /// The one that a ball touched in this `event`.
    pub fn touched_in(event: &Event) -> Option<Self> {
        match &event.kind {
            EventKind::Bounce(bounce) => Self::named(&bounce.solid),
            EventKind::Net(hit) => Self::named(&hit.net),
            _ => None,
        }
    }

    /// As solids, nets and events hold it.
    pub fn name(self) -> Name {
        Name::known(self.word())
    }

    /// Whether it is what sets the ball going.
    pub fn is_striker(self) -> bool {
        matches!(self, Self::Foot | Self::Head | Self::Cue | Self::Racket)
    }
}

/// Whether the launched ball has reached the goal line, or hit something other than its striker.
pub fn ends_flight(event: &Event) -> bool {
    event.ball == 0
        && !matches!(event.kind, EventKind::Apex | EventKind::Rolling)
        && !Part::touched_in(event).is_some_and(Part::is_striker)
}
