//! Times that are named only to be taken back or ruled out.

use std::ops::Range;

use chrono::{DateTime, Datelike, TimeZone};

use super::{hour, joined};
use crate::language::phrases::Phrases;
use crate::language::when::{self, Refusal};
use crate::meetings::rules::sentence::line::{Line, Piece, Role, TAKEN};
use crate::meetings::rules::sentence::people::Mentions;
use crate::meetings::rules::sentence::vocabulary::{MEETING, OTHERWISE, UNDOING};
use crate::meetings::rules::sentence::{Part, activities};

static RULING_OUT: Phrases = Phrases::new("not|not on|instead of|rather than|不是|不要|别约");
/// In a clause with a time, they say why it will not do.
pub static EXCUSES: Phrases = Phrases::new(
    "busy|can't|cant|cannot|doesn't work|doesnt work|won't work|wont work|no good|is out|is bad|is off|is full|packed|\
     hectic|crazy|'s out|'s bad|'s full|not free|unavailable|away|out of town|travelling|traveling|swamped|stuck|all day|slammed|\
     booked|tied up|tired|exhausted|sick|working|have plans|fell through|\
     没空|没时间|不行|不方便|不在|有事|有课|有会|有约|有安排|来不及|去不了|来不了|忙|累|加班|出差|值班|不舒服|排满",
);
static STRETCHES: Phrases =
    Phrases::new("week|month|until|till|til|through|but|days|这周|本周|下周|这星期|个星期|月|到|前|几天|两天");
static THIS_WEEK: Phrases = Phrases::new("this week|这周|本周|这星期|这个星期");
static CORRECTIONS: Phrases = Phrases::new(
    "actually|no|wait|sorry|oops|i mean|i meant|make it|make that|scratch that|or rather|\
     不对|不|错了|说错了|我是说|应该是|改成|改到|改为|改|换成|算了",
);

pub fn claim(line: &mut Line, mentions: &Mentions) {
    claim_reason(line, mentions);
    if let Some(first) = line.pieces.iter().find(|piece| piece.role == Role::Time) {
        for at in first.all.end..line.len() {
            claim_correction(line, at);
        }
    }
    for time in line.those(|piece| piece.role == Role::Time) {
        claim_excuse(line, &time);
    }
}

/// An opening that says why: all before "so", or a clause that remarks on another day.
fn claim_reason(line: &mut Line, mentions: &Mentions) {
    static SO: Phrases = Phrases::new("so|所以");
    static DUTIES: Phrases = Phrases::new("要|得|还要|我要|我得|i have|i've got");
    static CONDITIONS: Phrases = Phrases::new("if|unless|如果|要是");
    let Some(request) = line.pieces.iter().find(|piece| piece.is_person()).map(|piece| piece.all.start) else { return };
    let so = SO.find(&line.free, 0..request).map(|so| so.start);
    let opening = 0..line.skip_back(so.unwrap_or(line.clause(&(0..0)).end));
    let times = line.those(|piece| piece.role == Role::Time && opening.contains(&piece.all.start));
    let later = line.those(|piece| piece.role == Role::Time && piece.all.start > opening.end);
    let says_another_day = later.iter().any(|time| when::said(&line.words(time.all.clone())).day);
    if opening.is_empty() || opening.end > request || line.holds(&opening, &CONDITIONS) {
        return;
    }
    let is_remark = |time: &Piece| {
        let is_duty = line.starts(line.skip(time.all.end), &DUTIES);
        let has_request =
            !is_duty && opening.clone().any(|at| activities::starts(line, at) || line.starts(at, &MEETING));
        let is_unknown =
            |at: usize| line.opens_word(at) && !(opening.start..=at).any(|from| line.filler_end(from) > Some(at));
        let is_day = when::said(&line.words(time.all.clone())).day;
        so.is_some() || is_day && !has_request && opening.clone().any(is_unknown) && !line.holds(&opening, &OTHERWISE)
    };
    match &times[..] {
        // Whoever has cancelled is not asked, but whoever is in town may be.
        [] if so.is_some() && (line.holds(&opening, &UNDOING) || !mentions.any_within(&opening)) => {
            line.claim_all(Role::Remark, opening);
        }
        [time] if says_another_day && is_remark(time) => {
            line.claim(Role::Excuse, opening, time.all.clone());
        }
        _ => {}
    }
}

/// "Friday, no wait, Saturday". What follows may be a bare number.
fn claim_correction(line: &mut Line, start: usize) {
    let follows_time = line.pieces.iter().any(|piece| piece.role == Role::Time && piece.all.end == start);
    if !follows_time && !line.is_break(start) {
        return;
    }
    let mut at = start;
    let mut corrects = false;
    while at < line.len() && !line.is(at, |it| it == TAKEN) {
        let correction = line.after(at, &CORRECTIONS);
        corrects |= correction.is_some();
        let filler = || line.filler_end(at);
        let mark = || (line.is_break(at) || line.is(at, |it| it == ' ')).then(|| line.word_end(at));
        let Some(end) = correction.or_else(filler).or_else(mark) else { break };
        at = end;
    }
    if corrects && line.is_digit(at) && line.is_stop(line.skip(line.word_end(at))) {
        line.claim_all(Role::Time, at..line.word_end(at));
    }
    if corrects && line.starting_at(at).is_some_and(|next| next.role == Role::Time) {
        line.claim_all(Role::Correction, start..at);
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
        let is_refused = [&EXCUSES, &RULING_OUT].iter().any(|words| line.holds(&excuse.all, words));
        // After "she lands on the 20th", Friday may well be the one after that.
        let may_be_anchor = !is_refused && bad.first() > times.first();
        // After "I am away this week", Tuesday may be in the next.
        let is_escaped = line.holds(&excuse.words, &THIS_WEEK) && times.iter().all(|it| it.iso_week() > now.iso_week());
        let is_stretch =
            bad.is_empty() && !is_past && !is_escaped && (!is_refused || line.holds(&excuse.words, &STRETCHES));
        if said.day && !bad.iter().any(clashes) && !may_be_anchor && !is_stretch {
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
