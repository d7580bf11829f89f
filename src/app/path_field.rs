//! A file's path: typed, dropped, or picked in the system's dialog where there is one.

use std::path::PathBuf;

use eframe::egui::{self, Id, Response, Ui};

use super::job::Job;

/// The last file that was dropped on the window in this frame.
pub fn dropped_file(ui: &Ui) -> Option<PathBuf> {
    ui.input(|input| Some(input.raw.dropped_files.last()?.path().to_owned()))
}

#[derive(Default)]
pub struct PathField {
    pub text: String,
    picking: Job<Option<PathBuf>>,
    /// The dialog gave no file. That is also all that it says when there is no dialog.
    is_unanswered: bool,
}

impl PathField {
    /// `is_output` lets the dialog name a file that does not exist.
    pub fn show(&mut self, ui: &mut Ui, label: Id, is_output: bool) -> Response {
        if let Some(picked) = self.picking.finished() {
            self.is_unanswered = picked.is_none();
            if let Some(path) = picked {
                self.text = path.display().to_string();
            }
        }
        let row = ui.horizontal(|ui| {
            let typed = ui
                .add(
                    egui::TextEdit::singleline(&mut self.text)
                        .desired_width(ui.available_width() - 85.0),
                )
                .labelled_by(label);
            if ui
                .add_enabled(!self.picking.is_running(), egui::Button::new("Browse"))
                .clicked()
            {
                let dialog = rfd::AsyncFileDialog::new().set_file_name(
                    self.path()
                        .file_name()
                        .unwrap_or_default()
                        .to_string_lossy(),
                );
                self.picking.start(ui.ctx(), move |_| {
                    let picked = if is_output {
                        pollster::block_on(dialog.save_file())
                    } else {
                        pollster::block_on(dialog.pick_file())
                    };
                    Ok(picked.map(PathBuf::from))
                });
            }
            typed
        });
        self.is_unanswered &= cfg!(target_os = "linux") && !row.inner.changed();
        if self.is_unanswered {
            ui.label("No file was picked. If no dialog opened, this desktop has neither a portal nor zenity: type the path.");
        }
        row.inner
    }

    pub fn path(&self) -> PathBuf {
        std::path::absolute(self.text.trim().trim_matches('"')).unwrap_or_default()
    }
}
