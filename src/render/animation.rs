//! Writes images as a GIF or an animated PNG.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Image;

/// From 1, the best colours, to 30, the quickest.
const GIF_HASTE: i32 = 20;

pub fn gif(
    out: &mut dyn Write,
    size: [u32; 2],
    fps: u16,
    frames: &mut dyn Iterator<Item = Image>,
) -> io::Result<()> {
    let [width, height] = size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .map_err(io::Error::other)?;
    // A GIF counts in hundredths of a second, so the delays take turns to round up.
    let mut ends = (0u32..)
        .map(|frame| frame * 100 / u32::from(fps))
        .peekable();
    let mut last: Option<Image> = None;
    loop {
        let mut batch: Vec<Image> = frames.take(rayon::current_num_threads()).collect();
        if batch.is_empty() {
            return encoder.into_inner().map(drop).map_err(io::Error::other);
        }
        let before = |place: usize| place.checked_sub(1).map(|it| &batch[it]).or(last.as_ref());
        let encode = |(place, image): (usize, &Image)| {
            let mut pixels = changes(image, before(place));
            gif::Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), GIF_HASTE)
        };
        let encoded: Vec<_> = batch.par_iter().enumerate().map(encode).collect();
        last = batch.pop();
        for mut frame in encoded {
            frame.dispose = gif::DisposalMethod::Keep;
            frame.delay = ends
                .next()
                .zip(ends.peek())
                .map_or(0, |(start, end)| (end - start) as u16);
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
    }
}

/// There must be just `count` of the `frames`.
pub fn apng(
    out: &mut dyn Write,
    size: [u32; 2],
    fps: u16,
    count: u32,
    frames: &mut dyn Iterator<Item = Image>,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, fps)?;
    let mut writer = encoder.write_header()?;
    for image in frames {
        writer.write_image_data(image.pixels.as_flattened())?;
    }
    Ok(writer.finish()?)
}

/// The pixels of `image` with their opacity. Those that are as they were `before` are clear, which a
/// GIF packs into almost nothing.
fn changes(image: &Image, before: Option<&Image>) -> Vec<[u8; 4]> {
    let pixel = |(place, &[red, green, blue]): (usize, &[u8; 3])| {
        let is_same = before.is_some_and(|before| before.pixels[place] == [red, green, blue]);
        if is_same {
            [0; 4]
        } else {
            [red, green, blue, 255]
        }
    };
    image.pixels.iter().enumerate().map(pixel).collect()
}
