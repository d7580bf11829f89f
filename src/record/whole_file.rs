//! A file that takes its name only once all of it is written.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use atomic_write_file::AtomicWriteFile;

use crate::error::bad_input;
use crate::{Error, Result};

/// A file that has not got its name yet. Dropping it leaves nothing behind.
type Draft = Mutex<Option<AtomicWriteFile>>;

/// Those of the whole process. Where the system cannot make a file without a name, each is a
/// hidden file, which a signal would leave there.
static DRAFTS: Mutex<Vec<Weak<Draft>>> = Mutex::new(Vec::new());

pub(crate) struct WholeFile {
    path: PathBuf,
    out: BufWriter<File>,
    draft: Arc<Draft>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every file that is still being written, and begins no other until `end_process` has
/// returned. It is for a program that is told to stop.
pub fn discard_unfinished_files<T>(end_process: impl FnOnce() -> T) -> T {
    let drafts = lock(&DRAFTS);
    for draft in drafts.iter().filter_map(Weak::upgrade) {
        lock(&draft).take();
    }
    end_process()
}

/// Writes a file through `write`. If that fails, an older file of the name is left as it was.
///
/// # Errors
/// A file that cannot be written.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write(write)?;
    file.commit()
}

/// Makes sure that no output is one of the `inputs`, or another output.
///
/// # Errors
/// Names the one that is.
pub fn refuse_inputs<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs
        .into_iter()
        .map(|input| (resolve(input), "an input of this run"))
        .collect();
    for output in outputs {
        let resolved = resolve(output);
        if let Some((_, role)) = taken.iter().find(|(other, _)| *other == resolved) {
            return Err(bad_input!(
                "{} is {role}; write under another name",
                output.display()
            ));
        }
        taken.push((resolved, "asked for twice"));
    }
    Ok(())
}

/// The path with its links followed, as far as it exists.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        Some(
            std::path::absolute(path)
                .ok()?
                .parent()?
                .canonicalize()
                .ok()?
                .join(path.file_name()?),
        )
    };
    path.canonicalize()
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.into())
}

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self> {
        let mut drafts = lock(&DRAFTS);
        let file = match path.metadata() {
            Ok(old) if !old.is_file() => {
                return Err(bad_input!(
                    "{} is not a plain file; write under another name",
                    path.display()
                ));
            }
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            _ => AtomicWriteFile::open(resolve(path)),
        };
        let (out, draft) = file
            .and_then(|file| {
                Ok((
                    file.as_file().try_clone()?,
                    Arc::new(Mutex::new(Some(file))),
                ))
            })
            .map_err(|error| failure(path, &error))?;
        drafts.retain(|draft| draft.strong_count() > 0);
        drafts.push(Arc::downgrade(&draft));
        Ok(Self {
            path: path.into(),
            out: BufWriter::with_capacity(1 << 16, out),
            draft,
        })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).map_err(|error| failure(&self.path, &error))
    }

    pub fn commit(self) -> Result<()> {
        let flushed = self.out.into_inner().map(drop);
        // A signal waits for the lock, and so until the file has its name.
        let mut draft = lock(&self.draft);
        flushed
            .map_err(io::IntoInnerError::into_error)
            .and_then(|()| draft.take().ok_or(io::ErrorKind::Interrupted)?.commit())
            .map_err(|error| failure(&self.path, &error))
    }
}

pub(crate) fn failure(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    match error.kind() {
        io::ErrorKind::NotFound => Error::Input(format!(
            "cannot write {path}: its folder does not exist; create it first"
        )),
        _ => Error::Failed(format!(
            "cannot write {path}: {error}; any older file of that name is unchanged"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_discarded_file_leaves_the_older_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        std::fs::write(&path, "older").unwrap();
        let mut file = WholeFile::create(&path).unwrap();
        file.write(|out| out.write_all(b"newer")).unwrap();
        assert_eq!(
            discard_unfinished_files(|| folder.path().read_dir().unwrap().count()),
            1
        );
        assert!(file.commit().is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "older");
    }
}
