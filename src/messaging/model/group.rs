//! A group as messaging needs it: who is in it now, and who was when.

use serde::{Deserialize, Serialize};

use super::GroupStamp;
use crate::oceanbus::OpenId;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GroupId(pub String);

#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub id: GroupId,
    /// As an admin gave it. Not yet safe for a terminal.
    pub name: String,
    /// The address by which the members know the user.
    pub own_address: OpenId,
    /// Of the membership records.
    pub digest: String,
    pub added_by: Option<OpenId>,
    /// False while a stranger's group waits in Requests.
    pub is_accepted: bool,
    /// The user's and former ones too, in the order in which they were given.
    pub seats: Vec<Seat>,
}

/// One stay of one member. Someone who is added again gets another.
#[derive(Debug, Clone, PartialEq)]
pub struct Seat {
    pub address: OpenId,
    pub number: u32,
    pub identity: String,
    /// A claim, by the member or else by whoever added them. Not yet safe for a terminal.
    pub name: String,
    pub role: Role,
    pub since: Moment,
    pub ended: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Creator,
    Admin,
    Member,
    Former,
}

/// The clock and time of the record that gave or ended a seat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Moment {
    pub clock: i64,
    pub time: i64,
}

impl GroupId {
    pub const PREFIX: &str = "grp_";

    pub fn is_sound(&self) -> bool {
        let digits = self.0.strip_prefix(Self::PREFIX).unwrap_or_default();
        digits.len() == 32 && digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    }
}

impl Group {
    /// With the user, unless they have left.
    pub fn members(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.role != Role::Former)
    }

    pub fn member(&self, address: &OpenId) -> Option<&Seat> {
        self.members().find(|seat| seat.address == *address)
    }

    /// The addresses of the members other than the user.
    pub fn others(&self) -> Vec<OpenId> {
        let addresses = self.members().map(|seat| seat.address.clone());
        addresses.filter(|address| *address != self.own_address).collect()
    }

    pub fn own_seat(&self) -> Option<&Seat> {
        self.member(&self.own_address)
    }

    /// The user has left, or was removed.
    pub fn has_left(&self) -> bool {
        self.own_seat().is_none()
    }

    pub fn is_user_admin(&self) -> bool {
        self.own_seat().is_some_and(Seat::is_admin)
    }

    /// What a member or a former one is said to be called.
    pub fn claimed_name(&self, address: &OpenId) -> Option<&str> {
        let seat = self.seats.iter().rfind(|seat| seat.address == *address)?;
        Some(seat.name.as_str()).filter(|name| !name.is_empty())
    }
}

impl Seat {
    pub fn is_admin(&self) -> bool {
        matches!(self.role, Role::Creator | Role::Admin)
    }
}

impl Moment {
    /// Whether this came first. The clock rules out what the record's author had seen, and the time what they had yet to fetch.
    pub fn precedes(self, stamp: &GroupStamp) -> bool {
        stamp.clock > self.clock && stamp.time > self.time
    }
}
