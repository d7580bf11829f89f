//! The outline round what is selected, and the bar that lifts, turns, copies and deletes it.

use eframe::egui::{self, Button, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use crate::Vec3;
use crate::app::session::{Moment, Thing};
use crate::app::view::View;
use crate::app::{Session, paint, words};
use crate::physics::solid::{Bounds, Placement};
use crate::scene::{List, Settings};
use crate::sport::Part;

/// For each point that a handle is dragged.
const DEGREES_PER_POINT: f64 = 0.5;
const BAR_SIZE: egui::Vec2 = vec2(270.0, 64.0);

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Lift,
    Turn,
    Tilt,
}

const HANDLES: [(Handle, &str, &str); 3] = [
    (Handle::Lift, "Lift", "Drag up or down"),
    (Handle::Turn, "Turn", "Drag left or right"),
    (Handle::Tilt, "Tilt", "Drag up or down"),
];

#[derive(Default)]
pub struct Handles {
    /// While one is dragged: the settings and the bar's place as they were.
    dragged: Option<(Settings, Rect)>,
}

/// The corners of a box round `thing`, where it is now.
fn corners(thing: Thing, moment: &Moment) -> Option<Vec<Vec3>> {
    let model = &moment.model;
    let round_ball = |ball: usize| {
        let radius = model.balls().get(ball)?.ball.radius;
        Some((
            Bounds::around(moment.motions[ball].position, radius),
            Placement::default(),
        ))
    };
    let (bounds, placement) = match thing {
        Thing::Launched => round_ball(0)?,
        Thing::Item(List::Others, index) => round_ball(index + 1)?,
        Thing::Item(List::Nets, index) => {
            return Some(moment.scene.settings().nets.get(index)?.corners.into());
        }
        Thing::Item(List::Solids, index) => {
            let solid = model.own_solids().nth(index)?.0;
            (
                model.solids()[solid].shape.bounds(),
                moment.placement(solid)?,
            )
        }
        Thing::Wall => (model.part(Part::Wall)?.shape.bounds(), Placement::default()),
        Thing::Keeper => (
            Bounds::around(model.keeper?.chest(), 0.8),
            Placement::default(),
        ),
    };
    Some(
        (0..8)
            .map(|corner| placement.to_world(bounds.corner(corner)))
            .collect(),
    )
}

impl Handles {
    pub fn is_dragged(&self) -> bool {
        self.dragged.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, session: &mut Session) {
        let dragged = self.dragged.take();
        let (Some(thing), false) = (session.selected, session.is_playing()) else {
            return;
        };
        let corners = session.moment().and_then(|moment| corners(thing, moment));
        let places = corners.iter().flatten().filter_map(|at| view.place_of(*at));
        let outline = Rect::from_points(&Vec::from_iter(places)).expand(3.0);
        let outline = if outline.is_finite() {
            outline
        } else {
            view.rect.expand(5.0)
        };
        let edge = (1.5, Color32::from_white_alpha(200));
        (ui.painter_at(view.rect)).rect_stroke(outline, 3, edge, egui::StrokeKind::Outside);
        let room = view
            .rect
            .with_max_y(view.rect.bottom() - 30.0)
            .shrink2(BAR_SIZE / 2.0);
        let under = outline.center_bottom() + vec2(0.0, BAR_SIZE.y / 2.0);
        let bar = Rect::from_center_size(under.min(room.max).max(room.min), BAR_SIZE);
        let (start, bar) = dragged.unwrap_or_else(|| (session.scene().settings().clone(), bar));
        paint::card(ui, bar, "handles", |ui| {
            ui.strong(words::sentence(&thing.name(&start)));
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.y = 3.0;
                if drag_handles(ui, thing, &start, view, session) {
                    self.dragged = Some((start, bar));
                }
                if !matches!(thing, Thing::Wall | Thing::Keeper) && ui.button("Copy").clicked() {
                    session.copy_selected();
                }
                if thing != Thing::Launched && ui.button("Delete").clicked() {
                    session.delete_selected();
                }
            });
        });
    }
}

/// Moves `thing` from where it was at the `start` of the drag. True while a handle is held.
fn drag_handles(
    ui: &mut Ui,
    thing: Thing,
    start: &Settings,
    view: &View,
    session: &mut Session,
) -> bool {
    let (mut is_held, can_turn) = (false, thing.turned(start, 0.0, 0.0).is_some());
    for (handle, name, hint) in HANDLES {
        if matches!(thing, Thing::Wall | Thing::Keeper) || (handle != Handle::Lift && !can_turn) {
            continue;
        }
        let cursor = match handle {
            Handle::Turn => CursorIcon::ResizeHorizontal,
            _ => CursorIcon::ResizeVertical,
        };
        let button = ui.add(Button::new(name).sense(Sense::click_and_drag()));
        let button = button.on_hover_cursor(cursor).on_hover_text(hint);
        is_held |= button.is_pointer_button_down_on();
        // A click moves it a notch, for those who do not think to drag.
        let notch = button.clicked().then_some(vec2(30.0, -30.0));
        let pulled = button
            .total_drag_delta()
            .filter(|_| button.drag_delta() != egui::Vec2::ZERO);
        let Some(moved) = pulled.or(notch) else {
            continue;
        };
        let [rightward, upward] = [moved.x, -moved.y].map(f64::from);
        let change = match handle {
            Handle::Lift => view.project(thing.place(start)).map(|(_, scale)| {
                thing.moved(
                    start,
                    thing.place(start) + Vec3::z() * (upward / f64::from(scale)),
                )
            }),
            Handle::Turn => thing.turned(start, -rightward * DEGREES_PER_POINT, 0.0),
            Handle::Tilt => thing.turned(start, 0.0, upward * DEGREES_PER_POINT),
        };
        if let Some((key, value)) = change {
            session.set(&key, value);
        }
    }
    is_held
}
