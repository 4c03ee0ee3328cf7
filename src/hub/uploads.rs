//! The uploads that are running, so that none goes on writing a file that has been removed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::watch;

use super::lock;

/// Says whether the file is being removed. Each of its uploads has a receiver.
type Removal = watch::Sender<bool>;

#[derive(Default)]
pub struct Uploads(Mutex<HashMap<String, Weak<Removal>>>);

/// The file is not removed while this lives.
pub struct Upload {
    is_stopped: watch::Receiver<bool>,
    _removal: Arc<Removal>,
}

/// No upload of the file runs while this lives.
pub struct Stopped {
    _removal: Arc<Removal>,
}

impl Uploads {
    /// `None` while the file is being removed.
    pub fn start(&self, id: &str) -> Option<Upload> {
        let removal = self.removal_of(id);
        let is_stopped = removal.subscribe();
        let is_allowed = !*is_stopped.borrow();
        is_allowed.then_some(Upload { is_stopped, _removal: removal })
    }

    /// Returns once the file's uploads have ended.
    pub async fn stop(&self, id: &str) -> Stopped {
        let removal = self.removal_of(id);
        removal.send_replace(true);
        removal.closed().await;
        Stopped { _removal: removal }
    }

    fn removal_of(&self, id: &str) -> Arc<Removal> {
        let mut removals = lock(&self.0);
        removals.retain(|_, removal| removal.strong_count() > 0);
        let removal = removals.get(id).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(Removal::new(false)));
        removals.insert(id.to_owned(), Arc::downgrade(&removal));
        removal
    }
}

impl Upload {
    pub async fn stopped(&mut self) {
        // It cannot fail, since this holds the sender.
        let _ = self.is_stopped.wait_for(|is_stopped| *is_stopped).await;
    }
}
