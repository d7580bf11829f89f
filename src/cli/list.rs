//! `kicklab list`

use serde::Deserialize;
use serde_json::json;

use super::{Report, text};
use crate::scene::EXPERIMENTS;
use crate::{Error, Result};

/// All that is wanted of an experiment's file. Reading the whole scene takes far longer.
#[derive(Deserialize)]
struct Described {
    description: String,
}

pub fn execute(report: &Report) -> Result<()> {
    let describe = |&(name, file): &(&str, &str)| {
        let Described { description } = serde_json::from_str(file)
            .map_err(|error| Error::Failed(format!("{name}: {error}")))?;
        Ok(vec![name.to_owned(), description])
    };
    let rows = EXPERIMENTS
        .iter()
        .map(describe)
        .collect::<Result<Vec<_>>>()?;
    let json: Vec<_> = rows
        .iter()
        .map(|row| json!({ "name": row[0], "description": row[1] }))
        .collect();
    report.print(&json, || {
        text::table(&["experiment", "what to look for"], rows)
    })
}
