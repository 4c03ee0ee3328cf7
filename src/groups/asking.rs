//! What an agent has to ask the user for in groups.

use serde_json::{Value, json};

use crate::api::Grant;
use crate::error::Result;
use crate::i18n::Key;
use crate::messaging::model::Group;
use crate::oceanbus::OpenId;
use crate::profile::{ApprovalRequest, Context, Person};

pub fn to_create(cx: &Context, name: &str, people: &[Person]) -> Result<()> {
    cx.ask(Grant::Groups, || {
        let addresses = addresses_of(people)?;
        let headline = phrase!("approval.create_group", name = name);
        let request = ApprovalRequest::new("groups.create", json!({ "name": name, "who": addresses }), headline);
        Ok(request.and(addresses.iter().map(|address| person_line(cx, address))))
    })
}

/// `params` are the operation's own, without the group. Whoever `who` names is listed beneath the headline.
pub fn to_change(cx: &Context, group: &Group, method: &'static str, headline: Key, mut params: Value) -> Result<()> {
    cx.ask(Grant::Groups, || {
        params["group"] = group.id.0.clone().into();
        let named = params["who"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let people: Vec<_> = named.map(|address| person_line(cx, &OpenId::new(address))).collect();
        let headline = phrase!(headline, name = group.name, new = params["name"].as_str().unwrap_or_default());
        Ok(ApprovalRequest::new(method, params, headline).and(people))
    })
}

pub fn addresses_of(people: &[Person]) -> Result<Vec<&OpenId>> {
    people.iter().map(Person::address).collect()
}

fn person_line(cx: &Context, address: &OpenId) -> crate::i18n::Phrase {
    match cx.person_at(address).saved_name() {
        Some(name) => format!("  {name} ({})", address.short()).into(),
        None => phrase!("approval.not_a_contact", address = address),
    }
}
