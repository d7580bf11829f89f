//! Tidies up when the process is told to stop.

use crate::record::discard_unfinished_files;

/// From now on Ctrl-C, and on Unix `kill`, removes the unfinished files before it ends the process.
/// If that cannot be set up, as in a background job that ignores Ctrl-C, nothing changes.
pub fn tidy_up_on_signals() {
    let _ = ctrlc::try_set_handler(|| discard_unfinished_files(end_as_interrupted));
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        let _ = std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                discard_unfinished_files(|| end_by(signal));
            }
        });
    }
}

fn end_as_interrupted() {
    #[cfg(unix)]
    end_by(signal_hook::consts::SIGINT);
    // What shells report for a process that Ctrl-C ended.
    std::process::exit(130);
}

/// A shell breaks out of its loop only if the signal itself ended the process.
#[cfg(unix)]
fn end_by(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
