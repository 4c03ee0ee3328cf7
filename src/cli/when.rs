//! `when`: shows how a time in words is read.

use clap::Args;
use serde::Serialize;

use super::Cli;
use crate::error::Result;
use crate::meetings::ops::availability::WhenRead;

#[derive(Args)]
pub struct When {
    #[arg(required = true)]
    phrase: Vec<String>,
    #[arg(long, value_name = "ISO")]
    now: Option<String>,
}

/// A reading as `--json` prints it.
#[derive(Serialize)]
struct WhenOutput<'a> {
    time: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_minutes: Option<u32>,
    options: &'a [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    any: bool,
}

impl Cli {
    pub(super) fn when(&self, arguments: &When) -> Result<()> {
        let phrase = self.console.text(&arguments.phrase)?;
        let reading = self.perform(WhenRead { phrase, now: arguments.now.clone() })?;
        let any = reading.options.is_empty();
        let json = || WhenOutput {
            time: reading.time.as_deref(),
            duration_minutes: reading.duration_minutes,
            options: &reading.options,
            any,
        };
        if any {
            return self.console.result(json, || [tr!("when.any")]);
        }
        let times = reading.options.iter().zip(&reading.in_words);
        self.console.result(json, || times.map(|(time, words)| format!("{time}  {words}")))
    }
}
