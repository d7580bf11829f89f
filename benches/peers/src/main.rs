//! Runs kicklab and its peers in turn on the same scenes, checks each answer, and prints the ratios.
//!
//! `peers [--list] [WORD...]` takes the rows whose names have any of the words, or else all.
//! kicklab's times are of whole runs, set-up included. The peers' are of their steps alone.

mod jolt;
mod mujoco;
mod ours;
mod rapier;
mod rows;
mod scenes;
mod timing;

use std::collections::HashMap;
use std::error::Error;
use std::process::{Command, ExitCode};

use rows::{ROWS, Row};
use timing::{Timed, report_of};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Holds kicklab to AVX2. It is read once, so each of kicklab's timings has a process of its own.
const NO_AVX512: &str = "KICKLAB_NO_AVX512";
/// Has this program time kicklab's side of one row.
const OURS: &str = "--ours";

fn time_ours(row: &Row, is_held: bool) -> Result<Timed> {
    let mut command = Command::new(std::env::current_exe()?);
    (command.args([OURS, row.name])).env(NO_AVX512, if is_held { "1" } else { "" });
    report_of(&mut command, None)
}

fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512f");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The cells for one timing of kicklab, and whether it is right and at least `required` times as fast.
fn compare(ours: &Timed, theirs: &Timed, required: Option<f64>) -> (String, bool) {
    let ratio = theirs.seconds / ours.seconds;
    let is_beaten = (ours.miss.zip(theirs.miss)).is_some_and(|(ours, theirs)| theirs < ours);
    let (verdict, holds) = match required {
        _ if !ours.is_right => ("FAILS: a wrong answer".into(), false),
        None => (String::new(), true),
        Some(_) if is_beaten => ("FAILS: the peer's answer is nearer".into(), false),
        Some(required) if ratio >= required => (format!("{required:.1}"), true),
        Some(required) => (format!("FAILS: {required:.1}"), false),
    };
    (format!("{ours} | {ratio:.1} | {verdict}"), holds)
}

/// Prints a line for each instruction set. True if all is as required.
fn report(row: &Row, peers: &mut HashMap<&str, Timed>) -> Result<bool> {
    let theirs = match peers.get(row.peer.0) {
        Some(known) => known.clone(),
        None => (row.peer.1)()?,
    };
    peers.insert(row.peer.0, theirs.clone());
    let line = |work: &str, is_held, required| {
        let (cells, holds) = compare(&time_ours(row, is_held)?, &theirs, required);
        let (name, peer) = (row.name, row.peer.0);
        println!("| {name} | {work} | {peer}: {theirs} | {cells} |");
        Result::Ok(holds)
    };
    if !has_avx512() {
        return line(row.work, false, row.required_of_avx2.or(row.required));
    }
    let holds = line(row.work, false, row.required)?;
    let holds_when_held = !row.shows_avx2 || line("Held to AVX2", true, row.required_of_avx2)?;
    Ok(holds && holds_when_held)
}

fn main() -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name] = &words[..]
        && flag == OURS
    {
        let row = (ROWS.iter().find(|row| row.name == name)).ok_or("there is no such row")?;
        println!("{}", serde_json::to_string(&(row.ours)()?)?);
        return Ok(ExitCode::SUCCESS);
    }
    let only_lists = words.extract_if(.., |word| word == "--list").count() > 0;
    let is_named = |word: &&String| ROWS.iter().any(|row| row.name.contains(*word));
    if let Some(word) = words.iter().find(|word| !is_named(word)) {
        eprintln!("no row has `{word}` in its name; --list gives the names");
        return Ok(ExitCode::FAILURE);
    }
    let is_wanted =
        |row: &&Row| words.is_empty() || words.iter().any(|word| row.name.contains(word));
    let rows = ROWS.iter().filter(is_wanted);
    if only_lists {
        rows.for_each(|row| println!("{:20} {}, against {}", row.name, row.work, row.peer.0));
        return Ok(ExitCode::SUCCESS);
    }
    println!("| Row | Work | Peer | kicklab | Ratio | Required |\n|---|---|---|---|---|---|");
    let (mut peers, mut all_hold) = (HashMap::new(), true);
    for row in rows {
        all_hold &= report(row, &mut peers).unwrap_or_else(|error| {
            println!("| {} | {} | | | | FAILS to run |", row.name, row.work);
            eprintln!("{error}");
            false
        });
    }
    Ok(ExitCode::from(u8::from(!all_hold)))
}
