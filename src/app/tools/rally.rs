//! The Match tab: watch or play tennis and table tennis.

use eframe::egui::{self, Response, Ui};
use nalgebra::UnitQuaternion;

use super::controls::{Controls, HELP, STROKES};
use crate::app::paint::BAD;
use crate::app::parameters;
use crate::app::view::View;
use crate::app::{Session, has_changed, words};
use crate::play::{Match, Phase, TICK};
use crate::render::{Picture, RUN_COLOURS, RacketPlayer};
use crate::scene::{Need, PARAMETERS, Venue};
use crate::{Scene, Vec3};

/// A frame that took longer than this, s, moves the match on by no more.
const LONGEST_FRAME: f64 = 0.1;
/// How many of the latest strokes are listed while the match goes on.
const LISTED: usize = 40;
/// A human's table tennis starts at this speed, as the real game is too quick for a keyboard.
const HUMAN_TABLE_SPEED: f64 = 0.35;

pub struct Rally {
    pub played: Option<Match>,
    /// The user's matches won and lost, at tennis and at table tennis.
    pub record: [[u32; 2]; 2],
    controls: Controls,
    parameters: parameters::Controls,
    /// The opening of the scene that the match goes with.
    opening: u64,
    /// Match seconds for each real one.
    speed: f64,
    is_paused: bool,
    /// Match time that is owed and not yet a whole tick, s.
    owed: f64,
    /// The ball's orientation, which only the picture needs.
    turn: UnitQuaternion<f64>,
    error: Option<String>,
}

impl Default for Rally {
    fn default() -> Self {
        Self {
            played: None,
            record: [[0; 2]; 2],
            controls: Controls::default(),
            parameters: Default::default(),
            opening: 0,
            speed: 1.0,
            is_paused: false,
            owed: 0.0,
            turn: UnitQuaternion::identity(),
            error: None,
        }
    }
}

fn is_table(played: &Match) -> bool {
    played.model().venue == Venue::TableTennis
}

impl Rally {
    /// Opening another scene ends the match.
    pub fn update(&mut self, session: &Session) {
        if has_changed(&mut self.opening, session.opening()) {
            self.played = None;
        }
    }

    /// Moves the match on by the time of one frame.
    pub fn play(&mut self, ui: &Ui, response: &Response, view: Option<&View>) {
        let Some(played) = self
            .played
            .as_mut()
            .filter(|played| !self.is_paused && played.score().winner().is_none())
        else {
            return;
        };
        if played.human().is_some() {
            self.controls.read(ui, response, view, played);
        }
        self.owed += f64::from(ui.input(|input| input.unstable_dt)).min(LONGEST_FRAME) * self.speed;
        while self.owed >= TICK && played.score().winner().is_none() {
            self.owed -= TICK;
            if let Err(error) = played.tick(&self.controls.input) {
                (self.error, self.is_paused, self.owed) = (Some(error.to_string()), true, 0.0);
            }
            self.controls.input.swing = false;
            self.turn = UnitQuaternion::new(played.ball().spin * TICK) * self.turn;
        }
        if let Some(winner) = played.score().winner().filter(|_| played.human().is_some()) {
            self.record[usize::from(is_table(played))][winner] += 1;
        }
        ui.ctx().request_repaint();
    }

    /// For a camera that faces `ahead`.
    pub fn picture<'a>(&self, played: &'a Match, shows_path: bool, ahead: Vec3) -> Picture<'a> {
        let (ball, radius) = (played.ball().position, played.model().ball().radius);
        let enlarged = if is_table(played) { 1.3 } else { 3.0 };
        let mut picture = Picture::of_venue(played.model(), ball);
        // At its true size the ball would be a pixel or two.
        picture.add_ball(
            ball + Vec3::z() * (enlarged - 1.0) * radius,
            enlarged * radius,
            self.turn,
        );
        for (index, player) in played.players().iter().enumerate() {
            let drawn = RacketPlayer {
                position: player.position,
                end: player.end,
                is_receiving: player.phase != Phase::Idle,
                shirt: RUN_COLOURS[index],
                // From behind, a player would hide a table.
                has_body: !(is_table(played) && ahead.y * player.end < -0.5),
            };
            picture.add_player(&drawn, &played.ball());
        }
        if let Some(target) = played.aiming_point() {
            picture.add_ring(
                target + Vec3::z() * 0.003,
                Vec3::z(),
                if is_table(played) { 0.08 } else { 0.45 },
                RUN_COLOURS[0],
            );
            picture.add_ring(
                played.players()[0].position + Vec3::z() * 0.003,
                Vec3::z(),
                played.reach(),
                RUN_COLOURS[0],
            );
        }
        if shows_path {
            picture.add_forecast(&played.predicted_path());
        }
        picture
    }

    /// True if a stroke has been opened as a scene.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        ui.horizontal(|ui| {
            for (venue, name) in [
                (Venue::Tennis, "Tennis"),
                (Venue::TableTennis, "Table tennis"),
            ] {
                if ui
                    .selectable_label(session.scene().settings().venue == venue, name)
                    .clicked()
                    && let Ok(scene) = Scene::experiment(venue.word())
                {
                    session.open(scene, venue.word());
                }
            }
        });
        let Some(court) = session.scene().settings().venue.court() else {
            ui.label("Pick a game. The ball, the air and the surface are those of the scene.");
            return false;
        };
        ui.horizontal_wrapped(|ui| {
            for (name, is_human) in [("Watch a match", false), ("Play a match", true)] {
                if ui.button(name).clicked() {
                    self.start(session.scene(), is_human);
                    session.play(false);
                }
            }
            if self.played.is_some() {
                ui.toggle_value(&mut self.is_paused, "Hold");
            }
        });
        let [won, lost] = self.record[usize::from(court.is_table)];
        ui.label(format!("Your record: {won} won, {lost} lost"));
        if let Some(error) = &self.error {
            ui.colored_label(BAD, error);
        }
        ui.add(
            egui::Slider::new(&mut self.speed, 0.1..=4.0)
                .logarithmic(true)
                .max_decimals(2)
                .text("Match speed"),
        );
        if self
            .played
            .as_ref()
            .is_some_and(|played| played.human().is_some())
        {
            ui.horizontal_wrapped(|ui| {
                STROKES.map(|(stroke, key)| {
                    ui.selectable_value(
                        &mut self.controls.input.stroke,
                        stroke,
                        format!("{} {}", key.name(), stroke.word()),
                    )
                })
            });
            ui.weak(HELP);
        }
        egui::CollapsingHeader::new("The players, for the next match").show_unindented(ui, |ui| {
            PARAMETERS
                .iter()
                .filter(|row| row.needs.contains(&Need::Match))
                .for_each(|row| self.parameters.row(ui, row.at(0), session));
        });
        self.strokes(ui, session)
    }

    fn start(&mut self, scene: &Scene, is_human: bool) {
        (self.played, self.error) = match Match::new(scene) {
            Ok(played) if is_human => (Some(played.with_human()), None),
            Ok(played) => (Some(played), None),
            Err(error) => (None, Some(error.to_string())),
        };
        (self.is_paused, self.controls) = (false, Controls::default());
        let is_slowed = is_human && self.played.as_ref().is_some_and(is_table);
        self.speed = if is_slowed { HUMAN_TABLE_SPEED } else { 1.0 };
    }

    /// The statistics, and the strokes from the latest back. True if one has been opened as a scene.
    fn strokes(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let Some(played) = &self.played else {
            return false;
        };
        let statistics = played.statistics();
        let [a, b] = statistics.players;
        ui.label(format!(
            "Mean rally {:.1} strokes. Winners {} to {}, errors {} to {}.",
            statistics.mean_rally, a.winners, b.winners, a.errors, b.errors
        ));
        ui.strong("Strokes: click one to open it as a scene");
        let is_still = self.is_paused || played.score().winner().is_some();
        let listed = if is_still { usize::MAX } else { LISTED };
        for (index, stroke) in played.strokes().iter().enumerate().rev().take(listed) {
            let text = format!(
                "{}. {} {}, {:.1} m/s, {}",
                index + 1,
                words::PLAYERS[stroke.player],
                stroke.kind.word(),
                stroke.launch.velocity.norm(),
                stroke.intent.word()
            );
            if ui.link(text).clicked() {
                session.open(played.scene_of(stroke), &format!("stroke {}", index + 1));
                (self.is_paused, self.opening) = (true, session.opening());
                return true;
            }
        }
        false
    }
}
