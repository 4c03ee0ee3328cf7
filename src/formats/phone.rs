//! Phone numbers as people write them.
//!
//! A contact does not say which country it is in, so a number without a country code is not looked up in a numbering
//! plan. It is compared with the other number, which often has one.

use std::ops::RangeInclusive;

use crate::text;

/// Fewer digits are a service's short code, and more are not one number.
const DIGITS: RangeInclusive<usize> = 7..=17;
/// Fewer would find nearly everyone.
const FEWEST_TYPED: usize = 4;
const LONGEST_EXTENSION: usize = 6;
/// With this many digits a number includes its area, so what stands before it can only be a prefix.
const WHOLE: usize = 9;

/// The country codes with two digits. 1 and 7 have one, and all others three.
const TWO_DIGIT_COUNTRIES: [RangeInclusive<u16>; 13] = [
    20..=20,
    27..=27,
    30..=34,
    36..=36,
    39..=41,
    43..=49,
    51..=58,
    60..=66,
    81..=82,
    84..=84,
    86..=86,
    90..=95,
    98..=98,
];

/// How mobile numbers start, in countries where that tells them from landlines.
#[rustfmt::skip]
const MOBILE_STARTS: &[(&str, &[&str])] = &[
    ("7", &["9"]), ("20", &["1"]), ("27", &["6", "7", "8"]), ("31", &["6"]), ("33", &["6", "7"]), ("34", &["6", "7"]),
    ("39", &["3"]), ("41", &["7"]), ("44", &["7"]), ("46", &["7"]), ("49", &["15", "16", "17"]), ("60", &["1"]),
    ("61", &["4"]), ("62", &["8"]), ("63", &["9"]), ("64", &["2"]), ("65", &["8", "9"]), ("81", &["70", "80", "90"]),
    ("82", &["10"]), ("86", &["13", "14", "15", "16", "17", "18", "19"]), ("90", &["5"]), ("91", &["6", "7", "8", "9"]),
    ("351", &["9"]), ("353", &["8"]), ("852", &["4", "5", "6", "7", "9"]), ("853", &["6"]), ("886", &["9"]),
    ("971", &["5"]), ("972", &["5"]),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phone {
    /// Empty if it was not written.
    country: String,
    /// Without the trunk prefix 0.
    national: String,
    pub extension: String,
    pub kind: LineKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Mobile,
    Landline,
    /// As in North America, where the two look the same.
    Unknown,
}

/// A number, or a part of one, that someone looks for.
pub struct TypedNumber {
    digits: String,
    whole: Option<Phone>,
}

impl TypedNumber {
    pub fn read(query: &str) -> Option<Self> {
        let digits = digits_of(query);
        let is_number = digits.len() >= FEWEST_TYPED && !query.contains(char::is_alphabetic);
        is_number.then(|| Self { digits, whole: Phone::parse(query) })
    }

    pub fn finds(&self, saved: &str) -> bool {
        let digits = digits_of(saved);
        let is_same_line = |whole: &Phone| {
            digits.contains(whole.ending()) && Phone::parse(saved).is_some_and(|saved| saved.is_same_line(whole))
        };
        digits.contains(&self.digits) || self.whole.as_ref().is_some_and(is_same_line)
    }
}

fn digits_of(text: &str) -> String {
    text.chars().map(text::narrow).filter_map(digit).collect()
}

/// Digits in the groups that they were written in.
#[derive(Default)]
struct Written {
    has_plus: bool,
    groups: Vec<String>,
    extension: String,
}

fn digit(character: char) -> Option<char> {
    let zero = ['0', '٠', '۰', '०'].into_iter().find(|zero| (character as u32).wrapping_sub(*zero as u32) < 10)?;
    char::from_digit(character as u32 - zero as u32, 10)
}

impl Written {
    fn read(text: &str) -> Self {
        let mut written = Self::default();
        let mut in_group = false;
        let mut in_extension = false;
        for character in text.chars().map(text::narrow) {
            let digit = digit(character);
            match (digit, written.groups.last_mut()) {
                (Some(digit), _) if in_extension => written.extension.push(digit),
                (Some(digit), Some(group)) if in_group => group.push(digit),
                (Some(digit), _) => written.groups.push(digit.into()),
                (None, None) => written.has_plus |= character == '+',
                (None, Some(_)) => in_extension |= character.is_alphabetic() || ",;#*".contains(character),
            }
            in_group = digit.is_some();
        }
        // As in 0571-57106904-812.
        if let [_, .., number, last] = written.groups.as_slice()
            && (7..=8).contains(&number.len())
            && last.len() <= 4
            && written.extension.is_empty()
        {
            written.extension = written.groups.pop().unwrap_or_default();
        }
        written
    }
}

fn split_country(digits: &str) -> (&str, &str) {
    let two = digits.get(..2).and_then(|two| two.parse().ok()).unwrap_or_default();
    let length = match two {
        10..=19 | 70..=79 => 1,
        _ if TWO_DIGIT_COUNTRIES.iter().any(|codes| codes.contains(&two)) => 2,
        _ => 3,
    };
    digits.split_at_checked(length).unwrap_or(("", digits))
}

fn line_kind(country: &str, national: &str, has_trunk_zero: bool) -> LineKind {
    if let Some((_, starts)) = MOBILE_STARTS.iter().find(|(code, _)| *code == country) {
        let is_mobile = starts.iter().any(|start| national.starts_with(start));
        return if is_mobile { LineKind::Mobile } else { LineKind::Landline };
    }
    // Without a country, only the Chinese and British shapes are distinct enough.
    match (country, has_trunk_zero, national.len(), national.as_bytes()) {
        ("", false, 11, [b'1', b'3'..=b'9', ..]) | ("", true, 10, [b'7', ..]) => LineKind::Mobile,
        ("", true, 10, [b'1' | b'2', ..]) | ("", true, 11, [b'3'..=b'9', ..]) => LineKind::Landline,
        _ => LineKind::Unknown,
    }
}

impl Phone {
    pub fn parse(text: &str) -> Option<Self> {
        let Written { has_plus, groups, extension } = Written::read(text);
        let digits = groups.concat();
        if !DIGITS.contains(&digits.len()) || extension.len() > LONGEST_EXTENSION {
            return None;
        }
        // 011 leads abroad from North America, and elsewhere starts an area code.
        let abroad = digits.strip_prefix("00").or_else(|| digits.strip_prefix("011").filter(|rest| rest.len() > 10));
        let is_north_american = digits.len() == 11 && groups[0] == "1";
        let international = abroad.or((has_plus || is_north_american).then_some(&digits));
        let (country, rest) = international.map_or(("", digits.as_str()), split_country);
        let national = rest.strip_prefix('0').unwrap_or(rest);
        let kind = line_kind(country, national, national != rest);
        Some(Self { country: country.into(), national: national.into(), extension, kind })
    }

    pub fn has_country(&self) -> bool {
        !self.country.is_empty()
    }

    /// The last digits, which every way of writing the number has.
    pub fn ending(&self) -> &str {
        self.national.split_at(self.national.len().saturating_sub(*DIGITS.start())).1
    }

    /// Such as 000-000-0000 or 1234567890, typed to get past a form.
    pub fn is_placeholder(&self) -> bool {
        let ending = self.ending();
        ending.bytes().all(|digit| ending.as_bytes()[0] == digit) || "01234567890".contains(&self.national)
    }

    /// Whether both reach the same line, whatever their extensions.
    pub fn is_same_line(&self, other: &Self) -> bool {
        if self.has_country() && other.has_country() {
            return self.country == other.country && self.national == other.national;
        }
        self.national == other.national || self.is_prefixed(other) || other.is_prefixed(self)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.extension == other.extension && self.is_same_line(other)
    }

    /// Whether one digit is wrong, missing or swapped with its neighbour. An office's lines differ as little, so only
    /// mobiles count.
    pub fn is_slip_of(&self, other: &Self) -> bool {
        self.kind == LineKind::Mobile && strsim::osa_distance(&self.national, &other.national) == 1
    }

    /// Whether one could be the other without its area code.
    pub fn ends_like(&self, other: &Self) -> bool {
        let is_same_country = self.country == other.country || !self.has_country() || !other.has_country();
        is_same_country && (self.national.ends_with(&other.national) || other.national.ends_with(&self.national))
    }

    /// Whether this is `other` after a country code without its plus, or after a trunk prefix other than 0.
    fn is_prefixed(&self, other: &Self) -> bool {
        let Some(prefix) = self.national.strip_suffix(&other.national).filter(|_| !self.has_country()) else {
            return false;
        };
        match (other.country.as_str(), prefix) {
            ("7", "8") | ("36", "6") => true,
            ("", _) => other.national.len() >= WHOLE && split_country(&self.national).0 == prefix,
            (country, _) => country == prefix,
        }
    }
}

/// The line's digits, without the extension.
impl std::fmt::Display for Phone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plus = if self.has_country() { "+" } else { "" };
        write!(formatter, "{plus}{}{}", self.country, self.national)
    }
}

/// Whether two texts are one number. What is no number is compared as text.
pub fn is_same_number(one: &str, other: &str) -> bool {
    match (Phone::parse(one), Phone::parse(other)) {
        (Some(one), Some(other)) => one.is_same(&other),
        _ => text::fold(one) == text::fold(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_number_is_the_same_however_it_is_written() {
        let numbers: [&[&str]; 8] = [
            &["+86 138-0013-8000", "１３８００１３８０００", "008613800138000", "8613800138000", "(+86)13800138000"],
            &["+44 (0)20 7946 0197", "020 7946 0197", "011 44 20 7946 0197", "tel:+44-20-7946-0197"],
            &["(312) 555-0154", "1-312-555-0154", "+13125550154", "13125550154", "312.555.0154 (home)"],
            &["0571-57106904转801", "0571-57106904-801", "+86 571 5710 6904 ext. 801", "057157106904,801"],
            &["+7 916 555-03-48", "8 (916) 555-03-48"],
            &["+852 9155 2047", "9155 2047", "85291552047"],
            &["+39 06 5550 1234", "06 5550 1234"],
            &["+971 50 555 3817", "٠٥٠٥٥٥٣٨١٧"],
        ];
        for (row, forms) in numbers.iter().enumerate() {
            for (other_row, other) in numbers.iter().map(|forms| forms[0]).enumerate() {
                for form in *forms {
                    assert_eq!(is_same_number(form, other), row == other_row, "{form} and {other}");
                }
            }
        }
    }

    #[test]
    fn another_country_area_or_extension_is_another_number() {
        for (one, other) in [
            ("+1 415 555 0143", "+44 415 555 0143"),
            ("(415) 555-0143", "(212) 555-0143"),
            ("(415) 555-0143", "555-0143"),
            ("(212) 555-0148 x219", "(212) 555-0148 x204"),
            ("(212) 555-0148 x219", "(212) 555-0148"),
            ("13800138000, 13900139000", "13800138000"),
            ("110", "119"),
        ] {
            assert!(!is_same_number(one, other), "{one} and {other}");
        }
    }
}
