//! The named things that a scene picks from.

use crate::physics::aero::{Cover, DragCrisis};
use crate::physics::ball::Sport;
use crate::physics::contact::Material;

choice! {
    /// How the ball is simulated.
    BallModel {
        /// A pressurised spring-mass skin.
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

    /// Whether it has a law for one ball on another.
    pub fn meets_other_balls(self) -> bool {
        match self {
            Self::Rigid | Self::Disc => true,
            Self::Shell | Self::Lattice | Self::Arcade => false,
        }
    }
}

choice! {
    /// A ball with measured size, bounce and drag.
    Preset {
        /// The classic 32 panels.
        Football = "football",
        /// Euro 2012.
        Tango12 = "tango12",
        /// World Cup 2006.
        Teamgeist = "teamgeist",
        /// World Cup 2010.
        Jabulani = "jabulani",
        /// World Cup 2014.
        Brazuca = "brazuca",
        /// World Cup 2026.
        Trionda = "trionda",
        /// 40 mm, of plastic.
        TableTennis = "table-tennis",
        /// Pressurised, with felt.
        Tennis = "tennis",
        /// 57.15 mm.
        Pool = "pool",
        /// 52.5 mm.
        Snooker = "snooker",
    }
}

impl Preset {
    /// The game that it is for.
    pub fn sport(self) -> Sport {
        match self {
            Self::TableTennis => Sport::TableTennis,
            Self::Tennis => Sport::Tennis,
            Self::Pool => Sport::Pool,
            Self::Snooker => Sport::Snooker,
            _ => Sport::Football,
        }
    }

    /// The air's moment coefficient over the spin parameter.
    pub fn spin_decay(self) -> f64 {
        match self.sport() {
            Sport::Football | Sport::Tennis => 0.02,
            Sport::TableTennis | Sport::Pool | Sport::Snooker => 0.01,
        }
    }

    /// Its drag and lift.
    pub fn cover(self) -> Cover {
        let [laminar, speed, width, least, recovered, recovery_speed] = match self {
            Self::TableTennis | Self::Pool | Self::Snooker => return Cover::Smooth,
            Self::Tennis => return Cover::Felt,
            // Goff & Carré 2010.
            Self::Football => [0.501, 12.19, 1.309, 0.155, 0.155, 20.0],
            // Kiratidis & Leinweber 2018.
            Self::Tango12 => [0.5452, 12.86, 1.304, 0.1657, 0.1953, 16.22],
            Self::Teamgeist => [0.4927, 12.58, 1.071, 0.1440, 0.1540, 23.17],
            Self::Jabulani => [0.4839, 18.69, 1.377, 0.1413, 0.1780, 23.29],
            Self::Brazuca => [0.4740, 12.92, 1.000, 0.1657, 0.2112, 14.61],
            // Least squares on the 29 points of Goff et al. 2026, orientation B; RMS 0.009.
            Self::Trionda => [0.5629, 9.22, 0.586, 0.1887, 0.2233, 10.93],
        };
        Cover::Panels(DragCrisis {
            laminar,
            speed,
            width,
            least,
            recovered,
            recovery_speed,
        })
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
    /// What the ground is made of.
    Ground {
        /// A professional pitch.
        MatchGrass = "match-grass",
        /// Dry artificial turf, as FIFA tests it.
        Turf = "turf",
        /// The same, wet.
        WetTurf = "wet-turf",
        /// A test plate.
        Steel = "steel",
        /// A yard.
        Concrete = "concrete",
        /// A hard court.
        Hard = "hard",
        /// A clay court.
        Clay = "clay",
        /// A grass court.
        Grass = "grass",
        /// A table-tennis table.
        Table = "table",
        /// A pool table.
        Cloth = "cloth",
        /// A snooker table.
        Baize = "baize",
        /// A sports floor, or a board.
        Wood = "wood",
        /// No ground.
        None = "none",
    }
}

impl Ground {
    /// The words for what a solid can be made of: all but the last, `none`.
    pub const SURFACES: &[&str] = Self::WORDS.split_at(Self::None as usize).0;

    /// Its material, if there is any.
    pub fn material(self) -> Option<Material> {
        match self {
            Self::MatchGrass => Some(Material::MATCH_GRASS),
            Self::Turf => Some(Material::TURF),
            Self::WetTurf => Some(Material::WET_TURF),
            Self::Steel => Some(Material::STEEL),
            Self::Concrete => Some(Material::CONCRETE),
            Self::Hard => Some(Material::HARD),
            Self::Clay => Some(Material::CLAY),
            Self::Grass => Some(Material::GRASS),
            Self::Table => Some(Material::TABLE),
            Self::Cloth => Some(Material::CLOTH),
            Self::Baize => Some(Material::BAIZE),
            Self::Wood => Some(Material {
                name: "wood",
                friction: 0.5,
                rolling: 0.012,
                ..Material::STEEL
            }),
            Self::None => None,
        }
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
    /// Where one of `nets` is held.
    Tied {
        /// Along all four edges.
        Edges = "edges",
        /// At the four corners.
        Corners = "corners",
        /// Along the first edge.
        Top = "top",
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
        /// For a rigid ball.
        Cue = "cue",
        /// A rubber face, likewise.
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
