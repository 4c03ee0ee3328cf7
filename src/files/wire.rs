//! What clients say to each other about a file that travels as messages.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::cipher::{CHUNK, SEALED_CHUNK, chunk_count};
use crate::messaging::model::{LARGEST_SMALL_FILE, content};
use crate::oceanbus::api;

pub const PROTOCOL: &str = "ocean-file/v1";
const MOST_CHUNKS_IN_A_NOTE: usize = 4;
/// One file may take this many of the 5,000 sends that a server allows a day, over all its recipients.
const MOST_SENDS: usize = 1_000;
/// What a chunk takes in a message, being in base64 twice, and what the letter, its padding and the envelope add.
const UNITS_OF_A_CHUNK: usize = SEALED_CHUNK * 16 / 9 + 1;
const UNITS_AROUND: usize = 8_000;
/// The wrapping of each fragment, when an envelope has to be split.
const UNITS_OF_A_FRAGMENT: usize = 140;

#[derive(Debug, PartialEq)]
pub struct Note {
    pub id: String,
    pub says: Says,
}

#[derive(Debug, PartialEq)]
pub enum Says {
    /// Sealed chunks that follow each other.
    Chunks { first: u32, data: Vec<u8> },
    /// The numbers of the chunks that a recipient lacks.
    Missing(Vec<u32>),
    /// The sender cannot send it any more.
    Gone,
}

#[derive(Deserialize)]
struct Fields {
    id: String,
    first: Option<u32>,
    data: Option<String>,
    missing: Option<Vec<u32>>,
    #[serde(default)]
    gone: bool,
}

impl Note {
    pub fn read(structured: &Value) -> Option<Self> {
        let fields = Fields::deserialize(structured).ok().filter(|fields| api::is_file_id(&fields.id))?;
        let most = chunk_count(LARGEST_SMALL_FILE);
        let says = match fields {
            Fields { first: Some(first), data: Some(data), .. } if first < most => {
                let data = URL_SAFE_NO_PAD.decode(data).ok()?;
                (data.len() <= MOST_CHUNKS_IN_A_NOTE * SEALED_CHUNK).then_some(Says::Chunks { first, data })?
            }
            Fields { missing: Some(numbers), .. } if numbers.len() <= most as usize => Says::Missing(numbers),
            Fields { gone: true, .. } => Says::Gone,
            _ => return None,
        };
        Some(Self { id: fields.id, says })
    }

    pub fn write(&self) -> String {
        let id = &self.id;
        let structured = match &self.says {
            Says::Chunks { first, data } => json!({ "id": id, "first": first, "data": URL_SAFE_NO_PAD.encode(data) }),
            Says::Missing(numbers) => json!({ "id": id, "missing": numbers }),
            Says::Gone => json!({ "id": id, "gone": true }),
        };
        content::write_protocol(PROTOCOL, &structured)
    }
}

/// On a server whose messages hold `limit` units.
pub fn chunks_in_a_note(limit: usize) -> usize {
    (limit.saturating_sub(UNITS_AROUND) / UNITS_OF_A_CHUNK).clamp(1, MOST_CHUNKS_IN_A_NOTE)
}

/// The largest file that may go to this many recipients on such a server.
pub fn largest_file(limit: usize, recipients: usize) -> u64 {
    let notes = (MOST_SENDS / sends_for_a_note(limit) / recipients.max(1)).max(1);
    LARGEST_SMALL_FILE.min((notes * chunks_in_a_note(limit) * CHUNK) as u64)
}

/// How many sends such a file takes, at most.
pub fn sends_for(size: u64, limit: usize, recipients: usize) -> usize {
    (chunk_count(size) as usize).div_ceil(chunks_in_a_note(limit)) * sends_for_a_note(limit) * recipients
}

fn sends_for_a_note(limit: usize) -> usize {
    (chunks_in_a_note(limit) * UNITS_OF_A_CHUNK + UNITS_AROUND).div_ceil(limit - UNITS_OF_A_FRAGMENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_falls_with_the_size_of_a_message_and_the_number_of_recipients() {
        let in_kib = |limit, recipients| largest_file(limit, recipients) >> 10;
        assert_eq!([in_kib(128_000, 1), in_kib(128_000, 6), in_kib(128_000, 99)], [10_240, 10_240, 640]);
        assert_eq!([in_kib(2_000, 1), in_kib(2_000, 99)], [800, 16]);
    }

    #[test]
    fn a_note_is_read_as_it_was_written_and_not_past_the_limits() {
        let read = |note: &Note| Note::read(&serde_json::from_str::<Value>(&note.write()).unwrap()["structured"]);
        let note = |says| Note { id: "a".repeat(64), says };
        for says in [Says::Chunks { first: 639, data: vec![1; 20] }, Says::Missing(vec![0, 5]), Says::Gone] {
            let note = note(says);
            assert_eq!(read(&note), Some(note));
        }
        assert_eq!(read(&note(Says::Chunks { first: 640, data: vec![1] })), None);
        assert_eq!(read(&note(Says::Chunks { first: 0, data: vec![1; 4 * SEALED_CHUNK + 1] })), None);
        assert_eq!(read(&note(Says::Missing(vec![0; 641]))), None);
        assert_eq!(read(&Note { id: "../keys.json".into(), says: Says::Gone }), None);
    }
}
