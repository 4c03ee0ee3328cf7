//! The decisions that other people and agents wait for the user to make.
//!
//! Changed keys are not among them, since every command warns of those.

use super::approvals::{self, ApprovalView};
use crate::contacts::Request;
use crate::error::Result;
use crate::market::rules::{DealRecord, Need};
use crate::meetings::polls::Poll;
use crate::meetings::rules::Meeting;
use crate::messaging::model::Group;
use crate::profile::Context;
use crate::{contacts, groups, market, meetings};

pub enum Waiting {
    Deal(Box<DealRecord>),
    Approval(ApprovalView),
    Meeting(Box<Meeting>),
    Poll(Box<Poll>),
    Stranger(Request),
    Group(Group),
}

impl Waiting {
    /// The same for as long as the question is. A new offer in a deal or a meeting is a new question.
    pub fn id(&self) -> String {
        match self {
            Self::Deal(deal) => format!("deal {} {} {:?}", deal.key.0, deal.moves().len(), deal.need()),
            Self::Approval(approval) => format!("approval {}", approval.id),
            Self::Meeting(meeting) => format!("meeting {} {}", meeting.key.0, meeting.round()),
            Self::Poll(poll) => format!("poll {} {:?}", poll.key.0, poll.task(chrono::Utc::now())),
            Self::Stranger(request) => format!("stranger {}", request.address),
            Self::Group(group) => format!("group {}", group.id.0),
        }
    }
}

/// The more pressing kinds come first.
pub fn list(cx: &Context) -> Result<Vec<Waiting>> {
    // They may be about anybody.
    if cx.visibility()?.is_narrowed() {
        return Ok(Vec::new());
    }
    let mut deals = market::deals_needing_user(cx)?;
    // A step that an agent asks for is among the approvals.
    deals.retain(|deal| !matches!(deal.need(), Some(Need::Approval(_))));
    let mut all: Vec<_> = deals.into_iter().map(Box::new).map(Waiting::Deal).collect();
    all.extend(approvals::waiting(cx)?.into_iter().map(Waiting::Approval));
    all.extend(meeting_offers(cx)?.into_iter().map(Box::new).map(Waiting::Meeting));
    all.extend(polls(cx)?.into_iter().map(Box::new).map(Waiting::Poll));
    all.extend(contacts::requests(cx)?.into_iter().map(Waiting::Stranger));
    all.extend(groups::requests(cx)?.into_iter().map(Waiting::Group));
    Ok(all)
}

/// A stranger's offer waits with their request.
pub fn meeting_offers(cx: &Context) -> Result<Vec<Meeting>> {
    let mut offers = meetings::awaiting_answer(cx)?;
    offers.retain(|meeting| cx.person_at(&meeting.peer).contact.is_some());
    Ok(offers)
}

/// A poll in a stranger's group waits with that group.
pub fn polls(cx: &Context) -> Result<Vec<Poll>> {
    let mut polls = Vec::new();
    for poll in meetings::polls::awaiting_user(cx)? {
        if poll.group.is_accepted && !cx.read(|db| db.is_blocked(&poll.organiser))? {
            polls.push(poll);
        }
    }
    Ok(polls)
}
