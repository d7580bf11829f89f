//! Drops and impacts on steel, FIFA's three turf tests, and bounces in a match.

use super::{Figure, Source, first, impact, rebound, run};
use crate::{Result, Scene};

/// m/s; then the ranges of restitution, contact time in ms and deformation in mm.
const IMPACTS: [(f64, [[f64; 2]; 3]); 4] = [
    (9.0, [[0.87, 0.92], [8.3, 8.6], [23.0, 30.0]]),
    (14.0, [[0.82, 0.85], [7.6, 7.9], [35.0, 40.0]]),
    (22.0, [[0.78, 0.80], [6.8, 7.5], [52.0, 56.0]]),
    (32.0, [[0.70, 0.77], [6.3, 7.0], [65.0, 72.0]]),
];

/// The medians of a match ball's tracked bounces: a flight's first, which is run without spin, and
/// the later ones, which are run rolling. Each has m/s, degrees, the level speed kept and the restitution.
const MATCH_BOUNCES: [(&str, bool, [f64; 4]); 2] = [
    ("first", false, [11.2, 18.0, 0.81, 0.75]),
    ("later", true, [6.5, 21.0, 0.95, 0.68]),
];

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
        let found = impact(&format!("ball.pressure_bar=1 launch.speed={speed}"))?;
        let name = |what| format!("Impact at {speed} m/s: {what}");
        figures.extend([
            price.figure(name("restitution"), "", restitution, found[0]),
            price.figure(name("contact time"), "ms", time, found[1]),
            price.figure(name("deformation"), "mm", deformation, found[2]),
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

pub fn on_match_grass() -> Result<Vec<Figure>> {
    let (tracked, mut figures) = (
        Source::Fitted("Hawk-Eye tracking, in PySport's kloppy"),
        Vec::new(),
    );
    for model in ["shell", "rigid"] {
        for (which, rolls, [speed, angle, kept, restitution]) in MATCH_BOUNCES {
            let level = speed * angle.to_radians().cos();
            let topspin = f64::from(rolls) * level
                / Scene::default().settings().ball.radius
                / std::f64::consts::TAU;
            let summary = run(
                "turf-bounce",
                &format!(
                    "ball.model={model} ground.surface=match-grass launch.clearance=0.002 launch.speed={speed} \
                 launch.elevation_deg=-{angle} launch.topspin_rps={topspin} duration=0.05"
                ),
            )?;
            let name = |what| format!("Match grass, {model}, a {which} bounce: {what}");
            let bounced = summary
                .bounces()
                .next()
                .map_or(0.0, |bounce| bounce.restitution);
            figures.extend([
                tracked.near(
                    name("level speed kept"),
                    "",
                    [kept, 0.05],
                    first(&summary, "bounce")?.velocity.y / level,
                ),
                tracked.near(name("restitution"), "", [restitution, 0.05], bounced),
            ]);
        }
    }
    Ok(figures)
}
