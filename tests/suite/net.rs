//! The net, and shots at the goal.

use kicklab::physics::Frame;
use kicklab::sport::Outcome;
use kicklab::sport::{Arena, ArenaState};
use kicklab::{Recording, Scene, Simulation, Summary, Vec3};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde_json::json;

use crate::support::*;

const GOAL: Vec3 = Vec3::new(7.32, 2.0, 2.44);

#[test]
fn the_free_kick_curls_past_the_wall_bulges_the_net_and_stays_in_the_goal() {
    for model in ["shell", "rigid"] {
        let summary = run("free-kick", &format!("ball.model={model}"));
        assert_eq!(summary.outcome, Some(Outcome::Goal));
        assert!(
            summary
                .bounces()
                .all(|bounce| bounce.surface == "match-grass")
        );
        assert!(summary.bend.unwrap().abs() >= 1.5);
        assert!(summary.net_hits().next().unwrap().depth > GOAL.y + 0.2);
        assert_eq!(summary.motions_at("goal_line").count(), 1);
        assert!((RADIUS..GOAL.y + 0.5).contains(&summary.end.position.y));
    }
}

/// A shot at 25 to 35 m/s from 8 to 18 m, at any part of the goal, with or without spin.
fn hard_shot(model: &str, seed: u64) -> Scene {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut draw = |low: f64, high: f64| random.random_range(low..high);
    let (from, speed) = (
        Vec3::new(draw(-6.0, 6.0), draw(-18.0, -8.0), RADIUS),
        draw(25.0, 35.0),
    );
    let way = Vec3::new(draw(-3.3, 3.3), 0.0, draw(0.2, 2.2)) - from;
    let fall = 0.5 * GRAVITY * (1.08 * way.norm() / speed).powi(2);
    let spin = (seed % 2) as f64;
    let mut shot = scene(
        "free-kick",
        &format!("ball.model={model} wall.players=0 duration=6"),
    );
    let launch = json!({
        "position": from, "speed": speed, "azimuth_deg": way.x.atan2(way.y).to_degrees(),
        "elevation_deg": (way.z + fall).atan2(way.xy().norm()).to_degrees(),
        "sidespin_rps": spin * draw(-6.0, 6.0), "topspin_rps": spin * draw(-3.0, 3.0),
    });
    shot.set("launch", launch).unwrap();
    shot
}

/// `KICKLAB_TRIALS=200` makes as many goals as the manual's figures are from.
#[test]
fn a_soft_ball_drops_off_the_top_cord_as_a_rigid_one_does() {
    for height in [1.96, 2.0, 2.12] {
        let [rigid, shell] = ["rigid", "shell"].map(|model| {
            let shot = format!(
                "ball.model={model} wall.players=0 duration=0.3 launch.position=[0,-1,{height}] launch.speed=24 \
                 launch.elevation_deg=10 launch.azimuth_deg=0 launch.sidespin_rps=0 launch.topspin_rps=0"
            );
            Summary::of(&scene("free-kick", &shot)).unwrap().end.velocity.y
        });
        assert_near(shell, rigid, 1.0);
    }
}

#[test]
fn nineteen_hard_goals_in_twenty_stay_in_and_none_flies_out() {
    for (model, count) in [("rigid", trials(20)), ("shell", trials(4))] {
        // A few hit the frame.
        let seeds = (0..count + count / 8 + 1).into_par_iter();
        let mut goals: Vec<_> = seeds
            .map(|seed| Summary::of(&hard_shot(model, seed)).unwrap())
            .collect();
        goals.retain(|summary| summary.outcome == Some(Outcome::Goal));
        goals.truncate(count as usize);
        assert_eq!(goals.len() as u64, count);
        let out = goals
            .iter()
            .filter(|goal| goal.end.position.y < 0.0)
            .count();
        let flies_out = |goal: &&Summary| {
            let landed = goal
                .events
                .iter()
                .rfind(|event| event.kind.name() == "net")
                .unwrap()
                .motion
                .t;
            let back = goal.motions_at("goal_line").nth(1);
            back.is_some_and(|back| {
                !goal
                    .motions_at("bounce")
                    .any(|bounce| (landed..back.t).contains(&bounce.t))
                    && back.position.z > 2.0 * RADIUS
            })
        };
        let flown = Vec::from_iter(goals.iter().filter(flies_out).map(|goal| &goal.events));
        println!(
            "{model}: of {} goals, {out} end in front of the line, and {} fly out",
            goals.len(),
            flown.len()
        );
        assert!(
            20 * out <= goals.len() && flown.is_empty(),
            "{model}: {out} and {flown:?}"
        );
    }
}

#[test]
fn a_shot_drags_the_ground_line_back_and_tightens_the_knots_for_good() {
    let after_shot = |changes: &str| {
        let straight = "ball.model=rigid launch.position=[0,1,1] launch.elevation_deg=0 launch.azimuth_deg=0 launch.sidespin_rps=0";
        let mut simulation = start("free-kick", &format!("{straight} duration=2.5 {changes}"));
        simulation.finish().unwrap();
        let (model, points) = (
            simulation.model(),
            simulation.model().pose(simulation.state()).knots,
        );
        let net = model.nets().first().unwrap();
        let foot = net
            .knots()
            .iter()
            .zip(&points)
            .filter(|(knot, _)| knot.home.z == 0.0);
        let strains = net.strands().iter().map(|strand| {
            (points[strand.ends[0]] - points[strand.ends[1]]).norm() / strand.rest_length - 1.0
        });
        (
            foot.map(|(_, point)| point.y).fold(0.0, f64::max),
            strains.fold(0.0, f64::max),
        )
    };
    let ((dragged, lasting), (pegged, recovered)) = (
        after_shot(""),
        after_shot("net.ground_line=null net.recovery_time=0.05"),
    );
    assert!(
        dragged > GOAL.y + 0.2 && pegged == GOAL.y,
        "{dragged} {pegged}"
    );
    assert!(lasting > recovered + 0.05, "{lasting} {recovered}");
}

#[test]
fn the_other_staged_kicks_score() {
    for experiment in [
        "roberto-carlos",
        "beckham",
        "knuckleball",
        "lattice-free-kick",
    ] {
        assert_eq!(
            run(experiment, "duration=1.5").outcome,
            Some(Outcome::Goal),
            "{experiment}"
        );
    }
}

#[test]
fn a_miss_is_named_for_its_cause() {
    for (aim, outcome) in [
        (
            "launch.azimuth_deg=6 launch.elevation_deg=10",
            Outcome::Wall,
        ),
        ("launch.azimuth_deg=25", Outcome::Wide),
        ("launch.elevation_deg=24", Outcome::Over),
        ("launch.speed=4", Outcome::Short),
        (
            "launch.position=[3.72,-0.5,1] launch.azimuth_deg=0",
            Outcome::Woodwork,
        ),
    ] {
        assert_eq!(
            run(
                "free-kick",
                &format!("ball.model=rigid net.mesh_size=0.3 {aim}")
            )
            .outcome,
            Some(outcome)
        );
    }
}

/// MuJoCo, finely stepped Rapier and an explicit solver agree on these, to the figures given.
#[test]
fn the_taut_net_gives_the_answer_of_independent_solvers() {
    let recording = Recording::of(&scene("taut-net", "")).unwrap();
    let hit = recording.summary.net_hits().next().unwrap();
    assert!((2.31..=2.32).contains(&hit.depth), "{hit:?}");
    assert!(
        (62.0..=65.0).contains(&(hit.peak_strain * 1000.0).round()),
        "{hit:?}"
    );
    assert!((26.0..=27.0).contains(&-first(&recording.summary, "net").velocity.y));
    let energy = recording.frames[0].energy.total();
    assert!(
        recording
            .frames
            .iter()
            .all(|frame| frame.energy.total() < 1.01 * energy)
    );
    assert_eq!(
        recording.scene.settings().to_model().unwrap().nets()[0]
            .knots()
            .len(),
        3036
    );
}

#[test]
fn the_net_starts_hanging_at_rest() {
    for wind in ["0,0,0", "8,3,0"] {
        let mut simulation = start(
            "free-kick",
            &format!("ball.model=rigid launch.speed=0 air.wind=[{wind}]"),
        );
        let before = simulation.model().pose(simulation.state()).knots;
        // An edit wakes it.
        simulation.edit("net.friction", 0.4).unwrap();
        simulation.advance_to(1.0).unwrap();
        let after = simulation.model().pose(simulation.state()).knots;
        let moved = before
            .iter()
            .zip(&after)
            .map(|(before, after)| (after - before).norm())
            .fold(0.0, f64::max);
        assert!(0.0 < moved && moved < 0.01, "a knot moved {moved} m");
        let knots = simulation.model().nets().first().unwrap().knots();
        assert!(
            knots
                .iter()
                .zip(&after)
                .any(|(knot, now)| knot.home.z == GOAL.z && now.z < GOAL.z - 0.15),
            "the roof sags"
        );
    }
}

#[test]
fn the_ties_carry_a_resting_balls_weight() {
    let carried = |position: &str, wake: bool| {
        let mut simulation = start(
            "free-kick",
            &format!(
                "launch.speed=0 launch.sidespin_rps=0 launch.topspin_rps=0 launch.position=[{position}] ground.surface=none duration=6 \
                 net.internal_friction=0"
            ),
        );
        if wake {
            simulation.edit("net.friction", 0.4).unwrap();
        }
        let pull = |tick: u32| {
            let (model, state) = simulation.look_at(4.0 + f64::from(tick) * 0.005).unwrap();
            let (net, points) = (model.nets().first().unwrap(), model.pose(&state).knots);
            let down = |[tie, other]: [usize; 2]| {
                if net.knots()[tie].tied {
                    (points[tie] - points[other]).normalize().z
                } else {
                    0.0
                }
            };
            let strands = net
                .strands()
                .iter()
                .map(|strand| strand.ends)
                .zip(model.tensions(&state));
            strands
                .map(|([a, b], tension)| tension * (down([a, b]) + down([b, a])))
                .sum::<f64>()
        };
        (0..400).map(pull).sum::<f64>() / 400.0
    };
    assert_near(
        carried("0,1,2.4", false) - carried("0,-9,2", true),
        MASS * GRAVITY,
        0.01 * MASS * GRAVITY,
    );
}

/// The axis that each face is across, and its side of the goal. The back counts twice.
const FACES: [(usize, f64); 5] = [(1, 1.0), (1, 1.0), (0, 1.0), (0, -1.0), (2, 1.0)];

const BALLS: [&str; 7] = [
    "shell",
    "rigid",
    "shell ball.pressure_bar=0.2",
    "shell",
    "lattice",
    "shell ball.fill=0.7",
    "rigid",
];

fn face_place(axis: usize, side: f64) -> f64 {
    [side * GOAL.x / 2.0, GOAL.y, GOAL.z][axis]
}

/// A shot at one face of the net, nearly square to it.
#[derive(Debug)]
struct Shot {
    changes: String,
    /// The face is across this axis, on this side of the goal's middle.
    axis: usize,
    side: f64,
    from_inside: bool,
    target: Vec3,
    speed: f64,
    slant: Vec3,
}

impl Shot {
    /// Knots, middles of strands and of cells, seams and corners, at each mesh size and speed.
    fn draw(random: &mut ChaCha8Rng, index: usize) -> Self {
        let mesh_size = [0.145, 0.145, 0.12, 0.1][index % 4];
        let cells = (GOAL / mesh_size).map(f64::round);
        let (axis, side) = FACES[index % 5];
        let mut along = |axis: usize| match random.random_range(0..4) {
            0 => cells[axis],
            _ => f64::from(random.random_range(8..2 * cells[axis] as u32)) / 2.0,
        };
        let mut target = Vec3::from_fn(|axis, _| along(axis))
            .component_div(&cells)
            .component_mul(&GOAL)
            - Vec3::x() * GOAL.x / 2.0;
        target[axis] = face_place(axis, side);
        Self {
            changes: format!("ball.model={} net.mesh_size={mesh_size}", BALLS[index % 7]),
            axis,
            side,
            from_inside: !index.is_multiple_of(3),
            target,
            speed: if index.is_multiple_of(2) {
                60.0
            } else {
                random.random_range(5.0..60.0)
            },
            slant: Vec3::from_fn(|_, _| random.random_range(-0.15..0.15)),
        }
    }

    fn scene(&self) -> Scene {
        let outward = Vec3::ith(self.axis, self.side);
        let mut from =
            self.target + outward * if self.from_inside { -0.9 } else { 0.9 } + self.slant;
        if self.from_inside {
            from = from
                .sup(&Vec3::new(-3.2, 0.2, 0.2))
                .inf(&Vec3::new(3.2, 1.4, 1.9));
        }
        let heading = (self.target - from).normalize();
        let mut scene = scene(
            "free-kick",
            &format!("{} duration={}", self.changes, 0.25 + 1.5 / self.speed),
        );
        let launch = json!({ "position": from, "speed": self.speed, "elevation_deg": heading.z.asin().to_degrees(), "azimuth_deg": heading.x.atan2(heading.y).to_degrees() });
        scene.set("launch", launch).unwrap();
        scene
    }

    /// Whether the ball ever gets beyond every knot of the net on one side, having started inside,
    /// or inside every knot of all faces, having started outside.
    fn goes_through(&self) -> bool {
        let mut through = false;
        let look = |frame: &Frame, model: &Arena, state: &ArenaState| {
            let (ball, points) = (frame.motion.position, model.pose(state).knots);
            let is_inside = |(axis, side): (usize, f64)| {
                let knots = model.nets().first().unwrap().knots().iter().zip(&points);
                let mut on_face = knots
                    .filter(|(knot, _)| (knot.home[axis] - face_place(axis, side)).abs() < 1e-9);
                on_face.all(|(_, point)| (ball[axis] - point[axis]) * side < 0.0)
            };
            // A hard shot carries one face well past the plane of another.
            let is_beyond_all = |(axis, side): (usize, f64)| {
                points
                    .iter()
                    .all(|point| (ball[axis] - point[axis]) * side > 0.0)
            };
            through |= ball.y > 0.0
                && match self.from_inside {
                    true => FACES.into_iter().any(is_beyond_all),
                    false => FACES.into_iter().all(is_inside),
                };
            Ok(())
        };
        Simulation::new(&self.scene())
            .unwrap()
            .for_each_frame(look)
            .unwrap_or_else(|error| panic!("{self:?}: {error}"));
        through
    }
}

#[test]
fn no_shot_from_5_to_60_metres_a_second_passes_through_from_either_side() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for shot in (0..140).map(|index| Shot::draw(&mut random, index)) {
        assert!(!shot.goes_through(), "{shot:?}");
    }
}

#[test]
fn knots_alone_let_shots_through_a_wide_mesh() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let knots_alone = |shot: Shot| Shot {
        changes: shot.changes + " net.contact=knots net.mesh_size=0.145",
        ..shot
    };
    let through = (0..20)
        .map(|index| knots_alone(Shot::draw(&mut random, index)))
        .filter(Shot::goes_through)
        .count();
    assert!(through >= 3, "only {through} went through");
}

#[test]
fn the_ledger_closes_within_1_percent_of_the_launch_energy() {
    for (experiment, model) in [
        ("free-kick", "rigid"),
        ("beckham", "rigid"),
        ("beckham", "shell"),
    ] {
        let frames = Recording::of(&scene(experiment, &format!("ball.model={model}")))
            .unwrap()
            .frames;
        frames
            .iter()
            .for_each(|frame| assert_near(frame.ledger_error, 0.0, 0.01 * frames[0].energy.motion));
    }
}

#[test]
fn a_ball_on_the_roof_is_no_goal() {
    assert_eq!(
        run(
            "free-kick",
            "launch.speed=0 launch.position=[0,1,2.4] duration=0.5"
        )
        .outcome,
        Some(Outcome::Short)
    );
}

#[test]
fn the_net_sleeps_after_a_goal_even_if_the_ball_comes_to_lie_against_it() {
    let shots = |model| [27.7, 27.9, 28.001, 28.2].map(|speed| (model, speed));
    for (model, speed) in ["shell", "rigid"].into_iter().flat_map(shots) {
        let changes = format!("ball.model={model} launch.speed={speed} duration=9");
        let mut simulation = start("free-kick", &changes);
        simulation.advance_to(8.0).unwrap();
        let hanging = simulation.model().pose(simulation.state()).knots;
        simulation.advance_to(9.0).unwrap();
        assert!(
            simulation.model().pose(simulation.state()).knots == hanging,
            "{changes}"
        );
    }
}

#[test]
fn a_net_that_has_stopped_swaying_sleeps_until_its_ball_is_kicked_again() {
    let mut simulation = start("free-kick", "duration=20");
    simulation.advance_to(8.0).unwrap();
    let knots =
        |simulation: &kicklab::Simulation| simulation.model().pose(simulation.state()).knots;
    let (steps, hanging) = (simulation.state().steps(), knots(&simulation));
    simulation.advance_to(10.0).unwrap();
    assert!(simulation.state().steps() - steps <= 2001 && knots(&simulation) == hanging);
    simulation
        .apply_impulse(0, Vec3::new(0.0, 8.0, 2.0), None)
        .unwrap();
    simulation.advance_to(10.5).unwrap();
    assert!(simulation.state().motion().position.y < 3.5 && knots(&simulation) != hanging);
    assert!(simulation.summary().ledger_error.abs() < 1.0);
}
