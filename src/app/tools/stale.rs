//! Results that no longer belong to the scene.

use eframe::egui::{Color32, Ui};

use crate::Scene;
use crate::scene::Variable;

/// Whether two scenes differ in none of their keys but these numbers.
pub fn is_same_but_for(keys: &[&str], one: &Scene, other: &Scene) -> bool {
    let [one, other] = [one, other].map(|scene| {
        let mut scene = scene.clone();
        for variable in keys.iter().flat_map(|key| Variable::find(key)) {
            variable.set(&mut scene, variable.slider[0]);
        }
        scene
    });
    one == other
}

pub fn mark(ui: &mut Ui) {
    ui.colored_label(Color32::GOLD, "Out of date: the scene has changed since.");
}
