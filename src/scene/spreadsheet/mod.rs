//! Reads columns of numbers from a table as a spreadsheet saves it: commas, semicolons or
//! tabs, decimal points or commas, with titles above and empty rows between.

pub mod heading;
pub mod source;
mod tracker_project;
mod workbook;

use csv::StringRecord;

use crate::Result;
use crate::error::bad_input;

/// The header is among this many lines from the top.
const HEADER_SEARCH: usize = 100;
const DELIMITERS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
/// What programs write where a value is missing, in lower case.
const MISSING: [&str; 7] = ["", "nan", "na", "n/a", "#n/a", "null", "-"];

/// A table whose header has been found.
pub struct Spreadsheet {
    text: String,
    delimiter: u8,
    /// Empty if there is none.
    pub header: StringRecord,
    /// The last line above the numbers, from 1.
    pub header_line: usize,
    /// Whether a clock's fourth part is the seconds' decimals, as in Kinovea, and no count of frames.
    pub has_hundredths: bool,
}

impl Spreadsheet {
    /// Finds the first line that `is_header`, under the first delimiter that gives one. Failing
    /// that, the first line that `is_body`.
    pub fn find(
        text: &str,
        is_header: impl Fn(&StringRecord) -> bool,
        is_body: impl Fn(&StringRecord) -> bool,
    ) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let search = |test: &dyn Fn(&StringRecord) -> bool| {
            DELIMITERS.into_iter().find_map(|delimiter| {
                Some((
                    delimiter,
                    cells(&text, delimiter)
                        .take(HEADER_SEARCH)
                        .find(|(_, cells)| test(cells))?,
                ))
            })
        };
        let headless = || {
            search(&is_body)
                .map(|(delimiter, (line, _))| (delimiter, (line - 1, StringRecord::new())))
        };
        let (delimiter, (header_line, header)) = search(&is_header).or_else(headless)?;
        Some(Self {
            text,
            delimiter,
            header,
            header_line,
            has_hundredths: false,
        })
    }

    /// The text above the header, or above the numbers if there is none.
    pub fn titles(&self) -> String {
        let is_title = |(line, cells): &(usize, StringRecord)| {
            *line <= self.header_line && *cells != self.header
        };
        let titles = self.lines().take_while(is_title);
        titles
            .map(|(_, cells)| Vec::from_iter(&cells).join(" ") + "\n")
            .collect()
    }

    /// Where no header was found, takes the last line above the numbers as one, if it is as wide.
    pub fn take_line_above_as_header(&mut self) {
        let width = self.body().next().map(|(_, cells)| cells.len());
        let above = self
            .lines()
            .take_while(|(line, _)| *line <= self.header_line)
            .last();
        if let Some((_, cells)) =
            above.filter(|(_, cells)| self.header.is_empty() && Some(cells.len()) == width)
        {
            self.header = cells;
        }
    }

    /// Every line that holds anything, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        cells(&self.text, self.delimiter)
    }

    /// The lines under the header, but for comments and repeats of it.
    pub fn body(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        self.lines().filter(|(line, cells)| {
            *line > self.header_line && *cells != self.header && !is_comment(cells)
        })
    }

    /// Shows `visit` each line's number and its values in `columns`, `None` where one is missing
    /// and it `allows_gaps`.
    pub fn read(
        &self,
        columns: &[usize],
        allows_gaps: bool,
        mut visit: impl FnMut(usize, &[Option<f64>]) -> Result<()>,
    ) -> Result<()> {
        let (mut decimal_mark, mut numbers, mut width) = (None, Vec::new(), self.header.len());
        for (line, cells) in self.body() {
            if width == 0 {
                width = cells.len();
            }
            if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
                return Err(bad_input!(
                    "line {line} has more cells than the header; with decimal commas, part the cells by semicolons"
                ));
            }
            numbers.clear();
            for &column in columns {
                let cell = cells.get(column).unwrap_or_default();
                if let Some(mark) = cell
                    .chars()
                    .find(|letter| matches!(letter, '.' | ','))
                    .filter(|mark| decimal_mark.get_or_insert(*mark) != mark)
                {
                    return Err(bad_input!(
                        "line {line}: `{cell}` has a `{mark}` where other numbers have the other mark; remove thousands separators"
                    ));
                }
                let parsed = match cell.rsplit_once(':') {
                    Some((clock, decimals))
                        if self.has_hundredths && cell.matches(':').count() == 3 =>
                    {
                        number(&format!("{clock}.{decimals}"))
                    }
                    _ => number(cell),
                };
                if parsed.is_none() && !(allows_gaps && is_missing(cell)) {
                    return Err(self.not_a_number(line, cell, column));
                }
                numbers.push(parsed);
            }
            visit(line, &numbers)?;
        }
        Ok(())
    }

    fn not_a_number(&self, line: usize, cell: &str, column: usize) -> crate::Error {
        let place = self
            .header
            .get(column)
            .map_or(format!("in column {}", column + 1), |name| {
                format!("under `{name}`")
            });
        bad_input!("line {line}: `{cell}` {place} is not a number; correct it or remove the line")
    }
}

/// A spreadsheet's `#DIV/0!` or `#N/A` in the first column is a cell, and starts no comment.
fn is_comment(cells: &StringRecord) -> bool {
    let is_error = cells[0].ends_with(['!', '?']) && !cells[0].contains(' ');
    cells[0].starts_with('#') && !is_missing(&cells[0]) && !is_error
}

fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// A finite number, or a clock time such as 1:02.5 in seconds.
pub fn number(cell: &str) -> Option<f64> {
    let tidied = || {
        let text = cell
            .replace(',', ".")
            .replace('−', "-")
            .replace("×10^", "e")
            .replace(char::is_whitespace, "");
        // A fourth part could be frames or hundredths.
        if text.matches(':').count() > 2 {
            return None;
        }
        let (sign, clock) = text
            .strip_prefix('-')
            .map_or((1.0, text.as_str()), |clock| (-1.0, clock));
        clock.split(':').try_fold(0.0, |sum, part| {
            let part = part
                .parse::<f64>()
                .ok()
                .filter(|part| part.is_sign_positive())?;
            Some(sum * 60.0 + sign * part)
        })
    };
    cell.parse()
        .ok()
        .or_else(tidied)
        .filter(|number| number.is_finite())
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
