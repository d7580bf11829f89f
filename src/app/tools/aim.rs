//! The Aim tab: a click in the view sets the launch that gets there.

use eframe::egui::{self, Color32, Pos2, Ui};

use super::widgets::key_boxes;
use crate::Vec3;
use crate::app::Session;
use crate::app::job::Job;
use crate::app::viewport::View;
use crate::render::Picture;
use crate::scene::{AXES, Venue};
use crate::study::aim::{Aim, Aimed};

const FREEABLE: [&str; 4] = [
    "launch.speed",
    "launch.sidespin_rps",
    "launch.topspin_rps",
    "striker.speed",
];
const TARGET: [u8; 3] = [255, 60, 60];

#[derive(Default)]
pub struct Aiming {
    target: Option<Vec3>,
    free: Vec<&'static str>,
    quickest: bool,
    /// With the scene that it is for.
    job: Job<(Aimed, crate::Scene)>,
    aimed: Option<Aimed>,
}

impl Aiming {
    pub fn update(&mut self, session: &mut Session) {
        // An answer for a scene that has been changed since is of no use.
        if let Some((aimed, _)) = self
            .job
            .finished()
            .filter(|(_, scene)| scene == session.scene())
        {
            if aimed.reached {
                session.set("", aimed.set.clone().into());
            }
            self.aimed = Some(aimed);
        }
    }

    pub fn start(&mut self, ui: &Ui, session: &Session, target: Vec3) {
        (self.target, self.aimed) = (Some(target), None);
        let (scene, free, mut aim) = (
            session.scene().clone(),
            self.free.clone(),
            Aim {
                quickest: self.quickest,
                ..Aim::at(target)
            },
        );
        self.job.start(ui.ctx(), move |progress| {
            free.iter().try_for_each(|key| aim.free(&scene, key))?;
            Ok((aim.solve(&scene, progress)?, scene))
        });
    }

    /// A click in or near the goal's mouth aims there, and any other at the ground.
    pub fn click(&mut self, ui: &Ui, session: &Session, view: &View, place: Pos2) {
        let settings = session.scene().settings();
        let is_by_goal = |point: &Vec3| {
            settings.venue == Venue::Pitch
                && point.x.abs() < settings.goal.width
                && (0.0..2.0 * settings.goal.height).contains(&point.z)
        };
        if let Some(mut target) = view
            .pick(place, 1, 0.0)
            .filter(is_by_goal)
            .or(view.pick(place, 2, 0.0))
        {
            target = target.map(|x| (x * 100.0).round() / 100.0 + 0.0);
            self.start(
                ui,
                session,
                target.xy().push(target.z.max(settings.ball.radius)),
            );
        }
    }

    pub fn draw(&self, picture: &mut Picture, session: &Session) {
        let radius = session.scene().settings().ball.radius;
        if let Some(target) = self.target {
            picture.add_ring(
                target,
                if target.z > radius {
                    Vec3::y()
                } else {
                    Vec3::z()
                },
                2.0 * radius,
                TARGET,
            );
            picture.add_marks(&[target], TARGET);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.label("Click a point in the goal, or on the ground, and the launch is solved to pass through it.");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut target = self.target.unwrap_or(Vec3::new(-3.0, 0.0, 2.0));
            for (part, axis) in target.iter_mut().zip(AXES) {
                let label = ui.label(axis);
                ui.add(egui::DragValue::new(part).speed(0.02).suffix(" m"))
                    .labelled_by(label.id);
            }
            self.target = Some(target);
            if ui.button("Solve").clicked() {
                self.start(ui, session, target);
            }
        });
        ui.label("Beside the two angles, it may change:");
        key_boxes(ui, &FREEABLE, &mut self.free, session.scene().settings());
        ui.checkbox(&mut self.quickest, "The quickest shot");
        self.job.show(ui);
        match &self.aimed {
            Some(Aimed { reached: true, miss, time, .. }) => ui.colored_label(Color32::LIGHT_GREEN, format!("On target within {:.1} mm, after {time:.2} s.", miss * 1e3)),
            Some(Aimed { miss, .. }) => ui.colored_label(Color32::LIGHT_RED, format!("No launch gets there. The nearest miss is {miss:.2} m; free the speed or the spin.")),
            None => return,
        };
    }
}
