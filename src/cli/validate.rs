//! `kicklab validate`

use serde_json::json;

use super::Report;
use super::text::{figures, fixed, table};
use crate::study::validate::{Evidence, Figure, Verdict, validate};
use crate::{Error, Result};

pub fn execute(report: &Report) -> Result<()> {
    let found = validate()?;
    let count = |verdict| {
        found
            .iter()
            .filter(|figure| figure.verdict == verdict)
            .count()
    };
    let (met, missed, shown) = (
        count(Verdict::Met),
        count(Verdict::Missed),
        count(Verdict::Shown),
    );
    report.print(&json!({ "met": met, "missed": missed, "shown": shown, "figures": found }), || {
        let header = ["figure", "source gives", "kicklab accepts", "kicklab gives", "unit", "verdict", "kind", "source"];
        let rows = table(&header, found.iter().map(row));
        let predictions = found.iter().filter(|figure| figure.kind == Evidence::Prediction).count();
        format!("{rows}\n{met} met, {missed} missed, {shown} shown for context. Only the {predictions} predictions test the model: a fit shows only that a default was fitted to it. A range under \"kicklab accepts\" is kicklab's own.\n")
    })?;
    if missed == 0 {
        Ok(())
    } else {
        Err(Error::Failed(format!(
            "{missed} of the figures were missed"
        )))
    }
}

fn range(ends: [f64; 2]) -> String {
    let [low, high] = ends.map(|end| {
        fixed(end, 3)
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    });
    if low == high {
        low
    } else {
        format!("{low} to {high}")
    }
}

fn row(figure: &Figure) -> Vec<String> {
    let own =
        Some([figure.low, figure.high]).filter(|accepted| Some(*accepted) != figure.reference);
    vec![
        figure.name.clone(),
        figure.reference.map(range).unwrap_or_default(),
        own.map(range).unwrap_or_default(),
        figures(figure.simulated),
        figure.unit.into(),
        figure.verdict.word().into(),
        figure.kind.word().into(),
        figure.source.into(),
    ]
}
