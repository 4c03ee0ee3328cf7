//! Listening to a Unix terminal and to signals. Both threads sleep until something happens.

use std::io::{self, IsTerminal};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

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

/// Dropping this ends both threads.
pub struct Listener {
    signals: Handle,
    /// Closing this wakes the input thread.
    _alive: UnixStream,
    stopped_ourselves: Arc<AtomicBool>,
}

impl Listener {
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
        let (alive, dropped) = UnixStream::pair()?;
        let listener = Self { signals: signals.handle(), _alive: alive, stopped_ourselves: Arc::default() };

        let for_signals = Arc::clone(shared);
        let stopped_ourselves = Arc::clone(&listener.stopped_ourselves);
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in signals.forever() {
                on_signal(signal, &for_signals, &stopped_ourselves);
            }
        })?;
        let shared = Arc::clone(shared);
        thread::Builder::new().name("input".into()).spawn(move || {
            if read_input(&shared, &dropped).is_err() {
                (shared.deliver)(TerminalEvent::Closed);
            }
        })?;
        Ok(listener)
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
        SIGTSTP => (shared.deliver)(TerminalEvent::Suspend),
        SIGCONT => {
            if !stopped_ourselves.swap(false, Ordering::SeqCst) {
                shared.modes_lost.store(true, Ordering::SeqCst);
            }
            // A stopped job is not told when the window changes.
            measure();
            (shared.deliver)(TerminalEvent::Resumed);
        }
        _ => (shared.deliver)(TerminalEvent::Closed),
    }
}

enum Waited {
    Input,
    Nothing,
    ListenerDropped,
}

/// Fails when the terminal goes away.
fn wait(dropped: &UnixStream, limit: Option<Duration>) -> io::Result<Waited> {
    let stdin = io::stdin();
    loop {
        let mut sources = [stdin.as_raw_fd(), dropped.as_raw_fd()].map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
        match poll(&mut sources, limit) {
            Ok(_) => {}
            Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
                if error.kind() == io::ErrorKind::Interrupted =>
            {
                continue;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
        return match sources.map(|source| source.revents) {
            [0, 0] => Ok(Waited::Nothing),
            [POLLIN, 0] if stdin.is_terminal() => Ok(Waited::Input),
            [_, 0] => Err(io::ErrorKind::BrokenPipe.into()),
            _ => Ok(Waited::ListenerDropped),
        };
    }
}

/// Forwards input until the listener is dropped. Fails when the terminal goes away.
fn read_input(shared: &Shared, dropped: &UnixStream) -> io::Result<()> {
    let mut decoder = Decoder::default();
    let mut bytes = [0; 4096];
    loop {
        wait(dropped, decoder.timeout())?;
        let _keyboard = shared.keyboard();
        // An editor that had the keyboard meanwhile has taken what was there.
        let events = match wait(dropped, Some(Duration::ZERO))? {
            Waited::ListenerDropped => return Ok(()),
            Waited::Input => match rustix::io::read(io::stdin(), &mut bytes) {
                Ok(0) => return Err(io::ErrorKind::BrokenPipe.into()),
                Ok(length) => decoder.feed(&bytes[..length]),
                Err(Errno::INTR | Errno::AGAIN) => continue,
                Err(error) => return Err(error.into()),
            },
            Waited::Nothing => decoder.time_out(),
        };
        for event in events {
            shared.forward(event);
        }
        for reply in decoder.take_replies() {
            shared.reply(reply);
        }
    }
}
