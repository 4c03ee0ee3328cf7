//! `invite`, `join` and `requests`.

use serde::Serialize;

use super::{Cli, profile};
use crate::api::{ContactView, GroupView, MessageView};
use crate::contacts::Inviter;
use crate::contacts::ops::invitations::{self, InvitationGet, InvitationJoin};
use crate::contacts::ops::requests::{RequestsAccept, RequestsIgnore, RequestsLink, RequestsList, StrangerRequest};
use crate::error::{Error, Result};
use crate::messaging::model::{Group, GroupId, Message, Position};
use crate::oceanbus::{HubUrl, OpenId};
use crate::ops::{Limit, Operation};
use crate::{contacts, groups, messaging, text};

const WIDEST_QUOTE: usize = 48;
const SHORT_GROUP_ID: usize = 10;
const MESSAGES_QUOTED: usize = 3;

#[derive(clap::Args)]
pub struct Join {
    #[arg(required = true)]
    invitation: Vec<String>,
    #[arg(long)]
    name: Option<String>,
}

#[derive(clap::Subcommand)]
pub enum RequestAction {
    Accept {
        id: String,
        #[arg(long)]
        name: Option<String>,
    },
    Ignore {
        id: String,
    },
    Block {
        id: String,
    },
    Link {
        id: String,
        who: String,
    },
}

#[derive(Serialize)]
struct Invitation<'a> {
    link: &'a str,
    text: &'a str,
}

/// Unlike the gateway, `--json` gives what is absent as null.
#[derive(Serialize)]
struct Joined<'a> {
    contact: Option<&'a ContactView>,
    greeting: Option<MessageView>,
}

/// A stranger who has written, or a stranger's group.
#[derive(Serialize)]
struct Request {
    id: String,
    /// For a group, that of whoever added the user.
    openid: String,
    name: Option<String>,
    namesake: Option<String>,
    messages: Vec<MessageView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<GroupView>,
    #[serde(skip)]
    last_words: String,
}

impl From<StrangerRequest> for Request {
    fn from(StrangerRequest { id, name, namesake, messages, last_words, .. }: StrangerRequest) -> Self {
        Self { openid: id.clone(), id, name, namesake, messages, group: None, last_words }
    }
}

impl Request {
    fn short_id(&self) -> String {
        match &self.group {
            Some(_) => self.id.chars().take(SHORT_GROUP_ID).collect(),
            None => OpenId::new(&self.id).short(),
        }
    }

    fn row(&self) -> Vec<String> {
        let key = if self.group.is_some() { key!("group.request_row") } else { key!("chats.claimed") };
        let claim = self.name.as_ref().map(|name| tr!(key, name = name));
        let quote = text::cut(&text::inert_line(&self.last_words), WIDEST_QUOTE).into_owned();
        let namesake = self.namesake.as_ref().map(|_| tr!("requests.namesake_short"));
        vec![self.short_id(), claim.unwrap_or_default(), quote, namesake.unwrap_or_default()]
    }
}

impl Cli {
    pub(super) fn invite(&self) -> Result<()> {
        self.print_invitation(InvitationGet {})
    }

    pub(super) fn print_invitation(&self, operation: impl Operation<Output = invitations::Invitation>) -> Result<()> {
        // A hosted hub settles its fingerprint when it starts.
        let _hub = self.prepare_server()?;
        let invite = self.perform(operation)?;
        self.console.result(|| Invitation { link: &invite.link, text: &invite.text }, || [invite.text.clone()])?;
        self.console.warn_if(invite.warning);
        Ok(())
    }

    pub(super) fn join(&self, join: Join) -> Result<()> {
        let console = self.console;
        let invitation = console.text(&join.invitation)?;
        let inviter = Inviter::read(&invitation)?;
        if self.cx.find_identity()?.is_none() {
            let question = tr!("invite.register_question", name = inviter.name, hub = inviter.hub);
            if console.can_ask() && !console.confirm(&question, true)? {
                return Err(Error::failed(phrase!("cli.cancelled")));
            }
            // The Node client's key must not go to a server that someone else has chosen.
            let node = (inviter.hub == HubUrl::public()).then(profile::node_client).flatten();
            let node = self.agreed_takeover(node)?;
            self.create_profile(inviter.hub.clone(), inviter.pin, inviter.code, join.name, node)?;
        }
        let joined = self.perform(InvitationJoin { invitation })?;
        let json = |greeting| Joined { contact: joined.contact.as_ref(), greeting };
        let Some(contact) = &joined.contact else {
            console.note(&tr!("invite.own"));
            return console.result(|| json(None), || None);
        };
        let name = text::inert_line(&contact.name);
        let asked = inviter.group.map(|it| tr!("group.asked_to_join", group = text::inert_line(&it.name), name = name));
        let Some(greeting) = joined.queued else {
            let Some(asked) = asked else {
                return console.result(|| json(None), || [tr!("invite.already_joined", name = name)]);
            };
            console.result(|| json(None), || [asked])?;
            return self.with_server(|| messaging::deliver_updates(&self.cx));
        };
        let done = [tr!("invite.joined", name = name)].into_iter().chain(asked).collect::<Vec<_>>().join("\n");
        self.deliver(greeting, |sent| json(Some(messaging::view_in(&self.cx, sent))), done)
    }

    pub(super) fn requests(&self, action: Option<RequestAction>) -> Result<()> {
        let cx = &self.cx;
        let console = self.console;
        cx.identity()?;
        // What is stored can be answered without the server.
        if let Err(error) = self.with_server(|| messaging::exchange_mail(cx)) {
            console.warn(&error.to_string());
        }
        match action {
            None => {
                let page = self.perform(RequestsList { offset: None, limit: Some(Limit::All) })?;
                let mut requests: Vec<_> = page.items.into_iter().map(Request::from).collect();
                for group in groups::requests(cx)? {
                    requests.push(self.group_request(group)?);
                }
                console.list(&requests, |it| it, Request::row, &tr!("requests.none"))
            }
            Some(RequestAction::Accept { id, name }) => {
                if let Some(group) = self.waiting_group(&id)? {
                    return self.accept_group(group.id.0);
                }
                let contact = self.perform(RequestsAccept { id, name })?;
                self.send_what_is_owed();
                self.report_contact(key!("contact.added"), &contact)
            }
            Some(RequestAction::Ignore { id }) => {
                let request = match self.waiting_group(&id)? {
                    Some(group) => {
                        cx.require_grant(crate::api::Grant::Groups, "requests ignore")?;
                        groups::ignore(cx, &group.id)?;
                        self.group_request(group)?
                    }
                    None => self.perform(RequestsIgnore { id })?.into(),
                };
                console.result(|| &request, || [tr!("requests.ignored", name = request.short_id())])
            }
            Some(RequestAction::Block { id }) => {
                let address = match self.waiting_group(&id)?.and_then(|group| group.added_by) {
                    Some(adder) => adder,
                    None => contacts::find_request(cx, &id)?.address,
                };
                self.set_blocked(address.as_str(), true)
            }
            Some(RequestAction::Link { id, who }) => {
                let contact = self.perform(RequestsLink { id, who })?;
                self.send_what_is_owed();
                self.report_contact(key!("requests.linked"), &contact)
            }
        }
    }

    /// The one stranger's group that `id` names: by the start of its id, by its name or by the address of its adder.
    /// A stranger who has written comes first.
    fn waiting_group(&self, id: &str) -> Result<Option<Group>> {
        let mut found = groups::requests(&self.cx)?;
        found.retain(|group| {
            (id.starts_with(GroupId::PREFIX) && group.id.0.starts_with(id))
                || text::fold(&group.name) == text::fold(id)
                || group.added_by.as_ref().is_some_and(|adder| adder.as_str() == id)
        });
        let is_the_one = found.len() == 1 && contacts::find_request(&self.cx, id).is_err();
        Ok(found.pop().filter(|_| is_the_one))
    }

    fn group_request(&self, group: Group) -> Result<Request> {
        let cx = &self.cx;
        let view = groups::view(cx, &group)?;
        let openid = group.added_by.as_ref().map(OpenId::to_string).unwrap_or_default();
        let latest = messaging::history_before(cx, &group.into(), Position::MAX, MESSAGES_QUOTED)?;
        Ok(Request {
            id: view.id.clone(),
            openid,
            name: Some(view.name.clone()),
            namesake: None,
            messages: latest.iter().rev().map(|message| messaging::view_in(cx, message)).collect(),
            group: Some(view),
            last_words: latest.first().map(Message::summary).unwrap_or_default(),
        })
    }
}
