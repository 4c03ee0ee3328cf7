//! What an agent has to ask the user for among the contacts.

use serde_json::{Value, json};

use crate::api::Grant;
use crate::error::Result;
use crate::i18n::Key;
use crate::oceanbus::OpenId;
use crate::profile::roster::Contact;
use crate::profile::{ApprovalRequest, Context, Person};

/// `params` are the operation's own, without `who`. `new` is for a headline that names a new name.
pub fn about(
    cx: &Context,
    person: &Person,
    method: &'static str,
    headline: Key,
    params: Value,
    new: &str,
) -> Result<()> {
    cx.ask(Grant::Contacts, || {
        let mut params = params;
        params["who"] = person.who().into();
        let name = person.contact.as_deref().map_or_else(|| person.who(), label);
        Ok(ApprovalRequest::new(method, params, phrase!(headline, name = name, new = new)))
    })
}

pub fn to_merge(cx: &Context, keep: &Contact, drop: &Contact) -> Result<()> {
    cx.ask(Grant::Contacts, || {
        let params = json!({ "keep": format!("id:{}", keep.id), "drop": format!("id:{}", drop.id) });
        let headline = phrase!("approval.merge", keep = label(keep), drop = label(drop));
        Ok(ApprovalRequest::new("duplicates.merge", params, headline))
    })
}

/// With the addresses, since a merge decides where a name's mail goes, and a namesake has others.
pub fn label(contact: &Contact) -> String {
    let addresses: Vec<_> = contact.open_ids.iter().map(OpenId::short).collect();
    if addresses.is_empty() { contact.name.clone() } else { format!("{} ({})", contact.name, addresses.join(", ")) }
}
