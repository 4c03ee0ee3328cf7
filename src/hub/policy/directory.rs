//! The Yellow Pages. A request is carried out, and its answer posted, in the transaction that accepts it.

use chrono::Duration;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::agents;
use super::clock::ClockReading;
use super::delivery::NewMessage;
use super::mailbox::timestamp;
use crate::hub::error::MAX_MESSAGE_ID_BYTES;
use crate::hub::settings::Settings;
use crate::hub::store::{AgentId, Database, DatabaseError, Row, values};
use crate::hub::throttle::warn_throttled;
use crate::oceanbus::directory::code;
use crate::oceanbus::{api, directory, json};

pub const LISTING_TTL: Duration = Duration::days(90);
const DEFAULT_PAGE_SIZE: usize = 20;
/// Room in an answer for all but its entries and its `request_id`.
const ENVELOPE: usize = 128;

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("unknown action")]
    UnknownAction,
    #[error("the signature does not match the entry's key")]
    BadSignature,
    #[error("this OpenID is already listed")]
    AddressListed,
    #[error("{0} is missing or invalid")]
    Field(&'static str),
    #[error("an agent may list only its own OpenID")]
    NotOwned,
    #[error("the tags are longer than {} UTF-16 units in all", directory::MAX_TAGS)]
    TagsTooLong,
    #[error("the description is longer than {} UTF-16 units", directory::MAX_DESCRIPTION)]
    DescriptionTooLong,
    #[error("this agent is already listed under another OpenID")]
    AgentListed,
    #[error("no such entry")]
    NoEntry,
    #[error("the entry holds a word that this hub does not list")]
    Moderated,
    #[error(transparent)]
    Storage(#[from] DatabaseError),
}

type Outcome<T = Value> = Result<T, Refusal>;

struct DirectoryRequest<'a> {
    database: &'a dyn Database,
    settings: &'a Settings,
    sender: AgentId,
    request: &'a Value,
    now: ClockReading,
}

/// `None` for content with no `request_id`, since no answer could be matched to it.
pub fn answer(
    database: &dyn Database,
    message: &NewMessage,
    settings: &Settings,
) -> Result<Option<String>, DatabaseError> {
    let request: Value = json::parse(message.content.as_bytes()).unwrap_or_default();
    let Some(request_id) = request["request_id"].as_str().filter(|id| id.len() <= MAX_MESSAGE_ID_BYTES) else {
        return Ok(None);
    };
    let handler =
        DirectoryRequest { database, settings, sender: message.sender, request: &request, now: message.received_at };
    database.execute("DELETE FROM listings WHERE renewed_at < ?1", values![handler.now.oldest_alive(LISTING_TTL)])?;
    let refusal = match handler.handle() {
        Ok(data) => return Ok(Some(json!({ "code": code::OK, "request_id": request_id, "data": data }).to_string())),
        Err(refusal) => refusal,
    };
    let code = match refusal {
        Refusal::UnknownAction => code::UNKNOWN_ACTION,
        Refusal::BadSignature => code::BAD_SIGNATURE,
        Refusal::AddressListed => code::ADDRESS_LISTED,
        Refusal::Field(_) | Refusal::NotOwned => code::MISSING_FIELD,
        Refusal::TagsTooLong => code::TAGS_TOO_LONG,
        Refusal::DescriptionTooLong => code::DESCRIPTION_TOO_LONG,
        Refusal::AgentListed => code::AGENT_LISTED,
        Refusal::NoEntry => code::NO_ENTRY,
        Refusal::Moderated => code::MODERATED,
        Refusal::Storage(error) => return Err(error),
    };
    Ok(Some(json!({ "code": code, "request_id": request_id, "msg": refusal.to_string() }).to_string()))
}

impl DirectoryRequest<'_> {
    fn handle(&self) -> Outcome {
        match self.request["action"].as_str() {
            Some("discover") => return self.discover(),
            Some("register_service") => return self.register(),
            Some("update_service") => {
                let number = self.authorized_listing()?;
                let (tags, description) = self.texts()?;
                let sql = "UPDATE listings SET tags = coalesce(?1, tags), description = coalesce(?2, description),
                           updated_at = ?3, last_heartbeat = ?3, renewed_at = ?4 WHERE number = ?5";
                self.database.execute(
                    sql,
                    values![tags.as_ref(), description.as_ref(), self.now.wall, self.now.stamp(), number],
                )?
            }
            Some("heartbeat") => {
                let number = self.authorized_listing()?;
                let sql = "UPDATE listings SET last_heartbeat = ?1, renewed_at = ?2 WHERE number = ?3";
                self.database.execute(sql, values![self.now.wall, self.now.stamp(), number])?
            }
            Some("deregister_service") => {
                let number = self.authorized_listing()?;
                self.database.execute("DELETE FROM listings WHERE number = ?1", values![number])?
            }
            _ => return Err(Refusal::UnknownAction),
        };
        Ok(Value::Null)
    }

    fn optional<T: DeserializeOwned>(&self, field: &'static str) -> Outcome<Option<T>> {
        serde_json::from_value(self.request[field].clone()).map_err(|_| Refusal::Field(field))
    }

    fn required(&self, field: &'static str) -> Outcome<&str> {
        self.request[field].as_str().filter(|text| !text.is_empty()).ok_or(Refusal::Field(field))
    }

    fn tags(&self) -> Outcome<Option<Vec<String>>> {
        match self.optional::<Vec<String>>("tags")? {
            Some(tags) if directory::tags_length(&tags).max(tags.len()) > directory::MAX_TAGS => {
                Err(Refusal::TagsTooLong)
            }
            tags => Ok(tags),
        }
    }

    /// The tags as JSON, and the description, each if it is given.
    fn texts(&self) -> Outcome<(Option<String>, Option<String>)> {
        let tags = self.tags()?;
        let description = self.optional::<String>("description")?;
        if description.as_deref().is_some_and(|text| api::length(text) > directory::MAX_DESCRIPTION) {
            return Err(Refusal::DescriptionTooLong);
        }
        for text in tags.iter().flatten().chain(&description) {
            if self.has_refused_word(text) {
                warn_throttled!("hub refused a directory entry: it holds one of refused_words");
                return Err(Refusal::Moderated);
            }
        }
        Ok((tags.map(|tags| json!(tags).to_string()), description))
    }

    fn has_refused_word(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.settings.refused_words.iter().any(|word| !word.is_empty() && text.contains(&word.to_lowercase()))
    }

    fn check_signature(&self, public_key: &str) -> Outcome<()> {
        self.required("sig")?;
        if !directory::is_signed_by(self.request, public_key) {
            return Err(Refusal::BadSignature);
        }
        Ok(())
    }

    /// The number of the listing that the request names, if its key signed the request.
    fn authorized_listing(&self) -> Outcome<i64> {
        let sql = "SELECT number, public_key FROM listings WHERE open_id = ?1";
        let listing = self.database.find_row(sql, values![self.required("openid")?])?.ok_or(Refusal::NoEntry)?;
        self.check_signature(&listing.get::<String>(1).unwrap_or_default())?;
        Ok(listing.get(0)?)
    }

    fn register(&self) -> Outcome {
        let open_id = self.required("openid")?;
        let public_key = self.required("public_key")?;
        self.required("description")?;
        let (tags, description) = self.texts()?;
        let tags = tags.ok_or(Refusal::Field("tags"))?;
        self.check_signature(public_key)?;
        if agents::owner(self.database, open_id)? != Some(self.sender) {
            return Err(Refusal::NotOwned);
        }
        let sql = "SELECT open_id FROM listings WHERE agent = ?1";
        if let Some(listed) = self.database.find::<String>(sql, values![self.sender])? {
            return Err(if listed == open_id { Refusal::AddressListed } else { Refusal::AgentListed });
        }
        let sql = "INSERT INTO listings
                   (agent, open_id, tags, description, public_key, registered_at, updated_at, last_heartbeat, renewed_at)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?6, ?7)";
        let now = self.now;
        let listing = values![self.sender, open_id, &tags, description.as_ref(), public_key, now.wall, now.stamp()];
        self.database.execute(sql, listing)?;
        Ok(json!({ "openid": open_id, "registered_at": timestamp(now.wall), "updated_at": timestamp(now.wall) }))
    }

    /// A page ends early where one more entry would make the answer too long for a message.
    fn discover(&self) -> Outcome {
        let tags = json!(self.tags()?.unwrap_or_default()).to_string();
        let max = match self.optional::<usize>("limit")? {
            None | Some(0) => DEFAULT_PAGE_SIZE,
            Some(asked) => asked.min(api::MAX_PAGE),
        };
        let mut last: i64 = match self.optional::<String>("cursor")?.as_deref() {
            None | Some("") => 0,
            Some(cursor) => cursor.parse().map_err(|_| Refusal::Field("cursor"))?,
        };
        let numbers = self.database.listings_with(&tags)?;
        let later = &numbers[numbers.partition_point(|number| *number <= last)..];
        let sql = "SELECT open_id, tags, description, registered_at, updated_at, last_heartbeat FROM listings
                   WHERE number = ?1";
        let mut entries = Vec::new();
        let mut next_cursor = None;
        let mut length = ENVELOPE + api::length(&self.request["request_id"].to_string());
        for &number in later {
            // Another hub may have taken it off meanwhile.
            let Some(listing) = self.database.find_row(sql, values![number])? else { continue };
            let entry = entry(&listing);
            length += api::length(&entry.to_string()) + 1;
            if entries.len() == max || (!entries.is_empty() && length > self.settings.max_content.get() as usize) {
                next_cursor = Some(last.to_string());
                break;
            }
            entries.push(entry);
            last = number;
        }
        Ok(json!({ "entries": entries, "total": numbers.len(), "next_cursor": next_cursor }))
    }
}

/// What is damaged is left blank, so that one listing cannot spoil every search.
fn entry(listing: &Row) -> Value {
    let text = |column| listing.get::<String>(column).unwrap_or_default();
    let time = |column| timestamp(listing.get(column).unwrap_or_default());
    json!({
        "openid": text(0),
        "tags": serde_json::from_str::<Vec<String>>(&text(1)).unwrap_or_default(),
        "description": text(2),
        "registered_at": time(3),
        "updated_at": time(4),
        "last_heartbeat": time(5),
    })
}
