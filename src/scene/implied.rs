//! What a venue, a ball, a striker, a stroke or a player means for the keys that a scene leaves out.

use super::{
    ArcadeStroke, BallModel, Ground, Level, Preset, Range, Settings, StrikerShape, Style, Venue,
};
use crate::Vec3;
use crate::physics::ball::Sport;

/// The keys that imply others.
const VENUE: &str = "venue";
const PRESET: &str = "ball.preset";
const STRIKER: &str = "striker.shape";
const STROKE: &str = "arcade.stroke";
const SLACK: &str = "net.slack";

/// What to do with the values that are implied.
#[derive(Clone, Copy)]
pub(super) enum Implying<'a> {
    /// This key has changed: give what it implies to the keys that were left out.
    Fill(&'a str),
    /// Give it to all of them, which count as left out from now on.
    Replace(&'a str),
    /// Change no value, and count each key that has its implied value as left out.
    Recognise,
}

/// The error of each level, in degrees, for tennis and for table tennis. Fitted so that the
/// levels land 60%, 80% and 95% of their strokes.
pub(super) const ERRORS: [[f64; 3]; 2] = [[4.1, 2.65, 1.62], [8.0, 3.35, 1.68]];

impl Settings {
    /// What is worth dragging through for `key`, where that is `usual` for a football on a pitch.
    pub fn slider(&self, key: &str, usual: Range) -> Range {
        let (sport, size) = (
            self.preset.sport(),
            self.venue
                .court()
                .map(|court| court.half_size.map(|half| 1.3 * half)),
        );
        let size = size.or(self.venue.cue_table().map(|table| table.half_size));
        let of_ball = |[football, table_tennis, tennis, cue]: [Range; 4]| match sport {
            Sport::Football => football,
            Sport::TableTennis => table_tennis,
            Sport::Tennis => tennis,
            Sport::Pool | Sport::Snooker => cue,
        };
        match (key, size) {
            ("launch.position.x", Some([x, _])) => [-x, x],
            ("launch.position.y", Some([_, y])) => [-y, y],
            ("launch.position.z" | "launch.clearance", Some([x, _])) => [0.0, x.min(3.0)],
            ("launch.azimuth_deg" | "striker.azimuth_deg", Some(_)) => [-180.0, 180.0],
            ("launch.speed" | "striker.speed", _) => {
                of_ball([usual, [0.0, 25.0], [0.0, 65.0], [0.0, 12.0]])
            }
            ("ball.mass", _) => of_ball([usual, [0.002, 0.004], [0.04, 0.08], [0.1, 0.25]]),
            ("ball.radius", _) => of_ball([usual, [0.015, 0.025], [0.025, 0.04], [0.02, 0.035]]),
            ("striker.offset_side" | "striker.offset_up", _) => {
                of_ball([usual, [-0.01, 0.01], [-0.03, 0.03], [-0.0145, 0.0145]])
            }
            _ if key.starts_with("launch.") && key.ends_with("spin_rps") => {
                of_ball([usual, [-120.0, 120.0], [-70.0, 70.0], [-25.0, 25.0]])
            }
            _ => usual,
        }
    }

    /// Brings the keys that others imply into line with them.
    pub(super) fn imply(&mut self, how: Implying) {
        // Each use names the keys that are the cause, and the values that follow from them.
        macro_rules! imply {
            ($causes:expr; $($field:ident = $value:expr),+) => {
                $(match how {
                    Implying::Recognise => self.given.$field &= self.$field != $value,
                    Implying::Fill(_) if self.given.$field => {}
                    Implying::Fill(key) | Implying::Replace(key) => {
                        if $causes.contains(&key) {
                            (self.$field, self.given.$field) = ($value, false);
                        }
                    }
                })+
            };
        }
        let had_clearance = self.given.clearance;
        let (preset, ground, y) = match self.venue {
            Venue::Pitch => (Preset::Football, Ground::MatchGrass, -25.0),
            Venue::Open => (Preset::Football, Ground::Turf, -25.0),
            Venue::TableTennis => (Preset::TableTennis, Ground::Table, -1.2),
            Venue::Tennis => (Preset::Tennis, Ground::Hard, -11.885),
            Venue::Pool => (Preset::Pool, Ground::Cloth, -0.635),
            Venue::Snooker => (Preset::Snooker, Ground::Baize, -1.047),
        };
        // The tables' figures were measured in air, so they hold its small drag already.
        let has_air = self.venue.cue_table().is_none();
        imply!([VENUE]; preset = preset, ground = ground, air_enabled = has_air,
            position = Vec3::new(0.0, y, self.position.z), clearance = Some(0.0), others = Vec::new(), crowd = 0);
        // The two say one thing. Only a position that was given can have unset the clearance.
        if matches!(how, Implying::Recognise) && (self.given.position || self.clearance.is_none()) {
            (self.given.position, self.given.clearance) = (true, had_clearance);
        }

        let sport = self.preset.sport();
        let football = Settings::default();
        // Sizes are the rules'. Restitution: Conti et al. 2026 for table tennis; fitted to the
        // ITF's drop for tennis; Alciatore for pool; Mathavan et al. 2014 for snooker.
        let [mass, radius, inertia, restitution, slope, spin_decay] = match sport {
            Sport::Football => [
                football.mass,
                football.radius,
                football.inertia,
                football.restitution,
                football.restitution_slope,
                football.spin_decay,
            ],
            Sport::TableTennis => [0.0027, 0.02, 2.0 / 3.0, 0.98, 0.02, 0.01],
            Sport::Tennis => [0.0577, 0.0335, 0.55, 0.86, 0.0125, 0.02],
            Sport::Pool => [0.17, 0.028575, 0.4, 0.95, 0.0, 0.01],
            Sport::Snooker => [0.1406, 0.02625, 0.4, 0.89, 0.0, 0.01],
        };
        let is_tennis = sport == Sport::Tennis;
        let friction = match sport {
            Sport::Pool => None,
            Sport::Snooker => Some(0.05),
            _ => football.ball_friction,
        };
        imply!([VENUE, PRESET];
            model = if sport == Sport::Football { BallModel::Shell } else { BallModel::Rigid },
            mass = mass, radius = radius, inertia = inertia, restitution = restitution,
            restitution_slope = slope, spin_decay = spin_decay,
            ball_friction = friction,
            // A tennis ball's skin is fitted to the ITF's drop, and to a contact of 5 ms.
            skin_stiffness = if is_tennis { 6e4 } else { football.skin_stiffness },
            skin_damping = if is_tennis { 0.147 } else { football.skin_damping });

        let (speed, friction) = match self.striker {
            StrikerShape::Cue => (2.0, 0.6),
            StrikerShape::Racket => (6.0, crate::physics::RUBBER_FRICTION),
            _ => (football.striker_speed, football.striker_friction),
        };
        imply!([STRIKER]; striker_speed = speed, striker_friction = friction);

        let (spin, speed) = match self.arcade_stroke {
            ArcadeStroke::None => (None, 0.0),
            ArcadeStroke::Forehand => (Some([0.15, 0.5, 0.3]), 25.0),
            ArcadeStroke::Slice => (Some([0.2, -8.2, -0.65]), 18.0),
            ArcadeStroke::Serve => (Some([0.3, 0.8, 0.4]), 35.0),
            ArcadeStroke::Drop => (Some([0.1, -10.0, -1.0]), 5.0),
        };
        // Choosing no stroke leaves the launch as it was given.
        if spin.is_some() || !matches!(how, Implying::Replace(_)) {
            imply!([STROKE]; arcade_spin = spin.map(Vec3::from), speed = speed);
        }

        // A taut net is pegged down, and does not fold round the ball.
        let is_loose = self.net_slack > 0.0;
        if !matches!(how, Implying::Replace(_)) {
            imply!([SLACK]; ground_line = football.ground_line.filter(|_| is_loose),
                net_rolling = if is_loose { football.net_rolling } else { 0.0 });
        }

        let is_table = self.venue == Venue::TableTennis;
        let of_level = |level: Level| {
            let update_time =
                [0.5, 0.2, 1.0 / 60.0][level as usize] * if is_table { 0.3 } else { 1.0 };
            (ERRORS[usize::from(is_table)][level as usize], update_time)
        };
        let of_style = |style| match style {
            Style::Aggressive => [0.8, 0.5, 0.8, 0.6, 0.8],
            Style::Balanced => [0.5; 5],
            Style::Defensive => [0.3, 0.8, 0.1, 0.4, 0.3],
        };
        let (a, b) = (of_level(self.a_level), of_level(self.b_level));
        imply!([VENUE, "play.a.level"]; a_error_deg = a.0, a_update_time = a.1);
        imply!([VENUE, "play.b.level"]; b_error_deg = b.0, b_update_time = b.1);
        let (a, b) = (of_style(self.a_style), of_style(self.b_style));
        imply!(["play.a.style"]; a_aggression = a[0], a_defence = a[1], a_net_play = a[2], a_sidespin = a[3], a_pace = a[4]);
        imply!(["play.b.style"]; b_aggression = b[0], b_defence = b[1], b_net_play = b[2], b_sidespin = b[3], b_pace = b[4]);
        imply!([VENUE]; run_speed = if is_table { 1.8 } else { football.run_speed }, play_reach = if is_table { 0.5 } else { football.play_reach });

        if let Some(clearance) = self.clearance {
            self.position.z = clearance + self.radius;
        }
    }
}
