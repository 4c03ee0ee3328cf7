//! `send`, `check`, `listen` and `history`.

use serde::Serialize;
use serde_json::Value;

use super::Cli;
use super::console::json_text;
use super::message_lines::Listing;
use crate::api::MessageView;
use crate::error::{Error, ErrorCode, Result, in_words};
use crate::meetings::{move_of, polls};
use crate::messaging::claims::{self, ops::ProtocolsSend};
use crate::messaging::encryption::Security;
use crate::messaging::model::{Delivery, Message, content};
use crate::messaging::{Link, Reader, encryption};
use crate::profile::Person;
use crate::threads::Route;
use crate::{client, contacts, directory, files, meetings, messaging, search, text, threads};

/// Text up to this long is printed back when it cannot be queued. Longer text goes to a file.
const LONGEST_ECHO: usize = 2_000;

/// A message, with what it refers to if it is new mail.
#[derive(Serialize)]
struct Mail {
    #[serde(flatten)]
    message: MessageView,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<Vec<search::HitView>>,
}

/// A batch as JSON, one message at a time, so that it is never all in memory in that form.
type JsonTexts<'a> = Box<dyn Iterator<Item = Result<String>> + 'a>;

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
}

#[derive(clap::Args)]
pub struct Reading {
    #[arg(long, value_name = "NAME")]
    reader: Option<String>,
}

#[derive(clap::Args)]
pub struct Check {
    #[arg(long)]
    silent_if_empty: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
pub struct History {
    #[arg(id = "party", value_name = "WHO")]
    who: String,
    #[arg(long, value_name = "N", default_value_t = 50, conflicts_with = "all")]
    limit: usize,
    #[arg(long)]
    all: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "limit")]
    export: Option<std::path::PathBuf>,
    #[arg(long, requires = "export")]
    force: bool,
}

impl Reading {
    fn reader(&self) -> Result<Reader> {
        match &self.reader {
            Some(name) if name.trim().is_empty() || name.chars().count() > 100 => {
                Err(Error::usage(phrase!("cli.bad_reader")))
            }
            name => Ok(name.clone().map_or(Reader::User, Reader::Named)),
        }
    }
}

impl Cli {
    pub(super) fn send(&self, send: &Send) -> Result<()> {
        let text = self.console.text(&send.text)?;
        let (party, message) = self.keeping(&text, || {
            self.cx.identity()?;
            let party = self.party(&send.who)?;
            let answered = send.reply_to.as_deref().map(|id| messaging::find_message(&self.cx, id)).transpose()?;
            if let Some(person) = party.person() {
                let with_file = send.file.as_ref().map(|path| format!("[{}] {text}", path.display()));
                self.preview_first_message(person, with_file.as_ref().unwrap_or(&text))?;
            }
            let message = match &send.protocol {
                Some(protocol) => {
                    let structured: Value = serde_json::from_str(&text)
                        .map_err(|cause| Error::usage(phrase!("cli.protocol_json", cause = in_words(&cause))))?;
                    if claims::is_ours(protocol) {
                        messaging::send_raw(&self.cx, &party, &content::write_protocol(protocol, &structured))?
                    } else {
                        self.perform(ProtocolsSend { to: party.who(), protocol: protocol.clone(), structured })?.message
                    }
                }
                None if send.raw => messaging::send_raw(&self.cx, &party, &text)?,
                None => {
                    let route = if send.no_thread { Route::OutsideThreads } else { Route::LatestThread };
                    let outgoing = threads::Outgoing {
                        text: &text,
                        route,
                        reply_to: answered.map(|message| message.position),
                        sender_name: send.from.as_deref(),
                        ..Default::default()
                    };
                    match &send.file {
                        Some(path) => self.attach(&party, path, outgoing)?,
                        None => threads::send(&self.cx, &party, outgoing)?,
                    }
                }
            };
            Ok((party, message))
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

    pub(super) fn check(&self, check: &Check) -> Result<()> {
        let reader = check.reading.reader()?;
        self.cx.identity()?;
        let exchanged = self.moving_files(|progress| {
            files::exchange_mail(&self.cx, progress)?;
            directory::keep_listed_once(&self.cx);
            Ok(())
        });
        // What is already stored is shown even when the server cannot be reached.
        let count = self.print_messages(check.silent_if_empty || exchanged.is_err(), Listing::Mail, |show| {
            messaging::read_mail(&self.cx, &reader, show)?;
            Ok(())
        })?;
        if count > 0
            && exchanged.is_ok()
            && let Err(error) = self.with_server(|| messaging::send_read_receipts(&self.cx))
        {
            tracing::warn!(%error, "read receipts wait in the outbox");
        }
        let unsent = messaging::count_unsent(&self.cx)?;
        if unsent > 0 {
            self.console.warn(&tr!("cli.unsent_waiting", count = unsent));
        }
        exchanged?;
        if count == 0 && !check.silent_if_empty && !self.console.json {
            self.console.note(&tr!("cli.no_new_messages"));
        }
        Ok(())
    }

    pub(super) fn listen(&self, reading: &Reading) -> Result<()> {
        let reader = reading.reader()?;
        let mut show = |messages: &[Message]| {
            if !self.console.json {
                return self.console.lines(self.message_lines(messages, Listing::Mail)?);
            }
            let mut lines = String::new();
            for json in self.mail_json(messages) {
                lines += &json?;
                lines.push('\n');
            }
            self.console.write(&lines)
        };
        let _hub = self.prepare_server()?;
        let (wake, woken) = std::sync::mpsc::sync_channel(1);
        let mut warned = messaging::last_event(&self.cx)?;
        let console = self.console;
        // A full channel already holds a wake-up.
        let wake = move || _ = wake.try_send(());
        let _tasks = client::start_background_tasks(&self.cx, wake, move |words| console.warn(&words))?;
        let _names = contacts::watch_names(&self.cx)?;
        self.console.note(&tr!("cli.listening"));
        let mut position = messaging::read_mail(&self.cx, &reader, &mut show)?;
        let mut link = Link::Online;
        for () in woken {
            position = messaging::follow_mail(&self.cx, &reader, position, &mut show)?;
            self.show_warnings_after(&mut warned)?;
            if messaging::link(&self.cx) == Link::KeyRefused {
                return Err(Error::failed(Link::KeyRefused.reason().unwrap_or_default()));
            }
            self.show_link_change(&mut link);
        }
        Err(Error::failed(link.reason().unwrap_or_default()))
    }

    /// Says so when the connection to the server is no longer as `shown`.
    pub(super) fn show_link_change(&self, shown: &mut Link) {
        let now = messaging::link(&self.cx);
        if now != Link::Connecting && std::mem::discriminant(&now) != std::mem::discriminant(shown) {
            self.console.note(&now.reason().unwrap_or_else(|| tr!("cli.back_online")));
            *shown = now;
        }
    }

    pub(super) fn history(&self, history: &History) -> Result<()> {
        self.cx.identity()?;
        let party = self.known_party(&history.who)?;
        if let Some(file) = &history.export {
            return self.export_history(&party, file, history.force);
        }
        let count = (!history.all).then_some(history.limit);
        let printed = self.print_messages(false, Listing::OneConversation, |show| {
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
        silent_if_empty: bool,
        listing: Listing,
        source: impl FnOnce(&mut dyn FnMut(&[Message]) -> Result<()>) -> Result<()>,
    ) -> Result<usize> {
        let mut count = 0;
        let outcome = source(&mut |messages| {
            let numbers = count..;
            count += messages.len();
            if !self.console.json {
                return self.console.lines(self.message_lines(messages, listing)?);
            }
            let mut printed = String::new();
            let texts = match listing {
                Listing::Mail => self.mail_json(messages),
                Listing::OneConversation => self.history_json(messages),
            };
            for (json, number) in texts.zip(numbers) {
                printed.push(if number == 0 { '[' } else { ',' });
                printed += &json?;
            }
            self.console.write(&printed)
        });
        if self.console.json && (count > 0 || (!silent_if_empty && outcome.is_ok())) {
            self.console.write(if count == 0 { "[]\n" } else { "]\n" })?;
        }
        outcome?;
        Ok(count)
    }

    fn history_json<'a>(&'a self, messages: &'a [Message]) -> JsonTexts<'a> {
        Box::new(messages.iter().map(|message| json_text(&messaging::view_in(&self.cx, message))))
    }

    /// New mail also carries what it refers to.
    fn mail_json<'a>(&'a self, messages: &'a [Message]) -> JsonTexts<'a> {
        let contexts = search::contexts_of(&self.cx, messages);
        Box::new(messages.iter().map(move |message| {
            let context = contexts.get(&message.position).map(|hits| hits.iter().map(search::HitView::from).collect());
            json_text(&Mail { message: messaging::view_in(&self.cx, message), context })
        }))
    }
}
