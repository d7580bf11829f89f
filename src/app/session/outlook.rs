//! Works out whole runs on a thread of its own, ahead of the playback, so that the answer, the plots
//! and the events are there before anything is played.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use super::reel::Reel;
use super::trace::{Trace, Tracer};
use crate::Scene;

/// A run gets this long before it is shown in part, and before a newer one can take its place.
const PATIENCE: Duration = Duration::from_millis(250);

struct Report {
    /// Which request it is for.
    request: u64,
    /// None if the scenes are refused.
    traces: Vec<Arc<Trace>>,
    reels: Vec<Reel>,
    is_last: bool,
}

/// The window's end of the thread, which ends when this is dropped.
pub struct Outlook {
    requests: Sender<(u64, Vec<Scene>)>,
    reports: Receiver<Report>,
    /// The scenes of the latest request, and its number.
    pub scenes: Vec<Scene>,
    request: u64,
    /// Reports for requests before this one are of no use.
    first_wanted: u64,
    /// One for each run. They may be for an earlier request, and in part.
    pub traces: Vec<Arc<Trace>>,
    /// One for each run of the latest request, or none.
    pub reels: Vec<Reel>,
    /// Whether the traces are all that the latest request will give.
    pub is_settled: bool,
}

impl Outlook {
    /// `wake` is called after each report.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((requests, inbox), (outbox, reports)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut next = inbox.recv().ok();
            while let Some(request) = next {
                let report = |report| drop(outbox.send(report).map(|()| wake()));
                let newer = work(inbox.try_iter().last().unwrap_or(request), &inbox, report);
                next = newer.or_else(|| inbox.recv().ok());
            }
        });
        Self {
            requests,
            reports,
            scenes: Vec::new(),
            request: 0,
            first_wanted: 0,
            traces: Vec::new(),
            reels: Vec::new(),
            is_settled: true,
        }
    }

    pub fn request(&mut self, scenes: Vec<Scene>) {
        (self.request, self.scenes) = (self.request + 1, scenes.clone());
        self.reels.clear();
        self.is_settled = self.requests.send((self.request, scenes)).is_err();
    }

    /// Forgets all that has been asked for.
    pub fn clear(&mut self) {
        (self.scenes, self.traces) = (Vec::new(), Vec::new());
        self.first_wanted = self.request + 1;
    }

    /// Takes the reports. True if there was one.
    pub fn update(&mut self) -> bool {
        let report = self.reports.try_iter().last();
        let Some(report) = report.filter(|report| report.request >= self.first_wanted) else {
            return false;
        };
        self.is_settled = report.is_last && report.request == self.request;
        self.traces = report.traces;
        if report.request == self.request {
            self.reels = report.reels;
        }
        true
    }
}

/// Returns the request that cut this one short. The playback reports what goes wrong with a run.
fn work(
    (request, scenes): (u64, Vec<Scene>),
    inbox: &Receiver<(u64, Vec<Scene>)>,
    report: impl Fn(Report),
) -> Option<(u64, Vec<Scene>)> {
    let tracers: crate::Result<Vec<Tracer>> = scenes
        .iter()
        .map(|scene| Tracer::new(scene, scenes.len()))
        .collect();
    let mut tracers = Vec::from_iter(tracers.into_iter().flatten().map(|it| (it, true)));
    loop {
        let (deadline, mut is_last) = (Instant::now() + PATIENCE, false);
        while !is_last && Instant::now() < deadline {
            for (tracer, is_going) in tracers.iter_mut().filter(|(_, is_going)| *is_going) {
                *is_going = tracer.add_frame().is_ok() && !tracer.is_done();
            }
            is_last = tracers.iter().all(|(_, is_going)| !is_going);
        }
        report(Report {
            request,
            traces: tracers.iter().map(|(it, _)| it.trace().into()).collect(),
            reels: tracers.iter().map(|(it, _)| it.reel.clone()).collect(),
            is_last,
        });
        match inbox.try_recv() {
            Err(TryRecvError::Empty) if !is_last => {}
            newer => return newer.ok(),
        }
    }
}
