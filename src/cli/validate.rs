//! `kicklab validate`

use kicklab::study::validate::{Figure, Verdict, validate};
use kicklab::{Error, Result};
use serde_json::json;

use super::Report;
use super::text::{figures, fixed, table};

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
        let rows = table(&["figure", "published", "kicklab", "unit", "verdict", "fitted", "source"], found.iter().map(row));
        format!("{rows}\n{met} met, {missed} missed, {shown} shown for context. Only figures that were not fitted test the model.\n")
    })?;
    if missed == 0 {
        Ok(())
    } else {
        Err(Error::Failed(format!(
            "{missed} of the published figures were missed"
        )))
    }
}

fn row(figure: &Figure) -> Vec<String> {
    let [low, high] = [figure.low, figure.high].map(|end| {
        fixed(end, 3)
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    });
    vec![
        figure.name.clone(),
        if low == high {
            low
        } else {
            format!("{low} to {high}")
        },
        figures(figure.simulated),
        figure.unit.into(),
        figure.verdict.word().into(),
        if figure.fitted { "yes" } else { "no" }.into(),
        figure.source.into(),
    ]
}
