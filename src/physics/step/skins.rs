//! Between two steps: lets the skins sleep that have nothing to do, and wakes the others.

use crate::physics::state::Mover;
use crate::physics::{Model, State};

impl Model {
    pub(super) fn doze_skins(&self, state: &mut State) {
        for place in 0..state.soft.len() {
            if state.soft[place].is_awake() && !self.has_company(state, place) {
                let ball = &mut state.soft[place];
                self.soft(ball).doze(ball, self.step_scale, &mut state.log);
            }
        }
    }

    pub(super) fn rouse_skins(&self, state: &mut State) {
        for place in 0..state.soft.len() {
            if !state.soft[place].is_awake() {
                let has_company = self.has_company(state, place);
                let ball = &mut state.soft[place];
                self.soft(ball).rouse(ball, has_company, self.step_scale);
            }
        }
    }

    /// Whether anything that moves may meet the nodes of the soft ball at `place`.
    fn has_company(&self, state: &State, place: usize) -> bool {
        !self.lets_skins_sleep
            || (state.contacts.near.iter()).any(|pair| pair.contains(&Mover::Soft(place)))
            || self.has_twine_on_skin(state, state.soft[place].index)
    }
}
