//! `ocean-group/v1`: the records of a group, and the mail that carries them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::messaging::model::header::{is_address, is_number};
use crate::messaging::model::{GroupId, content};
use crate::oceanbus::OpenId;

pub const PROTOCOL: &str = "ocean-group/v1";
pub const SIGNATURE_LABEL: &str = "ocean-chat group record v1";
pub const LONGEST_NAME: usize = 100;
/// Leaves room for it in a message, where it stands as a JSON string.
pub const LONGEST_RECORD: usize = 60_000;
/// 32 bytes in base64url.
const IDENTITY_LENGTH: usize = 43;
const LARGEST_SEAT: u32 = 1_000_000;

pub type RecordId = String;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Absent from the first, whose id is the group's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupId>,
    pub author: OpenId,
    /// The author's, which signs it.
    pub identity: String,
    pub clock: i64,
    pub time: i64,
    /// The record that made its author an admin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grant: Option<RecordId>,
    #[serde(flatten)]
    pub change: Change,
}

/// `kept` names the records of an outgoing admin that were known then. Any others of theirs are void.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    /// The first member is the creator.
    Create {
        name: String,
        nonce: u32,
        members: Vec<Member>,
    },
    Add {
        members: Vec<Member>,
    },
    /// Ends the address's seats up to this number.
    Remove {
        address: OpenId,
        seat: u32,
        kept: Vec<RecordId>,
    },
    Leave {
        seat: u32,
        kept: Vec<RecordId>,
    },
    Rename {
        name: String,
    },
    Promote {
        member: Member,
    },
    Demote {
        address: OpenId,
        kept: Vec<RecordId>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub address: OpenId,
    pub identity: String,
    /// A claim, which may be empty.
    pub name: String,
    /// 1 at first, and higher each time they are added again.
    pub seat: u32,
}

/// A record as it travels and is stored: the very text that was signed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Signed {
    pub record: String,
    pub signature: String,
}

/// A record that has been read.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub id: RecordId,
    pub record: Record,
    pub signed: Signed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum GroupMail {
    Records(Records),
    /// Members' cards, by address. Its header names the group.
    Cards {
        cards: Vec<(OpenId, String)>,
    },
    /// From someone who has an invitation.
    Join {
        secret: String,
        name: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub group: GroupId,
    pub records: Vec<Signed>,
    /// Of all the sender's records. Absent while more of them follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// The sender has made them just now, and is sending them to every member that it knows of.
    #[serde(default)]
    pub fresh: bool,
}

impl GroupMail {
    pub fn write(&self) -> serde_json::Result<String> {
        Ok(content::write_protocol(PROTOCOL, &serde_json::to_value(self)?))
    }
}

impl Entry {
    /// Does not check the signature.
    pub fn read(signed: Signed) -> Option<Self> {
        if signed.record.len() > LONGEST_RECORD {
            return None;
        }
        let record = serde_json::from_str(&signed.record).ok().filter(Record::is_sound)?;
        Some(Self { id: short_hash([signed.record.as_str()]), record, signed })
    }

    pub fn group(&self) -> GroupId {
        self.record.group.clone().unwrap_or_else(|| GroupId(format!("{}{}", GroupId::PREFIX, self.id)))
    }
}

impl Record {
    fn is_sound(&self) -> bool {
        let fits_its_kind = match &self.change {
            Change::Create { name, members, .. } => {
                let is_creator =
                    |it: &Member| it.address == self.author && it.identity == self.identity && it.seat == 1;
                is_name(name) && members.first().is_some_and(is_creator)
            }
            Change::Rename { name } => is_name(name),
            Change::Remove { seat, .. } | Change::Leave { seat, .. } => is_seat(*seat),
            Change::Add { .. } | Change::Promote { .. } | Change::Demote { .. } => true,
        };
        fits_its_kind
            && self.group.is_none() == matches!(self.change, Change::Create { .. })
            && self.change.members().iter().all(Member::is_sound)
            && is_number(self.clock)
            && is_number(self.time)
    }
}

impl Change {
    /// Those to whom it gives a seat.
    pub fn members(&self) -> &[Member] {
        match self {
            Self::Create { members, .. } | Self::Add { members } => members,
            Self::Promote { member } => std::slice::from_ref(member),
            _ => &[],
        }
    }

    /// Whether it ends a seat or a grant.
    pub fn is_ending(&self) -> bool {
        matches!(self, Self::Remove { .. } | Self::Leave { .. } | Self::Demote { .. })
    }

    pub fn kept(&self) -> &[RecordId] {
        match self {
            Self::Remove { kept, .. } | Self::Leave { kept, .. } | Self::Demote { kept, .. } => kept,
            _ => &[],
        }
    }
}

impl Member {
    fn is_sound(&self) -> bool {
        is_address(&self.address)
            && self.identity.len() == IDENTITY_LENGTH
            && self.name.chars().count() <= LONGEST_NAME
            && is_seat(self.seat)
    }
}

fn is_name(name: &str) -> bool {
    !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME
}

fn is_seat(number: u32) -> bool {
    (1..=LARGEST_SEAT).contains(&number)
}

/// The first 16 bytes of the SHA-256 of the parts, one after another, in hexadecimal.
pub fn short_hash<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part);
    }
    hash.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
