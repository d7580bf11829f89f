//! A picture in memory.

use std::path::Path;

use crate::Result;
use crate::record::write_whole;

/// The pixels of a still, or of one frame of an animation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: [u32; 2],
    /// Red, green and blue in sRGB, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// Lays `colour` over a share of one pixel, if the picture has that pixel.
    pub(super) fn blend(&mut self, [x, y]: [i32; 2], colour: [u8; 3], cover: f32) {
        let [width, height] = self.size.map(|side| side as i32);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            for (part, own) in self.pixels[(y * width + x) as usize].iter_mut().zip(colour) {
                *part = (f32::from(*part) * (1.0 - cover) + f32::from(own) * cover) as u8;
            }
        }
    }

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
