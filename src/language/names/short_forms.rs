//! What people call someone instead of their full name.

use super::chinese::{SURNAMES, TITLES};
use crate::text;

const PREFIXES: &[&str] = &["老", "小", "阿", "大"];
/// The shortest start of a name that says anything, as Sam does of Samantha.
const LEAST_LETTERS: usize = 3;

/// How well a short form points at a full name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// 老赵 for 赵敏, or Dr. Diaz for Robert Diaz.
    Surname,
    /// 小敏 for 赵敏, or Sam for Samantha Diaz.
    GivenName,
    /// 赵小敏 for 小敏, or Sam Diaz for Samantha Diaz.
    Both,
}

/// A name that came up, taken apart once so that it can be held against many people.
pub struct ShortForm(Parts);

#[derive(Default)]
struct Parts {
    surname: Option<String>,
    given: Option<String>,
}

impl ShortForm {
    pub fn of(name: &str) -> Self {
        Self(Parts::of(name))
    }

    /// Either name may be the shorter: a contact may be saved as 老赵 and come up as 赵敏.
    pub fn fit(&self, saved: &str) -> Option<Fit> {
        let saved = Parts::of(saved);
        let surnames = self.0.surname.as_ref().zip(saved.surname.as_ref()).map(|(one, other)| one == other);
        let given = self.0.given.as_ref().zip(saved.given.as_ref()).map(|(one, other)| is_same_given(one, other));
        match (surnames, given) {
            (Some(true), Some(true)) => Some(Fit::Both),
            (None, Some(true)) => Some(Fit::GivenName),
            (Some(true), None) => Some(Fit::Surname),
            _ => None,
        }
    }
}

impl Parts {
    fn of(name: &str) -> Self {
        if name.starts_with(text::is_han) {
            let han: String = name.chars().take_while(|it| text::is_han(*it)).collect();
            Self::chinese(&han)
        } else {
            Self::english(name)
        }
    }

    fn chinese(name: &str) -> Self {
        let cuts = name.char_indices().skip(1).take(2).map(|(at, _)| name.split_at(at));
        let mut parts = Self { surname: None, given: Some(name.into()) };
        for (head, rest) in cuts {
            if PREFIXES.contains(&head) && SURNAMES.has(rest) {
                parts = Self { surname: Some(rest.into()), given: None };
            } else if PREFIXES.contains(&head) || head == rest {
                parts = Self { surname: None, given: Some(rest.into()) };
            } else if SURNAMES.has(head) {
                let given = (!TITLES.has(rest)).then(|| rest.into());
                parts = Self { surname: Some(head.into()), given };
            } else if TITLES.has(rest) {
                parts = Self { surname: None, given: Some(head.into()) };
            }
        }
        parts
    }

    fn english(name: &str) -> Self {
        let words: Vec<_> = name.split([' ', '.']).map(text::fold).filter(|word| !word.is_empty()).collect();
        let is_title = |word: &String| super::english::TITLES.contains(&word.as_str());
        match &words[..] {
            [] => Self::default(),
            [title, surname] if is_title(title) => Self { surname: Some(surname.clone()), given: None },
            [title, given, .., surname] if is_title(title) => {
                Self { surname: Some(surname.clone()), given: Some(given.clone()) }
            }
            [given] => Self { surname: None, given: Some(given.clone()) },
            [given, .., surname] => Self { surname: Some(surname.clone()), given: Some(given.clone()) },
        }
    }
}

fn is_same_given(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    if short.starts_with(text::is_han) {
        return long.ends_with(short);
    }
    let is_its_start = short.chars().count() >= LEAST_LETTERS && long.starts_with(short);
    short == long || is_its_start || super::nicknames::are_forms_of_one_name(one, other)
}
