//! The makes of ball.

use crate::mesh::Mesh;
use crate::physics::Skin;
use crate::physics::aero::{Aero, Coefficients, Cover, DragCrisis, Noise};

choice! {
    /// The game that a ball is made for.
    Sport {
        /// Panels.
        Football = "football",
        /// Pebbled rubber or leather.
        Basketball = "basketball",
        /// Light, soft panels.
        Volleyball = "volleyball",
        /// Oval.
        AmericanFootball = "american-football",
        /// Plastic.
        TableTennis = "table-tennis",
        /// Felt.
        Tennis = "tennis",
        /// Resin.
        Pool = "pool",
        /// Resin, and smaller.
        Snooker = "snooker",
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
        /// Size 4, for children.
        Football4 = "football-4",
        /// Size 4 too, with a low bounce.
        Futsal = "futsal",
        /// FIBA's size 7.
        Basketball = "basketball",
        /// For indoors.
        Volleyball = "volleyball",
        /// Oval, along y until it is turned.
        AmericanFootball = "american-football",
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

impl Sport {
    /// Whether its ball is pumped up through a valve.
    pub fn is_inflated(self) -> bool {
        use Sport::*;
        matches!(self, Football | Basketball | Volleyball | AmericanFootball)
    }
}

/// A preset's figures, as the `ball` keys of the same names.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "each is a key")]
pub struct Make {
    pub mass: f64,
    pub radius: f64,
    pub pressure_bar: f64,
    pub inertia: f64,
    pub restitution: f64,
    pub restitution_slope: f64,
}

impl Preset {
    /// Its size, mass and pressure, which are the rules', and its bounce as a rigid ball.
    pub fn make(self) -> Make {
        const SHELL: f64 = 2.0 / 3.0;
        let [
            mass,
            radius,
            pressure_bar,
            inertia,
            restitution,
            restitution_slope,
        ] = match self {
            // Price, Jones & Harland 2007. The other balls with a valve are assumed to have its slope.
            Self::Football
            | Self::Tango12
            | Self::Teamgeist
            | Self::Jabulani
            | Self::Brazuca
            | Self::Trionda => [0.43, 0.11, 0.8, SHELL, 0.93, 0.0063],
            // Assumed to bounce as size 5 does.
            Self::Football4 => [0.37, 0.103, 0.8, SHELL, 0.93, 0.0063],
            // Fitted to the middles of FIFA's and FIBA's drops.
            Self::Futsal => [0.42, 0.1, 0.75, SHELL, 0.59, 0.0063],
            Self::Basketball => [0.6, 0.121, 0.55, SHELL, 0.83, 0.0063],
            // Assumed.
            Self::Volleyball => [0.27, 0.105, 0.306, SHELL, 0.86, 0.0063],
            Self::AmericanFootball => [0.411, 0.1415, 0.9, SHELL, 0.83, 0.0063],
            // Conti et al. 2026.
            Self::TableTennis => [0.0027, 0.02, 0.0, SHELL, 0.98, 0.02],
            // Fitted to the ITF's drop. The pressure is assumed.
            Self::Tennis => [0.0577, 0.0335, 0.8, 0.55, 0.86, 0.0125],
            // Alciatore, and Mathavan et al. 2014.
            Self::Pool => [0.17, 0.028575, 0.0, 0.4, 0.95, 0.0],
            Self::Snooker => [0.1406, 0.02625, 0.0, 0.4, 0.89, 0.0],
        };
        Make {
            mass,
            radius,
            pressure_bar,
            inertia,
            restitution,
            restitution_slope,
        }
    }

    /// Its wall, as a shell. docs/balls.md says which figures are measured, fitted or assumed.
    pub fn skin(self) -> Skin {
        const THIRD: f64 = 1.0 / 3.0;
        let [stiffness, thickness, poisson, loss_tangent] = match self {
            Self::Futsal => [143e3, 3e-3, THIRD, 1.1],
            Self::Basketball => [200e3, 2.5e-3, THIRD, 0.325],
            Self::Volleyball => [60e3, 2.5e-3, THIRD, 0.25],
            Self::TableTennis => [880e3, 0.4e-3, 0.35, 0.01],
            Self::Tennis => [68e3, 3e-3, 0.45, 0.135],
            _ => [143e3, 3e-3, THIRD, 0.176],
        };
        Skin {
            stiffness,
            poisson,
            ..Skin::uniform(stiffness / thickness, thickness, loss_tangent)
        }
    }

    /// The mesh that gives it its shape, unless it is round.
    pub fn shape(self) -> Option<&'static Mesh> {
        (self == Self::AmericanFootball).then(Mesh::american_football)
    }

    /// The game that it is for.
    pub fn sport(self) -> Sport {
        match self {
            Self::Basketball => Sport::Basketball,
            Self::Volleyball => Sport::Volleyball,
            Self::AmericanFootball => Sport::AmericanFootball,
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
            Sport::TableTennis | Sport::Pool | Sport::Snooker => 0.01,
            _ => 0.02,
        }
    }

    /// Its measured drag, lift and decay of spin, without knuckling.
    pub fn aero(self) -> Aero {
        Aero {
            coefficients: Coefficients::Measured {
                cover: self.cover(),
                drag_curve: None,
                lift_curve: None,
            },
            spin_decay: self.spin_decay(),
            knuckle: 0.0,
            wake: Noise::default(),
        }
    }

    /// Its drag and lift.
    pub fn cover(self) -> Cover {
        let [laminar, speed, width, least, recovered, recovery_speed] = match self {
            Self::TableTennis | Self::Pool | Self::Snooker => return Cover::Smooth,
            Self::Tennis => return Cover::Felt,
            Self::Basketball => return Cover::Pebbled(0.54),
            // End on: the middle of Rae & Streit 2002 and Alam 2012.
            Self::AmericanFootball => return Cover::Pebbled(0.175),
            // The crisis ends at Re 300,000, with 0.15 (Hong et al. 2020). Its start is a football's.
            Self::Volleyball => [0.501, 16.5, 1.309, 0.15, 0.15, 20.0],
            // Goff & Carré 2010. The smaller balls are assumed to have it at the same Reynolds number.
            Self::Football | Self::Football4 | Self::Futsal => {
                [0.501, 12.19, 1.309, 0.155, 0.155, 20.0]
            }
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
