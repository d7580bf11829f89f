//! A workbook's sheets, as tab-separated text with the sheet's own rows.

use std::fmt::Write;
use std::path::Path;

use calamine::{Data, Reader, Sheets};

use super::source::Table;
use crate::Result;
use crate::error::bad_input;
use crate::scene::file::{DATA_LIMIT, too_large};

const SECONDS_A_DAY: f64 = 86_400.0;

/// A sheet that is being written out, cell by cell in reading order.
#[derive(Default)]
struct Grid {
    text: String,
    /// The row and the column that the text has reached.
    at: (usize, usize),
}

impl Grid {
    fn put(&mut self, (row, column): (usize, usize), value: &Data) -> Result<()> {
        if *value == Data::Empty {
            return Ok(());
        }
        if self.text.len().saturating_add(row).saturating_add(column) as u64 > DATA_LIMIT << 20 {
            return Err(too_large(DATA_LIMIT));
        }
        if row > self.at.0 {
            self.text.extend(std::iter::repeat_n('\n', row - self.at.0));
            self.at = (row, 0);
        }
        self.text
            .extend(std::iter::repeat_n('\t', column.saturating_sub(self.at.1)));
        self.at.1 = column;
        // Writing to a string cannot fail.
        let _ = match value {
            Data::String(text) => self
                .text
                .write_str(&text.replace(['\t', '\n', '\r', '"'], " ")),
            Data::DateTime(time) => write!(self.text, "{}", time.as_f64() * SECONDS_A_DAY),
            value => write!(self.text, "{value}"),
        };
        Ok(())
    }

    fn named(self, name: &str) -> Table {
        Table {
            name: name.into(),
            text: self.text,
        }
    }
}

fn broken(error: impl std::fmt::Display) -> crate::Error {
    bad_input!("this is no workbook that can be read: {error}; save it again, or as CSV")
}

/// Of Excel's formats and OpenDocument.
pub fn sheets(path: &Path) -> Result<Vec<Table>> {
    let mut book = calamine::open_workbook_auto(path).map_err(broken)?;
    let names = Vec::from_iter(
        book.sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone()),
    );
    let sheet = |name: &String| {
        let mut grid = Grid::default();
        if let Sheets::Xlsx(book) = &mut book {
            // Cell by cell, one stray cell far away takes no room for all that lies between.
            let mut cells = book.worksheet_cells_reader(name).map_err(broken)?;
            while let Some(cell) = cells.next_cell().map_err(broken)? {
                let (row, column) = cell.get_position();
                grid.put(
                    (row as usize, column as usize),
                    &cell.get_value().clone().into(),
                )?;
            }
        } else {
            let range = book.worksheet_range(name).map_err(broken)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                grid.put((top as usize + row, left as usize + column), value)?;
            }
        }
        Ok(grid.named(name))
    };
    names.iter().map(sheet).collect()
}

/// Of Excel 2003's XML, which older versions of Kinovea write.
pub fn xml_sheets(text: &str) -> Result<Vec<Table>> {
    const SPREADSHEET: &str = "urn:schemas-microsoft-com:office:spreadsheet";
    let document = roxmltree::Document::parse(text).map_err(broken)?;
    if !document.root_element().has_tag_name("Workbook") {
        return Err(bad_input!(
            "this XML is no Excel workbook; export the track as CSV"
        ));
    }
    let sheet = |sheet: roxmltree::Node| {
        let mut grid = Grid::default();
        for (row, cells) in sheet
            .descendants()
            .filter(|node| node.has_tag_name("Row"))
            .enumerate()
        {
            let mut next = 0usize;
            for cell in cells.children().filter(|node| node.has_tag_name("Cell")) {
                let count = |name| cell.attribute((SPREADSHEET, name))?.parse::<usize>().ok();
                let column = count("Index").map_or(next, |index| index.saturating_sub(1));
                next = column
                    .saturating_add(count("MergeAcross").unwrap_or(0))
                    .saturating_add(1);
                let data = cell.children().find(|node| node.has_tag_name("Data"));
                grid.put(
                    (row, column),
                    &data.and_then(|data| data.text()).unwrap_or_default().into(),
                )?;
            }
        }
        Ok(grid.named(sheet.attribute((SPREADSHEET, "Name")).unwrap_or_default()))
    };
    document
        .descendants()
        .filter(|node| node.has_tag_name("Worksheet"))
        .map(sheet)
        .collect()
}
