//! `ack` and `readers`: the positions under which programs read mail.

use super::Cli;
use super::reading::Reading;
use crate::error::Result;
use crate::messaging::readers::ops::{MailAck, ReaderView, ReadersList, ReadersRemove};
use crate::ops::Limit;
use crate::text;

#[derive(clap::Args)]
pub struct Ack {
    #[arg(value_name = "ID")]
    message: String,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Subcommand)]
pub enum ReadersAction {
    List,
    Remove { name: String },
}

impl Cli {
    pub(super) fn ack(&self, ack: Ack) -> Result<()> {
        self.cx.identity()?;
        self.answer(MailAck { id: ack.message, reader: ack.reading.reader }, |_| Vec::new())
    }

    pub(super) fn readers(&self, action: Option<ReadersAction>) -> Result<()> {
        self.cx.identity()?;
        let name = |reader: &ReaderView| text::inert_line(&reader.name).into_owned();
        match action {
            None | Some(ReadersAction::List) => {
                let page = self.perform(ReadersList { offset: None, limit: Some(Limit::All) })?;
                let row = |reader: &ReaderView| vec![name(reader), tr!("readers.waiting", count = reader.waiting)];
                self.console.list(&page.items, |reader| reader, row, &tr!("readers.none"))
            }
            Some(ReadersAction::Remove { name: typed }) => {
                self.answer(ReadersRemove { name: typed }, |reader| vec![tr!("readers.removed", name = name(reader))])
            }
        }
    }
}
