//! Fits to tracks whose parameters are known.

use kicklab::record::Progress;
use kicklab::record::import::{Measured, Sample, Track};
use kicklab::scene::Variable;
use kicklab::study::fit::{Fit, Fitted};
use kicklab::{Recording, Scene, Vec3};
use rand::{RngExt, SeedableRng};

use crate::support::*;

pub fn noisy(
    points: impl Iterator<Item = (f64, Vec3)>,
    noise: f64,
    seed: u64,
    is_flat: bool,
) -> Measured {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let sample = |(t, place): (f64, Vec3)| Sample {
        t,
        position: place.map(|x| x + noise * random.sample::<f64, _>(rand_distr::StandardNormal)),
    };
    Measured::Track(Track {
        samples: points.map(sample).collect(),
        is_flat,
        notices: Vec::new(),
    })
}

pub fn filmed(truth: &Scene, noise: f64, seed: u64) -> Measured {
    noisy(
        Recording::of(truth)
            .unwrap()
            .frames
            .iter()
            .map(|frame| (frame.motion.t, frame.motion.position)),
        noise,
        seed,
        false,
    )
}

pub fn fitted(scene: &Scene, free: &str, data: &Measured) -> Fitted {
    let free = free
        .split_whitespace()
        .map(|key| Variable::find(key).unwrap())
        .collect();
    Fit {
        free,
        ..Fit::default()
    }
    .solve(scene, data, &Progress::default())
    .unwrap()
}

#[test]
fn the_truth_is_as_far_from_the_estimates_as_their_errors_say() {
    for (experiment, changes, truth, free, noise) in [
        (
            "flight",
            "aero.law=constant duration=1.3",
            "aero.drag=0.22 aero.lift=0.18 launch.azimuth_deg=140",
            "aero.drag aero.lift",
            0.01,
        ),
        (
            "flight",
            "duration=1.3",
            "air.wind.y=-3 launch.sidespin_rps=-5 launch.topspin_rps=2",
            "air.wind.y",
            0.005,
        ),
        (
            "table-tennis",
            "duration=0.6",
            "ball.restitution=0.92 launch.sidespin_rps=20 launch.position.x=0.1",
            "ball.restitution",
            0.001,
        ),
    ] {
        let (truth, mut scores) = (scene(experiment, &format!("{changes} {truth}")), Vec::new());
        for seed in 0..12 {
            let found = fitted(
                &scene(experiment, changes),
                free,
                &filmed(&truth, noise, seed),
            );
            assert_near(found.rms, noise * 3f64.sqrt(), 0.35 * noise);
            for key in free.split_whitespace().chain([
                "launch.speed",
                "launch.elevation_deg",
                "launch.azimuth_deg",
                "launch.position.y",
            ]) {
                let (estimate, variable) = (found.get(key).unwrap(), Variable::find(key).unwrap());
                scores
                    .push((estimate.value - variable.get(truth.settings()).unwrap()) / estimate.sd);
                assert!(
                    scores[scores.len() - 1].abs() < 4.0,
                    "{key}, seed {seed}: {estimate:?}"
                );
            }
        }
        assert_near(
            (scores.iter().map(|score| score * score).sum::<f64>() / scores.len() as f64).sqrt(),
            1.0,
            0.35,
        );
    }
}

/// A parabola from rest, as a video with this `clock` and `scale` gives it.
fn drop_with(clock: f64, scale: f64) -> Measured {
    noisy(
        (0..30)
            .map(|frame| f64::from(frame) / 60.0)
            .map(|t| (7.0 + t * clock, Vec3::z() * scale * (0.5 - 4.8 * t * t))),
        0.001,
        0,
        true,
    )
}

#[test]
fn a_drop_gives_its_gravity_wherever_its_zero_is() {
    let found = fitted(
        &scene("drop-test", "air.enabled=false"),
        "gravity",
        &drop_with(1.0, 1.0),
    );
    assert_near(found.get("gravity").unwrap().value, 9.6, 0.05);
    assert_eq!(found.warnings, [""; 0]);
}

#[test]
fn a_wrong_clock_or_scale_is_named_whether_or_not_gravity_is_free() {
    for (clock, scale) in [(2.0, 1.0), (1.0, 1.5), (1.0, -1.0)] {
        for free in ["gravity", ""] {
            assert_mentions(
                fitted(&scene("drop-test", ""), free, &drop_with(clock, scale))
                    .warnings
                    .join("\n"),
                &["clock", "scale"],
            );
        }
    }
}

#[test]
fn parameters_that_act_alike_cannot_be_told_apart() {
    let base = scene(
        "flight",
        "aero.law=constant launch.sidespin_rps=0 duration=1.3",
    );
    let found = fitted(&base, "aero.drag ball.mass", &filmed(&base, 0.005, 0));
    assert_mentions(
        found.warnings.join("\n"),
        &["cannot tell", "aero.drag", "ball.mass"],
    );
}

#[test]
fn the_skin_is_found_from_a_table_of_impacts_and_from_drops() {
    let skin = "ball.skin.stiffness=220000 ball.skin.loss_tangent=0.3";
    let impact = |(speed, bar): (f64, f64)| {
        let bounce = *run(
            "impact",
            &format!("{skin} launch.speed={speed} ball.pressure_bar={bar}"),
        )
        .bounces()
        .next()
        .unwrap();
        format!(
            "{speed};{};{};{};;\n",
            bar * 100.0,
            bounce.restitution,
            bounce.squash.unwrap().contact_time * 1e3
        )
    };
    let rows: String = [(8.0, 0.8), (15.0, 1.1), (25.0, 0.6)].map(impact).concat();
    let drop = format!(";;;;200;{}\n", 100.0 * rebound(&run("drop-test", skin)));
    let table = Measured::parse(&format!("Speed (m/s);Pressure (kPa);COR;Contact time (ms);Drop height (cm);Rebound (cm)\n{rows}{drop}")).unwrap();
    let found = fitted(&scene("impact", ""), "", &table);
    assert_near(found.get("ball.skin.stiffness").unwrap().value, 220e3, 15e3);
    assert_near(
        found.get("ball.skin.loss_tangent").unwrap().value,
        0.3,
        0.012,
    );
}

/// Backspin at 20 m/s, with a drag coefficient of 0.25 and a lift coefficient of 0.2.
const FLOATED: &str = "aero.law=constant aero.lift=0.2 launch.speed=20 launch.elevation_deg=30 launch.sidespin_rps=0 launch.topspin_rps=-8 duration=1.5 export.fps=40";

fn points_of(changes: &str) -> impl Iterator<Item = (f64, Vec3)> {
    Recording::of(&scene("flight", changes))
        .unwrap()
        .frames
        .into_iter()
        .map(|frame| (frame.motion.t, frame.motion.position))
}

#[test]
fn constant_coefficients_and_a_wind_are_found_from_the_default_scene() {
    let base = scene("flight", "aero.law=constant");
    let flat = fitted(
        &base,
        "aero.drag aero.lift",
        &noisy(points_of(FLOATED), 0.003, 0, true),
    );
    assert_near(flat.get("aero.lift").unwrap().value, 0.2, 0.003);
    let blown = format!(
        "{FLOATED} launch.topspin_rps=0 launch.sidespin_rps=7 launch.azimuth_deg=170 air.wind.x=3"
    );
    let fit = fitted(
        &base,
        "aero.drag aero.lift air.wind.x",
        &noisy(points_of(&blown), 0.003, 0, false),
    );
    let wind = fit.get("air.wind.x").unwrap();
    assert_near(wind.value, 3.0, 3.0 * wind.sd.min(0.3));
}

#[test]
fn a_wrong_clock_is_not_explained_away_by_spin() {
    for clock in [0.5, 1.2] {
        let data = noisy(
            points_of(FLOATED).map(|(t, place)| (t * clock, place)),
            0.003,
            0,
            true,
        );
        assert_mentions(
            fitted(&scene("flight", ""), "", &data).warnings.join("\n"),
            &["clock", "scale"],
        );
    }
}

#[test]
fn a_stray_point_is_left_out_and_is_no_bounce() {
    let strayed = points_of(FLOATED)
        .map(|(t, place)| (t, place + Vec3::z() * f64::from(u8::from(t == 1.25))));
    let found = fitted(
        &scene("flight", "aero.law=constant"),
        "aero.lift",
        &noisy(strayed, 0.003, 0, true),
    );
    assert_mentions(found.notices.join("\n"), &["t = 1.25 s", "never bounces"]);
    assert_near(found.get("launch.elevation_deg").unwrap().value, 30.0, 0.1);
}

#[test]
fn heavy_topspin_through_a_bounce_is_not_taken_for_another_spin() {
    for topspin in [35.0, 69.0, 100.0] {
        let truth = scene(
            "table-tennis",
            &format!(
                "launch.position=[0.1,-1.4,0.38] launch.speed=10 launch.elevation_deg=3 launch.topspin_rps={topspin} launch.sidespin_rps=10 duration=0.45 export.fps=200"
            ),
        );
        let found = fitted(&scene("table-tennis", ""), "", &filmed(&truth, 0.003, 1));
        assert_near(found.get("launch.topspin_rps").unwrap().value, topspin, 3.0);
        assert_near(found.rms, 0.003 * 3f64.sqrt(), 0.001);
    }
}

#[test]
fn a_fit_that_ends_on_a_limit_says_so_and_has_an_error() {
    let too_lively = Measured::parse("drop height,rebound\n2,1.95\n1,0.99").unwrap();
    let too_fast = noisy(
        (0..30)
            .map(|frame| f64::from(frame) / 100.0)
            .map(|t| (t, Vec3::new(0.0, 200.0 * t, 5.0 - 4.9 * t * t))),
        0.001,
        0,
        true,
    );
    for (base, free, data, key) in [
        (
            scene("drop-test", "ball.model=rigid"),
            "ball.restitution",
            too_lively,
            "ball.restitution",
        ),
        (
            scene("flight", "air.enabled=false"),
            "",
            too_fast,
            "launch.speed",
        ),
    ] {
        let found = fitted(&base, free, &data);
        assert_mentions(
            found.warnings.join("\n"),
            &[&format!("`{key}` is at its limit")],
        );
        assert!(found.get(key).unwrap().sd > 1e-4);
    }
}

#[test]
fn one_rebound_height_gives_the_loss() {
    let height = rebound(&run("drop-test", "ball.skin.loss_tangent=0.3"));
    for table in [
        format!("drop height,rebound\n2,{height}"),
        format!("Rebound height (m)\n{height}"),
    ] {
        for free in ["", "ball.skin.loss_tangent"] {
            let found = fitted(
                &scene("drop-test", ""),
                free,
                &Measured::parse(&table).unwrap(),
            );
            assert_eq!(found.parameters.len(), 1);
            assert_near(
                found.get("ball.skin.loss_tangent").unwrap().value,
                0.3,
                0.012,
            );
        }
    }
}

#[test]
fn a_table_of_bounces_that_no_one_ball_could_give_is_refused() {
    let parse = |rows| Measured::parse(&format!("drop height,rebound,temperature (°C)\n{rows}"));
    assert!(parse("2,1.4,20\n1,0.7,21").is_ok());
    assert!(parse("2,1.4,20 °C\n1,0.7,room").is_ok());
    assert_mentions(parse("2,1.4,20 °C\n2,1.2,5 °C").unwrap_err(), &["line 3"]);
    assert_mentions(
        parse("2,1.4,20\n2,1.2,5").unwrap_err(),
        &["line 3", "temperature"],
    );
    assert_mentions(
        parse("1.4,2,20").unwrap_err(),
        &["line 2", "above the drop"],
    );
    assert_mentions(parse("2,140,20").unwrap_err(), &["rebound (cm)"]);
}
