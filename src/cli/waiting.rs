//! What `serve` prints of each thing that waits for the user, with the command that answers it.

use std::collections::HashSet;

use super::meetings::{poll_report, show};
use super::{Cli, approvals, market};
use crate::client::waiting::{self, Waiting};
use crate::contacts::Request;
use crate::error::Result;
use crate::market::rules::{DealRecord, Role};
use crate::meetings::Booking;
use crate::meetings::polls::Poll;
use crate::meetings::rules::Meeting;
use crate::messaging::model::Group;
use crate::text;

const QUOTED_CELLS: usize = 200;

impl Cli {
    /// Prints what is not in `told`, which then holds all that waits.
    pub(super) fn show_newly_waiting(&self, told: &mut HashSet<String>) -> Result<()> {
        let all = waiting::list(&self.cx)?;
        for item in all.iter().filter(|item| !told.contains(&item.id())) {
            // A line break in a name must not pass for a line of ours.
            let lines: Vec<_> = self.waiting_lines(item).iter().map(|it| text::inert_line(it).into_owned()).collect();
            self.console.note(&tr!("waiting.for_you", what = lines.join("\n")));
        }
        *told = all.iter().map(Waiting::id).collect();
        Ok(())
    }

    fn waiting_lines(&self, item: &Waiting) -> Vec<String> {
        let (mut lines, command) = match item {
            Waiting::Deal(deal) => (self.deal_lines(deal), market::next_step(deal)),
            Waiting::Approval(approval) => {
                (approvals::lines(approval), answer(&format!("approvals approve|dismiss {}", approval.id)))
            }
            Waiting::Meeting(meeting) => {
                let who = self.cx.person_at(&meeting.peer).who();
                let command =
                    format!("date {who} accept|counter|reject --id {} --round {}", meeting.id.0, meeting.round());
                (vec![self.offer_line(meeting)], answer(&command))
            }
            Waiting::Poll(poll) => (poll_lines(poll), poll_report::next_command(poll)),
            Waiting::Stranger(request) => {
                (stranger_lines(request), answer(&format!("requests accept|ignore|block {}", request.address)))
            }
            Waiting::Group(group) => {
                (vec![self.group_line(group)], answer(&format!("requests accept|ignore {}", group.id.0)))
            }
        };
        lines.extend(command.map(|command| format!("  {command}")));
        lines
    }

    fn deal_lines(&self, deal: &DealRecord) -> Vec<String> {
        let conditions = deal.conditions().iter().map(|it| quoted(&tr!("dealing.condition", text = it)));
        let has_code = deal.role == Role::Buyer && deal.code_to_pay().is_some();
        let code = has_code.then(|| format!("  {}", tr!("waiting.payment_code")));
        std::iter::once(self.deal_line(deal)).chain(conditions).chain(code).collect()
    }

    fn offer_line(&self, meeting: &Meeting) -> String {
        let booking = Booking::from(meeting.clone());
        let terms: Vec<_> =
            std::iter::once(booking.description(&self.cx)).chain(booking.time().as_ref().map(show)).collect();
        tr!("waiting.meeting", terms = terms.join(" · "))
    }

    fn group_line(&self, group: &Group) -> String {
        let Some(adder) = &group.added_by else { return tr!("group_request.from_unknown", name = group.name) };
        let who = group.name_of(&self.cx.roster(), adder);
        tr!("group_request.from", who = who, address = adder.short(), name = group.name)
    }
}

fn poll_lines(poll: &Poll) -> Vec<String> {
    let times = poll_report::numbered_times(&poll.terms.times).map(|time| format!("  {time}"));
    std::iter::once(tr!("waiting.poll", poll = poll_report::headline(poll))).chain(times).collect()
}

fn stranger_lines(request: &Request) -> Vec<String> {
    let heading = match &request.claimed_name {
        Some(name) => tr!("waiting.named_stranger", name = name, address = request.address.short()),
        None => tr!("waiting.stranger", address = request.address.short()),
    };
    let latest = request.messages.last().map(|it| quoted(&text::cut(&text::inert_line(&it.summary()), QUOTED_CELLS)));
    std::iter::once(heading).chain(latest).collect()
}

fn quoted(words: &str) -> String {
    format!("  │ {words}")
}

fn answer(command: &str) -> Option<String> {
    Some(tr!("waiting.answer", command = command))
}
