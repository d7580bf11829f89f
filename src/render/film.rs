//! A run as a still or an animation, with no window.

use std::path::Path;

use super::{
    Camera, Course, Image, Overlay, Picture, RUN_COLOURS, Renderer, Sight, Viewpoint, animation,
    legend,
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
        if format != "png" && self.fps == 0 {
            return Err(bad_input!("an animation's `fps` is at least 1"));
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
                animation::gif(out, self.size, self.fps, &mut frames)
            } else {
                animation::apng(out, self.size, self.fps, count as u32, &mut frames)
            }
        });
        failure.map_or(written, Err)?;
        file.commit()
    }
}
