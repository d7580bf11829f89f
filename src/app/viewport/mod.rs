//! The 3D view.

mod cameras;
mod canvas;
mod handles;
mod hud;
mod picking;
mod ruler;
mod scoreboard;
mod staging;
mod toolbar;

use eframe::egui::{self, Pos2, Rect, Response, Sense, Ui, vec2};
use eframe::egui_wgpu::RenderState;

use super::Session;
use super::tools::Tools;
use super::view::View;
use crate::Vec3;
use crate::render::{Camera, Course, Film, Overlay, Picture, RUN_COLOURS};
use cameras::Cameras;
use canvas::Canvas;
use handles::Handles;
use staging::Grip;

/// The trail of a ball other than the launched one.
const OTHER_TRAIL: [u8; 3] = [235; 3];

pub struct Viewport {
    canvas: Option<Canvas>,
    cameras: Cameras,
    shows_paths: bool,
    overlays: Vec<Overlay>,
    /// As it was last drawn; of split views, the first.
    view: Option<View>,
    /// What is being dragged. The view holds still meanwhile.
    grip: Option<Grip>,
    handles: Handles,
}

impl Viewport {
    pub fn new(state: Option<RenderState>) -> Self {
        Self {
            canvas: state.map(Canvas::new),
            cameras: Cameras::default(),
            shows_paths: true,
            overlays: Vec::new(),
            view: None,
            grip: None,
            handles: Handles::default(),
        }
    }

    /// Draws as the view does.
    pub fn film(&self) -> Film {
        let aspect = self.view.map_or(1.0, |view| view.rect.aspect_ratio());
        let [width, height] = Film::default().size;
        Film {
            // It is no narrower than the view, so it shows all that the view does.
            size: [width, height.min((width as f32 / aspect) as u32)],
            viewpoint: Some(self.cameras.viewpoint),
            camera: self.cameras.last,
            overlays: self.overlays.clone(),
            ..Film::default()
        }
    }

    pub fn place_of(&self, point: Vec3) -> Option<Pos2> {
        self.view?.place_of(point)
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, tools: &mut Tools) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The 3D view"));
        if tools.shows_match() {
            self.show_match(ui, &response, tools);
            return self.toolbar(ui, rect, session, true);
        }
        if let Some(view) = self.view {
            staging::stage(
                ui,
                (&response, &view),
                &mut self.grip,
                !tools.takes_clicks(),
                session,
            );
            if let Some(place) = response
                .interact_pointer_pos()
                .filter(|_| response.clicked())
            {
                tools.click(ui, session, &view, place);
            }
        }
        self.show_views(ui, &response, session, tools);
        if let Some(view) = self.view {
            self.handles.show(ui, &view, session);
        }
        self.toolbar(ui, rect, session, false);
        hud::error(ui, rect, session);
    }

    /// One view of all the runs, or one of each.
    fn show_views(&mut self, ui: &mut Ui, response: &Response, session: &Session, tools: &Tools) {
        let Some(first) = session.moment() else {
            return;
        };
        let runs = Vec::from_iter(0..session.moments().len());
        let count = if tools.is_split() { runs.len() } else { 1 };
        let part = |index| match count {
            1 => response.rect,
            _ => {
                let part = part_of(response.rect, index, count);
                part.with_min_y(part.top() + hud::CAPTION_HEIGHT)
            }
        };
        let placed = (self.cameras).placed(session, &first.model, part(0).aspect_ratio().into());
        let is_held = self.grip.is_some() || self.handles.is_dragged();
        if is_held && ui.input(|input| input.pointer.is_decidedly_dragging()) {
            self.cameras.hold_still();
        }
        let camera = match self.cameras.last.filter(|_| is_held) {
            Some(camera) => camera,
            None => self.cameras.steer(placed, ui, response),
        };
        for (index, runs) in runs.chunks(runs.len() / count).enumerate() {
            let mut picture = self.picture(session, runs, camera.ahead());
            tools.draw(&mut picture, session);
            let held = self.view.filter(|_| is_held && index == 0);
            let view = View {
                lens: held.map_or_else(|| camera.lens(&picture), |view| view.lens),
                rect: part(index),
            };
            if let Some(canvas) = &mut self.canvas {
                canvas.paint(ui, index, view.rect, &picture, &view.lens);
            }
            tools.paint(ui, &view, session);
            hud::point_to_ball(ui, &view, session.moments()[runs[0]].frame.motion.position);
            if count > 1 {
                let strip = view.rect.with_max_y(view.rect.top());
                hud::caption(
                    ui,
                    strip.with_min_y(strip.top() - hud::CAPTION_HEIGHT),
                    session,
                    index,
                );
            } else {
                if !self.cameras.is_on_contact() {
                    ruler::show(ui, &view, session);
                }
                hud::answer(ui, view.rect, session);
                hud::readings(ui, view.rect, session);
            }
            if index == 0 {
                self.view = Some(view);
                let above_toolbar = response.rect.bottom() - toolbar::HEIGHT;
                hud::legends(
                    ui,
                    response.rect.with_max_y(above_toolbar),
                    picture.legends(),
                );
            }
        }
    }

    /// Of some `runs` together, for a camera that faces `ahead`.
    fn picture<'a>(&self, session: &'a Session, runs: &[usize], ahead: Vec3) -> Picture<'a> {
        let (moments, t) = (session.moments(), session.time());
        let first = &moments[runs[0]];
        let mut picture = Picture::of_venue(&first.model, first.frame.motion.position);
        picture.follow_all(&Vec::from_iter(
            runs.iter().map(|&run| moments[run].frame.motion.position),
        ));
        let course = session.traces().get(runs[0]).map(|trace| &trace.course);
        picture.add_keeper(t, course.unwrap_or(&Course::default()));
        picture.add_flags(t);
        let shows_paths = self.shows_paths && !self.cameras.is_on_contact();
        for ghost in session.ghosts().filter(|_| shows_paths) {
            picture.add_ghost(
                &ghost.trace.path(0, f64::INFINITY),
                RUN_COLOURS[ghost.colour],
            );
        }
        for (place, &run) in runs.iter().enumerate() {
            let (moment, colour) = (&moments[run], RUN_COLOURS[run % RUN_COLOURS.len()]);
            picture.add_run(
                moment,
                (runs.len() > 1).then_some(colour),
                &self.overlays,
                ahead,
            );
            let Some(trace) = session
                .traces()
                .get(run)
                .filter(|_| shows_paths && self.grip.is_none())
            else {
                continue;
            };
            for (ball, motion) in moment.motions.iter().enumerate().take(trace.paths.len()) {
                // Until the trace has got this far, the trail would end in a straight leap.
                if trace.paths[ball]
                    .last()
                    .is_some_and(|last| last.t >= moment.frame.motion.t)
                {
                    let colour = if ball == 0 { colour } else { OTHER_TRAIL };
                    picture.add_trail(
                        &trace.path(ball, t),
                        motion.position,
                        colour,
                        runs.len() - 1 - place,
                    );
                }
            }
        }
        if shows_paths && t == 0.0 && moments.len() == 1 {
            picture.add_forecast(session.forecast());
        }
        picture
    }

    fn show_match(&mut self, ui: &mut Ui, response: &Response, tools: &mut Tools) {
        tools.rally.play(ui, response, self.view.as_ref());
        let Some(played) = &tools.rally.played else {
            return;
        };
        self.cameras.go_to_match();
        let (end, aspect) = (played.players()[0].end, response.rect.aspect_ratio().into());
        let mut camera = Camera::over_match(self.cameras.viewpoint, played.model(), end, aspect);
        // The mouse aims a human's strokes, so it does not also move the camera.
        if played.human().is_none() {
            camera = self.cameras.steer(camera, ui, response);
        }
        let picture = tools
            .rally
            .picture(played, self.shows_paths, camera.ahead());
        let view = View {
            lens: camera.lens(&picture),
            rect: response.rect,
        };
        if let Some(canvas) = &mut self.canvas {
            canvas.paint(ui, 0, view.rect, &picture, &view.lens);
        }
        self.view = Some(view);
        scoreboard::show(ui, view.rect, played);
    }
}

/// One of `count` equal parts, in the columns that leave them nearest to square.
fn part_of(whole: Rect, index: usize, count: usize) -> Rect {
    let columns =
        ((count as f32 * whole.aspect_ratio() / 1.3).sqrt().round() as usize).clamp(1, count);
    let size = whole.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let corner = whole.min + size * vec2((index % columns) as f32, (index / columns) as f32);
    Rect::from_min_size(corner, size).shrink(1.0)
}
