//! One plot, with its title, legend, ticks and the values under the pointer.

use eframe::egui::{self, Color32, FontId, Response, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotBounds, Points, Span, VLine};

use crate::app::paint::{GOOD, tick_step, tick_text, ticks};
use crate::app::words::short;

/// A line is drawn with about this many points.
const MOST_POINTS: usize = 300;
/// The least room for a tick's label along the bottom, and up the side, in points.
const TICK_ROOM: [f32; 2] = [62.0, 30.0];
/// A tick's label is centred on it, so the last one needs this room beyond the plot, in points.
const RIGHT_MARGIN: f32 = 14.0;

#[derive(Clone)]
pub struct Series {
    /// Empty if it needs none.
    pub name: String,
    pub colour: Color32,
    pub points: Vec<[f64; 2]>,
    /// It is an earlier run's.
    pub is_faint: bool,
    /// Its points are not joined.
    pub is_dotted: bool,
}

#[derive(Clone)]
pub struct Graph {
    /// Of the vertical axis, with its unit.
    pub title: String,
    /// Of the other one.
    pub along: String,
    pub series: Vec<Series>,
    /// What their names are values of.
    pub legend_title: String,
    /// The part of the bottom axis that is shown; `None` for all that has points.
    pub span: Option<[f64; 2]>,
    /// The place of a line down it.
    pub cursor: Option<f64>,
    /// A range of the vertical axis to shade.
    pub band: Option<[f64; 2]>,
    /// The vertical axis reaches zero.
    pub has_zero: bool,
}

/// What the pointer does to a graph.
pub struct Pointing {
    pub response: Response,
    /// Along the bottom axis.
    pub at: Option<f64>,
    /// How much of that axis a point of the screen is.
    pub per_point: f64,
}

impl Series {
    pub fn new(name: &str, colour: Color32, points: Vec<[f64; 2]>) -> Self {
        Self {
            name: name.into(),
            colour,
            points,
            is_faint: false,
            is_dotted: false,
        }
    }

    /// Between the two points either side of `x`, the first time that it passes there.
    fn value_at(&self, x: f64) -> Option<f64> {
        let mut pairs = self.points.array_windows();
        let [from, to] =
            pairs.find(|[from, to]| (from[0]..=to[0]).contains(&x) && from[0] < to[0])?;
        Some(from[1] + (to[1] - from[1]) * (x - from[0]) / (to[0] - from[0]))
    }
}

/// Keeps the lowest and the highest of each stretch, so that a bounce's peak shows.
fn thinned(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if points.len() < MOST_POINTS {
        return points.to_vec();
    }
    let ends = |stretch: &[[f64; 2]]| {
        let height = |a: &usize, b: &usize| stretch[*a][1].total_cmp(&stretch[*b][1]);
        let low = (0..stretch.len()).min_by(height).unwrap_or(0);
        let high = (0..stretch.len()).max_by(height).unwrap_or(0);
        [stretch[low.min(high)], stretch[low.max(high)]]
    };
    let stretches = points.chunks((2 * points.len()).div_ceil(MOST_POINTS));
    let mut kept = Vec::from_iter(
        points
            .first()
            .copied()
            .into_iter()
            .chain(stretches.flat_map(ends)),
    );
    kept.extend(points.last());
    kept.dedup();
    kept
}

/// Where a graph waits to be saved as a picture.
pub fn enlarged_id() -> egui::Id {
    egui::Id::unique("enlarged graph")
}

impl Graph {
    pub fn new(title: String, along: &str, series: Vec<Series>) -> Self {
        Self {
            title,
            along: along.into(),
            series,
            legend_title: String::new(),
            span: None,
            cursor: None,
            band: None,
            has_zero: false,
        }
    }

    /// With a button that saves it.
    pub fn show(&self, ui: &mut Ui, height: f32) -> Pointing {
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(egui::Label::new(RichText::new(&self.title).strong()).truncate()),
            |ui| {
                if ui
                    .small_button("Picture")
                    .on_hover_text("Enlarge it, and save it")
                    .clicked()
                {
                    ui.data_mut(|data| data.insert_temp(enlarged_id(), self.clone()));
                }
            },
        );
        self.legend(ui, false);
        self.plot(ui, height)
    }

    /// Earlier runs are named only if `is_whole`, as the table above the plots names them.
    pub fn legend(&self, ui: &mut Ui, is_whole: bool) {
        let is_named = |it: &&Series| !it.name.is_empty() && (is_whole || !it.is_faint);
        if self.series.iter().filter(is_named).count() < if is_whole { 1 } else { 2 } {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 12.0;
            if !self.legend_title.is_empty() {
                ui.label(RichText::new(&self.legend_title).size(12.0));
            }
            for series in self.series.iter().filter(is_named) {
                ui.label(RichText::new(&series.name).size(12.0).color(series.colour));
            }
        });
    }

    /// The ends of the bottom axis and of the other, round all that is drawn.
    fn bounds(&self) -> [[f64; 2]; 2] {
        let ends = |values: &mut dyn Iterator<Item = f64>, margin: f64| {
            let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], it| {
                [low.min(it), high.max(it)]
            });
            match high - low {
                span if span > 1e-9 => [low - margin * span, high + margin * span],
                span if span >= 0.0 => [low - 0.5, high + 0.5],
                _ => [0.0, 1.0],
            }
        };
        let part =
            |axis: usize| (self.series.iter().flat_map(|it| &it.points)).map(move |at| at[axis]);
        let also = (self.band.into_iter().flatten()).chain(self.has_zero.then_some(0.0));
        [
            self.span.unwrap_or_else(|| ends(&mut part(0), 0.03)),
            ends(&mut part(1).chain(also), 0.07),
        ]
    }

    /// The axes and the lines alone.
    pub fn plot(&self, ui: &mut Ui, height: f32) -> Pointing {
        let [across, up] = self.bounds();
        let width = ui.available_width() - RIGHT_MARGIN;
        let lengths = [width - 40.0, height - 36.0];
        let steps = [0, 1].map(|axis| {
            let [low, high] = [across, up][axis];
            tick_step(
                high - low,
                f64::from(lengths[axis] / TICK_ROOM[axis]).clamp(4.0, 10.0),
            )
        });
        let spacer = |step: f64| {
            move |input: GridInput| {
                let values = ticks([input.bounds.0, input.bounds.1], step);
                values
                    .map(|value| GridMark {
                        value,
                        step_size: step,
                    })
                    .collect()
            }
        };
        let axis = |hints: AxisHints<'static>| {
            (hints
                .label_spacing(1.0..=2.0)
                .tick_label_font(FontId::proportional(11.0)))
            .tick_label_color(Color32::from_gray(190))
            .formatter(|mark, _| tick_text(mark.value, mark.step_size))
        };
        let plot = Plot::new(&self.title)
            .width(width)
            .height(height)
            .custom_x_axes(vec![
                axis(AxisHints::new_x()).label(RichText::new(&self.along).size(11.0)),
            ])
            .custom_y_axes(vec![axis(AxisHints::new_y()).min_thickness(34.0)])
            .x_grid_spacer(spacer(steps[0]))
            .y_grid_spacer(spacer(steps[1]))
            .grid_spacing(1.0..=2.0)
            .grid_color(Color32::from_gray(45))
            .show_x(false)
            .show_y(false)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [across[0], up[0]],
                [across[1], up[1]],
            ));
            if let Some([low, high]) = self.band {
                let band = Span::new("", low..=high)
                    .axis(egui_plot::Axis::Y)
                    .border_width(0.0);
                plot.span(band.fill(GOOD.gamma_multiply(0.2)));
            }
            // The first series is drawn last, over the others.
            for series in self.series.iter().rev() {
                let (points, colour) = (thinned(&series.points), series.colour);
                match (series.is_dotted, series.is_faint) {
                    (true, _) => plot.points(Points::new("", points).radius(2.5).color(colour)),
                    (_, true) => plot.line(
                        Line::new("", points)
                            .width(1.2)
                            .color(colour.gamma_multiply(0.8)),
                    ),
                    _ => plot.line(Line::new("", points).width(1.8).color(colour)),
                }
            }
            let at = (plot.pointer_coordinate().map(|at| at.x))
                .filter(|_| plot.response().contains_pointer());
            for (x, grey) in [(self.cursor, 210), (at, 110)] {
                if let Some(x) = x {
                    plot.vline(VLine::new("", x).color(Color32::from_gray(grey)));
                }
            }
            at
        });
        let name = format!("Plot of {}", self.title);
        shown
            .response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, &name));
        if let Some(x) = shown.inner {
            self.show_values(&shown.response, x);
        }
        Pointing {
            per_point: (across[1] - across[0]) / f64::from(shown.response.rect.width()),
            response: shown.response,
            at: shown.inner,
        }
    }

    fn show_values(&self, response: &Response, x: f64) {
        egui::Tooltip::for_widget(response)
            .at_pointer()
            .gap(14.0)
            .show(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label(format!("{}: {}", self.along, short(x)));
                for series in &self.series {
                    let name = if series.name.is_empty() {
                        &self.title
                    } else {
                        &series.name
                    };
                    if let Some(value) = series.value_at(x) {
                        ui.colored_label(series.colour, format!("{name}: {}", short(value)));
                    }
                }
            });
    }
}
