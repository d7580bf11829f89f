//! The makes of ball.

use crate::physics::aero::{Aero, Coefficients, Cover, DragCrisis, Noise};

choice! {
    /// The game that a ball is made for.
    Sport {
        /// Panels.
        Football = "football",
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
