//! How a driven or a free solid moves: drift, kick, drift, as a soft ball does.

use nalgebra::{Matrix3, UnitQuaternion};

use super::tree::Tree;
use super::{Bounds, Free, Geometry, Mobility, Mount, Piece, Placement, Solid};
use crate::Vec3;
use crate::physics::tolerances::{MOST_TURN, RIGID_STEP};
use crate::physics::{ForcePlate, Motion};

/// How far a mount may swing in a step, rad. Its energy is then right within 0.2%.
const MOST_MOUNT_PHASE: f64 = 0.1;
/// No solid asks for a shorter step, s. A mount that would is refused, and a speck that has been set
/// spinning so fast turns farther in each.
const SHORTEST_STEP: f64 = 1e-6;
/// A solid that something carries sleeps once no point of it has had more than this speed, m/s,
/// and this acceleration, m/s², for so many steps.
const STILL_SPEED: f64 = 1e-4;
const STILL_ACCELERATION: f64 = 0.02;
const STILL_STEPS: u32 = 20;

/// The constants of a solid that can move.
#[derive(Debug, Clone, PartialEq)]
pub struct Movable {
    /// Its place in the list of all solids.
    pub index: usize,
    /// `None` if it is driven.
    pub free: Option<Free>,
    /// From its centre to its farthest point, m.
    pub reach: f64,
    /// Along its own axes, kg·m².
    inertia: Matrix3<f64>,
    inverse_inertia: Matrix3<f64>,
    /// Of its pieces, along its own axes.
    tree: Tree,
    /// s
    step: f64,
}

/// All of a movable solid that changes.
#[derive(Debug, Clone, PartialEq)]
pub struct SolidState {
    pub motion: Motion,
    pub orientation: UnitQuaternion<f64>,
    /// Follows from the two above.
    pub placement: Placement,
    /// For how many steps it has hardly moved.
    pub still_for: u32,
    /// Whether something has pushed it in this step.
    pub is_carried: bool,
    /// It meets nothing any more.
    pub is_withdrawn: bool,
    /// Its acceleration and its angular acceleration, as instruments would read them.
    pub felt: [ForcePlate; 2],
}

impl SolidState {
    pub fn new(solid: &Solid, t: f64) -> Self {
        Self {
            motion: Motion { t, ..solid.start() },
            orientation: solid.orientation,
            placement: solid.placement(),
            still_for: 0,
            is_carried: false,
            is_withdrawn: false,
            felt: Default::default(),
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.still_for >= STILL_STEPS
    }

    pub fn wake(&mut self) {
        if self.is_asleep() {
            self.still_for = 0;
        }
    }
}

impl Movable {
    pub fn new(index: usize, solid: &Solid) -> Self {
        let free = match solid.mobility {
            Mobility::Free(free) => Some(free),
            _ => None,
        };
        let inertia = free.map_or(Matrix3::zeros(), |free| match free.inertia {
            Some(moments) => Matrix3::from_diagonal(&moments),
            None => solid.shape.gyration() * free.mass,
        });
        let inverse_inertia = inertia.try_inverse().unwrap_or_default();
        let step = free.map_or(f64::INFINITY, |free| {
            let (mount, turning) = (free.mount.unwrap_or_default(), inverse_inertia.trace());
            let shifting = 1.0 / free.mass + mount.anchor.norm_squared() * turning;
            let swing = (mount.stiffness * shifting + mount.turning_stiffness * turning).sqrt();
            let decay = mount.damping * shifting + mount.turning_damping * turning;
            RIGID_STEP.min(MOST_MOUNT_PHASE / swing).min(0.5 / decay)
        });
        let bounds = solid.shape.bounds();
        Self {
            index,
            free,
            reach: bounds.high.sup(&-bounds.low).norm(),
            inertia,
            inverse_inertia,
            tree: Tree::new(solid.shape.pieces().iter().map(Geometry::bounds)),
            step,
        }
    }

    pub fn has_too_stiff_mount(&self) -> bool {
        self.step < SHORTEST_STEP
    }

    pub fn is_held(&self) -> bool {
        self.free.is_some_and(|free| free.is_held)
    }

    /// Its pieces that may overlap a `region` along its own axes.
    pub fn pieces_within<'a>(
        &'a self,
        solid: &'a Solid,
        state: &'a SolidState,
        region: Bounds,
    ) -> impl Iterator<Item = Piece<'a>> {
        self.tree.overlapping(region).map(move |index| Piece {
            solid: self.index,
            index,
            convex: &solid.shape.pieces()[index],
            placement: &state.placement,
            material: &solid.material,
        })
    }

    /// Its pieces that may be within `reach` of a `point` of the world.
    pub fn pieces_near<'a>(
        &'a self,
        solid: &'a Solid,
        state: &'a SolidState,
        point: Vec3,
        reach: f64,
    ) -> impl Iterator<Item = Piece<'a>> {
        let region = Bounds::around(state.placement.to_local(point), reach);
        self.pieces_within(solid, state, region)
    }

    /// No point of it is faster, m/s.
    pub fn top_speed(&self, state: &SolidState) -> f64 {
        state.motion.velocity.norm() + state.motion.spin.norm() * self.reach
    }

    /// s. A driven solid's path is exact at any step, and matters only to what is near it.
    pub fn longest_step(&self, state: &SolidState, is_met: bool) -> f64 {
        if self.free.is_none() && !is_met {
            return f64::INFINITY;
        }
        self.step
            .min((MOST_TURN / state.motion.spin.norm()).max(SHORTEST_STEP))
    }

    /// Along the world's axes, 1/(kg·m²).
    pub fn inverse_inertia(&self, state: &SolidState) -> Matrix3<f64> {
        let rotation = state.placement.rotation();
        rotation * self.inverse_inertia * rotation.transpose()
    }

    /// Moves it for `dt` with no force. A free one keeps its angular momentum, and so tumbles.
    pub fn drift(&self, state: &mut SolidState, dt: f64) {
        let (motion, from) = (&mut state.motion, state.orientation);
        motion.position += motion.velocity * dt;
        if motion.spin != Vec3::zeros() {
            let turned = |spin: Vec3, dt: f64| UnitQuaternion::new(spin * dt) * from;
            let momentum = from * (self.inertia * (from.inverse() * motion.spin));
            let spin_at = |attitude: UnitQuaternion<f64>| match self.free {
                Some(_) => attitude * (self.inverse_inertia * (attitude.inverse() * momentum)),
                None => motion.spin,
            };
            // The implicit midpoint rule.
            let middle = (0..2).fold(motion.spin, |spin, _| spin_at(turned(spin, dt / 2.0)));
            state.orientation = turned(middle, dt);
            state.orientation.renormalize_fast();
            motion.spin = spin_at(state.orientation);
        }
        state.placement = Placement::new(motion.position, state.orientation);
    }

    /// Applies weight and the mount's springs and dampers for `dt`, in the middle of a step.
    /// Returns the force and the torque of those that the ledger holds the energy of, and the work
    /// of a moving mount.
    pub fn kick(
        &self,
        solid: &Solid,
        state: &mut SolidState,
        free_fall: Vec3,
        dt: f64,
    ) -> ([Vec3; 2], f64) {
        let Some(free) = &self.free else {
            return Default::default();
        };
        let mut stored = [self.weight(free_fall), Vec3::zeros()];
        let (mut damped, mut work) = ([Vec3::zeros(); 2], 0.0);
        if let Some(mount) = &free.mount {
            let (lever, [shift, turn]) = strain(mount, solid, state, state.motion.t + dt / 2.0);
            let pull = shift * -mount.stiffness;
            let drag = (state.motion.velocity_at(lever) - mount.velocity) * -mount.damping;
            let turning_drag = state.motion.spin * mount.turning_damping;
            stored = [pull, lever.cross(&pull) - turn * mount.turning_stiffness];
            damped = [drag, lever.cross(&drag) - turning_drag];
            work = pull.dot(&mount.velocity) * dt;
        }
        let spin_up = self.inverse_inertia(state) * (stored[1] + damped[1]);
        state.motion.velocity += (stored[0] + damped[0]) * (dt / free.mass);
        state.motion.spin += spin_up * dt;
        (stored, work)
    }

    /// What it is not relieved of, N.
    fn weight(&self, free_fall: Vec3) -> Vec3 {
        let falling = self
            .free
            .filter(|free| free.mount.is_none() && !free.is_held);
        free_fall * falling.map_or(0.0, |free| free.mass)
    }

    /// If it had this `motion`, J.
    pub fn kinetic_energy(&self, state: &SolidState, motion: &Motion) -> f64 {
        let spin = state.orientation.inverse() * motion.spin;
        let mass = self.free.map_or(0.0, |free| free.mass);
        0.5 * (mass * motion.velocity.norm_squared() + spin.dot(&(self.inertia * spin)))
    }

    /// Of its motion, its mount, and its height over that at the start, J.
    pub fn energy(&self, solid: &Solid, state: &SolidState, free_fall: Vec3) -> f64 {
        let sprung = self.free.and_then(|free| free.mount).map_or(0.0, |mount| {
            let (_, [shift, turn]) = strain(&mount, solid, state, state.motion.t);
            mount.stiffness * shift.norm_squared() + mount.turning_stiffness * turn.norm_squared()
        });
        let travel = state.motion.position - solid.start().position;
        self.kinetic_energy(state, &state.motion) + sprung / 2.0
            - self.weight(free_fall).dot(&travel)
    }

    /// Notes a step as it ends.
    pub fn watch_rest(&self, state: &mut SolidState) {
        let is_carried = std::mem::take(&mut state.is_carried);
        let mount = self.free.and_then(|free| free.mount);
        let is_mounted = mount.is_some_and(|mount| mount.velocity == Vec3::zeros());
        let speed = self.top_speed(state);
        let acceleration = state.felt[0].0.norm() + state.felt[1].0.norm() * self.reach;
        let is_slow = speed < STILL_SPEED && acceleration < STILL_ACCELERATION;
        let is_still = speed == 0.0 || ((is_carried || is_mounted) && is_slow);
        state.still_for = if is_still { state.still_for + 1 } else { 0 };
        if state.is_asleep() {
            (state.motion.velocity, state.motion.spin) = Default::default();
        }
    }
}

/// The lever to a mount's anchor, and how far that has shifted and the solid turned by time `t`.
fn strain(mount: &Mount, solid: &Solid, state: &SolidState, t: f64) -> (Vec3, [Vec3; 2]) {
    let lever = state.placement.turn(mount.anchor);
    let home = solid.start().position + solid.orientation * mount.anchor + mount.velocity * t;
    let turn = (state.orientation * solid.orientation.inverse()).scaled_axis();
    (lever, [state.motion.position + lever - home, turn])
}
