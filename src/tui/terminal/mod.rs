//! The real terminal: its modes, its input as events, and frames written to it.
//!
//! Every mode is restored on drop, on a panic and around a suspension. Nothing runs while nothing happens.

#[cfg(unix)]
mod decoder;
mod graphics;
mod modes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "console.rs")]
mod platform;
mod shared;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crossterm::event::{KeyEvent, MouseEvent};
pub use graphics::{PixelSize, Reply};
pub use modes::want_mouse;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use shared::{Shared, locked};

use super::painter::{Frame, Painter};

/// For serial lines and containers, which may never say how large they are.
const ASSUMED_SIZE: (u16, u16) = (80, 24);
/// Bounds the memory of a frame, whatever size is claimed.
const LARGEST: Rect = Rect::new(0, 0, 2000, 1000);
/// How long a terminal has to answer a query.
pub const ANSWER_WITHIN: Duration = Duration::from_secs(1);
/// The system counts a wait in 31 bits of milliseconds.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix suspends a process"))]
pub enum TerminalEvent {
    /// A press or a repeat, never a release.
    Key(KeyEvent),
    Paste(String),
    Mouse(MouseEvent),
    /// Columns and rows.
    Resize(u16, u16),
    Focus(bool),
    /// A part of the answer to [`Terminal::ask_about_pictures`].
    Reply(Reply),
    /// The terminal went away, or a signal asks the program to end. May come more than once.
    Closed,
    /// A signal asks the program to stop: answer with [`Terminal::suspend`].
    Suspend,
    /// The process was continued, and should draw.
    Resumed,
}

/// Ends a [`Terminal::wait`] from another thread.
#[derive(Clone)]
pub struct Waker(Weak<Shared>);

impl Waker {
    pub fn wake(&self) {
        if let Some(shared) = self.0.upgrade() {
            shared.alarm.ring();
        }
    }
}

pub struct Terminal {
    shared: Arc<Shared>,
    listener: platform::Listener,
    painter: Painter,
    asked_at: Option<Instant>,
    title: String,
    title_is_shown: bool,
}

impl Terminal {
    /// Takes over the terminal.
    pub fn open() -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(io::Error::new(io::ErrorKind::Unsupported, tr!("terminal.missing")));
        }
        let shared = Arc::new(Shared::new()?);
        // Signals are caught before any mode is set, and before measuring, so that no resize is missed.
        let terminal = Self {
            listener: platform::Listener::start(&shared)?,
            shared,
            painter: Painter::default(),
            asked_at: None,
            title: String::new(),
            title_is_shown: false,
        };
        {
            let mut size = locked(&terminal.shared.size);
            *size = platform::window_size().ok().filter(|&size| size != (0, 0)).unwrap_or(ASSUMED_SIZE);
        }
        modes::enter()?;
        Ok(terminal)
    }

    pub fn waker(&self) -> Waker {
        Waker(Arc::downgrade(&self.shared))
    }

    /// Sleeps until there are events, a [`Waker`] wakes it or `patience` ends. It may return sooner.
    pub fn wait(&mut self, patience: Duration) -> Vec<TerminalEvent> {
        let has_events = !locked(&self.shared.events).is_empty();
        let patience = if has_events { Duration::ZERO } else { patience.min(LONGEST_WAIT) };
        if self.listener.wait(&self.shared, patience).is_err() {
            self.shared.deliver(TerminalEvent::Closed);
        }
        std::mem::take(&mut locked(&self.shared.events))
    }

    pub fn size(&self) -> Rect {
        let (columns, rows) = *locked(&self.shared.size);
        Rect::new(0, 0, columns.min(LARGEST.width), rows.min(LARGEST.height))
    }

    /// Has `view` fill a blank frame, and sends what changed in one write. The cursor goes to the caret that `view`
    /// returns, or is hidden.
    pub fn draw<F: Into<Frame>>(&mut self, view: impl FnOnce(&mut Buffer) -> F) -> io::Result<()> {
        if self.shared.modes_lost.swap(false, Ordering::SeqCst) {
            modes::leave();
        }
        // The modes are also off after a panic on another thread, which the screen outlives.
        if modes::enter()? | self.shared.resized.swap(false, Ordering::SeqCst) {
            self.redraw();
        }
        let bytes = self.painter.paint(self.size(), view)?;
        let mut out = io::stdout().lock();
        if !std::mem::replace(&mut self.title_is_shown, true) && !self.title.is_empty() {
            write!(out, "\x1b]2;{}\x1b\\", self.title)?;
        }
        let written = write_now(&mut out, bytes);
        if written.is_err() {
            self.redraw();
        }
        written
    }

    /// As [`Terminal::draw`], for a frame that differs from the last only within `area`. Returns `false`, with nothing
    /// drawn, if the terminal may no longer hold that one.
    pub fn draw_part(&mut self, area: Rect, view: impl FnOnce(&mut Buffer) -> Frame) -> io::Result<bool> {
        let is_disturbed = self.shared.modes_lost.load(Ordering::SeqCst) || self.shared.resized.load(Ordering::SeqCst);
        if is_disturbed || !modes::are_set() || !self.painter.can_paint_part(area) {
            return Ok(false);
        }
        write_now(&mut io::stdout().lock(), self.painter.paint_part(area, view)?)?;
        Ok(true)
    }

    /// Waits for nothing: the answer comes as events, the last of which is [`Reply::End`].
    pub fn ask_about_pictures(&mut self) -> io::Result<()> {
        if !graphics::can_be_asked() {
            self.shared.reply(Reply::End { has_sixel: false });
            return Ok(());
        }
        for reply in graphics::known_already() {
            self.shared.reply(reply);
        }
        self.asked_at = Some(Instant::now());
        self.shared.awaits_answer.store(true, Ordering::SeqCst);
        // Some terminals print what they do not understand.
        self.redraw();
        write_now(&mut io::stdout().lock(), graphics::QUERY)
    }

    /// Leaves the next program no picture, and no answer that it would take for keys.
    fn tidy_up(&mut self) {
        while self.shared.awaits_answer.load(Ordering::SeqCst)
            && self.asked_at.is_some_and(|at| at.elapsed() < ANSWER_WITHIN)
        {
            if self.listener.wait(&self.shared, Duration::from_millis(5)).is_err() {
                break;
            }
        }
        // The terminal may be gone, and its pictures with it.
        let _ = self.painter.remove_pictures().and_then(|bytes| write_now(&mut io::stdout().lock(), &bytes));
    }

    /// Names the window from the next draw on. The title must hold no control characters.
    pub fn set_title(&mut self, title: String) {
        self.title_is_shown &= title == self.title;
        self.title = title;
    }

    /// Makes the next draw repaint everything.
    pub fn redraw(&mut self) {
        self.painter.forget();
        self.title_is_shown = false;
    }

    /// Runs another program with every mode restored and no key read by us.
    pub fn hand_over<T>(&mut self, program: impl FnOnce() -> T) -> T {
        self.tidy_up();
        self.shared.handed_over.store(true, Ordering::SeqCst);
        let outcome = self.listener.lend_keyboard(|| {
            modes::leave();
            let outcome = program();
            // The next draw reports a terminal that has gone.
            let _ = modes::enter();
            outcome
        });
        *locked(&self.shared.returned) = Some(Instant::now());
        self.shared.handed_over.store(false, Ordering::SeqCst);
        // Keys typed ahead were meant for that program.
        locked(&self.shared.events).retain(|event| !matches!(event, TerminalEvent::Key(_)));
        self.redraw();
        outcome
    }

    /// Stops the process as Ctrl-Z does in a shell, and returns once it is continued. Only on Unix.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.tidy_up();
        self.listener.stop_process()?;
        self.redraw();
        modes::enter()?;
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tidy_up();
        modes::leave();
    }
}

/// Writes and flushes.
pub fn write_now(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes)?;
    out.flush()
}
