//! A shell's impact as `shaders/impacts.wgsl` holds it.

use bytemuck::{Pod, Zeroable};

use crate::Vec3;
use crate::physics::Material;
use crate::physics::ball::gas::GAMMA;
use crate::physics::ball::soft::SoftBall;
use crate::physics::ball::soft::skin::Relaxation;
use crate::physics::ball::soft::surface::ROLLING_MASS;
use crate::physics::ball::soft::touch::RELEASE_GAP;
use crate::physics::ball::soft::wall::VALENCE;
use crate::physics::ball::{Body, Framework};
use crate::physics::tolerances::{MOST_TURN, PUSH_OUT};
use crate::physics::{Bounce, Event, EventKind, Motion, Squash};
use crate::sport::{Arena, Part};

/// An impact starts within this of the ground, m, and falls at least this fast, m/s.
pub const MOST_CLEARANCE: f64 = 0.05;
const LEAST_APPROACH: f64 = 1.0;
/// s. A longer one is no impact.
const LONGEST: f64 = 0.2;

/// The bytes of a node's entry in a row, and a ball's rows in the shader's `memory`.
const ENTRY_BYTES: usize = 16;
const MEMORY_ROWS: usize = 6;
/// The workgroup memory that the shader needs beside its rows.
const OTHER_BYTES: usize = 512;
/// A thread has registers for this many nodes.
const MOST_IN_REGISTERS: usize = 2;
/// Threads run in step in groups of this many, on most cards.
const WARP: usize = 32;

/// The shader's source for a ball of so many `nodes`, on a device with these `limits`.
pub fn shader(nodes: usize, limits: &wgpu::Limits) -> String {
    let most_threads =
        (limits.max_compute_invocations_per_workgroup).min(limits.max_compute_workgroup_size_x);
    let each = nodes.div_ceil(most_threads as usize / WARP * WARP);
    let threads = nodes.div_ceil(each).next_multiple_of(WARP);
    let room = limits.max_compute_workgroup_storage_size as usize - OTHER_BYTES;
    let near_rows = (room / (nodes * ENTRY_BYTES)).min(3);
    let source = include_str!("../../../shaders/impacts.wgsl");
    let mut source = unrolled(&unrolled(source, "at", "VALENCE", VALENCE), "pair", "2u", 2);
    if each <= MOST_IN_REGISTERS {
        source = unrolled(&source, "own", "EACH", each);
    }
    format!(
        "const PUSH_OUT = {PUSH_OUT:e}; const RELEASE_GAP = {RELEASE_GAP:e}; const GAMMA = {GAMMA:e}; \
         const NODES = {nodes}u; const EACH = {each}u; const THREADS = {threads}u; \
         const NEAR_ROWS = {near_rows}u; const MEMORY_ROWS = {MEMORY_ROWS}u;\n{source}"
    )
}

/// Writes out each loop of `source` that counts `name` up to `limit`, which is `count`. wgpu guards every
/// loop, so a driver leaves it rolled and its arrays out of the registers, which takes 2.5 times as long.
fn unrolled(source: &str, name: &str, limit: &str, count: usize) -> String {
    let head = format!("for (var {name} = 0u; {name} < {limit}; {name}++) {{");
    let (mut written, mut lines) = (String::new(), source.lines());
    while let Some(line) = lines.next() {
        let Some(indent) = line.strip_suffix(&head) else {
            written.extend([line, "\n"]);
            continue;
        };
        let end = format!("{indent}}}");
        let body = Vec::from_iter(lines.by_ref().take_while(|line| *line != end)).join("\n");
        written.extend(
            (0..count).map(|at| format!("{indent}{{ let {name} = {at}u;\n{body}\n{indent}}}\n")),
        );
    }
    written
}

/// The size of a ball's part of the shader's `memory`.
pub fn memory_bytes(nodes: usize) -> usize {
    nodes * MEMORY_ROWS * ENTRY_BYTES
}

/// The shader's `Ball`, which says what each field is.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Impact {
    orientation: [f32; 4],
    centre: [f32; 3],
    t: f32,
    velocity: [f32; 3],
    end_time: f32,
    spin: [f32; 3],
    dt: f32,
    velocity_in: [f32; 3],
    began: f32,
    last_centre: [f32; 3],
    last_time: f32,
    last_velocity: [f32; 3],
    height: f32,
    mass: f32,
    radius: f32,
    membrane: f32,
    poisson: f32,
    bending: f32,
    closed_fold: f32,
    relaxing_force: f32,
    creep: f32,
    pressure: f32,
    outside_pressure: f32,
    round_volume: f32,
    gravity: f32,
    friction: f32,
    rolling: f32,
    reading_time: f32,
    steps: u32,
    force: f32,
    peak_force: f32,
    deformation: f32,
    done: u32,
    first_z: f32,
    least_volume: f32,
    drag: [f32; 2],
}

impl Impact {
    /// `None` unless `model` is a pumped shell with an even skin, about to hit unyielding ground with no air.
    pub fn new(model: &Arena, end: f64) -> Option<Self> {
        let (Body::Soft(soft), [ground]) = (&model.ball().body, model.solids()) else {
            return None;
        };
        let (wall, launch, radius) = (soft.wall()?, model.launch(), model.ball().radius);
        let (gas, dt) = (
            &wall.gas,
            soft.step.min(MOST_TURN / launch.spin.norm()) * model.step_scale,
        );
        let relaxation = Relaxation::over(dt, wall.relaxing_share, wall.relaxation_time);
        let ball = SoftBall {
            ball: model.ball(),
            soft,
            environment: &model.environment,
            solids: &model.solids,
        };
        let is_hard = ground.material.bed.is_none() && model.ball().aero.is_none();
        (is_hard
            && wall.skin.is_even()
            && launch.position.z < radius + MOST_CLEARANCE
            && launch.velocity.z < -LEAST_APPROACH
            && gas.pressure > 1e4)
            .then(|| Self {
                orientation: model.balls()[0].orientation.coords.cast().into(),
                centre: [0.0, 0.0, launch.position.z as f32],
                velocity: launch.velocity.cast().into(),
                spin: launch.spin.cast().into(),
                end_time: end.min(LONGEST) as f32,
                dt: dt as f32,
                mass: model.ball().mass as f32,
                radius: radius as f32,
                membrane: wall.skin.membrane_stiffness() as f32,
                poisson: wall.skin.poisson as f32,
                bending: wall.bending as f32,
                closed_fold: wall.closed_fold as f32,
                relaxing_force: relaxation.force as f32,
                creep: relaxation.creep as f32,
                round_volume: (soft.framework.volume * radius.powi(3)) as f32,
                least_volume: ball.least_volume_at_whole_step(gas) as f32,
                reading_time: soft.reading_time as f32,
                pressure: gas.pressure as f32,
                outside_pressure: gas.outside.pressure as f32,
                gravity: model.environment.gravity as f32,
                friction: ground.material.friction as f32,
                rolling: (ROLLING_MASS * ground.material.rolling) as f32,
                ..Self::default()
            })
    }

    pub fn is_done(&self) -> bool {
        self.done != 0
    }

    /// The bounce off `ground` of a ball launched from `start`, and its motion once it was
    /// clear; `None` if it did not get clear.
    pub fn ending(&self, start: Vec3, ground: &Material) -> Option<(Event, Motion)> {
        let vector = |parts: [f32; 3]| Vec3::from(parts.map(f64::from));
        let motion = |t: f32, centre, velocity| Motion {
            t: t.into(),
            position: vector(centre) + start.xy().push(0.0),
            velocity: vector(velocity),
            spin: vector(self.spin),
        };
        let squash = Squash {
            contact_time: (self.last_time - self.began).into(),
            peak_force: self.peak_force.into(),
            deformation: self.deformation.into(),
            velocity_in: vector(self.velocity_in),
            position_in: (start.xy() + vector(self.velocity_in).xy() * f64::from(self.began))
                .push(self.first_z.into()),
            ..Squash::default()
        };
        let restitution = f64::from(-self.last_velocity[2] / self.velocity_in[2]);
        let bounce = Bounce {
            squash: Some(squash),
            ..Bounce::instant(
                Part::Ground.name(),
                ground.name,
                vector(self.velocity_in),
                restitution,
            )
        };
        let event = Event {
            kind: EventKind::Bounce(bounce),
            ball: 0,
            motion: motion(self.last_time, self.last_centre, self.last_velocity),
        };
        let clear = motion(self.t, self.centre, self.velocity);
        (self.done == 1 && clear.is_finite() && restitution < 1.0).then_some((event, clear))
    }
}

/// The shader's `rings`. Its `Ring` says what each row is.
pub fn rings(framework: &Framework) -> Vec<[f32; 4]> {
    // Threads that are side by side then read their neighbours from different banks of memory.
    let order = framework.nodes_by_octant();
    let mut places = vec![0; order.len()];
    (order.iter().enumerate()).for_each(|(place, &node)| places[node] = place);
    let (points, area) = (
        &framework.surface.nodes,
        framework.areas.iter().sum::<f64>(),
    );
    let rows_of = |&node: &usize| {
        let (ring, pumped) = (&framework.rings[node], framework.curvatures[node]);
        let (home, own) = (points[node], framework.areas[node]);
        let mut rows = vec![
            home.push(0.0).into(),
            [own, pumped.projected_area, pumped.sum, own / area],
        ];
        // A node with five neighbours has its last again, with no triangle between the two.
        let neighbour = |at: usize| ring[(at % VALENCE).min(ring.len() - 1)];
        for at in 0..VALENCE {
            let (from, to) = (neighbour(at), neighbour(at + 1));
            let [spoke, next] = [from, to].map(|other| points[other] - home);
            let (rim, edge) = (next - spoke, framework.edge_between(node, from));
            let tension = framework.edges[edge].tension * f64::from(at < ring.len());
            rows.push([spoke.norm(), rim.norm(), tension, places[from] as f64]);
            let facing = [next.dot(&rim), -spoke.dot(&rim), spoke.dot(&next), 4.0];
            rows.push(match from == to {
                true => [0.0; 4],
                false => facing.map(|product| product / (2.0 * spoke.cross(&next).norm())),
            });
        }
        rows
    };
    let rings = Vec::from_iter(order.iter().map(rows_of));
    let row = |row: usize| (rings.iter()).map(move |ring| ring[row].map(|number| number as f32));
    (0..rings[0].len()).flat_map(row).collect()
}
