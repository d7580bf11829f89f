//! A ball's track, as video tools and spreadsheets save it.

mod axes;
mod columns;
mod units;

use super::{Reading, Up};
use crate::error::bad_input;
use crate::scene::spreadsheet::Spreadsheet;
use crate::scene::spreadsheet::heading::{Heading, headings};
use crate::{Result, Vec3};
use columns::{NAME_THEM, is_header, is_numbers};
use units::Origin;

/// How many rows a preview shows.
const PREVIEW_ROWS: usize = 4;
/// Kinovea cuts its clock's times to this, s.
const HUNDREDTH: f64 = 0.01;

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

/// The top of a table, and what was made of it, as far as the reading got.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Preview {
    /// Of all its columns; their numbers if it has no header.
    pub headings: Vec<String>,
    /// The first few.
    pub rows: Vec<Vec<String>>,
    /// Those of t, x, y and z, from 0.
    pub columns: [Option<usize>; 4],
    /// Of the positions.
    pub length_unit: Option<String>,
    /// Of the times.
    pub time_unit: Option<String>,
    /// The upward axis.
    pub up: Option<Up>,
}

/// A line's number, and its t, x, y and z in SI. An axis that the track lacks is 0.
type Row = (usize, [f64; 4]);

/// Makes sure that the first of the unnamed columns can be the time.
fn check_clock(rows: &[Row]) -> Result<()> {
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
    Ok(())
}

/// The table in `text`, and a heading for each of its columns.
fn find_table(text: &str, reading: &Reading) -> Result<(Spreadsheet, Vec<Heading>)> {
    let mut spreadsheet = Spreadsheet::find(text, is_header, is_numbers).ok_or_else(|| {
        bad_input!(
            "there is no table of numbers; give a time and a position on each line, and {NAME_THEM}"
        )
    })?;
    if !reading.columns.is_empty() {
        spreadsheet.take_line_above_as_header();
    }
    let mut found = headings(&mut spreadsheet);
    if found.is_empty() {
        let width = spreadsheet
            .body()
            .next()
            .map_or(0, |(_, cells)| cells.len());
        found = (1..=width)
            .map(|number| Heading::new(&number.to_string()))
            .collect();
    }
    Ok((spreadsheet, found))
}

/// Also fills in the `preview`, whether or not the track can be read.
pub(super) fn parse(text: &str, reading: &Reading, preview: &mut Preview) -> Result<Track> {
    let (mut spreadsheet, headings) = find_table(text, reading)?;
    let (is_named, is_picked) = (!spreadsheet.header.is_empty(), !reading.columns.is_empty());
    preview.headings = headings
        .iter()
        .map(|heading| heading.text.clone())
        .collect();
    let rows = spreadsheet.body().take(PREVIEW_ROWS);
    preview.rows = rows
        .map(|(_, cells)| cells.iter().map(String::from).collect())
        .collect();

    let in_header =
        |error: crate::Error| error.within(format_args!("line {}", spreadsheet.header_line));
    preview.columns = match (is_picked, is_named) {
        (true, _) => columns::picked(&reading.columns, &headings, headings.len())?,
        (false, true) => columns::named(&headings).map_err(in_header)?,
        (false, false) => columns::unnamed(&spreadsheet)?,
    };
    let [Some(time), positions @ ..] = preview.columns else {
        return Err(bad_input!("there is no time; {NAME_THEM}"));
    };
    let origin = Origin::of(&spreadsheet, &headings);
    let time_unit = units::time_unit(&headings[time], reading).map_err(in_header)?;
    preview.time_unit = Some(
        time_unit
            .as_ref()
            .map_or("s".into(), |(name, _)| name.clone()),
    );
    let of_positions = Vec::from_iter(positions.iter().flatten().map(|&column| &headings[column]));
    let length_units = origin.length_units(&of_positions, reading)?;
    let first_unit = length_units.iter().flatten().next();
    preview.length_unit = Some(first_unit.map_or("m".into(), |(name, _)| name.clone()));

    let mut notices = Vec::new();
    let overruled = of_positions
        .iter()
        .filter_map(|heading| heading.unit.as_deref())
        .find(|own| reading.length_unit.is_some_and(|given| given != *own));
    notices.extend(overruled.map(|own| format!("the file's own unit, {own}, was overruled")));
    let mut lengths = length_units.iter().flatten().map(|(_, size)| *size);
    let mut sizes = [time_unit.as_ref().map_or(1.0, |(_, size)| *size); 4];
    for (size, _) in sizes[1..]
        .iter_mut()
        .zip(positions)
        .filter(|(_, column)| column.is_some())
    {
        *size = lengths.next().unwrap_or(1.0);
    }
    spreadsheet.has_hundredths = origin.is_kinovea;
    let mut rows = read_rows(&spreadsheet, preview.columns, sizes, &mut notices)?;
    if !is_named && !is_picked {
        check_clock(&rows)?;
        let names = if positions[2].is_some() {
            "t, x, y, z"
        } else {
            "t, x, y"
        };
        let units = if length_units.is_none() && time_unit.is_none() {
            ", in seconds and metres"
        } else {
            ""
        };
        notices.push(format!(
            "there is no header, so the columns were read as {names}{units}"
        ));
    }
    let is_whole = rows.len() > 2 && rows.iter().all(|(_, row)| row[0].fract() == 0.0);
    if time_unit.is_none() && is_whole {
        return Err(bad_input!(
            "the times are whole numbers, which could be frames or milliseconds; give their unit, as in --unit ms, or `t (s)` in a header"
        ));
    }
    let is_clock = preview
        .rows
        .first()
        .and_then(|cells| cells.get(time))
        .is_some_and(|cell| cell.contains(':'));
    if origin.is_kinovea && is_clock && even_out(&mut rows) {
        notices.push("Kinovea's clock rounds its times, so they were spaced evenly".into());
    }

    let (mut samples, has) = (
        in_time_order(rows)?,
        positions.map(|column| column.is_some()),
    );
    if length_units.is_none() {
        axes::check_speed(&samples)?;
    }
    let up = reading
        .up
        .map_or_else(|| axes::usual_up(&samples, has), Ok)?;
    if !has[up.axis()] && has.iter().filter(|has| **has).count() > 1 {
        return Err(bad_input!(
            "--up is {}, and the track has no such axis",
            up.word()
        ));
    }
    preview.up = Some(up);
    samples
        .iter_mut()
        .for_each(|sample| sample.position = axes::in_scene(sample.position, has, up));
    Ok(Track {
        samples,
        is_flat: has != [true; 3],
        notices,
    })
}

/// The lines that have a number in each of the `columns`, each times its unit's size.
fn read_rows(
    spreadsheet: &Spreadsheet,
    columns: columns::Columns,
    sizes: [f64; 4],
    notices: &mut Vec<String>,
) -> Result<Vec<Row>> {
    let (places, columns): (Vec<usize>, Vec<usize>) = (0..4)
        .filter_map(|place| Some((place, columns[place]?)))
        .unzip();
    let (mut rows, mut gaps) = (Vec::new(), 0);
    spreadsheet.read(&columns, true, |line, values| {
        let mut row = [0.0; 4];
        for (&place, value) in places.iter().zip(values) {
            let Some(value) = value else {
                gaps += 1;
                return Ok(());
            };
            row[place] = value * sizes[place];
        }
        rows.push((line, row));
        Ok(())
    })?;
    notices.extend((gaps > 0).then(|| format!("rows with an empty cell were left out: {gaps}")));
    Ok(rows)
}

/// Puts the times on the straight line through them, if they are off it only by rounding.
fn even_out(rows: &mut [Row]) -> bool {
    let count = rows.len() as f64;
    let from_middle = |index: usize| index as f64 - (count - 1.0) / 2.0;
    let times = || rows.iter().map(|(_, row)| row[0]).enumerate();
    let mean = times().map(|(_, t)| t).sum::<f64>() / count;
    let interval = times()
        .map(|(index, t)| from_middle(index) * t)
        .sum::<f64>()
        / (count * (count * count - 1.0) / 12.0);
    let even = |index: usize| mean + interval * from_middle(index);
    let most = times()
        .map(|(index, t)| (t - even(index)).abs())
        .fold(0.0, f64::max);
    let is_rounded = interval > 0.0 && (1e-6..0.75 * HUNDREDTH.min(interval)).contains(&most);
    if is_rounded {
        rows.iter_mut()
            .enumerate()
            .for_each(|(index, (_, row))| row[0] = even(index));
    }
    is_rounded
}

fn in_time_order(mut rows: Vec<Row>) -> Result<Vec<Sample>> {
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
    let sample = |&(_, [t, x, y, z]): &Row| Sample {
        t,
        position: Vec3::new(x, y, z),
    };
    Ok(rows.iter().map(sample).collect())
}
