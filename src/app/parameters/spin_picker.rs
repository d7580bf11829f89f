//! Sets the spin by where the ball is struck, on a picture of it as the player sees it.

use eframe::egui::{self, Color32, Sense, Shape, Stroke, Ui, Vec2, vec2};
use serde_json::json;

use crate::app::Session;
use crate::scene::Variable;
use crate::sport::Sport;

const RADIUS: f32 = 32.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let settings = session.scene().settings();
    let most = Variable::find("launch.topspin_rps")
        .map_or(1.0, |spin| settings.slider(&spin.key, spin.slider)[1]);
    // Struck on its right a ball curls left, and struck high it dips.
    let mut struck = (vec2(
        -settings.launch.sidespin_rps as f32,
        -settings.launch.topspin_rps as f32,
    ) / most as f32)
        .clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
    let sport = settings.ball.preset.sport();
    ui.horizontal(|ui| {
        let (response, painter) =
            ui.allocate_painter(Vec2::splat(2.0 * RADIUS + 12.0), Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Where the ball is struck")
        });
        let middle = response.rect.center();
        if let Some(pointer) = response.interact_pointer_pos() {
            struck = (pointer - middle) / (pointer - middle).length().max(RADIUS);
            let [side, top] = [struck.x, struck.y]
                .map(|part| (-f64::from(part) * most * 10.0).round() / 10.0 + 0.0);
            let settings = session.scene().settings();
            if [side, top] != [settings.launch.sidespin_rps, settings.launch.topspin_rps] {
                session.set(
                    "launch",
                    json!({ "sidespin_rps": side, "topspin_rps": top }),
                );
            }
        }
        painter.circle_filled(middle, RADIUS, Color32::from_gray(225));
        let at = |fifths: f32, reach: f32| {
            middle + Vec2::angled((fifths / 5.0 - 0.25) * std::f32::consts::TAU) * (reach * RADIUS)
        };
        let ink = Color32::from_gray(if sport == Sport::Football { 35 } else { 205 });
        painter.add(Shape::convex_polygon(
            (0..5u8).map(|corner| at(corner.into(), 0.34)).collect(),
            ink,
            Stroke::NONE,
        ));
        for corner in (0..5u8).map(f32::from) {
            painter.line_segment([at(corner, 0.34), at(corner, 0.66)], (1.0, ink));
            painter.add(Shape::convex_polygon(
                vec![
                    at(corner, 0.66),
                    at(corner + 0.27, 0.88),
                    at(corner + 0.17, 0.99),
                    at(corner - 0.17, 0.99),
                    at(corner - 0.27, 0.88),
                ],
                ink,
                Stroke::NONE,
            ));
        }
        painter.circle(
            middle + struck * RADIUS,
            6.0,
            Color32::GOLD,
            (1.5, Color32::BLACK),
        );
        ui.weak(match sport {
            Sport::Pool | Sport::Snooker => {
                "Strike it here for spin:\nhigh to follow, low to draw."
            }
            _ => "Strike it here for spin:\nhigh to dip, low to float,\non the right to curl left.",
        });
    });
}
