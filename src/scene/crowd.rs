//! Spreads `crowd.balls` over a table.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{List, Settings, Stream};
use crate::error::bad_input;
use crate::physics::Motion;
use crate::{Result, Vec3};

impl Settings {
    /// Adds `crowd.balls` in staggered rows, as far apart as lets them all fit.
    pub(super) fn add_crowd(&self, balls: &mut Vec<Motion>) -> Result<()> {
        let (count, diameter) = (self.crowd.balls as usize, 2.0 * self.ball.radius);
        let Some(table) = self.venue.cue_table().filter(|_| count > 0) else {
            return Ok(());
        };
        List::Others.check_count(balls.len() - 1 + count)?;
        let [width, length] = table.half_size.map(|half| 2.0 * half - 1.02 * diameter);
        let places = |spacing: f64| -> Vec<Vec3> {
            let row_spacing = spacing * 0.75f64.sqrt();
            let row = |row: usize| {
                let (stagger, y) = (
                    (row % 2) as f64 * spacing / 2.0,
                    row as f64 * row_spacing - length / 2.0,
                );
                let across = (0..)
                    .map(move |column| stagger + f64::from(column) * spacing)
                    .take_while(move |x| *x <= width);
                across.map(move |x| Vec3::new(x - width / 2.0, y, self.ball.radius))
            };
            let is_free = |place: &Vec3| {
                balls
                    .iter()
                    .all(|ball| (ball.position - place).norm() > diameter)
            };
            (0..=(length / row_spacing) as usize)
                .flat_map(row)
                .filter(is_free)
                .take(count)
                .collect()
        };
        let spacings = std::iter::successors(
            Some((3.0 * width * length / count as f64).sqrt()),
            |spacing| Some(spacing * 0.99),
        );
        let places = spacings
            .take_while(|spacing| *spacing > diameter)
            .map(places)
            .find(|places| places.len() == count);
        let places = places.ok_or_else(|| {
            bad_input!(
                "{count} more balls do not fit on the table; lower `crowd.balls` or `ball.radius`"
            )
        })?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(Stream::Crowd as u64);
        balls.extend(places.into_iter().map(|position| {
            let velocity =
                crate::physics::axes(TAU * random.random::<f64>(), 0.0)[0] * self.crowd.speed;
            Motion {
                position,
                velocity,
                ..Motion::default()
            }
        }));
        Ok(())
    }
}
