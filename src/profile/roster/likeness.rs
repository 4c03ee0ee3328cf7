//! Which contacts may be the same person.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use super::{Contact, Map};
use crate::text;

const LEAST_SIMILARITY: f64 = 0.75;
/// A roster up to this size is compared pair by pair.
const SMALL: usize = 300;
/// In a larger one, a name is compared with this many others that share a key, or sort beside it.
const NEIGHBOURS: usize = 6;
/// Ten thousand namesakes must not make fifty million hints.
const MAX_ALIKE: usize = 8;
const LONGEST_COMPARED: usize = 64;
/// Enough digits to be a whole number without its country code, and to be anyone's own.
const PHONE_DIGITS: std::ops::RangeInclusive<usize> = 7..=10;

/// Why two contacts look the same.
#[derive(Debug, Clone, PartialEq)]
pub struct Similarity {
    /// As the file names it. Other programs may give reasons of their own.
    pub reason: String,
    /// The address, number or name that they share.
    pub shared: String,
    pub confidence: f64,
}

/// What is compared, worked out once for each contact.
struct MatchFields {
    name: Vec<char>,
    phones: Vec<String>,
    emails: Vec<String>,
}

/// One spelling for `+86 138-0013-8000` and `13800138000`.
fn phone_key(phone: &str) -> Option<String> {
    let digits: Vec<char> = phone.chars().map(text::narrow).filter(char::is_ascii_digit).collect();
    let last = digits.iter().skip(digits.len().saturating_sub(*PHONE_DIGITS.end()));
    (digits.len() >= *PHONE_DIGITS.start()).then(|| last.collect())
}

impl MatchFields {
    fn of(contact: &Contact) -> Self {
        // Spaces count, as they do for the other programs, whose scores ours should equal.
        let mut name = Vec::with_capacity(contact.name.len().min(LONGEST_COMPARED));
        for word in contact.name.split_whitespace().take(LONGEST_COMPARED) {
            if !name.is_empty() {
                name.push(' ');
            }
            name.extend(text::fold(word).chars().take(LONGEST_COMPARED));
        }
        name.truncate(LONGEST_COMPARED);
        Self {
            name,
            phones: contact.phones.iter().filter_map(|phone| phone_key(phone)).collect(),
            emails: contact.emails.iter().map(|email| text::fold(email)).collect(),
        }
    }

    /// One minus the edit distance over the longer length, if that is high enough.
    fn name_similarity(&self, other: &Self) -> Option<f64> {
        let one = &self.name;
        let other = &other.name;
        let longer = one.len().max(other.len()).max(1) as f64;
        let score = |edits: usize| Some(1.0 - edits as f64 / longer).filter(|score| *score >= LEAST_SIMILARITY);
        score(one.len().abs_diff(other.len()))?;
        score(one.iter().filter(|letter| !other.contains(letter)).count())?;
        // People number their agents and rooms precisely to tell them apart.
        let digits = |name: &[char]| name.iter().copied().filter(char::is_ascii_digit).collect::<String>();
        let numbers = [digits(one), digits(other)];
        if numbers[0] != numbers[1] && numbers.iter().all(|number| !number.is_empty()) {
            return None;
        }
        score(strsim::generic_levenshtein(one, other))
    }
}

fn can_be_merged(one: &Contact, other: &Contact) -> bool {
    let told_apart = |one: &Contact, other: &Contact| one.distinct_from.iter().any(|id| id == other.id.as_str());
    let is_person = |contact: &Contact| !contact.is_service() && !contact.is_archived();
    one.id != other.id && is_person(one) && is_person(other) && !told_apart(one, other) && !told_apart(other, one)
}

fn compare((one, ours): (&Contact, &MatchFields), (other, theirs): (&Contact, &MatchFields)) -> Option<Similarity> {
    let like = |reason: &str, shared: &str, confidence| Similarity {
        reason: reason.into(),
        shared: shared.into(),
        confidence,
    };
    let address = one.open_ids.iter().find(|address| other.open_ids.contains(address));
    let phone = || other.phones.iter().find(|phone| phone_key(phone).is_some_and(|key| ours.phones.contains(&key)));
    let email = || ours.emails.iter().find(|email| theirs.emails.contains(email));
    let likeness = address.map(|address| like("same_openid", address.as_str(), 0.95));
    let likeness = likeness.or_else(|| Some(like("same_phone", phone()?, 0.9)));
    let likeness = likeness.or_else(|| Some(like("same_email", email()?, 0.9)));
    let likeness = likeness.or_else(|| Some(like("name_similarity", &other.name, ours.name_similarity(theirs)?)));
    if likeness.is_some() && can_be_merged(one, other) { likeness } else { None }
}

fn strongest_first(mut found: Vec<(Arc<Contact>, Similarity)>) -> Vec<(Arc<Contact>, Similarity)> {
    found.sort_by(|(_, one), (_, other)| other.rank().total_cmp(&one.rank()));
    found.truncate(MAX_ALIKE);
    found
}

impl Similarity {
    /// A shared address says more than the same name, whatever their scores.
    pub fn rank(&self) -> f64 {
        self.confidence - if self.reason == "name_similarity" { 1.0 } else { 0.0 }
    }

    /// Another program's hint, if the two could still be merged.
    pub fn hinted(one: &Contact, other: &Contact, reason: &str, detail: &str, confidence: f64) -> Option<Self> {
        let still_holds = || compare((one, &MatchFields::of(one)), (other, &MatchFields::of(other)));
        match reason {
            "same_openid" | "name_similarity" | "same_phone" | "same_email" => still_holds(),
            _ => can_be_merged(one, other).then(|| Self { reason: reason.into(), shared: detail.into(), confidence }),
        }
    }
}

/// Those who may be this one contact. It looks at everyone, once.
pub fn alike<'a>(
    contact: &Contact,
    among: impl IntoIterator<Item = &'a Arc<Contact>>,
) -> Vec<(Arc<Contact>, Similarity)> {
    let ours = MatchFields::of(contact);
    let likeness = |other: &Arc<Contact>| compare((contact, &ours), (other, &MatchFields::of(other)));
    strongest_first(among.into_iter().filter_map(|other| likeness(other).map(|it| (other.clone(), it))).collect())
}

/// For asking about many contacts, each in constant time.
///
/// Shared addresses, phones and emails, and names one edit apart, are found by key. Names further apart are found
/// when they sort close together, read forwards or backwards.
pub struct Index {
    contacts: Vec<(Arc<Contact>, MatchFields)>,
    by_key: Map<u64, Vec<u32>>,
    hasher: foldhash::fast::RandomState,
    forwards: Vec<usize>,
    backwards: Vec<usize>,
}

impl Index {
    pub fn new<'a>(contacts: impl IntoIterator<Item = &'a Arc<Contact>>) -> Self {
        let contacts: Vec<_> =
            contacts.into_iter().map(|contact| (contact.clone(), MatchFields::of(contact))).collect();
        let name = |position: &usize| &contacts[*position].1.name;
        let mut forwards: Vec<usize> = (0..contacts.len()).collect();
        let mut backwards = forwards.clone();
        forwards.sort_by_key(name);
        backwards.sort_by(|one, other| name(one).iter().rev().cmp(name(other).iter().rev()));
        let mut index = Self { contacts, by_key: Map::default(), hasher: Default::default(), forwards, backwards };
        for (position, (contact, fields)) in (0..).zip(&index.contacts) {
            for key in index.keys(contact, fields) {
                let holders = index.by_key.entry(key).or_default();
                if holders.len() < NEIGHBOURS {
                    holders.push(position);
                }
            }
        }
        index
    }

    pub fn alike(&self, contact: &Contact) -> Vec<(Arc<Contact>, Similarity)> {
        let ours = MatchFields::of(contact);
        let found = self.candidates(contact, &ours).into_iter().filter_map(|position| {
            let (other, theirs) = &self.contacts[position];
            compare((contact, &ours), (other, theirs)).map(|likeness| (other.clone(), likeness))
        });
        strongest_first(found.collect())
    }

    /// Each pair once, the earlier contact first.
    pub fn pairs(&self) -> Vec<(Arc<Contact>, Arc<Contact>, Similarity)> {
        let mut pairs = Vec::new();
        let mut seen = HashSet::new();
        for (position, (contact, ours)) in self.contacts.iter().enumerate() {
            let found = self.candidates(contact, ours).into_iter().filter_map(|other| {
                let first = position.min(other);
                let second = position.max(other);
                let (one, ours) = &self.contacts[first];
                let (other, theirs) = &self.contacts[second];
                let likeness = (first != second).then(|| compare((one, ours), (other, theirs)))??;
                Some(((first, second), (one.clone(), other.clone(), likeness)))
            });
            pairs.extend(found.take(MAX_ALIKE).filter(|(pair, _)| seen.insert(*pair)).map(|(_, found)| found));
        }
        pairs
    }

    fn keys(&self, contact: &Contact, fields: &MatchFields) -> Vec<u64> {
        let exact = contact.open_ids.iter().map(|address| address.as_str());
        let exact = exact.chain(fields.phones.iter().chain(&fields.emails).map(String::as_str));
        let name = &fields.name;
        // Two names one edit apart become the same when at most one character is left out of each.
        let positions = if name.len() >= 4 { 0..name.len() } else { 0..0 };
        let shortened = positions.map(|at| [&name[..at], &name[at + 1..]].concat());
        let names = shortened.chain([name.clone()]).map(|name| self.hasher.hash_one(name));
        exact.map(|text| self.hasher.hash_one(text)).chain(names).collect()
    }

    fn candidates(&self, contact: &Contact, fields: &MatchFields) -> Vec<usize> {
        if self.contacts.len() <= SMALL {
            return (0..self.contacts.len()).collect();
        }
        let name = |position: &usize| &self.contacts[*position].1.name;
        let forwards = self.forwards.partition_point(|other| *name(other) < fields.name);
        let backwards = self.backwards.partition_point(|other| name(other).iter().rev().lt(fields.name.iter().rev()));
        let beside = [(&self.forwards, forwards), (&self.backwards, backwards)]
            .into_iter()
            .flat_map(|(order, at)| order.iter().skip(at.saturating_sub(NEIGHBOURS / 2)).take(NEIGHBOURS + 1).copied());
        let keys = self.keys(contact, fields);
        let keyed = keys.iter().filter_map(|key| self.by_key.get(key)).flatten().map(|position| *position as usize);
        let mut candidates: Vec<usize> = keyed.chain(beside).collect();
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::roster::ContactId;

    fn named(name: &str) -> Contact {
        Contact { id: ContactId::new(name), name: name.into(), ..Contact::default() }
    }

    fn score(one: Contact, other: Contact) -> Option<(String, f64)> {
        alike(&one, [&Arc::new(other)]).pop().map(|(_, likeness)| (likeness.reason, likeness.confidence))
    }

    #[test]
    fn names_score_as_they_do_for_the_other_programs() {
        assert_eq!(score(named("Alice Chan"), named("ＡＬＩＣＥ  Chen")), Some(("name_similarity".into(), 0.9)));
        assert_eq!(score(named("欧阳小明"), named("欧阳晓明")), Some(("name_similarity".into(), 0.75)));
        assert_eq!(score(named("王小明"), named("王晓明")), None);
        assert_eq!(score(named("Build bot 1"), named("Build bot 2")), None);
    }

    #[test]
    fn a_phone_matches_however_it_is_written() {
        let with = |name, phone: &str| Contact { phones: vec![phone.into()], ..named(name) };
        assert_eq!(
            score(with("甲", "+86 138-0013-8000"), with("乙", "１３８００１３８０００")).unwrap().0,
            "same_phone"
        );
        assert_eq!(score(with("甲", "110"), with("乙", "110")), None);
    }

    #[test]
    fn the_index_finds_misspellings_in_a_large_roster_and_bounds_namesakes() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut word = |length| (0..length).map(|_| random.lowercase()).collect::<String>();
        let mut contacts: Vec<_> = (0..2000).map(|_| named(&format!("{} {}", word(5), word(7)))).collect();
        contacts.extend(["margaret thompson", "margaret tompsen", "jonathan", "jonothan"].map(named));
        let pairs = Index::new(&contacts.into_iter().map(Arc::new).collect::<Vec<_>>()).pairs();
        let found: Vec<_> = pairs.iter().map(|(one, other, _)| (one.name.as_str(), other.name.as_str())).collect();
        assert_eq!(found, [("margaret thompson", "margaret tompsen"), ("jonathan", "jonothan")]);

        let namesakes = (0..2000).map(|id| Arc::new(Contact { id: ContactId::new(id.to_string()), ..named("老王") }));
        let count = Index::new(&namesakes.collect::<Vec<_>>()).pairs().len();
        assert!((1999..=2000 * MAX_ALIKE).contains(&count), "{count}");
    }
}
