//! The bridge from the renderer's textures to egui.

use std::sync::{Arc, OnceLock};

use eframe::egui::{self, Color32, Rect, Ui};
use eframe::egui_wgpu::RenderState;

use crate::render::{Lens, Picture, Renderer};
use crate::{Error, Result, gpu};

pub struct Canvas {
    state: RenderState,
    /// One for each view that has been on screen at once.
    views: Vec<(Renderer, Option<egui::TextureId>)>,
    /// The device's first error. From then on it is shown in place of the views, and the rest of
    /// the window still works, so the scene can be saved.
    failure: Arc<OnceLock<Error>>,
}

impl Canvas {
    pub fn new(state: RenderState) -> Self {
        let failure = Arc::new(OnceLock::new());
        let noted = Arc::clone(&failure);
        state.device.on_uncaptured_error(Arc::new(move |error| {
            noted.get_or_init(|| gpu::failure(error));
        }));
        Self {
            views: Vec::new(),
            state,
            failure,
        }
    }

    pub fn paint(&mut self, ui: &Ui, view: usize, rect: Rect, picture: &Picture, lens: &Lens) {
        if self.failure.get().is_none()
            && let Err(error) = self.try_paint(ui, view, rect, picture, lens)
        {
            self.failure.get_or_init(|| error);
        }
        if let Some(error) = self.failure.get() {
            let text = format!(
                "The view cannot be drawn, as {error}\nSave your work and start again. WGPU_BACKEND=vulkan, dx12, metal or gl picks another driver."
            );
            let (font, width) = (egui::FontId::default(), 0.8 * rect.width());
            let text = ui.painter().layout(text, font, Color32::LIGHT_RED, width);
            let corner = rect.center() - text.size() / 2.0;
            ui.painter().galley(corner, text, Color32::LIGHT_RED);
        }
    }

    fn try_paint(
        &mut self,
        ui: &Ui,
        view: usize,
        rect: Rect,
        picture: &Picture,
        lens: &Lens,
    ) -> Result<()> {
        while self.views.len() <= view {
            let renderer = match self.views.first() {
                Some((first, _)) => first.twin(),
                None => Renderer::new(&self.state.device, &self.state.queue)?,
            };
            self.views.push((renderer, None));
        }
        let ((renderer, texture), pixels) = (
            &mut self.views[view],
            (rect.size() * ui.pixels_per_point()).round(),
        );
        let drawn = renderer.draw(picture, lens, [pixels.x as u32, pixels.y as u32])?;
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
        Ok(())
    }
}
