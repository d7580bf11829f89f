//! Rapier, at the cheapest settings that were found to hold the ball. Its defaults let it through.

use rapier3d::prelude::*;

use crate::Result;
use crate::scenes::{self, *};
use crate::timing::{Timed, cpu_seconds};

/// Of the soft ball's edges, N/m.
const EDGE_STIFFNESS: f32 = 1e5;

/// Rapier takes a spring as the frequency of its two ends, each of this `mass`.
fn spring(stiffness: f32, mass: f32) -> SpringCoefficients<f32> {
    SpringCoefficients {
        natural_frequency: (2.0 * stiffness / mass).sqrt() / std::f32::consts::TAU,
        damping_ratio: 0.0,
    }
}

fn soft(fabric: &Fabric, mass: f32, stiffness: f32) -> SoftBodyBuilder {
    let tied = (0..)
        .zip(&fabric.tied)
        .filter(|(_, tied)| **tied)
        .map(|(index, _)| index);
    let builder = SoftBodyBuilder::new(fabric.points.iter().map(|&point| point.into()).collect())
        .edges(fabric.edges.clone())
        .pinned_particles(tied);
    builder
        .particle_mass(mass)
        .softness(spring(stiffness, mass))
        .linear_damping(0.0)
        .can_sleep(false)
        .particle_radius(0.002)
        .surface_collider(ColliderBuilder::ball(0.002).friction(FRICTION))
}

pub fn taut_net(net: &Fabric, is_soft: bool) -> Result<Timed> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 0.0, -9.81);
    let settings = &mut world.integration_parameters;
    (settings.dt, settings.num_solver_iterations) = (1.0 / RATE, 8);
    (
        settings.normalized_max_corrective_velocity,
        settings.normalized_allowed_linear_error,
    ) = (1e6, 0.001);
    (
        settings.soft_bodies.contact_stiffening,
        settings.soft_bodies.max_extra_substeps,
    ) = (400.0, 0);
    let twine = soft(net, KNOT_MASS, TWINE_STIFFNESS / 0.12)
        .tension_only()
        .wire(net.edges.clone());
    let cloth = world.insert_soft_body(twine.additional_pgs_iterations(usize::from(is_soft)));
    let velocity = Vector::new(0.0, NET_SPEED, 0.0);
    let follow: Box<dyn Fn(&PhysicsWorld) -> f32> = if is_soft {
        let skin = scenes::ball(0, NET_START, BALL_RADIUS);
        let count = skin.points.len();
        let ball = world.insert_soft_body(
            soft(&skin, BALL_MASS / count as f32, EDGE_STIFFNESS)
                .surface(skin.triangles.clone())
                .volume_preservation(true)
                .additional_pgs_iterations(1),
        );
        (0..count).for_each(|node| world.soft_bodies[ball].set_particle_velocity(node, velocity));
        Box::new(move |world| {
            world.soft_bodies[ball]
                .particle_positions()
                .map(|node| node.y)
                .sum::<f32>()
                / count as f32
        })
    } else {
        let (ball, _) = world.insert(
            RigidBodyBuilder::dynamic()
                .translation(NET_START.into())
                .linvel(velocity),
            ColliderBuilder::ball(BALL_RADIUS)
                .mass(BALL_MASS)
                .friction(FRICTION),
        );
        Box::new(move |world| world.bodies[ball].translation().y)
    };
    let (mut seconds, mut catch) = (0.0, Catch::default());
    for _ in 0..2 * RATE as usize {
        let before = follow(&world);
        seconds += cpu_seconds(|| {
            world.step();
            Ok(())
        })?
        .0;
        let moved = || {
            world.soft_bodies[cloth]
                .particle_positions()
                .map(Into::into)
                .collect::<Vec<scenes::Point>>()
        };
        catch.watch(follow(&world), (follow(&world) - before) * RATE, || {
            net.strain(&moved())
        });
    }
    Ok(catch.judged(seconds, is_soft))
}
