//! A group as programs get it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::oceanbus::OpenId;

/// A conversation of up to 100 members.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Group")]
pub struct GroupView {
    /// The same for every member. It names the group wherever a WHO is wanted.
    pub id: String,
    /// As an admin gave it.
    pub name: String,
    /// With the user, unless they have left.
    pub members: Vec<MemberView>,
    /// The user has left, or was removed.
    pub left: bool,
    /// It is a stranger's, and waits for the user's answer.
    pub request: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GroupMember")]
pub struct MemberView {
    #[schemars(with = "String")]
    pub openid: OpenId,
    /// Their name in the roster, or else the one that they or their adder claim.
    pub name: String,
    pub admin: bool,
    /// Their name in the roster. Absent when `name` is only a claim.
    pub contact: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupChange {
    /// The group's id.
    pub group: String,
    /// Its name now.
    pub name: String,
    pub change: GroupChangeKind,
    /// The OpenID of whoever made the change.
    #[schemars(with = "String")]
    pub by: OpenId,
    /// The OpenIDs of those whom it concerns.
    #[schemars(with = "Vec<String>")]
    pub members: Vec<OpenId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GroupChangeKind {
    Created,
    Added,
    Removed,
    Left,
    Renamed,
    Promoted,
    Demoted,
}
