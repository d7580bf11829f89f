//! A sweep's `rigid` flights and `shell` impacts on a graphics adapter.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::batch_flight::{self, Flight};
use super::compute::Compute;
use super::gpu_impact::{self, Impact, MOST_CLEARANCE};
use super::turns::Pace;
use super::{Backend, Plan, Row, Until, flights, single};
use crate::error::bad_input;
use crate::physics::ball::{Body, Framework, Skin, Soft};
use crate::record::{Progress, Results};
use crate::scene::{BallModel, Venue};
use crate::sport::Arena;
use crate::{Result, Scene, gpu};

/// With fewer impacts than this, `auto` does not start a card. It never does for flights: the
/// CPU spends as long on setting one up and writing it as on flying it.
const LEAST_IMPACTS: u64 = 2000;
/// The fewest rows in one dispatch, and the most flights.
const LEAST_ROWS: u64 = 256;
const MOST_FLIGHTS: u64 = 1 << 14;
/// The most bytes of a dispatch's nodes: what every adapter can bind.
const MOST_BYTES: usize = 128 << 20;
const FLIGHTS_IN_A_GROUP: usize = 64;

pub struct Gpu {
    compute: Compute,
    /// Of every impact; `None` for flights.
    framework: Option<Arc<Framework>>,
    /// In one dispatch.
    most_rows: u64,
}

fn framework(model: &Arena) -> Option<&Arc<Framework>> {
    if let Body::Soft(soft) = &model.ball().body {
        Some(&soft.framework)
    } else {
        None
    }
}

/// What the shaders cannot do in `scene`, if anything. All of a sweep is like its `first` model.
fn hindrance(plan: &Plan, scene: &Scene, model: &Arena, first: &Arena) -> Option<String> {
    if let Some(key) = single::company(model) {
        return Some(key.into());
    }
    let settings = scene.settings();
    let is_alike = framework(model) == framework(first);
    let shared = [
        (
            matches!(settings.ball.model, BallModel::Rigid | BallModel::Shell),
            format!("`ball.model`={}", settings.ball.model.word()),
        ),
        (
            settings.venue == Venue::Open,
            format!("`venue`={}", settings.venue.word()),
        ),
        (scene.edits().is_empty(), "live `edits`".into()),
        (
            is_alike,
            "a `ball.model`, `ball.mesh` or `ball.subdivisions` that changes from run to run"
                .into(),
        ),
    ];
    let of_shells = [
        (!settings.air.enabled, "a shell with `air.enabled`".into()),
        (
            single::is_lone_shell(model),
            "`ball.fill`, `ball.puncture` or an oval ball".into(),
        ),
        (
            settings
                .ground
                .surface
                .material()
                .is_some_and(|ground| ground.bed.is_none()),
            format!(
                "a shell on `ground.surface`={}",
                settings.ground.surface.word()
            ),
        ),
        (
            settings.launch.position.z < settings.ball.radius + MOST_CLEARANCE,
            format!("a shell whose `launch.clearance` is over {MOST_CLEARANCE} m"),
        ),
        (
            (model.ball().soft().and_then(Soft::skin)).is_some_and(Skin::is_even),
            "`ball.skin.seam_stiffness` or `ball.valve_mass`".into(),
        ),
    ];
    let is_shell = settings.ball.model == BallModel::Shell;
    let failed = shared
        .into_iter()
        .chain(of_shells.into_iter().filter(|_| is_shell))
        .find(|(holds, _)| !holds)
        .map(|(_, name)| name);
    failed.or_else(|| match &plan.table {
        _ if is_shell => None,
        Some(table) => table.hindrance(model).map(String::from),
        None => Some("a `ball.model` or `venue` that is varied".into()),
    })
}

impl Gpu {
    /// `None` if the sweep is to run on the CPU.
    pub fn for_plan(plan: &Plan, backend: Backend) -> Result<Option<Self>> {
        let is_forced = backend == Backend::Gpu;
        if backend == Backend::Cpu
            || (!is_forced && (plan.table.is_some() || plan.sweep.count()? < LEAST_IMPACTS))
        {
            return Ok(None);
        }
        let runnable = |scene: Scene| Some((scene.settings().to_model_without_net().ok()?, scene));
        let examples: Vec<(Arena, Scene)> =
            plan.examples()?.into_iter().filter_map(runnable).collect();
        let first = &examples[0].0;
        match examples
            .iter()
            .find_map(|(model, scene)| hindrance(plan, scene, model, first))
        {
            Some(name) if is_forced => {
                return Err(bad_input!(
                    "the GPU back end runs rigid flights and shell impacts, and cannot run {name}; use --backend cpu or auto"
                ));
            }
            Some(_) => return Ok(None),
            None => {}
        }
        let is_card = |adapter: &wgpu::Adapter| {
            matches!(
                adapter.get_info().device_type,
                wgpu::DeviceType::DiscreteGpu | wgpu::DeviceType::IntegratedGpu
            )
        };
        match gpu::adapter() {
            Ok(adapter) if is_forced || is_card(&adapter) => {
                Self::new(&adapter, plan, first).map(Some)
            }
            Err(error) if is_forced => Err(error),
            _ => Ok(None),
        }
    }

    fn new(adapter: &wgpu::Adapter, plan: &Plan, model: &Arena) -> Result<Self> {
        let abilities = adapter.get_downlevel_capabilities().flags;
        if !abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err(gpu::failure("it has no compute shaders"));
        }
        let (compute, most_rows) = match framework(model) {
            Some(framework) => {
                let (nodes, rings) = (framework.areas.len(), gpu_impact::rings(framework));
                let (shader, each) = (
                    gpu_impact::shader(nodes, &adapter.limits()),
                    gpu_impact::memory_bytes(nodes),
                );
                let most_rows = plan.sweep.count()?.min((MOST_BYTES / each) as u64);
                let (rings, memory) = (bytemuck::cast_slice(&rings), most_rows * each as u64);
                (Compute::new(adapter, &shader, rings, memory)?, most_rows)
            }
            None => {
                let points = plan.table.as_ref().map_or(&[][..], |table| &table.points);
                let table = bytemuck::cast_slice(points);
                (
                    Compute::new(adapter, &flight_shader(), table, 0)?,
                    MOST_FLIGHTS,
                )
            }
        };
        Ok(Self {
            compute,
            framework: framework(model).cloned(),
            most_rows,
        })
    }

    /// A dispatch has to fill the card, and the threads queue for it.
    pub fn pace(&self) -> Pace {
        Pace {
            least: LEAST_ROWS.min(self.most_rows),
            most: self.most_rows,
            time: Duration::from_millis(250),
        }
    }

    pub fn rows(&self, plan: &Plan, rows: Range<u64>, progress: &Progress) -> Result<Vec<Row>> {
        match plan.table.as_ref().filter(|_| self.framework.is_none()) {
            Some(table) => flights::rows(plan, table, rows, progress, &|flights| {
                self.compute.run(
                    flights,
                    flights.len().div_ceil(FLIGHTS_IN_A_GROUP),
                    Flight::is_done,
                )
            }),
            None => self.impacts(plan, rows, progress),
        }
    }

    /// A row that is no plain impact after all, such as a ball that never leaves the ground, is
    /// made on the CPU.
    fn impacts(&self, plan: &Plan, rows: Range<u64>, progress: &Progress) -> Result<Vec<Row>> {
        let (mut impacts, mut sent, until) = (Vec::new(), Vec::new(), plan.sweep.until);
        let first = rows.start;
        let mut rows = plan.each(rows, |row, scene, results| {
            let (model, end) = (
                scene.settings().to_model_without_net()?,
                scene.settings().duration,
            );
            let is_plain = single::is_lone_shell(&model)
                && framework(&model)
                    .zip(self.framework.as_ref())
                    .is_some_and(|(own, shared)| Arc::ptr_eq(own, shared) || own == shared);
            let Some(impact) = Impact::new(&model, end).filter(|_| is_plain) else {
                return single::fill(results, scene, until, progress);
            };
            impacts.push(impact);
            let ground = model.solids()[0].material;
            sent.push((row, single::flier(model), ground, end));
            Ok(())
        });
        let groups = impacts.len();
        self.compute.run(&mut impacts, groups, Impact::is_done)?;
        for (impact, (row, flier, ground, end)) in impacts.iter().zip(sent) {
            let ending = impact.ending(flier.launch().position, &ground);
            let from_gpu = ending.and_then(|(bounce, clear)| {
                let mut results = Results::default();
                results.note(&bounce, flier.ball().radius);
                let end = if until == Until::End { end } else { clear.t };
                single::coast(&flier, &clear, results, end)
            });
            rows[row].results = from_gpu.map_or_else(
                || {
                    let (scene, mut results) = (plan.scene_of(first + row as u64)?, Results::NONE);
                    single::fill(&mut results, &scene, until, progress).map(|()| results)
                },
                Ok,
            );
        }
        Ok(rows)
    }
}

/// The source of the shader for flights.
pub fn flight_shader() -> String {
    batch_flight::shader_constants() + include_str!("../../../shaders/flights.wgsl")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::sweep::engine::Engine;
    use crate::study::sweep::{Axis, Sweep};

    #[test]
    fn a_lost_device_is_an_error_when_it_was_asked_for_and_otherwise_leaves_the_rows_to_the_cpu() {
        let Some(adapter) = gpu::tests::adapter_or_skip() else {
            return;
        };
        let mut sweep = Sweep::new(Scene::experiment("impact").unwrap());
        sweep
            .axes
            .push(Axis::parse("launch.speed=10:30:3").unwrap());
        let plan = sweep.plan(true).unwrap();
        let model = sweep.scene.settings().to_model().unwrap();
        let rows_without_device = |is_forced| {
            let gpu = Gpu::new(&adapter, &plan, &model).unwrap();
            gpu.compute.lose_device();
            let engine = Engine::with(Ok(Some(gpu)), is_forced).unwrap();
            engine
                .rows(&plan, 0..3, &Progress::default())
                .map(|rows| (rows, engine.gpu_failure()))
        };
        assert!(
            rows_without_device(true)
                .unwrap_err()
                .to_string()
                .contains("--backend cpu")
        );
        let (rows, failure) = rows_without_device(false).unwrap();
        assert_eq!(rows, sweep.run(Backend::Cpu, &Progress::default()).unwrap());
        assert!(failure.is_some());
    }
}
