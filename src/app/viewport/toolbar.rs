//! The cameras and the overlays, along the bottom of the view.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{self, Rect, Ui};

use super::Viewport;
use crate::app::session::Thing;
use crate::app::{Session, paint, words};
use crate::render::{Overlay, Viewpoint};

/// With its margins, in points.
pub const HEIGHT: f32 = 38.0;
const OVERLAYS: [(Overlay, &str); 5] = [
    (Overlay::Springs, "Springs and masses"),
    (Overlay::Strain, "Strain and tension"),
    (Overlay::Contact, "Contact patch"),
    (Overlay::Proxy, "Sphere proxy"),
    (Overlay::Arrows, "Arrows"),
];

/// What the pointer can do in the view just now.
fn hint(session: &Session) -> &'static str {
    match session.time() {
        _ if session.replay().is_some() => "Drag to look round it",
        0.0 if Thing::Wall.is_in(session.scene().settings()) => "Drag the ball or the wall",
        0.0 => "Drag anything to move it",
        _ => "Grab a ball to throw it",
    }
}

impl Viewport {
    /// A match has no hint, no overlays, and no cameras that follow.
    pub(super) fn toolbar(&mut self, ui: &mut Ui, rect: Rect, session: &Session, is_match: bool) {
        let strip = rect.with_min_y(rect.bottom() - HEIGHT - 8.0);
        paint::card(ui, strip, "toolbar", |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &viewpoint in Viewpoint::ALL
                    .iter()
                    .filter(|it| !(is_match && it.follows()))
                {
                    let is_used =
                        self.cameras.viewpoint == viewpoint && !self.cameras.is_on_contact();
                    let name = words::viewpoint(viewpoint, session.scene().settings().venue);
                    let button = ui.selectable_label(is_used, name);
                    if button
                        .on_hover_text("A camera. Drag to orbit, and scroll to zoom.")
                        .clicked()
                    {
                        self.cameras.choose(viewpoint);
                    }
                }
                ui.add_space(10.0);
                let has_skin =
                    (session.moment()).is_some_and(|moment| moment.pose.node_count() > 0);
                if has_skin && !is_match {
                    let mut is_cut = self.overlays.contains(&Overlay::Section);
                    if ui.toggle_value(&mut is_cut, "Cut away").changed() {
                        self.switch(Overlay::Section);
                    }
                }
                let config =
                    MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
                MenuButton::new("Show").config(config).ui(ui, |ui| {
                    ui.checkbox(&mut self.shows_paths, "Paths")
                        .on_hover_text("The predicted path, the trail, and earlier runs.");
                    for (overlay, name) in OVERLAYS.into_iter().filter(|_| !is_match) {
                        if ui
                            .checkbox(&mut self.overlays.contains(&overlay), name)
                            .changed()
                        {
                            self.switch(overlay);
                        }
                    }
                });
                if !is_match && ui.available_width() > 160.0 {
                    ui.add_space(10.0);
                    ui.label(hint(session));
                }
            });
        });
    }

    /// Later overlays colour over earlier ones, so they are kept in order.
    fn switch(&mut self, overlay: Overlay) {
        let is_on = |it: &Overlay| self.overlays.contains(it) != (*it == overlay);
        self.overlays = Overlay::ALL.iter().copied().filter(is_on).collect();
    }
}
