//! Balls of different kinds together, nets from four corners, and a program's hand in a run.

use kicklab::Vec3;
use kicklab::physics::net::NetContact;
use kicklab::physics::*;

use crate::bodies::*;
use crate::support::*;

const PAIR: [BallId; 2] = [BallId(0), BallId(1)];

#[test]
fn two_equal_soft_balls_head_on_rebound_as_one_does_from_the_ground() {
    for speed in [3.0, 8.0, 15.0, 30.0] {
        let mut blueprint = void();
        blueprint.add_ball(shell(), moving([0.0, 0.0, 0.113], [0.0, 0.0, -speed]));
        let mut alone = blueprint.clone();
        alone.add_solid(steel(Shape::half_space(0.0)));
        let on_ground = after(alone, 0.03).ball(PAIR[0]).velocity.z / speed;
        blueprint.add_ball(shell(), moving([0.0, 0.0, -0.113], [0.0, 0.0, speed]));
        for turn in [Vec3::zeros(), Vec3::new(0.4, 0.9, 0.2)] {
            blueprint.balls[1].orientation = nalgebra::UnitQuaternion::new(turn);
            let world = after(blueprint.clone(), 0.03);
            // Under a hard blow the wall that they share buckles, as one on a plate cannot.
            let buckled = if speed > 10.0 { 0.04 } else { 0.0 };
            assert_near(
                world.ball(PAIR[0]).velocity.z / speed,
                on_ground - buckled,
                0.03,
            );
            assert_ledger_closes(&world, MASS * speed * speed);
            let events = world.state().events();
            assert_eq!(
                events
                    .iter()
                    .filter(|event| event.kind.name() == "ball")
                    .count(),
                2
            );
        }
    }
}

#[test]
fn any_two_balls_keep_their_momentum_and_angular_momentum_and_do_not_pass_through_each_other() {
    let kinds = [rigid(), shell(), small_rigid(), small_shell()];
    for (first, second) in (0..4).flat_map(|first| (first..4).map(move |second| (first, second))) {
        for speed in [5.0, 60.0] {
            let (mut blueprint, reach) = (void(), kinds[first].radius + kinds[second].radius);
            let start = Motion {
                spin: Vec3::new(30.0, -10.0, 20.0),
                ..moving([0.1 + 0.3 * reach, 0.0, reach], [0.0, 0.0, -speed])
            };
            blueprint.add_ball(kinds[first].clone(), start);
            blueprint.add_ball(kinds[second].clone(), Motion::at(Vec3::x() * 0.1));
            let mut world = World::new(blueprint).unwrap();
            let total = |world: &World| {
                let [ours, theirs] = PAIR.map(|ball| ball_momenta(world, ball));
                [0, 1].map(|kind| ours[kind] + theirs[kind])
            };
            let before = total(&world);
            world.advance(0.03).unwrap();
            let case = format!("{first} on {second} at {speed} m/s");
            for (before, after) in before.iter().zip(total(&world)) {
                let drift = (after - before).norm() / before.norm();
                assert!(drift < 1e-4, "{case}: {drift}");
            }
            let [ours, theirs] = PAIR.map(|ball| *world.ball(ball));
            let apart = ours.position - theirs.position;
            assert!(apart.x > 0.0 && apart.norm() > reach, "{case}");
            assert!(theirs.velocity.z < -0.3 * speed, "{case}");
            assert_ledger_closes(&world, 0.5 * kinds[first].mass * speed * speed);
        }
    }
}

#[test]
fn a_ball_that_rests_on_another_makes_no_event_and_each_contact_has_its_own_force() {
    for [lower, upper] in [
        [rigid(), rigid()],
        [shell(), rigid()],
        [rigid(), shell()],
        [shell(), shell()],
    ] {
        let is_rigid = lower.soft().is_none() && upper.soft().is_none();
        let mut blueprint = on_ground();
        blueprint.add_ball(lower, Motion::at(Vec3::z() * RADIUS));
        blueprint.add_ball(upper, Motion::at(Vec3::z() * (3.0 * RADIUS)));
        let mut world = after(blueprint, if is_rigid { 20.0 } else { 0.25 });
        let mut means = [0.0; 2];
        for _ in 0..1000 {
            world.advance(3e-4).unwrap();
            for ContactForce { from, force } in world.contact_forces(PAIR[0]) {
                means[usize::from(from == Party::Ball(1))] += force.z / 1000.0;
            }
        }
        let tolerance = if is_rigid { 1e-4 } else { 0.3 };
        assert_near(means[0], 2.0 * MASS * GRAVITY, tolerance);
        assert_near(means[1], -MASS * GRAVITY, tolerance);
        assert_eq!(world.take_events(), []);
    }
}

#[test]
fn a_ball_that_is_squeezed_between_two_plates_reports_each() {
    let mut blueprint = void();
    blueprint.add_ball(shell(), Motion::default());
    for side in [-1.0, 1.0] {
        let plate = steel(Shape::cuboid(Vec3::new(1.0, 1.0, 0.02))).at(Vec3::z() * (0.12 * side));
        blueprint.add_solid(plate.driven(Vec3::z() * (-0.1 * side)));
    }
    let world = after(blueprint, 0.2);
    let frame = world.frame();
    // The pressure on a flat that is 20 mm deep in a sphere.
    let on_flat =
        frame.skin.unwrap().pressure * std::f64::consts::PI * 0.02 * (2.0 * RADIUS - 0.02);
    assert_near(
        world.contact_forces(PAIR[0])[0].force.z / on_flat,
        1.0,
        0.15,
    );
    assert_near(
        world.contact_forces(PAIR[0])[1].force.z / on_flat,
        -1.0,
        0.15,
    );
    assert_near(frame.contact_force.z / on_flat, 0.0, 0.01);
    assert_ledger_closes(&world, frame.ledger.outside_work);
}

fn level_panel(half: f64, tied: Tied, twine: Twine) -> NetSpec {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[x, y]| Vec3::new(x, y, 0.0) * half);
    NetSpec::panel("hammock", corners, tied, twine).unwrap()
}

#[test]
fn a_net_catches_balls_of_every_kind_at_once_and_then_carries_their_weight() {
    for contact in [NetContact::Strands, NetContact::Skin] {
        let twine = Twine {
            mesh_size: 0.05,
            stiffness: 2e3,
            contact,
            ..Twine::default()
        };
        let mut blueprint = Blueprint::default();
        blueprint.add_net(level_panel(0.6, Tied::Edges, twine));
        for (ball, x) in [(shell(), -0.25), (rigid(), 0.25), (small_rigid(), 0.0)] {
            blueprint.add_ball(ball, Motion::at(Vec3::new(x, 0.02, 0.15)));
        }
        let (mut world, mut carried) = (after(blueprint, 1.0), 0.0);
        for _ in 0..500 {
            world.advance(1e-3).unwrap();
            let forces = (0..3).flat_map(|ball| world.model().contact_forces(world.state(), ball));
            carried += forces
                .filter(|it| it.from == Party::Net(0))
                .map(|it| it.force.z / 500.0)
                .sum::<f64>();
        }
        assert_near(carried / ((2.0 * MASS + 0.0577) * GRAVITY), 1.0, 0.05);
        assert!(world.state().balls().all(|ball| ball.position.z > -0.6));
        assert_ledger_closes(&world, 2.0 * MASS * GRAVITY * 0.5);
    }
}

#[test]
fn nothing_passes_through_a_panel_from_either_side_at_any_speed() {
    for (speed, side) in [(5.0, 1.0), (25.0, -1.0), (60.0, 1.0)] {
        for (ball, contact) in [
            (rigid(), NetContact::Strands),
            (shell(), NetContact::Strands),
            (shell(), NetContact::Skin),
        ] {
            let mut blueprint = void();
            blueprint.add_net(level_panel(
                1.0,
                Tied::Edges,
                Twine {
                    contact,
                    ..Twine::default()
                },
            ));
            blueprint.add_ball(
                ball,
                moving([0.06, 0.03, 0.15 * side], [0.0, 0.0, -speed * side]),
            );
            let mut with_solid = blueprint.clone();
            let world = after(blueprint, 0.3);
            assert!(
                world.ball(PAIR[0]).position.z * side > -1.0,
                "{contact:?} at {speed}"
            );
            assert_ledger_closes(&world, 0.5 * MASS * speed * speed);
            let is_hit = |event: &Event| matches!(event.kind, EventKind::Net(hit) if &*hit.net == "hammock" && hit.depth > 0.0 && hit.start < event.motion.t);
            assert!(world.state().events().iter().any(is_hit));

            let start =
                std::mem::replace(&mut with_solid.balls[0].motion, Motion::at(Vec3::x() * 9.0));
            let id = with_solid.add_solid(Solid {
                velocity: start.velocity,
                ..turned(steel(Shape::cuboid(Vec3::repeat(0.16))), [0.3, 0.2, 0.1])
                    .at(start.position)
                    .free(MASS)
            });
            if contact == NetContact::Skin {
                let world = after(with_solid, 0.3);
                assert!(
                    world.solid(id).0.position.z * side > -1.0,
                    "a box at {speed}"
                );
                assert_ledger_closes(&world, 0.5 * MASS * speed * speed);
            }
        }
    }
}

#[test]
fn a_panel_hangs_from_what_it_is_tied_by() {
    let lowest = |tied| {
        let mut blueprint = Blueprint::default();
        let net = blueprint.add_net(level_panel(0.6, tied, Twine::default()));
        blueprint.add_ball(rigid(), Motion::at(Vec3::x() * 9.0));
        let world = World::new(blueprint).unwrap();
        world.knots(net).map(|knot| knot.z).fold(0.0, f64::min)
    };
    // A shallow catenary of span L with slack s sags by L·√(3s/8).
    assert_near(
        lowest(Tied::Edges),
        -1.2 * (3.0f64 * 0.06 / 8.0).sqrt(),
        0.02,
    );
    assert!(lowest(Tied::Corners) < lowest(Tied::Edges) - 0.05);
    assert_near(lowest(Tied::Top), -1.2 * 1.06, 0.03);
}

#[test]
fn an_impulse_changes_a_balls_velocity_and_spin_and_is_booked() {
    for ball in [rigid(), shell()] {
        let mut blueprint = void();
        let id = blueprint.add_ball(ball, Motion::default());
        let mut world = World::new(blueprint).unwrap();
        world
            .apply_impulse(id, Vec3::y() * 4.3, Some(Vec3::z() * 0.02))
            .unwrap();
        world.advance(0.01).unwrap();
        assert_near(world.ball(id).velocity.y, 10.0, 1e-4);
        assert_near(
            world.ball(id).spin.x,
            -4.3 * 0.02 / (2.0 / 3.0 * MASS * RADIUS * RADIUS),
            0.1,
        );
        assert_ledger_closes(&world, 0.1);
        let error = world.apply_impulse(id, Vec3::x() * f64::NAN, None);
        assert!(matches!(error, Err(Error::Invalid { .. })));
    }
}

#[test]
fn a_steered_paddle_hits_a_ball_and_a_restored_world_goes_on_bit_for_bit() {
    for ball in [rigid(), shell()] {
        let mut blueprint = on_ground();
        let id = blueprint.add_ball(ball, Motion::at(Vec3::z() * RADIUS));
        blueprint.add_ball(rigid(), Motion::at(Vec3::new(0.0, 0.3, RADIUS)));
        blueprint.add_solid(
            steel(Shape::cuboid(Vec3::repeat(0.2)))
                .at(Vec3::new(0.05, 0.6, 0.1))
                .free(0.5),
        );
        let paddle = blueprint.add_solid(
            steel(Shape::cuboid(Vec3::new(0.3, 0.02, 0.3)))
                .at(Vec3::new(0.0, -0.15, 0.2))
                .driven(Vec3::zeros()),
        );
        let mut world = after(blueprint, 0.2);
        assert_near(world.ball(id).velocity.norm(), 0.0, 1e-2);
        world
            .drive_solid(paddle, Vec3::y() * 6.0, Vec3::zeros())
            .unwrap();
        world.advance(0.008).unwrap();
        let mut restored = world.clone();
        for world in [&mut world, &mut restored] {
            (0..20).for_each(|_| world.advance(0.004).unwrap());
        }
        assert!(world == restored && world.solid(SolidId(1)).0.position.y > 0.65);
        let onto = world.place_solid(paddle, world.ball(id).position, Default::default());
        assert!(matches!(onto, Err(Error::Occupied { ball: 0, .. })));
        let fixed = world.drive_solid(SolidId(0), Vec3::x(), Vec3::zeros());
        assert!(matches!(fixed, Err(Error::Fixed { .. })));
    }
}

#[test]
fn a_world_that_means_nothing_is_refused_with_its_cause() {
    let refusal = |change: &dyn Fn(&mut Blueprint)| {
        let mut blueprint = on_ground();
        blueprint.add_ball(rigid(), Motion::at(Vec3::z()));
        change(&mut blueprint);
        World::new(blueprint).unwrap_err()
    };
    let adding = |solid: Solid| refusal(&|blueprint| _ = blueprint.add_solid(solid.clone()));
    let cube = || steel(Shape::cuboid(Vec3::repeat(0.2)));
    assert!(matches!(
        adding(cube().at(Vec3::z())),
        Error::StartsInSolid { ball: 0, .. }
    ));
    assert!(matches!(
        adding(cube().free(1.0)),
        Error::SolidsOverlap { .. }
    ));
    for invalid in [
        cube().free(-1.0),
        cube().at(Vec3::x() * f64::NAN),
        steel(Shape::sphere(0.0)),
        steel(Shape::ring(f64::NAN, 0.1)),
        steel(Shape::mesh([])),
        steel(Shape::half_space(0.0)).free(1.0),
    ] {
        assert!(matches!(adding(invalid), Error::Invalid { .. }));
    }
    assert!(matches!(
        refusal(&|blueprint| blueprint.balls.clear()),
        Error::Invalid { .. }
    ));
    let mount = Mount {
        damping: 1e6,
        ..Mount::default()
    };
    let mobility = Mobility::Free(Free {
        mount: Some(mount),
        ..Free::uniform(0.01)
    });
    assert!(matches!(
        adding(Solid { mobility, ..cube() }),
        Error::MountTooStiff { .. }
    ));
    let vast = level_panel(40.0, Tied::Edges, Twine::default());
    assert!(matches!(
        refusal(&|blueprint| blueprint.nets = vec![vast; 3]),
        Error::TooMany { what: "knots", .. }
    ));
    let twin =
        |blueprint: &mut Blueprint| _ = blueprint.add_ball(shell(), Motion::at(Vec3::z() * 1.1));
    assert!(matches!(
        refusal(&twin),
        Error::StartsInBall {
            ball: 1,
            other: 0,
            ..
        }
    ));
    let crossed = [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::x() + Vec3::y()];
    let crossed = NetSpec::panel("net", crossed, Tied::Top, Twine::default()).unwrap();
    assert!(matches!(
        refusal(&|blueprint| _ = blueprint.add_net(crossed)),
        Error::Invalid { .. }
    ));
}
