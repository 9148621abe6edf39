//! Moves spelled out for people who do not know the notation.

use super::{Axis, Layer, Move};

impl Move {
    /// An instruction without a full stop, such as "Turn the right face so its front goes up".
    pub(crate) fn words(self) -> String {
        let verb = if self.is_rotation() { "Rotate" } else { "Turn" };
        let what = self.layer().words();
        let Some((side, way)) = self.direction_words() else {
            return match self.layer() {
                Layer::X => "Rotate the whole cube upside down, front to back".into(),
                Layer::Y => "Rotate the whole cube so its back faces you".into(),
                Layer::Z => "Rotate the whole cube upside down, keeping its front".into(),
                _ => format!("Turn the {what} half a turn"),
            };
        };
        let whose = if self.layer().span().len() == 2 { "their" } else { "its" };
        format!("{verb} the {what} so {whose} {side} goes {way}")
    }

    /// Where the side facing the person goes: "clockwise" is what beginners get wrong on D, B and L.
    fn direction_words(self) -> Option<(&'static str, &'static str)> {
        if self.is_half() {
            return None;
        }
        match (self.layer().axis(), self.quarters() * self.layer().sense() > 0) {
            (Axis::X, true) => Some(("front", "up")),
            (Axis::X, false) => Some(("front", "down")),
            (Axis::Y, true) => Some(("front", "left")),
            (Axis::Y, false) => Some(("front", "right")),
            (Axis::Z, true) => Some(("top", "right")),
            (Axis::Z, false) => Some(("top", "left")),
        }
    }
}

impl Layer {
    fn words(self) -> &'static str {
        match self {
            Self::U => "top face",
            Self::R => "right face",
            Self::F => "front face",
            Self::D => "bottom face",
            Self::L => "left face",
            Self::B => "back face",
            Self::Uw => "top two layers",
            Self::Rw => "right two layers",
            Self::Fw => "front two layers",
            Self::Dw => "bottom two layers",
            Self::Lw => "left two layers",
            Self::Bw => "back two layers",
            Self::M => "slice between left and right",
            Self::E => "slice between top and bottom",
            Self::S => "slice between front and back",
            Self::X | Self::Y | Self::Z => "whole cube",
        }
    }
}
