//! `kicklab aim`

use std::path::PathBuf;

use clap::Args;

use super::text::{figures, table};
use super::{Input, Report, Uses, save_scene, watched};
use crate::scene::StrikerShape;
use crate::study::aim;
use crate::{Error, Result, Vec3};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  kicklab aim free-kick --target -3.2,0,2.1\n  kicklab aim free-kick --target 3,0,2 --free launch.speed=20:32,launch.sidespin_rps --quickest"
)]
pub struct Aim {
    #[command(flatten)]
    input: Input,
    /// Where the ball's centre is to pass, in metres
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    target: Vec3,
    /// Keys that may change too, such as launch.speed, each as KEY or KEY=LO:HI
    #[arg(long, value_name = "KEY,...", value_delimiter = ',')]
    free: Vec<String>,
    /// Find the quickest shot, and not the one nearest to the scene's. It frees the speed if nothing is freed
    #[arg(long)]
    quickest: bool,
    /// Save the aimed scene
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let parts = text
        .trim_matches(['[', ']'])
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|x: &f64| x.is_finite()));
    let parts: Option<[f64; 3]> = parts
        .collect::<Option<Vec<_>>>()
        .and_then(|parts| parts.try_into().ok());
    parts
        .map(Vec3::from)
        .ok_or("give three numbers, as in -3,0,2")
}

impl Aim {
    pub fn execute(self) -> Result<()> {
        let mut scene = self.input.scene(Uses::NEITHER)?;
        let mut aim = aim::Aim {
            quickest: self.quickest,
            ..aim::Aim::at(self.target)
        };
        self.free
            .iter()
            .try_for_each(|text| aim.free(&scene, text))
            .map_err(|error| error.within("--free"))?;
        aim.check_use(&scene)?;
        let aimed = watched(|progress| aim.solve(&scene, progress))?;
        self.report.print(&aimed, || {
            let rows = aimed.set.iter().map(|(key, value)| {
                vec![
                    key.clone(),
                    format!("{:.5}", value.as_f64().unwrap_or_default()),
                ]
            });
            format!(
                "{}\nIt passes {} m from the target, after {} s.\n",
                table(&["key", "value"], rows),
                figures(aimed.miss),
                figures(aimed.time)
            )
        })?;
        if !aimed.reached {
            let settings = scene.settings();
            let hint = match settings.striker.shape {
                _ if self.target.z < settings.ball.radius
                    && settings.ground.surface.material().is_some() =>
                {
                    format!(
                        "give the height of the ball's centre, which is {} m on the ground",
                        settings.ball.radius
                    )
                }
                _ if let Some(obstacle) = aim.obstacle(&scene) => {
                    format!("move the target a ball's radius clear of the {obstacle}")
                }
                _ if !self.free.is_empty() => "free more keys, or widen their ranges".into(),
                StrikerShape::None => "try --free launch.speed,launch.sidespin_rps".into(),
                _ => "try --free striker.speed".into(),
            };
            return Err(Error::Failed(format!(
                "no launch reaches the target; the nearest miss is {} m. To get there, {hint}",
                figures(aimed.miss)
            )));
        }
        scene.set("", aimed.set)?;
        self.out
            .map_or(Ok(()), |path| save_scene(&scene, &path, scene.sources()))
    }
}
