//! The goal net: one cloth folded into back, roof and sides.
//!
//! It is tied to the frame and a rail along its top rear edge, and its foot is weighted or pegged.
//! It starts hanging at rest, and sleeps there at no cost until the ball comes or the air changes.

mod catch;
mod cloth;
mod near;
mod settle;
mod step;
mod weave;

pub use catch::NetContact;
pub use weave::{Knot, Strand};

use super::contact::{ForcePlate, Part};
use super::event::{EventKind, Log, NetHit};
use super::lanes::sixteen::LANES;
use super::venue::pitch::{GOAL_HEIGHT, GOAL_WIDTH};
use super::{Environment, Motion};
use crate::Vec3;
use catch::Catch;
use cloth::{Cloth, Forcing};
use weave::Weave;

/// The most knots that a net may have.
pub const MAX_KNOTS: usize = 1_000_000;
/// The share of the stability limit that the step takes.
const STEP_MARGIN: f64 = 0.95;
/// Strands under more elastic strain than this snap taut hard enough to gain energy near the
/// stability limit. The step is then cut to this share, for this long, s: a step that
/// changed to and fro would gain energy too.
const RINGING_STRAIN: f64 = 0.003;
const RINGING_STEP_SHARE: f64 = 0.6;
const RINGING_TIME: f64 = 0.1;
/// Even soft twine is stepped at least this often, s, for the sake of the contact.
const LONGEST_STEP: f64 = 2e-4;
/// A cylinder's. Netting moves square to itself, so all of its twine lies across the flow.
const TWINE_DRAG: f64 = 1.2;

/// What a net is made of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NetSpec {
    /// From the goal line to the back, m.
    pub depth: f64,
    /// The side of a cell, m, rounded so that whole cells fit.
    pub mesh_size: f64,
    /// How much longer the strands are than a flat net's, as a share.
    pub slack: f64,
    /// EA of the twine, N.
    pub stiffness: f64,
    /// What the knots yield under a lasting load, over the elastic stretch.
    pub give: f64,
    /// How long they take to yield, s.
    pub give_time: f64,
    /// How long they take to work loose again, s; `None` if they stay tight.
    pub recovery_time: Option<f64>,
    /// Of a weighted line that lies loose along the ground, kg/m; `None` if the net is pegged.
    pub ground_line: Option<f64>,
    /// kg/m
    pub twine_mass: f64,
    /// m
    pub twine_diameter: f64,
    /// Against the ball.
    pub friction: f64,
    /// Its resistance to the ball's turning: the torque over the normal force and the radius.
    pub rolling: f64,
    /// What the ball meets.
    pub contact: NetContact,
}

impl NetSpec {
    fn size(&self) -> Vec3 {
        Vec3::new(GOAL_WIDTH, self.depth, GOAL_HEIGHT)
    }

    /// kg. Each knot has two strands to itself.
    fn knot_mass(&self) -> f64 {
        2.0 * self.mesh_size * self.twine_mass
    }

    /// How many knots the net would have.
    pub fn knot_count(&self) -> usize {
        Weave::knot_count(Weave::cells(self.size(), self.mesh_size))
    }
}

/// A net that is ready to be run.
#[derive(Debug, Clone, PartialEq)]
pub struct Net {
    spec: NetSpec,
    weave: Weave,
    size: Vec3,
    /// Of a knot without the ground line, kg.
    knot_mass: f64,
    /// At rest, m.
    longest_strand: f64,
    shortest_strand: f64,
}

/// All of a net that changes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NetState {
    cloth: Cloth,
    catch: Catch,
    /// While it sleeps: the corners of the box round it.
    asleep_within: Option<[Vec3; 2]>,
    /// The length of the last step, s. Velocities are those of its middle.
    last_step: f64,
    /// Of any strand in the last step.
    peak_strain: f64,
    /// Until when it counts as ringing, s.
    rings_until: f64,
    /// The energy with which it started, J.
    datum: f64,
    /// On the ball.
    pub force: ForcePlate,
    /// The contact that is going on, with the ball's motion at its last push.
    hit: Option<(NetHit, Motion)>,
    /// Its peaks up to now, which count if the twine pushes again.
    peaks: NetHit,
}

impl Net {
    /// Weaves the net.
    pub fn new(spec: NetSpec) -> Self {
        let weave = Weave::new(&spec);
        let lengths = || weave.strands.iter().map(|strand| strand.rest_length);
        Self {
            size: spec.size(),
            knot_mass: spec.knot_mass(),
            longest_strand: lengths().fold(0.0, f64::max),
            shortest_strand: lengths().fold(f64::INFINITY, f64::min),
            spec,
            weave,
        }
    }

    /// What it is made of.
    pub fn spec(&self) -> &NetSpec {
        &self.spec
    }

    /// Its knots: the roof from the crossbar back, then the sides and back from the top down.
    pub fn knots(&self) -> &[Knot] {
        &self.weave.knots
    }

    /// Its strands.
    pub fn strands(&self) -> &[Strand] {
        &self.weave.strands
    }

    pub(crate) fn start(&self, environment: &Environment, ball_radius: f64) -> NetState {
        let knots_round_ball = (4.0 * ball_radius / self.spec.mesh_size + 8.0).powi(2) as usize;
        let mut state = NetState {
            cloth: self.hang(environment),
            catch: Catch::with_room(2 * knots_round_ball, self.weave.homes.len()),
            asleep_within: None,
            last_step: 0.0,
            peak_strain: self.spec.slack,
            datum: 0.0,
            force: ForcePlate::default(),
            hit: None,
            peaks: NetHit::default(),
            rings_until: 0.0,
        };
        state.datum = self.energy(environment, &state);
        if environment.wind.gust == 0.0 {
            let grow = |[low, high]: [Vec3; 2], knot: Vec3| [low.inf(&knot), high.sup(&knot)];
            state.asleep_within = Some(self.knot_positions(&state).fold([Vec3::zeros(); 2], grow));
        }
        state
    }

    /// Whether a ball of `radius` at `centre` has twine inside it.
    pub(crate) fn overlaps(&self, state: &NetState, centre: Vec3, radius: f64) -> bool {
        let mut catch = state.catch.clone();
        catch.find(self, &state.cloth, centre, radius, 0.0, state.peak_strain);
        catch.overlaps(centre, radius)
    }

    pub(crate) fn knot_positions(&self, state: &NetState) -> impl Iterator<Item = Vec3> {
        self.weave
            .knots
            .iter()
            .map(|knot| knot.home + state.cloth.shift(knot.cell))
    }

    /// N, for each strand.
    pub(crate) fn tensions(&self, state: &NetState) -> impl Iterator<Item = f64> {
        let tension = |strand| {
            self.spec.stiffness
                * (self.strain(&state.cloth, strand, 0.0) - state.cloth.give(strand)).max(0.0)
        };
        self.weave.strands.iter().map(tension)
    }

    /// Motion, stretch and height, from what they were at the start, J.
    pub(crate) fn energy(&self, environment: &Environment, state: &NetState) -> f64 {
        if state.asleep_within.is_some() {
            return 0.0;
        }
        let (cloth, rewind) = (&state.cloth, state.last_step / 2.0);
        let of_knot = |knot: &Knot| {
            let velocity = cloth.velocity(knot.cell);
            let height = cloth.shift(knot.cell).z - velocity.z * rewind;
            knot.mass * (0.5 * velocity.norm_squared() + environment.gravity * height)
        };
        let of_strand = |strand: &Strand| {
            let give = cloth.give(strand);
            let elastic = (self.strain(cloth, strand, rewind) - give).max(0.0);
            let in_knots = if self.spec.give > 0.0 {
                give * give / self.spec.give
            } else {
                0.0
            };
            0.5 * strand.rest_length * (elastic * elastic + in_knots)
        };
        self.weave.knots.iter().map(of_knot).sum::<f64>()
            + self.spec.stiffness * self.weave.strands.iter().map(of_strand).sum::<f64>()
            - state.datum
    }

    /// Of a strand, `rewind` seconds ago.
    fn strain(&self, cloth: &Cloth, strand: &Strand, rewind: f64) -> f64 {
        let [from, to] = strand.ends.map(|end| {
            let knot = &self.weave.knots[end];
            knot.home + cloth.shift(knot.cell) - cloth.velocity(knot.cell) * rewind
        });
        (to - from).norm() / strand.rest_length - 1.0
    }

    /// The fastest mode there can be has all four strands of each knot along one line.
    fn stable_step(&self, stiffness: f64) -> f64 {
        STEP_MARGIN * (self.knot_mass * self.shortest_strand / (2.0 * stiffness)).sqrt()
    }

    fn own_step(&self) -> f64 {
        self.stable_step(self.spec.stiffness).min(LONGEST_STEP)
    }

    fn forcing(&self, environment: &Environment, wind: Vec3, dt: f64) -> Forcing {
        let NetSpec {
            stiffness,
            give,
            give_time,
            recovery_time,
            twine_mass,
            twine_diameter,
            ..
        } = self.spec;
        let drag = 0.5 * environment.air.density * TWINE_DRAG * twine_diameter / twine_mass;
        let share_within = |time: f64| -(-dt * (1.0 + give) / time).exp_m1() / (1.0 + give);
        Forcing {
            dt,
            mass: self.knot_mass,
            stiffness,
            lasting_give: give,
            creep: share_within(give_time),
            recovery: recovery_time.map_or(0.0, share_within),
            gravity: environment.gravity,
            wind,
            drag: if environment.aero.is_some() {
                drag
            } else {
                0.0
            },
            kept: 1.0,
            has_ground: environment
                .obstacles
                .iter()
                .any(|obstacle| obstacle.part == Part::Ground),
        }
    }
}

impl NetState {
    pub fn wake(&mut self) {
        self.asleep_within = None;
    }

    /// Records the contact that is not over yet, as it stands.
    pub fn report_open_contact(&self, log: &mut Log) {
        if let Some((hit, motion)) = self.hit {
            log.record(EventKind::Net(hit), motion);
        }
    }

    /// No real twine stretches fivefold; a net that does has blown up.
    pub fn is_sound(&self) -> bool {
        self.peak_strain < 5.0
    }
}

impl Cloth {
    fn give(&self, strand: &Strand) -> f64 {
        let (cell, direction) = strand.source;
        f64::from(self.chunks[cell / LANES].give[direction][cell % LANES])
    }

    fn give_mut(&mut self, strand: &Strand) -> &mut f32 {
        let (cell, direction) = strand.source;
        &mut self.chunks[cell / LANES].give[direction][cell % LANES]
    }
}
