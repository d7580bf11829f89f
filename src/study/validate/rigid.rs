//! The rigid balls of table tennis, tennis, pool and snooker, and the arcade and disc rules.

use std::f64::consts::TAU;

use super::{Figure, Source, first, rebound, run};
use crate::physics::{EventKind, Motion};
use crate::{Error, Result, Scene, Summary, Vec3};

/// Mathavan's collisions: the cue ball's speed, m/s, and the cut; then both speeds and the cue
/// ball's angle, once they roll again.
const COLLISIONS: [[f64; 5]; 3] = [
    [1.539, 33.83, 0.816, 0.836, 35.96],
    [1.364, 40.52, 0.925, 0.7, 30.5],
    [0.942, 18.05, 0.365, 0.581, 29.86],
];
const IDEAL: &str = "ball.restitution=1 ball.friction=0 ground.rolling=0";

fn degrees_between(a: Vec3, b: Vec3) -> f64 {
    a.xy().angle(&b.xy()).to_degrees()
}

pub fn rackets() -> Result<Vec<Figure>> {
    let (cross, closed) = (Source::Fitted("Cross"), Source::Exact("Closed form"));
    let kept = |ball: &str| -> Result<f64> {
        let gripping = format!(
            "ball.preset={ball} air.enabled=false ground.surface=concrete launch.clearance=0.001 launch.speed=3 launch.elevation_deg=-60 duration=0.01"
        );
        Ok(first(&run("drop-test", &gripping)?, "bounce")?.velocity.y / 1.5)
    };
    let off_table = |topspin: f64| -> Result<f64> {
        let summary = run(
            "table-tennis",
            &format!(
                "launch.position=[0,-1,0.021] launch.speed=4 launch.elevation_deg=-78 launch.topspin_rps={topspin} duration=0.01"
            ),
        )?;
        Ok(first(&summary, "bounce")?.velocity.y / (4.0 * 78f64.to_radians().cos()))
    };
    // A ball that slides all through the bounce gains or loses μ(1 + e) times its normal speed.
    let (down, along) = 78f64.to_radians().sin_cos();
    let skid = 0.25 * (1.98 - 0.02 * 4.0 * down) * down / along;
    let mut figures = vec![
        Source::Predicted("ITTF Law 2.1.3").widened(
            "Table tennis: rebound from 30 cm",
            "cm",
            [[23.0; 2], [23.0, 25.0]],
            100.0 * rebound("ball.preset=table-tennis ground.surface=table launch.clearance=0.3")?,
        ),
        // The drag is taken from these same sources.
        Source::Fitted("Sakai 2016; Conti et al. 2026").widened(
            "Table tennis: terminal speed",
            "m/s",
            [[8.5, 9.1], [8.4, 9.2]],
            run(
                "drop-test",
                "ball.preset=table-tennis ground.surface=none duration=8",
            )?
            .end
            .velocity
            .norm(),
        ),
        closed.near(
            "Table tennis: speed along the table after heavy topspin",
            "× before",
            [1.0 + skid, 0.02],
            off_table(100.0)?,
        ),
        closed.near(
            "Table tennis: the same after heavy backspin",
            "× before",
            [1.0 - skid, 0.02],
            off_table(-100.0)?,
        ),
        closed.near(
            "A gripping shell keeps",
            "× speed",
            [0.6, 1e-3],
            kept("table-tennis")?,
        ),
        closed.near(
            "A gripping solid ball keeps",
            "× speed",
            [5.0 / 7.0, 1e-3],
            kept("pool")?,
        ),
    ];
    for model in ["rigid", "shell"] {
        let drop = rebound(&format!(
            "ball.preset=tennis ball.model={model} ground.surface=concrete launch.clearance=2.54"
        ))?;
        figures.push(Source::Fitted("ITF").figure(
            format!("Tennis, {model}: rebound from 254 cm"),
            "cm",
            [135.0, 147.0],
            100.0 * drop,
        ));
    }
    for (surface, restitution) in [("clay", 0.9), ("hard", 0.81), ("grass", 0.75)] {
        let summary = run(
            "tennis",
            &format!(
                "ground.surface={surface} launch.clearance=0.001 launch.speed=30 launch.elevation_deg=-16 duration=0.01"
            ),
        )?;
        let found = summary
            .bounces()
            .next()
            .map_or(0.0, |bounce| bounce.restitution);
        figures.push(cross.near(
            format!("Tennis: glancing restitution on {surface}"),
            "",
            [restitution, 0.02],
            found,
        ));
    }
    Ok(figures)
}

/// A cue ball at `speed` that rolls, or is stunned, into a ball at a `cut` in degrees.
fn cut_shot(table: &str, speed: f64, cut: f64, rolls: bool, changes: &str) -> Result<Summary> {
    let radius = Scene::experiment(table)?.settings().ball.radius;
    let ([x, y], spin) = (
        [cut.to_radians().sin(), cut.to_radians().cos()].map(|part| 2.0 * radius * part),
        f64::from(u8::from(rolls)) * speed / radius / TAU,
    );
    run(
        table,
        &format!(
            r#"launch.position=[0,-0.0001,{radius}] launch.speed={speed} launch.topspin_rps={spin} others=[{{"position":[{x},{y},{radius}]}}] duration=0.6 {changes}"#
        ),
    )
}

/// A ball's motion as it first rolls after the collision.
fn rolling_again(summary: &Summary, ball: usize) -> Result<Motion> {
    let mut later = summary
        .events
        .iter()
        .skip_while(|event| event.kind.name() != "ball");
    let found = later.find(|event| event.ball == ball && event.kind == EventKind::Rolling);
    found
        .map(|event| event.motion)
        .ok_or_else(|| Error::Failed("a validation ball never rolled".into()))
}

pub fn cues() -> Result<Vec<Figure>> {
    let (closed, mathavan) = (
        Source::Exact("Closed form"),
        Source::Predicted("Mathavan et al. 2009"),
    );
    let stunned = cut_shot("pool", 2.0, 30.0, false, &format!("{IDEAL} duration=0.001"))?.end;
    let half_ball = rolling_again(&cut_shot("pool", 1.0, 30.0, true, IDEAL)?, 0)?;
    let mut figures = vec![
        closed.near(
            "Pool: a stunned ball rolls at",
            "× speed",
            [5.0 / 7.0, 1e-3],
            first(&run("pool", "launch.speed=2")?, "rolling")?
                .velocity
                .y
                / 2.0,
        ),
        closed.near(
            "Pool: ideal balls part at",
            "°",
            [90.0, 0.01],
            degrees_between(stunned.velocity, stunned.others[0].velocity),
        ),
        closed.near(
            "Pool: a rolling half-ball hit deflects",
            "°",
            [33.67, 0.01],
            degrees_between(half_ball.velocity, Vec3::y()),
        ),
    ];
    for [speed, cut, cue_speed, object_speed, angle] in COLLISIONS {
        let summary = cut_shot("snooker", speed, cut, true, "")?;
        let (cue, object, name) = (
            rolling_again(&summary, 0)?,
            rolling_again(&summary, 1)?,
            format!("Snooker, {speed} m/s at {cut}°"),
        );
        figures.extend([
            mathavan.near(
                format!("{name}: cue ball"),
                "m/s",
                [cue_speed, 0.13 * cue_speed],
                cue.velocity.norm(),
            ),
            mathavan.near(
                format!("{name}: object ball"),
                "m/s",
                [object_speed, 0.13 * object_speed],
                object.velocity.norm(),
            ),
            mathavan.near(
                format!("{name}: deflection"),
                "°",
                [angle, 5.0],
                degrees_between(cue.velocity, Vec3::y()),
            ),
        ]);
    }
    for speed in [0.5, 1.0, 1.5, 2.0, 2.5] {
        let summary = run(
            "snooker",
            &format!(
                "launch.position.y=1.758 launch.speed={speed} launch.topspin_rps={} duration=0.02",
                speed / 0.02625 / TAU
            ),
        )?;
        let measured = -0.0877 * speed * speed + 1.131 * speed - 0.0953;
        // The cushion's restitution and friction are these authors' own fit to such rebounds.
        figures.push(Source::Fitted("Mathavan et al. 2009").near(
            format!("Snooker: off the cushion from {speed} m/s"),
            "m/s",
            [measured, 0.1 * measured],
            first(&summary, "bounce")?.velocity.norm(),
        ));
    }
    Ok(figures)
}

/// One arcade update against the printed equations, and the worst of many cuts between two discs.
pub fn arcade_and_discs() -> Result<Vec<Figure>> {
    let updated = run(
        "arcade-tennis",
        &format!(
            "launch.speed=25 launch.elevation_deg=0 arcade.spin=[0.15,0.5,0.3] duration={}",
            1.0 / 60.0
        ),
    )?
    .end
    .velocity;
    let pushed = Vec3::new(0.15 * 0.08 / 60.0, 25.0, -(9.81 + 0.5 * 0.1) / 60.0);
    let arcade = Source::Exact("The game's equations").widened(
        "Arcade: error in one update",
        "nm/s",
        [[0.0; 2], [0.0, 1.0]],
        1e9 * (updated - pushed / (1.0 + 0.02 * pushed.norm() / 60.0)).norm(),
    );
    let mut worst = 0f64;
    for cut in (-17..=17).map(|step| 5.0 * f64::from(step)) {
        let end = cut_shot(
            "pool",
            1.0,
            cut,
            false,
            "ball.model=disc disc.friction=0 duration=0.1",
        )?
        .end;
        let (first, second) = (end.velocity, end.others[0].velocity);
        worst = worst
            .max((first + second - Vec3::y()).norm())
            .max((first.norm_squared() + second.norm_squared() - 1.0).abs());
    }
    let discs = Source::Exact("Closed form").widened(
        "Discs: worst change of energy or momentum",
        "× 1e-9",
        [[0.0; 2], [0.0, 1.0]],
        1e9 * worst,
    );
    Ok(vec![arcade, discs])
}
