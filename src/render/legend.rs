//! What an overlay's colours mean, and how that is written on a still.

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::colour::ramp;
use super::image::Image;
use crate::scenery::Srgb;

const INK: Srgb = [240; 3];
/// A picture holds about this many lines of text from top to bottom.
const LINES: f32 = 36.0;

/// What an overlay's colours mean.
#[derive(Debug, Clone, PartialEq)]
pub enum Legend {
    /// What the colour [`ramp`] stands for.
    Scale {
        /// With its unit.
        title: &'static str,
        /// At the bottom, and at the top.
        ends: [f64; 2],
    },
    /// A name for each colour.
    Names(&'static [(&'static str, Srgb)]),
}

/// Writes on a picture, line by line.
struct Pen<'a> {
    image: &'a mut Image,
    font: FontRef<'static>,
    /// Of a line, in pixels.
    height: f32,
    /// The top left corner of what comes next.
    place: [f32; 2],
}

/// Writes `legends` on a dark card in the lower left corner.
pub(super) fn paint(legends: &[Legend], image: &mut Image) {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT);
    let (Ok(font), false) = (font, legends.is_empty()) else {
        return;
    };
    let height = (image.size[1] as f32 / LINES).max(12.0);
    let lines = |legend: &Legend| match legend {
        Legend::Scale { .. } => 2.0,
        Legend::Names(_) => 1.0,
    };
    let text_height = legends.iter().map(lines).sum::<f32>() * height;
    let top = image.size[1] as f32 - text_height - height;
    let mut pen = Pen {
        image,
        font,
        height,
        place: [height / 2.0, top - height / 2.0],
    };
    pen.fill([13.0 * height, text_height + height], [0; 3], 0.7);
    pen.place = [height, top];
    for legend in legends {
        match legend {
            Legend::Scale { title, ends } => {
                pen.write(title, INK);
                pen.next_line();
                pen.write(&format!("{} ", ends[0]), INK);
                let width = (7.0 * height) as u16;
                for column in 0..width {
                    let colour = ramp(f64::from(column) / f64::from(width));
                    pen.fill([1.0, 0.8 * height], colour, 1.0);
                    pen.place[0] += 1.0;
                }
                pen.write(&format!(" {}", ends[1]), INK);
            }
            Legend::Names(names) => {
                (names.iter()).for_each(|(name, colour)| pen.write(&format!("{name}  "), *colour));
            }
        }
        pen.next_line();
    }
}

impl Pen<'_> {
    fn next_line(&mut self) {
        self.place = [self.height, self.place[1] + self.height];
    }

    fn fill(&mut self, [width, height]: [f32; 2], colour: Srgb, cover: f32) {
        let [left, top] = self.place.map(|part| part as i32);
        for y in top..top + height as i32 {
            (left..left + width as i32).for_each(|x| self.image.blend([x, y], colour, cover));
        }
    }

    fn write(&mut self, text: &str, colour: Srgb) {
        let font = self.font.as_scaled(0.85 * self.height);
        for letter in text.chars() {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(self.place[0], self.place[1] + font.ascent());
            self.place[0] += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let pixel = [corner.x as i32 + x as i32, corner.y as i32 + y as i32];
                    // The typeface is a light one.
                    self.image.blend(pixel, colour, cover.sqrt().min(1.0));
                });
            }
        }
    }
}
