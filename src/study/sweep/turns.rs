//! Shares a sweep's rows among the threads, and hands on what they make in the rows' order.
//!
//! The threads are its own. A long sweep in rayon's pool would hold up the app's other jobs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::Result;

/// Threads wait while this many turns for each are finished behind a slow one.
const BACKLOG: usize = 64;

/// How many rows a thread takes in a turn: from the `least` to the `most`, and more until a turn lasts this `time`.
#[derive(Clone, Copy)]
pub struct Pace {
    pub least: u64,
    pub most: u64,
    pub time: Duration,
}

type Sink<'a, T> = &'a mut (dyn FnMut(T) -> Result<()> + Send);

struct Queue<T> {
    untaken: Range<u64>,
    /// By their first rows, each with the row after its last.
    finished: BTreeMap<u64, (u64, T)>,
    /// The first row that has not been handed on.
    next: u64,
}

struct Turns<'a, T> {
    queue: Mutex<Queue<T>>,
    /// Gone once it has failed, so that no later row follows a gap.
    sink: Mutex<Option<Sink<'a, T>>>,
    threads: u64,
}

/// Stops the other threads when one ends, as it may by an error or a panic.
struct Closing<'a, 'b, T>(&'a Turns<'b, T>);

impl<T> Drop for Closing<'_, '_, T> {
    fn drop(&mut self) {
        self.0.queue().untaken = 0..0;
    }
}

/// Has `make` take the `rows` on as many threads as rayon has. The `pace` may change between turns.
pub fn in_order<T: Send>(
    rows: Range<u64>,
    pace: &(dyn Fn() -> Pace + Sync),
    make: &(dyn Fn(Range<u64>) -> Result<T> + Sync),
    sink: Sink<T>,
) -> Result<()> {
    let turns = Turns {
        threads: (rayon::current_num_threads() as u64)
            .min(rows.end.saturating_sub(rows.start))
            .max(1),
        queue: Mutex::new(Queue {
            next: rows.start,
            untaken: rows,
            finished: BTreeMap::new(),
        }),
        sink: Mutex::new(Some(sink)),
    };
    let work = || turns.work(pace, make);
    let worked = std::thread::scope(|scope| {
        // A thread that the system refuses leaves its share to the others.
        let others: Vec<_> = (1..turns.threads)
            .flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work))
            .collect();
        others.into_iter().fold(work(), |so_far, other| {
            so_far.and(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        })
    });
    worked.and(turns.hand_on())
}

impl<T> Turns<'_, T> {
    fn queue(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, pace: &dyn Fn() -> Pace, make: &dyn Fn(Range<u64>) -> Result<T>) -> Result<()> {
        let (_closing, mut turn) = (Closing(self), pace().least);
        while let Some(rows) = self.take(turn, pace()) {
            let start = Instant::now();
            if rows.is_empty() {
                std::thread::sleep(Duration::from_millis(1));
            } else {
                let made = make(rows.clone())?;
                let (count, is_quick) = (rows.end - rows.start, start.elapsed() < pace().time);
                turn = if is_quick { count * 4 } else { count / 2 };
                self.queue().finished.insert(rows.start, (rows.end, made));
            }
            self.hand_on()?;
        }
        Ok(())
    }

    /// Up to `turn` rows: fewer near the end, so that the threads finish together, and none
    /// while there is a backlog.
    fn take(&self, turn: u64, pace: Pace) -> Option<Range<u64>> {
        let mut queue = self.queue();
        let Range { start, end } = queue.untaken;
        let share = end.saturating_sub(start).div_ceil(2 * self.threads);
        if queue.finished.len() < BACKLOG * self.threads as usize {
            queue.untaken.start = end.min(start + turn.min(share).clamp(pace.least, pace.most));
        }
        (start < end).then_some(start..queue.untaken.start)
    }

    /// Gives the sink all that is next in order, unless another thread is doing so.
    fn hand_on(&self) -> Result<()> {
        let Ok(mut slot) = self.sink.try_lock() else {
            return Ok(());
        };
        let next = || {
            let queue = &mut *self.queue();
            let made;
            (queue.next, made) = queue.finished.remove(&queue.next)?;
            Some(made)
        };
        if let Some(sink) = slot.take() {
            std::iter::from_fn(next).try_for_each(&mut *sink)?;
            *slot = Some(sink);
        }
        Ok(())
    }
}
