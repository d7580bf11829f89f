//! A ruler beside a dropped ball, with the standard's band and each run's rebound on it.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Ui, vec2};

use crate::app::Session;
use crate::app::paint::{GOOD, run_colour, tick_step, tick_text, ticks};
use crate::app::view::View;
use crate::scene::Answer;

/// In points.
const WIDTH: f32 = 46.0;
const MARK_LENGTH: f32 = 22.0;
const TEXT_HEIGHT: f32 = 16.0;
/// Seen from more steeply than this it would be too short to read.
const STEEPEST: f64 = 0.5;

pub fn show(ui: &Ui, view: &View, session: &Session) {
    let (answer, Some(moment)) = (session.answer(), session.moment()) else {
        return;
    };
    if answer != Answer::Rebound || view.lens.axes[0].z.abs() > STEEPEST {
        return;
    }
    let (start, balls) = (moment.model.launch().position, moment.model.balls());
    let radius = balls.iter().map(|it| it.ball.radius).fold(0.0, f64::max);
    let now = session.traces().iter().enumerate();
    let runs = session
        .ghosts()
        .map(|ghost| (ghost.colour, &ghost.trace))
        .chain(now);
    let mut marks =
        Vec::from_iter(runs.filter_map(|(run, trace)| Some((answer.read(trace)?, run))));
    marks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let top = marks
        .first()
        .map_or(0.0, |(height, _)| *height)
        .max(start.z);
    let Some((foot, scale)) = view.project(start.xy().push(0.0)) else {
        return;
    };
    let left = foot.x + (1.6 * radius as f32 * scale).max(24.0);
    let level = |z: f64| {
        view.place_of(start.xy().push(z))
            .map_or(f32::MIN, |place| place.y)
    };
    let between = |low, high| Rect::from_x_y_ranges(left..=left + WIDTH, level(high)..=level(low));
    let (painter, font) = (ui.painter_at(view.rect), FontId::proportional(12.0));
    painter.rect_filled(
        between(0.0, top).expand2(vec2(0.0, 7.0)),
        2,
        Color32::from_black_alpha(170),
    );
    if let Some(band) = session.band() {
        let rect = between(band.low, band.high);
        painter.rect_filled(
            rect.with_min_x(2.0 * foot.x - left),
            0,
            GOOD.gamma_multiply(0.3),
        );
        let end = Pos2::new(2.0 * foot.x - left - 4.0, rect.center().y);
        painter.text(
            end,
            Align2::RIGHT_CENTER,
            &band.name,
            FontId::proportional(14.0),
            Color32::from_rgb(0, 70, 20),
        );
    }
    let step = tick_step(top, top * f64::from(scale) / 45.0);
    for height in ticks([0.0, top], step / 5.0) {
        let is_named = ((height / step).round() - height / step).abs() < 0.01;
        let length = if is_named { 9.0 } else { 5.0 };
        painter.hline(left..=left + length, level(height), (1.0, Color32::WHITE));
        if is_named {
            let place = Pos2::new(left + 12.0, level(height));
            let text = format!("{} m", tick_text(height, step));
            painter.text(
                place,
                Align2::LEFT_CENTER,
                text,
                font.clone(),
                Color32::WHITE,
            );
        }
    }
    let mut free_from = f32::MIN;
    for (height, run) in marks {
        let (colour, y) = (run_colour(run), level(height));
        // Labels that would overlap are pushed down.
        let label = Pos2::new(left + WIDTH + MARK_LENGTH, y.max(free_from));
        free_from = label.y + TEXT_HEIGHT + 2.0;
        painter.hline(2.0 * foot.x - left..=left + 9.0, y, (2.0, colour));
        painter.line_segment([Pos2::new(left + WIDTH, y), label], (2.0, colour));
        let text = painter.layout_no_wrap(
            answer.text(Some(height)),
            FontId::proportional(14.0),
            colour,
        );
        let rect = Align2::LEFT_CENTER.anchor_size(label, text.size());
        painter.rect_filled(
            rect.expand2(vec2(3.0, 0.0)),
            2,
            Color32::from_black_alpha(200),
        );
        painter.galley(rect.min, text, colour);
    }
}
