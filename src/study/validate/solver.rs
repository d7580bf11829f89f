//! Whether the answers belong to the ball or to the solver. These ranges are kicklab's own.

use super::{Figure, Source, contact, impact, impact_figures, run, scene, standard_deviation};
use crate::{Recording, Result};

/// The drop test from just above the plate, at the speed with which it arrives there.
const LANDING: &str =
    "launch.clearance=0.002 launch.speed=6.1 launch.elevation_deg=-90 duration=0.014";
const ORIENTATIONS: u32 = 24;

/// Restitution, and the degrees by which the bounce leaves the vertical.
fn landing(changes: &str) -> Result<(f64, f64)> {
    let summary = run("drop-test", &format!("{LANDING} {changes}"))?;
    let velocity = summary.end.velocity;
    Ok((
        contact(&summary, "steel")?.0.restitution,
        velocity.xy().norm().atan2(velocity.z).to_degrees(),
    ))
}

fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, f64::max)
}

/// Bar and m/s; then the restitution, the contact time in ms, the deformation in mm and the peak force.
const AXISYMMETRIC: [([f64; 2], [f64; 4]); 3] = [
    ([0.1, 3.0], [0.848, 14.5, 14.2, 298.0]),
    ([0.6, 15.0], [0.799, 8.38, 42.1, 2490.0]),
    ([1.0, 32.0], [0.735, 6.45, 68.9, 6400.0]),
];

/// The default mesh against another solver of the same law.
pub fn shell_law() -> Result<Vec<Figure>> {
    let (source, mut figures) = (Source::Exact("An axisymmetric solver"), Vec::new());
    for ([bar, speed], expected) in AXISYMMETRIC {
        let found = impact(&format!("ball.pressure_bar={bar} launch.speed={speed}"))?;
        let case = format!("Shell at {bar} bar and {speed} m/s");
        figures.extend(impact_figures(
            [source; 2],
            &case,
            (&expected, &[0.03, 0.03, 0.08]),
            found,
        ));
    }
    Ok(figures)
}

pub fn convergence() -> Result<Vec<Figure>> {
    let own = Source::OwnBound;
    let half_step = landing("solver.step_scale=0.5")?.0 - landing("")?.0;
    let refined = landing("ball.subdivisions=3")?.0 - landing("")?.0;
    let turned = (0..ORIENTATIONS).map(|turn| {
        landing(&format!(
            "launch.orientation_deg=[{},{},0]",
            turn * 47 % 180,
            turn * 29 % 180
        ))
    });
    let (restitutions, angles): (Vec<_>, Vec<_>) = turned.collect::<Result<_>>()?;

    let kick = Recording::of(&scene("free-kick", "")?)?.frames;
    let unexplained =
        greatest(kick.iter().map(|frame| frame.ledger_error.abs())) / kick[0].energy.motion;
    let flown = |model: &str| {
        run("flight", &format!("ball.model={model} duration=1.2"))
            .map(|summary| summary.end.position)
    };
    Ok(vec![
        own.figure(
            "Drop restitution: change at half the step",
            "",
            [0.0, 0.005],
            half_step.abs(),
        ),
        own.figure(
            "Drop restitution: change on the finest mesh",
            "",
            [0.0, 0.02],
            refined.abs(),
        ),
        own.figure(
            "Drop restitution: SD over orientations",
            "",
            [0.0, 0.005],
            standard_deviation(&restitutions),
        ),
        own.figure(
            "Drop: most sideways bounce over orientations",
            "°",
            [0.0, 1.0],
            greatest(angles),
        ),
        own.figure(
            "Free kick: worst ledger error over the launch energy",
            "%",
            [0.0, 1.0],
            100.0 * unexplained,
        ),
        own.figure(
            "Flight: shell from rigid after 26 m",
            "mm",
            [0.0, 20.0],
            (flown("shell")? - flown("rigid")?).norm() * 1e3,
        ),
    ])
}
