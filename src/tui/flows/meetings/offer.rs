//! The forms of a proposal and a counter, which say after every key how they are read.

use chrono::{Duration, Local};

use crate::error::Result;
use crate::language::when;
use crate::meetings::rules::{Meeting, Moment, Sentence};
use crate::meetings::{Answer, Occasion, Plan};
use crate::profile::{Context, Person};
use crate::tui::app::App;
use crate::tui::chats::distinguishing_details;
use crate::tui::dialog::{Fields, Form, Note, Pick, Picker, Tone};
use crate::tui::flows::people;
use crate::tui::meetings::{Entry, clash_warning};
use crate::tui::view::View;
use crate::{meetings, text};

/// With one of these a query is about a meeting even before it has a time or a place.
const WORDS_OF_MEETING: [&str; 3] = ["约", "meet ", " with "];

/// The palette's row for a query that reads as a sentence about a meeting.
pub fn pick(app: &App, query: &str) -> Option<Pick> {
    let sentence = Sentence::read(query, &app.now.local, &[]);
    let asks = WORDS_OF_MEETING.iter().any(|word| query.to_lowercase().contains(word));
    let query = query.to_owned();
    let read = move |app: &mut App| {
        app.work_first(
            move |cx| {
                let plan = meetings::plan(cx, &query)?;
                Ok((cx.who(&plan.people.concat()).ok(), plan))
            },
            |app, read| match read {
                Ok((Some(person), plan)) => proposal_form(app, person, plan),
                Ok((None, plan)) => ask_whom(app, plan),
                Err(error) => app.show_error(&error),
            },
        );
    };
    let is_a_sentence =
        asks || (!sentence.time_words.is_empty() && (sentence.place.is_some() || !sentence.people.is_empty()));
    is_a_sentence.then(|| Pick::new(tr!("offer.palette"), read).detail(tr!("offer.palette_detail")))
}

/// To the person whose conversation shows, or else to one who is asked for.
pub fn propose(app: &mut App) {
    match app.person() {
        Some(person) if app.view == View::Chats => proposal_form(app, person, Plan::default()),
        _ => ask_whom(app, Plan::default()),
    }
}

fn ask_whom(app: &mut App, plan: Plan) {
    let name = plan.people.concat();
    people::pick_like(app, tr!("offer.whom"), &name, move |app, person| proposal_form(app, person, plan.clone()));
}

fn with_terms(fields: Fields, plan: &Plan) -> Fields {
    fields
        .required(tr!("offer.when"), &plan.time_words, tr!("offer.when_hint"))
        .required(tr!("offer.where"), &plan.place, tr!("offer.where_hint"))
        .optional(tr!("offer.wishes"), &plan.wishes, tr!("offer.wishes_hint"))
}

fn plan_in(fields: &Fields) -> Plan {
    let [who, time_words, place, wishes] = fields.values();
    Plan { people: vec![who], time_words, place, wishes, ..Plan::default() }
}

/// The chosen person for as long as the field holds their name, since a namesake's is the same.
fn person_meant(cx: &Context, chosen: &Person, typed: &str) -> Option<Person> {
    if typed.trim() == chosen.name() { Some(chosen.clone()) } else { cx.who(typed).ok() }
}

fn proposal_form(app: &mut App, person: Person, plan: Plan) {
    let fields = Fields::default().required(tr!("offer.who"), &person.name(), tr!("offer.who_hint"));
    let chosen = person.clone();
    let form =
        Form::new(tr!("action.propose_meeting"), with_terms(fields, &plan), tr!("offer.send"), move |app, fields| {
            let plan = plan_in(fields);
            let chosen = chosen.clone();
            app.submit(move |cx| Ok((send_proposal(cx, &chosen, &plan)?, plan)), after_proposal);
        });
    form.introduced(tr!("offer.nothing_sent")).open_live(app, move |app, fields| {
        let plan = plan_in(fields);
        let chosen = person.clone();
        app.annotate(move |cx| {
            let (tone, text) = match person_meant(cx, &chosen, &plan.people.concat()) {
                Some(person) => match person.address() {
                    Ok(_) => (Tone::Good, format!("{} · {}", person.name(), distinguishing_details(&person))),
                    Err(error) => (Tone::Warning, error.to_string()),
                },
                None => (Tone::Warning, tr!("offer.choose_person")),
            };
            [Note { field: 0, tone, text }].into_iter().chain(time_notes(cx, &plan.time_words, None, 1)).collect()
        });
    });
}

/// Returns to whom it went, or `None` if the name does not settle that. The form has shown any clash.
fn send_proposal(cx: &Context, chosen: &Person, plan: &Plan) -> Result<Option<Person>> {
    let Some(person) = person_meant(cx, chosen, &plan.people.concat()) else { return Ok(None) };
    let offer = meetings::draft_offer(cx, plan, Occasion::New)?;
    meetings::propose(cx, &person, &offer, true).map(|_| Some(person))
}

fn after_proposal(app: &mut App, (person, plan): (Option<Person>, Plan)) {
    let Some(person) = person else { return ask_whom(app, plan) };
    if app.view != View::Meetings {
        app.switch_to_chat(&person);
        app.show_tab(None);
    }
    app.show_toast(tr!("offer.sent", name = person.name()));
}

/// The time that would be offered, what is in its way, and the other options.
fn time_notes(cx: &Context, words: &str, answering: Option<&Meeting>, field: usize) -> Vec<Note> {
    let read = || -> Result<Vec<(Tone, String)>> {
        let occasion = answering.map_or(Occasion::New, Occasion::Counter);
        let offer = meetings::draft_offer(cx, &Plan::at(words, ""), occasion)?;
        let length = Duration::minutes(offer.minutes.into());
        let is_usual = meetings::availability(cx)?.allows(&offer.time.with_timezone(&Local), length);
        let mut notes = vec![(Tone::Good, when::show(&offer.time, &Local::now()))];
        // Their zone is known only from the offset in an offer of theirs.
        let theirs = answering.and_then(Meeting::time).map(|time| offer.time.with_timezone(time.offset()));
        let elsewhere = theirs.filter(|time| time.offset() != offer.time.offset());
        notes.extend(elsewhere.map(|time| (Tone::Aside, tr!("offer.for_them", time = when::show(&time, &time)))));
        notes.extend(
            clash_warning(&meetings::clashes(cx, offer.time, offer.minutes, occasion)?)
                .map(|words| (Tone::Warning, words)),
        );
        if !is_usual {
            notes.push((Tone::Aside, tr!("offer.unusual")));
        }
        if !offer.notes.is_empty() {
            notes.push((Tone::Aside, tr!("offer.also", words = offer.notes)));
        }
        Ok(notes)
    };
    let notes = match words.trim() {
        "" => vec![(Tone::Aside, tr!("offer.needs_time"))],
        _ => read().unwrap_or_else(|error| vec![(Tone::Warning, error.to_string())]),
    };
    notes.into_iter().map(|(tone, text)| Note { field, tone, text }).collect()
}

/// Three free slots, or the user's own words.
pub fn counter(app: &mut App, entry: Entry) {
    app.work_first(
        move |cx| Ok((meetings::suggest_slots(cx, &entry.meeting)?, entry)),
        |app, loaded| match loaded {
            Ok((slots, entry)) => {
                let title = tr!("offer.counter_title", name = entry.person.name());
                let search = move |app: &App, query: &str| counter_picks(app, &entry, &slots, query);
                app.open(Picker::new(app, title, tr!("offer.counter_hint"), search).max_rows(4));
            }
            Err(error) => app.show_error(&error),
        },
    );
}

fn counter_picks(app: &App, entry: &Entry, slots: &[Moment], query: &str) -> Vec<Pick> {
    let pick = |label, words: String| {
        let entry = entry.clone();
        Pick::new(label, move |app| counter_form(app, entry, words))
    };
    if !query.is_empty() {
        let read = when::read(query, &app.now.local).map(|time| when::show(&time.fixed_offset(), &app.now.local));
        return vec![pick(query.to_owned(), query.to_owned()).aside(read.unwrap_or_default())];
    }
    let slot = |slot: &Moment| {
        pick(when::show(slot, &app.now.local), slot.format("%Y-%m-%d %H:%M").to_string()).aside(tr!("week.free"))
    };
    slots.iter().map(slot).chain([pick(tr!("offer.own_words"), String::new())]).collect()
}

fn counter_form(app: &mut App, entry: Entry, time_words: String) {
    let Entry { meeting, person, .. } = entry;
    let plan = Plan { time_words, place: meeting.place().unwrap_or_default().to_owned(), ..Plan::default() };
    let theirs = tr!("offer.theirs", terms = text::cut(&meeting.offer().terms(&app.now.local), 160));
    let title = tr!("offer.counter_title", name = person.name());
    let answered = meeting.clone();
    let form = Form::new(title, with_terms(Fields::default(), &plan), tr!("offer.send"), move |app, fields| {
        let [when, place, wishes] = fields.values();
        let meeting = answered.clone();
        let name = person.name();
        app.submit(
            move |cx| {
                let offer = meetings::draft_offer(
                    cx,
                    &Plan { wishes, ..Plan::at(&when, &place) },
                    Occasion::Counter(&meeting),
                )?;
                meetings::answer_offer(cx, &meeting, &Answer::Counter(offer), true)
            },
            move |app, _| app.show_toast(tr!("offer.sent", name = name)),
        );
    });
    form.introduced(theirs).open_live(app, move |app, fields| {
        let [when] = fields.values();
        let meeting = meeting.clone();
        app.annotate(move |cx| time_notes(cx, &when, Some(&meeting), 0));
    });
}
