//! Work that a running client does on a thread that nothing else waits for.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::context::Context;
use crate::error::Result;

/// Works until it is dropped.
pub struct Background {
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.take();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Context {
    /// `work` must return soon after its receiver is disconnected.
    pub fn in_background(
        &self,
        name: &str,
        work: impl FnOnce(&Self, &Receiver<()>) + Send + 'static,
    ) -> Result<Background> {
        let cx = self.detach();
        let (stop, stopped) = channel();
        let thread = std::thread::Builder::new().name(name.into()).spawn(move || work(&cx.attach(), &stopped))?;
        Ok(Background { stop: Some(stop), thread: Some(thread) })
    }
}
