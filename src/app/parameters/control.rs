//! The control of one key, made from its row of the table.

use std::collections::HashMap;

use eframe::egui::{self, Color32, Id, RichText, Slider, Ui};
use serde_json::{Value, json};

use crate::app::{Session, words};
use crate::scene::{Effect, Key, Kind, Range};

/// The share of a line that its title takes, and the room for its number, in points.
const TITLE_SHARE: f32 = 0.38;
const NUMBER_WIDTH: f32 = 86.0;
/// From the end of a line to the edge of the panel, in points.
const EDGE: f32 = 10.0;

/// What has been typed for each key that takes a file or a name.
#[derive(Default)]
pub struct Controls {
    typed: HashMap<String, String>,
}

impl Controls {
    /// The controls of one key, titled as among the others of its item or its group.
    pub fn row(&mut self, ui: &mut Ui, key: Key, session: &mut Session) {
        self.titled_row(ui, key, |key, _| words::own_title(key), session);
    }

    /// The controls of one key, with a title that names its item too.
    pub fn lone_row(&mut self, ui: &mut Ui, key: Key, session: &mut Session) {
        let title = |key, session: &Session| words::title(key, session.scene().settings());
        self.titled_row(ui, key, title, session);
    }

    fn titled_row(
        &mut self,
        ui: &mut Ui,
        key: Key,
        title: fn(Key, &Session) -> String,
        session: &mut Session,
    ) {
        if key.parts().is_empty() || key.value(session.scene().settings()).is_null() {
            return self.control(ui, &Line::new(key, title(key, session), session), session);
        }
        (key.parts().into_iter()).for_each(|part| self.titled_row(ui, part, title, session));
    }

    fn control(&mut self, ui: &mut Ui, line: &Line, session: &mut Session) {
        let key = line.key.to_string();
        let give_value = |ui: &mut Ui, value| {
            ui.button("Unset")
                .on_hover_text("Click to give it a value")
                .clicked()
                .then_some(value)
        };
        match line.key.kind() {
            Kind::Vector { sliders, .. } => {
                line.show(ui, session, |ui, _| {
                    give_value(ui, json!(sliders.map(|[low, high]| 0f64.clamp(low, high))))
                });
            }
            Kind::Number {
                slider: [low, high],
                ..
            } if line.value.is_null() => line.show(ui, session, |ui, _| {
                give_value(ui, json!((low + high) / 2.0))
            }),
            Kind::Number { slider, whole, .. } => {
                let range = session.scene().settings().slider(&key, slider);
                line.show(ui, session, |ui, label| {
                    line.slider(ui, label, range, whole)
                });
            }
            Kind::List(_) | Kind::Corners => {}
            Kind::Group => line.show(ui, session, |ui, label| {
                let mut on = !line.value.is_null();
                let changed = ui.checkbox(&mut on, "").labelled_by(label).changed();
                changed.then(|| if on { json!({}) } else { Value::Null })
            }),
            Kind::Name => line.show(ui, session, |ui, label| {
                let name = self.typed.entry(key.clone()).or_default();
                let typed = ui
                    .add(egui::TextEdit::singleline(name).desired_width(f32::INFINITY))
                    .labelled_by(label);
                let entered = typed.lost_focus().then(|| json!(name));
                if !typed.has_focus() {
                    let before = std::mem::replace(name, crate::scene::as_typed(&line.value));
                    if before != *name {
                        ui.ctx().request_repaint();
                    }
                }
                entered
            }),
            Kind::Flag => line.show(ui, session, |ui, label| {
                let mut on = line.value == true;
                ui.checkbox(&mut on, "")
                    .labelled_by(label)
                    .changed()
                    .then(|| json!(on))
            }),
            Kind::Choice(words) => line.show(ui, session, |ui, label| {
                let menu = egui::ComboBox::from_id_salt(&key)
                    .width(NUMBER_WIDTH)
                    .selected_text(line.value.as_str().unwrap_or_default());
                let shown = menu.show_ui(ui, |ui| {
                    words
                        .iter()
                        .filter(|&&word| ui.selectable_label(line.value == word, word).clicked())
                        .last()
                });
                shown.response.labelled_by(label);
                shown.inner.flatten().map(|word| json!(word))
            }),
            Kind::Curve(_) | Kind::Mesh => line.show(ui, session, |ui, label| {
                let path = self.typed.entry(key.clone()).or_default();
                let hint = if line.value.is_null() || line.value == json!([]) {
                    "a file's path, then Enter"
                } else {
                    "loaded"
                };
                let typed = ui
                    .add(
                        egui::TextEdit::singleline(path)
                            .hint_text(hint)
                            .desired_width(f32::INFINITY),
                    )
                    .labelled_by(label);
                let entered =
                    typed.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                entered.then(|| {
                    if path.trim().is_empty() {
                        Value::Null
                    } else {
                        json!(path.trim())
                    }
                })
            }),
        }
    }
}

/// One line of the panel: a parameter, or one part of a vector.
struct Line {
    key: Key,
    title: String,
    value: Value,
    /// When the scene was opened.
    opened: Value,
}

impl Line {
    fn new(key: Key, title: String, session: &Session) -> Self {
        let [value, opened] = [session.scene(), &session.document().now().opened]
            .map(|scene| key.value(scene.settings()));
        // An item that is new has nothing to be put back to.
        let is_new = !key.is_in(session.document().now().opened.settings());
        Self {
            key,
            title,
            opened: if is_new { value.clone() } else { opened },
            value,
        }
    }

    /// Puts the title beside `control`, which returns a new value when the user gives one.
    fn show(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        control: impl FnOnce(&mut Ui, Id) -> Option<Value>,
    ) {
        let is_changed = self.value != self.opened;
        let acts = if self.key.parameter.effect == Effect::Live {
            "Acts at once, in mid-run."
        } else {
            "Starts the run afresh."
        };
        let undo = if is_changed {
            "\nClick to put it back."
        } else {
            ""
        };
        let new_value = ui.horizontal(|ui| {
            let title = RichText::new(&self.title).color(if is_changed {
                Color32::GOLD
            } else {
                ui.visuals().text_color()
            });
            // A line that overflows would widen all those after it.
            ui.set_max_width(ui.clip_rect().right() - ui.cursor().left() - EDGE);
            let width = TITLE_SHARE * ui.available_width();
            let title = ui.allocate_ui_with_layout(
                [width, 18.0].into(),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_min_width(width);
                    ui.add(
                        egui::Label::new(title)
                            .truncate()
                            .show_tooltip_when_elided(false)
                            .selectable(false)
                            .sense(egui::Sense::click()),
                    )
                },
            );
            let title = title.inner.on_hover_text(format!(
                "{}\n{}\n{acts}{undo}\nIn a scene file it is {}.",
                self.title, self.key.parameter.meaning, self.key
            ));
            ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH).max(30.0);
            control(ui, title.id)
                .or_else(|| (is_changed && title.clicked()).then(|| self.opened.clone()))
        });
        if let Some(value) = new_value.inner.filter(|value| *value != self.value) {
            // A vector is unset as a whole.
            let key = if value.is_null() {
                self.key.whole()
            } else {
                self.key
            };
            session.set(&key.to_string(), value);
        }
    }

    /// Typed values may go past the slider's ends, up to the parameter's limits.
    fn slider(&self, ui: &mut Ui, label: Id, [low, high]: Range, whole: bool) -> Option<Value> {
        let before = self.value.as_f64()?;
        let mut number = before;
        let unit = words::amount("", self.key.parameter.unit);
        let slider = Slider::new(&mut number, low..=high)
            .clamping(egui::SliderClamping::Never)
            .logarithmic(low > 0.0 && high / low >= 50.0);
        let slider = slider
            .suffix(unit)
            .update_while_editing(false)
            .custom_formatter(|number, _| words::short(number));
        ui.add(slider).labelled_by(label);
        (number != before).then(|| {
            if whole {
                json!(number.round() as i64)
            } else {
                json!(number)
            }
        })
    }
}
