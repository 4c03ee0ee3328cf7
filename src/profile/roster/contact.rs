//! A contact, as far as we understand one.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::oceanbus::OpenId;
use crate::text;

/// Names a contact for good: it outlives renaming.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ContactId(Arc<str>);

impl ContactId {
    pub fn new(id: impl AsRef<str>) -> Self {
        Self(id.as_ref().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name in lower case, with `-` for spaces.
    pub(super) fn from_name(name: &str) -> Self {
        let words: Vec<_> =
            name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
        if words.is_empty() { Self::new("contact") } else { Self::new(words.join("-").to_lowercase()) }
    }

    /// The first that is not taken, for someone who follows `count` others.
    pub(super) fn free(name: &str, count: usize, is_taken: impl Fn(&Self) -> bool) -> Self {
        const SMALL: usize = 100;
        let plain = Self::from_name(name);
        if !is_taken(&plain) {
            return plain;
        }
        // Jumping ahead keeps thousands of namesakes from taking quadratic time.
        let small = if is_taken(&plain.numbered(SMALL - 1)) { SMALL..SMALL } else { 2..SMALL };
        let mut numbered = small.chain(count.max(SMALL)..).map(|number| plain.numbered(number));
        numbered.find(|id| !is_taken(id)).unwrap_or_default()
    }

    pub(super) fn numbered(&self, number: usize) -> Self {
        Self::new(format!("{self}-{number}"))
    }
}

impl std::fmt::Display for ContactId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&self.0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Active,
    Pending,
    /// Deleting a contact archives it.
    Archived,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Pending => "pending",
            Self::Archived => "archived",
        }
    }

    /// A status that we do not know hides nobody.
    pub(super) fn read(word: &str) -> Self {
        let mut others = [Self::Pending, Self::Archived].into_iter();
        others.find(|status| status.as_str().eq_ignore_ascii_case(word.trim())).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Contact {
    pub id: ContactId,
    pub name: String,
    /// New messages go to the first.
    pub open_ids: Vec<OpenId>,
    /// The address of ours that they know.
    pub my_open_id: Option<OpenId>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    pub phones: Vec<String>,
    pub emails: Vec<String>,
    /// The ids of contacts whom the user has said are someone else.
    pub distinct_from: Vec<String>,
    pub notes: String,
    pub status: Status,
    /// The format requires it, so someone who was never written to has their creation time here.
    pub last_contact_at: Option<DateTime<Utc>>,
    /// That time is not just their creation. It is read from the file, and never written.
    pub was_in_touch: bool,
}

impl Contact {
    pub fn last_contact(&self) -> Option<DateTime<Utc>> {
        self.last_contact_at.filter(|_| self.was_in_touch)
    }

    /// A service such as the Yellow Pages, not a person.
    pub fn is_service(&self) -> bool {
        self.tags.iter().any(|tag| tag == "system")
    }

    pub fn is_archived(&self) -> bool {
        self.status == Status::Archived
    }

    /// The name, and then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    pub(super) fn is_called(&self, folded: &str) -> bool {
        self.names().any(|name| text::fold(name) == folded)
    }

    /// Those of each name that is more than one word.
    pub(super) fn words_of_names(&self) -> impl Iterator<Item = &str> {
        self.names().flat_map(|name| text::name_words(name).filter(move |word| *word != name))
    }

    /// The addresses whose mail may be shown under this contact.
    pub(super) fn live_addresses(&self) -> &[OpenId] {
        if self.is_archived() { &[] } else { &self.open_ids }
    }
}
