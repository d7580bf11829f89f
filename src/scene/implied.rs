//! What a venue, a ball, a striker, a stroke or a player means for the keys that a scene leaves out.

use super::group::Choices;
use super::table::Owner;
use super::{
    ArcadeStroke, BallModel, BallSettings, Items, Key, Level, List, NetSettings, NettingSettings,
    PlaySettings, PlayerSettings, Settings, SkinSettings, StrikerSettings, StrikerShape, Style,
    Tied, Venue,
};
use crate::Vec3;
use crate::sport::Sport;

/// The ways in which a key bears on others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Venue,
    Preset,
    /// A skin's stiffness, which unsets its modulus.
    Stiffness,
    Striker,
    Stroke,
    /// How a net hangs.
    Slack,
    Level,
    Style,
    /// The launch's position, whose height unsets the clearance.
    Position,
    /// The launch's clearance, which sets that height.
    Clearance,
}

/// What to do with the values that are implied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Implying {
    /// Give them to the keys that were left out.
    Fill,
    /// Give them to all the keys, which count as left out from now on.
    Replace,
    /// Change no value, and count each key that has its implied value as left out.
    Recognise,
    /// Change no value, and count each key as chosen.
    Pin,
}

impl Implying {
    fn apply<T: PartialEq>(self, implied: T, value: &mut T, chosen: &mut bool) {
        match self {
            Self::Fill if *chosen => {}
            Self::Fill | Self::Replace => (*value, *chosen) = (implied, false),
            Self::Recognise => *chosen &= *value != implied,
            Self::Pin => *chosen = true,
        }
    }
}

/// Names a group, and the values that are implied for its fields.
macro_rules! imply {
    ($how:expr, $group:expr; $($field:ident = $value:expr),+) => {
        $($how.apply($value, &mut $group.$field, &mut $group.chosen.$field);)+
    };
}

/// The error of each level, in degrees, for tennis and for table tennis. Fitted so that the
/// levels land 60%, 80% and 95% of their strokes.
pub(super) const ERRORS: [[f64; 3]; 2] = [[4.1, 2.65, 1.62], [8.0, 3.35, 1.68]];

impl Settings {
    /// Brings the other keys into line after a change to `key`.
    pub(super) fn follow_change(&mut self, key: Key, how: Implying) {
        let owner = key.parameter.section.owner;
        if let Some(cause) = key.parameter.cause {
            self.follow_cause(key, cause, how);
        }
        self.ball.skin.follow_modulus();
        match owner {
            Owner::Ball => self.follow_launched_ball(),
            Owner::OtherBall | Owner::Item(List::Others) => self.fill_other_ball(key.index),
            _ => {}
        }
        if let Some(clearance) = self.launch.clearance {
            self.launch.position.z = clearance + self.underside_depth();
        }
    }

    fn follow_cause(&mut self, key: Key, cause: Cause, how: Implying) {
        let (owner, is_table) = (
            key.parameter.section.owner,
            self.venue == Venue::TableTennis,
        );
        let player = if owner == Owner::PlayerB {
            &mut self.play.b
        } else {
            &mut self.play.a
        };
        match cause {
            Cause::Venue => {
                self.imply_venue(how);
                self.follow_launched_ball();
            }
            Cause::Preset if owner == Owner::OtherBall => {
                if let Some(ball) = &mut self.others.to_mut()[key.index].ball {
                    ball.imply(how);
                }
            }
            Cause::Preset => self.imply_preset(how),
            Cause::Stiffness => {
                let own = (owner == Owner::OtherBall)
                    .then(|| self.others.to_mut()[key.index].ball.as_deref_mut());
                let skin = &mut own.flatten().unwrap_or(&mut self.ball).skin;
                skin.chosen.modulus = owner == Owner::OtherBall;
                skin.modulus = None;
            }
            Cause::Striker => self.striker.imply(how),
            // Choosing no stroke leaves the launch as it was given.
            Cause::Stroke
                if how == Implying::Replace && self.arcade.stroke == ArcadeStroke::None => {}
            Cause::Stroke => self.imply_stroke(how),
            // Slack is dragged on a slider, which should not undo other choices.
            Cause::Slack if owner == Owner::Scene => self.net.imply(Implying::Fill, true),
            Cause::Slack => self.nets.to_mut()[key.index].imply(Implying::Fill),
            Cause::Level => player.imply_level(how, is_table),
            Cause::Style => player.imply_style(how),
            Cause::Position if key.axis.is_none_or(|axis| axis == 2) => {
                (self.launch.clearance, self.launch.chosen.clearance) = (None, true);
            }
            Cause::Position | Cause::Clearance => {}
        }
    }

    /// Goes through every value that is implied.
    pub(super) fn imply_all(&mut self, how: Implying) {
        self.imply_venue(how);
        self.striker.imply(how);
        self.imply_stroke(how);
        self.net.imply(how, true);
        self.play.a.imply_style(how);
        self.play.b.imply_style(how);
        for index in 0..self.nets.len() {
            self.nets.to_mut()[index].imply(how);
        }
        for index in 0..self.others.len() {
            if self.ball_of(&self.others[index]).preset != self.ball.preset
                && let Some(ball) = &mut self.others.to_mut()[index].ball
            {
                ball.imply(how);
            }
        }
    }

    /// Brings the balls that have a kind of their own into line with the launched one.
    pub(super) fn follow_launched_ball(&mut self) {
        (0..self.others.len()).for_each(|index| self.fill_other_ball(index));
    }

    fn fill_other_ball(&mut self, index: usize) {
        // The test keeps a shared list from being copied for nothing.
        if self.others[index].ball.is_some()
            && let Some(ball) = &mut self.others.to_mut()[index].ball
        {
            ball.follow(&self.ball);
            ball.skin.follow(&self.ball.skin);
            if ball.preset != self.ball.preset {
                ball.imply(Implying::Fill);
            }
            ball.skin.follow_modulus();
        }
    }

    fn imply_venue(&mut self, how: Implying) {
        let layout = self.venue.layout();
        let (preset, surface, y) = (layout.ball, layout.ground, layout.start);
        imply!(how, self.ball; preset = preset);
        imply!(how, self.ground; surface = surface);
        // The tables' figures were measured in air, so they hold its small drag already.
        imply!(how, self.air; enabled = self.venue.cue_table().is_none());
        imply!(how, self; others = Items::default());
        imply!(how, self.crowd; balls = 0);

        let launch = &mut self.launch;
        let had_clearance = launch.chosen.clearance;
        imply!(how, launch; position = Vec3::new(0.0, y, launch.position.z), clearance = Some(0.0));
        // The two say one thing. Only a position that was given can have unset the clearance.
        if how == Implying::Recognise && (launch.chosen.position || launch.clearance.is_none()) {
            (launch.chosen.position, launch.chosen.clearance) = (true, had_clearance);
        }
        self.imply_preset(how);
        self.play.imply(how, self.venue == Venue::TableTennis);
    }

    fn imply_preset(&mut self, how: Implying) {
        self.ball.imply(how);
        imply!(how, self.aero; spin_decay = self.ball.preset.spin_decay());
    }

    fn imply_stroke(&mut self, how: Implying) {
        let (spin, speed) = match self.arcade.stroke {
            ArcadeStroke::None => (None, 0.0),
            ArcadeStroke::Forehand => (Some([0.15, 0.5, 0.3]), 25.0),
            ArcadeStroke::Slice => (Some([0.2, -8.2, -0.65]), 18.0),
            ArcadeStroke::Serve => (Some([0.3, 0.8, 0.4]), 35.0),
            ArcadeStroke::Drop => (Some([0.1, -10.0, -1.0]), 5.0),
        };
        imply!(how, self.arcade; spin = spin.map(Vec3::from));
        imply!(how, self.launch; speed = speed);
    }
}

impl BallSettings {
    fn imply(&mut self, how: Implying) {
        let (sport, football) = (self.preset.sport(), Self::default());
        let make = self.preset.make();
        let friction = match sport {
            Sport::Pool => None,
            Sport::Snooker => Some(0.05),
            _ => football.friction,
        };
        imply!(how, self; model = if sport.is_inflated() { BallModel::Shell } else { BallModel::Rigid },
            mass = make.mass, radius = make.radius, pressure_bar = make.pressure_bar, inertia = make.inertia,
            restitution = make.restitution, restitution_slope = make.restitution_slope, friction = friction);
        let skin = self.preset.skin();
        imply!(how, self.skin; stiffness = skin.stiffness, modulus = None, thickness = skin.thickness,
            poisson = skin.poisson, loss_tangent = skin.loss_tangent);
        self.skin.follow_modulus();
    }
}

impl SkinSettings {
    fn follow_modulus(&mut self) {
        if let Some(modulus) = self.modulus {
            self.stiffness = modulus * self.thickness;
        }
    }
}

impl StrikerSettings {
    fn imply(&mut self, how: Implying) {
        let (speed, friction) = match self.shape {
            StrikerShape::Cue => (2.0, 0.6),
            StrikerShape::Racket => (6.0, crate::sport::RUBBER_FRICTION),
            _ => (Self::default().speed, Self::default().friction),
        };
        imply!(how, self; speed = speed, friction = friction);
    }
}

impl NettingSettings {
    /// A taut net is pegged down, and does not fold round the ball.
    fn imply(&mut self, how: Implying, has_free_foot: bool) {
        let (is_loose, loose) = (self.slack > 0.0, Self::default());
        imply!(how, self; ground_line = loose.ground_line.filter(|_| is_loose && has_free_foot),
            rolling = if is_loose { loose.rolling } else { 0.0 },
            internal_friction = if is_loose { loose.internal_friction } else { 0.0 });
    }
}

impl NetSettings {
    pub(super) fn imply(&mut self, how: Implying) {
        self.netting.imply(how, self.tied == Tied::Top);
    }
}

impl PlaySettings {
    fn imply(&mut self, how: Implying, is_table: bool) {
        self.a.imply_level(how, is_table);
        self.b.imply_level(how, is_table);
        let court = Self::default();
        imply!(how, self; run_speed = if is_table { 1.8 } else { court.run_speed },
            reach = if is_table { 0.5 } else { court.reach });
    }
}

impl PlayerSettings {
    fn imply_level(&mut self, how: Implying, is_table: bool) {
        let update_time = match self.level {
            Level::Beginner => 0.5,
            Level::Intermediate => 0.2,
            Level::Expert => 1.0 / 60.0,
        };
        imply!(how, self; error_deg = ERRORS[usize::from(is_table)][self.level as usize],
            update_time = update_time * if is_table { 0.3 } else { 1.0 });
    }

    fn imply_style(&mut self, how: Implying) {
        let [aggression, defence, net_play, sidespin, pace] = match self.style {
            Style::Aggressive => [0.8, 0.5, 0.8, 0.6, 0.8],
            Style::Balanced => [0.5; 5],
            Style::Defensive => [0.3, 0.8, 0.1, 0.4, 0.3],
        };
        imply!(how, self; aggression = aggression, defence = defence, net_play = net_play, sidespin = sidespin, pace = pace);
    }
}
