//! Runs the physics on a thread of its own, so that the window never waits for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::timeline::{Moment, Timeline};
use crate::{Error, Scene};

/// The thread reports where it has got to, and takes new orders, at least this often.
const LONGEST_SILENCE: Duration = Duration::from_millis(40);

pub enum Order {
    /// Starts a run, at t = 0.
    Load(Box<Scene>),
    /// Goes to a time.
    Seek(f64),
    /// Changes a live parameter at the time last gone to.
    Edit(String, Value),
}

pub struct Report {
    /// How many orders have been taken.
    pub orders_taken: u64,
    /// Whether they have all been carried out.
    pub is_idle: bool,
    pub moment: Option<Box<Moment>>,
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
    timeline: Option<Timeline>,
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
            match (order, &mut self.timeline) {
                (Order::Load(scene), _) => {
                    self.timeline = Timeline::new(&scene)
                        .map_err(|refusal| error = Some(refusal))
                        .ok();
                    (self.goal, self.reached) = (0.0, 0.0);
                }
                (Order::Seek(t), _) => self.goal = t,
                (Order::Edit(key, value), Some(timeline)) => {
                    error = timeline.branch(&key, value).err().or(error)
                }
                (Order::Edit(..), None) => {}
            }
        }
        let looked = self
            .timeline
            .as_mut()
            .map(|timeline| timeline.look_at(self.goal, Instant::now() + LONGEST_SILENCE));
        let moment =
            looked.and_then(|looked| looked.map_err(|divergence| error = Some(divergence)).ok());
        match &moment {
            Some(moment) => {
                (self.goal, self.reached) = (
                    self.goal.min(moment.scene.settings().duration),
                    moment.frame.motion.t,
                )
            }
            None => self.goal = self.reached,
        }
        Some(Report {
            orders_taken: self.orders_taken,
            is_idle: self.reached == self.goal,
            moment: moment.map(Box::new),
            error,
        })
    }
}
