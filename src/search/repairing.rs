//! Before a file's new messages are stored: settling how it is read, and putting right what was misread of it earlier.

use std::collections::HashMap;

use super::archive_content::{Content, Version};
use super::correcting::{self, Correction};
use super::date_order::Orders;
use super::merging::likeness;
use super::rules::{ChatId, Document, PassageId, SourceId};
use super::sources::PASSAGES_AT_ONCE;
use super::store::imports::Import;
use crate::error::Result;
use crate::formats::archive::Options;
use crate::profile::database::{Db, Store};

pub struct Repair<'a> {
    store: &'a Store,
    content: &'a Content,
    /// The channel's files that had this very content.
    copies: Vec<&'a Document>,
    imports: &'a [Import],
    /// The file may now give messages that it did not give before.
    pub is_read_anew: bool,
    /// The messages that were put right, and their chats.
    pub corrected: HashMap<PassageId, ChatId>,
}

impl<'a> Repair<'a> {
    /// `documents` and `imports` are all the channel's.
    pub fn new(store: &'a Store, content: &'a Content, documents: &'a [Document], imports: &'a [Import]) -> Self {
        let copies = documents.iter().filter(|it| it.stamp == content.digest).collect();
        Self { store, content, copies, imports, is_read_anew: false, corrected: HashMap::new() }
    }

    /// Gives the reading that agrees with the channel. `last` is how this content was last imported.
    pub fn settle(
        &mut self,
        source: SourceId,
        last: Option<&Import>,
        options: &Options,
        version: Version,
    ) -> Result<Version> {
        let content = self.content;
        let is_known = !self.copies.is_empty() || last.is_some();
        let mut earlier = None;
        if is_known && last.is_none() {
            earlier = content.read(&Options::default(), None).ok();
        }
        if let Some(earlier) = &earlier {
            self.is_read_anew = self.correct_older_reader(source, earlier)?;
        }
        let own_order = last.map_or(earlier.as_ref().and_then(|it| it.reading.order), |last| last.order);
        let orders = Orders::new(self.imports, own_order);
        let (version, ruled_out) = self.store.read(|db| orders.settle(db, source, content, options, version))?;
        if let Some(last) = last.filter(|it| it.options != *options || it.order != version.reading.order) {
            earlier = content.read(&last.options, last.order).ok();
        }
        if let Some(earlier) = earlier.filter(|earlier| earlier.lines != version.lines) {
            self.is_read_anew = true;
            self.correct(|db| correcting::of_earlier_reading(db, source, content, &earlier, &version))?;
        } else if !is_known {
            for misread in &ruled_out {
                self.correct(|db| correcting::of_shorter_exports(db, source, content, misread, &version.lines))?;
            }
        }
        Ok(version)
    }

    /// Brings what an older version made of the file up to its `plain` reading, the one without options. Returns whether
    /// the two can be compared, which they cannot in another time zone.
    fn correct_older_reader(&mut self, source: SourceId, plain: &Version) -> Result<bool> {
        let content = self.content;
        for document in self.copies.clone() {
            self.correct(|db| correcting::of_older_reader(db, document.id, content, &plain.lines))?;
        }
        let stored = self.store.read(|db| content.file(plain).stored_as(db, source))?;
        let mut timed = plain.lines.iter().zip(stored).filter(|(line, _)| line.at.is_some()).peekable();
        Ok(timed.peek().is_none() || timed.any(|(_, stored)| stored.is_some()))
    }

    fn correct<'b>(&mut self, find: impl FnOnce(&Db) -> Result<Vec<Correction<'b>>>) -> Result<()> {
        let corrections = self.store.read(find)?;
        for batch in corrections.chunks(PASSAGES_AT_ONCE) {
            self.store.write(|db| batch.iter().try_for_each(|it| db.correct_message(it, likeness(it.line))))?;
        }
        self.corrected.extend(corrections.iter().map(|it| (it.id, it.chat)));
        Ok(())
    }
}
