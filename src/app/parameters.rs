//! A control for every parameter that applies, made from the table.

use std::collections::HashMap;

use eframe::egui::{self, Color32, Id, RichText, Slider, Ui};
use serde_json::{Value, json};

use super::Session;
use crate::scene::{AXES, Effect, Kind, PARAMETERS, Parameter, Range};

pub const WIDTH: f32 = 330.0;
const LABEL_WIDTH: f32 = 112.0;
const SLIDER_WIDTH: f32 = 84.0;
/// Each group's heading, the first words of its keys, and whether it starts open.
const GROUPS: [(&str, &[&str], bool); 13] = [
    ("Launch", &["launch"], true),
    ("Ball", &["ball"], true),
    ("Air", &["air", "aero"], false),
    ("Ground", &["ground"], false),
    ("Wall", &["wall"], false),
    ("Keeper", &["keeper"], false),
    ("Net", &["net"], false),
    ("Striker", &["striker"], false),
    ("Lattice", &["lattice"], false),
    ("Arcade", &["arcade"], true),
    ("Disc", &["disc"], true),
    ("More balls", &["others", "crowd"], false),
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
    /// What has been typed for each key that takes a file.
    paths: HashMap<&'static str, String>,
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
        .key
        .strip_prefix(&format!("{}.", group_of(parameter).to_lowercase()))
        .unwrap_or(parameter.key);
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
        let rows: Vec<&Parameter> = PARAMETERS
            .iter()
            .filter(|row| row.unmet_need(session.scene().settings()).is_none() && is_found(row))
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
                    main.iter().for_each(|row| self.row(ui, row, session))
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
                            members.iter().for_each(|row| self.row(ui, row, session))
                        });
                }
            });
    }

    pub fn row(&mut self, ui: &mut Ui, parameter: &'static Parameter, session: &mut Session) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let [value, opened] = [session.scene(), &session.document().now().opened]
            .map(|scene| parameter.value(scene.settings()));
        let line = Line {
            parameter,
            key: parameter.key.into(),
            title: title(parameter),
            value,
            opened,
        };
        let range =
            |session: &Session, key: &str, usual| session.scene().settings().slider(key, usual);
        let give_value = |ui: &mut Ui, value| {
            ui.button("Unset")
                .on_hover_text("Click to give it a value")
                .clicked()
                .then_some(value)
        };
        match parameter.kind {
            Kind::Vector { sliders, .. } if line.value.is_null() => {
                line.show(ui, session, |ui, _| {
                    give_value(ui, json!(sliders.map(|[low, high]| 0f64.clamp(low, high))))
                });
            }
            Kind::Vector { sliders, .. } => {
                for (axis, name) in AXES.iter().enumerate() {
                    let (key, title) = (
                        format!("{}.{name}", line.key),
                        format!("{} {name}", line.title),
                    );
                    let part = Line {
                        parameter,
                        key,
                        title,
                        value: line.value[axis].clone(),
                        opened: line.opened[axis].clone(),
                    };
                    let range = range(session, &part.key, sliders[axis]);
                    part.show(ui, session, |ui, label| {
                        part.slider(ui, label, range, false)
                    });
                }
            }
            Kind::Number {
                slider: [low, high],
                ..
            } if line.value.is_null() => line.show(ui, session, |ui, _| {
                give_value(ui, json!((low + high) / 2.0))
            }),
            Kind::Number { slider, whole, .. } => {
                let range = range(session, parameter.key, slider);
                line.show(ui, session, |ui, label| {
                    line.slider(ui, label, range, whole)
                });
            }
            Kind::Balls => {
                let settings = session.scene().settings();
                // The next one goes in line beyond the last.
                let last = settings
                    .others
                    .last()
                    .map_or(settings.position, |ball| ball.position);
                let next = json!({ "position": last + crate::Vec3::y() * 6.0 * settings.radius });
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
            Kind::Flag => line.show(ui, session, |ui, label| {
                let mut on = line.value == true;
                ui.checkbox(&mut on, "")
                    .labelled_by(label)
                    .changed()
                    .then(|| json!(on))
            }),
            Kind::Choice(words) => line.show(ui, session, |ui, label| {
                let menu = egui::ComboBox::from_id_salt(parameter.key)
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
                let path = self.paths.entry(parameter.key).or_default();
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

/// One line of the panel: a parameter, or one part of a vector.
struct Line {
    parameter: &'static Parameter,
    key: String,
    title: String,
    value: Value,
    /// When the scene was opened.
    opened: Value,
}

impl Line {
    /// Puts the title beside `control`, which returns a new value when the user gives one.
    fn show(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        control: impl FnOnce(&mut Ui, Id) -> Option<Value>,
    ) {
        let is_changed = self.value != self.opened;
        let acts = if self.parameter.effect == Effect::Live {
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
                self.key, self.parameter.meaning
            ));
            control(ui, title.id)
                .or_else(|| (is_changed && title.clicked()).then(|| self.opened.clone()))
        });
        if let Some(value) = new_value.inner.filter(|value| *value != self.value) {
            // A vector is unset as a whole.
            session.set(
                if value.is_null() {
                    self.parameter.key
                } else {
                    &self.key
                },
                value,
            );
        }
    }

    /// Typed values may go past the slider's ends, up to the parameter's limits.
    fn slider(&self, ui: &mut Ui, label: Id, [low, high]: Range, whole: bool) -> Option<Value> {
        let before = self.value.as_f64()?;
        let mut number = before;
        let unit = match self.parameter.unit {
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
