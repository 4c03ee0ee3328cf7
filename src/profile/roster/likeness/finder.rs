//! Weighing pairs of contacts in the light of everyone else.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::clues::{self, Clue, Sharing, WORTH_ASKING};
use super::index::{Keys, is_person};
use super::resemblance::Resemblance;
use super::traits::{Email, Traits, key};
use super::{Likeness, certainty};
use crate::formats::phone::{LineKind, Phone};
use crate::profile::roster::derived::Part;
use crate::profile::roster::{Contact, Map, Roster};

/// This many different people with one number or email make it a switchboard.
const CROWD: usize = 3;
/// A crowd shows within this many of its holders, taken at even steps.
const SAMPLE: usize = 32;

/// Answers questions about contacts, by their positions.
pub struct Finder<'a> {
    roster: &'a Roster,
    newcomers: &'a [Arc<Contact>],
    index: Arc<Keys>,
    traits: Vec<OnceCell<Box<Traits<'a>>>>,
    crowds: RefCell<Map<String, bool>>,
    namesakes: RefCell<Map<usize, usize>>,
}

pub fn can_be_merged(one: &Contact, other: &Contact) -> bool {
    let told_apart = |one: &Contact, other: &Contact| one.distinct_from.iter().any(|id| id == other.id.as_str());
    one.id != other.id && is_person(one) && is_person(other) && !told_apart(one, other) && !told_apart(other, one)
}

impl<'a> Finder<'a> {
    /// The roster's contacts keep their positions, and the `newcomers` follow them.
    pub fn new(roster: &'a Roster, newcomers: &'a [Arc<Contact>]) -> Self {
        let saved = roster.count();
        let mut index = roster.likeness_keys();
        if !newcomers.is_empty() {
            let added: Vec<_> = (saved..).zip(newcomers.iter().map(Arc::as_ref)).collect();
            index = Arc::new(index.updated(&added));
        }
        let traits = (0..saved + newcomers.len()).map(|_| OnceCell::new()).collect();
        Self { roster, newcomers, index, traits, crowds: RefCell::default(), namesakes: RefCell::default() }
    }

    /// Every pair that is worth a question, the earlier contact first.
    pub fn pairs(&self) -> Vec<([usize; 2], Likeness)> {
        let found = self.index.pairs().into_iter().filter_map(|pair| Some((pair, self.judge(pair, None)?)));
        let mut pairs: Vec<_> = found.collect();
        certainty::mark(self, &mut pairs);
        pairs
    }

    /// Those who are worth a question beside this one, the likeliest first.
    pub fn alike(&self, position: usize) -> Vec<(usize, Likeness)> {
        self.neighbours_by(position, |pair| self.judge(pair, None))
    }

    /// The same for someone who is about to be added. That a name fits several people is no reason to keep quiet then.
    pub fn alike_or_namesakes(&self, position: usize) -> Vec<(usize, Likeness)> {
        self.neighbours_by(position, |pair| self.worth_asking(pair, None).map(Likeness::new))
    }

    /// The evidence, if the two are worth a question. `hint` is a [`Clue::Hinted`].
    pub fn judge(&self, pair: [usize; 2], hint: Option<Clue>) -> Option<Likeness> {
        let mut clues = self.worth_asking(pair, hint)?;
        if !clues.iter().any(Clue::is_shared_detail) {
            let namesakes = self.namesakes(pair[0]).max(self.namesakes(pair[1]));
            if namesakes > 1 {
                clues.push(Clue::Namesakes(namesakes));
            }
        }
        (clues::total(&clues) >= WORTH_ASKING).then(|| Likeness::new(clues))
    }

    /// All that is known of the two, however little it comes to.
    pub fn clues(&self, pair: [usize; 2]) -> Vec<Clue> {
        let [one, other] = pair.map(|position| self.traits(position));
        let mut clues = clues::of_details(one, other, self);
        clues::add_names(one, other, &mut clues);
        clues
    }

    pub fn contact(&self, position: usize) -> &'a Arc<Contact> {
        match position.checked_sub(self.roster.count()) {
            Some(newcomer) => &self.newcomers[newcomer],
            None => self.roster.at(position),
        }
    }

    fn traits(&self, position: usize) -> &Traits<'a> {
        self.traits[position].get_or_init(|| Box::new(Traits::of(self.contact(position))))
    }

    fn neighbours_by(&self, position: usize, judge: impl Fn([usize; 2]) -> Option<Likeness>) -> Vec<(usize, Likeness)> {
        let neighbours = self.index.neighbours(position, self.traits(position));
        let judged = neighbours.into_iter().filter_map(|other| Some((other, judge([other, position])?)));
        let mut found: Vec<_> = judged.collect();
        found.sort_by_key(|(_, likeness)| -likeness.weight());
        found
    }

    fn worth_asking(&self, pair: [usize; 2], hint: Option<Clue>) -> Option<Vec<Clue>> {
        let [one, other] = pair.map(|position| self.traits(position));
        let mut clues = clues::of_details(one, other, self);
        // Most pairs end here, before the costly comparison of names.
        let at_best = Clue::Names(Resemblance::Same).weight() + Clue::SameNotes.weight();
        let has_notes = !one.contact.notes.is_empty() && !other.contact.notes.is_empty();
        if clues::total(&clues) + at_best - i32::from(!has_notes) < WORTH_ASKING
            || !can_be_merged(one.contact, other.contact)
        {
            return None;
        }
        clues::add_names(one, other, &mut clues);
        // A hint stands in for a like name, since that is most often what it rests on.
        if let Some(hint) = hint.filter(|_| clues::total(&clues) < WORTH_ASKING) {
            clues.retain(|clue| *clue == Clue::Names(Resemblance::ToldApart) || !clue.is_of_names());
            clues.push(hint);
        }
        (clues::total(&clues) >= WORTH_ASKING).then_some(clues)
    }

    /// How many different people this contact could be.
    fn namesakes(&self, position: usize) -> usize {
        if let Some(count) = self.namesakes.borrow().get(&position) {
            return *count;
        }
        let mut people: Vec<usize> = Vec::new();
        for other in self.index.neighbours(position, self.traits(position)) {
            let differs = |known: &usize| {
                let details = clues::of_details(self.traits(*known), self.traits(other), self);
                clues::total(&details) < 0 && !details.iter().any(Clue::is_shared_detail)
            };
            if people.len() < CROWD
                && people.iter().all(differs)
                && self.worth_asking([position, other], None).is_some()
            {
                people.push(other);
            }
        }
        self.namesakes.borrow_mut().insert(position, people.len());
        people.len()
    }

    /// Whether those who have this value are a crowd. One person who is saved many times is none.
    fn is_crowd(&self, value: &str, least: usize, has_it: impl Fn(&Traits) -> bool) -> bool {
        let holders = self.index.holders(key(value));
        if holders.len() < CROWD {
            return false;
        }
        let step = holders.len().div_ceil(SAMPLE);
        let holders = holders.step_by(step).map(|position| self.traits(position));
        let holders: Vec<_> = holders.filter(|holder| has_it(holder)).collect();
        let mut people: Vec<&Traits> = Vec::new();
        for holder in holders.iter().filter(|holder| !holder.name.is_label()) {
            if people.len() < least && people.iter().all(|it| clues::resemblance(it, holder) < Resemblance::Possible) {
                people.push(holder);
            }
        }
        holders.len() >= CROWD && people.len() >= least
    }

    fn remembered(&self, value: String, is_crowd: impl FnOnce() -> bool) -> bool {
        *self.crowds.borrow_mut().entry(value).or_insert_with(is_crowd)
    }
}

impl Sharing for Finder<'_> {
    fn is_switchboard(&self, phone: &Phone) -> bool {
        let least = if phone.kind == LineKind::Mobile { CROWD } else { CROWD - 1 };
        let has_it =
            |holder: &Traits| holder.phones.iter().any(|(it, _)| it.is_same_line(phone) || it.ends_like(phone));
        self.remembered(phone.to_string(), || self.is_crowd(phone.ending(), least, has_it))
    }

    fn is_shared_mailbox(&self, email: &Email) -> bool {
        let has_it = |holder: &Traits| holder.has_email(email);
        self.remembered(email.address.clone(), || self.is_crowd(&email.address, CROWD - 1, has_it))
    }
}
