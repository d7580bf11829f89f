//! The scene's balls, solids and nets: adding them, picking one, and its controls.

use eframe::egui::{self, Ui};

use super::{Controls, applies};
use crate::app::session::{Addition, Thing};
use crate::app::{Session, words};
use crate::scene::{Key, List, Parameter};

/// More things than this are picked from a menu.
const MOST_BUTTONS: usize = 8;

pub fn show(ui: &mut Ui, controls: &mut Controls, session: &mut Session) {
    ui.horizontal_wrapped(|ui| {
        ui.strong("Add a");
        for (addition, name) in Addition::ALL {
            if ui
                .button(name)
                .on_hover_text("Puts one in the ball's way")
                .clicked()
            {
                session.add(addition);
            }
        }
    });
    pick(ui, session);
    let settings = session.scene().settings();
    let starting = |stems: &[&str]| {
        let rows = Parameter::plain().filter(|row| stems.iter().any(|it| row.key.starts_with(it)));
        rows.map(|row| row.at(0)).collect()
    };
    let keys: Vec<Key> = match session.selected {
        None => return,
        Some(Thing::Launched) => starting(&["launch.position", "ball.preset", "ball.model"]),
        Some(Thing::Wall) => starting(&["wall."]),
        Some(Thing::Keeper) => starting(&["keeper."]),
        Some(Thing::Item(list, index)) => {
            // The keys of a ball's own kind wait until it has one.
            let is_borrowing = list == List::Others && settings.others[index].ball.is_none();
            let is_own =
                |key: &Key| !(is_borrowing && key.parameter.own_key().starts_with("ball."));
            list.keys(index).filter(is_own).collect()
        }
    };
    for key in keys {
        if applies(key, session) {
            controls.row(ui, key, session);
        }
    }
}

fn pick(ui: &mut Ui, session: &mut Session) {
    let settings = session.scene().settings();
    let items = |&list: &List| (0..settings.count(list)).map(move |index| Thing::Item(list, index));
    let things = Vec::from_iter(List::ALL.iter().flat_map(items));
    let (mut selected, name) = (session.selected, |it: Thing| {
        words::sentence(&it.name(settings))
    });
    let mut choice = |ui: &mut Ui, thing: Thing| {
        if ui
            .selectable_label(selected == Some(thing), name(thing))
            .clicked()
        {
            selected = Some(thing).filter(|_| selected != Some(thing));
        }
    };
    if things.len() > MOST_BUTTONS {
        let menu = egui::ComboBox::from_label(format!("of {}", things.len()));
        (menu.selected_text(session.selected.map_or("Pick one".into(), name)))
            .show_ui(ui, |ui| things.iter().for_each(|thing| choice(ui, *thing)));
    } else if !things.is_empty() {
        ui.horizontal_wrapped(|ui| things.iter().for_each(|thing| choice(ui, *thing)));
    }
    session.selected = selected;
}
