//! What each plot draws of a run.

use std::f64::consts::TAU;

use crate::Vec3;
use crate::app::session::{Moment, Trace};
use crate::app::words;
use crate::physics::{Frame, Motion};
use crate::scene::{Chart, Need};

/// A name, which may be empty, and points.
pub type Curve = (String, Vec<[f64; 2]>);
pub const TIME: &str = "Time (s)";

impl Chart {
    /// Its button, its title, and what it has along the bottom.
    pub(super) fn wording(self) -> [&'static str; 3] {
        match self {
            Self::Apart => ["Apart", "Distance from the first run (m)", TIME],
            Self::Height => ["Height", "Height of the underside (m)", TIME],
            Self::Speed => ["Speed", "Speed (m/s)", TIME],
            Self::Spin => ["Spin", "Spin (rev/s)", TIME],
            Self::Bend => ["Bend", "Right of the launch line (m)", TIME],
            Self::Contacts => ["Each contact's force", "Contact force (N)", TIME],
            Self::Air => ["Drag and lift", "Air's forces (N)", TIME],
            Self::Pressure => ["Pressure", "Gauge pressure (bar)", TIME],
            Self::Dent => ["Dent", "Dent (mm)", TIME],
            Self::Energy => ["Energy", "Energy (J)", TIME],
            Self::ForceAndDent => ["Force against dent", "Force (N)", "Dent (mm)"],
            Self::DragCurve => ["Drag curve", "Drag coefficient", "Air speed (m/s)"],
            Self::LiftCurve => ["Lift curve", "Lift coefficient", "Spin parameter"],
        }
    }

    /// Whether it has anything to show of this run, among this many.
    pub(super) fn applies(self, trace: &Trace, runs: usize) -> bool {
        let (ball, launch) = (trace.model.ball(), trace.model.launch());
        match self {
            Self::Apart => runs > 1,
            Self::Bend => launch.velocity.xy().norm() > 1e-6,
            Self::Air => ball.aero.is_some(),
            Self::Pressure | Self::Dent | Self::ForceAndDent => ball.soft().is_some(),
            Self::DragCurve | Self::LiftCurve => {
                ball.aero.is_some() && Need::Flying.is_met(trace.scene.settings())
            }
            _ => true,
        }
    }

    /// Those of `trace` within the times of `span`. `first` is the first run of a comparison.
    pub(super) fn curves(self, trace: &Trace, first: &Trace, span: [f64; 2]) -> Vec<Curve> {
        let (model, frames) = (&trace.model, frames_in(trace, span));
        let of_frames = |name: &str, read: &dyn Fn(&Frame) -> Option<f64>| {
            (name.to_owned(), against_time(trace, span, read))
        };
        let of_balls = |read: &dyn Fn(&Motion, f64) -> f64| {
            let curve = |(ball, path): (usize, &Vec<Motion>)| {
                let depth = model.balls()[ball].underside_depth();
                let points = path[frames.clone()]
                    .iter()
                    .map(|it| [it.t, read(it, depth)]);
                let name = if trace.paths.len() > 1 {
                    words::ball(ball)
                } else {
                    String::new()
                };
                (name, points.collect())
            };
            trace.paths.iter().enumerate().map(curve).collect()
        };
        let one = |read: &dyn Fn(&Frame) -> Option<f64>| vec![of_frames("", read)];
        match self {
            Self::Apart => one(&|frame| distance_from(first, frame)),
            Self::Height => {
                // A ball that is squashed on the ground has its centre less than a radius up.
                let floor = model.solids.floor().map_or(f64::MIN, |(_, level)| level);
                of_balls(&|motion, depth| (motion.position.z - depth).max(floor))
            }
            Self::Speed => of_balls(&|motion, _| motion.velocity.norm()),
            Self::Spin => of_balls(&|motion, _| motion.spin.norm() / TAU),
            Self::Bend => {
                let right = model
                    .launch()
                    .velocity
                    .cross(&Vec3::z())
                    .try_normalize(1e-6);
                one(&|frame| Some((frame.motion.position - model.launch().position).dot(&right?)))
            }
            Self::Contacts => Vec::from_iter(trace.forces.iter().map(|force| {
                let mut name = words::party(force.from, model);
                if trace.paths.len() > 1 {
                    name = format!("{name} on {}", words::ball(force.ball));
                }
                let point = |frame: usize| [trace.frames[frame].motion.t, force.sizes[frame]];
                (name, frames.clone().map(point).collect())
            })),
            Self::Air => vec![
                of_frames("drag", &|frame| Some(frame.drag.norm())),
                of_frames("lift", &|frame| Some(frame.lift.norm())),
            ],
            Self::Pressure => one(&|frame| Some(frame.skin?.pressure / 1e5)),
            Self::Dent => one(&|frame| Some(frame.skin?.deformation * 1e3)),
            Self::Energy => energies(trace, span),
            Self::ForceAndDent => {
                let mut points =
                    Vec::from_iter(trace.frames[frames].iter().filter_map(force_and_dent));
                points.dedup();
                vec![(String::new(), points)]
            }
            Self::DragCurve | Self::LiftCurve => Vec::new(),
        }
    }

    /// For a plot that is not against time: a curve that goes by the `moment`, and the ball's place.
    pub(super) fn at_moment(self, moment: &Moment) -> Option<(Vec<[f64; 2]>, [f64; 2])> {
        match self {
            Self::ForceAndDent => Some((Vec::new(), force_and_dent(&moment.frame)?)),
            Self::DragCurve | Self::LiftCurve => air_curve(moment, self == Self::LiftCurve),
            _ => None,
        }
    }
}

/// The places of the frames within `span`, and of one more at each end.
fn frames_in(trace: &Trace, span: [f64; 2]) -> std::ops::Range<usize> {
    let [first, last] = span.map(|t| trace.frames.partition_point(|frame| frame.motion.t < t));
    first.saturating_sub(1)..trace.frames.len().min(last + 1)
}

pub fn against_time(
    trace: &Trace,
    span: [f64; 2],
    read: &dyn Fn(&Frame) -> Option<f64>,
) -> Vec<[f64; 2]> {
    let frames = trace.frames[frames_in(trace, span)].iter();
    frames
        .filter_map(|frame| Some([frame.motion.t, read(frame)?]))
        .collect()
}

/// The skin, the gas and the nets hold a store from the start, and are drawn as changes from it.
fn energies(trace: &Trace, span: [f64; 2]) -> Vec<Curve> {
    type Account = (&'static str, bool, fn(&Frame) -> f64);
    let accounts: [Account; 5] = [
        ("motion", false, |it| {
            it.energy.motion + it.energy.spin + it.energy.held_solids + it.energy.solids
        }),
        ("height", false, |it| it.energy.height),
        ("lost", false, |it| it.ledger.net_loss()),
        ("skin and gas", true, |it| {
            it.energy.skin + it.energy.gas + it.energy.vibration
        }),
        ("net", true, |it| it.energy.net),
    ];
    let curve = |(name, is_store, read): Account| {
        let start = trace.frames.first().filter(|_| is_store).map_or(0.0, read);
        (
            name.to_owned(),
            against_time(trace, span, &|frame| Some(read(frame) - start)),
        )
    };
    let is_used = |(_, points): &Curve| points.iter().any(|[_, energy]| *energy != 0.0);
    accounts.into_iter().map(curve).filter(is_used).collect()
}

fn force_and_dent(frame: &Frame) -> Option<[f64; 2]> {
    let dent = frame.skin?.deformation;
    Some([
        dent * 1e3,
        if dent > 0.0 {
            frame.contact_force.norm()
        } else {
            0.0
        },
    ])
}

/// A curve of the ball's coefficients as it is now, and its place on that.
fn air_curve(moment: &Moment, is_lift: bool) -> Option<(Vec<[f64; 2]>, [f64; 2])> {
    let (environment, motion) = (moment.model.environment(), &moment.frame.motion);
    let (aero, radius) = (
        moment.model.ball().aero.as_ref()?,
        moment.model.ball().radius,
    );
    let through_air = motion.velocity - environment.wind.at(motion.position.z, motion.t);
    let speed = through_air.norm().max(1e-3);
    let spin = radius * motion.spin.cross(&through_air).norm() / (speed * speed);
    let at = |x: f64| {
        let (speed, spin) = if is_lift { (speed, x) } else { (x, spin) };
        let (drag, lift) = aero
            .coefficients
            .at(environment.air.reynolds(speed, radius), spin);
        [x, if is_lift { lift } else { drag }]
    };
    let (now, end) = match is_lift {
        true => (spin.min(5.0), spin.clamp(1.5, 5.0)),
        false => (speed, speed.max(40.0)),
    };
    let curve = (1..=120).map(|point| at(end * f64::from(point) / 120.0));
    Some((curve.collect(), at(now)))
}

/// From the `first` run's ball, at the time of a `frame`.
fn distance_from(first: &Trace, frame: &Frame) -> Option<f64> {
    let (path, t) = (&first.paths[0], frame.motion.t);
    let after = path.partition_point(|other| other.t < t).max(1);
    let [from, to] = [path.get(after - 1)?, path.get(after)?];
    let there = from
        .position
        .lerp(&to.position, (t - from.t) / (to.t - from.t));
    Some((there - frame.motion.position).norm())
}
