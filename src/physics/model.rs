//! A checked [`Blueprint`], and the state that it starts in.

use std::sync::Arc;

use super::ball::Body;
use super::ball::event_driven::{Engine, Member, Members};
use super::ball::soft::{SoftBall, SoftState};
use super::error::{Error, Result, at_most, finite, not_negative, positive};
use super::event::Log;
use super::net::{MAX_KNOTS, Net, NetSpec};
use super::solid::{SolidState, Solids};
use super::{Blueprint, Environment, Launch, MAX_BALLS, Motion, Solid, State, Symptom};

/// A ball may start this far inside a solid, m: the rounding of a typed position.
const SOLID_TOLERANCE: f64 = 1e-6;
/// It may start inside another by this share of their mean radius: a rack is typed to a few places.
const BALL_TOLERANCE: f64 = 0.004;

/// Lists of balls, solids and nets, checked and made ready. It never changes, and threads can share it.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    pub(crate) environment: Environment,
    pub(crate) balls: Vec<Launch>,
    pub(crate) solids: Solids,
    pub(crate) nets: Vec<Net>,
    pub(crate) step_scale: f64,
    pub(crate) lets_skins_sleep: bool,
}

impl Model {
    /// Checks a `blueprint`, weaves its nets and sorts its solids.
    ///
    /// # Errors
    /// A quantity that means nothing or is past a limit, a ball that has no law for something
    /// else in the world, and a ball that starts inside a ball or a fixed solid.
    pub fn new(blueprint: Blueprint) -> Result<Self> {
        let Blueprint {
            environment,
            balls,
            solids,
            nets,
            step_scale,
            lets_skins_sleep,
        } = blueprint;
        positive("the number of balls", &[balls.len() as f64])?;
        at_most("balls", balls.len(), MAX_BALLS)?;
        positive("the step's scale", &[step_scale])?;
        not_negative("gravity", &[environment.gravity])?;
        finite("the wind", environment.wind.steady.as_slice())?;
        for launch in &balls {
            launch.ball.check()?;
            launch.motion.check("a ball's motion")?;
        }
        solids.iter().try_for_each(Solid::check)?;
        let solids = Solids::new(solids);
        if let Some(movable) = solids.movable.iter().find(|it| it.has_too_stiff_mount()) {
            let solid = solids[movable.index].name;
            return Err(Error::MountTooStiff { solid });
        }
        nets.iter().try_for_each(NetSpec::check)?;
        at_most(
            "knots",
            nets.iter().map(NetSpec::knot_count).sum(),
            MAX_KNOTS,
        )?;
        let floor = solids.floor().map(|(_, level)| level);
        let nets = nets.into_iter().map(|spec| Net::new(spec, floor));
        let model = Self {
            nets: nets.collect(),
            environment,
            balls,
            solids,
            step_scale,
            lets_skins_sleep,
        };
        (0..model.balls.len()).try_for_each(|ball| model.check_company(ball))?;
        Ok(model)
    }

    /// Gravity, air and sensors.
    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// Each ball, and how it starts.
    pub fn balls(&self) -> &[Launch] {
        &self.balls
    }

    /// Each solid, as it starts.
    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    /// Each net.
    pub fn nets(&self) -> &[Net] {
        &self.nets
    }

    /// The first state: the balls pumped and launched, and the nets hanging at rest.
    ///
    /// # Errors
    /// A ball that starts in a net, and a free solid that starts inside another.
    pub fn start(&self) -> Result<State> {
        super::halves::pooled(self.has_halves(), || self.first_state())
    }

    fn first_state(&self) -> Result<State> {
        let t = self.balls[0].motion.t;
        let (mut members, mut soft, mut pumped) = (Vec::new(), Vec::new(), None);
        for (index, launch) in self.balls.iter().enumerate() {
            let (motion, orientation) = (Motion { t, ..launch.motion }, launch.orientation);
            match self.soft_ball(index) {
                Some(ball) => {
                    // Balls of one kind that follow each other are pumped once.
                    let kind = Arc::as_ptr(&launch.ball);
                    pumped.take_if(|(last, _)| *last != kind);
                    let (_, shape) = pumped.get_or_insert_with(|| (kind, ball.pumped()));
                    soft.push(ball.start(index, shape, motion, orientation));
                }
                None => members.push(Member {
                    index,
                    motion,
                    orientation,
                    ..Member::default()
                }),
            }
        }
        let (balls, movable) = (
            (self.balls.len(), self.balls[0].ball.radius),
            &self.solids.movable,
        );
        let mut state = State {
            members: Members::new(members),
            soft,
            solids: (movable.iter())
                .map(|movable| SolidState::new(&self.solids[movable.index], t))
                .collect(),
            nets: (self.nets.iter())
                .map(|net| net.start(&self.environment, balls, movable.len()))
                .collect(),
            contacts: Default::default(),
            log: Log::new(self.balls.len()),
            starting_energy: 0.0,
            steps: 0,
        };
        for (net, hanging) in self.nets.iter().zip(&state.nets) {
            let is_tangled =
                |launch: &Launch| net.overlaps(hanging, launch.motion.position, launch.ball.radius);
            if let Some(ball) = self.balls.iter().position(is_tangled) {
                let net = net.spec().name;
                return Err(Error::StartsInNet { ball, net });
            }
        }
        state.starting_energy = self.energy(&state).total();
        self.survey(&mut state);
        self.check_solids_apart(&state)?;
        Ok(state)
    }

    /// Makes sure that the ball at `index` has a law for all else, and starts clear of it.
    fn check_company(&self, index: usize) -> Result<()> {
        let launch @ Launch { ball, motion, .. } = &self.balls[index];
        let has_company = self.balls.len() > 1 || !self.solids.movable.is_empty();
        if matches!(ball.body, Body::Oval(_)) && has_company {
            return Err(Error::OvalInCompany { ball: index });
        }
        if ball.body.law().is_some_and(|law| !law.is_newtonian()) {
            let no_law = |what| Err(Error::NoLaw { ball: index, what });
            let model = |launch: &Launch| std::mem::discriminant(&launch.ball.body);
            if !self.solids.movable.is_empty() {
                return no_law("a solid that moves");
            }
            // Each ball is compared with its neighbours in the list, and so with all.
            let beside = &self.balls[index.saturating_sub(1)..self.balls.len().min(index + 2)];
            if beside
                .iter()
                .any(|other| model(other) != model(&self.balls[index]))
            {
                return no_law("a ball of another model");
            }
        }
        let (centre, radius) = (motion.position, ball.radius);
        let fixed = (self.solids.near(centre, radius)).map(|piece| {
            (
                piece.solid,
                launch.gap(|point| piece.distance(point)),
                piece.distance(centre).0,
            )
        });
        let movable = self.solids.movable.iter().map(|movable| {
            let solid = &self.solids[movable.index];
            let distance = |point| solid.distance(point);
            (movable.index, launch.gap(distance), distance(centre).0)
        });
        if let Some((solid, gap, far)) = fixed.chain(movable).find(|it| it.1 < -SOLID_TOLERANCE) {
            return Err(Error::StartsInSolid {
                ball: index,
                solid: self.solids[solid].name,
                // Rounded for the message, within the tolerance.
                radius: ((far - gap) * 1e6).round() / 1e6,
            });
        }
        for (other, launch) in self.balls[..index].iter().enumerate() {
            let least_distance = radius + launch.ball.radius;
            let least = least_distance * (1.0 - BALL_TOLERANCE / 2.0);
            if (launch.motion.position - centre).norm_squared() < least * least {
                return Err(Error::StartsInBall {
                    ball: index,
                    other,
                    least_distance,
                });
            }
        }
        Ok(())
    }

    pub(super) fn engine(&self) -> Engine<'_> {
        Engine {
            launches: &self.balls,
            environment: &self.environment,
            solids: &self.solids,
        }
    }

    fn soft_ball(&self, index: usize) -> Option<SoftBall<'_>> {
        let ball = &*self.balls[index].ball;
        Some(SoftBall {
            ball,
            soft: ball.soft()?,
            environment: &self.environment,
            solids: &self.solids,
        })
    }

    #[inline]
    pub(super) fn soft(&self, state: &SoftState) -> SoftBall<'_> {
        let Some(ball) = self.soft_ball(state.index) else {
            unreachable!("a state is only ever stepped by the kind of model that started it")
        };
        ball
    }

    pub(super) fn divergence(&self, t: f64, symptom: Symptom) -> Error {
        Error::Diverged {
            t,
            symptom,
            step_scale: self.step_scale,
        }
    }
}
