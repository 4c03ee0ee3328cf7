//! How two names compare.

use super::han::{HanName, spellings};
use super::name::Name;
use super::spelling::{WordMatch, given_match, sound_alike, surname_match};

/// In a name with no more letters than this, another letter makes another name.
const SHORT_NAME: usize = 8;

/// From the least alike to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resemblance {
    /// Written so as to tell two people apart: Jr and Sr, `Flat 1` and `Flat 2`, Leo and Leo's mum.
    ToldApart,
    /// One surname, and different given names.
    Family,
    Different,
    /// They cannot be compared, as with two scripts, or `Mum` and her name.
    Unknown,
    /// Only a surname or a given name is the same.
    Possible,
    /// One may be short for the other: `R. Diaz`, `Robert`, 老王.
    Partial,
    /// Different characters with the same sound.
    Homophone,
    Spelling,
    Nickname,
    Pinyin,
    Traditional,
    /// One has a middle name or a second surname more.
    Fuller,
    Alias,
    /// The same but for a title or a remark.
    Decorated,
    Same,
}

pub fn compare(one: &Name, other: &Name) -> Resemblance {
    use Resemblance::*;
    if one.is_written_as(other) {
        return Same;
    }
    let names = compare_bare(one, other);
    if one.relative != other.relative {
        return match names {
            _ if names >= Homophone => ToldApart,
            _ if one.relative.is_some() && other.relative.is_some() => Different,
            Partial => Different,
            _ => Unknown,
        };
    }
    let marks_differ = !one.marks.is_empty() && !other.marks.is_empty() && one.marks != other.marks;
    let sexes_differ = one.sex.zip(other.sex).is_some_and(|(one, other)| one != other);
    if (marks_differ || sexes_differ) && (names >= Possible || (one.is_label() && other.is_label())) {
        return ToldApart;
    }
    let remarks_differ = !one.remarks.is_empty()
        && !other.remarks.is_empty()
        && !one.remarks.iter().any(|remark| other.remarks.iter().any(|it| it.contains(remark) || remark.contains(it)));
    let is_plain = |name: &Name| name.remarks.is_empty() && name.marks.is_empty();
    match names {
        // 王总 and 小王 have only a surname in common, and `Dave (plumber)` is not every Dave.
        Decorated if !one.is_full() && !other.is_full() && !one.is_business && !other.is_business => {
            let is_respaced = one.han.as_ref().is_some_and(|han| han.surname.is_empty());
            if is_respaced && is_plain(one) && is_plain(other) { Decorated } else { Partial }
        }
        _ if remarks_differ || one.marks != other.marks => names.min(Partial),
        _ => names,
    }
}

/// Without titles, remarks and marks.
fn compare_bare(one: &Name, other: &Name) -> Resemblance {
    let found = match (&one.han, &other.han) {
        (Some(ours), Some(theirs)) => compare_han(ours, theirs),
        (Some(han), None) => compare_scripts(han, &other.words).max(compare_words(&one.words, &other.words)),
        (None, Some(_)) => return compare_bare(other, one),
        (None, None) => compare_words(&one.words, &other.words),
    };
    let is_business_and_person = (one.is_business && other.is_full()) || (other.is_business && one.is_full());
    let are_both_titled = one.has_title && other.has_title && one.words.len() == 1 && other.words.len() == 1;
    match found {
        _ if is_business_and_person && found <= Resemblance::Possible => Resemblance::Different,
        Resemblance::Unknown if are_both_titled => Resemblance::Different,
        _ => found,
    }
}

/// Whether GB 2312, the set of simplified characters, has it.
fn is_simplified(character: char) -> bool {
    matches!(*encoding_rs::GBK.encode(character.encode_utf8(&mut [0; 4])).0, [0xB0..=0xF7, 0xA1..=0xFE])
}

fn compare_han(one: &HanName, other: &HanName) -> Resemblance {
    let ours = one.text();
    let theirs = other.text();
    if ours == theirs {
        return Resemblance::Decorated;
    }
    let is_homophone = one.spellings().iter().any(|spelling| other.spellings().contains(spelling));
    if is_homophone && ours.chars().count() == theirs.chars().count() {
        let mut changes = ours.chars().zip(theirs.chars()).filter(|(one, other)| one != other);
        if !one.rest.is_empty() && changes.clone().all(|(one, other)| is_simplified(one) != is_simplified(other)) {
            return Resemblance::Traditional;
        }
        let is_one_slip = ours.chars().count() > 2 && changes.nth(1).is_none();
        return if is_one_slip { Resemblance::Homophone } else { Resemblance::Partial };
    }
    // 小敏 and 敏敏 are what friends call 赵敏.
    let is_inside = |short: &HanName, long: &str| {
        let text = short.text();
        let called = text.trim_start_matches(['小', '阿', '老']);
        let doubled = called.chars().next().filter(|first| called.chars().all(|it| it == *first));
        !called.is_empty() && (long.contains(called) || doubled.is_some_and(|it| long.ends_with(it)))
    };
    match (one.is_full(), other.is_full()) {
        // A given name may itself start with a surname, as 林森 does in 王林森.
        (true, true) if one.rest == theirs || other.rest == ours => Resemblance::Partial,
        (true, true) if one.surname == other.surname => Resemblance::Family,
        (true, true) => Resemblance::Different,
        _ if is_inside(one, &theirs) || is_inside(other, &ours) => Resemblance::Partial,
        _ if !one.surname.is_empty() && !other.surname.is_empty() => Resemblance::Different,
        _ => Resemblance::Unknown,
    }
}

/// The words run together, with the last of them first too.
pub fn joined(words: &[String]) -> [String; 2] {
    let turned = words.split_last().map(|(last, rest)| [last.as_str(), &rest.concat()].concat());
    [words.concat(), turned.unwrap_or_default()]
}

fn compare_scripts(han: &HanName, words: &[String]) -> Resemblance {
    let whole = han.spellings();
    if han.is_full() && joined(words).iter().any(|joined| whole.contains(joined)) {
        return Resemblance::Pinyin;
    }
    let has = |part: &str| !part.is_empty() && spellings(part).iter().any(|spelling| words.contains(spelling));
    match (has(&han.surname), has(&han.rest)) {
        (_, true) => Resemblance::Partial,
        (true, false) => Resemblance::Possible,
        (false, false) => Resemblance::Unknown,
    }
}

fn compare_words(one: &[String], other: &[String]) -> Resemblance {
    let (Some(ours), Some(theirs)) = (one.first(), other.first()) else { return Resemblance::Unknown };
    if ours.is_ascii() != theirs.is_ascii() {
        return Resemblance::Unknown;
    }
    let their_forms = joined(other);
    if joined(one).iter().any(|joined| their_forms.contains(joined)) {
        return Resemblance::Decorated;
    }
    let any_word_fits = |least| one.iter().any(|ours| other.iter().any(|theirs| given_match(ours, theirs) >= least));
    if one.len() == 1 || other.len() == 1 {
        return if any_word_fits(WordMatch::Start) { Resemblance::Partial } else { Resemblance::Unknown };
    }
    let as_written = compare_in_order(one, other);
    let turned: Vec<_> = other.iter().rev().cloned().collect();
    match compare_in_order(one, &turned) {
        turned if turned >= Resemblance::Partial => turned.max(as_written),
        // One's surname is the other's given name, as in `Big Tony` and `Anthony Russo`.
        _ if as_written == Resemblance::Different && any_word_fits(WordMatch::Nickname) => Resemblance::Possible,
        _ => as_written,
    }
}

fn compare_in_order(one: &[String], other: &[String]) -> Resemblance {
    use WordMatch::*;
    let ([given, middle @ .., surname], [their_given, their_middle @ .., their_surname]) = (one, other) else {
        return Resemblance::Unknown;
    };
    let is_initial = |word: &String| word.chars().count() == 1;
    let has_initial = [given, surname, their_given, their_surname].into_iter().any(is_initial);
    if !has_initial && (one.starts_with(other) || other.starts_with(one)) {
        return Resemblance::Fuller;
    }
    let middles = middle.first().zip(their_middle.first());
    let middles_differ = middles.is_some_and(|(one, other)| given_match(one, other) < Start);
    match (given_match(given, their_given), surname_match(surname, their_surname)) {
        (Start | Slip | Nickname | Equal, Start | Slip | Equal) if middles_differ => Resemblance::ToldApart,
        (Slip | Nickname | Equal, Slip | Equal) if has_initial => Resemblance::Partial,
        (Equal, Equal) => Resemblance::Fuller,
        (Nickname, Equal) => Resemblance::Nickname,
        (Slip | Equal, Slip) if sound_alike(given, their_given) && sound_alike(surname, their_surname) => {
            Resemblance::Spelling
        }
        (Slip, Equal) => Resemblance::Spelling,
        // Hao Chen and Hao Cheng are two names.
        (Equal, Slip) if given.len() + surname.len().min(their_surname.len()) > SHORT_NAME => Resemblance::Spelling,
        (Start | Slip | Nickname | Equal, Near | Start | Slip | Equal) => Resemblance::Partial,
        (Near, Slip | Equal) | (Slip | Nickname | Equal, No) => Resemblance::Possible,
        (Start, No) if !has_initial => Resemblance::Possible,
        (No, Equal) => Resemblance::Family,
        _ => Resemblance::Different,
    }
}
