//! `invite`, `join` and `requests`.

use serde_json::{Value, json};

use super::{Cli, profile};
use crate::api::{ContactView, MessageView};
use crate::contacts::{Inviter, Joined, Request};
use crate::error::{Error, Result};
use crate::oceanbus::HubUrl;
use crate::profile::Person;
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

fn last_words(request: &Request) -> String {
    request.messages.last().map(|message| message.summary()).unwrap_or_default()
}

fn request_json(request: &Request) -> Value {
    let messages: Vec<_> = request.messages.iter().map(|message| messaging::view(&request.person(), message)).collect();
    json!({ "id": request.address, "openid": request.address, "name": request.claimed_name,
            "namesake": request.namesake.as_ref().map(|contact| &contact.id), "messages": messages })
}

fn request_row(request: &Request) -> Vec<String> {
    let claim = request.claimed_name.as_ref().map(|name| tr!("chats.claimed", name = name));
    let quote = text::cut(&text::inert_line(&last_words(request)), WIDEST_QUOTE).into_owned();
    let namesake = request.namesake.as_ref().map(|_| tr!("requests.namesake_short"));
    vec![request.address.short(), claim.unwrap_or_default(), quote, namesake.unwrap_or_default()]
}

fn person_json(person: &Person) -> Option<ContactView> {
    person.contact.as_ref().map(|contact| contact.view())
}

impl Cli {
    pub(super) fn invite(&self) -> Result<()> {
        let invite = contacts::invite(&self.cx)?;
        self.console.result(|| json!({ "link": invite.link, "text": invite.text }), || [invite.text.clone()])?;
        self.console.warn_if(invite.warning);
        Ok(())
    }

    pub(super) fn join(&self, join: Join) -> Result<()> {
        let console = self.console;
        let inviter = Inviter::read(&self.console.text(&join.invitation)?)?;
        if self.cx.find_identity()?.is_none() {
            let question = tr!("invite.register_question", name = inviter.name, hub = inviter.hub);
            if console.can_ask() && !console.confirm(&question, true)? {
                return Err(Error::failed(phrase!("cli.cancelled")));
            }
            // The Node client's key must not go to a server that someone else has chosen.
            let node = (inviter.hub == HubUrl::public()).then(profile::node_client).flatten();
            self.create_profile(inviter.hub.clone(), join.name, self.agreed_takeover(node)?)?;
        }
        let Joined::Friend { person, greeting } = contacts::join(&self.cx, &inviter)? else {
            console.note(&tr!("invite.own"));
            return console.result(|| json!({ "contact": null, "greeting": null }), || None);
        };
        let json = |greeting: Option<MessageView>| json!({ "contact": person_json(&person), "greeting": greeting });
        match greeting {
            Some(greeting) => self.deliver(
                *greeting,
                |it| json(Some(messaging::view(&person, it))),
                tr!("invite.joined", name = person.name()),
            ),
            None => console.result(|| json(None), || [tr!("invite.already_joined", name = person.name())]),
        }
    }

    pub(super) fn requests(&self, action: Option<RequestAction>) -> Result<()> {
        let cx = &self.cx;
        let console = self.console;
        cx.identity()?;
        // What is stored can be answered without the server.
        console.warn_if(self.with_server(|| messaging::exchange_mail(cx)).err().map(|error| error.to_string()));
        let done = |key, person: Person| console.result(|| person_json(&person), || [tr!(key, name = person.name())]);
        match action {
            None => console.list(&contacts::requests(cx)?, request_json, request_row, &tr!("requests.none")),
            Some(RequestAction::Accept { id, name }) => {
                let request = contacts::find_request(cx, &id)?;
                done(
                    key!("contact.added"),
                    contacts::save_stranger(cx, &request.address, name.or(request.claimed_name).as_deref())?,
                )
            }
            Some(RequestAction::Ignore { id }) => {
                let request = contacts::find_request(cx, &id)?;
                contacts::ignore_request(cx, &request.address)?;
                console.result(|| request_json(&request), || [tr!("requests.ignored", name = request.person().name())])
            }
            Some(RequestAction::Block { id }) => {
                self.set_blocked(contacts::find_request(cx, &id)?.address.as_str(), true)
            }
            Some(RequestAction::Link { id, who }) => done(
                key!("requests.linked"),
                contacts::link_request(cx, &contacts::find_request(cx, &id)?.address, &cx.who(&who)?)?,
            ),
        }
    }
}
