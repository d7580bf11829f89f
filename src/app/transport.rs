//! The bottom bar: launch, pause, replay, and the time with its events.

use eframe::egui::{
    self, Align2, Button, Color32, FontId, Key, Rect, RichText, Sense, Slider, Ui, pos2, vec2,
};

use super::paint::run_colour;
use super::session::is_contact;
use super::{Session, words};
use crate::physics::{Event, EventKind};

const SPEEDS: [f64; 6] = [1.0, 0.25, 0.1, 0.02, 0.01, 0.001];
/// One step is this long on screen, s.
const STEP: f64 = 1.0 / 60.0;
/// Of the row of events over the time's slider, and the least width of one of them, in points.
const MARK_HEIGHT: f32 = 18.0;
const MARK_WIDTH: f32 = 9.0;
/// The room for the time in figures, in points.
const CLOCK_WIDTH: f32 = 74.0;
/// A playback that reaches less than this share of its speed says so.
const KEEPING_UP: f64 = 0.8;

fn speed_name(speed: f64) -> String {
    match speed {
        0.95.. => "Real time".into(),
        _ => format!("1/{:.0} speed", 1.0 / speed),
    }
}

fn is_pressed(ui: &Ui, key: Key) -> bool {
    !ui.ctx().egui_wants_keyboard_input()
        && ui.input(|input| input.modifiers.is_none() && input.key_pressed(key))
}

fn button(ui: &mut Ui, button: Button, key: Key) -> bool {
    let response = ui.add(button.min_size(vec2(48.0, 30.0)));
    let is_enabled = response.enabled();
    response
        .on_hover_text(format!("Key: {}", key.name()))
        .clicked()
        || (is_enabled && is_pressed(ui, key))
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.add_space(2.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 38.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            buttons(ui, session);
            let shown = speed_name(session.wanted_rate());
            let menu = egui::ComboBox::from_id_salt("speed")
                .width(92.0)
                .selected_text(shown);
            let menu = menu.show_ui(ui, |ui| {
                for speed in SPEEDS {
                    if ui
                        .selectable_label(session.wanted_rate() == speed, speed_name(speed))
                        .clicked()
                    {
                        session.set_speed(speed);
                    }
                }
            });
            menu.response
                .on_hover_text("How fast it plays. The physics is the same at any speed.");
            ui.add_space(6.0);
            time_bar(ui, session);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let decimals = if session.wanted_rate() < 0.05 { 4 } else { 2 };
                let is_behind =
                    session.is_playing() && session.rate() < KEEPING_UP * session.wanted_rate();
                ui.small(if is_behind { "catching up" } else { "" });
                ui.strong(format!("{:.decimals$} s", session.time()));
            });
        },
    );
    for (key, sign) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)] {
        if is_pressed(ui, key) {
            session.seek(session.time() + sign * STEP * session.wanted_rate());
        }
    }
}

fn buttons(ui: &mut Ui, session: &mut Session) {
    let verb = RichText::new(words::launch_verb(session.scene().settings())).size(15.0);
    if button(
        ui,
        Button::new(verb.color(Color32::BLACK)).fill(run_colour(0)),
        Key::K,
    ) {
        session.kick();
    }
    if button(
        ui,
        Button::new(if session.is_playing() {
            "Pause"
        } else {
            "Play"
        }),
        Key::Space,
    ) {
        if session.time() >= session.duration() && session.replay().is_none() {
            session.kick();
        } else {
            session.play(!session.is_playing());
        }
    }
    if button(ui, Button::new("Reset"), Key::R) {
        session.reset();
    }
    if button(ui, Button::new("Loop").selected(session.is_looping), Key::L) {
        session.is_looping = !session.is_looping;
        if session.is_looping && !session.is_playing() {
            session.kick();
        }
    }
    let highlight = session
        .traces()
        .first()
        .and_then(|trace| trace.highlight())
        .cloned();
    let is_replaying = session.replay().is_some();
    let replay = Button::new("Slow replay").selected(is_replaying);
    if ui
        .add_enabled_ui(is_replaying || highlight.is_some(), |ui| {
            button(ui, replay, Key::V)
        })
        .inner
    {
        match highlight.filter(|_| !is_replaying) {
            Some(event) => session.replay_event(&event),
            None => session.end_replay(),
        }
    }
}

/// The time's slider, with the events over it.
fn time_bar(ui: &mut Ui, session: &mut Session) {
    let size = vec2(
        (ui.available_width() - CLOCK_WIDTH).max(60.0),
        2.0 * MARK_HEIGHT + 2.0,
    );
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let (marks, rail) = whole.split_top_bottom_at_y(whole.top() + MARK_HEIGHT);
    let (duration, mut t) = (session.duration(), session.time());
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt("time").max_rect(rail));
    ui.spacing_mut().slider_width = rail.width();
    let slider = Slider::new(&mut t, 0.0..=duration)
        .show_value(false)
        .smart_aim(false)
        .trailing_fill(true)
        .handle_shape(egui::style::HandleShape::Circle)
        .clamping(egui::SliderClamping::Edits);
    let slider = ui.add(slider);
    ui.ctx()
        .accesskit_node_builder(slider.id, |node| node.set_label("Time"));
    if slider.changed() {
        session.seek(t);
    }
    // The handle's centre stops its own radius short of each end.
    let travel = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
    let x_of = |t: f64| travel.min + travel.span() * (t / duration).min(1.0) as f32;
    if let Some(replay) = session.replay() {
        let span = Rect::from_x_y_ranges(
            x_of(replay.span[0]) - 1.0..=x_of(replay.span[1]) + 1.0,
            rail.y_range(),
        );
        ui.painter()
            .rect_filled(span, 2, run_colour(0).gamma_multiply(0.3));
    }
    if let Some(event) = event_marks(&ui, marks, x_of, session) {
        session.replay_event(&event);
    }
}

/// Returns the one that is clicked.
fn event_marks(ui: &Ui, row: Rect, x_of: impl Fn(f64) -> f32, session: &Session) -> Option<Event> {
    let trace = session.traces().first()?;
    let is_marked = |event: &&Event| {
        matches!(event.kind, EventKind::Sensor { .. }) || (event.ball == 0 && is_contact(event))
    };
    // The highlight has the first claim to its place.
    let events = trace
        .highlight()
        .into_iter()
        .chain(trace.summary.events.iter().filter(is_marked));
    let mut marks: Vec<(f32, &Event)> = Vec::new();
    for event in events.take(500) {
        let x = x_of(event.arrival().t);
        if marks
            .iter()
            .all(|(taken, _)| (x - taken).abs() >= MARK_WIDTH)
        {
            marks.push((x, event));
        }
    }
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut clicked = None;
    for (place, &(x, event)) in marks.iter().enumerate() {
        let (name, font) = (words::event(event), FontId::proportional(12.0));
        let text = ui
            .painter()
            .layout_no_wrap(name.clone(), font, Color32::PLACEHOLDER);
        let room = marks.get(place + 1).map_or(row.right(), |(next, _)| *next) - x;
        let is_named = text.size().x + MARK_WIDTH + 3.0 < room;
        let width = MARK_WIDTH + if is_named { text.size().x + 3.0 } else { 0.0 };
        let rect = Rect::from_min_size(
            pos2(x - MARK_WIDTH / 2.0, row.top()),
            vec2(width, MARK_HEIGHT),
        );
        let response = ui.interact(rect, ui.scope_id().with(("event", place)), Sense::click());
        let label = format!("Replay: {name} at {:.3} s", event.arrival().t);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &label));
        let is_lit = response.hovered() || session.replay().is_some_and(|it| it.event == *event);
        let colour = if is_lit {
            run_colour(0)
        } else {
            Color32::from_gray(215)
        };
        let tip = pos2(x, row.bottom() + 2.0);
        let corners = vec![tip, tip + vec2(-4.5, -11.0), tip + vec2(4.5, -11.0)];
        ui.painter().add(egui::Shape::convex_polygon(
            corners,
            colour,
            egui::Stroke::NONE,
        ));
        if is_named {
            let corner =
                Align2::LEFT_CENTER.anchor_size(pos2(x + 6.0, row.center().y + 1.0), text.size());
            ui.painter().galley(corner.min, text, colour);
        }
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if response.on_hover_text(label).clicked() {
            clicked = Some(event.clone());
        }
    }
    clicked
}
