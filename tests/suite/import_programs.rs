//! Tracks in the layouts of video tools, data loggers and workbooks.

use std::io::Write;
use std::path::Path;

use kicklab::Vec3;
use kicklab::record::import::{Measured, MeasuredFile, Reading, Track, Up};

use crate::support::*;

/// The time, the distance and the height of a throw in a vacuum.
fn throw() -> impl Iterator<Item = [f64; 3]> {
    let times = (0..20).map(|frame| 0.04 * f64::from(frame));
    times.map(|t| [t, 0.3 + 4.0 * t, 1.5 + 5.0 * t - 4.905 * t * t])
}

fn rows(row: impl Fn([f64; 3]) -> String) -> String {
    throw().map(|point| row(point) + "\n").collect()
}

fn read(text: &str, unit: Option<&str>, up: Option<Up>) -> kicklab::Result<Track> {
    let mut reading = Reading {
        up,
        ..Reading::default()
    };
    unit.map(|unit| reading.set_unit(unit)).transpose()?;
    Measured::parse_as(text, &reading).map(track_of)
}

fn track_of(measured: Measured) -> Track {
    match measured {
        Measured::Track(track) => track,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_is_the_throw(track: &Track) {
    assert_eq!(track.samples.len(), throw().count());
    for (sample, [t, y, z]) in track.samples.iter().zip(throw()) {
        assert_near(sample.t, t, 1e-9);
        assert_near((sample.position - Vec3::new(0.0, y, z)).norm(), 0.0, 1e-9);
    }
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: kicklab::Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn write_zip<'a>(path: &Path, entries: impl IntoIterator<Item = (&'a str, String)>) {
    let mut archive = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, text) in entries {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
}

#[test]
fn headers_with_a_prefix_a_suffix_or_the_usual_words_give_the_clean_track() {
    let plain = rows(|[t, x, y]| format!("{t},{x},{y}"));
    for header in [
        "VideoAnalysis: Time (s),VideoAnalysis: X (m),VideoAnalysis: Y (m)",
        "Time (s) Run #2,x-Position (m) Run #2,y-Position (m) Run #2",
        "Time (s),Distance (m),Height (m)",
    ] {
        assert_is_the_throw(&read(&format!("{header}\n{plain}"), None, None).unwrap());
    }
    let swedish = |number: f64| {
        format!("{number:e}")
            .replace('.', ",")
            .replace('e', "×10^")
            .replace('-', "−")
    };
    let body = rows(|point| point.map(swedish).join("\t"));
    assert_is_the_throw(&read(&format!("\tmassa A\nt\tx\ty\n{body}"), None, None).unwrap());
}

#[test]
fn kinoveas_unit_is_taken_from_the_file_or_asked_for() {
    let body = rows(|[t, x, y]| format!("{:.0},{},{}", 1e3 * t, 100.0 * x, 100.0 * y));
    let unnamed = format!("Time (ms),Ball/0/X,Ball/0/Y\n{body}");
    assert_says(read(&unnamed, None, None), "--unit cm");
    assert_is_the_throw(&read(&unnamed, Some("cm"), None).unwrap());
    let body = rows(|[t, x, y]| format!("{};{};0:00:00:{:02.0}", 100.0 * x, 100.0 * y, 100.0 * t));
    let older = format!("Track\nLabel :;Ball\nCoords (x,y:cm; t:time)\nx;y;t\n{body}");
    assert_is_the_throw(&read(&older, None, None).unwrap());
    // From any program, 500 m/s is no throw in metres.
    let body = rows(|[t, x, y]| format!("{t},{},{}", 100.0 * x, 100.0 * y));
    assert_says(read(&format!("t,x,y\n{body}"), None, None), "--unit");
}

#[test]
fn an_upward_axis_that_is_not_the_usual_one_is_asked_for() {
    let y_up = format!("t,x,y,z\n{}", rows(|[t, x, y]| format!("{t},0,{y},{}", -x)));
    assert_says(read(&y_up, None, None), "--up y");
    assert_is_the_throw(&read(&y_up, None, Some(Up::Y)).unwrap());
    let y_down = format!("t,x,y\n{}", rows(|[t, x, y]| format!("{t},{x},{}", -y)));
    assert_says(read(&y_down, None, None), "--up -y");
    assert_is_the_throw(&read(&y_down, None, Some(Up::MinusY)).unwrap());
}

#[test]
fn a_lone_height_is_a_track_and_a_lone_position_is_asked_about() {
    let body = rows(|[t, _, y]| format!("{t},{y}"));
    let track = read(&format!("Time (s),Height (m)\n{body}"), None, None).unwrap();
    assert_eq!(track.samples[0].position, Vec3::z() * 1.5);
    let position = format!("Time (s),Position (m)\n{body}");
    assert_says(read(&position, None, None), "--up x");
    assert_eq!(
        read(&position, None, Some(Up::X)).unwrap().samples,
        track.samples
    );
}

#[test]
fn a_tracker_project_is_read_through_its_turned_axes_and_its_scale() {
    let (sine, cosine) = 30f64.to_radians().sin_cos();
    let property =
        |name: &str, value: String| format!("<property name='{name}'>{value}</property>");
    let object = |numbers: &[(&str, f64)]| {
        let properties = numbers
            .iter()
            .map(|(name, number)| property(name, number.to_string()));
        format!("<object>{}</object>", String::from_iter(properties))
    };
    let marks = rows(|[t, x, y]| {
        let pixel = [
            ("x", 50.0 + 80.0 * (x * cosine - y * sine)),
            ("y", 700.0 - 80.0 * (x * sine + y * cosine)),
        ];
        property(&format!("[{:.0}]", 6.0 + t / 0.04), object(&pixel))
    });
    let axes = object(&[
        ("xorigin", 50.0),
        ("yorigin", 700.0),
        ("angle", 30.0),
        ("xscale", 80.0),
        ("yscale", 80.0),
    ]);
    let project = format!(
        "<object>{}{}{}<object class='org.opensourcephysics.cabrillo.tracker.PointMass'>{}</object></object>",
        property("videoclip", object(&[("startframe", 6.0)])),
        property("clipcontrol", object(&[("delta_t", 40.0)])),
        property(
            "coords",
            format!(
                "<object>{}</object>",
                property("framedata", property("[0]", axes))
            )
        ),
        property("framedata", marks),
    );
    let folder = tempfile::tempdir().unwrap();
    let [plain, zipped] = ["throw.trk", "throw.trz"].map(|name| folder.path().join(name));
    std::fs::write(&plain, &project).unwrap();
    write_zip(&zipped, [("throw.trk", project)]);
    for path in [plain, zipped] {
        assert_is_the_throw(&track_of(Measured::read(&path).unwrap()));
    }
}

#[test]
fn a_workbooks_only_track_is_found_and_one_of_two_is_asked_for() {
    let words = |words: &[&str]| {
        let cells = words
            .iter()
            .map(|word| format!("<c t='inlineStr'><is><t>{word}</t></is></c>"));
        format!("<row>{}</row>", String::from_iter(cells))
    };
    let numbers = rows(|point| {
        format!(
            "<row>{}</row>",
            point
                .map(|number| format!("<c><v>{number}</v></c>"))
                .concat()
        )
    });
    let track = words(&["t", "x", "y"]) + &numbers;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("throw.xlsx");
    let save = |first: &str| {
        let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        let links = |links: &[(&str, &str)]| {
            let link = |(kind, to): &(&str, &str)| {
                format!(
                    "<Relationship Id='{to}' Target='{to}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}'/>"
                )
            };
            format!(
                "<Relationships>{}</Relationships>",
                String::from_iter(links.iter().map(link))
            )
        };
        write_zip(&path, [
            ("_rels/.rels", links(&[("officeDocument", "xl/workbook.xml")])),
            ("xl/workbook.xml", "<workbook><sheets><sheet name='First' r:id='worksheets/1.xml'/><sheet name='Second' r:id='worksheets/2.xml'/></sheets></workbook>".into()),
            ("xl/_rels/workbook.xml.rels", links(&[("worksheet", "worksheets/1.xml"), ("worksheet", "worksheets/2.xml")])),
            ("xl/worksheets/1.xml", sheet(first)),
            ("xl/worksheets/2.xml", sheet(&track)),
        ]);
    };
    save(&words(&["Notes on the throw"]));
    assert_is_the_throw(&track_of(Measured::read(&path).unwrap()));
    save(&track);
    assert_says(Measured::read(&path), "--table");
    let reading = Reading {
        table: Some("second".into()),
        ..Reading::default()
    };
    assert_is_the_throw(&track_of(
        MeasuredFile::open(&path).unwrap().read(&reading).unwrap(),
    ));
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_do() {
    for (name, what) in [
        ("kick.mp4", "a video"),
        ("lab.cmbl", "Logger Pro"),
        ("kick.kva", "Kinovea"),
    ] {
        assert_says(Measured::read(Path::new(name)), what);
    }
}
