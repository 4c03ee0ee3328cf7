//! Who the user is, and invitations. No key is ever given out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::api::{ContactView, MessageView};
use crate::contacts::{Invite, Inviter, Joined};
use crate::error::Result;
use crate::messaging::model::Message;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::ApprovalRequest;
use crate::profile::Context;
use crate::{contacts, messaging};

pub fn all() -> Vec<Entry> {
    vec![entry::<IdentityGet>(), entry::<InvitationGet>(), entry::<InvitationJoin>()]
}

#[derive(Serialize, JsonSchema)]
pub struct Identity {
    pub openid: String,
    pub name: String,
    /// The server's address.
    pub hub: String,
    /// Why no mail is moving, when none is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trouble: Option<String>,
}

/// Gives the user's name, address and server.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct IdentityGet {}

impl Operation for IdentityGet {
    const NAME: &str = "identity.get";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Identity;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let identity = cx.identity()?;
        let trouble = messaging::link(cx).reason();
        Ok(Identity {
            openid: identity.openid.to_string(),
            name: identity.name.clone(),
            hub: identity.hub.to_string(),
            trouble,
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Invitation {
    pub link: String,
    /// A message to forward, which holds the link.
    pub text: String,
    /// Why it may not work for the friend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl From<Invite> for Invitation {
    fn from(Invite { link, text, warning }: Invite) -> Self {
        Self { link, text, warning }
    }
}

/// Gives the user's own invitation.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvitationGet {}

impl Operation for InvitationGet {
    const NAME: &str = "invitation.get";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Invitation;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(contacts::invite(cx)?.into())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct JoinedInvitation {
    /// Absent when the invitation is the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<ContactView>,
    /// Absent when the user has written to them before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greeting: Option<MessageView>,
    /// The greeting itself, for a caller that waits for its delivery.
    #[serde(skip)]
    pub queued: Option<Message>,
}

/// Saves the sender of an invitation and greets them. One for another server is refused, and the new contact never
/// takes another's name, so the write scope is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvitationJoin {
    /// The link, or any text that holds it.
    pub invitation: String,
}

impl Operation for InvitationJoin {
    const NAME: &str = "invitation.join";
    const RIGHT: Right = Right::Ask(Grant::Strangers);
    // It takes a lock of its own, for which it must not hold the database.
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = JoinedInvitation;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require_everyone(Self::NAME)?;
        let inviter = Inviter::read(&self.invitation)?;
        cx.ask(Grant::Strangers, || {
            let headline = phrase!("approval.join", name = inviter.name, address = inviter.address);
            let group = inviter.group.iter().map(|group| phrase!("approval.join_group", name = group.name));
            let params = serde_json::json!({ "invitation": self.invitation });
            Ok(ApprovalRequest::new(Self::NAME, params, headline).and(group))
        })?;
        let Joined::Friend { person, greeting } = contacts::join(cx, &inviter)? else {
            return Ok(JoinedInvitation { contact: None, greeting: None, queued: None });
        };
        Ok(JoinedInvitation {
            contact: person.contact.as_ref().map(|contact| contact.view()),
            greeting: greeting.as_ref().map(|message| messaging::view_in(cx, message)),
            queued: greeting.map(|message| *message),
        })
    }
}
