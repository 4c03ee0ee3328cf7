//! Words of time that may be the end of a place's name: "Fat Tuesday", "the Rising Sun", 外滩十八号.

use chrono::{DateTime, TimeZone};

use super::{hour, joined};
use crate::language::phrases::Phrases;
use crate::language::when;
use crate::meetings::rules::sentence::Part;
use crate::meetings::rules::sentence::line::{Line, Piece, Role, Site};
use crate::meetings::rules::sentence::places::venues;
use crate::meetings::rules::sentence::vocabulary::NUMERALS;
use crate::text::is_han;

static WEEKDAYS: Phrases = Phrases::new("monday|tuesday|wednesday|thursday|friday|saturday|sunday");
static SUN: Phrases = Phrases::new("sun");
static BEFORE_A_DAY: Phrases = Phrases::new(
    "fat|ruby|taco|black|blue|good|happy|lazy|sweet|sunny|easy|super|big|little|hello|dear|casual|freaky|manic|\
     palm|ash|man|girl|lucky|golden|first|my|the|any|always|forever",
);

/// They belong to the place if a whole day came before. If they only may, both parts are asked about.
pub fn return_to_place<Tz: TimeZone>(line: &mut Line, now: &DateTime<Tz>) {
    let times = line.those(|piece| piece.role == Role::Time);
    for (index, time) in times.iter().enumerate() {
        let (start, end) = (time.all.start, time.all.end);
        let Some(place) = line.ending_at(start).filter(|piece| piece.is_place()).cloned() else { continue };
        let is_open = !venues::is_evident(line, &place.words);
        let weekday = WEEKDAYS.after(&line.plain, start).filter(|_| is_open && line.is_capital(start));
        let sun = SUN.after(&line.plain, start).filter(|_| is_open);
        let house = house_number_end(line, &place, start);
        let name_end = weekday.or(sun).or(house);

        let earlier = times[..index].iter().map(|it| line.words(it.all.clone())).collect::<Vec<_>>().join(" ");
        let earlier_starts = hour::starts(&earlier, now);
        let has_whole_day = when::said(&earlier).day && earlier_starts.len() == 1;
        // In 九号也行 the day is a second choice.
        let goes_on = line.neighbours(&time.all)[1].is_some_and(|next| next.role == Role::Leftover);
        if name_end == Some(end) && has_whole_day && index + 1 == times.len() && !goes_on {
            line.claim(place.role, place.all.start..end, place.words.start..end);
            continue;
        }

        let is_one_word = !line.plain[place.words.clone()].iter().any(|it| " '".contains(*it));
        let may_be_name = weekday.is_some() && line.is_all(&place.words, &BEFORE_A_DAY)
            || weekday == Some(end) && (is_one_word && index > 0 || when::said(&earlier).day)
            || sun.is_some()
            || house == Some(end);
        let said = when::said(&line.words(start..end));
        let is_chinese_day = is_han(line.plain[end - 1]) && said.day;
        let may_continue = is_open && line.is_capital(start) || is_chinese_day && has_whole_day;
        let clashes = !earlier_starts.is_empty() && hour::starts(&joined(line), now).is_empty();
        // "1pm at the High Noon".
        let adds_nothing = !said.day && when::said(&earlier).hour;
        if may_be_name || may_continue && (clashes || adds_nothing) {
            let name = place.words.start..name_end.unwrap_or(end);
            line.doubt(Part::Time, place.words.start..end);
            line.doubt(Part::Place, name.clone());
            // The time keeps the words too, until the answers say whose they are.
            line.claim(place.role, place.all, name);
        }
    }
}

/// The end of a 十八号 that touches a venue.
fn house_number_end(line: &Line, place: &Piece, start: usize) -> Option<usize> {
    let is_numeral = |at: &usize| line.plain[*at].is_ascii_digit() || NUMERALS.after(&line.plain, *at).is_some();
    let mark = (start..line.len()).find(|at| !is_numeral(at))?;
    let touches = place.role == Role::Place(Site::Venue) && place.all.end == start;
    (touches && mark > start && line.plain[mark] == '号').then_some(mark + 1)
}
