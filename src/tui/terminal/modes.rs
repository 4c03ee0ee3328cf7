//! Switching the terminal to the modes that the screen needs, and back on every way out.

use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue};

static ENTERED: AtomicBool = AtomicBool::new(false);
static MOUSE: AtomicBool = AtomicBool::new(true);

/// Whether the terminal is to report the mouse, from the next time that the modes are set.
pub fn want_mouse(wanted: bool) {
    MOUSE.store(wanted, Ordering::SeqCst);
}

const SAVE_TITLE: &[u8] = b"\x1b[22;2t";
/// Clears ours first, for a terminal that keeps no saved titles.
const RESTORE_TITLE: &[u8] = b"\x1b]2;\x1b\\\x1b[23;2t";

pub fn are_set() -> bool {
    ENTERED.load(Ordering::SeqCst)
}

/// Does nothing if the modes are already set. Returns whether it set them.
pub fn enter() -> io::Result<bool> {
    static PANIC_HOOK: Once = Once::new();
    PANIC_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
    });
    if ENTERED.swap(true, Ordering::SeqCst) {
        return Ok(false);
    }
    terminal::enable_raw_mode()?;
    let mut out = io::stdout().lock();
    queue!(out, EnterAlternateScreen, DisableLineWrap, EnableFocusChange)?;
    out.write_all(SAVE_TITLE)?;
    report_input(&mut out, true)?;
    out.flush()?;
    Ok(true)
}

/// Does nothing if the modes are already restored. Failures are ignored, because the terminal may be gone.
pub fn leave() {
    if !ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut out = io::stdout().lock();
    let _ = out.write_all(RESTORE_TITLE);
    let _ = report_input(&mut out, false);
    let _ = queue!(out, DisableFocusChange, SetAttribute(Attribute::Reset), EnableLineWrap);
    let _ = queue!(out, LeaveAlternateScreen, cursor::Show);
    let _ = out.flush();
    let _ = terminal::disable_raw_mode();
}

/// Bracketed paste, mouse buttons and wheel in SGR form, and kitty's unambiguous keys.
///
/// crossterm's mouse command would also report every movement. Nothing here waits for a reply: a terminal ignores
/// the modes that it lacks.
#[cfg(unix)]
fn report_input(out: &mut impl Write, on: bool) -> io::Result<()> {
    if MOUSE.load(Ordering::SeqCst) {
        out.write_all(if on { b"\x1b[?1000h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1000l" })?;
    }
    out.write_all(if on { b"\x1b[?2004h\x1b[>1u" } else { b"\x1b[<1u\x1b[?2004l" })
}

#[cfg(not(unix))]
fn report_input(out: &mut impl Write, on: bool) -> io::Result<()> {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    if !MOUSE.load(Ordering::SeqCst) {
        return Ok(());
    }
    if on { queue!(out, EnableMouseCapture) } else { queue!(out, DisableMouseCapture) }
}
