//! The Plots tab: the runs against one time axis, which zooms and pans.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{self, Color32, Ui};

use super::before;
use super::curves::{Curve, TIME, against_time};
use super::graph::{Graph, Pointing, Series};
use crate::app::paint::run_colour;
use crate::app::session::{Replay, Trace};
use crate::app::{Session, has_changed, words};
use crate::record::COLUMNS;
use crate::scene::{Answer, Chart};

/// For a scene that names none.
const USUAL: [Chart; 3] = [Chart::Height, Chart::Speed, Chart::Contacts];
/// Of a run's second curve and those after it. None is an earlier run's.
const CURVE_COLOURS: [Color32; 5] = [
    Color32::from_gray(235),
    Color32::from_rgb(255, 100, 90),
    Color32::from_rgb(170, 150, 255),
    Color32::from_rgb(170, 200, 90),
    Color32::from_rgb(190, 150, 120),
];
/// The narrowest span of time, s.
const NARROWEST: f64 = 1e-4;
/// Of a plot, and of what goes over it, in points.
const HEIGHTS: [f32; 2] = [125.0, 260.0];
const TITLE_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub struct Plots {
    shown: Vec<Chart>,
    /// Any column of the export; empty for none.
    column: &'static str,
    /// The times that are shown; `None` for the whole run.
    span: Option<[f64; 2]>,
    /// The opening, and the span of the replay, that those were set for.
    opening: Option<u64>,
    replayed: Option<[f64; 2]>,
}

/// The `curves` of each run, and then those of the earlier ones.
fn series(session: &Session, curves: impl Fn(&Trace) -> Vec<Curve>) -> Vec<Series> {
    let (mut all, is_compared) = (Vec::new(), session.traces().len() > 1);
    for (run, trace) in session.traces().iter().enumerate() {
        let label = session.labels().get(run).map_or("", String::as_str);
        for (index, (name, points)) in curves(trace).into_iter().enumerate() {
            all.push(match (is_compared, index.checked_sub(1)) {
                (true, later) => Series {
                    is_faint: later.is_some(),
                    ..Series::new(format!("{label} {name}").trim(), run_colour(run), points)
                },
                (false, None) => Series::new(&name, run_colour(0), points),
                (false, Some(later)) => {
                    Series::new(&name, CURVE_COLOURS[later % CURVE_COLOURS.len()], points)
                }
            });
        }
    }
    for ghost in session.ghosts().rev() {
        all.extend(
            curves(&ghost.trace)
                .into_iter()
                .next()
                .map(|(_, points)| Series {
                    is_faint: true,
                    ..Series::new(&ghost.label, run_colour(ghost.colour), points)
                }),
        );
    }
    if let [now, .., Series { is_faint: true, .. }] = &mut all[..]
        && now.name.is_empty()
    {
        now.name = session.label().into();
    }
    all
}

impl Plots {
    /// A new scene brings its own plots, and a replay its own span.
    fn follow(&mut self, session: &Session) {
        if has_changed(&mut self.opening, Some(session.opening())) {
            let own = &session.presentation().plots;
            self.shown = if own.is_empty() {
                USUAL.to_vec()
            } else {
                own.clone()
            };
            self.span = None;
        }
        let replayed = session.replay().map(|replay| replay.span);
        if has_changed(&mut self.replayed, replayed) {
            self.span = replayed;
        }
    }

    fn span(&self, session: &Session) -> [f64; 2] {
        self.span.unwrap_or([0.0, session.duration()])
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow(session);
        before::show(ui, session);
        let traces = session.traces();
        let applies = |chart: &Chart| {
            traces
                .iter()
                .any(|trace| chart.applies(trace, traces.len()))
        };
        let possible = Vec::from_iter(Chart::ALL.iter().copied().filter(applies));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.choose(ui, &possible);
            self.zoom_buttons(ui, session);
        });
        let charts = Vec::from_iter(
            self.shown
                .iter()
                .copied()
                .filter(|it| possible.contains(it)),
        );
        let column = COLUMNS.iter().find(|column| column.name == self.column);
        let count = (charts.len() + usize::from(column.is_some())).max(1) as f32;
        let height = (ui.available_height() / count - TITLE_HEIGHT).clamp(HEIGHTS[0], HEIGHTS[1]);
        for chart in charts {
            self.draw(ui, chart, height, session);
        }
        if let Some(column) = column {
            let span = self.span(session);
            let curves =
                |trace: &Trace| vec![(String::new(), against_time(trace, span, &column.read))];
            let title = words::with_unit(&words::name(column.name), column.unit);
            self.draw_in_time(
                ui,
                Graph::new(title, TIME, series(session, curves)),
                height,
                session,
            );
        }
    }

    /// One plot for another tab.
    pub fn show_one(&mut self, ui: &mut Ui, chart: Chart, session: &mut Session) {
        self.follow(session);
        self.draw(ui, chart, 1.3 * HEIGHTS[0], session);
    }

    fn choose(&mut self, ui: &mut Ui, possible: &[Chart]) {
        let config =
            MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Choose plots").config(config).ui(ui, |ui| {
            for &chart in possible {
                let mut is_shown = self.shown.contains(&chart);
                if ui.checkbox(&mut is_shown, chart.wording()[0]).changed() {
                    self.shown.retain(|other| *other != chart);
                    self.shown.extend(is_shown.then_some(chart));
                }
            }
            ui.menu_button("Any column of an export", |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    ui.selectable_value(&mut self.column, "", "None");
                    for column in &COLUMNS[1..] {
                        ui.selectable_value(
                            &mut self.column,
                            column.name,
                            words::name(column.name),
                        );
                    }
                });
            });
        });
    }

    fn zoom_buttons(&mut self, ui: &mut Ui, session: &Session) {
        let contact = session.traces().first().and_then(|trace| {
            Some(Replay::of(trace.highlight()?, &trace.model, session.duration()).span)
        });
        let hint = "Hold Ctrl and scroll over a plot to zoom, and drag it to pan";
        let (name, span) = match self.span {
            Some(_) => ("Whole run", None),
            None => ("Zoom to the hit", contact),
        };
        if span != self.span && ui.button(name).on_hover_text(hint).clicked() {
            self.span = span;
        }
    }

    fn draw(&mut self, ui: &mut Ui, chart: Chart, height: f32, session: &mut Session) {
        let (Some(first), [_, title, along]) = (session.traces().first(), chart.wording()) else {
            return;
        };
        let span = self.span(session);
        let curves = series(session, |trace| chart.curves(trace, first, span));
        let mut graph = Graph::new(title.into(), along, curves);
        if along == TIME {
            let is_rebound = chart == Chart::Height && session.answer() == Answer::Rebound;
            let band = session.band().filter(|_| is_rebound && self.span.is_none());
            graph.band = band.map(|band| [band.low, band.high]);
            graph.has_zero = chart != Chart::Pressure;
            return self.draw_in_time(ui, graph, height, session);
        }
        for (run, moment) in session.moments().iter().enumerate() {
            if let Some((curve, now)) = chart.at_moment(moment) {
                let ball = Series {
                    is_dotted: true,
                    ..Series::new("", Color32::WHITE, vec![now])
                };
                graph.series.insert(0, ball);
                graph.series.push(Series::new("", run_colour(run), curve));
            }
        }
        graph.has_zero = true;
        graph.show(ui, height);
    }

    fn draw_in_time(&mut self, ui: &mut Ui, mut graph: Graph, height: f32, session: &mut Session) {
        let (span, duration) = (self.span(session), session.duration());
        (graph.span, graph.cursor) = (Some(span), Some(session.time()));
        let Pointing {
            response,
            at,
            per_point,
        } = graph.show(ui, height);
        let zoom = at.map_or(1.0, |_| f64::from(ui.input(|input| input.zoom_delta())));
        let shift = -f64::from(response.drag_delta().x) * per_point;
        if zoom != 1.0 || (shift != 0.0 && self.span.is_some()) {
            let (before, pivot) = (span[1] - span[0], at.unwrap_or(span[0]));
            let width = (before / zoom).max(NARROWEST).min(duration);
            let start =
                (pivot - (pivot - span[0]) * width / before + shift).clamp(0.0, duration - width);
            self.span = (width < duration).then_some([start, start + width]);
        } else if let Some(t) = at.filter(|_| response.clicked() || shift != 0.0) {
            session.seek(t);
        }
    }
}
