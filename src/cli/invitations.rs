//! `invite`, `join` and `requests`.

use serde::Serialize;

use super::{Cli, profile};
use crate::api::{ContactView, MessageView};
use crate::contacts::Inviter;
use crate::contacts::ops::invitations::{InvitationGet, InvitationJoin};
use crate::contacts::ops::requests::{RequestsAccept, RequestsIgnore, RequestsLink, RequestsList, StrangerRequest};
use crate::error::{Error, Result};
use crate::oceanbus::{HubUrl, OpenId};
use crate::ops::Limit;
use crate::{contacts, messaging, text};

const WIDEST_QUOTE: usize = 48;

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

#[derive(Serialize)]
struct Request<'a> {
    id: &'a str,
    openid: &'a str,
    name: Option<&'a str>,
    namesake: Option<&'a str>,
    messages: &'a [MessageView],
}

impl<'a> Request<'a> {
    fn of(request: &'a StrangerRequest) -> Self {
        Self {
            id: &request.id,
            openid: &request.id,
            name: request.name.as_deref(),
            namesake: request.namesake.as_deref(),
            messages: &request.messages,
        }
    }
}

fn short_address(request: &StrangerRequest) -> String {
    OpenId::new(&request.id).short()
}

fn request_row(request: &StrangerRequest) -> Vec<String> {
    let claim = request.name.as_ref().map(|name| tr!("chats.claimed", name = name));
    let quote = text::cut(&text::inert_line(&request.last_words), WIDEST_QUOTE).into_owned();
    let namesake = request.namesake.as_ref().map(|_| tr!("requests.namesake_short"));
    vec![short_address(request), claim.unwrap_or_default(), quote, namesake.unwrap_or_default()]
}

impl Cli {
    pub(super) fn invite(&self) -> Result<()> {
        // A hosted hub settles its fingerprint when it starts.
        let _hub = self.prepare_server()?;
        let invite = self.perform(InvitationGet {})?;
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
            self.create_profile(inviter.hub.clone(), inviter.pin, join.name, self.agreed_takeover(node)?)?;
        }
        let joined = self.perform(InvitationJoin { invitation })?;
        let json = |greeting| Joined { contact: joined.contact.as_ref(), greeting };
        let Some(contact) = &joined.contact else {
            console.note(&tr!("invite.own"));
            return console.result(|| json(None), || None);
        };
        let name = text::inert_line(&contact.name);
        let Some(greeting) = joined.queued else {
            return console.result(|| json(None), || [tr!("invite.already_joined", name = name)]);
        };
        self.deliver(greeting, |sent| json(Some(messaging::view_in(&self.cx, sent))), tr!("invite.joined", name = name))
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
                let requests: Vec<_> = page.items.iter().collect();
                console.list(&requests, |it| Request::of(it), |it| request_row(it), &tr!("requests.none"))
            }
            Some(RequestAction::Accept { id, name }) => {
                let contact = self.perform(RequestsAccept { id, name })?;
                self.send_what_is_owed();
                self.report_contact(key!("contact.added"), &contact)
            }
            Some(RequestAction::Ignore { id }) => {
                let request = self.perform(RequestsIgnore { id })?;
                console.result(|| Request::of(&request), || [tr!("requests.ignored", name = short_address(&request))])
            }
            Some(RequestAction::Block { id }) => {
                self.set_blocked(contacts::find_request(cx, &id)?.address.as_str(), true)
            }
            Some(RequestAction::Link { id, who }) => {
                let contact = self.perform(RequestsLink { id, who })?;
                self.send_what_is_owed();
                self.report_contact(key!("requests.linked"), &contact)
            }
        }
    }
}
