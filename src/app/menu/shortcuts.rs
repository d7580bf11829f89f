//! The keys of the menu's commands, and the page that lists all keys.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Gallery,
    Open,
    Save,
    SaveAs,
    Export,
    Undo,
    Redo,
    Copy,
    Delete,
    Leave,
    Shortcuts,
    Quit,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
/// A key with Shift comes before the same without it, which egui would also take it for.
const KEYS: [(Command, Modifiers, Key, &str); 14] = [
    (Command::Gallery, CTRL, Key::G, "Experiments"),
    (Command::Open, CTRL, Key::O, "Open a scene"),
    (
        Command::SaveAs,
        CTRL_SHIFT,
        Key::S,
        "Save under another name",
    ),
    (Command::Save, CTRL, Key::S, "Save the scene"),
    (Command::Export, CTRL, Key::E, "Export the run"),
    (Command::Redo, CTRL_SHIFT, Key::Z, "Redo a change"),
    (Command::Redo, CTRL, Key::Y, ""),
    (Command::Undo, CTRL, Key::Z, "Undo a change"),
    (Command::Copy, CTRL, Key::D, "Copy what is selected"),
    (
        Command::Delete,
        NONE,
        Key::Delete,
        "Delete what is selected",
    ),
    (Command::Delete, NONE, Key::Backspace, ""),
    (
        Command::Leave,
        NONE,
        Key::Escape,
        "End a replay, or select nothing",
    ),
    (Command::Shortcuts, NONE, Key::F1, "This page"),
    (Command::Quit, CTRL, Key::Q, "Quit"),
];
/// What the bottom bar, the view and the plots take.
const OTHERS: [(&str, &str); 10] = [
    ("Kick, drop or hit", "K"),
    ("Play or pause", "Space"),
    ("Back to the start", "R"),
    ("Loop the run", "L"),
    ("Slow replay", "V"),
    ("One frame back or on", "Left or right arrow"),
    ("Orbit; pan", "Drag; drag with Shift or the right button"),
    ("Zoom the view", "Scroll or pinch"),
    ("Zoom the plots; pan them", "Ctrl+scroll or pinch; drag"),
    ("Go to a time", "Click in a plot"),
];

impl Command {
    /// As this system writes them.
    pub fn keys(self, ui: &Ui) -> String {
        let own = KEYS.iter().filter(|(command, ..)| *command == self);
        let keys = own
            .map(|&(_, held, key, _)| ui.ctx().format_shortcut(&KeyboardShortcut::new(held, key)));
        Vec::from_iter(keys).join(" or ")
    }
}

/// The command whose keys are pressed. A text field keeps the keys that edit its text.
pub fn pressed(ui: &Ui) -> Option<Command> {
    use Command::{Copy, Delete, Leave, Redo, Undo};
    let is_typing = ui.ctx().text_edit_focused();
    let is_pressed = |&&(command, held, key, _): &&(Command, Modifiers, Key, &str)| match command {
        Undo | Redo | Copy | Delete | Leave if is_typing => false,
        // A menu or a dialog closes on the same key.
        Leave => ui.input(|input| input.key_pressed(key)),
        _ => ui.input_mut(|input| input.consume_key(held, key)),
    };
    KEYS.iter().find(is_pressed).map(|(command, ..)| *command)
}

pub fn page(ui: &Ui, is_open: &mut bool) {
    if !*is_open {
        return;
    }
    let page = egui::Modal::new(ui.scope_id().with("shortcuts")).show(ui.ctx(), |ui| {
        egui::Grid::new("shortcuts").striped(true).show(ui, |ui| {
            let named = KEYS.iter().filter(|(.., meaning)| !meaning.is_empty());
            let commands =
                Vec::from_iter(named.map(|(command, .., meaning)| (*meaning, command.keys(ui))));
            for (meaning, keys) in OTHERS
                .map(|(it, keys)| (it, keys.into()))
                .into_iter()
                .chain(commands)
            {
                ui.label(meaning);
                ui.strong(keys);
                ui.end_row();
            }
        });
        ui.button("Close the page").clicked()
    });
    *is_open = !(page.inner || page.should_close());
}
