//! The verdict on a shot.

choice! {
    /// What became of a shot.
    Outcome {
        /// The whole ball crossed the line, whatever it touched first.
        Goal = "goal",
        /// It hit the wall, or another obstacle, and did not go in.
        Wall = "wall",
        /// It hit a post or the bar and did not go in.
        Woodwork = "woodwork",
        /// It crossed the line beside the goal.
        Wide = "wide",
        /// It crossed the line above the bar.
        Over = "over",
        /// The keeper reached it.
        Saved = "saved",
        /// It had not crossed the line when the run ended, or on a court it fell on its own side.
        Short = "short",
        /// It first landed in the far half of the court or table.
        In = "in",
        /// It bounced once on each half of the table, and cleared the net between.
        Serve = "serve",
        /// A serve that touched the net.
        Let = "let",
        /// The net stopped it.
        Net = "net",
        /// It landed outside.
        Out = "out",
    }
}

impl Outcome {
    /// Whether the player got what such a shot is for.
    pub fn is_good(self) -> bool {
        matches!(self, Self::Goal | Self::In | Self::Serve)
    }
}
