//! The actions of the agent `ocean-chat`. The engine commits what one writes together with its step, so it happens once.

pub mod agenda;
pub mod input;

use chrono::Local;
use input::Input;
use serde_json::{Value, json};

use super::events::{context, senders};
use super::rules::{BuiltIn, Call};
use crate::api::event::Event;
use crate::api::{Caller, Envelope, Notification};
use crate::contacts::add_items;
use crate::error::{Error, Result};
use crate::messaging::model::Kind;
use crate::oceanbus::OpenId;
use crate::profile::{Context, Person, search_period};
use crate::search::{Query, ResultsView};
use crate::threads::Route;
use crate::{contacts, messaging, search, text, threads};

const LONGEST_NOTIFICATION_CELLS: usize = 2_000;
const USUAL_HITS: u32 = 5;
const MAX_HITS: u32 = 100;

/// Makes the call of a step, as it is `written`, on its filled-in input, in the run that `trigger` started.
pub fn run_built_in(cx: &Context, written: &Call, input: &Value, trigger: &Envelope) -> Result<Value> {
    let action = BuiltIn::named(&written.action).map_err(Error::usage)?;
    let input = Input(input);
    let about = &trigger.payload;
    refuse_senders_choice(cx, action, written, input)?;
    match action {
        BuiltIn::Send => {
            let person = cx.who(&input.required("to")?)?;
            write_automatically(cx, &person, input.text("thread"), input, about)
        }
        BuiltIn::Reply => {
            let thread = input.text("thread").or_else(|| Input(about).text("thread_id"));
            write_automatically(cx, &other_side(cx, about)?, thread, input, about)
        }
        BuiltIn::Tag => tag_automatically(cx, input, about),
        BuiltIn::Meetings => agenda::agenda(cx, input),
        BuiltIn::Recall => recall_automatically(cx, written, input),
        BuiltIn::Notify => {
            let text = text::cut(input.required("text")?.trim(), LONGEST_NOTIFICATION_CELLS).into_owned();
            let told = Notification { text: text.clone(), workflow: cx.caller.name.clone() };
            cx.write(|db| db.log(Event::Notified(told)))?;
            Ok(json!({ "text": text }))
        }
        BuiltIn::ContextGet => {
            let key = input.required("key")?;
            let default = &input.0["default"];
            let value = context::get(cx, &key)?;
            Ok(json!({ "key": key, "found": value.is_some(), "value": value.as_ref().unwrap_or(default) }))
        }
        BuiltIn::ContextSet => {
            let key = input.required("key")?;
            let value = input.value("value")?;
            // The write holds the database, so no other run comes between it and the look.
            let before = cx.write(|db| db.context_value(&key))?;
            context::set(cx, &key, value)?;
            Ok(json!({ "key": key, "value": value, "changed": before.as_ref() != Some(value) }))
        }
    }
}

/// Where a sender's words may have filled a placeholder, they must not choose which private values are read.
fn refuse_senders_choice(cx: &Context, action: BuiltIn, written: &Call, input: Input) -> Result<()> {
    let is_filled_in = |key: &&str| input.text(key).is_some() && !written.is_written(key);
    let chosen = match action {
        BuiltIn::Meetings => ["day", "days", "calendars"].into_iter().find(is_filled_in),
        BuiltIn::ContextGet => Some("key").filter(|key| is_filled_in(key) && !written.is_start_written(key)),
        _ => None,
    };
    let Some(key) = chosen else { return Ok(()) };
    let Some(sender) = senders::confined_to(cx)? else { return Ok(()) };
    // What is kept under the sender's own address is about nobody else.
    let value = input.required(key)?;
    if sender.addresses.iter().any(|address| value.starts_with(address.as_str())) {
        return Ok(());
    }
    Err(cx.refuse("read", action.into(), tr!("built_in.chosen_by_sender", key = key)))
}

/// Whom an event is about, at the address that it names.
fn other_side(cx: &Context, about: &Value) -> Result<Person> {
    let address = about["peer"].as_str().map(OpenId::new).ok_or_else(|| Error::failed(phrase!("built_in.no_peer")))?;
    Ok(cx.person_at(&address).reached_at(&address))
}

/// Holding a message back is no failure: a retry or an error handler would only feed the loop.
fn write_automatically(
    cx: &Context,
    to: &Person,
    thread: Option<String>,
    input: Input,
    about: &Value,
) -> Result<Value> {
    let text = input.required("text")?;
    let thread = thread.map(|id| threads::find(cx, &id, Some(to))).transpose()?;
    let address = thread.as_ref().map_or_else(|| to.address(), |thread| Ok(&thread.peer))?;
    let held_back = match is_notice_from(to, about) {
        true => Some("notice"),
        false => messaging::holds_back(cx, to, address)?,
    };
    if let Some(reason) = held_back {
        return Ok(json!({ "sent": false, "reason": reason }));
    }
    let route = thread.as_ref().map_or(Route::OutsideThreads, |thread| Route::Thread(thread.key));
    Ok(json!({ "sent": true, "message": messaging::view(to, &threads::send_text(cx, to, &text, route, None)?) }))
}

fn tag_automatically(cx: &Context, input: Input, about: &Value) -> Result<Value> {
    let add = input.list("add");
    let remove = input.list("remove");
    if add.is_empty() && remove.is_empty() {
        return Err(Error::usage(phrase!("built_in.no_tags")));
    }
    let person = input.text("who").map_or_else(|| other_side(cx, about), |who| cx.who(&who))?;
    let Some(contact) = person.contact else { return Ok(json!({ "tagged": false, "reason": "stranger" })) };
    let change = |tags: &mut Vec<String>| {
        tags.retain(|tag| !remove.iter().any(|unwanted| text::fold(unwanted) == text::fold(tag)));
        add_items(tags, add.iter().map(String::as_str));
    };
    let mut tags = contact.tags.clone();
    change(&mut tags);
    // An edit that changes nothing would still be an event, and take the place of the user's last undo.
    let contact = match tags == contact.tags {
        true => contact,
        false => contacts::edit(cx, &contact.id, |contact| {
            change(&mut contact.tags);
            Ok(())
        })?,
    };
    Ok(json!({ "tagged": true, "contact": contact.view() }))
}

fn recall_automatically(cx: &Context, written: &Call, input: Input) -> Result<Value> {
    let (from, to) = search_period(input.text("from").as_deref(), input.text("to").as_deref())?;
    // To name a person in the file is to ask for their conversation.
    let is_named = written.is_written("with") && input.text("with").is_some();
    let reads_everything = cx.caller.reads_everything || is_named;
    let searcher = cx.acting_as(Caller { reads_everything, ..cx.caller.clone() });
    let with = person_to_search(&searcher, written, input)?;
    let limit = input.number("limit", 1..=MAX_HITS)?.unwrap_or(USUAL_HITS) as usize;
    // The text may be sent on, so naming a person must keep everyone else's words out of it.
    let only_person = with.is_some();
    let query = Query { text: input.required("query")?, with, only_person, from, to, limit, ..Query::default() };
    let found = search::recall(&searcher, &query)?;
    let lines = found.hits.iter().map(|hit| {
        let day = hit.at.map(|at| at.with_timezone(&Local).format(" %Y-%m-%d").to_string());
        format!("{}{}: {}", hit.source, day.unwrap_or_default(), hit.excerpt)
    });
    let mut result = serde_json::to_value(ResultsView::from(&found))?;
    result["count"] = found.hits.len().into();
    // Null without a hit, so that a reply which quotes it is not sent with a hole in it.
    result["text"] = (!found.hits.is_empty()).then(|| lines.collect::<Vec<_>>().join("\n")).into();
    Ok(result)
}

fn person_to_search(cx: &Context, written: &Call, input: Input) -> Result<Option<Person>> {
    match (senders::confined_to(cx)?, input.text("with")) {
        (Some(sender), None) => Ok(Some(sender)),
        // The usual error lists similar names, and an error handler may send it on.
        (Some(_), Some(who)) => cx.who(&who).map(Some).map_err(|_| search::refuse_other_conversations(cx)),
        (None, None) if input.0.get("with").is_none() || written.is_written("with") => Ok(None),
        // A placeholder that comes out empty must not turn one conversation into all.
        (None, _) => cx.who(&input.required("with")?).map(Some),
    }
}

/// Whether the event is this person's client speaking, or the end of a thread, which an answer would reopen.
fn is_notice_from(person: &Person, about: &Value) -> bool {
    let is_notice = [Kind::SYSTEM, Kind::PROTOCOL, Kind::THREAD_RESOLVE].iter().any(|it| about["kind"] == json!(it));
    is_notice && person.addresses.iter().any(|address| about["peer"] == address.as_str())
}
