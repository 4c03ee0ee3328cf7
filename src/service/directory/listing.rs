//! Our own entry: publishing it, removing it, and the heartbeat that keeps it listed.

use std::io::ErrorKind::NotFound;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::accepted;
use crate::chat::{Event, event};
use crate::error::{Error, Result};
use crate::service::network::{Inquiry, block_on};
use crate::service::{NewContact, Service};
use crate::store::Fact;
use crate::wire::directory::{self, Answer, Entry, Key, Request, code};
use crate::wire::{OpenId, api};
use crate::{private_file, text};

const KEY_FILE: &str = "signing-key.json";
const LISTING_FILE: &str = "listing.json";
const LOCK: &str = "listing";
const HEARTBEAT_EVERY: chrono::Duration = chrono::Duration::days(1);
const RETRY_AFTER: chrono::Duration = chrono::Duration::hours(1);
const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);
/// How long a heartbeat may hold up a command that was run for something else.
const COURTESY: Duration = Duration::from_secs(5);

/// What the user chose to publish. The entry is made from it each time.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub tags: Vec<String>,
    /// Empty for the usual one.
    pub description: String,
}

#[derive(Serialize, Deserialize)]
struct SavedKey {
    secret_key: String,
}

impl Listing {
    /// From what a user typed. A listing that is too long is refused here, before anything is sent.
    pub fn typed(name: &str, tags: &str, description: &str) -> Result<Self> {
        let NewContact { name, tags, notes, .. } = NewContact::typed(name, "", tags, description)?;
        let listing = Self { name, tags, description: notes };
        for (key, length, most) in [
            ("yellow_pages.tags_too_long", directory::tags_length(&listing.all_tags()), directory::MAX_TAGS),
            ("yellow_pages.description_too_long", api::length(&listing.description), directory::MAX_DESCRIPTION),
        ] {
            if length > most {
                return Err(Error::usage(tr!(key, length = length, most = most)));
            }
        }
        Ok(listing)
    }

    fn all_tags(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let all = [directory::CLIENT_TAG, &self.name].into_iter().chain(self.tags.iter().map(String::as_str));
        all.filter(|tag| seen.insert(*tag)).map(Into::into).collect()
    }

    fn entry(&self, openid: &OpenId) -> Entry {
        let usual = || tr!("yellow_pages.usual_description", name = self.name);
        let description = if self.description.is_empty() { usual() } else { self.description.clone() };
        Entry { openid: openid.clone(), tags: self.all_tags(), description }
    }
}

impl Service {
    /// What was last published, unless it has been unpublished.
    pub fn listing(&self) -> Result<Option<Listing>> {
        self.read_saved(LISTING_FILE, "yellow_pages.listing_damaged")
    }

    /// From what a user typed. What is not given stays as it was last published.
    pub fn revised_listing(&self, name: &str, tags: Option<String>, description: Option<String>) -> Result<Listing> {
        let before = self.listing()?.unwrap_or_default();
        Listing::typed(name, &tags.unwrap_or_else(|| before.tags.join(",")), &description.unwrap_or(before.description))
    }

    /// Lists this profile, or updates its entry.
    pub fn publish(&self, listing: &Listing) -> Result<Entry> {
        let entry = listing.entry(&self.identity()?.openid);
        let (_only_one, key) = (self.lock(LOCK)?, self.signing_key()?);
        accepted(block_on(async { list(&mut Inquiry::open(self).await?, &entry, &key).await })?)?;
        self.save(LISTING_FILE, listing)?;
        self.write(|db| db.stamp(Fact::HeartbeatAt))?;
        Ok(entry)
    }

    /// Returns whether there was an entry. The key is kept.
    pub fn unpublish(&self) -> Result<bool> {
        let openid = &self.identity()?.openid;
        let (_only_one, key) = (self.lock(LOCK)?, self.signing_key()?);
        let answer = block_on(async { Inquiry::open(self).await?.ask(Request::Deregister(openid, &key)).await })?;
        let was_listed = answer.code != code::NO_ENTRY;
        if was_listed {
            accepted(answer)?;
        }
        self.save(LISTING_FILE, &None::<Listing>)?;
        Ok(was_listed)
    }

    /// Sends the heartbeat if it is due, for a command. One that fails is tried again in an hour.
    pub fn keep_listed_once(&self) {
        if self.is_heartbeat_due().unwrap_or(false) {
            let _ = block_on(async { Ok(tokio::time::timeout(COURTESY, self.send_heartbeat()).await) });
        }
    }

    /// Sends each heartbeat as it falls due. Never returns.
    pub(in crate::service) async fn keep_listed(&self) {
        loop {
            // Whatever stops a heartbeat from getting through also stops mail, and is reported there.
            let _ = self.send_heartbeat().await;
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    fn is_heartbeat_due(&self) -> Result<bool> {
        Ok(self.listing()?.is_some()
            && self.read(|db| {
                let (done, tried) = (db.since(Fact::HeartbeatAt)?, db.since(Fact::HeartbeatTriedAt)?);
                Ok(done.abs() >= HEARTBEAT_EVERY && tried.abs() >= RETRY_AFTER)
            })?)
    }

    async fn send_heartbeat(&self) -> Result<()> {
        if !self.is_heartbeat_due()? {
            return Ok(());
        }
        // Never waited for: its holder may be waiting for this thread to poll.
        let only_one = private_file::open(&self.run_file(&format!("{LOCK}.lock"))?)?;
        let (Ok(()), Some(listing)) = (only_one.try_lock(), self.listing()?) else { return Ok(()) };
        self.write(|db| db.stamp(Fact::HeartbeatTriedAt))?;
        let outcome = match self.signing_key() {
            Ok(key) => {
                let (mut inquiry, entry) = (Inquiry::open(self).await?, listing.entry(&self.identity()?.openid));
                let answer = inquiry.ask(Request::Heartbeat(&entry.openid, &key)).await?;
                accepted(if answer.code == code::NO_ENTRY { list(&mut inquiry, &entry, &key).await? } else { answer })
            }
            Err(error) => Err(error),
        };
        self.write(|db| {
            db.stamp(Fact::HeartbeatAt)?;
            let Err(error) = outcome else { return Ok(()) };
            db.log(Event::new(event::WARNED).with(json!({ "text": tr!("yellow_pages.not_renewed", cause = error) })))
        })
    }

    /// Made on first use, under the lock, and on disk before it signs anything. A damaged one is never replaced.
    fn signing_key(&self) -> Result<Key> {
        const DAMAGED: &str = "yellow_pages.key_damaged";
        if let Some(SavedKey { secret_key }) = self.read_saved(KEY_FILE, DAMAGED)? {
            let path = self.folder().join(KEY_FILE);
            return Key::read(&secret_key).ok_or_else(|| Error::failed(tr!(DAMAGED, path = path.display())));
        }
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|cause| std::io::Error::other(cause.to_string()))?;
        let key = Key::new(&secret);
        self.save(KEY_FILE, &SavedKey { secret_key: key.secret() }).map(|()| key)
    }

    /// The error never quotes the file, which may hold a key.
    fn read_saved<T: serde::de::DeserializeOwned>(&self, file: &str, damaged: &str) -> Result<Option<T>> {
        let path = self.folder().join(file);
        let bytes = match std::fs::read(&path) {
            Err(cause) if cause.kind() == NotFound => return Ok(None),
            read => read.map_err(Error::at(&path))?,
        };
        let saved = text::decode(bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        saved.ok_or_else(|| Error::failed(tr!(damaged, path = path.display())))
    }

    fn save(&self, file: &str, content: &impl Serialize) -> Result<()> {
        let path = self.folder().join(file);
        private_file::replace(&path, &serde_json::to_vec_pretty(content)?).map_err(Error::at(&path))
    }
}

/// Registers the entry, or updates it if it is there already.
async fn list(inquiry: &mut Inquiry<'_>, entry: &Entry, key: &Key) -> Result<Answer> {
    let registered = inquiry.ask(Request::Register(entry, key)).await?;
    if ![code::ADDRESS_LISTED, code::AGENT_LISTED].contains(&registered.code) {
        return Ok(registered);
    }
    match inquiry.ask(Request::Update(entry, key)).await? {
        Answer { code: code::NO_ENTRY, .. } => Err(Error::failed(tr!("yellow_pages.other_address"))),
        updated => Ok(updated),
    }
}
