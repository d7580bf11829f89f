//! Fits a launch to a measured track, as far as the model can follow it.
//!
//! The track is cut at the first contact with anything but the ground or a fixed solid: by its kinks
//! before the fit, and by the fit's residuals afterwards. One without bounces meets no ground, wherever its
//! zero is.

use super::contacts::{Contacts, Cut, Ending, Rebound};
use super::estimates::{TOPSPIN, estimates};
use super::guess::{self, Parabola};
use super::plausibility::{poor_fit, unphysical_fall, unphysical_value};
use super::setup::{Flights, Setup};
use super::solids;
use super::solve::{Halt, MOST_SCATTERS, Solved};
use super::trajectory_fit::{SPIN, Z_OFFSET};
use super::window::window;
use super::{Fit, Fitted, Residual};
use crate::error::bad_input;
use crate::record::Progress;
use crate::record::import::{Sample, Track};
use crate::scene::launch::{LAUNCH_KEYS, launch_variables};
use crate::scene::{AXES, BallModel, Settings, StrikerShape, Variable};
use crate::{Result, Scene, Vec3};

/// A bounce that is off by less than this share of the speed is near enough the scene's.
const NEAR_ENOUGH: f64 = 0.03;

pub(super) fn fit(fit: &Fit, scene: &Scene, track: &Track, progress: &Progress) -> Result<Fitted> {
    let mut notices = track.notices.clone();
    let window = window(fit, track, &mut notices)?;
    let is_freed = |variable: &&Variable| !LAUNCH_KEYS.contains(&variable.key.as_str());
    let free: Vec<Variable> = fit.free.iter().filter(is_freed).cloned().collect();
    notices.extend((scene.settings().striker.shape != StrikerShape::None).then(|| {
        "the scene's striker was left out, so the launch is the ball's own at the track's first point".into()
    }));
    let mut scene = scene.clone();
    scene.set("", serde_json::json!({ "striker.shape": "none", "arcade.target": null, "wall.players": 0, "others": [], "nets": [], "crowd.balls": 0 }))?;

    let among_solids = solids::contacts(&window.samples, &scene)?;
    let meets_solids = among_solids.is_some();
    if let Some(Variable { key, .. }) = free.iter().find(|it| it.parameter.list().is_some()) {
        let reason = match &among_solids {
            None => Some("the track shows no bounce near any of the scene's fixed solids; give it in the scene's axes, and place the solid roughly".into()),
            Some(Contacts { rebounds, cut }) => cut.filter(|_| rebounds.is_empty()).map(|cut| window.why_it_ends(cut)),
        };
        if let Some(reason) = reason {
            return Err(bad_input!("`{key}` cannot be fitted, as {reason}"));
        }
    }
    if !meets_solids {
        notices.extend((!scene.settings().solids.is_empty()).then(|| {
            "the track shows no bounce near the scene's fixed solids, so all solids were left out".into()
        }));
        scene.set("solids", serde_json::json!([]))?;
    }
    let Contacts {
        mut rebounds,
        mut cut,
    } = among_solids.unwrap_or_else(|| Contacts::of(&window.samples, scene.settings()));
    if let Some(first) = rebounds
        .first()
        .filter(|first| first.count < 3 && scene.settings().ball.model.is_soft())
    {
        return Err(bad_input!(
            "the track begins as the soft ball lands, so it does not show the launch; pick the flight after it with --from {:.3}",
            window.start + window.samples[first.after].t + 1e-3
        ));
    }
    let usable = &window.samples[..cut.map_or(window.samples.len(), |cut| cut.count)];
    cut = last_soft_flight(usable, &rebounds, scene.settings(), meets_solids).or(cut);
    loop {
        let samples = window.before(cut)?;
        rebounds.retain(|rebound| rebound.after < samples.len());
        let flights = Flights {
            samples,
            rebounds: &rebounds,
            is_flat: track.is_flat,
            meets_solids,
        };
        let mut setup = flights.set_up(&scene, &free, progress)?;
        match setup.solve() {
            Ok(solved) => {
                notices.extend(cut.map(|cut| window.why_it_ends(cut)));
                return report(&flights, &setup, &solved, notices);
            }
            Err(Halt::At(t, ending)) => cut = Some(flights.cut_before(t, ending)),
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
}

/// Where a soft ball makes the first bounce that is not fitted, if it does.
fn last_soft_flight(
    samples: &[Sample],
    rebounds: &[Rebound],
    settings: &Settings,
    meets_solids: bool,
) -> Option<Cut> {
    let is_pumped = settings.ball.model == BallModel::Shell
        && settings.ball.fill == 1.0
        && settings.ball.puncture == 0.0;
    let (fitted, ending) = match settings.ball.model.is_soft() {
        true if is_pumped => (MOST_SCATTERS, Ending::LaterBounces),
        true => (0, Ending::ErraticBounce),
        false => return None,
    };
    // Hops too low to be told from noise may follow the last bounce that was found.
    let is_down_again = |last: &Rebound| {
        let is_down =
            |sample: &Sample| sample.position.z < last.height + guess::least_move(samples);
        let risen = last.after
            + samples[last.after..]
                .iter()
                .position(|sample| !is_down(sample))?;
        Some(risen + samples[risen..].iter().position(is_down)?)
    };
    let count = match rebounds.get(fitted) {
        Some(next) => next.count,
        None if meets_solids => return None,
        None => is_down_again(rebounds.last()?)?,
    };
    Some(Cut { count, ending })
}

fn report(
    flights: &Flights,
    setup: &Setup,
    solved: &Solved,
    mut notices: Vec<String>,
) -> Result<Fitted> {
    let (trajectory, all, settings) = (
        &setup.trajectory,
        &solved.best.values,
        setup.scene.settings(),
    );
    let offset = Vec3::z() * all[Z_OFFSET];
    let beside = |(place, &Sample { t, position }): (Vec3, &Sample)| {
        trajectory.axes.iter().map(move |&axis| Residual {
            quantity: AXES[axis],
            at: t,
            measured: (position + offset)[axis],
            model: (place + offset)[axis],
        })
    };
    let places = trajectory.path(all, trajectory.samples.len())?.places;
    let residuals: Vec<Residual> = places
        .into_iter()
        .zip(&trajectory.samples)
        .flat_map(beside)
        .collect();
    let squares = residuals
        .iter()
        .map(|residual| (residual.model - residual.measured).powi(2));
    let rms = (squares.sum::<f64>() / trajectory.samples.len() as f64).sqrt();

    let mut found = estimates(trajectory, solved);
    let most_spin =
        1.7 * settings.slider(LAUNCH_KEYS[TOPSPIN], launch_variables()[TOPSPIN].slider)[1];
    let flight = flights.first_flight();
    let fall = || {
        let is_falling = !trajectory.is_lying && flight.len() > 3;
        is_falling.then(|| unphysical_fall(&Parabola::through(flight), &setup.scene, flight))?
    };
    let unphysical = found
        .parameters
        .iter()
        .find_map(|(key, estimate)| unphysical_value(key, *estimate, most_spin));
    let poor = || poor_fit(rms, &trajectory.samples, solved.widening.is_some());
    found
        .warnings
        .extend(unphysical.or_else(fall).or_else(poor));
    if let Some((t, size)) = solved.unlike_bounce {
        let list = if size > NEAR_ENOUGH {
            &mut found.warnings
        } else {
            &mut notices
        };
        list.push(format!(
            "the bounce {t:.3} s after the launch differs from that of the scene's ball on {} by {:.1}% of the speed, so each bounce was given a scatter of its own; check the surface, or free ball.restitution and its friction",
            if flights.meets_solids { "that surface" } else { settings.ground.surface.word() },
            100.0 * size
        ));
    }
    notices.extend(found.notice);
    let in_contact = flights.samples.len() - trajectory.samples.len();
    notices.extend((in_contact > 0).then(|| {
        format!("points at which the soft ball is squashed in a bounce were left out: {in_contact}")
    }));
    notices.extend(
        (trajectory.has_constant_lift && trajectory.unknowns.contains(&SPIN)).then(|| {
            "with a constant lift coefficient the track shows the spin's axis, and not its size"
                .into()
        }),
    );
    notices.push(match trajectory.is_lying || !flights.rebounds.is_empty() {
        _ if flights.meets_solids => "the track meets the scene's solids, so it was taken to be in the scene's axes".into(),
        true => format!("the track meets the ground, which was fitted at its z = {:.4} m; heights are given from there", -all[Z_OFFSET]),
        false => "the track never bounces, so it was fitted without a ground".into(),
    });
    Ok(Fitted {
        scene: trajectory.scene_with(&setup.scene, all),
        parameters: found.parameters,
        warnings: found.warnings,
        rms,
        residuals,
        notices,
    })
}
