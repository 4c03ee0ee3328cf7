//! `meet`: a proposal from one sentence. What the sentence leaves open is asked on a terminal, and fails elsewhere.

use serde::Serialize;

use super::Cli;
use super::meetings::show;
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::meetings::rules::State;
use crate::meetings::{Occasion, Offer, Plan};
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::{meetings, text};

#[derive(clap::Args)]
pub struct Meet {
    #[arg(required = true)]
    sentence: Vec<String>,
    #[arg(long)]
    dry_run: bool,
    #[arg(long)]
    force: bool,
}

/// What `--dry-run --json` prints: the fields of the meeting that would be proposed, and what it still lacks.
#[derive(Serialize)]
struct DryRunOutput<'a> {
    /// Null, as is `state`, since nothing is sent.
    id: Option<&'a str>,
    peer: Option<&'a OpenId>,
    contact: Option<String>,
    state: Option<State>,
    round: usize,
    time: Option<String>,
    location: Option<&'a str>,
    notes: &'a str,
    time_words: &'a str,
    missing: Vec<&'static str>,
}

impl Cli {
    pub(super) fn meet(&self, meet: &Meet) -> Result<()> {
        self.cx.identity()?;
        let mut plan = meetings::plan(&self.cx, &self.console.text(&meet.sentence)?)?;
        if meet.dry_run {
            return self.show_plan(&plan);
        }
        let (person, offer, force) = if self.console.can_ask() {
            self.settle_by_asking(&mut plan, meet.force)?
        } else {
            let with_reading = |error| reading(&plan, None, None).into_iter().fold(error, Error::and);
            let person = self.invitee(&plan).map_err(with_reading)?;
            let offer = self.offer_of(&plan).map_err(with_reading)?;
            self.console.note(&reading(&plan, Some(&person), Some(&offer)).join("\n"));
            (person, offer, meet.force)
        };
        let (meeting, message) = meetings::propose(&self.cx, &person, &offer, force)?;
        self.deliver_move(&meeting, message)
    }

    fn invitee(&self, plan: &Plan) -> Result<Person> {
        self.who(plan.people.first().ok_or_else(|| Error::usage(phrase!("negotiation.needs_person")))?)
    }

    fn offer_of(&self, plan: &Plan) -> Result<Offer> {
        meetings::draft_offer(&self.cx, plan, Occasion::New)
    }

    /// A part that is merely missing is shown as such. One that is there and cannot be used fails as it would in earnest.
    fn show_plan(&self, plan: &Plan) -> Result<()> {
        let person = plan.people.first().map(|who| self.known_person(who)).transpose()?;
        let offer = (!plan.time_words.is_empty()).then(|| self.offer_of(plan)).transpose();
        let offer = offer.map_err(|error| reading(plan, person.as_ref(), None).into_iter().fold(error, Error::and))?;
        let lacking = [("person", person.is_none()), ("time", offer.is_none()), ("location", plan.place.is_empty())];
        let missing: Vec<_> = lacking.into_iter().filter_map(|(name, lacks)| lacks.then_some(name)).collect();
        if let Some(offer) = &offer {
            for line in self.clash_lines(offer)? {
                self.console.warn(&line);
            }
        }
        let json = || DryRunOutput {
            id: None,
            peer: person.as_ref().and_then(|person| person.addresses.first()),
            contact: person.as_ref().and_then(|person| Some(person.contact.as_ref()?.name.clone())),
            state: None,
            round: 1,
            time: offer.as_ref().map(|offer| offer.time.to_rfc3339()),
            location: Some(plan.place.as_str()).filter(|place| !place.is_empty()),
            notes: offer.as_ref().map_or(&plan.wishes, |offer| &offer.notes),
            time_words: &plan.time_words,
            missing,
        };
        self.console.result(json, || reading(plan, person.as_ref(), offer.as_ref()))
    }

    /// Returns what the user has confirmed, and whether a clash is thereby allowed.
    fn settle_by_asking(&self, plan: &mut Plan, force: bool) -> Result<(Person, Offer, bool)> {
        loop {
            if plan.people.is_empty() {
                plan.people = vec![self.ask_for(key!("negotiation.ask.person"))?];
            }
            let person = self.invitee(plan)?;
            let mut offer = loop {
                match self.offer_of(plan) {
                    Ok(offer) => break offer,
                    Err(error) if !plan.time_words.is_empty() => self.console.note(&error.to_string()),
                    Err(_) => {}
                }
                plan.settle(meetings::rules::Part::Time);
                plan.time_words = self.ask_for(key!("negotiation.ask.time"))?;
            };
            if plan.place.is_empty() {
                plan.place = self.ask_for(key!("negotiation.ask.place"))?;
                offer.place.clone_from(&plan.place);
            }
            let clashes = self.clash_lines(&offer)?;
            self.console.note(&[reading(plan, Some(&person), Some(&offer)), clashes.clone()].concat().join("\n"));
            if self.console.confirm(&tr!("cli.send_it"), force || clashes.is_empty())? {
                // A clash that has come up while the question was open is not one that the user has allowed.
                if force || self.clash_lines(&offer)?.iter().all(|clash| clashes.contains(clash)) {
                    return Ok((person, offer, force || !clashes.is_empty()));
                }
                continue;
            }
            match text::fold(&self.console.ask(&tr!("negotiation.ask.correction"))?).as_str() {
                "1" => plan.people.clear(),
                "2" => plan.time_words.clear(),
                "3" => plan.place.clear(),
                "4" => plan.wishes = self.console.ask(&tr!("negotiation.ask.notes"))?,
                _ => return Err(Error::failed(phrase!("cli.cancelled"))),
            }
        }
    }

    /// An empty answer gives up.
    fn ask_for(&self, key: Key) -> Result<String> {
        let answer = self.console.ask(&tr!(key))?;
        if answer.is_empty() { Err(Error::failed(phrase!("cli.cancelled"))) } else { Ok(answer) }
    }

    fn clash_lines(&self, offer: &Offer) -> Result<Vec<String>> {
        let clashes = meetings::clashes(&self.cx, offer.time, offer.minutes, Occasion::New)?;
        Ok(clashes.iter().map(|busy| tr!("negotiation.clashes_with", title = text::inert_line(&busy.title))).collect())
    }
}

/// How the sentence was read, a field a line.
fn reading(plan: &Plan, person: Option<&Person>, offer: Option<&Offer>) -> Vec<String> {
    let said = |words: &str| if words.is_empty() { tr!("negotiation.field.missing") } else { words.to_owned() };
    let time = offer.map(|offer| tr!("negotiation.field.read_from", time = show(&offer.time), words = plan.time_words));
    let notes = offer.map_or(&plan.wishes, |offer| &offer.notes);
    let fields = [
        (key!("negotiation.field.person"), person.map_or_else(|| said(&plan.people.join(", ")), Person::name)),
        (key!("negotiation.field.time"), time.unwrap_or_else(|| said(&plan.time_words))),
        (key!("negotiation.field.place"), said(&plan.place)),
        (key!("negotiation.field.notes"), notes.clone()),
    ];
    text::columns(
        fields
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(key, value)| vec![format!("  {}", tr!(key)), value]),
    )
}
