//! Drops and impacts on steel, and FIFA's three turf tests.

use super::{Figure, Source, contact, first, run, scene};
use crate::{Result, Summary};

/// m/s; then the ranges of restitution, contact time in ms and deformation in mm.
const IMPACTS: [(f64, [[f64; 2]; 3]); 4] = [
    (9.0, [[0.87, 0.92], [8.3, 8.6], [23.0, 30.0]]),
    (14.0, [[0.82, 0.85], [7.6, 7.9], [35.0, 40.0]]),
    (22.0, [[0.78, 0.80], [6.8, 7.5], [52.0, 56.0]]),
    (32.0, [[0.70, 0.77], [6.3, 7.0], [65.0, 72.0]]),
];

/// The height of the underside at the first apex of a drop.
fn rebound(changes: &str) -> Result<f64> {
    let scene = scene("drop-test", changes)?;
    Ok(first(&Summary::of(&scene)?, "apex")?.position.z - scene.settings().radius)
}

pub fn on_steel() -> Result<Vec<Figure>> {
    let (fifa, price) = (
        Source::Fitted("FIFA Quality Pro"),
        Source::Fitted("Price, Jones & Harland 2007"),
    );
    let mut figures = Vec::new();
    for model in ["shell", "rigid"] {
        figures.push(fifa.figure(
            format!("2 m drop on steel, {model}: rebound"),
            "m",
            [1.35, 1.55],
            rebound(&format!("ball.model={model}"))?,
        ));
    }
    for (speed, [restitution, time, deformation]) in IMPACTS {
        let (bounce, squash) = contact(
            &run(
                "impact",
                &format!("ball.pressure_bar=1 launch.speed={speed}"),
            )?,
            "steel",
        )?;
        let name = |what| format!("Impact at {speed} m/s: {what}");
        figures.extend([
            price.figure(name("restitution"), "", restitution, bounce.restitution),
            price.figure(name("contact time"), "ms", time, squash.contact_time * 1e3),
            price.figure(
                name("deformation"),
                "mm",
                deformation,
                squash.deformation * 1e3,
            ),
        ]);
    }
    Ok(figures)
}

pub fn on_turf() -> Result<Vec<Figure>> {
    let fifa = Source::Fitted("FIFA Quality Pro turf");
    let mut figures = Vec::new();
    for model in ["shell", "rigid"] {
        let changes = format!("ball.model={model}");
        let name = |what| format!("Turf, {model}: {what}");
        let angled = run("turf-bounce", &changes)?;
        let speed_in = angled
            .bounces()
            .next()
            .map_or(f64::NAN, |bounce| bounce.velocity_in.norm());
        figures.extend([
            fifa.figure(
                name("rebound from 2 m"),
                "m",
                [0.60, 0.85],
                rebound(&format!("{changes} ground.surface=turf"))?,
            ),
            fifa.figure(
                name("roll from 3.2 m/s"),
                "m",
                [4.0, 8.0],
                run("turf-roll", &changes)?.end.position.y,
            ),
            fifa.figure(
                name("speed kept at 50 km/h and 15°"),
                "%",
                [45.0, 60.0],
                100.0 * first(&angled, "bounce")?.velocity.norm() / speed_in,
            ),
        ]);
    }
    Ok(figures)
}
