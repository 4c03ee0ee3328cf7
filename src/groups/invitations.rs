//! Invitations that lead into a group. The link holds a secret, and the admin who made it adds whoever sends that back.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chrono::Duration;

use super::changes;
use super::wire::{GroupMail, LONGEST_NAME};
use crate::contacts::wire::GroupTicket;
use crate::error::{ErrorCode, Result};
use crate::messaging::Audience;
use crate::messaging::model::{ConversationId, GroupId, content};
use crate::messaging::protocol::Arrival;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::{messaging, random};

const VALID_FOR: Duration = Duration::days(7);

/// A new one, for an admin's invitation.
pub fn ticket(cx: &Context, id: &GroupId) -> Result<GroupTicket> {
    let mut secret = [0; 16];
    random::fill(&mut secret)?;
    cx.write(|db| {
        let group = db.stored_group(id)?;
        changes::refuse_unless_admin(&group)?;
        db.add_group_invitation(id, &URL_SAFE_NO_PAD.encode(secret))?;
        Ok(GroupTicket { secret, name: group.name })
    })
}

/// Queues the request, which waits for the inviter's card, so that no server reads the secret.
pub fn ask_to_join(cx: &Context, inviter: &OpenId, ticket: &GroupTicket) -> Result<()> {
    let mail = GroupMail::Join { secret: URL_SAFE_NO_PAD.encode(ticket.secret), name: cx.identity()?.name.clone() };
    cx.write(|db| Audience::of(cx, db, &ConversationId::with(inviter))?.post_update(db, mail.write()?))
}

pub(super) fn admit(cx: &Context, db: &Db, arrival: &Arrival, secret: &str, name: &str) -> Result<()> {
    let from = &arrival.mail.from;
    let Some((id, made_at)) = db.group_invitation(secret)? else { return Ok(()) };
    if db.is_blocked(from)? {
        return Ok(());
    }
    if !name.is_empty() {
        db.set_claimed_name(from, &name.chars().take(LONGEST_NAME).collect::<String>())?;
    }
    // It is judged by when it was sent, since the user may have been away.
    if arrival.at - made_at < VALID_FOR {
        let person = arrival.sender.clone().reached_at(from);
        match changes::add_known(cx, db, &id, &[person]) {
            Err(refusal) if refusal.code == ErrorCode::Failed => {}
            Err(error) => return Err(error),
            Ok(_) if arrival.sender.contact.is_some() || db.is_written_to(from)? => return Ok(()),
            // The notice in the group says all that their greeting would.
            Ok(_) => return db.ignore(arrival.conversation),
        }
    }
    messaging::post(cx, db, arrival.sender, from, &content::write_system(&tr!("group.invitation_spent")))?;
    Ok(())
}
