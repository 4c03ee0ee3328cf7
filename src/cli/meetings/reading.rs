//! How `meet` has read a sentence, for a person and for a program.

use serde::Serialize;

use super::poll_report::numbered_times;
use super::{clash_line, show};
use crate::language::when;
use crate::meetings::polls::Invitees;
use crate::meetings::rules::{Moment, Part, State};
use crate::meetings::{Draft, OptionView, Plan, Preview, Question};
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::text;

/// What `--dry-run --json` prints: the fields of the meeting that would be proposed, and what it still lacks.
#[derive(Serialize)]
pub struct DryRunOutput<'a> {
    /// Null, as is `state`, since nothing is sent.
    id: Option<&'a str>,
    peer: Option<&'a OpenId>,
    contact: Option<String>,
    people: Option<&'a [String]>,
    group: Option<&'a str>,
    poll: bool,
    state: Option<State>,
    round: usize,
    title: Option<&'a str>,
    time: Option<String>,
    options: Vec<OptionView>,
    #[serde(rename = "durationMinutes")]
    duration_minutes: u32,
    location: Option<&'a str>,
    notes: &'a str,
    time_words: &'a str,
    missing: Vec<&'static str>,
    questions: Vec<Question>,
}

impl<'a> DryRunOutput<'a> {
    pub fn of(plan: &'a Plan, preview: &'a Preview) -> Self {
        let (person, group) = match &preview.invitees {
            Some(Invitees::One(person)) => (Some(person), None),
            Some(Invitees::Group(group)) => (None, Some(group.id.0.as_str())),
            _ => (None, None),
        };
        Self {
            id: None,
            peer: person.and_then(|person| person.addresses.first()),
            contact: person.and_then(Person::saved_name),
            people: preview.invitees.is_some().then_some(&preview.names),
            group,
            poll: preview.is_poll,
            state: None,
            round: 1,
            title: preview.title.as_deref(),
            time: preview.time().map(|time| time.to_rfc3339()),
            options: preview.option_views(),
            duration_minutes: preview.minutes,
            location: preview.place.as_deref(),
            notes: &preview.notes,
            time_words: &plan.time_words,
            missing: preview.missing(),
            questions: preview.questions(),
        }
    }
}

/// A field a line.
pub fn reading(plan: &Plan, preview: &Preview) -> Vec<String> {
    let said = |part: Part, words: &str| {
        let has_gap = preview.gaps.iter().any(|gap| gap.part == part);
        match (words.is_empty(), has_gap) {
            (true, _) if plan.question(part).is_some() => tr!("meeting_commands.field.unclear", words = ""),
            (true, _) => tr!("negotiation.field.missing"),
            (false, true) => tr!("meeting_commands.field.unclear", words = words),
            (false, false) => words.to_owned(),
        }
    };
    let names = preview.names.join(&tr!("poll.and"));
    let people = match &preview.invitees {
        Some(Invitees::One(person)) => person.name(),
        Some(Invitees::Several(_)) => tr!("meeting_commands.field.new_group", names = names),
        Some(group) if preview.names.len() > 1 => {
            tr!("meeting_commands.field.their_group", names = names, group = group.name())
        }
        Some(group) => tr!("meeting_commands.field.group", group = group.name()),
        None => said(Part::Person, &names),
    };
    let mut times = match &preview.draft {
        Some(Draft::Offer(offer)) => vec![show(&offer.time)],
        Some(Draft::Poll(poll)) => numbered_times(&poll.times).collect(),
        None => vec![said(Part::Time, &plan.time_words)],
    };
    if let Some(first) = times.first_mut().filter(|_| preview.draft.is_some()) {
        let is_suggested = plan.time_words.trim().is_empty();
        let key =
            if is_suggested { key!("meeting_commands.field.suggested") } else { key!("negotiation.field.read_from") };
        *first = tr!(key, time = first, words = plan.time_words);
    }
    let mut fields = vec![
        (tr!("negotiation.field.person"), people),
        (tr!("meeting_commands.field.title"), preview.title.clone().unwrap_or_default()),
    ];
    let labels = std::iter::once(tr!("negotiation.field.time")).chain(std::iter::repeat(String::new()));
    fields.extend(labels.zip(times));
    fields.extend([
        (tr!("meeting_commands.field.length"), when::show_length(preview.minutes)),
        (tr!("negotiation.field.place"), said(Part::Place, &plan.place)),
        (tr!("negotiation.field.notes"), preview.notes.clone()),
    ]);
    fields.retain(|(_, value)| !value.is_empty());
    text::columns(fields.into_iter().map(|(label, value)| vec![format!("  {label}"), value.trim().to_owned()]))
}

/// Among several times, each line says which it is about.
pub fn clash_lines(clashes: &[(Moment, Vec<String>)]) -> Vec<String> {
    let mut lines = Vec::new();
    for ((_, titles), number) in clashes.iter().zip(1..) {
        let label = if clashes.len() > 1 { format!("{number}) ") } else { String::new() };
        lines.extend(titles.iter().map(|title| format!("{label}{}", clash_line(title))));
    }
    lines
}
