//! From the shot that a player means to the launch that makes it.

use std::f64::consts::TAU;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::TICK;
use super::game::Game;
use super::strategy::Shot;
use crate::physics::tolerances::FLIGHT_STEP;
use crate::physics::{EventKind, Motion, axes};
use crate::scene::Settings;
use crate::sport::venue::court::Court;
use crate::sport::venue::open_ground;
use crate::sport::{Arena, Stroke};
use crate::study::aim::turned_toward;
use crate::study::least_squares::Search;
use crate::{Result, Scene, Vec3};

/// A shot is aimed to within this share of the court's half-width.
const PRECISION: f64 = 0.02;
/// The most changes of speed, and each one's ratio, in getting a shot over the net.
const MOST_TRIES: usize = 10;
const SLOWER: f64 = 0.88;
/// A trial flight takes steps this many times the solver's own.
const TRIAL_STEP_SCALE: f64 = 5.0;
/// Where a table-tennis serve is tried to bounce first, as shares of its own half's length.
const FIRST_BOUNCES: [f64; 3] = [0.62, 0.8, 0.45];
/// A degree of error in direction goes with this share of error in speed.
const SPEED_ERROR: f64 = 0.025;

/// Solves strokes in one scene.
#[derive(Debug, Clone)]
pub struct Launcher {
    scene: Scene,
    model: Arena,
    game: &'static Game,
}

/// A launch from `position` at a speed and two angles in radians, with the spin of `shot`.
fn launch(position: Vec3, [speed, azimuth, elevation]: [f64; 3], shot: &Shot) -> Motion {
    let [_, right, up] = axes(azimuth, 0.0);
    Motion {
        t: 0.0,
        position,
        velocity: axes(azimuth, elevation)[0] * speed,
        spin: -(right * shot.topspin + up * shot.sidespin) * TAU,
    }
}

/// The launch as it comes out, with a standard deviation of `error_deg` in its direction.
pub fn scattered(meant: &Motion, error_deg: f64, random: &mut ChaCha8Rng) -> Motion {
    let [right, up, faster] = [(); 3].map(|()| random.sample::<f64, _>(StandardNormal) * error_deg);
    let velocity = meant.velocity;
    let (azimuth, elevation) = (
        velocity.x.atan2(velocity.y),
        velocity.z.atan2(velocity.xy().norm()),
    );
    let speed = velocity.norm() * (SPEED_ERROR * faster).exp();
    Motion {
        velocity: axes(azimuth + right.to_radians(), elevation + up.to_radians())[0] * speed,
        ..*meant
    }
}

impl Launcher {
    pub fn new(scene: &Scene, game: &'static Game) -> Result<Self> {
        // Each stroke is a run of its own, which would put such a solid back at its start.
        if let Some(index) = (scene.settings().solids.iter()).position(|solid| solid.is_movable()) {
            return Err(crate::error::bad_input!(
                "a match takes only fixed solids, and `solids.{index}` moves; unset its `mass`, `velocity` and `spin`"
            ));
        }
        let mut scene = scene.clone();
        scene.drop_edits(0);
        scene.set("", serde_json::json!({ "duration": 3, "striker.shape": "none", "others": [], "arcade": { "target": null, "spin": null }, "launch.position": [0, -game.waiting[0], 1] }))?;
        Ok(Self {
            model: scene.settings().to_model()?,
            scene,
            game,
        })
    }

    pub fn settings(&self) -> &Settings {
        self.scene.settings()
    }

    pub fn model(&self) -> &Arena {
        &self.model
    }

    pub fn court(&self) -> Court {
        self.game.court
    }

    pub fn scene_for(&self, launch: &Motion) -> Scene {
        let mut scene = self.scene.clone();
        scene.set_launch(launch);
        scene
    }

    /// It takes a step for each tick.
    pub fn model_for(&self, launch: &Motion) -> Result<Arena> {
        let mut model = self.scene_for(launch).settings().to_model()?;
        model.step_scale *= TICK / FLIGHT_STEP;
        Ok(model)
    }

    /// Flies over an endless playing surface with no net. Returns by how much the ball clears
    /// where the net is, and its first `N` bounces.
    fn trial<const N: usize>(&self, launch: &Motion) -> Option<(f64, [Vec3; N])> {
        let mut model = self.model_for(launch).ok()?;
        model.clear_for_trial(
            self.scene
                .settings()
                .surface()
                .map(open_ground)
                .into_iter()
                .collect(),
        );
        model.step_scale = TRIAL_STEP_SCALE;
        let (mut state, mut clearance) = (model.start().ok()?, None);
        let is_bounce = |event: &&crate::physics::Event| matches!(event.kind, EventKind::Bounce(_));
        while state.time() < 5.0
            && (state.latest_events().filter(is_bounce).count() < N
                || (N == 0 && clearance.is_none()))
        {
            let from = state.motion().position;
            model.step(&mut state, f64::INFINITY).ok()?;
            let to = state.motion().position;
            if from.y * to.y <= 0.0 {
                let crossing = from.lerp(&to, from.y / (from.y - to.y));
                let (
                    Court {
                        net_height: [middle, end],
                        post,
                        ..
                    },
                    radius,
                ) = (self.game.court, model.ball().radius);
                clearance.get_or_insert(
                    crossing.z
                        - radius
                        - middle
                        - (end - middle) * (crossing.x.abs() / post).min(1.0),
                );
            }
        }
        let bounces: Vec<Vec3> = state
            .events()
            .iter()
            .filter(is_bounce)
            .map(|event| event.motion.position)
            .take(N)
            .collect();
        Some((
            clearance.unwrap_or(f64::NEG_INFINITY),
            bounces.try_into().ok()?,
        ))
    }

    /// The launch from `position` that lands on the shot's target. It is slowed until it clears
    /// the net, or quickened until it carries. `spin_of` is what a launch's spin really comes to.
    fn flight(&self, position: Vec3, shot: &Shot, spin_of: impl Fn(&Motion) -> Vec3) -> Motion {
        let target = shot.target + Vec3::z() * self.model.ball().radius;
        let (line, wanted) = (
            target - position,
            self.game.stroke(shot.kind)[2] * (1.3 - 0.6 * shot.risk),
        );
        let mut meant = launch(position, [shot.speed, line.x.atan2(line.y), 0.15], shot);
        let (spin, mut best) = (meant.spin, None);
        for _ in 0..MOST_TRIES {
            meant.spin = spin_of(&Motion { spin, ..meant });
            match turned_toward(
                &self.scene_for(&meant),
                target,
                PRECISION * self.game.court.half_size[0],
            ) {
                Some(turned) => {
                    (meant, best) = (turned, Some(turned));
                    if self
                        .trial::<0>(&turned)
                        .is_some_and(|(clearance, _)| clearance >= wanted)
                    {
                        break;
                    }
                    meant.velocity *= SLOWER;
                }
                None if best.is_some() => break,
                None => meant.velocity /= SLOWER,
            }
        }
        best.unwrap_or(meant)
    }

    fn sizes(&self) -> [f64; 3] {
        let settings = self.settings();
        [
            settings.ball.mass,
            settings.ball.radius,
            settings.ball.inertia,
        ]
    }

    /// The launch that returns `ball` as the `shot` means. In table tennis its spin is what a racket can give.
    pub fn reply(&self, ball: &Motion, shot: &Shot) -> Motion {
        let spin_of = |wanted: &Motion| {
            self.racket(ball, wanted)
                .and_then(|racket| self.contact(&racket, ball))
                .map_or(wanted.spin, |hit| hit.spin)
        };
        self.flight(ball.position, shot, spin_of)
    }

    /// In table tennis, the racket that turns `ball` into the `wanted` launch.
    pub fn racket(&self, ball: &Motion, wanted: &Motion) -> Option<Stroke> {
        let [_, radius, inertia] = self.sizes();
        self.game
            .court
            .is_table
            .then(|| Stroke::racket_for(ball, wanted, [radius, inertia]))
    }

    /// What that `racket` makes of the `ball` that it really meets, unless it never reaches it.
    pub fn contact(&self, racket: &Stroke, ball: &Motion) -> Option<Motion> {
        racket
            .hit(ball, self.sizes())
            .ok()
            .map(|(leaving, _)| Motion { t: 0.0, ..leaving })
    }

    /// A table-tennis serve is solved for its second bounce, from its spin, length and line.
    pub fn serve(&self, ball: &Motion, shot: &Shot) -> Motion {
        if !self.game.court.is_table {
            return self.flight(ball.position, shot, |launch| launch.spin);
        }
        let (line, own_end) = (
            shot.target - ball.position,
            ball.position.y.signum() * self.game.court.half_size[1],
        );
        let from = |values: &[f64]| launch(ball.position, [values[0], values[1], values[2]], shot);
        let (start, mut best) = (
            [shot.speed, line.x.atan2(line.y), -0.35],
            (f64::NEG_INFINITY, None),
        );
        for share in FIRST_BOUNCES {
            let residuals = |values: &[f64]| {
                let (_, [first, second]) = self.trial(&from(values))?;
                Some(vec![
                    first.y - share * own_end,
                    second.x - shot.target.x,
                    second.y - shot.target.y,
                ])
            };
            let search = Search {
                residuals: &residuals,
                nudges: &[1e-4; 3],
                tolerance: 0.02,
                close_enough: 0.01,
                most_rounds: 12,
                is_slow: false,
            };
            let Some(meant) = search.from(&start).map(|solution| from(&solution.values)) else {
                continue;
            };
            let clearance = self
                .trial::<2>(&meant)
                .map_or(f64::NEG_INFINITY, |(clearance, _)| clearance);
            if clearance > best.0 {
                best = (clearance, Some(meant));
            }
            if clearance >= self.game.stroke(shot.kind)[2] {
                break;
            }
        }
        best.1.unwrap_or(from(&start))
    }
}
