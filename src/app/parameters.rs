//! A control for every parameter that applies, made from the table.

use std::collections::HashMap;

use eframe::egui::{self, Color32, Id, RichText, Slider, Ui};
use serde_json::{Value, json};

use super::Session;
use crate::scene::{Effect, Key, Kind, List, Parameter, Range};

pub const WIDTH: f32 = 330.0;
const LABEL_WIDTH: f32 = 112.0;
const SLIDER_WIDTH: f32 = 84.0;
/// Each group's heading, the first words of its keys, and whether it starts open.
const GROUPS: [(&str, &[&str], bool); 15] = [
    ("Launch", &["launch"], true),
    ("Ball", &["ball"], true),
    ("Air", &["air", "aero"], false),
    ("Ground", &["ground"], false),
    ("Wall", &["wall"], false),
    ("Keeper", &["keeper"], false),
    ("Net", &["net", "goal"], false),
    ("Striker", &["striker"], false),
    ("Lattice", &["lattice"], false),
    ("Arcade", &["arcade"], true),
    ("Disc", &["disc"], true),
    ("More balls", &["others", "crowd"], false),
    ("Solids", &["solids"], false),
    ("Nets", &["nets"], false),
    ("Play", &["play"], false),
];
/// Takes all other keys.
const LAST_GROUP: &str = "Run";
/// Above the groups.
const MAIN_KEYS: [&str; 5] = [
    "venue",
    "ball.model",
    "ball.preset",
    "ball.pressure_bar",
    "ball.skin.stiffness",
];

#[derive(Default)]
pub struct Parameters {
    search: String,
    /// What has been typed for each key that takes a file or a name.
    typed: HashMap<String, String>,
    /// The index of the item that is shown, for each list.
    shown_items: [usize; List::ALL.len()],
}

fn group_of(parameter: &Parameter) -> &'static str {
    let word = parameter.key.split('.').next().unwrap_or_default();
    GROUPS
        .iter()
        .find(|(_, words, _)| words.contains(&word))
        .map_or(LAST_GROUP, |(heading, ..)| heading)
}

/// The key in words, without what its group and its unit already say.
fn title(parameter: &Parameter) -> String {
    let key = parameter
        .own_key()
        .strip_prefix(&format!("{}.", group_of(parameter).to_lowercase()))
        .unwrap_or(parameter.own_key());
    let bare = ["_bar", "_deg", "_rps", "_c"]
        .iter()
        .find_map(|unit| key.strip_suffix(unit))
        .unwrap_or(key);
    bare[..1].to_uppercase() + &bare[1..].replace(['.', '_'], " ")
}

impl Parameters {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let label = ui.label("Find");
            ui.add(
                egui::TextEdit::singleline(&mut self.search)
                    .hint_text("a parameter")
                    .desired_width(f32::INFINITY),
            )
            .labelled_by(label.id);
        });
        ui.separator();
        let search = self.search.trim().to_lowercase();
        let is_found = |row: &Parameter| {
            [row.key, row.meaning, &title(row)]
                .iter()
                .any(|text| text.to_lowercase().contains(&search))
        };
        let settings = session.scene().settings();
        // Only `others` can be added to from here.
        let has_controls = |row: &Parameter| match row.kind {
            Kind::List(list) => list == List::Others || settings.count(list) > 0,
            _ => true,
        };
        let rows: Vec<&Parameter> = Parameter::plain()
            .filter(|row| {
                row.at(0).unmet_need(settings).is_none() && has_controls(row) && is_found(row)
            })
            .collect();
        let (main, rows): (Vec<_>, Vec<_>) = rows
            .into_iter()
            .partition(|row| MAIN_KEYS.contains(&row.key));
        ui.spacing_mut().indent = 6.0;
        ui.visuals_mut().indent_has_left_vline = false;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.indent("main", |ui| {
                    main.iter().for_each(|row| self.row(ui, row.at(0), session))
                });
                for (heading, _, starts_open) in
                    GROUPS.into_iter().chain([(LAST_GROUP, &[][..], false)])
                {
                    let members: Vec<_> =
                        rows.iter().filter(|row| group_of(row) == heading).collect();
                    if members.is_empty() {
                        continue;
                    }
                    let header = egui::CollapsingHeader::new(
                        RichText::new(format!("   {heading}")).strong(),
                    )
                    .default_open(starts_open);
                    header
                        .open((!search.is_empty()).then_some(true))
                        .show(ui, |ui| {
                            if members.iter().any(|row| row.key == "launch.topspin_rps") {
                                super::spin_picker::show(ui, session);
                            }
                            members
                                .iter()
                                .for_each(|row| self.row(ui, row.at(0), session))
                        });
                }
            });
    }

    /// The controls of one item, such as `solids.3`.
    pub fn item(&mut self, ui: &mut Ui, list: List, index: usize, session: &mut Session) {
        for key in list.keys(index) {
            let settings = session.scene().settings();
            // The keys of a ball's own kind wait until it has one.
            let is_borrowed = key.parameter.own_key().starts_with("ball.")
                && settings
                    .others
                    .get(index)
                    .is_none_or(|other| other.ball.is_none());
            if key.is_in(settings) && key.unmet_need(settings).is_none() && !is_borrowed {
                self.row(ui, key, session);
            }
        }
    }

    /// A choice among a list's items, and the controls of that one.
    fn list(&mut self, ui: &mut Ui, key: Key, list: List, session: &mut Session) {
        if list == List::Others {
            add_or_remove_ball(ui, key, session);
        }
        let Some(last) = session.scene().settings().count(list).checked_sub(1) else {
            return;
        };
        let index = &mut self.shown_items[list as usize];
        ui.horizontal(|ui| {
            let label = ui.label("Index");
            ui.add(egui::DragValue::new(index).range(0..=last))
                .labelled_by(label.id);
        });
        let index = last.min(*index);
        self.item(ui, list, index, session);
    }

    /// The controls of one key.
    pub fn row(&mut self, ui: &mut Ui, key: Key, session: &mut Session) {
        match key.kind() {
            Kind::List(list) => self.list(ui, key, list, session),
            _ => self.control(ui, &Line::new(key, title(key.parameter), session), session),
        }
    }

    fn control(&mut self, ui: &mut Ui, line: &Line, session: &mut Session) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let key = line.key.to_string();
        let range =
            |session: &Session, key: &str, usual| session.scene().settings().slider(key, usual);
        let give_value = |ui: &mut Ui, value| {
            ui.button("Unset")
                .on_hover_text("Click to give it a value")
                .clicked()
                .then_some(value)
        };
        match line.key.kind() {
            Kind::Vector { sliders, .. } if line.value.is_null() => {
                line.show(ui, session, |ui, _| {
                    give_value(ui, json!(sliders.map(|[low, high]| 0f64.clamp(low, high))))
                });
            }
            Kind::Vector { .. } | Kind::Corners => {
                for part in line.key.parts() {
                    let title = format!("{} {}", line.title, &part.to_string()[key.len() + 1..]);
                    self.control(ui, &Line::new(part, title, session), session);
                }
            }
            Kind::Number {
                slider: [low, high],
                ..
            } if line.value.is_null() => line.show(ui, session, |ui, _| {
                give_value(ui, json!((low + high) / 2.0))
            }),
            Kind::Number { slider, whole, .. } => {
                let range = range(session, &key, slider);
                line.show(ui, session, |ui, label| {
                    line.slider(ui, label, range, whole)
                });
            }
            Kind::List(_) => {}
            Kind::Group => line.show(ui, session, |ui, label| {
                let mut on = !line.value.is_null();
                let changed = ui.checkbox(&mut on, "").labelled_by(label).changed();
                changed.then(|| if on { json!({}) } else { Value::Null })
            }),
            Kind::Name => line.show(ui, session, |ui, label| {
                let name = self.typed.entry(key.clone()).or_default();
                let typed = ui
                    .add(egui::TextEdit::singleline(name).desired_width(160.0))
                    .labelled_by(label);
                let entered = typed.lost_focus().then(|| json!(name));
                if !typed.has_focus() {
                    *name = crate::scene::as_typed(&line.value);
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
                    .width(SLIDER_WIDTH)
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
                            .desired_width(160.0),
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

fn add_or_remove_ball(ui: &mut Ui, key: Key, session: &mut Session) {
    let line = Line::new(key, title(key.parameter), session);
    let settings = session.scene().settings();
    // The next one goes in line beyond the last.
    let last = settings
        .others
        .last()
        .map_or(settings.launch.position, |ball| ball.position);
    let next = json!({ "position": last + crate::Vec3::y() * 6.0 * settings.ball.radius });
    let balls = line.value.as_array().cloned().unwrap_or_default();
    line.show(ui, session, |ui, _| {
        ui.label(balls.len().to_string());
        let added = ui
            .button("Add")
            .on_hover_text("Then drag it in the view")
            .clicked()
            .then(|| balls.iter().chain([&next]).cloned().collect());
        let removed = ui
            .add_enabled(!balls.is_empty(), egui::Button::new("Remove"))
            .clicked();
        added.or(removed.then(|| json!(balls[..balls.len() - 1])))
    });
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
            let title = ui.allocate_ui_with_layout(
                [LABEL_WIDTH, 18.0].into(),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(
                        egui::Label::new(title)
                            .selectable(false)
                            .sense(egui::Sense::click()),
                    )
                },
            );
            let title = title.inner.on_hover_text(format!(
                "{}\n{}\n{acts}{undo}",
                self.key, self.key.parameter.meaning
            ));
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
        let unit = match self.key.parameter.unit {
            unit @ ("" | "°") => unit.into(),
            unit => format!(" {unit}"),
        };
        let slider = Slider::new(&mut number, low..=high)
            .clamping(egui::SliderClamping::Never)
            .logarithmic(low > 0.0 && high / low >= 50.0);
        let slider = slider
            .suffix(unit)
            .update_while_editing(false)
            .custom_formatter(|number, _| format!("{}", (number * 1e4).round() / 1e4 + 0.0));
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
