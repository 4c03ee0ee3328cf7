//! Pictures in the message pane, and one of them large.
//!
//! Nothing here runs until a picture is in view. The terminal is then asked what it can show, and the pictures in
//! view are decoded one at a time, off the drawing thread. Their rows are kept for them from the start.

mod decode;
mod graphic;
mod picture;
mod sixel;
mod support;
mod viewer;

use std::collections::VecDeque;
use std::time::Instant;

pub use graphic::Placement;
use picture::Picture;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use support::{Answers, Protocol};

use super::app::App;
use super::canvas::{Canvas, span, wrapped};
use super::effect::Effect;
use super::terminal::{ANSWER_WITHIN, Reply};
use super::theme::Depth;
use crate::error::{Error, Result};
use crate::messaging::model::{Direction, FileState, Message, MessageId, Position};
use crate::profile::Context;
use crate::{files, market};

/// What is in view stays, whatever these say.
const MAX_CACHED: usize = 32;
const MAX_CACHED_BYTES: usize = 16 << 20;
/// Below this many pixels to a row, a small picture takes fewer rows.
const PIXELS_PER_ROW: u32 = 8;

/// A message's picture, to fit so many cells.
#[derive(Debug, Clone, PartialEq)]
struct Key {
    position: Position,
    id: MessageId,
    cells: Size,
}

impl Key {
    fn new(message: &Message, cells: Size) -> Self {
        Self { position: message.position, id: message.id.clone(), cells }
    }
}

struct Decoded {
    picture: Picture,
    /// The QR code in it, drawn afresh, where half blocks are too coarse to scan.
    code: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Pictures {
    /// `None` until the terminal has answered, or has failed to.
    protocol: Option<Protocol>,
    answers: Answers,
    /// The terminal has been asked since its size last changed, which its font may have done too.
    has_asked: bool,
    answer_by: Option<Instant>,
    /// What was last in view is at the back.
    cache: VecDeque<(Key, Result<Decoded>)>,
    is_decoding: bool,
}

/// Whether the message has a picture that is here.
pub fn is_viewable(message: &Message) -> bool {
    let is_here = message.direction() == Direction::Out || message.file_state == Some(FileState::Ready);
    is_here && pixels_of(message).is_some()
}

fn pixels_of(message: &Message) -> Option<[u32; 2]> {
    message.header.file.as_ref()?.pixels
}

/// The most rows that a picture takes among messages, in a window of this size.
pub fn most_rows(window: Rect, depth: Depth) -> u16 {
    if depth == Depth::None { 0 } else { (window.height / 3).clamp(4, 16) }
}

/// The cells to keep for a message's picture. They depend on neither the file nor the terminal, so that nothing moves
/// when those have their say.
pub fn cells_for(message: &Message, room: Size) -> Option<Size> {
    let [width, height] = pixels_of(message).filter(|_| room.width > 0 && room.height > 0)?;
    let rows = u64::from(height.div_ceil(PIXELS_PER_ROW).clamp(1, room.height.into()));
    let [width, height] = [width, height].map(|side| u64::from(side.max(1)));
    // A cell is about twice as high as it is wide.
    let columns = (2 * rows * width).div_ceil(height).min(room.width.into());
    let rows = (columns * height).div_ceil(2 * width).min(rows);
    Some(Size::new(columns.try_into().ok()?, rows.try_into().ok()?))
}

impl Pictures {
    pub fn on_resize(&mut self) {
        self.has_asked = false;
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.answer_by
    }

    fn get(&self, message: &Message, cells: Size) -> Option<&Result<Decoded>> {
        let key = Key::new(message, cells);
        self.cache.iter().find(|(cached, _)| *cached == key).map(|(_, decoded)| decoded)
    }

    /// Draws the rows of a picture that are in `area`, after the `skipped` ones. `cells` were kept for it, and
    /// `area` may be wider.
    pub fn draw(&self, canvas: &mut Canvas, message: &Message, cells: Size, area: Rect, skipped: u16) {
        let theme = canvas.theme;
        match self.get(message, cells) {
            Some(Ok(decoded)) => decoded.picture.draw(canvas, area, skipped),
            Some(Err(error)) => {
                let reason = wrapped(&error.to_string(), area.width, theme.muted);
                canvas.lines(area, reason.iter().skip(skipped.into()));
            }
            None if is_viewable(message) => {}
            None => {
                let shade = Line::from(span("░".repeat(cells.width.into()), theme.border));
                canvas.lines(area, std::iter::repeat_n(&shade, area.height.into()));
            }
        }
    }

    /// Moves what is in view to the back, and drops the oldest of the rest while there is too much.
    fn trim_cache(&mut self, in_view: &[Key]) {
        self.cache.make_contiguous().sort_by_key(|(key, _)| in_view.contains(key));
        let size = |decoded: &Result<Decoded>| decoded.as_ref().map_or(0, |decoded| decoded.picture.size());
        while self.cache.front().is_some_and(|(key, _)| !in_view.contains(key))
            && (self.cache.len() > MAX_CACHED
                || self.cache.iter().map(|(_, decoded)| size(decoded)).sum::<usize>() > MAX_CACHED_BYTES)
        {
            self.cache.pop_front();
        }
    }
}

fn load(
    cx: &Context,
    message: &Message,
    cells: Size,
    protocol: Protocol,
    depth: Depth,
    is_large: bool,
) -> Result<Decoded> {
    if message.header.file.as_ref().is_some_and(|file| file.size > decode::LARGEST_FILE) {
        return Err(decode::too_large());
    }
    let path = files::path(cx, message)?;
    let original = decode::decode(&std::fs::read(&path).map_err(Error::at(&path))?)?;
    let picture = Picture::new(&original, cells, protocol, depth)?;
    let mut code = None;
    if is_large
        && protocol == Protocol::HalfBlocks
        && let [only] = market::codes_in(original).as_slice()
    {
        code = market::rules::qr_rows(only);
    }
    Ok(Decoded { picture, code })
}

impl App {
    pub fn on_terminal_reply(&mut self, reply: Reply) {
        self.pictures.answers.note(reply);
        if matches!(reply, Reply::End { .. }) {
            self.settle_protocol();
        }
    }

    fn settle_protocol(&mut self) {
        let protocol = self.pictures.answers.protocol();
        self.pictures.answer_by = None;
        if self.pictures.protocol.replace(protocol).is_some_and(|before| before != protocol) {
            self.pictures.cache.clear();
            // What was drawn for other cells may lie outside its own.
            self.effects.push(Effect::Redraw);
        }
    }

    /// Asks the terminal, or decodes the next picture in view, if either is needed.
    pub fn sync_pictures(&mut self) {
        if self.pictures.answer_by.is_some_and(|at| at <= self.now.instant) {
            self.settle_protocol();
        }
        let viewed = self.dialogs.last().and_then(|dialog| dialog.picture());
        let is_large = viewed.is_some();
        let mut wanted = match (viewed, self.visible_chat()) {
            (Some(message), _) => vec![(message, viewer::room(self.size).as_size())],
            (None, Some(open)) if self.shows_messages() => {
                open.picture_rows().iter().map(|it| (it.message, it.cells)).collect()
            }
            _ => Vec::new(),
        };
        wanted.retain(|(message, cells)| is_viewable(message) && cells.width > 0 && cells.height > 0);
        let in_view: Vec<_> = wanted.iter().map(|(message, cells)| Key::new(message, *cells)).collect();
        let missing = wanted.into_iter().rfind(|(message, cells)| self.pictures.get(message, *cells).is_none());
        let missing = missing.map(|(message, cells)| (message.clone(), cells));

        let pictures = &mut self.pictures;
        pictures.trim_cache(&in_view);
        if in_view.is_empty() || pictures.answer_by.is_some() {
            return;
        }
        if !std::mem::replace(&mut pictures.has_asked, true) {
            pictures.answer_by = Some(self.now.instant + ANSWER_WITHIN);
            return self.effects.push(Effect::AskAboutPictures);
        }
        let (Some((message, cells)), Some(protocol), false) = (missing, pictures.protocol, pictures.is_decoding) else {
            return;
        };
        pictures.is_decoding = true;
        let key = Key::new(&message, cells);
        let depth = self.theme.depth;
        self.in_background(
            move |cx| Ok(load(cx, &message, cells, protocol, depth, is_large)),
            move |app, decoded| {
                app.pictures.is_decoding = false;
                if app.pictures.protocol == Some(protocol) {
                    app.pictures.cache.push_back((key, decoded));
                }
            },
        );
    }
}
