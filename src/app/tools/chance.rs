//! The map of the chance of scoring, under the Aim tab.

use eframe::egui::{self, Align2, Color32, FontId, Rect, Shape, Ui, pos2};

use super::heat_map::HeatMap;
use super::stale;
use crate::app::job::Job;
use crate::app::paint::{colour, ink_on_ramp};
use crate::app::view::View;
use crate::app::{Session, words};
use crate::render::ramp;
use crate::scene::Venue;
use crate::study::chance::{COLUMNS, KICKER, ROWS, Spot, chance_map};
use crate::study::sweep::Scatter;
use crate::{Scene, Vec3};

const SAMPLES: u64 = 100;
/// The map solves these for itself, so it holds whatever they are.
const SOLVED: [&str; 2] = ["launch.azimuth_deg", "launch.elevation_deg"];

pub struct Chance {
    scatter: Vec<Scatter>,
    job: Job<Vec<Spot>>,
    spots: Vec<Spot>,
    /// The scene and the scatter that those are for, or are being worked out for.
    mapped: Option<(Scene, Vec<f64>)>,
}

impl Default for Chance {
    fn default() -> Self {
        Self {
            scatter: KICKER.into_iter().flat_map(Scatter::parse).collect(),
            job: Job::default(),
            spots: Vec::new(),
            mapped: None,
        }
    }
}

impl Chance {
    fn deviations(&self) -> Vec<f64> {
        self.scatter.iter().map(|scatter| scatter.sd).collect()
    }

    /// Takes the finished map, and drops one that is for another scene.
    pub fn update(&mut self, session: &Session) {
        let holds = |(scene, deviations): &(Scene, Vec<f64>)| {
            *deviations == self.deviations()
                && stale::is_same_but_for(&SOLVED, scene, session.scene())
        };
        if !self.mapped.as_ref().is_none_or(holds) {
            (self.job, self.spots, self.mapped) = Default::default();
        }
        if let Some(spots) = self.job.finished() {
            self.spots = spots;
        }
    }

    /// Paints the map on the goal's mouth, while no run is under way.
    pub fn paint(&self, ui: &Ui, view: &View, session: &Session) {
        let (goal, painter) = (&session.scene().settings().goal, ui.painter_at(view.rect));
        let [across, up] = [goal.width / COLUMNS as f64, goal.height / ROWS as f64];
        for spot in self.spots.iter().filter(|_| !session.is_playing()) {
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                .map(|[x, z]| view.place_of(spot.target + Vec3::new(x * across, 0.0, z * up)));
            let (Some(chance), Some(corners)) =
                (spot.chance, corners.into_iter().collect::<Option<Vec<_>>>())
            else {
                continue;
            };
            let (rect, fill) = (
                Rect::from_points(&corners),
                colour(ramp(chance)).gamma_multiply(0.6),
            );
            painter.add(Shape::convex_polygon(corners, fill, egui::Stroke::NONE));
            if rect.size().min_elem() > 20.0 {
                let (text, font) = (format!("{:.0}", 100.0 * chance), FontId::proportional(12.0));
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    text,
                    font,
                    ink_on_ramp(chance),
                );
            }
        }
    }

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
                        .suffix(words::amount("", variable.parameter.unit)),
                );
                value.labelled_by(ui.label(words::name(&variable.key)).id);
            });
        }
        ui.horizontal(|ui| {
            let mut has_keeper = session.scene().settings().keeper.enabled;
            if ui.checkbox(&mut has_keeper, "With a keeper").changed() {
                session.set("keeper.enabled", has_keeper.into());
            }
            if ui.button("Map the goal").clicked() {
                let (scene, scatter) = (session.scene().clone(), self.scatter.clone());
                self.spots.clear();
                self.mapped = Some((scene.clone(), self.deviations()));
                self.job.start(ui.ctx(), move |progress| {
                    chance_map(&scene, &scatter, SAMPLES, progress)
                });
            }
        });
        self.job.show(ui);
        if self.spots.is_empty() {
            return None;
        }
        let cells = Vec::from_iter(self.spots.iter().map(|spot| Some(100.0 * spot.chance?)));
        let across = Vec::from_iter(self.spots[..COLUMNS].iter().map(|spot| spot.target.x));
        let up = Vec::from_iter(
            self.spots
                .iter()
                .step_by(COLUMNS)
                .rev()
                .map(|spot| spot.target.z),
        );
        let map = HeatMap {
            title: "Goals in a hundred, by the point aimed at",
            cells: &cells,
            ends: [0.0, 100.0],
            across: ("Right of the middle (m)", &across),
            up: ("Height (m)", &up),
            click: "Click to aim there",
        };
        let (mouth, clicked) = map.show(ui, ui.available_width() / 3.3);
        draw_goal(ui, mouth, session);
        clicked.map(|index| self.spots[index].target)
    }
}

/// The posts and the bar round the map's `mouth`, and the keeper in it.
fn draw_goal(ui: &Ui, mouth: Rect, session: &Session) {
    let (settings, frame, painter) = (session.scene().settings(), mouth.expand(1.5), ui.painter());
    let woodwork = vec![
        frame.left_bottom(),
        frame.left_top(),
        frame.right_top(),
        frame.right_bottom(),
    ];
    painter.line(woodwork, (3.0, Color32::WHITE));
    if !settings.keeper.enabled {
        return;
    }
    let at = |x: f64, z: f64| {
        let across = 0.5 + (settings.keeper.x + x) / settings.goal.width;
        let up = (z / settings.goal.height).min(1.0);
        pos2(
            mouth.left() + mouth.width() * across as f32,
            mouth.bottom() - mouth.height() * up as f32,
        )
    };
    let limbs = [
        [-0.25, 0.0, 0.0, 0.9],
        [0.25, 0.0, 0.0, 0.9],
        [0.0, 0.9, 0.0, 1.5],
        [-0.5, 1.1, 0.0, 1.45],
        [0.5, 1.1, 0.0, 1.45],
    ];
    for [x, z, to_x, to_z] in limbs {
        painter.line_segment([at(x, z), at(to_x, to_z)], (2.0, Color32::WHITE));
    }
    painter.circle_filled(at(0.0, 1.68), 4.0, Color32::WHITE);
}
