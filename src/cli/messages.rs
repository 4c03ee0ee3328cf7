//! `send` and `history`.

use serde::Serialize;
use serde_json::{Value, json};

use super::Cli;
use super::console::json_text;
use super::message_lines::Listing;
use crate::error::{Error, ErrorCode, Result, in_words};
use crate::meetings::{move_of, polls};
use crate::messaging::claims::{self, ops::ProtocolsSend};
use crate::messaging::encryption::Security;
use crate::messaging::model::{Delivery, Message, content};
use crate::messaging::{Party, encryption};
use crate::profile::{Context, Person};
use crate::threads::Route;
use crate::{files, meetings, messaging, ops, text, threads};

/// Text up to this long is printed back when it cannot be queued. Longer text goes to a file.
const LONGEST_ECHO: usize = 2_000;

#[derive(clap::Args)]
pub struct Send {
    #[arg(id = "party", value_name = "WHO")]
    who: String,
    #[arg(required_unless_present = "file")]
    text: Vec<String>,
    #[arg(long, value_name = "PATH", conflicts_with_all = ["raw", "protocol"])]
    file: Option<std::path::PathBuf>,
    #[arg(long)]
    no_thread: bool,
    #[arg(long, value_name = "ID", conflicts_with_all = ["no_thread", "raw", "protocol"])]
    reply_to: Option<String>,
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    #[arg(long)]
    raw: bool,
    #[arg(long, value_name = "NAME")]
    protocol: Option<String>,
    #[arg(long, value_name = "KEY")]
    key: Option<String>,
}

#[derive(clap::Args)]
pub struct History {
    #[arg(id = "party", value_name = "WHO", required_unless_present = "around")]
    who: Option<String>,
    #[arg(long, value_name = "ID", conflicts_with_all = ["all", "export"])]
    around: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 50, conflicts_with = "all")]
    #[arg(default_value_if("around", clap::builder::ArgPredicate::IsPresent, "11"))]
    limit: usize,
    #[arg(long)]
    all: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "limit")]
    pub(super) export: Option<std::path::PathBuf>,
    #[arg(long, requires = "export")]
    force: bool,
}

impl Cli {
    pub(super) fn send(&self, send: &Send) -> Result<()> {
        let text = self.console.text(&send.text)?;
        let (party, message) = self.keeping(&text, || {
            self.cx.identity()?;
            let party = self.party(&send.who)?;
            if let Some(person) = party.person() {
                let with_file = send.file.as_ref().map(|path| format!("[{}] {text}", path.display()));
                self.preview_first_message(person, with_file.as_ref().unwrap_or(&text))?;
            }
            let Send { file, no_thread, reply_to, from, raw, protocol, .. } = send;
            let request = json!([party.who(), text, file, no_thread, reply_to, from, raw, protocol]);
            let is_the_same = |it: &Message| it.text == text && party.conversations().contains(&it.conversation);
            let queue = |cx: &Context| self.queue(cx, send, &party, &text);
            let message = self.queue_once(send.key.as_deref(), &request, queue, is_the_same)?;
            Ok((party, message.ok_or_else(|| Error::failed(phrase!("readers.repeated_and_gone")))?))
        })?;
        let mut sent = tr!("cli.sent", name = party.name());
        if let Some(thread) = threads::of_message(&self.cx, &message)? {
            let subject = text::inert_line(thread.title());
            let id = &thread.id;
            sent = tr!("cli.sent_in_thread", name = party.name(), subject = subject, id = text::inert_line(&id.0));
            if self.console.json && send.reply_to.is_none() {
                self.console.note(&tr!("cli.in_thread", subject = subject));
            }
        }
        let person = party.person().cloned().unwrap_or_else(Person::nobody);
        self.deliver(message, |message| messaging::view(&self.cx, &person, message), sent)
    }

    fn queue(&self, cx: &Context, send: &Send, party: &Party, text: &str) -> Result<Message> {
        if let Some(protocol) = &send.protocol {
            let structured: Value = serde_json::from_str(text)
                .map_err(|cause| Error::usage(phrase!("cli.protocol_json", cause = in_words(&cause))))?;
            if claims::is_ours(protocol) {
                return messaging::send_raw(cx, party, &content::write_protocol(protocol, &structured));
            }
            return Ok(
                ops::perform(cx, ProtocolsSend { to: party.who(), protocol: protocol.clone(), structured })?.message
            );
        }
        if send.raw {
            return messaging::send_raw(cx, party, text);
        }
        let answered = send.reply_to.as_deref().map(|id| messaging::find_message(cx, id)).transpose()?;
        let outgoing = threads::Outgoing {
            text,
            route: if send.no_thread { Route::OutsideThreads } else { Route::LatestThread },
            reply_to: answered.map(|message| message.position),
            sender_name: send.from.as_deref(),
            ..Default::default()
        };
        match &send.file {
            Some(path) => {
                self.refuse_profile_file(path)?;
                self.with_server(|| files::attach(cx, party, files::Source::Path(path.clone()), outgoing))
            }
            None => threads::send(cx, party, outgoing),
        }
    }

    /// Runs `queue`, and hands the text back to the user if that fails.
    pub(super) fn keeping<T>(&self, text: &str, queue: impl FnOnce() -> Result<T>) -> Result<T> {
        queue().map_err(|error| {
            if text.trim().is_empty() {
                return error;
            }
            if text.len() > LONGEST_ECHO {
                match messaging::keep_unsent_text(&self.cx, text) {
                    Ok(path) => return error.and(phrase!("cli.text_kept_in", path = path.display())),
                    Err(error) => tracing::warn!(%error, "unsent text could not be kept in a file"),
                }
            }
            error.and(phrase!("cli.text_kept", text = text))
        })
    }

    pub(super) fn preview_first_message(&self, person: &Person, text: &str) -> Result<()> {
        if !self.console.can_ask() || text.trim().is_empty() || !messaging::is_first_message(&self.cx, person)? {
            return Ok(());
        }
        let heading = tr!("message.first_to", name = person.name(), address = person.address()?.short());
        self.look_up_card(person.address()?);
        let security = encryption::security(&self.cx, person.address()?)?.explanation(&person.name());
        self.console.note(&format!("{heading}\n{security}\n\n{}\n", text::cut(text, LONGEST_ECHO)));
        if self.console.confirm(&tr!("cli.send_it"), true)? {
            Ok(())
        } else {
            Err(Error::failed(phrase!("cli.cancelled")))
        }
    }

    /// Tries to get a queued message out, prints the result, and turns its fate into the exit code.
    pub(super) fn deliver<J: Serialize>(
        &self,
        mut message: Message,
        json: impl FnOnce(&Message) -> J,
        sent: String,
    ) -> Result<()> {
        let peer = message.conversation.peer().cloned();
        if let Some(address) = &peer {
            self.keep_quiet_about_the_key_of(address);
        }
        // The message is stored by now, so whatever goes wrong here only means that it waits.
        let held_up =
            self.moving_files(|progress| files::deliver(&self.cx, &mut message, progress)).unwrap_or_else(Some);
        self.fail_if_cancelled(&message)?;
        self.console.result(|| json(&message), || (message.delivery == Delivery::Sent).then_some(sent))?;
        match &message.delivery {
            Delivery::Sent | Delivery::Received => Ok(()),
            Delivery::Queued => {
                let is_held =
                    peer.is_some_and(|it| encryption::security(&self.cx, &it).is_ok_and(Security::holds_outbox));
                let waiting = Error::new(
                    ErrorCode::Queued,
                    if is_held { phrase!("encryption.held") } else { phrase!("cli.queued") },
                );
                match held_up {
                    Some(reason) => Err(waiting.and(reason.to_string())),
                    None => Err(waiting),
                }
            }
            Delivery::Failed(failure) => Err(Error::failed(phrase!("cli.not_sent", reason = failure))
                .and(phrase!("cli.kept_in_outbox", id = message.id.short()))),
        }
    }

    pub(super) fn history(&self, history: &History) -> Result<()> {
        if let Some(id) = &history.around {
            return self.history_around(history.who.as_deref(), id, history.limit);
        }
        self.cx.identity()?;
        let party = self.known_party(history.who.as_deref().unwrap_or_default())?;
        if let Some(file) = &history.export {
            return self.export_history(&party, file, history.force);
        }
        let count = (!history.all).then_some(history.limit);
        let printed = self.print_messages(|show| {
            messaging::history(&self.cx, &party, count, &mut |batch| {
                show(batch)?;
                meetings::note_moves_shown(&self.cx, &batch.iter().filter_map(move_of).collect::<Vec<_>>());
                polls::note_decisions_shown(&self.cx, batch.iter().filter_map(polls::decided_by));
                Ok(())
            })
        })?;
        if printed == 0 && !self.console.json {
            self.console.note(&tr!("cli.no_history", name = party.name()));
        }
        Ok(())
    }

    /// Prints the batches that `source` hands over as one list, and returns how many messages that was.
    fn print_messages(
        &self,
        source: impl FnOnce(&mut dyn FnMut(&[Message]) -> Result<()>) -> Result<()>,
    ) -> Result<usize> {
        let mut count = 0;
        let outcome = source(&mut |messages| {
            let numbers = count..;
            count += messages.len();
            if !self.console.json {
                return self.console.lines(self.message_lines(messages, Listing::OneConversation)?);
            }
            let mut printed = String::new();
            for (message, number) in messages.iter().zip(numbers) {
                printed.push(if number == 0 { '[' } else { ',' });
                printed += &json_text(&messaging::view_in(&self.cx, message))?;
            }
            self.console.write(&printed)
        });
        if self.console.json && (count > 0 || outcome.is_ok()) {
            self.console.write(if count == 0 { "[]\n" } else { "]\n" })?;
        }
        outcome?;
        Ok(count)
    }
}
