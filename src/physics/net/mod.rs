//! Nets: each one cloth, flat or folded into a cage.
//!
//! A net starts hanging at rest, and sleeps there at no cost until something comes or the air changes.
//! Once it has stopped moving it sleeps again.

mod advance;
mod cloth;
mod contacts;
mod near;
mod pace;
mod settle;
mod sleep;
mod spec;
mod step;
mod weave;

pub use contacts::NetContact;
pub use spec::{MAX_KNOTS, NetSpec, Outline, Tied, Twine};
pub(crate) use step::Visitor;
pub use weave::{Knot, Strand};

use super::event::{EventKind, Log, NetHit};
use super::simd::sixteen::LANES;
use super::solid::Bounds;
use super::{Environment, ForcePlate, Motion};
use crate::Vec3;
use advance::{Forcing, OVERSHOOT, Tally};
use cloth::Cloth;
use contacts::NetContacts;
use pace::Pace;
use sleep::Sleep;
use weave::Weave;

/// A cylinder's. Netting moves square to itself, so all of its twine lies across the flow.
const TWINE_DRAG: f64 = 1.2;

/// A net that is ready to be run.
#[derive(Debug, Clone, PartialEq)]
pub struct Net {
    spec: NetSpec,
    weave: Weave,
    /// Round it with no slack.
    bounds: Bounds,
    /// No knot gets farther from its home, m: the net's diagonal, with room for all its stretch.
    tether: f64,
    /// The height of the ground that it can lie on, m.
    floor: Option<f64>,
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
    contacts: NetContacts,
    sleep: Sleep,
    /// The time that it has moved up to, s. It may be ahead of a skin, whose steps are shorter.
    time: f64,
    /// The length of the last step, s. Velocities are those of its middle.
    last_step: f64,
    /// Of the last step, or of all that it last took at once.
    tally: Tally,
    pace: Pace,
    /// The energy with which it started, J.
    datum: f64,
    /// One for each ball.
    visits: Vec<Visit>,
}

/// One ball's dealings with a net.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Visit {
    /// On the ball.
    force: ForcePlate,
    /// The contact that is going on, with the ball's motion at its last push.
    hit: Option<(NetHit, Motion)>,
    /// Its peaks up to now, which count if the twine pushes again.
    peaks: NetHit,
    /// The unit vector along which its depth is measured.
    inward: Vec3,
    is_near: bool,
    /// The ball's, when the net last looked for it.
    centre: Vec3,
}

impl Net {
    /// Weaves a net that has been checked, and that can lie on a `floor` at this height.
    pub(crate) fn new(spec: NetSpec, floor: Option<f64>) -> Self {
        let weave = Weave::new(&spec);
        let lengths = || weave.strands.iter().map(|strand| strand.rest_length);
        Self {
            bounds: Bounds::of(weave.knots.iter().map(|knot| knot.home)),
            tether: 1.5 * spec.outline.size().norm(),
            floor,
            knot_mass: spec.twine.knot_mass(),
            longest_strand: lengths().fold(0.0, f64::max),
            shortest_strand: lengths().fold(f64::INFINITY, f64::min),
            spec,
            weave,
        }
    }

    /// What it is made of, and where it hangs.
    pub fn spec(&self) -> &NetSpec {
        &self.spec
    }

    /// Its knots, row by row: a cage's roof from the mouth back, and then from the top edge down.
    pub fn knots(&self) -> &[Knot] {
        &self.weave.knots
    }

    pub(crate) fn is_halved(&self) -> bool {
        self.weave.middle.is_some()
    }

    /// Its strands.
    pub fn strands(&self) -> &[Strand] {
        &self.weave.strands
    }

    /// For so many `balls`, of which the first has this radius, and so many movable `solids`.
    pub(crate) fn start(
        &self,
        environment: &Environment,
        (balls, radius): (usize, f64),
        solids: usize,
    ) -> NetState {
        let knots_round_ball = (4.0 * radius / self.spec.twine.mesh_size + 8.0).powi(2) as usize;
        let room = (2 * knots_round_ball).min(self.weave.knots.len());
        let mut state = NetState {
            cloth: self.hung(environment),
            contacts: NetContacts::new(balls + solids, room, self.weave.homes.len()),
            sleep: Sleep::default(),
            time: f64::NEG_INFINITY,
            last_step: 0.0,
            tally: Tally {
                peak_strain: self.spec.twine.slack.abs(),
                ..Tally::default()
            },
            datum: 0.0,
            pace: Pace::new(self),
            visits: vec![Visit::default(); balls],
        };
        state.datum = self.energy(environment, &state);
        if environment.wind.gust == 0.0 {
            self.put_to_sleep(environment, &mut state);
        }
        state.cloth.make_room(&self.weave);
        state
    }

    /// Whether a ball of `radius` at `centre` has twine inside it.
    pub(crate) fn overlaps(&self, state: &NetState, centre: Vec3, radius: f64) -> bool {
        let visitor = Visitor {
            place: 0,
            centre,
            radius,
            velocity: Vec3::zeros(),
            weight: 0.0,
        };
        state.is_within_reach(&visitor, 0.0) && {
            let mut contacts = NetContacts::new(1, 0, 0);
            contacts.find(self, &state.cloth, &visitor, 0.0, state.tally.peak_strain);
            contacts.overlaps(0, centre, radius)
        }
    }

    /// The wind is taken at this height, m.
    fn middle_height(&self) -> f64 {
        (self.bounds.low.z + self.bounds.high.z) / 2.0
    }

    pub(crate) fn knot_positions(&self, state: &NetState) -> impl ExactSizeIterator<Item = Vec3> {
        self.weave
            .knots
            .iter()
            .map(|knot| knot.home + state.cloth.shift(knot.cell))
    }

    /// N, for each strand.
    pub(crate) fn tensions(&self, state: &NetState) -> impl Iterator<Item = f64> {
        let tension = |strand| {
            self.spec.twine.stiffness
                * (self.strain(&state.cloth, strand, 0.0) - state.cloth.creep_strain(strand))
                    .max(0.0)
        };
        self.weave.strands.iter().map(tension)
    }

    /// Motion, stretch and height, from what they were at the start, J.
    pub(crate) fn energy(&self, environment: &Environment, state: &NetState) -> f64 {
        if let Sleep::Asleep { energy, .. } = state.sleep {
            return energy;
        }
        let (cloth, rewind) = (&state.cloth, state.last_step / 2.0);
        let of_knot = |knot: &Knot| {
            let velocity = cloth.velocity(knot.cell);
            let height = cloth.shift(knot.cell).z - velocity.z * rewind;
            knot.mass * (0.5 * velocity.norm_squared() + environment.gravity * height)
        };
        let of_strand = |strand: &Strand| {
            let creep_strain = cloth.creep_strain(strand);
            let elastic = (self.strain(cloth, strand, rewind) - creep_strain).max(0.0);
            let in_knots = if self.spec.twine.creep_ratio > 0.0 {
                creep_strain * creep_strain / self.spec.twine.creep_ratio
            } else {
                0.0
            };
            0.5 * strand.rest_length * (elastic * elastic + in_knots)
        };
        self.weave.knots.iter().map(of_knot).sum::<f64>()
            + self.spec.twine.stiffness * self.weave.strands.iter().map(of_strand).sum::<f64>()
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

    fn forcing(&self, environment: &Environment, wind: Vec3, dt: f64) -> Forcing {
        let Twine {
            stiffness,
            creep_ratio,
            creep_time,
            recovery_time,
            mass,
            diameter,
            ..
        } = self.spec.twine;
        let drag = 0.5 * environment.air.density * TWINE_DRAG * diameter / mass;
        let share_within =
            |time: f64| -(-dt * (1.0 + creep_ratio) / time).exp_m1() / (1.0 + creep_ratio);
        Forcing {
            dt,
            mass: self.knot_mass,
            stiffness,
            creep_ratio,
            creep: share_within(creep_time),
            recovery: recovery_time.map_or(0.0, share_within),
            gravity: environment.gravity,
            wind,
            drag: if environment.drags_nets { drag } else { 0.0 },
            rubbing: self.spec.twine.internal_friction * environment.gravity,
            kept: 1.0,
            overshoot: OVERSHOOT,
            floor: self.floor,
        }
    }
}

impl NetState {
    /// On a `ball`, N.
    pub fn force_on(&self, ball: usize) -> Vec3 {
        self.visits[ball].force.0
    }

    /// Records the contacts that are not over yet, as they stand.
    pub fn report_open_contacts(&self, log: &mut Log) {
        for (ball, visit) in self.visits.iter().enumerate() {
            if let Some((hit, motion)) = visit.hit {
                log.ball = ball;
                log.record(EventKind::Net(hit), motion);
            }
        }
    }

    /// No real twine stretches fivefold; a net that does has blown up.
    pub fn is_sound(&self) -> bool {
        self.tally.peak_strain < 5.0
    }
}

impl Cloth {
    fn creep_strain(&self, strand: &Strand) -> f64 {
        let (cell, direction) = strand.source;
        f64::from(self.chunks[cell / LANES].creep_strain[direction][cell % LANES])
    }

    fn creep_strain_mut(&mut self, strand: &Strand) -> &mut f32 {
        let (cell, direction) = strand.source;
        &mut self.chunks[cell / LANES].creep_strain[direction][cell % LANES]
    }
}
