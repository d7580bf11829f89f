//! The panel on the left: the scene's own question, its things, and every other setting.

mod control;
mod spin_picker;
mod things;

use eframe::egui::{self, RichText, Ui};

use super::{Session, words};
use crate::scene::{Key, Kind, Parameter};
pub use control::Controls;

/// Each group's heading, and the first words of its keys.
const GROUPS: [(&str, &[&str]); 12] = [
    ("Ball", &["ball"]),
    ("Launch", &["launch"]),
    ("Wind and air", &["air", "aero"]),
    ("Ground", &["ground"]),
    ("Wall and keeper", &["wall", "keeper"]),
    ("Goal and net", &["net", "goal"]),
    ("Foot, head, cue or racket", &["striker"]),
    ("Lattice", &["lattice"]),
    ("Arcade", &["arcade"]),
    ("Discs and crowds", &["disc", "crowd"]),
    ("Players", &["play"]),
    ("Venue and run", &[]),
];
/// These come first in a scene that names none of its own.
const USUAL_SLIDERS: [&str; 10] = [
    "venue",
    "ball.pressure_bar",
    "launch.speed",
    "launch.elevation_deg",
    "launch.azimuth_deg",
    "launch.sidespin_rps",
    "launch.topspin_rps",
    "air.wind.x",
    "wall.players",
    "keeper.enabled",
];

#[derive(Default)]
pub struct Parameters {
    search: String,
    controls: Controls,
}

/// Its place among the groups. The last takes the keys that no other does.
fn group_of(parameter: &Parameter) -> usize {
    let word = parameter.key.split('.').next().unwrap_or_default();
    let has_it = |(_, words): &(&str, &[&str])| words.contains(&word);
    GROUPS.iter().position(has_it).unwrap_or(GROUPS.len() - 1)
}

fn applies(key: Key, session: &Session) -> bool {
    let settings = session.scene().settings();
    key.is_in(settings) && key.unmet_need(settings).is_none()
}

impl Parameters {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().indent = 14.0;
        egui::Panel::bottom("find").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                let label = ui.label("Find");
                let field = egui::TextEdit::singleline(&mut self.search).hint_text("any setting");
                ui.add(field.desired_width(f32::INFINITY))
                    .labelled_by(label.id);
            });
        });
        let search = self.search.trim().to_lowercase();
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                if !search.is_empty() {
                    return self.found(ui, &search, session);
                }
                self.question(ui, session);
                ui.separator();
                things::show(ui, &mut self.controls, session);
                ui.separator();
                for (group, (heading, _)) in GROUPS.into_iter().enumerate() {
                    let keys = Vec::from_iter(plain_keys(session, |row| group_of(row) == group));
                    if !keys.is_empty() {
                        egui::CollapsingHeader::new(heading).show_unindented(ui, |ui| {
                            keys.into_iter()
                                .for_each(|key| self.controls.row(ui, key, session));
                        });
                    }
                }
            });
    }

    /// What the scene is about, and its own few controls.
    fn question(&mut self, ui: &mut Ui, session: &mut Session) {
        let presentation = session.presentation();
        ui.add_space(4.0);
        if !presentation.title.is_empty() {
            ui.label(RichText::new(&presentation.title).strong().size(18.0));
        }
        ui.label(&session.scene().description);
        ui.add_space(4.0);
        let sliders = match &presentation.sliders[..] {
            [] => USUAL_SLIDERS.to_vec(),
            own => own.iter().map(String::as_str).collect(),
        };
        let mut has_spin = false;
        for key in sliders.into_iter().flat_map(Key::find) {
            if applies(key, session) {
                has_spin |= key.parameter.key == "launch.sidespin_rps";
                self.controls.lone_row(ui, key, session);
            }
        }
        if has_spin {
            spin_picker::show(ui, session);
        }
    }

    fn found(&mut self, ui: &mut Ui, search: &str, session: &mut Session) {
        let is_found = |row: &'static Parameter| {
            let titles = row
                .at(0)
                .parts()
                .into_iter()
                .chain([row.at(0)])
                .map(words::own_title);
            let mut texts = titles.chain([row.key, row.meaning].map(String::from));
            texts.any(|text| text.to_lowercase().contains(search))
        };
        let keys = Vec::from_iter(plain_keys(session, is_found));
        if keys.is_empty() {
            ui.weak("No setting of this scene has those words.");
        }
        keys.into_iter()
            .for_each(|key| self.controls.row(ui, key, session));
    }
}

/// Those that apply and are `wanted`, but for the lists.
fn plain_keys(
    session: &Session,
    wanted: impl Fn(&'static Parameter) -> bool,
) -> impl Iterator<Item = Key> {
    let rows =
        Parameter::plain().filter(move |row| !matches!(row.kind, Kind::List(_)) && wanted(row));
    rows.map(|row| row.at(0))
        .filter(|key| applies(*key, session))
}
