//! The named things that a scene picks from.

choice! {
    /// How the ball is simulated.
    BallModel {
        /// A pressurised skin that stretches and bends.
        Shell = "shell",
        /// 60 masses and 90 springs.
        Lattice = "lattice",
        /// A sphere that does not deform.
        Rigid = "rigid",
        /// A tennis game's update rule.
        Arcade = "arcade",
        /// Spinless balls on a flat table.
        Disc = "disc",
    }
}

impl BallModel {
    /// Whether it has nodes that move apart.
    pub fn is_soft(self) -> bool {
        match self {
            Self::Shell | Self::Lattice => true,
            Self::Rigid | Self::Arcade | Self::Disc => false,
        }
    }
}

choice! {
    /// Where drag and lift come from.
    AeroLaw {
        /// The preset's curves, or the user's.
        Measured = "measured",
        /// Two coefficients.
        Constant = "constant",
    }
}

choice! {
    /// The shape of one of `solids`.
    SolidShape {
        /// With a `size`.
        Box = "box",
        /// With a `radius`.
        Sphere = "sphere",
        /// With a `radius` and a `length`, along its z.
        Capsule = "capsule",
        /// With a `radius` and a `length`, along its z, and flat ends.
        Cylinder = "cylinder",
        /// With a `radius` and a `bar_radius`, round its z.
        Ring = "ring",
        /// With a `mesh`.
        Mesh = "mesh",
    }
}

choice! {
    /// What hits the ball.
    StrikerShape {
        /// Nothing.
        None = "none",
        /// An upright capsule, like an instep.
        Foot = "foot",
        /// A sphere.
        Head = "head",
        /// A chalked tip, which strikes in an instant.
        Cue = "cue",
        /// A rubber face, which strikes in an instant.
        Racket = "racket",
    }
}

choice! {
    /// A stroke of the arcade game, which has its own spin and speed.
    ArcadeStroke {
        /// The launch as it is given.
        None = "none",
        /// A drive with topspin.
        Forehand = "forehand",
        /// A floating backhand.
        Slice = "slice",
        /// Fast and flat.
        Serve = "serve",
        /// Slow, with heavy backspin.
        Drop = "drop",
    }
}

choice! {
    /// How well a computer player plays.
    Level {
        /// Lands about 60% of strokes.
        Beginner = "beginner",
        /// About 80%.
        Intermediate = "intermediate",
        /// About 95%.
        Expert = "expert",
    }
}

choice! {
    /// How a computer player goes about a point.
    Style {
        /// Hits hard, near the lines, and comes forward.
        Aggressive = "aggressive",
        /// Between the two.
        Balanced = "balanced",
        /// Stays back and keeps the ball in play.
        Defensive = "defensive",
    }
}
