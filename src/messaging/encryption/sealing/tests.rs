use chrono::Duration;

use super::*;
use crate::oceanbus::OpenId;
use crate::time::Time;

const LETTER: &[u8] = br#"{"a":1}"#;

fn start() -> Time {
    "2027-01-01T00:00:00Z".parse().unwrap()
}

fn after(days: i64) -> Time {
    start() + Duration::days(days)
}

struct Party {
    secrets: Secrets,
    address: OpenId,
}

impl Party {
    fn new(seed: u8) -> Self {
        let secrets = Secrets::new(&[[seed; 32], [seed + 1; 32], [seed + 2; 32]], Period::at(start()));
        Self { secrets, address: OpenId::new(format!("address{seed}")) }
    }

    fn card(&self, now: Time) -> Card {
        Card::issue(&self.secrets, &self.address, now).unwrap()
    }

    fn seal_to(&self, card: &Card, now: Time) -> Vec<u8> {
        seal(&self.secrets, &self.address, card, LETTER, now).unwrap()
    }

    fn open(&self, from: &Party, envelope: &[u8], now: Time) -> Result<Opened, Unopened> {
        Opener::new(&self.secrets, now).open(&from.address, envelope)
    }
}

#[test]
fn an_envelope_opens_only_for_its_recipient_and_from_its_senders_address() {
    let [ann, bo, cy] = [10, 20, 30].map(Party::new);
    let envelope = ann.seal_to(&bo.card(start()), start());
    let opened = bo.open(&ann, &envelope, start()).unwrap();
    assert_eq!((opened.sender, opened.signed_for, opened.letter.trim_ascii()), (ann.secrets.identity(), None, LETTER));

    let for_bo = Err(Unopened::ForAnother(bo.secrets.identity().hint()));
    assert_eq!(cy.open(&ann, &envelope, start()), for_bo);
    assert_eq!(ann.open(&bo, &envelope, start()), for_bo);
    assert_eq!(bo.open(&cy, &envelope, start()), Err(Unopened::Forged));
}

#[test]
fn a_recipient_cannot_pass_a_letter_on_by_lending_out_anothers_keys() {
    let [ann, bo] = [10, 20].map(Party::new);
    // An identity of its own, on a card with the keys that open for Bo.
    let lender = Secrets::new(&[[30; 32], [21; 32], [22; 32]], Period::at(start()));
    let card = Card::issue(&lender, &OpenId::new("lender"), start()).unwrap();
    let mut envelope = ann.seal_to(&card, start());
    envelope[1..5].copy_from_slice(&bo.secrets.identity().hint());
    assert!(bo.open(&ann, &envelope, start()).is_err());
}

#[test]
fn no_byte_of_an_envelope_or_a_card_can_be_changed_or_cut() {
    let [ann, bo] = [10, 20].map(Party::new);
    let mut opener = Opener::new(&bo.secrets, start());
    let sealed = ann.seal_to(&bo.card(start()), start());
    let signed = sign(&ann.secrets, &ann.address, &bo.address, LETTER).unwrap();
    let card = ann.card(start()).to_bytes();
    for (whole, is_card) in [(sealed, false), (signed, false), (card, true)] {
        let mut reads = |bytes: &[u8]| match is_card {
            true => Card::verify(bytes, &ann.address).is_some(),
            false => opener.open(&ann.address, bytes).is_ok(),
        };
        assert!(reads(&whole));
        assert!(!reads(&[&whole[..], b" "].concat()));
        for place in (0..whole.len()).filter(|place| *place < 48 || place % 7 == 0) {
            let mut changed = whole.clone();
            changed[place] ^= 1 << (place % 8);
            assert!(!reads(&changed) && !reads(&whole[..place]), "{place}");
        }
    }
}

#[test]
fn a_card_belongs_to_one_address() {
    let [ann, bo] = [10, 20].map(Party::new);
    let card = ann.card(start());
    assert_eq!(Card::verify(&card.to_bytes(), &ann.address), Some(card.clone()));
    assert_eq!(Card::verify(&card.to_bytes(), &bo.address), None);
}

#[test]
fn an_old_backup_opens_what_is_sealed_to_any_later_key() {
    let [ann, mut bo, backup] = [10, 20, 20].map(Party::new);
    bo.secrets.destroy_spent_keys(after(400));
    let envelope = ann.seal_to(&bo.card(after(400)), after(400));
    assert!(backup.open(&ann, &envelope, after(400)).is_ok());
    assert!(backup.open(&ann, &envelope, start()).is_ok(), "whatever its clock says");
}

#[test]
fn a_key_outlives_its_period_by_one_more_and_then_only_the_fallback_is_left() {
    let [ann, mut bo] = [10, 20].map(Party::new);
    let card = bo.card(start());
    let ends = Time::from_timestamp((i64::from(card.period.0) + 1) * 864_000, 0).unwrap();
    let second = Duration::seconds(1);
    let to_rotating = ann.seal_to(&card, ends - second);
    let to_fallback = ann.seal_to(&card, ends);

    bo.secrets.destroy_spent_keys(ends + Duration::days(10) - second);
    assert!(bo.open(&ann, &to_rotating, ends).is_ok());
    bo.secrets.destroy_spent_keys(ends + Duration::days(10));
    assert_eq!(bo.open(&ann, &to_rotating, ends), Err(Unopened::Damaged));
    assert!(bo.open(&ann, &to_fallback, after(9_000)).is_ok());
    assert!(bo.card(start()).period > card.period, "a clock that is put back issues no destroyed key");
}

#[test]
fn a_card_from_a_clock_far_ahead_gives_way_to_a_right_one() {
    let ann = Party::new(10);
    let [old, right, far] = [0, 30, 3_000].map(|days| ann.card(after(days)));
    let replaces = |new: &Card, held: &Card| new.supersedes(held, after(30));
    assert!(replaces(&right, &old) && replaces(&right, &far));
    assert!(!replaces(&old, &right) && !replaces(&far, &right) && !replaces(&right, &right));
}

#[test]
fn letters_of_one_size_class_look_alike() {
    let [ann, bo] = [10, 20].map(Party::new);
    let card = bo.card(start());
    let size = |length| seal(&ann.secrets, &ann.address, &card, &vec![b'1'; length], start()).unwrap().len() - 1241;
    assert_eq!([0, 192, 193, 512, 3_000, 4_097].map(size), [192, 192, 512, 512, 4_096, 8_192]);
}

#[test]
fn both_sides_have_one_safety_number_and_nobody_else_has_it() {
    let [ann, bo, cy] = [10, 20, 30].map(|seed| Party::new(seed).secrets.identity());
    let number = safety_number(&ann, &bo);
    assert_eq!(number, safety_number(&bo, &ann));
    assert_ne!(number, safety_number(&ann, &cy));
    assert_eq!(number.split(' ').map(str::len).collect::<Vec<_>>(), [5; 12]);
}
