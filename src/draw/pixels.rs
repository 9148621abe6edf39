//! Pictures made of square pixels, two to a cell.

use glam::Vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::arrow;
use super::painter::{Painter, put};
use crate::cube::{Face, Sticker};
use crate::theme::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pixel {
    Empty,
    Part(Part),
    Sticker(Sticker),
}

const BODY: Pixel = Pixel::Part(Part::Body);
const AROUND: [[i32; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

/// Whether the plastic around a sticker covers its corners.
#[derive(Clone, Copy, Debug)]
pub(super) enum Corners {
    Square,
    /// For slanted edges, which would look heavy with them.
    Cut,
}

pub(super) struct Pixels {
    width: i32,
    height: i32,
    grid: Vec<Pixel>,
    /// The pixels of each sticker.
    masks: [Vec<[i32; 2]>; 54],
    neighbours: &'static [[i32; 2]],
}

impl Pixels {
    pub(super) fn new(width: u16, height: u16, corners: Corners) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            grid: vec![Pixel::Empty; usize::from(width) * usize::from(height)],
            masks: std::array::from_fn(|_| Vec::new()),
            neighbours: match corners {
                Corners::Square => &AROUND,
                Corners::Cut => &AROUND[..4],
            },
        }
    }

    /// Adds a rectangle to a sticker, with plastic around it.
    pub(super) fn stamp(&mut self, sticker: Sticker, area: Rect) {
        for at in area.positions().map(|at| [at.x, at.y].map(i32::from)) {
            self.set(at, Pixel::Sticker(sticker));
            self.masks[sticker.index()].push(at);
            self.surround(at, Pixel::Empty, BODY);
        }
    }

    /// Fills with plastic the pinholes that are left where stickers meet.
    pub(super) fn seal(&mut self) {
        for [x, y] in
            (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y])).collect::<Vec<_>>()
        {
            let is_closed = |&[dx, dy]: &[i32; 2]| self.get([x + dx, y + dy]) != Pixel::Empty;
            if self.get([x, y]) == Pixel::Empty && AROUND[..4].iter().all(is_closed) {
                self.set([x, y], BODY);
            }
        }
    }

    /// Draws the scene's rings, its arrows on these faces, and its labels.
    pub(super) fn finish(mut self, painter: Painter<'_>, arrow_faces: &[Face]) -> Buffer {
        // The cursor goes first, so that its ring is whole.
        for sticker in painter.scene.cursor.into_iter().chain(Sticker::ALL) {
            if let Some(part) = painter.ring(sticker) {
                for at in self.masks[sticker.index()].clone() {
                    self.surround(at, BODY, Pixel::Part(part));
                }
            }
        }
        if let Some(turn) = painter.scene.arrow {
            for ends in arrow_faces.iter().flat_map(|&face| arrow::slides(turn, face)) {
                self.arrow(ends, turn.is_half());
            }
        }
        let mut sheet = self.to_cells(painter);
        for sticker in Sticker::ALL {
            let is_free = |at: Position| self.halves(at) == [Pixel::Sticker(sticker); 2];
            if let Some(middle) = self.label_cell(sticker, is_free) {
                painter.label(sticker).write(&mut sheet, middle, painter.style(sticker), is_free);
            }
        }
        sheet
    }

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
    }

    fn get(&self, at: [i32; 2]) -> Pixel {
        self.index(at).map_or(Pixel::Empty, |index| self.grid[index])
    }

    fn set(&mut self, at: [i32; 2], pixel: Pixel) {
        if let Some(index) = self.index(at) {
            self.grid[index] = pixel;
        }
    }

    fn surround(&mut self, [x, y]: [i32; 2], old: Pixel, new: Pixel) {
        for [dx, dy] in self.neighbours {
            if self.get([x + dx, y + dy]) == old {
                self.set([x + dx, y + dy], new);
            }
        }
    }

    fn halves(&self, cell: Position) -> [Pixel; 2] {
        [0, 1].map(|half| self.get([cell.x.into(), i32::from(cell.y) * 2 + half]))
    }

    fn centre(&self, sticker: Sticker) -> Option<Vec2> {
        let mask = &self.masks[sticker.index()];
        let sum: Vec2 = mask.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).sum();
        (!mask.is_empty()).then(|| sum / mask.len() as f32)
    }

    fn label_cell(&self, sticker: Sticker, is_free: impl Fn(Position) -> bool) -> Option<Position> {
        let centre = self.centre(sticker)?;
        let distance = |cell: &Position| {
            let middle = Vec2::new(cell.x.into(), f32::from(cell.y) * 2.0 + 0.5);
            (middle.distance_squared(centre) * 16.0) as u32
        };
        let cells = self.masks[sticker.index()].iter();
        let cells = cells.map(|&[x, y]| Position::new(x as u16, y as u16 / 2));
        cells.filter(|&cell| is_free(cell)).min_by_key(distance)
    }

    /// An arrow from one sticker to another, sheared as they are. A half turn has two heads.
    fn arrow(&mut self, [tail, head]: [Sticker; 2], is_half: bool) {
        let (Some(from), Some(to)) = (self.centre(tail), self.centre(head)) else { return };
        let along = usize::from((to - from).x.abs() < (to - from).y.abs());
        let (across, span) = (1 - along, (to - from)[along]);
        let pitch = span.abs() / 2.0;
        let (shaft, barb) = ((pitch / 9.0).max(0.5), (pitch * 0.5).round().max(2.0));
        let tip = span.abs() + (pitch * 0.2).floor() + 0.5;
        let mut drawn = Vec::new();
        for at in (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y])) {
            let offset = Vec2::new(at[0] as f32, at[1] as f32) - from;
            let travelled = offset[along] * span.signum();
            let aside = (offset[across] - (to - from)[across] * offset[along] / span).abs();
            let back = (tip - travelled).floor();
            let is_head = back < barb * if is_half { 2.0 } else { 1.0 };
            let reach = if is_head { back % barb + shaft } else { shaft };
            if travelled >= -0.5 && back >= 0.0 && aside <= reach + 0.01 {
                drawn.push(at);
            }
        }
        // A small sticker would vanish under an arrow with an outline.
        for [x, y] in drawn.iter().filter(|_| pitch >= 7.0) {
            for [dx, dy] in &AROUND[..4] {
                self.set([x + dx, y + dy], BODY);
            }
        }
        for at in drawn {
            self.set(at, Pixel::Part(Part::Arrow));
        }
    }

    fn to_cells(&self, painter: Painter<'_>) -> Buffer {
        let fills = Sticker::ALL.map(|sticker| painter.look.colour(painter.fill(sticker)));
        let colour = |pixel| match pixel {
            Pixel::Empty => Color::Reset,
            Pixel::Part(part) => painter.colour(part),
            Pixel::Sticker(sticker) => fills[sticker.index()],
        };
        let area = Rect::new(0, 0, self.width as u16, (self.height as u16).div_ceil(2));
        let (mut sheet, body) = (Buffer::empty(area), colour(BODY));
        for at in area.positions() {
            // Keeping the plastic in the foreground saves changes of colour, and so output.
            let (glyph, ink, paper) = match self.halves(at).map(colour) {
                [Color::Reset, Color::Reset] => continue,
                [top, bottom] if top == bottom => (' ', body, top),
                [top, Color::Reset] => ('▀', top, Color::Reset),
                [top, bottom] if top == body && top != Color::Reset => ('▀', top, bottom),
                [top, bottom] => ('▄', bottom, top),
            };
            put(&mut sheet, at, glyph, Style::new().fg(ink).bg(paper));
        }
        sheet
    }
}
