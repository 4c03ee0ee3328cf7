//! What was found, and the sources that are searched, as programs get them.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::importing::ImportedArchives;
use super::rules::{Hit, Place, SearchResults, Searched};
use super::sources::ListedSource;
use crate::formats::archive::Reading;
use crate::time::iso;

#[derive(Serialize)]
pub struct ResultsView {
    pub hits: Vec<HitView>,
    /// Where it looked, always in English.
    pub searched: Vec<String>,
}

#[derive(Serialize)]
pub struct HitView {
    pub tier: u8,
    pub source: String,
    /// One line around the best match.
    pub text: String,
    /// These count characters, which any language can use, where a [`Hit`]'s count bytes.
    pub marks: Vec<[u32; 2]>,
    pub at: Option<String>,
    pub strength: f64,
    pub weak: bool,
    pub speaker: Option<String>,
    pub peer: Option<String>,
    pub group: Option<String>,
    pub message_id: Option<String>,
    pub thread_id: Option<String>,
    pub file: Option<String>,
    pub full_text: String,
}

impl From<&SearchResults> for ResultsView {
    fn from(found: &SearchResults) -> Self {
        Self {
            hits: found.hits.iter().map(HitView::from).collect(),
            searched: found.searched.iter().map(place_name).collect(),
        }
    }
}

impl From<&Hit> for HitView {
    fn from(hit: &Hit) -> Self {
        let characters = |bytes: usize| hit.excerpt.split_at(bytes).0.chars().count() as u32;
        let (peer, group, message_id) = match &hit.place {
            Place::Message { conversation, peer, id, .. } => (
                peer.as_ref().map(ToString::to_string),
                conversation.group().map(|it| it.0.clone()),
                Some(id.0.clone()),
            ),
            Place::Passage { id } => (None, None, Some(id.to_string())),
        };
        Self {
            tier: hit.tier,
            source: hit.source.clone(),
            text: hit.excerpt.clone(),
            marks: hit.marks.iter().map(|mark| [characters(mark.start), characters(mark.end)]).collect(),
            at: hit.at.map(iso),
            strength: (f64::from(hit.strength) * 100.0).round() / 100.0,
            weak: hit.is_weak,
            speaker: hit.speaker.clone(),
            peer,
            group,
            message_id,
            thread_id: hit.thread_id.clone(),
            file: hit.file.clone(),
            full_text: hit.text.clone(),
        }
    }
}

fn place_name(place: &Searched) -> String {
    match place {
        Searched::Person(name) => format!("messages with {name}"),
        Searched::Thread(subject) => format!("thread {subject}"),
        Searched::OtherConversations => "other conversations".to_owned(),
        Searched::AllConversations => "all conversations".to_owned(),
        Searched::Source(kind, name) => format!("{} {name}", <&str>::from(kind)),
    }
}

#[derive(Serialize)]
pub struct SourceView {
    id: i64,
    kind: &'static str,
    name: String,
    path: Option<String>,
    files: usize,
    passages: usize,
    missing: bool,
    unfinished: Vec<String>,
}

impl ListedSource {
    pub fn view(&self) -> SourceView {
        let source = &self.source;
        SourceView {
            id: source.id.0,
            kind: source.kind.into(),
            name: source.name.clone(),
            path: (!source.path.is_empty()).then(|| source.path.clone()),
            files: source.documents,
            passages: source.passages,
            missing: self.is_missing,
            unfinished: self.unfinished.clone(),
        }
    }
}

#[derive(Serialize)]
pub struct ImportView<'a> {
    channel: &'a str,
    added: usize,
    known: usize,
    corrected: usize,
    files: Vec<FileView<'a>>,
    failed: Vec<Cow<'a, str>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileView<'a> {
    file: Cow<'a, str>,
    format: &'static str,
    skipped: Vec<SkippedLine>,
    undated: &'a [usize],
    left_out: Vec<LeftOutView>,
    unused_columns: &'a [String],
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<&'static str>,
}

#[derive(Serialize)]
struct SkippedLine {
    line: usize,
    reason: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LeftOutView {
    kind: &'static str,
    count: usize,
    line: usize,
}

impl ImportedArchives {
    pub fn view(&self) -> ImportView<'_> {
        ImportView {
            channel: &self.channel,
            added: self.added,
            known: self.known,
            corrected: self.corrected,
            files: self.read.iter().map(|(path, reading)| FileView::of(path, reading)).collect(),
            failed: self.failed.iter().map(|(path, _)| path.to_string_lossy()).collect(),
        }
    }
}

impl<'a> FileView<'a> {
    fn of(path: &'a Path, reading: &'a Reading) -> Self {
        let skipped = reading.skipped.iter().map(|(line, reason)| SkippedLine { line: *line, reason: reason.code() });
        let left_out = reading.left_out.iter();
        let left_out = left_out.map(|it| LeftOutView { kind: it.kind.into(), count: it.count, line: it.first_line });
        Self {
            file: path.to_string_lossy(),
            format: reading.format.code(),
            skipped: skipped.collect(),
            undated: &reading.undated,
            left_out: left_out.collect(),
            unused_columns: &reading.unused_columns,
            notes: &reading.notes,
            encoding: reading.encoding,
        }
    }
}
