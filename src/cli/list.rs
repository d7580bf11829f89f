//! `kicklab list`

use serde_json::json;

use super::{Report, text};
use crate::scene::EXPERIMENTS;
use crate::{Result, Scene};

pub fn execute(report: &Report) -> Result<()> {
    let describe =
        |&(name, _): &(&str, &str)| Ok(vec![name.to_owned(), Scene::experiment(name)?.description]);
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
