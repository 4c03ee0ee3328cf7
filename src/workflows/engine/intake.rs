//! Turning events and scheduled times into queued runs. The runs commit together with the place in the log.

use std::time::Instant;

use chrono::{DateTime, TimeZone};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::Caller;
use crate::api::event::{Event, EventType, Subject};
use crate::api::{Envelope, RunChange, ScheduledTime};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::{Audit, Db, Outcome, StateKey};
use crate::time::{Time, iso};
use crate::workflows::definitions::parse;
use crate::workflows::events::senders::conversation_of;
use crate::workflows::events::{BUILT_IN_AGENT, envelopes};
use crate::workflows::rules::{Schedule, Workflow};
use crate::workflows::store::definitions::WorkflowRow;
use crate::workflows::store::published::Head;
use crate::workflows::store::runs::NewRun;

const PAGE: usize = 256;
/// Depth alone would let three workflows that feed each other make 3^10 runs.
const MAX_LATER_RUNS_IN_A_CHAIN: i64 = 1_000;
const LIFECYCLE: [EventType; 3] = [EventType::WorkflowStarted, EventType::WorkflowCompleted, EventType::WorkflowFailed];

/// The enabled workflows and subscriptions, and how far they have been served.
#[derive(Default)]
pub struct Intake {
    version: Option<i64>,
    listeners: Vec<Listener>,
    /// Ahead of the stored one by events that nobody wanted.
    pub position: i64,
}

struct Listener {
    row: WorkflowRow,
    workflow: Workflow,
    next_time: Option<Time>,
}

impl Listener {
    fn may_want(&self, head: &Head) -> bool {
        head.position > self.row.after_position && self.workflow.trigger.listens_to(&head.event_type)
    }

    /// The owner's permissions may have narrowed since it was added.
    fn is_permitted(&self, db: &Db, event_type: Option<&str>) -> Result<bool> {
        let holder = self.caller().holder().unwrap_or_default();
        if db.rights_with_authors(&holder)?.iter().any(|rights| rights.is_revoked) {
            return Ok(false);
        }
        let Some(owner) = &self.row.definition.owner else { return Ok(true) };
        let granted = db.permissions_of(owner)?;
        let id = &self.row.id;
        let reason = match event_type.filter(|kind| !granted.may_receive(kind)) {
            Some(kind) => tr!("rights.no_subscribe", agent = owner, subject = kind),
            None if self.row.definition.subscription.is_some() || granted.may_run(id) => return Ok(true),
            None => tr!("rights.no_workflow", agent = owner, subject = id),
        };
        db.audit(&Audit::new(Some(owner), "workflow", id, Outcome::Refused, &reason))?;
        Ok(false)
    }

    fn run_on<'a>(&'a self, event: &'a Envelope) -> NewRun<'a> {
        NewRun::new(&self.row.id, self.row.definition_key, event)
    }

    /// False if the user has narrowed it, or its owner, to others.
    fn sees(&self, cx: &Context, head: &Head) -> Result<bool> {
        Ok(cx.acting_as(self.caller()).event_filter()?.allows(&head.event_type, head.conversation.as_deref()))
    }

    fn caller(&self) -> Caller {
        Caller { agent: self.row.definition.owner.clone(), workflow: Some(self.row.id.clone()), ..Caller::USER }
    }

    fn plan<Zone: TimeZone>(&mut self, zone: &Zone) {
        let schedule = self.workflow.trigger.schedule.as_ref();
        let after = self.row.after_time.with_timezone(zone);
        self.next_time = schedule.and_then(|schedule| schedule.next_after(&after)).map(|time| time.to_utc());
    }

    fn must_restart<Zone: TimeZone>(&self, now: &DateTime<Zone>) -> bool {
        let last = self.row.after_time.with_timezone(&now.timezone());
        self.workflow.trigger.schedule.as_ref().is_some_and(|schedule| schedule.must_restart(&last, now))
    }

    /// Every scheduled time up to `now` has been dealt with.
    fn pass<Zone: TimeZone>(&mut self, db: &Db, now: &DateTime<Zone>) -> Result<()> {
        self.row.after_time = now.to_utc();
        self.plan(&now.timezone());
        db.pass_schedule(&self.row.id, now.to_utc())
    }

    /// After a clock that was behind, times that have had their runs look as if they had been missed.
    fn has_missed_a_time<Zone: TimeZone>(&self, db: &Db, now: &DateTime<Zone>) -> Result<bool> {
        let added = Some(self.row.added_at).filter(|added| added <= now);
        let Some(last) = db.last_scheduled_run(&self.row.id, now.to_utc())?.max(added) else { return Ok(true) };
        let last = last.with_timezone(&now.timezone());
        let next = self.workflow.trigger.schedule.as_ref().and_then(|schedule| schedule.next_after(&last));
        Ok(next.is_some_and(|next| next <= *now))
    }
}

impl Intake {
    /// Reads the workflows again if they have changed. Schedules go by the clocks of `zone`.
    pub fn refresh<Zone: TimeZone>(&mut self, db: &Db, zone: &Zone) -> Result<()> {
        let version = Some(db.state(StateKey::WorkflowsVersion)?);
        if self.version != version {
            let enabled = db.workflows()?.into_iter().filter(|row| row.enabled);
            // One that no longer reads must not stop the others. Listing it tells the user why.
            let read = |row: WorkflowRow| {
                Some(Listener { workflow: parse(&row.id, &row.definition).ok()?, row, next_time: None })
            };
            self.version = version;
            self.listeners = enabled.filter_map(read).collect();
            self.position = self.position.max(db.state(StateKey::EnginePosition)?);
            self.plan(zone);
        }
        Ok(())
    }

    /// Works out the next times, which move when the computer is carried to another zone.
    pub fn plan<Zone: TimeZone>(&mut self, zone: &Zone) {
        for listener in &mut self.listeners {
            listener.plan(zone);
        }
    }

    pub fn next_time(&self) -> Option<Time> {
        self.listeners.iter().filter_map(|listener| listener.next_time).min()
    }

    /// Whether a schedule has been left in the future by a clock that was ahead.
    pub fn must_restart<Zone: TimeZone>(&self, now: &DateTime<Zone>) -> bool {
        self.listeners.iter().any(|listener| listener.must_restart(now))
    }

    fn is_wanted(&self, head: &Head) -> bool {
        head.may_start_runs() && self.listeners.iter().any(|listener| listener.may_want(head))
    }

    /// Passes the events that nobody listens to, with no write. Returns whether it stopped at one that is wanted.
    pub fn skip_unwanted(&mut self, db: &Db) -> Result<bool> {
        while !self.listeners.is_empty() {
            let heads = db.heads_after(self.position, PAGE)?;
            for head in &heads {
                if self.is_wanted(head) {
                    return Ok(true);
                }
                self.position = head.position;
            }
            if heads.len() < PAGE {
                break;
            }
        }
        Ok(false)
    }

    pub fn is_unsaved(&self, db: &Db) -> Result<bool> {
        Ok(!self.listeners.is_empty() && db.state(StateKey::EnginePosition)? < self.position)
    }

    /// Queues the runs of the events up to `horizon`, unless the time is up first. Returns whether it got there.
    pub fn take_events(&mut self, cx: &Context, db: &Db, horizon: i64, until: Instant) -> Result<bool> {
        let mut context = None;
        while !self.listeners.is_empty() && self.position < horizon {
            let heads = db.heads_after(self.position, PAGE)?;
            if heads.is_empty() {
                self.position = horizon;
            }
            for head in heads {
                if self.is_wanted(&head)
                    && let Some(event) = envelopes::envelope_in(cx, db, head.position)?
                    && !is_about_lost_words(&head, &event)
                {
                    self.offer(cx, db, &head, &event, &mut context)?;
                }
                self.position = head.position;
                if Instant::now() > until {
                    self.save(db)?;
                    return Ok(self.position >= horizon);
                }
            }
        }
        self.save(db)?;
        Ok(true)
    }

    fn save(&self, db: &Db) -> Result<()> {
        if self.is_unsaved(db)? {
            db.set_state(StateKey::EnginePosition, self.position)?;
        }
        Ok(())
    }

    fn offer(&self, cx: &Context, db: &Db, head: &Head, event: &Envelope, context: &mut Option<Value>) -> Result<()> {
        let lineage = lineage(db, event)?;
        for listener in self.listeners.iter().filter(|it| it.may_want(head) && !lineage.contains(&it.row.id)) {
            if context.is_none() && listener.workflow.uses_context() {
                *context = Some(db.context()?);
            }
            let starts = listener.workflow.starts_on(event, context.as_ref().unwrap_or(&Value::Null));
            if !starts || !listener.is_permitted(db, Some(&event.event_type))? || !listener.sees(cx, head)? {
                continue;
            }
            // What a run publishes itself is not counted: a program may well find a thousand things at once.
            let full = match &event.metadata.caused_by {
                Some(cause) if event.metadata.depth > 1 => count_in_chain(db, cause)?,
                _ => None,
            };
            match full {
                None => {
                    let conversation = listener.workflow.takes_turns().then(|| conversation_of(cx, event)).flatten();
                    queue(
                        db,
                        &NewRun { lineage: &lineage, conversation: conversation.as_deref(), ..listener.run_on(event) },
                    )?;
                }
                Some(Full { is_news: false, .. }) => {}
                Some(Full { words, .. }) => {
                    db.audit(&Audit::new(None, "chain", &listener.row.id, Outcome::Refused, &words))?;
                    db.warn(words)?;
                }
            }
        }
        Ok(())
    }

    /// Queues one run of each workflow whose time has come, however many of its times were missed.
    pub fn take_times<Zone: TimeZone>(&mut self, db: &Db, now: &DateTime<Zone>) -> Result<()> {
        for listener in &mut self.listeners {
            if listener.must_restart(now) {
                listener.pass(db, now)?;
            }
            let Some(due) = listener.next_time.filter(|time| time <= now) else { continue };
            listener.pass(db, now)?;
            if now.to_utc() - due >= Schedule::ON_TIME && !listener.has_missed_a_time(db, now)? {
                continue;
            }
            if listener.workflow.starts_on_schedule(&db.context()?) && listener.is_permitted(db, None)? {
                let event = Event::ScheduleDue(ScheduledTime { scheduled_at: iso(due) });
                let event = own_event(event.name(), event.stored_payload()?, now.to_utc());
                queue(db, &listener.run_on(&event))?;
            }
        }
        Ok(())
    }
}

/// Whether its message has disappeared or been deleted before the engine came to it.
fn is_about_lost_words(head: &Head, event: &Envelope) -> bool {
    let Some(event_type) = EventType::named(&head.event_type).filter(|it| it.subject() == Subject::Message) else {
        return false;
    };
    event.payload["id"].is_null() || (event.payload["deleted"] == true && event_type != EventType::MessageDeleted)
}

/// The workflows that this event must not start: the one whose run it tells of, and those that led to that run.
fn lineage(db: &Db, event: &Envelope) -> Result<Vec<String>> {
    if !EventType::named(&event.event_type).is_some_and(|it| LIFECYCLE.contains(&it)) {
        return Ok(Vec::new());
    }
    let Ok(change) = RunChange::deserialize(&event.payload) else { return Ok(Vec::new()) };
    let mut lineage = db.find_run(&change.run_id)?.map(|run| run.lineage).unwrap_or_default();
    lineage.push(change.workflow_id);
    Ok(lineage)
}

/// A chain that may start no more runs.
pub struct Full {
    pub words: String,
    is_news: bool,
}

/// Counts a run against the chain that the event `cause` belongs to.
pub fn count_in_chain(db: &Db, cause: &str) -> Result<Option<Full>> {
    let Some(chain) = db.chain_of(cause)? else { return Ok(None) };
    let excess = db.lengthen_chain(&chain)? - MAX_LATER_RUNS_IN_A_CHAIN;
    let words = || tr!("engine.chain_is_full", most = MAX_LATER_RUNS_IN_A_CHAIN, event = chain);
    Ok((excess > 0).then(|| Full { words: words(), is_news: excess == 1 }))
}

/// Returns the run's id.
pub fn queue(db: &Db, run: &NewRun) -> Result<String> {
    let event = run.event;
    let chain = event.metadata.caused_by.as_ref().map(|cause| db.chain_of(cause)).transpose()?.flatten();
    db.keep_run_event(event, chain.as_ref().unwrap_or(&event.event_id))?;
    db.queue_run(run)
}

/// What a run starts on when no event in the log starts it. No other workflow hears of it.
pub fn own_event(event_type: &str, payload: Value, now: Time) -> Envelope {
    Envelope {
        // The top bit keeps it apart from the ids that come of positions in the log.
        event_id: Envelope::id_at(now, fastrand::u32(1 << 31..)),
        event_type: event_type.to_owned(),
        timestamp: now,
        source_agent: BUILT_IN_AGENT.into(),
        payload: if payload.is_null() { json!({}) } else { payload },
        ..Envelope::default()
    }
}

#[cfg(test)]
mod tests {
    use chrono_tz::America::New_York;

    use super::*;
    use crate::client;
    use crate::workflows::{definitions, runs};

    #[test]
    fn a_schedule_runs_once_across_a_change_of_the_clocks_a_sleep_and_a_restart() {
        let home = tempfile::tempdir().unwrap();
        let cx = client::open(home.path().join("data"), home.path().join("roster.json"), |_, _| {});
        let source =
            json!({ "workflow_id": "w", "trigger": { "schedule": "30 2 * * *" }, "steps": [{ "agent": "a" }] });
        definitions::add(&cx, Workflow::from_value(source).unwrap()).unwrap();
        let at = |day, hour, minute| New_York.with_ymd_and_hms(2030, 3, day, hour, minute, 0).unwrap();
        cx.write(|db| db.pass_schedule("w", at(9, 12, 0).to_utc())).unwrap();
        // Each look is a new engine's, so only the store remembers.
        let runs_by = |now| {
            let mut intake = Intake::default();
            cx.write(|db| intake.refresh(db, &New_York).and_then(|()| intake.take_times(db, &now))).unwrap();
            runs::runs(&cx, None, 10).unwrap().len()
        };
        // On the 10th the clocks go from 2:00 to 3:00. From the 11th to the 15th the computer sleeps.
        let looks =
            [at(10, 1, 59), at(10, 3, 0), at(10, 3, 31), at(11, 2, 29), at(15, 9, 0), at(15, 9, 1), at(16, 2, 30)];
        assert_eq!(looks.map(runs_by), [0, 1, 1, 1, 2, 2, 3]);
        assert_eq!([at(16, 2, 10), at(16, 2, 30)].map(runs_by), [3, 3], "a small correction repeats nothing");
        assert_eq!([at(30, 9, 0), at(16, 9, 0), at(17, 2, 30)].map(runs_by), [4, 4, 5], "ahead, and back");
        assert_eq!([at(1, 9, 0), at(17, 9, 0), at(18, 2, 30)].map(runs_by), [5, 5, 6], "behind, and forward");
    }
}
