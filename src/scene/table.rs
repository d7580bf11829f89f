//! The one parameter table: where each group stands in a scene. Scene files, `--set`, the app's
//! sliders, `kicklab params` and the reference page all come from it.

use std::sync::LazyLock;

use super::List::{Nets, Others, Solids};
use super::group::Group;
use super::{Kind, List, Need, Parameter, Settings};

/// Whose keys a group's are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Scene,
    /// The launched ball, which `others` may follow.
    Ball,
    /// All the balls, of whatever kinds.
    EveryBall,
    PlayerA,
    PlayerB,
    Item(List),
    /// One of `others` that has a kind of its own.
    OtherBall,
}

/// A group at its place in a scene. An item's group is reached by an index that must be in its list.
#[derive(Debug)]
pub(super) struct Section {
    prefix: &'static str,
    pub owner: Owner,
    /// Of all its keys, before their own.
    needs: &'static [Need],
    /// Gives none for an optional group that is unset.
    pub group: fn(&Settings, usize) -> Option<&dyn Group>,
    /// Turns an optional group on.
    pub group_mut: fn(&mut Settings, usize) -> &mut dyn Group,
}

macro_rules! section {
    ($prefix:literal, $owner:expr, $needs:expr, |$settings:ident, $index:pat_param| $read:expr, $write:expr) => {
        Section {
            prefix: $prefix,
            owner: $owner,
            needs: &$needs,
            group: |$settings, $index| Some($read),
            group_mut: |$settings, $index| $write,
        }
    };
    ($prefix:literal, $owner:ident, $needs:expr, settings $(.$field:ident)*) => {
        section!($prefix, Owner::$owner, $needs, |settings, _| &(*settings)$(.$field)*, &mut (*settings)$(.$field)*)
    };
    ($prefix:literal, $list:ident, settings.$items:ident[N] $(.$field:ident)*) => {
        section!($prefix, Owner::Item($list), [], |settings, index| &settings.$items[index]$(.$field)*,
            &mut settings.$items.to_mut()[index]$(.$field)*)
    };
}

#[rustfmt::skip]
static SECTIONS: &[Section] = &[
    section!("", Scene, [], settings),
    section!("ball.", Ball, [], settings.ball),
    section!("ball.skin.", Ball, [], settings.ball.skin),
    section!("launch.", Scene, [], settings.launch),
    section!("striker.", Scene, [], settings.striker),
    section!("crowd.", Scene, [Need::Many, Need::CueTable], settings.crowd),
    section!("air.", EveryBall, [], settings.air),
    section!("aero.", EveryBall, [], settings.aero),
    section!("ground.", EveryBall, [], settings.ground),
    section!("wall.", Scene, [Need::Goal], settings.wall),
    section!("keeper.", Scene, [Need::Goal], settings.keeper),
    section!("", Scene, [Need::Goal], settings.goal),
    section!("net.", Scene, [Need::Goal], settings.net),
    section!("lattice.", EveryBall, [], settings.lattice),
    section!("arcade.", Scene, [], settings.arcade),
    section!("disc.", Scene, [], settings.disc),
    section!("play.a.", PlayerA, [Need::Match], settings.play.a),
    section!("play.b.", PlayerB, [Need::Match], settings.play.b),
    section!("play.", Scene, [Need::Match], settings.play),
    section!("solver.", Scene, [], settings.solver),
    section!("export.", Scene, [], settings.export),
    section!("others.N.", Others, settings.others[N]),
    section!("others.N.ball.", Owner::OtherBall, [],
        |settings, index| settings.ball_of(&settings.others[index]),
        &mut **settings.others.to_mut()[index].ball.get_or_insert_default()),
    section!("others.N.ball.skin.", Owner::OtherBall, [],
        |settings, index| &settings.ball_of(&settings.others[index]).skin,
        &mut settings.others.to_mut()[index].ball.get_or_insert_default().skin),
    section!("solids.N.", Solids, settings.solids[N]),
    section!("solids.N.mount.", Owner::Item(Solids), [Need::Free, Need::Mounted],
        |settings, index| settings.solids[index].mount.as_ref()?,
        settings.solids.to_mut()[index].mount.get_or_insert_default()),
    section!("nets.N.", Nets, settings.nets[N]),
    section!("nets.N.", Nets, settings.nets[N].netting),
];

/// Every parameter, in the order in which they are shown. The keys of a list's items are here
/// once, with `N` for the index.
pub static PARAMETERS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let mut defaults = Settings::default();
    List::ALL.iter().for_each(|&list| defaults.push_blank(list));
    let mut parameters = Vec::new();
    for section in SECTIONS {
        let mut defaults = defaults.clone();
        let group = (section.group_mut)(&mut defaults, 0);
        parameters.extend(
            group
                .rows()
                .iter()
                .enumerate()
                .map(|(number, row)| Parameter {
                    key: [section.prefix, row.key].concat().leak(),
                    unit: row.unit,
                    meaning: row.meaning,
                    kind: row.kind,
                    effect: row.effect,
                    needs: [section.needs, row.needs].concat().leak(),
                    default: group.field(number).0.to_json(),
                    cause: row.cause,
                    section,
                    row: number,
                }),
        );
    }
    // Each list goes just before its items' keys.
    parameters.sort_by_key(|parameter| match parameter.kind {
        Kind::List(list) => Some(list as usize),
        _ => parameter.list().map(|list| list as usize),
    });
    parameters
});
