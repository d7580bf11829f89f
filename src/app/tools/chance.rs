//! The map of the chance of scoring, under the Aim tab.

use eframe::egui::{self, Ui};

use super::widgets::heat_map;
use crate::Vec3;
use crate::app::Session;
use crate::app::job::Job;
use crate::scene::Venue;
use crate::study::chance::{COLUMNS, KICKER, Spot, chance_map};
use crate::study::sweep::Scatter;

const SAMPLES: u64 = 100;

pub struct Chance {
    scatter: Vec<Scatter>,
    job: Job<Vec<Spot>>,
    spots: Vec<Spot>,
}

impl Default for Chance {
    fn default() -> Self {
        Self {
            scatter: KICKER.into_iter().flat_map(Scatter::parse).collect(),
            job: Job::default(),
            spots: Vec::new(),
        }
    }
}

impl Chance {
    /// Returns the point of the goal that is clicked.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Vec3> {
        if session.scene().settings().venue != Venue::Pitch {
            return None;
        }
        ui.separator();
        ui.strong("The chance of scoring");
        ui.label("The kicker's standard deviations:");
        for Scatter { variable, sd } in &mut self.scatter {
            ui.horizontal(|ui| {
                let value = ui.add(
                    egui::DragValue::new(sd)
                        .speed(0.02)
                        .range(0.0..=20.0)
                        .suffix(format!(" {}", variable.parameter.unit)),
                );
                value.labelled_by(ui.label(&variable.key).id);
            });
        }
        ui.horizontal(|ui| {
            let mut has_keeper = session.scene().settings().keeper.enabled;
            if ui.checkbox(&mut has_keeper, "With a keeper").changed() {
                session.set("keeper.enabled", has_keeper.into());
            }
            if ui.button("Map the goal").clicked() {
                let (scene, scatter) = (session.scene().clone(), self.scatter.clone());
                self.job.start(ui.ctx(), move |progress| {
                    chance_map(&scene, &scatter, SAMPLES, progress)
                });
            }
        });
        self.spots = self
            .job
            .finished()
            .unwrap_or(std::mem::take(&mut self.spots));
        self.job.show(ui);
        if self.spots.is_empty() {
            return None;
        }
        ui.label("Goals in a hundred, by the point aimed at, as the kicker sees the goal. Click one to aim there.");
        let cells: Vec<_> = self
            .spots
            .iter()
            .map(|spot| Some(100.0 * spot.chance?))
            .collect();
        let describe = |index: usize| {
            let (target, goals) = (
                self.spots[index].target,
                cells[index].map_or("out of range".into(), |goals| format!("{goals:.0}%")),
            );
            format!("x {:.2} m, z {:.2} m: {goals}", target.x, target.z)
        };
        heat_map(
            ui,
            &cells,
            COLUMNS,
            ui.available_width() / 3.0,
            [0.0, 100.0],
            describe,
        )
        .map(|index| self.spots[index].target)
    }
}
