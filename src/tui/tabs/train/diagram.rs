//! Pictures of a case, with only the stickers that tell it apart.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::cube::{Colour, Corner, Cube, Edge, Face, Painted, Slot, Sticker};
use crate::draw::{Look, Picture, Scene, View};
use crate::notation::Alg;
use crate::solver::cross;
use crate::train::cases::{Case, Step};
use crate::tui::Context;
use crate::tui::widgets::centred;

/// The smallest top view.
const TOP: Size = Size::new(10, 5);
/// The four stickers of the front-right slot, which the top view lacks.
const SLOT: [[Sticker; 2]; 2] = [
    [Sticker::at(Face::F, 1, 2), Sticker::at(Face::R, 1, 0)],
    [Sticker::at(Face::F, 2, 2), Sticker::at(Face::R, 2, 0)],
];

/// The case as it is held for this algorithm, on the user's cross colour.
fn painted(case: Case, algorithm: &Alg, cx: &Context) -> Painted {
    let state = case.facing(algorithm);
    let cube: Cube =
        state.with_centres_of(&cross::with_bottom(&Cube::SOLVED, cx.settings.cross_colour()));
    let holding = |sticker: Sticker| {
        let corner = Corner::ALL.into_iter().find(|slot| slot.stickers().contains(&sticker));
        let edge = Edge::ALL.into_iter().find(|slot| slot.stickers().contains(&sticker));
        (
            corner.map(|slot| state.corners()[slot as usize]),
            edge.map(|slot| state.edges()[slot as usize]),
        )
    };
    let shows = |sticker: Sticker| {
        let ((corner, edge), is_top_colour) =
            (holding(sticker), cube[sticker] == cube.centre(Face::U));
        match case.step() {
            Step::F2l => {
                !corner.is_some_and(|piece| piece.touches(Face::U))
                    && !edge.is_some_and(|piece| piece.touches(Face::U))
            }
            Step::OrientEdges => is_top_colour && corner.is_none(),
            Step::Oll => is_top_colour,
            Step::PermuteCorners => is_top_colour || edge.is_none(),
            Step::Pll => true,
        }
    };
    Painted(Sticker::ALL.map(|sticker| shows(sticker).then_some(cube[sticker])))
}

/// As large as fits: from the top, or for F2L from the corner of its slot where there is room.
pub(super) fn draw(case: Case, algorithm: &Alg, area: Rect, buf: &mut Buffer, cx: &Context) {
    let scene = Scene::of(painted(case, algorithm, cx));
    let view = if case.step() == Step::F2l { View::Isometric } else { View::Top };
    let picture = Picture::new(view, &scene, &cx.look);
    if picture.size_within(area.as_size()) == Size::ZERO {
        let size = thumbnail_size(case.step());
        let place = centred((size.width, size.height), area);
        draw_thumbnail(case, algorithm, place, buf, cx);
    } else {
        picture.render(area, buf);
    }
}

pub(super) fn thumbnail_size(step: Step) -> Size {
    if step == Step::F2l { Size::new(TOP.width + 4, TOP.height) } else { TOP }
}

/// The top view, with an F2L case's slot beside its front-right corner.
pub(super) fn draw_thumbnail(
    case: Case,
    algorithm: &Alg,
    area: Rect,
    buf: &mut Buffer,
    cx: &Context,
) {
    let (stickers, look) = (painted(case, algorithm, cx), &cx.look);
    let is_f2l = case.step() == Step::F2l;
    let mut put = |tile: Span, x: u16, y: u16| {
        tile.render(Rect::new(area.x + x, area.y + y, 2, 1).intersection(area), buf);
    };
    for sticker in Sticker::ALL.into_iter().filter(|sticker| sticker.is_in_layer(Face::U)) {
        let ([x, _, z], [out_x, _, out_z]) = (sticker.position(), sticker.face().normal());
        let colour = stickers[sticker].filter(|_| !(is_f2l && sticker.is_centre()));
        if sticker.face() == Face::U || colour.is_some() {
            put(
                tile(colour, sticker.face(), look),
                2 * (2 + x + out_x) as u16,
                (2 + z + out_z) as u16,
            );
        }
    }
    for (y, [front, right]) in (3..).zip(SLOT).filter(|_| is_f2l) {
        put(tile(stickers[front], Face::U, look), TOP.width, y);
        put(tile(stickers[right], Face::U, look), TOP.width + 2, y);
    }
}

/// A sticker in two cells. Those on the sides are thin and stand off from the top face.
fn tile(colour: Option<Colour>, face: Face, look: &Look) -> Span<'static> {
    let is_plain = look.is_ascii() || look.has_letters();
    let Some(colour) = colour else {
        return if is_plain {
            Span::styled(". ", look.dim())
        } else {
            Span::styled("  ", look.border().reversed())
        };
    };
    let patch = look.sticker(colour);
    let thin = match face {
        Face::B => "▀▀",
        Face::F => "▄▄",
        Face::L => "█ ",
        Face::R => " █",
        Face::U | Face::D => "",
    };
    match patch.bg {
        Some(ink) if !is_plain && !thin.is_empty() => Span::styled(thin, look.text().fg(ink)),
        None if !thin.is_empty() => Span::raw(format!("{} ", colour.letter().to_ascii_lowercase())),
        _ if look.has_letters() => Span::styled(format!("{} ", colour.letter()), patch),
        _ => Span::styled("  ", patch),
    }
}
