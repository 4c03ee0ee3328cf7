//! The first run: choosing a server and a name. Nothing touches the network until the user has chosen.

mod view;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::canvas::Canvas;
use super::dialog::{Fields, Outcome};
use super::field::LONGEST_LINE;
use super::keymap::Key;
use super::terminal::TerminalEvent;
use super::{Launch, Screen};
use crate::client::NodeClient;
use crate::contacts::Inviter;
use crate::error::{Error, Result};
use crate::i18n;
use crate::oceanbus::{Fingerprint, HubUrl, InvitationCode};

const PROGRESS_EVERY: Duration = Duration::from_millis(30);
/// Each is the start of two catalogue keys: the option, and `_more` about it.
const SERVERS: [(i18n::Key, i18n::Key); 4] = [
    (key!("welcome.public"), key!("welcome.public_more")),
    (key!("welcome.hub"), key!("welcome.hub_more")),
    (key!("welcome.host"), key!("welcome.host_more")),
    (key!("welcome.demo"), key!("welcome.demo_more")),
];
const TAKEOVERS: [(i18n::Key, i18n::Key); 2] =
    [(key!("takeover.yes"), key!("takeover.yes_more")), (key!("takeover.no"), key!("takeover.no_more"))];
const REACHES: [(i18n::Key, i18n::Key); 2] = [
    (key!("welcome.this_machine"), key!("welcome.this_machine_more")),
    (key!("welcome.my_network"), key!("welcome.my_network_more")),
];

#[derive(Debug, Clone)]
pub enum Server {
    Public,
    At(HubUrl),
    Here { for_the_network: bool },
}

/// The profile that the user has asked for.
pub struct Plan {
    pub name: String,
    pub server: Server,
    /// From the invitation, if the user pasted one.
    pub pin: Option<Fingerprint>,
    pub invitation: Option<InvitationCode>,
    pub taking_over: Option<Arc<NodeClient>>,
}

pub enum Welcomed {
    SetUp(Launch),
    Demo,
    Quit,
}

enum Step {
    TakeOver(usize),
    Server(usize),
    Reach(usize),
    /// The server is `None` while its address is one of the fields.
    Details(Option<Server>, Fields),
}

enum Purpose {
    Plain,
    TakeOver,
    Join(Inviter),
}

enum Report {
    Progress(f64),
    Done(Result<Vec<String>>),
}

enum Request {
    Leave(Welcomed),
    Register(String, Server),
}

struct Welcome {
    step: Step,
    suggested_hub: String,
    node_client: Option<Arc<NodeClient>>,
    /// The details are asked for one of these at most: an invitation's server never gets the Node client's key.
    purpose: Purpose,
    /// While registering: the reports from that thread, and how far it has come.
    working: Option<(Receiver<Report>, f64)>,
}

impl Screen {
    /// `job` gives the work of registering under a name, which runs on its own thread and reports its progress.
    /// It returns any warnings.
    pub fn welcome<J>(
        &mut self,
        suggested_hub: Option<String>,
        node_client: Option<NodeClient>,
        job: impl Fn(Plan) -> J,
    ) -> Result<Welcomed>
    where
        J: FnOnce(&dyn Fn(f64)) -> Result<Vec<String>> + Send + 'static,
    {
        let step = if node_client.is_some() { Step::TakeOver(0) } else { Step::Server(suggested_hub.is_some().into()) };
        let suggested_hub = suggested_hub.unwrap_or_default();
        let node_client = node_client.map(Arc::new);
        let mut welcome = Welcome { step, suggested_hub, node_client, purpose: Purpose::Plain, working: None };
        loop {
            if !self.inputs.has_events() {
                self.terminal.draw(|buffer| Canvas::paint(buffer, &self.theme, |canvas| welcome.draw(canvas)))?;
            }
            let patience = if welcome.working.is_some() { PROGRESS_EVERY } else { Duration::MAX };
            self.inputs.wait(&mut self.terminal, patience);
            let event = self.inputs.take_event();
            let control =
                |key: &KeyEvent, letter| key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter);
            match event {
                Some(TerminalEvent::Closed) => return Ok(Welcomed::Quit),
                Some(TerminalEvent::Key(key)) if control(&key, 'c') => return Ok(Welcomed::Quit),
                Some(TerminalEvent::Key(key)) if control(&key, 'z') => self.terminal.suspend()?,
                Some(TerminalEvent::Suspend) => self.terminal.suspend()?,
                _ if welcome.working.is_some() => {}
                Some(TerminalEvent::Paste(text)) => welcome.paste(&text),
                Some(TerminalEvent::Key(key)) => match welcome.key(key) {
                    Some(Request::Leave(how)) => return Ok(how),
                    Some(Request::Register(name, server)) => {
                        let taking_over =
                            welcome.node_client.clone().filter(|_| matches!(welcome.purpose, Purpose::TakeOver));
                        let (report, reports) = mpsc::channel();
                        let inviter = if let Purpose::Join(inviter) = &welcome.purpose { Some(inviter) } else { None };
                        let pin = inviter.and_then(|inviter| inviter.pin);
                        let invitation = inviter.and_then(|inviter| inviter.code);
                        let job = job(Plan { name, server, pin, invitation, taking_over });
                        std::thread::spawn(move || {
                            // Sending fails only once the user has left, and then nobody waits for the result.
                            let result = job(&|done| _ = report.send(Report::Progress(done)));
                            let _ = report.send(Report::Done(result));
                        });
                        welcome.working = Some((reports, 0.0));
                    }
                    None => {}
                },
                _ => {}
            }
            if let Some(warnings) = welcome.registered() {
                let is_new = matches!(welcome.purpose, Purpose::Plain);
                let inviter = if let Purpose::Join(inviter) = welcome.purpose { Some(inviter) } else { None };
                return Ok(Welcomed::SetUp(Launch { warnings, is_new, inviter, is_demo: false }));
            }
        }
    }
}

impl Welcome {
    /// The warnings, once the profile is there.
    fn registered(&mut self) -> Option<Vec<String>> {
        while let Some((report, progress)) =
            self.working.as_mut().and_then(|(reports, at)| Some((reports.try_recv().ok()?, at)))
        {
            match (report, &mut self.step) {
                (Report::Progress(done), _) => *progress = done,
                (Report::Done(Err(error)), Step::Details(_, fields)) => {
                    (fields.error, self.working) = (Some(error.to_string()), None)
                }
                (Report::Done(warnings), _) => return Some(warnings.unwrap_or_default()),
            }
        }
        None
    }

    fn ask_details(&mut self, server: Option<Server>, hub: &str) {
        self.purpose = Purpose::Plain;
        let mut fields = Fields::default();
        if server.is_none() {
            fields = fields.required(tr!("profile.hub"), hub, tr!("welcome.hub_hint"));
        }
        self.step = Step::Details(server, fields.required(tr!("welcome.name"), "", tr!("welcome.name_hint")));
    }

    fn paste(&mut self, text: &str) {
        if text.chars().count() > LONGEST_LINE {
            return self.on_invitation(Err(Error::usage(phrase!("field.paste_too_long", most = LONGEST_LINE))));
        }
        match (Inviter::find(text), &mut self.step) {
            (Some(found), _) => self.on_invitation(found),
            (None, Step::Details(_, fields)) => fields.paste(text),
            (None, _) => self.ask_details(None, text.trim()),
        }
    }

    fn on_invitation(&mut self, found: Result<Inviter>) {
        match (found, &mut self.step) {
            (Ok(inviter), _) => {
                self.ask_details(Some(Server::At(inviter.hub.clone())), "");
                self.purpose = Purpose::Join(inviter);
            }
            (Err(error), Step::Details(_, fields)) => fields.error = Some(error.to_string()),
            (Err(error), _) => {
                self.ask_details(None, "");
                self.on_invitation(Err(error));
            }
        }
    }

    fn ask_takeover_details(&mut self) {
        let suggested = Some(self.suggested_hub.clone()).filter(|hub| !hub.is_empty());
        self.ask_details(None, &suggested.unwrap_or_else(|| HubUrl::public().to_string()));
        self.purpose = Purpose::TakeOver;
    }

    fn key(&mut self, event: KeyEvent) -> Option<Request> {
        match &mut self.step {
            Step::TakeOver(chosen) => match (choose(chosen, TAKEOVERS.len(), event.into()), *chosen) {
                (Outcome::Editing | Outcome::Cancelled, _) => {}
                (Outcome::Submitted, 0) => self.ask_takeover_details(),
                (Outcome::Submitted, _) => self.step = Step::Server((!self.suggested_hub.is_empty()).into()),
            },
            Step::Server(chosen) => match choose(chosen, SERVERS.len(), event.into()) {
                Outcome::Cancelled if self.node_client.is_some() => self.step = Step::TakeOver(1),
                Outcome::Editing | Outcome::Cancelled => {}
                Outcome::Submitted => match *chosen {
                    0 => self.ask_details(Some(Server::Public), ""),
                    1 => self.ask_details(None, &self.suggested_hub.clone()),
                    2 => self.step = Step::Reach(0),
                    _ => return Some(Request::Leave(Welcomed::Demo)),
                },
            },
            Step::Reach(chosen) => match (choose(chosen, REACHES.len(), event.into()), *chosen == 1) {
                (Outcome::Editing, _) => {}
                (Outcome::Cancelled, _) => self.step = Step::Server(2),
                (Outcome::Submitted, for_the_network) => self.ask_details(Some(Server::Here { for_the_network }), ""),
            },
            Step::Details(server, fields) => match (fields.key(event), fields.values(), server.clone()) {
                (Outcome::Editing, ..) => {}
                (Outcome::Cancelled, ..) if matches!(self.purpose, Purpose::TakeOver) => self.step = Step::TakeOver(0),
                (Outcome::Cancelled, _, Some(Server::Public)) => self.step = Step::Server(0),
                (Outcome::Cancelled, _, Some(Server::Here { for_the_network })) => {
                    self.step = Step::Reach(for_the_network.into())
                }
                (Outcome::Cancelled, ..) => self.step = Step::Server(1),
                (Outcome::Submitted, [name, _], Some(server)) => return Some(Request::Register(name, server)),
                // A terminal that does not mark a paste types it into the field.
                (Outcome::Submitted, [hub, _], None) if Inviter::find(&hub).is_some() => self.paste(&hub),
                (Outcome::Submitted, [hub, name], None) => match HubUrl::parse(&hub) {
                    Ok(hub) => return Some(Request::Register(name, Server::At(hub))),
                    Err(error) => fields.error = Some(error.to_string()),
                },
            },
        }
        None
    }
}

/// Moves through a short list of options. A digit picks one outright.
fn choose(chosen: &mut usize, count: usize, key: Key) -> Outcome {
    match key.code {
        KeyCode::Enter => return Outcome::Submitted,
        KeyCode::Esc => return Outcome::Cancelled,
        KeyCode::Down | KeyCode::Tab if key.modifiers.is_empty() => *chosen = (*chosen + 1) % count,
        KeyCode::Up | KeyCode::Tab => *chosen = (*chosen + count - 1) % count,
        KeyCode::Char(digit) => {
            if let Some(number) =
                digit.to_digit(10).map(|number| number as usize).filter(|number| (1..=count).contains(number))
            {
                *chosen = number - 1;
                return Outcome::Submitted;
            }
        }
        _ => {}
    }
    Outcome::Editing
}
