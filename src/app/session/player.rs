//! Runs the physics on a thread of its own, so that the window never waits for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::timeline::{Moment, Timeline};
use crate::{Error, Result, Scene, Simulation, Vec3};

/// The thread reports where it has got to, and takes new orders, at least this often.
const LONGEST_SILENCE: Duration = Duration::from_millis(40);

pub enum Order {
    /// Starts runs that share one clock, at t = 0.
    Load(Vec<Scene>),
    /// Goes to a time.
    Seek(f64),
    /// Changes a live parameter at the time last asked for.
    Edit(String, Value),
    /// Gives a ball a new velocity at that time.
    Push(usize, Vec3),
    /// Gives the runs a longer duration.
    Lengthen(f64),
}

pub struct Report {
    /// How many orders have been taken.
    pub orders_taken: u64,
    /// Whether they have all been carried out.
    pub is_idle: bool,
    /// One for each run; none if they could not be looked at.
    pub moments: Vec<Moment>,
    pub error: Option<Error>,
}

/// The window's end of the thread, which ends when this is dropped.
pub struct Player {
    orders: Sender<Order>,
    pub orders_given: u64,
    pub reports: Receiver<Report>,
}

impl Player {
    /// `wake` is called after each report.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, reports)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut worker = Worker::default();
            while let Some(report) = worker.serve(&inbox) {
                if outbox.send(report).is_ok() {
                    wake();
                }
            }
        });
        Self {
            orders,
            orders_given: 0,
            reports,
        }
    }

    pub fn order(&mut self, order: Order) {
        self.orders_given += u64::from(self.orders.send(order).is_ok());
    }
}

#[derive(Default)]
struct Worker {
    timelines: Vec<Timeline>,
    /// The time that was asked for, and the time that has been reached.
    goal: f64,
    reached: f64,
    orders_taken: u64,
}

impl Worker {
    /// Takes the orders that wait, and works for a while. `None` once the window is gone.
    fn serve(&mut self, inbox: &Receiver<Order>) -> Option<Report> {
        let patience = if self.reached == self.goal {
            Duration::MAX
        } else {
            Duration::ZERO
        };
        let first = match inbox.recv_timeout(patience) {
            Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => return None,
            received => received.ok(),
        };
        let orders: Vec<Order> = first.into_iter().chain(inbox.try_iter()).collect();
        self.orders_taken += orders.len() as u64;
        // A dragged slider sends a load for each position; only the last one counts.
        let superseded = orders
            .iter()
            .rposition(|order| matches!(order, Order::Load(_)))
            .unwrap_or(0);
        let mut error = None;
        for order in orders.into_iter().skip(superseded) {
            let done = match order {
                Order::Load(scenes) => {
                    (self.timelines, self.goal, self.reached) = (Vec::new(), 0.0, 0.0);
                    scenes
                        .iter()
                        .map(|scene| Timeline::new(scene, scenes.len()))
                        .collect::<Result<_>>()
                        .map(|timelines| self.timelines = timelines)
                }
                Order::Seek(t) => {
                    self.goal = t.min(
                        self.timelines
                            .iter()
                            .map(Timeline::duration)
                            .fold(0.0, f64::max),
                    );
                    Ok(())
                }
                Order::Edit(key, value) => self.branch(|run| run.edit(&key, value.clone())),
                Order::Push(ball, velocity) => self.branch(|run| {
                    // The runs of a comparison may have different numbers of balls.
                    let Some(mass) = run.model().balls().get(ball).map(|it| it.ball.mass) else {
                        return Ok(());
                    };
                    let change = velocity - run.state().ball(ball).velocity;
                    run.apply_impulse(ball, change * mass, None)
                }),
                Order::Lengthen(duration) => self.lengthen(duration),
            };
            error = done.err().or(error);
        }
        let moments = self.work().unwrap_or_else(|divergence| {
            (error, self.goal) = (Some(divergence), self.reached);
            Vec::new()
        });
        Some(Report {
            orders_taken: self.orders_taken,
            is_idle: self.reached == self.goal,
            moments,
            error,
        })
    }

    fn branch(&mut self, edit: impl Fn(&mut Simulation) -> Result<()>) -> Result<()> {
        (self.timelines.iter_mut()).try_for_each(|timeline| timeline.branch(self.goal, &edit))
    }

    fn lengthen(&mut self, duration: f64) -> Result<()> {
        let runs = self.timelines.len();
        for timeline in &mut self.timelines {
            let mut scene = timeline.scene().clone();
            scene.set("duration", duration)?;
            *timeline = Timeline::new(&scene, runs)?;
            timeline.go_to(self.goal)?;
        }
        Ok(())
    }

    /// Takes the runs toward the goal together, for as long as the thread may be silent.
    fn work(&mut self) -> Result<Vec<Moment>> {
        let deadline = Instant::now() + LONGEST_SILENCE;
        loop {
            let t = self
                .timelines
                .iter()
                .map(|timeline| timeline.stride_toward(self.goal))
                .fold(self.goal, f64::min);
            // A run that is ahead of the others waits, and is not rewound.
            for timeline in &mut self.timelines {
                if t == self.goal || timeline.stride_toward(self.goal) == t {
                    timeline.go_to(t)?;
                }
            }
            if t == self.goal || Instant::now() > deadline {
                self.reached = t;
                return self
                    .timelines
                    .iter_mut()
                    .map(|timeline| timeline.moment(t))
                    .collect();
            }
        }
    }
}
