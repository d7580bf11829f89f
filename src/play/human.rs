//! The human player: from keys, mouse or gamepad to a stroke.

use rand_chacha::ChaCha8Rng;

use super::game::{Game, StrokeKind};
use super::launch::{Launcher, scattered};
use super::strategy::{Intent, Shot, service_target};
use super::view::View;
use super::{Phase, Player, Service, TICK};
use crate::Vec3;
use crate::physics::Motion;

/// From the press to the racket's meeting the ball: 45 ms.
const SWING: usize = 9;
/// In tennis an early press waits up to this many ticks for the ball.
const QUEUE: usize = 80;
/// After a swing, another cannot start for this many ticks.
const RECOVERY: usize = 50;
/// The share of a stroke's speed with the meter empty, and full.
const POWER: [f64; 2] = [0.8, 1.3];
/// In tennis, the error of a stroke in degrees: at best, and what full power and a full stretch add.
const ERROR: [f64; 3] = [0.4, 0.7, 1.0];

/// What the controls say in one tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Input {
    /// To the player's right and toward the net, each from −1 to 1.
    pub movement: [f64; 2],
    /// On the far half: to the right and deep, each from −1 to 1.
    pub aim: [f64; 2],
    /// While it is held the power meter fills.
    pub charging: bool,
    /// True in the tick of the press, which tosses for a serve and swings in a rally.
    pub swing: bool,
    /// On a serve it picks the spin.
    pub stroke: StrokeKind,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            movement: [0.0; 2],
            aim: [0.0; 2],
            charging: false,
            swing: false,
            stroke: StrokeKind::Drive,
        }
    }
}

/// The state of the human's controls.
#[derive(Debug, Clone, Default)]
pub struct Human {
    /// From 0 to 1. A stroke empties it.
    pub power: f64,
    /// Why the last swing missed, until the next one.
    pub miss: Option<&'static str>,
    pub(super) input: Input,
    /// Ticks since the press, while the racket is on its way.
    swinging: Option<usize>,
    /// Until it can swing again.
    busy: usize,
}

/// Where the `input` asks the player to run.
pub(super) fn step(input: &Input, view: &View) -> Vec3 {
    let [right, ahead] = input.movement;
    view.own.position + Vec3::new(right, ahead, 0.0) * (-view.own.end * view.speed() * TICK)
}

impl Human {
    pub(super) fn read(&mut self, input: &Input, meter_rate: f64) {
        self.input = Input {
            aim: input.aim.map(|part| part.clamp(-1.0, 1.0)),
            ..*input
        };
        self.busy = self.busy.saturating_sub(1);
        if input.charging {
            self.power = (self.power + meter_rate * TICK).min(1.0);
        }
    }

    pub(super) fn phase(&self, is_receiving: bool) -> Phase {
        match self.swinging {
            Some(_) => Phase::WaitingContact,
            None if self.busy > 0 => Phase::ExecutingStroke,
            None if is_receiving => Phase::ApproachingBall,
            None => Phase::Idle,
        }
    }

    /// Where an aim puts a stroke; with a `service`, a serve.
    pub(super) fn target(
        &self,
        game: &Game,
        own: &Player,
        service: Option<Service>,
        [across, depth]: [f64; 2],
    ) -> Vec3 {
        match service {
            Some(service) => service_target(game, own, service, [across, (depth + 1.0) / 2.0]),
            None if self.input.stroke == StrokeKind::Drop => {
                game.place(-own.end, [0.85 * across, 0.3 + 0.1 * depth])
            }
            None => game.place(-own.end, [0.85 * across, 0.68 + 0.24 * depth]),
        }
    }

    fn shot(
        &mut self,
        game: &Game,
        own: &Player,
        kind: StrokeKind,
        service: Option<Service>,
    ) -> Shot {
        let power = std::mem::take(&mut self.power);
        let intent = if service.is_some() {
            Intent::Serve
        } else if power > 0.6 {
            Intent::Attack
        } else {
            Intent::Neutral
        };
        let shot = Shot::new(
            game,
            kind,
            Intent::Neutral,
            [power, 0.5, own.stamina],
            self.target(game, own, service, self.input.aim),
            0.0,
        );
        Shot {
            intent,
            speed: game.stroke(kind)[0]
                * (POWER[0] + (POWER[1] - POWER[0]) * power)
                * (0.76 + 0.24 * own.stamina),
            ..shot
        }
    }

    /// The serve as it is set when the racket meets the toss, and its error in degrees.
    pub(super) fn serve(&mut self, game: &Game, own: &Player, service: Service) -> (Shot, f64) {
        let mut shot = self.shot(game, own, StrokeKind::Serve, Some(service));
        let (topspin, sidespin) = match self.input.stroke {
            StrokeKind::Flat => (0.2, 0.0),
            StrokeKind::Slice if !game.court.is_table => (0.5, -1.0),
            StrokeKind::Slice | StrokeKind::Drop => (-1.0, 0.0),
            StrokeKind::Lob => (0.5, 1.0),
            _ => (1.0, 0.0),
        };
        (shot.topspin, shot.sidespin, self.swinging) =
            (shot.topspin * topspin, game.sidespin * sidespin, None);
        (
            shot,
            if game.court.is_table {
                0.0
            } else {
                ERROR[0] + ERROR[1] * shot.risk
            },
        )
    }

    /// The stroke, if the racket meets the ball in this tick.
    pub(super) fn play(
        &mut self,
        view: &View,
        is_receiving: bool,
        launcher: &Launcher,
        random: &mut ChaCha8Rng,
    ) -> Option<(Shot, Motion)> {
        let waited = self
            .swinging
            .map(|ticks| ticks + 1)
            .or((self.input.swing && self.busy == 0).then_some(0));
        self.swinging = waited.filter(|_| is_receiving);
        let (waited, is_table) = (
            self.swinging.filter(|&ticks| ticks >= SWING)?,
            view.game.court.is_table,
        );
        let past_reach = |tick| view.out_of_reach(view.own.position, tick);
        let is_coming_nearer =
            past_reach(view.now + 1) < past_reach(view.now) && view.now + 1 < view.path.dead;
        if !is_table
            && waited < QUEUE
            && (past_reach(view.now) > 0.0
                || is_coming_nearer
                || !view.path.may_be_hit(view.now, view.may_volley))
        {
            return None;
        }
        (self.swinging, self.busy) = (None, RECOVERY);
        if past_reach(view.now) > 0.0 {
            let is_reached = |ticks: std::ops::Range<usize>| {
                ticks.into_iter().any(|tick| past_reach(tick) <= 0.0)
            };
            self.miss = Some(if is_reached(view.now..view.path.dead) {
                "Too early"
            } else if is_reached(0..view.now) {
                "Too late"
            } else {
                "Out of reach"
            });
            return None;
        }
        self.miss = None;
        let (ball, is_volley) = (view.path.at(view.now), view.now < view.path.bounce);
        let shot = self.shot(
            view.game,
            &view.own,
            if is_volley {
                StrokeKind::Volley
            } else {
                self.input.stroke
            },
            None,
        );
        if !is_table {
            let stretch = (1.0 + past_reach(view.now) / view.settings.play.reach).powi(2);
            return Some((
                shot,
                scattered(
                    &launcher.reply(&ball, &shot),
                    ERROR[0] + ERROR[1] * shot.risk + ERROR[2] * stretch,
                    random,
                ),
            ));
        }
        // The racket is set for the ball as it passes the player most nearly, and meets the one that is there.
        let timed = (view.path.bounce..view.path.dead)
            .min_by(|&a, &b| past_reach(a).total_cmp(&past_reach(b)))
            .unwrap_or(view.now);
        let expected = view.path.at(timed);
        let racket = launcher.racket(&expected, &launcher.reply(&expected, &shot))?;
        Some((shot, launcher.contact(&racket, &ball)?))
    }
}
