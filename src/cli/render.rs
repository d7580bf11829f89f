//! `kicklab render`

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kicklab::render::{Camera, Picture, Renderer, Viewpoint};
use kicklab::{Error, Result, Simulation};

use super::Changes;

/// Points of the trail in a still.
const TRAIL_POINTS: u32 = 300;

#[derive(Args)]
pub struct Render {
    /// A JSON file, or a name from `kicklab list`
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment to draw, in seconds
    #[arg(
        long,
        value_name = "T",
        default_value_t = 0.0,
        allow_negative_numbers = true
    )]
    time: f64,
    /// Where to look from [default: what suits the scene]
    #[arg(long, value_parser = PossibleValuesParser::new(Viewpoint::WORDS).try_map(|word| serde_json::from_value::<Viewpoint>(word.into())))]
    camera: Option<Viewpoint>,
    /// In pixels
    #[arg(long, default_value_t = 1280, value_parser = 16..=4096)]
    width: i64,
    /// In pixels
    #[arg(long, default_value_t = 720, value_parser = 16..=4096)]
    height: i64,
}

impl Render {
    pub fn execute(self) -> Result<()> {
        if !self
            .out
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
        {
            return Err(Error::Input(format!(
                "{}: a picture is a PNG; end the name in .png",
                self.out.display()
            )));
        }
        let scene = self.changes.applied_to(&self.scene)?;
        let duration = scene.settings().duration;
        if !(0.0..=duration).contains(&self.time) {
            return Err(Error::Input(format!(
                "--time {} is outside the run; give 0 to {duration} s, or raise `duration`",
                self.time
            )));
        }
        let mut renderer = Renderer::without_window()?;
        let mut simulation = Simulation::new(&scene)?;
        let mut trail = Vec::new();
        for point in 0..TRAIL_POINTS {
            simulation.advance_to(self.time * f64::from(point) / f64::from(TRAIL_POINTS))?;
            trail.push(simulation.state().motion().position);
        }
        let (model, state) = simulation.look_at(self.time)?;
        let pose = model.pose(&state);
        let mut picture = Picture::new(model, &model.checked_frame(&state)?, &pose);
        picture.add_trail(&trail);
        let camera = Camera::new(self.camera.unwrap_or(Viewpoint::best_for(model)), model);
        renderer
            .image(&picture, &camera, [self.width as u32, self.height as u32])?
            .save(&self.out)
    }
}
