//! `kicklab params`

use super::Report;
use crate::Result;
use crate::scene::{Effect, PARAMETERS, Parameter};

pub fn execute(report: &Report) -> Result<()> {
    let json: Vec<_> = PARAMETERS.iter().map(Parameter::to_json).collect();
    report.print(&json, || {
        PARAMETERS
            .iter()
            .map(paragraph)
            .collect::<Vec<_>>()
            .join("\n")
    })
}

fn paragraph(parameter: &Parameter) -> String {
    let Parameter {
        key,
        unit,
        meaning,
        kind,
        effect,
        needs,
        ..
    } = parameter;
    let heading = format!("{key} = {} {unit}", parameter.default);
    let mut facts = vec![format!("Takes {}", kind.describe())];
    facts.extend((*effect == Effect::Live).then(|| "acts live".into()));
    facts.extend(needs.iter().map(|need| format!("needs {}", need.wording())));
    format!(
        "{}\n    {meaning}\n    {}.\n",
        heading.trim_end(),
        facts.join("; ")
    )
}
