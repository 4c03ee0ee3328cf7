//! `poll`.

use chrono::{Local, Utc};
use serde::Serialize;

use super::poll_report::{headline, numbered_times, report};
use super::{Terms, refuse_split_time, show};
use crate::api::PollView;
use crate::cli::Cli;
use crate::error::Result;
use crate::meetings::ops::polls::PollFit;
use crate::meetings::polls::{self, Invitees, Poll, PollDraft, PollState};
use crate::meetings::{Booking, Occasion};
use crate::messaging::model::Message;
use crate::text;

#[derive(clap::Subcommand)]
pub enum PollAction {
    Create {
        group: String,
        #[arg(long, value_name = "T", num_args = 1..)]
        time: Vec<String>,
        #[command(flatten)]
        terms: Terms,
    },
    Vote {
        id: String,
        #[arg(value_name = "N")]
        numbers: Vec<usize>,
        #[arg(long, conflicts_with = "numbers")]
        none: bool,
        #[arg(long)]
        force: bool,
    },
    Decide {
        id: String,
        #[arg(value_name = "N")]
        number: usize,
        #[arg(long)]
        force: bool,
    },
    Cancel {
        id: String,
        #[arg(long, value_name = "N")]
        notes: Option<String>,
    },
    List,
    Show {
        id: String,
    },
}

/// A poll as `poll show --json` prints it.
#[derive(Serialize)]
struct PollOutput {
    #[serde(flatten)]
    poll: PollView,
    fits: Vec<PollFit>,
}

impl Cli {
    pub(in crate::cli) fn poll(&self, action: PollAction) -> Result<()> {
        self.cx.identity()?;
        let (poll, message) = match action {
            PollAction::List => return self.list_polls(),
            PollAction::Show { id } => return self.show_poll(polls::find(&self.cx, &id)?),
            PollAction::Create { group, time, terms } => {
                return self.create_poll(&Invitees::of(&self.cx, &[self.known_addressee(&group)?])?, &time, &terms);
            }
            PollAction::Vote { id, numbers, none, force } => {
                let poll = self.find_or_fetch_poll(&id)?;
                let chosen = poll.indexes_of(&numbers)?;
                return self.vote(&poll, (none || !chosen.is_empty()).then_some(&chosen), force);
            }
            PollAction::Decide { id, number, force } => {
                // The report of who is booked and who is asked should count the votes that wait.
                self.fetch_waiting_mail();
                let poll = polls::find(&self.cx, &id)?;
                polls::decide(&self.cx, poll.key, poll.index_of(number)?, force)?
            }
            PollAction::Cancel { id, notes } => {
                polls::cancel(&self.cx, self.find_or_fetch_poll(&id)?.key, &notes.unwrap_or_default())?
            }
        };
        self.deliver_step(&poll, message)
    }

    /// Mail is fetched only for a poll that is not here, since steps that cross end the same for all.
    fn find_or_fetch_poll(&self, id: &str) -> Result<Poll> {
        polls::find(&self.cx, id).or_else(|_| {
            self.fetch_waiting_mail();
            polls::find(&self.cx, id)
        })
    }

    pub(super) fn create_poll(&self, invitees: &Invitees, phrases: &[String], terms: &Terms) -> Result<()> {
        refuse_split_time(phrases)?;
        let draft = polls::draft_times(&self.cx, &terms.plan(""), phrases, Occasion::New)?;
        self.open_poll(invitees, &draft, terms.force)
    }

    pub(super) fn open_poll(&self, invitees: &Invitees, draft: &PollDraft, force: bool) -> Result<()> {
        let (poll, message) = self.with_server(|| polls::open(&self.cx, invitees, draft, force))?;
        if matches!(invitees, Invitees::Several(_)) {
            self.console.note(&tr!("meeting_commands.group_made", name = text::inert_line(&poll.group.name)));
        }
        self.deliver_step(&poll, message)
    }

    fn vote(&self, poll: &Poll, chosen: Option<&[usize]>, force: bool) -> Result<()> {
        let (poll, message) = polls::vote(&self.cx, poll.key, chosen, force)?;
        let ballot = poll.own_ballot().unwrap_or_default();
        let ticked = numbered_times(&poll.terms.times).zip(ballot).filter(|(_, suits)| *suits);
        let times: Vec<_> = ticked.map(|(time, _)| time).collect();
        let key = match (chosen.is_some(), times.is_empty()) {
            (true, false) => key!("meeting_commands.voted"),
            (true, true) => key!("meeting_commands.voted_none"),
            (false, false) => key!("meeting_commands.voted_free"),
            (false, true) => key!("meeting_commands.voted_none_free"),
        };
        let voted = tr!(key, times = times.join(&tr!("negotiation.comma")));
        self.deliver(message, |_| polls::view(&poll, Utc::now()), format!("{voted}\n{}", headline(&poll)))
    }

    pub(super) fn deliver_step(&self, poll: &Poll, message: Message) -> Result<()> {
        let sent = if poll.state() == PollState::Cancelled {
            headline(poll)
        } else {
            // This is printed only once the step has left.
            let mut poll = poll.clone();
            poll.has_unsent = false;
            report(&self.cx, &poll, &polls::fits(&self.cx, &poll)?).join("\n")
        };
        self.deliver(message, |_| polls::view(poll, Utc::now()), sent)
    }

    fn list_polls(&self) -> Result<()> {
        let now = Local::now();
        let row = |poll: &Poll| {
            let count = || tr!("meeting_commands.times", count = poll.terms.times.len());
            vec![
                poll.id.0.clone(),
                poll.status(&now),
                poll.group.name.clone(),
                text::cut(poll.terms.title.as_deref().unwrap_or_default(), 30).into(),
                poll.decision().as_ref().map_or_else(count, show),
            ]
        };
        let all = polls::list(&self.cx)?;
        self.console.list(&all, |poll| polls::view(poll, now.to_utc()), row, &tr!("meeting_commands.no_polls"))?;
        self.note_bookings_shown(&all.into_iter().map(Booking::from).collect::<Vec<_>>());
        Ok(())
    }

    fn show_poll(&self, poll: Poll) -> Result<()> {
        let fits = polls::fits(&self.cx, &poll)?;
        let json =
            || PollOutput { poll: polls::view(&poll, Utc::now()), fits: fits.iter().map(PollFit::from).collect() };
        self.console.result(json, || report(&self.cx, &poll, &fits))?;
        self.note_bookings_shown(&[poll.into()]);
        Ok(())
    }
}
