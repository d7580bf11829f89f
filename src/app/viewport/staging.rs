//! Dragging the balls, the wall and the keeper about in the view.

use eframe::egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use serde_json::json;

use super::View;
use crate::Vec3;
use crate::app::Session;
use crate::physics::solid::{Capsule, Convex};
use crate::scene::{Variable, Venue};
use crate::sport::Part;

/// However small a thing is on screen, it can be gripped from this near, in points.
const LEAST_GRIP: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Ball,
    Other(usize),
    Wall,
    Keeper,
}

/// What is being dragged.
#[derive(Clone, Copy)]
pub struct Grip {
    thing: Thing,
    /// The point that is moved, as it was; and where the pointer was.
    start: Vec3,
    pointer: Pos2,
}

/// What the pointer is over, before the run has started.
fn under(pointer: Pos2, view: &View, session: &Session) -> Option<Grip> {
    let (model, settings) = (
        &session.moment().filter(|_| session.time() == 0.0)?.model,
        session.scene().settings(),
    );
    let mut things = vec![(
        Thing::Ball,
        settings.launch.position,
        settings.launch.position,
        settings.ball.radius,
    )];
    things.extend(settings.others.iter().enumerate().map(|(index, ball)| {
        (
            Thing::Other(index),
            ball.position,
            ball.position,
            settings.ball.radius,
        )
    }));
    if settings.venue == Venue::Pitch {
        let (spot, ahead) = (
            settings.launch.position.xy(),
            -settings.launch.position.xy().normalize(),
        );
        let middle = (spot + ahead * settings.wall.distance).push(0.0)
            + ahead.push(0.0).cross(&Vec3::z()) * settings.wall.offset;
        for piece in model
            .part(Part::Wall)
            .iter()
            .flat_map(|wall| wall.shape.pieces())
        {
            if let Convex::Capsule(Capsule { from, to, radius }) = *piece {
                things.extend(
                    [0.15, 0.5, 0.85]
                        .map(|share| (Thing::Wall, middle, from.lerp(&to, share), 1.3 * radius)),
                );
            }
        }
        things.extend(model.keeper.map(|keeper| {
            (
                Thing::Keeper,
                keeper.chest().xy().push(0.0),
                keeper.chest(),
                0.8,
            )
        }));
    }
    let is_under = |&(_, _, middle, radius): &(Thing, Vec3, Vec3, f64)| {
        view.place_of(middle).is_some_and(|(place, scale)| {
            place.distance(pointer) < (radius as f32 * scale).max(LEAST_GRIP)
        })
    };
    things
        .into_iter()
        .find(is_under)
        .map(|(thing, start, ..)| Grip {
            thing,
            start,
            pointer,
        })
}

pub fn stage(
    ui: &Ui,
    response: &Response,
    view: &View,
    grip: &mut Option<Grip>,
    session: &mut Session,
) {
    if response.drag_started_by(PointerButton::Primary) {
        *grip = ui
            .input(|input| input.pointer.press_origin())
            .and_then(|pointer| under(pointer, view, session));
    }
    if !response.dragged() {
        *grip = None;
        if response
            .hover_pos()
            .and_then(|pointer| under(pointer, view, session))
            .is_some()
        {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
    }
    let (Some(grip), Some(pointer)) = (*grip, response.interact_pointer_pos()) else {
        return;
    };
    ui.set_cursor_icon(CursorIcon::Grabbing);
    // The thing's own point moves on screen as the pointer does, on its level.
    let moved = view
        .place_of(grip.start)
        .and_then(|(place, _)| view.pick(place + (pointer - grip.pointer), 2, grip.start.z));
    let Some(to) =
        moved.filter(|_| response.drag_delta().length() > 0.0 || response.drag_started())
    else {
        return;
    };
    let legal = |key: &str, value: f64| {
        Variable::find(key).map_or(value, |variable| {
            variable.legal((value * 1e3).round() / 1e3)
        })
    };
    let settings = session.scene().settings();
    let (key, value) = match grip.thing {
        Thing::Ball => (
            "launch.position",
            json!({ "x": legal("launch.position.x", to.x), "y": legal("launch.position.y", to.y) }),
        ),
        Thing::Other(index) => {
            return session.set(&format!("others.{index}.position"), json!(to));
        }
        Thing::Wall => {
            let (ahead, offset) = (
                -settings.launch.position.xy().normalize().push(0.0),
                to - settings.launch.position,
            );
            (
                "wall",
                json!({ "distance": legal("wall.distance", offset.dot(&ahead)), "offset": legal("wall.offset", offset.dot(&ahead.cross(&Vec3::z()))) }),
            )
        }
        Thing::Keeper => ("keeper.x", json!(legal("keeper.x", to.x))),
    };
    session.set(key, value);
}
