//! The computer player: reads the ball, gets to it, hits it, and recovers.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::game::Game;
use super::launch::{Launcher, scattered};
use super::strategy::{Context, Intent, Leanings, Shot, bisector, control};
use super::view::View;
use super::{Call, Player, Service, TICK};
use crate::Vec3;
use crate::physics::Motion;
use crate::scene::Settings;

/// A stroke's follow-through holds a player still for this many ticks.
const FOLLOW_THROUGH: usize = 30;
/// A player stands this share of the reach from the ball, if there is time.
const ELBOW_ROOM: f64 = 0.55;
/// A serve is hit from a still ball, and has this share of the error.
const SERVE_ERROR: f64 = 0.45;
/// A player with no stamina left has this many times the error added.
const FATIGUE_ERROR: f64 = 2.0;

choice! {
    /// What a player is doing.
    Phase {
        /// The ball is not theirs.
        Idle = "idle",
        /// Reading a stroke that has just been hit.
        Anticipation = "anticipation",
        /// Running to meet it.
        ApproachingBall = "approaching-ball",
        /// In place.
        WaitingContact = "waiting-contact",
        /// Swinging.
        ExecutingStroke = "executing-stroke",
    }
}

/// Where and when a player means to hit the ball.
#[derive(Debug, Clone, Copy)]
struct Interception {
    tick: usize,
    stand: Vec3,
    /// The time that it takes to get within reach, over the time that there is.
    strain: f64,
}

impl View<'_> {
    /// The best moment to hit the ball from now on: one that can be reached, at a good height,
    /// and not far back. If none can be reached, the nearest.
    fn interception(&self) -> Option<Interception> {
        let is_up = self.own.position.y.abs() < 0.7 * self.game.waiting[0];
        let first = if self.path.may_be_hit(self.now, self.may_volley && is_up) {
            self.now
        } else {
            self.path.bounce
        };
        let candidate = |tick: usize| {
            let ball = self.path.at(tick).position;
            let side =
                (self.own.position.x - ball.x).signum() * ELBOW_ROOM * self.settings.play.reach;
            let stand = self
                .game
                .within_bounds(Vec3::new(ball.x + side, ball.y, 0.0), self.own.end);
            let spare = -self.out_of_reach(stand, tick);
            let run = ((stand - self.own.position).norm() - spare).max(0.0);
            let strain = run / (self.speed() * (tick - self.now) as f64 * TICK).max(1e-9);
            let awkwardness = (ball.z / self.game.heights[1] - 1.0).abs()
                + 1.5 * ball.y.abs() / self.game.waiting[0]
                + strain;
            (spare >= 0.0).then_some((
                Interception {
                    tick,
                    stand,
                    strain,
                },
                if strain < 0.98 {
                    awkwardness
                } else {
                    100.0 + strain
                },
            ))
        };
        (first..self.path.dead)
            .filter_map(candidate)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(best, _)| best)
    }
}

#[derive(Debug, Clone)]
pub struct Computer {
    leanings: Leanings,
    error_deg: f64,
    update_time: f64,
    /// The tick of the opponent's stroke at which it will have been read.
    reads_at: usize,
    plan: Option<Interception>,
    has_come_forward: bool,
    /// Where its last stroke was aimed.
    aimed_at: Vec3,
}

impl Computer {
    /// Players A and B.
    pub fn pair(settings: &Settings) -> [Self; 2] {
        [&settings.play.a, &settings.play.b].map(|player| Self {
            leanings: Leanings {
                aggression: player.aggression,
                defence: player.defence,
                net_play: player.net_play,
                sidespin: player.sidespin,
                pace: player.pace,
            },
            error_deg: player.error_deg,
            update_time: player.update_time,
            reads_at: 0,
            plan: None,
            has_come_forward: false,
            aimed_at: Vec3::zeros(),
        })
    }

    pub fn forget_point(&mut self) {
        self.has_come_forward = false;
    }

    /// The serve that it means, and its error in degrees.
    pub fn serve(
        &self,
        game: &Game,
        own: &Player,
        service: Service,
        random: &mut ChaCha8Rng,
    ) -> (Shot, f64) {
        (
            self.leanings.serve(game, own, service, random),
            SERVE_ERROR * self.error_deg / control(own.stamina),
        )
    }

    /// The opponent has hit the ball, somewhere between two of its updates.
    pub fn await_ball(&mut self, game: &Game, random: &mut ChaCha8Rng) {
        (self.reads_at, self.plan) = (
            ((game.reaction_time + random.random::<f64>() * self.update_time) / TICK) as usize,
            None,
        );
    }

    /// It has hit this `shot`.
    pub fn recover(&mut self, shot: &Shot) {
        self.aimed_at = shot.target;
        self.has_come_forward = shot.intent == Intent::ApproachNet
            || (self.has_come_forward && shot.intent != Intent::Defend);
    }

    /// Where it runs to while the ball goes to the opponent: the bisector of what can come back.
    pub fn after_stroke(&self, view: &View) -> (Vec3, Phase) {
        if view.now < FOLLOW_THROUGH {
            return (view.own.position, Phase::ExecutingStroke);
        }
        let from = Vec3::new(self.aimed_at.x, view.opponent.position.y, 0.0);
        (
            bisector(
                from,
                view.own.end,
                view.game.waiting[usize::from(self.has_come_forward)],
                view.game.court.half_size,
            ),
            Phase::Idle,
        )
    }

    /// Where it runs to while the ball comes, and its stroke if that is now.
    pub fn before_stroke(
        &mut self,
        view: &View,
        launcher: &Launcher,
        random: &mut ChaCha8Rng,
    ) -> (Vec3, Phase, Option<(Shot, Motion)>) {
        if view.now == self.reads_at && view.path.call == Call::In {
            self.plan = view.interception();
        }
        let Some(plan) = self.plan.filter(|plan| view.now <= plan.tick) else {
            return (
                view.own.position,
                if view.now < self.reads_at {
                    Phase::Anticipation
                } else {
                    Phase::Idle
                },
                None,
            );
        };
        if view.now < plan.tick || view.out_of_reach(view.own.position, view.now) > 0.0 {
            return (
                plan.stand,
                if plan.stand == view.own.position {
                    Phase::WaitingContact
                } else {
                    Phase::ApproachingBall
                },
                None,
            );
        }
        let (game, ball) = (view.game, view.path.at(view.now));
        let is_short = view
            .path
            .landing
            .is_some_and(|landing| landing.y.abs() < 0.55 * game.court.half_size[1]);
        let context = Context {
            ball,
            own: view.own,
            opponent: view.opponent,
            strain: plan.strain.min(1.0),
            is_volley: view.now < view.path.bounce,
            is_opening: (is_short && view.may_volley) || ball.position.z > 1.5 * game.heights[1],
        };
        let shot = self.leanings.reply(game, &context, random);
        let haste = ball.velocity.norm() / game.stroke(super::StrokeKind::Drive)[0];
        let error = self.error_deg
            * (0.6
                + 0.4 * shot.risk
                + 0.3 * context.strain.powi(2)
                + 0.3 * haste
                + FATIGUE_ERROR * (1.0 - view.own.stamina).powi(2))
            / control(view.own.stamina);
        let launch = scattered(&launcher.reply(&ball, &shot), error, random);
        let launch = launcher
            .racket(&ball, &launch)
            .and_then(|racket| launcher.contact(&racket, &ball))
            .unwrap_or(launch);
        (
            view.own.position,
            Phase::ExecutingStroke,
            Some((shot, launch)),
        )
    }
}
