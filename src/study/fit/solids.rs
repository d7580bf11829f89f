//! A track that meets the scene's own fixed solids, and so is in the scene's axes.

use super::contacts::{Contacts, Cut, Ending, Rebound};
use super::flight::{model_on_open_ground, own_solids};
use super::guess;
use super::jolts::{Jolt, jolts};
use crate::error::bad_input;
use crate::physics::Solid;
use crate::record::import::{Measured, Sample};
use crate::scene::{Key, List, Settings, Variable};
use crate::{Result, Scene, Vec3};

/// A solid whose place or tilt is to be fitted may be this many of the ball's radii from the track.
const MISPLACED: f64 = 1.0;

/// A face is flat if its normal turns by less than this over a soft ball's contact patch, rad.
const FLAT: f64 = 0.05;

/// Whether `solid` is flat where a ball of this `radius` comes nearest to it in these `samples`.
fn is_flat_under(solid: &Solid, samples: &[Sample], radius: f64) -> bool {
    let near = (samples.iter()).map(|sample| (sample.position, solid.distance(sample.position)));
    near.min_by(|a, b| a.1.0.total_cmp(&b.1.0))
        .is_some_and(|(centre, (gap, normal))| {
            let touching = centre + normal * (radius - gap);
            let steps =
                (0..3).flat_map(|axis| [-0.7, 0.7].map(|share| Vec3::ith(axis, share * radius)));
            steps
                .into_iter()
                .all(|step| solid.distance(touching + step).1.angle(&normal) < FLAT)
        })
}

/// Refuses a freed key of a body that this kind of `data` is never fitted through.
pub fn check_freed(variable: &Variable, settings: &Settings, data: &[Measured]) -> Result<()> {
    let reason = match (variable.parameter.list(), data) {
        (None, _) => return Ok(()),
        (_, [Measured::Impacts(_) | Measured::Squeeze(_), ..]) => {
            "a table of bounces or squeezes is of one ball by itself"
        }
        (Some(List::Solids), _)
            if !settings.solids[Key::find(&variable.key)?.index].is_movable() =>
        {
            return Ok(());
        }
        _ => "a fit ends where the ball meets a net, another ball or a solid that moves",
    };
    Err(bad_input!(
        "`{}` cannot be fitted, as {reason}; use `kicklab sweep`",
        variable.key
    ))
}

/// The track's bounces off the ground and the solids, up to its first other contact. `None` unless
/// one of them is off a solid.
pub fn contacts(samples: &[Sample], scene: &Scene) -> Result<Option<Contacts>> {
    let settings = scene.settings();
    if settings.solids.is_empty() {
        return Ok(None);
    }
    let model = model_on_open_ground(scene)?;
    let margin = settings.ball.radius * (1.0 + MISPLACED) + guess::least_move(samples);
    let is_at = |jolt: &Jolt, solid: &Solid| {
        samples[jolt.span.clone()]
            .array_windows()
            .any(|[from, to]| {
                solid.distance(to.position).0 < margin + (to.position - from.position).norm()
            })
    };
    let (mut rebounds, mut cut, mut meets_solid) = (Vec::new(), None, false);
    for jolt in jolts(samples, settings) {
        let (count, after) = (jolt.span.start() + 1, *jolt.span.end());
        let mut met = own_solids(&model)
            .filter(|solid| is_at(&jolt, solid))
            .peekable();
        meets_solid |= met.peek().is_some();
        let is_curved = |solid: &Solid| {
            !is_flat_under(solid, &samples[jolt.span.clone()], settings.ball.radius)
        };
        let ending = if !model.solids().iter().any(|solid| is_at(&jolt, solid)) {
            Some(Ending::Obstacle)
        } else if settings.ball.model.is_soft() && met.any(is_curved) {
            Some(Ending::CurvedSolid)
        } else {
            (after + 2 >= samples.len()).then_some(Ending::FinalBounce)
        };
        if let Some(ending) = ending {
            cut = Some(Cut { count, ending });
            break;
        }
        let height = samples[count].position.z;
        rebounds.push(Rebound {
            count,
            after,
            height,
        });
    }
    Ok(meets_solid.then_some(Contacts { rebounds, cut }))
}
