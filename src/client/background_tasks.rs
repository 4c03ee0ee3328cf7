//! All that a client does in the background while it runs, whichever front end it has.

use std::sync::mpsc::Receiver;

use tokio::sync::watch;

use super::forgetting::Forgetting;
use crate::error::Result;
use crate::profile::Context;
use crate::workflows::EngineStarter;
use crate::{directory, files, messaging, search, workflows};

/// Moves mail and keeps the search index current until the result is dropped.
/// `wake` is as for [`messaging::go_online`], and `warn` hears of trouble with a folder of notes.
///
/// [`crate::contacts::watch_names`] is not among them: its dictionary would triple the memory of `serve`.
pub fn start_background_tasks<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
) -> Result<impl Sized + use<Wake, Warn>> {
    start_tasks(cx, move |_| wake(), warn)
}

/// As [`start_background_tasks`], and also runs workflows and takes in the queue folder.
pub fn start_all_background_tasks<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
) -> Result<impl Sized + use<Wake, Warn>> {
    let starter = EngineStarter::new(cx)?;
    let wake_engine = starter.waker();
    let wake = move |cx: &Context| {
        wake();
        // The profile that a restored copy was made of may be running the same workflows.
        if !cx.is_standby() {
            wake_engine(cx);
        }
    };
    // The starter is dropped last, so that nothing starts the engine again behind it.
    Ok((start_tasks(cx, wake, warn)?, workflows::watch_queue(cx)?, starter))
}

fn start_tasks<Wake: Fn(&Context) + Send + 'static, Warn: Fn(String) + Send + 'static>(
    cx: &Context,
    wake: Wake,
    warn: Warn,
) -> Result<impl Sized + use<Wake, Warn>> {
    let online = go_online(cx, wake)?;
    let index = cx.in_background("index", index_and_forget)?;
    Ok((search::watch_folders(cx, warn)?, index, online))
}

/// The two share a thread, since each has its own connection and stack.
fn index_and_forget(cx: &Context, stopped: &Receiver<()>) {
    let mut forgetting = Forgetting::default();
    search::index_until(cx, stopped, || forgetting.go_on(cx));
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
