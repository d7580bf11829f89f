//! The Compare tab: one launch under several values of a key.

use eframe::egui::{self, RichText, Ui};
use serde_json::{Value, json};

use super::plots::Plots;
use super::widgets::{key_menu, variables};
use crate::Scene;
use crate::app::paint::{BAD, run_colour};
use crate::app::{Session, has_changed, words};
use crate::record::{Results, figures};
use crate::render::RUN_COLOURS;
use crate::scene::{Chart, Key, Kind, Variable, as_typed};
use crate::study::compare::{parse_values, variants};

pub struct Compare {
    pub is_split: bool,
    key: String,
    /// As typed; empty until they have been suggested.
    values: String,
    /// The opening of the scene that they were suggested for.
    opening: u64,
    refusal: Option<String>,
}

impl Default for Compare {
    fn default() -> Self {
        Self {
            is_split: false,
            key: "ball.model".into(),
            values: String::new(),
            opening: u64::MAX,
            refusal: None,
        }
    }
}

/// The scene's own value, and a few others that can be run with it.
fn suggested(key: &str, scene: &Scene) -> Vec<Value> {
    if let Ok(variable) = Variable::find(key) {
        let [low, high] = scene.settings().slider(key, variable.slider);
        let now = variable.get(scene.settings()).unwrap_or((low + high) / 2.0);
        let step = if variable.is_whole {
            1.0
        } else {
            (high - low) / 8.0
        };
        let mut values = [0.0, -1.0, 1.0]
            .map(|steps| json!(variable.legal(((now + steps * step) * 1e4).round() / 1e4)))
            .to_vec();
        values.dedup();
        return values;
    }
    let Ok(found) = Key::find(key) else {
        return Vec::new();
    };
    let now = found.value(scene.settings());
    let all = if let Kind::Choice(words) = found.kind() {
        words.iter().map(|word| json!(word)).collect()
    } else {
        vec![json!(true), json!(false)]
    };
    let others = all
        .into_iter()
        .filter(|value| *value != now && variants(scene, &[(key, vec![value.clone()])]).is_ok());
    [now.clone()].into_iter().chain(others).take(4).collect()
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, plots: &mut Plots) {
        let settings = session.scene().settings();
        let is_picked = key_menu(
            ui,
            "Vary",
            &mut self.key,
            |key| words::title_of(key, settings),
            || {
                let words = settings.keys().filter(|key| {
                    matches!(key.kind(), Kind::Choice(_) | Kind::Flag)
                        && key.unmet_need(settings).is_none()
                });
                words
                    .map(|key| key.to_string())
                    .chain(variables(settings).into_iter().map(|variable| variable.key))
                    .collect()
            },
        );
        if is_picked || has_changed(&mut self.opening, session.shown_opening()) {
            self.values = suggested(&self.key, session.scene())
                .iter()
                .map(as_typed)
                .collect::<Vec<_>>()
                .join(", ");
        }
        ui.horizontal(|ui| {
            let label = ui.label("Values");
            ui.add(egui::TextEdit::singleline(&mut self.values).desired_width(190.0))
                .labelled_by(label.id);
        });
        ui.horizontal_wrapped(|ui| {
            if ui.button("Run them").clicked() {
                self.refusal = self.start(session).err().map(|error| error.to_string());
            }
            if ui
                .add_enabled(
                    session.comparison().is_some(),
                    egui::Button::new("Stop comparing"),
                )
                .clicked()
            {
                session.compare(None);
            }
            ui.checkbox(&mut self.is_split, "Split views");
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(BAD, refusal);
        }
        if session.labels().is_empty() {
            return;
        }
        plots.show_one(ui, Chart::Apart, session);
        table(ui, session);
    }

    fn start(&self, session: &mut Session) -> crate::Result<()> {
        let (_, values) = parse_values(&format!("{}={}", self.key, self.values))?;
        if values.len() > RUN_COLOURS.len() {
            return Err(crate::error::bad_input!(
                "give at most {} values here; `kicklab compare` takes more",
                RUN_COLOURS.len()
            ));
        }
        variants(session.scene(), &[(&self.key, values.clone())])?;
        session.compare(Some((self.key.clone(), values)));
        session.play(true);
        Ok(())
    }
}

fn table(ui: &mut Ui, session: &Session) {
    let results: Vec<Results> = session
        .traces()
        .iter()
        .map(|trace| Results::of(&trace.summary))
        .collect();
    let small = |text: String| RichText::new(text).size(11.0);
    egui::ScrollArea::horizontal().show(ui, |ui| {
        egui::Grid::new("compared")
            .striped(true)
            .min_row_height(14.0)
            .show(ui, |ui| {
                ui.label("");
                let values = session
                    .comparison()
                    .into_iter()
                    .flat_map(|(_, values)| values);
                for (run, value) in values.enumerate() {
                    ui.label(small(as_typed(value)).color(run_colour(run)));
                }
                ui.end_row();
                for (index, (name, unit)) in Results::NAMES
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| results.iter().any(|run| run.numbers()[*index].is_some()))
                {
                    ui.label(small(words::with_unit(&words::name(name), unit)));
                    for value in results.iter().map(|run| run.numbers()[index]) {
                        let change = value
                            .zip(results[0].numbers()[index])
                            .map_or("-".into(), |(value, first)| figures(value - first));
                        ui.label(small(value.map_or("-".into(), figures)))
                            .on_hover_text(format!("From the first run: {change}"));
                    }
                    ui.end_row();
                }
            });
    });
}
