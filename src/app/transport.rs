//! Kick, pause, reset, and the time.

use eframe::egui::{self, Button, Key, RichText, Slider, Ui};

use super::Session;

const SPEEDS: [(f64, &str); 6] = [
    (1.0, "Real time"),
    (0.25, "1/4 speed"),
    (0.1, "1/10 speed"),
    (0.02, "1/50 speed"),
    (0.01, "1/100 speed"),
    (0.001, "1/1000 speed"),
];
/// One step is this long on screen, s.
const STEP: f64 = 1.0 / 60.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let pressed = |ui: &Ui, key| {
        !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key))
    };
    let button = |ui: &mut Ui, text: RichText, key: Key| {
        let response = ui.add(Button::new(text).min_size([56.0, 26.0].into()));
        response
            .on_hover_text(format!("Key: {}", key.name()))
            .clicked()
            || pressed(ui, key)
    };
    let duration = session.duration();
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if button(
            ui,
            RichText::new("Kick").strong().color(egui::Color32::GOLD),
            Key::K,
        ) {
            session.kick();
        }
        if button(
            ui,
            if session.is_playing() {
                "Pause"
            } else {
                "Play"
            }
            .into(),
            Key::Space,
        ) {
            if session.time() >= duration {
                session.kick()
            } else {
                session.play(!session.is_playing())
            }
        }
        if button(ui, "Reset".into(), Key::R) {
            session.reset();
        }
        for (text, key, sign) in [
            ("Back", Key::ArrowLeft, -1.0),
            ("Step", Key::ArrowRight, 1.0),
        ] {
            if button(ui, text.into(), key) {
                session.seek(session.time() + sign * STEP * session.speed);
            }
        }
        let chosen = SPEEDS
            .iter()
            .find(|(speed, _)| *speed == session.speed)
            .map_or("", |(_, name)| name);
        egui::ComboBox::new("speed", "Speed")
            .selected_text(chosen)
            .show_ui(ui, |ui| {
                for (speed, name) in SPEEDS {
                    ui.selectable_value(&mut session.speed, speed, name);
                }
            });
        let label = ui.label("Time");
        let mut t = session.time();
        ui.spacing_mut().slider_width = ui.available_width() - 190.0;
        let slider = Slider::new(&mut t, 0.0..=duration)
            .suffix(" s")
            .custom_formatter(|t, _| format!("{t:.4}"))
            .smart_aim(false)
            .trailing_fill(true);
        if ui
            .add(slider.clamping(egui::SliderClamping::Edits))
            .labelled_by(label.id)
            .changed()
        {
            session.seek(t);
        }
        if session.is_playing() {
            ui.weak(format!("{:.3}× real time", session.rate()));
        }
    });
    ui.add_space(2.0);
}
