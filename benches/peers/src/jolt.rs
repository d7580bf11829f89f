//! Jolt, at the cheapest settings that were found to hold the ball.

use oxijolt::prelude::math::*;
use oxijolt::prelude::*;
use oxijolt::{SoftBodyEdge, SoftBodySettings, SoftBodySharedSettings, SoftBodyVertex};

use crate::Result;
use crate::scenes::*;
use crate::timing::{Timed, cpu_seconds};

/// Pumping stretches this to the ball's radius, m.
const UNPUMPED_RADIUS: f32 = 0.1073;
const EDGE_STIFFNESS: f32 = 1e5;
/// Jolt's pressure is gauge pressure times volume, J.
const PRESSURE_VOLUME: f32 =
    0.8e5 * 4.0 / 3.0 * std::f32::consts::PI * BALL_RADIUS * BALL_RADIUS * BALL_RADIUS;

fn world(gravity: f32) -> Result<PhysicsWorld> {
    Ok(PhysicsWorld::new(
        WorldSettings::default()
            .single_threaded()
            .gravity(Vec3::new(0.0, 0.0, -gravity)),
    )?)
}

fn soft(
    fabric: &Fabric,
    mass: f32,
    fall: f32,
    compliance: impl Fn(f32) -> f32,
) -> Result<SoftBodySharedSettings> {
    let vertex = |(&[x, y, z], &tied): (&Point, &bool)| SoftBodyVertex {
        position: Vec3::new(x, y, z),
        velocity: Vec3::new(0.0, 0.0, -fall),
        inverse_mass: if tied { 0.0 } else { 1.0 / mass },
    };
    let builder = SoftBodySharedSettings::builder(
        fabric.points.iter().zip(&fabric.tied).map(vertex).collect(),
        fabric.triangles.clone(),
    );
    let moving = fabric
        .edges
        .iter()
        .filter(|ends| !ends.iter().all(|&end| fabric.tied[end as usize]));
    Ok(moving
        .fold(builder, |builder, &vertices| {
            builder.edge(SoftBodyEdge {
                vertices,
                compliance: compliance(fabric.length(vertices)),
            })
        })
        .build()?)
}

fn undamped(iterations: u32) -> SoftBodySettings {
    SoftBodySettings::default()
        .num_iterations(iterations)
        .linear_damping(0.0)
        .friction(FRICTION)
        .allow_sleeping(false)
}

pub fn taut_net(net: &Fabric) -> Result<Timed> {
    let mut world = world(9.81)?;
    let cloth = world.create_soft_body(
        &soft(net, KNOT_MASS * 1.0001, 0.0, |length| {
            length / TWINE_STIFFNESS
        })?,
        &undamped(12).vertex_radius(0.02).faces_double_sided(true),
    )?;
    let [x, y, z] = NET_START.map(Into::into);
    let launch = BodySettings::new_dynamic()
        .position(RVec3::new(x, y, z))
        .linear_velocity(Vec3::new(0.0, NET_SPEED, 0.0));
    let ball = world.create_body(
        &Shape::new_sphere(BALL_RADIUS)?,
        &launch
            .mass(BALL_MASS)
            .friction(FRICTION)
            .linear_damping(0.0)
            .angular_damping(0.0),
    )?;
    let (mut seconds, mut catch) = (0.0, Catch::default());
    for _ in 0..2 * RATE as usize {
        seconds += cpu_seconds(|| Ok(world.step(1.0 / RATE)?))?.0;
        let (body, knots) = (world.body(ball)?, world.soft_body(cloth)?);
        let moved = || {
            knots
                .vertices()
                .iter()
                .map(|knot| [knot.position.x, knot.position.y, knot.position.z])
                .collect::<Vec<Point>>()
        };
        catch.watch(body.position().y, body.linear_velocity().y, || {
            net.strain(&moved())
        });
    }
    Ok(catch.judged(seconds, false))
}

pub fn impact() -> Result<Timed> {
    let (mut world, skin) = (
        world(0.0)?,
        ball(1, [0.0, 0.0, BALL_RADIUS + 0.002], UNPUMPED_RADIUS),
    );
    world.create_body(
        &Shape::new_box(Vec3::new(2.0, 2.0, 1.0))?,
        &BodySettings::new_static().position(RVec3::new(0.0, 0.0, -1.0)),
    )?;
    let count = skin.points.len() as f32;
    let ball = world.create_soft_body(
        &soft(&skin, BALL_MASS / count, IMPACT_SPEED, |_| {
            1.0 / EDGE_STIFFNESS
        })?,
        &undamped(20).pressure(PRESSURE_VOLUME),
    )?;
    let (seconds, ()) =
        cpu_seconds(|| Ok((0..30).try_for_each(|_| world.step(1.0 / RATE).map(drop))?))?;
    let rise = world
        .soft_body(ball)?
        .vertices()
        .iter()
        .map(|node| node.velocity.z)
        .sum::<f32>()
        / count;
    Ok(judged_impact(seconds, (rise / IMPACT_SPEED).into()))
}
