//! `recall append`: the messages of another channel, from standard input or a file.

use std::path::PathBuf;

use serde_json::Value;

use super::Cli;
use crate::error::{Error, Result, in_words};
use crate::profile::read_start;
use crate::search::ops::RecallAppend;
use crate::{search, text};

#[derive(clap::Args)]
pub struct Append {
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    channel: String,
    #[arg(long, value_name = "NAME")]
    chat: Option<String>,
}

impl Cli {
    pub(super) fn append(&self, append: &Append) -> Result<()> {
        let json = match append.file.as_ref().filter(|path| path.as_os_str() != "-") {
            None => self.console.input(search::MOST_APPENDED_BYTES)?,
            Some(path) => {
                let bytes = read_start(path, search::MOST_APPENDED_BYTES as u64 + 1)?;
                if bytes.len() > search::MOST_APPENDED_BYTES {
                    return Err(search::too_much_to_append());
                }
                text::decode(&bytes).map_err(|cause| Error::failed(cause.to_string()))?
            }
        };
        let (session_key, messages) = messages_in(&json)?;
        let Append { channel, chat, .. } = append;
        let operation =
            RecallAppend { channel: channel.clone(), chat: chat.clone(), session_key, messages, _truncated: None };
        self.answer(operation, |done| {
            let added = tr!("append.added", count = done.added, name = done.channel);
            let known = (done.known > 0).then(|| tr!("sources.known", count = done.known));
            let corrected = (done.corrected > 0).then(|| tr!("archive.corrected", count = done.corrected));
            let left_out = (done.left_out > 0).then(|| tr!("archive.left_out", count = done.left_out));
            vec![[Some(added), known, corrected, left_out].into_iter().flatten().collect::<Vec<_>>().join(" · ")]
        })
    }
}

/// Takes messages one after another, in arrays, or in results of `chat.history`, whose session it gives too.
fn messages_in(json: &str) -> Result<(Option<String>, Vec<Value>)> {
    if json.trim().is_empty() {
        return Err(Error::usage(phrase!("append.empty")));
    }
    let mut session = None;
    let mut messages = Vec::new();
    for value in serde_json::Deserializer::from_str(json).into_iter() {
        let mut value: Value =
            value.map_err(|cause| Error::usage(phrase!("append.not_json", cause = in_words(&cause))))?;
        // The gateway's whole answer.
        if let Some(result) = value.get_mut("payload").filter(|payload| payload["messages"].is_array()) {
            value = result.take();
        }
        if let Some(list) = value.get_mut("messages").filter(|list| list.is_array()).map(Value::take) {
            let chat = ["sessionKey", "chat"].iter().find_map(|field| value[field].as_str()).map(str::to_owned);
            if !messages.is_empty() && chat != session {
                return Err(Error::usage(phrase!("append.several_sessions")));
            }
            session = chat;
            value = list;
        }
        match value {
            Value::Array(list) => messages.extend(list),
            message => messages.push(message),
        }
    }
    Ok((session, messages))
}
