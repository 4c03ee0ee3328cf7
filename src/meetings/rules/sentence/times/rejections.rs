//! Times that are named only to be taken back or ruled out.

use std::ops::Range;

use chrono::{DateTime, TimeZone};

use super::{hour, joined};
use crate::language::phrases::Phrases;
use crate::language::when::{self, Refusal};
use crate::meetings::rules::sentence::Part;
use crate::meetings::rules::sentence::line::{Line, Piece, Role, TAKEN};
use crate::meetings::rules::sentence::people::Mentions;
use crate::meetings::rules::sentence::vocabulary::UNDOING;

static RULING_OUT: Phrases = Phrases::new("not|not on|instead of|rather than|不是|不要|别约");
/// In a clause with a time, they say why it will not do.
pub static EXCUSES: Phrases = Phrases::new(
    "busy|can't|cant|cannot|doesn't work|doesnt work|won't work|wont work|no good|is out|is bad|is off|is full|\
     is packed|not free|unavailable|away|out of town|travelling|traveling|swamped|slammed|booked|tied up|tired|\
     exhausted|sick|working|have plans|fell through|\
     没空|没时间|不行|不方便|不在|有事|有课|有会|有约|有安排|来不及|去不了|来不了|忙|累|加班|出差|值班|不舒服|排满",
);
static CORRECTIONS: Phrases = Phrases::new(
    "actually|no|wait|sorry|oops|i mean|i meant|make it|make that|scratch that|or rather|\
     不对|不|错了|说错了|我是说|应该是|改成|改到|改为|改|换成|算了",
);

pub fn claim(line: &mut Line, mentions: &Mentions) {
    claim_reason(line, mentions);
    for time in line.those(|piece| piece.role == Role::Time) {
        claim_correction(line, &time);
    }
    for time in line.those(|piece| piece.role == Role::Time) {
        claim_excuse(line, &time);
    }
}

/// An opening that says why: all before "so", or a clause about today.
fn claim_reason(line: &mut Line, mentions: &Mentions) {
    static SO: Phrases = Phrases::new("so|所以");
    static TODAY: Phrases = Phrases::new("today|yesterday|last night|今天|昨天|昨晚");
    static CONDITIONS: Phrases = Phrases::new("if|unless|如果|要是");
    let Some(request) = line.pieces.iter().find(|piece| piece.is_person()).map(|piece| piece.all.start) else { return };
    let so = SO.find(&line.free, 0..request).map(|so| so.start);
    let opening = 0..line.skip_back(so.unwrap_or(line.clause(&(0..0)).end));
    let times = line.those(|piece| piece.role == Role::Time && opening.contains(&piece.all.start));
    let has_more = line.has(|piece| piece.role == Role::Time && piece.all.start > opening.end);
    if opening.is_empty() || opening.end > request || line.holds(&opening, &CONDITIONS) {
        return;
    }
    match &times[..] {
        // Whoever has cancelled is not asked, but whoever is in town may be.
        [] if so.is_some() && (line.holds(&opening, &UNDOING) || !mentions.any_within(&opening)) => {
            line.claim_all(Role::Remark, opening);
        }
        [time] if has_more && time.all != opening && (so.is_some() || line.holds(&time.all, &TODAY)) => {
            line.claim(Role::Excuse, opening, time.all.clone());
        }
        _ => {}
    }
}

/// "Friday, no wait, Saturday". What follows may be a bare number.
fn claim_correction(line: &mut Line, time: &Piece) {
    let mut at = time.all.end;
    let mut corrects = false;
    while at < line.len() && !line.is(at, |it| it == TAKEN) {
        let correction = line.after(at, &CORRECTIONS);
        corrects |= correction.is_some();
        let filler = || line.filler_end(at);
        let mark = || (line.is_break(at) || line.is(at, |it| it == ' ')).then(|| line.word_end(at));
        let Some(end) = correction.or_else(filler).or_else(mark) else { break };
        at = end;
    }
    if corrects && line.is_digit(at) && line.starting_at(at).is_none() {
        line.claim_all(Role::Time, at..line.word_end(at));
    }
    if corrects && line.starting_at(at).is_some_and(|next| next.role == Role::Time) {
        line.claim_all(Role::Correction, time.all.end..at);
    }
}

/// "I'm busy tomorrow", "instead of Friday", 今天太累了.
fn claim_excuse(line: &mut Line, time: &Piece) {
    let Range { start, end } = time.all;
    let clause = line.clause(&time.all);
    let is_alone = line.is_free(&(clause.start..start)) && line.is_free(&(end..clause.end));
    let excuse = if let Some(cue) = line.before(start, &RULING_OUT) {
        cue..end
    } else if RULING_OUT.after(&line.plain, start).is_some() {
        start..end
    } else if is_alone && line.holds(&clause, &EXCUSES) {
        clause
    } else if let Some(reason) = line.after(line.skip(end), &EXCUSES) {
        start..reason
    } else {
        return;
    };
    line.claim(Role::Excuse, excuse, start..end);
}

/// A time that is ruled out is set aside only if the rest plainly names another.
pub fn settle<Tz: TimeZone>(line: &mut Line, now: &DateTime<Tz>) {
    let words = joined(line);
    let said = when::said(&words);
    let times = hour::starts(&words, now);
    for excuse in line.those(|piece| piece.role == Role::Excuse) {
        let whole = line.words(excuse.words.clone());
        let start = RULING_OUT.after(&line.plain, excuse.words.start).unwrap_or(excuse.words.start);
        let ruled_out = line.words(start..excuse.words.end);
        let by_hour = said.hour && when::said(&ruled_out).hour;
        let clashes = |bad: &DateTime<Tz>| {
            times.iter().any(|it| if by_hour { it == bad } else { it.date_naive() == bad.date_naive() })
        };
        let bad = hour::starts(&ruled_out, now);
        let is_past = matches!(when::read_options(&ruled_out, now), Err(Refusal::Past));
        if said.day && (is_past || !bad.is_empty() && !bad.iter().any(clashes)) {
            continue;
        }
        // `when` reads "not Saturday but Sunday" by itself.
        if excuse.all == excuse.words && !hour::starts(&whole, now).is_empty() {
            line.claim_all(Role::Time, excuse.all);
        } else {
            line.doubt(Part::Time, excuse.all);
        }
    }
}
