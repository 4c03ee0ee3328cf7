use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A roster of the people with these numbers, in this order.
fn roster_of(people: &[u8], is_pretty: bool) -> String {
    let contact = |number: &u8| json!({ "id": format!("p{number}"), "openIds": [format!("ob_{number}")] });
    let contacts: Vec<_> = [Value::Null].into_iter().chain(people.iter().map(contact)).collect();
    let roster = json!({ "version": 3, "other": { "contacts": [] }, "contacts": contacts });
    if is_pretty { format!("{roster:#}") } else { roster.to_string() }
}

fn people() -> impl Strategy<Value = Vec<u8>> {
    prop::sample::subsequence((0..8).collect::<Vec<u8>>(), 0..8).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn everyone_ever_seen_is_present_or_lost_and_comes_back_once(writes in prop::collection::vec((people(), any::<bool>()), 1..6)) {
        let home = Home::empty();
        let mut seen = BTreeSet::new();
        for (number, (people, is_pretty)) in writes.iter().enumerate() {
            home.write(roster_of(people, *is_pretty));
            let written = fs::File::options().write(true).open(home.path("roster.json")).unwrap();
            written.set_modified(minute(-1000 + number as i64).into()).unwrap();
            let file = home.open();
            let present: BTreeSet<_> = everyone(&file).into_iter().map(|contact| contact.id).collect();
            seen.extend(present.iter().cloned());
            let mut lost: Vec<_> = file.losses().list().into_iter().map(|loss| loss.id).collect();
            lost.sort();
            prop_assert_eq!(lost, seen.difference(&present).cloned().collect::<Vec<_>>());
        }
        let file = home.open();
        let mut edit = file.edit().unwrap();
        edit.put_back(&file.losses(), minute(0));
        edit.commit().unwrap();
        prop_assert!(file.losses().is_empty());
        let mut ids: Vec<_> = everyone(&file).into_iter().map(|contact| contact.id).collect();
        ids.sort();
        prop_assert_eq!(ids, Vec::from_iter(seen));
    }
}

#[test]
fn the_last_good_copy_stays_while_the_losses_cannot_be_written() {
    let home = Home::with(V3);
    let file = home.open();
    file.read();
    let in_the_way = PathBuf::from(file.recovery_files().copy.to_str().unwrap().replace("last-good", "lost"));
    fs::create_dir(&in_the_way).unwrap();
    home.write(roster_of(&[], false));
    file.read();
    assert_eq!(file.losses().list().len(), 13);
    home.add("Bo");
    fs::remove_dir(&in_the_way).unwrap();
    let later = home.open();
    later.read();
    assert_eq!(later.losses().list().len(), 13);
}
