//! From a sentence in the palette, or from nothing, to the form.

use super::form::{self, Draft, Purpose};
use crate::meetings;
use crate::meetings::Plan;
use crate::meetings::rules::{Part, Sentence};
use crate::tui::app::App;
use crate::tui::dialog::Pick;

/// With one of these a query is about a meeting even before it has a time or a place.
const WORDS_OF_MEETING: [&str; 3] = ["约", "meet ", " with "];

/// The palette's row for a query that reads as a sentence about a meeting.
pub fn pick(app: &App, query: &str) -> Option<Pick> {
    if !is_a_sentence(app, query) {
        return None;
    }
    let query = query.to_owned();
    let read = move |app: &mut App| {
        app.work_first(
            move |cx| meetings::plan(cx, &query),
            |app, plan| match plan {
                Ok(plan) => propose_plan(app, plan),
                Err(error) => app.show_error(&error),
            },
        );
    };
    Some(Pick::new(tr!("offer.palette"), read).detail(tr!("offer.palette_detail")))
}

/// One part of a meeting alone, such as a name or a day, is an ordinary query.
fn is_a_sentence(app: &App, query: &str) -> bool {
    let lowered = query.to_lowercase();
    if WORDS_OF_MEETING.iter().any(|word| lowered.contains(word)) {
        return true;
    }
    let contacts = app.roster().contacts().flat_map(|it| std::iter::once(&it.name).chain(&it.aliases));
    let groups = app.chats.list.chats().iter().filter_map(|chat| Some(&chat.party.group()?.name));
    let is_named = |name: &&str| name.len() < query.len() && lowered.contains(&name.to_lowercase());
    let names: Vec<&str> = contacts.chain(groups).map(String::as_str).filter(is_named).collect();
    let read = Sentence::read(query, &app.now.local, &names);
    let has_time = !read.time_words.is_empty() || read.doubts.iter().any(|doubt| doubt.part == Part::Time);
    // Any capitalised word may be taken for a person, so without a time it has to be a known one.
    let has_person = read.people.iter().any(|person| has_time || names.contains(&person.as_str()));
    let parts = [has_time, has_person, read.title.is_some(), has_time && read.place.is_some()];
    parts.into_iter().filter(|is_there| *is_there).count() >= 2
}

pub fn propose(app: &mut App) {
    propose_plan(app, Plan::default());
}

/// A plan that names nobody is for the conversation that shows.
fn propose_plan(app: &mut App, mut plan: Plan) {
    let mut chosen = Vec::new();
    if plan.people.is_empty()
        && plan.question(Part::Person).is_none()
        && let Some(open) = app.visible_chat().filter(|open| open.chat.party.can_be_written_to())
    {
        plan.people.push(open.chat.party.name());
        chosen.push(open.chat.party.clone());
    }
    form::open(app, Purpose::New { chosen }, Draft::of(&plan));
}
