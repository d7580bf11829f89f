//! A sweep's rigid balls, flown together from bounce to bounce.

use std::ops::Range;
use std::rc::Rc;

use super::{Plan, Row, Until, single};
use crate::physics::{Event, EventKind, Motion};
use crate::record::Results;
use crate::scene::launch::THROW_KEYS;
use crate::sport::Arena;
use crate::study::sweep::batch_flight::{Flight, Table};
use crate::{Error, Result};

/// A ball that leaves the ground more slowly than this, m/s, is nearly rolling, and goes on alone.
const LEAST_RISE: f64 = 0.3;

/// A ball between two flights.
struct Flier {
    model: Rc<Arena>,
    motion: Motion,
    end: f64,
    row: usize,
}

impl Flier {
    fn is_airborne(&self) -> bool {
        self.model.solids().is_empty()
            || self.motion.velocity.z > LEAST_RISE
            || self.motion.position.z > self.model.ball().radius + 1e-3
    }
}

/// Makes `rows`, with `fly` for every flight that it can take.
pub fn rows(
    plan: &Plan,
    table: &Table,
    rows: Range<u64>,
    fly: &dyn Fn(&mut [Flight]) -> Result<()>,
) -> Result<Vec<Row>> {
    let (until, mut fliers) = (
        plan.sweep.until,
        Vec::with_capacity((rows.end - rows.start) as usize),
    );
    // Rows that differ only in the ball's velocity and spin share a model.
    let is_shared = plan.sweep.keys().iter().all(|key| THROW_KEYS.contains(key));
    let made = plan.each(rows, |row, scene| {
        let (model, motion) = match fliers.first().filter(|_| is_shared) {
            Some(Flier { model, .. }) => (Rc::clone(model), scene.settings().launch()),
            None => {
                let model = Rc::new(scene.settings().to_model_without_net()?);
                if table.hindrance(&model).is_some() {
                    return Ok(Some(Box::new(single::results(scene, until)?)));
                }
                (Rc::clone(&model), *model.launch())
            }
        };
        fliers.push(Flier {
            motion,
            end: scene.settings().duration,
            row,
            model,
        });
        Ok(None)
    });
    let mut rows: Vec<Row> = made
        .into_iter()
        .map(|(inputs, alone)| Row {
            inputs,
            results: alone.map(|alone| alone.map_or(Results::NONE, |results| *results)),
        })
        .collect();
    let mut flying: Vec<&mut Flier> = fliers.iter_mut().collect();
    while !flying.is_empty() {
        for flier in flying.extract_if(.., |flier| !flier.is_airborne()) {
            let results = &mut rows[flier.row].results;
            *results = results.clone().and_then(|so_far| {
                Ok(single::carry_on(&flier.model, &flier.motion, so_far, flier.end, until)?.0)
            });
        }
        let mut flights: Vec<Flight> = flying
            .iter()
            .map(|flier| Flight::new(&flier.model, &flier.motion, flier.end))
            .collect();
        fly(&mut flights)?;
        let mut flights = flights.iter();
        flying.retain_mut(|flier| {
            let (Some(flight), Ok(results)) = (flights.next(), &mut rows[flier.row].results) else {
                return false;
            };
            let radius = flier.model.ball().radius;
            if let Some(z) = flight.apex(&flier.motion) {
                results.note_apex(z, radius);
            }
            let bounce;
            (flier.motion, bounce) = flight.ending(&flier.model, &flier.motion, flier.end);
            if let Some(bounce) = bounce {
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
            bounce.is_some() && until == Until::End && flier.motion.t < flier.end
        });
    }
    // The lanes have seven figures. More would only be noise, and slow to write.
    for flier in &fliers {
        rows[flier.row].results.iter_mut().for_each(Results::round);
    }
    Ok(rows)
}
