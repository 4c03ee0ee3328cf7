//! Asking on a terminal for the passphrase of a backup.

use std::io::{ErrorKind, IsTerminal, Write};

use super::console::Console;
use crate::client::Passphrase;
use crate::error::{Error, Result, in_words};

pub const TRIES: u32 = 3;

/// `--yes` does not count here, because a passphrase has no answer that could be assumed.
pub fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

/// A new passphrase is typed twice, since a slip that nobody saw would lock the backup for good.
pub fn choose(console: Console) -> Result<Passphrase> {
    console.note(&tr!("passphrase.choose"));
    for _ in 0..TRIES {
        let Ok(passphrase) = Passphrase::new(&read_hidden(&tr!("passphrase.prompt"))?) else {
            console.note(&tr!("passphrase.needed_to_encrypt"));
            continue;
        };
        let repeated = Passphrase::new(&read_hidden(&tr!("passphrase.repeat"))?);
        if repeated.is_ok_and(|repeated| repeated == passphrase) {
            return Ok(passphrase);
        }
        console.note(&tr!("passphrase.differs"));
    }
    Err(Error::failed(phrase!("backup.not_made")))
}

/// The passphrase of a backup that exists. Enter alone is not a try.
pub fn ask() -> Result<Passphrase> {
    loop {
        if let Ok(passphrase) = Passphrase::new(&read_hidden(&tr!("passphrase.prompt"))?) {
            return Ok(passphrase);
        }
    }
}

fn read_hidden(prompt: &str) -> Result<String> {
    write!(std::io::stderr(), "{prompt} ")?;
    rpassword::read_password().map_err(|cause| match cause.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::Interrupted => Error::failed(phrase!("cli.cancelled")),
        _ => Error::failed(phrase!("passphrase.cannot_ask", cause = in_words(&cause))),
    })
}
