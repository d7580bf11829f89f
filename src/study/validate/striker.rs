//! Kicks and headers.

use std::f64::consts::TAU;

use super::{Figure, Source, contact, run};
use crate::Result;

/// The offset in mm, and the ball's m/s and rev/s.
const OFF_CENTRE: [[f64; 3]; 4] = [
    [0.0, 26.0, 1.9],
    [40.0, 23.1, 4.0],
    [60.0, 20.7, 6.9],
    [80.0, 18.5, 10.5],
];

pub fn kicks() -> Result<Vec<Figure>> {
    let two_deviations =
        |mean: f64, deviation: f64| [mean - 2.0 * deviation, mean + 2.0 * deviation];
    let kick = run("instep-kick", "")?;
    let (_, squash) = contact(&kick, "foot")?;
    let (dorge, shinkai, asai) = (
        "Dörge et al. 2002",
        "Shinkai et al. 2009",
        Source::Context("Asai et al. 2002, a simulation"),
    );
    // Shinkai's foot speed is not known here, and deformation and force grow with it.
    let mut figures = vec![
        Source::Fitted(dorge).figure(
            "Kick at 18.6 m/s: ball speed, ± 2 SD",
            "m/s",
            two_deviations(24.7, 2.5),
            kick.end.velocity.norm(),
        ),
        Source::Fitted(shinkai).figure(
            "Kick: contact time, ± 2 SD",
            "ms",
            two_deviations(9.0, 0.4),
            squash.contact_time * 1e3,
        ),
        Source::Context(shinkai).figure(
            "Kick: deformation, ± 2 SD",
            "mm",
            two_deviations(62.0, 6.0),
            squash.deformation * 1e3,
        ),
        Source::Context(shinkai).figure(
            "Kick: peak force, ± 2 SD",
            "N",
            two_deviations(2926.0, 509.0),
            squash.peak_force,
        ),
    ];
    for [offset, speed, spin] in OFF_CENTRE {
        let end = run(
            "instep-kick",
            &format!("striker.offset_side={}", offset / 1e3),
        )?
        .end;
        let name = |what| format!("Kick {offset} mm off centre: {what}");
        figures.push(asai.figure(name("speed"), "m/s", [speed; 2], end.velocity.norm()));
        figures.push(asai.figure(name("spin"), "rev/s", [spin; 2], end.spin.norm() / TAU));
    }
    Ok(figures)
}

pub fn headers() -> Result<Vec<Figure>> {
    let peak = |bar: f64| {
        contact(&run("header", &format!("ball.pressure_bar={bar}"))?, "head")
            .map(|(_, squash)| squash.peak_force)
    };
    let relief = 100.0 * (1.0 - peak(0.4)? / peak(0.8)?);
    // They measured heads on necks; the head here is a free mass.
    let source = Source::Predicted("Shewchenko et al. 2005");
    Ok(vec![source.figure(
        "Header: fall in peak force at half the pressure",
        "%",
        [10.0, 31.0],
        relief,
    )])
}
