//! Which of a table's columns are a track's time and positions.

use csv::StringRecord;

use crate::Result;
use crate::error::bad_input;
use crate::scene::AXES;
use crate::scene::spreadsheet::heading::{Heading, only};
use crate::scene::spreadsheet::{Spreadsheet, number};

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
/// The usual words for the upward position, and for one that may be level.
const HEIGHTS: [&str; 6] = [
    "height",
    "h",
    "altitude",
    "vertical",
    "verticalposition",
    "verticaldistance",
];
const DISTANCES: [&str; 7] = [
    "distance",
    "position",
    "displacement",
    "range",
    "horizontal",
    "horizontalposition",
    "horizontaldistance",
];
pub const NAME_THEM: &str = "add a header row such as `t,x,y` or `t,x,y,z`";

/// Of t, x, y and z.
pub type Columns = [Option<usize>; 4];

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

pub fn is_header(cells: &StringRecord) -> bool {
    let headings: Vec<Heading> = cells.iter().map(Heading::new).collect();
    headings
        .iter()
        .any(|heading| heading.is_any_of(&TIME_NAMES))
        && headings.iter().any(|heading| {
            AXES.iter().any(|axis| names_axis(heading, axis))
                || heading.is_any_of(&HEIGHTS)
                || heading.is_any_of(&DISTANCES)
        })
}

pub fn is_numbers(cells: &StringRecord) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    filled.clone().count() > 1
        && filled.all(|cell| !cell.contains([' ', '\t']) && number(cell).is_some())
}

/// By the `headings`.
pub fn named(headings: &[Heading]) -> Result<Columns> {
    let find = |test: &dyn Fn(&Heading) -> bool| {
        only(headings, test).map_err(|error| {
            bad_input!("{error}, or pick the time and the positions with --columns")
        })
    };
    let mut columns = [
        find(&|heading| heading.is_any_of(&TIME_NAMES))?,
        None,
        None,
        None,
    ];
    for (column, axis) in columns[1..].iter_mut().zip(AXES) {
        *column = match find(&|heading| heading.is_any_of(&[axis]))? {
            None => find(&|heading| names_axis(heading, axis))?,
            exact => exact,
        };
    }
    let [_, x, y, z] = &mut columns;
    if z.is_none() && (y.is_none() || x.is_some()) {
        // Beside an x and a y, a height is a third axis, unless it is a column that was worked out.
        let height = find(&|heading| heading.is_any_of(&HEIGHTS))?;
        if y.is_none() {
            *y = height;
        } else if height.is_some() {
            return Err(bad_input!(
                "there are an x, a y and a height; pick two or three of them after the time, with --columns"
            ));
        }
    }
    if x.is_none() && (y.is_none() || z.is_none()) {
        let distance = find(&|heading| heading.is_any_of(&DISTANCES))?;
        // Beside a lone y or z, a plain `position` or `distance` may well be along the path.
        let is_worded = y.is_none_or(|y| headings[y].is_any_of(&HEIGHTS)) && z.is_none();
        *x = distance.filter(|_| is_worded);
    }
    Ok(columns)
}

/// Those that the user has `picked`, by their `headings` or their numbers. One position is a y.
pub fn picked(picked: &[String], headings: &[Heading], width: usize) -> Result<Columns> {
    let find = |name: &String| {
        let name = name.trim();
        let by_number = name
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=width).contains(number));
        let by_text = only(headings, |heading| heading.text.eq_ignore_ascii_case(name))?;
        let by_words = || {
            only(headings, |heading| {
                heading.words == Heading::new(name).words
            })
        };
        match by_text.or(by_number.map(|number| number - 1)) {
            None => by_words()?.ok_or_else(|| {
                bad_input!(
                    "--columns: there is no `{name}`; give a heading, or a number from 1 to {width}"
                )
            }),
            Some(column) => Ok(column),
        }
    };
    match picked.iter().map(find).collect::<Result<Vec<_>>>()?[..] {
        ref all if (1..all.len()).any(|place| all[..place].contains(&all[place])) => {
            Err(bad_input!("--columns names one column twice"))
        }
        [t, y] => Ok([Some(t), None, Some(y), None]),
        [t, x, y] => Ok([Some(t), Some(x), Some(y), None]),
        [t, x, y, z] => Ok([t, x, y, z].map(Some)),
        _ => Err(bad_input!(
            "--columns takes the time, and then one to three positions, as in --columns 1,4,5"
        )),
    }
}

/// Of a table with no header that is understood.
pub fn unnamed(spreadsheet: &Spreadsheet) -> Result<Columns> {
    let Some((first_line, first)) = spreadsheet.body().next() else {
        return Ok([None; 4]);
    };
    let width = first.iter().filter(|cell| !cell.is_empty()).count();
    // A row of words as wide as the numbers is a header that was not understood.
    if let Some((line, cells)) = spreadsheet
        .lines()
        .take_while(|(line, _)| *line < first_line)
        .filter(|(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count() == width)
        .last()
    {
        let names = cells.iter().collect::<Vec<_>>().join("`, `");
        return Err(bad_input!(
            "line {line}: the columns `{names}` do not name a time and a position; call them t, x, y and, in 3D, z, or pick them with --columns. A frame number needs dividing by the frame rate"
        ));
    }
    if !(3..=4).contains(&width) {
        return Err(bad_input!(
            "line {first_line} has {width} numbers and nothing names them; {NAME_THEM}. With decimal commas, part the cells by semicolons"
        ));
    }
    Ok(std::array::from_fn(|column| {
        (column < width).then_some(column)
    }))
}
