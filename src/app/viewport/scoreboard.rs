//! The score of a match, over the view.

use eframe::egui::{self, Rect, RichText, Ui};

use crate::app::paint::{card, run_colour};
use crate::app::words;
use crate::play::Match;
use crate::scene::Venue;

pub fn show(ui: &mut Ui, rect: Rect, played: &Match) {
    let (score, is_table) = (played.score(), played.model().venue == Venue::TableTennis);
    let name = |player: usize| {
        if player == 0 && played.human().is_some() {
            "You"
        } else {
            words::PLAYERS[player]
        }
    };
    card(ui, rect, "score", |ui| {
        egui::Grid::new("score").min_col_width(16.0).show(ui, |ui| {
            for player in 0..2 {
                ui.label(
                    RichText::new(format!(
                        "{}{}",
                        name(player),
                        if score.server() == player { " •" } else { "" }
                    ))
                    .size(16.0)
                    .color(run_colour(player)),
                );
                for count in score
                    .finished
                    .iter()
                    .chain((!is_table).then_some(&score.games))
                {
                    ui.label(RichText::new(count[player].to_string()).size(16.0));
                }
                ui.label(
                    RichText::new(score.called_points(player))
                        .size(16.0)
                        .strong(),
                );
                ui.add(
                    egui::ProgressBar::new(played.players()[player].stamina as f32)
                        .desired_width(36.0)
                        .desired_height(6.0),
                )
                .on_hover_text("Stamina");
                ui.end_row();
            }
        });
        let notes = [
            score
                .winner()
                .map(|winner| format!("Match to {}", name(winner))),
            played.last_call().map(|(call, player)| {
                format!("{}: {}", name(player), call.word().replace('-', " "))
            }),
            score.is_tie_break().then(|| "Tie-break".into()),
            score.is_expedited.then(|| "Expedite".into()),
            played
                .human()
                .and_then(|human| human.miss)
                .map(String::from),
            (played.human().is_some() && played.awaits_serve() && score.server() == 0)
                .then(|| "Space or click to serve".into()),
        ];
        for note in notes.into_iter().flatten() {
            ui.label(note);
        }
        if let Some(human) = played.human() {
            ui.add(
                egui::ProgressBar::new(human.power as f32)
                    .desired_width(130.0)
                    .text("Power"),
            );
        }
    });
}
