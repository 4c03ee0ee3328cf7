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
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};
pub use graphics::{PixelSize, Reply};
pub use modes::want_mouse;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::painter::{Frame, Painter};

/// For serial lines and containers, which may never say how large they are.
const ASSUMED_SIZE: (u16, u16) = (80, 24);
/// Bounds the memory of a frame, whatever size is claimed.
const LARGEST: Rect = Rect::new(0, 0, 2000, 1000);
/// How long a terminal has to answer a query.
pub const ANSWER_WITHIN: Duration = Duration::from_secs(1);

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

/// What the listening threads share with the one that draws.
struct Shared {
    deliver: Box<dyn Fn(TerminalEvent) + Send + Sync>,
    size: Mutex<(u16, u16)>,
    /// A resize disturbs the screen even if it ends at the size where it began.
    resized: AtomicBool,
    /// The process was stopped without warning, so the shell has set its own modes since.
    modes_lost: AtomicBool,
    /// Another program has the terminal.
    handed_over: AtomicBool,
    /// When it last gave it back.
    returned: Mutex<Option<Instant>>,
    /// Held by whoever may read keys: the input thread, or that program.
    keyboard: Mutex<()>,
    awaits_answer: AtomicBool,
}

impl Shared {
    fn size(&self) -> MutexGuard<'_, (u16, u16)> {
        self.size.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keyboard(&self) -> MutexGuard<'_, ()> {
        self.keyboard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_handed_over(&self) -> bool {
        self.handed_over.load(Ordering::SeqCst)
    }

    fn reply(&self, reply: Reply) {
        if matches!(reply, Reply::End { .. }) {
            self.awaits_answer.store(false, Ordering::SeqCst);
        }
        (self.deliver)(TerminalEvent::Reply(reply));
    }

    fn forward(&self, event: Event) {
        (self.deliver)(match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. })
            | Event::Mouse(MouseEvent { kind: MouseEventKind::Moved | MouseEventKind::Drag(_), .. }) => return,
            Event::Key(key) => TerminalEvent::Key(key),
            Event::Mouse(mouse) => TerminalEvent::Mouse(mouse),
            Event::Paste(text) => TerminalEvent::Paste(text),
            Event::FocusGained => TerminalEvent::Focus(true),
            Event::FocusLost => TerminalEvent::Focus(false),
            Event::Resize(columns, rows) => {
                *self.size() = (columns, rows);
                self.resized.store(true, Ordering::SeqCst);
                TerminalEvent::Resize(columns, rows)
            }
        });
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
    /// Takes over the terminal. `deliver` is called from other threads.
    pub fn open(deliver: impl Fn(TerminalEvent) + Send + Sync + 'static) -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(io::Error::new(io::ErrorKind::Unsupported, tr!("terminal.missing")));
        }
        let shared = Arc::new(Shared {
            deliver: Box::new(deliver),
            size: Mutex::default(),
            resized: AtomicBool::new(false),
            modes_lost: AtomicBool::new(false),
            handed_over: AtomicBool::new(false),
            returned: Mutex::default(),
            keyboard: Mutex::default(),
            awaits_answer: AtomicBool::new(false),
        });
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
            let mut size = terminal.shared.size();
            *size = platform::window_size().ok().filter(|&size| size != (0, 0)).unwrap_or(ASSUMED_SIZE);
        }
        modes::enter()?;
        Ok(terminal)
    }

    pub fn size(&self) -> Rect {
        let (columns, rows) = *self.shared.size();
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
            std::thread::sleep(Duration::from_millis(5));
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
        let keyboard = self.shared.keyboard();
        modes::leave();
        let outcome = program();
        // The next draw reports a terminal that has gone.
        let _ = modes::enter();
        *self.shared.returned.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        self.shared.handed_over.store(false, Ordering::SeqCst);
        drop(keyboard);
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
