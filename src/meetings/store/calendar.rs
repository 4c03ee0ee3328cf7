//! The user's availability and imported calendars.

use crate::api::event::Event;
use crate::error::Result;
use crate::formats::ics::{Calendar, Origin, Series, Zones};
use crate::meetings::availability::Rules;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, time};
use crate::time::Time;

/// More than there can be calendars.
const MAX_NAMESAKES: usize = 100;

#[derive(Debug, Clone)]
pub struct SavedCalendar {
    pub name: String,
    pub events: u32,
    pub imported_at: Time,
}

pub struct CalendarPlace {
    pub name: String,
    /// An earlier export of the same calendar was there.
    pub replaced: bool,
}

pub struct ImportedEvents {
    pub calendar: String,
    pub zones: Zones,
    pub series: Vec<Series>,
}

/// What the `zones` column holds.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
enum Header {
    ZonesAlone(Zones),
    WithOrigin { zones: Zones, origin: Origin },
}

impl Header {
    fn into_parts(self) -> (Zones, Origin) {
        match self {
            Self::ZonesAlone(zones) => (zones, Origin::default()),
            Self::WithOrigin { zones, origin } => (zones, origin),
        }
    }
}

impl Db<'_> {
    /// The words may be the Node client's, which took anything.
    pub fn availability_words(&self) -> Result<String> {
        Ok(self.value("SELECT words FROM availability", [])?.unwrap_or_default())
    }

    pub(in crate::meetings) fn availability(&self) -> Result<Rules> {
        // Words that make no rules restrict nothing.
        Ok(Rules::read(&self.availability_words()?).unwrap_or_default())
    }

    pub fn set_availability(&self, words: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO availability VALUES (1, ?)", [words])?;
        self.log(Event::AvailabilityChanged)
    }

    /// Saves it in place of an earlier export of itself. Beside another calendar of that name, it gets a number.
    pub fn save_calendar(&self, name: &str, calendar: &Calendar) -> Result<CalendarPlace> {
        let place = self.place_for(name, calendar)?;
        self.run("DELETE FROM calendars WHERE name = ?", [&place.name])?;
        let header = Header::WithOrigin { zones: calendar.zones.clone(), origin: calendar.origin.clone() };
        let sql = "INSERT INTO calendars (name, zones, imported_at) VALUES (?, ?, ?)";
        let key = self.insert(sql, (&place.name, Json(header), self.now.timestamp_millis()))?;
        for series in &calendar.series {
            let (earliest, latest) = series.bounds();
            let latest = latest.map_or(i64::MAX, |latest| latest.timestamp_millis());
            self.run(
                "INSERT INTO calendar_events VALUES (?, ?, ?, ?)",
                (key, earliest.timestamp_millis(), latest, Json(series)),
            )?;
        }
        self.log(Event::AvailabilityChanged)?;
        Ok(place)
    }

    fn place_for(&self, name: &str, calendar: &Calendar) -> Result<CalendarPlace> {
        let numbered = (2..=MAX_NAMESAKES).map(|number| format!("{name} ({number})"));
        let mut free = None;
        let mut best: Option<(usize, String)> = None;
        for candidate in std::iter::once(name.to_owned()).chain(numbered) {
            let saved = self.one("SELECT key, zones FROM calendars WHERE name = ?", [&candidate], |row| {
                Ok((row.get::<_, i64>(0)?, row.get::<_, Json<Header>>(1)?.0))
            })?;
            let Some((key, header)) = saved else {
                free.get_or_insert(candidate);
                continue;
            };
            let sql = "SELECT series FROM calendar_events WHERE calendar = ?";
            let events = self.all(sql, [key], |row| Ok(row.get::<_, Json<Series>>(0)?.0))?;
            if let Some(likeness) = calendar.likeness_to(&header.into_parts().1, &events)
                && best.as_ref().is_none_or(|(most, _)| likeness > *most)
            {
                best = Some((likeness, candidate));
            }
        }
        let replaced = best.is_some();
        Ok(CalendarPlace { name: best.map(|(_, name)| name).or(free).unwrap_or_default(), replaced })
    }

    /// Returns whether there was one.
    pub(in crate::meetings) fn remove_calendar(&self, name: &str) -> Result<bool> {
        let removed = self.run("DELETE FROM calendars WHERE name = ?", [name])? > 0;
        if removed {
            self.log(Event::AvailabilityChanged)?;
        }
        Ok(removed)
    }

    pub(in crate::meetings) fn calendars(&self) -> Result<Vec<SavedCalendar>> {
        let sql = "SELECT name, (SELECT count(*) FROM calendar_events WHERE calendar = key), imported_at
                   FROM calendars ORDER BY name";
        self.all(sql, [], |row| {
            Ok(SavedCalendar { name: row.get(0)?, events: row.get(1)?, imported_at: time(row.get(2)?) })
        })
    }

    /// Each calendar, with those of its events that may touch the window.
    pub(in crate::meetings) fn imported_events(&self, from: Time, to: Time) -> Result<Vec<ImportedEvents>> {
        let calendars = self.all("SELECT key, name, zones FROM calendars", [], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?, row.get::<_, Json<Header>>(2)?.0.into_parts().0))
        })?;
        let mut imported = Vec::new();
        for (key, calendar, zones) in calendars {
            let sql = "SELECT series FROM calendar_events WHERE calendar = ? AND latest > ? AND earliest < ?";
            let window = (key, from.timestamp_millis(), to.timestamp_millis());
            let series = self.all(sql, window, |row| Ok(row.get::<_, Json<Series>>(0)?.0))?;
            imported.push(ImportedEvents { calendar, zones, series });
        }
        Ok(imported)
    }
}
