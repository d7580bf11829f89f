//! Which camera is in use, and how the user has moved it.

use eframe::egui::{PointerButton, Response, Ui};

use crate::Vec3;
use crate::app::{Session, has_changed};
use crate::physics::Event;
use crate::render::{Camera, Viewpoint};
use crate::scene::Venue;
use crate::sport::Arena;

/// For each point that the pointer is dragged, rad.
const ORBIT_RATE: f64 = 0.006;
/// For each point that the wheel scrolls.
const ZOOM_RATE: f64 = 0.003;

pub struct Cameras {
    pub viewpoint: Viewpoint,
    /// As the user has moved it. Until then it goes with the scene.
    moved: Option<Camera>,
    /// As it was last used.
    pub last: Option<Camera>,
    /// The scene's opening, and its venue, that the viewpoint was picked for.
    opening: Option<(u64, Venue)>,
    /// The points of the runs that are framed. Once a run has been whole, only whole ones change them.
    course: Vec<Vec3>,
    is_course_whole: bool,
    /// The event that is replayed, and whether it is seen from its own camera.
    replayed: Option<(Event, bool)>,
}

impl Default for Cameras {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::Kicker,
            moved: None,
            last: None,
            opening: None,
            course: Vec::new(),
            is_course_whole: false,
            replayed: None,
        }
    }
}

impl Cameras {
    pub fn choose(&mut self, viewpoint: Viewpoint) {
        (self.viewpoint, self.moved) = (viewpoint, None);
        if let Some((_, is_own)) = &mut self.replayed {
            *is_own = false;
        }
    }

    /// A match starts from behind the player, and the run has its own camera again after it.
    pub fn go_to_match(&mut self) {
        if self.opening.take().is_some() {
            self.choose(Viewpoint::Kicker);
        }
    }

    /// Whether a replay's own camera is in use.
    pub fn is_on_contact(&self) -> bool {
        matches!(self.replayed, Some((_, true)))
    }

    /// Where the scene puts it, in a view of this `aspect`.
    pub fn placed(&mut self, session: &Session, model: &Arena, aspect: f64) -> Camera {
        let opening = Some((session.shown_opening(), model.venue));
        if has_changed(&mut self.opening, opening) {
            self.choose(Viewpoint::best_for(session.scene()));
            self.is_course_whole = false;
        }
        let event = session.replay().map(|replay| &replay.event);
        if event != self.replayed.as_ref().map(|(event, _)| event) {
            (self.replayed, self.moved) = (event.map(|event| (event.clone(), true)), None);
        }
        if session.is_traced() || !self.is_course_whole {
            self.is_course_whole = session.is_traced();
            let traces = session
                .ghosts()
                .map(|ghost| &ghost.trace)
                .chain(session.traces());
            self.course = traces
                .flat_map(|trace| trace.course.points.clone())
                .collect();
            if !self.is_course_whole {
                self.course.extend(session.forecast());
            }
        }
        match &self.replayed {
            Some((event, true)) if event.ball < model.balls().len() => {
                Camera::on_contact(model, event, aspect)
            }
            _ => {
                // It draws back for a compared ball that goes on beyond the course.
                let compared = session
                    .moments()
                    .iter()
                    .filter(|_| session.moments().len() > 1);
                let balls = compared.map(|moment| moment.frame.motion.position);
                let points = Vec::from_iter(self.course.iter().copied().chain(balls));
                Camera::framing(self.viewpoint, model, &points, aspect)
            }
        }
    }

    /// The camera as the user has moved it from where it was `placed`.
    pub fn steer(&mut self, placed: Camera, ui: &Ui, response: &Response) -> Camera {
        let before = self.moved.unwrap_or(placed);
        let (mut camera, moved) = (before, response.drag_delta());
        let [rightward, downward] = [moved.x, moved.y].map(f64::from);
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            camera.orbit(rightward * ORBIT_RATE, downward * ORBIT_RATE);
        } else if response.dragged() {
            let height = f64::from(response.rect.height());
            camera.pan(rightward / height, downward / height);
        }
        if response.hovered() {
            camera.zoom(ui.input(|input| {
                f64::from(input.zoom_delta())
                    * (f64::from(input.smooth_scroll_delta.y) * ZOOM_RATE).exp()
            }));
        }
        if camera != before {
            self.moved = Some(camera);
        }
        *self.last.insert(camera)
    }

    /// Stays where it is until another is chosen, so that what has been dragged stays under the pointer.
    pub fn hold_still(&mut self) {
        self.moved = self.last;
    }
}
