use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::profile::roster::disk::{self, FileStamp};
use crate::profile::roster::likeness::Finder;
use crate::profile::roster::{Roster, document};

impl Home {
    fn index_files(&self) -> Vec<PathBuf> {
        let inside = |folder: &PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
        let (folders, mut files): (Vec<_>, Vec<_>) = inside(&self.open().index().0).partition(|path| path.is_dir());
        files.extend(folders.iter().flat_map(inside));
        files.sort();
        files
    }

    fn index_holds(&self, words: &str) -> bool {
        self.index_files().iter().any(|path| memchr::memmem::find(&fs::read(path).unwrap(), words.as_bytes()).is_some())
    }

    /// Leaves an index with every part, and with a stamp that vouches for it.
    fn index(&self) {
        let stamp = FileStamp::of(&self.path("roster.json")).unwrap().unwrap();
        while !stamp.was_settled_at(std::time::SystemTime::now()) {
            std::thread::yield_now();
        }
        answers(&self.open().read());
    }

    #[track_caller]
    fn answers_as_the_file_does(&self) {
        assert_eq!(answers(&self.open().read()), answers(&document::parse(&self.text()).unwrap().0));
    }
}

/// What the roster says to every kind of question.
fn answers(roster: &Roster) -> Vec<String> {
    let ids = |found: Vec<&std::sync::Arc<Contact>>| found.iter().map(|it| it.id.to_string()).collect::<String>();
    let mut answers = vec![format!("{:?}", (roster.names().collect::<Vec<_>>(), roster.own_addresses()))];
    answers.extend(["autoDiscovery", "duplicateHints", "identities"].map(|name| roster.section(name).to_string()));
    answers.push(format!("{:?}", Finder::new(roster, &[]).pairs()));
    for contact in roster.all() {
        answers.push(format!("{contact:?} {:?}", roster.position(&contact.id)));
        for word in contact.names().chain(contact.tags.iter().map(String::as_str)).chain(["li", &contact.notes]) {
            let found = (ids(roster.called(word)), ids(roster.tagged(word)), roster.search_index().search(word));
            answers.push(format!("{found:?} {}", roster.has_word_in_a_name(word)));
        }
        for address in &contact.open_ids {
            answers.push(format!("{:?} {}", roster.owner(address).map(|it| &it.id), ids(roster.holders(address))));
        }
    }
    answers
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_size_and_the_date_shows_however_soon_it_comes() {
    let home = Home::with(V3).settled();
    let running = home.open();
    for (round, notes) in ["公司会计", "公司出纳"].into_iter().cycle().take(8).enumerate() {
        if round % 4 == 0 {
            home.index();
        }
        home.write(V3.replace("公司财务", notes));
        let file = fs::File::options().write(true).open(home.path("roster.json")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        assert_eq!(home.contact("王财务").notes, notes);
        assert_eq!(running.read().get(&id("王财务")).unwrap().notes, notes);
    }
}

#[cfg(unix)]
#[test]
fn an_index_is_private_and_is_not_written_again_while_the_file_stays() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::with(V3);
    home.index();
    let stamps = || home.index_files().iter().map(|path| FileStamp::of(path).unwrap()).collect::<Vec<_>>();
    let before = stamps();
    assert_eq!(before.len(), 5);
    home.answers_as_the_file_does();
    assert_eq!(stamps(), before);
    for path in home.index_files().iter().flat_map(|file| file.ancestors().take(2)) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_missing_or_damaged_part_is_made_again() {
    let home = Home::with(V3);
    home.index();
    let files = home.index_files();
    for (path, other) in files.iter().zip(files.iter().cycle().skip(1)) {
        let whole = fs::read(path).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        let damages = [Vec::new(), flipped, whole[..whole.len() - 1].to_vec(), fs::read(other).unwrap()];
        for damaged in damages.into_iter().map(Some).chain([None]) {
            match &damaged {
                Some(bytes) => fs::write(path, bytes).unwrap(),
                None => fs::remove_file(path).unwrap(),
            }
            home.answers_as_the_file_does();
            assert_eq!(home.open().record(&id("老王")).unwrap()["name"], "老王");
            assert!(fs::read(path).unwrap().len() == whole.len() && fs::read(path).ok() != damaged, "{path:?}");
        }
    }
}

#[test]
fn a_roster_works_where_no_index_can_be_kept() {
    let home = Home::with(V3);
    fs::create_dir(home.path("profile")).unwrap();
    fs::write(home.path("profile/run"), "").unwrap();
    home.add("Bo");
    home.answers_as_the_file_does();
    assert_eq!(home.contact("bo").name, "Bo");
}

#[test]
fn what_leaves_the_file_leaves_the_index() {
    let home = Home::with(V3);
    home.index();
    assert!(["公司财务", "badminton", "赵医生"].iter().all(|words| home.index_holds(words)));
    home.edit(|edit| {
        edit.update(&id("王财务"), minute(0), |contact| contact.notes.clear());
        for contact in edit.snapshot().all() {
            edit.update(&contact.id, minute(0), |contact| contact.tags.retain(|tag| tag != "badminton"));
        }
    });
    assert!(!home.index_holds("公司财务") && !home.index_holds("badminton"));
    assert_eq!(home.index_files().iter().filter(|path| !path.ends_with("stamp")).count(), 4);

    home.write(home.text().replace("赵医生", "钱大夫"));
    home.open().read();
    assert!(!home.index_holds("赵医生") && home.index_holds("钱大夫"));
    fs::remove_file(home.path("roster.json")).unwrap();
    home.open().read();
    assert!(home.index_files().is_empty());
}

#[test]
fn a_search_of_an_earlier_reading_brings_nothing_back() {
    let home = Home::with(V3);
    let earlier = home.open().read();
    home.edit(|edit| edit.update(&id("王财务"), minute(0), |contact| contact.notes.clear()));
    assert_eq!(earlier.search_index().search("公司财务").len(), 1);
    assert!(!home.index_holds("公司财务"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_index_that_follows_edits_answers_as_the_file_does(old: bool, edits in prop::collection::vec(any::<[u8; 6]>(), 1..5)) {
        let home = Home::with(if old { V2 } else { V3 });
        for steps in edits {
            home.answers_as_the_file_does();
            home.edit(|edit| {
                for [kind, one, other] in steps.as_chunks().0.iter().copied() {
                    let roster = edit.snapshot();
                    let [one, other] = [one, other].map(|it| roster.at(usize::from(it) % roster.count()));
                    match kind % 6 {
                        0 => drop(edit.add(Contact::clone(one), minute(0))),
                        1 => edit.update(&one.id, minute(1), |it| it.status = Status::Archived),
                        2 => edit.update(&one.id, minute(2), |it| it.status = Status::Active),
                        3 => edit.update(&one.id, minute(3), |it| it.name = format!("{} Li", other.name)),
                        4 => edit.update(&one.id, minute(4), |it| it.open_ids = other.open_ids.clone()),
                        _ => edit.merge(&one.id, &other.id, minute(5)),
                    }
                }
            });
        }
        home.answers_as_the_file_does();
    }

    #[test]
    fn a_fingerprint_is_the_same_wherever_the_content_is_cut(cuts: [prop::sample::Index; 2]) {
        let bytes = V3.repeat(3).into_bytes();
        let (first, rest) = bytes.split_at(cuts[0].index(bytes.len()));
        let (second, third) = rest.split_at(cuts[1].index(rest.len()));
        prop_assert_eq!(disk::fingerprint(&[first, second, third]), disk::fingerprint(&[&bytes]));
        prop_assert_ne!(disk::fingerprint(&[third, first, b" ", second]), disk::fingerprint(&[&bytes]));
    }
}
