//! Who the user is, and invitations. No key is ever given out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{ContactView, MessageView, Scope};
use crate::contacts::{Inviter, Joined};
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::{contacts, messaging};

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<IdentityGet>(), entry::<InvitationGet>(), entry::<InvitationJoin>()]
}

#[derive(Serialize, JsonSchema)]
pub struct Identity {
    openid: String,
    name: String,
    /// The server's address.
    hub: String,
    /// Why no mail is moving, when none is.
    #[serde(skip_serializing_if = "Option::is_none")]
    trouble: Option<String>,
}

/// Gives the user's name, address and server.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct IdentityGet {}

impl Method for IdentityGet {
    const NAME: &str = "identity.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Identity;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let identity = call.cx.identity()?;
        let trouble = messaging::link(call.cx).reason();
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
    link: String,
    /// A message to forward, which holds the link.
    text: String,
    /// Why it may not work for the friend.
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

/// Gives the user's own invitation.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvitationGet {}

impl Method for InvitationGet {
    const NAME: &str = "invitation.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Invitation;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let invite = contacts::invite(call.cx)?;
        Ok(Invitation { link: invite.link, text: invite.text, warning: invite.warning })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct JoinedInvitation {
    /// Absent when the invitation is the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<ContactView>,
    /// Absent when the user has written to them before.
    #[serde(skip_serializing_if = "Option::is_none")]
    greeting: Option<MessageView>,
}

/// Saves the sender of an invitation and greets them. One for another server is refused, and the new contact never
/// takes another's name, so the write scope is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvitationJoin {
    /// The link, or any text that holds it.
    invitation: String,
}

impl Method for InvitationJoin {
    const NAME: &str = "invitation.join";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    // It takes a lock of its own, for which it must not hold the database.
    const WAITS: bool = true;
    type Payload = JoinedInvitation;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let Joined::Friend { person, greeting } = contacts::join(call.cx, &Inviter::read(&self.invitation)?)? else {
            return Ok(JoinedInvitation { contact: None, greeting: None });
        };
        Ok(JoinedInvitation {
            contact: person.contact.as_ref().map(|contact| contact.view()),
            greeting: greeting.map(|message| messaging::view_in(call.cx, &message)),
        })
    }
}
