//! From a scene and a track's flights to the problem that is solved, and a first guess at it.

use super::contacts::{Cut, Ending, Rebound};
use super::flight::stand_in;
use super::guess::{self, Parabola};
use super::search::Start;
use super::trajectory_fit::{POSITION, SPIN, SPIN_PARTS, TrajectoryFit, VELOCITY, Z_OFFSET};
use super::{span, starting_value};
use crate::record::Progress;
use crate::record::import::Sample;
use crate::scene::{AeroLaw, BallModel, Ground, Variable};
use crate::{Result, Scene, Vec3};

/// Where the data says nothing of the spin, it is held to about this, rad/s, or to a spin
/// parameter of 1 if that is more.
const LOOSE_SPIN: f64 = 30.0 * std::f64::consts::TAU;
/// The share of its speed that a ball is guessed to have kept in a bounce that was hardly seen.
const GUESSED_KEPT: f64 = 0.7;

/// A part of a track in which the ball meets nothing but the ground and fixed solids.
pub struct Flights<'a> {
    pub samples: &'a [Sample],
    pub rebounds: &'a [Rebound],
    /// Whether it was measured in a plane.
    pub is_flat: bool,
    /// It meets one of the scene's solids, so its heights are the scene's.
    pub meets_solids: bool,
}

/// A fit that is ready to be searched for.
pub struct Setup<'a> {
    /// With the scene's own ball, and a ground only if the track meets one.
    pub scene: Scene,
    pub trajectory: TrajectoryFit<'a>,
    pub start: Start,
    /// The track's noise is taken as no less than this, which the model itself may be off by, m.
    pub least_noise: f64,
}

impl Flights<'_> {
    pub fn first_flight(&self) -> &[Sample] {
        &self.samples[..self
            .rebounds
            .first()
            .map_or(self.samples.len(), |first| first.count)]
    }

    /// Before the time `t`, and before all of any bounce that is going on then.
    pub fn cut_before(&self, t: f64, ending: Ending) -> Cut {
        let count = self.samples.partition_point(|sample| sample.t < t);
        let is_going_on = |rebound: &&Rebound| (rebound.count..=rebound.after).contains(&count);
        let bounce = self.rebounds.iter().find(is_going_on);
        let count = bounce
            .map_or(count, |bounce| bounce.count)
            .min(self.samples.len() - 1);
        Cut { count, ending }
    }

    /// Roughly how the ball sets off, under this `gravity`.
    fn parabola(&self, gravity: f64) -> Parabola {
        let (flight, samples) = (self.first_flight(), self.samples);
        if let ([only], Some(first)) = (flight, self.rebounds.first()) {
            let end = self
                .rebounds
                .get(1)
                .map_or(samples.len(), |second| second.count);
            let rise = &samples[first.after - 1..end.max(first.after + 1)];
            let leaving = Parabola::falling(rise, gravity).velocity / GUESSED_KEPT;
            let velocity = leaving.xy().push(-leaving.z);
            return Parabola {
                position: only.position,
                velocity,
                ..Parabola::falling(rise, gravity)
            };
        }
        let free = (flight.len() > 3).then(|| Parabola::through(flight));
        free.filter(|free| free.acceleration_error < free.acceleration.norm().max(gravity) / 3.0)
            .unwrap_or_else(|| Parabola::falling(flight, gravity))
    }

    /// The same along each axis, unless they clearly differ, as a camera's depth does.
    fn noise(&self, axes: &[usize], least: f64) -> Vec3 {
        let each = guess::noise(self.samples);
        let measured = axes.iter().map(|&axis| each[axis]);
        let most = measured.clone().fold(least, f64::max);
        if self.samples.len() >= 30 && measured.clone().any(|noise| noise < most / 2.5) {
            return each.map(|noise| noise.max(most / 10.0).max(least));
        }
        let variance = measured.map(|noise| noise * noise).sum::<f64>() / axes.len() as f64;
        Vec3::repeat(variance.sqrt().max(least))
    }

    pub fn set_up<'a>(
        &self,
        scene: &Scene,
        free: &'a [Variable],
        progress: &'a Progress,
    ) -> Result<Setup<'a>> {
        let (samples, is_flat, mut scene) = (self.samples, self.is_flat, scene.clone());
        let is_lying = guess::is_level(samples)
            && scene.settings().gravity > 0.0
            && (!self.meets_solids || rests_on_ground(samples, &scene))
            && scene.settings().ground.surface != Ground::None;
        let touches_ground = is_lying || !self.rebounds.is_empty();
        scene.set("duration", samples[samples.len() - 1].t.max(1e-4))?;
        if !touches_ground {
            scene.set("ground.surface", "none")?;
        }
        let settings = scene.settings();

        let mut parabola = self.parabola(if is_lying { 0.0 } else { settings.gravity });
        if is_lying {
            let heights = samples.iter().map(|sample| sample.position.z);
            (parabola.position.z, parabola.velocity.z) =
                (heights.sum::<f64>() / samples.len() as f64, 0.0);
        }
        let z_offset = match self.rebounds.first() {
            _ if is_lying => settings.ball.radius - parabola.position.z,
            Some(first) if !self.meets_solids => settings.ball.radius - first.height,
            _ => 0.0,
        };
        let values: Vec<f64> = [parabola.position, parabola.velocity, Vec3::zeros()]
            .iter()
            .flatten()
            .copied()
            .chain([z_offset])
            .chain(free.iter().map(|variable| starting_value(variable, &scene)))
            .collect();
        let swerve = parabola
            .velocity
            .cross(&(parabola.acceleration + Vec3::z() * settings.gravity));
        let axis = swerve
            .try_normalize(1e-9)
            .filter(|_| !is_flat && !is_lying)
            .or(parabola.velocity.cross(&Vec3::z()).try_normalize(1e-9))
            .unwrap_or(Vec3::x());

        let lifts = settings.air.enabled && settings.ball.model != BallModel::Lattice;
        let shows_spin = settings.ball.model != BallModel::Disc && (touches_ground || lifts);
        let is_unknown = |&index: &usize| match index {
            POSITION | VELOCITY => !is_flat,
            _ if index == POSITION + 2 || index == VELOCITY + 2 => !is_lying,
            SPIN => shows_spin,
            _ if SPIN_PARTS.contains(&index) => shows_spin && !is_flat,
            Z_OFFSET => touches_ground && !is_lying && !self.meets_solids,
            _ => true,
        };
        let speed = parabola.velocity.norm().max(1.0);
        let has_constant_lift = settings.aero.law == AeroLaw::Constant && !touches_ground;
        let loose_spin =
            (speed / settings.ball.radius).max(if has_constant_lift { 0.0 } else { LOOSE_SPIN });
        let scales = [1.0, speed, loose_spin]
            .into_iter()
            .flat_map(|scale| [scale; 3]);
        let axes: &[usize] = if is_flat { &[1, 2] } else { &[0, 1, 2] };
        let least_noise = if settings.ball.model.is_soft() {
            2e-4
        } else {
            1e-5
        };
        Ok(Setup {
            trajectory: TrajectoryFit {
                scene: stand_in(&scene),
                samples: samples.to_vec(),
                noise: self.noise(axes, least_noise),
                unknowns: (0..values.len()).filter(is_unknown).collect(),
                scales: scales.chain([1.0]).chain(free.iter().map(span)).collect(),
                scatters: Vec::new(),
                swelling: Default::default(),
                corrections: Vec::new(),
                step_scale: 1.0,
                free,
                axes,
                is_lying,
                has_constant_lift,
                progress,
            },
            start: Start {
                counts: self.rebounds.iter().map(|rebound| rebound.count).collect(),
                values,
                axis,
            },
            least_noise,
            scene,
        })
    }
}

/// Whether a level track that is in the scene's axes runs along the ground.
fn rests_on_ground(samples: &[Sample], scene: &Scene) -> bool {
    samples[0].position.z < 2.0 * scene.settings().ball.radius
}
