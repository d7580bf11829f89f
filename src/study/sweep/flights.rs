//! A sweep's rigid balls, flown together from bounce to bounce.

use std::ops::Range;

use super::batch_flight::{Flight, Table};
use super::{Plan, Row, Until, single};
use crate::physics::ball::{Body, Site};
use crate::physics::solid::Piece;
use crate::physics::{Bounce, Event, EventKind, Motion};
use crate::record::{Progress, Results};
use crate::scene::launch::THROW_KEYS;
use crate::sport::Arena;
use crate::{Error, Result, Vec3};

/// A ball that leaves the ground more slowly than this, m/s, is nearly rolling, and goes on alone.
const LEAST_RISE: f64 = 0.3;

/// A ball between two flights.
struct Flier {
    /// Its place among the models.
    model: usize,
    motion: Motion,
    end: f64,
    row: usize,
}

impl Flier {
    fn is_airborne(&self, model: &Arena) -> bool {
        model.solids().is_empty()
            || self.motion.velocity.z > LEAST_RISE
            || self.motion.position.z > model.ball().radius + 1e-3
    }
}

/// What is looked up once for all the flights of a model.
struct Prepared<'a> {
    flight: Flight,
    site: Site<'a>,
    ground: Option<Piece<'a>>,
}

impl<'a> Prepared<'a> {
    fn of(model: &'a Arena) -> Self {
        Self {
            flight: Flight::new(model),
            site: Site {
                ball: model.ball(),
                environment: &model.environment,
                solids: &model.solids,
            },
            ground: model.solids.floor().map(|(ground, _)| ground),
        }
    }

    /// Bounces a ball that has landed.
    #[inline(always)]
    fn rebound(&self, motion: &mut Motion) -> Option<Bounce> {
        let Body::Rigid(law) = &self.site.ball.body else {
            return None;
        };
        let ground = self.ground.as_ref()?;
        Some(law.at(&self.site).rebound(ground, Vec3::z(), motion).0)
    }
}

/// Makes `rows`, with `fly` for every flight that it can take.
pub fn rows(
    plan: &Plan,
    table: &Table,
    rows: Range<u64>,
    progress: &Progress,
    fly: &dyn Fn(&mut [Flight]) -> Result<()>,
) -> Result<Vec<Row>> {
    let (until, mut models) = (plan.sweep.until, Vec::new());
    let mut flying = Vec::with_capacity((rows.end - rows.start) as usize);
    // Rows that differ only in the ball's velocity and spin share a model.
    let is_shared = plan.sweep.keys().iter().all(|key| THROW_KEYS.contains(key));
    let mut rows = plan.each(rows, |row, scene, results| {
        let motion = if is_shared && !models.is_empty() {
            scene.settings().launch()
        } else {
            let model = scene.settings().to_model_without_net()?;
            if table.hindrance(&model).is_some() {
                return single::fill(results, scene, until, progress);
            }
            *models.push_mut(model).launch()
        };
        flying.push(Flier {
            model: models.len() - 1,
            motion,
            end: scene.settings().duration,
            row,
        });
        Ok(())
    });
    let prepared = Vec::from_iter(models.iter().map(Prepared::of));
    let flown = Vec::from_iter(flying.iter().map(|flier| flier.row));
    while !flying.is_empty() {
        for flier in flying.extract_if(.., |flier| !flier.is_airborne(&models[flier.model])) {
            let (model, results) = (&models[flier.model], &mut rows[flier.row].results);
            *results = results.clone().and_then(|so_far| {
                Ok(single::carry_on(model, &flier.motion, so_far, flier.end, until)?.0)
            });
        }
        let launched =
            |flier: &Flier| (prepared[flier.model].flight).launched(&flier.motion, flier.end);
        let mut flights = Vec::from_iter(flying.iter().map(launched));
        fly(&mut flights)?;
        let mut flights = flights.iter();
        flying.retain_mut(|flier| {
            let (Some(flight), Ok(results)) = (flights.next(), &mut rows[flier.row].results) else {
                return false;
            };
            let own = &prepared[flier.model];
            let radius = own.site.ball.radius;
            if let Some(z) = flight.apex(&flier.motion) {
                results.note_apex(z, radius);
            }
            let has_landed;
            (flier.motion, has_landed) = flight.ending(&flier.motion, flier.end, radius);
            if has_landed && let Some(bounce) = own.rebound(&mut flier.motion) {
                let event = Event {
                    kind: EventKind::Bounce(bounce),
                    ball: 0,
                    motion: flier.motion,
                };
                results.note(&event, radius);
            }
            results.end_at(&flier.motion);
            if !flier.motion.is_finite() {
                rows[flier.row].results = Err(Error::Failed(
                    "the flight diverged; try less speed or spin".into(),
                ));
                return false;
            }
            has_landed && until == Until::End && flier.motion.t < flier.end
        });
    }
    // The lanes have seven figures. More would only be noise, and slow to write.
    for row in flown {
        rows[row].results.iter_mut().for_each(Results::round);
    }
    Ok(rows)
}
