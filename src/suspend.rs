//! Ctrl-Z. A stopped process keeps its locks, so the stop waits until no write is under way on any thread.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct State {
    writes: usize,
    is_stop_wanted: bool,
}

static STATE: Mutex<State> = Mutex::new(State { writes: 0, is_stop_wanted: false });
static CONTINUED: Condvar = Condvar::new();

/// Puts off a stop for as long as it lives. Hold it only for work that ends by itself.
pub struct Postponed(());

pub fn postpone() -> Postponed {
    state().writes += 1;
    Postponed(())
}

impl Drop for Postponed {
    fn drop(&mut self) {
        let mut state = state();
        state.writes -= 1;
        stop_if_due(&mut state);
    }
}

/// Stops the process at the next moment without a write, and returns when it is continued.
#[cfg(unix)]
pub fn stop_process() {
    let mut state = state();
    state.is_stop_wanted = true;
    stop_if_due(&mut state);
    drop(CONTINUED.wait_while(state, |state| state.is_stop_wanted));
}

/// Takes over Ctrl-Z for a command. The screen listens for it itself, since it has a terminal to hand back first.
pub fn handle_ctrl_z() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGCONT, SIGTSTP};
        let mut signals = signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?;
        std::thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in &mut signals {
                let mut state = state();
                // A job may be continued before its stop has come due.
                state.is_stop_wanted = signal == SIGTSTP;
                stop_if_due(&mut state);
            }
        })?;
    }
    Ok(())
}

/// The state stays locked during the stop, so that no write can begin just before it.
fn stop_if_due(state: &mut State) {
    if state.is_stop_wanted && state.writes == 0 {
        // It fails only for a signal that does not exist.
        #[cfg(unix)]
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
        state.is_stop_wanted = false;
        CONTINUED.notify_all();
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
