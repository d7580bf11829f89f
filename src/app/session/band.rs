//! The range that a standard asks of the answer, and the balls that it holds for.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Session;
use crate::Scene;
use crate::scene::{Band, EXPERIMENTS, Presentation};
use crate::sport::{Preset, Sport};

/// Those of the built-in experiments, which are all FIFA's for a size 5 football.
static BUILT_IN: LazyLock<Vec<Band>> = LazyLock::new(|| {
    /// Reading the whole scene takes far longer.
    #[derive(Deserialize)]
    struct Presented {
        presentation: Presentation,
    }
    let band = |file| {
        serde_json::from_str::<Presented>(file)
            .ok()?
            .presentation
            .band
    };
    EXPERIMENTS
        .iter()
        .filter_map(|(_, file)| band(file))
        .collect()
});

fn has_size_5_football(scene: &Scene) -> bool {
    let preset = scene.settings().ball.preset;
    preset.sport() == Sport::Football && !matches!(preset, Preset::Football4 | Preset::Futsal)
}

impl Session {
    /// What a standard asks of the answer. A built-in experiment's band says nothing of another kind
    /// of ball, whose own test has its own height and ground. One that the user wrote always holds.
    pub fn band(&self) -> Option<&Band> {
        let band = self.scene().presentation.as_ref()?.band.as_ref()?;
        let mut runs = self.moments().iter().map(|moment| &moment.scene);
        (runs.all(has_size_5_football) || !BUILT_IN.contains(band)).then_some(band)
    }
}
