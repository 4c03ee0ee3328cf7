//! Making a change exactly once: all that it writes commits in one transaction with a record of its key and result.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, PoisonError};

use chrono::Duration;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Service;
use super::roster_changes::RosterChange;
use crate::error::Result;
use crate::store::Db;

const KEPT: Duration = Duration::days(1);

/// Names one change. Keys of different owners never meet.
pub struct IdempotencyKey {
    owner: String,
    key: String,
    request: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub enum Once {
    Done(Value),
    /// Nothing was changed, and this is the first result.
    Repeated(Value),
    /// Nothing was changed, because the key was used for another request.
    Taken,
}

/// The markers whose changes are running in this process.
#[derive(Default)]
pub(super) struct Running {
    markers: Mutex<HashSet<(String, String)>>,
    one_ended: Condvar,
}

/// Runs when dropped, so also on an early return or a panic.
pub(super) struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl IdempotencyKey {
    /// `request` tells a repeat from another use of the key. The order of its fields does not count.
    pub fn new(owner: &str, key: &str, request: &Value) -> Self {
        let mut request = request.clone();
        request.sort_all_objects();
        Self { owner: owner.to_owned(), key: key.to_owned(), request: Sha256::digest(request.to_string()).to_vec() }
    }

    fn earlier(&self, db: &Db) -> Result<Option<Once>> {
        let found = db.marker(&self.owner, &self.key)?;
        Ok(found.map(|(request, result)| if request == self.request { Once::Repeated(result) } else { Once::Taken }))
    }

    /// Stores the result, unless another process got there first.
    fn set(&self, db: &Db, result: Value) -> Result<Once> {
        if let Some(earlier) = self.earlier(db)? {
            return Ok(earlier);
        }
        db.set_marker(&self.owner, &self.key, &self.request, &result, db.now + KEPT)?;
        Ok(Once::Done(result))
    }
}

impl Running {
    /// Waits while the same marker's change runs, and keeps others waiting until the result is dropped.
    fn turn(&self, marker: &IdempotencyKey) -> impl Sized {
        let name = (marker.owner.clone(), marker.key.clone());
        let markers = self.markers.lock().unwrap_or_else(PoisonError::into_inner);
        let free = self.one_ended.wait_while(markers, |markers| markers.contains(&name));
        free.unwrap_or_else(PoisonError::into_inner).insert(name.clone());
        Finally(move || {
            self.markers.lock().unwrap_or_else(PoisonError::into_inner).remove(&name);
            self.one_ended.notify_all();
        })
    }
}

impl Service {
    /// Commits all of `change` with the marker, or neither. A marker lasts a day.
    ///
    /// `change` works through the context that it is given. It must not wait on the network or call `once`. It may be rolled back and run a second time.
    pub fn once(&self, marker: &IdempotencyKey, mut change: impl FnMut(&Self) -> Result<Value>) -> Result<Once> {
        let _turn = self.profile.running.turn(marker);
        if let Some(earlier) = self.read(|db| marker.earlier(db))? {
            return Ok(earlier);
        }
        let committed = self.commit_with(marker, &mut change);
        self.audit_refusals();
        match committed {
            Ok((once, None)) => Ok(once),
            Ok((once, Some(roster))) => {
                self.write_roster(roster, |db| db.remove_marker(&marker.owner, &marker.key))?;
                Ok(once)
            }
            // It may have failed only because another process has just made the same change.
            Err(error) => self.read(|db| marker.earlier(db)).ok().flatten().ok_or(error),
        }
    }

    /// As [`Service::once`], for a change that waits on the network. The marker is stored after it, so a crash
    /// in between lets it run again.
    pub fn mark_after(&self, marker: &IdempotencyKey, change: impl FnOnce() -> Result<Value>) -> Result<Once> {
        let _turn = self.profile.running.turn(marker);
        if let Some(earlier) = self.read(|db| marker.earlier(db))? {
            return Ok(earlier);
        }
        let result = change()?;
        self.write(|db| marker.set(db, result))
    }

    /// Returns the change to the roster that is now to be written, if there is one.
    fn commit_with(
        &self,
        key: &IdempotencyKey,
        change: &mut dyn FnMut(&Self) -> Result<Value>,
    ) -> Result<(Once, Option<RosterChange>)> {
        let mut joined = self.begin(None);
        let mut result = change(&joined);
        if joined.wanted_the_roster() {
            drop(joined);
            joined = self.begin(Some(self.lock_roster()?));
            result = change(&joined);
        }
        let result = result?;
        let once = joined.write(|db| key.set(db, result))?;
        if !matches!(once, Once::Done(_)) {
            return Ok((once, None));
        }
        Ok((once, joined.commit()?))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::chat::{Event, event};
    use crate::error::{Error, ErrorCode};
    use crate::service::{NewContact, WhenAlike};

    fn profile() -> (tempfile::TempDir, Service) {
        let home = tempfile::tempdir().unwrap();
        let service = crate::service::open(home.path().join("data"), home.path().join("shared/roster.json"), |_, _| {});
        (home, service)
    }

    fn marker(key: &str) -> IdempotencyKey {
        IdempotencyKey::new("test", key, &json!({ "a": 1, "b": 2 }))
    }

    fn note(service: &Service) -> Result<Value> {
        service.write(|db| db.log(Event::new(event::WARNED))).map(|()| json!("noted"))
    }

    fn add(service: &Service, name: &str) -> Result<Value> {
        service.add_contact(&NewContact::typed(name, "", "", "")?, &WhenAlike::Ask)?.or_refuse()?;
        Ok(json!(service.who(name)?.name()))
    }

    fn logged(service: &Service) -> Vec<String> {
        service.events_after(0, 100).unwrap().into_iter().map(|event| event.kind).collect()
    }

    #[test]
    fn a_repeat_gets_the_first_result_and_another_request_is_turned_away() {
        let (_home, service) = profile();
        let once = |owner, request| service.once(&IdempotencyKey::new(owner, "k", &request), note).unwrap();
        assert_eq!(once("a", json!({ "x": 1, "y": 2 })), Once::Done(json!("noted")));
        assert_eq!(once("a", json!({ "y": 2, "x": 1 })), Once::Repeated(json!("noted")));
        assert_eq!(once("a", json!({ "x": 1 })), Once::Taken);
        assert_eq!(logged(&service).len(), 1);
        assert_eq!(once("b", json!({ "x": 1 })), Once::Done(json!("noted")));
    }

    #[test]
    fn nobody_else_sees_a_change_before_its_marker_and_a_failure_leaves_neither() {
        let (_home, service) = profile();
        let other = service.detach().attach();
        let failed = service.once(&marker("k"), |service| {
            add(service, "Lily")?;
            note(service)?;
            assert_eq!((logged(service).len(), logged(&other).len()), (2, 0));
            assert!(other.who("Lily").is_err());
            Err(Error::failed("late".to_owned()))
        });
        assert_eq!(failed.unwrap_err().to_string(), "late");
        assert!(logged(&service).is_empty() && service.who("Lily").is_err() && service.undo().is_err());
        assert_eq!(service.once(&marker("k"), |service| add(service, "Lily")).unwrap(), Once::Done(json!("Lily")));
        assert!(other.who("Lily").is_ok());
    }

    #[test]
    fn a_write_and_then_two_roster_changes_are_made_once_and_undone_together() {
        let (_home, service) = profile();
        let change =
            |service: &Service| note(service).and_then(|_| add(service, "Lily")).and_then(|_| add(service, "老王"));
        assert_eq!(service.once(&marker("k"), change).unwrap(), Once::Done(json!("老王")));
        assert_eq!(logged(&service), [event::WARNED, event::CONTACT_ADDED, event::CONTACT_ADDED]);
        assert_eq!(service.detach().attach().contacts("").len(), 2);
        service.once(&marker("undo"), |service| service.undo().map(|_| Value::Null)).unwrap();
        assert!(service.contacts("").is_empty() && service.undo().is_err());
    }

    #[test]
    fn a_crash_between_the_commit_and_the_roster_file_is_finished_later() {
        let (_home, service) = profile();
        drop(service.commit_with(&marker("k"), &mut |service| add(service, "Lily")).unwrap());
        assert!(service.who("Lily").is_err());
        assert_eq!(service.once(&marker("k"), |service| add(service, "Lily")).unwrap(), Once::Repeated(json!("Lily")));
        service.do_chores();
        assert_eq!(service.contacts("").len(), 1);
    }

    #[test]
    fn a_roster_that_cannot_be_written_takes_the_marker_back() {
        let (home, service) = profile();
        let in_the_way = home.path().join("shared/roster.json");
        let change = |service: &Service| add(service, "Lily").inspect(|_| std::fs::create_dir(&in_the_way).unwrap());
        assert_eq!(service.once(&marker("k"), change).unwrap_err().code, ErrorCode::Unavailable);
        std::fs::remove_dir(&in_the_way).unwrap();
        assert_eq!(service.once(&marker("k"), |service| add(service, "Lily")).unwrap(), Once::Done(json!("Lily")));
    }

    #[test]
    fn a_change_that_another_process_made_meanwhile_is_rolled_back() {
        let (home, service) = profile();
        let other =
            crate::service::open(service.folder().to_owned(), home.path().join("shared/roster.json"), |_, _| {});
        let raced = service.once(&marker("k"), |service| {
            other.once(&marker("k"), |other| note(other).map(|_| json!("theirs")))?;
            note(service)
        });
        assert_eq!((raced.unwrap(), logged(&service).len()), (Once::Repeated(json!("theirs")), 1));
    }

    #[test]
    fn a_change_that_waits_leaves_the_database_to_others() {
        let (_home, service) = profile();
        let change = || note(&service).and_then(|_| note(&service.detach().attach()));
        assert_eq!(service.mark_after(&marker("k"), change).unwrap(), Once::Done(json!("noted")));
        assert_eq!(service.mark_after(&marker("k"), change).unwrap(), Once::Repeated(json!("noted")));
        assert_eq!(logged(&service).len(), 2);
    }

    #[test]
    fn a_marker_whose_day_is_over_no_longer_counts() {
        let (_home, service) = profile();
        service.write(|db| db.set_marker("test", "k", &[], &Value::Null, db.now - Duration::seconds(1))).unwrap();
        assert_eq!(service.once(&marker("k"), note).unwrap(), Once::Done(json!("noted")));
        service.do_chores();
        assert_eq!(service.once(&marker("k"), note).unwrap(), Once::Repeated(json!("noted")));
    }
}
