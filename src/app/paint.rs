//! The colours and the small drawings that the view and the panels share.

use eframe::egui::{self, Align, Color32, Layout, Rect, Sense, Ui, vec2};

use crate::render::{RUN_COLOURS, Srgb, ramp};

pub const GOOD: Color32 = Color32::from_rgb(120, 230, 130);
pub const BAD: Color32 = Color32::from_rgb(255, 130, 120);

pub fn colour([red, green, blue]: Srgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn run_colour(run: usize) -> Color32 {
    colour(RUN_COLOURS[run % RUN_COLOURS.len()])
}

/// The colour that can be read on the ramp at this `share`.
pub fn ink_on_ramp(share: f64) -> Color32 {
    if share > 0.6 {
        Color32::BLACK
    } else {
        Color32::WHITE
    }
}

/// A dark card, in the top left corner of `rect`.
pub fn card(ui: &mut Ui, rect: Rect, name: &str, fill: impl FnOnce(&mut Ui)) {
    let builder = egui::UiBuilder::new()
        .id_salt((name, rect.min.x as i32, rect.min.y as i32))
        .max_rect(rect.shrink(8.0))
        .layout(Layout::top_down(Align::Min));
    let mut corner = ui.new_child(builder);
    corner.style_mut().interaction.selectable_labels = false;
    corner.spacing_mut().item_spacing.y = 1.0;
    corner.spacing_mut().interact_size.y = 14.0;
    egui::Frame::new()
        .fill(Color32::from_black_alpha(190))
        .corner_radius(4)
        .inner_margin(6)
        .show(&mut corner, fill);
}

/// The colour ramp between two values.
pub fn scale(ui: &mut Ui, [low, high]: [String; 2]) {
    const BANDS: u8 = 40;
    ui.horizontal(|ui| {
        ui.label(low);
        let (rect, _) = ui.allocate_exact_size(vec2(120.0, 10.0), Sense::hover());
        let edge = |band: u8| rect.left() + rect.width() * f32::from(band) / f32::from(BANDS);
        for band in 0..BANDS {
            let part = Rect::from_x_y_ranges(edge(band)..=edge(band + 1), rect.y_range());
            let share = f64::from(band) / f64::from(BANDS - 1);
            ui.painter().rect_filled(part, 0, colour(ramp(share)));
        }
        ui.label(high);
    });
}

/// The round step, of 1, 2 or 5 and zeros, that cuts a `span` into at most `count` parts.
pub fn tick_step(span: f64, count: f64) -> f64 {
    let least = span / count.max(1.0);
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps
        .into_iter()
        .find(|step| *step >= least)
        .unwrap_or(10.0 * power)
}

/// The multiples of `step` between two ends.
pub fn ticks([low, high]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    let [first, last] = [(low / step).ceil(), (high / step).floor()].map(|end| end as i64);
    (first..=last).take(100).map(move |tick| tick as f64 * step)
}

/// A tick's `value`, with the places that its `step` needs.
pub fn tick_text(value: f64, step: f64) -> String {
    crate::record::fixed(value, (-step.log10()).ceil().clamp(0.0, 9.0) as usize)
}
