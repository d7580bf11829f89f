//! The Aim tab: a click in the view sets the launch that gets there.

use eframe::egui::{self, Pos2, Ui};

use super::widgets::key_boxes;
use crate::Vec3;
use crate::app::job::Job;
use crate::app::paint::{BAD, GOOD};
use crate::app::view::View;
use crate::app::{Session, has_changed};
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
    /// With the revision of the scene that it holds for.
    aimed: Option<(Aimed, u64)>,
    /// The opening of the scene that the target is in.
    opening: u64,
}

impl Aiming {
    pub fn update(&mut self, session: &mut Session) {
        if has_changed(&mut self.opening, session.opening()) {
            self.target = None;
        }
        self.aimed
            .take_if(|(_, revision)| *revision != session.revision());
        // An answer for a scene that has been changed since is of no use.
        if let Some((aimed, _)) = self
            .job
            .finished()
            .filter(|(_, scene)| scene == session.scene())
        {
            if aimed.reached {
                session.set("", aimed.set.clone().into());
            }
            self.aimed = Some((aimed, session.revision()));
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
            .pick(place, Vec3::zeros(), Vec3::y())
            .filter(is_by_goal)
            .or(view.pick_ground(place))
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
        let settings = session.scene().settings();
        let (surface, usual) = match settings.venue {
            Venue::Pitch => (
                "in the goal or on the ground",
                Vec3::new(-0.4 * settings.goal.width, 0.0, 0.8 * settings.goal.height),
            ),
            venue => {
                let landing = session
                    .forecast()
                    .last()
                    .unwrap_or(&settings.launch.position);
                let surface = if venue.table_top().is_some() {
                    "on the table"
                } else {
                    "on the ground"
                };
                (surface, landing.xy().push(settings.ball.radius))
            }
        };
        ui.label(format!(
            "Click a point {surface}, and the launch is solved to pass through it."
        ));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut target = self.target.unwrap_or(usual);
            for (part, axis) in target.iter_mut().zip(AXES) {
                let label = ui.label(axis);
                ui.add(
                    egui::DragValue::new(part)
                        .speed(0.02)
                        .max_decimals(2)
                        .suffix(" m"),
                )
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
        let Some((aimed, _)) = &self.aimed else {
            return;
        };
        let (miss, time) = (aimed.miss, aimed.time);
        if aimed.reached {
            let text = format!("On target within {:.1} mm, after {time:.2} s.", miss * 1e3);
            ui.colored_label(GOOD, text);
        } else {
            let advice = "free the speed or the spin";
            let text = format!("No launch gets there. The nearest miss is {miss:.2} m; {advice}.");
            ui.colored_label(BAD, text);
        }
    }
}
