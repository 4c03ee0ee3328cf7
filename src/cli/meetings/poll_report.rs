//! A poll as lines: its times, and then people against their numbers, which stays narrow in a group of any size.

use chrono::{Local, Utc};

use super::{clash_line, show};
use crate::meetings::polls::{Attendance, Fit, Poll, PollState, Task};
use crate::meetings::rules::Moment;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::text;

/// Enough of an id to tell it from any other, in a command to copy.
const SHORT_ID: usize = 11;

/// Where it stands, and its terms.
pub fn headline(poll: &Poll) -> String {
    let now = Local::now();
    let name = text::inert_line(&poll.group.name);
    let standing = tr!("meeting_commands.poll_in", name = name, status = poll.status(&now));
    let line = tr!("negotiation.with_terms", result = standing, terms = poll.terms.line(poll.decision(), &now));
    format!("{line} [{}]", poll.id.0)
}

pub fn report(cx: &Context, poll: &Poll, fits: &[Fit]) -> Vec<String> {
    let mut lines = vec![headline(poll), String::new()];
    lines.extend(text::columns(fits.iter().enumerate().map(|(index, fit)| time_row(poll, index, fit))));
    lines.push(String::new());
    let numbers = (1..=fits.len()).map(|number| number.to_string());
    let heading = std::iter::once("  ".to_owned()).chain(numbers).collect();
    let members = poll.members().into_iter().map(|member| member_row(cx, poll, member));
    lines.extend(text::columns(std::iter::once(heading).chain(members)));
    let remarks = remarks(poll);
    if !remarks.is_empty() {
        lines.push(String::new());
    }
    [lines, remarks].concat()
}

pub fn numbered_times(times: &[Moment]) -> impl Iterator<Item = String> {
    times.iter().zip(1..).map(|(time, number)| format!("{number}) {}", show(time)))
}

fn time_row(poll: &Poll, index: usize, fit: &Fit) -> Vec<String> {
    let now = Utc::now();
    let is_open = poll.takes_votes(now);
    let is_decided = poll.decision() == Some(fit.time);
    let mark = if is_decided {
        tr!("meeting_commands.decided")
    } else if is_open && poll.best(now) == Some(index) {
        tr!("meeting_commands.best")
    } else {
        String::new()
    };
    let is_in_play = fit.time > now && (is_open || (is_decided && poll.is_ahead(now)));
    let titles: Vec<_> = fit.clashes.iter().map(|busy| busy.title.as_str()).collect();
    let own = match (is_in_play, titles.is_empty()) {
        (true, false) => clash_line(&text::cut(&titles.join(&tr!("negotiation.comma")), 60)),
        (true, true) if is_open && fit.is_free => tr!("meeting_commands.free"),
        (true, true) if is_open => tr!("meeting_commands.outside_hours"),
        _ => String::new(),
    };
    let votes = tr!("meeting_commands.votes", count = poll.votes(fit.time).len());
    vec![format!("  {}", index + 1), show(&fit.time), votes, mark, own]
}

fn member_row(cx: &Context, poll: &Poll, member: &OpenId) -> Vec<String> {
    let is_user = *member == poll.group.own_address;
    let name = if is_user { tr!("common.me") } else { poll.group.label_of(&cx.roster(), member) };
    let ballot = poll.ballot(member);
    let cell = |index: usize| match &ballot {
        Some(ballot) if ballot[index] => "✓",
        Some(_) => "-",
        None => "?",
    };
    let standing = match poll.attendance(member).filter(|_| poll.state() == PollState::Decided && !poll.is_moved()) {
        _ if *member == poll.organiser => tr!("meeting_commands.organiser"),
        Some(Attendance::Coming) => tr!("meeting_commands.coming"),
        Some(Attendance::Asked) => tr!("meeting_commands.asked"),
        Some(Attendance::Declined | Attendance::DroppedOut) => tr!("meeting_commands.not_coming"),
        None => String::new(),
    };
    let cells = (0..poll.terms.times.len()).map(|index| cell(index).to_owned());
    std::iter::once(format!("  {}", text::cut(&name, 30))).chain(cells).chain([standing]).collect()
}

/// What else the user should know, and the command for what they can do next.
fn remarks(poll: &Poll) -> Vec<String> {
    let now = Utc::now();
    let mut lines = Vec::new();
    if let Some(replaced) = poll.terms.replaces.as_ref().filter(|_| poll.takes_votes(now)) {
        lines.push(tr!("negotiation.old_time_stands", time = show(&replaced.time)));
    }
    if poll.has_unsent {
        lines.push(tr!("meeting_commands.unsent"));
    }
    lines.extend(next_command(poll));
    lines
}

pub fn next_command(poll: &Poll) -> Option<String> {
    let now = Utc::now();
    let id: String = poll.id.0.chars().take(SHORT_ID).collect();
    let decided = poll.terms.times.iter().position(|time| Some(*time) == poll.decision());
    match (poll.task(now), decided) {
        (Some(Task::Vote), _) => Some(tr!("meeting_commands.to_vote", id = id)),
        (Some(Task::Answer), Some(index)) => Some(tr!("meeting_commands.to_answer", id = id, number = index + 1)),
        _ if poll.is_ours() && poll.takes_votes(now) => Some(tr!("meeting_commands.to_decide", id = id)),
        _ => None,
    }
}
