//! What is written over the view.

use eframe::egui::{self, Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use crate::app::{Moment, Session};
use crate::play::Match;
use crate::render::{ARROWS, Legend, RUN_COLOURS, Srgb, ramp};
use crate::scene::Venue;

const NAMES: [&str; 2] = ["A", "B"];

pub fn colour([red, green, blue]: Srgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn run_colour(run: usize) -> Color32 {
    colour(RUN_COLOURS[run % RUN_COLOURS.len()])
}

/// A dark card, in the corner of `rect` that `layout` starts from.
fn card(ui: &mut Ui, rect: Rect, name: &str, layout: Layout, fill: impl FnOnce(&mut Ui)) {
    let mut corner = ui.new_child(
        egui::UiBuilder::new()
            .id_salt((name, rect.min.x as i32, rect.min.y as i32))
            .max_rect(rect.shrink(8.0))
            .layout(layout),
    );
    corner.style_mut().interaction.selectable_labels = false;
    corner.spacing_mut().item_spacing.y = 1.0;
    corner.spacing_mut().interact_size.y = 14.0;
    egui::Frame::new()
        .fill(Color32::from_black_alpha(165))
        .corner_radius(4)
        .inner_margin(6)
        .show(&mut corner, fill);
}

fn verdict(moment: &Moment, now: f64) -> Option<RichText> {
    let Moment { summary, scene, .. } = moment;
    let outcome = summary.outcome?;
    // A shot that has not gone in may yet do so.
    let is_decided = outcome.is_good()
        || scene.settings().venue != Venue::Pitch
        || summary.end.t >= scene.settings().duration;
    let text = RichText::new(outcome.word().to_uppercase())
        .strong()
        .color(if outcome.is_good() {
            Color32::LIGHT_GREEN
        } else {
            Color32::LIGHT_RED
        });
    (is_decided && now > 0.0).then_some(text)
}

/// The outcome and the numbers of one run, or a line for each of several.
pub fn readout(ui: &mut Ui, rect: Rect, session: &Session, runs: &[usize]) {
    let Moment { frame, summary, .. } = &session.moments()[runs[0]];
    card(ui, rect, "readout", Layout::top_down(Align::Min), |ui| {
        if session.moments().len() > 1 {
            for &run in runs {
                ui.horizontal(|ui| {
                    ui.colored_label(
                        run_colour(run),
                        session.labels().get(run).map_or("", String::as_str),
                    );
                    verdict(&session.moments()[run], session.time())
                        .map(|verdict| ui.label(verdict))
                });
            }
            return;
        }
        if let Some(verdict) = verdict(&session.moments()[0], session.time()) {
            ui.label(verdict.size(22.0));
        }
        let (force, is_dented) = (
            frame.contact_force.norm(),
            frame.skin.filter(|skin| skin.deformation > 1e-4),
        );
        let rows = [
            (
                "Speed",
                Some(format!("{:.2} m/s", frame.motion.velocity.norm())),
            ),
            (
                "Spin",
                Some(format!(
                    "{:.1} rev/s",
                    frame.motion.spin.norm() / std::f64::consts::TAU
                )),
            ),
            ("Height", Some(format!("{:.3} m", frame.motion.position.z))),
            (
                "Gas pressure",
                frame
                    .skin
                    .map(|skin| format!("{:.3} bar", skin.pressure / 1e5)),
            ),
            (
                "Flight time",
                summary.flight_time.map(|time| format!("{time:.3} s")),
            ),
            (
                "Wall clearance",
                summary.wall_clearance.map(|gap| format!("{gap:.2} m")),
            ),
            (
                "Bend",
                summary.bend.map(|bend| {
                    format!(
                        "{:.2} m {}",
                        bend.abs(),
                        if bend < 0.0 { "left" } else { "right" }
                    )
                }),
            ),
            (
                "Contact force",
                (force > 20.0).then(|| format!("{force:.0} N")),
            ),
            (
                "Dent",
                is_dented.map(|skin| format!("{:.1} mm", skin.deformation * 1e3)),
            ),
        ];
        egui::Grid::new("numbers")
            .min_row_height(14.0)
            .min_col_width(68.0)
            .spacing([8.0, 1.0])
            .show(ui, |ui| {
                for (name, value) in rows
                    .into_iter()
                    .filter_map(|(name, value)| Some((name, value?)))
                {
                    ui.label(name);
                    ui.strong(value);
                    ui.end_row();
                }
            });
    });
}

/// The colour ramp between two values.
pub fn scale(ui: &mut Ui, ends: [String; 2]) {
    const BANDS: u8 = 40;
    ui.horizontal(|ui| {
        ui.label(&ends[0]);
        let (rect, _) = ui.allocate_exact_size(vec2(120.0, 10.0), Sense::hover());
        for band in 0..BANDS {
            let [left, right] = [band, band + 1]
                .map(|edge| rect.left() + rect.width() * f32::from(edge) / f32::from(BANDS));
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(left..=right, rect.y_range()),
                0,
                colour(ramp(f64::from(band) / f64::from(BANDS - 1))),
            );
        }
        ui.label(&ends[1]);
    });
}

pub fn legends(ui: &mut Ui, rect: Rect, legends: &[Legend], has_arrows: bool) {
    if legends.is_empty() && !has_arrows {
        return;
    }
    let top =
        rect.bottom() - 28.0 - 32.0 * legends.len() as f32 - if has_arrows { 16.0 } else { 0.0 };
    card(
        ui,
        rect.with_min_y(top),
        "legends",
        Layout::top_down(Align::Min),
        |ui| {
            for Legend { title, ends } in legends {
                ui.label(*title);
                scale(
                    ui,
                    ends.map(|end| format!("{}", (end * 10.0).round() / 10.0)),
                );
            }
            if has_arrows {
                ui.horizontal(|ui| ARROWS.map(|(name, own)| ui.colored_label(colour(own), name)));
            }
        },
    );
}

pub fn error(ui: &mut Ui, rect: Rect, session: &Session) {
    if let Some(error) = &session.error {
        let mut banner = ui.new_child(
            egui::UiBuilder::new()
                .id_salt("error")
                .max_rect(rect.with_min_y(rect.center().y).shrink(12.0)),
        );
        egui::Frame::popup(ui.style()).show(&mut banner, |ui| {
            ui.colored_label(Color32::LIGHT_RED, error)
        });
    }
}

pub fn scoreboard(ui: &mut Ui, rect: Rect, played: &Match) {
    let (score, is_table) = (played.score(), played.model().venue == Venue::TableTennis);
    let name = |player: usize| {
        if player == 0 && played.human().is_some() {
            "You"
        } else {
            NAMES[player]
        }
    };
    card(ui, rect, "score", Layout::top_down(Align::Min), |ui| {
        egui::Grid::new("score").min_col_width(16.0).show(ui, |ui| {
            for player in 0..2 {
                ui.label(
                    RichText::new(format!(
                        "{}{}",
                        name(player),
                        if score.server() == player { " •" } else { "" }
                    ))
                    .size(16.0)
                    .color(run_colour(player)),
                );
                for count in score
                    .finished
                    .iter()
                    .chain((!is_table).then_some(&score.games))
                {
                    ui.label(RichText::new(count[player].to_string()).size(16.0));
                }
                ui.label(
                    RichText::new(score.called_points(player))
                        .size(16.0)
                        .strong(),
                );
                ui.add(
                    egui::ProgressBar::new(played.players()[player].stamina as f32)
                        .desired_width(36.0)
                        .desired_height(6.0),
                )
                .on_hover_text("Stamina");
                ui.end_row();
            }
        });
        let notes = [
            score
                .winner()
                .map(|winner| format!("Match to {}", name(winner))),
            played.last_call().map(|(call, player)| {
                format!("{}: {}", name(player), call.word().replace('-', " "))
            }),
            score.is_tie_break().then(|| "Tie-break".into()),
            score.is_expedited.then(|| "Expedite".into()),
            played
                .human()
                .and_then(|human| human.miss)
                .map(String::from),
            (played.human().is_some() && played.awaits_serve() && score.server() == 0)
                .then(|| "Space or click to serve".into()),
        ];
        for note in notes.into_iter().flatten() {
            ui.label(note);
        }
        if let Some(human) = played.human() {
            ui.add(
                egui::ProgressBar::new(human.power as f32)
                    .desired_width(130.0)
                    .text("Power"),
            );
        }
    });
}
