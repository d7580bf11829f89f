//! The atmosphere, the wind and the aerodynamic forces.

use std::f64::consts::PI;

use kicklab::physics::aero::Air;
use kicklab::scene::Preset;
use kicklab::{Recording, Vec3};

use crate::support::*;

const LEVEL: &str = "gravity=0 ground.surface=none launch.elevation_deg=0 duration=1";

/// ½ρA/m in dry air at sea level and 20 °C, 1/m.
const AIR_PER_MASS: f64 = 0.5 * 1.2041 * PI * RADIUS * RADIUS / MASS;

#[test]
fn air_density_matches_the_standard_tables() {
    assert_near(Air::new(0.0, 15.0, 0.0).density, 1.2250, 2e-4);
    assert_near(Air::new(2000.0, 2.0, 0.0).density, 1.0065, 3e-4);
    assert_near(Air::new(0.0, 30.0, 1.0).density, 1.146, 1e-3);
    assert_near(Air::new(0.0, 15.0, 0.0).viscosity, 1.789e-5, 1e-8);
}

#[test]
fn constant_drag_slows_and_constant_lift_turns_a_ball_as_the_closed_forms_say() {
    for model in ["rigid", "shell"] {
        let constant = format!("{LEVEL} ball.model={model} aero.law=constant");
        let dragged = run(
            "flight",
            &format!("{constant} aero.drag=0.3 launch.sidespin_rps=0"),
        )
        .end;
        let rate = 0.3 * AIR_PER_MASS;
        assert_near(
            (dragged.position - Vec3::new(0.0, (1.0 + rate * 28.0).ln() / rate, RADIUS)).norm(),
            0.0,
            1e-3,
        );
        // Positive sidespin curls right, round a circle.
        let turned = run("flight", &format!("{constant} aero.drag=0 aero.lift=0.25")).end;
        let radius = 1.0 / (0.25 * AIR_PER_MASS);
        assert_near(
            turned.position.x,
            radius * (1.0 - (28.0 / radius).cos()),
            2e-3,
        );
    }
}

#[test]
fn wind_is_a_change_of_frame() {
    let calm = run("flight", LEVEL).end;
    let headwind = run("flight", &format!("{LEVEL} launch.speed=20 air.wind.y=-8")).end;
    assert_near(
        (headwind.position + Vec3::y() * 8.0 - calm.position).norm(),
        0.0,
        1e-9,
    );
}

#[test]
fn rifle_spin_gives_no_lift() {
    assert_near(
        run(
            "flight",
            &format!("{LEVEL} launch.sidespin_rps=0 launch.riflespin_rps=10"),
        )
        .end
        .position
        .x,
        0.0,
        1e-9,
    );
}

#[test]
fn drag_and_lift_follow_the_wind_tunnels() {
    let at = |preset: &str, speed: f64, spin: f64| {
        scene("flight", &format!("ball.preset={preset}"))
            .settings()
            .coefficients()
            .at(speed * Air::tunnel_reynolds_per_speed(), spin)
    };
    // Goff et al. 2026, which the Jabulani's curve was not fitted to.
    for (preset, speed, drag) in [
        ("jabulani", 11.89, 0.465),
        ("jabulani", 29.92, 0.148),
        ("trionda", 7.88, 0.527),
        ("trionda", 24.91, 0.21),
    ] {
        assert_near(at(preset, speed, 0.0).0, drag, 0.025);
    }
    // Goff & Carré 2010.
    [0.1, 0.3, 0.8].into_iter().for_each(|spin| {
        assert_near(
            at("football", 25.0, spin).0,
            0.4127 * spin.powf(0.3056),
            0.02,
        )
    });
    // Kray 2014, at Reynolds numbers of 462,000 and 206,000.
    assert_near(at("football", 31.6, 0.18).1, 0.27, 0.03);
    assert_near(at("football", 14.1, 0.12).1, -0.09, 0.03);
    for preset in &Preset::WORDS[..Preset::TableTennis as usize] {
        for (speed, spin) in [(0.0, 0.0), (0.01, 1e4), (1e3, 0.0), (1e3, 1e4)] {
            let (drag, lift) = at(preset, speed, spin);
            assert!(
                (0.1..0.6).contains(&drag) && (-0.15..0.35).contains(&lift),
                "{preset}: {drag} {lift}"
            );
        }
    }
}

#[test]
fn a_users_own_curves_replace_the_presets() {
    let own = scene(
        "flight",
        "aero.drag_curve=[[1e5,0.5],[3e5,0.1]] aero.lift_curve=[[0,0],[0.5,0.4]]",
    )
    .settings()
    .coefficients();
    assert_near(own.at(1.5e5, 0.0).0, 0.4, 1e-12);
    assert_near(own.at(9e5, 0.0).0, 0.1, 1e-12);
    assert_near(own.at(2e5, 0.25).1, 0.2, 1e-12);
}

#[test]
fn the_wind_has_its_profile_and_its_gusts() {
    let wind = scene("flight", "air.wind.x=5 air.wind_shear=0.2 air.gust=2")
        .settings()
        .to_model()
        .unwrap()
        .environment()
        .wind
        .clone();
    assert_near(wind.mean(8.0).x, 5.0 * 4f64.powf(0.2), 1e-12);
    let samples: Vec<f64> = (0..20_000)
        .map(|tick| wind.at(2.0, f64::from(tick) * 0.1).x - 5.0)
        .collect();
    assert_near(samples.iter().sum::<f64>() / 2e4, 0.0, 0.05);
    assert_near(
        (samples.iter().map(|gust| gust * gust).sum::<f64>() / 2e4).sqrt(),
        2.0,
        0.05,
    );
}

#[test]
fn knuckling_goes_with_the_seed_and_ends_above_two_turns_a_second() {
    let end = |changes: &str| run("flight", &format!("{LEVEL} aero.knuckle=1 {changes}")).end;
    assert_eq!(
        end("launch.sidespin_rps=0 seed=1"),
        end("launch.sidespin_rps=0 seed=1")
    );
    assert_ne!(
        end("launch.sidespin_rps=0 seed=1"),
        end("launch.sidespin_rps=0 seed=2")
    );
    assert_eq!(
        end("launch.sidespin_rps=2.3 seed=1"),
        end("launch.sidespin_rps=2.3 seed=2")
    );
}

#[test]
fn the_ledger_counts_the_winds_work() {
    for model in ["rigid", "shell"] {
        let frames = Recording::of(&scene(
            "flight",
            &format!("{LEVEL} ball.model={model} launch.speed=0 air.wind.x=20"),
        ))
        .unwrap()
        .frames;
        let end = frames[frames.len() - 1];
        assert!(end.ledger.outside_work > end.energy.motion && end.energy.motion > 1.0);
        assert_near(end.ledger_error, 0.0, 1e-3);
    }
}
