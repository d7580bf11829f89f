//! The sliders' ranges, for the ball and the venue in hand.

use super::{Range, Settings};
use crate::sport::Sport;

impl Settings {
    /// What is worth dragging through for `key`, where that is `usual` for a football on a pitch.
    pub fn slider(&self, key: &str, usual: Range) -> Range {
        let (sport, size) = (
            self.ball.preset.sport(),
            self.venue
                .court()
                .map(|court| court.half_size.map(|half| 1.3 * half)),
        );
        let size = size.or(self.venue.cue_table().map(|table| table.half_size));
        let of_ball = |[football, table_tennis, tennis, cue]: [Range; 4]| match sport {
            Sport::TableTennis => table_tennis,
            Sport::Tennis => tennis,
            Sport::Pool | Sport::Snooker => cue,
            _ => football,
        };
        // An item's place has the launch's range.
        let key =
            match super::List::split(key).and_then(|(.., rest)| rest.strip_prefix(".position")) {
                Some(axis) => &format!("launch.position{axis}"),
                None => key,
            };
        match (key, size) {
            ("launch.position.x", Some([x, _])) => [-x, x],
            ("launch.position.y", Some([_, y])) => [-y, y],
            ("launch.position.z" | "launch.clearance", Some([x, _])) => [0.0, x.min(3.0)],
            ("launch.azimuth_deg" | "striker.azimuth_deg", Some(_)) => [-180.0, 180.0],
            ("launch.speed" | "striker.speed", _) => {
                of_ball([usual, [0.0, 25.0], [0.0, 65.0], [0.0, 12.0]])
            }
            ("ball.mass", _) => of_ball([usual, [0.002, 0.004], [0.04, 0.08], [0.1, 0.25]]),
            ("ball.radius", _) => of_ball([usual, [0.015, 0.025], [0.025, 0.04], [0.02, 0.035]]),
            ("striker.offset_side" | "striker.offset_up", _) => {
                of_ball([usual, [-0.01, 0.01], [-0.03, 0.03], [-0.0145, 0.0145]])
            }
            _ if key.starts_with("launch.") && key.ends_with("spin_rps") => {
                of_ball([usual, [-120.0, 120.0], [-70.0, 70.0], [-25.0, 25.0]])
            }
            _ => usual,
        }
    }
}
