//! Subscriptions: each is a workflow of one step, whose handler gets the whole event.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::definitions;
use super::events::BUILT_IN_AGENT;
use super::rules::{Mistake, Workflow};
use super::store::definitions::{Definition, Subscription, WorkflowRow};
use crate::api::{Pattern, check_name};
use crate::error::{Error, Result};
use crate::ops::Right;
use crate::profile::Context;
use crate::text;

#[derive(Debug, Default)]
pub struct NewSubscription {
    pub types: Vec<Pattern>,
    /// Conditions relative to the payload.
    pub filter: Option<Value>,
    pub handler: PathBuf,
    /// Whose permissions the handler has. By default it is the handler's file name, without the extension.
    pub agent: Option<String>,
}

fn agent_for(handler: &Path) -> String {
    let stem = handler.file_stem().and_then(|stem| stem.to_str());
    stem.filter(|stem| check_name(stem).is_ok() && *stem != BUILT_IN_AGENT).unwrap_or("handler").to_owned()
}

/// The same subscription made twice is one, so that a script may make it each time it starts.
pub fn subscribe(cx: &Context, new: NewSubscription) -> Result<Subscription> {
    let handler = std::path::absolute(&new.handler).map_err(Error::at(&new.handler))?;
    if !handler.metadata().map_err(Error::at(&handler))?.is_file() {
        return Err(Error::in_field("handler", phrase!("engine.handler_is_no_file", path = handler.display())));
    }
    let owner = owner_of_change(cx, "events subscribe")?;
    let agent = new.agent.or(owner.clone()).unwrap_or_else(|| agent_for(&handler));
    if agent == BUILT_IN_AGENT {
        return Err(Error::in_field("agent", phrase!("engine.handler_is_not_built_in")));
    }
    let id = format!("sub_{:08x}", fastrand::u32(..));
    let workflow = Workflow::of_subscription(&id, &agent, &new.types, new.filter.as_ref().unwrap_or(&Value::Null))
        .map_err(|mistakes| Error::usage(Mistake::report("", &mistakes)))?;
    definitions::require_rights_for(cx, &workflow)?;
    let types = new.types.iter().map(Pattern::to_string).collect();
    let made = Subscription { id, types, filter: new.filter, handler, agent };
    let definition = Definition { source: workflow.source, owner, subscription: Some(made.clone()) };
    cx.write(|db| {
        let is_same = |other: &Subscription| *other == Subscription { id: other.id.clone(), ..made.clone() };
        if let Some(earlier) = visible(cx.bound_agent()?, db.workflows()?).find(is_same) {
            return Ok(earlier);
        }
        definitions::save_definition(cx, db, &made.id, &definition, true)?;
        Ok(made.clone())
    })
}

/// An agent sees those that it made.
pub fn subscriptions(cx: &Context) -> Result<Vec<Subscription>> {
    Ok(visible(cx.bound_agent()?, cx.read(|db| db.workflows())?).collect())
}

pub fn unsubscribe(cx: &Context, id: &str) -> Result<Subscription> {
    cx.write(|db| {
        let found = visible(owner_of_change(cx, "events unsubscribe")?, db.workflow(id)?).next();
        let found = found.ok_or_else(|| Error::failed(phrase!("engine.no_subscription", id = text::inert_line(id))))?;
        definitions::remove_definition(cx, db, id)?;
        Ok(found)
    })
}

fn visible(owner: Option<String>, rows: impl IntoIterator<Item = WorkflowRow>) -> impl Iterator<Item = Subscription> {
    let definitions = rows.into_iter().map(|row| row.definition);
    definitions.filter(move |it| owner.is_none() || it.owner == owner).filter_map(|it| it.subscription)
}

/// A handler is a program, which no approval could show. So only the user and a registered agent change subscriptions.
fn owner_of_change(cx: &Context, action: &str) -> Result<Option<String>> {
    let owner = cx.bound_agent()?;
    if owner.is_none() {
        Right::Admin.require(cx, action)?;
    }
    Ok(owner)
}
