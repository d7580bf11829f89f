//! Balls, solids and nets to build worlds from, through the library's typed interface.

use kicklab::Vec3;
use kicklab::physics::*;
use kicklab::sport::Preset;
use nalgebra::UnitQuaternion;

use crate::support::{MASS, RADIUS};

pub fn rigid() -> Ball {
    let rigid = Rigid {
        restitution_slope: 0.0063,
        ..Rigid::thin_shell(0.93)
    };
    Ball::rigid(MASS, RADIUS, rigid)
}

pub fn shell() -> Ball {
    shell_of(MASS, RADIUS, Preset::Football.skin())
}

pub fn small_shell() -> Ball {
    shell_of(0.0577, 0.0335, Preset::Tennis.skin())
}

pub fn small_rigid() -> Ball {
    Ball::rigid(0.0577, 0.0335, Rigid::thin_shell(0.8))
}

fn shell_of(mass: f64, radius: f64, skin: Skin) -> Ball {
    Ball::shell(mass, radius, skin, Gas::pumped(0.8e5)).unwrap()
}

/// Without gravity or air.
pub fn void() -> Blueprint {
    let mut blueprint = Blueprint::default();
    blueprint.environment.gravity = 0.0;
    blueprint.environment.drags_nets = false;
    blueprint
}

pub fn on_ground() -> Blueprint {
    let mut blueprint = Blueprint::default();
    blueprint.add_solid(steel(Shape::half_space(0.0)));
    blueprint
}

pub fn steel(shape: Shape) -> Solid {
    Solid::new("steel", shape, Material::STEEL).unwrap()
}

pub fn turned(solid: Solid, axis_angle: [f64; 3]) -> Solid {
    Solid {
        orientation: UnitQuaternion::new(Vec3::from(axis_angle)),
        ..solid
    }
}

pub fn moving(position: impl Into<Vec3>, velocity: impl Into<Vec3>) -> Motion {
    Motion {
        velocity: velocity.into(),
        ..Motion::at(position.into())
    }
}

/// The twelve triangles of a box.
pub fn box_mesh(size: Vec3) -> Shape {
    let facets = Shape::cuboid(size).facets();
    Shape::mesh(facets.iter().map(|facet| facet.map(|[point, _]| point)))
}

pub fn after(blueprint: Blueprint, time: f64) -> World {
    let mut world = World::new(blueprint).unwrap();
    world.advance(time).unwrap();
    world
}

/// The ledger closes within 1% of `energy`, J.
#[track_caller]
pub fn assert_ledger_closes(world: &World, energy: f64) {
    let error = world.frame().ledger_error;
    assert!(error.abs() < 0.01 * energy, "{error} J of {energy}");
}

/// The momentum of a thin-walled `ball`, and its angular momentum about the origin.
pub fn ball_momenta(world: &World, id: BallId) -> [Vec3; 2] {
    let (ball, motion) = (&world.model().balls()[id.0].ball, world.ball(id));
    let own = match ball.soft() {
        None => motion.spin * (2.0 / 3.0 * ball.radius.powi(2)),
        Some(soft) => (world
            .nodes(id)
            .zip(world.model().node_velocities(world.state(), id)))
        .zip(&soft.masses)
        .map(|((node, velocity), mass)| {
            (node - motion.position).cross(&velocity) * (mass / ball.mass)
        })
        .sum(),
    };
    [
        motion.velocity,
        own + motion.position.cross(&motion.velocity),
    ]
    .map(|part| part * ball.mass)
}
