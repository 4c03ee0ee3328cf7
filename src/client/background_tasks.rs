//! All that a client does in the background while it runs, whichever front end it has.

use std::sync::mpsc::Receiver;

use tokio::sync::watch;

use super::forgetting::Forgetting;
use crate::error::Result;
use crate::profile::Context;
use crate::workflows::EngineStarter;
use crate::{directory, files, meetings, messaging, search, workflows};

/// Moves mail and keeps the search index current until the result is dropped.
/// `wake` is as for [`messaging::go_online`], and `warn` hears of trouble with a folder of notes.
///
/// [`crate::contacts::watch_names`] is not among them: `serve` counts names when it is asked for them.
pub fn start_background_tasks<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
) -> Result<impl Sized + use<Wake, Warn>> {
    start_tasks(cx, move |_| wake(), warn, |_| ())
}

/// As [`start_background_tasks`], and also runs workflows, takes in the queue folder and reminds of meetings.
pub fn start_all_background_tasks<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
) -> Result<impl Sized + use<Wake, Warn>> {
    let cx = &cx.as_client();
    let starter = EngineStarter::new(cx)?;
    let wake_engine = starter.waker();
    let wake = move |cx: &Context| {
        wake();
        // The profile that a restored copy was made of may be running the same workflows.
        if !cx.is_standby() {
            wake_engine(cx);
        }
    };
    let remind = |cx: &Context| messaging::log_failure(cx, "reminders", meetings::remind(cx));
    // The starter is dropped last, so that nothing starts the engine again behind it.
    Ok((start_tasks(cx, wake, warn, remind)?, workflows::watch_queue(cx)?, starter))
}

fn start_tasks<Wake: Fn(&Context) + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
    tick: fn(&Context),
) -> Result<impl Sized + use<Wake, Warn>> {
    let cx = &cx.as_client();
    let online = go_online(cx, wake)?;
    let index = cx.in_background("index", move |cx, stopped| index_and_forget(cx, stopped, tick))?;
    Ok((search::watch_folders(cx, warn)?, index, online))
}

/// These share a thread, since each would have its own connection and stack.
fn index_and_forget(cx: &Context, stopped: &Receiver<()>, tick: fn(&Context)) {
    let mut forgetting = Forgetting::default();
    search::index_until(cx, stopped, || {
        tick(cx);
        forgetting.go_on(cx);
    });
}

/// Changes whenever the log may have: after a commit here, and while online after one in any process.
pub fn watch_changes(cx: &Context) -> watch::Receiver<()> {
    cx.signal().listen()
}

/// Moves mail and files, and keeps our directory entry listed until the result is dropped.
pub fn go_online<Wake: Fn(&Context) + Send + 'static>(cx: &Context, wake: Wake) -> Result<impl Sized + use<Wake>> {
    messaging::go_online(cx, wake, async |cx: &Context| {
        tokio::join!(directory::keep_listed(cx), files::keep_moving(cx));
    })
}
