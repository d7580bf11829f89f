//! The keyboard, the mouse and a gamepad, as the human player's [`Input`].

use eframe::egui::{Event, Key, PointerButton, Response, Ui};

use crate::app::view::View;
use crate::play::{Input, Match, StrokeKind};

/// Each stroke and its key.
pub const STROKES: [(StrokeKind, Key); 5] = [
    (StrokeKind::Drive, Key::Num1),
    (StrokeKind::Flat, Key::Num2),
    (StrokeKind::Slice, Key::Num3),
    (StrokeKind::Drop, Key::Num4),
    (StrokeKind::Lob, Key::Num5),
];
pub const HELP: &str = "Move with W, A, S, D. Aim with the mouse or the arrow keys. Hold Shift or the right button for power. Swing, or toss to serve, with Space or a click. Keys 1 to 5 pick the stroke.";
/// The arrow keys move the aim across half its range in this long, s.
const AIM_TIME: f64 = 0.4;

/// With Shift held a digit's key types something else, so its place on the keyboard counts too.
fn is_press_of(wanted: Key, event: &Event) -> bool {
    matches!(*event, Event::Key { key, physical_key, pressed: true, .. } if key == wanted || physical_key == Some(wanted))
}

#[derive(Default)]
pub struct Controls {
    /// A press stays in it until a tick has taken it.
    pub input: Input,
    #[cfg(feature = "gamepad")]
    pads: std::cell::OnceCell<Option<gilrs::Gilrs>>,
}

impl Controls {
    pub fn read(&mut self, ui: &Ui, response: &Response, view: Option<&View>, played: &Match) {
        let is_typing = ui.ctx().text_edit_focused();
        if !is_typing {
            // Space and the arrows would also work whichever widget was used last.
            ui.memory_mut(|memory| {
                if let Some(id) = memory.focused() {
                    memory.surrender_focus(id);
                }
            });
        }
        let (input, is_over_view) = (&mut self.input, response.hovered());
        ui.input(|keys| {
            let axis = |less: Key, more: Key| {
                f64::from(i8::from(keys.key_down(more)) - i8::from(keys.key_down(less)))
                    * f64::from(u8::from(!is_typing))
            };
            input.movement = [axis(Key::A, Key::D), axis(Key::S, Key::W)];
            let turn = [
                axis(Key::ArrowLeft, Key::ArrowRight),
                axis(Key::ArrowDown, Key::ArrowUp),
            ];
            input.aim = [0, 1].map(|part| {
                (input.aim[part] + turn[part] * f64::from(keys.stable_dt) / AIM_TIME)
                    .clamp(-1.0, 1.0)
            });
            let pointed = keys
                .pointer
                .hover_pos()
                .filter(|_| is_over_view && keys.pointer.is_moving())
                .and_then(|pointer| view?.pick_ground(pointer));
            input.aim = pointed
                .and_then(|point| played.aim_for(point))
                .unwrap_or(input.aim);
            input.charging =
                keys.modifiers.shift || (is_over_view && keys.pointer.secondary_down());
            input.swing |= (!is_typing && keys.key_pressed(Key::Space))
                || (is_over_view && keys.pointer.button_pressed(PointerButton::Primary));
            input.stroke = STROKES
                .iter()
                .find(|(_, key)| {
                    !is_typing && keys.events.iter().any(|event| is_press_of(*key, event))
                })
                .map_or(input.stroke, |(stroke, _)| *stroke);
        });
        #[cfg(feature = "gamepad")]
        self.read_pads();
    }

    /// The left stick moves and the right one aims. A trigger charges, and each button swings a stroke.
    #[cfg(feature = "gamepad")]
    fn read_pads(&mut self) {
        use gilrs::{Axis, Button, EventType};
        self.pads.get_or_init(|| gilrs::Gilrs::new().ok());
        let Some(Some(pads)) = self.pads.get_mut() else {
            return;
        };
        while let Some(event) = pads.next_event() {
            let stroke = match event.event {
                EventType::ButtonPressed(Button::South, _) => StrokeKind::Drive,
                EventType::ButtonPressed(Button::East, _) => StrokeKind::Flat,
                EventType::ButtonPressed(Button::West, _) => StrokeKind::Slice,
                EventType::ButtonPressed(Button::North, _) => StrokeKind::Lob,
                EventType::ButtonPressed(Button::RightTrigger, _) => StrokeKind::Drop,
                _ => continue,
            };
            (self.input.stroke, self.input.swing) = (stroke, true);
        }
        for (_, pad) in pads.gamepads() {
            let stick = |axes: [Axis; 2]| {
                Some(axes.map(|axis| f64::from(pad.value(axis)))).filter(|stick| *stick != [0.0; 2])
            };
            self.input.movement =
                stick([Axis::LeftStickX, Axis::LeftStickY]).unwrap_or(self.input.movement);
            self.input.aim =
                stick([Axis::RightStickX, Axis::RightStickY]).unwrap_or(self.input.aim);
            self.input.charging |= pad.is_pressed(Button::RightTrigger2);
        }
    }
}
