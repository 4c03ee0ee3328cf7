//! One poll as lines: its card in a group, and the same for a dialog or the Meetings view.

mod grid;

use chrono::{DateTime, Local, Offset};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::card::{LONGEST_WORDS, clash_warning, old_time_lines, quoted};
use crate::i18n::Key;
use crate::language::when;
use crate::meetings::polls::{Attendance, Fit, Poll, PollState, Task};
use crate::meetings::rules::{Moment, State};
use crate::messaging::Party;
use crate::messaging::model::Author;
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::text;
use crate::time::Time;
use crate::tui::canvas::{boxed, span, width_of, wrapped};
use crate::tui::chats::Names;
use crate::tui::dialog::Tone;
use crate::tui::theme::Theme;

/// A card names so many members in one list, and counts the rest.
const MOST_NAMES: usize = 6;

pub struct PollCard<'a> {
    poll: &'a Poll,
    /// Empty until they have been loaded, and once the poll is past.
    fits: &'a [Fit],
    names: Names,
    now: DateTime<Local>,
    theme: &'a Theme,
    /// The user's ticks, while they are not sent.
    pub ticks: Option<Vec<bool>>,
    /// The time that a dialog points at.
    pub cursor: Option<usize>,
}

/// The user's free times, while their vote is awaited.
pub fn suggested_ticks(poll: &Poll, fits: &[Fit], now: Time) -> Option<Vec<bool>> {
    let is_wanted = poll.task(now) == Some(Task::Vote) && !fits.is_empty();
    is_wanted.then(|| fits.iter().map(|fit| fit.is_free && fit.time > now).collect())
}

/// A poll's mark in a list, as a negotiation's.
pub fn mark(poll: &Poll, now: Time, theme: &Theme) -> (&'static str, Style) {
    if poll.task(now).is_some() {
        ("●", theme.warning)
    } else if poll.takes_votes(now) {
        ("○", theme.accent)
    } else if poll.meeting_state(now) == State::Agreed {
        ("✓", theme.success)
    } else {
        (if poll.meeting_state(now) == State::Moved { "→" } else { "✗" }, theme.muted)
    }
}

impl<'a> PollCard<'a> {
    pub fn new(poll: &'a Poll, fits: &'a [Fit], roster: &Roster, now: DateTime<Local>, theme: &'a Theme) -> Self {
        let names = Names::new(&Party::Group(poll.group.clone()), roster, theme);
        Self { poll, fits, names, now, theme, ticks: suggested_ticks(poll, fits, now.to_utc()), cursor: None }
    }

    fn name(&self, member: &OpenId) -> Span<'static> {
        let is_user = *member == self.poll.group.own_address;
        self.names.of(&if is_user { Author::User } else { Author::Peer(member.clone()) })
    }

    /// A line such as `Coming: Ann, Bo`, unless there is nobody to name.
    fn roll(&self, key: Key, members: &[&OpenId], most: usize) -> Option<String> {
        let names: Vec<_> = members.iter().take(most).map(|member| self.name(member).content).collect();
        let mut names = names.join(&tr!("poll.and"));
        if members.len() > most {
            names = tr!("poll_card.and_more", names = names, count = members.len() - most);
        }
        (!members.is_empty()).then(|| tr!(key, names = names))
    }

    /// `● your vote · 2 of 3 voted`, or what it has come to.
    pub fn standing(&self) -> Vec<Span<'static>> {
        let (mark, style) = mark(self.poll, self.now.to_utc(), self.theme);
        let style = style.patch(self.theme.strong);
        let status = self.poll.status(&self.now);
        let task = match self.poll.task(self.now.to_utc()) {
            Some(Task::Vote) => tr!("poll_card.your_vote"),
            Some(Task::Decide) => tr!("poll_card.your_decision"),
            _ => return vec![span(format!("{mark} {status}"), style)],
        };
        vec![span(format!("{mark} {task}"), style), span(format!(" · {status}"), self.theme.text)]
    }

    /// What it is for, and the time once that is decided.
    pub fn terms(&self, width: u16) -> Vec<Line<'static>> {
        let terms = &self.poll.terms;
        let length = Some(when::show_length(terms.minutes));
        let parts = [&terms.title, &length, &terms.location].into_iter().flatten();
        let words = parts.map(|words| text::cut(words, LONGEST_WORDS)).collect::<Vec<_>>().join(" · ");
        let mut lines = wrapped(&text::inert_line(&words), width, self.theme.strong);
        if let Some(time) = self.poll.decision() {
            lines.extend(wrapped(&when::show(&time, &self.now), width, self.theme.strong));
        }
        lines.extend(quoted(terms.notes.as_deref(), width, self.theme));
        if let Some(replaced) = &terms.replaces {
            let is_open = self.poll.takes_votes(self.now.to_utc());
            lines.extend(old_time_lines(replaced.time, is_open, &self.now, width, self.theme));
        }
        lines
    }

    /// The terms, and the grid or who is coming.
    pub fn body(&self, width: u16) -> Vec<Line<'static>> {
        let now = self.now.to_utc();
        let mut lines = self.terms(width);
        if self.poll.takes_votes(now) {
            lines.extend(self.grid(width));
        } else if self.poll.state() == PollState::Decided && !self.poll.is_moved() {
            lines.extend(self.attendance(width));
        }
        for (tone, words) in self.remarks() {
            lines.extend(tone.lines(&words, width, self.theme));
        }
        lines
    }

    fn attendance(&self, width: u16) -> Vec<Line<'static>> {
        let most = if self.cursor.is_some() { usize::MAX } else { MOST_NAMES };
        let kinds: [(Key, &[Attendance], Style); 3] = [
            (key!("poll_card.coming"), &[Attendance::Coming], self.theme.text),
            (key!("poll_card.asked"), &[Attendance::Asked], self.theme.muted),
            (key!("poll_card.not_coming"), &[Attendance::Declined, Attendance::DroppedOut], self.theme.muted),
        ];
        let mut lines = Vec::new();
        for (key, wanted, style) in kinds {
            let mut members = self.poll.members();
            members.retain(|member| self.poll.attendance(member).is_some_and(|it| wanted.contains(&it)));
            lines.extend(self.roll(key, &members, most).iter().flat_map(|words| wrapped(words, width, style)));
        }
        lines
    }

    fn clash_at(&self, time: Moment) -> Option<String> {
        clash_warning(&self.fits.iter().find(|fit| fit.time == time)?.clashes)
    }

    fn remarks(&self) -> Vec<(Tone, String)> {
        let now = self.now.to_utc();
        if !self.poll.takes_votes(now) {
            let clash = self.poll.decision().filter(|_| self.poll.is_ahead(now)).and_then(|time| self.clash_at(time));
            return clash.map(|words| (Tone::Warning, words)).into_iter().collect();
        }
        // A dialog tells of the time that it points at instead.
        if self.cursor.is_some() {
            return Vec::new();
        }
        let mut remarks = Vec::new();
        let clashing: Vec<_> = (1..).zip(self.fits).filter(|(_, fit)| !fit.clashes.is_empty()).collect();
        let numbers = clashing.iter().map(|(number, _): &(u32, _)| number.to_string()).collect::<Vec<_>>();
        let clash = match clashing.as_slice() {
            [] => None,
            [(_, only)] => clash_warning(&only.clashes),
            _ => Some(tr!("poll_card.clashes")),
        };
        let numbered = |words| tr!("poll_card.numbered", numbers = numbers.join(&tr!("poll.and")), words = words);
        remarks.extend(clash.map(|words| (Tone::Warning, numbered(words))));
        if let Some(ticks) = &self.ticks {
            let key = if ticks.contains(&true) { key!("poll_card.suggested") } else { key!("poll_card.none_free") };
            remarks.push((Tone::Aside, tr!(key)));
        }
        let is_elsewhere = |time: &&Moment| time.with_timezone(&Local).offset().fix() != *time.offset();
        if let Some(time) = self.poll.terms.times.iter().find(is_elsewhere) {
            remarks.push((Tone::Aside, tr!("poll_card.zone", zone = time.format("UTC%:z"))));
        }
        remarks
    }

    /// One time in full: both zones, what is in its way, and whom it suits.
    pub fn about(&self, index: usize, width: u16) -> Vec<Line<'static>> {
        let Some(&time) = self.poll.terms.times.get(index) else { return Vec::new() };
        let suited = self.poll.votes(time);
        let silent = self.poll.silent();
        let mut unsuited = self.poll.members();
        unsuited.retain(|member| !suited.contains(member) && !silent.contains(member));
        let mut lines = wrapped(&when::show(&time, &self.now), width, self.theme.strong);
        lines.extend(self.clash_at(time).iter().flat_map(|words| Tone::Warning.lines(words, width, self.theme)));
        let rolls = [
            self.roll(key!("poll_card.suits"), &suited, usize::MAX),
            self.roll(key!("poll_card.does_not_suit"), &unsuited, usize::MAX),
            self.roll(key!("poll_card.silent"), &silent, usize::MAX),
        ];
        let rolls: Vec<_> = rolls.into_iter().flatten().collect();
        lines.extend(wrapped(&rolls.join(" · "), width, self.theme.muted));
        lines
    }

    /// The card. `keys` are its next steps, each with what it does.
    pub fn boxed(&self, width: u16, keys: &[(String, String)]) -> Vec<Line<'static>> {
        let theme = self.theme;
        let inner = width.saturating_sub(4).max(1);
        let kind = if self.poll.decision().is_some() { key!("card.meeting") } else { key!("poll_card.poll") };
        let title = [vec![span(tr!(kind), theme.strong), span(" · ", theme.text)], self.standing()].concat();
        let title = if width_of(&title.clone().into()) <= inner { title } else { self.standing() };
        let mut bottom = Vec::new();
        for (key, meaning) in keys {
            bottom.extend((!bottom.is_empty()).then(|| span(" · ", theme.muted)));
            bottom.extend([span(key, theme.accent), span(format!(" {meaning}"), theme.muted)]);
        }
        boxed(title, self.body(inner), bottom, inner, mark(self.poll, self.now.to_utc(), theme).1)
    }
}
