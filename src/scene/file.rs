//! Reads a file of bounded size, and tells its kind.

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
    read_bytes(path, megabytes).map(|bytes| text_of(&bytes))
}

/// All of a file of at most `megabytes`.
pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    check_size(path, megabytes)?;
    match first_bytes(path, megabytes)? {
        (bytes, true) => Ok(bytes),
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

/// The text of the first `megabytes` of a file, and whether that is all of it.
pub fn read_start(path: &Path, megabytes: u64) -> Result<(String, bool)> {
    first_bytes(path, megabytes).map(|(bytes, is_all)| (text_of(&bytes), is_all))
}

/// A path's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A byte-order mark picks UTF-8 or UTF-16.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

fn first_bytes(path: &Path, megabytes: u64) -> Result<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| bad_input!("cannot be read: {error}; check the path"))?;
    Ok((bytes, length as u64 <= megabytes << 20))
}

pub fn too_large(megabytes: u64) -> crate::Error {
    bad_input!("the file is past the limit of {megabytes} MB; check that it is the right one")
}
