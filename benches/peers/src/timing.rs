//! Clocks, and the timings that other processes report.

use std::fmt;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;

/// One engine's run of one scene.
#[derive(Clone, Serialize, Deserialize)]
pub struct Timed {
    /// CPU time unless the row says otherwise, s.
    pub seconds: f64,
    /// What it came to, in words.
    pub answer: String,
    pub is_right: bool,
    /// How far off that is, where kicklab must be no further off than its peer.
    pub miss: Option<f64>,
}

impl Timed {
    pub fn new(seconds: f64, answer: impl Into<String>, is_right: bool) -> Self {
        Self {
            seconds,
            answer: answer.into(),
            is_right,
            miss: None,
        }
    }
}

impl fmt::Display for Timed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let time = Duration::from_secs_f64(self.seconds);
        let note = (!self.is_right).then_some(": outside the reference");
        write!(
            formatter,
            "{time:.2?} ({}{})",
            self.answer,
            note.unwrap_or_default()
        )
    }
}

pub fn cpu_seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = ProcessTime::now();
    let result = work()?;
    Ok((start.elapsed().as_secs_f64(), result))
}

/// The time by the clock, of `work` on so many `threads`; 0 is one for each core.
pub fn wall_seconds<T: Send>(
    threads: usize,
    work: impl FnOnce() -> kicklab::Result<T> + Send,
) -> Result<(f64, T)> {
    let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads)).build()?;
    let start = Instant::now();
    let result = pool.install(work)?;
    Ok((start.elapsed().as_secs_f64(), result))
}

/// The fastest of at least three runs, and of as many as fit in three seconds. What else the
/// machine is doing only ever slows a run.
pub fn fastest(run: impl Fn() -> Result<Timed>) -> Result<Timed> {
    let (start, mut best, mut runs) = (Instant::now(), run()?, 1);
    while runs < 3 || start.elapsed().as_secs() < 3 {
        let next = run()?;
        if next.seconds < best.seconds {
            best = next;
        }
        runs += 1;
    }
    Ok(best)
}

/// The JSON that a `command` prints, given this `input`.
pub fn report_of<T: DeserializeOwned>(command: &mut Command, input: Option<Value>) -> Result<T> {
    if let Some(input) = input {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.to_string().as_bytes())?;
        file.rewind()?;
        command.stdin(file);
    }
    let output = command.stderr(Stdio::inherit()).output()?;
    serde_json::from_slice(&output.stdout)
        .map_err(|error| format!("{command:?} gave no report: {error}").into())
}

/// Calls a `function` of `peers.py`, with `arguments` by name.
pub fn python<T: DeserializeOwned>(function: &str, arguments: Value) -> Result<T> {
    let mut command = Command::new(std::env::var("PYTHON").unwrap_or("python3".into()));
    command.args([concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py"), function]);
    report_of(&mut command, Some(arguments))
}
