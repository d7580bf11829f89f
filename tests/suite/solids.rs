//! Balls against solids of every shape and mobility, and solids against each other.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use kicklab::Vec3;
use kicklab::physics::*;

use crate::bodies::*;
use crate::support::*;

const FIRST: BallId = BallId(0);

/// Of a `ball` that comes at `speed` down the `normal` of a `solid` whose face is at the origin.
fn restitution(ball: Ball, solid: Solid, normal: Vec3, speed: f64) -> f64 {
    let (mut blueprint, surface) = (void(), solid.velocity);
    blueprint.add_ball(ball, moving(normal * 0.115, surface - normal * speed));
    // A shell's bounce depends a little on which of its nodes land first.
    blueprint.balls[0].orientation = solid.orientation;
    blueprint.add_solid(solid);
    let world = after(blueprint, 0.03);
    assert_ledger_closes(&world, 0.5 * MASS * speed * speed);
    let found = (world.ball(FIRST).velocity - surface).dot(&normal) / speed;
    let EventKind::Bounce(bounce) = world.state().events()[0].kind else {
        panic!("no bounce");
    };
    assert_near(bounce.restitution, found, 0.005);
    found
}

#[test]
fn a_tilted_board_a_mesh_and_a_driven_plate_give_the_grounds_restitution() {
    let size = Vec3::new(1.0, 1.0, 0.02);
    for (ball, speed) in [rigid(), shell()]
        .iter()
        .flat_map(|ball| [4.0, 14.0, 30.0].map(|speed| (ball, speed)))
    {
        let on = |solid, normal| restitution(ball.clone(), solid, normal, speed);
        let ground = on(steel(Shape::half_space(0.0)), Vec3::z());
        for shape in [
            Shape::cuboid(size),
            box_mesh(size),
            Shape::cylinder(0.5, 0.02),
        ] {
            for tilt in [[0.5, 0.0, 0.0], [1.0, 0.7, 0.2]] {
                let board = turned(steel(shape.clone()), tilt);
                let normal = board.orientation * Vec3::z();
                assert_near(on(board.at(normal * -0.01), normal), ground, 0.01);
            }
            let plate = steel(shape).at(Vec3::z() * -0.01).driven(Vec3::z() * speed);
            assert_near(on(plate, Vec3::z()), ground, 0.01);
        }
    }
}

#[test]
fn a_rigid_ball_leaves_an_edge_a_corner_and_a_ring_along_the_line_from_where_it_touched() {
    let smooth = |shape| Solid {
        material: Material {
            friction: 0.0,
            ..Material::STEEL
        },
        ..steel(shape)
    };
    let cube = Vec3::repeat(1.0);
    // Each with the level place of the nearest ridge, its height, and its thickness.
    let cases = [
        (Shape::cuboid(cube), [0.5, 0.1], 0.5, 0.0),
        (Shape::cuboid(cube), [0.5, 0.5], 0.5, 0.0),
        (box_mesh(cube), [0.5, 0.5], 0.5, 0.0),
        (Shape::cylinder(0.5, 1.0), [0.3, 0.4], 0.5, 0.0),
        (Shape::ring(0.5, 0.01), [0.3, 0.4], 0.0, 0.01),
        (Shape::capsule(0.02, 1.0), [0.0, 0.0], 0.5, 0.02),
    ];
    for (shape, [x, y], z, thickness) in cases {
        let outward = if y == 0.1 || x == 0.0 {
            Vec3::x()
        } else {
            Vec3::new(x, y, 0.0).normalize()
        };
        let normal = outward * 0.6 + Vec3::z() * 0.8;
        let start = Vec3::new(x, y, z + 0.1) + normal * (RADIUS + thickness);
        for solid in [smooth(shape.clone()), smooth(shape).driven(Vec3::zeros())] {
            let mut blueprint = void();
            let ball = Ball::rigid(MASS, RADIUS, Rigid::thin_shell(1.0));
            blueprint.add_ball(ball, moving(start, [0.0, 0.0, -10.0]));
            blueprint.add_solid(solid);
            let mirrored = normal * 16.0 - Vec3::z() * 10.0;
            assert_near(
                (after(blueprint, 0.05).ball(FIRST).velocity - mirrored).norm(),
                0.0,
                1e-3,
            );
        }
    }
}

#[test]
fn a_soft_ball_clears_an_edge_that_it_misses_and_is_thrown_outward_by_one_that_it_clips() {
    let leaving = |shape: Shape, x: f64| {
        let mut blueprint = void();
        blueprint.add_ball(shell(), moving([x, 0.0, 0.7], [0.0, 0.0, -10.0]));
        blueprint.add_solid(steel(shape));
        after(blueprint, 0.06).ball(FIRST).velocity
    };
    let cube = Vec3::repeat(1.0);
    assert_near(leaving(Shape::cuboid(cube), 0.615).z, -10.0, 1e-3);
    let (off_box, off_mesh) = (
        leaving(Shape::cuboid(cube), 0.56),
        leaving(box_mesh(cube), 0.56),
    );
    assert!(off_box.x > 4.0 && off_box.norm() < 10.0, "{off_box}");
    assert_near((off_box - off_mesh).norm(), 0.0, 0.3);
}

#[test]
fn no_ball_passes_through_a_thin_solid_at_any_speed() {
    let sheet = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.5, 0.0]].map(Vec3::from);
    let solids = [
        steel(Shape::cuboid(Vec3::new(1.0, 1.0, 1e-3))),
        steel(Shape::mesh([sheet])),
        steel(Shape::ring(0.06, 0.004)),
        turned(steel(Shape::capsule(0.003, 1.0)), [0.0, FRAC_PI_2, 0.0]),
        turned(steel(Shape::cylinder(0.003, 1.0)), [0.0, FRAC_PI_2, 0.0]),
        turned(
            steel(Shape::cuboid(Vec3::repeat(0.2))),
            [FRAC_PI_4, 0.0, 0.0],
        )
        .at(Vec3::z() * -0.15),
    ];
    for (index, solid) in solids.iter().enumerate() {
        for (ball, speed) in [rigid(), shell()]
            .iter()
            .flat_map(|ball| [5.0, 25.0, 60.0].map(|speed| (ball, speed)))
        {
            let is_soft = ball.soft().is_some();
            let driven = solid.clone().driven(Vec3::z() * speed);
            for (solid, fall) in [
                (solid.clone(), speed),
                (driven, 0.0),
                (solid.clone().free(20.0), speed),
            ] {
                let mut blueprint = void();
                blueprint.add_ball(ball.clone(), moving([0.0, 0.0, 0.13], [0.0, 0.0, -fall]));
                let id = blueprint.add_solid(solid);
                let world = after(blueprint, 0.04);
                let (ball, (solid, _)) = (world.ball(FIRST), world.solid(id));
                let case = format!("solid {index} at {speed} m/s, falling at {fall}: {ball:?}");
                // At the top speed, a shell folds right round a wire and may stay caught on it.
                let may_be_caught = is_soft && speed == 60.0 && matches!(index, 3 | 4);
                let least = if may_be_caught { -RADIUS } else { RADIUS };
                assert!(ball.position.z > solid.position.z + least, "{case}");
                assert!(
                    may_be_caught || ball.velocity.z > solid.velocity.z,
                    "{case}"
                );
                assert_ledger_closes(&world, 0.5 * MASS * speed * speed);
            }
        }
    }
}

#[test]
fn a_ball_that_a_driven_plate_crushes_ends_the_run_with_that_cause() {
    for (ball, speed) in [(rigid(), 0.02), (rigid(), 1.0), (shell(), 5.0)] {
        let mut blueprint = on_ground();
        blueprint.add_ball(ball, Motion::at(Vec3::z() * RADIUS));
        let plate = steel(Shape::cuboid(Vec3::new(3.0, 3.0, 0.02))).at(Vec3::z() * 0.232);
        blueprint.add_solid(plate.driven(Vec3::z() * -speed));
        let error = World::new(blueprint).unwrap().advance(1.0).unwrap_err();
        assert!(matches!(error, Error::Crushed { ball: 0, .. }), "{error}");
    }
}

#[test]
fn a_ball_stays_inside_a_drum_of_a_thousand_planks() {
    for (ball, speed) in [(rigid(), 5.0), (rigid(), 60.0), (shell(), 60.0)] {
        let mut blueprint = void();
        for plank in 0..1000 {
            let angle = TAU * f64::from(plank) / 1000.0;
            let solid = turned(
                steel(Shape::cuboid(Vec3::new(0.002, 0.02, 40.0))),
                [0.0, 0.0, angle],
            );
            blueprint.add_solid(solid.at(Vec3::new(angle.cos(), angle.sin(), 0.0) * 2.0));
        }
        blueprint.add_ball(
            ball,
            moving([0.5, 0.0, 0.0], Vec3::new(-0.6, 0.8, 0.0) * speed),
        );
        let mut world = World::new(blueprint).unwrap();
        for _ in 0..50 {
            world.advance(0.4 / speed).unwrap();
            assert!(world.ball(FIRST).position.xy().norm() < 2.0);
        }
        assert!(world.take_events().len() >= 3);
    }
}

/// The momentum, and the angular momentum about the origin, of a ball and a uniform box.
fn momenta(world: &World, [mass, x, y, z]: [f64; 4]) -> [Vec3; 2] {
    let (solid, turn) = world.solid(SolidId(0));
    let moments = Vec3::new(y * y + z * z, x * x + z * z, x * x + y * y) * (mass / 12.0);
    let own = turn * moments.component_mul(&(turn.inverse() * solid.spin));
    let [linear, angular] = ball_momenta(world, FIRST);
    [
        linear + solid.velocity * mass,
        angular + own + solid.position.cross(&solid.velocity) * mass,
    ]
}

#[test]
fn a_ball_and_a_tumbling_box_keep_their_momentum_and_angular_momentum() {
    for (ball, mass) in [rigid(), shell()]
        .iter()
        .flat_map(|ball| [0.05, 1.0, 30.0].map(|mass| (ball, mass)))
    {
        let (mut blueprint, size) = (void(), [mass, 0.5, 0.3, 0.1]);
        let start = Motion {
            spin: Vec3::new(20.0, 5.0, -10.0),
            ..moving([0.2, 0.1, 0.3], [-2.0, 1.0, -15.0])
        };
        blueprint.add_ball(ball.clone(), start);
        blueprint.add_solid(Solid {
            spin: Vec3::new(1.0, 3.0, 2.0),
            ..steel(Shape::cuboid(Vec3::from_row_slice(&size[1..]))).free(mass)
        });
        let mut world = World::new(blueprint).unwrap();
        let before = momenta(&world, size);
        world.advance(0.1).unwrap();
        assert!((world.ball(FIRST).velocity - start.velocity).norm() > 0.5);
        for (before, after) in before.iter().zip(momenta(&world, size)) {
            assert_near((after - before).norm() / before.norm(), 0.0, 1e-4);
        }
        assert_ledger_closes(&world, 0.5 * MASS * 230.0);
    }
}

#[test]
fn a_free_solid_of_each_shape_falls_to_the_ground_and_sleeps_at_its_own_height() {
    let cases = [
        (Shape::cuboid(Vec3::new(0.3, 0.3, 0.1)), 0.05),
        (box_mesh(Vec3::new(0.3, 0.3, 0.1)), 0.05),
        (Shape::cylinder(0.2, 0.1), 0.05),
        (Shape::ring(0.2, 0.02), 0.02),
        (Shape::capsule(0.05, 0.3), 0.05),
        (Shape::sphere(0.1), 0.1),
    ];
    for (shape, height) in cases {
        let mut blueprint = on_ground();
        blueprint.add_ball(rigid(), Motion::at(Vec3::new(50.0, 0.0, RADIUS)));
        let id = blueprint.add_solid(
            turned(steel(shape), [0.3, 0.2, 0.0])
                .at(Vec3::z() * 0.6)
                .free(2.0),
        );
        let mut world = after(blueprint, 15.0);
        assert_near(world.solid(id).0.position.z, height, 2e-4);
        assert_ledger_closes(&world, 2.0 * GRAVITY * 0.6);
        let steps = world.state().steps();
        world.advance(1.0).unwrap();
        assert!(
            world.state().steps() - steps < 25,
            "it is still awake at {height}"
        );
    }
}

#[test]
fn a_box_slides_as_far_as_its_friction_lets_it_and_does_not_pass_a_thin_wall() {
    let slid = |speed: f64| {
        let mut blueprint = on_ground();
        blueprint.add_ball(rigid(), Motion::at(Vec3::new(0.0, 50.0, RADIUS)));
        blueprint.add_solid(steel(Shape::cuboid(Vec3::new(1e-3, 9.0, 90.0))).at(Vec3::x() * 3.0));
        let id = blueprint.add_solid(Solid {
            velocity: Vec3::x() * speed,
            ..steel(Shape::cuboid(Vec3::new(0.4, 0.4, 0.1)))
                .at(Vec3::z() * 0.05)
                .free(2.0)
        });
        after(blueprint, 1.5).solid(id).0.position.x
    };
    assert_near(slid(4.0), 16.0 / (2.0 * 0.6 * GRAVITY), 0.005);
    assert!(slid(60.0) < 2.801);
}

#[test]
fn a_ball_on_a_stack_of_boxes_rests_there_on_its_weight() {
    let mut blueprint = on_ground();
    blueprint.add_ball(rigid(), Motion::at(Vec3::new(0.02, 0.0, 0.7 + RADIUS)));
    for level in [0.1, 0.3, 0.5] {
        blueprint.add_solid(
            steel(Shape::cuboid(Vec3::new(0.4, 0.4, 0.2)))
                .at(Vec3::z() * level)
                .free(1.0),
        );
    }
    let world = after(blueprint, 8.0);
    assert_near(
        (world.ball(FIRST).position - Vec3::new(0.02, 0.0, 0.6 + RADIUS)).norm(),
        0.0,
        1e-3,
    );
    let [ContactForce { from, force }] = world.contact_forces(FIRST)[..] else {
        panic!("not one contact");
    };
    assert_eq!(from, Party::Solid(3));
    assert_near(force.z, MASS * GRAVITY, 0.01);
}

#[test]
fn a_mount_carries_its_solid_and_swings_it_as_a_damped_spring_does() {
    let (mass, stiffness, damping, turning_stiffness) = (2.0, 800.0, 4.0, 0.8);
    let mount = Mount {
        stiffness,
        damping,
        turning_stiffness,
        ..Mount::default()
    };
    let mut blueprint = Blueprint::default();
    blueprint.add_ball(rigid(), Motion::at(Vec3::x() * 50.0));
    let id = blueprint.add_solid(Solid {
        velocity: Vec3::y(),
        spin: Vec3::z(),
        mobility: Mobility::Free(Free {
            mount: Some(mount),
            ..Free::uniform(mass)
        }),
        ..steel(Shape::sphere(0.1))
    });
    let (world, t) = (after(blueprint, 0.4), 0.4);
    let decay = damping / (2.0 * mass);
    let rate = (stiffness / mass - decay * decay).sqrt();
    let (motion, turn) = world.solid(id);
    assert_near(
        motion.position.y,
        (-decay * t).exp() * (rate * t).sin() / rate,
        1e-4,
    );
    assert_near(motion.position.z, 0.0, 1e-12);
    let rate = (turning_stiffness / (0.4 * mass * 0.01)).sqrt();
    assert_near(turn.scaled_axis().z, (rate * t).sin() / rate, 1e-4);
    assert_ledger_closes(&world, 0.5 * mass);
}

#[test]
fn a_rigid_ball_rests_in_a_ring_and_rolls_over_a_meshs_seams_into_its_wall() {
    let mut blueprint = Blueprint::default();
    let dull = Ball::rigid(MASS, RADIUS, Rigid::thin_shell(0.3));
    blueprint.add_ball(dull, Motion::at(Vec3::new(0.005, 0.0, 0.15)));
    blueprint.add_solid(steel(Shape::ring(0.072, 0.01)));
    assert_near(after(blueprint, 8.0).ball(FIRST).position.z, 0.096, 1e-3);

    for speed in [2.0, 40.0] {
        let mut blueprint = Blueprint::default();
        blueprint.add_ball(
            rigid(),
            moving([-0.8, 0.3, RADIUS - 1.0], [speed, 0.0, 0.0]),
        );
        blueprint.add_solid(steel(box_mesh(Vec3::repeat(2.0))));
        assert!(after(blueprint, 3.0).ball(FIRST).position.amax() < 1.0 - RADIUS + 1e-5);
    }
}

#[test]
fn a_closed_mesh_has_the_centre_and_the_inertia_of_the_body_inside_it() {
    let (size, shift) = (Vec3::new(0.5, 0.3, 0.1), Vec3::new(0.2, 0.0, 0.0));
    let facets = Shape::cuboid(size).facets();
    let mesh = Shape::mesh(
        facets
            .iter()
            .map(|facet| facet.map(|[point, _]| point + shift)),
    );
    let spin_of = |solid: Solid| {
        let mut blueprint = void();
        blueprint.add_ball(rigid(), moving([0.3, 0.1, 0.3], [0.0, 0.0, -10.0]));
        let id = blueprint.add_solid(solid.free(1.0));
        after(blueprint, 0.02).solid(id).0.spin
    };
    let spin = spin_of(steel(Shape::cuboid(size)).at(shift));
    assert!(spin.norm() > 10.0);
    assert_near((spin_of(steel(mesh)) - spin).norm(), 0.0, 1e-6);
}
