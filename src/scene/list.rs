//! The lists that a scene holds.

use std::ops::Deref;
use std::sync::Arc;

use super::implied::Implying;
use super::{Key, PARAMETERS, Settings};
use crate::Result;
use crate::error::bad_input;
use crate::physics::MAX_BALLS;

choice! {
    /// A list in a scene. An item's keys are reached by its index, as in `solids.0.position.z`.
    List {
        /// The balls beside the launched one.
        Others = "others",
        /// Obstacles.
        Solids = "solids",
        /// Nets beside the goal's.
        Nets = "nets",
    }
}

impl List {
    /// The most items that it holds.
    pub fn limit(self) -> usize {
        match self {
            Self::Others => MAX_BALLS - 1,
            Self::Solids => 10_000,
            Self::Nets => 100,
        }
    }

    /// The keys of the item at `index`.
    pub fn keys(self, index: usize) -> impl Iterator<Item = Key> {
        let own = PARAMETERS
            .iter()
            .filter(move |row| row.list() == Some(self));
        own.map(move |row| row.at(index))
    }

    /// The key that every item must give.
    pub(super) fn required(self) -> Option<&'static str> {
        match self {
            Self::Others => Some("position"),
            Self::Solids => None,
            Self::Nets => Some("corners"),
        }
    }

    /// An item as it is typed.
    pub(super) fn example(self) -> &'static str {
        match self {
            Self::Others => r#"{"position": [x, y, z]}"#,
            Self::Solids => r#"{"shape": "box", "position": [x, y, z]}"#,
            Self::Nets => r#"{"corners": [[x, y, z], ...]}"#,
        }
    }

    pub(super) fn check_count(self, count: usize) -> Result<()> {
        let (noun, launched) = match self {
            Self::Others => ("balls", 1),
            _ => (self.word(), 0),
        };
        if count > self.limit() {
            return Err(bad_input!(
                "{} {noun} are past the limit of {}; use fewer",
                count.saturating_add(launched),
                self.limit() + launched
            ));
        }
        Ok(())
    }

    /// Splits a key such as `solids.3.size` into the list, the index, and the rest with its dot.
    pub(super) fn split(key: &str) -> Option<(Self, usize, &str)> {
        let (word, rest) = key.split_once('.')?;
        let list = Self::ALL.iter().find(|list| list.word() == word)?;
        let (digits, rest) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        let index: usize = digits.parse().ok()?;
        // One spelling, so that two keys for one value are seen to be the same.
        (index.to_string() == digits).then_some((*list, index, rest))
    }

    /// The list and the index, if `key` names a whole item.
    pub(super) fn item(key: &str) -> Option<(Self, usize)> {
        Self::split(key).and_then(|(list, index, rest)| rest.is_empty().then_some((list, index)))
    }
}

/// A list's items, as a slice. Clones share them until one is changed.
#[derive(Debug, Clone)]
pub struct Items<T>(Option<Arc<Vec<T>>>);

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for Items<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl<T: PartialEq> PartialEq for Items<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Clone> Items<T> {
    pub(super) fn to_mut(&mut self) -> &mut Vec<T> {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

/// Runs `$body` with each `$name` bound to the items of `$list` in its settings.
macro_rules! with_items {
    ($list:expr, $($name:ident in $settings:expr),+ => $body:expr) => {
        match $list {
            List::Others => { $(let $name = &mut $settings.others;)+ $body }
            List::Solids => { $(let $name = &mut $settings.solids;)+ $body }
            List::Nets => { $(let $name = &mut $settings.nets;)+ $body }
        }
    };
}
pub(super) use with_items;

impl Settings {
    /// How many items `list` has.
    pub fn count(&self, list: List) -> usize {
        match list {
            List::Others => self.others.len(),
            List::Solids => self.solids.len(),
            List::Nets => self.nets.len(),
        }
    }

    /// Makes sure that `list` has an item at `index`.
    pub(super) fn check_item(&self, list: List, index: usize) -> Result<()> {
        let (word, count) = (list.word(), self.count(list));
        if index < count {
            return Ok(());
        }
        Err(bad_input!(
            "there is no `{word}.{index}`, as `{word}` has {count}, counted from 0; add one with {word}.{count}={}",
            list.example()
        ))
    }

    /// Adds an item with no key set.
    pub(super) fn push_blank(&mut self, list: List) {
        with_items!(list, items in self => items.to_mut().push(Default::default()));
        if list == List::Nets {
            let last = self.nets.len() - 1;
            self.nets.to_mut()[last].imply(Implying::Fill);
        }
    }
}
