//! Our own entry: publishing it, removing it, and the heartbeat that keeps it listed.

use std::io::ErrorKind::NotFound;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::accepted;
use crate::chat::{Event, event};
use crate::error::{Error, Result};
use crate::market::{self, line};
use crate::service::network::{Inquiry, block_on};
use crate::service::{NewContact, Service};
use crate::store::Fact;
use crate::wire::directory::{self, Answer, Entry, Key, Request, code};
use crate::wire::{OpenId, api};
use crate::{private_file, text};

const KEY_FILE: &str = "signing-key.json";
const LISTING_FILE: &str = "listing.json";
pub(super) const LOCK: &str = "listing";
const HEARTBEAT_EVERY: chrono::Duration = chrono::Duration::days(1);
const RETRY_AFTER: chrono::Duration = chrono::Duration::hours(1);
const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);
/// The least time between two looks at whether the listings have changed, and the wait after a failed update.
const SETTLE: Duration = Duration::from_secs(1);
const AFTER_A_FAILURE: Duration = Duration::from_secs(15);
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
            (key!("yellow_pages.tags_too_long"), directory::tags_length(&listing.all_tags()), directory::MAX_TAGS),
            (key!("yellow_pages.description_too_long"), api::length(&listing.description), directory::MAX_DESCRIPTION),
        ] {
            if length > most {
                return Err(Error::usage(phrase!(key, length = length, most = most)));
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
        self.read_saved(LISTING_FILE, key!("yellow_pages.listing_damaged"))
    }

    /// From what a user typed. What is not given stays as it was last published.
    pub fn revised_listing(&self, name: &str, tags: Option<String>, description: Option<String>) -> Result<Listing> {
        let before = self.listing()?.unwrap_or_default();
        Listing::typed(name, &tags.unwrap_or_else(|| before.tags.join(",")), &description.unwrap_or(before.description))
    }

    /// The entry for what was published and what is on the market. `None` if there is neither.
    pub(super) fn entry_with(&self, published: Option<&Listing>) -> Result<Option<Entry>> {
        let own = self.read(|db| db.own_listings())?;
        let on_sale: Vec<_> = own.iter().filter(|own| !own.is_sold_out).map(|own| &own.listing).collect();
        (published.is_some() || !on_sale.is_empty()).then(|| self.entry_of(published, &on_sale)).transpose()
    }

    /// Fails if the directory has no room for it all.
    pub(in crate::service) fn entry_of(
        &self,
        published: Option<&Listing>,
        on_sale: &[&market::Listing],
    ) -> Result<Entry> {
        let identity = self.identity()?;
        let unpublished = || Listing { name: text::cut(&identity.name, 40).into_owned(), ..Listing::default() };
        let listing = published.cloned().unwrap_or_else(unpublished);
        let mut entry = listing.entry(&identity.openid);
        if on_sale.is_empty() {
            return Ok(entry);
        }
        entry.tags.retain(|tag| tag != directory::MARKET_TAG);
        entry.tags.push(directory::MARKET_TAG.into());
        if let Some(excess @ 1..) = directory::tags_length(&entry.tags).checked_sub(directory::MAX_TAGS) {
            return Err(Error::failed(phrase!("listings.no_room_for_tag", excess = excess)));
        }
        entry.description = line::description(&listing.description, on_sale)
            .map_err(|excess| Error::failed(phrase!("listings.no_room", excess = excess)))?;
        Ok(entry)
    }

    /// Lists this profile, or updates its entry.
    pub fn publish(&self, listing: &Listing) -> Result<Entry> {
        let _only_one = self.lock(LOCK)?;
        let key = self.signing_key()?;
        // What is sold out may come back, and must then find room.
        let own = self.read(|db| db.own_listings())?;
        let with_all = self.entry_of(Some(listing), &own.iter().map(|own| &own.listing).collect::<Vec<_>>())?;
        let entry = self.entry_with(Some(listing))?.unwrap_or(with_all);
        self.entry_accepted(block_on(async { list(&mut Inquiry::open(self).await?, &entry, &key).await })?)?;
        self.save(LISTING_FILE, listing)?;
        self.write(|db| db.stamp(Fact::HeartbeatAt))?;
        Ok(entry)
    }

    /// Returns whether there was an entry. The key is kept, and so are the market's listings.
    pub fn unpublish(&self) -> Result<bool> {
        let openid = &self.identity()?.openid;
        let _only_one = self.lock(LOCK)?;
        let key = self.signing_key()?;
        if let Some(entry) = self.entry_with(None)? {
            let was_published = self.listing().map_or(true, |listing| listing.is_some());
            self.entry_accepted(block_on(async { list(&mut Inquiry::open(self).await?, &entry, &key).await })?)?;
            return self.save(LISTING_FILE, &None::<Listing>).map(|()| was_published);
        }
        let answer = block_on(async { Inquiry::open(self).await?.ask(Request::Deregister(openid, &key)).await })?;
        let was_listed = answer.code != code::NO_ENTRY;
        if was_listed {
            self.entry_accepted(answer)?;
        }
        self.save(LISTING_FILE, &None::<Listing>)?;
        Ok(was_listed)
    }

    /// Sends changed listings and the heartbeat if they are due, for a command. What fails is tried again later.
    pub fn keep_listed_once(&self) {
        if self.is_relisting_due().unwrap_or(false) {
            let _ = block_on(async { Ok(tokio::time::timeout(COURTESY, self.relist_if_due()).await) });
        }
        if self.is_heartbeat_due().unwrap_or(false) {
            let _ = block_on(async { Ok(tokio::time::timeout(COURTESY, self.send_heartbeat()).await) });
        }
    }

    /// Sends each heartbeat as it falls due, and each change to the listings. Never returns.
    pub(in crate::service) async fn keep_listed(&self) {
        // Whatever stops either from getting through also stops mail, and is reported there.
        let heartbeats = async {
            loop {
                let _ = self.send_heartbeat().await;
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        let changes = async {
            let mut rings = self.profile.bell.listen();
            loop {
                let pause = if self.relist_if_due().await.is_ok() { SETTLE } else { AFTER_A_FAILURE };
                if !self.is_entry_behind().unwrap_or(true) {
                    let _ = rings.changed().await;
                }
                tokio::time::sleep(pause).await;
            }
        };
        tokio::join!(heartbeats, changes);
    }

    /// As `accepted`, for a change to our entry. A key can come back from a backup only if this profile ever had it.
    pub(super) fn entry_accepted(&self, answer: Answer) -> Result<Answer> {
        if answer.code != code::BAD_SIGNATURE {
            return accepted(answer);
        }
        let has_been_listed =
            self.folder().join(LISTING_FILE).exists() || self.read(|db| db.fact(Fact::ListingsVersionListed))? != 0;
        Err(Error::failed(if has_been_listed {
            tr!("yellow_pages.other_key")
        } else {
            tr!("yellow_pages.other_program")
        }))
    }

    fn is_heartbeat_due(&self) -> Result<bool> {
        Ok(self.entry_with(self.listing()?.as_ref())?.is_some()
            && self.read(|db| {
                let done = db.since(Fact::HeartbeatAt)?;
                let tried = db.since(Fact::HeartbeatTriedAt)?;
                Ok(done.abs() >= HEARTBEAT_EVERY && tried.abs() >= RETRY_AFTER)
            })?)
    }

    async fn send_heartbeat(&self) -> Result<()> {
        if !self.is_heartbeat_due()? {
            return Ok(());
        }
        // Never waited for: its holder may be waiting for this thread to poll.
        let Some(_only_one) = self.lock_if_free(LOCK)? else { return Ok(()) };
        let Some(entry) = self.entry_with(self.listing()?.as_ref())? else { return Ok(()) };
        self.write(|db| db.stamp(Fact::HeartbeatTriedAt))?;
        let outcome = match self.signing_key() {
            Ok(key) => {
                let mut inquiry = Inquiry::open(self).await?;
                let answer = inquiry.ask(Request::Heartbeat(&entry.openid, &key)).await?;
                self.entry_accepted(if answer.code == code::NO_ENTRY {
                    list(&mut inquiry, &entry, &key).await?
                } else {
                    answer
                })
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
    pub(super) fn signing_key(&self) -> Result<Key> {
        let damaged = key!("yellow_pages.key_damaged");
        if let Some(SavedKey { secret_key }) = self.read_saved(KEY_FILE, damaged)? {
            let path = self.folder().join(KEY_FILE);
            return Key::read(&secret_key).ok_or_else(|| Error::failed(phrase!(damaged, path = path.display())));
        }
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|cause| std::io::Error::other(cause.to_string()))?;
        let key = Key::new(&secret);
        self.save(KEY_FILE, &SavedKey { secret_key: key.secret() }).map(|()| key)
    }

    /// The error never quotes the file, which may hold a key.
    fn read_saved<T: serde::de::DeserializeOwned>(&self, file: &str, damaged: crate::i18n::Key) -> Result<Option<T>> {
        let path = self.folder().join(file);
        let bytes = match std::fs::read(&path) {
            Err(cause) if cause.kind() == NotFound => return Ok(None),
            read => read.map_err(Error::at(&path))?,
        };
        let saved = text::decode(&bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        saved.ok_or_else(|| Error::failed(phrase!(damaged, path = path.display())))
    }

    fn save(&self, file: &str, content: &impl Serialize) -> Result<()> {
        let path = self.folder().join(file);
        private_file::replace(&path, &serde_json::to_vec_pretty(content)?).map_err(Error::at(&path))
    }
}

/// Registers the entry, or updates it if it is there already.
pub(super) async fn list(inquiry: &mut Inquiry<'_>, entry: &Entry, key: &Key) -> Result<Answer> {
    let registered = inquiry.ask(Request::Register(entry, key)).await?;
    if ![code::ADDRESS_LISTED, code::AGENT_LISTED].contains(&registered.code) {
        return Ok(registered);
    }
    match inquiry.ask(Request::Update(entry, key)).await? {
        Answer { code: code::NO_ENTRY, .. } => Err(Error::failed(phrase!("yellow_pages.other_address"))),
        updated => Ok(updated),
    }
}
