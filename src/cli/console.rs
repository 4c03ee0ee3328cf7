//! Everything that a command prints or asks. Text passes through here so that none reaches the terminal live.

use std::io::{IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::arguments::Globals;
use crate::error::{Error, ErrorCode, Result, in_words};
use crate::oceanbus::api::MAX_CONTENT;
use crate::text::{self, inert_json};

/// Well past the longest message, even in UTF-16.
const LONGEST_INPUT: u64 = 4 << 20;

/// Whether anything has gone to standard output.
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct Console {
    pub json: bool,
    yes: bool,
}

impl Console {
    pub fn new(globals: &Globals) -> Self {
        Self { json: globals.json, yes: globals.yes }
    }

    /// Prints a result, as JSON or as lines for a person.
    pub fn result<J: Serialize, L: IntoIterator<Item = String>>(
        self,
        json: impl FnOnce() -> J,
        lines: impl FnOnce() -> L,
    ) -> Result<()> {
        if self.json { self.write(&format!("{}\n", json_text(&json())?)) } else { self.lines(lines()) }
    }

    /// Prints a list, with `empty` on standard error when there is nothing in it.
    pub fn list<'a, T, J: Serialize>(
        self,
        items: &'a [T],
        json: impl Fn(&'a T) -> J,
        row: impl Fn(&T) -> Vec<String>,
        empty: &str,
    ) -> Result<()> {
        if self.json {
            // One item at a time, so that a long list is never all in memory twice.
            let mut serializer = serde_json::Serializer::new(Vec::new());
            serializer.collect_seq(items.iter().map(json))?;
            return self.write(&(inert_json(String::from_utf8_lossy(&serializer.into_inner()).into_owned()) + "\n"));
        }
        if items.is_empty() {
            self.note(empty);
        }
        self.lines(text::columns(items.iter().map(row)))
    }

    pub fn lines(self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        self.write(&lines.into_iter().fold(String::new(), |all, line| all + &text::inert(&line) + "\n"))
    }

    /// For text that is already safe.
    pub fn write(self, text: &str) -> Result<()> {
        HAS_PRINTED.fetch_or(!text.is_empty(), Ordering::Relaxed);
        let mut out = std::io::stdout().lock();
        let cannot_print = |cause: std::io::Error| Error::failed(phrase!("cli.cannot_print", cause = in_words(&cause)));
        out.write_all(text.as_bytes()).map_err(cannot_print)?;
        out.flush().map_err(cannot_print)
    }

    pub fn note(self, text: &str) {
        // If standard error is closed, there is nowhere left to say so.
        let _ = writeln!(std::io::stderr(), "{}", text::inert(text));
    }

    pub fn warn(self, text: &str) {
        self.note(&tr!("cli.warning", text = text));
    }

    pub fn warn_if(self, text: Option<String>) {
        if let Some(text) = text {
            self.warn(&text);
        }
    }

    pub fn report(self, error: &Error) {
        if error.code == ErrorCode::Queued {
            self.note(&error.to_string());
        } else {
            self.note(&tr!("cli.error", text = error.to_string()));
        }
        self.report_as_json(&error.to_json());
    }

    /// With `--json`. After a result it goes to standard error, so that standard output stays what was promised.
    pub fn report_as_json(self, error: &Value) {
        if !self.json {
            return;
        }
        let line = inert_json(error.to_string()) + "\n";
        if HAS_PRINTED.load(Ordering::Relaxed) || self.write(&line).is_err() {
            // If standard error is closed, there is nowhere left to say so.
            let _ = std::io::stderr().write_all(line.as_bytes());
        }
    }

    /// Questions are asked only on a terminal, and not after `--yes`.
    pub fn can_ask(self) -> bool {
        !self.yes && std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
    }

    pub fn ask(self, question: &str) -> Result<String> {
        write!(std::io::stderr(), "{} ", text::inert(question))?;
        let mut answer = String::new();
        if std::io::stdin().read_line(&mut answer)? == 0 {
            return Err(Error::failed(phrase!("cli.cancelled")));
        }
        Ok(answer.trim().to_owned())
    }

    /// Enter alone gives the `usual` answer.
    pub fn confirm(self, question: &str, usual: bool) -> Result<bool> {
        let answer = text::fold(&self.ask(&format!("{question} {}", if usual { "[Y/n]" } else { "[y/N]" }))?);
        Ok(if answer.is_empty() { usual } else { ["y", "yes", "是", "好"].contains(&answer.as_str()) })
    }

    /// Whether the user says yes to what a command can do without: on a terminal, or elsewhere with `--yes`.
    pub fn agrees(self, question: &str) -> bool {
        // A question that gets no answer is a no.
        self.yes || (self.can_ask() && self.confirm(question, false).unwrap_or(false))
    }

    /// Has the user confirm `summary`: on a terminal by answering, and elsewhere with `--yes`.
    pub fn insist(self, summary: &str) -> Result<()> {
        self.note(summary);
        if self.yes {
            return Ok(());
        }
        if !self.can_ask() {
            return Err(Error::new(ErrorCode::NeedsYes, phrase!("trade.needs_yes")));
        }
        if !self.confirm(&tr!("trade.go_ahead"), false)? {
            return Err(Error::failed(phrase!("cli.cancelled")));
        }
        Ok(())
    }

    /// A QR code's rows, black on white whatever the terminal's colours.
    pub fn qr_code(self, rows: &[String]) -> Result<()> {
        let (on, off) = if std::io::stdout().is_terminal() { ("\x1b[38;5;16;48;5;231m", "\x1b[0m") } else { ("", "") };
        self.write(&rows.iter().fold(String::new(), |all, row| all + on + row + off + "\n"))
    }

    /// Trailing words joined, or standard input for a lone `-`.
    pub fn text(self, words: &[String]) -> Result<String> {
        if words != ["-"] {
            return Ok(words.join(" "));
        }
        let too_long = || Error::failed(phrase!("cli.input_too_long", most = MAX_CONTENT));
        Ok(standard_input(LONGEST_INPUT)?.ok_or_else(too_long)?.trim_end_matches('\n').to_owned())
    }

    /// All of standard input.
    pub fn input(self, most: usize) -> Result<String> {
        let too_large = || Error::usage(phrase!("event_commands.input_too_large", most = most >> 10));
        standard_input(most as u64 + 1)?.ok_or_else(too_large)
    }
}

/// Nothing if it reaches the limit.
fn standard_input(limit: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    if std::io::stdin().take(limit).read_to_end(&mut bytes)? as u64 == limit {
        return Ok(None);
    }
    text::decode(&bytes).map(Some).map_err(|cause| Error::failed(cause.to_string()))
}

/// JSON that keeps the original text, with whatever could steer a terminal written as an escape.
pub fn json_text(value: &impl Serialize) -> Result<String> {
    Ok(inert_json(serde_json::to_string(value)?))
}
