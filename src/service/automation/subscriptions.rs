//! Subscriptions: each is a workflow of one step, whose handler gets the whole event.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::service::{BUILT_IN_AGENT, Service};
use crate::store::{Definition, Subscription, WorkflowRow};
use crate::text;
use crate::workflow::{Mistake, Pattern, Workflow, check_name};

#[derive(Debug, Default)]
pub struct NewSubscription {
    pub types: Vec<Pattern>,
    /// Conditions relative to the payload.
    pub filter: Option<Value>,
    pub handler: PathBuf,
    /// Whose permissions the handler has. By default it is the handler's file name, without the extension.
    pub agent: Option<String>,
}

pub fn subscription_json(subscription: &Subscription) -> Value {
    let Subscription { id, types, filter, handler, agent } = subscription;
    json!({ "id": id, "types": types, "filter": filter, "handler": handler.display().to_string(), "agent": agent })
}

fn agent_for(handler: &Path) -> String {
    let stem = handler.file_stem().and_then(|stem| stem.to_str());
    stem.filter(|stem| check_name(stem).is_ok() && *stem != BUILT_IN_AGENT).unwrap_or("handler").to_owned()
}

impl Service {
    /// The same subscription made twice is one, so that a script may make it each time it starts.
    pub fn subscribe(&self, new: NewSubscription) -> Result<Subscription> {
        let handler = std::path::absolute(&new.handler).map_err(Error::at(&new.handler))?;
        if !handler.metadata().map_err(Error::at(&handler))?.is_file() {
            return Err(Error::in_field("handler", phrase!("engine.handler_is_no_file", path = handler.display())));
        }
        let owner = self.caller.agent.clone();
        let agent = new.agent.or(owner.clone()).unwrap_or_else(|| agent_for(&handler));
        if agent == BUILT_IN_AGENT {
            return Err(Error::in_field("agent", phrase!("engine.handler_is_not_built_in")));
        }
        let id = format!("sub_{:08x}", fastrand::u32(..));
        let workflow = Workflow::of_subscription(&id, &agent, &new.types, new.filter.as_ref().unwrap_or(&Value::Null))
            .map_err(|mistakes| Error::usage(Mistake::report("", &mistakes)))?;
        self.require_rights_for(&workflow)?;
        let types = new.types.iter().map(Pattern::to_string).collect();
        let made = Subscription { id, types, filter: new.filter, handler, agent };
        let definition = Definition { source: workflow.source, owner, subscription: Some(made.clone()) };
        self.write(|db| {
            let is_same = |other: &Subscription| *other == Subscription { id: other.id.clone(), ..made.clone() };
            match self.visible(db.workflows()?).find(is_same) {
                Some(earlier) => Ok(earlier),
                None => self.save_definition(db, &made.id, &definition, true).map(|()| made.clone()),
            }
        })
    }

    /// An agent sees those that it made.
    pub fn subscriptions(&self) -> Result<Vec<Subscription>> {
        Ok(self.visible(self.read(|db| db.workflows())?).collect())
    }

    pub fn unsubscribe(&self, id: &str) -> Result<Subscription> {
        self.write(|db| {
            let found = self.visible(db.workflow(id)?).next();
            let found =
                found.ok_or_else(|| Error::failed(phrase!("engine.no_subscription", id = text::inert_line(id))))?;
            self.remove_definition(db, id).map(|()| found)
        })
    }

    fn visible(&self, rows: impl IntoIterator<Item = WorkflowRow>) -> impl Iterator<Item = Subscription> {
        let asker = self.caller.agent.clone();
        let definitions = rows.into_iter().map(|row| row.definition);
        definitions.filter(move |it| asker.is_none() || it.owner == asker).filter_map(|it| it.subscription)
    }
}
