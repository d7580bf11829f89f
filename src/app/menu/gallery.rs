//! The built-in experiments, in groups, each with a picture that is drawn from its run.

use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{self, Color32, Rect, RichText, Sense, TextureHandle, Ui, vec2};
use eframe::egui_wgpu::RenderState;

use crate::app::Session;
use crate::app::session::is_contact;
use crate::render::{Film, Image, Renderer};
use crate::scene::{Answer, EXPERIMENTS, Viewpoint};
use crate::{Scene, Summary};

/// Of a picture, in points. It is drawn with twice as many pixels.
const PICTURE: [u16; 2] = [140, 80];
/// A picture frames no more of a run than this, s. That spares it the time that a goal's net takes.
const LONGEST_RUN: f64 = 1.0;

struct Entry {
    name: &'static str,
    scene: Scene,
    title: String,
    group: String,
    picture: Option<TextureHandle>,
}

pub struct Gallery {
    pub is_open: bool,
    /// Until the pictures have been asked for.
    graphics: Option<RenderState>,
    /// Empty until it is first opened.
    entries: Vec<Entry>,
    pictures: Option<Receiver<(&'static str, Image)>>,
}

fn picture(scene: &Scene, renderer: &mut Renderer) -> crate::Result<Image> {
    let mut scene = scene.clone();
    let duration = scene.settings().duration.min(LONGEST_RUN);
    scene.set("duration", duration)?;
    let mut film = Film {
        size: PICTURE.map(|side| 2 * u32::from(side)),
        from: 0.2 * duration,
        ..Film::default()
    };
    // From afar one drop looks like another, so each is shown in the middle of its first bounce.
    if scene.presentation.as_ref().and_then(|it| it.answer) == Some(Answer::Rebound)
        && let Some(bounce) = Summary::of(&scene)?.events.iter().find(|it| is_contact(it))
    {
        film.from = (bounce.arrival().t + bounce.motion.t) / 2.0;
        film.viewpoint = Some(Viewpoint::Close);
    }
    film.still(&scene, renderer)
}

impl Gallery {
    pub fn new(graphics: Option<RenderState>) -> Self {
        Self {
            is_open: false,
            graphics,
            entries: Vec::new(),
            pictures: None,
        }
    }

    fn load(&mut self, context: &egui::Context) {
        for (name, _) in EXPERIMENTS {
            let Ok(scene) = Scene::experiment(name) else {
                continue;
            };
            let presentation = scene.presentation.clone().unwrap_or_default();
            let (title, group) = (presentation.title.clone(), presentation.group.clone());
            // Each goes after the last of its group.
            let last = self.entries.iter().rposition(|entry| entry.group == group);
            let entry = Entry {
                name,
                scene,
                title: if title.is_empty() {
                    (*name).into()
                } else {
                    title
                },
                group,
                picture: None,
            };
            self.entries
                .insert(last.map_or(self.entries.len(), |last| last + 1), entry);
        }
        let Some(RenderState { device, queue, .. }) = self.graphics.take() else {
            return;
        };
        let scenes = Vec::from_iter(self.entries.iter().map(|it| (it.name, it.scene.clone())));
        let ((outbox, pictures), context) = (channel(), context.clone());
        self.pictures = Some(pictures);
        // A gallery without pictures still works, and the view says what is wrong with the device.
        std::thread::spawn(move || {
            let mut renderer = Renderer::new(&device, &queue).ok()?;
            for (name, scene) in scenes {
                if let Ok(picture) = picture(&scene, &mut renderer) {
                    outbox.send((name, picture)).ok()?;
                    context.request_repaint();
                }
            }
            Some(())
        });
    }

    pub fn show(&mut self, ui: &Ui, session: &mut Session) {
        if !self.is_open {
            return;
        }
        if self.entries.is_empty() {
            self.load(ui.ctx());
        }
        for (name, image) in self.pictures.iter().flat_map(Receiver::try_iter) {
            let pixels = egui::ColorImage::from_rgb(
                image.size.map(|it| it as usize),
                image.pixels.as_flattened(),
            );
            if let Some(entry) = self.entries.iter_mut().find(|entry| entry.name == name) {
                entry.picture = Some(ui.ctx().load_texture(name, pixels, Default::default()));
            }
        }
        let room = ui.ctx().content_rect().size() - vec2(70.0, 70.0);
        let mut chosen = None;
        let gallery = egui::Modal::new(ui.scope_id().with("gallery")).show(ui.ctx(), |ui| {
            ui.set_width(room.x.min(1300.0));
            let list = egui::ScrollArea::vertical()
                .min_scrolled_height(room.y)
                .max_height(room.y);
            list.show(ui, |ui| {
                for group in self.entries.chunk_by(|a, b| a.group == b.group) {
                    ui.label(RichText::new(&group[0].group).strong().size(16.0));
                    ui.horizontal_wrapped(|ui| {
                        chosen = group
                            .iter()
                            .filter(|entry| card(ui, entry))
                            .last()
                            .or(chosen);
                    });
                }
            });
        });
        self.is_open = chosen.is_none() && !gallery.should_close();
        if let Some(entry) = chosen {
            session.open(entry.scene.clone(), entry.name);
        }
    }
}

/// True if it is clicked.
fn card(ui: &mut Ui, entry: &Entry) -> bool {
    let size = egui::Vec2::from(PICTURE.map(f32::from));
    let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, 22.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &entry.title));
    let (painter, look) = (ui.painter_at(rect), ui.style().interact(&response));
    painter.rect_filled(rect, 3, look.bg_fill);
    if let Some(picture) = &entry.picture {
        let whole = Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
        painter.image(
            picture.id(),
            Rect::from_min_size(rect.min, size),
            whole,
            Color32::WHITE,
        );
    }
    painter.rect_stroke(rect, 3, look.bg_stroke, egui::StrokeKind::Inside);
    let (place, font) = (
        rect.center_bottom() - vec2(0.0, 11.0),
        egui::FontId::proportional(12.0),
    );
    painter.text(
        place,
        egui::Align2::CENTER_CENTER,
        &entry.title,
        font,
        Color32::WHITE,
    );
    response.on_hover_text(&entry.scene.description).clicked()
}
