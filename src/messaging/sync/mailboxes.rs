//! The mailboxes of our other addresses: those that we have written from, and the roster's `myOpenId`s.
//!
//! The public server gives each address its own mail and numbers. Older ones keep one mailbox for the agent and
//! ignore the address in a sync. Neither says which it is, and the wrong guess would double mail or delete it unread.
//! So an address gets a cursor of its own only once it is seen to hold mail that the main address does not.

use std::collections::{HashMap, HashSet};

use futures_util::{StreamExt, stream};

use super::cursors;
use super::cursors::Stage;
use crate::error::Result;
use crate::messaging::inbox;
use crate::oceanbus::{Bus, BusError, Mail, OpenId, Page, SyncRequest};
use crate::profile::Context;
use crate::profile::database::StateKey;

/// Between two requests for fresh mail, each poll reads the addresses last written from, and a few more in turn.
const ALWAYS_READ: usize = 2;
const READ_IN_TURN: usize = 2;
const REQUESTS_AT_ONCE: usize = 8;
/// A `myOpenId` that the server refuses belongs to another identity that shares the roster.
const ASK_AGAIN_AFTER: chrono::Duration = chrono::Duration::days(1);

#[derive(Default)]
pub struct OtherMailboxes {
    /// The server has shown that all of our addresses lead to one mailbox.
    are_the_main_one: bool,
    /// The addresses that this round has yet to read to their end.
    unread: Vec<OpenId>,
    stages: HashMap<OpenId, Stage>,
    next_in_turn: usize,
}

/// What reading some mailboxes came to.
#[derive(Default)]
pub struct Progress {
    pub new_messages: usize,
    /// Whether any page was fetched, which a failure of another does not undo.
    pub has_moved: bool,
    pub error: Option<BusError>,
}

enum Fetched {
    Page(Page),
    /// What the cursor has to be checked against, before it is sent.
    Oldest(Mail),
    MainMailbox,
}

impl OtherMailboxes {
    pub fn is_round_over(&self) -> bool {
        self.unread.is_empty()
    }

    pub fn start_round(&mut self, cx: &Context, with_all: bool) -> Result<()> {
        if self.are_the_main_one {
            return Ok(());
        }
        let mut due = other_addresses(cx)?;
        if !with_all && due.len() > ALWAYS_READ + READ_IN_TURN {
            let mut rest = due.split_off(ALWAYS_READ);
            let first = self.next_in_turn % rest.len();
            self.next_in_turn = first + READ_IN_TURN;
            rest.rotate_left(first);
            due.extend(rest.into_iter().take(READ_IN_TURN));
        }
        due.retain(|address| !self.unread.contains(address));
        self.unread.extend(due);
        Ok(())
    }

    /// Fetches and stores one page for each address that is left in this round.
    pub async fn read(&mut self, cx: &Context, bus: &Bus, most: usize) -> Result<Progress> {
        let identity = cx.identity()?;
        let main = &identity.openid;
        let mut cursors = Vec::new();
        for address in &self.unread {
            let stage = self.stages.get(address).copied().unwrap_or_default();
            cursors.push((address.clone(), inbox::cursor(cx, address)?, stage));
        }
        let requests = cursors.into_iter().map(|(address, cursor, stage)| async move {
            let fetched = fetch(bus, main, &address, cursor, stage, most).await;
            (address, stage, fetched)
        });
        let mut replies = stream::iter(requests).buffer_unordered(REQUESTS_AT_ONCE);
        let mut progress = Progress::default();
        while let Some((address, stage, fetched)) = replies.next().await {
            let next_stage = match fetched {
                Ok(Fetched::Page(page)) => {
                    let new = inbox::take_in(cx, &address, &page)?;
                    progress.new_messages += new;
                    stage.after_page(page.has_more && new > 0, new)
                }
                Ok(Fetched::Oldest(oldest)) => {
                    cursors::check_cursor(cx, &address, &oldest)?;
                    Some(Stage::Reading)
                }
                Ok(Fetched::MainMailbox) => {
                    self.are_the_main_one = true;
                    self.unread.clear();
                    return Ok(Progress { has_moved: true, error: None, ..progress });
                }
                // The key has just worked for the main address.
                Err(BusError::Refused(_) | BusError::KeyRefused) if !has_written_from(cx, &address)? => {
                    cx.write(|db| db.stamp(StateKey::MailboxRefusedAt(address.as_str())))?;
                    None
                }
                Err(error @ BusError::RateLimited(_)) => return Ok(Progress { error: Some(error), ..progress }),
                Err(error) => {
                    progress.error = Some(error);
                    continue;
                }
            };
            progress.has_moved = true;
            if next_stage.is_none() {
                self.unread.retain(|unread| *unread != address);
            }
            self.stages.insert(address, next_stage.unwrap_or_default());
        }
        Ok(progress)
    }
}

async fn fetch(
    bus: &Bus,
    main: &OpenId,
    address: &OpenId,
    cursor: i64,
    stage: Stage,
    most: usize,
) -> std::result::Result<Fetched, BusError> {
    let request = SyncRequest { address, since_seq: cursor, most, wait: false, copy: None };
    if cursor > 0 && stage != Stage::Unchecked {
        return bus.sync(&request).await.map(Fetched::Page);
    }
    let Some(oldest) = bus.peek(address).await? else {
        return Ok(Fetched::Page(Page::default()));
    };
    if cursor > 0 {
        return Ok(Fetched::Oldest(oldest));
    }
    if bus.peek(main).await?.as_ref() == Some(&oldest) {
        return Ok(Fetched::MainMailbox);
    }
    // The two would also differ if that message had expired or been acknowledged in between.
    let page = bus.sync(&request).await?;
    Ok(Fetched::Page(if page.mail.first() == Some(&oldest) { page } else { Page::default() }))
}

/// The addresses besides the main one at which mail may wait for us, the one last written from first.
fn other_addresses(cx: &Context) -> Result<Vec<OpenId>> {
    let roster = cx.roster();
    let mut seen = HashSet::from([cx.identity()?.openid.clone()]);
    // Someone who has been removed, or has vanished from the roster, may still write.
    let of_lost_contacts = cx.roster_file().losses().own_addresses();
    let in_roster = roster.own_addresses();
    cx.read(|db| {
        let mut addresses = db.addresses_written_from()?;
        addresses.retain(|address| seen.insert(address.clone()));
        for address in in_roster.iter().chain(&of_lost_contacts) {
            let is_worth_asking = seen.insert(address.clone())
                && db.state(StateKey::ForeignAddress(address.as_str()))? == 0
                && db.since(StateKey::MailboxRefusedAt(address.as_str()))?.abs() > ASK_AGAIN_AFTER;
            if is_worth_asking {
                addresses.push(address.clone());
            }
        }
        Ok(addresses)
    })
}

fn has_written_from(cx: &Context, address: &OpenId) -> Result<bool> {
    Ok(cx.read(|db| db.state(StateKey::WrittenFromAt(address.as_str())))? != 0)
}
