//! What is written over the view.

use eframe::egui::{self, Align2, Color32, FontId, Rect, RichText, Shape, Ui, vec2};

use crate::app::paint::{self, BAD, GOOD, card, colour, run_colour};
use crate::app::session::Moment;
use crate::app::view::View;
use crate::app::{Session, words};
use crate::render::Legend;
use crate::sport::Outcome;

/// The answer's card is no wider than this, in points.
const CARD_WIDTH: f32 = 250.0;
/// The height of the line over a split view, in points.
pub const CAPTION_HEIGHT: f32 = 20.0;

/// What has become of the shot by the moment on screen, once that can no longer change.
fn verdict(session: &Session, run: usize) -> Option<RichText> {
    let moment: &Moment = &session.moments()[run];
    let (outcome, motion) = (moment.outcome?, &moment.frame.motion);
    let last = (session.traces().get(run)).and_then(|trace| trace.summary.outcome);
    let is_decided = match outcome {
        _ if outcome.is_good() || moment.model.goal.is_none() => true,
        // A ball that is still on its way when the run ends has not fallen short.
        Outcome::Short => motion.t >= session.duration() && motion.velocity.y < 1.0,
        _ => session.is_traced() && last == Some(outcome),
    };
    let word = if outcome == Outcome::Wall {
        "blocked"
    } else {
        outcome.word()
    };
    let text = RichText::new(word.to_uppercase()).strong();
    (is_decided && motion.t > 0.0).then(|| text.color(if outcome.is_good() { GOOD } else { BAD }))
}

/// One run of a comparison, in a line.
fn run_line(ui: &mut Ui, session: &Session, run: usize) {
    ui.horizontal(|ui| {
        let label = session.labels().get(run).map_or("", String::as_str);
        ui.colored_label(run_colour(run), label);
        let answer = session.answer();
        ui.strong(
            answer.text(
                session
                    .traces()
                    .get(run)
                    .and_then(|trace| answer.read(trace)),
            ),
        );
        if let Some(verdict) = verdict(session, run) {
            ui.label(verdict);
        }
    });
}

/// Names a `run` in a `strip` above its own view.
pub fn caption(ui: &mut Ui, strip: Rect, session: &Session, run: usize) {
    let builder = egui::UiBuilder::new().id_salt(("caption", run));
    let mut line = ui.new_child(builder.max_rect(strip.shrink2(vec2(4.0, 0.0))));
    line.set_clip_rect(strip);
    run_line(&mut line, session, run);
}

/// The answer in large type, with what it was before; or a line for each run of a comparison.
pub fn answer(ui: &mut Ui, rect: Rect, session: &Session) {
    let answer = session.answer();
    let wording = answer.wording();
    if session.moments().len() > 1 {
        return card(ui, rect, "answer", |ui| {
            ui.label(wording.title);
            (0..session.moments().len()).for_each(|run| run_line(ui, session, run));
        });
    }
    card(
        ui,
        rect.with_max_x(rect.left() + CARD_WIDTH),
        "answer",
        |ui| {
            let value = session
                .traces()
                .first()
                .and_then(|trace| answer.read(trace));
            ui.label(wording.title);
            let text = if value.is_none() && !session.is_traced() {
                "…".into()
            } else {
                answer.text(value)
            };
            // It is faint until the run has been worked out, as it may yet change.
            let strength = if session.is_traced() { 1.0 } else { 0.6 };
            ui.label(
                RichText::new(text)
                    .size(32.0)
                    .color(run_colour(0).gamma_multiply(strength)),
            );
            if let Some((band, value)) = session.band().zip(value) {
                let (place, colour) = match value {
                    _ if value < band.low => ("Under", BAD),
                    _ if value > band.high => ("Over", BAD),
                    _ => ("Within", GOOD),
                };
                let high = words::amount(&words::short(band.high), wording.unit);
                let low = words::short(band.low);
                ui.colored_label(colour, format!("{place} {}'s {low} to {high}", band.name));
            }
            if let Some((ghost, now)) = session.ghosts().next_back().zip(value)
                && let Some(before) = answer.read(&ghost.trace)
            {
                ui.label(
                    RichText::new(answer.change(before, now))
                        .size(17.0)
                        .strong(),
                );
                ui.colored_label(
                    run_colour(ghost.colour),
                    format!("than before: {}", ghost.label),
                );
            }
        },
    );
}

/// The verdict, and how the ball moves now, at the top right.
pub fn readings(ui: &mut Ui, rect: Rect, session: &Session) {
    let [moment] = session.moments() else {
        return;
    };
    let (motion, skin) = (&moment.frame.motion, moment.frame.skin);
    let force = moment.contacts[0]
        .iter()
        .map(|it| it.force.norm())
        .fold(0.0, f64::max);
    let wind = moment
        .model
        .environment()
        .wind
        .at(motion.position.z, motion.t)
        .norm();
    let dent = skin.map_or(0.0, |skin| skin.deformation * 1e3);
    let rows = [
        (true, format!("{:.1} m/s", motion.velocity.norm())),
        (
            true,
            format!("{:.1} rev/s", motion.spin.norm() / std::f64::consts::TAU),
        ),
        (wind > 0.0, format!("Wind {wind:.1} m/s")),
        (force > 20.0, format!("Force {force:.0} N")),
        (dent > 1.0, format!("Dent {dent:.0} mm")),
    ];
    card(
        ui,
        rect.with_min_x(rect.right() - 136.0),
        "readings",
        |ui| {
            ui.set_min_width(108.0);
            if session.replay().is_some() {
                ui.label(RichText::new("REPLAY").strong().size(16.0));
            }
            if let Some(verdict) = verdict(session, 0) {
                ui.label(verdict.size(19.0));
            }
            for (_, row) in rows.into_iter().filter(|(is_shown, _)| *is_shown) {
                ui.label(row);
            }
        },
    );
}

/// In the lower left corner of `rect`.
pub fn legends(ui: &mut Ui, rect: Rect, legends: &[Legend]) {
    if legends.is_empty() {
        return;
    }
    let height = |legend: &Legend| {
        if matches!(legend, Legend::Names(_)) {
            16.0
        } else {
            32.0
        }
    };
    let top = rect.bottom() - 28.0 - legends.iter().map(height).sum::<f32>();
    card(ui, rect.with_min_y(top), "legends", |ui| {
        for legend in legends {
            match legend {
                Legend::Scale { title, ends } => {
                    ui.label(*title);
                    paint::scale(ui, ends.map(words::short));
                }
                Legend::Names(names) => {
                    ui.horizontal(|ui| {
                        for (name, own) in *names {
                            ui.colored_label(colour(*own), *name);
                        }
                    });
                }
            }
        }
    });
}

/// An arrow at the edge of the view, if the `ball` is beyond it.
pub fn point_to_ball(ui: &Ui, view: &View, ball: crate::Vec3) {
    if view
        .place_of(ball)
        .is_some_and(|place| view.rect.contains(place))
    {
        return;
    }
    let [_, right, up] = view
        .lens
        .axes
        .map(|axis| axis.dot(&(ball - view.lens.eye)) as f32);
    let (toward, half) = (
        vec2(right, -up).normalized(),
        view.rect.size() / 2.0 - vec2(12.0, 44.0),
    );
    let tip = view.rect.center() + toward * (half / toward.abs()).min_elem();
    let (back, side) = (tip - toward * 14.0, toward.rot90() * 7.0);
    let painter = ui.painter_at(view.rect);
    painter.add(Shape::convex_polygon(
        vec![tip, back + side, back - side],
        Color32::WHITE,
        (1.0, Color32::BLACK),
    ));
    painter.text(
        back - toward * 14.0,
        Align2::CENTER_CENTER,
        "ball",
        FontId::proportional(12.0),
        Color32::WHITE,
    );
}

pub fn error(ui: &mut Ui, rect: Rect, session: &Session) {
    if let Some(error) = &session.error {
        let place = rect
            .with_min_y(rect.top() + 0.25 * rect.height())
            .shrink(12.0);
        let mut banner = ui.new_child(egui::UiBuilder::new().id_salt("error").max_rect(place));
        egui::Frame::popup(ui.style()).show(&mut banner, |ui| ui.colored_label(BAD, error));
    }
}
