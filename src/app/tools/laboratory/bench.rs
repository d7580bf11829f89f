//! One test's job and its result, with the ball that those are for.

use eframe::egui::Ui;

use crate::app::job::Job;
use crate::app::tools::stale;
use crate::record::Progress;
use crate::{Result, Scene};

pub struct Bench<T> {
    job: Job<T>,
    ball: Scene,
    result: Option<T>,
}

impl<T> Default for Bench<T> {
    fn default() -> Self {
        Self {
            job: Job::default(),
            ball: Scene::default(),
            result: None,
        }
    }
}

impl<T: Send + 'static> Bench<T> {
    pub fn start(
        &mut self,
        ui: &Ui,
        ball: &Scene,
        test: impl FnOnce(&Scene, &Progress) -> Result<T> + Send + 'static,
    ) {
        (self.ball, self.result) = (ball.clone(), None);
        let ball = ball.clone();
        self.job
            .start(ui.ctx(), move |progress| test(&ball, progress));
    }

    /// Shows how the job goes, and marks a result that is not for this `ball`. Returns the result.
    pub fn show(&mut self, ui: &mut Ui, ball: &Scene) -> Option<&T> {
        self.result = self.job.finished().or(self.result.take());
        let is_stale = self.ball != *ball;
        self.job.error.take_if(|_| is_stale);
        self.job.show(ui);
        if is_stale && self.result.is_some() {
            stale::mark(ui);
        }
        self.result.as_ref()
    }
}
