//! Flattens nested JSON into dotted keys and their values.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::key::in_table;
use super::{Key, Kind, List, PARAMETERS};
use crate::Result;
use crate::error::bad_input;

/// Whether `key` has keys under it, and no value of its own.
fn is_group(key: &str) -> bool {
    static STEMS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let stems = |key: &'static str| key.match_indices('.').map(move |(end, _)| &key[..end]);
        PARAMETERS.iter().flat_map(|row| stems(row.key)).collect()
    });
    key.is_empty()
        || (STEMS.contains(in_table(key).as_str())
            && Key::known(key).is_none()
            && List::item(key).is_none())
}

/// The dotted keys, with their values, that `value` holds at `key`. A list or an item stays whole.
pub(super) fn leaves(key: &str, value: Value) -> Result<Vec<(String, Value)>> {
    flatten(vec![(key.to_owned(), value)])
}

/// The [`leaves`] inside an item.
pub(super) fn item_leaves(item: &str, members: Map<String, Value>) -> Result<Vec<(String, Value)>> {
    flatten(stacked(item, members).collect())
}

/// The `members` under their full keys, the last first.
fn stacked(key: &str, members: Map<String, Value>) -> impl Iterator<Item = (String, Value)> {
    let dot = if key.is_empty() { "" } else { "." };
    members
        .into_iter()
        .rev()
        .map(move |(name, value)| (format!("{key}{dot}{name}"), value))
}

fn flatten(mut pending: Vec<(String, Value)>) -> Result<Vec<(String, Value)>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    while let Some((key, value)) = pending.pop() {
        let (kind, is_item) = (Key::known(&key).map(Key::kind), List::item(&key).is_some());
        let has_parts = |members: &Map<_, _>| match kind {
            Some(kind) => matches!(kind, Kind::Vector { .. } | Kind::Corners | Kind::Group),
            None => !is_item && (is_group(&key) || !members.is_empty()),
        };
        match value {
            Value::Object(members) if has_parts(&members) => {
                pending.extend(stacked(&key, members));
                // An optional group is turned on even if it gives no key.
                if matches!(kind, Some(Kind::Group)) {
                    found.push((key, json!({})));
                }
            }
            _ if !key.is_empty() && is_group(&key) => {
                return Err(bad_input!(
                    "`{key}` is a group of keys, not a value; `kicklab params` lists the keys in it"
                ));
            }
            _ if !seen.insert(key.clone()) => {
                return Err(bad_input!("the key `{key}` is given twice; remove one"));
            }
            value => {
                if kind.is_none() && !is_item {
                    Key::find(&key)?;
                }
                found.push((key, value));
            }
        }
    }
    // A part of the position is a change to the venue's own, wherever the venue stands in the file.
    found.sort_by_key(|(key, _)| key != "venue");
    Ok(found)
}
