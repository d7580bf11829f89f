//! Fits a launch to a measured track.
//!
//! The unknowns are the position, velocity and spin at the track's first point, as vectors, so
//! that a ball at rest is no special case. The fit starts on the first flight and takes in one
//! bounce after another. A track without bounces meets no ground, wherever its zero is.

use nalgebra::DMatrix;

use super::errors::{covariance, judge};
use super::guess::{self, Parabola};
use super::plausibility::{poor_fit, unphysical_fall, unphysical_value};
use super::tracker::{FREED, LIFTED, LOOSE_SPIN, POSITION, SPIN, Tracker, VELOCITY};
use super::window::window;
use super::{Fit, Fitted, Residual, span, starting_value};
use crate::record::Progress;
use crate::record::import::{Sample, Track};
use crate::scene::launch::{LAUNCH_KEYS, launch_variables};
use crate::scene::{AXES, AeroLaw, BallModel, Variable};
use crate::{Error, Result, Scene, Vec3};

pub(super) fn fit(fit: &Fit, scene: &Scene, track: &Track, progress: &Progress) -> Result<Fitted> {
    let mut notices = track.notices.clone();
    let mut samples = window(fit, track, &mut notices)?;
    if let Some(hit) = guess::first_hit(&samples)
        .filter(|&hit| hit >= 6 && scene.settings().venue.cue_table().is_none())
    {
        notices.push(format!("something turns the ball back {:.3} s in, so the fit ends there; use --from for the rest", samples[hit].t));
        samples.truncate(hit);
    }
    let free: Vec<Variable> = fit
        .free
        .iter()
        .filter(|variable| !LAUNCH_KEYS.contains(&variable.key.as_str()))
        .cloned()
        .collect();
    let (bounces, is_level) = (guess::bounces(&samples), guess::is_level(&samples));
    let touches_ground =
        (is_level || !bounces.is_empty()) && scene.settings().ground != crate::scene::Ground::None;
    let mut scene = scene.clone();
    scene.set("", serde_json::json!({ "striker.shape": "none", "arcade.target": null, "wall.players": 0, "others": [], "crowd.balls": 0 }))?;
    scene.set("duration", samples[samples.len() - 1].t.max(1e-4))?;
    if !touches_ground {
        scene.set("ground.surface", "none")?;
    }
    let settings = scene.settings();

    // Each stage ends just short of a bounce.
    let mut counts: Vec<usize> = bounces
        .iter()
        .copied()
        .filter(|&count| count >= 3)
        .chain([samples.len()])
        .collect();
    counts.dedup();
    let first_flight = &samples[..counts[0]];
    let parabola = Parabola::through(first_flight);
    let fall_warning = (!is_level && bounces.first().is_none_or(|&first| first >= 3))
        .then(|| unphysical_fall(&parabola, &scene, first_flight))
        .flatten();
    let lifted = match bounces.first() {
        _ if !touches_ground => 0.0,
        Some(&low) => settings.radius - guess::contact_height(&samples, low),
        None => settings.radius - samples[0].position.z,
    };
    let mut start = [parabola.position, parabola.velocity, Vec3::zeros()]
        .iter()
        .flatten()
        .copied()
        .chain([lifted])
        .collect::<Vec<f64>>();
    if is_level && touches_ground {
        (start[POSITION + 2], start[VELOCITY + 2]) = (samples[0].position.z, 0.0);
    }
    start.extend(free.iter().map(|variable| starting_value(variable, &scene)));

    let speed = parabola.velocity.norm().max(1.0);
    let lifts = settings.air_enabled && settings.model != BallModel::Lattice;
    let is_constant = settings.aero_law == AeroLaw::Constant && !touches_ground;
    let shows_spin = settings.model != BallModel::Disc && (touches_ground || lifts);
    let is_unknown = |&index: &usize| match index {
        POSITION | VELOCITY => !track.is_flat,
        _ if index == POSITION + 2 || index == VELOCITY + 2 => !(is_level && touches_ground),
        SPIN => shows_spin,
        _ if (SPIN..LIFTED).contains(&index) => shows_spin && !track.is_flat,
        LIFTED => touches_ground && !is_level,
        _ => true,
    };
    let unknowns: Vec<usize> = (0..start.len()).filter(is_unknown).collect();
    let scales = [1.0, speed, LOOSE_SPIN * speed / settings.radius]
        .into_iter()
        .flat_map(|scale| [scale; 3])
        .chain([1.0])
        .chain(free.iter().map(span))
        .collect();
    let mut tracker = Tracker {
        scene: scene.with_rigid_stand_in(),
        free: &free,
        axes: if track.is_flat { &[1, 2] } else { &[0, 1, 2] },
        noise: guess::noise(&samples).z.max(1e-7),
        is_constant,
        touches_ground,
        scales,
        samples,
        step_scale: 1.0,
        progress,
    };
    let count = tracker.samples.len();
    tracker
        .path(&start, 1)
        .map_err(|error| error.within("the track's start"))?;
    let swerve = parabola
        .velocity
        .cross(&(parabola.acceleration + Vec3::z() * settings.gravity));
    let axis = swerve
        .try_normalize(1e-9)
        .filter(|_| !track.is_flat && !is_level)
        .or(parabola.velocity.cross(&Vec3::z()).try_normalize(1e-9))
        .unwrap_or(Vec3::x());
    let failed = || {
        Error::Failed(
            "the model cannot be run along this track; check its units and the scene's ball".into(),
        )
    };
    let (rough, counts) = tracker.rough(&counts);
    let mut found = rough
        .search(&start, axis, &unknowns, &counts)
        .ok_or_else(failed)?;
    // A constant lift acts the same with itself and the spin both reversed.
    let lift = free
        .iter()
        .position(|variable| variable.key == "aero.lift")
        .map(|index| FREED + index);
    if let Some(lift) = lift.filter(|&lift| is_constant && found.values[lift] < 0.0) {
        [SPIN, SPIN + 1, SPIN + 2, lift]
            .into_iter()
            .for_each(|index| found.values[index] *= -1.0);
    }
    // A shell flies as its stand-in does, and bounces in its own way.
    if touches_ground {
        tracker.scene = scene.clone();
    }
    let (solution, jacobian) = tracker
        .improve(&found.values, &unknowns, count, true)
        .ok_or_else(failed)?;
    let (all, measured) = (&solution.values, count * tracker.axes.len());
    let squares: f64 = solution.residuals[..measured]
        .iter()
        .map(|miss| miss * miss)
        .sum();
    let noise = (squares / measured.saturating_sub(unknowns.len()).max(1) as f64)
        .sqrt()
        .max(1e-9);

    let mut jacobian = jacobian.ok_or_else(failed)?;
    jacobian
        .rows_mut(measured, 3)
        .scale_mut(noise / tracker.noise);
    let of_unknowns = covariance(
        &jacobian,
        noise,
        &unknowns
            .iter()
            .map(|&index| tracker.scales[index])
            .collect::<Vec<_>>(),
    );
    let values = tracker.launch(all);
    let is_reported = |&index: &usize| match index {
        0 | 5 => !track.is_flat,
        6 => shows_spin,
        7 | 8 => shows_spin && !track.is_flat,
        _ => true,
    };
    let reported: Vec<usize> = (0..values.len()).filter(is_reported).collect();
    // How the keys move with the unknowns carries the errors over to them.
    let slopes = DMatrix::from_fn(reported.len(), unknowns.len(), |key, unknown| {
        let (index, mut moved) = (unknowns[unknown], all.clone());
        let nudge = tracker.scales[index] * 1e-7;
        moved[index] += nudge;
        let change = tracker.launch(&moved)[reported[key]] - values[reported[key]];
        if index >= FREED {
            f64::from(u8::from(reported[key] + FREED == index + LAUNCH_KEYS.len()))
        } else {
            change / nudge
        }
    });
    let variables: Vec<Variable> = tracker
        .variables()
        .enumerate()
        .filter(|(index, _)| is_reported(index))
        .map(|(_, variable)| variable.clone())
        .collect();
    let shown: Vec<f64> = reported.iter().map(|&index| values[index]).collect();
    let (parameters, mut warnings) = judge(
        &variables,
        &shown,
        &(&slopes * of_unknowns * slopes.transpose()),
        reported.len() - free.len(),
    );
    let most_spin = 1.7 * settings.slider(LAUNCH_KEYS[6], launch_variables()[6].slider)[1];
    let rms = (squares / count as f64).sqrt();
    let unphysical = parameters
        .iter()
        .find_map(|(key, estimate)| unphysical_value(key, *estimate, most_spin));
    warnings.extend(
        unphysical
            .or(fall_warning)
            .or_else(|| poor_fit(rms, &tracker.samples)),
    );
    notices.extend((is_constant && shows_spin).then(|| {
        "with a constant lift coefficient the track shows the spin's axis, and not its size".into()
    }));
    notices.push(match touches_ground {
        true => format!("the track meets the ground, which was fitted at its z = {:.4} m; heights are given from there", -all[LIFTED]),
        false => "the track never bounces, so it was fitted without a ground".into(),
    });

    let lift = Vec3::z() * all[LIFTED];
    let beside = |(place, sample): (Vec3, &Sample)| {
        let Sample { t, position } = *sample;
        tracker.axes.iter().map(move |&axis| Residual {
            quantity: AXES[axis],
            at: t,
            measured: (position + lift)[axis],
            model: (place + lift)[axis],
        })
    };
    Ok(Fitted {
        rms,
        residuals: tracker
            .path(all, count)?
            .into_iter()
            .zip(&tracker.samples)
            .flat_map(beside)
            .collect(),
        scene: tracker.scene_with(&scene, all),
        parameters,
        warnings,
        notices,
    })
}
