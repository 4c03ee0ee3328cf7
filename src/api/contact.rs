//! A contact as programs get it, and what events say of the roster.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::oceanbus::OpenId;

/// A person in the roster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Contact")]
pub struct ContactView {
    /// Outlives renaming. `id:` and this names the contact wherever a WHO is wanted.
    pub id: String,
    pub name: String,
    /// New messages go to the first.
    #[schemars(with = "Vec<String>")]
    pub open_ids: Vec<OpenId>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    pub notes: String,
    pub phones: Vec<String>,
    pub emails: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContactChange {
    pub contact: ContactView,
    /// After a merge, the id of the contact that is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<String>,
}

/// One event stands for a whole file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContactImport {
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RosterUndo {
    /// The type of the event that told of the change, such as `contact.added`.
    pub kind: String,
    /// The contact that it named, if any.
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct IgnoredName {
    pub name: String,
}

impl From<ContactView> for ContactChange {
    fn from(contact: ContactView) -> Self {
        Self { contact, dropped: None }
    }
}
