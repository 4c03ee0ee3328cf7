//! Listening to a Unix terminal and to signals.
//!
//! Keys are read by the thread that draws, since waking another would take longer than the echo itself.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use filedescriptor::{POLLIN, poll, pollfd};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::decoder::Decoder;
use super::{Shared, TerminalEvent, modes};
use crate::suspend;

/// A Ctrl-C that ended the editor may reach the signal thread this long after the editor has gone.
const LATE_SIGNAL: Duration = Duration::from_secs(1);
/// A read of this many bytes is part of a paste, whose next part is awaited so that it is all handled together.
const PART_OF_A_PASTE: usize = 256;
const NEXT_PART_WITHIN: Duration = Duration::from_millis(2);
/// Bounds the memory that a paste takes as keys.
const MOST_BYTES_AT_ONCE: usize = 1 << 17;

/// Wakes [`Listener::wait`] from any thread.
pub struct Alarm {
    ringing: UnixStream,
    hearing: UnixStream,
}

impl Alarm {
    pub fn new() -> io::Result<Self> {
        let (ringing, hearing) = UnixStream::pair()?;
        ringing.set_nonblocking(true)?;
        hearing.set_nonblocking(true)?;
        Ok(Self { ringing, hearing })
    }

    pub fn ring(&self) {
        // This fails only when the socket is full of earlier rings.
        let _ = (&self.ringing).write(&[0]);
    }

    fn silence(&self) {
        // A ring that is left over only ends the next wait early.
        let _ = (&self.hearing).read(&mut [0; 256]);
    }
}

/// Dropping this ends the signal thread.
pub struct Listener {
    signals: Handle,
    stopped_ourselves: Arc<AtomicBool>,
    decoder: Decoder,
    last_read: Instant,
}

impl Listener {
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
        let listener = Self {
            signals: signals.handle(),
            stopped_ourselves: Arc::default(),
            decoder: Decoder::default(),
            last_read: Instant::now(),
        };

        let for_signals = Arc::clone(shared);
        let stopped_ourselves = Arc::clone(&listener.stopped_ourselves);
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in signals.forever() {
                on_signal(signal, &for_signals, &stopped_ourselves);
                for_signals.alarm.ring();
            }
        })?;
        Ok(listener)
    }

    /// Sleeps until there is input, the alarm rings or `patience` ends. Fails when the terminal goes away.
    pub fn wait(&mut self, shared: &Shared, patience: Duration) -> io::Result<()> {
        let unfinished_for = self.decoder.timeout().map(|limit| limit.saturating_sub(self.last_read.elapsed()));
        let mut limit = unfinished_for.map_or(patience, |rest| rest.min(patience));
        let mut bytes = [0; 4096];
        let mut total = 0;
        while total < MOST_BYTES_AT_ONCE && has_input(&shared.alarm, limit)? {
            let length = match rustix::io::read(io::stdin(), &mut bytes) {
                Ok(0) => return Err(io::ErrorKind::BrokenPipe.into()),
                Ok(length) => length,
                Err(Errno::INTR | Errno::AGAIN) => return Ok(()),
                Err(error) => return Err(error.into()),
            };
            self.last_read = Instant::now();
            let events = self.decoder.feed(&bytes[..length]);
            self.pass_on(shared, events);
            total += length;
            if total < PART_OF_A_PASTE {
                return Ok(());
            }
            limit = NEXT_PART_WITHIN;
        }
        if total == 0 && self.decoder.timeout().is_some_and(|limit| limit <= self.last_read.elapsed()) {
            let events = self.decoder.time_out();
            self.pass_on(shared, events);
        }
        Ok(())
    }

    fn pass_on(&mut self, shared: &Shared, events: Vec<Event>) {
        for event in events {
            shared.forward(event);
        }
        for reply in self.decoder.take_replies() {
            shared.reply(reply);
        }
    }

    /// Runs a program that reads the keys itself. Nothing here reads them meanwhile.
    pub fn lend_keyboard<T>(&mut self, program: impl FnOnce() -> T) -> T {
        self.decoder = Decoder::default();
        program()
    }

    /// Hands the terminal back to the shell, and returns when the process is continued.
    pub fn stop_process(&self) -> io::Result<()> {
        modes::leave();
        self.stopped_ourselves.store(true, Ordering::SeqCst);
        suspend::stop_process();
        Ok(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.signals.close();
    }
}

/// Columns and rows. `crossterm::terminal::size` would run `tput` for a window of 0×0.
pub fn window_size() -> io::Result<(u16, u16)> {
    crossterm::terminal::window_size().map(|size| (size.columns, size.rows))
}

fn on_signal(signal: i32, shared: &Shared, stopped_ourselves: &AtomicBool) {
    let measure = || {
        if let Ok((columns, rows)) = window_size() {
            shared.forward(Event::Resize(columns, rows));
        }
    };
    let just_returned = || shared.returned.lock().is_ok_and(|at| at.is_some_and(|at| at.elapsed() < LATE_SIGNAL));
    match signal {
        // The terminal sends these to the editor and to us alike.
        SIGINT | SIGQUIT if shared.is_handed_over() || just_returned() => {}
        SIGTSTP if shared.is_handed_over() => suspend::stop_process(),
        SIGWINCH => measure(),
        SIGTSTP => shared.deliver(TerminalEvent::Suspend),
        SIGCONT => {
            if !stopped_ourselves.swap(false, Ordering::SeqCst) {
                shared.modes_lost.store(true, Ordering::SeqCst);
            }
            // A stopped job is not told when the window changes.
            measure();
            shared.deliver(TerminalEvent::Resumed);
        }
        _ => shared.deliver(TerminalEvent::Closed),
    }
}

/// Waits for the terminal or the alarm. Fails when the terminal goes away.
fn has_input(alarm: &Alarm, limit: Duration) -> io::Result<bool> {
    let sources = [io::stdin().as_raw_fd(), alarm.hearing.as_raw_fd()];
    let mut sources = sources.map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
    // The system drops what is less than a millisecond, and the caller would spin for that.
    match poll(&mut sources, Some(limit + Duration::from_nanos(999_999))) {
        Ok(_) => {}
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
            if error.kind() == io::ErrorKind::Interrupted =>
        {
            return Ok(false);
        }
        Err(error) => return Err(io::Error::other(error)),
    }
    let [terminal, rung] = sources.map(|source| source.revents);
    if rung != 0 {
        alarm.silence();
    }
    match terminal {
        0 => Ok(false),
        POLLIN => Ok(true),
        _ => Err(io::ErrorKind::BrokenPipe.into()),
    }
}
