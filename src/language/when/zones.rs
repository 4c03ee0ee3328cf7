//! Time zones by name. Their rules come from the system.

use chrono::{DateTime, Datelike, NaiveDateTime, TimeDelta, Timelike, Utc};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::Refusal;
use super::token::Token::{self, InZone};
use super::words::starts_with;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Zone {
    /// Seconds east of UTC.
    Offset(i32),
    Named(&'static str),
    /// Sure only while the two agree, or for a user in one of them.
    Either(&'static str, &'static str),
    /// The name means other zones elsewhere, so it is sure only for a user nearby.
    Nearby(&'static str),
}

const NEARBY_SECONDS: i32 = 2 * 3600;

/// People write PST all year, so an abbreviation names the region and not its offset.
pub const ABBREVIATIONS: &[(&str, &[Token])] = &[
    ("pt|pst|pdt|pacific", &[InZone(Zone::Named("America/Los_Angeles"))]),
    ("mt|mdt", &[InZone(Zone::Named("America/Denver"))]),
    ("mst", &[InZone(Zone::Either("America/Denver", "America/Phoenix"))]),
    ("ct|cdt", &[InZone(Zone::Named("America/Chicago"))]),
    ("cst|central", &[InZone(Zone::Nearby("America/Chicago"))]),
    ("et|est|edt|eastern", &[InZone(Zone::Named("America/New_York"))]),
    ("akst|akdt", &[InZone(Zone::Named("America/Anchorage"))]),
    ("hst", &[InZone(Zone::Named("Pacific/Honolulu"))]),
    ("brt", &[InZone(Zone::Named("America/Sao_Paulo"))]),
    ("bst", &[InZone(Zone::Named("Europe/London"))]),
    ("cet|cest", &[InZone(Zone::Named("Europe/Paris"))]),
    ("eet|eest", &[InZone(Zone::Named("Europe/Athens"))]),
    ("msk", &[InZone(Zone::Named("Europe/Moscow"))]),
    ("sast", &[InZone(Zone::Named("Africa/Johannesburg"))]),
    ("ist", &[InZone(Zone::Nearby("Asia/Kolkata"))]),
    ("sgt|hkt|awst|东八区", &[InZone(Zone::Offset(8 * 3600))]),
    ("jst|kst", &[InZone(Zone::Offset(9 * 3600))]),
    ("aet|aedt", &[InZone(Zone::Named("Australia/Sydney"))]),
    ("aest", &[InZone(Zone::Either("Australia/Sydney", "Australia/Brisbane"))]),
    ("nzt|nzst|nzdt", &[InZone(Zone::Named("Pacific/Auckland"))]),
    ("beijing time|china time|china standard time|北京时间|中国时间|国内时间", &[InZone(Zone::Offset(8 * 3600))]),
    ("美东", &[InZone(Zone::Named("America/New_York"))]),
    ("美西", &[InZone(Zone::Named("America/Los_Angeles"))]),
];

/// Each names its zone when "time" follows. A country with several zones is left out.
const PLACES: &[(&str, &str)] = &[
    ("Pacific/Honolulu", "hawaii|honolulu|夏威夷"),
    ("America/Anchorage", "alaska|anchorage|阿拉斯加"),
    ("America/Los_Angeles", "pacific|us pacific|west coast|california|los angeles|la|san francisco|sf|seattle|pt|pst"),
    ("America/Los_Angeles", "太平洋|美西|美国西部|美国太平洋|加州|洛杉矶|旧金山|西雅图|硅谷|湾区"),
    ("America/Vancouver", "vancouver|温哥华"),
    ("America/Denver", "mountain|denver|丹佛"),
    ("America/Phoenix", "arizona|phoenix"),
    ("America/Chicago", "central|us central|chicago|dallas|houston|austin|美中|美国中部|芝加哥|休斯顿"),
    ("America/New_York", "eastern|us eastern|east coast|new york|ny|nyc|boston|miami|atlanta|dc|et|est"),
    ("America/New_York", "美东|美国东部|纽约|波士顿|华盛顿"),
    ("America/Toronto", "toronto|montreal|多伦多"),
    ("America/Mexico_City", "mexico city|墨西哥城"),
    ("America/Sao_Paulo", "sao paulo|são paulo|圣保罗"),
    ("America/Argentina/Buenos_Aires", "buenos aires|argentina|阿根廷"),
    ("Europe/London", "london|uk|british|伦敦|英国"),
    ("Europe/Dublin", "dublin|ireland|irish|都柏林|爱尔兰"),
    ("Europe/Lisbon", "lisbon|里斯本"),
    ("Europe/Paris", "paris|france|french|central european|central europe|cet|巴黎|法国|中欧|欧洲中部"),
    ("Europe/Berlin", "berlin|munich|frankfurt|germany|german|柏林|慕尼黑|法兰克福|德国"),
    ("Europe/Madrid", "madrid|barcelona|spain|马德里|西班牙"),
    ("Europe/Rome", "rome|milan|italy|罗马|米兰|意大利"),
    ("Europe/Amsterdam", "amsterdam|netherlands|阿姆斯特丹|荷兰"),
    ("Europe/Brussels", "brussels|布鲁塞尔"),
    ("Europe/Zurich", "zurich|geneva|swiss|苏黎世|瑞士"),
    ("Europe/Vienna", "vienna|维也纳"),
    ("Europe/Stockholm", "stockholm|sweden|瑞典"),
    ("Europe/Warsaw", "warsaw|poland|华沙"),
    ("Europe/Athens", "athens|eastern european|雅典"),
    ("Europe/Helsinki", "helsinki|finland|芬兰"),
    ("Europe/Istanbul", "istanbul|turkey|伊斯坦布尔|土耳其"),
    ("Europe/Moscow", "moscow|莫斯科"),
    ("Africa/Cairo", "cairo|egypt|开罗|埃及"),
    ("Africa/Lagos", "lagos|nigeria"),
    ("Africa/Nairobi", "nairobi|kenya|内罗毕"),
    ("Africa/Johannesburg", "johannesburg|cape town|south africa|南非"),
    ("Asia/Jerusalem", "israel|tel aviv|jerusalem|以色列"),
    ("Asia/Dubai", "dubai|uae|迪拜"),
    ("Asia/Karachi", "karachi|pakistan|巴基斯坦"),
    ("Asia/Kolkata", "india|indian|delhi|new delhi|mumbai|bangalore|bengaluru|印度|新德里|孟买"),
    ("Asia/Bangkok", "bangkok|thailand|曼谷|泰国"),
    ("Asia/Ho_Chi_Minh", "vietnam|hanoi|越南|河内"),
    ("Asia/Jakarta", "jakarta|雅加达"),
    ("Asia/Shanghai", "shanghai|shenzhen|上海|深圳"),
    ("Asia/Hong_Kong", "hong kong|hk|香港"),
    ("Asia/Taipei", "taipei|taiwan|台北|台湾"),
    ("Asia/Singapore", "singapore|sg|新加坡"),
    ("Asia/Kuala_Lumpur", "kuala lumpur|malaysia|吉隆坡|马来西亚"),
    ("Asia/Manila", "manila|philippines|马尼拉|菲律宾"),
    ("Asia/Seoul", "seoul|korea|首尔|韩国"),
    ("Asia/Tokyo", "tokyo|japan|东京|日本"),
    ("Australia/Perth", "perth|珀斯"),
    ("Australia/Adelaide", "adelaide|阿德莱德"),
    ("Australia/Brisbane", "brisbane|布里斯班"),
    ("Australia/Sydney", "sydney|悉尼"),
    ("Australia/Melbourne", "melbourne|墨尔本"),
    ("Pacific/Auckland", "auckland|new zealand|nz|奥克兰|新西兰"),
];
const TIME: &str = " time| standard time| daylight time| summer time| time zone| timezone|时间|当地时间|标准时间";

/// `London time`, `纽约时间` or `Europe/London` at the start of the text: its length and its token.
pub fn place(text: &[char]) -> Option<(usize, Token)> {
    // Most words are none, and this spares them the search.
    if !text.iter().take(32).any(|it| matches!(it, '时' | '/'))
        && !text.windows(4).take(32).any(|it| it == ['t', 'i', 'm', 'e'])
    {
        return None;
    }
    let with_time = |name| {
        let length = starts_with(text, name)?;
        Some(length + TIME.split('|').filter_map(|word| starts_with(&text[length..], word)).max()?)
    };
    let found = PLACES.iter().filter_map(|(zone, names)| {
        let is_spelt_out =
            text.len() >= zone.len() && zone.chars().zip(text).all(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs));
        let length = names.split('|').filter_map(with_time).max().or(is_spelt_out.then_some(zone.len()))?;
        Some((length, InZone(Zone::Named(zone))))
    });
    found.max_by_key(|found| found.0)
}

/// `London` without its "time". In a sentence it would be a place, so only a phrase of time alone reads it so.
pub fn bare_place(text: &[char]) -> Option<(usize, Vec<Token>)> {
    let names = PLACES.iter().flat_map(|(zone, names)| names.split('|').map(move |name| (*zone, name)));
    let found = names.filter_map(|(zone, name)| Some((starts_with(text, name)?, vec![InZone(Zone::Named(zone))])));
    found.max_by_key(|found| found.0)
}

/// The clocks of one zone.
pub struct Clocks(TimeZone);

impl Zone {
    /// Each zone that it could mean to a user who is `own` seconds east of UTC at `now`.
    pub fn meanings(self, now: DateTime<Utc>, own: i32) -> Result<Vec<Clocks>, Refusal> {
        let named = |name| TimeZone::get(name).map(Clocks).map_err(|_| Refusal::NoZoneRules);
        Ok(match self {
            Self::Offset(seconds) => {
                vec![Clocks(TimeZone::fixed(Offset::from_seconds(seconds).map_err(|_| Refusal::Impossible)?))]
            }
            Self::Named(name) => vec![named(name)?],
            Self::Either(one, other) => {
                let mut both = vec![named(one)?, named(other)?];
                if both.iter().any(|clocks| clocks.offset(now) == Ok(own)) {
                    both.retain(|clocks| clocks.offset(now) == Ok(own));
                }
                both
            }
            Self::Nearby(name) => {
                let clocks = named(name)?;
                if (clocks.offset(now)? - own).abs() > NEARBY_SECONDS {
                    return Err(Refusal::WhichZone);
                }
                vec![clocks]
            }
        })
    }
}

impl Clocks {
    fn offset(&self, at: DateTime<Utc>) -> Result<i32, Refusal> {
        let at = jiff::Timestamp::from_second(at.timestamp()).map_err(|_| Refusal::Impossible)?;
        Ok(self.0.to_offset(at).seconds())
    }

    /// What they show at an instant.
    pub fn wall(&self, at: DateTime<Utc>) -> Result<NaiveDateTime, Refusal> {
        Ok(at.naive_utc() + TimeDelta::seconds(self.offset(at)?.into()))
    }

    /// When they show this time.
    pub fn instant(&self, wall: NaiveDateTime) -> Result<DateTime<Utc>, Refusal> {
        let [month, day, hour, minute] = [wall.month(), wall.day(), wall.hour(), wall.minute()].map(|it| it as i8);
        let civil = jiff::civil::DateTime::new(wall.year() as i16, month, day, hour, minute, 0, 0);
        match self.0.to_ambiguous_timestamp(civil.map_err(|_| Refusal::Impossible)?).offset() {
            AmbiguousOffset::Unambiguous { offset } => Ok(wall.and_utc() - TimeDelta::seconds(offset.seconds().into())),
            AmbiguousOffset::Gap { .. } => Err(Refusal::Skipped),
            AmbiguousOffset::Fold { .. } => Err(Refusal::Repeated),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_knows_every_listed_zone() {
        for (name, _) in PLACES {
            assert!(TimeZone::get(name).is_ok(), "{name}");
        }
    }
}
