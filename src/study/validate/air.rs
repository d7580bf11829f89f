//! Flights: spin decay, knuckling and altitude.

use super::{Figure, Source, first, run, scene, standard_deviation};
use crate::{Recording, Result, Vec3};

/// A rigid ball from 25 m, with nothing in its way to the goal line.
const TO_THE_LINE: &str = "venue=open ball.model=rigid ground.surface=none launch.position=[0,-25,0.11] duration=1.5 export.fps=500";
const KNUCKLING_SHOTS: u32 = 60;

/// Where the ball crosses y = 0, and the sideways forces on the way.
fn shot(changes: &str) -> Result<(Vec3, Vec<f64>)> {
    let frames = Recording::of(&scene("flight", &format!("{TO_THE_LINE} {changes}"))?)?.frames;
    let past = frames
        .partition_point(|frame| frame.motion.position.y < 0.0)
        .clamp(1, frames.len() - 1);
    let [before, after] = [past - 1, past].map(|index| frames[index].motion.position);
    Ok((
        before.lerp(&after, before.y / (before.y - after.y)),
        frames[..past].iter().map(|frame| frame.lift.x).collect(),
    ))
}

pub fn flights() -> Result<Vec<Figure>> {
    let lofted = scene("flight", "launch.elevation_deg=35")?;
    let apex = first(&crate::Summary::of(&lofted)?, "apex")?;
    let spin_lost =
        |spin: Vec3| 100.0 * (1.0 - spin.norm() / lofted.settings().launch().spin.norm());

    let knuckling = (0..KNUCKLING_SHOTS).map(|seed| {
        shot(&format!(
            "launch.speed=30 launch.sidespin_rps=0 aero.knuckle=1 seed={seed}"
        ))
    });
    let (crossings, forces): (Vec<_>, Vec<_>) = knuckling.collect::<Result<_>>()?;
    let sideways: Vec<f64> = crossings.iter().map(|crossing| crossing.x).collect();

    let curled = |altitude: f64| {
        shot(&format!(
            "launch.speed=34 launch.elevation_deg=14 launch.sidespin_rps=9.549 air.altitude={altitude}"
        ))
    };
    Ok(vec![
        Source::Fitted("Goff & Carré 2009").figure(
            "Spin lost by the apex of a 35° kick",
            "%",
            [4.0, 8.0],
            spin_lost(apex.spin),
        ),
        Source::Context("Asai 2020").figure(
            "Spin lost in 0.8 s",
            "%",
            [2.0; 2],
            spin_lost(run("flight", "duration=0.8")?.end.spin),
        ),
        Source::Fitted("Hong & Asai 2014").figure(
            "Knuckling at 30 m/s: SD of the side force",
            "N",
            [0.6, 3.1],
            standard_deviation(&forces.concat()),
        ),
        Source::Predicted("Hong & Asai 2014; Barber 2009").figure(
            "Knuckling: sideways SD at 25 m",
            "m",
            [0.13, 0.68],
            standard_deviation(&sideways),
        ),
        Source::Predicted("Kiratidis & Leinweber 2018, a simulation").widened(
            "Shift of a curled 25 m kick at 1,200 m altitude",
            "m",
            [[0.49, 0.82], [0.3, 0.9]],
            (curled(1200.0)?.0 - curled(0.0)?.0).norm(),
        ),
    ])
}
