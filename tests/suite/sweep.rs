//! Sweeps, on every back end.

use kicklab::Summary;
use kicklab::record::{Progress, Results};
use kicklab::study::sweep::{Axis, Backend, Row, Scatter, Shard, Sweep, Until, results_while};

use crate::support::*;

fn sweep(experiment: &str, changes: &str, axes: &str, scatter: &str, samples: u64) -> Sweep {
    Sweep {
        axes: axes
            .split_whitespace()
            .map(|axis| Axis::parse(axis).unwrap())
            .collect(),
        scatter: scatter
            .split_whitespace()
            .map(|scatter| Scatter::parse(scatter).unwrap())
            .collect(),
        samples,
        ..Sweep::new(scene(experiment, changes))
    }
}

fn rows(sweep: &Sweep, backend: Backend) -> Vec<Row> {
    sweep.run(backend, &Progress::default()).unwrap()
}

fn flights() -> [Sweep; 4] {
    [
        sweep(
            "flight",
            "",
            "launch.speed=8:38:5 launch.elevation_deg=2:60:4",
            "launch.sidespin_rps=6 launch.topspin_rps=3 air.wind.x=3",
            3,
        ),
        sweep(
            "flight",
            "aero.law=constant ground.surface=none",
            "aero.drag=0.1:0.5:3",
            "aero.lift=0.1 ball.mass=0.02",
            3,
        ),
        sweep(
            "flight",
            "ball.preset=table-tennis launch.topspin_rps=40 ground.surface=table duration=1.5",
            "launch.speed=3:20:6",
            "launch.sidespin_rps=20",
            3,
        ),
        sweep(
            "drop-test",
            "ball.model=rigid air.enabled=false duration=12",
            "launch.clearance=0:3:4",
            "",
            1,
        ),
    ]
}

fn impacts() -> Sweep {
    sweep(
        "impact",
        "launch.topspin_rps=5",
        "ball.pressure_bar=0.5:1.4:2 launch.speed=5:32:3",
        "launch.elevation_deg=25 ball.skin.stiffness=20000 launch.orientation_deg.x=20",
        1,
    )
}

/// The tolerances are the manual's.
fn assert_alike(found: &Results, expected: &Results, flight: f64, restitution: f64, context: &str) {
    for ((name, _), pair) in Results::NAMES
        .iter()
        .zip(found.numbers().into_iter().zip(expected.numbers()))
    {
        let (Some(found), Some(expected)) = pair else {
            assert_eq!(pair.0, pair.1, "{name} of {context}");
            continue;
        };
        let tolerance = match *name {
            "restitution" => restitution,
            "flight_time" | "contact_time" => 2e-4,
            "flight_x" | "flight_y" | "flight_z" | "apex_z" | "deformation" => flight,
            "end_x" | "end_y" | "end_z" | "rebound_height" => 0.01,
            "rebound_angle" => 0.02,
            _ => 0.05 + 0.03 * expected.abs(),
        };
        assert!(
            (found - expected).abs() <= tolerance,
            "{name} of {context}: {found} for {expected}"
        );
    }
}

#[test]
fn each_row_agrees_with_a_single_run() {
    let others = [
        impacts(),
        sweep(
            "free-kick",
            "duration=0.4 air.gust=1",
            "ball.model=rigid,arcade",
            "",
            2,
        ),
        sweep("drop-test", "", "ball.pressure_bar=0.6,1", "", 1),
    ];
    for sweep in flights().into_iter().chain(others) {
        for (row, number) in rows(&sweep, Backend::Cpu).iter().zip(0..) {
            let alone = Results::of(&Summary::of(&sweep.scene_of(number).unwrap()).unwrap());
            assert_alike(
                row.results.as_ref().unwrap(),
                &alone,
                1e-3,
                1e-4,
                &format!("{:?} {:?}", sweep.keys(), row.inputs),
            );
        }
    }
}

#[test]
fn one_run_in_long_steps_agrees_with_its_row_at_its_landing_and_at_its_end() {
    for until in [Until::Flight, Until::End] {
        for sweep in flights().map(|sweep| Sweep { until, ..sweep }) {
            for (row, number) in rows(&sweep, Backend::Cpu).iter().zip(0..) {
                let alone = results_while(&sweep.scene_of(number).unwrap(), until, &mut || true);
                let context = format!("{until:?} {:?} {:?}", sweep.keys(), row.inputs);
                let row = row.results.as_ref().unwrap();
                assert_alike(&alone.unwrap(), row, 1e-3, 1e-4, &context);
            }
        }
    }
}

#[test]
fn long_steps_keep_a_millimetre_where_the_coefficients_bend_sharply() {
    for changes in [
        "ball.preset=jabulani",
        "ball.preset=trionda",
        "ball.preset=table-tennis launch.topspin_rps=20",
        "aero.drag_curve=[[1e5,0.5],[2e5,0.18],[3e5,0.2]] aero.lift_curve=[[0,0],[0.1,0.2],[1,0.35]]",
    ] {
        let axes = "launch.speed=12:36:4 launch.elevation_deg=10:55:4";
        let changes = format!("{changes} duration=6");
        let lobs = Sweep {
            until: Until::Flight,
            ..sweep("flight", &changes, axes, "launch.sidespin_rps=5", 1)
        };
        for (row, number) in rows(&lobs, Backend::Cpu).iter().zip(0..) {
            let alone = Results::of(&Summary::of(&lobs.scene_of(number).unwrap()).unwrap());
            let row = row.results.as_ref().unwrap();
            assert_near(row.flight_x.unwrap(), alone.flight_x.unwrap(), 1e-3);
            assert_near(row.flight_y.unwrap(), alone.flight_y.unwrap(), 1e-3);
        }
    }
}

#[test]
fn one_run_takes_few_steps_through_steady_air_and_can_be_given_up() {
    for changes in ["", "air.gust=1"] {
        let (scene, mut steps) = (scene("flight", changes), 0);
        let mut count = || {
            steps += 1;
            true
        };
        results_while(&scene, Until::Flight, &mut count).unwrap();
        assert_eq!(steps < 30, changes.is_empty(), "{steps}");
        assert!(results_while(&scene, Until::Flight, &mut || false).is_err());
    }
}

#[test]
fn scatter_has_the_deviation_that_was_asked_for() {
    let sweep = Sweep {
        until: Until::Flight,
        ..sweep("flight", "", "launch.speed=20:30:2", "launch.speed=2", 4000)
    };
    for (rows, middle) in rows(&sweep, Backend::Cpu).chunks(4000).zip([20.0, 30.0]) {
        let moment = |power| {
            rows.iter()
                .map(|row| (row.inputs[0] - middle).powi(power))
                .sum::<f64>()
                / 4000.0
        };
        assert_near(moment(1), 0.0, 0.1);
        assert_near(moment(2).sqrt(), 2.0, 0.08);
    }
}

#[test]
fn threads_shards_and_an_interruption_give_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = sweep(
        "flight",
        "",
        "launch.speed=10:30:7",
        "launch.elevation_deg=4",
        9000,
    );
    let path = folder.path().join("table.csv");
    let table = |threads: usize, shard: &str, progress: &Progress| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let written = pool
            .install(|| sweep.write(&path, Shard::parse(shard).unwrap(), Backend::Cpu, progress));
        written.map(|written| (written, std::fs::read_to_string(&path).unwrap()))
    };
    let (_, whole) = table(1, "0/1", &Progress::default()).unwrap();
    assert_eq!(whole.lines().count(), 63_001);
    let shards =
        ["0/3", "1/3", "2/3"].map(|shard| table(3, shard, &Progress::default()).unwrap().1);
    assert!(
        shards
            .iter()
            .flat_map(|shard| shard.lines().skip(1))
            .eq(whole.lines().skip(1))
    );

    // A cancelled sweep leaves the older table alone. Its rows are then cut off in mid-line, as by a kill.
    let (cancelled, partial) = (Progress::default(), folder.path().join("table.csv.partial"));
    cancelled.cancel();
    assert!(
        table(2, "0/1", &cancelled).is_err()
            && std::fs::read_to_string(&path).unwrap() == shards[2]
    );
    std::fs::write(&partial, &whole[..100_000]).unwrap();
    assert_mentions(
        table(2, "0/2", &Progress::default()).unwrap_err(),
        &["different, unfinished sweep"],
    );
    let (written, resumed) = table(2, "0/1", &Progress::default()).unwrap();
    assert!(
        resumed == whole
            && written.resumed as usize == whole[..100_000].matches('\n').count() - 1
            && !partial.exists()
    );
}

#[test]
fn a_row_that_cannot_be_run_says_why_and_the_others_go_on() {
    let rows = rows(
        &sweep("impact", "", "ball.skin.stiffness=1000,151000", "", 1),
        Backend::Cpu,
    );
    assert_mentions(rows[0].results.as_ref().unwrap_err(), &["too soft"]);
    assert!(rows[1].results.is_ok());
    assert_mentions(
        sweep("flight", "", "launch.speed=1:2:100000", "", 100_000)
            .count()
            .unwrap_err(),
        &["limit of 1000000000"],
    );
    for (axis, word) in [
        ("launch.speed=1:2", "LO:HI:N"),
        ("launch.speed=1:900:3", "out of range"),
        ("wall.players=0:3:3", "whole number"),
        ("venue=1:2:2", "not a number"),
    ] {
        assert_mentions(Axis::parse(axis).unwrap_err(), &[word]);
    }
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_agrees_with_the_cpu() {
    if renderer("the GPU back end").is_none() {
        return;
    }
    for sweep in flights().into_iter().chain([impacts()]) {
        let (on_gpu, on_cpu) = (rows(&sweep, Backend::Gpu), rows(&sweep, Backend::Cpu));
        // Rows that are the same bit for bit were not made on the GPU.
        assert!(
            on_gpu
                .iter()
                .zip(&on_cpu)
                .filter(|(gpu, cpu)| gpu != cpu)
                .count()
                * 2
                >= on_cpu.len()
        );
        for (gpu, cpu) in on_gpu.iter().zip(&on_cpu) {
            assert_alike(
                gpu.results.as_ref().unwrap(),
                cpu.results.as_ref().unwrap(),
                1e-3,
                2e-3,
                &format!("{:?} {:?}", sweep.keys(), cpu.inputs),
            );
        }
    }
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_agrees_on_every_mesh_and_where_the_gas_is_stiffer_than_the_skin() {
    if renderer("the GPU back end").is_none() {
        return;
    }
    let soft = "ball.subdivisions=0 ball.skin.stiffness=20000 ball.pressure_bar=0.3";
    for (changes, speeds) in [
        (soft, "10:40:7"),
        ("ball.subdivisions=1", "10,30"),
        ("ball.subdivisions=3", "20"),
    ] {
        let sweep = sweep("impact", changes, &format!("launch.speed={speeds}"), "", 1);
        let [gpu, cpu] = [Backend::Gpu, Backend::Cpu].map(|backend| rows(&sweep, backend));
        for (gpu, cpu) in gpu.into_iter().zip(cpu) {
            let [gpu, cpu] = [gpu, cpu].map(|row| row.results.unwrap().peak_force.unwrap());
            assert_near(gpu, cpu, 0.01 * cpu);
        }
    }
}

#[cfg(feature = "gpu")]
#[test]
fn the_gpu_refuses_by_name_what_auto_runs_on_the_cpu() {
    for (experiment, changes, name) in [
        ("free-kick", "duration=0.01", "`venue`=pitch"),
        ("flight", "air.gust=1", "`air.gust`"),
        ("flight", "ball.model=arcade", "`ball.model`=arcade"),
        ("impact", "ground.surface=turf", "`ground.surface`=turf"),
        ("impact", "ball.valve_mass=0.01", "`ball.valve_mass`"),
        ("impact", "air.enabled=true", "`air.enabled`"),
    ] {
        let sweep = sweep(experiment, changes, "", "", 1);
        assert_mentions(
            sweep.run(Backend::Gpu, &Progress::default()).unwrap_err(),
            &[name],
        );
        assert_eq!(rows(&sweep, Backend::Auto), rows(&sweep, Backend::Cpu));
    }
}

#[test]
fn samples_differ_where_only_an_axis_brings_the_noise_into_use() {
    for (changes, axis) in [
        ("air.gust=3", "air.enabled=false,true"),
        (
            "aero.knuckle=1 launch.sidespin_rps=0 launch.topspin_rps=0",
            "ball.model=arcade,rigid",
        ),
    ] {
        let mut sweep = sweep("flight", changes, axis, "", 2);
        // The scene itself has the first value, under which nothing is random.
        sweep
            .scene
            .assign(&[axis.split_once(',').unwrap().0])
            .unwrap();
        let rows = rows(&sweep, Backend::Cpu);
        assert_ne!(
            rows[2].results.as_ref().unwrap().numbers(),
            rows[3].results.as_ref().unwrap().numbers(),
            "{axis}"
        );
    }
}

#[test]
fn a_stroke_that_stops_at_its_flights_end_has_the_outcome_of_its_whole_run() {
    for (experiment, axis) in [
        ("tennis", "launch.elevation_deg=2:14:25"),
        ("table-tennis", "launch.elevation_deg=-30:20:26"),
    ] {
        let outcomes = |until| {
            let strokes = Sweep {
                until,
                ..sweep(experiment, "", axis, "", 1)
            };
            Vec::from_iter(
                rows(&strokes, Backend::Cpu)
                    .into_iter()
                    .map(|row| row.results.unwrap().outcome),
            )
        };
        let stopped = outcomes(Until::Flight);
        assert!(stopped.contains(&Some(kicklab::sport::Outcome::Net)));
        assert_eq!(stopped, outcomes(Until::End));
    }
}
