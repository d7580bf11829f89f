//! A soft ball in a game's loop: `cargo run --release --example game_loop`.

use kicklab::Vec3;
use kicklab::physics::{Ball, Blueprint, Error, Gas, Material, Motion, Shape, Solid, World};
use kicklab::sport::{Preset, surfaces};

fn main() -> Result<(), Error> {
    let mut blueprint = Blueprint::default();
    blueprint.add_solid(Solid::new("lawn", Shape::half_space(0.0), surfaces::TURF)?);
    let paddle = Solid::new(
        "paddle",
        Shape::cuboid(Vec3::new(1.0, 0.05, 2.0)),
        Material::STEEL,
    )?;
    let paddle = blueprint.add_solid(paddle.at(Vec3::new(0.0, 4.0, 1.0)).driven(Vec3::zeros()));
    let skin = Preset::Football.skin();
    let ball = Ball::shell(0.43, 0.11, skin, Gas::pumped(0.8e5))?.in_air(Preset::Football.aero());
    let ball = blueprint.add_ball(ball, Motion::at(Vec3::new(0.0, 0.0, 0.11)));

    let mut world = World::new(blueprint)?;
    world.apply_impulse(ball, Vec3::new(0.8, 4.0, 1.6), None)?;
    for _frame in 0..90 {
        let behind = world.ball(ball).position.x - world.solid(paddle).0.position.x;
        world.drive_solid(paddle, Vec3::x() * (20.0 * behind), Vec3::zeros())?;
        world.advance(1.0 / 60.0)?;
        // A game would draw these points.
        let top = world.nodes(ball).map(|node| node.z).fold(0.0, f64::max);
        for event in world.take_events() {
            println!(
                "{:.3} s, top at {top:.2} m: {} {}",
                event.motion.t,
                event.kind.name(),
                event.kind.details()
            );
        }
    }
    Ok(())
}
