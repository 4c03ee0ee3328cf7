//! `when`: shows how a time in words is read.

use chrono::{DateTime, Local, SecondsFormat};
use clap::Args;
use serde_json::json;

use super::Cli;
use crate::error::{Error, Result};
use crate::language::when;
use crate::language::when::Options;

#[derive(Args)]
pub struct When {
    #[arg(required = true)]
    phrase: Vec<String>,
    #[arg(long, value_name = "ISO")]
    now: Option<String>,
}

impl Cli {
    pub(super) fn when(&self, arguments: &When) -> Result<()> {
        let now = match &arguments.now {
            Some(now) => {
                when::read(now, &Local::now()).map_err(|_| Error::usage(phrase!("when.bad_now", now = now)))?
            }
            None => Local::now(),
        };
        let Options::Times(times) = when::read_options(&self.console.text(&arguments.phrase)?, &now)? else {
            return self.console.result(|| json!({ "time": null, "options": [], "any": true }), || [tr!("when.any")]);
        };
        let iso = |time: &DateTime<Local>| time.to_rfc3339_opts(SecondsFormat::Secs, false);
        self.console.result(
            || json!({ "time": times.first().map(iso), "options": times.iter().map(iso).collect::<Vec<_>>() }),
            || times.iter().map(|time| format!("{}  {}", iso(time), when::show(&time.fixed_offset(), &now))),
        )
    }
}
