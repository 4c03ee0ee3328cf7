//! `pending`: names that keep coming up.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Cli;
use crate::contacts::PendingName;
use crate::contacts::ops::names::{PendingAlias, PendingApprove, PendingList, PendingReject};
use crate::error::{Error, Result};
use crate::language::names;
use crate::ops::Limit;
use crate::text::Encoding;
use crate::{contacts, text};

const MAX_MEGABYTES: u64 = 8;
const MAX_REPORTS: usize = 10;

#[derive(clap::Subcommand)]
pub enum PendingAction {
    Approve {
        #[arg(required = true)]
        name: Vec<String>,
    },
    Alias {
        name: String,
        #[arg(required = true)]
        who: Vec<String>,
    },
    Reject {
        #[arg(required = true)]
        name: Vec<String>,
    },
    Scan {
        file: PathBuf,
        #[arg(long)]
        dry_run: bool,
        #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
        encoding: Option<&'static Encoding>,
    },
}

#[derive(Serialize)]
struct Rejected<'a> {
    name: &'a str,
    ignored: bool,
}

/// A stray null character does not spoil a text.
fn is_binary(words: &str) -> bool {
    words.matches('\0').count() > 1 + words.len() / 1_000
}

impl Cli {
    pub(super) fn pending(&self, action: Option<PendingAction>) -> Result<()> {
        match action {
            None => self.list_pending(),
            Some(PendingAction::Approve { name }) => {
                contacts::catch_up_on_names(&self.cx)?;
                self.answer(PendingApprove { name: name.join(" ") }, |contact| {
                    vec![tr!("names.added", name = contact.name)]
                })
            }
            Some(PendingAction::Alias { name, who }) => {
                contacts::catch_up_on_names(&self.cx)?;
                self.answer(PendingAlias { name: name.clone(), who: who.join(" ") }, |contact| {
                    vec![tr!("names.aliased", alias = name, name = contact.name)]
                })
            }
            Some(PendingAction::Reject { name }) => {
                contacts::catch_up_on_names(&self.cx)?;
                let name = self.perform(PendingReject { name: name.join(" ") })?.name;
                self.console.result(|| Rejected { name: &name, ignored: true }, || [tr!("names.ignored", name = name)])
            }
            Some(PendingAction::Scan { file, dry_run, encoding }) => {
                self.scan(&self.read_text(&file, encoding)?, dry_run)
            }
        }
    }

    fn list_pending(&self) -> Result<()> {
        let pending = self.perform(PendingList { offset: None, limit: Some(Limit::All) })?;
        if !contacts::is_discovering_names(&self.cx) {
            self.console.warn(&tr!("names.off"));
        }
        let row = |it: &PendingName| {
            vec![it.name.clone(), format!("×{}", it.count), it.quotes.last().cloned().unwrap_or_default()]
        };
        self.console.list(&pending.items, PendingName::clone, row, &tr!("names.none"))
    }

    fn scan(&self, words: &str, dry_run: bool) -> Result<()> {
        if !dry_run && !contacts::is_discovering_names(&self.cx) {
            return Err(Error::failed(phrase!("names.off")));
        }
        let scan = names::Scan::of(words.lines());
        if !dry_run {
            contacts::count_names_in(&self.cx, &scan)?;
        }
        let found = scan.names();
        self.console.result(|| &found, || found.iter().map(|names| names.join(", ")))
    }

    fn read_text(&self, path: &Path, named: Option<&'static Encoding>) -> Result<String> {
        let mut bytes = Vec::new();
        let most = MAX_MEGABYTES << 20;
        let file = std::fs::File::open(path).map_err(Error::at(path))?;
        let length = file.take(most + 1).read_to_end(&mut bytes).map_err(Error::at(path))?;
        if length as u64 > most {
            return Err(Error::failed(phrase!("names.too_large", path = path.display(), most = MAX_MEGABYTES)));
        }
        let decoded = text::decode_export(&bytes, named);
        if is_binary(&decoded.text) {
            return Err(Error::failed(phrase!("names.not_text", path = path.display())));
        }
        let encoding = text::unusual_encoding(decoded.encoding);
        self.console.warn_if(encoding.map(|encoding| tr!("encoding.read_as", encoding = encoding)));
        let words = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
        if decoded.damage().is_some() {
            self.report_damage(&words, decoded.encoding);
        }
        Ok(words)
    }

    fn report_damage(&self, words: &str, encoding: &'static Encoding) {
        let mut damaged = (1..).zip(words.lines()).filter(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER));
        for (number, _) in damaged.by_ref().take(MAX_REPORTS) {
            self.console.warn(&tr!("names.damaged", line = number, encoding = encoding.name()));
        }
        let more = damaged.count();
        self.console.warn_if((more > 0).then(|| tr!("names.more_damaged", count = more)));
    }
}
