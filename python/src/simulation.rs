//! A simulation, and the calls that led to its state.

use kicklab::physics::{BallId, Motion};
use kicklab::record::SolidMotion;
use kicklab::{Error, Vec3};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::convert::{Array, array, raise, to_json};
use crate::job::Lookout;
use crate::scene::Scene;

/// The time that `advance` was given, how often in a row, and the step at which Ctrl-C stopped it.
type Advance = (f64, u64, Option<u64>);
type Triple = [f64; 3];

#[pyclass(module = "kicklab._native")]
#[derive(Clone)]
pub struct Simulation {
    simulation: kicklab::Simulation,
    /// With the scene's edits, these repeat the run.
    history: Vec<Advance>,
    /// After it, the state is of no use.
    failure: Option<Error>,
}

fn triples(motion: &Motion) -> [Triple; 3] {
    [motion.position, motion.velocity, motion.spin].map(Into::into)
}

impl Simulation {
    fn sound(&mut self) -> PyResult<&mut kicklab::Simulation> {
        match &self.failure {
            Some(failure) => Err(raise(failure.clone())),
            None => Ok(&mut self.simulation),
        }
    }

    fn ball_id(&self, ball: usize) -> PyResult<BallId> {
        (ball < self.simulation.model().balls().len())
            .then_some(BallId(ball))
            .ok_or_else(|| PyIndexError::new_err(format!("there is no ball {ball}")))
    }

    fn advance_up_to(&mut self, py: Python, dt: f64, last_step: Option<u64>) -> PyResult<()> {
        let (simulation, mut lookout) = (self.sound()?, Lookout::default());
        let (start, first_step) = (simulation.state().time(), simulation.state().steps());
        let advanced = py.detach(|| {
            simulation.advance_while(dt, |state| {
                lookout.goes_on() && last_step.is_none_or(|last| state.steps() < last)
            })
        });
        let state = self.simulation.state();
        if let Err(error) = advanced {
            if state.steps() > first_step {
                self.failure = Some(error.clone());
            }
            return Err(raise(error));
        }
        let stopped = (state.time() < start + dt).then(|| state.steps());
        match self.history.last_mut() {
            Some((last, count, None)) if *last == dt && stopped.is_none() => *count += 1,
            _ => self.history.push((dt, 1, stopped)),
        }
        lookout.finish()
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python, scene: PyRef<Scene>, history: Vec<Advance>) -> PyResult<Self> {
        let scene = scene.checked()?;
        let mut made = Self {
            simulation: (py.detach(|| kicklab::Simulation::new(&scene))).map_err(raise)?,
            history: Vec::new(),
            failure: None,
        };
        for (dt, count, last_step) in history {
            for _ in 0..count {
                py.check_signals()?;
                made.advance_up_to(py, dt, last_step)?;
            }
        }
        Ok(made)
    }

    fn advance(&mut self, py: Python, dt: f64) -> PyResult<()> {
        self.advance_up_to(py, dt, None)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn history(&mut self) -> PyResult<Vec<Advance>> {
        self.sound()?;
        Ok(self.history.clone())
    }

    fn scene(&self) -> Scene {
        self.simulation.scene().clone().into()
    }

    fn time(&self) -> f64 {
        self.simulation.state().time()
    }

    fn summary(&mut self) -> PyResult<String> {
        to_json(&self.sound()?.summary())
    }

    /// Of the balls, and of the scene's solids.
    fn counts(&self) -> (usize, usize) {
        let settings = self.simulation.settings();
        (settings.ball_count(), settings.solids.len())
    }

    fn ball(&self, ball: usize) -> PyResult<[Triple; 3]> {
        Ok(triples(self.simulation.state().ball(self.ball_id(ball)?.0)))
    }

    fn nodes<'py>(&self, py: Python<'py>, ball: usize) -> PyResult<Array<'py>> {
        let (model, state) = (self.simulation.model(), self.simulation.state());
        let nodes = model.nodes(state, self.ball_id(ball)?).map(Triple::from);
        Ok(array(py, Vec::from_iter(nodes).as_flattened()))
    }

    fn knots<'py>(&self, py: Python<'py>) -> Array<'py> {
        let pose = self.simulation.model().pose(self.simulation.state());
        array(py, &Vec::from_iter(pose.knots.iter().flatten().copied()))
    }

    fn contact_forces(&self, ball: usize) -> PyResult<Vec<(String, Triple)>> {
        let (model, state) = (self.simulation.model(), self.simulation.state());
        let contacts = model.contact_forces(state, self.ball_id(ball)?.0);
        Ok(Vec::from_iter((contacts.iter()).map(|contact| {
            (model.name_of(contact.from), contact.force.into())
        })))
    }

    /// Its name, its motion and its orientation.
    fn solid(&self, solid: usize) -> PyResult<(String, [Triple; 3], Triple)> {
        let (model, state) = (self.simulation.model(), self.simulation.state());
        let id = (model.own_solids().nth(solid))
            .ok_or_else(|| PyIndexError::new_err(format!("there is no `solids.{solid}`")))?;
        let now = SolidMotion::of(model, state, id);
        Ok((
            now.name.to_string(),
            triples(&now.motion),
            now.orientation_deg.into(),
        ))
    }

    fn apply_impulse(&mut self, ball: usize, impulse: Triple, at: Option<Triple>) -> PyResult<()> {
        (self
            .sound()?
            .apply_impulse(ball, impulse.into(), at.map(Vec3::from)))
        .map_err(raise)
    }

    fn drive_solid(&mut self, solid: usize, velocity: Triple, spin: Triple) -> PyResult<()> {
        (self
            .sound()?
            .drive_solid(solid, velocity.into(), spin.into()))
        .map_err(raise)
    }

    fn place_solid(
        &mut self,
        solid: usize,
        position: Triple,
        orientation_deg: Option<Triple>,
    ) -> PyResult<()> {
        let turn = orientation_deg.map(Vec3::from);
        (self.sound()?.place_solid(solid, position.into(), turn)).map_err(raise)
    }

    fn edit(&mut self, key: &str, value: &str) -> PyResult<()> {
        (self.sound()?.edit(key, kicklab::scene::typed_value(value))).map_err(raise)
    }
}
