//! What several tabs draw.

use eframe::egui::{self, Align2, Color32, FontId, Rect, Sense, Ui, vec2};
use egui_plot::Plot;

use crate::app::viewport::hud;
use crate::render::ramp;
use crate::scene::{Key, Settings, Variable};

/// A plot that stays fitted to its data. Three of them fill the window's height.
pub fn plot<'a>(ui: &Ui, id: impl std::hash::Hash + std::fmt::Debug) -> Plot<'a> {
    Plot::new(id)
        .height((ui.ctx().content_rect().height() / 3.0 - 100.0).max(110.0))
        .y_axis_min_width(30.0)
        .grid_spacing(8.0..=200.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

/// The numbers that matter under `settings`.
pub fn variables(settings: &Settings) -> Vec<Variable> {
    let mut keys = Vec::from_iter(
        settings
            .keys()
            .filter(|key| key.unmet_need(settings).is_none()),
    );
    // Corners part into vectors, and vectors into numbers.
    for _ in 0..2 {
        let parted = |key: Key| {
            Some(key.parts())
                .filter(|parts| !parts.is_empty())
                .unwrap_or(vec![key])
        };
        keys = keys.into_iter().flat_map(parted).collect();
    }
    keys.iter()
        .flat_map(|key| Variable::find(&key.to_string()))
        .collect()
}

/// A menu of `keys`, which are made only while it is open. True if one is picked.
pub fn key_menu(
    ui: &mut Ui,
    label: &str,
    chosen: &mut String,
    keys: impl FnOnce() -> Vec<String>,
) -> bool {
    let menu = egui::ComboBox::from_label(label)
        .width(190.0)
        .height(420.0)
        .selected_text(if chosen.is_empty() {
            "none"
        } else {
            chosen.as_str()
        });
    let picked = menu.show_ui(ui, |ui| {
        keys()
            .into_iter()
            .filter(|key| {
                ui.selectable_label(key == chosen, if key.is_empty() { "none" } else { key })
                    .clicked()
            })
            .last()
    });
    picked.inner.flatten().map(|key| *chosen = key).is_some()
}

/// A box for each of `keys` that matters under `settings`, ticked if it is among those `chosen`.
pub fn key_boxes(
    ui: &mut Ui,
    keys: &[&'static str],
    chosen: &mut Vec<&'static str>,
    settings: &Settings,
) {
    let matters =
        |key: &&str| Variable::find(key).is_ok_and(|variable| variable.check_use(settings).is_ok());
    chosen.retain(matters);
    ui.horizontal_wrapped(|ui| {
        for key in keys.iter().copied().filter(matters) {
            let mut is_on = chosen.contains(&key);
            if ui.checkbox(&mut is_on, key).changed() {
                chosen.retain(|other| *other != key);
                chosen.extend(is_on.then_some(key));
            }
        }
    });
}

/// Paints `cells`, row by row from the top, between the `ends` of the colour ramp. Returns the one that is clicked.
pub fn heat_map(
    ui: &mut Ui,
    cells: &[Option<f64>],
    columns: usize,
    height: f32,
    [low, high]: [f64; 2],
    describe: impl Fn(usize) -> String,
) -> Option<usize> {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Heat map"));
    let size = response.rect.size() / vec2(columns as f32, cells.len().div_ceil(columns) as f32);
    let mut hovered = None;
    for (index, cell) in cells.iter().enumerate() {
        let rect = Rect::from_min_size(
            response.rect.min + size * vec2((index % columns) as f32, (index / columns) as f32),
            size,
        );
        painter.rect_filled(
            rect.expand(0.3),
            0,
            cell.map_or(Color32::from_gray(45), |value| {
                hud::colour(ramp((value - low) / (high - low).max(1e-12)))
            }),
        );
        if cell.is_none() && size.min_elem() > 12.0 {
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "-",
                FontId::proportional(11.0),
                Color32::GRAY,
            );
        }
        hovered = hovered.or(response
            .hover_pos()
            .filter(|pointer| rect.contains(*pointer))
            .map(|_| index));
    }
    hud::scale(ui, [low, high].map(crate::record::figures));
    let index = hovered?;
    response
        .on_hover_text_at_pointer(describe(index))
        .clicked()
        .then_some(index)
}
