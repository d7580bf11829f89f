//! Finds a track's contacts without a model, and tells the ground's from all others.

use super::guess::{self, most_air};
use super::jolts::{Jolt, jolts};
use crate::record::import::Sample;
use crate::scene::{Ground, Settings};

/// Of a ball that bounces, s.
const LONGEST_CONTACT: f64 = 0.02;

/// Why a fit ends before its track does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// Something other than the ground.
    Obstacle,
    /// A bounce that is higher or lower than the ground.
    OtherLevel,
    /// A push from below, with no flight to be seen after it.
    FinalBounce,
    /// The ball falls past the level that it bounced on.
    FallsOff,
    /// A bounce far from any that the scene's ball and surface give.
    UnlikeBounce,
    /// A bounce of a ball that has no smooth law for one.
    ErraticBounce,
    /// A soft ball's contact with an edge, a bar or a small ball.
    CurvedSolid,
    /// More bounces than are fitted one by one.
    LaterBounces,
}

/// How many samples come before something that the fit does not go through.
#[derive(Debug, Clone, Copy)]
pub struct Cut {
    pub count: usize,
    pub ending: Ending,
}

impl Ending {
    pub fn wording(self) -> &'static str {
        match self {
            Self::Obstacle => {
                "the ball meets something that the fit does not model, such as a net, a post, a racket, a foot or another ball"
            }
            Self::OtherLevel => {
                "the ball makes a contact at another height than the ground's, which the fit does not model"
            }
            Self::FinalBounce => "the ball makes a contact that the track shows too little of",
            Self::FallsOff => {
                "the ball falls below the surface that it bounced on, as off a table, toward a contact that the fit does not model"
            }
            Self::UnlikeBounce => {
                "the ball makes a contact that is far from any bounce of the scene's ball on its surface"
            }
            Self::ErraticBounce => {
                "the ball lands, and a contact of a flat or a lattice ball depends on how it lies, which a track does not show"
            }
            Self::CurvedSolid => {
                "the soft ball meets an edge or a curved solid, and is fitted only through contacts with flat faces"
            }
            Self::LaterBounces => {
                "the ball makes one more contact with the ground than is fitted where each bounce has a scatter of its own"
            }
        }
    }
}

/// A bounce on the ground, or off a cushion.
#[derive(Debug, Clone, Copy)]
pub struct Rebound {
    /// How many samples come before it.
    pub count: usize,
    /// The first sample after it.
    pub after: usize,
    /// Of the ball's centre then, m.
    pub height: f64,
}

/// What a track's ball meets.
pub struct Contacts {
    /// Those before the cut.
    pub rebounds: Vec<Rebound>,
    pub cut: Option<Cut>,
}

impl Contacts {
    pub fn of(samples: &[Sample], settings: &Settings) -> Self {
        let jolts = jolts(samples, settings);
        let (mut rebounds, mut cut) = on_the_ground(samples, settings, &jolts);
        let ground = rebounds.first().map(|first| first.height);
        let least = guess::least_move(samples);
        for jolt in &jolts {
            let (within, count) = (&samples[jolt.span.clone()], jolt.span.start() + 1);
            let is_known = |rebound: &Rebound| {
                rebound.count <= *jolt.span.end() && *jolt.span.start() < rebound.after
            };
            let is_hop = ground.is_some_and(|ground| {
                within
                    .iter()
                    .all(|sample| sample.position.z < ground + 3.0 * least)
            });
            if jolt.is_from_below && (is_hop || rebounds.iter().any(is_known)) {
                continue;
            }
            if jolt.is_level && is_at_cushion(within, settings, least) {
                let (after, height) = (*jolt.span.end(), within[0].position.z);
                rebounds.push(Rebound {
                    count,
                    after,
                    height,
                });
            } else if cut.is_none_or(|cut| count <= cut.count) {
                let is_last = jolt.is_from_below && *jolt.span.end() + 3 >= samples.len();
                let ending = if is_last {
                    Ending::FinalBounce
                } else {
                    Ending::Obstacle
                };
                cut = Some(Cut { count, ending });
            }
        }
        if let Some(first) = rebounds.first().filter(|_| ground.is_some()) {
            let fallen = falls_off(samples, first, settings, least);
            cut = [cut, fallen]
                .into_iter()
                .flatten()
                .min_by_key(|cut| cut.count);
        }
        rebounds.retain(|rebound| cut.is_none_or(|cut| rebound.after < cut.count));
        rebounds.sort_by_key(|rebound| rebound.count);
        Self { rebounds, cut }
    }
}

/// The track's lowest points that are bounces on one level, up to the first that is not.
fn on_the_ground(
    samples: &[Sample],
    settings: &Settings,
    jolts: &[Jolt],
) -> (Vec<Rebound>, Option<Cut>) {
    let mut rebounds: Vec<Rebound> = Vec::new();
    for low in guess::low_points(samples) {
        let [before, after] = [&samples[low - 1], &samples[low + 1]];
        let jolt = jolts
            .iter()
            .find(|jolt| *jolt.span.start() <= low + 1 && low <= jolt.span.end() + 1);
        // Backspin can turn a fall into a rise with no contact at all.
        let speed = (after.position - before.position).norm() / (after.t - before.t);
        if jolt.is_none() && most_air(settings, speed) > 2.0 * settings.gravity {
            continue;
        }
        let count = jolt.map_or(low, |jolt| low.min(jolt.span.start() + 1));
        let last = jolt.map_or(low, |jolt| *jolt.span.end()).max(low + 1);
        let rebound = Rebound {
            // A fast camera sees a soft ball sink, well below where it touched.
            height: match samples[last].t - samples[count - 1].t < LONGEST_CONTACT {
                true if last - count > 4 => {
                    samples[count - 1].position.z.min(samples[last].position.z)
                }
                _ => guess::contact_height(samples, low),
            },
            count,
            after: last,
        };
        // The lowest point may fall between two samples, and a soft ball sinks below it.
        let unsure = before.position.z.max(after.position.z) - samples[low].position.z
            + guess::least_move(samples)
            + settings.ball.radius
                * if settings.ball.model.is_soft() {
                    0.7
                } else {
                    0.3
                };
        let heights = samples[..low].iter().map(|sample| sample.position.z);
        let is_on_ground = heights.fold(f64::INFINITY, f64::min) > rebound.height - unsure
            && rebounds
                .first()
                .is_none_or(|first| (rebound.height - first.height).abs() < unsure);
        let ending = match settings.ground.surface {
            Ground::None => Ending::Obstacle,
            _ if !is_on_ground => Ending::OtherLevel,
            _ => {
                rebounds.push(rebound);
                continue;
            }
        };
        return (rebounds, Some(Cut { count, ending }));
    }
    (rebounds, None)
}

/// Where the ball passes the level of its `first` bounce for good, if it does.
fn falls_off(samples: &[Sample], first: &Rebound, settings: &Settings, margin: f64) -> Option<Cut> {
    let is_far_below =
        |sample: &Sample| sample.position.z < first.height - margin - settings.ball.radius;
    let below = first.after + samples[first.after..].iter().position(is_far_below)?;
    let above = samples[..below]
        .iter()
        .rposition(|sample| sample.position.z > first.height + margin)?;
    Some(Cut {
        count: above + 1,
        ending: Ending::FallsOff,
    })
}

/// Whether the ball could have reached a cushion of the scene's table between these samples.
fn is_at_cushion(samples: &[Sample], settings: &Settings, margin: f64) -> bool {
    let Some(table) = settings.venue.cue_table() else {
        return false;
    };
    samples.array_windows().any(|[from, to]| {
        let reach = settings.ball.radius + margin + (to.position - from.position).norm();
        (0..2).any(|axis| table.half_size[axis] - to.position[axis].abs() < reach)
    })
}
