//! The 3D view and its camera.

use eframe::egui::{self, Color32, PointerButton, Rect, Sense, Ui};
use eframe::egui_wgpu::RenderState;

use super::Session;
use crate::render::{Camera, Picture, Renderer, Viewpoint};

/// For each point that the pointer is dragged, rad.
const ORBIT_RATE: f64 = 0.006;
/// For each point that the wheel scrolls.
const ZOOM_RATE: f64 = 0.003;

pub struct Viewport {
    canvas: Option<Canvas>,
    viewpoint: Viewpoint,
    /// As the user has moved it. Until then it goes with the scene.
    moved_camera: Option<Camera>,
    opening: u64,
    shows_paths: bool,
    shows_springs: bool,
}

/// The bridge from the renderer's texture to egui.
struct Canvas {
    state: RenderState,
    renderer: Renderer,
    texture: Option<egui::TextureId>,
}

impl Canvas {
    fn paint(&mut self, ui: &Ui, rect: Rect, picture: &Picture, camera: &Camera) {
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        let view = self
            .renderer
            .draw(picture, camera, [pixels.x as u32, pixels.y as u32]);
        let (device, mut textures) = (&self.state.device, self.state.renderer.write());
        let texture = *self.texture.get_or_insert_with(|| {
            textures.register_native_texture(device, view, wgpu::FilterMode::Linear)
        });
        textures.update_egui_texture_from_wgpu_texture(
            device,
            view,
            wgpu::FilterMode::Linear,
            texture,
        );
        ui.painter().image(
            texture,
            rect,
            Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
            Color32::WHITE,
        );
    }
}

impl Viewport {
    pub fn new(state: Option<RenderState>) -> Self {
        Self {
            canvas: state.map(|state| Canvas {
                renderer: Renderer::new(&state.device, &state.queue),
                state,
                texture: None,
            }),
            viewpoint: Viewpoint::Follow,
            moved_camera: None,
            opening: 0,
            shows_paths: true,
            shows_springs: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        egui::Panel::top("views").show(ui, |ui| ui.horizontal(|ui| self.choose_view(ui)));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        if let Some(moment) = session.moment() {
            if std::mem::replace(&mut self.opening, session.shown_opening())
                != session.shown_opening()
            {
                (self.viewpoint, self.moved_camera) = (Viewpoint::best_for(&moment.model), None);
            }
            let camera = self.steer(
                self.moved_camera
                    .unwrap_or_else(|| Camera::new(self.viewpoint, &moment.model)),
                ui,
                &response,
            );
            let mut picture = Picture::new(&moment.model, &moment.frame, &moment.pose);
            if self.shows_paths {
                session
                    .ghosts()
                    .iter()
                    .for_each(|ghost| picture.add_ghost(ghost));
                let past = moment
                    .history
                    .iter()
                    .map(|frame| &frame.motion)
                    .take_while(|motion| motion.t <= session.time());
                picture.add_trail(&past.map(|motion| motion.position).collect::<Vec<_>>());
                picture.add_forecast(if session.time() == 0.0 {
                    session.forecast()
                } else {
                    &[]
                });
            }
            if self.shows_springs {
                picture.add_springs();
            }
            self.canvas
                .iter_mut()
                .for_each(|canvas| canvas.paint(ui, rect, &picture, &camera));
        }
        if let Some(error) = &session.error {
            let mut banner = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(12.0)));
            egui::Frame::popup(ui.style()).show(&mut banner, |ui| {
                ui.colored_label(Color32::LIGHT_RED, error)
            });
        }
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
        ui.checkbox(&mut self.shows_paths, "Paths")
            .on_hover_text("The predicted path, the trail, and earlier shots.");
        ui.checkbox(&mut self.shows_springs, "Springs");
    }

    fn steer(&mut self, before: Camera, ui: &Ui, response: &egui::Response) -> Camera {
        let mut camera = before;
        let [rightward, downward] =
            [response.drag_delta().x, response.drag_delta().y].map(f64::from);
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
