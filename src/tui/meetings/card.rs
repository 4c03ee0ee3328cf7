//! One negotiation as lines: its card in a conversation, its open offer and its rounds.

use chrono::{DateTime, Local};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::allows;
use crate::language::when;
use crate::meetings::availability::Busy;
use crate::meetings::rules::{MAX_ROUNDS, Meeting, Moment, Move, Notice, State};
use crate::meetings::wire::MoveType;
use crate::text;
use crate::tui::action::Action;
use crate::tui::canvas::{boxed, span, spread, width_of, wrapped};
use crate::tui::dialog::Tone;
use crate::tui::theme::Theme;

/// A peer's words are cut here on a card. The message itself has them all.
pub(super) const LONGEST_WORDS: usize = 240;

pub struct Card<'a> {
    pub meeting: &'a Meeting,
    /// The other person's.
    pub name: String,
    pub clashes: &'a [Busy],
    pub now: DateTime<Local>,
    pub theme: &'a Theme,
}

pub fn clash_warning(clashes: &[Busy]) -> Option<String> {
    let title = |busy: &Busy| if busy.title.is_empty() { tr!("card.untitled") } else { busy.title.clone() };
    let what = clashes.iter().map(title).collect::<Vec<_>>().join(&tr!("negotiation.comma"));
    (!clashes.is_empty()).then(|| tr!("card.clash", what = text::cut(&what, LONGEST_WORDS)))
}

/// Somebody's note, in quotation marks.
pub fn quoted(notes: Option<&str>, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let notes = notes.map(|notes| format!("“{}”", text::cut(notes, LONGEST_WORDS)));
    notes.iter().flat_map(|notes| wrapped(notes, width, theme.muted)).collect()
}

/// Which time a move would replace, or has replaced.
pub(super) fn old_time_lines(
    old: Moment,
    is_open: bool,
    now: &DateTime<Local>,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let key = if is_open && old > *now { key!("card.old_time_stands") } else { key!("card.instead_of") };
    Tone::Aside.lines(&tr!(key, time = when::show(&old.with_timezone(&Local).fixed_offset(), now)), width, theme)
}

impl Card<'_> {
    /// A cancel that names the old time ends the new one too.
    fn has_cancel_crossed_a_move(&self) -> bool {
        self.meeting.state(self.now.to_utc()) == State::Moved && self.meeting.cancel().is_some()
    }

    fn state(&self) -> State {
        if self.has_cancel_crossed_a_move() { State::Cancelled } else { self.meeting.state(self.now.to_utc()) }
    }

    /// The state's mark and its style.
    pub fn mark(&self) -> (&'static str, Style) {
        match self.state() {
            State::OurTurn => ("●", self.theme.warning),
            State::TheirTurn => ("○", self.theme.accent),
            State::Agreed => ("✓", self.theme.success),
            State::Moved => ("→", self.theme.muted),
            State::Rejected | State::Withdrawn | State::Expired | State::Cancelled => ("✗", self.theme.muted),
        }
    }

    /// `round 2 of 3 · ● your turn`, or how it ended.
    pub fn standing(&self) -> Vec<Span<'static>> {
        let (mark, style) = self.mark();
        let state = self.state();
        let round = tr!("card.round", round = self.meeting.round(), rounds = MAX_ROUNDS);
        let round = state.is_open().then(|| span(format!("{round} · "), self.theme.text));
        round.into_iter().chain([span(format!("{mark} {state}"), style.patch(self.theme.strong))]).collect()
    }

    fn time_of(&self, step: &Move) -> String {
        let is_the_offer = step.position == self.meeting.offer().position && !step.is_our_reading;
        let for_both = self.meeting.their_time().filter(|_| is_the_offer).map(|time| when::show(&time, &self.now));
        let time = for_both.or_else(|| step.time_text(&self.now)).unwrap_or_default();
        let length = step.said.kind.is_offer().then(|| when::show_length(step.minutes()));
        [text::cut(&time, LONGEST_WORDS).into_owned()].into_iter().chain(length).collect::<Vec<_>>().join(" · ")
    }

    fn terms(&self, step: &Move, width: u16, time: Style) -> Vec<Line<'static>> {
        let place = [&step.said.location, &step.said.location_detail].into_iter().flatten();
        let place = place.map(|words| text::cut(words, LONGEST_WORDS)).collect::<Vec<_>>().join(" · ");
        let beside = Line::from(vec![span(self.time_of(step), time), "  ".into(), span(&place, self.theme.text)]);
        if width_of(&beside) <= width {
            return vec![beside];
        }
        let place = (!place.is_empty()).then(|| wrapped(&place, width, self.theme.text));
        wrapped(&self.time_of(step), width, time).into_iter().chain(place.into_iter().flatten()).collect()
    }

    /// What a move says besides its terms, and whatever was out of the ordinary about it.
    fn remarks(&self, step: &Move, width: u16) -> Vec<Line<'static>> {
        let notes = quoted(step.said.notes.as_deref(), width, self.theme).into_iter();
        let tone = if step.notice.is_some() { Tone::Warning } else { Tone::Aside };
        notes.chain(step.remarks().iter().flat_map(|remark| tone.lines(remark, width, self.theme))).collect()
    }

    fn title(&self, width: u16) -> Vec<Line<'static>> {
        let title = self.meeting.title().map(|title| text::inert_line(title).into_owned());
        title.iter().flat_map(|title| wrapped(&text::cut(title, LONGEST_WORDS), width, self.theme.strong)).collect()
    }

    /// The time that it moves, clashes, and the advice to talk directly.
    pub fn warnings(&self, width: u16) -> Vec<Line<'static>> {
        let old = self.meeting.moved_from.iter();
        let old = old.flat_map(|from| old_time_lines(from.time, self.state().is_open(), &self.now, width, self.theme));
        let crossed = self.has_cancel_crossed_a_move().then(|| tr!("card.cancel_crossed"));
        let clash = clash_warning(self.clashes);
        let advice = self.meeting.advice(&self.name, &self.now);
        let warnings = crossed.iter().chain(&clash).chain(&advice);
        old.chain(warnings.flat_map(|words| Tone::Warning.lines(words, width, self.theme))).collect()
    }

    /// The latest offer, and what has been said since.
    pub fn offer(&self, width: u16) -> Vec<Line<'static>> {
        let offer = self.meeting.offer();
        let mut lines = self.title(width);
        lines.extend(self.terms(offer, width, self.theme.strong));
        lines.extend(self.remarks(offer, width));
        if let Some(last) = self.meeting.moves.last().filter(|last| last.position != offer.position) {
            if last.said.kind == MoveType::Cancel && last.notice.is_none() {
                let key = if last.is_ours() { key!("card.cancelled_by_me") } else { key!("card.cancelled_by") };
                lines.extend(wrapped(&tr!(key, name = self.name), width, self.theme.text));
            }
            // The title does not tell of a move that changed nothing.
            if last.notice.is_some() {
                let terms = last.time_text(&self.now).into_iter().chain(last.said.location.clone());
                let said = format!("[{}] {}", last.title(), terms.collect::<Vec<_>>().join(" · "));
                lines.extend(wrapped(&text::cut(&said, LONGEST_WORDS), width, self.theme.muted));
            }
            lines.extend(self.remarks(last, width));
        }
        lines.extend(self.warnings(width));
        lines
    }

    /// The card. `key` is what opens its next step.
    pub fn boxed(&self, width: u16, key: &str) -> Vec<Line<'static>> {
        let theme = self.theme;
        let border = self.mark().1;
        let inner = width.saturating_sub(4).max(1);
        let title = [vec![span(tr!("card.meeting"), theme.strong), span(" · ", theme.text)], self.standing()].concat();
        // Whose turn it is matters more than the word that says what the card is.
        let title = if width_of(&title.clone().into()) <= inner { title } else { self.standing() };
        let steps = [
            Action::AcceptMeeting,
            Action::CounterMeeting,
            Action::RejectMeeting,
            Action::WithdrawMeeting,
            Action::MoveMeeting,
            Action::CancelMeeting,
            Action::MeetingReport,
        ];
        let steps = steps.into_iter().filter(|action| allows(self.meeting, *action, self.now.to_utc()));
        let steps = steps.map(Action::hint).collect::<Vec<_>>().join(" · ");
        let keys = vec![span(key, theme.accent), span(format!(" {steps}"), theme.muted)];
        boxed(title, self.offer(inner), keys, inner, border)
    }

    /// The result, every round, and any advice.
    pub fn report(&self, width: u16) -> Vec<Line<'static>> {
        let (mark, style) = self.mark();
        let result = if self.has_cancel_crossed_a_move() {
            tr!("negotiation.result.cancelled", name = self.name)
        } else {
            self.meeting.result(&self.name, &self.now)
        };
        let result = format!("{mark} {}", text::cut(&result, LONGEST_WORDS));
        let parts =
            [wrapped(&result, width, style.patch(self.theme.strong)), self.timeline(width), self.warnings(width)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default())
    }

    /// Every move down a line, each round under its number.
    pub fn timeline(&self, width: u16) -> Vec<Line<'static>> {
        let theme = self.theme;
        let moves = &self.meeting.moves;
        let inner = width.saturating_sub(2).max(1);
        let mut lines = Vec::new();
        for (index, step) in moves.iter().enumerate() {
            let round = self.meeting.rounds().position(|offer| offer.position == step.position);
            let is_the = |other: Option<&Move>| other.is_some_and(|it| it.position == step.position);
            let node = match round {
                Some(round) => span((round + 1).to_string(), theme.accent.patch(theme.strong)),
                None if is_the(self.meeting.acceptance()) => span("✓", theme.success),
                None if is_the(self.meeting.ending.as_ref()) || is_the(self.meeting.cancel()) => {
                    span(self.mark().0, self.mark().1)
                }
                None => span("·", theme.muted),
            };
            let who = if step.is_ours() {
                span(tr!("card.you"), theme.me)
            } else {
                span(text::cut(&self.name, 16), theme.peer)
            };
            let verb = match step.said.kind {
                MoveType::Proposal if step.old_time.is_some() => key!("card.move"),
                MoveType::Proposal => key!("card.proposal"),
                MoveType::Counter => key!("card.counter"),
                MoveType::Accept => key!("card.accept"),
                MoveType::Reject => key!("card.reject"),
                MoveType::Withdraw => key!("card.withdraw"),
                MoveType::Cancel => key!("card.cancel"),
            };
            let what = span(format!(" {}", tr!(verb)), theme.text);
            let at = text::dates::brief(step.at.with_timezone(&Local).naive_local(), self.now.date_naive());
            lines.push(spread(vec![node, " ".into(), who, what], span(at, theme.muted), width));

            let names_other_terms = step.said.kind == MoveType::Accept && step.notice == Some(Notice::Mismatch);
            let style = if step.position == self.meeting.offer().position { theme.strong } else { theme.text };
            let terms = if step.said.kind.is_offer() || names_other_terms {
                self.terms(step, inner, style)
            } else {
                Vec::new()
            };
            let rail = span(if index + 1 < moves.len() { "│ " } else { "  " }, theme.border);
            lines.extend(terms.into_iter().chain(self.remarks(step, inner)).map(|mut line| {
                line.spans.insert(0, rail.clone());
                line
            }));
        }
        lines
    }
}
