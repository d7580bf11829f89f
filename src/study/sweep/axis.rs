//! How a sweep varies one key.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::error::bad_input;
use crate::scene::{Variable, as_typed};
use crate::study::compare::parse_values;
use crate::{Error, Result, Scene};

/// Of a column's words, no more than this many are tried before the sweep starts.
const MOST_EXAMPLES: usize = 64;

/// One side of a grid. Columns all go through their rows together, as one side, the slowest.
#[derive(Debug, Clone)]
pub enum Axis {
    /// This many numbers, evenly from the first to the second.
    Range(Variable, [f64; 2], u64),
    /// These numbers.
    Numbers(Variable, Vec<f64>),
    /// These values of a key that holds no number.
    Words(String, Vec<Value>),
    /// A number for each row.
    NumberColumn(Variable, Vec<f64>),
    /// The values of a key that holds no number, and each row's place among them.
    WordColumn(String, Vec<Value>, Vec<usize>),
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
        Self::list(key, values)
    }

    /// These `values` of a `key`.
    ///
    /// # Errors
    /// There are none, or the key does not take one of them.
    pub fn list(key: &str, values: Vec<Value>) -> Result<Self> {
        check_some(key, &values)?;
        (values.iter()).try_for_each(|value| Scene::try_value(key, value.clone()).map(drop))?;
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

    /// A column with a value of `key` for each row.
    ///
    /// # Errors
    /// As [`Axis::list`].
    pub fn column(key: &str, values: Vec<Value>) -> Result<Self> {
        if let Some(numbers) = values.iter().map(Value::as_f64).collect() {
            return Self::number_column(key, numbers);
        }
        let (mut words, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::new());
        for (row, value) in values.into_iter().enumerate() {
            let place = *known.entry(value.to_string()).or_insert(words.len());
            if place == words.len() {
                Scene::try_value(key, value.clone()).map_err(|error| in_row(error, row))?;
                words.push(value);
            }
            places.push(place);
        }
        Ok(Self::WordColumn(key.into(), words, places))
    }

    /// As [`Axis::column`], and quick for millions of rows.
    ///
    /// # Errors
    /// The same.
    pub fn number_column(key: &str, numbers: Vec<f64>) -> Result<Self> {
        check_some(key, &numbers)?;
        let variable = Variable::find(key)?;
        for (row, &number) in numbers.iter().enumerate() {
            if !number.is_finite() {
                return Err(in_row(
                    bad_input!("`{key}` is {number}; give a finite number"),
                    row,
                ));
            }
            if variable.legal(number) != number {
                Scene::try_value(key, json!(number)).map_err(|error| in_row(error, row))?;
            }
        }
        Ok(Self::NumberColumn(variable, numbers))
    }

    /// Whether it moves in step with the other columns.
    pub fn is_column(&self) -> bool {
        matches!(self, Self::NumberColumn(..) | Self::WordColumn(..))
    }

    /// A point for each of its words, or else its middle and its end.
    pub(super) fn telling_points(&self) -> Vec<u64> {
        match self {
            Self::Words(..) => Vec::from_iter(0..self.count()),
            Self::WordColumn(_, words, places) => (0..words.len().min(MOST_EXAMPLES))
                .filter_map(|word| places.iter().position(|&place| place == word))
                .map(|row| row as u64)
                .collect(),
            _ => vec![self.count() / 2, self.count() - 1],
        }
    }

    /// What it varies.
    pub fn key(&self) -> &str {
        match self {
            Self::Range(variable, ..)
            | Self::Numbers(variable, _)
            | Self::NumberColumn(variable, _) => &variable.key,
            Self::Words(key, _) | Self::WordColumn(key, ..) => key,
        }
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        match self {
            Self::Range(.., count) => *count,
            Self::Numbers(_, numbers) | Self::NumberColumn(_, numbers) => numbers.len() as u64,
            Self::WordColumn(.., places) => places.len() as u64,
            Self::Words(_, words) => words.len() as u64,
        }
    }

    /// Its values, if they are not numbers.
    pub fn words(&self) -> Option<&[Value]> {
        if let Self::Words(_, words) | Self::WordColumn(_, words, _) = self {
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
            Self::Numbers(_, numbers) | Self::NumberColumn(_, numbers) => numbers[point as usize],
            Self::WordColumn(.., places) => places[point as usize] as f64,
            Self::Words(..) => point as f64,
        }
    }

    pub(super) fn set(&self, scene: &mut Scene, point: u64) -> Result<f64> {
        let value = self.at(point);
        match self {
            Self::Range(variable, ..)
            | Self::Numbers(variable, _)
            | Self::NumberColumn(variable, _) => variable.set(scene, value),
            Self::Words(key, words) | Self::WordColumn(key, words, _) => {
                scene.set(key, words[value as usize].clone())?
            }
        }
        Ok(value)
    }

    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Range(_, [low, high], count) => {
                json!({ "key": self.key(), "from": low, "to": high, "count": count })
            }
            Self::Numbers(_, numbers) => json!({ "key": self.key(), "values": numbers }),
            Self::NumberColumn(_, numbers) => json!({ "key": self.key(), "rows": numbers }),
            Self::WordColumn(key, words, places) => {
                let mut described = Self::Words(key.clone(), words.clone()).to_json();
                described["rows"] = json!(places);
                described
            }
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

fn check_some<T>(key: &str, values: &[T]) -> Result<()> {
    match values {
        [] => Err(bad_input!("`{key}` has no values; give at least one")),
        _ => Ok(()),
    }
}

fn in_row(error: Error, row: usize) -> Error {
    error.within(format_args!("row {}", row + 1))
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
