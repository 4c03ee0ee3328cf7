//! The roster through its public API, on real files.

mod index;
mod losses;
mod patches;
mod reading;
mod writing;

use std::fs;
use std::path::PathBuf;

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use super::{Contact, ContactId, Edit, Patch, RosterError, RosterFile, Status};
use crate::oceanbus::OpenId;

const V3: &str = include_str!("../../../../tests/fixtures/node-client/home-v3/.oceanbus/roster.json");
const V2: &str = include_str!("../../../../tests/fixtures/node-client/roster-v2.json");
/// Three active contacts of `V3` have this address, and the index gives it to 赵敏.
const SHARED: &str = "JrKHPckHMncRfEiDMXiypARDNA-EM_b7Zi2fvqK7MJR-OP8iC_pQd8sK0N0BA5HKnOdqHh2_uUryZUns";

struct Home {
    folder: tempfile::TempDir,
}

impl Home {
    fn empty() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    fn with(content: impl AsRef<[u8]>) -> Self {
        let home = Self::empty();
        home.write(content);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With a cache of its own, as a new process has.
    fn open(&self) -> RosterFile {
        RosterFile::new(self.path("roster.json"), &self.path("profile"))
    }

    /// In place and without the lock, as the SDK does.
    fn write(&self, content: impl AsRef<[u8]>) {
        fs::write(self.path("roster.json"), content).unwrap();
    }

    /// Dates the file back, so that nobody waits for its writer to finish.
    fn settled(self) -> Self {
        let file = fs::File::options().write(true).open(self.path("roster.json")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        self
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path("roster.json")).unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    fn edit(&self, change: impl FnOnce(&mut Edit)) {
        let mut edit = self.open().edit().unwrap();
        change(&mut edit);
        edit.commit().unwrap();
    }

    fn add(&self, name: &str) {
        self.edit(|edit| drop(edit.add(person(name), minute(0))));
    }

    fn contact(&self, contact: &str) -> Contact {
        Contact::clone(self.open().read().get(&id(contact)).unwrap())
    }
}

fn id(id: &str) -> ContactId {
    ContactId::new(id)
}

fn person(name: &str) -> Contact {
    Contact { name: name.into(), open_ids: vec![OpenId::new(format!("ob_{name}"))], ..Contact::default() }
}

fn minute(minutes: i64) -> DateTime<Utc> {
    "2027-01-01T00:00:00Z".parse::<DateTime<Utc>>().unwrap() + TimeDelta::minutes(minutes)
}

fn everyone(file: &RosterFile) -> Vec<Contact> {
    file.read().contacts().map(|contact| Contact::clone(contact)).collect()
}
