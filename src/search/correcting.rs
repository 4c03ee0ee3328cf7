//! Finding the stored messages that are other readings of a file's lines, so that they are not kept twice.
//!
//! Being like a line is never enough. A message is either exactly what the file gives when it is read as it was before,
//! or is known to have been made from these very bytes.

use std::collections::{HashMap, HashSet};

use super::archive_content::{Content, Version};
use super::merging::{likeness, new_chat};
use super::rules::{ChatId, DocumentId, PassageId, SourceId};
use crate::error::Result;
use crate::formats::archive::Line;
use crate::profile::database::Db;

pub struct Correction<'a> {
    pub id: PassageId,
    /// What it should say.
    pub line: &'a Line,
    /// The chat that it is then in.
    pub chat: ChatId,
    /// Whether that is another one, which the line names.
    pub moves: bool,
    /// The chat has the line already, from another export, so this reading of it goes.
    pub is_surplus: bool,
}

/// For a file that was stored as `earlier`, and is read otherwise `now`. No text changes.
pub fn of_earlier_reading<'a>(
    db: &Db,
    source: SourceId,
    content: &Content,
    earlier: &Version,
    now: &'a Version,
) -> Result<Vec<Correction<'a>>> {
    let stored = content.file(earlier).stored_as(db, source)?;
    let mut from_others = content.file(now).stored_by_others(db, source)?;
    // One that is about to be corrected itself is no copy.
    let ours: HashSet<_> = stored.iter().flatten().map(|(id, _)| *id).collect();
    for copy in &mut from_others {
        copy.take_if(|(id, _)| ours.contains(id));
    }
    Ok(paired(content, &earlier.lines, &stored, &now.lines, &from_others))
}

/// For the chats that the file holds from end to end if its dates are `misread`, as a shorter export's were.
pub fn of_shorter_exports<'a>(
    db: &Db,
    source: SourceId,
    content: &Content,
    misread: &Version,
    lines: &'a [Line],
) -> Result<Vec<Correction<'a>>> {
    let stored = content.file(misread).stored_as(db, source)?;
    let mut counts = HashMap::<ChatId, usize>::new();
    for (_, chat) in stored.iter().flatten() {
        *counts.entry(*chat).or_default() += 1;
    }
    let mut whole = HashSet::new();
    for (chat, count) in counts {
        if db.chat_size(source, chat)? == count {
            whole.insert(chat);
        }
    }
    let mut corrections = paired(content, &misread.lines, &stored, lines, &[]);
    corrections.retain(|correction| whole.contains(&correction.chat));
    Ok(corrections)
}

/// Two readings are of one message if they have the same text from the same line of the file.
fn paired<'a>(
    content: &Content,
    earlier: &[Line],
    stored: &[Option<(PassageId, ChatId)>],
    lines: &'a [Line],
    from_others: &[Option<(PassageId, ChatId)>],
) -> Vec<Correction<'a>> {
    let places_before = places(earlier.iter().map(|line| (line.number, line.text.as_str())));
    let places_now = places(lines.iter().map(|line| (line.number, line.text.as_str())));
    let mut corrections = Vec::new();
    for (key, before) in &places_before {
        // JSON may have all its messages on one line, and then a twin that is missing could be any of them.
        let Some(now) = places_now.get(key).filter(|now| now.len() == before.len()) else { continue };
        for (&before, &now) in before.iter().zip(now) {
            let line = &lines[now];
            if let Some((id, chat)) = stored[before].filter(|_| earlier[before] != *line) {
                let moves = earlier[before].chat != line.chat;
                let chat = if moves { new_chat(&content.digest, &line.chat) } else { chat };
                let is_surplus = from_others.get(now).is_some_and(Option::is_some);
                corrections.push(Correction { id, line, chat, moves, is_surplus });
            }
        }
    }
    corrections.sort_unstable_by_key(|correction| correction.id.0);
    corrections
}

/// For a `document` that an older reader made from this content. That reader is gone, so its messages are followed
/// through the file in their order, by their first lines.
pub fn of_older_reader<'a>(
    db: &Db,
    document: DocumentId,
    content: &Content,
    lines: &'a [Line],
) -> Result<Vec<Correction<'a>>> {
    let mut stored = db.messages_of(document)?;
    // Other files may have had the same path. Only the chats that this one began bear its digest.
    stored.retain(|(_, chat, message)| *chat == new_chat(&content.digest, &message.chat));
    let likenesses: HashSet<_> = stored.iter().map(|(.., message)| likeness(message)).collect();
    let by_likeness = places(lines.iter().map(likeness));
    let by_opening = places(lines.iter().map(|line| (!likenesses.contains(&likeness(line))).then(|| opening(line))));
    let mut corrections = Vec::new();
    let mut next = 0;
    let mut only_times_differ = true;
    for (id, chat, message) in &stored {
        let ahead = |places: &Vec<usize>| places.get(places.partition_point(|place| *place < next)).copied();
        if let Some(places) = by_likeness.get(&likeness(message)) {
            next = ahead(places).map_or(next, |place| place + 1);
            only_times_differ &= message.at.is_none();
        } else if let Some(place) = by_opening.get(&Some(opening(message))).and_then(ahead) {
            let line = &lines[place];
            next = place + 1;
            only_times_differ &= message.at.is_some() && message.speaker == line.speaker && message.text == line.text;
            corrections.push(Correction { id: *id, line, chat: *chat, moves: false, is_surplus: false });
        }
    }
    // Then nothing was misread: the computer is in another zone.
    Ok(if only_times_differ { Vec::new() } else { corrections })
}

fn opening(line: &Line) -> &str {
    line.text.lines().next().unwrap_or_default().trim_end()
}

/// Where each key occurs, in rising order.
fn places<Key: Eq + std::hash::Hash>(keys: impl Iterator<Item = Key>) -> HashMap<Key, Vec<usize>> {
    let mut places = HashMap::<Key, Vec<usize>>::new();
    for (place, key) in keys.enumerate() {
        places.entry(key).or_default().push(place);
    }
    places
}
