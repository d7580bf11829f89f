//! How a sweep varies one key.

use serde_json::{Value, json};

use crate::error::bad_input;
use crate::scene::{Variable, as_typed};
use crate::study::compare::parse_values;
use crate::{Result, Scene};

/// One side of a grid.
#[derive(Debug, Clone)]
pub enum Axis {
    /// This many numbers, evenly from the first to the second.
    Range(Variable, [f64; 2], u64),
    /// These numbers.
    Numbers(Variable, Vec<f64>),
    /// These values of a key that holds no number.
    Words(String, Vec<Value>),
}

/// Normal scatter on one key. A draw past the key's limits is held at them.
#[derive(Debug, Clone)]
pub struct Scatter {
    /// The key.
    pub variable: Variable,
    /// The standard deviation, in its unit.
    pub sd: f64,
}

impl Axis {
    /// From `KEY=LO:HI:N` or `KEY=A,B,...`.
    ///
    /// # Errors
    /// Other text, or a value that the key does not take.
    pub fn parse(text: &str) -> Result<Self> {
        let wrong = || {
            bad_input!(
                "`{text}` is no axis; write KEY=LO:HI:N, as in launch.speed=10:30:5, or KEY=A,B,..."
            )
        };
        let (key, values) = parse_values(text).map_err(|_| wrong())?;
        let check = |value: Value| Scene::try_value(key, value).map(drop);
        if let [Value::String(range)] = &values[..]
            && let parts @ [_, _, ..] = &range.split(':').map(str::trim).collect::<Vec<_>>()[..]
        {
            let variable = Variable::find(key)?;
            let [low, high, count] = parts else {
                return Err(wrong());
            };
            let (Ok(low), Ok(high), Ok(count @ 1.0..)) = (
                low.parse::<f64>(),
                high.parse::<f64>(),
                count.parse::<f64>(),
            ) else {
                return Err(wrong());
            };
            if count.fract() != 0.0 || !(low + high).is_finite() {
                return Err(wrong());
            }
            [low, high]
                .into_iter()
                .try_for_each(|end| check(json!(end)))?;
            if variable.is_whole && ((high - low) / (count - 1.0).max(1.0)).fract() != 0.0 {
                return Err(bad_input!(
                    "`{key}` is a whole number, and {count} even steps from {low} to {high} are not; change N"
                ));
            }
            return Ok(Self::Range(variable, [low, high], count as u64));
        }
        values.iter().cloned().try_for_each(check)?;
        Ok(
            match (
                Variable::find(key),
                values.iter().map(Value::as_f64).collect(),
            ) {
                (Ok(variable), Some(numbers)) => Self::Numbers(variable, numbers),
                _ => Self::Words(key.into(), values),
            },
        )
    }

    /// What it varies.
    pub fn key(&self) -> &str {
        match self {
            Self::Range(variable, ..) | Self::Numbers(variable, _) => &variable.key,
            Self::Words(key, _) => key,
        }
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        match self {
            Self::Range(.., count) => *count,
            Self::Numbers(_, numbers) => numbers.len() as u64,
            Self::Words(_, words) => words.len() as u64,
        }
    }

    /// Its values, if they are not numbers.
    pub fn words(&self) -> Option<&[Value]> {
        if let Self::Words(_, words) = self {
            Some(words)
        } else {
            None
        }
    }

    /// Its value at a `point`, from 0; for words, that place.
    pub fn at(&self, point: u64) -> f64 {
        match self {
            Self::Range(variable, [low, high], count) => {
                let (done, steps) = (point as f64, (count - 1).max(1) as f64);
                variable.legal(rounded((low * (steps - done) + high * done) / steps))
            }
            Self::Numbers(_, numbers) => numbers[point as usize],
            Self::Words(..) => point as f64,
        }
    }

    pub(super) fn set(&self, scene: &mut Scene, point: u64) -> Result<f64> {
        let value = self.at(point);
        match self {
            Self::Range(variable, ..) | Self::Numbers(variable, _) => variable.set(scene, value),
            Self::Words(key, words) => scene.set(key, words[point as usize].clone())?,
        }
        Ok(value)
    }

    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Range(_, [low, high], count) => {
                json!({ "key": self.key(), "from": low, "to": high, "count": count })
            }
            Self::Numbers(_, numbers) => json!({ "key": self.key(), "values": numbers }),
            Self::Words(key, words) => {
                let contents = |word: &Value| {
                    Some((as_typed(word), Scene::try_value(key, word.clone()).ok()??))
                };
                let files: serde_json::Map<_, _> = words.iter().filter_map(contents).collect();
                json!({ "key": key, "values": words, "files": files })
            }
        }
    }
}

/// Takes the rounding error off a grid point, so that 0.7 is written as 0.7.
fn rounded(number: f64) -> f64 {
    let short = (number * 1e9).round() / 1e9;
    if (short - number).abs() <= 4.0 * f64::EPSILON * number.abs().max(1.0) {
        short
    } else {
        number
    }
}

impl Scatter {
    /// From `KEY=SD`.
    ///
    /// # Errors
    /// Other text, or a key that is no number.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = text
            .split_once('=')
            .and_then(|(key, sd)| Some((key.trim(), sd.trim().parse::<f64>().ok()?)));
        let (key, sd) = parts
            .filter(|(_, sd)| *sd >= 0.0 && sd.is_finite())
            .ok_or_else(|| {
                bad_input!(
                    "`{text}` is no scatter; write KEY=SD, with 0 or more, as in launch.speed=1.5"
                )
            })?;
        Ok(Self {
            variable: Variable::find(key)?,
            sd,
        })
    }
}
