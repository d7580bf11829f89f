//! A long job on a thread of its own, with a bar and a way to cancel it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use eframe::egui::{self, Ui};

use crate::record::Progress;
use crate::{Error, Result};

/// Room for one job at a time. Starting another, or dropping this, cancels the one that runs.
pub struct Job<T> {
    running: Option<(Arc<Progress>, Receiver<Result<T>>)>,
    /// Why the last one failed.
    pub error: Option<String>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self {
            running: None,
            error: None,
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if let Some((progress, _)) = &self.running {
            progress.cancel();
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) {
        let (progress, (done, receiver), context) =
            (Arc::new(Progress::default()), channel(), context.clone());
        *self = Self {
            running: Some((progress.clone(), receiver)),
            error: None,
        };
        std::thread::spawn(move || {
            if done.send(work(&progress)).is_ok() {
                context.request_repaint();
            }
        });
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Its result, once, when it has one.
    pub fn finished(&mut self) -> Option<T> {
        let result = match self.running.as_ref()?.1.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received
                .unwrap_or_else(|_| Err(Error::Failed("the job stopped without a result".into()))),
        };
        self.running = None;
        result
            .map_err(|error| self.error = Some(error.to_string()))
            .ok()
    }

    /// Its bar while it runs, or why it failed.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Some([done, total]) = self.running.as_ref().map(|(progress, _)| progress.count()) {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
            ui.horizontal(|ui| {
                let (share, text) = match total {
                    0 => (0.0, "Working".into()),
                    _ => (done as f32 / total as f32, format!("{done} of {total}")),
                };
                ui.add(
                    egui::ProgressBar::new(share)
                        .desired_width(150.0)
                        .text(text),
                );
                if ui.button("Cancel the job").clicked() {
                    *self = Self::default();
                }
            });
        }
        if let Some(error) = &self.error {
            ui.colored_label(super::paint::BAD, error);
        }
    }
}
