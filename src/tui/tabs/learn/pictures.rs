//! The left of the screen: the cube, the case to look for, and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::markup::{Lines, keys_for};
use super::{Learn, Note, Subject};
use crate::cube::{Cube, Sticker};
use crate::draw::{Picture, Scene, View};
use crate::learn::{Hint, Task, relevant};
use crate::notation::{Layer, Move};
use crate::solver::beginner::{Stage, Step};
use crate::tui::Context;

/// The smallest good picture of the cube.
const CUBE_ROWS: u16 = 14;
const STRIP_ROWS: u16 = 6;

pub(super) fn draw(learn: &Learn, area: Rect, buf: &mut Buffer, cx: &Context) {
    let spare = area.height.saturating_sub(CUBE_ROWS);
    let strip_rows = if spare < STRIP_ROWS { 0 } else { (spare / 2).clamp(STRIP_ROWS, 11) };
    let [cube, strip] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(strip_rows)]).areas(area);
    let picture = learn.cube_view.picture(&scene(learn), cx);
    if cx.settings.learn_net { picture.view(View::Net) } else { picture }.render(cube, buf);
    draw_strip(learn, strip, buf, cx);
}

fn scene(learn: &Learn) -> Scene {
    let (sitting, moment) = (&learn.sitting, learn.moment());
    let (cube, hint) = (&moment.cube, sitting.hint());
    let mut scene = Scene::of(*cube);
    let focus = match sitting.task() {
        Some(Task::Look(topic)) => Some(topic.stickers()),
        Some(Task::Goal(stage)) => Some(relevant(*stage, cube)),
        // A real cube is compared with the picture, so all of it shows.
        _ if sitting.subject == Subject::OwnCube => None,
        Some(task) if moment.route.is_none() => task.stage().map(|stage| relevant(stage, cube)),
        _ => moment.step().filter(|_| hint > Hint::None).map(|step| relevant(step.stage(), cube)),
    };
    if let Some(stickers) = focus {
        scene = scene.focus(stickers);
    }
    let culprit = match (&learn.note, moment.slip) {
        (Some(Note::Closed(obstacle)), _) => obstacle.piece,
        (_, Some(_)) if !sitting.is_alone() => moment.broken().map(|(_, piece)| piece),
        _ => None,
    };
    if let Some(piece) = culprit {
        return scene.faults(piece.place(cube).stickers());
    }
    if moment.slip.is_some() || sitting.new_stage().is_some() {
        return scene;
    }
    let next = moment.rest().first().copied().filter(|_| hint == Hint::Moves);
    scene.highlight(hint.marks(moment)).arrow(next)
}

/// The case as it looks once held and lined up, from the side that tells it apart.
fn look_for(step: &Step) -> (&'static str, Scene) {
    let (side, cube): (_, Cube) = match step.stage() {
        stage if stage >= Stage::YellowCross => ("top", step.ready()),
        _ => ("front", step.ready().turned(Move::clockwise(Layer::X))),
    };
    let shown: Vec<Sticker> = relevant(step.stage(), &cube);
    (side, Scene::of(cube).focus(shown))
}

fn draw_strip(learn: &Learn, area: Rect, buf: &mut Buffer, cx: &Context) {
    use Layer::{B, D, F, L, R, U, X, Y, Z};
    let sitting = &learn.sitting;
    let is_shown = sitting.hint() >= Hint::Hold && sitting.new_stage().is_none();
    let case = learn.moment().step().filter(|_| is_shown).map(look_for);
    let has_keys = match sitting.task() {
        Some(Task::Look(topic)) => *topic == crate::learn::Topic::Keys,
        Some(Task::Goal(_)) => false,
        _ => sitting.subject != Subject::OwnCube,
    };
    let tables: &[&[Layer]] = match (has_keys, &case) {
        (false, _) => &[],
        (true, Some(_)) => &[&[R, L, U, F, Y]],
        (true, None) => &[&[R, L, U, F, D], &[B, X, Y, Z]],
    };
    let tables: Vec<Lines> = tables.iter().map(|layers| key_table(layers, cx)).collect();
    let width = |table: &Lines| table.iter().map(Line::width).max().unwrap_or(0) as u16;
    let case_width = case.iter().map(|_| (area.height * 2).max(15));
    let widths = case_width.chain(tables.iter().map(width)).map(Constraint::Length);
    let places = Layout::horizontal(widths).flex(Flex::Center).spacing(2).split(area);
    let mut places = places.iter().copied();
    if let Some(((side, scene), place)) = case.and_then(|case| Some((case, places.next()?))) {
        let [title, picture] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(place);
        Line::styled(format!("Look for, {side}"), cx.look.dim()).centered().render(title, buf);
        Picture::new(View::Top, &scene, &cx.look).render(picture, buf);
    }
    for (table, place) in tables.into_iter().zip(places) {
        let [rows] =
            Layout::vertical([Constraint::Length(STRIP_ROWS)]).flex(Flex::Center).areas(place);
        Paragraph::new(table).render(rows, buf);
    }
}

fn key_table(layers: &[Layer], cx: &Context) -> Lines {
    let cell = |turn: Move, gap: &str| {
        let key = keys_for(turn, cx).unwrap_or_else(|| "-".into());
        [Span::styled(format!("{gap}{turn} "), cx.look.text()), Span::styled(key, cx.look.key())]
    };
    let row = |&layer: &Layer| {
        let cells = [cell(Move::clockwise(layer), ""), cell(Move::anticlockwise(layer), "  ")];
        Line::from(cells.concat())
    };
    [Line::styled("move, key", cx.look.dim())].into_iter().chain(layers.iter().map(row)).collect()
}
