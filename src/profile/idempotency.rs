//! Making a change exactly once: all that it writes commits in one transaction with a record of its key and result.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, PoisonError};

use chrono::Duration;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::context::Context;
use super::database::Db;
use super::roster_changes::RosterChange;
use crate::error::Result;

const KEPT: Duration = Duration::days(1);

/// Names one change. Keys of different owners never meet.
pub struct IdempotencyKey {
    owner: String,
    name: String,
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

/// The keys whose changes are running in this process.
#[derive(Default)]
pub struct Running {
    keys: Mutex<HashSet<(String, String)>>,
    one_ended: Condvar,
}

/// Runs when dropped, so also on an early return or a panic.
pub struct Finally<F: FnMut()>(pub F);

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
        Self { owner: owner.to_owned(), name: key.to_owned(), request: Sha256::digest(request.to_string()).to_vec() }
    }

    fn earlier(&self, db: &Db) -> Result<Option<Once>> {
        let found = db.idempotency_record(&self.owner, &self.name)?;
        Ok(found.map(|(request, result)| if request == self.request { Once::Repeated(result) } else { Once::Taken }))
    }

    /// Stores the result, unless another process got there first.
    fn set(&self, db: &Db, result: Value) -> Result<Once> {
        if let Some(earlier) = self.earlier(db)? {
            return Ok(earlier);
        }
        db.save_idempotency_record(&self.owner, &self.name, &self.request, &result, db.now + KEPT)?;
        Ok(Once::Done(result))
    }
}

impl Running {
    /// Waits while the same key's change runs, and keeps others waiting until the result is dropped.
    fn turn(&self, key: &IdempotencyKey) -> impl Sized {
        let name = (key.owner.clone(), key.name.clone());
        let keys = self.keys.lock().unwrap_or_else(PoisonError::into_inner);
        let free = self.one_ended.wait_while(keys, |keys| keys.contains(&name));
        free.unwrap_or_else(PoisonError::into_inner).insert(name.clone());
        Finally(move || {
            self.keys.lock().unwrap_or_else(PoisonError::into_inner).remove(&name);
            self.one_ended.notify_all();
        })
    }
}

impl Context {
    /// Commits all of `change` with a record of the key, or neither. A record lasts a day.
    ///
    /// `change` works through the context that it is given. It must not wait on the network or call `once`. It may be rolled back and run a second time.
    pub fn once(&self, key: &IdempotencyKey, mut change: impl FnMut(&Self) -> Result<Value>) -> Result<Once> {
        let _turn = self.profile.running.turn(key);
        if let Some(earlier) = self.read(|db| key.earlier(db))? {
            return Ok(earlier);
        }
        let committed = self.commit_with(key, &mut change);
        self.store_deferred();
        match committed {
            Ok((once, None)) => Ok(once),
            Ok((once, Some(roster))) => {
                self.write_roster(roster, |db| db.remove_idempotency_record(&key.owner, &key.name))?;
                Ok(once)
            }
            // It may have failed only because another process has just made the same change.
            Err(error) => self.read(|db| key.earlier(db)).ok().flatten().ok_or(error),
        }
    }

    /// As [`Context::once`], for a change that waits on the network. The record is stored after it, so a crash
    /// in between lets it run again.
    pub fn mark_after(&self, key: &IdempotencyKey, change: impl FnOnce() -> Result<Value>) -> Result<Once> {
        let _turn = self.profile.running.turn(key);
        if let Some(earlier) = self.read(|db| key.earlier(db))? {
            return Ok(earlier);
        }
        let result = change()?;
        self.write(|db| key.set(db, result))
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
    use crate::contacts::{NewContact, WhenAlike};
    use crate::error::{Error, ErrorCode};
    use crate::{client, contacts, messaging};

    fn profile() -> (tempfile::TempDir, Context) {
        let home = tempfile::tempdir().unwrap();
        let cx = client::open(home.path().join("data"), home.path().join("shared/roster.json"), |_, _| {});
        (home, cx)
    }

    fn key(name: &str) -> IdempotencyKey {
        IdempotencyKey::new("test", name, &json!({ "a": 1, "b": 2 }))
    }

    fn note(cx: &Context) -> Result<Value> {
        cx.write(|db| db.warn("noted".into())).map(|()| json!("noted"))
    }

    fn add(cx: &Context, name: &str) -> Result<Value> {
        contacts::add(cx, &NewContact::typed(name, "", "", "")?, &WhenAlike::Ask)?.or_refuse()?;
        Ok(json!(cx.who(name)?.name()))
    }

    fn logged(cx: &Context) -> Vec<String> {
        messaging::events_after(cx, 0, 100).unwrap().into_iter().map(|entry| entry.event.name().to_owned()).collect()
    }

    #[test]
    fn a_repeat_gets_the_first_result_and_another_request_is_turned_away() {
        let (_home, cx) = profile();
        let once = |owner, request| cx.once(&IdempotencyKey::new(owner, "k", &request), note).unwrap();
        assert_eq!(once("a", json!({ "x": 1, "y": 2 })), Once::Done(json!("noted")));
        assert_eq!(once("a", json!({ "y": 2, "x": 1 })), Once::Repeated(json!("noted")));
        assert_eq!(once("a", json!({ "x": 1 })), Once::Taken);
        assert_eq!(logged(&cx).len(), 1);
        assert_eq!(once("b", json!({ "x": 1 })), Once::Done(json!("noted")));
    }

    #[test]
    fn nobody_else_sees_a_change_before_its_record_and_a_failure_leaves_neither() {
        let (_home, cx) = profile();
        let other = cx.detach().attach();
        let failed = cx.once(&key("k"), |cx| {
            add(cx, "Lily")?;
            note(cx)?;
            assert_eq!((logged(cx).len(), logged(&other).len()), (2, 0));
            assert!(other.who("Lily").is_err());
            Err(Error::failed("late".to_owned()))
        });
        assert_eq!(failed.unwrap_err().to_string(), "late");
        assert!(logged(&cx).is_empty() && cx.who("Lily").is_err() && cx.undo().is_err());
        assert_eq!(cx.once(&key("k"), |cx| add(cx, "Lily")).unwrap(), Once::Done(json!("Lily")));
        assert!(other.who("Lily").is_ok());
    }

    #[test]
    fn a_write_and_then_two_roster_changes_are_made_once_and_undone_together() {
        let (_home, cx) = profile();
        let change = |cx: &Context| note(cx).and_then(|_| add(cx, "Lily")).and_then(|_| add(cx, "老王"));
        assert_eq!(cx.once(&key("k"), change).unwrap(), Once::Done(json!("老王")));
        assert_eq!(logged(&cx), ["client.warned", "contact.added", "contact.added"]);
        assert_eq!(cx.detach().attach().contacts("").len(), 2);
        cx.once(&key("undo"), |cx| cx.undo().map(|_| Value::Null)).unwrap();
        assert!(cx.contacts("").is_empty() && cx.undo().is_err());
    }

    #[test]
    fn a_crash_between_the_commit_and_the_roster_file_is_finished_later() {
        let (_home, cx) = profile();
        drop(cx.commit_with(&key("k"), &mut |cx| add(cx, "Lily")).unwrap());
        assert!(cx.who("Lily").is_err());
        assert_eq!(cx.once(&key("k"), |cx| add(cx, "Lily")).unwrap(), Once::Repeated(json!("Lily")));
        messaging::run_maintenance(&cx);
        assert_eq!(cx.contacts("").len(), 1);
    }

    #[test]
    fn a_roster_that_cannot_be_written_takes_the_record_back() {
        let (home, cx) = profile();
        let in_the_way = home.path().join("shared/roster.json");
        let change = |cx: &Context| add(cx, "Lily").inspect(|_| std::fs::create_dir(&in_the_way).unwrap());
        assert_eq!(cx.once(&key("k"), change).unwrap_err().code, ErrorCode::Unavailable);
        std::fs::remove_dir(&in_the_way).unwrap();
        assert_eq!(cx.once(&key("k"), |cx| add(cx, "Lily")).unwrap(), Once::Done(json!("Lily")));
    }

    #[test]
    fn a_change_that_another_process_made_meanwhile_is_rolled_back() {
        let (home, cx) = profile();
        let other = client::open(cx.folder().to_owned(), home.path().join("shared/roster.json"), |_, _| {});
        let raced = cx.once(&key("k"), |cx| {
            other.once(&key("k"), |other| note(other).map(|_| json!("theirs")))?;
            note(cx)
        });
        assert_eq!((raced.unwrap(), logged(&cx).len()), (Once::Repeated(json!("theirs")), 1));
    }

    #[test]
    fn a_change_that_waits_leaves_the_database_to_others() {
        let (_home, cx) = profile();
        let change = || note(&cx).and_then(|_| note(&cx.detach().attach()));
        assert_eq!(cx.mark_after(&key("k"), change).unwrap(), Once::Done(json!("noted")));
        assert_eq!(cx.mark_after(&key("k"), change).unwrap(), Once::Repeated(json!("noted")));
        assert_eq!(logged(&cx).len(), 2);
    }

    #[test]
    fn a_record_whose_day_is_over_no_longer_counts() {
        let (_home, cx) = profile();
        cx.write(|db| db.save_idempotency_record("test", "k", &[], &Value::Null, db.now - Duration::seconds(1)))
            .unwrap();
        assert_eq!(cx.once(&key("k"), note).unwrap(), Once::Done(json!("noted")));
        messaging::run_maintenance(&cx);
        assert_eq!(cx.once(&key("k"), note).unwrap(), Once::Repeated(json!("noted")));
    }
}
