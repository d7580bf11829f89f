//! Plots of the runs, with the playback cursor on them.

use std::f64::consts::TAU;

use eframe::egui::{self, Color32, Ui};
use egui_plot::{Line, LineStyle, Points, VLine};

use super::widgets::{key_menu, plot};
use crate::app::viewport::hud::run_colour;
use crate::app::{Moment, Session};
use crate::physics::Frame;
use crate::record::COLUMNS;

type Reading = fn(&Frame) -> Option<f64>;
/// A line has at most about this many points, but for those where it turns.
const MOST_POINTS: usize = 400;

/// What a plot has along its bottom.
#[derive(Clone, Copy)]
enum Against {
    Time(&'static [(&'static str, Reading)]),
    Deformation,
    /// The drag curve, or the lift curve.
    Air {
        is_lift: bool,
    },
    /// Time, for the distance from the first run's ball.
    FirstRun,
}

/// Each plot's button and title, and whether it starts shown.
#[rustfmt::skip]
const PLOTS: [(&str, &str, Against, bool); 11] = [
    ("apart", "Distance from the first run (m)", Against::FirstRun, true),
    ("height", "Height (m)", Against::Time(&[("", |frame| Some(frame.motion.position.z))]), true),
    ("speed", "Speed (m/s)", Against::Time(&[("", |frame| Some(frame.motion.velocity.norm()))]), true),
    ("spin", "Spin (rev/s)", Against::Time(&[("", |frame| Some(frame.motion.spin.norm() / TAU))]), false),
    ("forces", "Forces (N)", Against::Time(&[("contact", |frame| Some(frame.contact_force.norm())), ("drag", |frame| Some(frame.drag.norm())), ("lift", |frame| Some(frame.lift.norm()))]), false),
    ("pressure", "Gauge pressure (bar)", Against::Time(&[("", |frame| Some(frame.skin?.pressure / 1e5))]), false),
    ("deformation", "Deformation (mm)", Against::Time(&[("", |frame| Some(frame.skin?.deformation * 1e3))]), false),
    ("energy", "Energy (J)", Against::Time(&[
        ("motion", |frame| Some(frame.energy.motion + frame.energy.spin + frame.energy.held_solids + frame.energy.solids)),
        ("height", |frame| Some(frame.energy.height)),
        ("skin and gas", |frame| frame.skin.map(|_| frame.energy.skin + frame.energy.gas + frame.energy.vibration)),
        ("net", |frame| Some(frame.energy.net).filter(|net| *net != 0.0)),
        ("lost", |frame| Some(frame.ledger.net_loss())),
    ]), true),
    ("force and dent", "Force (N) against deformation (mm)", Against::Deformation, false),
    ("drag curve", "Drag coefficient against air speed (m/s)", Against::Air { is_lift: false }, false),
    ("lift curve", "Lift coefficient against spin parameter", Against::Air { is_lift: true }, false),
];
/// These hold a store that the run starts with, and are drawn as changes from it.
const FROM_START: [&str; 2] = ["skin and gas", "net"];
/// In a comparison the colour is the run's, and this tells a plot's lines apart.
const STYLES: [LineStyle; 3] = [
    LineStyle::Solid,
    LineStyle::Dashed { length: 6.0 },
    LineStyle::Dotted { spacing: 4.0 },
];

pub struct Plots {
    shown: [bool; PLOTS.len()],
    /// Any column of the export; empty for none.
    column: String,
}

impl Default for Plots {
    fn default() -> Self {
        Self {
            shown: PLOTS.map(|(.., is_shown)| is_shown),
            column: String::new(),
        }
    }
}

/// Keeps the lowest and the highest of each stretch, so that a bounce's peak shows.
fn thinned(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let ends = |stretch: &[[f64; 2]]| {
        let (low, high) = stretch
            .iter()
            .fold((stretch[0], stretch[0]), |(low, high), &point| {
                (
                    if point[1] < low[1] { point } else { low },
                    if point[1] > high[1] { point } else { high },
                )
            });
        if low[0] < high[0] {
            [low, high]
        } else {
            [high, low]
        }
    };
    if points.len() < MOST_POINTS {
        points
    } else {
        points
            .chunks((2 * points.len()).div_ceil(MOST_POINTS))
            .flat_map(ends)
            .collect()
    }
}

fn against_time(moment: &Moment, read: impl Fn(&Frame) -> Option<f64>) -> Vec<[f64; 2]> {
    thinned(
        moment
            .history
            .iter()
            .filter_map(|frame| Some([frame.motion.t, read(frame)?]))
            .collect(),
    )
}

/// Draws `lines` with the cursor. Returns the time that is clicked or dragged to.
fn time_plot(ui: &mut Ui, title: &str, session: &Session, lines: Vec<Line<'_>>) -> Option<f64> {
    let shown = plot(ui, title)
        .include_x(0.0)
        .include_x(session.duration())
        .include_y(0.0)
        .show(ui, |plot| {
            lines.into_iter().for_each(|line| plot.line(line));
            plot.vline(VLine::new("now", session.time()).color(Color32::LIGHT_GRAY));
            plot.pointer_coordinate()
                .filter(|_| plot.response().is_pointer_button_down_on())
        });
    shown.inner.map(|point| point.x)
}

/// A curve of the ball's coefficients as it is now, and its place on that.
fn air_curve(moment: &Moment, is_lift: bool) -> Option<(Vec<[f64; 2]>, [f64; 2])> {
    let (environment, motion, radius) = (
        &moment.model.environment,
        &moment.frame.motion,
        moment.model.ball().radius,
    );
    let aero = moment
        .model
        .ball()
        .aero
        .as_ref()
        .filter(|_| crate::scene::Need::Flying.is_met(moment.scene.settings()))?;
    let through_air = motion.velocity - environment.wind.at(motion.position.z, motion.t);
    let speed = through_air.norm().max(1e-3);
    let spin = radius * motion.spin.cross(&through_air).norm() / (speed * speed);
    let at = |x: f64| {
        let (drag, lift) = aero.coefficients.at(
            environment
                .air
                .reynolds(if is_lift { speed } else { x }, radius),
            if is_lift { x } else { spin },
        );
        [x, if is_lift { lift } else { drag }]
    };
    let (now, end) = if is_lift {
        (spin.min(5.0), spin.clamp(1.5, 5.0))
    } else {
        (speed, speed.max(40.0))
    };
    Some((
        (1..=120)
            .map(|point| at(end * f64::from(point) / 120.0))
            .collect(),
        at(now),
    ))
}

fn force_against_dent(moment: &Moment) -> Option<(Vec<[f64; 2]>, [f64; 2])> {
    let at = |frame: &Frame| {
        Some([
            frame.skin?.deformation * 1e3,
            frame.contact_force.norm() * f64::from(u8::from(frame.skin?.deformation > 0.0)),
        ])
    };
    let mut points: Vec<[f64; 2]> = moment.history.iter().filter_map(at).collect();
    points.dedup();
    Some((points, at(&moment.frame)?))
}

/// From the `first` run's ball, at each frame's time.
fn distance_from(first: &Moment, frame: &Frame) -> Option<f64> {
    let after = first
        .history
        .partition_point(|other| other.motion.t < frame.motion.t)
        .max(1);
    let [from, to] = [
        first.history.get(after - 1)?.motion,
        first.history.get(after)?.motion,
    ];
    Some(
        (from
            .position
            .lerp(&to.position, (frame.motion.t - from.t) / (to.t - from.t))
            - frame.motion.position)
            .norm(),
    )
}

pub fn distance_plot(ui: &mut Ui, session: &Session) -> Option<f64> {
    let first = session.moment()?;
    let line = |(run, moment): (usize, &Moment)| {
        Line::new(
            "",
            against_time(moment, |frame| distance_from(first, frame)),
        )
        .color(run_colour(run))
    };
    time_plot(
        ui,
        "apart",
        session,
        session
            .moments()
            .iter()
            .enumerate()
            .skip(1)
            .map(line)
            .collect(),
    )
}

/// One plot under its title. Returns the time that is clicked in it.
fn draw(ui: &mut Ui, title: &str, against: Against, session: &Session) -> Option<f64> {
    let (moments, is_compared) = (session.moments(), session.moments().len() > 1);
    let series = if let Against::Time(series) = against {
        series
    } else {
        &[]
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.strong(title);
        for (index, (name, read)) in series
            .iter()
            .enumerate()
            .filter(|(_, (name, _))| !name.is_empty() && !is_compared)
        {
            if read(&moments[0].frame).is_some() {
                ui.label(egui::RichText::new(*name).small().color(run_colour(index)));
            }
        }
    });
    if !ui.is_rect_visible(egui::Rect::from_min_size(
        ui.cursor().min,
        [100.0, 118.0].into(),
    )) {
        ui.add_space(121.0);
        return None;
    }
    let curve = |moment: &Moment| match against {
        Against::Air { is_lift } => air_curve(moment, is_lift),
        _ => force_against_dent(moment),
    };
    match against {
        Against::FirstRun => return distance_plot(ui, session),
        Against::Time(_) => {
            let line = |(run, moment): (usize, &Moment),
                        (index, (name, read)): (usize, &(&str, Reading))| {
                let start = moment
                    .history
                    .first()
                    .filter(|_| FROM_START.contains(name))
                    .and_then(read)
                    .unwrap_or(0.0);
                let line = Line::new(
                    *name,
                    against_time(moment, |frame| Some(read(frame)? - start)),
                );
                if is_compared {
                    line.color(run_colour(run))
                        .style(STYLES[index % STYLES.len()])
                } else {
                    line.color(run_colour(index))
                }
            };
            let lines = moments
                .iter()
                .enumerate()
                .flat_map(|run| series.iter().enumerate().map(move |one| line(run, one)));
            return time_plot(ui, title, session, lines.collect());
        }
        _ => plot(ui, title)
            .include_x(0.0)
            .include_y(0.0)
            .show(ui, |plot| {
                for (run, (points, now)) in moments
                    .iter()
                    .enumerate()
                    .filter_map(|(run, moment)| Some((run, curve(moment)?)))
                {
                    plot.line(Line::new("", points).color(run_colour(run)));
                    plot.points(
                        Points::new("the ball", now)
                            .radius(4.0)
                            .color(Color32::WHITE),
                    );
                }
            }),
    };
    None
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let moments = session.moments();
        let applies = |against: Against| match against {
            Against::Time(series) => moments
                .iter()
                .any(|moment| series[0].1(&moment.frame).is_some()),
            Against::Deformation => moments.iter().any(|moment| moment.frame.skin.is_some()),
            Against::Air { .. } => moments.iter().any(|moment| {
                moment.model.ball().aero.is_some()
                    && crate::scene::Need::Flying.is_met(moment.scene.settings())
            }),
            Against::FirstRun => moments.len() > 1,
        };
        ui.horizontal_wrapped(|ui| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (3.0, 4.0);
            for ((name, ..), is_shown) in PLOTS
                .iter()
                .zip(&mut self.shown)
                .filter(|((_, _, against, _), _)| applies(*against))
            {
                ui.toggle_value(is_shown, *name);
            }
        });
        let mut sought = None;
        for ((_, title, against, _), _) in PLOTS
            .iter()
            .zip(self.shown)
            .filter(|((_, _, against, _), is_shown)| *is_shown && applies(*against))
        {
            sought = draw(ui, title, *against, session).or(sought);
        }
        key_menu(ui, "Any column", &mut self.column, || {
            [""].into_iter()
                .chain(COLUMNS[1..].iter().map(|column| column.name))
                .map(String::from)
                .collect()
        });
        if let Some(column) = COLUMNS.iter().find(|column| column.name == self.column) {
            ui.strong(format!("{} ({})", column.name, column.unit));
            let lines = moments.iter().enumerate().map(|(run, moment)| {
                Line::new("", against_time(moment, column.read)).color(run_colour(run))
            });
            sought = time_plot(ui, column.name, session, lines.collect()).or(sought);
        }
        if let Some(t) = sought {
            session.seek(t);
        }
    }
}
