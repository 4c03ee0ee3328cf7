//! Sending what the form has shown, and nothing else.

use super::form::{Draft, Purpose, draft_poll};
use super::read_back;
use crate::error::{Error, Result};
use crate::meetings::polls::{self, Invitees};
use crate::meetings::{self, Answer, Booking, names};
use crate::messaging::Party;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::dialog::Note;
use crate::tui::view::View;

/// Making a group asks the server for its members' cards.
pub fn submit(app: &mut App, purpose: Purpose, draft: Draft, shown: Vec<Note>) {
    let is_new = matches!(purpose, Purpose::New { .. });
    let submitted = (purpose.clone(), draft.clone());
    app.background_first(
        move |cx| send(cx, &submitted.0, &submitted.1, &shown),
        move |app, sent| match sent {
            Err(error) => {
                app.fail_form(&error);
                read_back::show(app, purpose, draft);
            }
            Ok(party) => {
                app.dialogs.pop();
                app.reload_chats_first(move |app| {
                    let key = if party.group().is_some() { key!("offer.poll_sent") } else { key!("offer.sent") };
                    if is_new && app.view != View::Meetings {
                        app.switch_to_chat(&party);
                        app.show_tab(None);
                    }
                    app.show_toast(tr!(key, name = party.name()));
                });
            }
        },
    );
}

/// Returns to whom it went.
fn send(cx: &Context, purpose: &Purpose, draft: &Draft, shown: &[Note]) -> Result<Party> {
    let plan = draft.plan(purpose, draft.minutes()?);
    let offer = || meetings::draft_offer(cx, &plan, purpose.occasion());
    let poll = || draft_poll(cx, &plan, purpose.occasion());
    // The clock and the calendar have moved on since the last key. Only a clash that was shown is overridden.
    let force = || {
        if read_back::notes(cx, purpose, draft) != shown {
            return Err(Error::failed(phrase!("offer.reads_otherwise")));
        }
        Ok(read_back::tells_of_a_clash(shown))
    };
    let (_, message) = match purpose {
        Purpose::Counter(meeting) => meetings::answer_offer(cx, meeting, &Answer::Counter(offer()?), force()?)?,
        Purpose::Move(Booking::Negotiated(meeting)) => meetings::propose_move(cx, meeting, &offer()?, force()?)?,
        Purpose::Move(Booking::Polled(moved)) => {
            return Ok(Party::Group(polls::open_move(cx, moved, &poll()?, force()?)?.0.group));
        }
        Purpose::New { chosen } => {
            let parties = names::parties(&names::read(cx, chosen, &draft.who));
            match Invitees::of(cx, &parties.ok_or_else(|| Error::usage(phrase!("negotiation.needs_person")))?)? {
                Invitees::One(person) => meetings::propose(cx, &person, &offer()?, force()?)?,
                several => return Ok(Party::Group(polls::open(cx, &several, &poll()?, force()?)?.0.group)),
            }
        }
    };
    cx.party_of(&message.conversation)
}
