//! A protocol for tests alone. It shows that a new one needs nothing but its own code and a line in the registry.
//!
//! A survey asks a question, and the other client votes by itself.

use serde_json::{Value, json};

use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::{Kind, Message, Note, content};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

const NAME: &str = "survey";
const WIRE_NAME: &str = "toy-survey/v1";
const SURVEY: Kind = Kind("survey");
/// While the data folder has a file of this name, the protocol's upkeep fails.
const BREAKS_UPKEEP: &str = "broken-surveys";

pub struct Surveys;

enum Step {
    Ask(String),
    Vote(String),
    Ping,
}

fn write(field: &str, text: &str) -> String {
    content::write_protocol(WIRE_NAME, &json!({ field: text }))
}

fn tell(db: &Db, text: &str) -> Result<()> {
    db.warn(text.to_owned())
}

impl Protocol for Surveys {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(WIRE_NAME)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[SURVEY]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        let (field, text) = structured.as_object()?.iter().next()?;
        let text = text.as_str()?.to_owned();
        Some(Box::new(match field.as_str() {
            "ask" => Step::Ask(text),
            "vote" => Step::Vote(text),
            "ping" => Step::Ping,
            _ => return None,
        }))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        Some(format!("{}: {}", message.note_of::<String>(NAME)?, message.text))
    }

    fn present(&self, _: &Message, _: &mut MessageView) {}

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn received(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        if message.note_of::<String>(NAME).as_deref() == Some("question") {
            messaging::post(cx, db, &messaging::correspondent(cx, message), message.peer()?, &write("vote", "yes"))?;
        }
        Ok(())
    }

    fn sent_raw(&self, _: &Context, db: &Db, _: &Message) -> Result<()> {
        tell(db, "sent raw")
    }

    fn refused(&self, _: &Context, db: &Db, _: &Message) -> Result<()> {
        tell(db, "refused")
    }

    fn retried(&self, _: &Context, db: &Db, _: &Message) -> Result<()> {
        tell(db, "retried")
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, _: &Context, db: &Db, _: &Message) -> Result<()> {
        tell(db, "discarded")
    }

    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, cx: &Context) -> Result<()> {
        if cx.folder().join(BREAKS_UPKEEP).exists() {
            return Err(Error::failed(BREAKS_UPKEEP.to_owned()));
        }
        Ok(())
    }
}

impl Body for Step {
    fn intercept(&self, _: &Context, _: &Db, _: &Arrival) -> Result<bool> {
        Ok(matches!(self, Self::Ping))
    }

    fn needs_order(&self) -> bool {
        false
    }

    fn fits_a_group(&self) -> bool {
        false
    }

    fn apply(&self, _: &Db, _: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let (what, text) = match self {
            Self::Ask(text) => ("question", text),
            Self::Vote(text) => ("vote", text),
            Self::Ping => return Ok(Vec::new()),
        };
        message.kind = SURVEY;
        message.text.clone_from(text);
        message.note = Some(Note::new(NAME, None, &what)?);
        Ok(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::testing::{history, profile, receive};
    use crate::meetings;
    use crate::meetings::wire::PROTOCOL;
    use crate::messaging::record_refusal;
    use crate::oceanbus::Failure;

    #[test]
    fn its_mail_is_stored_summarised_and_answered() {
        let (_home, cx) = profile();
        for content in [write("ping", ""), write("ask", "Lunch?"), write("nonsense", "")] {
            receive(&cx, "bob", &content);
        }
        let messages = history(&cx, "bob");
        let shown: Vec<_> = messages.iter().map(|it| (it.kind, it.summary())).collect();
        assert_eq!(
            shown,
            [(SURVEY, "question: Lunch?".into()), (SURVEY, "vote: yes".into()), (Kind::TEXT, write("nonsense", ""))]
        );
        assert_eq!(messaging::outbox(&cx).unwrap(), [messages[1].clone()]);
    }

    #[test]
    fn it_hears_what_becomes_of_its_messages() {
        let (_home, cx) = profile();
        let message =
            messaging::send_raw(&cx, &cx.person_at(&OpenId::new("bob")).into(), &write("ask", "Tea?")).unwrap();
        let refuse = |db: &Db| record_refusal(&cx, db, &db.next_rows()?[0], &Failure::Blocked);
        cx.write(refuse).unwrap();
        messaging::retry(&cx, message.position).unwrap();
        messaging::discard(&cx, message.position).unwrap();
        let heard = crate::client::warnings_after(&cx, &mut 0).unwrap();
        let heard: Vec<_> = heard.iter().filter_map(Event::warning).collect();
        assert_eq!(heard, ["sent raw", "refused", "retried", "discarded"]);
    }

    #[test]
    fn its_failing_upkeep_stops_no_other() {
        let (_home, cx) = profile();
        std::fs::write(cx.folder().join(BREAKS_UPKEEP), "").unwrap();
        let ask = json!({ "type": "proposal", "payload": { "time": "2099-01-09T14:00:00+08:00", "location": "x" } });
        receive(&cx, "bob", &content::write_protocol(PROTOCOL, &ask));
        // As if a wrong clock had expired it.
        cx.write(|db| db.run("UPDATE meetings SET state = 'expired'", [])).unwrap();
        messaging::run_maintenance(&cx);
        assert_eq!(meetings::awaiting_answer(&cx).unwrap().len(), 1);
    }
}
