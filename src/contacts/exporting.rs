//! Exporting contacts as a vCard or CSV file.

use std::collections::HashSet;
use std::path::Path;

use super::importing::card_of;
use crate::error::{Error, Result};
use crate::formats::address_book;
use crate::formats::address_book::{Card, Format};
use crate::profile::roster::{ContactId, Roster};
use crate::profile::{Context, read_start};
use crate::{private_file, text};

/// Writes every contact in the format that the file's name asks for, and returns how many.
/// `None` says that nothing was written: the file holds something that this export would not.
pub fn export(cx: &Context, path: &Path, replace_anything: bool) -> Result<Option<usize>> {
    let format = export_format(path)?;
    cx.require_roster()?;
    let roster = cx.roster();
    if path.exists() {
        let earlier = read_start(path, address_book::MAX_MEGABYTES << 20)?;
        if !(replace_anything || earlier.is_empty() || format.wrote(&earlier) && knows_all_in(&roster, &earlier)) {
            return Ok(None);
        }
    }
    let cards: Vec<_> = roster.contacts().map(|contact| card_of(contact)).collect();
    write_export(path, &format.write(&cards)?)?;
    Ok(Some(cards.len()))
}

/// Writes those of these contacts who are still there over any file, and returns how many.
pub fn export_some(cx: &Context, ids: &[ContactId], path: &Path) -> Result<usize> {
    let roster = cx.roster();
    let present = ids.iter().filter_map(|id| roster.get(id)).filter(|contact| !contact.is_archived());
    let cards: Vec<_> = present.map(|contact| card_of(contact)).collect();
    write_export(path, &export_format(path)?.write(&cards)?)?;
    Ok(cards.len())
}

pub fn export_format(path: &Path) -> Result<Format> {
    let format = path.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    format.ok_or_else(|| Error::usage(phrase!("export.which_format", path = path.display())))
}

/// Whether everyone in an earlier export is, or was until removed, in the roster. If not, it is of another roster,
/// was added to by hand, or holds contacts that have been lost since.
fn knows_all_in(roster: &Roster, export: &[u8]) -> bool {
    let marks = |card: &Card| -> Vec<String> {
        let words = [&card.name].into_iter().chain(&card.aliases).chain(&card.phones).chain(&card.emails);
        words.map(|word| text::fold(word)).chain(card.open_ids.iter().map(ToString::to_string)).collect()
    };
    let known: HashSet<String> = roster.all().flat_map(|contact| marks(&card_of(contact))).collect();
    // A sheet with only its headings holds nobody.
    let is_bare = export.iter().filter(|byte| **byte == b'\n').count() <= 1;
    let Ok(reading) = address_book::read(export, &address_book::Options::default()) else { return is_bare };
    reading.cards.iter().all(|(_, card)| marks(card).iter().any(|mark| known.contains(mark)))
        && reading.skipped.iter().all(|skipped| known.contains(&text::fold(&skipped.name)))
}

/// Follows a link, and makes no folder.
pub fn write_export(path: &Path, content: &[u8]) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = target.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        std::fs::metadata(folder).map_err(Error::at(folder))?;
    }
    private_file::replace(&target, content).map_err(Error::at(path))
}
