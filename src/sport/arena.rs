//! A world with its venue and its people.

use std::ops::{Deref, DerefMut};

use super::referee::Referee;
use super::venue::pitch::Goal;
use super::{Keeper, Outcome, Part, Preset, Venue, keeper};
use crate::physics::solid::Solids;
use crate::physics::{
    Ball, Bounce, Error, Event, EventKind, Model, Motion, Party, Solid, SolidId, State,
};

/// A [`Model`], which it reads as, with what the sport makes of it. The first ball is the launched one.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    model: Model,
    /// Where all this is.
    pub venue: Venue,
    /// What each ball looks like.
    pub presets: Vec<Preset>,
    /// On a pitch.
    pub goal: Option<Goal>,
    /// Who guards it.
    pub keeper: Option<Keeper>,
    /// The blow of the cue or racket that gave the launched ball its motion.
    pub stroke: Option<Bounce>,
    wall: Option<SolidId>,
    striker: Option<SolidId>,
}

/// A [`State`], which it reads as, with what the referee has seen.
#[derive(Debug, Clone, PartialEq)]
pub struct ArenaState {
    state: State,
    referee: Option<Referee>,
    /// When the foot or the head first and last touched the ball, s.
    blow: Option<[f64; 2]>,
    has_struck: bool,
}

impl Arena {
    /// A `model` at a `venue`, with nobody in it but for a wall and a striker that it holds by name.
    pub fn new(model: Model, venue: Venue, presets: Vec<Preset>) -> Self {
        let mut arena = Self {
            model,
            venue,
            presets,
            goal: None,
            keeper: None,
            stroke: None,
            wall: None,
            striker: None,
        };
        arena.find_people();
        arena
    }

    /// The launched ball.
    pub fn ball(&self) -> &Ball {
        &self.model.balls()[0].ball
    }

    /// How it starts.
    pub fn launch(&self) -> &Motion {
        &self.model.balls()[0].motion
    }

    /// The solid that is this `part`.
    pub fn part(&self, part: Part) -> Option<&Solid> {
        self.id_of(part).map(|solid| &self.solids()[solid.0])
    }

    /// The solids that are no part of the venue, in the order of the scene's `solids`.
    pub fn own_solids(&self) -> impl Iterator<Item = SolidId> {
        let is_own = |solid: &usize| Part::named(&self.solids()[*solid].name).is_none();
        (0..self.solids().len()).filter(is_own).map(SolidId)
    }

    /// The foot or the head.
    pub fn striker(&self) -> Option<SolidId> {
        self.striker
    }

    /// As [`Model::start`].
    ///
    /// # Errors
    /// Those of [`Model::start`].
    pub fn start(&self) -> Result<ArenaState, Error> {
        let (mut state, launch) = (self.model.start()?, *self.launch());
        if let Some(stroke) = self.stroke {
            state.record(Event {
                kind: EventKind::Bounce(stroke),
                ball: 0,
                motion: launch,
            });
        }
        let wall = self.wall.map(|wall| &self.solids()[wall.0].shape);
        Ok(ArenaState {
            state,
            referee: (self.goal)
                .map(|goal| Referee::new(goal, wall, launch.position, self.ball().radius)),
            blow: None,
            has_struck: false,
        })
    }

    /// As [`Model::step`]. Then the striker may follow through, the keeper may reach the ball, and the
    /// referee looks on.
    ///
    /// # Errors
    /// Divergence, after which the state is of no use.
    pub fn step(&self, state: &mut ArenaState, end: f64) -> Result<(), Error> {
        let before = *state.motion();
        self.model.step(state, end)?;
        if let Some(striker) = self.striker.filter(|_| !state.has_struck) {
            if state.is_touching(0, Party::Solid(striker.0)) {
                let t = state.time();
                state.blow.get_or_insert([t; 2])[1] = t;
            } else if state.blow.is_some() {
                state.has_struck = true;
                self.model.withdraw_solid(state, striker)?;
            }
        }
        let Some(goal) = &self.goal else {
            return Ok(());
        };
        if self
            .keeper
            .is_some_and(|keeper| keeper.saves(goal, &before, state.motion()))
        {
            keeper::parry(&self.model, state)?;
        }
        if let Some(referee) = &mut state.referee {
            let defenders = self
                .wall
                .map_or(&[][..], |wall| self.solids()[wall.0].shape.pieces());
            referee.watch(before.position, state.state.motion().position, defenders);
        }
        Ok(())
    }

    /// What has become of the shot so far, where there is a goal or a net to play across.
    pub fn outcome(&self, state: &ArenaState, events: &[Event]) -> Option<Outcome> {
        match self.venue.court() {
            Some(court) => court.outcome(self.launch().position, events),
            None => state.referee.map(|referee| referee.outcome(events)),
        }
    }

    /// Leaves the launched ball alone among these `solids`, for a study's trial.
    pub(crate) fn clear_for_trial(&mut self, solids: Vec<Solid>) {
        self.model.balls.truncate(1);
        self.model.nets.clear();
        (self.model.solids, self.keeper) = (Solids::new(solids), None);
        self.find_people();
    }

    pub(crate) fn ball_mut(&mut self) -> &mut Ball {
        std::sync::Arc::make_mut(&mut self.model.balls[0].ball)
    }

    pub(crate) fn launch_mut(&mut self) -> &mut Motion {
        &mut self.model.balls[0].motion
    }

    fn id_of(&self, part: Part) -> Option<SolidId> {
        let is_part = |solid: &Solid| *solid.name == *part.word();
        self.solids().iter().position(is_part).map(SolidId)
    }

    fn find_people(&mut self) {
        self.wall = self.id_of(Part::Wall);
        self.striker = self.id_of(Part::Foot).or_else(|| self.id_of(Part::Head));
    }
}

impl ArenaState {
    /// As [`State::events`]. A contact that begins under a foot or a head is a part of that blow,
    /// and no bounce.
    pub fn events(&self) -> Vec<Event> {
        let mut events = self.state.events();
        events.retain(|event| !self.is_part_of_blow(event));
        events
    }

    /// As [`State::latest_events`], without the same contacts.
    pub fn latest_events(&self) -> impl Iterator<Item = &Event> {
        (self.state.latest_events()).filter(|event| !self.is_part_of_blow(event))
    }

    /// The least gap so far between the launched ball and the wall, m.
    pub fn wall_clearance(&self) -> Option<f64> {
        let clearance = self.referee?.clearance?;
        // The referee looks between steps, and a rigid ball's bounce is within one.
        let is_on_wall =
            |event: &Event| event.ball == 0 && Part::touched_in(event) == Some(Part::Wall);
        Some(if self.latest_events().any(is_on_wall) {
            0.0
        } else {
            clearance
        })
    }

    fn is_part_of_blow(&self, event: &Event) -> bool {
        self.blow.is_some_and(|[first, last]| {
            event.ball == 0
                && Part::touched_in(event) == Some(Part::Ground)
                && (first..=last).contains(&event.arrival().t)
        })
    }
}

macro_rules! reads_as {
    ($($outer:ident.$field:ident: $inner:ident),+) => {$(
        impl Deref for $outer {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.$field
            }
        }

        impl DerefMut for $outer {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.$field
            }
        }
    )+};
}
reads_as!(Arena.model: Model, ArenaState.state: State);
