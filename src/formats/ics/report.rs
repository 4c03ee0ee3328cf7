//! What reading a file left out or had to assume, so that none of it happens silently.

use serde::Serialize;

/// What is wrong with a file, and where.
#[derive(Debug, Clone)]
pub struct Fault {
    pub line: usize,
    pub reason: String,
}

/// What came of a fault, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// An event is not counted as busy.
    Skipped,
    /// The result rests on one of several readings.
    Assumed,
    /// A line says nothing about times.
    Ignored,
}

#[derive(Debug, Clone, Serialize)]
pub struct Note {
    pub line: usize,
    pub effect: Effect,
    pub cause: String,
}

/// Why an entry that could be read takes no time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    Free,
    Cancelled,
    Declined,
    NoLength,
    Outdated,
    NotAnEvent,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    free: usize,
    cancelled: usize,
    declined: usize,
    no_length: usize,
    outdated: usize,
    not_events: usize,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub left_out: LeftOut,
    /// How many events could not be read.
    pub skipped: usize,
    /// The gravest first, and then in the order of the file.
    pub notes: Vec<Note>,
    /// How many more there were than are listed.
    pub more_notes: usize,
}

impl Effect {
    fn most_listed(self) -> usize {
        match self {
            Self::Skipped => 50,
            Self::Assumed => 20,
            Self::Ignored => 5,
        }
    }
}

impl Note {
    pub fn words(&self) -> String {
        let key = match self.effect {
            Effect::Skipped => key!("calendar.skipped_at"),
            Effect::Assumed | Effect::Ignored => key!("calendar.at_line"),
        };
        tr!(key, line = self.line, reason = self.cause)
    }
}

impl Report {
    pub(super) fn note(&mut self, effect: Effect, Fault { line, reason }: Fault) {
        self.skipped += usize::from(effect == Effect::Skipped);
        if self.notes.iter().filter(|note| note.effect == effect).count() == effect.most_listed() {
            self.more_notes += 1;
            return;
        }
        let place = self.notes.partition_point(|note| (note.effect, note.line) <= (effect, line));
        self.notes.insert(place, Note { line, effect, cause: reason });
    }

    pub(super) fn leave_out(&mut self, reason: Reason) {
        let counts = &mut self.left_out;
        *match reason {
            Reason::Free => &mut counts.free,
            Reason::Cancelled => &mut counts.cancelled,
            Reason::Declined => &mut counts.declined,
            Reason::NoLength => &mut counts.no_length,
            Reason::Outdated => &mut counts.outdated,
            Reason::NotAnEvent => &mut counts.not_events,
        } += 1;
    }

    /// Each count that is not zero, in words.
    pub fn counts(&self) -> Vec<String> {
        let counts = [
            (key!("calendar.count_skipped"), self.skipped),
            (key!("calendar.count_free"), self.left_out.free),
            (key!("calendar.count_cancelled"), self.left_out.cancelled),
            (key!("calendar.count_declined"), self.left_out.declined),
            (key!("calendar.count_no_length"), self.left_out.no_length),
            (key!("calendar.count_outdated"), self.left_out.outdated),
            (key!("calendar.count_not_events"), self.left_out.not_events),
        ];
        counts.into_iter().filter(|(_, count)| *count > 0).map(|(key, count)| tr!(key, count = count)).collect()
    }

    /// The notes, one to a line.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.notes.iter().map(Note::words).collect();
        if self.more_notes > 0 {
            lines.push(tr!("calendar.more_notes", count = self.more_notes));
        }
        lines
    }
}
