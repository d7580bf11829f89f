//! A number over a grid, in colour.

use eframe::egui::{self, Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};

use crate::app::paint::{self, colour, ink_on_ramp};
use crate::app::words::short;
use crate::render::ramp;

/// The room for the ticks at the left and below, and the least from one tick to the next, in points.
const MARGINS: egui::Vec2 = vec2(36.0, 30.0);
const TICK_ROOM: egui::Vec2 = vec2(34.0, 14.0);

pub struct HeatMap<'a> {
    pub title: &'a str,
    /// Row by row from the top.
    pub cells: &'a [Option<f64>],
    /// Of the colour ramp.
    pub ends: [f64; 2],
    /// Each axis's title, and its value at each cell from the left or from the bottom.
    pub across: (&'a str, &'a [f64]),
    pub up: (&'a str, &'a [f64]),
    /// What a click does.
    pub click: &'a str,
}

/// To three figures.
fn brief(value: f64) -> String {
    let scale = 10f64.powf(2.0 - value.abs().max(1e-9).log10().floor());
    short((value * scale).round() / scale)
}

impl HeatMap<'_> {
    /// Returns where the cells are, and the one that is clicked.
    pub fn show(&self, ui: &mut Ui, height: f32) -> (Rect, Option<usize>) {
        ui.strong(self.title);
        ui.small(self.up.0);
        let (whole, _) = ui.allocate_exact_size(
            vec2(ui.available_width() - 4.0, height + MARGINS.y),
            Sense::hover(),
        );
        let area = Rect::from_min_size(whole.min + vec2(MARGINS.x, 0.0), whole.size() - MARGINS);
        let response = ui.interact(area, ui.scope_id().with("heat map"), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Heat map"));
        let (columns, rows) = (self.across.1.len(), self.up.1.len());
        let (size, font) = (
            area.size() / vec2(columns as f32, rows as f32),
            FontId::proportional(10.0),
        );
        let mut hovered = None;
        for (index, cell) in self.cells.iter().enumerate() {
            let corner = area.min + size * vec2((index % columns) as f32, (index / columns) as f32);
            let rect = Rect::from_min_size(corner, size);
            let share =
                cell.map(|it| (it - self.ends[0]) / (self.ends[1] - self.ends[0]).max(1e-12));
            let fill = share.map_or(Color32::from_gray(45), |share| colour(ramp(share)));
            ui.painter().rect_filled(rect.expand(0.3), 0, fill);
            if size.min_elem() > 12.0 {
                let ink = ink_on_ramp(share.unwrap_or(0.0));
                let text =
                    ui.painter()
                        .layout_no_wrap(cell.map_or("-".into(), brief), font.clone(), ink);
                if text.size().x < size.x {
                    ui.painter()
                        .galley(rect.center() - text.size() / 2.0, text, ink);
                }
            }
            hovered = hovered.or(response
                .hover_pos()
                .filter(|at| rect.contains(*at))
                .map(|_| index));
        }
        self.label_axes(ui, area, size);
        paint::scale(ui, self.ends.map(brief));
        let clicked = hovered.filter(|&index| {
            let (across, up) = (
                self.across.1[index % columns],
                self.up.1[rows - 1 - index / columns],
            );
            let values = [
                (self.across.0, Some(across)),
                (self.up.0, Some(up)),
                (self.title, self.cells[index]),
            ];
            let lines = values
                .map(|(name, value)| format!("{name}: {}\n", value.map_or("none".into(), short)));
            response
                .clone()
                .on_hover_text_at_pointer(lines.concat() + self.click)
                .clicked()
        });
        (area, clicked)
    }

    /// For cells of this `size` in `area`.
    fn label_axes(&self, ui: &Ui, area: Rect, size: egui::Vec2) {
        let write = |place, anchor, text: &str| {
            ui.painter().text(
                place,
                anchor,
                text,
                FontId::proportional(11.0),
                ui.visuals().text_color(),
            );
        };
        let every = (TICK_ROOM / size).ceil();
        for (column, value) in self.across.1.iter().enumerate().step_by(every.x as usize) {
            let place = pos2(
                area.left() + size.x * (column as f32 + 0.5),
                area.bottom() + 2.0,
            );
            write(place, Align2::CENTER_TOP, &brief(*value));
        }
        for (row, value) in self.up.1.iter().enumerate().step_by(every.y as usize) {
            let place = pos2(
                area.left() - 5.0,
                area.bottom() - size.y * (row as f32 + 0.5),
            );
            write(place, Align2::RIGHT_CENTER, &brief(*value));
        }
        write(
            area.center_bottom() + vec2(0.0, 16.0),
            Align2::CENTER_TOP,
            self.across.0,
        );
    }
}
