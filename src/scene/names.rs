//! The names of solids and nets, by which events tell them apart.

use std::collections::HashSet;

use super::{List, Settings};
use crate::Result;
use crate::error::bad_input;
use crate::sport::Part;

/// The longest name, in bytes.
pub(super) const MAX_NAME: usize = 40;

/// Refuses a name that no item may have.
pub(super) fn check(name: &str) -> Result<()> {
    if name.is_empty() || name.len() > MAX_NAME || name.contains(char::is_control) {
        let shown: String = name.chars().take(60).collect();
        return Err(bad_input!(
            "{shown:?} is no name; give 1 to {MAX_NAME} bytes of text, without control characters"
        ));
    }
    if Part::named(name).is_some() {
        return Err(bad_input!(
            "the name `{name}` is reserved for kicklab's own; give one that is none of {}",
            Part::WORDS.join(", ")
        ));
    }
    if (name.strip_prefix("ball")).is_some_and(|number| number.parse::<usize>().is_ok()) {
        return Err(bad_input!(
            "the name `{name}` is that of a ball in an export's columns; give another"
        ));
    }
    Ok(())
}

fn taken(list: List, index: usize, name: &str) -> crate::Error {
    bad_input!(
        "`{}.{index}.name`: another solid or net is named `{name}`; give each its own",
        list.word()
    )
}

fn numbered(list: List, number: usize) -> String {
    format!("{}-{number}", list.word().trim_end_matches('s'))
}

impl Settings {
    /// Each solid's and net's place and name.
    fn names(&self) -> impl Iterator<Item = ((List, usize), &str)> {
        let solids = (0..)
            .zip(self.solids.iter())
            .map(|(index, solid)| ((List::Solids, index), &*solid.name));
        solids.chain(
            (0..)
                .zip(self.nets.iter())
                .map(|(index, net)| ((List::Nets, index), &*net.name)),
        )
    }

    /// An item's name, if it was given one.
    pub(super) fn chosen_name(&self, list: List, index: usize) -> Option<&str> {
        match list {
            List::Others => None,
            List::Solids => self.solids[index]
                .chosen
                .name
                .then(|| &*self.solids[index].name),
            List::Nets => self.nets[index]
                .chosen
                .name
                .then(|| &*self.nets[index].name),
        }
    }

    fn rename(&mut self, list: List, index: usize, name: String) {
        match list {
            List::Others => {}
            List::Solids => self.solids.to_mut()[index].name = name,
            List::Nets => self.nets.to_mut()[index].name = name,
        }
    }

    /// Makes sure that no item but the one at `index` has `name`.
    pub(super) fn check_name_is_free(&self, list: List, index: usize, name: &str) -> Result<()> {
        if self
            .names()
            .any(|(place, other)| other == name && place != (list, index))
        {
            return Err(taken(list, index, name));
        }
        Ok(())
    }

    /// Names an item for its index, or for the first free number after that.
    pub(super) fn give_fresh_name(&mut self, list: List, index: usize) {
        let mut names = (index..).map(|number| numbered(list, number));
        let name = names.find(|name| self.check_name_is_free(list, index, name).is_ok());
        self.rename(list, index, name.unwrap_or_default());
    }

    /// Checks the names in a list that was just read, and names the items that have none.
    pub(super) fn name_all(&mut self, list: List) -> Result<()> {
        let elsewhere = self.names().filter(|((named, _), _)| *named != list);
        let mut names: HashSet<String> = elsewhere.map(|(_, name)| name.into()).collect();
        let mut unnamed = Vec::new();
        for index in 0..self.count(list) {
            match self.chosen_name(list, index) {
                Some(name) if !names.insert(name.into()) => return Err(taken(list, index, name)),
                Some(_) => {}
                None => unnamed.push(index),
            }
        }
        let mut number = 0;
        for index in unnamed {
            number = number.max(index);
            while !names.insert(numbered(list, number)) {
                number += 1;
            }
            self.rename(list, index, numbered(list, number));
        }
        Ok(())
    }
}
