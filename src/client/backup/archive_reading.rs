//! Checking and unpacking an archive. `SHA256SUMS` alone says what the backup is, so one that was unpacked and packed
//! again by another program restores too, and one that differs in any file does not.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Component, Path};

use super::archive::{MARK, MAX_FILES, SUMS, Summed, VERSION};
use crate::error::{Error, Result};
use crate::{private_file, text};

/// Other programs add an entry for each folder, and macOS one more for each file.
const MAX_ENTRIES: usize = 4 * MAX_FILES;
const MAX_SUMS_BYTES: u64 = 64 << 20;
const LONGEST_NAME: usize = 4096;

/// What a whole archive was found to hold.
pub struct Contents {
    /// The folder around everything, with its slash, if it was packed with one.
    root: String,
    /// The SHA-256 of each file, by its name under the root.
    sums: BTreeMap<String, String>,
}

fn damaged(path: &Path) -> Error {
    Error::failed(phrase!("restore.damaged", path = path.display()))
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// What macOS and Windows put into a folder that has been looked at or packed.
fn is_litter(name: &str) -> bool {
    let name = last_part(name);
    name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The name of an entry that is a file, without any `./`. A link, or a name that leads outside, is an error.
fn file_name<R: Read>(entry: &tar::Entry<R>, path: &Path) -> Result<Option<String>> {
    let kind = entry.header().entry_type();
    if kind.is_dir() || kind.is_pax_global_extensions() {
        return Ok(None);
    }
    let name = String::from_utf8(entry.path_bytes().into_owned()).map_err(|_| damaged(path))?;
    let name = name.trim_start_matches("./");
    let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    if !stays_inside || name.len() > LONGEST_NAME || !(kind.is_file() || kind.is_gnu_sparse()) {
        return Err(damaged(path));
    }
    Ok(Some(name.to_owned()))
}

/// Reads the whole archive, and compares each file with its sum. Errors name the archive by `path`.
pub fn check(source: impl Read, path: &Path) -> Result<Contents> {
    let mut archive = tar::Archive::new(source);
    let mut found = BTreeSet::new();
    // The two files that describe the backup are the outermost of their names, since a user's file may have either.
    let mut mark = None;
    let mut sums = None;
    let mut is_cut = false;
    for (count, entry) in archive.entries().map_err(|_| damaged(path))?.enumerate() {
        // If only the padding at the end is lost, the sums still prove the rest.
        let Ok(entry) = entry else {
            is_cut = true;
            break;
        };
        if count == MAX_ENTRIES {
            return Err(damaged(path));
        }
        let Some(name) = file_name(&entry, path)? else { continue };
        let mut content = Summed::new(entry);
        let kept: Option<&mut Option<(String, Vec<u8>)>> = match last_part(&name) {
            MARK => Some(&mut mark),
            SUMS => Some(&mut sums),
            _ => None,
        };
        if let Some(kept) = kept.filter(|kept| kept.as_ref().is_none_or(|(other, _)| name.len() < other.len())) {
            let mut bytes = Vec::new();
            (&mut content).take(MAX_SUMS_BYTES).read_to_end(&mut bytes).map_err(|_| damaged(path))?;
            *kept = Some((name.clone(), bytes));
        }
        io::copy(&mut content, &mut io::sink()).map_err(|_| damaged(path))?;
        found.insert((name, content.sum()));
    }

    let Some((mark, version)) = mark else {
        let is_ours = is_cut || found.iter().any(|(name, _)| name.ends_with("data/identity.json"));
        return Err(if is_ours {
            damaged(path)
        } else {
            Error::failed(phrase!("restore.foreign", path = path.display()))
        });
    };
    let root = mark.strip_suffix(MARK).unwrap_or_default().to_owned();
    let listed =
        sums.filter(|(name, _)| name.strip_prefix(&root) == Some(SUMS)).and_then(|(_, bytes)| listed_in(&bytes));
    let contents = listed.filter(|sums| sums.contains_key(MARK)).map(|sums| Contents { root, sums });
    let is_mark_whole =
        |it: &Contents| it.sums.get(MARK).is_some_and(|sum| found.contains(&(mark.clone(), sum.clone())));
    if version != VERSION && contents.as_ref().map_or(!is_cut && !version.is_empty(), is_mark_whole) {
        return Err(Error::failed(phrase!("restore.newer", path = path.display())));
    }
    let contents = contents.ok_or_else(|| damaged(path))?;
    contents.compare(&found, path)?;
    Ok(contents)
}

fn listed_in(sums: &[u8]) -> Option<BTreeMap<String, String>> {
    let mut listed = Vec::<(String, String)>::new();
    for line in std::str::from_utf8(sums).ok()?.strip_suffix('\n')?.split('\n') {
        match line.split_once("  ").filter(|(sum, _)| sum.len() == 64) {
            Some((sum, name)) => listed.push((name.to_owned(), sum.to_owned())),
            // A file's name may have a line break.
            None => listed.last_mut()?.0.extend(["\n", line]),
        }
    }
    Some(listed.into_iter().collect())
}

impl Contents {
    fn listed(&self, name: &str) -> Option<(&String, &String)> {
        self.sums.get_key_value(name.strip_prefix(&self.root)?)
    }

    fn compare(&self, found: &BTreeSet<(String, String)>, path: &Path) -> Result<()> {
        let differs = |key, name: &str| damaged(path).and(phrase!(key, name = text::quoted(name)));
        for (name, sum) in found {
            match self.listed(name) {
                Some((_, listed)) if listed == sum => {}
                Some(_) => return Err(differs(key!("restore.member_changed"), name)),
                None if is_litter(name) || name.strip_prefix(&self.root) == Some(SUMS) => {}
                None => return Err(differs(key!("restore.member_added"), name)),
            }
        }
        let is_missing =
            |(name, sum): &(&String, &String)| !found.contains(&(format!("{}{name}", self.root), (*sum).clone()));
        match self.sums.iter().find(is_missing) {
            Some((name, _)) => Err(differs(key!("restore.member_missing"), name)),
            None => Ok(()),
        }
    }

    /// Writes the listed files into an empty folder. They are checked again, since the archive may have changed.
    pub fn unpack(&self, source: impl Read, path: &Path, folder: &Path) -> Result<()> {
        let mut archive = tar::Archive::new(source);
        let mut left: BTreeSet<_> = self.sums.keys().collect();
        for entry in archive.entries().map_err(|_| damaged(path))?.take(MAX_ENTRIES) {
            let entry = entry.map_err(|_| damaged(path))?;
            let name = file_name(&entry, path)?;
            let Some((name, sum)) = name.and_then(|name| self.listed(&name)).filter(|(name, _)| left.remove(name))
            else {
                continue;
            };
            let mut content = Summed::new(entry);
            write(&mut content, &folder.join(name)).map_err(Error::at(folder))?;
            if content.sum() != *sum {
                break;
            }
            if left.is_empty() {
                return Ok(());
            }
        }
        Err(damaged(path))
    }
}

fn write(content: &mut impl Read, path: &Path) -> io::Result<()> {
    private_file::create_folder(private_file::folder_of(path))?;
    let mut file = private_file::open(path)?;
    io::copy(content, &mut file)?;
    file.sync_all()
}
