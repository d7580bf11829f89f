//! How far a run's results belong to the solver: the same run at half the step, and on
//! another mesh.

use std::collections::HashMap;

use serde::Serialize;

use crate::physics::{EventKind, Squash};
use crate::scene::{BallModel, Key};
use crate::sport::Outcome;
use crate::{Result, Scene, Summary, Vec3};

/// One repeat of a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Repeat {
    /// The setting that differs, as `KEY=VALUE`.
    pub set: String,
    /// What became of the shot.
    pub outcome: Option<Outcome>,
    /// One for each result of the first run.
    pub changes: Vec<Change>,
}

/// How far one result moved.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    /// Such as `bounce 1 restitution`.
    pub result: String,
    /// SI.
    pub unit: &'static str,
    /// In the first run.
    pub value: f64,
    /// The repeat's value less that; `None` if the repeat has no such event.
    pub change: Option<f64>,
}

/// Repeats `scene`, whose result was `summary`, at half the step and, for a `shell` ball, on
/// the next finer mesh. At the finest step or mesh it goes the other way.
///
/// # Errors
/// A repeat that fails.
pub fn check(scene: &Scene, summary: &Summary) -> Result<Vec<Repeat>> {
    let settings = scene.settings();
    let (step, level) = (
        settings.solver.step_scale,
        f64::from(settings.ball.subdivisions),
    );
    let mut variants = vec![("solver.step_scale", [step / 2.0, step * 2.0])];
    if settings.ball.model == BallModel::Shell {
        variants.push(("ball.subdivisions", [level + 1.0, level - 1.0]));
    }
    let repeat = |(key, [finer, coarser]): (&str, [f64; 2])| {
        let offered = Key::find(key)?
            .kind()
            .limits()
            .is_some_and(|[low, high]| (low..=high).contains(&finer));
        let set = format!("{key}={}", if offered { finer } else { coarser });
        let mut varied = scene.clone();
        varied.assign(&[&set])?;
        let other = Summary::of(&varied)
            .map_err(|error| error.within(format_args!("the check at {set}")))?;
        let others: HashMap<_, _> = results(scene, &other)
            .into_iter()
            .map(|found| (found.result, found.value))
            .collect();
        let moved = |found: Change| Change {
            change: others.get(&found.result).map(|other| other - found.value),
            ..found
        };
        Ok(Repeat {
            set,
            outcome: other.outcome,
            changes: results(scene, summary).into_iter().map(moved).collect(),
        })
    };
    variants.into_iter().map(repeat).collect()
}

/// The numbers of a summary. Events are counted within their kind, so that those of two runs pair up.
fn results(scene: &Scene, summary: &Summary) -> Vec<Change> {
    let place = |at: Vec3| vec![("x", "m", at.x), ("y", "m", at.y), ("z", "m", at.z)];
    let mut results = Vec::new();
    let mut add = |of: &str, numbers: Vec<(&str, &'static str, f64)>| {
        results.extend(numbers.into_iter().map(|(name, unit, value)| Change {
            result: format!("{of} {name}"),
            unit,
            value,
            change: None,
        }));
    };
    let mut counts = HashMap::new();
    for event in summary.events.iter().filter(|event| event.ball == 0) {
        let motion = &event.motion;
        let mut numbers = vec![
            ("t", "s", motion.t),
            ("speed", "m/s", motion.velocity.norm()),
        ];
        match event.kind {
            EventKind::Apex => numbers.push(("z", "m", motion.position.z)),
            EventKind::Sensor { .. } | EventKind::Rolling => numbers.extend(place(motion.position)),
            EventKind::Ball {
                restitution,
                squash,
                ..
            } => {
                numbers.extend(place(motion.position));
                numbers.extend(impact(restitution, squash));
            }
            EventKind::Net(hit) => numbers.extend([
                ("depth", "m", hit.depth),
                ("peak_strain", "", hit.peak_strain),
                ("peak_tension", "N", hit.peak_tension),
            ]),
            EventKind::Bounce(bounce) => numbers.extend(impact(bounce.restitution, bounce.squash)),
        }
        let count = counts
            .entry(event.kind.name())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        add(&format!("{} {count}", event.kind.name()), numbers);
    }
    add("end", place(summary.end.position));
    add(
        "end",
        vec![
            ("speed", "m/s", summary.end.velocity.norm()),
            ("spin", "rad/s", summary.end.spin.norm()),
        ],
    );
    let solids = summary
        .end
        .solids
        .iter()
        .zip(scene.settings().solids.iter());
    for (solid, _) in solids.filter(|(_, settings)| settings.is_movable()) {
        add(
            &format!("end of {}", solid.name),
            place(solid.motion.position),
        );
    }
    results
}

fn impact(restitution: f64, squash: Option<Squash>) -> Vec<(&'static str, &'static str, f64)> {
    let numbers = [
        ("restitution", "", Some(restitution)),
        ("contact_time", "s", squash.map(|it| it.contact_time)),
        ("peak_force", "N", squash.map(|it| it.peak_force)),
        ("deformation", "m", squash.map(|it| it.deformation)),
        (
            "peak_acceleration",
            "m/s²",
            squash.and_then(|it| it.peak_acceleration),
        ),
        (
            "peak_angular_acceleration",
            "rad/s²",
            squash.and_then(|it| it.peak_angular_acceleration),
        ),
    ];
    (numbers.into_iter())
        .filter_map(|(name, unit, value)| Some((name, unit, value?)))
        .collect()
}
