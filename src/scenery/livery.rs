//! Which panels and colours a ball has.

use crate::sport::Preset;

/// In the order of the constants in `shaders/ball.wgsl`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Livery {
    Football,
    Football4,
    Futsal,
    Basketball,
    Volleyball,
    AmericanFootball,
    TableTennis,
    Tennis,
    Pool,
    Snooker,
}

impl Livery {
    pub fn of(preset: Preset) -> Self {
        match preset {
            Preset::Football4 => Self::Football4,
            Preset::Futsal => Self::Futsal,
            Preset::Basketball => Self::Basketball,
            Preset::Volleyball => Self::Volleyball,
            Preset::AmericanFootball => Self::AmericanFootball,
            Preset::TableTennis => Self::TableTennis,
            Preset::Tennis => Self::Tennis,
            Preset::Pool => Self::Pool,
            Preset::Snooker => Self::Snooker,
            _ => Self::Football,
        }
    }
}
