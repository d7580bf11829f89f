//! A ball among fixed solids, flown from landing to landing.

use super::deviation::Landing;
use crate::physics::ball::THIN_SHELL;
use crate::physics::{Event, EventKind, Mobility, Motion, Solid};
use crate::scene::BallModel;
use crate::sport::venue::open_ground;
use crate::sport::{Arena, ArenaState};
use crate::{Result, Scene, Vec3};

/// `scene` with a rigid ball that flies and rolls as its shell does.
pub fn stand_in(scene: &Scene) -> Scene {
    let mut rigid = scene.with_rigid_stand_in();
    if scene.settings().ball.model == BallModel::Shell {
        // The value is within the key's limits.
        let _ = rigid.set("ball.inertia", THIN_SHELL);
    }
    rigid
}

/// The scene's `solids`, which are no part of its venue.
pub fn own_solids(model: &Arena) -> impl Iterator<Item = &Solid> {
    model.own_solids().map(|solid| &model.solids()[solid.0])
}

/// The venue's wall, nets and table's edges need not be where the track's were, so there are
/// none. The scene's own fixed solids stay, and so do cushions, as a track on cloth is in its
/// table's axes.
pub fn model_on_open_ground(scene: &Scene) -> Result<Arena> {
    let mut model = scene.settings().to_model_without_net()?;
    model.keeper = None;
    if model.venue.cue_table().is_none() {
        let fixed = own_solids(&model).filter(|solid| solid.mobility == Mobility::Fixed);
        let ground = scene.settings().surface().map(open_ground);
        model.clear_for_trial(ground.into_iter().chain(fixed.cloned()).collect());
    }
    Ok(model)
}

/// A shell's moment of inertia grows by this share for each (rad/s)², so its spin drops at once
/// from that of its launch.
#[derive(Debug, Clone, Copy, Default)]
pub struct Swelling(f64);

impl Swelling {
    /// From two rates of spin, rad/s.
    pub fn that_slows(launched: f64, settled: f64) -> Self {
        Self(((launched / settled - 1.0) / (launched * launched)).max(0.0))
    }

    /// Of the radius, as a share.
    pub fn growth(self, spin: Vec3) -> f64 {
        self.0 * spin.norm_squared()
    }

    /// The spin that a `launched` one settles to.
    pub fn after(self, launched: Vec3) -> Vec3 {
        launched / (1.0 + self.growth(launched))
    }

    /// Nearly the inverse.
    pub fn before(self, settled: Vec3) -> Vec3 {
        settled * (1.0 + self.growth(settled * (1.0 + self.growth(settled))))
    }
}

pub struct Flight {
    model: Arena,
    state: ArenaState,
    /// Of the surface that it last landed on.
    normal: Vec3,
}

impl Flight {
    pub fn new(model: Arena) -> Result<Self> {
        Ok(Self {
            state: model.start()?,
            model,
            normal: Vec3::z(),
        })
    }

    /// Goes on until the time `end`, or stops soon after the first bounce since the launch.
    pub fn next_landing(&mut self, end: f64) -> Result<Option<Landing>> {
        while self.state.time() < end {
            let spin = self.state.motion().spin;
            self.model.step(&mut self.state, end)?;
            let landing = |event: &Event| {
                let EventKind::Bounce(bounce) = event.kind else {
                    return None;
                };
                let arriving = Motion {
                    velocity: bounce.velocity_in,
                    spin,
                    ..event.motion
                };
                let solid = own_solids(&self.model).find(|solid| solid.name == bounce.solid);
                let normal = solid.map_or(Vec3::z(), |it| it.distance(arriving.position).1);
                let motions = [arriving, event.motion];
                Some((
                    Landing::new(&self.model, bounce.solid, normal, motions),
                    normal,
                ))
            };
            if let Some((first, normal)) = self.state.latest_events().filter_map(landing).last() {
                self.normal = normal;
                return Ok(Some(first));
            }
        }
        Ok(None)
    }

    pub fn relaunch(&mut self, motion: Motion) -> Result<()> {
        *self.model.launch_mut() = motion;
        self.state = self.model.start()?;
        Ok(())
    }

    /// Goes on until `t`, through any bounce. A ball that is yet to be relaunched is on the ground.
    pub fn place_at(&mut self, t: f64) -> Result<Vec3> {
        while self.state.time() < t {
            self.model.step(&mut self.state, t)?;
        }
        let now = self.state.motion();
        Ok(now.position
            + (now.velocity - self.normal * self.normal.dot(&now.velocity)) * (t - now.t))
    }
}
