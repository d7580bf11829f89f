//! Cuts a polygon into triangles, by clipping its ears.

use crate::Vec3;

/// A polygon with more corners than this is cut as a fan, which is right if it is convex.
const MOST_CORNERS: usize = 1000;

/// The triangles of the polygon with these `corners`, wound as it is.
pub fn triangles(mut corners: Vec<Vec3>) -> Vec<[Vec3; 3]> {
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let normal: Vec3 = ends
        .map(|(from, to)| (from - corners[0]).cross(&(to - corners[0])))
        .sum();
    let turn = |[a, b, c]: [Vec3; 3]| (b - a).cross(&(c - a)).dot(&normal);
    let mut triangles = Vec::new();
    while corners.len() >= 3 {
        let count = corners.len();
        let at = |tip: usize| [tip + count - 1, tip, tip + 1].map(|corner| corners[corner % count]);
        let is_ear = |&tip: &usize| {
            let [a, b, c] = at(tip);
            let is_inside = |&point: &Vec3| {
                ![a, b, c].contains(&point)
                    && [[a, b], [b, c], [c, a]]
                        .iter()
                        .all(|&[from, to]| turn([from, to, point]) >= 0.0)
            };
            count > MOST_CORNERS || (turn([a, b, c]) > 0.0 && !corners.iter().any(is_inside))
        };
        let tip = (0..count).rev().find(is_ear).unwrap_or(count - 1);
        triangles.push(at(tip));
        corners.remove(tip);
    }
    triangles
}
