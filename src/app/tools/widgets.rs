//! The menus and boxes of keys that several tabs have.

use eframe::egui::{self, Ui};

use crate::app::words;
use crate::scene::{Key, Settings, Variable};

/// Whether `key` is a number that has an effect under `settings`.
pub fn matters(key: &str, settings: &Settings) -> bool {
    Variable::find(key).is_ok_and(|variable| variable.check_use(settings).is_ok())
}

/// The numbers that matter under `settings`.
pub fn variables(settings: &Settings) -> Vec<Variable> {
    let mut keys = Vec::from_iter(
        settings
            .keys()
            .filter(|key| key.unmet_need(settings).is_none()),
    );
    // Corners part into vectors, and vectors into numbers.
    for _ in 0..2 {
        let parted = |key: Key| {
            Some(key.parts())
                .filter(|parts| !parts.is_empty())
                .unwrap_or(vec![key])
        };
        keys = keys.into_iter().flat_map(parted).collect();
    }
    keys.iter()
        .flat_map(|key| Variable::find(&key.to_string()))
        .collect()
}

/// A menu of `keys`, each under its `title`. They are made only while it is open. True if one is picked.
pub fn key_menu(
    ui: &mut Ui,
    label: &str,
    chosen: &mut String,
    title: impl Fn(&str) -> String,
    keys: impl FnOnce() -> Vec<String>,
) -> bool {
    let title = |key: &str| {
        if key.is_empty() {
            "Nothing".into()
        } else {
            title(key)
        }
    };
    let menu = egui::ComboBox::from_id_salt(label)
        .width(170.0)
        .truncate()
        .height(420.0)
        .selected_text(title(chosen));
    let list = |ui: &mut Ui| {
        keys()
            .into_iter()
            .filter(|key| ui.selectable_label(key == chosen, title(key)).clicked())
            .last()
    };
    let row = ui.horizontal(|ui| {
        let label = ui.add_sized([34.0, 18.0], egui::Label::new(label));
        let menu = menu.show_ui(ui, list);
        menu.response.labelled_by(label.id);
        menu.inner.flatten()
    });
    row.inner.map(|key| *chosen = key).is_some()
}

/// A box for each of `keys` that matters under `settings`, ticked if it is among those `chosen`.
pub fn key_boxes(
    ui: &mut Ui,
    keys: &[&'static str],
    chosen: &mut Vec<&'static str>,
    settings: &Settings,
) {
    chosen.retain(|key| matters(key, settings));
    ui.horizontal_wrapped(|ui| {
        for key in keys.iter().copied().filter(|key| matters(key, settings)) {
            let mut is_on = chosen.contains(&key);
            if ui
                .checkbox(&mut is_on, words::title_of(key, settings))
                .changed()
            {
                chosen.retain(|other| *other != key);
                chosen.extend(is_on.then_some(key));
            }
        }
    });
}
