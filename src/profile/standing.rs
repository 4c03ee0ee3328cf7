//! Where a caller stands now: what the user has granted it, what it is narrowed to, and whom it can see.
//!
//! It is read afresh each time, so that a change holds at once, also on an open connection.

use std::collections::HashSet;
use std::sync::{Arc, Weak};

use super::context::Context;
use super::roster::{ContactId, Roster};
use crate::api::event::EventType;
use crate::api::{Caller, Grant, Narrowing, Permissions, Visibility};
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;

#[derive(Default)]
pub struct Standing {
    pub grants: Vec<Grant>,
    /// All of them hold: its own, its author's, and what it was started with.
    pub narrowings: Vec<Narrowing>,
    pub is_revoked: bool,
    /// The registered agent whose permissions decide about events and workflows.
    pub bound_as: Option<(String, Permissions)>,
    /// They decide about reading and sending messages too.
    has_permissions: bool,
    /// It has never acted before.
    pub is_new: bool,
}

impl Standing {
    pub fn has_grant(&self, caller: &Caller, grant: Grant) -> bool {
        caller.is_admin() || self.grants.contains(&grant)
    }

    pub fn may_read_messages(&self) -> bool {
        self.allows(|granted| granted.may_receive(EventType::MessageReceived.name()))
    }

    pub fn may_send_messages(&self) -> bool {
        self.allows(|granted| granted.may_publish(EventType::MessageSent.name()))
    }

    fn allows(&self, test: impl Fn(&Permissions) -> bool) -> bool {
        !self.has_permissions || self.bound_as.as_ref().is_some_and(|(_, granted)| test(granted))
    }
}

/// Which events a caller gets.
pub struct EventFilter {
    permissions: Option<Permissions>,
    visibility: Visibility,
    is_revoked: bool,
    /// The roster by which a narrowing was read.
    roster: Option<Weak<Roster>>,
}

impl EventFilter {
    /// Whether a change to a contact's tags or addresses outdates it.
    pub fn follows_contacts(&self) -> bool {
        self.roster.is_some()
    }

    /// Whether the roster has changed since, if that matters.
    pub fn is_outdated(&self, cx: &Context) -> bool {
        self.roster.as_ref().is_some_and(|roster| !roster.ptr_eq(&Arc::downgrade(&cx.roster())))
    }

    /// `conversation` is the address or the group's id that the event is about, if any.
    pub fn allows(&self, event_type: &str, conversation: Option<&str>) -> bool {
        let is_visible = match conversation {
            Some(conversation) => self.visibility.includes(conversation),
            // It has to hear the answers to its requests, which say nothing of anybody.
            None => !self.visibility.is_narrowed() || event_type == EventType::ApprovalAnswered.name(),
        };
        !self.is_revoked && is_visible && self.permissions.as_ref().is_none_or(|it| it.may_receive(event_type))
    }
}

impl Context {
    pub fn standing(&self) -> Result<Standing> {
        let caller = &self.caller;
        let Some(holder) = caller.holder().filter(|_| !caller.stands_for_the_user()) else {
            return Ok(Standing::default());
        };
        let (rights, registered) = self.read(|db| Ok((db.rights_with_authors(&holder)?, db.agent(&holder)?)))?;
        let has_permissions = match &registered {
            Some(agent) => agent.has_permissions,
            // A token must not gain by its agent's removal.
            None => caller.token.is_some() && caller.agent.is_some(),
        };
        let permissions = registered.map(|agent| agent.permissions).unwrap_or_default();
        Ok(Standing {
            is_new: rights.is_empty(),
            grants: rights.first().map(|own| own.grants.clone()).unwrap_or_default(),
            is_revoked: rights.iter().any(|it| it.is_revoked),
            narrowings: rights.into_iter().map(|it| it.narrowing).chain([caller.narrowing.clone()]).collect(),
            bound_as: (caller.agent.is_some() || has_permissions).then_some((holder, permissions)),
            has_permissions,
        })
    }

    /// The registered agent whose permissions bind the caller.
    pub fn bound_agent(&self) -> Result<Option<String>> {
        Ok(self.standing()?.bound_as.map(|(name, _)| name))
    }

    /// What binds the caller now. Nothing binds the user.
    pub fn permissions(&self) -> Result<Option<Permissions>> {
        Ok(self.standing()?.bound_as.map(|(_, permissions)| permissions))
    }

    pub fn has_grant(&self, grant: Grant) -> Result<bool> {
        Ok(self.standing()?.has_grant(&self.caller, grant))
    }

    /// For what cannot be put to the user, since it could not be shown or done again exactly.
    pub fn require_grant(&self, grant: Grant, action: &str) -> Result<()> {
        if self.has_grant(grant)? {
            return Ok(());
        }
        let reason = tr!("rights.no_grant", agent = self.caller.label(), action = action, grant = grant.name());
        Err(self.refuse(action, grant.name(), reason))
    }

    pub fn visibility(&self) -> Result<Visibility> {
        Ok(self.visibility_with(&self.standing()?))
    }

    pub fn event_filter(&self) -> Result<EventFilter> {
        let standing = self.standing()?;
        let is_narrowed = standing.narrowings.iter().any(|it| it.only.is_some());
        Ok(EventFilter {
            // Taken first, so that a change in between outdates the filter.
            roster: is_narrowed.then(|| Arc::downgrade(&self.roster())),
            visibility: self.visibility_with(&standing),
            is_revoked: standing.is_revoked,
            permissions: standing.bound_as.map(|(_, permissions)| permissions),
        })
    }

    /// Those of the items whose conversation the caller can see.
    pub fn visible<T>(&self, mut items: Vec<T>, conversation: impl Fn(&T) -> String) -> Result<Vec<T>> {
        let visibility = self.visibility()?;
        if visibility.is_narrowed() {
            items.retain(|item| visibility.includes(&conversation(item)));
        }
        Ok(items)
    }

    /// Refuses a narrowed agent what is about all contacts or conversations at once.
    pub fn require_everyone(&self, action: &str) -> Result<()> {
        if self.visibility()?.is_narrowed() {
            return Err(self.refuse_beyond_narrowing(action, ""));
        }
        Ok(())
    }

    pub fn refuse_beyond_narrowing(&self, action: &str, subject: &str) -> Error {
        self.refuse(action, subject, tr!("rights.narrowed", agent = self.caller.label()))
    }

    pub fn visibility_with(&self, standing: &Standing) -> Visibility {
        if standing.is_revoked {
            return Visibility::Only(HashSet::new());
        }
        let lists = standing.narrowings.iter().filter_map(|narrowing| narrowing.only.as_ref());
        lists
            .map(|only| Visibility::Only(named_in(&self.roster(), only)))
            .fold(Visibility::Everyone, Visibility::intersect)
    }
}

/// Adds the contacts that carry the tags now, and every contact's addresses.
fn named_in(roster: &Roster, only: &[String]) -> HashSet<String> {
    let mut visible: HashSet<_> = only.iter().cloned().collect();
    for entry in only {
        let mut named = roster.holders(&OpenId::new(entry));
        if let Some(tag) = entry.strip_prefix(Narrowing::TAG) {
            named.extend(roster.tagged(tag));
        } else if let Some(id) = entry.strip_prefix("id:") {
            named.extend(roster.get(&ContactId::new(id)).filter(|contact| !contact.is_archived()));
        }
        for contact in named {
            visible.insert(format!("id:{}", contact.id));
            // An address that two contacts have is the conversation of one of them.
            let is_theirs = |address: &&_| roster.owner(address).is_some_and(|owner| owner.id == contact.id);
            visible.extend(contact.open_ids.iter().filter(is_theirs).map(ToString::to_string));
        }
    }
    visible
}
