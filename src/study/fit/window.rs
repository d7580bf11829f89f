//! Picks the samples of a track that are fitted.

use super::Fit;
use super::contacts::Cut;
use super::guess;
use crate::Result;
use crate::error::bad_input;
use crate::record::import::{Sample, Track};

/// A longer track is thinned evenly to this many points.
const MOST_SAMPLES: usize = 4000;
/// s
const LONGEST_TRACK: f64 = 120.0;

/// The part of a track that was asked for.
pub struct Window {
    /// With their times from the first.
    pub samples: Vec<Sample>,
    /// The track's own time then, s.
    pub start: f64,
    /// How many samples the fit takes.
    pub least: usize,
}

pub fn window(fit: &Fit, track: &Track, notices: &mut Vec<String>) -> Result<Window> {
    let times =
        fit.from.unwrap_or(f64::NEG_INFINITY) - 1e-3..=fit.to.unwrap_or(f64::INFINITY) + 1e-3;
    let mut chosen: Vec<Sample> = track
        .samples
        .iter()
        .filter(|sample| times.contains(&sample.t))
        .copied()
        .collect();
    let strays = guess::strays(&chosen);
    chosen.retain(|sample| strays.binary_search_by(|t| t.total_cmp(&sample.t)).is_err());
    notices.extend(strays.first().map(|first| {
        format!(
            "points far off the path were left out: {}, the first at t = {first} s",
            strays.len()
        )
    }));
    let least = 5 + fit.free.len() / 2;
    if chosen.len() < least {
        let whole = track
            .samples
            .first()
            .zip(track.samples.last())
            .map(|(first, last)| format!("; the track runs from {} to {} s", first.t, last.t));
        return Err(bad_input!(
            "there are {} points to fit, and it takes at least {least}{}",
            chosen.len(),
            whole
                .into_iter()
                .chain(notices.iter().map(|notice| format!("; {notice}")))
                .collect::<String>()
        ));
    }
    let (start, stride) = (chosen[0].t, chosen.len().div_ceil(MOST_SAMPLES));
    if chosen[chosen.len() - 1].t - start > LONGEST_TRACK {
        return Err(bad_input!(
            "the track lasts over {LONGEST_TRACK} s; pick one flight with --from and --to, or if its times are not seconds put their unit in the header"
        ));
    }
    notices.extend((stride > 1).then(|| format!("one point in every {stride} was used")));
    notices.extend(
        (start != 0.0).then(|| format!("the launch is the track's point at t = {start} s")),
    );
    let from_start = |sample: &Sample| Sample {
        t: sample.t - start,
        ..*sample
    };
    Ok(Window {
        samples: chosen.iter().step_by(stride).map(from_start).collect(),
        start,
        least,
    })
}

impl Window {
    /// The samples before a `cut`, if they are enough.
    pub fn before(&self, cut: Option<Cut>) -> Result<&[Sample]> {
        match cut {
            Some(cut) if cut.count < self.least => Err(bad_input!(
                "{}, with too few points before it to fit; pick a flight after it with --from",
                self.contact_at(cut)
            )),
            Some(cut) => Ok(&self.samples[..cut.count]),
            None => Ok(&self.samples),
        }
    }

    fn contact_at(&self, Cut { count, ending }: Cut) -> String {
        let t = self.start + self.samples[count.max(1) - 1].t;
        format!("just after t = {t:.3} s {}", ending.wording())
    }

    pub fn why_it_ends(&self, cut: Cut) -> String {
        format!(
            "{}, so the fit ends there; use --from for the rest",
            self.contact_at(cut)
        )
    }
}
