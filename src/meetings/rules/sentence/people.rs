//! Who is meant.

use std::collections::BTreeMap;
use std::ops::Range;

use super::line::{Line, Piece, Role};
use super::places::venues;
use super::vocabulary::{ASKING, FILLERS, GRAMMAR, SHIFTING, SOMEBODY, WISHES};
use super::{Part, activities, places, roles};
use crate::language::names;
use crate::language::phrases::{Phrases, is_edge, is_letter};
use crate::language::when::plain;
use crate::text::is_han;

/// Whatever follows one of these is a person, who joins any others.
static WITH: Phrases = Phrases::new("with|w/|w|with @|me and|invite|和|跟|与|叫上|喊上|带上|拉上|约上|邀请");
/// Whatever follows one of these is a person, if none has been named.
static INVITING: Phrases =
    Phrases::new("meet|i'm meeting|im meeting|am meeting|约|约一下|约下|约了|找|问问|问一下|问下");
/// These have other uses, so only what is surely a name counts after them.
static ADDRESSING: Phrases = Phrases::new(
    "ask|see|take|tell|give|text|ping|catch|join|treat|请|叫|喊|陪|带|拉|见|同|问|给|联系|通知|好久没见|好久不见|owe|\
     pick up|help|show",
);
/// After these, only a contact counts.
static FOR: Phrases = Phrases::new("for|work for|works for|can|could|does");
static AND: Phrases = Phrases::new("and|, and|&|+|plus|n|和|跟|与|及|以及|还有|,还有|加");
static COMMA: Phrases = Phrases::new(",|、|/");
static ARTICLES: Phrases = Phrases::new("the|my|our|both|the whole|我|我们|咱们|我的|我们的|新来的");
static HONORIFICS: Phrases = Phrases::new("mr|mrs|ms|dr|prof|mr.|mrs.|ms.|dr.|prof.|professor|uncle|aunt|coach");
static MONTHS: Phrases = Phrases::new("jan|march|april|may|june|july|august");
static CLOCK_MARKS: Phrases = Phrases::new("am|pm|:|.|点|min|mins|minutes|hour|hours");
static OWNING: Phrases = Phrases::new("'s");
static CALLING: Phrases = Phrases::new("call|ring|phone|facetime|skype|zoom|visit|interview|拜访|面试");

/// Where the sentence holds names.
pub struct Mentions<'a> {
    /// The end and the spelling of the longest known name that starts at a position.
    known: BTreeMap<usize, (usize, &'a str)>,
    /// What only looks like a name.
    likely: Vec<Range<usize>>,
}

impl<'a> Mentions<'a> {
    pub fn new(line: &Line, names: &[&'a str]) -> Self {
        let mut starts_by_initial: BTreeMap<char, Vec<usize>> = BTreeMap::new();
        let mut known = BTreeMap::new();
        for &name in names {
            let Some(initial) = name.chars().next().filter(|it| !it.is_whitespace()) else { continue };
            let starts = starts_by_initial.entry(initial).or_insert_with(|| {
                let initial = plain(initial);
                (0..line.len()).filter(|at| line.plain[*at] == initial && is_edge(&line.plain, *at)).collect()
            });
            for &start in starts.iter() {
                let mut rest = line.plain[start + 1..].iter();
                if name.chars().skip(1).all(|wanted| rest.next() == Some(&plain(wanted))) {
                    let end = line.len() - rest.len();
                    if is_edge(&line.plain, end) && known.get(&start).is_none_or(|(other, _)| *other < end) {
                        known.insert(start, (end, name));
                    }
                }
            }
        }
        let written: String = line.written.iter().collect();
        let places_of = |name: &str| {
            let name: Vec<char> = name.chars().collect();
            let starts = (0..line.len()).filter(|at| line.written[*at..].starts_with(&name));
            starts.map(|start| start..start + name.len()).collect::<Vec<_>>()
        };
        Self { known, likely: names::sure(&written).into_iter().flat_map(places_of).collect() }
    }

    /// The known names, but for a month in a date.
    pub fn of_contacts(&self, line: &Line) -> Vec<Range<usize>> {
        self.known.iter().map(|(start, (end, _))| *start..*end).filter(|name| !is_date(line, name)).collect()
    }

    pub fn any_within(&self, range: &Range<usize>) -> bool {
        let known = self.known.iter().map(|(start, (end, _))| *start..*end);
        known.chain(self.likely.iter().cloned()).any(|name| range.start <= name.start && name.end <= range.end)
    }

    pub fn starts_at(&self, at: usize) -> bool {
        self.known.contains_key(&at) || self.likely_at(at).is_some()
    }

    fn likely_at(&self, at: usize) -> Option<usize> {
        self.likely.iter().find(|name| name.start == at).map(|name| name.end)
    }
}

/// Whether the name is the month of `May 3`, `3rd of May` or `in May`.
fn is_date(line: &Line, name: &Range<usize>) -> bool {
    static BEFORE: Phrases = Phrases::new("of|in|on|this|next|st|nd|rd|th");
    let number = line.skip(name.end);
    let number_end = (number..).find(|at| !line.is_digit(*at)).unwrap_or(number);
    let day_follows = number_end > number && !line.starts(line.skip(number_end), &CLOCK_MARKS);
    let day_leads = line.skip_back(name.start).checked_sub(1).is_some_and(|at| line.is_digit(at));
    line.after(name.start, &MONTHS) == Some(name.end)
        && (day_follows || day_leads || line.before(name.start, &BEFORE).is_some())
}

/// The start of what adds a name at `at` to the person before it.
fn listed(line: &Line, at: usize, joiners: &Phrases) -> Option<usize> {
    line.before(at, joiners).filter(|start| line.ending_at(*start).is_some_and(Piece::is_person))
}

/// Where the words that introduce a name start, and whether they add it to others.
fn introduction(line: &Line, mentions: &Mentions, name: &Range<usize>) -> Option<(usize, bool)> {
    let names_place = line.starts(name.end, &OWNING) || line.starts(line.skip(name.end), &venues::ENDINGS);
    // 小陈妈妈 is one person, even if both are contacts.
    let is_relative = line.holds(name, &SOMEBODY) && line.ending_at(name.start).is_some();
    let is_in_list = !names_place && !is_relative && !is_date(line, name);
    let introduced = |at: usize| {
        let adding = listed(line, at, &AND).or_else(|| line.before(at, &WITH));
        let in_list = || {
            listed(line, at, &COMMA).or(line.ending_at(at).filter(|it| it.is_person() && at == name.start).map(|_| at))
        };
        let opening = || [&INVITING, &ADDRESSING, &FOR].iter().find_map(|cues| line.before(at, cues));
        let called = || line.before(at, &CALLING).map(|_| at);
        let adding = adding.or_else(|| in_list().filter(|_| is_in_list));
        adding.map(|start| (start, true)).or_else(|| Some((opening().or_else(called)?, false)))
    };
    let roles = roles::starts(line, name.start, |words| mentions.any_within(words));
    let mut starts = [name.start].into_iter().chain(roles);
    starts.find_map(|start| introduced(start).or_else(|| introduced(line.before(start, &ARTICLES)?)))
}

/// Known names after a word such as 约 or "with".
pub fn claim_introduced(line: &mut Line, mentions: &Mentions) {
    for (&start, &(end, name)) in &mentions.known {
        if line.is_free(&(start..end))
            && let Some((cue, joins)) = introduction(line, mentions, &(start..end))
        {
            line.claim(Role::Person { contact: Some(name.to_owned()), joins }, cue..end, start..end);
            claim_question(line, cue, end);
        }
    }
}

/// The "if" of "ask Benny if" sets no condition.
fn claim_question(line: &mut Line, cue: usize, name_end: usize) {
    static ENQUIRING: Phrases = Phrases::new("ask|text|ping");
    static IF: Phrases = Phrases::new("if|whether");
    let start = line.skip(name_end);
    if let Some(end) = line.after(start, &IF).filter(|_| ENQUIRING.after(&line.plain, cue).is_some()) {
        line.claim_all(Role::Filler, start..line.filler_end(start).unwrap_or(end));
    }
}

/// Known names that nothing introduces, and then names that are not known.
pub fn claim_others(line: &mut Line, mentions: &Mentions) {
    for (&start, &(end, name)) in &mentions.known {
        let is_asking = line.after(start, &ASKING).is_some_and(|asking| asking > end);
        let is_word = !line.is_capital(start) && line.starts(start, &GRAMMAR) && line.has(Piece::is_person);
        if line.is_free(&(start..end)) && !is_asking && !is_word && !names_a_place(line, start..end) {
            let role =
                roles::known(line, start).filter(|role| line.clause(&(*role..end)).start == line.skip_back(*role));
            let (cue, joins) = introduction(line, mentions, &(start..end)).unwrap_or((role.unwrap_or(start), false));
            line.claim(Role::Person { contact: Some(name.to_owned()), joins }, cue..end, start..end);
        }
    }
    for start in 0..line.len() {
        if let Some(pronoun) = pronoun(line, start) {
            line.claim_all(Role::Filler, pronoun);
        } else if let Some((all, joins)) = stranger(line, mentions, start) {
            line.claim(Role::Person { contact: None, joins }, all.clone(), start..all.end);
        }
    }
}

/// The 约她 of 好久没见思思了，约她…, which can only mean the one who was named.
fn pronoun(line: &Line, start: usize) -> Option<Range<usize>> {
    static PRONOUNS: Phrases = Phrases::new("him|her|他|她");
    let end = line
        .after(start, &PRONOUNS)
        .filter(|end| line.is_stop(line.skip(*end)) || activities::starts_verb(line, *end))?;
    let cue = line
        .before(start, &WITH)
        .or_else(|| line.before(start, &INVITING))
        .or_else(|| line.before(start, &ADDRESSING))?;
    matches!(&line.those(Piece::is_person)[..], [only] if only.all.end <= cue).then_some(cue..end)
}

/// `Bob's place`, `老王家`.
fn names_a_place(line: &Line, name: Range<usize>) -> bool {
    let is_owner = line.starts(name.end, &OWNING) && line.has(Piece::is_person);
    let next = line.after(name.end, &OWNING).map_or(name.end, |end| line.skip(end));
    is_owner && line.is_stop(next) || line.starts(next, &venues::ENDINGS) || line.starts(name.start, &venues::OPENINGS)
}

/// A name that is not known, with the words that introduce it.
fn stranger(line: &Line, mentions: &Mentions, start: usize) -> Option<(Range<usize>, bool)> {
    if !line.opens_word(start) || line.is_digit(start) {
        return None;
    }
    let is_first = !line.has(Piece::is_person);
    let likely = mentions.likely_at(start).filter(|end| line.is_free(&(start..*end)));
    let capitalised = || name_end(line, start).filter(|_| line.is_capital(start));
    if let Some(cue) = listed(line, start, &AND).or_else(|| line.before(start, &WITH)) {
        return Some((cue..name_end(line, start).or(likely)?, true));
    }
    if let Some(cue) = listed(line, start, &COMMA) {
        return Some((cue..likely.filter(|end| !names_a_place(line, start..*end))?, true));
    }
    let (cue, end) = match (line.before(start, &INVITING), line.before(start, &ADDRESSING)) {
        _ if !is_first => return None,
        (Some(cue), _) => (cue, name_end(line, start).or(likely)?),
        (_, Some(cue)) => (cue, likely.or_else(capitalised)?),
        _ if line.before(start, &CALLING).is_some() => (start, likely.or_else(capitalised)?),
        _ => (start, likely.filter(|end| !names_a_place(line, start..*end))?),
    };
    Some((cue..end, false))
}

/// The end of what could be a name: up to four Han characters, or a word and the capitalised words after it.
fn name_end(line: &Line, start: usize) -> Option<usize> {
    let is_other = |at: usize| {
        FILLERS.iter().chain(&[&GRAMMAR, &SHIFTING, &WISHES, &AND, &venues::KNOWN]).any(|it| line.starts(at, it))
            || activities::starts(line, at)
    };
    if line.is(start, is_han) {
        let name = line.stretch(start, |at| is_other(at) || !line.is(at, is_han));
        // A lone surname needs a plain end, such as the time.
        let shortest = if line.is_stop(name.end) { 1 } else { 2 };
        return (!is_other(start) && (shortest..=4).contains(&name.len())).then_some(name.end);
    }
    let lead = line.after(start, &ARTICLES).or_else(|| line.after(start, &HONORIFICS));
    let first = lead.map_or(start, |end| line.skip(end));
    let is_described = line.starts(start, &ARTICLES);
    let name = line.stretch(first, |at| is_other(at) || !line.is_capital(at) && !is_described);
    (line.is(first, is_letter) && !is_other(first) && !name.is_empty()).then_some(name.end)
}

/// The people in order. Anyone after the first has to be a contact, and plainly added.
pub fn settle(line: &mut Line) -> Vec<String> {
    let mut people = Vec::new();
    for piece in line.those(Piece::is_person) {
        let Role::Person { contact, joins } = piece.role else { continue };
        let rest = line.starting_at(piece.all.end).filter(|next| is_rest_of_name(line, next));
        let words = piece.words.start..rest.map_or(piece.words.end, |rest| rest.all.end);
        let contact = contact.filter(|_| words == piece.words);
        if words != piece.words {
            line.claim(Role::Person { contact: None, joins }, piece.all.start..words.end, words.clone());
            line.doubt(Part::Person, words.clone());
        }
        // "Dinner with Bob and lunch with Alice" is two meetings.
        let activities = line.those(|other| other.role == Role::Activity && other.all.end <= piece.all.start);
        let is_sure = joins && contact.is_some() && activities.len() < 2;
        let name = contact.unwrap_or_else(|| line.words(words.clone()));
        if !people.contains(&name) {
            if !people.is_empty() && !is_sure {
                line.doubt(Part::Person, words);
            }
            people.push(name);
        }
    }
    people
}

/// 小陈晨 is not 小陈, and Alice Wong may not be our Alice.
fn is_rest_of_name(line: &Line, next: &Piece) -> bool {
    let start = next.all.start;
    let is_one_word = !line.plain[next.all.clone()].contains(&' ');
    let is_shaped = if is_han(line.plain[start]) { next.all.len() == 1 } else { is_one_word && line.is_capital(start) };
    next.role == Role::Leftover
        && is_shaped
        && !line.holds(&next.all, &GRAMMAR)
        && !line.holds(&next.all, &places::CUES)
}
