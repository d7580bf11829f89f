//! The columns that a scene's bodies add to its frames: each contact's force, and each moving solid.

use std::collections::BTreeSet;

use super::Snapshot;
use crate::physics::{Mobility, Party, SolidId};
use crate::record::columns::{LATER_COLUMNS, MOTION_COLUMNS};
use crate::record::{Progress, SolidMotion};
use crate::scene::AXES;
use crate::{Result, Simulation, Vec3};

/// With more solids and nets than this, only those that push the launched ball get columns.
const MOST_IDLE_CONTACTS: usize = 12;
const ANGLES: [&str; 3] = ["roll_deg", "pitch_deg", "yaw_deg"];

/// Those of one run.
#[derive(Default)]
pub struct Extras {
    /// A name, and all that has it: a court's net is both cloth and a cord.
    contacts: Vec<(String, Vec<Party>)>,
    /// The start of the columns' names. `None` for a solid that only another run has.
    solids: Vec<(String, Option<SolidId>)>,
}

impl Extras {
    /// For each of `runs`, with the same columns in all.
    pub fn of_each(runs: &[Simulation], progress: &Progress) -> Result<Vec<Self>> {
        let mut each = Vec::from_iter(runs.iter().map(|_| Self::default()));
        for (index, run) in runs.iter().enumerate() {
            let model = run.model();
            for party in contacts(run, progress)? {
                let name = model.name_of(party);
                for extras in &mut each {
                    entry(&mut extras.contacts, &name);
                }
                entry(&mut each[index].contacts, &name).push(party);
            }
            let own = (model.own_solids().enumerate())
                .filter(|(_, solid)| model.solids()[solid.0].mobility != Mobility::Fixed)
                .map(|(place, solid)| (format!("solid{place}"), solid));
            let striker = (model.striker()).map(|it| (model.solids()[it.0].name.to_string(), it));
            for (stem, solid) in striker.into_iter().chain(own) {
                for extras in &mut each {
                    entry(&mut extras.solids, &stem);
                }
                *entry(&mut each[index].solids, &stem) = Some(solid);
            }
        }
        Ok(each)
    }

    /// The name and the unit of each column.
    pub fn headers(&self) -> Vec<(String, &'static str)> {
        let later = (LATER_COLUMNS.iter()).map(|column| (column.name.into(), column.unit));
        let contacts = (self.contacts.iter())
            .flat_map(|(name, _)| AXES.map(|axis| (format!("contact_{name}_{axis}"), "N")));
        let solids = self.solids.iter().flat_map(|(stem, _)| {
            let motion = (MOTION_COLUMNS.iter()).map(|column| (column.name, column.unit));
            (motion.chain(ANGLES.map(|name| (name, "°"))))
                .map(move |(name, unit)| (format!("{stem}_{name}"), unit))
        });
        later.chain(contacts).chain(solids).collect()
    }

    /// Their values at one moment.
    pub fn numbers(&self, snapshot: &Snapshot) -> impl Iterator<Item = Option<f64>> {
        let forces = snapshot.model.contact_forces(snapshot.state, 0);
        let later = (LATER_COLUMNS.iter()).map(|column| (column.read)(snapshot.frame));
        let contacts = self.contacts.iter().flat_map(move |(_, parties)| {
            let own = forces.iter().filter(|it| parties.contains(&it.from));
            <[f64; 3]>::from(own.map(|it| it.force).sum::<Vec3>()).map(Some)
        });
        let solids = self.solids.iter().flat_map(|(_, solid)| {
            let vectors = solid.map(|solid| {
                let SolidMotion {
                    motion,
                    orientation_deg,
                    ..
                } = SolidMotion::of(snapshot.model, snapshot.state, solid);
                [
                    motion.position,
                    motion.velocity,
                    motion.spin,
                    orientation_deg,
                ]
            });
            (0..MOTION_COLUMNS.len() + ANGLES.len())
                .map(move |part| Some(vectors?[part / 3][part % 3]))
        });
        later.chain(contacts).chain(solids)
    }
}

/// What goes with `name`, which is added if it is new.
fn entry<'a, T: Default>(list: &'a mut Vec<(String, T)>, name: &str) -> &'a mut T {
    let place = list.iter().position(|(known, _)| known == name);
    let place = place.unwrap_or_else(|| {
        list.push((name.into(), T::default()));
        list.len() - 1
    });
    &mut list[place].1
}

/// What gets columns of force. A header comes before its rows, so a cluttered scene is run twice.
fn contacts(run: &Simulation, progress: &Progress) -> Result<BTreeSet<Party>> {
    let model = run.model();
    let solids = (0..model.solids().len()).map(Party::Solid);
    let mut parties = BTreeSet::from_iter(solids.chain((0..model.nets().len()).map(Party::Net)));
    if parties.len() > MOST_IDLE_CONTACTS {
        parties.clear();
        run.clone().for_each_frame(|_, model, state| {
            parties.extend(model.contact_forces(state, 0).iter().map(|it| it.from));
            progress.advance(0)
        })?;
    }
    parties.extend((1..model.balls().len()).map(Party::Ball));
    Ok(parties)
}
