//! A run as a still or an animation, with no window.

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::{
    Camera, Course, Image, Overlay, Picture, RUN_COLOURS, Renderer, Sight, Viewpoint, legend,
};
use crate::error::bad_input;
use crate::record::whole_file::WholeFile;
use crate::record::{Progress, extension, refuse_inputs};
use crate::{Result, Scene, Simulation, Vec3};

/// The extension and the name of each format.
pub const PICTURE_FORMATS: [(&str, &str); 3] = [
    ("png", "PNG still"),
    ("gif", "GIF animation"),
    ("apng", "Animated PNG"),
];
/// Points of the trail over the whole run.
const TRAIL_POINTS: f64 = 600.0;
const MOST_FRAMES: f64 = 10_000.0;
/// From 1, the best colours, to 30, the quickest.
const GIF_HASTE: i32 = 20;

/// What to draw of a run.
#[derive(Debug, Clone)]
pub struct Film {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// `None` for what suits the scene.
    pub viewpoint: Option<Viewpoint>,
    /// In place of that.
    pub camera: Option<Camera>,
    /// Drawn over the run.
    pub overlays: Vec<Overlay>,
    /// A still's moment, or an animation's start, s.
    pub from: f64,
    /// An animation's end; `None` for the run's.
    pub to: Option<f64>,
    /// An animation's frames for each of its own seconds.
    pub fps: u16,
    /// Simulated seconds for each of those; `None` for real time, unless that would be under a second.
    pub speed: Option<f64>,
}

impl Default for Film {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            viewpoint: None,
            camera: None,
            overlays: Vec::new(),
            from: 0.0,
            to: None,
            fps: 25,
            speed: None,
        }
    }
}

/// Draws the moments of one run, in time order.
struct Shoot<'a> {
    film: &'a Film,
    renderer: &'a mut Renderer,
    simulation: Simulation,
    course: Course,
    camera: Camera,
    trail: Vec<Vec3>,
}

impl<'a> Shoot<'a> {
    fn new(film: &'a Film, scene: &Scene, renderer: &'a mut Renderer) -> Result<Self> {
        let simulation = Simulation::new(scene)?;
        let model = simulation.model();
        let viewpoint = film.viewpoint.unwrap_or(Viewpoint::best_for(scene));
        let is_placed = film.camera.is_some() || viewpoint.follows();
        let course = if is_placed && model.keeper.is_none() {
            Course::default()
        } else if model.goal.is_some() {
            // A rigid ball flies to the goal as a shell does, in far fewer steps.
            Course::ahead_of(Simulation::new(&scene.with_rigid_stand_in())?)
        } else {
            Course::ahead_of(simulation.clone())
        };
        let aspect = f64::from(film.size[0]) / f64::from(film.size[1]);
        Ok(Self {
            camera: (film.camera)
                .unwrap_or_else(|| Camera::framing(viewpoint, model, &course.points, aspect)),
            film,
            renderer,
            simulation,
            course,
            trail: Vec::new(),
        })
    }

    fn at(&mut self, t: f64) -> Result<Image> {
        let spacing = self.simulation.settings().duration / TRAIL_POINTS;
        while self.trail.len() as f64 * spacing < t {
            let (_, state) = self.simulation.look_at(self.trail.len() as f64 * spacing)?;
            self.trail.push(state.motion().position);
        }
        let sight = Sight::at(&mut self.simulation, t)?;
        let mut picture = Picture::of_venue(&sight.model, sight.frame.motion.position);
        picture.add_run(&sight, None, &self.film.overlays, self.camera.ahead());
        picture.add_keeper(t, &self.course);
        picture.add_flags(t);
        picture.add_trail(&self.trail, sight.frame.motion.position, RUN_COLOURS[0], 0);
        let mut image = (self.renderer).image(&picture, &self.camera, self.film.size)?;
        legend::paint(picture.legends(), &mut image);
        Ok(image)
    }
}

impl Film {
    /// Draws `scene` at its first moment.
    ///
    /// # Errors
    /// A run that fails, or as [`Renderer::draw`].
    pub fn still(&self, scene: &Scene, renderer: &mut Renderer) -> Result<Image> {
        Shoot::new(self, scene, renderer)?.at(self.from)
    }

    /// Draws `scene` into a file whose extension is one of [`PICTURE_FORMATS`].
    ///
    /// # Errors
    /// Another extension, times outside the run, no graphics adapter, a run that fails, or a
    /// file that cannot be written.
    pub fn save(&self, scene: &Scene, path: &Path, progress: &Progress) -> Result<()> {
        let (format, duration) = (extension(path), scene.settings().duration);
        if PICTURE_FORMATS.iter().all(|(known, _)| *known != format) {
            return Err(bad_input!(
                "{}: end the name in .png for a still, or in .gif or .apng for an animation",
                path.display()
            ));
        }
        let to = self.to.unwrap_or(duration);
        if let Some(t) = [self.from, to]
            .into_iter()
            .find(|t| !(0.0..=duration).contains(t))
        {
            return Err(bad_input!(
                "the time {t} is outside the run; give 0 to {duration} s, or raise `duration`"
            ));
        }
        let step = self.speed.unwrap_or(if to - self.from < 1.0 {
            (to - self.from) / 3.0
        } else {
            1.0
        }) / f64::from(self.fps);
        let count = if format == "png" {
            1.0
        } else {
            ((to - self.from) / step + 1e-6).floor() + 1.0
        };
        if format == "png" && (self.to.is_some() || self.speed.is_some()) {
            return Err(bad_input!(
                "{}: a still has no end and no speed; for an animation, end the name in .gif or .apng",
                path.display()
            ));
        }
        if !(1.0..=MOST_FRAMES).contains(&count) || to < self.from {
            return Err(bad_input!(
                "an animation has 1 to {MOST_FRAMES} frames; make it end after it starts, at a speed above 0 that is not too slow"
            ));
        }
        refuse_inputs([path], scene.sources())?;
        // A scene that cannot be run is reported as that, with or without a graphics adapter.
        scene.settings().to_model()?;
        let mut renderer = Renderer::without_window()?;
        let mut shoot = Shoot::new(self, scene, &mut renderer)?;
        if format == "png" {
            return shoot.at(self.from)?.save(path);
        }
        progress.expect(count as u64);
        let mut failure = None;
        let mut frames = (0..count as u32).map_while(|frame| {
            let image = progress
                .advance(1)
                .and_then(|()| shoot.at((self.from + f64::from(frame) * step).min(to)));
            image.map_err(|error| failure = Some(error)).ok()
        });
        let mut file = WholeFile::create(path)?;
        let written = file.write(|out| {
            if format == "gif" {
                self.gif(out, &mut frames)
            } else {
                self.apng(out, count as u32, &mut frames)
            }
        });
        failure.map_or(written, Err)?;
        file.commit()
    }

    fn gif(&self, out: &mut dyn Write, frames: &mut dyn Iterator<Item = Image>) -> io::Result<()> {
        let [width, height] = self.size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        // A GIF counts in hundredths of a second, so the delays take turns to round up.
        let mut ends = (0u32..)
            .map(|frame| frame * 100 / u32::from(self.fps))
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

    fn apng(
        &self,
        out: &mut dyn Write,
        count: u32,
        frames: &mut dyn Iterator<Item = Image>,
    ) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(count, 0)?;
        encoder.set_frame_delay(1, self.fps)?;
        let mut writer = encoder.write_header()?;
        for image in frames {
            writer.write_image_data(image.pixels.as_flattened())?;
        }
        Ok(writer.finish()?)
    }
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
