//! A ball's track, as video tools and spreadsheets save it.

use csv::StringRecord;

use crate::error::bad_input;
use crate::scene::AXES;
use crate::scene::sheet::heading::{Heading, LENGTHS, TIMES, headings, only};
use crate::scene::sheet::{Sheet, number};
use crate::{Result, Vec3};

const TIME_NAMES: [&str; 8] = [
    "t",
    "time",
    "timestamp",
    "times",
    "seconds",
    "zeit",
    "temps",
    "tiempo",
];
/// With one of these in its heading, an x is not a position.
const NOT_POSITIONS: [&str; 12] = [
    "vel",
    "velocity",
    "speed",
    "acc",
    "accel",
    "acceleration",
    "spin",
    "error",
    "err",
    "sd",
    "pixel",
    "force",
];
/// Nor is it after one of these, as in `v_{x}`.
const RATE_LETTERS: [&str; 4] = ["v", "a", "w", "p"];
const NAME_THEM: &str = "add a header row such as `t,x,y` or `t,x,y,z`";

/// One point of a track.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sample {
    /// s
    pub t: f64,
    /// m, in the scene's axes.
    pub position: Vec3,
}

/// Where a ball was, and when.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    /// In time order.
    pub samples: Vec<Sample>,
    /// Whether it was measured in a plane, which is then the scene's (y, z).
    pub is_flat: bool,
    /// What had to be assumed in reading it.
    pub notices: Vec<String>,
}

/// For t, x, y and z: the column and the size of its unit.
type Layout = [Option<(usize, f64)>; 4];

/// Such as `x`, `PosX`, `x_{A}` or `Trajectory 1/0/X`.
fn names_axis(heading: &Heading, axis: &str) -> bool {
    let joined = heading.words.concat();
    let bare = ["position", "pos", "coordinate"]
        .iter()
        .find_map(|noun| joined.strip_prefix(noun).or(joined.strip_suffix(noun)));
    let is_rate = heading.unit.as_ref().is_some_and(|unit| unit.contains('/'))
        || heading
            .words
            .first()
            .is_some_and(|word| RATE_LETTERS.contains(&word.as_str()))
        || heading
            .words
            .iter()
            .any(|word| NOT_POSITIONS.contains(&word.as_str()));
    bare == Some(axis) || (!is_rate && heading.words.iter().any(|word| word == axis))
}

fn is_header(cells: &StringRecord) -> bool {
    let headings: Vec<Heading> = cells.iter().map(Heading::new).collect();
    headings
        .iter()
        .any(|heading| heading.is_any_of(&TIME_NAMES))
        && headings
            .iter()
            .any(|heading| AXES.iter().any(|axis| names_axis(heading, axis)))
}

fn is_numbers(cells: &StringRecord) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    filled.clone().count() > 1
        && filled.all(|cell| !cell.contains([' ', '\t']) && number(cell).is_some())
}

fn named_layout(sheet: &mut Sheet) -> Result<Layout> {
    let headings = headings(sheet);
    let scaled = |column: Option<usize>, units| {
        column
            .map(|column| Ok((column, headings[column].scale(units)?)))
            .transpose()
    };
    let mut layout = [
        scaled(
            only(&headings, |heading| heading.is_any_of(&TIME_NAMES))?,
            TIMES,
        )?,
        None,
        None,
        None,
    ];
    for (place, axis) in layout[1..].iter_mut().zip(AXES) {
        let exact = only(&headings, |heading| heading.is_any_of(&[axis]))?;
        *place = scaled(
            if exact.is_some() {
                exact
            } else {
                only(&headings, |heading| names_axis(heading, axis))?
            },
            LENGTHS,
        )?;
    }
    let units: Vec<bool> = layout[1..]
        .iter()
        .flatten()
        .map(|&(column, _)| headings[column].unit.is_some())
        .collect();
    if units.contains(&false) && layout[1..].iter().flatten().any(|&(_, size)| size != 1.0) {
        return Err(bad_input!(
            "one position column has a unit and another has none; give each its unit, as in `x (cm)`"
        ));
    }
    Ok(layout)
}

fn unnamed_layout(sheet: &Sheet) -> Result<Layout> {
    let Some((first_line, first)) = sheet.body().next() else {
        return Ok([None; 4]);
    };
    let width = first.iter().filter(|cell| !cell.is_empty()).count();
    // A row of words as wide as the numbers is a header that was not understood.
    if let Some((line, cells)) = sheet
        .lines()
        .take_while(|(line, _)| *line < first_line)
        .filter(|(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count() == width)
        .last()
    {
        let names = cells.iter().collect::<Vec<_>>().join("`, `");
        return Err(bad_input!(
            "line {line}: the columns `{names}` do not name a time and a position; call them t, x, y and, in 3D, z. A frame number needs dividing by the frame rate"
        ));
    }
    if !(3..=4).contains(&width) {
        return Err(bad_input!(
            "line {first_line} has {width} numbers and nothing names them; {NAME_THEM}. With decimal commas, part the cells by semicolons"
        ));
    }
    Ok(std::array::from_fn(|column| {
        (column < width).then_some((column, 1.0))
    }))
}

/// Makes sure that the first of the unnamed columns can be the time.
fn check_clock(rows: &[(usize, [f64; 4])]) -> Result<()> {
    let steps = |column: usize| {
        rows.array_windows()
            .map(move |[(_, a), (_, b)]| b[column] - a[column])
    };
    let is_even = |column| {
        steps(column).next().is_some_and(|first| {
            first > 0.0 && steps(column).all(|step| (step / first - 1.0).abs() < 0.05)
        })
    };
    let is_likelier = |column| {
        is_even(column)
            && rows
                .first()
                .is_some_and(|(_, first)| first[column] == 0.0 || first[0] != 0.0)
    };
    if steps(0).any(|step| step <= 0.0) || (!is_even(0) && (1..4).any(is_likelier)) {
        return Err(bad_input!(
            "there is no header, and the first column does not look like the time; {NAME_THEM}"
        ));
    }
    if rows.iter().all(|(_, row)| row[0].fract() == 0.0) {
        return Err(bad_input!(
            "there is no header, and the first column's whole numbers could be frames or milliseconds; {NAME_THEM}, with the time's unit"
        ));
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<Track> {
    let mut sheet = Sheet::find(text, is_header, is_numbers).ok_or_else(|| {
        bad_input!(
            "there is no table of numbers; give a time and a position on each line, and {NAME_THEM}"
        )
    })?;
    let is_named = !sheet.header.is_empty();
    let layout = if is_named {
        named_layout(&mut sheet)
            .map_err(|error| error.within(format_args!("line {}", sheet.header_line)))?
    } else {
        unnamed_layout(&sheet)?
    };
    let (columns, sizes): (Vec<usize>, Vec<f64>) = layout.into_iter().flatten().unzip();
    if columns.len() == 2 && layout[1].is_some() {
        return Err(bad_input!(
            "there is an x and no height; add a column y, pointing up"
        ));
    }
    let (mut rows, mut gaps) = (Vec::new(), 0);
    sheet.read(&columns, true, |line, values| {
        // The last column is the height, and the one before it runs along the scene's y.
        let mut row = [0.0; 4];
        for (index, (value, size)) in values.iter().zip(&sizes).enumerate() {
            let Some(value) = value else {
                gaps += 1;
                return Ok(());
            };
            row[if index == 0 {
                0
            } else {
                index + 4 - columns.len()
            }] = value * size;
        }
        rows.push((line, row));
        Ok(())
    })?;
    let mut notices = Vec::from_iter(
        (gaps > 0).then(|| format!("rows with an empty cell were left out: {gaps}")),
    );
    if !is_named {
        check_clock(&rows)?;
        notices.push(format!(
            "there is no header, so the columns were read as {}, in seconds and metres",
            if columns.len() == 4 {
                "t, x, y, z"
            } else {
                "t, x, y"
            }
        ));
    }
    rows.sort_by(|(_, a), (_, b)| a[0].total_cmp(&b[0]));
    rows.dedup_by_key(|(_, row)| *row);
    if let Some([(first, row), (second, _)]) =
        rows.array_windows().find(|[(_, a), (_, b)]| a[0] == b[0])
    {
        return Err(bad_input!(
            "lines {first} and {second} put the ball in two places at t = {} s; keep one track, and save its times with more digits",
            row[0]
        ));
    }
    let samples = rows
        .iter()
        .map(|(_, [t, x, y, z])| Sample {
            t: *t,
            position: Vec3::new(*x, *y, *z),
        })
        .collect();
    Ok(Track {
        samples,
        is_flat: columns.len() < 4,
        notices,
    })
}
