//! A world's solids, and the search among the fixed ones.

use super::tree::Tree;
use super::{Bounds, Convex, Geometry, Material, Mobility, Movable, Placement, Solid};
use crate::Vec3;

/// One convex piece of a solid, where it is now.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    /// The solid's place in the list.
    pub solid: usize,
    /// Tells it from the solid's other pieces.
    pub index: usize,
    pub convex: &'a Convex,
    pub placement: &'a Placement,
    pub material: &'a Material,
}

impl Piece<'_> {
    /// The distance from its surface to `point`, below 0 inside, and the outward normal.
    #[inline(always)]
    pub fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let (distance, normal) = self.convex.distance(self.placement.to_local(point));
        (distance, self.placement.turn(normal))
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.convex, Convex::HalfSpace(_))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Solids {
    list: Vec<Solid>,
    /// Of each at the start.
    placements: Vec<Placement>,
    /// The solid and the shape of each fixed piece.
    fixed: Vec<(usize, Convex)>,
    tree: Tree,
    /// Those that are driven or free, in the order of the list.
    pub movable: Vec<Movable>,
}

impl Solids {
    pub fn new(list: Vec<Solid>) -> Self {
        let placements: Vec<Placement> = list.iter().map(Solid::placement).collect();
        let (mut fixed, mut movable) = (Vec::new(), Vec::new());
        for (index, solid) in list.iter().enumerate() {
            if solid.mobility == Mobility::Fixed {
                fixed.extend(solid.shape.pieces().iter().map(|&piece| (index, piece)));
            } else {
                movable.push(Movable::new(index, solid));
            }
        }
        let bounds =
            |(solid, piece): &(usize, Convex)| placements[*solid].bounds_in_world(piece.bounds());
        Self {
            tree: Tree::new(fixed.iter().map(bounds)),
            list,
            placements,
            fixed,
            movable,
        }
    }

    /// The fixed pieces that may be within `reach` of `point`.
    #[inline]
    pub fn near(&self, point: Vec3, reach: f64) -> impl Iterator<Item = Piece<'_>> {
        self.within(Bounds::around(point, reach))
    }

    /// The fixed pieces that may overlap `region`.
    #[inline]
    pub fn within(&self, region: Bounds) -> impl Iterator<Item = Piece<'_>> {
        self.tree.overlapping(region).map(|index| self.piece(index))
    }

    /// The fixed piece that has this `index`.
    #[inline]
    pub fn piece(&self, index: usize) -> Piece<'_> {
        let (solid, convex) = &self.fixed[index];
        Piece {
            solid: *solid,
            index,
            convex,
            placement: &self.placements[*solid],
            material: &self.list[*solid].material,
        }
    }

    /// The endless, level surface that is found first, and its height.
    pub fn floor(&self) -> Option<(Piece<'_>, f64)> {
        let mut endless = self.near(Vec3::z() * f64::MIN, 0.0);
        endless.find_map(|piece| {
            let (height, normal) = piece.distance(Vec3::zeros());
            (normal == Vec3::z()).then_some((piece, -height))
        })
    }

    /// The place of a solid among the movable ones.
    pub fn slot_of(&self, solid: usize) -> Option<usize> {
        (self.movable)
            .binary_search_by_key(&solid, |movable| movable.index)
            .ok()
    }
}

impl std::ops::Deref for Solids {
    type Target = [Solid];

    fn deref(&self) -> &[Solid] {
        &self.list
    }
}
