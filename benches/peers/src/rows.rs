//! What is compared with what, and how many times as fast kicklab has to be.

use serde_json::json;

use crate::timing::{Timed, fastest, python};
use crate::{Result, jolt, mujoco, ours, rapier, scenes};

type Timing = fn() -> Result<Timed>;
/// Rows whose peers have one name share one timing of it.
type Peer = (&'static str, Timing);

pub struct Row {
    pub name: &'static str,
    pub work: &'static str,
    pub ours: Timing,
    pub peer: Peer,
    pub required: Option<f64>,
    /// Whether kicklab is timed again, held to AVX2, and what is required then.
    pub shows_avx2: bool,
    pub required_of_avx2: Option<f64>,
}

const fn row(name: &'static str, work: &'static str, ours: Timing, peer: Peer) -> Row {
    Row {
        name,
        work,
        ours,
        peer,
        required: None,
        shows_avx2: false,
        required_of_avx2: None,
    }
}

impl Row {
    const fn needs(mut self, ratio: f64) -> Self {
        self.required = Some(ratio);
        self
    }

    const fn and_avx2(mut self, ratio: Option<f64>) -> Self {
        (self.shows_avx2, self.required_of_avx2) = (true, ratio);
        self
    }
}

const JOLT_IMPACT: Peer = ("Jolt's ball", || fastest(jolt::impact));
const SCIPY: Peer = ("SciPy's LSODA", || python("scipy_flight", json!({})));

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    row("shell-362", "`impact`, 362 nodes, every step", || fastest(|| ours::shell(1)),
        ("MuJoCo, 362 nodes", || fastest(|| mujoco::impact(1, "discrete", 1e-4))))
        .needs(40.0).and_avx2(None),
    row("shell-362-explicit", "The same", || fastest(|| ours::shell(1)),
        ("MuJoCo in its longest explicit steps", || fastest(|| mujoco::impact(1, "Euler", 1e-5)))),
    row("shell-1442", "`impact`, 1,442 nodes, every step", || fastest(|| ours::shell(2)),
        ("MuJoCo, 1,442 nodes", || fastest(|| mujoco::impact(2, "discrete", 1e-4))))
        .needs(40.0).and_avx2(None),
    row("impact-one", "One `impact`, 362 nodes", || fastest(ours::impact), JOLT_IMPACT),
    row("impact-sweep", "A sweep of `impact`, 362 nodes, each", || fastest(ours::impact_sweep), JOLT_IMPACT)
        .needs(2.0).and_avx2(None),
    #[cfg(feature = "gpu")]
    row("impact-gpu", "The same on a graphics card, by the clock", || fastest(ours::impact_sweep_on_gpu),
        ("kicklab on one core", || fastest(ours::impact_sweep)))
        .needs(100.0),
    row("net-jolt", "`taut-net`", || fastest(|| ours::taut_net(false)),
        ("Jolt's net", || fastest(|| jolt::taut_net(&scenes::taut_net()?))))
        .needs(14.0).and_avx2(Some(10.0)),
    row("net-rapier", "`taut-net`", || fastest(|| ours::taut_net(false)),
        ("Rapier", || fastest(|| rapier::taut_net(&scenes::taut_net()?, false)))),
    row("net-mujoco", "`taut-net`", || fastest(|| ours::taut_net(false)),
        ("MuJoCo in fine steps, scaled from its first catch", mujoco::taut_net)),
    row("net-soft", "`taut-net`, 92-node soft ball", || fastest(|| ours::taut_net(true)),
        ("Rapier's soft ball", || fastest(|| rapier::taut_net(&scenes::taut_net()?, true))))
        .needs(40.0).and_avx2(None),
    row("flight-file", "A sweep of `flight` into a file, each", ours::flight_sweep, SCIPY)
        .needs(400.0).and_avx2(None),
    row("flight-python-sweep", "The same from Python, arrays in and out", || python("kicklab_sweep", json!({})), SCIPY)
        .needs(600.0).and_avx2(None),
    row("flight-python-one", "One `flight` to its landing, from Python", || python("kicklab_flight", json!({})), SCIPY)
        .needs(8.0),
    row("pool-break", "`pool-break`", || fastest(ours::pool_break),
        ("pooltool", || python("pooltool_break", json!({}))))
        .needs(100.0),
    row("free-kick", "`free-kick`", || fastest(ours::free_kick),
        ("The kick in real time", || Ok(Timed::new(3.0, "its duration", true))))
        .needs(1.0 / 0.15).and_avx2(None),
    row("at-rest", "A minute with the ball at rest in the goal", ours::minute_at_rest,
        ("Real time", || Ok(Timed::new(60.0, "its duration", true))))
        .needs(1.0 / 0.005),
    row("threads-ball", "5,762 nodes on two threads, by the clock", || fastest(|| ours::fine_ball(2)),
        ("The ball on one thread", || fastest(|| ours::fine_ball(1))))
        .needs(1.5),
    row("threads-net", "12,000 knots on two threads, by the clock", || fastest(|| ours::fine_net(2)),
        ("The net on one thread", || fastest(|| ours::fine_net(1))))
        .needs(1.5),
];
