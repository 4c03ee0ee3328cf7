//! Writing a conversation to a file, as Markdown for people or as JSON Lines for programs.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::Labels;
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::Message;
use crate::private_file::Draft;
use crate::profile::Context;
use crate::{messaging, private_file, text, threads};

pub struct Exported {
    pub file: PathBuf,
    pub messages: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Markdown,
    JsonLines,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("md" | "markdown") => Ok(Self::Markdown),
            Some("jsonl" | "ndjson") => Ok(Self::JsonLines),
            _ => Err(Error::usage(phrase!("messages.export_format", path = path.display()))),
        }
    }
}

/// The format is that of the name's extension. The file is private, and appears only once it is whole.
pub fn export_history(cx: &Context, party: &Party, path: &Path, overwrite: bool) -> Result<Exported> {
    let format = Format::of(path)?;
    if !overwrite && path.symlink_metadata().is_ok() {
        return Err(Error::failed(phrase!("messages.export_is_there", path = path.display())));
    }
    let folder = private_file::folder_of(path);
    folder.metadata().map_err(Error::at(folder))?;
    let draft = Draft::new(path).map_err(Error::at(path))?;
    let mut out = BufWriter::new(draft.file());
    if format == Format::Markdown {
        writeln!(out, "# {}", escaped(&party.name())).map_err(Error::at(path))?;
    }
    let mut labels = Labels::new(cx);
    let mut messages = 0;
    messaging::history(cx, party, None, &mut |batch| {
        for message in batch {
            let entry = match format {
                Format::Markdown => markdown(cx, &mut labels, message)?,
                Format::JsonLines => text::inert_json(serde_json::to_string(&messaging::view_in(cx, message))?),
            };
            writeln!(out, "{entry}").map_err(Error::at(path))?;
        }
        messages += batch.len();
        Ok(())
    })?;
    out.flush().map_err(Error::at(path))?;
    drop(out);
    draft.publish(overwrite).map_err(Error::at(path))?;
    Ok(Exported { file: path.to_owned(), messages })
}

/// A heading with any notice, the words as a quotation that they cannot leave, and a list of what else there is to say.
fn markdown(cx: &Context, labels: &mut Labels, message: &Message) -> Result<String> {
    let at = message.at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M");
    let mut about = vec![at.to_string()];
    about.extend(threads::of_message(cx, message)?.map(|thread| format!("# {}", text::inert_line(thread.title()))));
    about.extend(message.protection.caution());
    about.extend(Labels::marks(message));
    about.extend(Labels::delivery(&message.delivery));
    let mut entry = format!("\n**{}** · {}", escaped(labels.author(message)?.trim()), escaped(&about.join(" · ")));

    let words = Labels::words(message);
    if Labels::is_notice(message) {
        entry += &format!(" · {}", escaped(&text::inert_line(&words)));
    } else if !words.is_empty() {
        let words = text::inert(&words);
        let mut quotation = quoted(words.lines().map(str::to_owned));
        if !is_harmless(&quotation) {
            quotation = quoted(words.lines().map(escaped));
        }
        entry += &format!("\n\n{quotation}");
    }
    let notes = labels.notes(message)?;
    if !notes.is_empty() {
        let items: Vec<_> = notes.iter().map(|note| format!("- {}", escaped(note))).collect();
        entry += &format!("\n\n{}", items.join("\n"));
    }
    Ok(entry)
}

fn quoted(lines: impl Iterator<Item = String>) -> String {
    // Two spaces keep a line break.
    lines.map(|line| format!("> {line}")).collect::<Vec<_>>().join("  \n")
}

/// Whether Markdown holds no HTML, link or picture, and defines no link for another message to use.
fn is_harmless(markdown: &str) -> bool {
    let is_active = |event: Event| {
        matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Image { .. }))
    };
    // Readers with and without tables find code in different places.
    let is_active_with = |options| Parser::new_ext(markdown, options).any(is_active);
    !markdown.contains("]:") && !is_active_with(Options::empty()) && !is_active_with(Options::ENABLE_TABLES)
}

/// Text that a Markdown reader shows as it is, with no HTML, link or picture in it.
fn escaped(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '#' | '|' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
