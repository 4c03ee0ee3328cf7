//! A program in a pseudo-terminal, driven by keys and read from its screen, as a person would.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub enum Key {
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Backspace,
    Delete,
    F(u8),
    Ctrl(char),
    Alt(char),
}

impl Key {
    fn sequence(self) -> String {
        const FUNCTION_KEYS: [u8; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
        match self {
            Self::Enter => "\r".into(),
            // In kitty's form, because a bare escape and the key after it would read as Alt.
            Self::Esc => "\x1b[27u".into(),
            Self::Tab => "\t".into(),
            Self::BackTab => "\x1b[Z".into(),
            Self::Up => "\x1b[A".into(),
            Self::Down => "\x1b[B".into(),
            Self::Right => "\x1b[C".into(),
            Self::Left => "\x1b[D".into(),
            Self::PageUp => "\x1b[5~".into(),
            Self::PageDown => "\x1b[6~".into(),
            Self::Home => "\x1b[H".into(),
            Self::End => "\x1b[F".into(),
            Self::Backspace => "\x7f".into(),
            Self::Delete => "\x1b[3~".into(),
            Self::F(number) => format!("\x1b[{}~", FUNCTION_KEYS[usize::from(number) - 1]),
            Self::Ctrl(letter) => char::from(u8::try_from(letter).unwrap() & 0x1f).into(),
            Self::Alt(character) => format!("\x1b{character}"),
        }
    }
}

struct Output {
    emulator: vt100::Parser,
    raw: Vec<u8>,
    /// How much of `raw` the emulator has seen.
    shown: usize,
    received_at: Instant,
    /// Text that someone is timing, and where to say when it came.
    awaited: Option<(String, Sender<Instant>)>,
}

impl Output {
    /// Like a modern terminal, this holds a synchronised frame back until it is whole.
    fn receive(&mut self, bytes: &[u8]) {
        self.received_at = Instant::now();
        self.raw.extend(bytes);
        let pending = &self.raw[self.shown..];
        let last = |mark: &[u8]| pending.windows(mark.len()).rposition(|window| window == mark);
        let open_frame = last(b"\x1b[?2026h").filter(|&begin| Some(begin) > last(b"\x1b[?2026l"));
        let ready = open_frame.unwrap_or(pending.len());
        self.emulator.process(&pending[..ready]);
        self.shown += ready;
        self.tell_of_awaited();
    }

    fn tell_of_awaited(&mut self) {
        let screen = self.emulator.screen();
        if let Some((_, waiter)) = self.awaited.take_if(|(text, _)| screen.contents().contains(text.as_str())) {
            let _ = waiter.send(self.received_at);
        }
    }
}

/// The program is killed when this is dropped.
pub struct Term {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Arc<Mutex<Output>>,
    reader: JoinHandle<()>,
}

impl Term {
    /// Runs `command` with only the environment that was set on it, and `TERM`.
    pub fn spawn(command: &Command, cols: u16, rows: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env_clear();
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        builder.cwd(command.get_current_dir().unwrap_or(&std::env::current_dir().unwrap()));

        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(builder).unwrap();
        let emulator = vt100::Parser::new(rows.max(2), cols.max(2), 0);
        let output = Arc::new(Mutex::new(Output {
            emulator,
            raw: Vec::new(),
            shown: 0,
            received_at: Instant::now(),
            awaited: None,
        }));
        let mut source = pair.master.try_clone_reader().unwrap();
        let sink = Arc::clone(&output);
        let reader = thread::spawn(move || {
            let mut chunk = [0; 16_384];
            while let Ok(length @ 1..) = source.read(&mut chunk) {
                sink.lock().unwrap().receive(&chunk[..length]);
            }
        });
        Self { child, keyboard: pair.master.take_writer().unwrap(), pty: pair.master, output, reader }
    }

    pub fn type_text(&mut self, text: &str) {
        self.keyboard.write_all(text.as_bytes()).unwrap();
    }

    pub fn press(&mut self, key: Key) {
        self.type_text(&key.sequence());
    }

    /// Pastes as a terminal does: in brackets only if the program asked for them.
    pub fn paste(&mut self, text: &str) {
        let bracketed = self.output.lock().unwrap().emulator.screen().bracketed_paste();
        self.type_text(&if bracketed { format!("\x1b[200~{text}\x1b[201~") } else { text.to_owned() });
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        // The emulator cannot be as small as the sizes that the program is told.
        self.output.lock().unwrap().emulator.set_size(rows.max(2), cols.max(2));
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    /// One line for each row, without trailing spaces.
    pub fn screen(&self) -> String {
        let output = self.output.lock().unwrap();
        let screen = output.emulator.screen();
        screen.rows(0, screen.size().1).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// The cursor's column and row, unless it is hidden.
    pub fn cursor(&self) -> Option<(u16, u16)> {
        let output = self.output.lock().unwrap();
        let (row, column) = output.emulator.screen().cursor_position();
        (!output.emulator.screen().hide_cursor()).then_some((column, row))
    }

    /// Whether the terminal shows what is typed.
    #[cfg(unix)]
    #[allow(dead_code, reason = "the unit tests and the benchmark share this file")]
    pub fn echoes(&self) -> bool {
        self.pty.get_termios().unwrap().local_flags.iter_names().any(|(name, _)| name == "ECHO")
    }

    /// Everything that the program has written, escape sequences included.
    pub fn raw_output(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().raw).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(&format!("{text:?} appears"), |screen| screen.contains(text));
    }

    #[track_caller]
    pub fn wait_gone(&self, text: &str) {
        self.wait_until(&format!("{text:?} goes"), |screen| !screen.contains(text));
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&str) -> bool) {
        let mut held = false;
        eventually(|| {
            // Once the output has ended, the screen will never change.
            let ended = self.reader.is_finished();
            held = holds(&self.screen());
            held || ended
        });
        assert!(held, "gave up waiting until {what}. The screen:\n{}", self.screen());
    }

    /// Types `keys`, and returns when they went and when the bytes that made `text` show came back.
    #[allow(dead_code, reason = "for the benchmark")]
    #[track_caller]
    pub fn time_until(&mut self, keys: &str, text: &str) -> (Instant, Instant) {
        let (waiter, told) = mpsc::channel();
        {
            let mut output = self.output.lock().unwrap();
            output.awaited = Some((text.to_owned(), waiter));
            output.tell_of_awaited();
        }
        let typed = Instant::now();
        self.type_text(keys);
        (typed, told.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {text:?} on the screen:\n{}", self.screen())))
    }

    #[allow(dead_code, reason = "for the benchmark")]
    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends a signal by name, such as `TERM`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let order = format!("kill -s {} {}", name.trim_start_matches("SIG"), self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &order]).status().unwrap().success(), "{order} failed");
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn wait_exit(&mut self) -> ExitStatus {
        let ended = eventually(|| self.child.try_wait().unwrap().is_some());
        assert!(ended, "the program is still running. The screen:\n{}", self.screen());
        // A Windows console stays open after its program.
        eventually(|| cfg!(windows) || self.reader.is_finished());
        self.child.wait().unwrap()
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Whether `holds` comes true in time.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}
