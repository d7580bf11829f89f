//! The point masses of a Tracker project, as the tables that Tracker itself would export.
//!
//! A project holds each mark in the video's pixels, with y down, and the axes and the scale apart.

use std::collections::BTreeMap;
use std::fmt::Write;

use roxmltree::Node;

use super::source::Table;
use crate::Result;
use crate::error::bad_input;

fn property<'a, 'b>(object: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    object
        .children()
        .find(|child| child.attribute("name") == Some(name))
}

/// The object that a property holds.
fn held<'a, 'b>(object: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    property(object, name)?.first_element_child()
}

fn text<'a>(object: Node<'a, '_>, name: &str) -> Option<&'a str> {
    property(object, name)?.text().map(str::trim)
}

fn number(object: Node, name: &str) -> Option<f64> {
    text(object, name)?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The objects in `framedata`, by the frames that they are named for, as in `[12]`.
fn frames<'a, 'b>(object: Node<'a, 'b>) -> BTreeMap<u32, Node<'a, 'b>> {
    let numbered = |item: Node<'a, 'b>| {
        let frame = item
            .attribute("name")?
            .trim_matches(['[', ']'])
            .parse()
            .ok()?;
        Some((frame, item.first_element_child()?))
    };
    let items = property(object, "framedata")
        .into_iter()
        .flat_map(|list| list.children());
    items.filter_map(numbered).collect()
}

/// A `mark` in the world's `axes`, whose angle is anticlockwise, and whose scale is pixels to a unit.
fn in_world(mark: Node, axes: Node) -> Option<[f64; 2]> {
    let right = number(mark, "x")? - number(axes, "xorigin")?;
    let up = number(axes, "yorigin")? - number(mark, "y")?;
    let (sine, cosine) = number(axes, "angle")?.to_radians().sin_cos();
    Some([
        (right * cosine + up * sine) / number(axes, "xscale")?,
        (up * cosine - right * sine) / number(axes, "yscale")?,
    ])
}

pub fn tracks(xml: &str) -> Result<Vec<Table>> {
    let document = roxmltree::Document::parse(xml)
        .map_err(|error| bad_input!("this is no whole Tracker project: {error}; save it again"))?;
    let panel = document.root_element();
    let lacks = |what| {
        bad_input!(
            "this Tracker project has no {what}; in Tracker, export the track as a data file"
        )
    };
    let clip = held(panel, "videoclip");
    let of_clip = |name| clip.and_then(|clip| number(clip, name)).unwrap_or(0.0);
    // Times are in milliseconds.
    let frame_time = held(panel, "clipcontrol").and_then(|control| number(control, "delta_t"));
    let frame_time = frame_time.ok_or_else(|| lacks("frame rate"))?;
    // Each setting of the axes holds from its frame until the next one's.
    let axes = frames(held(panel, "coords").ok_or_else(|| lacks("axes"))?);
    let is_calibrated = axes
        .values()
        .any(|axes| number(*axes, "xscale") != Some(1.0));
    let unit = match text(panel, "length_unit").filter(|unit| !unit.is_empty()) {
        _ if !is_calibrated => " (px)".into(),
        Some(unit) => format!(" ({unit})"),
        None => String::new(),
    };
    let table = |mass: Node| {
        let mut rows = format!("t (ms)\tx{unit}\ty{unit}\n");
        for (frame, mark) in frames(mass) {
            let held = axes.range(..=frame).next_back().or(axes.first_key_value());
            let [x, y] = held
                .and_then(|(_, axes)| in_world(mark, *axes))
                .ok_or_else(|| lacks("scale for its marks"))?;
            let t = of_clip("starttime") + (f64::from(frame) - of_clip("startframe")) * frame_time;
            // Writing to a string cannot fail.
            let _ = writeln!(rows, "{t}\t{x}\t{y}");
        }
        let name = text(mass, "name").unwrap_or_default().into();
        Ok(Table { name, text: rows })
    };
    let is_mass = |node: &Node| {
        node.attribute("class")
            .is_some_and(|class| class.ends_with(".PointMass"))
    };
    let tables = panel
        .descendants()
        .filter(is_mass)
        .map(table)
        .collect::<Result<Vec<_>>>()?;
    if tables.is_empty() {
        Err(lacks("point mass"))
    } else {
        Ok(tables)
    }
}
