//! The desktop app.

mod answer;
mod job;
mod menu;
mod paint;
mod parameters;
mod path_field;
mod session;
mod tools;
mod transport;
mod view;
mod viewport;
mod words;

use eframe::egui;

pub use session::{
    Addition, Document, Force, Ghost, Moment, Replay, Session, Thing, Trace, Version,
};

use crate::play::Match;
use crate::{Error, Result, Scene};

/// The key under which the wins and losses are kept from one start to the next.
const RECORD: &str = "record";
/// Each side panel starts this share of the window wide, and can be dragged between these widths.
const PANEL_SHARE: f32 = 0.18;
const SETTINGS_WIDTHS: [f32; 2] = [260.0, 520.0];
const RESULTS_WIDTHS: [f32; 2] = [290.0, 900.0];

/// The whole window.
pub struct App {
    session: Session,
    menu: menu::Menu,
    parameters: parameters::Parameters,
    viewport: viewport::Viewport,
    tools: tools::Tools,
}

impl App {
    /// Starts on `scene`, which goes by `name`.
    pub fn new(context: &eframe::CreationContext, scene: Scene, name: &str) -> Self {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        context.egui_ctx.global_style_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(185);
            style.interaction.tooltip_delay = 0.25;
        });
        let (repaint, mut tools) = (context.egui_ctx.clone(), tools::Tools::default());
        tools.rally.record = context
            .storage
            .and_then(|storage| eframe::get_value(storage, RECORD))
            .unwrap_or_default();
        let mut session = Session::new(scene, name, move || repaint.request_repaint());
        Self {
            menu: menu::Menu::new(
                context.storage,
                context.wgpu_render_state.clone(),
                &mut session,
            ),
            session,
            parameters: parameters::Parameters::default(),
            viewport: viewport::Viewport::new(context.wgpu_render_state.clone()),
            tools,
        }
    }

    /// What the window shows.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The match that is being watched or played.
    pub fn played_match(&self) -> Option<&Match> {
        self.tools.rally.played.as_ref()
    }

    /// Where a point of the scene is in the window.
    pub fn place_of(&self, point: crate::Vec3) -> Option<egui::Pos2> {
        self.viewport.place_of(point)
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let session = &mut self.session;
        session.update(ui.input(|input| input.time));
        self.tools.update(ui, session);
        egui::Panel::top("menu").show(ui, |ui| {
            self.menu.show(ui, session, || self.viewport.film())
        });
        if !self.tools.shows_match() {
            egui::Panel::bottom("transport").show(ui, |ui| transport::show(ui, session));
        }
        let share = PANEL_SHARE * ui.available_width();
        let sized = |panel: egui::Panel, [least, most]: [f32; 2]| {
            (panel.size_range(least..=most)).default_size(share.clamp(least, most))
        };
        let [shows_settings, shows_results] = self.menu.shows_panels;
        if shows_settings && !self.tools.shows_match() {
            sized(egui::Panel::left("settings"), SETTINGS_WIDTHS)
                .show(ui, |ui| within(ui, |ui| self.parameters.show(ui, session)));
        }
        if shows_results {
            sized(egui::Panel::right("results"), RESULTS_WIDTHS)
                .show(ui, |ui| within(ui, |ui| self.tools.show(ui, session)));
        }
        egui::CentralPanel::no_frame()
            .show(ui, |ui| self.viewport.show(ui, session, &mut self.tools));
        if session.is_playing() {
            ui.ctx().request_repaint();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            session.end_gesture();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECORD, &self.tools.rally.record);
        self.menu.store(storage, &self.session);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// Keeps `now` as the value that was last `seen`. True if it differs from the one before.
fn has_changed<T: Copy + PartialEq>(seen: &mut T, now: T) -> bool {
    std::mem::replace(seen, now) != now
}

/// Fills a panel without widening it, which would shift the view under the pointer.
fn within(ui: &mut egui::Ui, fill: impl FnOnce(&mut egui::Ui)) {
    fill(&mut ui.new_child(egui::UiBuilder::new()));
    ui.take_available_space();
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
            .with_min_inner_size([1100.0, 600.0]),
        persist_window: false,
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
