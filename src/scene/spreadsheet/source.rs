//! Opens a file of numbers, whatever it is kept in, as the text of one or more tables.

use std::io::Read;
use std::path::Path;

use super::{tracker_project, workbook};
use crate::Result;
use crate::error::bad_input;
use crate::scene::file::{self, DATA_LIMIT};

/// The first line of Kinovea's text export.
pub const KINOVEA_TEXT: &str = "Kinovea Trajectory data export";

/// The extensions of what is not read, what each is, and what to do.
#[rustfmt::skip]
const NOT_READ: [(&[&str], &str, &str); 8] = [
    (&["mp4", "mov", "avi", "mkv", "webm"], "a video", "track the ball in Tracker or Kinovea, and export that"),
    (&["kva"], "a Kinovea annotation file", "in Kinovea, export its trajectory as CSV or a spreadsheet"),
    (&["cmbl", "gambl", "vmbl"], "a Vernier project", "in Logger Pro or Graphical Analysis, export it as CSV"),
    (&["cap", "spklab"], "a Pasco project", "in Capstone or SPARKvue, export its data as CSV"),
    (&["c3d", "mat", "npy", "h5", "hdf5", "parquet"], "a binary data file", "save the time and the position as CSV"),
    (&["json"], "JSON", "save the time and the position as CSV; `kicklab run` can export that"),
    (&["numbers", "html", "htm"], "a spreadsheet or a page that is not read", "save it as CSV or .xlsx"),
    (&["pdf", "docx", "png", "jpg", "jpeg"], "a document or a picture", "copy its numbers into a spreadsheet"),
];

/// A sheet of a workbook, a track of a project, or all of a text file.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// Empty if the file has only the one.
    pub name: String,
    pub text: String,
}

impl Table {
    /// Whether it is the one that is `wanted`, if one is. Case and outer spaces do not count.
    pub fn is_wanted(&self, wanted: Option<&str>) -> bool {
        wanted.is_none_or(|name| self.name.trim().eq_ignore_ascii_case(name.trim()))
    }
}

/// The extension says what the file is.
pub fn tables(path: &Path) -> Result<Vec<Table>> {
    let extension = file::extension(path);
    if let Some((_, what, mend)) = NOT_READ
        .iter()
        .find(|(known, ..)| known.contains(&extension.as_str()))
    {
        return Err(bad_input!(
            "this is {what}, and no table of numbers; {mend}"
        ));
    }
    match extension.as_str() {
        "xlsx" | "xlsm" | "xlsb" | "ods" => archive(path).and_then(|_| workbook::sheets(path)),
        "xls" => file::check_size(path, DATA_LIMIT).and_then(|()| workbook::sheets(path)),
        "xml" => workbook::xml_sheets(&file::read(path, XML_LIMIT)?),
        "trk" => tracker_project::tracks(&file::read(path, XML_LIMIT)?),
        "trz" => zipped_tracks(path),
        _ => of_text(file::read(path, DATA_LIMIT)?),
    }
}

/// The largest XML file, in MB. It is held whole, at many times its size.
const XML_LIMIT: u64 = 64;

/// Kinovea writes one trajectory after another, each under `# NAME`.
pub fn of_text(text: String) -> Result<Vec<Table>> {
    if text.contains('\0') {
        return Err(bad_input!(
            "this is not text; give a workbook its own extension, such as .xlsx, or save it as CSV"
        ));
    }
    let mut sections = text.split("\n# ");
    let head = sections.next().unwrap_or_default();
    if !head.contains(KINOVEA_TEXT) || sections.clone().count() < 2 {
        return Ok(vec![Table {
            name: String::new(),
            text,
        }]);
    }
    let table = |section: &str| Table {
        name: section.lines().next().unwrap_or_default().trim().into(),
        text: format!("{head}\n# {section}"),
    };
    Ok(sections.map(table).collect())
}

/// A zip file, unless it would unpack past the limit.
fn archive(path: &Path) -> Result<zip::ZipArchive<std::fs::File>> {
    file::check_size(path, DATA_LIMIT)?;
    let broken = |error: zip::result::ZipError| {
        bad_input!("cannot be opened: {error}; check the path, or save it again")
    };
    let mut archive = std::fs::File::open(path)
        .map_err(Into::into)
        .and_then(zip::ZipArchive::new)
        .map_err(broken)?;
    let mut unpacked = 0u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(broken)?.size());
    }
    if unpacked > DATA_LIMIT << 20 {
        return Err(bad_input!(
            "it unpacks past the limit of {DATA_LIMIT} MB; save only the table that you want, as CSV"
        ));
    }
    Ok(archive)
}

/// A `.trz` holds Tracker's projects with their videos.
fn zipped_tracks(path: &Path) -> Result<Vec<Table>> {
    let (mut archive, mut tables) = (archive(path)?, Vec::new());
    for index in 0..archive.len() {
        let unreadable = |error: &dyn std::fmt::Display| {
            bad_input!("cannot be unpacked: {error}; save it again")
        };
        let entry = archive
            .by_index(index)
            .map_err(|error| unreadable(&error))?;
        if entry
            .enclosed_name()
            .is_some_and(|name| name.extension().is_some_and(|ending| ending == "trk"))
        {
            let mut text = String::new();
            entry
                .take(XML_LIMIT << 20)
                .read_to_string(&mut text)
                .map_err(|error| unreadable(&error))?;
            tables.extend(tracker_project::tracks(&text)?);
        }
    }
    Ok(tables)
}

/// What `read` makes of the table that is `wanted`, or of the only one that it can make anything of.
pub fn pick<T>(
    tables: &[Table],
    wanted: Option<&str>,
    read: impl Fn(&Table) -> Result<T>,
) -> Result<T> {
    let names = |tables: &[&Table]| {
        Vec::from_iter(tables.iter().map(|table| format!("`{}`", table.name))).join(", ")
    };
    let mut candidates = Vec::from_iter(tables.iter().filter(|table| table.is_wanted(wanted)));
    if let Some(name) = wanted.filter(|_| candidates.is_empty()) {
        return Err(match tables {
            [only] if only.name.is_empty() => {
                bad_input!("this file is one table, so it has no `{name}`; leave out --table")
            }
            _ => bad_input!(
                "there is no `{name}`, only {}",
                names(&Vec::from_iter(tables))
            ),
        });
    }
    // If none can be read, the fault to name is likeliest in the longest.
    candidates.sort_by_key(|table| std::cmp::Reverse(table.text.len()));
    let within = |table: &Table, error: crate::Error| match table.name.is_empty() {
        true => error,
        false => error.within(format_args!("`{}`", table.name)),
    };
    let mut results = Vec::from_iter(
        candidates
            .iter()
            .map(|table| (*table, read(table).map_err(|error| within(table, error)))),
    );
    let readable = Vec::from_iter(
        results
            .iter()
            .filter(|(_, result)| result.is_ok())
            .map(|(table, _)| *table),
    );
    if readable.len() > 1 {
        return Err(bad_input!(
            "it holds several tables, {}; name one with --table, or keep only one",
            names(&readable)
        ));
    }
    results.sort_by_key(|(_, result)| result.is_err());
    let first = results.into_iter().next();
    first.map_or_else(
        || Err(bad_input!("there is no table of numbers in it")),
        |(_, result)| result,
    )
}
