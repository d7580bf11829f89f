//! Pictures without a window.

use std::path::Path;

use super::{Camera, Picture, Renderer};
use crate::record::write_whole;
use crate::{Error, Result};

/// A picture in memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: [u32; 2],
    /// Red, green and blue in sRGB, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// Writes a PNG.
    ///
    /// # Errors
    /// A file that cannot be written.
    pub fn save(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| {
            let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            Ok(writer.finish()?)
        })
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot draw: {error}"))
}

impl Renderer {
    /// A renderer on the best graphics adapter there is, a software one included.
    ///
    /// # Errors
    /// There is none.
    pub fn without_window() -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .map_err(|_| failure("there is no graphics adapter; install a Vulkan driver, such as Mesa's software one"))?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(failure)?;
        Ok(Self::new(&device, &queue))
    }

    /// Draws, and reads the result back.
    ///
    /// # Errors
    /// The device was lost.
    pub fn image(&mut self, picture: &Picture, camera: &Camera, size: [u32; 2]) -> Result<Image> {
        let texture = self.draw(picture, camera, size).texture().clone();
        let size = self.targets.size;
        let row_bytes = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("image"),
            size: u64::from(row_bytes) * u64::from(size[1]),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(failure)?;
        let bytes = buffer.get_mapped_range(..).map_err(failure)?;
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
