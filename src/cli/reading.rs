//! `check` and `listen`: mail counts as read only once the consumer has taken it.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Cli;
use super::console::json_text;
use super::consumer::{Consumer, Uptake};
use super::message_lines::Listing;
use crate::api::{Caller, MessageView};
use crate::error::{Error, Result};
use crate::meetings::{move_of, polls};
use crate::messaging::model::Message;
use crate::messaging::{Link, Mail, MailCursor, ReadMark, Reader};
use crate::{client, contacts, directory, files, meetings, messaging, search};

/// Storing a position waits for the disk, so a consumer that keeps up has it stored this often, and at the end.
const BETWEEN_ACKNOWLEDGEMENTS: Duration = Duration::from_millis(100);
/// How soon `listen` notices, with no mail to print, that its consumer has gone.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Reading {
    #[arg(long, value_name = "NAME")]
    pub reader: Option<String>,
}

#[derive(clap::Args)]
pub struct Check {
    #[arg(long)]
    silent_if_empty: bool,
    #[arg(long)]
    peek: bool,
    #[command(flatten)]
    reading: Reading,
}

/// A message, with what it refers to.
#[derive(Serialize)]
struct PrintedMail {
    #[serde(flatten)]
    message: MessageView,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<Vec<search::HitView>>,
}

/// How many messages were printed, and what became of the last.
struct Printed {
    count: usize,
    uptake: Uptake,
}

impl Cli {
    pub(super) fn check(&self, check: &Check) -> Result<()> {
        let reader = Reader::of(&self.cx, check.reading.reader.as_deref())?;
        self.cx.identity()?;
        let exchanged = self.moving_files(|progress| {
            files::exchange_mail(&self.cx, progress)?;
            directory::keep_listed_once(&self.cx);
            Ok(())
        });
        // What is already stored is shown even when the server cannot be reached.
        let silent_if_empty = check.silent_if_empty || exchanged.is_err();
        let Printed { count, uptake } = self.print_waiting_mail(reader, check.peek, silent_if_empty)?;
        if count > 0
            && exchanged.is_ok()
            && let Err(error) = self.with_server(|| messaging::send_read_receipts(&self.cx))
        {
            tracing::warn!(%error, "read receipts wait in the outbox");
        }
        match uptake {
            Uptake::Taken => {}
            Uptake::Waiting => self.console.warn(&tr!("readers.not_taken")),
            Uptake::Lost => return Err(Error::failed(phrase!("readers.consumer_gone"))),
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
        let reader = Reader::of(&self.cx, reading.reader.as_deref())?;
        let _hub = self.prepare_server()?;
        let (wake, woken) = std::sync::mpsc::sync_channel(1);
        let mut warned = messaging::last_event(&self.cx)?;
        let console = self.console;
        // A full channel already holds a wake-up.
        let wake = move || _ = wake.try_send(());
        // Moving everybody's mail is the client's own work, whoever listens.
        let client = self.cx.acting_as(Caller::USER);
        let _tasks = client::start_background_tasks(&client, wake, move |words| console.warn(&words))?;
        let _names = contacts::watch_names(&client)?;
        self.console.note(&tr!("cli.listening"));
        let mut consumer = Consumer::paced();
        let only_one = reader.lock(&self.cx)?;
        let mut cursor = MailCursor::open(&self.cx, reader)?;
        let mut uptake = self.print_one_by_one(&mut cursor, &mut consumer, Consumer::wait)?.uptake;
        drop(only_one);
        let mut link = Link::Online;
        while uptake == Uptake::Taken && !consumer.is_gone() {
            match woken.recv_timeout(BETWEEN_LOOKS) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(Error::failed(link.reason().unwrap_or_default())),
            }
            uptake = self.print_one_by_one(&mut cursor, &mut consumer, Consumer::wait)?.uptake;
            self.show_warnings_after(&mut warned)?;
            if messaging::link(&self.cx) == Link::KeyRefused {
                return Err(Error::failed(Link::KeyRefused.reason().unwrap_or_default()));
            }
            self.show_link_change(&mut link);
        }
        Ok(())
    }

    /// Says so when the connection to the server is no longer as `shown`.
    pub(super) fn show_link_change(&self, shown: &mut Link) {
        let now = messaging::link(&self.cx);
        if now != Link::Connecting && std::mem::discriminant(&now) != std::mem::discriminant(shown) {
            self.console.note(&now.reason().unwrap_or_else(|| tr!("cli.back_online")));
            *shown = now;
        }
    }

    fn print_waiting_mail(&self, reader: Reader, peek: bool, silent_if_empty: bool) -> Result<Printed> {
        let _only_one = reader.lock(&self.cx)?;
        let mut cursor = MailCursor::open(&self.cx, reader)?;
        if peek {
            let count = self.print_at_once(&mut cursor, peek, silent_if_empty)?.len();
            return Ok(Printed { count, uptake: Uptake::Taken });
        }
        let mut consumer = Consumer::paced();
        if !self.console.json {
            return self.print_one_by_one(&mut cursor, &mut consumer, Consumer::wait_unless_idle);
        }
        // Part of a JSON list is of no use, so all of it is taken or none.
        let marks = self.print_at_once(&mut cursor, peek, silent_if_empty)?;
        let uptake = if marks.is_empty() { Uptake::Taken } else { consumer.wait_unless_idle() };
        if uptake == Uptake::Taken {
            cursor.acknowledge(&marks)?;
        }
        Ok(Printed { count: marks.len(), uptake })
    }

    /// Prints all that waits, as one list for `--json`, and counts none of it as read.
    fn print_at_once(&self, cursor: &mut MailCursor, peek: bool, silent_if_empty: bool) -> Result<Vec<ReadMark>> {
        let mut marks = Vec::new();
        // The last batch goes out with the list's end, so that the last write is not a short one.
        let mut unwritten = String::new();
        loop {
            let (batch_marks, mut messages) = split(cursor.next_batch()?);
            if messages.is_empty() {
                break;
            }
            self.console.write(&std::mem::take(&mut unwritten))?;
            if peek {
                // No position will tell that these offers have been seen.
                meetings::note_moves_shown(&self.cx, &messages.iter().filter_map(move_of).collect::<Vec<_>>());
                polls::note_decisions_shown(&self.cx, messages.iter().filter_map(polls::decided_by));
            } else {
                // Nothing is acknowledged by halves, so a late message can take its place among the others.
                messages.sort_by_key(|message| message.position);
            }
            for (number, text) in self.mail_texts(&messages)?.iter().enumerate() {
                if self.console.json {
                    unwritten.push(if marks.len() + number == 0 { '[' } else { ',' });
                    unwritten += text.trim_end();
                } else {
                    unwritten += text;
                }
            }
            marks.extend(batch_marks);
        }
        if self.console.json && !marks.is_empty() {
            unwritten += "]\n";
        } else if self.console.json && !silent_if_empty {
            unwritten += "[]\n";
        }
        self.console.write(&unwritten)?;
        Ok(marks)
    }

    /// Prints a message only once the one before has been taken, since a consumer such as `head -1` takes all that
    /// the pipe holds and drops the rest. One that takes nothing within `wait` gets the rest without that.
    fn print_one_by_one(
        &self,
        cursor: &mut MailCursor,
        consumer: &mut Consumer,
        wait: fn(&mut Consumer) -> Uptake,
    ) -> Result<Printed> {
        let mut printed = Printed { count: 0, uptake: Uptake::Taken };
        loop {
            let (marks, messages) = split(cursor.next_batch()?);
            if messages.is_empty() {
                return Ok(printed);
            }
            let mut taken = Vec::new();
            let mut acknowledged_at = Instant::now();
            for (mark, text) in marks.into_iter().zip(self.mail_texts(&messages)?) {
                if let Err(error) = self.console.write(&text) {
                    cursor.acknowledge(&taken)?;
                    return if consumer.is_gone() {
                        Ok(Printed { uptake: Uptake::Lost, ..printed })
                    } else {
                        Err(error)
                    };
                }
                printed.count += 1;
                if printed.uptake == Uptake::Taken {
                    printed.uptake = wait(consumer);
                }
                match printed.uptake {
                    Uptake::Taken => taken.push(mark),
                    Uptake::Waiting => {}
                    Uptake::Lost => return cursor.acknowledge(&taken).map(|()| printed),
                }
                if acknowledged_at.elapsed() > BETWEEN_ACKNOWLEDGEMENTS {
                    cursor.acknowledge(&std::mem::take(&mut taken))?;
                    acknowledged_at = Instant::now();
                }
            }
            cursor.acknowledge(&taken)?;
        }
    }

    /// Each message as it is printed, with its newline.
    fn mail_texts(&self, messages: &[Message]) -> Result<Vec<String>> {
        if !self.console.json {
            return self.message_texts(messages, Listing::Mail);
        }
        let contexts = search::contexts_of(&self.cx, messages);
        let line = |message: &Message| {
            let context = contexts.get(&message.position).map(|hits| hits.iter().map(search::HitView::from).collect());
            Ok(json_text(&PrintedMail { message: messaging::view_in(&self.cx, message), context })? + "\n")
        };
        messages.iter().map(line).collect()
    }
}

fn split(batch: Vec<Mail>) -> (Vec<ReadMark>, Vec<Message>) {
    batch.into_iter().map(|mail| (mail.read_mark(), mail.message)).unzip()
}
