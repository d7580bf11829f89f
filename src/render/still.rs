//! Pictures without a window.

use super::{Camera, Image, Picture, Renderer};
use crate::{Result, gpu};

impl Renderer {
    /// A renderer on the best graphics adapter there is, a software one included.
    ///
    /// # Errors
    /// There is none, or it cannot run the shaders.
    pub fn without_window() -> Result<Self> {
        let (device, queue) = gpu::open(&gpu::adapter()?)?;
        Self::new(&device, &queue)
    }

    /// Draws, and reads the result back.
    ///
    /// # Errors
    /// As [`Renderer::draw`].
    pub fn image(&mut self, picture: &Picture, camera: &Camera, size: [u32; 2]) -> Result<Image> {
        let texture = self
            .draw(picture, &camera.lens(picture), size)?
            .texture()
            .clone();
        let size = self.targets.size;
        let row_bytes = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        let bytes = gpu::guarded(&self.device, || {
            gpu::read_back(
                &self.device,
                &self.queue,
                u64::from(row_bytes) * u64::from(size[1]),
                |encoder, buffer| {
                    encoder.copy_texture_to_buffer(
                        texture.as_image_copy(),
                        wgpu::TexelCopyBufferInfo { buffer, layout },
                        texture.size(),
                    );
                },
            )
        })?;
        let pixels = bytes
            .chunks(row_bytes as usize)
            .flat_map(|row| &row.as_chunks().0[..size[0] as usize]);
        Ok(Image {
            size,
            pixels: pixels
                .map(|&[red, green, blue, _]| [red, green, blue])
                .collect(),
        })
    }
}
