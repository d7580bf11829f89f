//! The bridge from the renderer's textures to egui.

use eframe::egui::{self, Color32, Rect, Ui};
use eframe::egui_wgpu::RenderState;

use crate::render::{Lens, Picture, Renderer};

pub struct Canvas {
    state: RenderState,
    /// One for each view that has been on screen at once.
    views: Vec<(Renderer, Option<egui::TextureId>)>,
}

impl Canvas {
    pub fn new(state: RenderState) -> Self {
        Self {
            views: vec![(Renderer::new(&state.device, &state.queue), None)],
            state,
        }
    }

    pub fn paint(&mut self, ui: &Ui, view: usize, rect: Rect, picture: &Picture, lens: &Lens) {
        while self.views.len() <= view {
            self.views.push((self.views[0].0.twin(), None));
        }
        let ((renderer, texture), pixels) = (
            &mut self.views[view],
            (rect.size() * ui.pixels_per_point()).round(),
        );
        let drawn = renderer.draw(picture, lens, [pixels.x as u32, pixels.y as u32]);
        let (device, mut textures) = (&self.state.device, self.state.renderer.write());
        let texture = *texture.get_or_insert_with(|| {
            textures.register_native_texture(device, drawn, wgpu::FilterMode::Linear)
        });
        textures.update_egui_texture_from_wgpu_texture(
            device,
            drawn,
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
