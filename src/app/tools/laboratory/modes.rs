//! The natural frequencies, and the chosen mode's shape in slow motion.

use eframe::egui::{self, Color32, Mesh, Sense, Ui, vec2};
use nalgebra::Rotation3;

use super::Bench;
use crate::app::paint::{colour, scale};
use crate::app::tools::graph::{Graph, Series};
use crate::app::words::short;
use crate::render::ramp;
use crate::study::modes::{COUNT, MAX_COUNT, Modes, modes};
use crate::{Scene, Vec3};

/// The greatest shift that is drawn, as a share of the radius.
const SWING: f64 = 0.16;
/// Every mode is drawn at this frequency, Hz.
const SHOWN_FREQUENCY: f64 = 0.7;

pub struct Ringing {
    count: usize,
    bench: Bench<Modes>,
    /// From 1.
    chosen: usize,
    is_moving: bool,
    /// How the ball has been dragged round, and tipped, rad.
    turn: [f64; 2],
}

impl Default for Ringing {
    fn default() -> Self {
        Self {
            count: COUNT,
            bench: Bench::default(),
            chosen: 1,
            is_moving: true,
            turn: [0.5, 0.35],
        }
    }
}

impl Ringing {
    pub fn show(&mut self, ui: &mut Ui, ball: &Scene) {
        ui.label("The frequencies at which the free ball rings.");
        ui.horizontal(|ui| {
            if ui.button("Find the modes").clicked() {
                let count = self.count;
                (self.bench).start(ui, ball, move |ball, progress| modes(ball, count, progress));
            }
            let label = ui.label("How many");
            ui.add(egui::DragValue::new(&mut self.count).range(1..=MAX_COUNT))
                .labelled_by(label.id);
        });
        let Some(found) = self.bench.show(ui, ball) else {
            return;
        };
        let numbers = 1..=found.frequencies.len();
        self.chosen = self.chosen.min(*numbers.end());
        ui.horizontal(|ui| {
            ui.add(egui::Slider::new(&mut self.chosen, numbers).text("Mode"));
            ui.checkbox(&mut self.is_moving, "Animate");
        });
        let frequency = short(found.frequencies[self.chosen - 1]);
        ui.strong(format!("Mode {} rings at {frequency} Hz.", self.chosen));
        let mut phase = 0.0;
        if self.is_moving {
            phase = std::f64::consts::TAU * SHOWN_FREQUENCY * ui.input(|input| input.time);
            ui.ctx().request_repaint();
        }
        draw(ui, found, self.chosen - 1, phase.cos(), &mut self.turn);
        scale(ui, ["Inward".into(), "Outward".into()]);
        if let Some(clicked) = spectrum(ui, found, self.chosen) {
            self.chosen = clicked.max(1);
        }
    }
}

/// Returns the mode that is clicked.
fn spectrum(ui: &mut Ui, found: &Modes, chosen: usize) -> Option<usize> {
    let points = (1..).zip(&found.frequencies);
    let points = points.map(|(mode, frequency)| [f64::from(mode), *frequency]);
    let dots = Series {
        is_dotted: true,
        ..Series::new("", crate::app::paint::run_colour(0), points.collect())
    };
    let graph = Graph {
        cursor: Some(chosen as f64),
        ..Graph::new("Frequency (Hz)".into(), "Mode number", vec![dots])
    };
    let pointing = graph.show(ui, 150.0);
    let at = pointing.at.filter(|_| pointing.response.clicked())?;
    Some(at.round() as usize)
}

/// The ball at a `share` of a mode's swing, coloured by how far each part is out. A drag turns it.
fn draw(ui: &mut Ui, found: &Modes, mode: usize, share: f64, turn: &mut [f64; 2]) {
    let width = ui.available_width();
    let (rect, response) = ui.allocate_exact_size(vec2(width, width.min(220.0)), Sense::drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Mode shape"));
    turn[0] += f64::from(response.drag_delta().x) * 0.01;
    turn[1] += f64::from(response.drag_delta().y) * 0.01;
    response.on_hover_text("Slowed, and far larger than life. Drag to turn it");
    // The eye is on the negative y axis.
    let view = Rotation3::new(Vec3::x() * turn[1]) * Rotation3::new(Vec3::z() * turn[0]);
    let radius = found.nodes.iter().map(Vec3::norm).fold(0.0, f64::max);
    let moved = found.nodes.iter().zip(&found.shapes[mode]);
    let (points, outward): (Vec<Vec3>, Vec<f64>) = moved
        .map(|(node, shift)| {
            let point = view * (node / radius + shift * (SWING * share));
            (point, shift.dot(&node.normalize()) * share)
        })
        .unzip();
    let normal = |&[a, b, c]: &[usize; 3]| (points[b] - points[a]).cross(&(points[c] - points[a]));
    let mut facing = Vec::from_iter(found.triangles.iter().filter(|it| normal(it).y < 0.0));
    facing.sort_by(|a, b| points[b[0]].y.total_cmp(&points[a[0]].y));
    let (size, mut mesh) = (rect.height() / 2.0 / (1.0 + SWING as f32), Mesh::default());
    let lamp = Vec3::new(-0.4, -0.8, 0.45).normalize();
    for corners in facing {
        let light = 0.4 + 0.6 * normal(corners).normalize().dot(&lamp).max(0.0);
        let first = mesh.vertices.len() as u32;
        for &node in corners {
            let place = vec2(points[node].x as f32, -points[node].z as f32) * size;
            let ink = colour(ramp(0.5 + outward[node] / 2.0));
            mesh.colored_vertex(
                rect.center() + place,
                Color32::BLACK.lerp_to_gamma(ink, light as f32),
            );
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    ui.painter_at(rect).add(mesh);
}
