//! A key as it is typed: a parameter, in one item if it is a list's, or a part of it.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::field::Field;
use super::implied::Implying;
use super::kind::{CORNER, number};
use super::parameter::suggestion;
use super::{AXES, Kind, List, PARAMETERS, Parameter, Scene, Settings};
use crate::Result;
use crate::error::bad_input;

/// The place of one value in a scene, such as `gravity`, `air.wind.x` or `nets.0.corners.2.z`.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    /// Its row of the table.
    pub parameter: &'static Parameter,
    /// The index of its item; 0 for a key that is in no list.
    pub index: usize,
    pub(super) corner: Option<usize>,
    pub(super) axis: Option<usize>,
}

static BY_KEY: LazyLock<HashMap<&str, &Parameter>> =
    LazyLock::new(|| PARAMETERS.iter().map(|row| (row.key, row)).collect());

/// `text` as the table has it, with `N` for an item's index.
pub(super) fn in_table(text: &str) -> String {
    List::split(text).map_or_else(
        || text.into(),
        |(list, _, rest)| format!("{}.N{rest}", list.word()),
    )
}

impl Key {
    /// The one that `text` names.
    ///
    /// # Errors
    /// An unknown key, with the nearest known one.
    pub fn find(text: &str) -> Result<Self> {
        Self::known(text).ok_or_else(|| unknown(text))
    }

    pub(super) fn known(text: &str) -> Option<Self> {
        let index = List::split(text).map(|(_, index, _)| index);
        match BY_KEY.get(in_table(text).as_str()) {
            Some(row) => {
                (row.list().is_some() == index.is_some()).then(|| row.at(index.unwrap_or(0)))
            }
            // No key has so many words, and each one more is a call deeper.
            None if text.matches('.').count() > 8 => None,
            None => {
                let (whole, name) = text.rsplit_once('.')?;
                let mut parts = Self::known(whole)?.parts().into_iter();
                parts.find(|part| part.to_string().rsplit('.').next() == Some(name))
            }
        }
    }

    /// A vector's three parts, or a net's four corners. Other keys have none.
    pub fn parts(self) -> Vec<Self> {
        match self.kind() {
            Kind::Vector { .. } => Vec::from_iter((0..3).map(|axis| Self {
                axis: Some(axis),
                ..self
            })),
            Kind::Corners => Vec::from_iter((0..4).map(|corner| Self {
                corner: Some(corner),
                ..self
            })),
            _ => Vec::new(),
        }
    }

    /// What it holds.
    pub fn kind(self) -> Kind {
        match (
            self.corner.map_or(self.parameter.kind, |_| CORNER),
            self.axis,
        ) {
            (
                Kind::Vector {
                    limits, sliders, ..
                },
                Some(axis),
            ) => number(limits, sliders[axis]),
            (kind, _) => kind,
        }
    }

    /// Its value in `settings`; `null` if it is unset, or its item is not there.
    pub fn value(self, settings: &Settings) -> Value {
        match (self.parameter.kind, self.parameter.list()) {
            (Kind::List(list), _) => settings.list_json(list, |_| true),
            (Kind::Group, Some(list)) if self.is_in(settings) => {
                settings.item_json(list, self.index, |_| true)[self.parameter.own_key()].take()
            }
            _ => {
                let whole = self
                    .field(settings)
                    .map_or(Value::Null, |(field, _)| field.to_json());
                let path = self.corner.into_iter().chain(self.axis);
                path.fold(whole, |value, place| value[place].clone())
            }
        }
    }

    /// Whether `settings` have its item, if it is an item's.
    pub fn is_in(self, settings: &Settings) -> bool {
        self.parameter
            .list()
            .is_none_or(|list| self.index < settings.count(list))
    }

    /// As [`Key::is_in`], with the mend.
    pub(crate) fn check_item(self, settings: &Settings) -> Result<()> {
        self.parameter
            .list()
            .map_or(Ok(()), |list| settings.check_item(list, self.index))
    }

    /// Returns `value` in its stored form, or says what is wrong with it.
    pub(super) fn check(self, value: Value) -> Result<Value> {
        let checked = self.kind().check(value, self.parameter.unit);
        checked.map_err(|error| error.within(format_args!("`{self}`")))
    }

    /// Refuses it if none of the `scenes` uses it.
    /// A zero that asks for none of something, as the default does, is always fine.
    pub(crate) fn check_use<'a>(self, scenes: impl IntoIterator<Item = &'a Scene>) -> Result<()> {
        let default = &self.parameter.default;
        let mut asks_for_none =
            *default == 0.0 || *default == json!([0.0, 0.0, 0.0]) || *default == json!([]);
        // So does unsetting an item's key.
        asks_for_none |= default.is_null() && self.parameter.list().is_some();
        let mut refusal = None;
        for scene in scenes {
            let settings = scene.settings();
            if self.is_in(settings) && scene.uses(self) {
                return Ok(());
            }
            let unmet = self.unmet_need(settings).map(|need| need.refusal(self));
            refusal = self.check_item(settings).err().or(unmet);
            asks_for_none &= self.is_in(settings) && self.whole().value(settings) == *default;
        }
        refusal.filter(|_| !asks_for_none).map_or(Ok(()), Err)
    }

    /// The key that this one is a part of, or else itself.
    pub fn whole(self) -> Self {
        self.parameter.at(self.index)
    }

    /// The field that holds it, and whether that was chosen.
    pub(super) fn field(self, settings: &Settings) -> Option<(&dyn Field, bool)> {
        let group = self
            .is_in(settings)
            .then(|| (self.parameter.section.group)(settings, self.index))??;
        Some(group.field(self.parameter.row))
    }

    /// As [`Key::field`], for a key whose item is there.
    pub(super) fn field_mut(self, settings: &mut Settings) -> (&mut dyn Field, &mut bool) {
        (self.parameter.section.group_mut)(settings, self.index).field_mut(self.parameter.row)
    }

    /// Whether it was set, and so no longer follows the keys that imply it.
    pub fn is_chosen(self, settings: &Settings) -> bool {
        let is_borrowed = self.is_of_other_ball()
            && settings
                .others
                .get(self.index)
                .is_none_or(|other| other.ball.is_none());
        !is_borrowed && self.field(settings).is_some_and(|(_, chosen)| chosen)
    }

    pub(super) fn is_of_other_ball(self) -> bool {
        self.parameter.section.owner == super::table::Owner::OtherBall
    }

    /// Sets it to a value that has been checked.
    pub(super) fn write(self, settings: &mut Settings, mut value: Value) -> Result<()> {
        self.check_item(settings)?;
        if self.corner.or(self.axis).is_some() {
            let mut whole = self.whole().value(settings);
            if whole.is_null() {
                whole = json!(self.start_of_vector());
            }
            let path = self.corner.into_iter().chain(self.axis);
            *path.fold(&mut whole, |value, place| &mut value[place]) = value;
            value = whole;
        }
        let (field, chosen) = self.field_mut(settings);
        field
            .take_json(value)
            .map_err(|error| bad_input!("`{self}`: {error}"))?;
        *chosen = true;
        settings.follow_change(self, Implying::Fill);
        Ok(())
    }

    /// Sets it to a legal number, if its item is there.
    pub(super) fn write_number(self, settings: &mut Settings, number: f64) {
        if !self.is_in(settings) {
            return;
        }
        let (field, chosen) = self.field_mut(settings);
        if matches!(self.parameter.kind, Kind::Vector { optional: true, .. })
            && field.to_json().is_null()
        {
            (0..)
                .zip(self.start_of_vector())
                .for_each(|(place, start)| field.take_number(place, start));
        }
        field.take_number(
            3 * self.corner.unwrap_or(0) + self.axis.unwrap_or(0),
            number,
        );
        *chosen = true;
        settings.follow_change(self, Implying::Fill);
    }

    /// What an unset vector becomes when one part is set: as near to zero as its sliders go.
    fn start_of_vector(self) -> [f64; 3] {
        match self.parameter.kind {
            Kind::Vector { sliders, .. } => sliders.map(|[low, high]| 0f64.clamp(low, high)),
            _ => [0.0; 3],
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(list) = self.parameter.list() {
            write!(formatter, "{}.{}.", list.word(), self.index)?;
        }
        formatter.write_str(self.parameter.own_key())?;
        if let Some(corner) = self.corner {
            write!(formatter, ".{corner}")?;
        }
        self.axis
            .map_or(Ok(()), |axis| write!(formatter, ".{}", AXES[axis]))
    }
}

fn unknown(text: &str) -> crate::Error {
    let text: String = text.chars().take(80).collect();
    let guess = match List::split(&text) {
        Some((list, index, "")) => {
            return bad_input!(
                "`{text}` is a whole item; name one of its keys, such as `{}.{index}.{}`",
                list.word(),
                list.required().unwrap_or("position")
            );
        }
        Some((list, index, rest)) => {
            let known = list.keys(index).map(|key| key.parameter.own_key());
            suggestion(&rest[1..], known).replacen('`', &format!("`{}.{index}.", list.word()), 1)
        }
        None => {
            let known = Vec::from_iter(PARAMETERS.iter().map(|row| row.at(0).to_string()));
            suggestion(&text, known.iter().map(String::as_str))
        }
    };
    bad_input!("unknown key `{text}`; {guess}`kicklab params` lists them all")
}

impl Settings {
    /// Every key that it has, with those of each item.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let items = List::ALL
            .iter()
            .flat_map(|&list| (0..self.count(list)).flat_map(move |index| list.keys(index)));
        Parameter::plain().map(|row| row.at(0)).chain(items)
    }

    /// Makes a live edit.
    pub(crate) fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let key = Key::find(key)?;
        key.write(self, key.check(value)?)
    }
}
