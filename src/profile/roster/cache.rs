//! What a process keeps of the roster file between two readings, and getting it from the index or by parsing.

use std::sync::Arc;

use super::disk::{self, FileStamp, Seen};
use super::document::{self, Layout};
use super::index::{Index, IndexFolder};
use super::raw::Object;
use super::recovery::Review;
use super::{ContactId, Roster, RosterError, record};
use crate::text;

const LAYOUT: &str = "layout";

#[derive(Debug, Default)]
pub struct Cache {
    pub roster: Arc<Roster>,
    /// Of the bytes that `roster` came from.
    pub fingerprint: Option<u64>,
    pub layout: Option<Arc<Layout>>,
    /// While the file has this stamp there is nothing new to read.
    pub trusted: Option<FileStamp>,
    pub trouble: Option<RosterError>,
    pub restorable: bool,
    pub review: Review,
}

/// One reading of the file, with its text.
pub struct Loaded {
    pub text: String,
    pub roster: Arc<Roster>,
    pub layout: Arc<Layout>,
    pub seen: Seen,
    /// Our last good copy holds nothing that would be lost by replacing it.
    pub may_replace_copy: bool,
}

impl Loaded {
    /// A contact's JSON, as the current version has it.
    pub fn record_at(&self, position: usize) -> Option<Object> {
        let mut record = Object::parse(self.layout.contact(&self.text, position)?)?;
        record::fill(&mut record, self.roster.at(position));
        Some(record)
    }

    pub fn record(&self, id: &ContactId) -> Option<Object> {
        self.record_at(self.roster.position(id)?)
    }
}

pub fn store(index: &Index, roster: &mut Roster, layout: &Layout) {
    roster.store(index);
    index.store(LAYOUT, layout);
}

impl Cache {
    /// Parses only content that neither it nor the folder knows, and leaves that in both. On failure it keeps what it had.
    pub fn load(&mut self, bytes: Option<Vec<u8>>, folder: Option<&IndexFolder>) -> Result<Loaded, String> {
        let fingerprint = bytes.as_deref().map(|bytes| disk::fingerprint(&[bytes]));
        let text = match bytes {
            Some(bytes) => text::decode_owned(bytes).map_err(|cause| cause.to_string())?,
            None => document::EMPTY.into(),
        };
        let index = folder.zip(fingerprint).map(|(folder, fingerprint)| folder.index_of(fingerprint));
        let known = self.layout.clone().filter(|_| fingerprint == self.fingerprint);
        let layout = match known.or_else(|| self.load_with_layout(index.as_ref()?, fingerprint)) {
            Some(layout) => layout,
            None => {
                let (mut roster, layout) = document::parse(&text)?;
                if let Some(index) = &index {
                    store(index, &mut roster, &layout);
                }
                self.take(fingerprint, || Some(roster));
                Arc::new(layout)
            }
        };
        self.layout = Some(Arc::clone(&layout));
        let seen = Seen { fingerprint, trusted: self.trusted };
        Ok(Loaded { text, roster: Arc::clone(&self.roster), layout, seen, may_replace_copy: false })
    }

    /// Whether it now has the roster with this fingerprint. One that it had already stays the same `Arc`.
    pub fn take(&mut self, fingerprint: Option<u64>, get: impl FnOnce() -> Option<Roster>) -> bool {
        if fingerprint != self.fingerprint {
            let Some(roster) = get() else { return false };
            self.roster = Arc::new(roster);
            self.fingerprint = fingerprint;
            self.layout = None;
        }
        true
    }

    fn load_with_layout(&mut self, index: &Index, fingerprint: Option<u64>) -> Option<Arc<Layout>> {
        let layout = index.load(LAYOUT)?;
        self.take(fingerprint, || Roster::load(index)).then_some(layout)
    }
}
