//! The desktop app.

mod document;
mod files;
mod parameters;
mod player;
mod readout;
mod session;
mod timeline;
mod transport;
mod viewport;

use eframe::egui;

pub use document::{Document, Version};
pub use session::Session;
pub use timeline::Moment;

use crate::{Error, Result, Scene};

/// The whole window.
pub struct App {
    session: Session,
    files: files::Files,
    parameters: parameters::Parameters,
    viewport: viewport::Viewport,
    readout: readout::Readout,
}

impl App {
    /// Starts on `scene`, which goes by `name`.
    pub fn new(context: &eframe::CreationContext, scene: Scene, name: &str) -> Self {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        let repaint = context.egui_ctx.clone();
        Self {
            session: Session::new(scene, name, move || repaint.request_repaint()),
            files: files::Files::default(),
            parameters: parameters::Parameters::default(),
            viewport: viewport::Viewport::new(context.wgpu_render_state.clone()),
            readout: readout::Readout::default(),
        }
    }

    /// What the window shows.
    pub fn session(&self) -> &Session {
        &self.session
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let session = &mut self.session;
        session.update(ui.input(|input| input.time));
        egui::Panel::top("files").show(ui, |ui| self.files.show(ui, session));
        egui::Panel::bottom("transport").show(ui, |ui| transport::show(ui, session));
        egui::Panel::left("parameters")
            .exact_size(parameters::WIDTH)
            .resizable(false)
            .show(ui, |ui| self.parameters.show(ui, session));
        egui::Panel::right("readout")
            .exact_size(readout::WIDTH)
            .resizable(false)
            .show(ui, |ui| self.readout.show(ui, session));
        egui::CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, session));
    }
}

/// Opens a window on `scene`, and returns when it is closed.
///
/// # Errors
/// A scene that cannot be run, or no display or graphics adapter.
pub fn open(scene: Scene, name: &str) -> Result<()> {
    scene.settings().to_model()?;
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([960.0, 540.0]),
        ..Default::default()
    };
    // The window system panics, rather than fails, when one of its libraries is missing.
    let run = || {
        eframe::run_native(
            "kicklab",
            options,
            Box::new(|context| Ok(Box::new(App::new(context, scene, name)))),
        )
    };
    let cause = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(eframe::Error::Wgpu(_))) => {
            "there is no graphics adapter (Vulkan, Metal, DirectX 12 or OpenGL) to draw with"
        }
        Ok(Err(_)) => "there is no display to open a window on",
        Err(_) => {
            "the window failed as shown above; on Linux, check that libxkbcommon-x11 is installed"
        }
    };
    Err(Error::Failed(format!(
        "{cause}. To simulate without a window, use `kicklab run {name}`"
    )))
}
