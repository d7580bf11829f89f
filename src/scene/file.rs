//! Reads a text file of bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Result;
use crate::error::bad_input;

/// The largest scene, in MB.
pub const SCENE_LIMIT: u64 = 16;
/// The largest mesh or table of measurements, in MB.
pub const DATA_LIMIT: u64 = 256;

/// The text of a file of at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<String> {
    check_size(path, megabytes)?;
    match read_start(path, megabytes)? {
        (text, true) => Ok(text),
        _ => Err(too_large(megabytes)),
    }
}

/// Refuses a file of more than `megabytes`, without reading it.
pub fn check_size(path: &Path, megabytes: u64) -> Result<()> {
    match path.metadata() {
        Ok(file) if file.len() > megabytes << 20 => Err(too_large(megabytes)),
        _ => Ok(()),
    }
}

/// The first `megabytes` of a file, and whether that is all of it. A byte-order mark picks
/// UTF-8 or UTF-16.
pub fn read_start(path: &Path, megabytes: u64) -> Result<(String, bool)> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| bad_input!("cannot be read: {error}; check the path"))?;
    Ok((
        encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
        length as u64 <= megabytes << 20,
    ))
}

pub fn too_large(megabytes: u64) -> crate::Error {
    bad_input!("the file is past the limit of {megabytes} MB; check that it is the right one")
}
