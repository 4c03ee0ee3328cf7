//! `verify`.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::Cli;
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::encryption::ops::{Encryption, EncryptionDecide};
use crate::messaging::encryption::{self, TrustDecision};
use crate::messaging::model::Message;
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::profile::database::StateKey;
use crate::text::inert_line;

#[derive(clap::Args)]
pub struct Verify {
    who: String,
    #[arg(long, group = "decision")]
    confirm: bool,
    #[arg(long, group = "decision")]
    accept_new_key: bool,
    #[arg(long, group = "decision")]
    allow_clear: bool,
}

impl Verify {
    pub(super) fn decision(&self) -> Option<TrustDecision> {
        let flags = [
            (self.confirm, TrustDecision::Confirm),
            (self.accept_new_key, TrustDecision::AcceptNewKey),
            (self.allow_clear, TrustDecision::AllowClear),
        ];
        flags.into_iter().find_map(|(is_given, decision)| is_given.then_some(decision))
    }
}

impl Cli {
    pub(super) fn verify(&self, verify: &Verify) -> Result<()> {
        self.cx.identity()?;
        let person = self.known_person(&verify.who)?;
        let address = person.address()?;
        self.keep_quiet_about_the_key_of(address);
        let shown = match verify.decision() {
            Some(decision) => self.decide(&person, decision)?,
            None => {
                self.look_up_card(address);
                Encryption::with(&self.cx, &person)?
            }
        };
        self.note_shown(address, &shown)?;
        self.console.result(|| &shown, || lines(&person, &shown))?;
        if shown.unconfirmed > 0 {
            self.console.warn(&tr!("encryption.unconfirmed", count = shown.unconfirmed, name = person.name()));
        }
        Ok(())
    }

    fn decide(&self, person: &Person, decision: TrustDecision) -> Result<Encryption> {
        let address = person.address()?;
        let mut now = Encryption::with(&self.cx, person)?;
        if now.safety_number.is_none() {
            self.look_up_card(address);
            now = Encryption::with(&self.cx, person)?;
        }
        // The server could swap the new key between the user's comparing it and accepting it.
        let last_shown = self.cx.read(|db| db.state(StateKey::Shown(&subject(address))))?;
        if decision == TrustDecision::AcceptNewKey && last_shown != 0 && last_shown != pending_key(&now) {
            return Err(Error::failed(phrase!("encryption.number_differs", name = person.name())));
        }
        let decided =
            self.perform(EncryptionDecide { who: person.who(), decision, safety_number: now.safety_number })?;
        if decision != TrustDecision::Confirm {
            self.send_what_is_owed();
        }
        Ok(decided)
    }

    fn note_shown(&self, address: &OpenId, shown: &Encryption) -> Result<()> {
        let subject = subject(address);
        if self.cx.read(|db| db.state(StateKey::Shown(&subject)))? == pending_key(shown) {
            return Ok(());
        }
        self.cx.write(|db| db.set_state(StateKey::Shown(&subject), pending_key(shown)))
    }

    /// For a command that says more about it than the warning would.
    pub(super) fn keep_quiet_about_the_key_of(&self, address: &OpenId) {
        self.changed_keys_told.borrow_mut().push(address.clone());
    }

    pub(super) fn warn_of_changed_keys(&self) -> Result<()> {
        let changed = self.cx.visible(encryption::changed_keys(&self.cx)?, OpenId::to_string)?;
        let told = self.changed_keys_told.replace(changed.clone());
        for address in changed.iter().filter(|address| !told.contains(address)) {
            let person = self.cx.person_reached_at(address);
            self.console.warn(&tr!("encryption.warn_changed", name = person.name(), who = inert_line(&person.who())));
        }
        Ok(())
    }

    /// Says for whose keys any of these messages wait.
    pub(super) fn explain_holds<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Result<()> {
        let recipients: BTreeSet<_> = messages.filter_map(|message| message.conversation.peer()).collect();
        for address in recipients {
            let security = encryption::security(&self.cx, address)?;
            if security.holds_outbox() {
                self.console.note(&security.advice(&self.cx.person_reached_at(address)));
            }
        }
        Ok(())
    }

    /// What is stored still answers the question if the server does not.
    pub(super) fn look_up_card(&self, address: &OpenId) {
        if let Err(error) = self.with_server(|| encryption::look_up_card(&self.cx, address)) {
            self.console.warn(&error.to_string());
        }
    }

    /// Whatever does not go now goes with the next exchange of mail.
    pub(super) fn send_what_is_owed(&self) {
        if let Err(error) = self.with_server(|| messaging::send_what_is_owed(&self.cx)) {
            tracing::warn!(%error, "the outbox still waits");
        }
    }
}

fn subject(address: &OpenId) -> String {
    format!("new_key:{address}")
}

/// Stands for the key that awaits a decision, and is 0 if none does.
fn pending_key(shown: &Encryption) -> i64 {
    let Some(number) = shown.safety_number.as_ref().filter(|_| shown.key_changed) else { return 0 };
    i64::from_be_bytes(Sha256::digest(number).first_chunk().copied().unwrap_or_default())
}

fn lines(person: &Person, shown: &Encryption) -> Vec<String> {
    let mut lines = vec![shown.security.advice(person)];
    lines.extend((shown.was_verified && shown.key_changed).then(|| tr!("encryption.was_verified")));
    if let Some(number) = &shown.safety_number {
        lines.extend([String::new(), tr!("encryption.safety_number")]);
        lines.extend(encryption::safety_number_rows(number).into_iter().map(|row| format!("  {row}")));
    }
    if shown.security == encryption::Security::Encrypted {
        lines.extend([String::new(), tr!("encryption.confirm_command", who = inert_line(&person.who()))]);
    }
    lines
}
