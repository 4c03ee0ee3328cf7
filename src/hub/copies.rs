//! Noticing that two copies of one profile are fetching from the same mailbox.

use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::Notify;

use super::lock;

const MAX_ID_BYTES: usize = 64;
/// Those that hold a sync are remembered beyond this, and `waits_per_agent` bounds them.
const MAX_COPIES: usize = 16;
/// How long a sync is still held once there is news of another copy. Without it, two would wake each other in a spin.
const NOTIFY_DELAY: Duration = Duration::from_secs(1);

/// The copies of one agent that have synced lately.
#[derive(Default)]
pub struct Copies {
    /// In the order in which their latest syncs began.
    seen: Mutex<Vec<CopyState>>,
    another_began: Notify,
}

struct CopyState {
    id: String,
    /// Counts the syncs of all the agent's copies, so that no clock is involved.
    latest_sync: u64,
    held_syncs: usize,
}

/// One sync by one copy.
pub struct SyncGuard<'a> {
    copies: &'a Copies,
    id: &'a str,
    this_sync: u64,
    previous_sync: Option<u64>,
    is_held: bool,
}

impl Copies {
    /// `None` for an id that is not well formed.
    pub fn begin_sync<'a>(&'a self, id: &'a str) -> Option<SyncGuard<'a>> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        if !(1..=MAX_ID_BYTES).contains(&id.len()) || !id.bytes().all(is_allowed) {
            return None;
        }
        let mut seen = lock(&self.seen);
        let this_sync = seen.last().map_or(0, |copy| copy.latest_sync + 1);
        if seen.last().is_some_and(|copy| copy.id != id) {
            self.another_began.notify_waiters();
        }
        let mut known = None;
        if let Some(index) = seen.iter().position(|copy| copy.id == id) {
            known = Some(seen.remove(index));
        }
        let previous_sync = known.as_ref().map(|copy| copy.latest_sync);
        if seen.len() >= MAX_COPIES
            && let Some(oldest) = seen.iter().position(|copy| copy.held_syncs == 0)
        {
            seen.remove(oldest);
        }
        seen.push(match known {
            Some(copy) => CopyState { latest_sync: this_sync, ..copy },
            None => CopyState { id: id.to_owned(), latest_sync: this_sync, held_syncs: 0 },
        });
        Some(SyncGuard { copies: self, id, this_sync, previous_sync, is_held: false })
    }
}

impl SyncGuard<'_> {
    pub fn id(&self) -> &str {
        self.id
    }

    /// Whether another copy is holding a sync, or has synced since this copy's previous sync began.
    pub fn has_other_copy(&self) -> bool {
        self.has_other_copy_since(self.previous_sync.unwrap_or(u64::MAX))
    }

    /// Counts as holding a sync from now on. Completes soon after there is another copy to tell of, in the reply to
    /// this sync or to the next.
    pub async fn hold(&mut self) {
        if !self.is_held {
            self.is_held = self.change_held_syncs(1);
        }
        loop {
            let another_began = self.copies.another_began.notified();
            if self.has_other_copy_since(self.previous_sync.unwrap_or(self.this_sync)) {
                return tokio::time::sleep(NOTIFY_DELAY).await;
            }
            another_began.await;
        }
    }

    fn has_other_copy_since(&self, sync: u64) -> bool {
        let is_active = |copy: &CopyState| copy.held_syncs > 0 || copy.latest_sync > sync;
        lock(&self.copies.seen).iter().any(|copy| copy.id != self.id && is_active(copy))
    }

    /// False if this copy has been forgotten meanwhile.
    fn change_held_syncs(&self, change: isize) -> bool {
        let mut seen = lock(&self.copies.seen);
        let Some(copy) = seen.iter_mut().find(|copy| copy.id == self.id) else { return false };
        copy.held_syncs = copy.held_syncs.saturating_add_signed(change);
        true
    }
}

impl Drop for SyncGuard<'_> {
    fn drop(&mut self) {
        if self.is_held {
            self.change_held_syncs(-1);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_crowd_of_ids_takes_bounded_memory_and_does_not_push_out_a_held_sync() {
        let copies = Copies::default();
        let mut held = copies.begin_sync("held").unwrap();
        assert!(held.hold().now_or_never().is_none());
        for id in 0..1000 {
            assert!(copies.begin_sync(&id.to_string()).unwrap().has_other_copy());
        }
        assert_eq!(lock(&copies.seen).len(), MAX_COPIES);
        drop(held);
        assert!(!copies.begin_sync("999").unwrap().has_other_copy());
    }
}
