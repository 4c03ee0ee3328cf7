//! Opening a page of mail. It is most of the work of catching up, so it is done before the database is locked.

use super::keyring;
use super::sealing::{Opened, Opener, Secrets, Unopened};
use super::wire::{Fragment, Packet};
use crate::error::Result;
use crate::oceanbus::Mail;
use crate::profile::Context;
use crate::time::Time;

/// Fewer are opened sooner than a thread starts.
const MAIL_FOR_A_THREAD: usize = 32;

/// What one piece of mail has turned out to be.
pub enum Contents {
    Bare,
    Hello(String),
    Fragment(Fragment),
    Envelope(std::result::Result<Opened, Unopened>),
}

pub struct OpenedPage {
    pub secrets: Secrets,
    /// One for each piece of mail.
    pub contents: Vec<Contents>,
}

pub fn open_page(cx: &Context, mail: &[Mail]) -> Result<OpenedPage> {
    let secrets = keyring::secrets(cx)?;
    let now = chrono::Utc::now();
    let open = |mail| open_each(&secrets, mail, now);
    if mail.len() <= MAIL_FOR_A_THREAD {
        return Ok(OpenedPage { contents: open(mail), secrets });
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let shares = mail.chunks(mail.len().div_ceil(cores).max(MAIL_FOR_A_THREAD));
    let contents = std::thread::scope(|scope| {
        let workers: Vec<_> = shares.map(|share| scope.spawn(move || open(share))).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|opened| opened.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    Ok(OpenedPage { secrets, contents })
}

fn open_each(secrets: &Secrets, mail: &[Mail], now: Time) -> Vec<Contents> {
    let mut opener = Opener::new(secrets, now);
    let open = |mail: &Mail| match Packet::read(&mail.content) {
        Packet::Bare => Contents::Bare,
        Packet::Hello(to) => Contents::Hello(to),
        Packet::Fragment(fragment) => Contents::Fragment(fragment),
        Packet::Envelope(envelope) => Contents::Envelope(opener.open(&mail.from, &envelope)),
        Packet::Damaged => Contents::Envelope(Err(Unopened::Damaged)),
    };
    mail.iter().map(open).collect()
}
