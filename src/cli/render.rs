//! `kicklab render`

use std::path::PathBuf;

use clap::Args;

use super::{Input, Uses, watched, words};
use crate::Result;
use crate::render::{Film, Overlay, Viewpoint};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab render free-kick --time 1.3 --camera goal --show strain --out goal.png\n  \
    kicklab render impact --show springs --width 640 --height 480 --out impact.gif"
)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// A still as .png, or an animation as .gif or .apng
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment to draw, or where an animation starts, in seconds
    #[arg(
        long,
        visible_alias = "from",
        value_name = "T",
        default_value_t = 0.0,
        allow_negative_numbers = true
    )]
    time: f64,
    /// Where an animation ends [default: the end of the run]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    to: Option<f64>,
    /// An animation's frames a second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = 1..=50)]
    fps: i64,
    /// Simulated seconds for each second of an animation [default: 1; a run under a second is spread over three]
    #[arg(long, allow_negative_numbers = true)]
    speed: Option<f64>,
    /// Where to look from [default: what suits the scene]
    #[arg(long, value_parser = words::<Viewpoint>(Viewpoint::WORDS))]
    camera: Option<Viewpoint>,
    /// What to draw over the run
    #[arg(long, value_delimiter = ',', value_parser = words::<Overlay>(Overlay::WORDS))]
    show: Vec<Overlay>,
    /// In pixels
    #[arg(long, default_value_t = 1280, value_parser = 16..=4096)]
    width: i64,
    /// In pixels
    #[arg(long, default_value_t = 720, value_parser = 16..=4096)]
    height: i64,
}

impl Render {
    pub fn execute(self) -> Result<()> {
        let scene = self.input.scene(Uses::NEITHER)?;
        let film = Film {
            size: [self.width as u32, self.height as u32],
            viewpoint: self.camera,
            camera: None,
            overlays: self.show,
            from: self.time,
            to: self.to,
            fps: self.fps as u16,
            speed: self.speed,
        };
        watched(|progress| film.save(&scene, &self.out, progress))
    }
}
