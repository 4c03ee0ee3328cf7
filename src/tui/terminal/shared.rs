//! What the listening thread shares with the one that draws.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};

use super::platform::Alarm;
use super::{Reply, TerminalEvent};

pub struct Shared {
    /// Those that nobody has taken yet. Another thread rings the alarm after it has added one.
    pub events: Mutex<Vec<TerminalEvent>>,
    pub alarm: Alarm,
    pub size: Mutex<(u16, u16)>,
    /// A resize disturbs the screen even if it ends at the size where it began.
    pub resized: AtomicBool,
    /// The process was stopped without warning, so the shell has set its own modes since.
    pub modes_lost: AtomicBool,
    /// Another program has the terminal.
    pub handed_over: AtomicBool,
    /// When it last gave it back.
    pub returned: Mutex<Option<Instant>>,
    pub awaits_answer: AtomicBool,
}

/// A panic leaves none of these values half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            events: Mutex::default(),
            alarm: Alarm::new()?,
            size: Mutex::default(),
            resized: AtomicBool::new(false),
            modes_lost: AtomicBool::new(false),
            handed_over: AtomicBool::new(false),
            returned: Mutex::default(),
            awaits_answer: AtomicBool::new(false),
        })
    }

    pub fn is_handed_over(&self) -> bool {
        self.handed_over.load(Ordering::SeqCst)
    }

    pub fn deliver(&self, event: TerminalEvent) {
        locked(&self.events).push(event);
    }

    pub fn reply(&self, reply: Reply) {
        if matches!(reply, Reply::End { .. }) {
            self.awaits_answer.store(false, Ordering::SeqCst);
        }
        self.deliver(TerminalEvent::Reply(reply));
    }

    pub fn forward(&self, event: Event) {
        self.deliver(match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. })
            | Event::Mouse(MouseEvent { kind: MouseEventKind::Moved | MouseEventKind::Drag(_), .. }) => return,
            Event::Key(key) => TerminalEvent::Key(key),
            Event::Mouse(mouse) => TerminalEvent::Mouse(mouse),
            Event::Paste(text) => TerminalEvent::Paste(text),
            Event::FocusGained => TerminalEvent::Focus(true),
            Event::FocusLost => TerminalEvent::Focus(false),
            Event::Resize(columns, rows) => {
                *locked(&self.size) = (columns, rows);
                self.resized.store(true, Ordering::SeqCst);
                TerminalEvent::Resize(columns, rows)
            }
        });
    }
}
