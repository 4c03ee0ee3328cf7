//! `@name` in a group. Each member knows the others by names of their own, so the author says whom they meant.

use super::model::Group;
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::text;

const EVERYONE: [&str; 2] = ["all", "所有人"];

/// The members whom the text mentions, by their name in the roster or the one that they claim, or its first word.
pub fn mentioned(roster: &Roster, group: &Group, text: &str) -> Vec<OpenId> {
    let text = lowered(text);
    if !text.contains('@') {
        return Vec::new();
    }
    let mut names = Vec::new();
    for address in group.others() {
        names.extend(EVERYONE.map(|word| (word.to_owned(), address.clone())));
        let saved = roster.owner(&address).map(|contact| contact.name.as_str());
        for name in saved.into_iter().chain(group.claimed_name(&address)) {
            names.push((lowered(name), address.clone()));
            names.extend(name.split_once(' ').map(|(first, _)| (lowered(first), address.clone())));
        }
    }
    let mut found = Vec::new();
    for rest in after_each_sign(&text) {
        // `@Ann Lee` is not also Ann.
        let fitting = || names.iter().filter(|(name, _)| begins_with(rest, name));
        let longest = fitting().map(|(name, _)| name.len()).max();
        found.extend(fitting().filter(|(name, _)| Some(name.len()) == longest).map(|(_, address)| address.clone()));
    }
    found.sort();
    found.dedup();
    found
}

pub fn mentions_name(text: &str, name: &str) -> bool {
    let name = lowered(name);
    after_each_sign(&lowered(text)).any(|rest| begins_with(rest, &name))
}

fn lowered(text: &str) -> String {
    text.chars().map(text::narrow).flat_map(char::to_lowercase).collect()
}

/// Leaves out the sign in an email address, and at the start of code.
fn after_each_sign(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('@').filter_map(|(place, _)| {
        let (before, rest) = text.split_at_checked(place)?;
        let is_in_word = before.ends_with(|sign: char| sign.is_ascii_alphanumeric() || sign == '`');
        rest.strip_prefix('@').filter(|_| !is_in_word)
    })
}

/// Chinese has no spaces, so only a name that ends in a letter needs the word to end with it.
fn begins_with(text: &str, name: &str) -> bool {
    let is_in_word = |sign: char| sign.is_alphanumeric() && !text::is_han(sign);
    let goes_on = |rest: &str| name.ends_with(is_in_word) && rest.starts_with(is_in_word);
    !name.is_empty() && text.strip_prefix(name).is_some_and(|rest| !goes_on(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mention_is_a_whole_name_after_a_sign_that_stands_alone() {
        for text in ["@Ann, look", "hi @ann", "请＠Ann看一下", "(@Ann)"] {
            assert!(mentions_name(text, "Ann"), "{text}");
        }
        for text in ["@Anna", "bo@ann.example", "Ann", "@ Ann", "`@Ann`"] {
            assert!(!mentions_name(text, "Ann"), "{text}");
        }
        assert!(mentions_name("@老王明天来吗", "老王"));
    }
}
