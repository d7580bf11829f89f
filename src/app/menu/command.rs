//! The command line that repeats what is on screen.

use crate::Scene;
use crate::app::Session;
use crate::scene::{EXPERIMENTS, as_typed};

/// It starts from a built-in experiment, so it needs no file.
pub fn command_line(session: &Session) -> String {
    let name = session.document().now().name.as_str();
    let name = if EXPERIMENTS.iter().any(|(known, _)| *known == name) {
        name
    } else {
        EXPERIMENTS[0].0
    };
    let mut words = vec![
        "kicklab".into(),
        if session.comparison().is_some() {
            "compare"
        } else {
            "run"
        }
        .into(),
        name.to_owned(),
    ];
    if let Some((key, values)) = session.comparison() {
        words.extend([
            "--vary".into(),
            format!(
                "{key}={}",
                values.iter().map(as_typed).collect::<Vec<_>>().join(",")
            ),
        ]);
    }
    let assignments = session
        .scene_to_save()
        .assignments_from(&Scene::experiment(name).unwrap_or_default());
    words.extend(
        assignments
            .into_iter()
            .flat_map(|assignment| ["--set".into(), assignment]),
    );
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
