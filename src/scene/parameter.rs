//! One row of the parameter table.

use serde_json::{Value, json};

use super::implied::Cause;
use super::table::{Owner, Section};
use super::{Key, Kind, List, Need, PARAMETERS};
use crate::Result;
use crate::error::bad_input;

/// The names of a vector's parts.
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// A value that a scene can set.
#[derive(Debug)]
pub struct Parameter {
    /// Its dotted path in a scene, with `N` for the index of an item.
    pub key: &'static str,
    /// Empty if it has none.
    pub unit: &'static str,
    /// A sentence or two.
    pub meaning: &'static str,
    /// What it holds, with its limits.
    pub kind: Kind,
    /// When a change acts.
    pub effect: Effect,
    /// All of these must hold for it to matter.
    pub needs: &'static [Need],
    /// Its value where nothing sets or implies it.
    pub default: Value,
    pub(super) cause: Option<Cause>,
    pub(super) section: &'static Section,
    /// Its number in its section's group.
    pub(super) row: usize,
}

/// When a change to a parameter acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// At once, in the middle of a run.
    Live,
    /// From the start of a new run.
    Restart,
}

impl Parameter {
    /// Those that are no item's.
    pub fn plain() -> impl Iterator<Item = &'static Self> {
        PARAMETERS
            .iter()
            .filter(|parameter| parameter.list().is_none())
    }

    /// The list whose items have it.
    pub fn list(&self) -> Option<List> {
        match self.section.owner {
            Owner::Item(list) => Some(list),
            Owner::OtherBall => Some(List::Others),
            _ => None,
        }
    }

    /// Its key in the item at `index`. Give 0 for a parameter that is no item's.
    pub fn at(&'static self, index: usize) -> Key {
        Key {
            parameter: self,
            index,
            corner: None,
            axis: None,
        }
    }

    /// Its key without the list and the index.
    pub fn own_key(&self) -> &'static str {
        &self.key[self
            .list()
            .map_or(0, |list| list.word().len() + ".N.".len())..]
    }

    /// The unit of the one that `key` names; empty if there is none.
    pub(crate) fn unit_of(key: &str) -> &'static str {
        Key::known(key).map_or("", |key| key.parameter.unit)
    }

    /// The row as `kicklab params --json` prints it.
    pub fn to_json(&self) -> Value {
        json!({
            "key": self.key,
            "unit": self.unit,
            "default": self.default,
            "range": self.kind.limits(),
            "choices": if let Kind::Choice(words) = self.kind { Some(words) } else { None },
            "takes": self.kind.describe(),
            "live": self.effect == Effect::Live,
            "needs": self.needs.iter().map(|need| need.wording()).collect::<Vec<_>>(),
            "meaning": self.meaning,
        })
    }
}

/// Whether setting the key `later` leaves nothing of the value that `earlier` was given.
pub fn replaces(later: &str, earlier: &str) -> bool {
    let is_part = earlier
        .strip_prefix(later)
        .is_some_and(|rest| rest.starts_with('.'));
    later == earlier
        || is_part
        || matches!(
            (later, earlier),
            ("launch.position" | "launch.position.z", "launch.clearance")
                | ("launch.clearance", "launch.position.z")
        )
}

/// Makes sure that none of the varied `keys` replaces one before it.
pub(crate) fn check_distinct(keys: &[&str]) -> Result<()> {
    for (place, later) in keys.iter().enumerate() {
        match keys[..place]
            .iter()
            .find(|earlier| replaces(later, earlier))
        {
            Some(earlier) if earlier == later => {
                return Err(bad_input!("`{later}` is varied twice; keep one"));
            }
            Some(earlier) => {
                return Err(bad_input!(
                    "`{later}` replaces `{earlier}` in every run; vary one of them"
                ));
            }
            None => {}
        }
    }
    Ok(())
}

/// Asks whether the likeliest of `known` was meant by `typed`, if any is like it.
pub(super) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        strsim::sorensen_dice(&typed, name)
            + strsim::normalized_damerau_levenshtein(&typed, name) / 2.0
    };
    let likeliest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    likeliest
        .filter(|name| likeness(name) > 0.6)
        .map(|name| format!("did you mean `{name}`? "))
        .unwrap_or_default()
}
