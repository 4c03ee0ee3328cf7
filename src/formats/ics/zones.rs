//! The zones of a calendar, as they are stored with it: the file's own rules, and the system's where it has none.

use chrono::{Duration, NaiveDateTime, Offset, TimeZone};
use serde::{Deserialize, Serialize};

use super::zone_names::NamedZone;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// Wherever the user is.
    Local,
    Utc,
    /// A place in the calendar's [`Zones`].
    Listed(usize),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Zones(pub(super) Vec<Definition>);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Definition {
    /// By its name, so that it follows the system's updates.
    Known(String),
    Own(OwnRules),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct OwnRules {
    /// Seconds east of UTC at first, and from each reading of the clock onwards.
    pub first: i64,
    pub changes: Vec<(i64, i64)>,
    /// The system's zone, which holds before the first change and from `until` on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elsewhere: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<i64>,
}

impl OwnRules {
    pub fn instant(&self, wall: NaiveDateTime) -> Time {
        let past = self.changes.partition_point(|(from, _)| *from <= wall.and_utc().timestamp());
        wall.and_utc() - Duration::seconds(self.changes[..past].last().map_or(self.first, |(_, offset)| *offset))
    }

    pub fn covers(&self, wall: NaiveDateTime) -> bool {
        let at = wall.and_utc().timestamp();
        self.changes.first().is_none_or(|(from, _)| *from <= at) && self.until.is_none_or(|until| at < until)
    }
}

/// A time that comes twice is the first, and one that is skipped keeps the offset from before the gap.
fn instant(offset_at: impl Fn(NaiveDateTime) -> i32, wall: NaiveDateTime) -> Time {
    let before = offset_at(wall - Duration::hours(24));
    let after = offset_at(wall + Duration::hours(24));
    let less = |offset: i32| wall - Duration::seconds(offset.into());
    let holds = |offset| offset_at(less(offset)) == offset;
    less(if before == after || holds(before) || !holds(after) { before } else { after }).and_utc()
}

pub(super) fn by_system(name: &str, wall: NaiveDateTime) -> Option<Time> {
    let zone = NamedZone::get(name)?;
    Some(instant(|at| zone.offset_at(at.and_utc().timestamp()), wall))
}

impl Zones {
    /// The zone's name, if it is newer than both the binary and the system to which the profile has moved.
    pub(super) fn lost_name(&self, zone: Zone) -> Option<&str> {
        let Zone::Listed(place) = zone else { return None };
        let Definition::Known(name) = self.0.get(place)? else { return None };
        NamedZone::get(name).is_none().then_some(name)
    }

    pub fn instant<Z: TimeZone>(&self, wall: NaiveDateTime, zone: Zone, local: &Z) -> Time {
        let locally = || instant(|at| local.offset_from_utc_datetime(&at).fix().local_minus_utc(), wall);
        let listed = match zone {
            Zone::Local => return locally(),
            Zone::Utc => None,
            Zone::Listed(place) => self.0.get(place),
        };
        match listed {
            // `Series::shown_title` tells the user if the name has no rules.
            Some(Definition::Known(name)) => by_system(name, wall).unwrap_or_else(locally),
            Some(Definition::Own(rules)) => {
                let elsewhere = rules.elsewhere.as_deref().filter(|_| !rules.covers(wall));
                elsewhere.and_then(|name| by_system(name, wall)).unwrap_or_else(|| rules.instant(wall))
            }
            None => wall.and_utc(),
        }
    }
}
