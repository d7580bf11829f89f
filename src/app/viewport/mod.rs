//! The 3D view and its camera.

mod canvas;
pub mod hud;
mod staging;

use eframe::egui::{self, PointerButton, Pos2, Rect, Response, Sense, Ui, vec2};
use eframe::egui_wgpu::RenderState;

use super::tools::Tools;
use super::{Moment, Session};
use crate::Vec3;
use crate::render::{Camera, Film, Lens, Overlay, Picture, RUN_COLOURS, Viewpoint};
use canvas::Canvas;
use staging::Grip;

/// For each point that the pointer is dragged, rad.
const ORBIT_RATE: f64 = 0.006;
/// For each point that the wheel scrolls.
const ZOOM_RATE: f64 = 0.003;
const OVERLAYS: [(Overlay, &str); 5] = [
    (Overlay::Springs, "Springs and masses"),
    (Overlay::Strain, "Strain and tension"),
    (Overlay::Contact, "Contact patch"),
    (Overlay::Proxy, "Sphere proxy"),
    (Overlay::Arrows, "Arrows"),
];

/// A lens, and the part of the window that it fills.
#[derive(Clone, Copy)]
pub struct View {
    lens: Lens,
    rect: Rect,
}

impl View {
    /// Where `point` is in the window, and how many points of that a metre is there.
    fn place_of(&self, point: Vec3) -> Option<(Pos2, f32)> {
        let ([right, down], scale) = self.lens.project(point)?;
        Some((
            self.rect.center() + vec2(right as f32, down as f32) * self.rect.height(),
            scale as f32 * self.rect.height(),
        ))
    }

    /// What is seen at `place`, on the plane where one `axis` has this `value`.
    pub fn pick(&self, place: Pos2, axis: usize, value: f64) -> Option<Vec3> {
        let offset = (place - self.rect.center()) / self.rect.height();
        self.lens
            .pick([offset.x, offset.y].map(f64::from), axis, value)
    }
}

pub struct Viewport {
    canvas: Option<Canvas>,
    viewpoint: Viewpoint,
    /// As the user has moved it. Until then it goes with the scene.
    moved_camera: Option<Camera>,
    /// The scene's opening, and its venue, that the viewpoint was picked for.
    opening: (u64, Option<crate::scene::Venue>),
    shows_paths: bool,
    overlays: Vec<Overlay>,
    /// The first one, as it was last drawn.
    view: Option<View>,
    /// What is being dragged. The view holds still meanwhile.
    grip: Option<Grip>,
}

impl Viewport {
    pub fn new(state: Option<RenderState>) -> Self {
        Self {
            canvas: state.map(Canvas::new),
            viewpoint: Viewpoint::Follow,
            moved_camera: None,
            opening: (0, None),
            shows_paths: true,
            overlays: Vec::new(),
            view: None,
            grip: None,
        }
    }

    /// Draws as the view does.
    pub fn film(&self) -> Film {
        Film {
            viewpoint: Some(self.viewpoint),
            camera: self.moved_camera,
            overlays: self.overlays.clone(),
            ..Film::default()
        }
    }

    pub fn place_of(&self, point: Vec3) -> Option<Pos2> {
        Some(self.view?.place_of(point)?.0)
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, tools: &mut Tools) {
        egui::Panel::top("views").show(ui, |ui| ui.horizontal(|ui| self.choose_view(ui)));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The 3D view"));
        if tools.shows_match() {
            return self.show_match(ui, &response, tools);
        }
        if let Some(view) = self.view {
            staging::stage(ui, &response, &view, &mut self.grip, session);
            if let Some(place) = response
                .interact_pointer_pos()
                .filter(|_| response.clicked())
            {
                tools.click(ui, session, &view, place);
            }
        }
        if let Some(first) = session.moment() {
            let opening = (session.shown_opening(), Some(first.model.venue));
            if std::mem::replace(&mut self.opening, opening) != opening {
                (self.viewpoint, self.moved_camera) = (Viewpoint::best_for(&first.model), None);
            }
            let camera = self.steer(Camera::new(self.viewpoint, &first.model), ui, &response);
            let runs: Vec<usize> = (0..session.moments().len()).collect();
            let groups: Vec<&[usize]> = runs
                .chunks(if tools.is_split() { 1 } else { runs.len() })
                .collect();
            for (index, runs) in groups.iter().enumerate() {
                self.show_runs(
                    ui,
                    (index, part_of(rect, index, groups.len())),
                    runs,
                    &camera,
                    session,
                    tools,
                );
            }
        }
        hud::error(ui, rect, session);
    }

    /// Draws some `runs` in one `place`: a view's number, and its part of the window.
    fn show_runs(
        &mut self,
        ui: &mut Ui,
        (index, rect): (usize, Rect),
        runs: &[usize],
        camera: &Camera,
        session: &Session,
        tools: &Tools,
    ) {
        let (moments, is_compared) = (session.moments(), session.moments().len() > 1);
        let Moment { model, frame, .. } = &moments[runs[0]];
        let mut picture = Picture::of_venue(model, frame.motion.position);
        picture.add_keeper(frame.motion.t);
        for &run in runs {
            let (moment, colour) = (
                &moments[run],
                is_compared.then_some(RUN_COLOURS[run % RUN_COLOURS.len()]),
            );
            picture.add_run(
                moment.sight(),
                colour.filter(|_| runs.len() > 1),
                &self.overlays,
            );
            if self.shows_paths {
                picture.add_trail(
                    &moment.path(session.time()),
                    moment.frame.motion.position,
                    colour,
                );
            }
        }
        if self.shows_paths {
            session
                .ghosts()
                .iter()
                .for_each(|ghost| picture.add_ghost(ghost));
            picture.add_forecast(if session.time() == 0.0 && !is_compared {
                session.forecast()
            } else {
                &[]
            });
        }
        tools.draw(&mut picture, session);
        let held = self.view.filter(|_| self.grip.is_some() && index == 0);
        let view = View {
            lens: held.map_or_else(|| camera.lens(&picture), |view| view.lens),
            rect,
        };
        self.canvas
            .iter_mut()
            .for_each(|canvas| canvas.paint(ui, index, rect, &picture, &view.lens));
        hud::readout(ui, rect, session, runs);
        if index == 0 {
            self.view = Some(view);
            hud::legends(
                ui,
                rect,
                picture.legends(),
                self.overlays.contains(&Overlay::Arrows),
            );
        }
    }

    fn show_match(&mut self, ui: &mut Ui, response: &Response, tools: &mut Tools) {
        tools.rally.play(ui, response, self.view.as_ref());
        let Some(played) = &tools.rally.played else {
            return;
        };
        let viewpoint = if matches!(self.viewpoint, Viewpoint::Follow | Viewpoint::Close) {
            Viewpoint::Kicker
        } else {
            self.viewpoint
        };
        let camera = Camera::over_court(viewpoint, played.model().venue, played.players()[0].end)
            .stepped_back();
        // The mouse aims a human's strokes, so it does not also move the camera.
        let camera = if played.human().is_some() {
            camera
        } else {
            self.steer(camera, ui, response)
        };
        let picture = tools.rally.picture(played, self.shows_paths);
        let view = View {
            lens: camera.lens(&picture),
            rect: response.rect,
        };
        self.canvas
            .iter_mut()
            .for_each(|canvas| canvas.paint(ui, 0, view.rect, &picture, &view.lens));
        self.view = Some(view);
        hud::scoreboard(ui, view.rect, played);
    }

    fn choose_view(&mut self, ui: &mut Ui) {
        ui.label("Camera")
            .on_hover_text("Drag to orbit, drag with the right button to pan, scroll to zoom.");
        for &viewpoint in Viewpoint::ALL {
            if ui
                .selectable_label(self.viewpoint == viewpoint, viewpoint.word())
                .clicked()
            {
                (self.viewpoint, self.moved_camera) = (viewpoint, None);
            }
        }
        ui.separator();
        let config = egui::containers::menu::MenuConfig::new()
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::MenuButton::new("Show")
            .config(config)
            .ui(ui, |ui| {
                ui.checkbox(&mut self.shows_paths, "Paths")
                    .on_hover_text("The predicted path, the trail, and earlier shots.");
                for (overlay, name) in OVERLAYS {
                    let mut is_on = self.overlays.contains(&overlay);
                    if ui.checkbox(&mut is_on, name).changed() {
                        self.overlays = OVERLAYS
                            .map(|(other, _)| other)
                            .into_iter()
                            .filter(|other| {
                                if *other == overlay {
                                    is_on
                                } else {
                                    self.overlays.contains(other)
                                }
                            })
                            .collect();
                    }
                }
            });
    }

    /// The camera as the user has moved it from where it was `placed`.
    fn steer(&mut self, placed: Camera, ui: &Ui, response: &Response) -> Camera {
        let before = self.moved_camera.unwrap_or(placed);
        let mut camera = before;
        let [rightward, downward] =
            [response.drag_delta().x, response.drag_delta().y].map(f64::from);
        if self.grip.is_some() {
            return camera;
        }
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
            self.moved_camera = Some(camera);
        }
        camera
    }
}

/// One of `count` equal parts, in the columns that leave them nearest to square.
fn part_of(whole: Rect, index: usize, count: usize) -> Rect {
    let columns =
        ((count as f32 * whole.aspect_ratio() / 1.3).sqrt().round() as usize).clamp(1, count);
    let size = whole.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let part = Rect::from_min_size(
        whole.min + size * vec2((index % columns) as f32, (index / columns) as f32),
        size,
    );
    part.shrink(if count > 1 { 1.0 } else { 0.0 })
}
