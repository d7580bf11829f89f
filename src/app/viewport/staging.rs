//! Picking things in the view, dragging them about, and throwing a ball.

use eframe::egui::{CursorIcon, PointerButton, Pos2, Response, Ui};

use super::picking::{Hit, under};
use crate::Vec3;
use crate::app::Session;
use crate::app::session::Thing;
use crate::app::view::View;

/// A line of sight with less slope than this grazes a level plane.
const GRAZING: f64 = 0.1;
/// A ball in the air is moved on an upright plane, unless it is seen from more steeply than this.
const STEEP: f64 = 0.6;

/// What is being dragged.
#[derive(Clone, Copy)]
pub struct Grip {
    held: Held,
    /// The point that is moved, as it was; and where the pointer was.
    start: Vec3,
    pointer: Pos2,
    /// It moves up and across the picture, and not on its own level.
    is_upright: bool,
}

#[derive(Clone, Copy)]
enum Held {
    /// Its starting place is moved.
    Start(Thing),
    /// A ball in the middle of the run, which has this radius.
    Ball(usize, f64),
}

impl Grip {
    fn at(pointer: Pos2, view: &View, session: &Session) -> Option<Self> {
        let (moment, settings) = (session.moment()?, session.scene().settings());
        let (held, start, is_in_air) = match under(pointer, view, moment)? {
            Hit::Ball(ball) if session.time() > 0.0 => {
                let held = Held::Ball(ball, moment.model.balls()[ball].ball.radius);
                (
                    held,
                    moment.motions[ball].position,
                    moment.model.venue.cue_table().is_none(),
                )
            }
            hit => {
                let thing = hit.thing(settings)?;
                let start = thing.place(settings);
                let is_in_air = thing.radius(settings).is_some_and(|it| start.z > 1.5 * it);
                (Held::Start(thing), start, is_in_air)
            }
        };
        Some(Self {
            held,
            start,
            pointer,
            is_upright: is_in_air && view.ray(pointer).z.abs() < STEEP,
        })
    }

    /// Where its point goes, so that it moves on screen as the `pointer` does.
    fn follow(&self, pointer: Pos2, view: &View) -> Option<Vec3> {
        let (place, scale) = view.project(self.start)?;
        let (moved, [_, right, _]) = (pointer - self.pointer, view.lens.axes);
        let away = Vec3::z().cross(&right);
        if self.is_upright {
            return view.pick(place + moved, self.start, away);
        }
        if view.ray(place).z.abs() > GRAZING {
            let level = view.pick(place + moved, self.start, Vec3::z())?;
            return Some(level.xy().push(self.start.z));
        }
        // Seen edge on, the level plane would send it to the horizon.
        let [rightward, downward] = [moved.x, moved.y].map(|part| f64::from(part / scale));
        Some(self.start + right * rightward - away * (2.0 * downward))
    }
}

/// Takes the pointer's work in the view. A click selects only if `may_select`.
pub fn stage(
    ui: &Ui,
    (response, view): (&Response, &View),
    grip: &mut Option<Grip>,
    may_select: bool,
    session: &mut Session,
) {
    let (origin, is_panning) = ui.input(|it| (it.pointer.press_origin(), it.modifiers.shift));
    // A ball that moves is taken as the button goes down, or it would be gone.
    let is_pressed = response.hovered() && ui.input(|input| input.pointer.primary_pressed());
    if is_pressed && !is_panning {
        *grip = origin.and_then(|pointer| Grip::at(pointer, view, session));
    }
    if response.clicked() && may_select {
        let hit = (response.interact_pointer_pos().zip(session.moment()))
            .and_then(|(pointer, moment)| under(pointer, view, moment));
        session.selected = hit.and_then(|hit| hit.thing(session.scene().settings()));
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        *grip = None;
        session.let_go();
        let is_over = |pointer| Grip::at(pointer, view, session).is_some();
        if response.hover_pos().is_some_and(is_over) {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
    }
    let (Some(grip), Some(pointer)) = (*grip, response.interact_pointer_pos()) else {
        return;
    };
    ui.set_cursor_icon(CursorIcon::Grabbing);
    let is_dragged = response.dragged_by(PointerButton::Primary);
    match (grip.held, grip.follow(pointer, view)) {
        (Held::Ball(ball, radius), Some(hand)) if is_dragged || session.is_playing() => {
            session.hold(ball, hand.xy().push(hand.z.max(radius.min(grip.start.z))));
        }
        (Held::Start(thing), Some(to))
            if is_dragged
                && (response.drag_delta().length() > 0.0 || response.drag_started())
                && thing.is_in(session.scene().settings()) =>
        {
            session.selected = Some(thing);
            let (key, value) = thing.moved(session.scene().settings(), to);
            session.set(&key, value);
        }
        _ => {}
    }
}
