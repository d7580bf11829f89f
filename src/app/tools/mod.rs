//! The panel on the right: plots, events, and a tab for each study.

mod aim;
mod before;
mod chance;
mod compare;
mod controls;
mod curves;
mod events;
mod fit;
mod graph;
mod heat_map;
mod laboratory;
mod plot_picture;
mod plots;
mod preview;
mod rally;
mod stale;
mod sweep;
mod widgets;

use eframe::egui::{self, Pos2, Ui};

use super::Session;
use super::path_field::dropped_file;
use super::view::View;
use crate::render::Picture;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Plots,
    Events,
    Compare,
    Aim,
    Sweep,
    Fit,
    Lab,
    Match,
}

const TABS: [(Tab, &str); 8] = [
    (Tab::Plots, "Plots"),
    (Tab::Events, "Events"),
    (Tab::Compare, "Compare"),
    (Tab::Aim, "Aim"),
    (Tab::Sweep, "Sweep"),
    (Tab::Fit, "Fit"),
    (Tab::Lab, "Lab"),
    (Tab::Match, "Match"),
];

#[derive(Default)]
pub struct Tools {
    pub rally: rally::Rally,
    tab: Tab,
    plots: plots::Plots,
    compare: compare::Compare,
    aim: aim::Aiming,
    chance: chance::Chance,
    sweep: sweep::Sweeping,
    fit: fit::Fitting,
    laboratory: laboratory::Laboratory,
    plot_picture: plot_picture::PlotPicture,
}

impl Tools {
    /// Takes what the jobs have finished, whichever tab is open, and a dropped data file.
    pub fn update(&mut self, ui: &Ui, session: &mut Session) {
        self.aim.update(session);
        self.fit.update(session);
        self.chance.update(session);
        self.sweep.update(session);
        self.rally.update(session);
        self.plot_picture.show(ui);
        if let Some(path) = dropped_file(ui).filter(|path| crate::record::extension(path) != "json")
        {
            (self.fit.data.text, self.tab) = (path.display().to_string(), Tab::Fit);
        }
    }

    /// Whether the view shows a match in place of the run.
    pub fn shows_match(&self) -> bool {
        self.tab == Tab::Match && self.rally.played.is_some()
    }

    /// Whether each run of a comparison has a view of its own.
    pub fn is_split(&self) -> bool {
        self.compare.is_split
    }

    /// Whether a click in the view is theirs, and selects nothing.
    pub fn takes_clicks(&self) -> bool {
        self.tab == Tab::Aim
    }

    /// Paints the chance of scoring on the goal.
    pub fn paint(&self, ui: &Ui, view: &View, session: &Session) {
        if self.tab == Tab::Aim {
            self.chance.paint(ui, view, session);
        }
    }

    /// Takes a click at `place` in the view.
    pub fn click(&mut self, ui: &Ui, session: &Session, view: &View, place: Pos2) {
        if self.tab == Tab::Aim {
            self.aim.click(ui, session, view, place);
        }
    }

    /// Adds the target and the measured points.
    pub fn draw(&self, picture: &mut Picture, session: &Session) {
        if self.tab == Tab::Aim {
            self.aim.draw(picture, session);
        }
        self.fit.draw(picture);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (0.0, 3.0);
            for (tab, name) in TABS {
                ui.selectable_value(&mut self.tab, tab, egui::RichText::new(name).size(12.5));
            }
        });
        ui.separator();
        if self.tab == Tab::Events {
            return events::show(ui, session);
        }
        egui::ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .auto_shrink(false)
            .show(ui, |ui| match self.tab {
                Tab::Plots | Tab::Events => self.plots.show(ui, session),
                Tab::Compare => self.compare.show(ui, session, &mut self.plots),
                Tab::Aim => {
                    self.aim.show(ui, session);
                    if let Some(target) = self.chance.show(ui, session) {
                        self.aim.start(ui, session, target);
                    }
                }
                Tab::Sweep => self.sweep.show(ui, session),
                Tab::Fit => self.fit.show(ui, session),
                Tab::Lab => self.laboratory.show(ui, session),
                Tab::Match => {
                    if self.rally.show(ui, session) {
                        self.tab = Tab::Plots;
                    }
                }
            });
    }
}
