//! A plot, enlarged, and saved as a PNG.

use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{self, Rect, Ui, ViewportCommand};

use super::graph::{Graph, enlarged_id};
use crate::app::paint::{BAD, GOOD};
use crate::app::path_field::PathField;
use crate::error::bad_input;
use crate::record::extension;
use crate::render::Image;

#[derive(Default)]
pub struct PlotPicture {
    path: PathField,
    /// The window's pixels come some frames after they are asked for.
    saving: Option<Receiver<crate::Result<String>>>,
    outcome: Option<crate::Result<String>>,
}

impl PlotPicture {
    pub fn show(&mut self, ui: &Ui) {
        let Some(graph) = ui.data(|data| data.get_temp::<Graph>(enlarged_id())) else {
            return;
        };
        if self.path.text.is_empty() {
            self.path.text = "plot.png".into();
        }
        if let Some(outcome) = self
            .saving
            .as_ref()
            .and_then(|saving| saving.try_recv().ok())
        {
            (self.saving, self.outcome) = (None, Some(outcome));
        }
        let size = 0.7 * ui.ctx().content_rect().size();
        let dialog = egui::Modal::new(ui.scope_id().with("plot")).show(ui.ctx(), |ui| {
            ui.set_width(size.x);
            let picture = egui::Frame::new().inner_margin(10).show(ui, |ui| {
                ui.heading(&graph.title);
                graph.legend(ui, true);
                let whole = Graph {
                    cursor: None,
                    ..graph
                };
                whole.plot(ui, size.y - 60.0);
            });
            let label = ui.label("Save this plot as");
            self.path.show(ui, label.id, true);
            ui.horizontal(|ui| {
                let verb = if self.path.path().exists() {
                    "Replace the picture"
                } else {
                    "Save the picture"
                };
                if ui.button(verb).clicked() {
                    self.save(ui, picture.response.rect);
                }
                let is_done = ui.button("Done").clicked();
                match &self.outcome {
                    Some(Ok(saved)) => drop(ui.colored_label(GOOD, saved)),
                    Some(Err(error)) => drop(ui.colored_label(BAD, error.to_string())),
                    None => {}
                }
                is_done
            })
            .inner
        });
        if dialog.inner || dialog.should_close() {
            ui.data_mut(|data| data.remove::<Graph>(enlarged_id()));
            self.outcome = None;
        }
    }

    /// Writes the part `rect` of the window.
    fn save(&mut self, ui: &Ui, rect: Rect) {
        let (path, context, (done, saving)) = (self.path.path(), ui.ctx().clone(), channel());
        self.outcome = None;
        if extension(&path) != "png" {
            self.outcome = Some(Err(bad_input!("end the name in .png")));
            return;
        }
        let (rect, scale) = (
            rect.intersect(context.content_rect()),
            context.pixels_per_point(),
        );
        let write = move |window: std::sync::Arc<egui::ColorImage>| {
            let part = window.region(&rect, Some(scale));
            let image = Image {
                size: part.resolution().map(|side| side as u32),
                pixels: part
                    .pixels()
                    .iter()
                    .map(|it| [it.r(), it.g(), it.b()])
                    .collect(),
            };
            let outcome = image
                .save(&path)
                .map(|()| format!("Wrote {}", path.display()));
            if done.send(outcome).is_ok() {
                context.request_repaint();
            }
        };
        ui.send_viewport_cmd(ViewportCommand::Screenshot(egui::ScreenshotCallback::new(
            write,
        )));
        self.saving = Some(saving);
    }
}
