//! Our own entry: publishing it, removing it, and the heartbeat that keeps it listed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::answers::accepted;
use super::failures::{Retries, log_failure};
use super::inquiry::Inquiry;
use super::relisting;
use crate::contacts::NewContact;
use crate::error::{Error, Result};
use crate::market::rules;
use crate::market::rules::line;
use crate::oceanbus::directory::{Answer, Entry, Key, Request, code};
use crate::oceanbus::{OpenId, api, block_on, directory};
use crate::profile::Context;
use crate::profile::database::StateKey;
use crate::{private_file, text};

const KEY_FILE: &str = "signing-key.json";
const LISTING_FILE: &str = "listing.json";
pub const LOCK: &str = "listing";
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

/// What was last published, unless it has been unpublished.
pub fn listing(cx: &Context) -> Result<Option<Listing>> {
    read_saved(cx, LISTING_FILE, key!("yellow_pages.listing_damaged"))
}

/// From what a user typed. What is not given stays as it was last published.
pub fn revised_listing(cx: &Context, name: &str, tags: Option<String>, description: Option<String>) -> Result<Listing> {
    let before = listing(cx)?.unwrap_or_default();
    Listing::typed(name, &tags.unwrap_or_else(|| before.tags.join(",")), &description.unwrap_or(before.description))
}

/// The entry for what was published and what is on the market. `None` if there is neither.
pub fn entry_with(cx: &Context, published: Option<&Listing>) -> Result<Option<Entry>> {
    let own = cx.read(|db| db.own_listings())?;
    let on_sale: Vec<_> = own.iter().filter(|own| !own.is_sold_out).map(|own| &own.listing).collect();
    (published.is_some() || !on_sale.is_empty()).then(|| entry_of(cx, published, &on_sale)).transpose()
}

/// Fails if the directory has no room for it all.
pub fn entry_of(cx: &Context, published: Option<&Listing>, on_sale: &[&rules::Listing]) -> Result<Entry> {
    let identity = cx.identity()?;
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
pub fn publish(cx: &Context, listing: &Listing) -> Result<Entry> {
    let _only_one = cx.lock(LOCK)?;
    let key = signing_key(cx)?;
    // What is sold out may come back, and must then find room.
    let own = cx.read(|db| db.own_listings())?;
    let with_all = entry_of(cx, Some(listing), &own.iter().map(|own| &own.listing).collect::<Vec<_>>())?;
    let entry = entry_with(cx, Some(listing))?.unwrap_or(with_all);
    entry_accepted(cx, block_on(async { list(&mut Inquiry::open(cx).await?, &entry, &key).await })?)?;
    save(cx, LISTING_FILE, listing)?;
    cx.write(|db| db.stamp(StateKey::HeartbeatAt))?;
    Ok(entry)
}

/// Returns whether there was an entry. The key is kept, and so are the market's listings.
pub fn unpublish(cx: &Context) -> Result<bool> {
    let openid = &cx.identity()?.openid;
    let _only_one = cx.lock(LOCK)?;
    let key = signing_key(cx)?;
    if let Some(entry) = entry_with(cx, None)? {
        // A damaged file was published once, and unpublishing replaces it.
        let was_published = !matches!(listing(cx), Ok(None));
        entry_accepted(cx, block_on(async { list(&mut Inquiry::open(cx).await?, &entry, &key).await })?)?;
        save(cx, LISTING_FILE, &None::<Listing>)?;
        return Ok(was_published);
    }
    let answer = block_on(async { Inquiry::open(cx).await?.ask(Request::Deregister(openid, &key)).await })?;
    let was_listed = answer.code != code::NO_ENTRY;
    if was_listed {
        entry_accepted(cx, answer)?;
    }
    save(cx, LISTING_FILE, &None::<Listing>)?;
    Ok(was_listed)
}

/// Sends changed listings and the heartbeat if they are due, for a command. What fails is tried again later.
pub fn keep_listed_once(cx: &Context) {
    log_failure("relisting", &briefly(relisting::is_relisting_due(cx), relisting::relist_if_due(cx)));
    log_failure("the heartbeat", &briefly(is_heartbeat_due(cx), send_heartbeat(cx)));
}

/// Starts no runtime unless the work is due.
fn briefly(is_due: Result<bool>, work: impl Future<Output = Result<()>>) -> Result<()> {
    if !is_due? {
        return Ok(());
    }
    let silent = |_| Error::unavailable(phrase!("yellow_pages.silent", seconds = COURTESY.as_secs()));
    block_on(async { tokio::time::timeout(COURTESY, work).await.map_err(silent)? })
}

/// Sends each heartbeat as it falls due, and each change to the listings. Never returns.
pub async fn keep_listed(cx: &Context) {
    let heartbeats = async {
        let mut retries = Retries::of("the heartbeat");
        loop {
            retries.note(&send_heartbeat(cx).await);
            tokio::time::sleep(LOOK_EVERY).await;
        }
    };
    let changes = async {
        let mut signal = cx.signal().listen();
        let mut retries = Retries::of("relisting");
        loop {
            let is_behind = match relisting::relist_if_due(cx).await {
                Ok(()) => relisting::is_entry_behind(cx),
                Err(error) => Err(error),
            };
            retries.note(&is_behind);
            let pause = if is_behind.is_ok() { SETTLE } else { AFTER_A_FAILURE };
            if matches!(is_behind, Ok(false)) {
                // It fails only once the signal is dropped, and `cx` holds it.
                let _ = signal.changed().await;
            }
            tokio::time::sleep(pause).await;
        }
    };
    tokio::join!(heartbeats, changes);
}

/// As `accepted`, for a change to our entry. A key can come back from a backup only if this profile ever had it.
pub fn entry_accepted(cx: &Context, answer: Answer) -> Result<Answer> {
    if answer.code != code::BAD_SIGNATURE {
        return accepted(answer);
    }
    let has_been_listed =
        cx.folder().join(LISTING_FILE).exists() || cx.read(|db| db.state(StateKey::ListingsVersionListed))? != 0;
    Err(Error::failed(if has_been_listed { tr!("yellow_pages.other_key") } else { tr!("yellow_pages.other_program") }))
}

fn is_heartbeat_due(cx: &Context) -> Result<bool> {
    Ok(entry_with(cx, listing(cx)?.as_ref())?.is_some()
        && cx.read(|db| {
            let done = db.since(StateKey::HeartbeatAt)?;
            let tried = db.since(StateKey::HeartbeatTriedAt)?;
            Ok(done.abs() >= HEARTBEAT_EVERY && tried.abs() >= RETRY_AFTER)
        })?)
}

async fn send_heartbeat(cx: &Context) -> Result<()> {
    if !is_heartbeat_due(cx)? {
        return Ok(());
    }
    // Never waited for: its holder may be waiting for this thread to poll.
    let Some(_only_one) = cx.lock_if_free(LOCK)? else { return Ok(()) };
    let Some(entry) = entry_with(cx, listing(cx)?.as_ref())? else { return Ok(()) };
    cx.write(|db| db.stamp(StateKey::HeartbeatTriedAt))?;
    let outcome = match signing_key(cx) {
        Ok(key) => {
            let mut inquiry = Inquiry::open(cx).await?;
            let mut answer = inquiry.ask(Request::Heartbeat(&entry.openid, &key)).await?;
            if answer.code == code::NO_ENTRY {
                answer = list(&mut inquiry, &entry, &key).await?;
            }
            entry_accepted(cx, answer)
        }
        Err(error) => Err(error),
    };
    cx.write(|db| {
        db.stamp(StateKey::HeartbeatAt)?;
        let Err(error) = outcome else { return Ok(()) };
        db.warn(tr!("yellow_pages.not_renewed", cause = error))
    })
}

/// Made on first use, under the lock, and on disk before it signs anything. A damaged one is never replaced.
pub fn signing_key(cx: &Context) -> Result<Key> {
    let damaged = key!("yellow_pages.key_damaged");
    if let Some(SavedKey { secret_key }) = read_saved(cx, KEY_FILE, damaged)? {
        let path = cx.folder().join(KEY_FILE);
        return Key::read(&secret_key).ok_or_else(|| Error::failed(phrase!(damaged, path = path.display())));
    }
    let secret = crate::random::bytes()?;
    let key = Key::new(&secret);
    save(cx, KEY_FILE, &SavedKey { secret_key: key.secret() })?;
    Ok(key)
}

/// The error never quotes the file, which may hold a key.
fn read_saved<T: serde::de::DeserializeOwned>(
    cx: &Context,
    file: &str,
    damaged: crate::i18n::Key,
) -> Result<Option<T>> {
    let path = cx.folder().join(file);
    let Some(bytes) = private_file::read_if_there(&path).map_err(Error::at(&path))? else { return Ok(None) };
    let saved = text::decode(&bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
    saved.ok_or_else(|| Error::failed(phrase!(damaged, path = path.display())))
}

fn save(cx: &Context, file: &str, content: &impl Serialize) -> Result<()> {
    let path = cx.folder().join(file);
    private_file::replace(&path, &serde_json::to_vec_pretty(content)?).map_err(Error::at(&path))
}

/// Registers the entry, or updates it if it is there already.
pub async fn list(inquiry: &mut Inquiry<'_>, entry: &Entry, key: &Key) -> Result<Answer> {
    let registered = inquiry.ask(Request::Register(entry, key)).await?;
    if ![code::ADDRESS_LISTED, code::AGENT_LISTED].contains(&registered.code) {
        return Ok(registered);
    }
    match inquiry.ask(Request::Update(entry, key)).await? {
        Answer { code: code::NO_ENTRY, .. } => Err(Error::failed(phrase!("yellow_pages.other_address"))),
        updated => Ok(updated),
    }
}
