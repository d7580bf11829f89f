//! Reads columns of numbers from a table as a spreadsheet saves it: commas, semicolons or
//! tabs, decimal points or commas, with titles above and empty rows between.

use crate::Result;
use crate::error::bad_input;

/// The header is among this many lines from the top.
const HEADER_SEARCH: usize = 100;

/// The numbers of the wanted columns in one line.
pub struct Row<const N: usize> {
    /// From 1.
    pub line: usize,
    pub numbers: [f64; N],
}

/// Reads a column for each list of `wanted` names. Headers are compared by their letters and
/// digits alone, in lower case. Returns which name each column went by, and the rows.
pub fn read<const N: usize>(text: &str, wanted: [&[&str]; N]) -> Result<([usize; N], Vec<Row<N>>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for delimiter in [b'\t', b';', b',', b'|', b' '] {
        let mut lines = cells(&text, delimiter);
        let header = lines
            .by_ref()
            .take(HEADER_SEARCH)
            .find_map(|(line, cells)| Some((line, columns(&cells, wanted)?, cells)));
        if let Some((line, columns, header)) = header {
            if let Some(twice) = columns
                .iter()
                .map(|(_, index)| &header[*index])
                .find(|name| {
                    header
                        .iter()
                        .filter(|other| plain(other) == plain(name))
                        .count()
                        > 1
                })
            {
                return Err(bad_input!(
                    "line {line}: two columns are named `{twice}`; keep one"
                ));
            }
            return Ok((
                columns.map(|(name, _)| name),
                rows(lines, &header, columns.map(|(_, index)| index))?,
            ));
        }
    }
    let names = wanted.map(|names| format!("`{}`", names.join("` or `")));
    Err(bad_input!(
        "no header row names the columns; add one with {}",
        names.join(", and ")
    ))
}

/// Each line that holds anything, with its number.
fn cells(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // Reading text from memory, with rows of any length, cannot fail.
    reader
        .into_records()
        .flatten()
        .filter_map(move |mut record| {
            // A record's position is before the empty lines that precede it.
            let start = record.position()?;
            let line = start.line() as usize
                + text[start.byte() as usize..]
                    .bytes()
                    .take_while(|&byte| byte == b'\n')
                    .count();
            if delimiter == b' ' {
                record = record.iter().filter(|cell| !cell.is_empty()).collect();
            }
            record
                .iter()
                .any(|cell| !cell.is_empty())
                .then_some((line, record))
        })
}

fn plain(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// For each wanted column, the first of its names that is in `header`, and where.
fn columns<const N: usize>(
    header: &csv::StringRecord,
    wanted: [&[&str]; N],
) -> Option<[(usize, usize); N]> {
    let find = |names: &[&str]| {
        names.iter().enumerate().find_map(|(which, name)| {
            Some((
                which,
                header.iter().position(|cell| plain(cell) == plain(name))?,
            ))
        })
    };
    wanted
        .into_iter()
        .map(find)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn rows<const N: usize>(
    lines: impl Iterator<Item = (usize, csv::StringRecord)>,
    header: &csv::StringRecord,
    columns: [usize; N],
) -> Result<Vec<Row<N>>> {
    let mut rows = Vec::new();
    let mut decimal_mark = None;
    for (line, cells) in lines.filter(|(_, cells)| cells != header && !cells[0].starts_with('#')) {
        if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(bad_input!(
                "line {line} has more cells than the header; with decimal commas, part the cells by semicolons"
            ));
        }
        let mut numbers = [0.0; N];
        for (number, column) in numbers.iter_mut().zip(columns) {
            let (cell, name) = (cells.get(column).unwrap_or_default(), &header[column]);
            if let Some(mark) = cell
                .chars()
                .find(|letter| matches!(letter, '.' | ','))
                .filter(|mark| decimal_mark.get_or_insert(*mark) != mark)
            {
                return Err(bad_input!(
                    "line {line}: `{cell}` has a `{mark}` where other numbers have the other mark; remove thousands separators"
                ));
            }
            let parsed = cell
                .replace(',', ".")
                .replace('−', "-")
                .replace(char::is_whitespace, "")
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite());
            *number = parsed.ok_or_else(|| bad_input!("line {line}: `{cell}` under `{name}` is not a number; correct it or remove the line"))?;
        }
        rows.push(Row { line, numbers });
    }
    Ok(rows)
}
